//! Compiles rules to small automata.
//!
//! A rule at one cell is a function of a few *variables*: the choices of a sweep, numbered in its
//! order. It is worked out for all their values at once, as a decision diagram, which is then laid
//! out as an automaton. Cells with the same surroundings share one.
//!
//! Checked by: `tests/suite/rules.rs`, against a twin that evaluates rules on every solution.

mod automaton;
mod collections;
mod compiler;
mod diagram;
mod equivalence;
mod evaluate;
mod inputs;
mod kept_cells;
mod lines;
mod model;
mod number;
mod pattern;
mod split;
mod totals;

pub use automaton::{DEAD, Layer};
pub use compiler::{Compiler, Role};
pub use equivalence::{Agreement, agreement};
pub use inputs::{Along, Input, RuleBoard, Table, Variables};
pub use kept_cells::kept_cells;
pub use model::{Constraint, Model, Total};
pub use number::endless;
pub use pattern::Pattern;
pub use split::split;
