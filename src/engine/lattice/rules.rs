//! Turns a job into the rules of its cells, as the kernel sweeps them.

use gridcount_kernel::sweep::{CellRule, Ends, Grade, Grading, Sweep};
use gridcount_kernel::words::Reach;

use crate::model::{Grid, Need};
use crate::problem::{Job, Shape};

fn plain(grid: &Grid) -> Sweep {
    let skippable = grid.cells_that(Need::May).count();
    let rules = grid.sites.iter().copied().map(CellRule::plain).collect();
    let covering = skippable <= 2 * grid.cols && skippable < grid.cells_that(Need::Must).count();
    let grading = Grading { degrees: 1, ..Grading::default() };
    Sweep { width: grid.cols, rules, covering, grading, ..Sweep::default() }
}

/// A job's board after it is transposed, turned upside down and mirrored, or not. The far half
/// of a fold tells sizes by the same cells as the near one, which is the other way up.
pub fn sweep_of(job: &Job, [transposed, upside_down, mirrored]: [bool; 3], is_far: bool) -> Sweep {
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
        Shape::Cut => return cuts(grid.rows, grid.cols),
        Shape::Cycle => cycles(&grid),
        _ => paths(&grid, shape.ends()),
    };
    let Some(cells) = &job.cells else { return sweep };
    let last_row = (grid.rows - 1) * grid.cols + if mirrored { grid.cols - 1 } else { 0 };
    let black = grid.colour(if is_far { last_row } else { 0 });
    graded(sweep, &grid, shape.ends(), *cells.end(), black)
}

fn cycles(grid: &Grid) -> Sweep {
    Sweep { closes_loops: true, ..plain(grid) }
}

fn paths(grid: &Grid, fixed: &[usize]) -> Sweep {
    let mut sweep = Sweep { free_ends: 2 - fixed.len() as u8, ..plain(grid) };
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
        let to_come =
            sweep.exits.count_ones() as usize + inside.iter().filter(|&&end| end > cell).count();
        let limit = 2 - to_come as u8;
        if inside.contains(&cell) {
            let reach = if sees_border(grid, cell) { Reach::Outer } else { Reach::Inner };
            sweep.rules[cell].ends = Ends { count: 1, need: Need::Must, reach, limit };
        } else if sweep.free_ends > 0 && !fixed.contains(&cell) {
            sweep.rules[cell].ends = Ends { count: 1, need: Need::May, reach: Reach::Inner, limit };
        }
    }
    sweep
}

/// The two-part cuts of a full rectangle, at least 2x2. A cut line runs through the inner
/// corners of the cells: round a loop, or from the border to the border.
fn cuts(rows: usize, cols: usize) -> Sweep {
    let corners = Grid::new(rows - 1, cols - 1, Need::May);
    let mut sweep = Sweep { free_ends: 2, free_reach: Reach::Outer, ..cycles(&corners) };
    for (corner, rule) in sweep.rules.iter_mut().enumerate() {
        let count = 4 - corners.neighbours(corner).count() as u8;
        rule.ends = Ends { count, need: Need::May, reach: Reach::Outer, limit: 2 };
    }
    sweep
}

/// The same for the cuts whose line keeps off the left border, by the cells that it parts from that
/// border. `sides` says whether it may end at the top, and whether at the right and the bottom.
pub fn cuts_by_area([rows, cols]: [usize; 2], sides: [bool; 2], most: usize) -> Sweep {
    // The corners on the top and bottom borders can only be ends.
    let (mut corners, width) = (Grid::new(rows + 1, cols - 1, Need::May), cols - 1);
    (0..width)
        .chain(rows * width..(rows + 1) * width)
        .for_each(|at| corners.sites[at].right = Need::Never);
    let (free_ends, grading) =
        (2 * u8::from(sides[0]), Grading { base: 0, stride: 1, degrees: most + 1 });
    let mut sweep = Sweep { free_ends, free_reach: Reach::Outer, grading, ..cycles(&corners) };
    for (corner, rule) in sweep.rules.iter_mut().enumerate() {
        let (row, col) = corners.row_col(corner);
        let may_end =
            if row == 0 { sides[0] } else { sides[1] && (row == rows || col + 1 == width) };
        rule.ends = Ends { count: may_end.into(), need: Need::May, reach: Reach::Outer, limit: 2 };
        rule.grade = if row < rows { Grade::Enclosed } else { Grade::Nothing };
    }
    sweep
}

/// Tells routes apart by size, up to `max_cells`.
fn graded(mut sweep: Sweep, grid: &Grid, fixed: &[usize], max_cells: usize, black: i64) -> Sweep {
    // Colours alternate along a route. Unless an end is free, the cells of one colour
    // therefore give the size, with half the coefficients.
    let one_colour = sweep.free_ends == 0;
    let counted = |cell: &usize| !one_colour || grid.colour(*cell) == black;
    let stride = if one_colour { 2 } else { 1 };
    let end_colours: i64 = fixed.iter().map(|&end| grid.colour(end) * black).sum();
    let excess = if one_colour { end_colours / 2 } else { 0 };
    let base = stride * grid.cells_that(Need::Must).filter(counted).count() as i64 - excess;
    let mut top = 0;
    for cell in grid.cells_that(Need::May).filter(counted) {
        sweep.rules[cell].grade = Grade::Used;
        top += 1;
    }
    let wanted = (max_cells.min(grid.sites.len()) as i64 - base).max(0) / stride;
    sweep.grading = Grading { base, stride, degrees: top.min(wanted as usize) + 1 };
    sweep
}

/// Whether only blocked cells lie between `cell` and the left, right or top border.
fn sees_border(grid: &Grid, cell: usize) -> bool {
    let (row, col) = grid.row_col(cell);
    let blocked = |row: usize, col: usize| !grid.is_open(row * grid.cols + col);
    (0..col).all(|left| blocked(row, left))
        || (col + 1..grid.cols).all(|right| blocked(row, right))
        || (0..row).all(|up| blocked(up, col))
}
