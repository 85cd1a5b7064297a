//! From a set of edges to the route that they make up.

use super::Form;
use crate::problem::{Problem, Shape};

/// Edges come and go in any order, so that one route can be turned into a like one cheaply.
#[derive(Default)]
pub struct Trace {
    /// By cell: its edges, and its neighbours as their exclusive or. Knowing one gives the other.
    links: Vec<(u8, u32)>,
    steps: usize,
}

impl Trace {
    pub fn new(problem: &Problem) -> Self {
        Self { links: vec![(0, 0); problem.grid.sites.len()], steps: 0 }
    }

    /// Adds an edge that is not there, or removes one that is.
    #[inline]
    pub fn set(&mut self, [a, b]: [usize; 2], is_held: bool) {
        let change = if is_held { 1 } else { -1 };
        for (cell, other) in [(a, b), (b, a)] {
            let (edges, neighbours) = self.links[cell];
            self.links[cell] = (edges.wrapping_add_signed(change), neighbours ^ other as u32);
        }
        self.steps = self.steps.wrapping_add_signed(change.into());
    }

    /// The route, forwards.
    pub fn route(&self, problem: &Problem) -> Form {
        let first_with = |edges: u8, skipped: Option<usize>| {
            let is_first = |&cell: &usize| self.links[cell].0 == edges && Some(cell) != skipped;
            (0..self.links.len()).find(is_first).expect("the edges are a route")
        };
        let [mut before, mut cell] = match problem.shape {
            // Its first cell is a top left corner, which it leaves to the right.
            Shape::Cycle => [problem.grid.cols, 0].map(|below| first_with(2, None) + below),
            _ => [0, problem.start.unwrap_or_else(|| first_with(1, problem.end))],
        };
        let cells = (0..self.steps + problem.shape.cells_over_steps()).map(|_| {
            (before, cell) = (cell, self.links[cell].1 as usize ^ before);
            before
        });
        Form::Cells(cells.collect())
    }
}
