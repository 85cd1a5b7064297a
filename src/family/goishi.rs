//! Goishi Hiroi. `stones` has its rules, and `rungs` the ways to see that a pick cannot finish.

mod layout;
mod rungs;
mod stones;

use std::sync::Arc;

pub use layout::Layout;
pub use rungs::{Flaw, Rung};
pub(crate) use stones::with_stones;
pub use stones::{MAX_STONES, Position, Stones, count_stones};

use crate::model::Flag;
use crate::problem::{
    Definition, Dialect, ENDS, Form, Problem, Profile, Shape, Swept, Verdict, check, obstacle,
};

pub const GOISHI: Profile = Profile {
    flags: &[ENDS, &[Flag::AllowReversal]],
    holds_every_cell: true,
    dialect: Dialect::Stones,
    one_grid: Some(
        "a move can span the whole board, so no fixed set of states lies between two columns",
    ),
    ..Profile::new("goishi", |premises| {
        Ok((Shape::Stones { allows_reversal: premises.given.allows_reversal }, Arc::new(Goishi)))
    })
};

#[derive(Debug)]
struct Goishi;

impl Definition for Goishi {
    fn stored_name(&self, shape: &Shape) -> String {
        format!("stones {}", *shape == Shape::Stones { allows_reversal: true })
    }

    fn check(&self, problem: &Problem, form: &Form) -> Verdict {
        let (grid, picks) = (&problem.grid, form.cells());
        Stones::of_any(problem).map_err(|error| error.to_string())?.play(grid, picks)?;
        let left = grid.open_cells().find(|cell| !picks.contains(cell));
        check::refuse(left, |cell| format!("it leaves the stone at {}", grid.name(cell)))?;
        check::refuse(picks.is_empty().then_some(()), |()| "it has no cells".into())
    }

    fn obstacle(&self, problem: &Problem) -> Option<String> {
        obstacle::none_open(&problem.grid, "stone")
            .or_else(|| obstacle::size(problem, "stone"))
            .or_else(|| Stones::of_any(problem).ok()?.obstacle(&problem.grid))
    }

    fn swept(&self) -> Option<&dyn Swept> {
        None
    }
}
