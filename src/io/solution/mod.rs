//! One solution: what it is made of, and how it is written.

mod json;
mod names;
mod table;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use names::JsonNames;
pub use table::Rows;

use super::{draw, read};
use crate::base::{Natural, Result};
use crate::io::{Pencilled, Scene};
use crate::problem::{Form, Problem, Strands};
use crate::question::Question;

/// One solution of any family, on its board. It prints as a drawing.
///
/// Two are equal if they are the same on boards of one size, whatever their indices.
#[derive(Clone)]
pub struct Solution {
    pub(crate) problem: Arc<Scene>,
    pub(crate) form: Form,
    pub(crate) index: Option<Natural>,
    /// If it is only for drawing: what is written on its puzzle.
    pub(crate) pencilled: Option<Arc<Pencilled>>,
}

impl Solution {
    pub(crate) fn new(problem: &Arc<Scene>, form: Form) -> Self {
        Self { problem: problem.clone(), form, index: None, pencilled: None }
    }

    pub(crate) fn pencilled(problem: &Arc<Scene>, pencilled: Pencilled) -> Self {
        let lines = Self::new(problem, pencilled.lines());
        Self { pencilled: Some(pencilled.into()), ..lines }
    }

    /// Reads solutions of `question` as [`to_json`](Self::to_json) writes them, one after another,
    /// or one drawn cut or printed array. A route may be written from either end, and a cycle from any cell.
    ///
    /// # Errors
    /// If the text is malformed, or holds something that is no solution: the message says why.
    pub fn read(question: &Question, text: impl AsRef<[u8]>) -> Result<Vec<Self>> {
        let problem = Scene::new(Problem::for_solutions(question, "rank")?);
        let forms = read::solutions(text.as_ref(), &problem)?;
        Ok(forms.into_iter().map(|form| Self::new(&problem, form)).collect())
    }

    /// Its place in the list, from 0, if it was reached by way of that place.
    pub fn index(&self) -> Option<&Natural> {
        self.index.as_ref()
    }

    /// The row and column of each cell of a route or a pattern, in order. A cycle does not repeat
    /// its first cell. The cells of a region or a set are in reading order.
    pub fn cells(&self) -> Option<Vec<(usize, usize)>> {
        let (Form::Cells(cells) | Form::Region(cells)) = &self.form else { return None };
        Some(cells.iter().map(|&cell| self.problem.grid.row_col(cell)).collect())
    }

    /// In a box or with layers, the rows of a layer follow those of the one before, and the vertices of a graph
    /// likewise. This gives the coordinates that such a row and column stand for, outermost first: the layer, the
    /// first side of a box, the row and the column.
    pub fn coordinates(&self, (row, col): (usize, usize)) -> Vec<usize> {
        self.problem.grid.axes().coordinates(row * self.problem.grid.cols + col)
    }

    /// The edges of a loop cover, a tree, a forest, a matching, a subgraph or a Numberlink, in reading order.
    pub fn edges(&self) -> Option<Vec<[(usize, usize); 2]>> {
        let Form::Edges(edges) = &self.form else { return None };
        Some(edges.iter().map(|edge| edge.map(|cell| self.problem.grid.row_col(cell))).collect())
    }

    /// For an array or a colouring, the number in each open cell, by row and column.
    pub fn values(&self) -> Option<Vec<Vec<Option<i64>>>> {
        let Form::Values(values) = &self.form else { return None };
        let row = |row: &[Option<i32>]| row.iter().map(|value| value.map(i64::from)).collect();
        Some(values.chunks(self.problem.grid.cols).map(row).collect())
    }

    /// For a cut or a tiling, the piece of each cell that is in one, by row and column. Pieces are numbered from 0 in
    /// the order in which they first appear.
    pub fn parts(&self) -> Option<Vec<Vec<Option<usize>>>> {
        let Form::Parts(parts) = &self.form else { return None };
        let row = |row: &[Option<u32>]| row.iter().map(|part| Some((*part)? as usize)).collect();
        Some(parts.chunks(self.problem.grid.cols).map(row).collect())
    }

    /// For a cut, the edges between its pieces, in reading order.
    pub fn severed(&self) -> Option<Vec<[(usize, usize); 2]>> {
        let edges = self.problem.shape.is_cut().then(|| self.form.edges(&self.problem))?;
        Some(edges.map(|edge| edge.map(|cell| self.problem.grid.row_col(cell))).collect())
    }

    /// For a cut in two, whether one piece surrounds the other. If not, it runs from edge to edge.
    /// A graph has no answer, nor has a board with other moves or a wrap.
    pub fn is_closed(&self) -> Option<bool> {
        let Form::Parts(parts) = &self.form else { return None };
        (self.problem.grid.is_plain() && self.problem.shape.parts() == Some(2)).then_some(())?;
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

    /// See [`Question::shape`].
    #[doc(hidden)]
    pub fn shape(&self) -> &'static str {
        self.problem.shape.name()
    }

    /// The paths of a Numberlink, each after its label.
    pub(crate) fn labelled_paths(&self) -> Option<Vec<(&str, Vec<usize>)>> {
        let (Form::Edges(edges), Some(clues)) = (&self.form, &self.problem.clues) else {
            return None;
        };
        let mut strands = Strands::new(self.problem.grid.sites.len(), edges);
        let path = |clue: usize| (&*clues.texts[clue], strands.take(clues.cells[clue]));
        Some(clues.legs().map(|(clue, _)| clue).map(path).collect())
    }

    fn identity(&self) -> (usize, usize, &Form) {
        (self.problem.grid.rows, self.problem.grid.cols, &self.form)
    }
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
