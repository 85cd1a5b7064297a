//! One layer of the table, and how it follows from the one before.
//!
//! A set's row has an entry for each of its dots, in order. Each entry is a sum over one row of
//! the layer before, so threads share nothing that they write.

use std::ops::Add;
use std::sync::Mutex;

use bytemuck::Zeroable;
use dashu_int::UBig;

use super::ranking::{self, Ranking};
use crate::bits::Bits;
use crate::engine::{Context, pages};
use crate::error::Result;
use crate::family::Lock;

/// 12!, 20! and 34! are the largest factorials that fit 32, 64 and 128 bits.
const MAX_SHORT: usize = 13;
const MAX_MEDIUM: usize = 21;
pub const MAX_LENGTH: usize = 35;

/// A few milliseconds of work.
const SETS_PER_TASK: usize = 1 << 13;

pub enum Layer {
    Short(Box<[u32]>),
    Medium(Box<[u64]>),
    Long(Box<[u128]>),
}

impl Default for Layer {
    fn default() -> Self {
        Self::Short(Box::default())
    }
}

impl Layer {
    pub fn entry_bytes(length: usize) -> usize {
        4 << (usize::from(length > MAX_SHORT) + usize::from(length > MAX_MEDIUM))
    }
}

trait Entry:
    Copy + Default + Send + Sync + Zeroable + Add<Output = Self> + From<bool> + Into<u128>
{
}
impl Entry for u32 {}
impl Entry for u64 {}
impl Entry for u128 {}

pub struct Stage<'a, const N: usize> {
    pub lock: &'a Lock<N>,
    pub ranking: &'a Ranking,
    pub context: &'a Context,
    /// The dots in each pattern of the new layer, and whether that layer is stored.
    pub length: usize,
    pub kept: bool,
    /// The share of the whole count that is done, and the share that this stage is.
    pub done: f64,
    pub share: f64,
}

impl<const N: usize> Stage<'_, N> {
    /// The next layer, and how many of its patterns are accepted.
    pub fn extend(&self, before: &Layer) -> Result<(Layer, UBig)> {
        match before {
            Layer::Short(rows) if self.length <= MAX_SHORT => self.fill(rows, Layer::Short),
            Layer::Short(rows) => self.fill(rows, Layer::Medium),
            Layer::Medium(rows) if self.length <= MAX_MEDIUM => self.fill(rows, Layer::Medium),
            Layer::Medium(rows) => self.fill(rows, Layer::Long),
            Layer::Long(rows) => self.fill(rows, Layer::Long),
        }
    }

    fn fill<A: Entry, B: Entry + From<A>>(
        &self,
        before: &[A],
        layer: fn(Box<[B]>) -> Layer,
    ) -> Result<(Layer, UBig)> {
        let sets = self.ranking.sets(self.length);
        let mut rows = pages::zeroed(if self.kept { sets.saturating_mul(self.length) } else { 0 })?;
        let tasks = Mutex::new((
            (0..sets).step_by(SETS_PER_TASK),
            rows.chunks_mut(SETS_PER_TASK * self.length),
        ));
        let next_task = || {
            let (starts, chunks) = &mut *tasks.lock().expect("no holder of this lock panics");
            Some((starts.next()?, chunks.next()))
        };
        let threads = if sets > SETS_PER_TASK { self.context.threads() } else { 1 };
        let mut totals = vec![UBig::ZERO; threads];
        self.context.for_each(&mut totals, |total| {
            while let Some((start, rows)) = next_task() {
                let ranks = start..sets.min(start.saturating_add(SETS_PER_TASK));
                let done = self.done + self.share * ranks.end as f64 / sets as f64;
                *total += self.fill_rows(before, ranks, rows);
                self.context.advance(done)?;
            }
            Ok(())
        })?;
        Ok((layer(rows), totals.into_iter().sum()))
    }

    fn fill_rows<A: Entry, B: Entry + From<A>>(
        &self,
        before: &[A],
        ranks: std::ops::Range<usize>,
        mut rows: Option<&mut [B]>,
    ) -> UBig {
        let length = self.length;
        let mut set = vec![0; length];
        self.ranking.unrank(ranks.start, &mut set);
        let mut smaller_sets = vec![0; length];
        let (mut accepted, mut carries) = (0_u128, 0_u64);
        for row in 0..ranks.len() {
            let used = Bits::<N>::of(set.iter().copied());
            self.ranking.ranks_without_each(&set, &mut smaller_sets);
            for (at, &dot) in set.iter().enumerate() {
                let strokes = self.lock.strokes_to(dot);
                let add_if_legal = |sum: B, (&from, &patterns): (&usize, &A)| {
                    let legal = used.contains_all(&strokes[from]);
                    sum + std::hint::select_unpredictable(legal, B::from(patterns), B::default())
                };
                let shorter = &before[smaller_sets[at] * (length - 1)..][..length - 1];
                let alone = B::from(length == 1 && self.lock.may_start(dot));
                let from_lower = set[..at].iter().zip(shorter).fold(alone, add_if_legal);
                let patterns =
                    set[at + 1..].iter().zip(&shorter[at..]).fold(from_lower, add_if_legal);
                if let Some(rows) = &mut rows {
                    rows[row * length + at] = patterns;
                }
                if self.lock.accepts(&used, dot) {
                    let carried;
                    (accepted, carried) = accepted.overflowing_add(patterns.into());
                    carries += u64::from(carried);
                }
            }
            ranking::advance(&mut set);
        }
        (UBig::from(carries) << 128) + accepted
    }
}
