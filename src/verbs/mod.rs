//! What can be asked of a question. Each verb picks a plan, runs it, and gives a typed answer.

mod best;
pub mod catalogue;
#[cfg(test)]
mod cluster_tests;
mod count;
mod difference;
mod formula;
mod heatmap;
mod list;
mod probability;
mod set;
mod solutions;
mod solve;
mod table;
mod verify;

pub use best::{Best, ByWeight, Goal, best, by_weight};
pub use count::{Estimate, count, estimate};
pub use formula::{
    Claim, Formula, Guess, Style, Verdict, column_states_json, column_states_text, formula,
    formula_over, guess, guess_over, guess_terms,
};
pub use heatmap::heatmap;
pub use list::{List, list};
pub use probability::{Precision, probability};
pub use set::set;
pub use solutions::{Samples, Solutions, solutions};
pub use solve::{Solved, Solving, solve, solving};
pub use table::{Table, array, table};
pub use verify::{Verified, verify};
