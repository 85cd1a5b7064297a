//! Forests and spanning trees. A choice is whether an edge is taken.
//!
//! Invariant: two slots have one label if the edges taken connect them. A slot that is connected to
//! no other has no label, unless it matters whether it has an edge.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::base::UnionFind;
use crate::model::{Graph, Grid, Need};
use crate::problem::state::labels::{self, NONE};
use crate::problem::{
    BatchStates, Bits64, Bits128, Definition, Form, Growth, Job, Labels, Level, Linkings, Minor,
    Problem, Profile, Shape, Slots, States, Step, Stroke, SweepSpec, Swept, Verdict, View, Visit,
    Widest, check, obstacle, smallest,
};

pub const FORESTS: Profile = Profile {
    stroke: Stroke::Branching,
    ..Profile::new("forests", |_| Ok((Shape::Edges { spans: false }, Arc::new(Forests))))
};

pub const TREES: Profile = Profile {
    stroke: Stroke::Branching,
    holds_every_cell: true,
    ..Profile::new("trees", |_| Ok((Shape::Edges { spans: true }, Arc::new(Forests))))
};

/// A tree is a forest that spans the board.
#[derive(Debug)]
struct Forests;

impl Definition for Forests {
    fn stored_name(&self, shape: &Shape) -> String {
        if shape.spans() { "tree" } else { "forest" }.into()
    }

    fn check(&self, problem: &Problem, form: &Form) -> Verdict {
        let (grid, pieces) = (&problem.grid, check::without_loops(problem, form)?);
        if !problem.shape.spans() {
            return Ok(());
        }
        let first = grid.open_cells().next().ok_or("a tree needs a cell, and none is open")?;
        check::connects(grid, pieces, grid.open_cells().map(|cell| [first, cell]))
    }

    fn obstacle(&self, problem: &Problem) -> Option<String> {
        let grid = &problem.grid;
        match problem.shape.spans() {
            true => obstacle::none_open(grid, "open cell").or_else(|| obstacle::cut_off(grid)),
            false => obstacle::too_few_edges(grid, 1),
        }
    }

    /// Kirchhoff's theorem, once the edges that are needed have been contracted.
    fn minor(&self, shape: &Shape, grid: &Grid) -> Option<Minor> {
        shape.spans().then_some(())?;
        let mut joined = UnionFind::new(grid.sites.len());
        if !grid
            .edges()
            .filter(|&[a, b]| grid.edge(a, b) == Need::Must)
            .all(|edge| joined.join(edge))
        {
            return Some(Minor::zero());
        }
        let first = Vec::from_iter((0..grid.sites.len()).map(|cell| joined.first_of(cell)));
        let mut edges = grid.edges().map(|[a, b]| vec![(first[a], 1), (first[b], -1)]);
        Some(Minor::of_vectors(
            grid.open_cells().filter(|&cell| first[cell] == cell).skip(1),
            &mut edges,
            1,
        ))
    }

    fn swept(&self) -> Option<&dyn Swept> {
        Some(self)
    }
}

impl Swept for Forests {
    fn states<'a>(&self, sweep: SweepSpec<'a>) -> Option<Box<dyn BatchStates + 'a>> {
        smallest!(S in [Bits64, Bits128, Widest] => Forest::<S>::new(sweep))
    }

    fn growth(&self, job: &Job, _: usize) -> Growth {
        let plain = Growth::unlinked(job);
        Growth {
            linkings: Linkings::Groups,
            per_slot: if job.tells_cells() { 1.4 } else { 1.0 },
            sizes_vary: !job.shape.spans(),
            pace: 3.0,
            bits: 1.9 * plain.bits,
            ..plain
        }
    }
}

struct Forest<'a, S> {
    graph: &'a Graph,
    labels: Labels,
    /// If so, the header says whether a piece has left the frontier, which only one may.
    is_tree: bool,
    tells_cells: bool,
    packing: PhantomData<S>,
}

impl<'a, S: Slots> Forest<'a, S> {
    fn new(SweepSpec { job, graph, width, .. }: SweepSpec<'a>) -> Option<Self> {
        let (is_tree, tells_cells) = (job.shape.spans(), job.tells_cells());
        let labels = Labels { width: width as u8 };
        let forest = Self { graph, labels, is_tree, tells_cells, packing: PhantomData };
        Labels::fit::<S>(width).then_some(forest)
    }

    #[inline(always)]
    fn take(&self, mut state: S, slots: [u8; 2]) -> Option<S> {
        if self.is_tree && state.get(S::HEADER) == 1 {
            return None;
        }
        let [a, b] = slots.map(|slot| {
            if state.get(slot) == NONE {
                state.set(slot, labels::own(slot));
            }
            state.get(slot)
        });
        self.labels.join(&mut state, a, b);
        (a != b).then_some(state)
    }

    #[inline(always)]
    fn leave(&self, mut state: S, Visit { touch, may_skip }: Visit) -> Option<S> {
        if !touch.leaves {
            return Some(state);
        }
        let is_alone = state.get(touch.slot) == NONE;
        match if is_alone { (NONE, 0) } else { self.labels.release(&mut state, touch.slot) } {
            (_, 0) if self.is_tree => {
                let is_first = state.get(S::HEADER) == 0;
                state.set(S::HEADER, 1);
                return (is_first && self.labels.are_clear(state)).then_some(state);
            }
            (heir, 1) if !self.tells_cells => state.set(heir - 1, NONE),
            _ => {}
        }
        (!is_alone || may_skip).then_some(state)
    }
}

impl<S: Slots> States for Forest<'_, S> {
    type State = S;
    type Rule = Step;

    const LEGEND: &'static str = "A state has a symbol for each cell across the strip: cells with one letter are connected\n\
         so far, and . is connected to no other.";

    fn rule(&self, level: Level, _: View) -> Step {
        Step::new(level, self.graph)
    }

    #[inline(always)]
    fn step(&self, rule: &Step, state: S, taken: bool) -> Option<S> {
        rule.apply(
            state,
            taken,
            |state, slots| self.take(state, slots),
            |state, visit| self.leave(state, visit),
        )
    }

    #[inline(always)]
    fn gains(&self, rule: &Step, state: S) -> u8 {
        if self.tells_cells { rule.gains(|slot| state.get(slot) == NONE) } else { 0 }
    }

    #[inline(always)]
    fn shard_key(&self, state: S, slots: &[u8]) -> u64 {
        labels::shard_key(slots, |slot| state.get(slot))
    }

    fn accepts(&self, state: S) -> bool {
        !self.is_tree || state.get(S::HEADER) == 1
    }

    fn remap_slots(&self, state: S, moves: &[(u8, u8)]) -> S {
        labels::remap_slots(state, moves)
    }

    fn describe(&self, state: S, slots: u8) -> String {
        labels::describe(state, slots)
    }
}
