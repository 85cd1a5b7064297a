//! Families describe states: where a solution starts, what one choice does to it, and when it is
//! whole. They hold no loop over layers, no thread and no count.
//!
//! A solution is one choice at each [`Level`]. A state keeps only what later choices can depend
//! on, and names frontier slots, never vertices. Each solution has exactly one run of choices.

mod cut;
mod lock;
mod route;
mod sized;
mod slots;

pub use cut::Cut;
pub use lock::{Lock, cells_between, flies_over};
pub use route::Route;
pub use sized::{BySteps, Sizing};
pub use slots::{Bits64, Bits128, Packed, Slots};

use crate::grid::Need;

/// A vertex's part in one level.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub vertex: u32,
    pub slot: u8,
    /// Whether this is its first level, and whether its last.
    pub enters: bool,
    pub leaves: bool,
}

/// One yes-or-no choice.
#[derive(Clone, Copy, Debug)]
pub enum Level {
    /// A vertex enters with no edge to the frontier.
    Seed(Touch),
    /// An edge from a vertex of the frontier to another, which may be entering.
    Edge(Touch, Touch, Need),
}

impl Level {
    pub fn touches(self) -> impl Iterator<Item = Touch> {
        match self {
            Level::Seed(touch) => [Some(touch), None],
            Level::Edge(a, b, _) => [Some(a), Some(b)],
        }
        .into_iter()
        .flatten()
    }
}

/// The sweep as it stands at a level, that level's vertices included.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// By slot. An empty slot names some vertex that has left.
    pub vertices: &'a [u32],
    /// By vertex.
    pub entered: &'a [bool],
}

pub trait Family: Sync {
    type State: Packed;
    /// All that `step` needs to know of a level, worked out once for all its states.
    type Rule: Sync;

    fn start(&self) -> Self::State;

    fn rule(&self, level: Level, view: View) -> Self::Rule;

    /// The state after a choice, or `None` if no solution makes it.
    fn step(&self, rule: &Self::Rule, state: Self::State, yes: bool) -> Option<Self::State>;

    /// Whether the solutions that say yes here are listed before those that say no.
    fn yes_first(&self, _: &Self::Rule, _: Self::State) -> bool {
        false
    }

    /// The vertices that a yes brings into the solution: bit 0 for an edge's first, 1 for its second.
    fn gains(&self, _: &Self::Rule, _: Self::State) -> u8 {
        0
    }

    /// Something of a slot that only a level which touches it changes. It shares states among threads.
    fn lasting_mark(&self, state: Self::State, slot: u8) -> bool;

    /// For a state after the last level: the key that its solutions are tallied under, or `None`
    /// if they are not whole.
    fn finish(&self, state: Self::State) -> Option<usize>;

    /// The same state with its vertices in other slots: each pair is an old slot and a new one.
    fn reseated(&self, state: Self::State, moves: &[(u8, u8)]) -> Self::State;

    /// The state in words, for a frontier that fills the first `slots` slots.
    fn describe(&self, state: Self::State, slots: u8) -> String;

    /// How to read what `describe` writes.
    fn key(&self) -> &'static str;
}
