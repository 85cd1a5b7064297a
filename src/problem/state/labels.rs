//! Which slots of a frontier are connected so far.
//!
//! Invariant: a slot holds 0, or one more than the lowest slot of its piece. So two frontiers that
//! group their slots alike are equal.

use super::Slots;

pub const NONE: u8 = 0;

pub fn own(slot: u8) -> u8 {
    slot + 1
}

#[derive(Clone, Copy)]
pub struct Labels {
    pub width: u8,
}

impl Labels {
    pub fn fit<S: Slots>(width: usize) -> bool {
        S::holds(width, width)
    }

    /// Makes one piece of two.
    #[inline(always)]
    pub fn join<S: Slots>(self, state: &mut S, a: u8, b: u8) {
        state.replace(a.max(b), a.min(b), self.width);
    }

    /// Takes a slot out of its piece. Gives the label of the rest, and how many slots that has.
    #[inline(always)]
    pub fn release<S: Slots>(self, state: &mut S, slot: u8) -> (u8, u8) {
        let label = state.get(slot);
        state.set(slot, NONE);
        let (lowest, others) = state.find(label, self.width);
        let heir = if others == 0 { label } else { own(lowest) };
        state.replace(label, heir, self.width);
        (heir, others)
    }

    pub fn are_clear<S: Slots>(self, state: S) -> bool {
        (0..self.width).all(|slot| state.get(slot) == NONE)
    }
}

/// Whether each slot has a piece, and shares it with the next. The second can change from afar, but
/// seldom does.
#[inline(always)]
pub fn shard_key(slots: &[u8], label: impl Fn(u8) -> u8) -> u64 {
    let (mut key, mut before) = (0_u64, NONE);
    for label in slots.iter().map(|&slot| label(slot)) {
        key = key.rotate_left(2) ^ u64::from(label == before) ^ u64::from(label == NONE) << 1;
        before = label;
    }
    key
}

/// The label that the piece of the slot `old` has after some moves.
pub fn moved(old: u8, moves: &[(u8, u8)], label: impl Fn(u8) -> u8) -> u8 {
    let alike = moves.iter().filter(|pair| label(pair.0) == label(old) && label(old) != NONE);
    alike.map(|pair| own(pair.1)).min().unwrap_or(NONE)
}

pub fn remap_slots<S: Slots>(state: S, moves: &[(u8, u8)]) -> S {
    let mut seated = S::EMPTY;
    seated.set(S::HEADER, state.get(S::HEADER));
    moves.iter().for_each(|&(old, new)| seated.set(new, moved(old, moves, |at| state.get(at))));
    seated
}

pub fn letter(label: u8) -> char {
    if label == NONE { '.' } else { char::from(b'a' + (label - 1) % 26) }
}

/// A letter for each piece. The header says whether the one piece that is sought is complete.
pub fn describe<S: Slots>(state: S, slots: u8) -> String {
    let picture: String = (0..slots).map(|slot| letter(state.get(slot))).collect();
    if state.get(S::HEADER) == 0 { picture } else { format!("{picture} complete") }
}
