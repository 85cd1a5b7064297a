//! The engine for locks: a dense table over (dots used, last dot), one layer for each length.
//!
//! Invariant: an entry of layer k counts orders of k − 1 dots, so it is at most (k − 1)!, and
//! each layer has the narrowest integers that hold that.
//! Cost: k² steps for each set of k dots. Two layers are held, and the last is only summed.
//! Checked by: `tests/agreement.rs`, against a brute force.

mod layer;
mod ranking;

use layer::{Layer, Stage};
pub use ranking::{Ranking, advance};

use super::{Context, Cost, Tally};
use crate::error::{Error, Result};
use crate::family::Lock;
use crate::grid::Grid;
use crate::question::Passing;

/// The table of strokes grows with the cube of the dots.
pub const MAX_DOTS: usize = 512;

/// From `locks 5x5`.
const SECONDS_PER_STROKE: f64 = 1.4e-9;

#[derive(Debug)]
pub struct Plan {
    grid: Grid,
    first: Option<usize>,
    last: Option<usize>,
    passing: Passing,
    dots: usize,
    longest: usize,
}

/// The number of dots, if it is within the limit.
pub fn dots(grid: &Grid) -> Result<usize> {
    let dots = grid.open_cells().count();
    if dots <= MAX_DOTS {
        return Ok(dots);
    }
    Err(Error::over_limit(format!(
        "the board has {dots} dots, past the limit of {MAX_DOTS} for locks; ask about a smaller one"
    )))
}

impl Plan {
    pub fn new(
        grid: &Grid,
        (first, last): (Option<usize>, Option<usize>),
        passing: Passing,
        longest: usize,
    ) -> Result<Self> {
        let dots = dots(grid)?;
        Ok(Self { grid: grid.clone(), first, last, passing, dots, longest: longest.min(dots) })
    }

    /// The entries of each layer, from layer 1.
    fn entries(&self) -> impl Iterator<Item = (usize, f64)> {
        (1..=self.longest).scan(1.0, |sets, k| {
            *sets *= (self.dots + 1 - k) as f64 / k as f64;
            Some((k, *sets * k as f64))
        })
    }

    pub fn cost(&self, context: &Context) -> Cost {
        let mut cost = Cost::default();
        let (mut entries_before, mut bytes_before) = (0.0, 0.0);
        for (k, entries) in self.entries() {
            let stored = if k < self.longest { entries } else { 0.0 };
            let bytes = stored * Layer::entry_bytes(k) as f64;
            cost.states = cost.states.max(entries_before + stored);
            cost.bytes = cost.bytes.max(bytes_before + bytes);
            cost.seconds += entries * k as f64 * SECONDS_PER_STROKE / context.threads() as f64;
            (entries_before, bytes_before) = (stored, bytes);
        }
        cost.bytes += (self.dots.pow(2) * self.dots.div_ceil(64) * size_of::<u64>()) as f64;
        cost
    }

    pub fn count(&self, context: &Context) -> Result<Tally> {
        match self.dots {
            0..=64 => self.count_with::<1>(context),
            65..=128 => self.count_with::<2>(context),
            _ => self.count_with::<{ MAX_DOTS / 64 }>(context),
        }
    }

    fn count_with<const N: usize>(&self, context: &Context) -> Result<Tally> {
        if self.longest > layer::MAX_LENGTH {
            return Err(Error::over_limit(format!(
                "patterns of more than {0} dots are past the limit; add --dots ..{0}",
                layer::MAX_LENGTH
            )));
        }
        let lock = Lock::<N>::new(&self.grid, self.first, self.last, self.passing);
        let ranking = Ranking::new(self.dots, self.longest);
        let total: f64 = self.entries().map(|(k, entries)| entries * k as f64).sum();
        let (mut layer, mut tally, mut done) = (Layer::default(), Tally::new(), 0.0);
        for (length, entries) in self.entries() {
            let share = entries * length as f64 / total;
            let kept = length < self.longest;
            let stage =
                Stage { lock: &lock, ranking: &ranking, context, length, kept, done, share };
            let patterns;
            (layer, patterns) = stage.extend(&layer)?;
            tally.insert(length, patterns);
            done += share;
        }
        Ok(tally)
    }
}
