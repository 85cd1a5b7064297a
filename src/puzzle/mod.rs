//! What setters and players of puzzles need, beyond the verbs that every family has.

pub mod goishi;
pub mod numbered;
