//! One table for all the layouts of some cells. Its words are visited by their number of high
//! stones, and two such layers are held.
//!
//! A word keeps its moves from each high square that is empty. Just one word of the next layer
//! reads each of them: the one that has a stone there. Words are ranked by their empty squares, so
//! for each square the readers come in the order of the writers, and its moves are one stream.

use std::slice::{Iter, IterMut};
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use gridcount_kernel::pages;
use gridcount_kernel::vector::with_bit_instructions;

use super::word::{CensusWord, LOW_CELLS, Onward, Slicing, Ways};
use crate::base::{Bits, Result};
use crate::engine::{Ranking, advance};
use crate::family::Stones;
use crate::run::Context;

const WORDS_PER_TASK: usize = 1 << 11;
const WORDS_AHEAD: usize = 32;

/// By number of low stones: the bits of those sets.
const WITH_LOW_STONES: [u64; LOW_CELLS + 1] = {
    let (mut masks, mut bit) = ([0; LOW_CELLS + 1], 0_u64);
    while bit < 64 {
        masks[bit.count_ones() as usize] |= 1 << bit;
        bit += 1;
    }
    masks
};

#[derive(Default)]
pub struct ByStones {
    /// By number of stones.
    pub clearable: Vec<u64>,
    pub puzzles: Vec<u64>,
    pub clean_puzzles: u64,
    /// The puzzles that were asked for, as sets of cells, in no order.
    pub kept: Vec<Bits<1>>,
}

impl ByStones {
    fn new(cells: usize) -> Self {
        let zeros = vec![0; cells + LOW_CELLS + 1];
        Self { clearable: zeros.clone(), puzzles: zeros, ..Self::default() }
    }

    fn absorb(&mut self, other: Self) {
        self.clearable.iter_mut().zip(other.clearable).for_each(|(sum, more)| *sum += more);
        self.puzzles.iter_mut().zip(other.puzzles).for_each(|(sum, more)| *sum += more);
        self.clean_puzzles += other.clean_puzzles;
        self.kept.extend(other.kept);
    }
}

/// The size of each of the two layers, in moves.
fn widest_layer(cells: usize) -> f64 {
    let high = cells.saturating_sub(LOW_CELLS);
    (0..high / 2).fold(high as f64, |size, k| size * (high - 1 - k) as f64 / (k + 1) as f64)
}

pub fn bytes(cells: usize) -> f64 {
    2.0 * widest_layer(cells) * size_of::<Onward>() as f64
}

/// Picks the puzzles that are kept.
pub type Keeps<'a> = &'a (dyn Fn(Bits<1>) -> bool + Sync);

struct CensusTable<'a> {
    grid: &'a Stones<1>,
    slicing: Slicing,
    ranking: Ranking,
    keeps: Keeps<'a>,
}

/// Some words of a layer, in the order of their ranks.
struct WordRun<'a> {
    /// The empty high squares of the next word.
    set: Vec<usize>,
    words: usize,
    /// By high square: the moves to read, and the room for those to write.
    streams: Vec<(Iter<'a, Onward>, IterMut<'a, Onward>)>,
}

/// Tallies every layout of the cells of `grid`. The caller has checked `bytes`.
pub fn tally(grid: &Stones<1>, keeps: Keeps, context: &Context) -> Result<ByStones> {
    let (slicing, cells) = (Slicing::new(grid), grid.cells.len());
    let high = slicing.high.len();
    let table = CensusTable { grid, slicing, ranking: Ranking::new(high, high), keeps };
    let stream = widest_layer(cells).round() as usize / high.max(1);
    let mut memory =
        [pages::zeroed::<Ways>(4 * (high * stream + 1))?, pages::zeroed(4 * (high * stream + 1))?];
    let [mut before, mut layer] = memory.each_mut().map(|ways| {
        // Each `Onward` then fills one line of the cache.
        let skipped = ways.as_ptr().align_offset(size_of::<Onward>()) % 4;
        ways[skipped..].as_chunks_mut::<4>().0
    });
    let (total, done) = (Mutex::new(ByStones::new(cells)), AtomicUsize::new(0));
    for empty in (0..=high).rev() {
        let mut outputs: Vec<&mut [Onward]> = layer.chunks_mut(stream.max(1)).take(high).collect();
        let (words, mut tasks) = (table.ranking.sets(empty), Vec::new());
        for first in (0..words).step_by(WORDS_PER_TASK).rev() {
            let mut set = vec![0; empty];
            table.ranking.unrank(first, &mut set);
            let streams = outputs.iter_mut().enumerate().map(|(square, output)| {
                let written = table.ranking.earlier_with(&set, square);
                let own = output.split_off_mut(written..).expect("the stream fits");
                (before[square * stream + first - written..].iter(), own.iter_mut())
            });
            let (streams, words) = (streams.collect(), WORDS_PER_TASK.min(words - first));
            tasks.push(WordRun { set, words, streams });
        }
        context.for_each(&mut tasks, |task| {
            let tally = with_bit_instructions(
                #[inline(always)]
                || table.fill(task),
            );
            let mut total = total.lock().expect("no task panics");
            total.absorb(tally);
            context.budget.admit(bytes(cells) as usize + 2 * size_of_val(&total.kept[..]))?;
            context.advance(done.fetch_add(task.words, Relaxed) as f64 / (high as f64).exp2())
        })?;
        std::mem::swap(&mut before, &mut layer);
    }
    Ok(total.into_inner().expect("no task panics"))
}

