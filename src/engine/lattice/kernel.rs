//! Runs a program: the only code whose speed matters.
//!
//! The steps are linear, so every limb of every tile of one shape is the same job on other
//! numbers. A vector's lanes hold that many jobs, which keeps them full at any number of limbs.
//! Blocks are interleaved into scratch space on the way in, and parted again on the way out.
#![allow(unsafe_code)]

use std::array::from_fn;
use std::sync::atomic::AtomicU64;

use bytemuck::Zeroable;
use multiversion::multiversion;

use super::arithmetic::{Arithmetic, carried, reduced};
use super::program::{Op, Program};
use super::store::Store;
use super::tile::{Port, Tile};
use super::words::Table;
use crate::engine::pages;
use crate::error::Result;

pub const LANES: usize = 4;

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Vector([u64; LANES]);

// SAFETY: it is an array of integers, without padding.
unsafe impl Zeroable for Vector {}

impl Vector {
    const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        // Only a count modulo 2^64 ever wraps: see `arithmetic`.
        Self(from_fn(|lane| self.0[lane].wrapping_add(other.0[lane])))
    }
}

/// What all tiles of a pass have in common.
pub struct Setting<'a> {
    pub store: &'a Store,
    pub arithmetic: Arithmetic,
    /// The coefficients in use before the pass, and after it.
    pub degrees_in: usize,
    pub degrees: usize,
}

/// One thread's working memory.
#[derive(Default)]
pub struct Scratch {
    vectors: Box<[Vector]>,
    /// What an idle lane reads, and what lies below the lowest limb.
    zeros: Box<[u64]>,
    /// Where idle lanes write.
    bin: Box<[u64]>,
}

impl Scratch {
    pub fn bytes(vectors: usize, longest_block: usize) -> usize {
        (vectors + longest_block) * size_of::<Vector>()
    }

    pub fn reserve(&mut self, vectors: usize, longest_block: usize) -> Result<()> {
        if self.vectors.len() < vectors {
            self.vectors = Box::default();
            self.vectors = pages::zeroed(vectors)?;
        }
        if self.zeros.len() < longest_block {
            self.zeros = pages::zeroed(longest_block)?;
            self.bin = pages::zeroed(longest_block * LANES)?;
        }
        Ok(())
    }
}

/// One limb of one tile, or `None` for an idle lane.
type Jobs = [Option<(Tile, usize)>; LANES];

/// Takes `tiles` through a pass, and returns the union of the bits of their top limbs.
///
/// # Safety
/// The tiles must be distinct, and no other thread may be working on any of them.
pub unsafe fn run(
    program: &Program,
    tiles: &[Tile],
    setting: &Setting,
    scratch: &mut Scratch,
) -> u64 {
    // A limb takes its carry from the old limb below, so higher limbs go first.
    let limbs = (0..setting.store.limbs()).rev();
    let mut jobs = tiles.iter().flat_map(|&tile| limbs.clone().map(move |limb| (tile, limb)));
    let mut top_bits = 0;
    loop {
        let batch: Jobs = from_fn(|_| jobs.next());
        if batch[0].is_none() {
            return top_bits;
        }
        // SAFETY: the jobs are distinct, and their tiles are this thread's alone.
        let bits = unsafe { run_batch(program, &batch, setting, scratch) };
        for (job, bits) in batch.iter().zip(bits.0) {
            if job.is_some_and(|(_, limb)| limb + 1 == setting.store.limbs()) {
                top_bits |= bits;
            }
        }
    }
}

/// # Safety
/// As for [`run`], and the jobs must be distinct.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq", "x86_64+avx2"))]
unsafe fn run_batch(
    program: &Program,
    jobs: &Jobs,
    setting: &Setting,
    scratch: &mut Scratch,
) -> Vector {
    let Scratch { vectors, zeros, bin } = scratch;
    let degrees = setting.degrees;
    let buffer = |start: usize, len: usize| start * degrees..(start + len) * degrees;
    let apart = "a program's buffers do not overlap";
    let mut bits = Vector::ZERO;
    for op in &program.ops {
        match *op {
            Op::Load { ref port, to } => {
                let to = &mut vectors[buffer(to, port.len as usize)];
                let (known, new) = to.split_at_mut(port.len as usize * setting.degrees_in);
                // SAFETY: passed on from the caller.
                unsafe { load(known, port, jobs, setting, zeros) };
                if !new.is_empty() {
                    new.fill(Vector::ZERO);
                }
            }
            Op::Store { ref port, from } => {
                let from = &vectors[buffer(from, port.len as usize)];
                // SAFETY: passed on from the caller.
                unsafe { store(from, port, jobs, setting.store, bin, &mut bits) };
            }
            Op::Clear { to, len } => vectors[buffer(to, len)].fill(Vector::ZERO),
            Op::Add { to, from, len, weighted } => {
                let [to, from] =
                    vectors.get_disjoint_mut([buffer(to, len), buffer(from, len)]).expect(apart);
                for (to, from) in to[usize::from(weighted) * len..].iter_mut().zip(from) {
                    *to = to.plus(*from);
                }
            }
            Op::AddBoth { to, from: [a, b], len } => {
                let ranges = [buffer(to, len), buffer(a, len), buffer(b, len)];
                let [to, a, b] = vectors.get_disjoint_mut(ranges).expect(apart);
                for ((to, a), b) in to.iter_mut().zip(a).zip(b) {
                    *to = to.plus(*a).plus(*b);
                }
            }
            Op::Gather { to, from, ref table, weighted, overwrite } => {
                let ranges = [buffer(to, table.target_len), buffer(from, table.source_len)];
                let [to, from] = vectors.get_disjoint_mut(ranges).expect(apart);
                for degree in usize::from(weighted)..degrees {
                    let to = &mut to[degree * table.target_len..];
                    let from = &from[(degree - usize::from(weighted)) * table.source_len..];
                    if overwrite {
                        gather::<true>(to, from, table);
                    } else {
                        gather::<false>(to, from, table);
                    }
                }
            }
        }
    }
    bits
}

