//! Turns an order of the vertices into levels, and gives each vertex a slot while it is needed.

use crate::family::{Level, Touch};
use crate::graph::Graph;

/// The most slots: a cut's label for the last of them must fit a byte.
pub const MAX_WIDTH: usize = 127;

/// Equal states are merged at least this often. In between, a state has at most 2^3 successors.
const LEVELS_PER_STAGE: usize = 3;

/// Which of a vertex's edges are decided at its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    /// Best for routes: the frontier's vertices then have one edge decided, not three.
    ToLater,
    /// Best for cuts: neighbours on the frontier are then already joined or parted.
    ToEarlier,
}

#[derive(Debug)]
pub struct Schedule {
    pub levels: Vec<Level>,
    /// Where each stage of levels ends.
    stage_ends: Vec<u32>,
    pub width: usize,
    edges: Edges,
}

impl Schedule {
    /// `None` if the frontier grows wider than [`MAX_WIDTH`].
    pub fn new(graph: &Graph, order: &[usize], edges: Edges) -> Option<Self> {
        let mut turn = vec![0; graph.needs.len()];
        for (at, &vertex) in order.iter().enumerate() {
            turn[vertex] = at;
        }
        let mut slots = Seating::new(graph);
        let (mut levels, mut stage_ends) = (Vec::new(), Vec::new());
        let mut due = Vec::new();
        for &vertex in order {
            let later = edges == Edges::ToLater;
            due.clear();
            due.extend(
                graph.neighbours(vertex).filter(|link| (turn[link.0] > turn[vertex]) == later),
            );
            due.sort_unstable_by_key(|link| turn[link.0]);
            let first = levels.len();
            if slots.of[vertex].is_none() && (later || due.is_empty()) {
                levels.push(Level::Seed(slots.touch(vertex, 0)?));
                slots.release(levels[first]);
            }
            for &(other, need) in &due {
                let (a, b) = if later { (vertex, other) } else { (other, vertex) };
                let level = Level::Edge(slots.touch(a, 1)?, slots.touch(b, 1)?, need);
                slots.release(level);
                levels.push(level);
            }
            let starts = (first..levels.len()).step_by(LEVELS_PER_STAGE);
            stage_ends.extend(starts.map(|at| levels.len().min(at + LEVELS_PER_STAGE) as u32));
        }
        Some(Self { levels, stage_ends, width: slots.width, edges })
    }

    /// The vertex at whose turn a level comes.
    pub fn owner(&self, level: Level) -> usize {
        match (level, self.edges) {
            (Level::Seed(own), _)
            | (Level::Edge(own, ..), Edges::ToLater)
            | (Level::Edge(_, own, _), Edges::ToEarlier) => own.vertex as usize,
        }
    }

    /// Runs of levels, after each of which equal states are merged.
    pub fn stages(&self) -> impl ExactSizeIterator<Item = &[Level]> {
        let mut start = 0;
        (self.stage_ends.iter()).map(move |&end| {
            &self.levels[std::mem::replace(&mut start, end as usize)..end as usize]
        })
    }
}

struct Seating {
    of: Vec<Option<u8>>,
    edges_left: Vec<u32>,
    taken: u128,
    width: usize,
}

impl Seating {
    fn new(graph: &Graph) -> Self {
        let edges_left = (0..graph.needs.len()).map(|v| graph.neighbours(v).len() as u32).collect();
        Self { of: vec![None; graph.needs.len()], edges_left, taken: 0, width: 0 }
    }

    fn touch(&mut self, vertex: usize, edges: u32) -> Option<Touch> {
        let enters = self.of[vertex].is_none();
        let slot = *self.of[vertex].get_or_insert(self.taken.trailing_ones() as u8);
        self.taken |= 1 << slot;
        self.width = self.width.max(usize::from(slot) + 1);
        self.edges_left[vertex] -= edges;
        let touch =
            Touch { vertex: vertex as u32, slot, enters, leaves: self.edges_left[vertex] == 0 };
        (self.width <= MAX_WIDTH).then_some(touch)
    }

    fn release(&mut self, level: Level) {
        level
            .touches()
            .filter(|touch| touch.leaves)
            .for_each(|touch| self.taken ^= 1 << touch.slot);
    }
}
