//! Forests with one root in each tree. On a directed board, every arc leads away from its root.
//!
//! Invariant: a slot that is connected to some root says only that. Without arcs, the others have labels as a
//! forest's do. With them, each has the label of the vertex at the top of its tree, which has no parent yet.

use std::marker::PhantomData;

use crate::model::{Graph, Grid};
use crate::problem::state::labels::{self, NONE};
use crate::problem::{
    BatchStates, Bits64, Bits128, Definition, Form, Growth, Job, Labels, Level, Minor, Problem,
    Shape, Slots, States, Step, SweepSpec, Swept, Verdict, View, Visit, Widest, check, obstacle,
    smallest, spaced,
};

#[derive(Debug)]
pub struct Rooted {
    /// Ascending.
    pub roots: Vec<usize>,
}

impl Definition for Rooted {
    fn stored_name(&self, _: &Shape) -> String {
        format!("rooted{}", spaced(&self.roots))
    }

    fn check(&self, problem: &Problem, form: &Form) -> Verdict {
        let (grid, mut pieces) = (&problem.grid, check::without_loops(problem, form)?);
        check::one_arc_into_each(problem, form)?;
        let into_root =
            form.edges(problem).find(|[_, head]| grid.is_directed() && self.roots.contains(head));
        check::refuse(into_root, |[_, root]| {
            format!("an arc leads to the root {}", grid.name(root))
        })?;
        let shared = self.roots.iter().skip(1).find(|&&root| !pieces.join([self.roots[0], root]));
        check::refuse(shared, |&root| format!("the tree of {} has another root", grid.name(root)))?;
        let rooted = pieces.first_of(self.roots[0]);
        let stray = form.held(problem).into_iter().find(|&cell| pieces.first_of(cell) != rooted);
        check::refuse(stray, |cell| format!("it connects {} with no root", grid.name(cell)))
    }

    fn obstacle(&self, problem: &Problem) -> Option<String> {
        obstacle::unreached(&problem.grid, &self.roots)
    }

    fn minor(&self, shape: &Shape, grid: &Grid) -> Option<Minor> {
        shape.spans().then(|| super::laplacian_minor(grid, &self.roots))
    }

    fn roots(&self) -> &[usize] {
        &self.roots
    }

    fn swept(&self) -> Option<&dyn Swept> {
        Some(self)
    }
}

impl Swept for Rooted {
    fn states<'a>(&self, sweep: SweepSpec<'a>) -> Option<Box<dyn BatchStates + 'a>> {
        smallest!(S in [Bits64, Bits128, Widest] => Trees::<S>::new(sweep, &self.roots))
    }

    fn growth(&self, job: &Job, width: usize) -> Growth {
        let plain = super::growth(job);
        let per_slot = plain.per_slot * if job.grid.is_directed() { 1.3 } else { 1.0 };
        Growth { per_slot, factor: (width as f64 / 2.0).max(1.0), doubt: 8.0, ..plain }
    }
}

struct Trees<'a, S> {
    graph: &'a Graph,
    roots: Vec<usize>,
    labels: Labels,
    is_directed: bool,
    /// Unless it matters whether they have an edge, roots and the tops of trees keep no label.
    tells_cells: bool,
    packing: PhantomData<S>,
}

impl<'a, S: Slots> Trees<'a, S> {
    const ROOTED: u8 = S::MAX_VALUE;

    fn new(SweepSpec { job, graph, width, .. }: SweepSpec<'a>, roots: &[usize]) -> Option<Self> {
        S::holds(width, width + 1).then(|| Self {
            graph,
            roots: roots.to_vec(),
            labels: Labels { width: width as u8 },
            is_directed: job.grid.is_directed(),
            tells_cells: !job.shape.spans(),
            packing: PhantomData,
        })
    }

    /// The first is the tail, if it is an arc.
    #[inline(always)]
    fn take(&self, mut state: S, slots: [u8; 2], are_roots: [bool; 2]) -> Option<S> {
        let [a, b] = [0, 1].map(|end| {
            let (slot, is_root) = (slots[end], are_roots[end]);
            if state.get(slot) != NONE {
                return state.get(slot);
            }
            let label = if is_root { Self::ROOTED } else { labels::own(slot) };
            if self.tells_cells || !is_root && (!self.is_directed || end == 1) {
                state.set(slot, label);
            }
            label
        });
        let (kept, lost) = match () {
            _ if a == b || self.is_directed && b != labels::own(slots[1]) => return None,
            _ if self.is_directed || a == Self::ROOTED || a < b && b != Self::ROOTED => (a, b),
            _ => (b, a),
        };
        state.replace(lost, kept, self.labels.width);
        Some(state)
    }

    #[inline(always)]
    fn leave(&self, mut state: S, Visit { touch, may_skip }: Visit, is_root: bool) -> Option<S> {
        match state.get(touch.slot) {
            _ if !touch.leaves => {}
            NONE => (is_root || may_skip).then_some(())?,
            label if self.is_directed && label == labels::own(touch.slot) => return None,
            label if self.is_directed || label == Self::ROOTED => state.set(touch.slot, NONE),
            _ => match self.labels.release(&mut state, touch.slot) {
                (_, 0) => return None,
                (heir, 1) if !self.tells_cells => state.set(heir - 1, NONE),
                _ => {}
            },
        }
        Some(state)
    }
}

impl<S: Slots> States for Trees<'_, S> {
    type State = S;
    /// With whether each end is a root.
    type Rule = (Step, [bool; 2]);

    const LEGEND: &'static str = "A state has a symbol for each cell across the strip: * is connected to a root so far, and\n\
         cells with one letter to each other. With arcs, the letter is that of the cell above them all.";

    fn rule(&self, level: Level, _: View) -> Self::Rule {
        let is_root =
            |visit: Visit| self.roots.binary_search(&(visit.touch.vertex as usize)).is_ok();
        let step = Step::new(level, self.graph);
        (step, [step.a.is_some_and(is_root), is_root(step.b)])
    }

    #[inline(always)]
    fn step(&self, (step, are_roots): &Self::Rule, state: S, taken: bool) -> Option<S> {
        step.apply(
            state,
            taken,
            |state, slots| self.take(state, step.along(slots), step.along(*are_roots)),
            |state, own| {
                self.leave(state, own, are_roots[usize::from(own.touch.slot == step.b.touch.slot)])
            },
        )
    }

    #[inline(always)]
    fn gains(&self, (step, _): &Self::Rule, state: S) -> u8 {
        if self.tells_cells { step.gains(|slot| state.get(slot) == NONE) } else { 0 }
    }

    #[inline(always)]
    fn shard_key(&self, state: S, slots: &[u8]) -> u64 {
        labels::shard_key(slots, |slot| state.get(slot))
    }

    fn accepts(&self, _: S) -> bool {
        true
    }

    fn remap_slots(&self, state: S, moves: &[(u8, u8)]) -> S {
        let mut moved = S::EMPTY;
        for &(old, new) in moves {
            let label = match state.get(old) {
                label if label == NONE || label == Self::ROOTED => label,
                top if self.is_directed => moves
                    .iter()
                    .find(|own| labels::own(own.0) == top)
                    .map_or(NONE, |own| labels::own(own.1)),
                _ => labels::moved(old, moves, |slot| state.get(slot)),
            };
            moved.set(new, label);
        }
        moved
    }

    fn describe(&self, state: S, slots: u8) -> String {
        let symbol = |label| if label == Self::ROOTED { '*' } else { labels::letter(label) };
        (0..slots).map(|slot| symbol(state.get(slot))).collect()
    }
}
