//! Cuts into two connected pieces. A choice is whether an edge is severed, or a seed's side.
//!
//! Invariant: a slot holds its vertex's side and the lowest slot that is connected to it so far.
//! The header has a bit for each side whose piece has left the frontier, and so is complete.

use std::marker::PhantomData;

use super::{Family, Level, Slots, Touch, View};

const EMPTY: u8 = 0;
const BOTH_SIDES: u8 = 0b11;

fn label(lowest_slot: u8, side: u8) -> u8 {
    1 + 2 * lowest_slot + side
}

fn side(label: u8) -> u8 {
    (label - 1) % 2
}

pub struct Cut<S> {
    /// The pieces are unlabelled, so this vertex's is called side 0.
    anchor: u32,
    width: u8,
    packing: PhantomData<S>,
}

impl<S: Slots> Cut<S> {
    /// Whether the packing holds a frontier of this width.
    pub fn fits(width: usize) -> bool {
        S::holds(width, 2 * width)
    }

    /// `anchor` must enter as a seed.
    pub fn new(anchor: u32, width: usize) -> Self {
        Self { anchor, width: width as u8, packing: PhantomData }
    }

    #[inline(always)]
    pub fn is_complete(state: S, side: u8) -> bool {
        state.get(S::HEADER) >> side & 1 == 1
    }

    #[inline(always)]
    fn enter(&self, mut state: S, slot: u8, side: u8) -> Option<S> {
        state.set(slot, label(slot, side));
        (!Self::is_complete(state, side)).then_some(state)
    }

    #[inline(always)]
    fn leave(&self, mut state: S, Touch { slot, leaves, .. }: Touch) -> Option<S> {
        if !leaves {
            return Some(state);
        }
        let own = state.get(slot);
        state.set(slot, EMPTY);
        if own != label(slot, side(own)) {
            return Some(state);
        }
        if let (heir, 1..) = state.find(own, self.width) {
            state.replace(own, label(heir, side(own)), self.width);
            return Some(state);
        }
        state.set(S::HEADER, state.get(S::HEADER) | 1 << side(own));
        let mut labels = (0..self.width).map(|other| state.get(other));
        labels.all(|other| other == EMPTY || side(other) != side(own)).then_some(state)
    }
}

impl<S: Slots> Family for Cut<S> {
    type State = S;
    type Rule = Level;

    fn start(&self) -> S {
        S::EMPTY
    }

    fn rule(&self, level: Level, _: View) -> Level {
        level
    }

    #[inline(always)]
    fn step(&self, level: &Level, mut state: S, yes: bool) -> Option<S> {
        match *level {
            Level::Seed(seed) if yes && seed.vertex == self.anchor => None,
            Level::Seed(seed) => self.leave(self.enter(state, seed.slot, yes.into())?, seed),
            Level::Edge(a, b, _) => {
                let label_a = state.get(a.slot);
                let side_b = side(label_a) ^ u8::from(yes);
                if b.enters {
                    state = self.enter(state, b.slot, side_b)?;
                }
                let label_b = state.get(b.slot);
                if side(label_b) != side_b {
                    return None;
                }
                if !yes && label_a != label_b {
                    state.replace(label_a.max(label_b), label_a.min(label_b), self.width);
                }
                self.leave(self.leave(state, a)?, b)
            }
        }
    }

    /// Side 0 comes first, which takes a severed edge if the vertex before is on side 1.
    #[inline(always)]
    fn yes_first(&self, level: &Level, state: S) -> bool {
        matches!(level, Level::Edge(a, ..) if side(state.get(a.slot)) == 1)
    }

    #[inline(always)]
    fn marks(&self, state: S, slots: &[u8]) -> u64 {
        super::marks(slots, |slot| state.get(slot) == EMPTY || side(state.get(slot)) == 1)
    }

    fn finish(&self, state: S) -> Option<usize> {
        (state.get(S::HEADER) == BOTH_SIDES).then_some(0)
    }

    fn remap_slots(&self, state: S, moves: &[(u8, u8)]) -> S {
        let mut moved = S::EMPTY;
        moved.set(S::HEADER, state.get(S::HEADER));
        for &(old, new) in moves {
            let own = state.get(old);
            let connected = moves.iter().filter(|(other, _)| state.get(*other) == own);
            moved
                .set(new, label(connected.fold(new, |lowest, pair| lowest.min(pair.1)), side(own)));
        }
        moved
    }

    fn describe(&self, state: S, slots: u8) -> String {
        let name = |side: u8| char::from(b'A' + side);
        let labels = (0..slots).map(|slot| state.get(slot));
        let cells = labels.map(|label| format!("{}{}", name(side(label)), (label - 1) / 2));
        let complete = (0..2).filter(|&side| Self::is_complete(state, side));
        cells
            .chain(complete.map(|side| format!("({} complete)", name(side))))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn key(&self) -> &'static str {
        "A state has an entry for each cell across the strip: its piece, A or B, and the first of\n\
         those cells that it is connected to so far."
    }
}
