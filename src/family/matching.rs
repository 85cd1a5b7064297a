//! Matchings. A choice is whether an edge is taken, and a state has a bit for each matched slot.

use super::{Family, Level, Step, View, Visit};
use crate::model::Graph;

pub struct Matching<'a>(pub &'a Graph);

fn is_matched(state: u128, slot: u8) -> bool {
    state >> slot & 1 == 1
}

impl Family for Matching<'_> {
    type State = u128;
    type Rule = Step;

    fn start(&self) -> u128 {
        0
    }

    fn rule(&self, level: Level, _: View) -> Step {
        Step::new(level, self.0)
    }

    #[inline(always)]
    fn step(&self, rule: &Step, state: u128, taken: bool) -> Option<u128> {
        let take = |state: u128, [a, b]: [u8; 2]| {
            let both = 1 << a | 1 << b;
            (state & both == 0).then_some(state | both)
        };
        let leave = |state: u128, Visit { touch, may_skip }| match touch.leaves {
            true => {
                (may_skip || is_matched(state, touch.slot)).then_some(state & !(1 << touch.slot))
            }
            false => Some(state),
        };
        rule.apply(state, taken, take, leave)
    }

    #[inline(always)]
    fn gains(&self, rule: &Step, _: u128) -> u8 {
        rule.gains(|_| true)
    }

    #[inline(always)]
    fn marks(&self, state: u128, slots: &[u8]) -> u64 {
        super::marks(slots, |slot| is_matched(state, slot))
    }

    fn finish(&self, _: u128) -> Option<usize> {
        Some(0)
    }

    fn remap_slots(&self, state: u128, moves: &[(u8, u8)]) -> u128 {
        moves.iter().map(|&(old, new)| u128::from(is_matched(state, old)) << new).sum()
    }

    fn describe(&self, state: u128, slots: u8) -> String {
        (0..slots).map(|slot| if is_matched(state, slot) { '#' } else { '.' }).collect()
    }

    fn key(&self) -> &'static str {
        "A state has a symbol for each cell across the strip: # is matched already, and . is not."
    }
}
