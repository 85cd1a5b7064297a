//! Turns an order of the vertices into levels, and gives each vertex a slot while it is needed.

use crate::base::Arrange;
use crate::model::{Graph, Grid, Need, Symmetry, ascending};
use crate::problem::{Level, MAX_SLOTS, Tie, Touch};

/// Equal states are merged at least this often. In between, a state has at most 2^3 successors.
const CHOICES_PER_STAGE: usize = 3;
/// Each may be two arcs, and a stored stage has room for four levels.
const DIRECTED_EDGES_PER_STAGE: usize = 2;

/// Which of a vertex's edges are decided at its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeTurn {
    /// Best for routes: the frontier's vertices then have one edge decided, not three.
    ToLater,
    /// Best for cuts: neighbours on the frontier are then already joined or parted.
    ToEarlier,
    /// The same, once the vertex has had a choice of its own, as a seed.
    AfterSeed,
    /// None is: a vertex has one choice, and needs no slot after it.
    Never,
}

#[derive(Debug)]
pub struct Schedule {
    pub levels: Vec<Level>,
    /// For each level.
    pub ties: Vec<Tie>,
    /// Where each stage of levels ends.
    stage_ends: Vec<u32>,
    pub width: usize,
    edges: EdgeTurn,
}

impl Schedule {
    /// `None` if the frontier grows wider than [`MAX_SLOTS`].
    ///
    /// With a symmetry, the images of an edge follow it at once and are tied to it. The frontier
    /// then has more slots, but only symmetric states. On a directed board, which has no symmetry, each arc of an edge is a level.
    pub fn new(
        grid: &Grid,
        graph: &Graph,
        order: &[usize],
        edges: EdgeTurn,
        symmetry: Option<&Symmetry>,
    ) -> Option<Self> {
        let images = |cells: [usize; 2]| {
            let moved =
                symmetry.into_iter().flat_map(move |symmetry| symmetry.images(cells).skip(1));
            std::iter::once(cells).chain(moved)
        };
        let (mut turn, mut turns) = (vec![usize::MAX; graph.needs.len()], Vec::new());
        for [vertex, _] in order.iter().flat_map(|&vertex| images([vertex; 2])) {
            if turn[vertex] == usize::MAX {
                turn[vertex] = turns.len();
                turns.push(vertex);
            }
        }
        if edges == EdgeTurn::Never {
            let is_first =
                |&vertex: &usize| images([vertex; 2]).all(|[image, _]| turn[image] >= turn[vertex]);
            let seed = |vertex: usize| {
                Level::Seed(Touch {
                    vertex: vertex as u32,
                    slot: 0,
                    enters: true,
                    leaves: true,
                    is_tail: false,
                })
            };
            let levels: Vec<Level> = turns.into_iter().filter(is_first).map(seed).collect();
            let (ties, stage_ends) =
                (vec![Tie::Free; levels.len()], (1..=levels.len() as u32).collect());
            return Some(Self { levels, ties, stage_ends, width: 1, edges });
        }
        let later = edges == EdgeTurn::ToLater;
        let when = |edge: &[usize; 2]| {
            let [first, second] = ascending(edge.map(|vertex| turn[vertex]));
            if later { (first, second) } else { (second, first) }
        };
        let mut schedule =
            Self { levels: Vec::new(), ties: Vec::new(), stage_ends: Vec::new(), width: 0, edges };
        let mut slots = SlotAllocator::new(graph, grid);
        let (mut due, mut orbit) = (Vec::new(), Vec::new());
        for vertex in turns {
            due.clear();
            let is_due = |link: &(usize, Need)| (turn[link.0] > turn[vertex]) == later;
            due.extend(graph.neighbours(vertex).filter(is_due));
            due.sort_unstable_by_key(|link| turn[link.0]);
            let first = schedule.levels.len();
            if edges == EdgeTurn::AfterSeed {
                for [image, _] in images([vertex; 2]) {
                    if !slots.has_entered(image) {
                        schedule.push(
                            slots.seed(image)?,
                            if image == vertex { Tie::Free } else { Tie::Same },
                        );
                    }
                }
            } else if !slots.has_entered(vertex) && (later || due.is_empty()) {
                schedule.push(slots.seed(vertex)?, Tie::Free);
            }
            for &(other, need) in &due {
                let edge = if later { [vertex, other] } else { [other, vertex] };
                if images(edge).any(|image| when(&image) < when(&edge)) {
                    continue;
                }
                orbit.clear();
                orbit.extend(images(edge));
                orbit.arrange_by_key(when);
                orbit.dedup_by_key(|image| when(image));
                for &[a, _] in &orbit {
                    if !slots.has_entered(a) {
                        schedule.push(slots.seed(a)?, Tie::Free);
                    }
                }
                if grid.is_directed() {
                    schedule.push_arcs(grid, edge, need, &mut slots)?;
                    continue;
                }
                for (at, &[a, b]) in orbit.iter().enumerate() {
                    let tie = if at > 0 { Tie::Same } else { Tie::Free };
                    schedule.push(slots.edge([a, b], need, None)?, tie);
                }
            }
            let Self { levels, ties, stage_ends, .. } = &mut schedule;
            let choices = (first..levels.len()).filter(|&at| ties[at] == Tie::Free);
            let each =
                if grid.is_directed() { DIRECTED_EDGES_PER_STAGE } else { CHOICES_PER_STAGE };
            let ends = choices.step_by(each).chain([levels.len()]).skip(1);
            stage_ends.extend(ends.map(|end| end as u32));
        }
        Some(Self { width: slots.width, ..schedule })
    }

