//! Boards with one side fixed. Their counts come from a transfer matrix, so one sweep gives a
//! whole table, a recurrence can be proved, and that recurrence reaches any length.
//!
//! A "column" here is a slice across the strip, whichever way the strip lies.
//! Checked by: `tests/suite/strips.rs`, against counts of each board by itself.

mod cost;
pub mod growth;
mod matrices;
mod moduli;
mod polynomial;
mod powering;
pub mod recurrence;
mod rows;
mod summands;
mod synthesis;
mod terms;
mod vectors;

use std::sync::Arc;

use dashu_int::ops::Gcd;
use dashu_int::{IBig, UBig};
pub use growth::growth;
pub use matrices::{Lengths, Matrices};
pub use polynomial::Fraction;
pub use powering::Powering;
pub use rows::RowSweep;
use summands::{Extent, Layout, Summand};
pub use terms::{Known, Terms};

use crate::base::{Error, Result, bad_input, over_limit};
use crate::engine::{MAX_COLUMN_STATES, MAX_UNMERGED_STATES, Transfer, too_many_column_states};
use crate::model::{AXES, MAX_CELLS, Need, Side, Span};
use crate::plan::too_wide;
use crate::problem::{MAX_SLOTS, Problem};
use crate::question::{Question, Sequence};
use crate::run::Context;

/// How far from an end of the strip a cell may be named.
const MAX_REACH: u64 = 3000;

/// About the most by which a forecast exceeds the states that are left after merging. With a bound
/// on the size, another shape or other moves, it is rougher.
const FORECAST_DOUBT: f64 = 16.0;
const ROUGH_FORECAST_DOUBT: f64 = 64.0;
/// With a cell at the centre the limit is on pairs of states, but one side may have far fewer.
const MOST_BESIDE_CENTER: f64 = 3000.0;
/// States are numbered in 32 bits, and a column has more of them inside than at its sides.
const MAX_SWEPT_STATES: usize = u32::MAX as usize / 16;
/// For each state and cell across the strip, as measured on closed tours of heights 8 to 12.
const SECONDS_PER_STATE_FOUND: f64 = 600e-9;
/// To prove that merged states are alike, as measured on cycles of height 13.
const SECONDS_PER_PAIR_OF_STATES: f64 = 1.4e-9;

pub struct Strip {
    pub sequence: Sequence,
    pub height: usize,
    /// The one whose side varies.
    axis: usize,
    /// The least n from which the terms come from the transfer matrix.
    pub regular_from: u64,
    /// A board just long enough to have plain columns in each run.
    pub model: Problem,
    summands: Vec<Summand>,
}

impl Strip {
    pub fn new(sequence: Sequence) -> Result<Self> {
        refuse_without_states(&sequence.question)?;
        let sides = sequence.question.sides();
        let varying =
            (0..AXES).filter(|&axis| sides[axis].is_some_and(|own| own.fixed().is_none()));
        let (axis, times, plus) = match Vec::from_iter(varying.map(|axis| (axis, sides[axis])))[..]
        {
            [(axis, Some(&Side::Varying { times, plus, is_m: false }))] if !sequence.is_array => {
                (axis, times, plus)
            }
            [] | [_] => return Err(no_formula("n is not the length of the board")),
            _ => {
                let why = "both sides of the board grow, and so do the states between two columns";
                return Err(no_formula(why));
            }
        };
        let height: UBig = sides.iter().flatten().filter_map(|side| side.fixed()).product();
        let height = usize::try_from(height).unwrap_or(usize::MAX);
        if height > MAX_SLOTS {
            return Err(too_wide(height, MAX_SLOTS));
        }
        let (near, far) = sequence.reach[axis];
        if near.max(far) > MAX_REACH {
            return Err(over_limit!(
                "a named cell is past the limit of {MAX_REACH} cells from an end of the strip",
                "name a nearer one (negatives count from the far end) or center, or count a board \
                 of at most {MAX_CELLS} cells"
            ));
        }
        let mut layout = Layout::new(&sequence, Extent { height, axis, times, plus })?;
        let (summands, model) = layout.summands()?;
        let regular_from = layout.regular_from();
        Ok(Self { sequence, height, axis, regular_from, model, summands })
    }

    fn model_length(&self) -> usize {
        self.model.grid.sites.len() / self.height
    }

    /// About how many states lie between two columns, on the high side.
    pub fn forecast_states(&self) -> f64 {
        let states: f64 = self.summands.iter().map(|own| own.across).sum();
        match self.sizing() {
            Some((_, Some(max))) => {
                // Each strand across the frontier takes about three steps.
                states.min((self.height as f64).powf(f64::from(max) / 3.0)) * f64::from(max + 1)
            }
            Some((min, None)) => states * f64::from(min + 1),
            None => states,
        }
    }

    pub fn seconds_to_find_states(&self) -> f64 {
        self.forecast_states() * self.height as f64 * SECONDS_PER_STATE_FOUND
    }

    pub fn seconds_to_merge_states(&self) -> f64 {
        self.forecast_states().powi(2) * SECONDS_PER_PAIR_OF_STATES
    }

