//! The rules for what is drawn or played by hand. These take no search, so a page can wait for them.

use serde_json::{Value, json};

use crate::base::{Place, Result, bad_input};
use crate::family::{Stones, flies_over};
use crate::problem::Problem;
use crate::{Cell, Question};

pub fn located(problem: &Problem, cells: &[[i64; 2]]) -> Result<Vec<usize>> {
    let place = |&[row, col]: &[i64; 2]| {
        problem.grid.locate(Cell::new(row, col), Place::Other(format!("{row},{col}")))
    };
    cells.iter().map(place).collect()
}

/// Fails with the reason, unless every stroke of a lock pattern is legal.
pub fn strokes(question: &Question, cells: &[[i64; 2]]) -> Result<Value> {
    let problem = Problem::for_solutions(question, "rank")?;
    crate::family::lock::check_strokes(&problem, &located(&problem, cells)?)
        .map_err(|why| bad_input!("{why}"))?;
    Ok(Value::Null)
}

/// A game of Goishi Hiroi after some picks. An illegal one fails with the reason.
pub fn game(question: &Question, cells: &[[i64; 2]]) -> Result<Value> {
    let problem = Problem::for_solutions(question, "hint")?;
    let (grid, cells) = (&problem.grid, located(&problem, cells)?);
    let stones = Stones::of_any(&problem)?;
    let positions = stones.play(grid, &cells).map_err(|why| bad_input!("{why}"))?;
    let now = &positions[positions.len() - 1];
    let legal = stones.picks(now).members().map(|stone| grid.row_col(stones.cells[stone]));
    let last_move = stones.numbers_of(&cells).last_chunk().copied();
    let heading = last_move.and_then(|[from, to]| stones.heading_name(from, to));
    Ok(json!({
        "legal": legal.collect::<Vec<_>>(),
        "heading": heading,
        "flyOvers": cells.array_windows().map(|&step| flies_over(grid, step)).collect::<Value>(),
        "left": now.left.len(),
    }))
}
