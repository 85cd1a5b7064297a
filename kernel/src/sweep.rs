//! A problem as the kernel sees it: rows of cells, each with its rule, to be swept from the top.
//!
//! An end of the route is a phantom edge at its cell, so every used cell has two edges. In the
//! first row it is an edge from above and in the last an edge downwards, which cost nothing.

use std::collections::BTreeMap;

use dashu_int::UBig;
use serde::{Deserialize, Serialize};

use super::words::{Class, Reach};

/// Whether a solution holds a cell or an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Need {
    Never,
    May,
    Must,
}

impl Need {
    pub fn allows(self, held: bool) -> bool {
        self != if held { Need::Never } else { Need::Must }
    }
}

/// A cell, and its edges to the right and down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Site {
    pub cell: Need,
    pub right: Need,
    pub down: Need,
}

/// The phantom edges at one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ends {
    pub count: u8,
    pub need: Need,
    pub reach: Reach,
    /// The most ends that the route may have so far, leaving room for the fixed ones to come.
    pub limit: u8,
}

impl Ends {
    pub const NONE: Self = Self { count: 0, need: Need::Never, reach: Reach::Outer, limit: 0 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellRule {
    pub site: Site,
    pub ends: Ends,
    pub grade: Grade,
    /// What the cell, its edge to the right and its edge down add to the score of a route that holds them.
    pub scores: [i32; 3],
}

/// What raises the degree of a count's polynomial at a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Grade {
    Nothing,
    /// That the route holds it.
    Used,
    /// That the route parts the face below it and to its right from the left border.
    Enclosed,
}

impl CellRule {
    pub fn plain(site: Site) -> Self {
        Self { site, ends: Ends::NONE, grade: Grade::Nothing, scores: [0; 3] }
    }

    /// What any choice at the cell gains besides, so that none loses.
    pub fn bonus(&self) -> u32 {
        self.scores.iter().map(|&score| score.min(0).unsigned_abs()).sum()
    }
}

/// A count is a polynomial whose coefficient of degree d is for routes of `base + stride * d` cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grading {
    pub base: i64,
    pub stride: i64,
    /// The coefficients kept. Higher ones are dropped.
    pub degrees: usize,
}

impl Grading {
    /// From the coefficients, the lowest first.
    pub fn tally(self, counts: impl Iterator<Item = UBig>) -> BTreeMap<usize, UBig> {
        let sized =
            counts.zip(0..).map(|(count, degree)| (self.base + self.stride * degree, count));
        sized.filter_map(|(cells, count)| Some((usize::try_from(cells).ok()?, count))).collect()
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Sweep {
    pub width: usize,
    pub rules: Vec<CellRule>,
    /// The columns whose first cell, or whose last, is an end.
    pub entries: u32,
    pub exits: u32,
    pub free_ends: u8,
    pub free_reach: Reach,
    pub closes_loops: bool,
    /// Whether so few cells may be skipped that colour parity rules out most masks.
    pub covering: bool,
    /// Whether any row may be read as the last, so that the rows below rule nothing out.
    pub open_ended: bool,
    pub grading: Grading,
}

impl Sweep {
    pub fn rows(&self) -> usize {
        self.rules.len() / self.width
    }

    pub fn first_class(&self) -> Class {
        Class::Open { outer: self.entries.count_ones() as u8, inner: 0 }
    }

    /// The class that holds the answer. Its block, at the mask of the exits, has one word.
    pub fn last_class(&self) -> Class {
        if self.exits == 0 {
            return Class::Done;
        }
        let fixed = self.rules.iter().filter(|rule| rule.ends.need == Need::Must);
        let free = std::iter::repeat_n(self.free_reach, self.free_ends.into());
        fixed.map(|rule| rule.ends.reach).chain(free).fold(self.first_class(), Class::with_end)
    }

    /// The most ends that any word holds.
    pub fn most_ends(&self) -> u8 {
        if self.closes_loops { self.free_ends } else { 2 - self.exits.count_ones() as u8 }
    }

    /// The columns that are `wanted` among the edges that come down into `row`.
    pub fn edges_into(&self, row: usize, wanted: impl Fn(Need) -> bool) -> u32 {
        let Some(above) = row.checked_sub(1) else { return self.entries };
        let rules = &self.rules[above * self.width..][..self.width];
        rules.iter().rev().fold(0, |mask, rule| mask << 1 | u32::from(wanted(rule.site.down)))
    }
}
