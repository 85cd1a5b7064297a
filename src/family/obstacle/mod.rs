//! The simple reasons for which a problem has no solution, in plain words.
//!
//! Invariant: a reason is a proof. Checked by `tests/suite/solutions.rs`, against a brute force.

mod route;
mod sets;

use super::with_stones;
use crate::base::{Result, counted};
use crate::model::{Grid, Need};
use crate::problem::{Problem, Shape};
use crate::question::{Family, Question};

pub const NO_SIMPLE_REASON: &str = "an exhaustive search ruled out every possibility";

/// Why a question that is known to have no solution has none. `verb` is what asked it.
pub fn why_none(question: &Question, verb: &str) -> Result<String> {
    let problem = Problem::for_solutions(question, verb)?;
    Ok(obstacle(&problem).unwrap_or(NO_SIMPLE_REASON.into()))
}

pub fn obstacle(problem: &Problem) -> Option<String> {
    let may_be_empty = matches!(problem.shape, Shape::Forest | Shape::Matching | Shape::LoopCover);
    if problem.grid.open_cells().next().is_none() && !may_be_empty {
        let cell = if problem.family == Family::Goishi { "stone" } else { "open cell" };
        return Some(format!("the board has no {cell}"));
    }
    match problem.shape {
        Shape::Lock { .. } => size(problem, "dot"),
        Shape::Stones { .. } => size(problem, "stone").or_else(|| of_stones(problem).ok()?),
        _ if !problem.lone_cells.is_empty() => None,
        Shape::Path { .. } | Shape::Cycle => route::obstacle(problem),
        _ => sets::obstacle(problem),
    }
}

fn of_stones(problem: &Problem) -> Result<Option<String>> {
    Ok(with_stones!(problem, |stones| stones.obstacle(&problem.grid)))
}

fn size(problem: &Problem, noun: &str) -> Option<String> {
    let (grid, is_sequence) = (&problem.grid, problem.family.is_sequence());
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

/// How a reason that rests on the two colours begins.
fn colouring(grid: &Grid) -> String {
    match grid.network() {
        Some(_) => {
            format!("colour parity: with {} black and each edge from black to white", grid.name(0))
        }
        None => "colour parity: on a chessboard with 0,0 black".into(),
    }
}

fn colour_tally(grid: &Grid) -> String {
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
