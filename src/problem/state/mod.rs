//! States: what a family keeps of a half-built solution.
//!
//! A sweep makes one yes-or-no choice at each [`Level`]. A vertex holds a *slot* from its first level
//! to its last, and those that hold one are the *frontier*. A state keeps only what later choices
//! can depend on, and names slots, never vertices. Each solution has exactly one run of choices.

mod batch;
mod fields;
pub mod labels;
mod level;
mod slots;
mod stateless;

pub use batch::{Batch, BatchRule, BatchStates, Effect, MAX_VALUES, Tag};
pub use fields::{BitField, BitLayout, Longest, MAX_SLOTS_OF_FIELDS};
pub use labels::Labels;
pub use level::{Level, Step, Tie, Touch, View, Visit};
pub use slots::{Bits64, Bits128, MAX_SLOTS, Packed, Slots, Widest};
pub use stateless::Stateless;

/// A family's states. It has no loop over layers, no thread and no count.
pub trait States: Sync {
    /// Before the first level, all its bits are 0.
    type State: Packed;
    /// All that `step` needs to know of a level, worked out once for all its states.
    type Rule: Sync;

    /// How to read what `describe` writes.
    const LEGEND: &'static str;

    fn rule(&self, level: Level, view: View) -> Self::Rule;

    /// The state after a choice, or `None` if no solution makes it.
    fn step(&self, rule: &Self::Rule, state: Self::State, yes: bool) -> Option<Self::State>;

    /// Whether a state after the last level is a solution.
    fn accepts(&self, state: Self::State) -> bool;

    /// The vertices that a yes brings into the solution: bit 0 for an edge's first, and 1 for its
    /// second or for a seed. It is 0 throughout if the shape [spans](super::Shape::spans).
    fn gains(&self, rule: &Self::Rule, state: Self::State) -> u8;

    /// Something of some slots that seldom changes until a level touches them. It shares states
    /// among threads.
    fn shard_key(&self, state: Self::State, slots: &[u8]) -> u64;

    /// The same state with its vertices in other slots: each pair is an old slot and a new one.
    /// That lets the columns of a strip repeat.
    fn remap_slots(&self, state: Self::State, moves: &[(u8, u8)]) -> Self::State;

    /// The state in words, for a frontier that fills the first `slots` slots.
    fn describe(&self, state: Self::State, slots: u8) -> String;

    /// Whether the solutions that say yes here are listed before those that say no.
    fn yes_first(&self, _: &Self::Rule, _: Self::State) -> bool {
        false
    }

    /// What a solution is tallied under, in a family that is counted by something of its own.
    fn key(&self, _: Self::State) -> usize {
        0
    }

    /// Whether a yes closes a loop, in a family that is counted by loops.
    fn closes_loop(&self, _: &Self::Rule, _: Self::State) -> bool {
        false
    }

    /// A lower bound on the steps that a state after this level has still to take.
    fn steps_needed(&self, _: &Self::Rule, _: Self::State) -> u32 {
        0
    }
}

/// Gives the states of the first packing for which the expression is `Some`. Each is compiled apart.
macro_rules! smallest {
    ($packing:ident in [$($each:ty),+] => $states:expr) => {
        None$(.or_else(|| {
            type $packing = $each;
            Some(Box::new($states?) as Box<dyn $crate::problem::BatchStates>)
        }))+
    };
}
pub(crate) use smallest;

/// A bit for each of some slots, as a key for sharding.
#[inline(always)]
pub fn bit_each(slots: &[u8], bit: impl Fn(u8) -> bool) -> u64 {
    slots.iter().fold(0, |key, &slot| key.rotate_left(1) ^ u64::from(bit(slot)))
}
