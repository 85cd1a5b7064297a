//! Forests and spanning trees. A choice is whether an edge is taken.
//!
//! Invariant: two slots have one label if the edges taken connect them. A slot that is connected to
//! no other has no label, unless it matters whether it has an edge.

use std::marker::PhantomData;

use super::{Family, Labels, Level, NONE, Slots, Step, View, Visit, labels};
use crate::model::Graph;

pub struct Forest<'a, S> {
    graph: &'a Graph,
    labels: Labels,
    /// If so, the header says whether a piece has left the frontier, which only one may.
    is_tree: bool,
    tells_cells: bool,
    packing: PhantomData<S>,
}

impl<'a, S: Slots> Forest<'a, S> {
    pub fn new(graph: &'a Graph, width: usize, is_tree: bool, tells_cells: bool) -> Option<Self> {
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

impl<S: Slots> Family for Forest<'_, S> {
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
    fn marks(&self, state: S, slots: &[u8]) -> u64 {
        labels::marks(slots, |slot| state.get(slot))
    }

    fn finish(&self, state: S) -> Option<usize> {
        (!self.is_tree || state.get(S::HEADER) == 1).then_some(0)
    }

    fn remap_slots(&self, state: S, moves: &[(u8, u8)]) -> S {
        labels::remap_slots(state, moves)
    }

    fn describe(&self, state: S, slots: u8) -> String {
        labels::describe(state, slots)
    }

    fn key(&self) -> &'static str {
        "A state has a symbol for each cell across the strip: cells with one letter are connected\n\
         so far, and . is connected to no other."
    }
}
