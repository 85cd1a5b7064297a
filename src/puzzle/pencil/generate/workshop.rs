//! What every generator works with: its random numbers, and the tests that a puzzle must pass.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::Rng;

use crate::engine::{Effort, PuzzleSolver, Searching};
use crate::model::Symmetry;
use crate::problem::{Fact, Form, Instance};
use crate::puzzle::pencil::ladder::{Grade, Ladder};

pub struct Workshop {
    pub random: ChaCha8Rng,
    pub effort: Effort,
    pub grade: Option<Grade>,
    pub symmetry: Option<Symmetry>,
    /// By cell: that whose clue comes and goes with its own.
    pub images: Vec<usize>,
}

impl Workshop {
    pub fn below(&mut self, bound: usize) -> usize {
        (self.random.next_u64() % bound as u64) as usize
    }

    pub fn pick(&mut self, items: &[usize]) -> usize {
        items[self.below(items.len())]
    }

    /// Takes one out at random.
    pub fn draw(&mut self, items: &mut Vec<usize>) -> Option<usize> {
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    /// Metropolis's rule, in whole numbers so that it is the same everywhere: each point of loss halves the chance.
    pub fn accepts(&mut self, loss: isize) -> bool {
        loss <= 0 || loss < 30 && self.below(1 << loss) == 0
    }

    /// The cells at which a second answer differs, or at which the grade's deductions leave something open. Where
    /// there are none, it is a puzzle.
    pub fn trouble(&mut self, instance: &Instance, answer: &Form) -> Searching<Vec<usize>> {
        let (effort, answer) = (&mut self.effort, instance.answer(answer.clone()));
        let mut solver = PuzzleSolver::new(instance, effort)?;
        solver.exclude(&answer.form);
        if let Some(other) = solver.next(effort)?.map(|form| instance.answer(form)) {
            let cell = |fact| match fact {
                Fact::Edge(cells, _) => cells,
                Fact::Place(cell, _) => [cell; 2],
            };
            return Ok(instance
                .facts(&answer)
                .into_iter()
                .filter(|&fact| !other.holds(fact))
                .flat_map(cell)
                .collect());
        }
        let Some(grade) = self.grade.filter(|&own| own < Grade::Expert) else {
            return Ok(Vec::new());
        };
        let mut ladder = Ladder::new(instance, Some(&answer), effort)?;
        ladder.climb(grade, &mut [0; 4], effort).map(|()| ladder.unsettled())
    }

    /// Takes clues away in random order, each with its image, for as long as what is left is a puzzle. Fewer clues
    /// never have fewer answers, so one try for each is enough.
    pub fn thin(
        &mut self,
        mut kept: Vec<usize>,
        mut untried: Vec<usize>,
        is_puzzle: &mut dyn FnMut(&mut Self, &[usize]) -> Searching<bool>,
    ) -> Searching<Vec<usize>> {
        while let Some(cell) = self.draw(&mut untried) {
            let image = self.images[cell];
            untried.retain(|&own| own != image);
            let fewer =
                Vec::from_iter(kept.iter().copied().filter(|&own| own != cell && own != image));
            if is_puzzle(self, &fewer)? {
                kept = fewer;
            }
        }
        Ok(kept)
    }
}
