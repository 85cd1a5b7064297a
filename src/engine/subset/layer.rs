//! One layer of the table, and how it follows from the one before.
//!
//! A class's row has an entry for each dot of its least set, in order. Each entry is a sum over one
//! row of the layer before, so threads share nothing that they write.

use std::ops::{Add, Range};

use bytemuck::Pod;
use dashu_int::UBig;
use gridcount_kernel::pages;
use gridcount_kernel::vector::with_bit_instructions;

use super::classes::{ClassIndex, SETS_PER_TASK, SymmetryGroup};
use super::ranking::{ByteRanking, Ranking};
use crate::base::{Bits, Result};
use crate::family::Lock;
use crate::run::{Context, Progress};

/// 12!, 20! and 34! are the largest factorials that fit 32, 64 and 128 bits.
const MAX_SHORT: usize = 13;
const MAX_MEDIUM: usize = 21;
pub const MAX_LENGTH: usize = 35;

pub enum LayerRows {
    Short(Box<[u32]>),
    Medium(Box<[u64]>),
    Long(Box<[u128]>),
}

/// Evaluates `$body` with the entries of some rows, whatever their type.
macro_rules! with_entries {
    ($rows:expr, $entries:ident => $body:expr) => {
        match $rows {
            LayerRows::Short($entries) => $body,
            LayerRows::Medium($entries) => $body,
            LayerRows::Long($entries) => $body,
        }
    };
}
pub(super) use with_entries;

pub struct Layer {
    pub index: ClassIndex,
    pub rows: LayerRows,
}

impl Layer {
    pub fn entry_bytes(length: usize) -> usize {
        4 << (usize::from(length > MAX_SHORT) + usize::from(length > MAX_MEDIUM))
    }

    /// All zeros, for patterns of so many dots.
    pub fn new(index: ClassIndex, length: usize) -> Result<Self> {
        let entries = index.len.saturating_mul(length);
        let rows = match length {
            _ if length <= MAX_SHORT => LayerRows::Short(pages::zeroed(entries)?),
            _ if length <= MAX_MEDIUM => LayerRows::Medium(pages::zeroed(entries)?),
            _ => LayerRows::Long(pages::zeroed(entries)?),
        };
        Ok(Self { index, rows })
    }
}

trait Tabled: Pod + Send + Sync + Add<Output = Self> + From<bool> + Into<u128> {}
impl Tabled for u32 {}
impl Tabled for u64 {}
impl Tabled for u128 {}

pub struct Extension<'a, const N: usize> {
    pub lock: &'a Lock<N>,
    pub group: &'a SymmetryGroup<N>,
    pub ranking: &'a Ranking,
    pub ranks_by_byte: &'a ByteRanking,
    pub context: &'a Context,
    pub before: &'a Layer,
    /// The dots in each pattern of the new layer.
    pub length: usize,
    pub progress: &'a Progress,
    pub effort: f64,
}

impl<const N: usize> Extension<'_, N> {
    /// Fills the next layer's rows for the sets of these ranks, unless it has none, and says how many
    /// of their patterns are accepted.
    pub fn extend(&self, Layer { index, rows }: &mut Layer, ranks: Range<usize>) -> Result<UBig> {
        use LayerRows::{Long, Medium, Short};
        match (&self.before.rows, rows) {
            (Short(before), Short(rows)) => self.fill(before, index, rows, ranks),
            _ if const { N > 1 } => unreachable!("no memory holds the sets of 13 among 65 dots"),
            (Short(before), Medium(rows)) => self.fill(before, index, rows, ranks),
            (Medium(before), Medium(rows)) => self.fill(before, index, rows, ranks),
            (Medium(before), Long(rows)) => self.fill(before, index, rows, ranks),
            (Long(before), Long(rows)) => self.fill(before, index, rows, ranks),
            _ => unreachable!("entries widen one step at a time"),
        }
    }

    fn fill<A: Tabled, B: Tabled + From<A>>(
        &self,
        before: &[A],
        index: &ClassIndex,
        rows: &mut [B],
        wanted: Range<usize>,
    ) -> Result<UBig> {
        let sets = self.ranking.sets(self.length);
        let rows = &mut rows[index.before(wanted.start) * self.length..];
        let tasks = wanted.clone().step_by(SETS_PER_TASK).scan(rows, |rest, start| {
            let ranks = start..wanted.end.min(start.saturating_add(SETS_PER_TASK));
            let entries = (index.before(ranks.end) - index.before(ranks.start)) * self.length;
            Some((ranks, rest.split_off_mut(..entries)?))
        });
        let threads = if sets > SETS_PER_TASK { self.context.threads() } else { 1 };
        let mut totals = vec![UBig::ZERO; threads];
        self.context.share_out(&mut totals, tasks, |total, (ranks, rows)| {
            let done = match index.len {
                0 => ranks.end as f64 / sets as f64,
                classes => index.before(ranks.end) as f64 / classes as f64,
            };
            *total += with_bit_instructions(
                #[inline(always)]
                || self.fill_rows(before, ranks, rows),
            );
            self.progress.show(self.effort * done, self.context)
        })?;
        Ok(totals.into_iter().sum())
    }

    #[inline(always)]
    fn fill_rows<A: Tabled, B: Tabled + From<A>>(
        &self,
        before: &[A],
        ranks: Range<usize>,
        rows: &mut [B],
    ) -> UBig {
        let Self { lock, group, ranking, ranks_by_byte, length, .. } = *self;
        let mut rows = rows.chunks_mut(length);
        let mut sources = vec![(Bits::EMPTY, 0, 0); length];
        // By the size of the class, a sum and how often it has wrapped.
        let mut accepted = vec![(0_u128, 0_u64); group.order + 1];
        group.least_sets(
            ranking,
            (length, ranks),
            #[inline(always)]
            |_, set, images| {
                // All look-ups first, so that their cache misses overlap.
                for (source, &dot) in sources.iter_mut().zip(set) {
                    let (shorter, image) = group.least_without(images, dot);
                    *source =
                        (shorter, image, self.before.index.before(ranks_by_byte.rank(shorter)));
                    let row = before.as_ptr().wrapping_add(source.2 * (length - 1));
                    pages::prefetch(row.cast());
                    pages::prefetch(row.wrapping_add(length - 1).cast::<u8>().wrapping_sub(1));
                }
                let (mut row, (sum, wraps)) =
                    (rows.next(), &mut accepted[group.class_size(images)]);
                for (at, (&dot, &(shorter, image, class))) in set.iter().zip(&sources).enumerate() {
                    let (strokes, mut rest) = (lock.strokes_to(image), shorter);
                    let mut patterns = B::from(length == 1 && lock.may_start(dot));
                    for &earlier in &before[class * (length - 1)..][..length - 1] {
                        let legal = shorter.contains_all(&strokes[rest.take_least()]);
                        patterns = patterns
                            + std::hint::select_unpredictable(legal, B::from(earlier), B::zeroed());
                    }
                    if let Some(row) = &mut row {
                        row[at] = patterns;
                    }
                    if lock.accepts(&images[0], dot) {
                        let wrapped;
                        (*sum, wrapped) = sum.overflowing_add(patterns.into());
                        *wraps += u64::from(wrapped);
                    }
                }
            },
        );
        let whole =
            |(size, (sum, wraps)): (usize, (u128, u64))| ((UBig::from(wraps) << 128) + sum) * size;
        accepted.into_iter().enumerate().map(whole).sum()
    }
}
