//! Connected sets of cells. A seed's choice is whether its vertex is held, and an edge says yes
//! just if both its ends are.
//!
//! Invariant: the slots that are held have labels. The header says whether a piece has left the
//! frontier, and so is the region.

use std::marker::PhantomData;

use super::{Family, Labels, Level, NONE, Slots, Step, Touch, View, labels};
use crate::model::Graph;

pub struct Region<'a, S> {
    graph: &'a Graph,
    labels: Labels,
    packing: PhantomData<S>,
}

impl<'a, S: Slots> Region<'a, S> {
    /// Every vertex must enter as a seed.
    pub fn new(graph: &'a Graph, width: usize) -> Option<Self> {
        let labels = Labels { width: width as u8 };
        Labels::fit::<S>(width).then_some(Self { graph, labels, packing: PhantomData })
    }

    #[inline(always)]
    fn leave(&self, mut state: S, Touch { slot, leaves, .. }: Touch) -> Option<S> {
        if !leaves || state.get(slot) == NONE || self.labels.release(&mut state, slot).1 > 0 {
            return Some(state);
        }
        state.set(S::HEADER, 1);
        self.labels.are_clear(state).then_some(state)
    }
}

impl<S: Slots> Family for Region<'_, S> {
    type State = S;
    type Rule = Step;

    fn start(&self) -> S {
        S::EMPTY
    }

    fn rule(&self, level: Level, _: View) -> Step {
        Step::new(level, self.graph)
    }

    #[inline(always)]
    fn step(&self, &Step { a, b, .. }: &Step, mut state: S, yes: bool) -> Option<S> {
        match a {
            None if yes => {
                (state.get(S::HEADER) == 0).then_some(())?;
                state.set(b.touch.slot, labels::own(b.touch.slot));
            }
            None => b.may_skip.then_some(())?,
            Some(a) => {
                let [first, second] = [a, b].map(|visit| state.get(visit.touch.slot));
                (yes == (first != NONE && second != NONE)).then_some(())?;
                if yes && first != second {
                    self.labels.join(&mut state, first, second);
                }
                state = self.leave(state, a.touch)?;
            }
        }
        self.leave(state, b.touch)
    }

    #[inline(always)]
    fn gains(&self, rule: &Step, _: S) -> u8 {
        rule.gains(|_| rule.a.is_none())
    }

    #[inline(always)]
    fn marks(&self, state: S, slots: &[u8]) -> u64 {
        super::marks(slots, |slot| state.get(slot) == NONE)
    }

    fn finish(&self, state: S) -> Option<usize> {
        (state.get(S::HEADER) == 1).then_some(0)
    }

    fn remap_slots(&self, state: S, moves: &[(u8, u8)]) -> S {
        labels::remap_slots(state, moves)
    }

    fn describe(&self, state: S, slots: u8) -> String {
        labels::describe(state, slots)
    }

    fn key(&self) -> &'static str {
        "A state has a symbol for each cell across the strip: . is outside the region, and cells\n\
         with one letter are connected so far."
    }
}
