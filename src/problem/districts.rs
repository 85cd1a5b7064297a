//! What is asked of the pieces of a cut.

use std::ops::RangeInclusive;

use crate::model::Grid;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Districts {
    /// The fewest, and the most. Only the lack of an upper bound is `usize::MAX`.
    pub parts: usize,
    pub most_parts: usize,
    /// The weight of each piece. Only the lack of an upper bound is `u64::MAX`. It may be empty.
    pub sizes: RangeInclusive<u64>,
    pub are_equal: bool,
    /// By cell. Without them, each weighs 1.
    pub weights: Option<Vec<u64>>,
    /// Sizes and weights are in units of 10^-`places`.
    pub places: u32,
}

impl Districts {
    pub fn weight(&self, cell: usize) -> u64 {
        self.weights.as_ref().map_or(1, |weights| weights[cell])
    }

    pub fn total(&self, grid: &Grid) -> u64 {
        grid.open_cells().map(|cell| self.weight(cell)).sum()
    }

    pub fn lightest(&self, grid: &Grid) -> u64 {
        grid.open_cells().map(|cell| self.weight(cell)).min().unwrap_or(0)
    }

    /// The weights that a piece can have, given what the others must take.
    pub fn possible_sizes(&self, grid: &Grid) -> RangeInclusive<u64> {
        let (total, others) = (self.total(grid), self.parts as u64 - 1);
        let (min, max) = (self.lightest(grid).max(*self.sizes.start()), *self.sizes.end());
        match total.checked_sub(others.saturating_mul(min)) {
            Some(rest) => {
                min.max(total.saturating_sub((self.most_parts as u64 - 1).saturating_mul(max)))
                    ..=max.min(rest)
            }
            None => RangeInclusive::new(1, 0),
        }
    }

    /// The same bounds, less those that every cut of this board meets.
    pub fn binding_sizes(&self, grid: &Grid) -> RangeInclusive<u64> {
        let (min, max) = self.possible_sizes(grid).into_inner();
        let (total, others) = (self.total(grid), self.parts as u64 - 1);
        // Where a piece can grow only so far, saying so prunes more than it costs.
        let is_free = |min: u64| max >= total.saturating_sub(others.saturating_mul(min));
        match min {
            _ if min > max => min..=max,
            _ if min <= self.lightest(grid) && is_free(min) => 0..=u64::MAX,
            _ if is_free(min) && max / 2 > min => min..=u64::MAX,
            _ => min..=max,
        }
    }
}
