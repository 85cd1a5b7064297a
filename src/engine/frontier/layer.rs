//! The states after some stage, each with its count.
//!
//! Invariant: states stay in the order in which they were first met, so nothing depends on a hash.

use std::hash::{BuildHasher, Hash};

use dashu_int::UBig;
use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::engine::Budget;
use crate::engine::budget::system_refused;
use crate::engine::counts::{Counts, add_limbs, from_limbs};
use crate::error::Result;

pub struct Layer<S> {
    pub states: Vec<S>,
    counts: Counts,
}

impl<S: Copy> Layer<S> {
    pub fn of(state: S) -> Self {
        Self { states: vec![state], counts: Counts::one() }
    }

    pub fn count(&self, at: usize) -> UBig {
        from_limbs(self.counts.get(at))
    }

    fn bytes(&self) -> usize {
        self.states.capacity() * size_of::<S>() + self.counts.bytes()
    }
}

/// Builds each layer from the one before, within the budget.
pub struct Merger<'a, S> {
    pub current: Layer<S>,
    next: Layer<S>,
    /// Where each state of `next` stands.
    index: HashTable<u32>,
    /// If set, counts are residues of one limb.
    modulus: Option<u128>,
    budget: &'a Budget,
}

impl<'a, S: Copy + Eq + Hash> Merger<'a, S> {
    /// A modulus past 2^64 is left for the caller to apply to the exact counts.
    pub fn new(start: S, modulus: Option<&UBig>, budget: &'a Budget) -> Self {
        let next = Layer { states: Vec::new(), counts: Counts::zeros(0, 1) };
        let modulus = lane_modulus(modulus);
        Self { current: Layer::of(start), next, index: HashTable::new(), modulus, budget }
    }

    /// Adds to each state the count of the current layer's state that it came from.
    pub fn add(&mut self, successors: &[(S, u32)]) -> Result<()> {
        self.reserve(successors.len(), self.next.counts.limbs)?;
        for (done, &(state, source)) in successors.iter().enumerate() {
            let Self { current, next, index, .. } = self;
            let count = current.counts.get(source as usize);
            let state_hash = hash(&state);
            let Some(&at) = index.find(state_hash, |&at| next.states[at as usize] == state) else {
                let at = next.states.len() as u32;
                index.insert_unique(state_hash, at, |&at| hash(&next.states[at as usize]));
                next.states.push(state);
                for limb in 0..next.counts.limbs {
                    next.counts.data.push(count.get(limb).copied().unwrap_or(0));
                }
                continue;
            };
            let sum = next.counts.get_mut(at as usize);
            if let Some(modulus) = self.modulus {
                let whole = u128::from(sum[0]) + u128::from(count[0]);
                sum[0] = whole.checked_sub(modulus).unwrap_or(whole) as u64;
            } else if add_limbs(sum, count) {
                let limbs = next.counts.limbs + 1;
                self.reserve(successors.len() - done, limbs)?;
                self.next.counts.carry_out(at as usize);
            }
        }
        Ok(())
    }

    /// Makes the layer that was built the current one.
    pub fn turn(&mut self) {
        std::mem::swap(&mut self.current, &mut self.next);
        self.next.states.clear();
        self.next.counts.data.clear();
        self.next.counts.limbs = self.current.counts.limbs;
        // Clearing costs as much as the table is large, and one wide spot must not slow the rest.
        if self.index.capacity() > 16 * self.current.states.len().max(64) {
            self.index = HashTable::new();
        }
        self.index.clear();
    }

    /// Makes room for `more` states of `limbs` limbs, so that adding them allocates nothing.
    fn reserve(&mut self, more: usize, limbs: usize) -> Result<()> {
        let Self { current, next, index, .. } = self;
        let len = next.states.len() + more;
        let index_grows = len > index.capacity();
        if len <= next.states.capacity()
            && len * limbs <= next.counts.data.capacity()
            && !index_grows
        {
            return Ok(());
        }
        if u32::try_from(len).is_err() {
            return Err(super::too_many_states());
        }
        let room =
            if len > next.states.capacity() { len + len / 4 } else { next.states.capacity() };
        // A growing index doubles, and the old one lives until the new one is filled.
        let index_bytes = index.allocation_size() * if index_grows { 3 } else { 1 };
        let next_bytes = room * (size_of::<S>() + limbs * size_of::<u64>());
        self.budget.admit(current.bytes() + next_bytes + index_bytes)?;
        next.states.try_reserve_exact(room - next.states.len()).map_err(system_refused)?;
        next.counts
            .data
            .try_reserve_exact(room * limbs - next.counts.data.len())
            .map_err(system_refused)?;
        index.try_reserve(more, |&at| hash(&next.states[at as usize])).map_err(system_refused)
    }
}

/// The modulus, if its residues fit one limb.
pub fn lane_modulus(modulus: Option<&UBig>) -> Option<u128> {
    u128::try_from(modulus?).ok().filter(|&modulus| modulus <= 1 << 64)
}

#[inline(always)]
fn hash(state: &impl Hash) -> u64 {
    FixedState::default().hash_one(state)
}
