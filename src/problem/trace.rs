//! From a set of edges to the route that they make up.

use super::{Form, Problem, Shape};

/// The sum of a cell's neighbours gives one from the other, and with their squares it gives both.
#[derive(Clone, Copy, Default)]
struct NeighbourSums {
    edges: i32,
    sum: i32,
    squares: i64,
}

/// Edges come and go in any order, so that one route can be turned into a like one cheaply.
#[derive(Default)]
pub struct Trace {
    /// By cell.
    links: Vec<NeighbourSums>,
    steps: usize,
}

impl Trace {
    pub fn new(problem: &Problem) -> Self {
        Self { links: vec![NeighbourSums::default(); problem.grid.sites.len()], steps: 0 }
    }

    /// Adds an edge that is not there, or removes one that is.
    #[inline]
    pub fn set(&mut self, [a, b]: [usize; 2], is_held: bool) {
        let change = if is_held { 1 } else { -1 };
        for (cell, other) in [(a, b as i32), (b, a as i32)] {
            let links = &mut self.links[cell];
            links.edges += change;
            links.sum += change * other;
            links.squares += i64::from(change * other) * i64::from(other);
        }
        self.steps = self.steps.wrapping_add_signed(change as isize);
    }

    /// The route, forwards.
    pub fn route(&self, problem: &Problem) -> Form {
        let first_with = |edges: i32, skipped: Option<usize>| {
            let is_first = |&cell: &usize| self.links[cell].edges == edges && Some(cell) != skipped;
            (0..self.links.len()).find(is_first).expect("the edges are a route")
        };
        let is_cycle = problem.shape == Shape::Cycle;
        let [mut before, mut cell] = if is_cycle {
            // It leaves its least cell for the lesser neighbour.
            let first = first_with(2, None);
            let (sum, squares) = (i64::from(self.links[first].sum), self.links[first].squares);
            [(sum + (2 * squares - sum * sum).isqrt()) as usize / 2, first]
        } else {
            [0, problem.start.unwrap_or_else(|| first_with(1, problem.end))]
        };
        let cells = (0..self.steps + usize::from(!is_cycle)).map(|_| {
            (before, cell) = (cell, self.links[cell].sum as usize - before);
            before
        });
        let route = Form::Cells(cells.collect());
        if let Shape::Linked(_) = problem.shape { route.settled(problem) } else { route }
    }
}
