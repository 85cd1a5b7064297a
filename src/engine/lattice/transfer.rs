//! Moves blocks between the store, where each job has a run of numbers, and scratch space, where
//! the jobs' numbers are interleaved.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::arithmetic::Arithmetic;
use super::vector::{LANES, Lanes, transposed};

/// Interleaves a block of each job, restoring every lane's headroom. `below` holds the limbs
/// under those of `own`.
#[inline(always)]
pub fn load<S: Simd>(
    simd: S,
    to: &mut [Lanes],
    own: [&[u64]; LANES],
    below: [&[u64]; LANES],
    arithmetic: Arithmetic,
) {
    // Each arm has a loop of its own, with no test of the arithmetic left inside.
    match arithmetic {
        Arithmetic::Exact { .. } => interleave(simd, to, own, below, arithmetic),
        Arithmetic::Wrapping => interleave(simd, to, own, below, arithmetic),
        Arithmetic::Modular { .. } => interleave(simd, to, own, below, arithmetic),
    }
}

#[inline(always)]
fn interleave<S: Simd>(
    simd: S,
    to: &mut [Lanes],
    own: [&[u64]; LANES],
    below: [&[u64]; LANES],
    arithmetic: Arithmetic,
) {
    let (to, to_tail) = to.as_chunks_mut::<LANES>();
    let (own_fours, below_fours) = (fours(own, to.len()), fours(below, to.len()));
    for (at, to) in to.iter_mut().enumerate() {
        let mut rows = [Lanes::ZERO.get(simd); LANES];
        for (lane, row) in rows.iter_mut().enumerate() {
            *row = arithmetic.normalised(
                own_fours[lane][at].simd_into(simd),
                below_fours[lane][at].simd_into(simd),
            );
        }
        for (to, column) in to.iter_mut().zip(transposed(rows)) {
            to.set(column);
        }
    }
    for (to, at) in to_tail.iter_mut().zip(to.len() * LANES..) {
        to.set(arithmetic.normalised(column(simd, own, at), column(simd, below, at)));
    }
}

#[inline(always)]
fn fours([a, b, c, d]: [&[u64]; LANES], len: usize) -> [&[[u64; LANES]]; LANES] {
    [
        &a.as_chunks().0[..len],
        &b.as_chunks().0[..len],
        &c.as_chunks().0[..len],
        &d.as_chunks().0[..len],
    ]
}

#[inline(always)]
fn column<S: Simd>(simd: S, [a, b, c, d]: [&[u64]; LANES], at: usize) -> u64x4<S> {
    [a[at], b[at], c[at], d[at]].simd_into(simd)
}

/// Parts the lanes into the jobs' blocks, and returns each lane's union of bits.
#[inline(always)]
pub fn store<S: Simd>(simd: S, from: &[Lanes], [a, b, c, d]: [&mut [u64]; LANES]) -> u64x4<S> {
    let (from, from_tail) = from.as_chunks::<LANES>();
    let len = from.len();
    let mut bits = Lanes::ZERO.get(simd);
    let (a_fours, b_fours) = (&mut a.as_chunks_mut().0[..len], &mut b.as_chunks_mut().0[..len]);
    let (c_fours, d_fours) = (&mut c.as_chunks_mut().0[..len], &mut d.as_chunks_mut().0[..len]);
    for at in 0..len {
        let [w, x, y, z] = &from[at];
        let columns = [w.get(simd), x.get(simd), y.get(simd), z.get(simd)];
        bits |= (columns[0] | columns[1]) | (columns[2] | columns[3]);
        let [w, x, y, z] = transposed(columns);
        (a_fours[at], b_fours[at], c_fours[at], d_fours[at]) =
            (w.into(), x.into(), y.into(), z.into());
    }
    for (from, at) in from_tail.iter().zip(len * LANES..) {
        bits |= from.get(simd);
        [a[at], b[at], c[at], d[at]] = from.0;
    }
    bits
}
