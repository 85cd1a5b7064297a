//! Bounds the cells and the steps of another family's solutions, and tells them apart by a measure.
//!
//! A tally that is past all that matters stops rising, so that the columns of a strip repeat.

use std::ops::RangeInclusive;

use super::{Family, Level, View};
use crate::problem::Measures;
use crate::question::Measure;

/// Each tally has so many bits, from the lowest. They hold the most that a board can have.
const BITS: [u32; 3] = [20, 23, 19];
/// A strip has no most, so its bounds must stay below this.
pub const MAX_BOUND: usize = (1 << BITS[0]) - 3;

struct Tally {
    shift: u32,
    bits: u32,
    wanted: RangeInclusive<u64>,
    ceiling: u64,
    is_key: bool,
}

impl Tally {
    #[inline(always)]
    fn of(&self, tallies: u64) -> u64 {
        tallies >> self.shift & ((1 << self.bits) - 1)
    }
}

pub struct Measured<F> {
    family: F,
    /// Of cells, steps and loops.
    tallies: [Tally; 3],
    /// If so, each vertex counts as it enters.
    holds_every_cell: bool,
}

impl<F> Measured<F> {
    pub fn new(family: F, measures: &Measures, holds_every_cell: bool) -> Self {
        let asked = [
            (Measure::Cells, &measures.cells),
            (Measure::Steps, &measures.steps),
            (Measure::Loops, &Measures::ANY_SIZE),
        ];
        let tallies = std::array::from_fn(|at| {
            let (measure, range) = asked[at];
            let is_key = measures.by == Some(measure);
            let (min, max) = (*range.start() as u64, *range.end() as u64);
            let ceiling = if is_key || *range.end() < usize::MAX { u64::MAX } else { min };
            Tally {
                shift: BITS[..at].iter().sum(),
                bits: BITS[at],
                wanted: min..=max,
                ceiling,
                is_key,
            }
        });
        Self { family, tallies, holds_every_cell }
    }
}

impl<F: Family> Family for Measured<F> {
    type State = (F::State, u64);
    /// With the cells that either choice adds, and whether a yes is a step.
    type Rule = (F::Rule, u64, bool);

    fn start(&self) -> Self::State {
        (self.family.start(), 0)
    }

    fn rule(&self, level: Level, view: View) -> Self::Rule {
        let entering = level.touches().filter(|touch| touch.enters && self.holds_every_cell);
        (self.family.rule(level, view), entering.count() as u64, matches!(level, Level::Edge(..)))
    }

    #[inline(never)]
    fn step(
        &self,
        (rule, entering, is_edge): &Self::Rule,
        (state, tallies): Self::State,
        yes: bool,
    ) -> Option<Self::State> {
        let (next, mut added) = (self.family.step(rule, state, yes)?, [*entering, 0, 0]);
        if yes {
            added[0] += u64::from(self.family.gains(rule, state).count_ones());
            added[1] = u64::from(*is_edge);
            added[2] = u64::from(self.family.closes_loop(rule, state));
        }
        let mut packed = 0;
        for (tally, added) in self.tallies.iter().zip(added) {
            let value = (tally.of(tallies) + added).min(tally.ceiling);
            (value <= *tally.wanted.end()).then_some(())?;
            packed |= value << tally.shift;
        }
        Some((next, packed))
    }

    #[inline(always)]
    fn gains(&self, (rule, ..): &Self::Rule, (state, _): Self::State) -> u8 {
        self.family.gains(rule, state)
    }

    #[inline(always)]
    fn marks(&self, (state, _): Self::State, slots: &[u8]) -> u64 {
        self.family.marks(state, slots)
    }

    fn finish(&self, (state, tallies): Self::State) -> Option<usize> {
        self.family.finish(state)?;
        let key = self.tallies.iter().find(|tally| tally.is_key).map_or(0, |key| key.of(tallies));
        self.tallies
            .iter()
            .all(|tally| tally.wanted.contains(&tally.of(tallies)))
            .then_some(key as usize)
    }

    fn remap_slots(&self, (state, tallies): Self::State, moves: &[(u8, u8)]) -> Self::State {
        (self.family.remap_slots(state, moves), tallies)
    }

    fn describe(&self, (state, tallies): Self::State, slots: u8) -> String {
        let kept = self.tallies.iter().zip(Measure::NAMES).filter(|(tally, _)| tally.ceiling > 0);
        let told = kept.map(|(tally, noun)| {
            let or_more = if tally.of(tallies) == tally.ceiling { "+" } else { "" };
            format!(", {}{or_more} {noun}", tally.of(tallies))
        });
        self.family.describe(state, slots) + &told.collect::<String>()
    }

    fn key(&self) -> &'static str {
        self.family.key()
    }
}
