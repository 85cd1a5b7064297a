//! The states after some stage, each with its count, in one shard or several.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use dashu_int::UBig;

use super::chance::{Factors, Lost};
use crate::base::Result;
use crate::engine::Counts;
use crate::engine::state_set::{StateSet, hash_of};
use crate::problem::Batch;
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

pub struct Shard {
    /// `stride` words for each.
    pub states: Vec<u64>,
    pub stride: usize,
    pub counts: Counts,
}

impl Shard {
    pub fn empty(stride: usize, limbs: usize) -> Self {
        Self { states: Vec::new(), stride, counts: Counts::zeros(0, limbs) }
    }

    pub fn len(&self) -> usize {
        self.states.len() / self.stride
    }

    #[inline(always)]
    pub fn state(&self, at: usize) -> &[u64] {
        &self.states[at * self.stride..][..self.stride]
    }

    pub fn bytes(&self) -> usize {
        self.states.capacity() * size_of::<u64>() + self.counts.bytes()
    }

    /// Makes room for so many states in all.
    pub fn reserve(&mut self, len: usize) -> Result<()> {
        reserve(&mut self.states, len, self.stride)?;
        reserve(&mut self.counts.data, len, self.counts.limbs)
    }

    /// The count has no more limbs than the shard's.
    #[inline(always)]
    pub fn push(&mut self, state: &[u64], count: &[u64]) {
        state.iter().for_each(|&word| self.states.push(word));
        for limb in 0..self.counts.limbs {
            self.counts.data.push(count.get(limb).copied().unwrap_or(0));
        }
    }
}

fn reserve(words: &mut Vec<u64>, states: usize, each: usize) -> Result<()> {
    u32::try_from(states).map_err(|_| super::too_many_states())?;
    words.try_reserve_exact(states * each - words.len()).map_err(system_refused)
}

/// The same with some room to spare, within the budget.
fn grow(words: &mut Vec<u64>, states: usize, each: usize, holdings: &Holdings) -> Result<()> {
    if states * each <= words.capacity() {
        return Ok(());
    }
    holdings.take(((states + states / 4) * each - words.capacity()) * size_of::<u64>())?;
    reserve(words, states + states / 4, each)
}

/// Builds a shard's successors, within the budget.
pub struct Merger<'a> {
    holdings: &'a Holdings<'a>,
    next: StateSet,
    counts: Counts,
    numbers: Vec<u32>,
    /// If set, counts are residues of one limb.
    modulus: Option<u128>,
    pub lost: Lost,
}

impl<'a> Merger<'a> {
    pub fn new(stride: usize, modulus: Option<u128>, holdings: &'a Holdings<'a>) -> Self {
        let (next, counts) = (StateSet::new(stride), Counts::zeros(0, 1));
        Self { holdings, next, counts, numbers: Vec::new(), modulus, lost: Lost::default() }
    }

    pub fn begin(&mut self, from: &Shard, factors: Option<&Factors>) {
        self.holdings.give_back(self.next.clear(from.len().max(1024)));
        self.counts.data.clear();
        self.counts.limbs = factors.map_or(from.counts.limbs, Factors::limbs);
    }

    /// Finds the number of each state, and gives those that are new a count of 0.
    fn number(&mut self, batch: &Batch) -> Result<()> {
        self.reserve(batch.len)?;
        self.next.number(batch.states(), &mut self.numbers);
        self.counts.data.resize(self.next.len() * self.counts.limbs, 0);
        Ok(())
    }

    /// As `add`, where each run of choices has a factor. The batch was loaded with these states.
    pub fn add_chances(
        &mut self,
        batch: &Batch,
        loaded: Range<usize>,
        from: &Counts,
        factors: &Factors,
    ) -> Result<()> {
        self.number(batch)?;
        factors.add(batch.tags(), &self.numbers, (from, loaded), &mut self.counts, &mut self.lost);
        Ok(())
    }

    /// Adds to each state the count that it came from. The batch was loaded from the state `first` on.
    pub fn add(&mut self, batch: &Batch, first: usize, from: &Counts) -> Result<()> {
        self.number(batch)?;
        let origins = batch.tags().iter().map(|tag| first + usize::from(tag.origin));
        let mut pairs = self.numbers.iter().map(|&number| number as usize).zip(origins);
        if let Some(modulus) = self.modulus {
            for (number, origin) in pairs {
                let whole = u128::from(self.counts.data[number]) + u128::from(from.data[origin]);
                self.counts.data[number] = whole.checked_sub(modulus).unwrap_or(whole) as u64;
            }
            return Ok(());
        }
        while let Some(carried) = self.counts.add_until_carry(from, &mut pairs) {
            grow(&mut self.counts.data, self.next.len(), self.counts.limbs + 1, self.holdings)?;
            self.counts.carry_out(carried);
        }
        Ok(())
    }

    /// Replaces a shard by its successors. Exchanging the two would make all as large as the largest.
    pub fn finish(&mut self, shard: &mut Shard) -> Result<()> {
        let (states, Counts { data, limbs }) = (&self.next.states, &self.counts);
        if states.len() > shard.states.capacity() || data.len() > shard.counts.data.capacity() {
            let old = std::mem::replace(shard, Shard::empty(self.next.stride, *limbs)).bytes();
            self.holdings.give_back(old);
            self.holdings.take((states.len() + data.len()) * size_of::<u64>())?;
            shard.reserve(self.next.len())?;
        }
        shard.states.clone_from(states);
        shard.counts.data.clone_from(data);
        shard.counts.limbs = *limbs;
        Ok(())
    }

    /// Makes room for `more` states, so that adding them allocates nothing.
    fn reserve(&mut self, more: usize) -> Result<()> {
        let (StateSet { states, stride, index }, holdings) = (&mut self.next, self.holdings);
        let len = index.len() + more;
        grow(states, len, *stride, holdings)?;
        grow(&mut self.counts.data, len, self.counts.limbs, holdings)?;
        if len > index.capacity() {
            // The old index lives until the new one, of about twice its size, is filled.
            let old = index.allocation_size();
            holdings.take(2 * old)?;
            index.try_reserve(more, hash_of(states, *stride)).map_err(system_refused)?;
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
