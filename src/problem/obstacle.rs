//! Simple reasons for which there is no solution: those that families share.
//!
//! Invariant: a reason is a proof. Checked by `tests/suite/solutions.rs`, against a brute force.

use super::Problem;
use crate::base::counted;
use crate::model::{Graph, Grid, Moves, Need, UNREACHED};
use crate::problem::Shape;

pub const NO_SIMPLE_REASON: &str = "an exhaustive search ruled out every possibility";

/// For a family whose solutions are never empty.
pub fn none_open(grid: &Grid, noun: &str) -> Option<String> {
    grid.open_cells().next().is_none().then(|| format!("the board has no {noun}"))
}

pub fn size(problem: &Problem, noun: &str) -> Option<String> {
    let (grid, is_sequence) = (&problem.grid, problem.shape.is_sequence());
    let (open, needed) = (grid.open_cells().count(), grid.cells_that(Need::Must).count());
    let fewest = if is_sequence { 1 } else { problem.shape.fewest_cells(grid) };
    let (least, most) = (fewest.max(*problem.cells.start()), *problem.cells.end());
    let is_one_cell = problem.start.is_some() && problem.start == problem.end;
    Some(if is_one_cell && (needed > 1 || *problem.cells.start() > 1) {
        format!(
            "both ends are one {noun}, so a solution is that {noun} alone, but more are asked for"
        )
    } else if needed > most {
        format!("{} must be visited, but at most {most} may be", counted(needed, noun))
    } else if least > open {
        format!("a solution needs at least {}, but the board has {open}", counted(least, noun))
    } else if least > most {
        format!("a solution needs at least {}, but may have at most {most}", counted(least, noun))
    } else if !is_sequence && grid.edge_count() == 0 {
        "no two open cells are joined".into()
    } else {
        return None;
    })
}

pub fn cut_off(grid: &Grid) -> Option<String> {
    let first = grid.cells_that(Need::Must).next()?;
    let distances = Graph::from_grid(grid).distances(first);
    let far = grid.cells_that(Need::Must).find(|&cell| distances[cell] == UNREACHED)?;
    Some(format!("no way leads from {} to {}", grid.name(first), grid.name(far)))
}

/// A needed cell that no arcs lead to from any of these.
pub fn unreached(grid: &Grid, from: &[usize]) -> Option<String> {
    let reached = grid.reached_from(from);
    let far = grid.cells_that(Need::Must).find(|&cell| !reached[cell])?;
    let from = Vec::from_iter(from.iter().take(4).map(|&cell| grid.name(cell))).join(" or ");
    Some(format!("no way leads from {from} to {}", grid.name(far)))
}

/// A needed cell that a directed loop could not pass through.
pub fn one_sided(grid: &Grid) -> Option<String> {
    grid.cells_that(Need::Must).find_map(|cell| {
        let has = |arc: &dyn Fn(usize) -> Need| {
            grid.neighbours(cell).any(|link| arc(link.0) != Need::Never)
        };
        let (out, into) =
            (has(&|other| grid.arc(cell, other)), has(&|other| grid.arc(other, cell)));
        let way = if out { "to" } else { "away from" };
        (!out || !into).then(|| format!("no arc leads {way} {}", grid.name(cell)))
    })
}

pub fn too_few_edges(grid: &Grid, needed: usize) -> Option<String> {
    let cell = grid.cells_that(Need::Must).find(|&cell| grid.neighbours(cell).count() < needed)?;
    let edges = counted(grid.neighbours(cell).count(), "edge");
    Some(format!("the cell {} has {edges}, but needs {needed}", grid.name(cell)))
}

pub fn colours(problem: &Problem) -> Option<String> {
    let grid = &problem.grid;
    (!colours_can_balance(grid, &problem.shape)).then(|| {
        let (colouring, tally) = (colouring(grid), colour_tally(grid));
        format!("{colouring}, a solution has as many black cells as white, but {tally}")
    })
}

/// Colours alternate along a route, so its black cells outnumber its white ones by half the sum
/// of its ends' colours. Loops and matchings have as many of each.
pub fn colours_can_balance(grid: &Grid, shape: &Shape) -> bool {
    if !grid.has_two_colours() {
        return true;
    }
    let needed: i64 = grid.cells_that(Need::Must).map(|cell| grid.colour(cell)).sum();
    let spare = |colour| {
        grid.cells_that(Need::May).filter(|&cell| grid.colour(cell) == colour).count() as i64
    };
    let fixed: i64 = shape.ends().iter().map(|&end| grid.colour(end)).sum();
    let free = if let Shape::Path { ends } = shape { 2 - ends.len() as i64 } else { 0 };
    2 * (needed - spare(-1)) <= fixed + free && fixed - free <= 2 * (needed + spare(1))
}

/// How a reason that rests on the two colours begins.
pub fn colouring(grid: &Grid) -> String {
    let is_chessboard = grid.geometry().is_none_or(|own| {
        !own.axes.is_stacked()
            && !own.is_twisted
            && own
                .has(|moves| matches!(moves, Moves::Orthogonal | Moves::Knight | Moves::Honeycomb))
    });
    match is_chessboard && grid.network().is_none() {
        false => {
            format!("colour parity: with {} black and each edge from black to white", grid.name(0))
        }
        true => "colour parity: on a chessboard with 0,0 black".into(),
    }
}

pub fn colour_tally(grid: &Grid) -> String {
    let tally = |cells: &mut dyn Iterator<Item = usize>| {
        cells.fold([0, 0], |mut tally, cell| {
            tally[usize::from(grid.colour(cell) < 0)] += 1;
            tally
        })
    };
    let (open, needed) = (tally(&mut grid.open_cells()), tally(&mut grid.cells_that(Need::Must)));
    match (open == needed, needed[0] + open[0] > needed[1] + open[1]) {
        (true, _) => format!("the board has {} black and {} white", open[0], open[1]),
        (_, true) => format!("{} black are needed and {} white are open", needed[0], open[1]),
        (_, false) => format!("{} white are needed and {} black are open", needed[1], open[0]),
    }
}
