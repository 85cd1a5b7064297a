//! States, numbered in the order in which they were met, so that nothing depends on a hash.

use std::hash::Hash;

use hashbrown::HashMap;

pub struct Numbered<S> {
    pub states: Vec<S>,
    pub numbers: HashMap<S, u32>,
}

impl<S: Copy + Eq + Hash> Numbered<S> {
    pub fn new() -> Self {
        Self { states: Vec::new(), numbers: HashMap::new() }
    }

    #[inline(always)]
    pub fn number(&mut self, state: S) -> u32 {
        *self.numbers.entry(state).or_insert_with(|| {
            self.states.push(state);
            self.states.len() as u32 - 1
        })
    }

    /// Starts again. Clearing costs as much as the table is large, so a table that is far larger
    /// than what is `expected` is dropped.
    pub fn clear(&mut self, expected: usize) {
        if self.numbers.capacity() > 16 * expected.max(64) {
            self.numbers = HashMap::new();
        }
        self.numbers.clear();
        self.states.clear();
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_of_all(std::slice::from_ref(self))
    }

    /// Allows for the moment at which a table doubles, which they do one at a time.
    pub fn bytes_of_all(all: &[Self]) -> usize {
        let tables = || all.iter().map(|own| own.numbers.allocation_size());
        let states: usize = all.iter().map(|own| own.states.capacity() * size_of::<S>()).sum();
        states + tables().sum::<usize>() + 2 * tables().max().unwrap_or(0)
    }
}
