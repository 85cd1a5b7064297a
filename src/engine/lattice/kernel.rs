//! Runs a program: the only code whose speed matters.
//!
//! The steps are linear, so every limb of every tile of one shape is the same job on other
//! numbers. A vector's lanes hold that many jobs, which keeps them full at any number of limbs.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::arithmetic::Arithmetic;
use super::program::{Op, Program};
use super::store::Store;
use super::tile::Tile;
use super::transfer;
use super::vector::{self, LANES, Lanes};
use crate::engine::pages;
use crate::error::Result;

/// What all tiles of a pass have in common.
pub struct Setting<'a> {
    /// The vector instructions to use.
    pub level: Level,
    pub store: &'a Store,
    pub arithmetic: Arithmetic,
    /// The coefficients in use before the pass, and after it.
    pub degrees_in: usize,
    pub degrees: usize,
}

/// One thread's working memory.
#[derive(Default)]
pub struct Scratch {
    vectors: Box<[Lanes]>,
    /// What an idle lane reads, and what lies below the lowest limb.
    zeros: Box<[u64]>,
    /// Where idle lanes write.
    bin: Box<[u64]>,
    /// For each port of the program, where each job's block starts in its plane.
    starts: Vec<[usize; LANES]>,
}

impl Scratch {
    pub fn bytes(vectors: usize, longest_block: usize) -> usize {
        (vectors + longest_block) * size_of::<Lanes>()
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

/// One limb of one tile. An idle lane has no planes.
#[derive(Clone, Copy, Default)]
struct Job<'a> {
    tile: Tile,
    plane: Option<&'a [AtomicU64]>,
    below: Option<&'a [AtomicU64]>,
    is_top: bool,
}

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
    let store = setting.store;
    let job = |tile, limb: usize| Job {
        tile,
        plane: Some(store.plane(limb)),
        below: limb.checked_sub(1).map(|below| store.plane(below)),
        is_top: limb + 1 == store.limbs(),
    };
    // A limb takes its carry from the old limb below, so higher limbs go first.
    let limbs_of = |&tile| (0..store.limbs()).rev().map(move |limb| job(tile, limb));
    let mut jobs = tiles.iter().flat_map(limbs_of).peekable();
    let mut top_bits = 0;
    while let Some(&Job { tile, .. }) = jobs.peek() {
        let batch = [(); LANES].map(|()| jobs.next().unwrap_or(Job { tile, ..Job::default() }));
        // All look-ups at once, so that their cache misses overlap.
        scratch.starts.clear();
        scratch
            .starts
            .extend(program.ports.iter().map(|port| batch.map(|job| store.start(port, job.tile))));
        // SAFETY: the jobs are distinct, and their tiles are this thread's alone.
        let bits = dispatch!(setting.level, simd => unsafe { run_batch(simd, program, &batch, setting, scratch) });
        let tops = batch.iter().zip(bits).filter(|(job, _)| job.is_top);
        top_bits = tops.fold(top_bits, |union, (_, bits)| union | bits);
    }
    top_bits
}

/// # Safety
/// As for [`run`], and the jobs must be distinct.
#[inline(always)]
unsafe fn run_batch<S: Simd>(
    simd: S,
    program: &Program,
    jobs: &[Job; LANES],
    setting: &Setting,
    scratch: &mut Scratch,
) -> [u64; LANES] {
    let Scratch { vectors, zeros, bin, starts } = scratch;
    let degrees = setting.degrees;
    let buffer = |start: usize, len: usize| start * degrees..(start + len) * degrees;
    let apart = "a program's buffers do not overlap";
    let mut bits = Lanes::ZERO.get(simd);
    for op in &program.ops {
        match *op {
            Op::Load { port, to, len } => {
                let (known, new) = vectors[buffer(to, len)].split_at_mut(len * setting.degrees_in);
                let zeros = &zeros[..known.len()];
                let (mut own, mut below) = ([zeros; LANES], [zeros; LANES]);
                for (lane, (job, &start)) in jobs.iter().zip(&starts[port]).enumerate() {
                    // SAFETY: only this thread writes to these tiles, and it is now reading.
                    let read =
                        |plane: &[AtomicU64]| unsafe { &*plain(&plane[start..][..zeros.len()]) };
                    (own[lane], below[lane]) =
                        (job.plane.map_or(zeros, read), job.below.map_or(zeros, read));
                }
                transfer::load(simd, known, own, below, setting.arithmetic);
                if !new.is_empty() {
                    new.fill(Lanes::ZERO);
                }
            }
            Op::Store { port, from, len } => {
                let from = &vectors[buffer(from, len)];
                let mut to: [&mut [u64]; LANES] = Default::default();
                let mut spare = &mut bin[..];
                for (to, (job, &start)) in to.iter_mut().zip(jobs.iter().zip(&starts[port])) {
                    match job.plane {
                        // SAFETY: distinct jobs have distinct slots or planes, and no other
                        // thread is at these tiles, so this is the only reference in use.
                        Some(plane) => *to = unsafe { &mut *plain(&plane[start..][..from.len()]) },
                        None => (*to, spare) = spare.split_at_mut(from.len()),
                    }
                }
                bits |= transfer::store(simd, from, to);
            }
            Op::Clear { to, len } => vectors[buffer(to, len)].fill(Lanes::ZERO),
            Op::Add { to, from, len, weighted } => {
                let [to, from] =
                    vectors.get_disjoint_mut([buffer(to, len), buffer(from, len)]).expect(apart);
                vector::add(simd, &mut to[usize::from(weighted) * len..], from);
            }
            Op::AddBoth { to, from: [a, b], len } => {
                let ranges = [buffer(to, len), buffer(a, len), buffer(b, len)];
                let [to, a, b] = vectors.get_disjoint_mut(ranges).expect(apart);
                vector::add_both(simd, to, a, b);
            }
            Op::Gather { to, from, ref table, weighted, overwrite } => {
                let ranges = [buffer(to, table.target_len()), buffer(from, table.source_len())];
                let [to, from] = vectors.get_disjoint_mut(ranges).expect(apart);
                for degree in usize::from(weighted)..degrees {
                    let to = &mut to[degree * table.target_len()..];
                    let from = &from[(degree - usize::from(weighted)) * table.source_len()..];
                    if overwrite {
                        vector::gather::<S, true>(simd, to, from, table);
                    } else {
                        vector::gather::<S, false>(simd, to, from, table);
                    }
                }
            }
        }
    }
    bits.into()
}

/// Atomics are laid out as plain numbers, and may be written through a shared reference.
#[inline(always)]
fn plain(block: &[AtomicU64]) -> *mut [u64] {
    std::ptr::slice_from_raw_parts_mut(block.as_ptr().cast::<u64>().cast_mut(), block.len())
}
