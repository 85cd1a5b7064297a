//! Pairs the fronts of two sweeps that come from opposite sides of a board.
//!
//! Each half has counts of half the length, and where a half turn or a flip keeps the board, one
//! sweep gives both. A solution is a mask, and a word from each side that close into one route.

use fearless_simd::Simd;

use super::arithmetic::{Arithmetic, Limb, with_stored};
use super::closing::Closing;
use super::front::{Extent, Front};
use super::pass::{Block, Boundary};
use super::pattern::Pattern;
use super::products::Products;
use super::transfer;
use super::vector::{LANES, Lanes};
use super::words::{Class, Words};
use crate::vector::dispatch;

/// From the `corner paths 18x18` benchmark.
const SECONDS_PER_SUM: f64 = 0.25e-9;
const SECONDS_PER_PRODUCT: f64 = 0.8e-9;
const SECONDS_PER_BLOCK: f64 = 30e-9;
const SECONDS_PER_CLOSING: f64 = 100e-6;
/// The sums for each word are about twice this to the power of the plugs.
const SUMS_GROWTH: f64 = 1.2;

#[derive(Clone, Debug)]
pub struct Meeting {
    pub near: Boundary,
    pub far: Boundary,
    pub width: usize,
    /// Whether the far side's columns are numbered from the right.
    pub mirrored: bool,
    /// Whether one front serves as both.
    pub twins: bool,
    /// Whether the near blocks are the deferred ones.
    pub is_deferred: bool,
    pub closes_loops: bool,
    /// The coefficients wanted.
    pub degrees: usize,
}

/// The blocks that share a closing.
pub struct ClosingGroup {
    pub near: Words,
    pub far: Words,
    pub masks: Vec<u32>,
}

/// One limb of one coefficient of a near block.
#[derive(Clone, Copy)]
struct NearLimb {
    mask: u32,
    degree: usize,
    limb: usize,
}

impl Meeting {
    /// Twins that both end before the middle cell meet in two ways: with equally many edges at that cell,
    /// and with both on one side. `is_needed` says whether it must have some.
    pub fn at_middle_cell(self, is_needed: bool) -> (Self, Option<Self>) {
        let deferred = |near| Self { near, twins: false, is_deferred: true, ..self.clone() };
        let middle = u32::from(is_needed) << self.near.col;
        (
            self.narrowed(Pattern { columns: middle, plugs: middle }),
            self.near.deferred().map(deferred),
        )
    }

    /// The pairs of classes that have a whole route between them.
    fn classes(&self) -> impl Iterator<Item = (Class, Class)> {
        let with_far = move |near: Class| self.far.classes.iter().map(move |far| (near, far.0));
        let pairs = self.near.classes.iter().flat_map(move |near| with_far(near.0));
        pairs.filter(|&pair| match pair {
            (Class::Done, other) | (other, Class::Done) => other == Class::NO_ENDS,
            (Class::NO_ENDS, Class::NO_ENDS) => self.closes_loops,
            (near, far) => near.ends() + far.ends() == 2,
        })
    }

    /// The words that can meet, with the number of near blocks that hold them.
    fn census(&self) -> impl Iterator<Item = (Words, Words, f64)> {
        let all = self.classes().flat_map(|(near, far)| {
            self.near.masks_by_plugs(near).into_iter().zip(0..).map(move |(masks, plugs)| {
                (Words { plugs, class: near }, Words { plugs, class: far }, masks)
            })
        });
        // With no plug, two sides that are both still open hold no edge at all.
        all.filter(|&(near, far, masks)| {
            masks > 0.0 && near.len().min(far.len()) > 0 && (near.plugs > 0 || near != far)
        })
    }

    /// No sum is more than so many times the largest count.
    pub fn gain(&self) -> u64 {
        self.census().map(|(near, ..)| near.len()).fold(1, u64::max)
    }

    /// The expected time on one thread.
    pub fn effort(&self, near: Extent, far: Extent) -> f64 {
        let group = |(near_words, far_words, masks)| {
            SECONDS_PER_CLOSING + masks * self.block_effort([near_words, far_words], near, far)
        };
        self.census().map(group).sum()
    }

    pub fn block_effort(&self, words: [Words; 2], near: Extent, far: Extent) -> f64 {
        let [near_len, far_len] = words.map(|words| words.len() as f64);
        let sums = near_len.max(far_len) * 2.0 * SUMS_GROWTH.powi(words[0].plugs.into());
        let products = (far_len + 10.0) * far.numbers() * SECONDS_PER_PRODUCT;
        let job = sums * SECONDS_PER_SUM + products + SECONDS_PER_BLOCK;
        job * near.numbers() * if self.twins && self.mirrored { 0.5 } else { 1.0 }
    }

    /// The far side's blocks that meet the near side's of a pattern.
    pub fn far_pattern(&self, Pattern { columns, plugs }: Pattern) -> Pattern {
        Pattern { columns: self.far_mask(columns), plugs: self.far_mask(plugs) }
    }

