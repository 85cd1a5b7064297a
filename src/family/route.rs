//! Paths and cycles. A choice is whether an edge is taken.
//!
//! Invariant: the edges taken form disjoint strands, and a slot at the tip of one names its other
//! tip. A fixed end starts as a strand of its own, so it takes exactly one edge.
//! Source: the mate table of Knuth's SIMPATH.

use std::marker::PhantomData;

use super::{Bounded, Family, Level, Slots, Touch, View};
use crate::model::{Graph, Need};
use crate::problem::Shape;

/// A slot's vertex has no edge yet, or the slot is empty.
const UNTOUCHED: u8 = 0;
/// It has all its edges.
const FULL: u8 = 1;
/// Its strand runs to an end of the path.
const LOOSE: u8 = 2;
/// Its strand runs to the slot `value - MATE`.
const MATE: u8 = 3;
/// The header counts the free ends placed, until the route is complete.
const DONE: u8 = 3;

pub struct Route<'a, S> {
    graph: &'a Graph,
    closed: bool,
    ends: &'a [usize],
    free_ends: u8,
    width: u8,
    /// Distances from the second end if both are fixed, or else from any one vertex of each piece.
    /// A step changes the height by one at most.
    heights: Vec<u32>,
    packing: PhantomData<S>,
}

#[derive(Clone, Copy)]
pub struct Visit {
    touch: Touch,
    is_end: bool,
    may_skip: bool,
}

pub struct Rule {
    /// `None` at a seed.
    a: Option<Visit>,
    b: Visit,
    edge: Need,
}

impl<'a, S: Slots> Route<'a, S> {
    /// Whether the packing holds a frontier of this width.
    pub fn fits(width: usize) -> bool {
        S::holds(width, width + usize::from(MATE) - 1)
    }

    pub fn new(graph: &'a Graph, shape: &'a Shape, width: usize) -> Self {
        let (closed, ends) = (*shape == Shape::Cycle, shape.ends());
        Self {
            graph,
            closed,
            ends,
            free_ends: if closed { 0 } else { 2 - ends.len() as u8 },
            width: width as u8,
            heights: ends.get(1).map_or_else(|| graph.depths(), |&end| graph.distances(end)),
            packing: PhantomData,
        }
    }

    #[inline(always)]
    fn take(&self, mut state: S, a: u8, b: u8) -> Option<S> {
        let far_tip = |slot| match state.get(slot) {
            UNTOUCHED => MATE + slot,
            value => value,
        };
        let (far_a, far_b) = (far_tip(a), far_tip(b));
        if far_a == FULL || far_b == FULL || state.get(S::HEADER) == DONE {
            return None;
        }
        state.set(a, FULL);
        state.set(b, FULL);
        if far_a == MATE + b {
            return if self.closed { self.complete(state) } else { None };
        }
        if (far_a, far_b) == (LOOSE, LOOSE) {
            return self.complete(state);
        }
        for (tip, other) in [(far_a, far_b), (far_b, far_a)] {
            if tip != LOOSE {
                state.set(tip - MATE, other);
            }
        }
        Some(state)
    }

    #[inline(always)]
    fn leave(&self, mut state: S, visit: Visit) -> Option<S> {
        if !visit.touch.leaves {
            return Some(state);
        }
        let value = state.get(visit.touch.slot);
        state.set(visit.touch.slot, UNTOUCHED);
        if value < LOOSE {
            return (value == FULL || visit.may_skip).then_some(state);
        }
        // The tip of a strand can leave only as a free end.
        let placed = state.get(S::HEADER);
        if placed == self.free_ends || visit.is_end {
            return None;
        }
        if value == LOOSE {
            return self.complete(state);
        }
        state.set(S::HEADER, placed + 1);
        state.set(value - MATE, LOOSE);
        Some(state)
    }

    /// The route is whole, so no other strand may be left.
    fn complete(&self, mut state: S) -> Option<S> {
        state.set(S::HEADER, DONE);
        (0..self.width).all(|slot| state.get(slot) < LOOSE).then_some(state)
    }
}

