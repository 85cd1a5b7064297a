//! Backtracking over choices of yes or no, with restarts, for any family that can judge them.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::effort::{Effort, Searching};
use crate::base::Arrange;
use crate::problem::Form;

/// The dead ends after which a first attempt is given up.
const FIRST_PATIENCE: usize = 16;

/// A variable and a value for it.
pub type Choice = (usize, bool);

/// The values of a solution's listed variables.
pub type Witness = Vec<bool>;

pub enum Guidance {
    Dead,
    /// Every listed variable has a value, and they are a solution.
    Whole,
    /// What to try next, in order. The first variable has no value yet.
    Try(Vec<Choice>),
}

/// A solution in the making.
pub trait Oracle: Send + Sync {
    /// How many variables, from the first on, tell solutions apart. They stand in list order.
    fn listed(&self) -> usize;

    fn value(&self, variable: usize) -> Option<bool>;

    /// Makes a choice and what plainly follows from it. After `false`, only `undo` is allowed.
    fn set(&mut self, choice: Choice) -> bool;

    /// A point that `undo` can return to.
    fn mark(&self) -> usize;

    fn undo(&mut self, mark: usize);

    /// Looks at the whole board. It may set what it finds to follow.
    fn examine(&mut self, random: &mut Random, effort: &mut Effort) -> Searching<Guidance>;

    fn form(&self, witness: &Witness) -> Form;
}

/// Breaks ties, so that a restart goes another way. Its seed is fixed.
pub struct Random(ChaCha8Rng);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }
}

pub struct Backtracker {
    pub oracle: Box<dyn Oracle>,
    random: Random,
}

enum Attempt {
    Found(Witness),
    Dead,
    GivenUp,
}

impl Backtracker {
    pub fn new(oracle: Box<dyn Oracle>) -> Self {
        Self { oracle, random: Random(ChaCha8Rng::from_seed([0; 32])) }
    }

    /// A solution that agrees with the choices so far, which are left as they were.
    pub fn complete(&mut self, effort: &mut Effort) -> Searching<Option<Witness>> {
        for round in 1_usize.. {
            // Short attempts are many and long ones few: each length gets about the same time.
            match self.attempt(FIRST_PATIENCE << round.trailing_zeros(), effort)? {
                Attempt::Found(witness) => return Ok(Some(witness)),
                Attempt::Dead => break,
                Attempt::GivenUp => {}
            }
        }
        Ok(None)
    }

    /// Any solution but this one. Each parts from it at some first variable, and those are tried
    /// in rounds, so that a hard one does not hide an easy one.
    pub fn another(&mut self, known: &Witness, effort: &mut Effort) -> Searching<Option<Witness>> {
        let mut choices: Vec<Choice> = known.iter().copied().enumerate().collect();
        choices.arrange_by_key(|choice| !choice.1);
        let (mut is_ruled_out, mut patience) = (vec![false; known.len()], FIRST_PATIENCE);
        loop {
            let mut forks = Vec::new();
            for &choice in &choices {
                if self.oracle.value(choice.0).is_none() {
                    forks.push((choice, self.oracle.mark()));
                    self.follow(choice);
                }
            }
            effort.spend(choices.len())?;
            let mut is_settled = true;
            for ((variable, value), mark) in forks.into_iter().rev() {
                self.oracle.undo(mark);
                if !is_ruled_out[variable] && self.oracle.set((variable, !value)) {
                    match self.attempt(patience, effort)? {
                        Attempt::Found(witness) => return Ok(Some(witness)),
                        Attempt::Dead => is_ruled_out[variable] = true,
                        Attempt::GivenUp => is_settled = false,
                    }
                }
                self.oracle.undo(mark);
            }
            if is_settled {
                return Ok(None);
            }
            patience *= 4;
        }
    }

    /// Makes a choice that some solution agrees with.
    pub fn follow(&mut self, choice: Choice) {
        assert!(self.oracle.set(choice), "only what no solution has is ruled out");
    }

    fn attempt(&mut self, mut patience: usize, effort: &mut Effort) -> Searching<Attempt> {
        let (start, oracle) = (self.oracle.mark(), &mut *self.oracle);
        // The choices whose opposites are still to be tried.
        let mut open: Vec<(Choice, usize)> = Vec::new();
        let attempt = 'search: loop {
            let mut is_alive = match oracle.examine(&mut self.random, effort)? {
                Guidance::Dead => false,
                Guidance::Whole => {
                    let values = (0..oracle.listed()).map(|at| oracle.value(at) == Some(true));
                    break Attempt::Found(values.collect());
                }
                Guidance::Try(choices) => try_all(oracle, choices, &mut open),
            };
            patience -= usize::from(!is_alive);
            while !is_alive {
                let Some(((variable, value), mark)) = open.pop() else {
                    break 'search Attempt::Dead;
                };
                oracle.undo(mark);
                is_alive = oracle.set((variable, !value));
            }
            if patience == 0 {
                break Attempt::GivenUp;
            }
        };
        oracle.undo(start);
        Ok(attempt)
    }
}

/// Makes the choices until one is overruled by those before it. `false` if one fails.
fn try_all(oracle: &mut dyn Oracle, choices: Vec<Choice>, open: &mut Vec<(Choice, usize)>) -> bool {
    for choice in choices {
        match oracle.value(choice.0) {
            Some(value) if value == choice.1 => continue,
            Some(_) => break,
            None => open.push((choice, oracle.mark())),
        }
        if !oracle.set(choice) {
            return false;
        }
    }
    true
}