    /// Drops the bounds on size that hold for every solution at this length, or for none. The
    /// strip then serves that length alone.
    fn settle_sizes(&mut self, length: &UBig) {
        let (grid, wanted) = (&self.model.grid, &self.model.cells);
        // The further columns would not be all alike, with every cell open.
        if grid.is_shaped || !self.sequence.question.board.marks.is_empty() {
            return;
        }
        let more = (length - self.model_length()) * self.height;
        let covering = self.model.profile.holds_every_cell;
        let least = UBig::from(grid.cells_that(Need::Must).count())
            + if covering { more.clone() } else { UBig::ZERO };
        let most = more + grid.open_cells().count();
        let Span { min, max } = self.model.asked_cells;
        let (min, max) = (IBig::from(min.unwrap_or(0)), max.map(IBig::from));
        let (least, most) = (IBig::from(least), IBig::from(most));
        if min > most || max.as_ref().is_some_and(|max| *max < least) {
            self.model.cells = 0..=0;
        } else if *wanted.end() > 1 {
            let min = if min <= least { 1 } else { *wanted.start() };
            let max = if max.is_some_and(|max| max < most) { *wanted.end() } else { usize::MAX };
            self.model.cells = min..=max;
        }
    }

    /// The fewest steps of a route and the most, if either is bounded.
    fn sizing(&self) -> Option<(u32, Option<u32>)> {
        let less = self.model.shape.cells_over_steps();
        // A bound that saturates here is refused long before, for its number of states.
        let steps = |cells: usize| cells.saturating_sub(less).min(u32::MAX as usize - 1) as u32;
        let (min, max) = (steps(*self.model.cells.start()), *self.model.cells.end());
        let max = (max < usize::MAX).then(|| steps(max));
        (min > 1 || max.is_some()).then_some((min, max))
    }

    /// The matrices, for sweeping.
    pub fn matrices(&self, context: &Context) -> Result<Arc<Matrices>> {
        self.find_matrices(false, context)
    }

    fn find_matrices(&self, is_for_proof: bool, context: &Context) -> Result<Arc<Matrices>> {
        if self.model.cells.is_empty() || *self.model.cells.end() < 2 {
            let lengths =
                Lengths { first: self.regular_from, step: 1, gap: 0, stride: 1, origin: None };
            let summands = vec![(lengths, Transfer::constant(self.model.lone_cells.len()))];
            return Ok(Arc::new(Matrices { summands, divisor: 1 }));
        }
        let upper = |max: Option<u32>| max.map_or(usize::MAX, |max| max as usize);
        let steps = self.sizing().map(|(min, max)| min as usize..=upper(max));
        let max_states = if is_for_proof { MAX_UNMERGED_STATES } else { MAX_SWEPT_STATES };
        let divisor = self
            .summands
            .iter()
            .fold(1, |all: usize, own| all / all.gcd(own.divisor) * own.divisor);
        let mut matrices = Matrices { summands: Vec::new(), divisor };
        for own in &self.summands {
            let mut transfer = own.plan.transfer(
                &own.columns,
                max_states,
                is_for_proof,
                steps.clone(),
                context,
            )?;
            transfer
                .finish
                .iter_mut()
                .for_each(|ways| *ways *= own.factor * (divisor / own.divisor));
            matrices.summands.push((own.lengths, transfer));
            if is_for_proof && matrices.bound() > MAX_COLUMN_STATES {
                return Err(too_many_column_states());
            }
        }
        Ok(Arc::new(matrices))
    }

    /// The matrices with their states merged, if they are then small enough for a recurrence to be proved.
    pub fn provable_matrices(&self, context: &Context) -> Result<Arc<Matrices>> {
        let is_rough = self.sizing().is_some()
            || self.model.grid.is_directed()
            || !self.model.shape.is_route()
            || !self.model.grid.is_plain();
        let hopeless = match (is_rough, self.sequence.has_center) {
            _ if self.model.rules.is_some() => {
                self.summands[0].plan.doubt() * MAX_UNMERGED_STATES as f64
            }
            (true, _) => ROUGH_FORECAST_DOUBT * MAX_COLUMN_STATES as f64,
            (false, true) => FORECAST_DOUBT * MOST_BESIDE_CENTER,
            (false, false) => FORECAST_DOUBT * MAX_COLUMN_STATES as f64,
        };
        if self.forecast_states() > hopeless {
            return Err(too_many_column_states());
        }
        self.find_matrices(true, context)
    }

    /// All the exact terms, from the sequence's first.
    pub fn known<'a>(
        &self,
        matrices: &Arc<Matrices>,
        context: &'a mut Context,
    ) -> Result<Known<'a>> {
        context.announce("this proof", self.cost_of_proof(Some(matrices)).seconds, "");
        let share = std::mem::replace(&mut context.share, 0.0..0.0);
        let short =
            (self.sequence.first..self.regular_from).map(|n| self.sequence.count_at(n, context));
        let short = short.collect::<Result<_>>()?;
        context.share = share;
        let regular = matrices.sweep(self.regular_from.max(self.sequence.first), None);
        Ok(Known::new(regular, matrices.bound(), context).after(short))
    }
}

/// Refuses a question that has no fixed set of column states, on any strip.
fn refuse_without_states(question: &Question) -> Result<()> {
    Err(if let Some(why) = question.family.profile().one_grid {
        no_formula(why)
    } else if let Some(own) = question.moving.first() {
        no_formula(&format!("`--{}` moves with n, and so do the states", own.flag))
    } else if question.is_weighed() || !question.sets.is_empty() {
        no_formula("costs and sets are found board by board")
    } else if question.given.equal
        || question.given.tolerance.is_some()
        || question.weights.is_some()
    {
        no_formula(
            "under `--equal`, `--tolerance` or `--weights` a state holds the size of a piece, which grows with n",
        )
    } else {
        return Ok(());
    })
}

fn no_formula(why: &str) -> Error {
    bad_input!(
        "no recurrence can be proved here: {why}. A formula is for a strip such as 4xN",
        "table gives the terms of any question, and `--guess` fits a conjecture to them"
    )
}
