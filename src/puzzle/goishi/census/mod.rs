//! The verb `census`: every layout of a grid.

mod table;
mod word;

use std::ops::RangeBounds;

pub use table::ByStones;

use super::{Puzzle, problem_of};
use crate::base::{Bits, Natural, Result, bad_input, over_limit, refuse_if, units};
use crate::family::{Layout, Stones};
use crate::plan::count_within;
use crate::problem::Problem;
use crate::question::Question;
use crate::run::{Context, Options};

/// A census of more cells would need over a petabyte.
const MAX_CELLS: usize = 48;
/// On one thread, as measured on 5x6.
const SECONDS_PER_LAYOUT: f64 = 15e-9;

/// The answer to [`census`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// For each number of stones, from 1 to all the cells.
    pub by_stones: Vec<Layouts>,
    /// The puzzles whose answer has no fly-over. Each puzzle's answer is traced.
    pub clean_puzzles: u64,
    /// The answers of the layout with a stone on every cell.
    pub full_board: Natural,
}

/// Some layouts of a grid. Those that a symmetry maps onto each other are counted apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layouts {
    /// How many there are.
    pub layouts: u64,
    /// Those with an answer.
    pub clearable: u64,
    /// Those with two stones or more, and just one answer.
    pub puzzles: u64,
}

impl Census {
    /// All the layouts that have a stone.
    pub fn total(&self) -> Layouts {
        self.by_stones.iter().fold(Layouts::default(), |sum, row| Layouts {
            layouts: sum.layouts + row.layouts,
            clearable: sum.clearable + row.clearable,
            puzzles: sum.puzzles + row.puzzles,
        })
    }

    /// The fewest stones of a puzzle, if there is one.
    pub fn fewest_stones(&self) -> Option<usize> {
        self.by_stones.iter().position(|row| row.puzzles > 0).map(|at| at + 1)
    }

    /// The number of stones with the most puzzles; the least of them, if several tie.
    pub fn peak_stones(&self) -> Option<usize> {
        let most = self.by_stones.iter().map(|row| row.puzzles).max().filter(|&most| most > 0)?;
        self.by_stones.iter().position(|row| row.puzzles == most).map(|at| at + 1)
    }
}

/// Sorts every layout of stones on the open cells of the question's board by its answers.
///
/// # Errors
/// If the question has a constraint that means nothing here, is past a limit or the memory budget,
/// or is cancelled.
pub fn census(question: &Question, options: &Options) -> Result<Census> {
    let mut context = Context::new(options);
    let problem = grid_of(question, "census")?;
    if question.given.up_to_symmetry {
        let error =
            bad_input!("a census counts symmetric layouts apart", "leave it out, or add `--list`");
        return Err(error.at_flag("up-to-symmetry"));
    }
    let (grid, allows_reversal) = (Layout::of(&problem.grid), question.given.allows_reversal);
    let tally =
        context.part(0.0..0.9, |context| tally(&grid, allows_reversal, &|_| false, context))?;
    let full_board = context.part(0.9..1.0, |context| count_within(question, context))?;
    let (cells, mut layouts) = (grid.stones.len(), 1);
    let by_stones = (1..=cells).map(|stones| {
        layouts = layouts * (cells + 1 - stones) as u64 / stones as u64;
        Layouts { layouts, clearable: tally.clearable[stones], puzzles: tally.puzzles[stones] }
    });
    let full_board = full_board.total().clone();
    Ok(Census { by_stones: by_stones.collect(), clean_puzzles: tally.clean_puzzles, full_board })
}

/// The puzzles of a [`census`] with so many stones, the fewest first. Of two with as many, the one
/// with a stone on the first cell where they differ comes first. Under
/// [`Question::up_to_symmetry`], only the first of each class is given.
///
/// # Errors
/// As [`census`].
pub fn puzzles<R: RangeBounds<u64> + Sync>(
    question: &Question,
    stones: R,
    options: &Options,
) -> Result<impl ExactSizeIterator<Item = Puzzle> + Send + use<R>> {
    let problem = grid_of(question, "census")?;
    let (grid, allows_reversal) = (Layout::of(&problem.grid), question.given.allows_reversal);
    let key = |layout: Bits<1>| (layout.len(), !layout.0[0].reverse_bits());
    let is_wanted = |layout: Bits<1>| {
        let image = |symmetry: &crate::model::Symmetry| {
            let cells = layout.members().map(|stone| symmetry.apply(grid.stones[stone]));
            Bits::of(cells.filter_map(|cell| grid.stones.binary_search(&cell).ok()))
        };
        stones.contains(&(layout.len() as u64))
            && problem.symmetries.iter().all(|symmetry| key(layout) <= key(image(symmetry)))
    };
    let mut kept = tally(&grid, allows_reversal, &is_wanted, &Context::new(options))?.kept;
    kept.sort_unstable_by_key(|&layout| key(layout));
    Ok(kept.into_iter().map(move |layout| {
        let stones = layout.members().map(|stone| grid.stones[stone]).collect();
        Puzzle::new(Layout { stones, ..grid }, allows_reversal, false)
    }))
}

/// The problem of a verb whose board is the cells on which stones may lie.
pub fn grid_of(question: &Question, verb: &str) -> Result<Problem> {
    let mut of_all = question.clone();
    of_all.given.up_to_symmetry = false;
    let problem = problem_of(&of_all, verb)?;
    refuse_if!(
        problem.start.or(problem.end).is_some(),
        "a first or a last stone means nothing for {verb}",
        "leave out `--from` and `--to`, and S and E"
    );
    refuse_if!(
        question.given.cells.or(question.given.steps).is_some(),
        "`--cells` and `--steps` mean nothing for {verb}",
        "write `--stones`"
    );
    if question.given.up_to_symmetry { Problem::new(question) } else { Ok(problem) }
}

/// Tallies the layouts on the stones of `grid`, and keeps the puzzles that `keeps` picks.
pub fn tally(
    grid: &Layout,
    allows_reversal: bool,
    keeps: table::Keeps,
    context: &Context,
) -> Result<ByStones> {
    let cells = grid.stones.len();
    if cells > MAX_CELLS {
        return Err(over_limit!(
            "a census of {cells} cells is past the limit of {MAX_CELLS}, and memory doubles with \
             each cell",
            "5x6 takes 4 GB"
        ));
    }
    let bytes = table::bytes(cells);
    if !context.budget.holds(bytes) {
        let need =
            format!("a census of {cells} cells would need {} of memory", units::bytes(bytes));
        return Err(context.budget.refuse(&need));
    }
    let seconds = (cells as f64).exp2() * SECONDS_PER_LAYOUT / context.threads() as f64;
    context.announce("this census", seconds, "");
    table::tally(&Stones::new(grid, allows_reversal), keeps, context)
}
