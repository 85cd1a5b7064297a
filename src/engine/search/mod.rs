//! A few solutions of a board whose diagram would be large, by backtracking.
//!
//! Invariant: guesses only choose what is tried first, so that "there is no other" is a proof.
//! Checked by: `tests/suite/solutions.rs`, where a search must list just what a diagram lists.

mod backtrack;
mod clauses;
mod cut;
mod effort;
pub mod few;
mod locks;
mod ordered;
pub mod puzzle;
mod route;
mod ruled;
mod stones;
mod swept;

use std::collections::VecDeque;
use std::sync::Arc;

use backtrack::{Backtracker, Oracle};
pub use effort::{Effort, MAX_STEPS, Searching, Stop, in_vain, unless_tired};
use ordered::Ordered;
pub use puzzle::{LinkSolver, LoopSolver, PuzzleSolver};
use route::RouteOracle;
pub use stones::{Answers, StonesSolver};
pub use swept::SweepWalk;

use crate::base::{ErrorKind, Result};
use crate::family::with_stones;
use crate::problem::{Form, Order, Problem, Shape};

/// What a walk may spend before a solver takes over.
const WALK_STEPS_PER_CELL: u64 = 20_000;

/// Finds the solutions one by one, in the order of the list.
pub struct Lister {
    problem: Arc<Problem>,
    /// Those that come next, and need no search.
    ready: VecDeque<Form>,
    source: Box<dyn Enumerator>,
}

/// Solutions in the order of the list, but for lone cells and reversed routes.
pub trait Enumerator: Send + Sync {
    fn next(&mut self, effort: &mut Effort) -> Searching<Option<Form>>;
}

impl Enumerator for std::vec::IntoIter<Form> {
    fn next(&mut self, _: &mut Effort) -> Searching<Option<Form>> {
        Ok(Iterator::next(self))
    }
}

/// Gives the solutions of a family that has no search of its own.
pub type Walk<'a> = &'a dyn Fn() -> Result<Box<dyn Enumerator>>;

impl Lister {
    pub fn new(problem: &Arc<Problem>, order: &Order, walk: Walk) -> Result<Self> {
        let source: Box<dyn Enumerator> = match (oracle(problem, order), &problem.shape) {
            (Some(oracle), _) => Box::new(Ordered::new(Backtracker::new(oracle))),
            (_, Shape::Lock { .. }) => Box::new(locks::Patterns::new(problem)),
            (_, Shape::Stones { .. }) => with_stones!(problem, |own| Box::new(Answers::new(own))),
            _ => walk()?,
        };
        Ok(Self { problem: problem.clone(), ready: lone_cells(problem).collect(), source })
    }

    pub fn next(&mut self, effort: &mut Effort) -> Searching<Option<Form>> {
        if self.ready.is_empty() {
            let found = self.source.next(effort)?;
            self.ready.extend(found.into_iter().flat_map(|form| each_way(&self.problem, form)));
        }
        Ok(self.ready.pop_front())
    }
}

/// Finds any two solutions, or all if there are fewer. What was found stays if it tires.
pub fn up_to_two(
    problem: &Arc<Problem>,
    walk: Walk,
    found: &mut Vec<Form>,
    effort: &mut Effort,
) -> Searching<()> {
    if let Some(instance) = puzzle::instance_of(problem) {
        let mut solver = PuzzleSolver::new(&instance, effort)?;
        return (0..2).try_for_each(|_| solver.next(effort).map(|form| found.extend(form)));
    }
    let order = Order::promised(problem);
    let Some(oracle) = oracle(problem, &order) else {
        let walked = |found: &mut Vec<Form>, effort: &mut Effort| {
            let mut lister = Lister::new(problem, &order, walk).map_err(Stop::Failed)?;
            (0..2).try_for_each(|_| lister.next(effort).map(|form| found.extend(form)))
        };
        if !ruled::serves(problem) {
            return walked(found, effort);
        }
        // A walk meets few dead ends where rules are loose, and a solver where they are tight.
        let steps = (WALK_STEPS_PER_CELL * order.cells.len() as u64).min(effort.left() / 4);
        match walked(found, &mut effort.part(steps)) {
            Err(Stop::Failed(error)) if error.kind() != ErrorKind::OverLimit => {
                return Err(Stop::Failed(error));
            }
            Err(_) => *found = lone_cells(problem).take(2).collect(),
            done => return done,
        }
        let mut solver = ruled::RuleSolver::new(problem, effort)?;
        while found.len() < 2
            && let Some(form) = solver.next(effort)?
        {
            found.extend(each_way(problem, form));
        }
        found.truncate(2);
        return Ok(());
    };
    let mut backtracker = Backtracker::new(oracle);
    found.extend(lone_cells(problem).take(2));
    if let Some(first) = backtracker.complete(effort)? {
        found.extend(each_way(problem, backtracker.oracle.form(&first)));
        if found.len() < 2 {
            let second = backtracker.another(&first, effort)?;
            found.extend(second.map(|second| backtracker.oracle.form(&second)));
        }
    }
    found.truncate(2);
    Ok(())
}

/// The size of a short route, in cells: the least of all, unless the search tired.
pub fn few_cells(problem: &Problem, effort: &mut Effort) -> Result<Option<usize>> {
    let (mut fewest, mut shorter) = (None, problem.clone());
    let order = Order::promised(problem);
    loop {
        let routes = RouteOracle::new(&Arc::new(shorter.clone()), &order);
        let steps = match Backtracker::new(Box::new(routes)).complete(effort) {
            Ok(Some(witness)) => witness.iter().filter(|&&held| held).count(),
            Ok(None) | Err(Stop::OutOfEffort) => return Ok(fewest),
            Err(Stop::Failed(error)) => return Err(error),
        };
        let cells = *fewest.insert(steps + problem.shape.cells_over_steps());
        shorter.cells = *problem.cells.start()..=cells - 1;
    }
}

fn oracle(problem: &Arc<Problem>, order: &Order) -> Option<Box<dyn Oracle>> {
    match problem.shape {
        _ if !problem.is_bare() => None,
        Shape::Cut => Some(Box::new(cut::Sides::new(problem, order))),
        Shape::Path { .. } | Shape::Cycle => Some(Box::new(RouteOracle::new(problem, order))),
        _ => None,
    }
}

fn lone_cells(problem: &Problem) -> impl Iterator<Item = Form> {
    problem.lone_cells.iter().map(|&cell| Form::Cells(vec![cell]))
}

fn each_way(problem: &Problem, form: Form) -> impl Iterator<Item = Form> + use<> {
    let reversed = (problem.ways == 2).then(|| form.clone().reversed(problem));
    [form].into_iter().chain(reversed)
}
