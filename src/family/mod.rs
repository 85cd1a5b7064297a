//! Families describe states: where a solution starts, what one choice does to it, and when it is
//! whole. They hold no loop over layers, no thread and no count.
//!
//! A solution is one choice at each [`Level`]. A state keeps only what later choices can depend
//! on, and names frontier slots, never vertices. Each solution has exactly one run of choices.

mod cut;
mod erased;
mod fields;
mod forest;
mod halves;
mod labels;
mod layout;
mod linked;
mod lock;
mod loop_cover;
mod matching;
mod measured;
pub mod obstacle;
mod partition;
mod region;
mod route;
mod rungs;
pub mod simplify;
mod sized;
mod slots;
mod stones;

pub use cut::Cut;
pub use erased::{Erased, PackedFamily};
pub use fields::{BitField, BitLayout};
pub use forest::Forest;
pub use halves::Halves;
pub use labels::{Labels, NONE};
pub use layout::Layout;
pub use linked::Linked;
pub use lock::{Lock, cells_between, flies_over};
pub use loop_cover::LoopCover;
pub use matching::Matching;
pub use measured::{MAX_BOUND, Measured};
pub use obstacle::{NO_SIMPLE_REASON, why_none};
pub use partition::Partition;
pub use region::Region;
pub use route::Route;
pub use rungs::Rung;
pub use simplify::colours_can_balance;
pub use sized::{Bounded, BySteps, Sizing};
pub use slots::{Bits64, Bits128, Packed, Slots};
pub(crate) use stones::with_stones;
pub use stones::{HEADINGS, MAX_STONES, Position, Stones, count_stones};

use crate::model::{Graph, Need};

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

    /// The vertex that enters here, if one does.
    pub fn entering(self) -> Option<usize> {
        let (Level::Seed(touch) | Level::Edge(_, touch, _)) = self;
        touch.enters.then_some(touch.vertex as usize)
    }
}

#[derive(Clone, Copy)]
pub struct Visit {
    touch: Touch,
    may_skip: bool,
}

/// The rule of a family whose yes takes an edge.
#[derive(Clone, Copy)]
pub struct Step {
    /// `None` at a seed.
    a: Option<Visit>,
    b: Visit,
    edge: Need,
}

impl Step {
    fn new(level: Level, graph: &Graph) -> Self {
        let visit = |touch: Touch| Visit {
            touch,
            may_skip: graph.needs[touch.vertex as usize] == Need::May,
        };
        match level {
            Level::Seed(b) => Self { a: None, b: visit(b), edge: Need::Never },
            Level::Edge(a, b, edge) => Self { a: Some(visit(a)), b: visit(b), edge },
        }
    }

    /// Takes the edge or not, and then gives each of its ends the chance to leave.
    #[inline(always)]
    fn apply<S>(
        &self,
        mut state: S,
        taken: bool,
        take: impl FnOnce(S, [u8; 2]) -> Option<S>,
        leave: impl Fn(S, Visit) -> Option<S>,
    ) -> Option<S> {
        self.edge.allows(taken).then_some(())?;
        if let Some(a) = self.a {
            if taken {
                state = take(state, [a.touch.slot, self.b.touch.slot])?;
            }
            state = leave(state, a)?;
        }
        leave(state, self.b)
    }

    /// See [`Family::gains`].
    #[inline(always)]
    fn gains(&self, is_new: impl Fn(u8) -> bool) -> u8 {
        u8::from(self.a.is_some_and(|a| is_new(a.touch.slot)))
            | u8::from(is_new(self.b.touch.slot)) << 1
    }
}

/// A bit for each of some slots.
#[inline(always)]
fn marks(slots: &[u8], mark: impl Fn(u8) -> bool) -> u64 {
    slots.iter().fold(0, |marks, &slot| marks.rotate_left(1) ^ u64::from(mark(slot)))
}

/// The sweep as it stands at a level, that level's vertices included.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// By slot. An empty slot names some vertex that has left.
    pub vertices: &'a [u32],
    /// By vertex.
    pub entered: &'a [bool],
    /// The levels before this one.
    pub level: usize,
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

    /// The vertices that a yes brings into the solution: bit 0 for an edge's first, and 1 for its
    /// second or for a seed.
    fn gains(&self, _: &Self::Rule, _: Self::State) -> u8 {
        0
    }

    /// Whether a yes closes a loop, in a family that counts them.
    fn closes_loop(&self, _: &Self::Rule, _: Self::State) -> bool {
        false
    }

    /// Something of some slots that seldom changes until a level touches them. It shares states
    /// among threads.
    fn marks(&self, state: Self::State, slots: &[u8]) -> u64;

    /// For a state after the last level: the key that its solutions are tallied under, or `None`
    /// if they are not whole.
    fn finish(&self, state: Self::State) -> Option<usize>;

    /// The same state with its vertices in other slots: each pair is an old slot and a new one.
    /// Only a family that strips are swept with needs this, and the next two.
    fn remap_slots(&self, _: Self::State, _: &[(u8, u8)]) -> Self::State {
        unreachable!("this family has no strips")
    }

    /// The state in words, for a frontier that fills the first `slots` slots.
    fn describe(&self, _: Self::State, _slots: u8) -> String {
        String::new()
    }

    /// How to read what `describe` writes.
    fn key(&self) -> &'static str {
        ""
    }
}
