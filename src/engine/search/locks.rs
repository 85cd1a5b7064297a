//! Lock patterns in dictionary order, dot by dot.

use std::sync::Arc;

use super::Enumerator;
use super::effort::{Effort, Searching};
use crate::family::cells_between;
use crate::model::Need;
use crate::problem::{Form, Problem, Shape};

pub struct Patterns {
    problem: Arc<Problem>,
    dots: Vec<usize>,
    is_used: Vec<bool>,
    /// The needed dots that are not yet used.
    missing: usize,
    longest: usize,
    /// The least cell that may come next.
    candidate: usize,
}

impl Patterns {
    pub fn new(problem: &Arc<Problem>) -> Self {
        let grid = &problem.grid;
        let mut longest = grid.open_cells().count().min(*problem.cells.end());
        if longest < *problem.cells.start() {
            longest = 0;
        }
        let (is_used, missing) =
            (vec![false; grid.sites.len()], grid.cells_that(Need::Must).count());
        Self { problem: problem.clone(), dots: Vec::new(), is_used, missing, longest, candidate: 0 }
    }

    fn may_follow(&self, dot: usize) -> bool {
        let problem = &*self.problem;
        let (grid, length) = (&problem.grid, self.dots.len() + 1);
        let Shape::Lock { first, last, passing } = problem.shape else { return false };
        if self.is_used[dot] || !grid.is_open(dot) {
            return false;
        }
        let missing = self.missing - usize::from(grid.sites[dot].cell == Need::Must);
        let ends_too_soon = last == Some(dot) && (missing > 0 || length < *problem.cells.start());
        if ends_too_soon || length + missing > self.longest {
            return false;
        }
        match self.dots.last() {
            None => first.is_none_or(|first| first == dot),
            Some(&from) => cells_between(grid, from, dot, passing)
                .all(|cell| self.is_used[cell] || !grid.is_open(cell)),
        }
    }
}

impl Enumerator for Patterns {
    fn next(&mut self, effort: &mut Effort) -> Searching<Option<Form>> {
        let problem = &*self.problem;
        let is_needed = |dot: usize| usize::from(problem.grid.sites[dot].cell == Need::Must);
        loop {
            let has_ended = problem.end.is_some_and(|last| self.is_used[last]);
            let cells =
                if has_ended || self.dots.len() == self.longest { 0 } else { self.is_used.len() };
            let next = (self.candidate..cells).find(|&dot| self.may_follow(dot));
            effort.spend(1 + next.unwrap_or(cells).saturating_sub(self.candidate))?;
            if let Some(dot) = next {
                self.dots.push(dot);
                (self.is_used[dot], self.candidate) = (true, 0);
                self.missing -= is_needed(dot);
                if self.missing == 0 && problem.cells.contains(&self.dots.len()) {
                    return Ok(Some(Form::Cells(self.dots.clone())));
                }
            } else if let Some(dot) = self.dots.pop() {
                (self.is_used[dot], self.candidate) = (false, dot + 1);
                self.missing += is_needed(dot);
            } else {
                self.longest = 0;
                return Ok(None);
            }
        }
    }
}
