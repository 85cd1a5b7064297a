//! Moves as sparse matrices, which all masks share.

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock};

use hashbrown::HashMap;

use super::words::{Move, Word, Words};

/// A move as a sparse matrix of zeros and ones, from one block to another.
#[derive(Debug)]
pub struct MoveTable {
    source_len: usize,
    target_len: usize,
    /// `rows[k]` lists the targets that have k sources, each followed by its sources. Loops over
    /// rows of one length have no branch to mispredict.
    rows: Vec<Vec<u32>>,
}

impl MoveTable {
    fn new(change: Move, sources: &[Word], targets: &[Word]) -> Self {
        // A word that leaves the target's class cannot occur on a board, so its count is 0.
        let target_of = |&word| targets.binary_search(&change.apply(word)?).ok();
        let pair = |(word, source)| Some((target_of(word)? as u32, source));
        let pairs = sources.iter().zip(0..).filter_map(pair).collect();
        Self::of_pairs(pairs, sources.len(), targets.len())
    }

    /// From the target and the source of each 1.
    pub fn of_pairs(mut pairs: Vec<(u32, u32)>, source_len: usize, target_len: usize) -> Self {
        assert!(pairs.iter().all(|pair| (pair.1 as usize) < source_len));
        pairs.sort_unstable();
        let mut rows = vec![Vec::new()];
        let mut rest = &pairs[..];
        for target in 0..target_len as u32 {
            let fan_in = rest.iter().take_while(|pair| pair.0 == target).count();
            rows.resize(rows.len().max(fan_in + 1), Vec::new());
            rows[fan_in].push(target);
            rows[fan_in].extend(rest[..fan_in].iter().map(|pair| pair.1));
            rest = &rest[fan_in..];
        }
        rows.iter_mut().for_each(Vec::shrink_to_fit);
        Self { source_len, target_len, rows }
    }

    fn transposed(&self) -> Self {
        let rows = self.rows.iter().enumerate().flat_map(|(fan_in, rows)| rows.chunks(fan_in + 1));
        let pairs = rows.flat_map(|row| row[1..].iter().map(|&source| (source, row[0])));
        Self::of_pairs(pairs.collect(), self.target_len, self.source_len)
    }

    pub fn source_len(&self) -> usize {
        self.source_len
    }

    pub fn target_len(&self) -> usize {
        self.target_len
    }

    /// Every target in these is below `target_len`, and every source below `source_len`.
    pub fn rows(&self) -> &[Vec<u32>] {
        &self.rows
    }

    /// The most sources of any target.
    pub fn fan_in(&self) -> u64 {
        self.rows.len() as u64 - 1
    }
}

type Cache<K, V> = Mutex<HashMap<K, Arc<OnceLock<Arc<V>>>>>;

/// The tables of one run, each built once, by the first thread that wants it.
#[derive(Default)]
pub struct Tables {
    lists: Cache<Words, Vec<Word>>,
    tables: Cache<(Move, Words, Words), MoveTable>,
    transposed: Cache<(Move, Words, Words), MoveTable>,
}

impl Tables {
    pub fn list(&self, words: Words) -> Arc<Vec<Word>> {
        built_once(&self.lists, words, || words.list())
    }

    pub fn get(&self, change: Move, from: Words, to: Words) -> Arc<MoveTable> {
        let build = || MoveTable::new(change, &self.list(from), &self.list(to));
        built_once(&self.tables, (change, from, to), build)
    }

    /// Gives each word the count of the word that the move makes of it.
    pub fn back(&self, change: Move, from: Words, to: Words) -> Arc<MoveTable> {
        let build = || MoveTable::new(change, &self.list(from), &self.list(to)).transposed();
        built_once(&self.transposed, (change, from, to), build)
    }
}

fn built_once<K: Eq + Hash, V>(slots: &Cache<K, V>, key: K, build: impl FnOnce() -> V) -> Arc<V> {
    let slot = slots.lock().expect("no holder of this lock panics").entry(key).or_default().clone();
    slot.get_or_init(|| Arc::new(build())).clone()
}
