//! Which words from above make one whole route with which words from below.
//!
//! A far word is read from its last symbol, as moves on the near words: each of its arcs joins two
//! plugs, and each of its strands to an end finishes one. The pair is a route if only the last move
//! completes it. Far words that end alike share those moves, so for k arcs the work grows as 5.3^k,
//! where the pairs that close (the meanders) grow as 12.3^k.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Simd;
use hashbrown::HashMap;

use super::table::{MoveTable, Tables};
use super::vector::{self, Lanes};
use super::words::{CLOSE, END, Move, Reach, Word, Words, symbol};

/// From so few near words on, one table does all the moves that are left.
const FEW_WORDS: u64 = 42;

/// Sums, for each far word, the counts of the near words that close it.
pub struct Closing {
    /// Each table sets a buffer from another: where the source starts, and where the target.
    gathers: Vec<(Arc<MoveTable>, usize, usize)>,
    /// Where in the scratch space the near counts go, and where the sums are left.
    pub near: Range<usize>,
    pub sums: Range<usize>,
    pub scratch_len: usize,
}

/// How far a far word has been read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ReadSoFar {
    unread: u8,
    /// The arcs that are open, each of which still has a plug in the near words.
    depth: u8,
    near: Words,
}

impl ReadSoFar {
    /// Takes in the next symbol. If the far side is `mirrored`, its last symbol is at the left.
    fn read(&mut self, far: Word, mirrored: bool) -> Option<Move> {
        self.unread -= 1;
        let (plugs, depth) = (self.near.plugs, self.depth);
        match symbol(far, self.unread) {
            CLOSE => {
                self.depth += 1;
                None
            }
            END => {
                let reach = if depth == 0 { Reach::Outer } else { Reach::Inner };
                self.near = Words { plugs: plugs - 1, class: self.near.class.with_end(reach) };
                Some(Move::Finish(if mirrored { depth } else { plugs - 1 - depth }))
            }
            _ => {
                (self.depth, self.near.plugs) = (depth - 1, plugs - 2);
                Some(Move::Join(if mirrored { depth - 1 } else { plugs - 1 - depth }))
            }
        }
    }
}

struct Compiler<'a> {
    closing: Closing,
    mirrored: bool,
    tables: &'a Tables,
    endings: HashMap<(ReadSoFar, Vec<Word>), Arc<MoveTable>>,
}

impl Closing {
    /// The two classes must have between them the ends of one route.
    pub fn new(near: Words, far: Words, mirrored: bool, tables: &Tables) -> Self {
        let (far_len, near_len) = (far.len() as usize, near.len() as usize);
        let (sums, counts) = (0..far_len, far_len..far_len + near_len);
        let closing = Self { gathers: Vec::new(), scratch_len: counts.end, near: counts, sums };
        let mut compiler = Compiler { closing, mirrored, tables, endings: HashMap::new() };
        let start = ReadSoFar { unread: far.plugs, depth: 0, near };
        compiler.read(&tables.list(far), start, far_len, 0);
        compiler.closing
    }

    /// No sum holds a near count twice, so they grow by at most the number of near words.
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, scratch: &mut [Lanes]) {
        for (table, from, to) in &self.gathers {
            let ranges = [*from..from + table.source_len(), *to..to + table.target_len()];
            let [from, to] = scratch.get_disjoint_mut(ranges).expect("buffers do not overlap");
            vector::gather::<S, true>(simd, to, from, table);
        }
    }
}

impl Compiler<'_> {
    /// `far` holds the words that have been read alike. The near counts are at `from`, and their
    /// sums go to `to`.
    fn read(&mut self, far: &[Word], reading: ReadSoFar, from: usize, mut to: usize) {
        if reading.near.len() <= FEW_WORDS {
            let table = self.ending(far, reading);
            return self.closing.gathers.push((table, from, to));
        }
        let next = reading.unread - 1;
        for alike in far.chunk_by(|&a, &b| symbol(a, next) == symbol(b, next)) {
            let (mut later, mut counts) = (reading, from);
            if let Some(change) = later.read(alike[0], self.mirrored) {
                let table = self.tables.get(change, reading.near, later.near);
                counts += table.source_len();
                let closing = &mut self.closing;
                closing.scratch_len = closing.scratch_len.max(counts + table.target_len());
                closing.gathers.push((table, from, counts));
            }
            self.read(alike, later, counts, to);
            to += alike.len();
        }
    }

    fn ending(&mut self, far: &[Word], reading: ReadSoFar) -> Arc<MoveTable> {
        let unread = far.iter().map(|word| word & ((1 << (2 * reading.unread)) - 1)).collect();
        let ending = self.endings.entry((reading, unread)).or_insert_with(|| {
            let near = self.tables.list(reading.near);
            let mut pairs = Vec::new();
            for (&word, target) in far.iter().zip(0..) {
                let mut rest = reading;
                let mut moves: Vec<Move> =
                    (0..reading.unread).filter_map(|_| rest.read(word, self.mirrored)).collect();
                // The last move leaves no plug, so it completes whatever is still open.
                moves.pop();
                let closes = |word| moves.iter().try_fold(word, |word, change| change.apply(word));
                let sources = near.iter().zip(0..).filter(|(word, _)| closes(**word).is_some());
                pairs.extend(sources.map(|(_, source)| (target, source)));
            }
            Arc::new(MoveTable::of_pairs(pairs, near.len(), far.len()))
        });
        ending.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::super::words::Class;
    use super::*;
    use crate::vector::dispatch;

    /// OEIS A005315.
    #[test]
    fn the_pairs_that_close_are_the_meanders() {
        let meanders = [1, 2, 8, 42, 262, 1828, 13820, 110_954];
        for (arcs, meanders) in (1..).zip(meanders) {
            for mirrored in [false, true] {
                let words = Words { plugs: 2 * arcs, class: Class::NO_ENDS };
                let closing = Closing::new(words, words, mirrored, &Tables::default());
                let mut scratch = vec![Lanes([1; 4]); closing.scratch_len];
                dispatch!(simd => closing.run(simd, &mut scratch));
                let pairs: u64 = scratch[closing.sums].iter().map(|sum| sum.0[0]).sum();
                assert_eq!(pairs, meanders);
            }
        }
    }
}
