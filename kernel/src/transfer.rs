//! Moves blocks between the store, where each job has a run of numbers, and scratch space, where
//! the jobs' numbers are interleaved.
//!
//! Loops count with an index, as the web page's build for size inlines no iterator adaptor.
#![allow(clippy::needless_range_loop)]

use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u32x4, u64x2, u64x4};

use super::arithmetic::{Arithmetic, Limb};
use super::vector::{LANES, Lanes, transposed};

/// Interleaves a block of each job, restoring every lane's headroom. `below` holds the limbs
/// under those of `own`.
#[inline(always)]
pub fn load<S: Simd, T: Limb>(
    simd: S,
    to: &mut [Lanes],
    own: [&[T]; LANES],
    below: [&[T]; LANES],
    arithmetic: Arithmetic,
) {
    // Each arm has a loop of its own, with no test of the arithmetic left inside.
    match arithmetic {
        _ if size_of::<T>() < 8 => interleave(simd, to, own, below, arithmetic),
        Arithmetic::Exact { .. } => interleave(simd, to, own, below, arithmetic),
        Arithmetic::Wrapping => interleave(simd, to, own, below, arithmetic),
        Arithmetic::Modular { .. } | Arithmetic::Best { .. } => {
            interleave(simd, to, own, below, arithmetic)
        }
    }
}

#[inline(always)]
fn interleave<S: Simd, T: Limb>(
    simd: S,
    to: &mut [Lanes],
    own: [&[T]; LANES],
    below: [&[T]; LANES],
    arithmetic: Arithmetic,
) {
    let (to, to_tail) = to.as_chunks_mut::<LANES>();
    let (own_fours, below_fours) = (fours(own, to.len()), fours(below, to.len()));
    for at in 0..to.len() {
        let rows = [
            loaded(simd, own_fours[0][at], below_fours[0][at], arithmetic),
            loaded(simd, own_fours[1][at], below_fours[1][at], arithmetic),
            loaded(simd, own_fours[2][at], below_fours[2][at], arithmetic),
            loaded(simd, own_fours[3][at], below_fours[3][at], arithmetic),
        ];
        let [w, x, y, z] = transposed(rows);
        to[at] = [Lanes(w.into()), Lanes(x.into()), Lanes(y.into()), Lanes(z.into())];
    }
    for extra in 0..to_tail.len() {
        let at = to.len() * LANES + extra;
        to_tail[extra].set(loaded(simd, column(own, at), column(below, at), arithmetic));
    }
}

#[inline(always)]
fn loaded<S: Simd, T: Limb>(
    simd: S,
    own: [T; LANES],
    below: [T; LANES],
    arithmetic: Arithmetic,
) -> u64x4<S> {
    arithmetic.loaded::<S, T>(widened(simd, own), widened(simd, below))
}

#[inline(always)]
fn fours<T>([a, b, c, d]: [&[T]; LANES], len: usize) -> [&[[T; LANES]]; LANES] {
    [
        &a.as_chunks().0[..len],
        &b.as_chunks().0[..len],
        &c.as_chunks().0[..len],
        &d.as_chunks().0[..len],
    ]
}

#[inline(always)]
fn column<T: Limb>([a, b, c, d]: [&[T]; LANES], at: usize) -> [T; LANES] {
    [a[at], b[at], c[at], d[at]]
}

#[inline(always)]
fn widened<S: Simd, T: Limb>(simd: S, four: [T; LANES]) -> u64x4<S> {
    let halves: u32x4<S> = match size_of::<T>() {
        8 => return cast::<_, [u64; LANES]>(four).simd_into(simd),
        4 => cast::<_, [u32; LANES]>(four).simd_into(simd),
        _ => u64x2::splat(simd, cast(four)).bitcast::<u16x8<S>>().widen().0,
    };
    halves.combine(halves).widen().0
}

#[inline(always)]
fn narrowed<S: Simd, T: Limb>(lanes: u64x4<S>, arithmetic: Arithmetic) -> [T; LANES] {
    let (low, high) = arithmetic.stored::<S, T>(lanes).split();
    let halves = low.narrow(high);
    match size_of::<T>() {
        8 => cast(<[u64; LANES]>::from(lanes)),
        4 => cast(<[u32; LANES]>::from(halves)),
        _ => cast(halves.narrow(halves).bitcast::<u64x2<S>>()[0]),
    }
}

/// Parts the lanes into the jobs' blocks, and returns each lane's union of bits.
#[inline(always)]
pub fn store<S: Simd, T: Limb>(
    simd: S,
    from: &[Lanes],
    [a, b, c, d]: [&mut [T]; LANES],
    arithmetic: Arithmetic,
) -> u64x4<S> {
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
        (a_fours[at], b_fours[at]) = (narrowed(w, arithmetic), narrowed(x, arithmetic));
        (c_fours[at], d_fours[at]) = (narrowed(y, arithmetic), narrowed(z, arithmetic));
    }
    for extra in 0..from_tail.len() {
        let (from, at) = (&from_tail[extra], len * LANES + extra);
        bits |= from.get(simd);
        [a[at], b[at], c[at], d[at]] = narrowed(from.get(simd), arithmetic);
    }
    bits
}
