//! How many solutions hold each cell and each edge.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::base::{Natural, significant};
use crate::io::probability::DIGITS;
use crate::io::{Probability, Scene, draw};
use crate::problem::Part;

/// The answer to [`heatmap`](crate::heatmap). It prints as matrices.
///
/// With chances, its counts are only in proportion: [`share`](Self::share) makes a chance of each.
#[derive(Clone)]
pub struct Heatmap {
    pub(crate) problem: Arc<Scene>,
    pub(crate) uses: BTreeMap<Part, Natural>,
    pub(crate) count: Natural,
    pub(crate) probability: Option<Probability>,
}

impl Heatmap {
    /// The number of solutions.
    pub fn count(&self) -> &Natural {
        &self.count
    }

    /// If the question has chances: that of a solution.
    pub fn probability(&self) -> Option<&Probability> {
        self.probability.as_ref()
    }

    /// One of its counts as a share of all, or 0 if there is no solution.
    pub fn share(&self, count: &Natural) -> f64 {
        self.decimal(count, 17).parse().expect("it is a number")
    }

    fn decimal(&self, count: &Natural, digits: usize) -> String {
        if count.0.is_zero() { "0".into() } else { significant(&count.0, &self.count.0, digits) }
    }

    /// A count, or the chance that it stands for.
    pub(crate) fn shown(&self, count: &Natural) -> String {
        if self.probability.is_some() { self.decimal(count, DIGITS) } else { count.to_string() }
    }

    /// Each open cell's row and column, in reading order, with the solutions that hold it.
    pub fn cells(&self) -> impl Iterator<Item = ((usize, usize), &Natural)> {
        self.uses.iter().filter_map(|(part, count)| match *part {
            Part::Cell(cell) => Some((self.problem.grid.row_col(cell), count)),
            _ => None,
        })
    }

    /// As [`Solution::coordinates`](crate::Solution::coordinates).
    pub fn coordinates(&self, (row, col): (usize, usize)) -> Vec<usize> {
        self.problem.grid.axes().coordinates(row * self.problem.grid.cols + col)
    }

    /// Each edge with the solutions that hold it, or the cuts that sever it. For locks: each stroke that
    /// occurs, with the patterns that have it in either direction. An arc has its tail first.
    pub fn edges(&self) -> impl Iterator<Item = ([(usize, usize); 2], &Natural)> {
        self.uses.iter().filter_map(|(part, count)| match *part {
            Part::Edge(edge) => Some((edge.map(|cell| self.problem.grid.row_col(cell)), count)),
            _ => None,
        })
    }

    /// For arrays and colourings: each open cell with each value, and the solutions that have it there.
    pub fn values(&self) -> impl Iterator<Item = ((usize, usize), i64, &Natural)> {
        self.uses.iter().filter_map(|(part, count)| match *part {
            Part::Value(cell, value) => {
                Some((self.problem.grid.row_col(cell), value.into(), count))
            }
            _ => None,
        })
    }

    /// One line of JSON, without a line end, as `heatmap --json` prints it.
    pub fn to_json(&self) -> String {
        let names = self.problem.cell_names();
        let (mut cells, mut edges) = (Vec::new(), Vec::new());
        let mut values: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        let key = if self.probability.is_some() { "chance" } else { "count" };
        for (part, count) in &self.uses {
            let count = self.shown(count);
            match *part {
                Part::Cell(cell) => {
                    cells.push(format!(r#"{{"cell":{},"{key}":"{count}"}}"#, names.of(cell)))
                }
                Part::Value(cell, value) => {
                    values.entry(cell).or_default().push(format!(r#""{value}":"{count}""#))
                }
                Part::Edge(edge) => {
                    let [a, b] = edge.map(|cell| names.of(cell));
                    edges.push(format!(r#"{{"edge":[{a},{b}],"{key}":"{count}"}}"#));
                }
            }
        }
        for (cell, counts) in values {
            cells.push(format!(
                r#"{{"cell":{},"values":{{{}}}}}"#,
                names.of(cell),
                counts.join(",")
            ));
        }
        let all = match &self.probability {
            Some(own) => format!(r#""probability":"{own}","complement":"{}""#, own.complement()),
            None => format!(r#""count":"{}""#, self.count),
        };
        format!(r#"{{{all},"cells":[{}],"edges":[{}]}}"#, cells.join(","), edges.join(","))
    }

    /// A picture with a legend, as an SVG document.
    pub fn to_svg(&self) -> String {
        draw::heat_svg(self)
    }

    /// Remarks on how the question was understood, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.problem.notes
    }
}

impl fmt::Display for Heatmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(draw::heat_text(self).trim_end())
    }
}

impl fmt::Debug for Heatmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Heatmap").field("count", &self.count).finish_non_exhaustive()
    }
}
