//! Loop covers. A choice is whether an edge is taken.
//!
//! Invariant: a slot tells its vertex's edges so far. Only where loops are counted does the tip of
//! a strand also name its other tip.

use std::marker::PhantomData;

use super::{Family, Level, Slots, Step, View, Visit};
use crate::model::Graph;

const UNTOUCHED: u8 = 0;
const FULL: u8 = 1;
/// It has one edge. If loops are counted, its strand runs to the slot `value - TIP`.
const TIP: u8 = 2;

pub struct LoopCover<'a, S> {
    graph: &'a Graph,
    counts_loops: bool,
    packing: PhantomData<S>,
}

impl<'a, S: Slots> LoopCover<'a, S> {
    pub fn new(graph: &'a Graph, width: usize, counts_loops: bool) -> Option<Self> {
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

impl<S: Slots> Family for LoopCover<'_, S> {
    type State = S;
    type Rule = Step;

    fn start(&self) -> S {
        S::EMPTY
    }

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
    fn marks(&self, state: S, slots: &[u8]) -> u64 {
        super::marks(slots, |slot| state.get(slot) >= TIP)
    }

    fn finish(&self, _: S) -> Option<usize> {
        Some(0)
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

    fn key(&self) -> &'static str {
        "A state has a symbol for each cell across the strip: . no edge comes in, - one does, and\n\
         # two do."
    }
}