    fn push(&mut self, level: Level, tie: Tie) {
        self.levels.push(level);
        self.ties.push(tie);
    }

    fn push_arcs(
        &mut self,
        grid: &Grid,
        [a, b]: [usize; 2],
        need: Need,
        slots: &mut SlotAllocator,
    ) -> Option<()> {
        let second = match need {
            _ if grid.has_arcs_at([a, b]) => Tie::Opposite,
            Need::Must => Tie::Differs,
            _ => Tie::NotBoth,
        };
        let arcs = [(a, grid.arc(a, b)), (b, grid.arc(b, a))]
            .into_iter()
            .filter(|arc| arc.1 != Need::Never);
        for ((tail, need), tie) in arcs.zip([Tie::Free, second]) {
            self.push(slots.edge([a, b], need, Some(tail))?, tie);
        }
        Some(())
    }

    /// The vertex at whose turn a level comes.
    pub fn owner(&self, level: Level) -> usize {
        match (level, self.edges) {
            (Level::Seed(own), _)
            | (Level::Edge(own, ..), EdgeTurn::ToLater)
            | (Level::Edge(_, own, _), _) => own.vertex as usize,
        }
    }

    /// Runs of levels, after each of which equal states are merged.
    pub fn stages(&self) -> impl ExactSizeIterator<Item = &[Level]> {
        (0..self.stage_ends.len()).map(|at| self.stage(at))
    }

    pub fn stage(&self, at: usize) -> &[Level] {
        &self.levels[self.first_level(at)..self.stage_ends[at] as usize]
    }

    pub fn first_level(&self, stage: usize) -> usize {
        stage.checked_sub(1).map_or(0, |before| self.stage_ends[before] as usize)
    }

    pub fn stage_of(&self, level: u32) -> usize {
        self.stage_ends.partition_point(|&end| end <= level)
    }
}

struct SlotAllocator {
    of: Vec<Option<u8>>,
    edges_left: Vec<u32>,
    taken: u128,
    width: usize,
}

impl SlotAllocator {
    fn new(graph: &Graph, grid: &Grid) -> Self {
        let mut edges_left =
            Vec::from_iter((0..graph.needs.len()).map(|v| graph.neighbours(v).len() as u32));
        if grid.is_directed() {
            edges_left.fill(0);
            grid.steps().flatten().for_each(|end| edges_left[end] += 1);
        }
        Self { of: vec![None; graph.needs.len()], edges_left, taken: 0, width: 0 }
    }

    fn has_entered(&self, vertex: usize) -> bool {
        self.of[vertex].is_some()
    }

    fn seed(&mut self, vertex: usize) -> Option<Level> {
        let level = Level::Seed(self.touch(vertex, 0)?);
        Some(self.released(level))
    }

    fn edge(&mut self, [a, b]: [usize; 2], need: Need, tail: Option<usize>) -> Option<Level> {
        let mut end =
            |vertex| Some(Touch { is_tail: tail == Some(vertex), ..self.touch(vertex, 1)? });
        let level = Level::Edge(end(a)?, end(b)?, need);
        Some(self.released(level))
    }

    fn touch(&mut self, vertex: usize, edges: u32) -> Option<Touch> {
        let enters = self.of[vertex].is_none();
        let slot = *self.of[vertex].get_or_insert(self.taken.trailing_ones() as u8);
        self.taken |= 1 << slot;
        self.width = self.width.max(usize::from(slot) + 1);
        self.edges_left[vertex] -= edges;
        let touch = Touch {
            vertex: vertex as u32,
            slot,
            enters,
            leaves: self.edges_left[vertex] == 0,
            is_tail: false,
        };
        (self.width <= MAX_SLOTS).then_some(touch)
    }

    fn released(&mut self, level: Level) -> Level {
        let leaving = level.touches().filter(|touch| touch.leaves);
        leaving.for_each(|touch| self.taken ^= 1 << touch.slot);
        level
    }
}
