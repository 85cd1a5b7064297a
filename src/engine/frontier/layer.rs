//! The states after some stage, each with its count, in one shard or several.
//!
//! Within a shard, states stay in the order in which they were met, which keeps relatives together.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use dashu_int::UBig;
use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::base::Result;
use crate::engine::{Counts, add_limbs};
use crate::run::{Budget, system_refused};

/// The bytes that all threads hold between them.
pub struct Holdings<'a> {
    budget: &'a Budget,
    bytes: AtomicUsize,
}

/// What the allocator holds for each byte of shards that come and go.
pub const ALLOCATOR_SLACK: f64 = 1.25;

impl<'a> Holdings<'a> {
    pub fn new(budget: &'a Budget, bytes: usize) -> Self {
        Self { budget, bytes: bytes.into() }
    }

    pub fn take(&self, bytes: usize) -> Result<()> {
        let held = self.bytes.fetch_add(bytes, Relaxed) + bytes;
        self.budget.admit((held as f64 * ALLOCATOR_SLACK) as usize)
    }

    pub fn give_back(&self, bytes: usize) {
        self.bytes.fetch_sub(bytes, Relaxed);
    }
}

pub struct Shard<S> {
    pub states: Vec<S>,
    pub counts: Counts,
}

impl<S> Shard<S> {
    pub fn empty(limbs: usize) -> Self {
        Self { states: Vec::new(), counts: Counts::zeros(0, limbs) }
    }

    pub fn bytes_per_state(limbs: usize) -> usize {
        size_of::<S>() + limbs * size_of::<u64>()
    }

    pub fn bytes(&self) -> usize {
        self.states.capacity() * size_of::<S>() + self.counts.bytes()
    }

    fn has_room(&self, len: usize, limbs: usize) -> bool {
        len <= self.states.capacity() && len * limbs <= self.counts.data.capacity()
    }

    /// Makes room for so many states in all.
    pub fn reserve(&mut self, len: usize, limbs: usize) -> Result<()> {
        u32::try_from(len).map_err(|_| super::too_many_states())?;
        self.states.try_reserve_exact(len - self.states.len()).map_err(system_refused)?;
        let data = &mut self.counts.data;
        data.try_reserve_exact(len * limbs - data.len()).map_err(system_refused)
    }

    /// The count has no more limbs than the shard's.
    #[inline(always)]
    pub fn push(&mut self, state: S, count: &[u64]) {
        self.states.push(state);
        for limb in 0..self.counts.limbs {
            self.counts.data.push(count.get(limb).copied().unwrap_or(0));
        }
    }

    fn clear(&mut self, limbs: usize) {
        self.states.clear();
        self.counts.data.clear();
        self.counts.limbs = limbs;
    }
}

/// Builds a shard's successors, within the budget.
pub struct Merger<S> {
    next: Shard<S>,
    /// Where each of them stands.
    index: HashTable<u32>,
    /// If set, counts are residues of one limb.
    modulus: Option<u128>,
}

impl<S: Copy + Eq + Hash> Merger<S> {
    pub fn new(modulus: Option<u128>) -> Self {
        Self { next: Shard::empty(1), index: HashTable::new(), modulus }
    }

    pub fn begin(&mut self, from: &Shard<S>, holdings: &Holdings) {
        self.next.clear(from.counts.limbs);
        // Clearing costs as much as the table is large, and one wide spot must not slow the rest.
        if self.index.capacity() > 16 * from.states.len().max(1024) {
            holdings.give_back(std::mem::take(&mut self.index).allocation_size());
        }
        self.index.clear();
    }

    /// Adds to each state the count that it came from.
    pub fn add(
        &mut self,
        successors: &[(S, u32)],
        from: &Counts,
        holdings: &Holdings,
    ) -> Result<()> {
        self.reserve(successors.len(), self.next.counts.limbs, holdings)?;
        for (done, &(state, source)) in successors.iter().enumerate() {
            let Self { next, index, .. } = self;
            let count = from.get(source as usize);
            let state_hash = hash(&state);
            let Some(&at) = index.find(state_hash, |&at| next.states[at as usize] == state) else {
                let at = next.states.len() as u32;
                index.insert_unique(state_hash, at, |&at| hash(&next.states[at as usize]));
                next.push(state, count);
                continue;
            };
            let sum = next.counts.get_mut(at as usize);
            if let Some(modulus) = self.modulus {
                let whole = u128::from(sum[0]) + u128::from(count[0]);
                sum[0] = whole.checked_sub(modulus).unwrap_or(whole) as u64;
            } else if add_limbs(sum, count) {
                let limbs = next.counts.limbs + 1;
                self.reserve(successors.len() - done, limbs, holdings)?;
                self.next.counts.carry_out(at as usize);
            }
        }
        Ok(())
    }

    /// Replaces a shard by its successors. Exchanging the two would make all as large as the largest.
    pub fn finish(&mut self, shard: &mut Shard<S>, holdings: &Holdings) -> Result<()> {
        let (len, limbs) = (self.next.states.len(), self.next.counts.limbs);
        if !shard.has_room(len, limbs) {
            holdings.give_back(std::mem::replace(shard, Shard::empty(limbs)).bytes());
            holdings.take(len * Shard::<S>::bytes_per_state(limbs))?;
            shard.reserve(len, limbs)?;
        }
        shard.clear(limbs);
        shard.states.extend_from_slice(&self.next.states);
        shard.counts.data.extend_from_slice(&self.next.counts.data);
        Ok(())
    }

    /// Makes room for `more` states of `limbs` limbs, so that adding them allocates nothing.
    fn reserve(&mut self, more: usize, limbs: usize, holdings: &Holdings) -> Result<()> {
        let Self { next, index, .. } = self;
        let len = next.states.len() + more;
        if !next.has_room(len, limbs) {
            let (room, before) = (next.states.capacity().max(len + len / 4), next.bytes());
            let counts = next.counts.bytes().max(room * limbs * size_of::<u64>());
            holdings.take(room * size_of::<S>() + counts - before)?;
            next.reserve(room, limbs)?;
        }
        if len > index.capacity() {
            // The old index lives until the new one, of about twice its size, is filled.
            let old = index.allocation_size();
            holdings.take(2 * old)?;
            index
                .try_reserve(more, |&at| hash(&next.states[at as usize]))
                .map_err(system_refused)?;
            holdings.give_back(3 * old);
            holdings.take(index.allocation_size())?;
        }
        Ok(())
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
