//! What each family must supply. No method here has a default that could give a wrong count.

use std::fmt;

use super::Problem;
use crate::model::{Graph, Grid};
use crate::problem::{BatchStates, Form, Growth, Job, Level, MAX_SLOTS, Minor, Shape};

/// `Err` says what is wrong, in plain words.
pub type Verdict = std::result::Result<(), String>;

pub trait Definition: fmt::Debug + Send + Sync {
    /// What checkpoints call it, with all in the shape that a count depends on. It must never change.
    fn stored_name(&self, shape: &Shape) -> String;

    /// Whether a form is a solution, straight from the definition. It is of the problem's shape. If
    /// it is a set, its members are on the board, and `check` sees to the flags.
    fn check(&self, problem: &Problem, form: &Form) -> Verdict;

    /// A simple reason for which there is no solution. It must be a proof; `None` is always safe.
    fn obstacle(&self, problem: &Problem) -> Option<String>;

    /// For a solver. Without one, a search only walks the family's states.
    fn relaxation(&self, _: &Shape) -> Option<Relaxation> {
        None
    }

    /// The number of all its solutions on a board as a determinant, if it is one.
    fn minor(&self, _: &Shape, _: &Grid) -> Option<Minor> {
        None
    }

    /// The cells that a drawing marks as roots or terminals.
    fn roots(&self) -> &[usize] {
        &[]
    }

    /// `None` for a family that has an engine of its own, and no frontier.
    fn swept(&self) -> Option<&dyn Swept>;
}

/// What the solutions are, besides the family's own rules and the needs of cells and edges.
pub struct Relaxation {
    pub rule: &'static str,
    /// Whether they are also in one piece, and not empty.
    pub is_connected: bool,
}

impl Relaxation {
    pub const FREE: Self = Self { rule: "True", is_connected: false };
}

/// A family that the frontier engine can count.
pub trait Swept {
    /// Its states, in the smallest packing that holds them. `None` if the sweep is too wide.
    fn states<'a>(&self, sweep: SweepSpec<'a>) -> Option<Box<dyn BatchStates + 'a>>;

    /// How many there will be, at a frontier of this width.
    fn growth(&self, job: &Job, width: usize) -> Growth;

    /// The widest frontier that its largest packing holds.
    fn max_width(&self, _: &Job) -> usize {
        MAX_SLOTS
    }
}

/// A job, with the order in which its choices are made.
#[derive(Clone, Copy)]
pub struct SweepSpec<'a> {
    pub job: &'a Job,
    pub graph: &'a Graph,
    pub levels: &'a [Level],
    /// The most vertices on the frontier.
    pub width: usize,
}
