//! A question once it is checked against its board, and what a family must say of it.

mod chances;
pub mod check;
mod clues;
mod definition;
mod districts;
mod form;
mod growth;
mod instance;
mod job;
mod loops;
mod members;
mod minor;
pub mod obstacle;
mod order;
mod profile;
mod rules;
mod shape;
pub mod state;
mod strands;
mod tiling;
mod trace;
mod weights;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use chances::{Odds, OddsByPart};
pub use check::{checked, no_solution};
pub use clues::{Clues, Linking};
use dashu_int::UBig;
pub use definition::{Definition, Relaxation, SweepSpec, Swept, Verdict};
pub use districts::Districts;
pub use form::{Form, Part};
pub use growth::{Growth, Linkings};
pub use instance::{Answer, Fact, Givens, Instance};
pub use job::{Job, spaced};
pub use loops::{
    BLACK, Genre, HEADINGS, WHITE, Way, arm, borders, is_square, map_sides, sides, step,
};
pub use members::{Elements, Filter, Members, Universe};
pub use minor::Minor;
pub use obstacle::NO_SIMPLE_REASON;
pub use order::{Order, narrow_orders};
pub use profile::{BOARD_EDGES, Dialect, ENDS, HELD, Premises, Profile, RULES, Stroke};
pub use rules::{Change, Compiled, Rules};
pub use shape::{Measures, Shape};
pub(crate) use state::smallest;
pub use state::{
    Batch, BatchRule, BatchStates, BitField, BitLayout, Bits64, Bits128, Effect, Labels, Level,
    Longest, MAX_SLOTS, MAX_SLOTS_OF_FIELDS, MAX_VALUES, Packed, Slots, Stateless, States, Step,
    Tag, Tie, Touch, View, Visit, Widest, bit_each,
};
pub use strands::Strands;
pub use tiling::Tiling;
pub use trace::Trace;
pub use weights::{GivenWeights, Scale, Weighed, kind_of};

use crate::base::Result;
use crate::model::{Costs, Grid, Measure, Span, Symmetry};

/// Nothing in it is text or a flag any more.
#[derive(Clone, Debug)]
pub struct Problem {
    pub profile: &'static Profile,
    pub definition: Arc<dyn Definition>,
    pub grid: Grid,
    pub shape: Shape,
    /// Those of a puzzle, even if they only fix the ends of a tour.
    pub clues: Option<Arc<Clues>>,
    /// The first cell and the last, where they are given.
    pub start: Option<usize>,
    pub end: Option<usize>,
    /// The sizes of a route or a sequence that count, in cells. Only the lack of an upper bound is
    /// `usize::MAX`.
    pub cells: RangeInclusive<usize>,
    /// The same as asked, for strips with more cells than a `usize` holds.
    pub asked_cells: Span,
    /// The same for any other solution, if anything is asked.
    pub measures: Option<Measures>,
    /// The routes of a single cell that count too. They hold no edge, so no engine meets them.
    pub lone_cells: Vec<usize>,
    /// If the rules have a key: that of each lone cell.
    pub lone_keys: Vec<i64>,
    pub rules: Option<Arc<Rules>>,
    /// Why there is no solution, if a rule by itself shows it.
    pub broken_rule: Option<String>,
    /// How many answers each solution of `shape` stands for: 2 if it is counted each way round.
    pub ways: u8,
    /// The symmetries under which solutions are one, but for the identity.
    pub symmetries: Vec<Symmetry>,
    pub by: Option<Measure>,
    pub modulus: Option<UBig>,
    pub weighed: Option<Arc<Weighed>>,
    pub cost: Option<Costs>,
    /// The sets that a solution must be in, or must not. All have one order.
    pub filters: Vec<Filter>,
    pub notes: Vec<String>,
}

impl Problem {
    /// A simple reason for which it has no solution, in plain words.
    pub fn obstacle(&self) -> Option<String> {
        self.definition.obstacle(self).or_else(|| self.broken_rule.clone())
    }

    /// Whether a cost or a set narrows it, which no search knows of.
    pub fn is_narrowed(&self) -> bool {
        self.cost.is_some() || !self.filters.is_empty()
    }

    /// Whether the board and the sizes say all, as most engines and searches need.
    pub fn is_bare(&self) -> bool {
        self.rules.is_none() && !self.is_narrowed() && !self.grid.is_directed()
    }

    /// What a solution is weighed by, unless that is its steps.
    pub fn scale(&self) -> Result<Option<Scale>> {
        let scale = self.weighed.as_ref().map(|own| own.scale(self.shape.is_cut())).transpose()?;
        let scale = scale.flatten();
        let of_array = scale.as_ref().zip(self.shape.values());
        of_array.map_or(Ok(()), |(scale, values)| scale.admit_values(values)).map(|()| scale)
    }

    /// Whether an expression tells its solutions apart, or weighs them.
    pub fn has_key(&self) -> bool {
        self.rules.as_ref().is_some_and(|rules| rules.key.is_some())
    }

    /// The value of that expression for a solution, or else 0.
    pub fn key_of(&self, form: &Form) -> Result<i64> {
        let Some(rules) = self.rules.as_ref().filter(|_| self.has_key()) else { return Ok(0) };
        Ok(rules.judge(self, form)?.expect("it is a solution"))
    }

    /// Whether solutions are one if they differ by a permutation of the values.
    pub fn renames(&self) -> bool {
        self.rules.as_ref().is_some_and(|rules| rules.renames)
    }
}