impl CensusTable<'_> {
    #[inline(always)]
    fn fill(&self, WordRun { set, words, streams }: &mut WordRun) -> ByStones {
        let (slicing, mut tally) = (&self.slicing, ByStones::new(self.grid.cells.len()));
        let (mut word, stones) = (slicing.word(), slicing.high.len() - set.len());
        let all = Bits::<1>::of(0..slicing.high.len());
        for done in 0..*words {
            if done % WORDS_AHEAD == 0 {
                // The processor follows too few streams by itself. Here it waits for many lines at once.
                let ahead = streams.iter().flat_map(|stream| stream.0.clone().take(WORDS_AHEAD));
                std::hint::black_box(ahead.fold(0, |any, moves| any | moves[0].some));
            }
            let mut held = Bits::EMPTY;
            for square in (all - Bits::of(set.iter().copied())).members() {
                let cell = slicing.high[square];
                let moves = *streams[square].0.next().expect("the last layer wrote them");
                slicing.lay(&mut word, cell, moves, stones == 1);
                held = held.with(cell);
            }
            set.iter().for_each(|&square| slicing.clear(&mut word, slicing.high[square]));
            slicing.finish(&mut word, stones == 0);
            for &square in &*set {
                *streams[square].1.next().expect("the stream fits") =
                    word.moves[slicing.high[square]];
            }
            self.count(&word, held, stones, &mut tally);
            if !set.is_empty() {
                advance(set);
            }
        }
        tally
    }

    #[inline(always)]
    fn count(&self, word: &CensusWord, held: Bits<1>, stones: usize, tally: &mut ByStones) {
        let (cells, low) = (self.grid.cells.len(), &self.slicing.low);
        let answers = word.starts[..cells].iter().fold(Ways::default(), |sum, &ways| sum + ways);
        let mut unique = answers.some & !answers.many;
        for (more, mask) in WITH_LOW_STONES.into_iter().enumerate() {
            tally.clearable[stones + more] += u64::from((answers.some & mask).count_ones());
            // One stone is no puzzle.
            unique &= if stones + more < 2 { !mask } else { !0 };
        }
        for first in 0..if unique == 0 { 0 } else { cells } {
            for bit in Bits([word.starts[first].some & unique]).members() {
                let layout = held | Bits::of(Bits([bit as u64]).members().map(|at| low[at]));
                tally.puzzles[layout.len()] += 1;
                tally.clean_puzzles += u64::from(has_clean_answer(self.grid, layout, first));
                tally.kept.extend((self.keeps)(layout).then_some(layout));
            }
        }
    }
}

/// Whether some answer from `first` has no fly-over, so that each move joins two neighbours of the
/// layout as it began.
pub fn has_clean_answer(grid: &Stones<1>, layout: Bits<1>, first: usize) -> bool {
    /// `ends` are the stones with one neighbour left, each of which can only be the last.
    fn finishes(neighbours: &[Bits<1>; 64], at: usize, left: Bits<1>, mut ends: Bits<1>) -> bool {
        let picks = neighbours[at] & left;
        ends = ends
            | Bits::of(picks.members().filter(|&stone| !(neighbours[stone] & left).has_several()));
        let can_follow = |stone: usize| {
            let ends = ends.without(stone);
            !ends.has_several() && finishes(neighbours, stone, left.without(stone), ends)
        };
        left.is_empty() || picks.members().any(can_follow)
    }
    let mut neighbours = [Bits::EMPTY; 64];
    for stone in layout.members() {
        let [up, left, right, down] = grid.nearest(stone, layout);
        neighbours[stone] = up | left | right | down;
    }
    let left = layout.without(first);
    let ends = Bits::of(left.members().filter(|&at| !neighbours[at].has_several()));
    finishes(&neighbours, first, left, ends)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::family::Layout;

    /// A census finds no clean puzzle, so only here can the trace be seen to find a clean answer.
    #[test]
    fn the_trace_finds_just_the_clean_answers() {
        fn is_clean(grid: &Stones<1>, layout: Bits<1>, at: usize, left: Bits<1>) -> bool {
            let mut picks =
                grid.nearest(at, layout).into_iter().flat_map(|next| (next & left).members());
            left.is_empty() || picks.any(|next| is_clean(grid, layout, next, left.without(next)))
        }
        let grid = Stones::new(&Layout { rows: 3, cols: 4, stones: (0..12).collect() }, false);
        let mut clean = 0;
        for layout in (1..1 << 12).map(|bits| Bits([bits])) {
            for first in layout.members() {
                let expected = is_clean(&grid, layout, first, layout.without(first));
                let found = has_clean_answer(&grid, layout, first);
                assert_eq!(found, expected, "{layout:?} from {first}");
                clean += usize::from(expected);
            }
        }
        assert!(clean > 1000);
    }
}
