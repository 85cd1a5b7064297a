//! A problem as the kernel sees it: rows of cells, each with its rule, to be swept from the top.
//!
//! An end of the route is a phantom edge at its cell, so every used cell has two edges. In the
//! first row it is an edge from above and in the last an edge downwards, which cost nothing.

use dashu_int::UBig;

use super::words::{Class, Reach};
use crate::engine::Tally;
use crate::model::{Grid, Need, Site};
use crate::problem::{Job, Shape};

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
    const NONE: Self = Self { count: 0, need: Need::Never, reach: Reach::Outer, limit: 0 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellRule {
    pub site: Site,
    pub ends: Ends,
    /// Whether using the cell raises the degree of a count's polynomial.
    pub weighted: bool,
}

/// A count is a polynomial whose coefficient of degree d is for routes of `base + stride * d` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grading {
    pub base: i64,
    pub stride: i64,
    /// The coefficients kept. Higher ones are dropped.
    pub degrees: usize,
}

impl Grading {
    /// From the coefficients, the lowest first.
    pub fn tally(self, counts: impl Iterator<Item = UBig>) -> Tally {
        let sized =
            counts.zip(0..).map(|(count, degree)| (self.base + self.stride * degree, count));
        sized.filter_map(|(cells, count)| Some((usize::try_from(cells).ok()?, count))).collect()
    }
}

#[derive(Debug, PartialEq, Eq)]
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
    fn new(grid: &Grid) -> Self {
        let skippable = grid.cells_that(Need::May).count();
        let rule = |&site| CellRule { site, ends: Ends::NONE, weighted: false };
        Self {
            width: grid.cols,
            rules: grid.sites.iter().map(rule).collect(),
            entries: 0,
            exits: 0,
            free_ends: 0,
            free_reach: Reach::Inner,
            closes_loops: false,
            open_ended: false,
            covering: skippable <= 2 * grid.cols && skippable < grid.cells_that(Need::Must).count(),
            grading: Grading { base: 0, stride: 0, degrees: 1 },
        }
    }

    /// A job's board after it is transposed, turned upside down and mirrored, or not. The far half
    /// of a fold tells sizes by the same cells as the near one, which is the other way up.
    pub fn of(job: &Job, [transposed, upside_down, mirrored]: [bool; 3], is_far: bool) -> Self {
        let mut shape = job.shape.clone();
        let ends = shape.ends_mut();
        let mut grid = if transposed { job.grid.transposed(ends) } else { job.grid.clone() };
        if upside_down {
            grid = grid.upside_down(ends);
        }
        if mirrored {
            grid = grid.transposed(ends).upside_down(ends).transposed(ends);
        }
        let sweep = match &shape {
            Shape::Cut => return Self::cuts(grid.rows, grid.cols),
            Shape::Cycle => Self::cycles(&grid),
            _ => Self::paths(&grid, shape.ends()),
        };
        let Some(cells) = &job.cells else { return sweep };
        let last_row = (grid.rows - 1) * grid.cols + if mirrored { grid.cols - 1 } else { 0 };
        let black = grid.colour(if is_far { last_row } else { 0 });
        sweep.graded(&grid, shape.ends(), *cells.end(), black)
    }

    fn cycles(grid: &Grid) -> Self {
        Self { closes_loops: true, ..Self::new(grid) }
    }

    fn paths(grid: &Grid, fixed: &[usize]) -> Self {
        let mut sweep = Self { free_ends: 2 - fixed.len() as u8, ..Self::new(grid) };
        let mut inside = Vec::new();
        for &end in fixed {
            match grid.row_col(end) {
                (row, col) if row + 1 == grid.rows => {
                    sweep.exits |= 1 << col;
                    sweep.rules[end].site.down = Need::Must;
                }
                (0, col) => sweep.entries |= 1 << col,
                _ => inside.push(end),
            }
        }
        for cell in grid.open_cells() {
            let to_come = sweep.exits.count_ones() as usize
                + inside.iter().filter(|&&end| end > cell).count();
            let limit = 2 - to_come as u8;
            if inside.contains(&cell) {
                let reach = if sees_border(grid, cell) { Reach::Outer } else { Reach::Inner };
                sweep.rules[cell].ends = Ends { count: 1, need: Need::Must, reach, limit };
            } else if sweep.free_ends > 0 && !fixed.contains(&cell) {
                sweep.rules[cell].ends =
                    Ends { count: 1, need: Need::May, reach: Reach::Inner, limit };
            }
        }
        sweep
    }

    /// The two-part cuts of a full rectangle, at least 2x2. A cut line runs through the inner
    /// corners of the cells: round a loop, or from the border to the border.
    fn cuts(rows: usize, cols: usize) -> Self {
        let corners = Grid::new(rows - 1, cols - 1, Need::May);
        let mut sweep = Self { free_ends: 2, free_reach: Reach::Outer, ..Self::cycles(&corners) };
        for (corner, rule) in sweep.rules.iter_mut().enumerate() {
            let count = 4 - corners.neighbours(corner).count() as u8;
            rule.ends = Ends { count, need: Need::May, reach: Reach::Outer, limit: 2 };
        }
        sweep
    }

    /// Tells routes apart by size, up to `max_cells`.
    fn graded(mut self, grid: &Grid, fixed: &[usize], max_cells: usize, black: i64) -> Self {
        // Colours alternate along a route. Unless an end is free, the cells of one colour
        // therefore give the size, with half the coefficients.
        let one_colour = self.free_ends == 0;
        let counted = |cell: &usize| !one_colour || grid.colour(*cell) == black;
        let stride = if one_colour { 2 } else { 1 };
        let excess = if one_colour {
            fixed.iter().map(|&end| grid.colour(end) * black).sum::<i64>() / 2
        } else {
            0
        };
        let base = stride * grid.cells_that(Need::Must).filter(counted).count() as i64 - excess;
        let mut top = 0;
        for cell in grid.cells_that(Need::May).filter(counted) {
            self.rules[cell].weighted = true;
            top += 1;
        }
        let wanted = (max_cells.min(grid.sites.len()) as i64 - base).max(0) / stride;
        self.grading = Grading { base, stride, degrees: top.min(wanted as usize) + 1 };
        self
    }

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

/// Whether only blocked cells lie between `cell` and the left, right or top border.
fn sees_border(grid: &Grid, cell: usize) -> bool {
    let (row, col) = grid.row_col(cell);
    let blocked = |row: usize, col: usize| !grid.is_open(row * grid.cols + col);
    (0..col).all(|left| blocked(row, left))
        || (col + 1..grid.cols).all(|right| blocked(row, right))
        || (0..row).all(|up| blocked(up, col))
}
