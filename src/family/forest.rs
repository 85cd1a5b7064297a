//! Forests and trees. A choice is whether an edge is taken.
//!
//! Invariant: two slots have one label if the edges taken connect them. A slot that is connected to
//! no other has no label, unless it matters whether it has an edge.

mod rooted;

use std::marker::PhantomData;
use std::sync::Arc;

use rooted::Rooted;

use crate::base::{Place, Result, UnionFind, refuse_if};
use crate::model::{Flag, Graph, Grid, Need};
use crate::problem::state::labels::{self, NONE};
use crate::problem::{
    BOARD_EDGES, BatchStates, Bits64, Bits128, Definition, Form, Growth, HELD, Job, Labels, Level,
    Linkings, Minor, Premises, Problem, Profile, RULES, Shape, Slots, States, Step, Stroke,
    SweepSpec, Swept, Verdict, View, Visit, Widest, check, obstacle, smallest,
};

pub const FORESTS: Profile = Profile {
    stroke: Stroke::Branching,
    ..Profile::new("forests", |_| {
        Ok((Shape::Edges { spans: false }, Arc::new(Forests { is_tree: false })))
    })
};

pub const TREES: Profile = Profile {
    flags: &[BOARD_EDGES, HELD, RULES, &[Flag::From, Flag::Optional, Flag::OneWay]],
    stroke: Stroke::Branching,
    holds_every_cell: true,
    ..Profile::new("trees", trees)
};

fn trees(
    Premises { grid, given, ends, .. }: &mut Premises,
) -> Result<(Shape, Arc<dyn Definition>)> {
    let root = |&cell| grid.locate_open(cell, Place::flag("from", grid.written(cell)));
    let mut roots = given.start.0.iter().map(root).collect::<Result<Vec<_>>>()?;
    roots.extend(ends[0].take());
    roots.sort_unstable();
    roots.dedup();
    refuse_if!(
        roots.is_empty() && grid.is_directed(),
        "with one-way edges, a tree needs a root for them to lead away from",
        "name it with `--from`"
    );
    let spans = grid.cells_that(Need::May).next().is_none();
    // A root is in its tree even without an edge.
    roots.iter().filter(|_| !spans).for_each(|&root| grid.sites[root].cell = Need::May);
    let shape = Shape::Edges { spans };
    Ok((
        shape,
        if roots.is_empty() {
            Arc::new(Forests { is_tree: true })
        } else {
            Arc::new(Rooted { roots })
        },
    ))
}

/// A tree is a forest in one piece. Unless it spans the board, it has an edge.
#[derive(Debug)]
struct Forests {
    is_tree: bool,
}

/// Kirchhoff's theorem, once the roots and the edges that are needed have been contracted.
fn laplacian_minor(grid: &Grid, roots: &[usize]) -> Minor {
    let mut joined = UnionFind::new(grid.sites.len());
    let needed = grid.edges().filter(|&[a, b]| grid.edge(a, b) == Need::Must);
    if !roots.array_windows().copied().chain(needed).all(|edge| joined.join(edge)) {
        return Minor::zero();
    }
    let first = Vec::from_iter((0..grid.sites.len()).map(|cell| joined.first_of(cell)));
    let mut edges = grid.edges().map(|[a, b]| vec![(first[a], 1), (first[b], -1)]);
    Minor::of_vectors(grid.open_cells().filter(|&cell| first[cell] == cell).skip(1), &mut edges, 1)
}

impl Definition for Forests {
    fn stored_name(&self, shape: &Shape) -> String {
        ["forest", "tree with optional cells", "tree"]
            [usize::from(self.is_tree) + usize::from(shape.spans())]
        .into()
    }

    fn check(&self, problem: &Problem, form: &Form) -> Verdict {
        let (pieces, held) = (check::without_loops(problem, form)?, form.held(problem));
        if !self.is_tree {
            return Ok(());
        }
        let &first = held.first().ok_or("a tree needs a cell, and it has none")?;
        check::connects(&problem.grid, pieces, held.iter().map(|&cell| [first, cell]))
    }

    fn obstacle(&self, problem: &Problem) -> Option<String> {
        let grid = &problem.grid;
        match self.is_tree {
            true => obstacle::none_open(grid, "open cell").or_else(|| obstacle::cut_off(grid)),
            false => obstacle::too_few_edges(grid, 1),
        }
    }

    fn minor(&self, shape: &Shape, grid: &Grid) -> Option<Minor> {
        shape.spans().then(|| laplacian_minor(grid, &[]))
    }

    fn swept(&self) -> Option<&dyn Swept> {
        Some(self)
    }
}

impl Swept for Forests {
    fn states<'a>(&self, sweep: SweepSpec<'a>) -> Option<Box<dyn BatchStates + 'a>> {
        states(sweep, self.is_tree, false)
    }

    fn growth(&self, job: &Job, _: usize) -> Growth {
        growth(job)
    }
}

/// Of sets of edges that are in one piece or not, and may have loops or not.
pub fn states<'a>(
    sweep: SweepSpec<'a>,
    is_connected: bool,
    has_loops: bool,
) -> Option<Box<dyn BatchStates + 'a>> {
    smallest!(S in [Bits64, Bits128, Widest] => Forest::<S>::new(sweep, is_connected, has_loops))
}

pub fn growth(job: &Job) -> Growth {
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

struct Forest<'a, S> {
    graph: &'a Graph,
    labels: Labels,
    /// If so, the header says whether a piece has left the frontier, which only one may.
    is_connected: bool,
    has_loops: bool,
    spans: bool,
    tells_cells: bool,
    packing: PhantomData<S>,
}

impl<'a, S: Slots> Forest<'a, S> {
    fn new(
        SweepSpec { job, graph, width, .. }: SweepSpec<'a>,
        is_connected: bool,
        has_loops: bool,
    ) -> Option<Self> {
        let (spans, labels) = (job.shape.spans(), Labels { width: width as u8 });
        let tells_cells = job.tells_cells() || is_connected && !spans;
        let forest = Self {
            graph,
            labels,
            is_connected,
            has_loops,
            spans,
            tells_cells,
            packing: PhantomData,
        };
        Labels::fit::<S>(width).then_some(forest)
    }

    #[inline(always)]
    fn take(&self, mut state: S, slots: [u8; 2]) -> Option<S> {
        if self.is_connected && state.get(S::HEADER) == 1 {
            return None;
        }
        let [a, b] = slots.map(|slot| {
            if state.get(slot) == NONE {
                state.set(slot, labels::own(slot));
            }
            state.get(slot)
        });
        self.labels.join(&mut state, a, b);
        (a != b || self.has_loops).then_some(state)
    }

    #[inline(always)]
    fn leave(&self, mut state: S, Visit { touch, may_skip }: Visit) -> Option<S> {
        if !touch.leaves {
            return Some(state);
        }
        let is_alone = state.get(touch.slot) == NONE;
        match if is_alone { (NONE, 0) } else { self.labels.release(&mut state, touch.slot) } {
            (_, 0) if self.spans || self.is_connected && !is_alone => {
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
        !self.is_connected || state.get(S::HEADER) == 1
    }

    fn remap_slots(&self, state: S, moves: &[(u8, u8)]) -> S {
        labels::remap_slots(state, moves)
    }

    fn describe(&self, state: S, slots: u8) -> String {
        labels::describe(state, slots)
    }
}
