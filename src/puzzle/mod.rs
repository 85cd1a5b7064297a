//! What setters and players of puzzles need, beyond the verbs that every family has.

pub mod goishi;
mod mirror;
pub mod pencil;
