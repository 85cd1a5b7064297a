//! The answers of Goishi Hiroi in dictionary order. A pick is made only if it can finish.

use super::Enumerator;
use super::effort::{Effort, Searching};
use super::stones_solver::StonesSolver;
use crate::base::Bits;
use crate::family::{Position, Stones};
use crate::problem::Form;

pub struct Answers<const N: usize> {
    stones: Stones<N>,
    solver: StonesSolver<N>,
    /// The positions so far, each with the picks that are still to be tried.
    path: Vec<(Position<N>, Bits<N>)>,
}

impl<const N: usize> Answers<N> {
    pub fn new(stones: Stones<N>) -> Self {
        let start = stones.start();
        Self { path: vec![(start, stones.picks(&start))], stones, solver: StonesSolver::default() }
    }
}

impl<const N: usize> Enumerator for Answers<N> {
    fn next(&mut self, effort: &mut Effort) -> Searching<Option<Form>> {
        while let Some((position, picks)) = self.path.last_mut() {
            let Some(stone) = picks.members().next() else {
                self.path.pop();
                continue;
            };
            *picks = picks.without(stone);
            let Some(next) = self.stones.alive_after(position, stone) else { continue };
            if next.left.is_empty() {
                let picked =
                    self.path.iter().filter_map(|(position, _)| position.at()).chain([stone]);
                return Ok(Some(Form::Cells(
                    picked.map(|stone| self.stones.cells[stone]).collect(),
                )));
            }
            if self.solver.ways_on(&self.stones, &next, 1, effort)? > 0 {
                self.path.push((next, self.stones.picks(&next)));
            }
        }
        Ok(None)
    }
}
