//! Runs a program: the only code whose speed matters.
//!
//! The steps are linear, so every limb of every tile of one shape is the same job on other
//! numbers. A vector's lanes hold that many jobs, which keeps them full at any number of limbs.
#![allow(unsafe_code)]

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::arithmetic::{Arithmetic, Limb, with_stored};
use super::lookahead::{Fetched, Lookahead};
use super::pages::Result;
use super::program::{Op, Program};
use super::store::SharedStore;
use super::tile::Tile;
use super::vector::{LANES, Lanes};
use super::{pages, transfer, vector};
use crate::vector::dispatch;

/// What all tiles of a pass have in common.
pub struct PassSetting<'a> {
    pub store: SharedStore<'a>,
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
    pub fn bytes(vectors: u64, longest_block: u64) -> f64 {
        (vectors + longest_block) as f64 * size_of::<Lanes>() as f64
    }

    pub fn held(&self) -> usize {
        Self::bytes(self.vectors.len() as u64, self.zeros.len() as u64) as usize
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

/// One limb of one tile. An idle lane has no limb.
#[derive(Clone, Copy)]
struct LimbJob {
    tile: Tile,
    limb: Option<usize>,
}

/// Takes `tiles` through a pass, and returns the union of the bits of their top limbs.
///
/// # Safety
/// The tiles must be distinct, and no other thread may be working on any of them.
pub unsafe fn run(
    program: &Program,
    tiles: &[Tile],
    setting: &PassSetting,
    scratch: &mut Scratch,
) -> u64 {
    let store = &setting.store;
    // A limb takes its carry from the old limb below, so higher limbs go first.
    let limbs_of =
        |&tile| (0..store.limbs()).rev().map(move |limb| LimbJob { tile, limb: Some(limb) });
    let mut jobs = tiles.iter().flat_map(limbs_of).peekable();
    let mut top_bits = 0;
    while let Some(&LimbJob { tile, .. }) = jobs.peek() {
        let batch = [(); LANES].map(|()| jobs.next().unwrap_or(LimbJob { tile, limb: None }));
        // All look-ups at once, so that their cache misses overlap.
        scratch.starts.clear();
        for port in &program.ports {
            let start = |lane: usize| store.start(port, batch[lane].tile);
            scratch.starts.push([start(0), start(1), start(2), start(3)]);
        }
        // SAFETY: the jobs are distinct, and their tiles are this thread's alone.
        let bits = dispatch!(simd => unsafe { run_batch(simd, program, &batch, setting, scratch) });
        let tops = batch.iter().zip(bits).filter(|(job, _)| job.limb == Some(store.limbs() - 1));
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
    jobs: &[LimbJob; LANES],
    setting: &PassSetting,
    scratch: &mut Scratch,
) -> [u64; LANES] {
    let Scratch { vectors, zeros, bin, starts } = scratch;
    let (degrees, width) = (setting.degrees, setting.arithmetic.width());
    let buffer = |start: usize, len: usize| start * degrees..(start + len) * degrees;
    let apart = "a program's buffers do not overlap";
    let mut bits = Lanes::ZERO.get(simd);
    let limbs = jobs.map(|job| job.limb);
    let mut lookahead = Lookahead {
        program,
        store: &setting.store,
        limbs,
        starts,
        degrees: setting.degrees_in,
        cursor: Fetched::default(),
    };
    for op in &program.ops {
        lookahead.before(op);
        match *op {
            Op::Load { port, to, len } => {
                let (known, new) = vectors[buffer(to, len)].split_at_mut(len * setting.degrees_in);
                // SAFETY: promised by the caller.
                with_stored!(width, T => unsafe { load::<S, T>(simd, known, jobs, &starts[port], zeros, setting) });
                if !new.is_empty() {
                    new.fill(Lanes::ZERO);
                }
            }
            Op::Store { port, from, len } => {
                let from = &vectors[buffer(from, len)];
                // SAFETY: promised by the caller.
                bits |= with_stored!(width, T => unsafe { store::<S, T>(simd, from, jobs, &starts[port], bin, setting) });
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
            Op::Best { to, from, len, ref table, score, overwrite } => {
                let Arithmetic::Best { shift, .. } = setting.arithmetic else {
                    unreachable!("it has scores")
                };
                let (table, from_len) =
                    (table.as_deref(), table.as_ref().map_or(len, |own| own.source_len()));
                let [to, from] =
                    vectors.get_disjoint_mut([to..to + len, from..from + from_len]).expect(apart);
                vector::keep_best(simd, to, from, table, [score, shift], overwrite);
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

/// # Safety
/// No other thread may be writing to the jobs' tiles.
#[inline(always)]
unsafe fn load<S: Simd, T: Limb>(
    simd: S,
    to: &mut [Lanes],
    jobs: &[LimbJob; LANES],
    starts: &[usize; LANES],
    zeros: &[u64],
    setting: &PassSetting,
) {
    let zeros: &[T] = &bytemuck::cast_slice(zeros)[..to.len()];
    let (mut own, mut below) = ([zeros; LANES], [zeros; LANES]);
    for lane in 0..LANES {
        let (job, start) = (&jobs[lane], starts[lane]);
        // SAFETY: only this thread writes to these tiles, and it is now reading.
        let read = |limb| unsafe { &*setting.store.numbers(limb, start, zeros.len()) };
        own[lane] = job.limb.map_or(zeros, read);
        below[lane] = job.limb.and_then(|limb| limb.checked_sub(1)).map_or(zeros, read);
    }
    transfer::load(simd, to, own, below, setting.arithmetic);
}

/// # Safety
/// The jobs must be distinct, and no other thread may be working on their tiles.
#[inline(always)]
unsafe fn store<S: Simd, T: Limb>(
    simd: S,
    from: &[Lanes],
    jobs: &[LimbJob; LANES],
    starts: &[usize; LANES],
    bin: &mut [u64],
    setting: &PassSetting,
) -> u64x4<S> {
    let mut to: [&mut [T]; LANES] = Default::default();
    let mut spare = bytemuck::cast_slice_mut(bin);
    for lane in 0..LANES {
        let (to, start) = (&mut to[lane], starts[lane]);
        match jobs[lane].limb {
            // SAFETY: distinct jobs have distinct slots or planes, and no other thread is at these
            // tiles, so this is the only reference in use.
            Some(limb) => *to = unsafe { &mut *setting.store.numbers(limb, start, from.len()) },
            None => (*to, spare) = spare.split_at_mut(from.len()),
        }
    }
    transfer::store(simd, from, to, setting.arithmetic)
}
