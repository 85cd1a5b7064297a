//! Distinct states, numbered in the order in which they were met. So nothing depends on a hash, and
//! relatives stay together.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;
use hashbrown::hash_table::{Entry, HashTable};

pub struct StateSet {
    /// `stride` words for each.
    pub states: Vec<u64>,
    pub stride: usize,
    pub index: HashTable<u32>,
}

impl StateSet {
    pub fn new(stride: usize) -> Self {
        Self { states: Vec::new(), stride, index: HashTable::new() }
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// Replaces the contents of `numbers` by the number of each state. Those that are new are added.
    pub fn number(&mut self, states: &[u64], numbers: &mut Vec<u32>) {
        numbers.resize(states.len() / self.stride, 0);
        match self.stride {
            1 => self.number_by::<1>(states, numbers),
            2 => self.number_by::<2>(states, numbers),
            3 => self.number_by::<3>(states, numbers),
            4 => self.number_by::<4>(states, numbers),
            _ => self.number_by::<0>(states, numbers),
        }
    }

    /// With a constant stride, comparing and copying are unrolled. 0 stands for any other.
    fn number_by<const STRIDE: usize>(&mut self, states: &[u64], numbers: &mut [u32]) {
        let Self { states: own, index, stride } = self;
        let stride = || if STRIDE > 0 { STRIDE } else { *stride };
        for (state, number) in states.chunks_exact(stride()).zip(numbers) {
            let is_it =
                |&other: &u32| own[other as usize * stride()..][..stride()] == state[..stride()];
            *number = match index.entry(hash(&state[..stride()]), is_it, hash_of(own, stride())) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(free) => {
                    own.extend_from_slice(&state[..stride()]);
                    *free.insert((own.len() / stride() - 1) as u32).get()
                }
            };
        }
    }

    /// Starts again. Clearing costs as much as the index is large, so one that is far larger than
    /// what is `expected` is dropped. Gives the bytes that this frees.
    pub fn clear(&mut self, expected: usize) -> usize {
        self.states.clear();
        if self.index.capacity() > 16 * expected {
            return std::mem::take(&mut self.index).allocation_size();
        }
        self.index.clear();
        0
    }

    /// Allows for the moment at which an index doubles, which they do one at a time.
    pub fn bytes_of_all(all: &[Self]) -> usize {
        let indices = || all.iter().map(|own| own.index.allocation_size());
        let states: usize = all.iter().map(|own| own.states.capacity() * size_of::<u64>()).sum();
        states + indices().sum::<usize>() + 2 * indices().max().unwrap_or(0)
    }
}

#[inline(always)]
pub fn hash(state: &[u64]) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    state.iter().for_each(|&word| hasher.write_u64(word));
    hasher.finish()
}

/// For an index that grows.
#[inline(always)]
pub fn hash_of(states: &[u64], stride: usize) -> impl Fn(&u32) -> u64 {
    move |&number| hash(&states[number as usize * stride..][..stride])
}
