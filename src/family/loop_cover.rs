//! Loop covers. A choice is whether an edge is taken.
//!
//! Invariant: a slot tells its vertex's edges so far. Only where loops are counted does the tip of
//! a strand also name its other tip.

use std::marker::PhantomData;
use std::sync::Arc;

use super::route::directed;
use crate::model::{Flag, Graph, Measure};
use crate::problem::{
    BOARD_EDGES, BatchStates, Bits64, Bits128, Definition, Form, Growth, HELD, Job, Level,
    Linkings, Problem, Profile, RULES, Relaxation, Shape, Slots, States, Step, SweepSpec, Swept,
    Verdict, View, Visit, Widest, bit_each, check, obstacle, smallest,
};

pub const LOOP_COVERS: Profile = Profile {
    flags: &[BOARD_EDGES, HELD, RULES, &[Flag::Optional, Flag::Directed, Flag::OneWay]],
    measures: &[Measure::Cells, Measure::Steps, Measure::Loops],
    holds_every_cell: true,
    ..Profile::new("loop-covers", |_| Ok((Shape::Edges { spans: false }, Arc::new(LoopCovers))))
};

#[derive(Debug)]
struct LoopCovers;

impl Definition for LoopCovers {
    fn stored_name(&self, _: &Shape) -> String {
        "loop cover".into()
    }

    fn check(&self, problem: &Problem, form: &Form) -> Verdict {
        check::degrees(problem, form, |_, degree| degree == 0 || degree == 2)?;
        check::one_arc_into_each(problem, form)
    }

    fn obstacle(&self, problem: &Problem) -> Option<String> {
        let grid = &problem.grid;
        obstacle::too_few_edges(grid, if grid.has_two_cycles() { 1 } else { 2 })
            .or_else(|| obstacle::one_sided(grid))
            .or_else(|| obstacle::colours(problem))
    }

    fn relaxation(&self, _: &Shape) -> Option<Relaxation> {
        Some(Relaxation { rule: "degree in [0, 2]", is_connected: false })
    }

    fn swept(&self) -> Option<&dyn Swept> {
        Some(self)
    }
}

impl Swept for LoopCovers {
    fn states<'a>(&self, sweep: SweepSpec<'a>) -> Option<Box<dyn BatchStates + 'a>> {
        if sweep.job.grid.is_directed() {
            return directed::states(sweep, [None; 2]);
        }
        smallest!(S in [Bits64, Bits128, Widest] => LoopCover::<S>::new(sweep))
    }

    fn growth(&self, job: &Job, _: usize) -> Growth {
        let linkings = if job.is_by(Measure::Loops) { Linkings::Pairs } else { Linkings::None };
        let per_slot = if job.grid.is_directed() { directed::WAYS_PER_SLOT + 0.2 } else { 1.0 };
        Growth { linkings, per_slot, follows_strands: true, crowded: 1.5, ..Growth::unlinked(job) }
    }
}

const UNTOUCHED: u8 = 0;
const FULL: u8 = 1;
/// It has one edge. If loops are counted, its strand runs to the slot `value - TIP`.
const TIP: u8 = 2;

struct LoopCover<'a, S> {
    graph: &'a Graph,
    counts_loops: bool,
    packing: PhantomData<S>,
}

impl<'a, S: Slots> LoopCover<'a, S> {
    fn new(SweepSpec { job, graph, width, .. }: SweepSpec<'a>) -> Option<Self> {
        let counts_loops = job.is_by(Measure::Loops);
        let fits = S::holds(width, usize::from(TIP) + if counts_loops { width } else { 0 });
        fits.then_some(Self { graph, counts_loops, packing: PhantomData })
    }

    #[inline(always)]
    fn take(&self, mut state: S, [a, b]: [u8; 2]) -> Option<S> {
        let before = [a, b].map(|slot| (slot, state.get(slot)));
        for (slot, value) in before {
            (value != FULL).then_some(())?;
            state.set(slot, if value == UNTOUCHED { TIP } else { FULL });
        }
        let [far_a, far_b] = before.map(|(slot, value)| value.checked_sub(TIP).unwrap_or(slot));
        if self.counts_loops && far_a != b {
            state.set(far_a, TIP + far_b);
            state.set(far_b, TIP + far_a);
        }
        Some(state)
    }
}

impl<S: Slots> States for LoopCover<'_, S> {
    type State = S;
    type Rule = Step;

    const LEGEND: &'static str = "A state has a symbol for each cell across the strip: . no edge comes in, - one does, and\n\
         # two do.";

    fn rule(&self, level: Level, _: View) -> Step {
        Step::new(level, self.graph)
    }

    #[inline(always)]
    fn step(&self, rule: &Step, state: S, taken: bool) -> Option<S> {
        let leave = |mut state: S, Visit { touch, may_skip }| {
            let value = state.get(touch.slot);
            state.set(touch.slot, if touch.leaves { UNTOUCHED } else { value });
            (!touch.leaves || value == FULL || value == UNTOUCHED && may_skip).then_some(state)
        };
        rule.apply(state, taken, |state, slots| self.take(state, slots), leave)
    }

    #[inline(always)]
    fn gains(&self, rule: &Step, state: S) -> u8 {
        rule.gains(|slot| state.get(slot) == UNTOUCHED)
    }

    #[inline(always)]
    fn closes_loop(&self, Step { a, b, .. }: &Step, state: S) -> bool {
        self.counts_loops && a.is_some_and(|a| state.get(a.touch.slot) == TIP + b.touch.slot)
    }

    #[inline(always)]
    fn shard_key(&self, state: S, slots: &[u8]) -> u64 {
        bit_each(slots, |slot| state.get(slot) >= TIP)
    }

    fn accepts(&self, _: S) -> bool {
        true
    }

    fn remap_slots(&self, state: S, moves: &[(u8, u8)]) -> S {
        assert!(!self.counts_loops, "a strip is not counted by loops");
        let mut moved = S::EMPTY;
        moves.iter().for_each(|&(old, new)| moved.set(new, state.get(old)));
        moved
    }

    fn describe(&self, state: S, slots: u8) -> String {
        (0..slots).map(|slot| ['.', '#', '-'][usize::from(state.get(slot).min(TIP))]).collect()
    }
}