/// Interleaves a block of each job, restoring every lane's headroom.
///
/// # Safety
/// No other thread may be writing to the jobs' tiles.
#[inline(always)]
unsafe fn load(to: &mut [Vector], port: &Port, jobs: &Jobs, setting: &Setting, zeros: &[u64]) {
    let len = to.len();
    let zeros = &zeros[..len];
    let (mut own, mut below) = ([zeros; LANES], [zeros; LANES]);
    for (lane, job) in jobs.iter().enumerate() {
        let Some((tile, limb)) = *job else { continue };
        let read = |limb| {
            let block: &[AtomicU64] = setting.store.block(port, tile, limb, len);
            // SAFETY: an `AtomicU64` is laid out as a `u64`, and nothing writes to this tile
            // while the slice lives.
            unsafe { std::slice::from_raw_parts(block.as_ptr().cast::<u64>(), len) }
        };
        own[lane] = read(limb);
        if limb > 0 {
            below[lane] = read(limb - 1);
        }
    }
    match setting.arithmetic {
        Arithmetic::Exact { payload } => interleave(to, own, below, |x, y| carried(x, y, payload)),
        Arithmetic::Wrapping => interleave(to, own, below, |x, _| x),
        Arithmetic::Modular { multiple, reciprocal } => {
            interleave(to, own, below, |x, _| reduced(x, multiple, reciprocal));
        }
    }
}

#[inline(always)]
fn interleave(
    to: &mut [Vector],
    own: [&[u64]; LANES],
    below: [&[u64]; LANES],
    lane_value: impl Fn(u64, u64) -> u64,
) {
    let len = to.len();
    let (own, below): ([_; LANES], [_; LANES]) =
        (from_fn(|l| &own[l][..len]), from_fn(|l| &below[l][..len]));
    for at in 0..len {
        to[at] = Vector(from_fn(|lane| lane_value(own[lane][at], below[lane][at])));
    }
}

/// Parts the lanes into the jobs' blocks, and adds what it wrote to the union `bits`.
///
/// # Safety
/// The jobs must be distinct, and no other thread may be working on their tiles.
#[inline(always)]
unsafe fn store(
    from: &[Vector],
    port: &Port,
    jobs: &Jobs,
    store: &Store,
    bin: &mut [u64],
    bits: &mut Vector,
) {
    let len = from.len();
    let mut bins = bin.chunks_exact_mut(len);
    let to: [&mut [u64]; LANES] = from_fn(|lane| match jobs[lane] {
        None => &mut bins.next().expect("the bin has room for every lane")[..len],
        Some((tile, limb)) => {
            let block = store.block(port, tile, limb, len);
            // SAFETY: atomics may be written through a shared reference. Distinct jobs have
            // distinct slots or planes, so this is the only reference in use to these numbers.
            unsafe { std::slice::from_raw_parts_mut(block.as_ptr().cast::<u64>().cast_mut(), len) }
        }
    });
    let [a, b, c, d] = to;
    part(from, a, b, c, d, bits);
}

#[inline(always)]
fn part(
    from: &[Vector],
    a: &mut [u64],
    b: &mut [u64],
    c: &mut [u64],
    d: &mut [u64],
    bits: &mut Vector,
) {
    let len = from.len();
    let (a, b, c, d) = (&mut a[..len], &mut b[..len], &mut c[..len], &mut d[..len]);
    let mut union = *bits;
    for at in 0..len {
        [a[at], b[at], c[at], d[at]] = from[at].0;
        union = Vector(from_fn(|lane| union.0[lane] | from[at].0[lane]));
    }
    *bits = union;
}

/// Adds to each word of `to` its sources in `from`, or sets it to their sum.
#[inline(always)]
fn gather<const OVERWRITE: bool>(to: &mut [Vector], from: &[Vector], table: &Table) {
    let (to, from) = (&mut to[..table.target_len], &from[..table.source_len]);
    for (fan_in, rows) in table.rows().iter().enumerate().skip(usize::from(!OVERWRITE)) {
        // A constant length unrolls the short rows, which are nearly all of them.
        match fan_in {
            1 => gather_rows::<OVERWRITE>(to, from, rows, 1),
            2 => gather_rows::<OVERWRITE>(to, from, rows, 2),
            3 => gather_rows::<OVERWRITE>(to, from, rows, 3),
            4 => gather_rows::<OVERWRITE>(to, from, rows, 4),
            _ => gather_rows::<OVERWRITE>(to, from, rows, fan_in),
        }
    }
}

#[inline(always)]
fn gather_rows<const OVERWRITE: bool>(
    to: &mut [Vector],
    from: &[Vector],
    mut rows: &[u32],
    fan_in: usize,
) {
    while let Some((row, rest)) = rows.split_at_checked(fan_in + 1) {
        let target = &mut to[row[0] as usize];
        let start = if OVERWRITE { Vector::ZERO } else { *target };
        *target = row[1..].iter().fold(start, |sum, &source| sum.plus(from[source as usize]));
        rows = rest;
    }
}
