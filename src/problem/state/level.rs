//! The choices of a sweep, as a family sees them.

use crate::model::{Graph, Need};
use crate::problem::Part;

/// A vertex's part in one level.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub vertex: u32,
    pub slot: u8,
    /// Whether this is its first level, and whether its last.
    pub enters: bool,
    pub leaves: bool,
    /// On a directed board: whether the arc leads away from it.
    pub is_tail: bool,
}

/// One yes-or-no choice. Where rules make the choices, each is a seed, and may be among many values.
#[derive(Clone, Copy, Debug)]
pub enum Level {
    /// A vertex enters with no edge to the frontier.
    Seed(Touch),
    /// An edge from a vertex of the frontier to another, which may be entering. Or an arc, either way.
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

    /// What it decides.
    pub fn part(self) -> Part {
        match self {
            Level::Seed(touch) => Part::Cell(touch.vertex as usize),
            Level::Edge(tail, head, _) | Level::Edge(head, tail, _) if tail.is_tail => {
                Part::Edge([tail, head].map(|touch| touch.vertex as usize))
            }
            Level::Edge(a, b, _) => Part::edge(a.vertex as usize, b.vertex as usize),
        }
    }

    /// The vertex that enters here, if one does.
    pub fn entering(self) -> Option<usize> {
        let (Level::Seed(touch) | Level::Edge(_, touch, _)) = self;
        touch.enters.then_some(touch.vertex as usize)
    }
}

/// What a level may choose, given the choice just before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    Free,
    /// An image under a symmetry.
    Same,
    /// The opposite arc: of its own, of a two-way edge, or of one that is needed.
    Opposite,
    NotBoth,
    Differs,
}

impl Tie {
    /// By the choice before, whether each choice is allowed.
    pub fn allowed(self) -> [[bool; 2]; 2] {
        match self {
            Self::Free | Self::Opposite => [[true; 2]; 2],
            Self::Same => [[true, false], [false, true]],
            Self::NotBoth => [[true, true], [true, false]],
            Self::Differs => [[false, true], [true, false]],
        }
    }
}

#[derive(Clone, Copy)]
pub struct Visit {
    pub touch: Touch,
    /// Whether a solution may do without it.
    pub may_skip: bool,
}

/// The rule of a family whose yes takes an edge.
#[derive(Clone, Copy)]
pub struct Step {
    /// `None` at a seed.
    pub a: Option<Visit>,
    pub b: Visit,
    pub edge: Need,
}

impl Step {
    pub fn new(level: Level, graph: &Graph) -> Self {
        let visit = |touch: Touch| Visit {
            touch,
            may_skip: graph.needs[touch.vertex as usize] == Need::May,
        };
        match level {
            Level::Seed(b) => Self { a: None, b: visit(b), edge: Need::Never },
            Level::Edge(a, b, edge) => Self { a: Some(visit(a)), b: visit(b), edge },
        }
    }

    /// Two things about its ends, with that of an arc's tail first.
    #[inline(always)]
    pub fn along<T>(&self, [a, b]: [T; 2]) -> [T; 2] {
        if self.b.touch.is_tail { [b, a] } else { [a, b] }
    }

    /// Takes the edge or not, and then gives each of its ends the chance to leave.
    #[inline(always)]
    pub fn apply<S>(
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

    /// See [`States::gains`].
    #[inline(always)]
    pub fn gains(&self, is_new: impl Fn(u8) -> bool) -> u8 {
        u8::from(self.a.is_some_and(|a| is_new(a.touch.slot)))
            | u8::from(is_new(self.b.touch.slot)) << 1
    }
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
