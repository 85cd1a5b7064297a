//! The states after some stage, each with its count.
//!
//! A large layer is in shards, one for each thread, and a state's hash picks its shard. Within a
//! shard, states stay in the order in which they were first met, which keeps relatives together.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use dashu_int::UBig;
use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::engine::Budget;
use crate::engine::budget::system_refused;
use crate::engine::counts::{Counts, add_limbs};
use crate::error::Result;

pub struct Shard<S> {
    pub states: Vec<S>,
    pub counts: Counts,
}

impl<S> Shard<S> {
    pub fn empty() -> Self {
        Self { states: Vec::new(), counts: Counts::zeros(0, 1) }
    }

    pub fn bytes(&self) -> usize {
        self.states.capacity() * size_of::<S>() + self.counts.bytes()
    }
}

/// What the mergers of a sweep share.
pub struct Common<'a> {
    /// If set, counts are residues of one limb.
    pub modulus: Option<u128>,
    pub budget: &'a Budget,
    /// The bytes of all shards and indexes.
    pub held: AtomicUsize,
}

/// Builds one shard of each layer, within the budget. It has cache lines of its own, as each
/// thread writes to its own merger all the time.
#[repr(align(128))]
pub struct Merger<S> {
    pub shard: Shard<S>,
    /// Where each of its states stands.
    index: HashTable<u32>,
}

impl<S: Copy + Eq + Hash> Merger<S> {
    pub fn new() -> Self {
        Self { shard: Shard::empty(), index: HashTable::new() }
    }

    pub fn bytes(&self) -> usize {
        self.shard.bytes() + self.index.allocation_size()
    }

    /// Adds to each state the count that it came from.
    pub fn add(&mut self, successors: &[(S, u32)], from: &Counts, common: &Common) -> Result<()> {
        self.reserve(successors.len(), self.shard.counts.limbs, common)?;
        for (done, &(state, source)) in successors.iter().enumerate() {
            let Self { shard: Shard { states, counts }, index } = self;
            let count = from.get(source as usize);
            let state_hash = hash(&state);
            let Some(&at) = index.find(state_hash, |&at| states[at as usize] == state) else {
                let at = states.len() as u32;
                index.insert_unique(state_hash, at, |&at| hash(&states[at as usize]));
                states.push(state);
                for limb in 0..counts.limbs {
                    counts.data.push(count.get(limb).copied().unwrap_or(0));
                }
                continue;
            };
            let sum = counts.get_mut(at as usize);
            if let Some(modulus) = common.modulus {
                let whole = u128::from(sum[0]) + u128::from(count[0]);
                sum[0] = whole.checked_sub(modulus).unwrap_or(whole) as u64;
            } else if add_limbs(sum, count) {
                let limbs = counts.limbs + 1;
                self.reserve(successors.len() - done, limbs, common)?;
                self.shard.counts.carry_out(at as usize);
            }
        }
        Ok(())
    }

    /// Hands over the shard that was built, and takes a spent one to build the next in.
    pub fn turn(&mut self, spent: &mut Shard<S>, limbs: usize) {
        std::mem::swap(spent, &mut self.shard);
        self.shard.states.clear();
        self.shard.counts.data.clear();
        self.shard.counts.limbs = limbs;
        // Clearing costs as much as the table is large, and one wide spot must not slow the rest.
        if self.index.capacity() > 16 * spent.states.len().max(64) {
            self.index = HashTable::new();
        }
        self.index.clear();
    }

    /// Makes room for `more` states of `limbs` limbs, so that adding them allocates nothing.
    fn reserve(&mut self, more: usize, limbs: usize, common: &Common) -> Result<()> {
        let before = self.bytes();
        let Self { shard: Shard { states, counts }, index } = self;
        let len = states.len() + more;
        let index_grows = len > index.capacity();
        if len <= states.capacity() && len * limbs <= counts.data.capacity() && !index_grows {
            return Ok(());
        }
        if u32::try_from(len).is_err() {
            return Err(super::too_many_states());
        }
        let room = if len > states.capacity() { len + len / 4 } else { states.capacity() };
        // A growing index doubles, and the old one lives until the new one is filled.
        let index_bytes = index.allocation_size() * if index_grows { 3 } else { 1 };
        let most = room * (size_of::<S>() + limbs * size_of::<u64>()) + index_bytes;
        let growth = most.saturating_sub(before);
        common.budget.admit(common.held.fetch_add(growth, Relaxed) + growth)?;
        states.try_reserve_exact(room - states.len()).map_err(system_refused)?;
        counts.data.try_reserve_exact(room * limbs - counts.data.len()).map_err(system_refused)?;
        index.try_reserve(more, |&at| hash(&states[at as usize])).map_err(system_refused)?;
        common.held.fetch_add(self.bytes(), Relaxed);
        common.held.fetch_sub(before + growth, Relaxed);
        Ok(())
    }
}

/// The modulus, if its residues fit one limb.
pub fn lane_modulus(modulus: Option<&UBig>) -> Option<u128> {
    u128::try_from(modulus?).ok().filter(|&modulus| modulus <= 1 << 64)
}

/// It takes bits of the hash that an index does not.
#[inline(always)]
pub fn shard_of(state: &impl Hash, shards: usize) -> usize {
    ((u64::from((hash(state) >> 25) as u32) * shards as u64) >> 32) as usize
}

#[inline(always)]
fn hash(state: &impl Hash) -> u64 {
    FixedState::default().hash_one(state)
}
