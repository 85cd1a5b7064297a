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
        // Allows for the moment at which the table doubles.
        self.states.capacity() * size_of::<S>() + 3 * self.numbers.allocation_size()
    }
}
