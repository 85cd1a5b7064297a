//! The changes of one stone that make a board a puzzle.

use std::fmt;

use super::problem_of;
use crate::base::{Arrange, Result};
use crate::engine::{Effort, StonesSolver, Stop};
use crate::family::{Layout, MAX_STONES, Stones, count_stones};
use crate::problem::Problem;
use crate::question::Question;
use crate::run::{Context, Options};

/// The steps for all the changes together, and for one in the first round.
const MAX_STEPS: u64 = 20_000_000;
const FIRST_PATIENCE: u64 = 2_000;

/// One stone that is taken away, laid down, or both. It prints in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Fix {
    /// The row and column of the stone that goes.
    pub remove: Option<(usize, usize)>,
    /// The row and column of the stone that comes.
    pub add: Option<(usize, usize)>,
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.remove, self.add) {
            (Some((a, b)), Some((c, d))) => write!(f, "move {a},{b} to {c},{d}"),
            (Some((row, col)), None) => write!(f, "remove {row},{col}"),
            (None, Some((row, col))) => write!(f, "add {row},{col}"),
            (None, None) => f.write_str("change nothing"),
        }
    }
}

/// The answer to [`fixes`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fixes {
    /// Each is proved to leave one answer. Removals come first, then additions, then moves.
    pub found: Vec<Fix>,
    /// Whether every change was decided within the search's limit, so that there is no other.
    pub is_complete: bool,
}

/// Tries removing each stone, adding one on each empty square, and moving each to each.
///
/// # Errors
/// If the question does not fit its board, is past a limit or is cancelled.
pub fn fixes(question: &Question, options: &Options) -> Result<Fixes> {
    let (problem, context) = (problem_of(question, "a fix")?, Context::new(options));
    match count_stones(&problem.grid)? {
        ..64 => try_changes::<1>(&problem, &context),
        _ => try_changes::<{ MAX_STONES / 64 }>(&problem, &context),
    }
}

/// In rounds of growing patience, so that a hard change does not hide an easy one.
fn try_changes<const N: usize>(problem: &Problem, context: &Context) -> Result<Fixes> {
    let (grid, layout) = (&problem.grid, Layout::of(&problem.grid));
    let is_movable = |&cell: &usize| ![problem.start, problem.end].contains(&Some(cell));
    let removals = layout.stones.iter().copied().filter(is_movable).map(Some);
    let additions = (0..grid.sites.len()).filter(|&cell| !grid.is_open(cell)).map(Some);
    let moves = removals.clone().flat_map(|gone| additions.clone().map(move |new| [gone, new]));
    let singles =
        removals.clone().map(|gone| [gone, None]).chain(additions.clone().map(|new| [None, new]));
    // Setting a board up is work too, and bounds how many are worth listing.
    let setup = (N * (layout.stones.len() + grid.rows + grid.cols)) as u64;
    let mut changes = singles.chain(moves).enumerate();
    let mut pending: Vec<_> = changes.by_ref().take((MAX_STEPS / setup) as usize).collect();
    let (mut found, mut solver, mut left, mut patience) =
        (Vec::new(), StonesSolver::<N>::default(), MAX_STEPS, FIRST_PATIENCE);
    while !pending.is_empty() && left > 0 {
        for (place, change) in std::mem::take(&mut pending) {
            let (mut changed, allowed) = (layout.clone(), (patience * N as u64).min(left));
            change.into_iter().flatten().for_each(|cell| changed.toggle(cell));
            let mut effort = Effort::new(allowed, context);
            let answers = match changed.stones.len() {
                ..2 => Ok(0),
                stones if allowed == 0 || stones > 64 * N => Err(Stop::OutOfEffort),
                _ => solver.answers(&Stones::under(problem, &changed), 2, &mut effort),
            };
            match answers {
                Ok(1) => found.push((place, change)),
                Ok(_) => {}
                Err(Stop::OutOfEffort) => pending.push((place, change)),
                Err(Stop::Failed(error)) => return Err(error),
            }
            left = left.saturating_sub(allowed - effort.left() + setup / 8);
            context.advance(1.0 - left as f64 / MAX_STEPS as f64)?;
        }
        patience = MAX_STEPS.min(16 * patience);
    }
    found.arrange_by(Ord::cmp);
    let located = found.into_iter().map(|(_, change)| change.map(|own| Some(grid.row_col(own?))));
    let found = located.map(|[remove, add]| Fix { remove, add }).collect();
    Ok(Fixes { found, is_complete: pending.is_empty() && changes.next().is_none() })
}
