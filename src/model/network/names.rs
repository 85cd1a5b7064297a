//! Finds a vertex by its name, which is held once.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// Each vertex with a part of its name's hash, so that growing reads no name.
#[derive(Clone, Debug, Default)]
pub struct NameIndex {
    table: HashTable<[u32; 2]>,
    hasher: RandomState,
}

fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl NameIndex {
    pub fn get(&self, names: &[String], name: &str) -> Option<u32> {
        let hash = self.hasher.hash_one(name) as u32;
        let is_it = |&[own, vertex]: &[u32; 2]| own == hash && names[vertex as usize] == name;
        self.table.find(widened(hash), is_it).map(|&[_, vertex]| vertex)
    }

    /// For a name that is not there yet.
    pub fn add(&mut self, name: &str, vertex: u32) {
        let hash = self.hasher.hash_one(name) as u32;
        self.table.insert_unique(widened(hash), [hash, vertex], |&[own, _]| widened(own));
    }
}

/// It follows from the names, which are compared themselves.
impl PartialEq for NameIndex {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for NameIndex {}