    /// Only of the near blocks of a pattern.
    pub fn narrowed(&self, pattern: Pattern) -> Self {
        let (near, far) =
            (self.near.narrowed(pattern), self.far.narrowed(self.far_pattern(pattern)));
        Self { near, far, ..*self }
    }

    pub fn far_mask(&self, mask: u32) -> u32 {
        if self.mirrored { mask.reverse_bits() >> (32 - self.width) } else { mask }
    }

    /// How many times a pair counts. Between twins, it stands for itself the other way round too.
    fn times(&self, near: Block, far: Block) -> u8 {
        if self.twins { (1 - near.cmp(&far) as i8) as u8 } else { 1 + u8::from(self.is_deferred) }
    }

    /// The pairs of blocks that count so many times, longest first.
    pub fn groups(&self, times: u8) -> Vec<ClosingGroup> {
        let group = |(near, far, _)| ClosingGroup { near, far, masks: Vec::new() };
        let mut groups: Vec<ClosingGroup> = self.census().map(group).collect();
        let classes = |group: &ClosingGroup| (group.near.class, group.far.class);
        for alike in groups.chunk_by_mut(|a, b| classes(a) == classes(b)) {
            let (near_class, far_class) = classes(&alike[0]);
            for near in self.near.blocks_of(near_class) {
                let far = Block { class: far_class, mask: self.far_mask(near.mask) };
                let plugs = near.mask.count_ones() as u8;
                if self.times(near, far) == times
                    && self.far.holds(far)
                    && let Some(group) = alike.iter_mut().find(|group| group.near.plugs == plugs)
                {
                    group.masks.push(near.mask);
                }
            }
        }
        groups.retain(|group| !group.masks.is_empty());
        groups
    }
}

pub struct BothFronts<'a> {
    pub meeting: &'a Meeting,
    pub near: &'a Front,
    pub far: &'a Front,
    /// Of the near counts, once they are carried.
    pub limbs: usize,
    pub arithmetic: Arithmetic,
}

impl BothFronts<'_> {
    /// Adds up the routes through some masks of a group.
    pub fn pair(
        &self,
        group: &ClosingGroup,
        masks: &[u32],
        closing: &Closing,
        scratch: &mut [Lanes],
        products: &mut Products,
    ) {
        dispatch!(simd => with_stored!(self.arithmetic.width(), T => {
            self.pair_in::<_, T>(simd, group, masks, closing, scratch, products);
        }));
    }

    #[inline(always)]
    fn pair_in<S: Simd, T: Limb>(
        &self,
        simd: S,
        group: &ClosingGroup,
        masks: &[u32],
        closing: &Closing,
        scratch: &mut [Lanes],
        products: &mut Products,
    ) {
        let zeros = vec![T::zeroed(); closing.near.len()];
        let mut sums = [(); LANES].map(|()| vec![0_u64; closing.sums.len()]);
        // A job's own limbs, and those below them.
        let inputs = |job: NearLimb| {
            let deferred_at = self.meeting.is_deferred.then_some(self.meeting.near.col);
            let block = Block { class: group.near.class, mask: job.mask }.addressed(deferred_at);
            let place = self.near.store.place_at(block, job.degree..job.degree + 1);
            [Some(job.limb), job.limb.checked_sub(1)].map(|limb| {
                let stored = limb.filter(|&limb| limb < self.near.store.limbs());
                stored.map_or(&zeros[..], |limb| &self.near.store.plane(limb)[place.clone()])
            })
        };
        let jobs = masks.iter().flat_map(|&mask| {
            (0..self.near.degrees).flat_map(move |degree| {
                (0..self.limbs).map(move |limb| NearLimb { mask, degree, limb })
            })
        });
        let mut jobs = jobs.map(|job| (job, inputs(job))).filter(|(_, [own, below])| {
            !is_zero(own)
                || below.iter().any(|&below| self.arithmetic.needs_another_limb(below.into()))
        });
        loop {
            let batch = [(); LANES].map(|()| jobs.next());
            if batch[0].is_none() {
                return;
            }
            let [own, below] =
                [0, 1].map(|at| batch.map(|job| job.map_or(&zeros[..], |job| job.1[at])));
            transfer::load(simd, &mut scratch[closing.near.clone()], own, below, self.arithmetic);
            closing.run(simd, scratch);
            let parted = sums.each_mut().map(|sums| &mut sums[..]);
            transfer::store(simd, &scratch[closing.sums.clone()], parted, self.arithmetic);
            for (&(job, _), sums) in batch.iter().flatten().zip(&sums) {
                let block = Block { class: group.far.class, mask: self.meeting.far_mask(job.mask) };
                let degrees = self.far.degrees.min(products.degrees().saturating_sub(job.degree));
                let place = self.far.store.place(block, 0..degrees);
                for limb in 0..self.far.store.limbs() {
                    let coefficients =
                        self.far.store.plane::<T>(limb)[place.clone()].chunks(sums.len());
                    for (degree, far) in coefficients.enumerate().filter(|(_, far)| !is_zero(far)) {
                        products.add(job.degree + degree, job.limb + limb, sums, far);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn is_zero<T: Limb>(numbers: &[T]) -> bool {
    numbers.iter().all(|&number| number.into() == 0)
}
