//! The kernel's unit of arithmetic, and its sums over whole blocks.
//!
//! Loops count with an index, as the web page's build for size inlines no iterator adaptor.
#![allow(clippy::needless_range_loop)]

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::table::MoveTable;

/// Evaluates `$work` with the best vectors that the processor has. SSE4.2 is not worth a copy of the kernel.
macro_rules! dispatch {
    ($simd:ident => $work:expr) => {
        match fearless_simd::Level::new() {
            #[cfg(target_arch = "x86_64")]
            level => $crate::vector::dispatch!(level, $simd => $work; as_avx512 as_avx2 as_sse2),
            #[cfg(not(target_arch = "x86_64"))]
            level => fearless_simd::dispatch!(level, $simd => $work),
        }
    };
    ($level:ident, $simd:ident => $work:expr; $($kind:ident)+) => {
        $(if let Some($simd) = $level.$kind() { $simd.vectorize(#[inline(always)] || $work) } else)+ {
            unreachable!("every x86-64 has SSE2")
        }
    };
}
pub(crate) use dispatch;

pub const LANES: usize = 4;

/// A vector at rest. Aligned, so that none straddles two cache lines.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
pub struct Lanes(pub [u64; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> u64x4<S> {
        self.0.simd_into(simd)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, vector: u64x4<S>) {
        self.0 = vector.into();
    }
}

#[inline(always)]
pub fn transposed<S: Simd>([a, b, c, d]: [u64x4<S>; LANES]) -> [u64x4<S>; LANES] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
    let ((first, second), (third, fourth)) =
        (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    [first, second, third, fourth]
}

#[inline(always)]
pub fn add<S: Simd>(simd: S, to: &mut [Lanes], from: &[Lanes]) {
    for at in 0..to.len().min(from.len()) {
        let sum = to[at].get(simd) + from[at].get(simd);
        to[at].set(sum);
    }
}

#[inline(always)]
pub fn add_both<S: Simd>(simd: S, to: &mut [Lanes], a: &[Lanes], b: &[Lanes]) {
    let (a, b) = (&a[..to.len()], &b[..to.len()]);
    for at in 0..to.len() {
        let sum = to[at].get(simd) + a[at].get(simd) + b[at].get(simd);
        to[at].set(sum);
    }
}

/// Adds to each word of `to` its sources in `from`, or sets it to their sum.
#[inline(always)]
pub fn gather<S: Simd, const OVERWRITE: bool>(
    simd: S,
    to: &mut [Lanes],
    from: &[Lanes],
    table: &MoveTable,
) {
    let (to, from) = (&mut to[..table.target_len()], &from[..table.source_len()]);
    for fan_in in usize::from(!OVERWRITE)..table.rows().len() {
        let rows = &table.rows()[fan_in];
        // SAFETY: `to` and `from` were just cut to the lengths that bound the table's indices.
        #[allow(unsafe_code)]
        unsafe {
            // A constant length unrolls the short rows, which are nearly all of them.
            match fan_in {
                1 => gather_rows::<S, OVERWRITE>(simd, to, from, rows, 1),
                2 => gather_rows::<S, OVERWRITE>(simd, to, from, rows, 2),
                3 => gather_rows::<S, OVERWRITE>(simd, to, from, rows, 3),
                4 => gather_rows::<S, OVERWRITE>(simd, to, from, rows, 4),
                _ => gather_rows::<S, OVERWRITE>(simd, to, from, rows, fan_in),
            }
        }
    }
}

/// # Safety
/// Each row must be an index into `to`, and then `fan_in` indices into `from`.
#[inline(always)]
#[allow(unsafe_code)]
unsafe fn gather_rows<S: Simd, const OVERWRITE: bool>(
    simd: S,
    to: &mut [Lanes],
    from: &[Lanes],
    mut rows: &[u32],
    fan_in: usize,
) {
    while let Some((row, rest)) = rows.split_at_checked(fan_in + 1) {
        // SAFETY: promised by the caller.
        let target = unsafe { to.get_unchecked_mut(row[0] as usize) };
        let mut sum = if OVERWRITE { &Lanes::ZERO } else { &*target }.get(simd);
        for &source in &row[1..] {
            // SAFETY: promised by the caller.
            sum += unsafe { from.get_unchecked(source as usize) }.get(simd);
        }
        target.set(sum);
        rows = rest;
    }
}

/// Runs `work`, which must be inlined, with the instructions that count and find bits if there are any.
#[inline(always)]
pub fn with_bit_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return avx2.vectorize(work);
    }
    work()
}

/// Takes in `from` with `score` more, where each lane has its score from the bit `shift` on. The
/// better of two lanes stays, and equally good ones add up. A table has one source at most for each target.
#[inline(always)]
pub fn keep_best<S: Simd>(
    simd: S,
    to: &mut [Lanes],
    from: &[Lanes],
    table: Option<&MoveTable>,
    [score, shift]: [u32; 2],
    overwrite: bool,
) {
    let (zero, scores, score) =
        (Lanes::ZERO.get(simd), u64::MAX << shift, u64::from(score) << shift);
    let pairs =
        table.map(|table| table.rows().get(1).map_or(&[][..], |rows| rows.as_chunks::<2>().0));
    if overwrite && let Some(table) = table {
        table.rows()[0].iter().for_each(|&target| to[target as usize] = Lanes::ZERO);
    }
    for at in 0..pairs.map_or(to.len(), <[_]>::len) {
        let [target, source] =
            pairs.map_or([at; 2], |pairs| [pairs[at][0] as usize, pairs[at][1] as usize]);
        let new = from[source].get(simd);
        let new = new.simd_eq(zero).select(zero, new + score);
        let old = if overwrite { zero } else { to[target].get(simd) };
        let better = old.simd_lt(new).select(new, old);
        to[target].set(((old ^ new) & scores).simd_eq(zero).select(old + (new & !scores), better));
    }
}
