//! One solution: what it is made of, and how it is written.

mod check;
mod form;
mod names;
mod order;
mod trace;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use check::{checked, no_solution};
pub use form::{Form, Part};
pub use names::Names;
pub use order::Order;
pub use trace::Trace;

use crate::draw;
use crate::error::Result;
use crate::natural::Natural;
use crate::problem::Problem;
use crate::question::Question;
use crate::read;

/// A route, a cut or a lock pattern on its board. It prints as a drawing.
///
/// Two are equal if they are the same on boards of one size, whatever their indices.
#[derive(Clone)]
pub struct Solution {
    pub(crate) problem: Arc<Problem>,
    pub(crate) form: Form,
    pub(crate) index: Option<Natural>,
}

impl Solution {
    pub(crate) fn new(problem: &Arc<Problem>, form: Form) -> Self {
        Self { problem: problem.clone(), form, index: None }
    }

    /// Reads solutions of `question` as [`to_json`](Self::to_json) writes them, one after another,
    /// or one drawn cut. A route may be written from either end, and a cycle from any cell.
    ///
    /// # Errors
    /// If the text is malformed, or holds something that is no solution: the message says why.
    pub fn read(question: &Question, text: impl AsRef<[u8]>) -> Result<Vec<Self>> {
        let problem = Arc::new(Problem::for_solutions(question, "rank")?);
        let forms = read::solutions(text.as_ref(), &problem)?;
        Ok(forms.into_iter().map(|form| Self::new(&problem, form)).collect())
    }

    /// Its place in the list, from 0, if it was reached by way of that place.
    pub fn index(&self) -> Option<&Natural> {
        self.index.as_ref()
    }

    /// The row and column of each cell of a route or a pattern, in order. A cycle does not repeat
    /// its first cell.
    pub fn cells(&self) -> Option<Vec<(usize, usize)>> {
        let Form::Cells(cells) = &self.form else { return None };
        Some(cells.iter().map(|&cell| self.problem.grid.row_col(cell)).collect())
    }

    /// For a cut, the piece of each open cell, by row and column. Pieces are numbered from 0 in
    /// the order in which they first appear.
    pub fn parts(&self) -> Option<Vec<Vec<Option<usize>>>> {
        let Form::Parts(parts) = &self.form else { return None };
        let row = |row: &[Option<u32>]| row.iter().map(|part| Some((*part)? as usize)).collect();
        Some(parts.chunks(self.problem.grid.cols).map(row).collect())
    }

    /// For a cut, whether one piece surrounds the other. If not, it runs from edge to edge.
    pub fn is_closed(&self) -> Option<bool> {
        let Form::Parts(parts) = &self.form else { return None };
        let mut outermost = self.problem.outline().iter().map(|&cell| parts[cell]);
        let first = outermost.next();
        Some(outermost.all(|part| Some(part) == first))
    }

    /// One line of JSON, without a line end, as `list --json` prints it.
    pub fn to_json(&self) -> String {
        let mut json = String::new();
        self.write_json(&mut json);
        json
    }

    /// A drawing, as an SVG document.
    pub fn to_svg(&self) -> String {
        draw::sheet(&[(self.clone(), String::new())])
    }

    /// Written by hand because `list` spends most of its time here.
    #[doc(hidden)]
    pub fn write_json(&self, json: &mut String) {
        let mut digits = itoa::Buffer::new();
        json.push('{');
        if let Some(index) = &self.index {
            json.push_str("\"index\":\"");
            match index.to_u64() {
                Some(index) => json.push_str(digits.format(index)),
                None => json.push_str(&index.to_string()),
            }
            json.push_str("\",");
        }
        match &self.form {
            Form::Cells(cells) => {
                json.push_str("\"cells\":");
                self.problem.cell_names().write_array(json, cells);
            }
            Form::Parts(parts) => {
                json.push_str("\"parts\":");
                write_array(json, parts.chunks(self.problem.grid.cols), |json, row| {
                    write_array(json, row, |json, part| {
                        json.push_str(part.map_or("null", |part| digits.format(part)));
                    });
                });
            }
        }
        if let Some(closed) = self.is_closed() {
            json.push_str(if closed { ",\"closed\":true" } else { ",\"closed\":false" });
        }
        json.push('}');
    }

    fn identity(&self) -> (usize, usize, &Form) {
        (self.problem.grid.rows, self.problem.grid.cols, &self.form)
    }
}

#[inline(always)]
fn write_array<T>(
    json: &mut String,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut String, T),
) {
    json.push('[');
    for (at, item) in items.into_iter().enumerate() {
        if at > 0 {
            json.push(',');
        }
        write(json, item);
    }
    json.push(']');
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Solution {}

impl Hash for Solution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&draw::text(self, draw::Alphabet::Unicode).join("\n"))
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_json())
    }
}