impl<S: Slots> Family for Route<'_, S> {
    type State = S;
    type Rule = Rule;

    fn start(&self) -> S {
        S::EMPTY
    }

    fn rule(&self, level: Level, _: View) -> Rule {
        let visit = |touch: Touch| Visit {
            touch,
            is_end: self.ends.contains(&(touch.vertex as usize)),
            may_skip: self.graph.needs[touch.vertex as usize] == Need::May,
        };
        match level {
            Level::Seed(b) => Rule { a: None, b: visit(b), edge: Need::Never },
            Level::Edge(a, b, edge) => Rule { a: Some(visit(a)), b: visit(b), edge },
        }
    }

    #[inline(always)]
    fn step(&self, rule: &Rule, mut state: S, taken: bool) -> Option<S> {
        if !rule.edge.allows(taken) {
            return None;
        }
        if rule.b.touch.enters && rule.b.is_end {
            state.set(rule.b.touch.slot, LOOSE);
        }
        if let Some(a) = rule.a {
            if taken {
                state = self.take(state, a.touch.slot, rule.b.touch.slot)?;
            }
            state = self.leave(state, a)?;
        }
        self.leave(state, rule.b)
    }

    #[inline(always)]
    fn gains(&self, rule: &Rule, state: S) -> u8 {
        let is_new = |visit: Visit| visit.is_end || state.get(visit.touch.slot) == UNTOUCHED;
        u8::from(rule.a.is_some_and(is_new)) | u8::from(is_new(rule.b)) << 1
    }

    #[inline(always)]
    fn marks(&self, state: S, slots: &[u8]) -> u64 {
        super::marks(slots, |slot| state.get(slot) >= LOOSE)
    }

    fn finish(&self, state: S) -> Option<usize> {
        (state.get(S::HEADER) == DONE).then_some(0)
    }

    fn remap_slots(&self, state: S, moves: &[(u8, u8)]) -> S {
        let mut moved = S::EMPTY;
        moved.set(S::HEADER, state.get(S::HEADER));
        for &(old, new) in moves {
            let value = state.get(old);
            let mate = moves.iter().find(|(other, _)| MATE + other == value);
            moved.set(new, mate.map_or(value, |(_, new)| MATE + new));
        }
        moved
    }

    fn describe(&self, state: S, slots: u8) -> String {
        let opens = |slot: &u8| state.get(*slot) > MATE + slot;
        let symbol = |slot: u8| match state.get(slot) {
            UNTOUCHED => '.',
            FULL => '#',
            LOOSE => '*',
            mate => char::from(b'a' + (0..slot.min(mate - MATE)).filter(opens).count() as u8 % 26),
        };
        let picture: String = (0..slots).map(symbol).collect();
        if state.get(S::HEADER) == DONE { format!("{picture} complete") } else { picture }
    }

    fn key(&self) -> &'static str {
        "A state has a symbol for each cell across the strip: . no edge comes in, # two do,\n\
         a letter is linked to its twin, and * is linked to an end of the path."
    }
}

/// The heights of the frontier's slots, and which fixed ends have entered.
pub struct Slope {
    heights: Vec<i64>,
    entered: [bool; 2],
}

impl<S: Slots> Bounded for Route<'_, S> {
    type Outlook = Slope;

    fn outlook(&self, view: View) -> Slope {
        Slope {
            heights: view
                .vertices
                .iter()
                .map(|&vertex| self.heights[vertex as usize].into())
                .collect(),
            entered: [0, 1].map(|at| self.ends.get(at).is_some_and(|&end| view.entered[end])),
        }
    }

    /// Every two tips need an edge between them. And the route must climb all the way between its
    /// lowest point and its highest, a cycle twice, less what its strands already span.
    fn steps_needed(&self, slope: &Slope, state: S) -> u32 {
        if state.get(S::HEADER) == DONE {
            return 0;
        }
        let height = |slot: u8| slope.heights[usize::from(slot)];
        let (mut tips, mut spanned, mut loose) = (0_u32, 0, [0; 2]);
        let (mut lowest, mut highest) = (i64::MAX, 0);
        for slot in (0..self.width).filter(|&slot| state.get(slot) >= LOOSE) {
            tips += 1;
            (lowest, highest) = (lowest.min(height(slot)), highest.max(height(slot)));
            match state.get(slot) {
                LOOSE => loose = [height(slot), loose[0]],
                mate => spanned += (height(slot) - height(mate - MATE)).max(0),
            }
        }
        let climb = match (self.ends, slope.entered) {
            (&[first, _], [false, false]) => self.heights[first].into(),
            (&[first, _], [false, true]) => i64::from(self.heights[first]) - loose[0],
            (&[_, _], [true, false]) => loose[0],
            (&[_, _], [true, true]) => (loose[0] - loose[1]).abs(),
            _ => (highest - lowest).max(0) * if self.closed { 2 } else { 1 },
        };
        let unplaced_ends = self.free_ends - state.get(S::HEADER);
        let links = tips.saturating_sub(unplaced_ends.into()).div_ceil(2);
        links.max((climb - spanned).max(0) as u32)
    }
}
