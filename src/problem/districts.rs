//! What is asked of the pieces of a cut.

use std::ops::RangeInclusive;

use super::{Part, Shape};
use crate::base::{Decimal, Error, Result};
use crate::model::Grid;
use crate::question::{Question, Scale, Span};

/// A total weight below this can be added to itself, or to any bound, without overflow.
const MAX_TOTAL: u64 = 1 << 62;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Districts {
    pub parts: usize,
    /// The weight of each piece. Only the lack of an upper bound is `u64::MAX`. It may be empty.
    pub sizes: RangeInclusive<u64>,
    pub are_equal: bool,
    /// By cell. Without them, each weighs 1.
    pub weights: Option<Vec<u64>>,
    /// Sizes and weights are in units of 10^-`places`.
    pub places: u32,
}

impl Districts {
    /// The shape of a question about cuts. `weights` are those of its cells, if it gives any.
    pub fn shape(question: &Question, grid: &Grid, weights: Option<Scale>) -> Result<Shape> {
        let parts = question.parts.unwrap_or(2);
        if parts == 0 {
            return Err(Error::bad_input("--parts 0: a cut has 1 part or more"));
        }
        let Span { min, max } =
            super::flags::not_empty("--size", question.size, question.size_places)?;
        let places = weights.as_ref().map_or(0, |scale| scale.places);
        let units = |size: i128| {
            let rounded = Decimal::new(size, question.size_places).rounded(places);
            rounded.map(|size| size.clamp(0, MAX_TOTAL.into()) as u64)
        };
        let mut districts = Self {
            parts: parts.min(u32::MAX.into()) as usize,
            sizes: min.map_or(0, |min| units(min)[1])..=max.map_or(u64::MAX, |max| units(max)[0]),
            places,
            are_equal: question.equal,
            weights: weights.map(|weights| populations(grid, &weights)).transpose()?,
        };
        let (min, max) = districts.sizes.clone().into_inner();
        if question.equal {
            let total = districts.total(grid);
            districts.sizes = min.max(total.div_ceil(parts))..=max.min(total / parts);
        }
        let is_free =
            !question.equal && max == u64::MAX && min <= districts.weights.is_none().into();
        Ok(if parts == 2 && is_free { Shape::Cut } else { Shape::Districts(districts.into()) })
    }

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
            Some(rest) => min.max(total.saturating_sub(others.saturating_mul(max)))..=max.min(rest),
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

fn populations(grid: &Grid, scale: &Scale) -> Result<Vec<u64>> {
    let weight = |cell| if grid.is_open(cell) { scale.of(Part::Cell(cell)) } else { 0 };
    let weights: Vec<i128> = (0..grid.sites.len()).map(weight).collect();
    if let Some(cell) = weights.iter().position(|&weight| weight < 0) {
        return Err(Error::bad_input(format!(
            "--weights: the cell {} weighs {}, but the size of a piece takes weights of 0 or more",
            grid.name(cell),
            Decimal::new(weights[cell], scale.places)
        )));
    }
    if weights.iter().sum::<i128>() >= MAX_TOTAL.into() {
        return Err(Error::over_limit(
            "--weights: the cells together are past the limit of 2^62 in their last decimal; round \
             the weights, or scale them down",
        ));
    }
    Ok(weights.iter().map(|&weight| weight as u64).collect())
}
