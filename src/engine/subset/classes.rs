//! Sets of dots up to the symmetries of a lock. The set of least rank stands for its class.

use std::hint::select_unpredictable;
use std::ops::Range;

use gridcount_kernel::pages;

use super::ranking::{self, Ranking};
use crate::base::{Bits, Result};
use crate::run::Context;

const MAX_SYMMETRIES: usize = 8;
/// A few milliseconds of work, and a whole number of words of an index.
pub const SETS_PER_TASK: usize = 1 << 14;

/// What each symmetry makes of a set. The identity is first, and fills the places left over.
pub type Images<const N: usize> = [Bits<N>; MAX_SYMMETRIES];

pub struct SymmetryGroup<const N: usize> {
    pub order: usize,
    /// By dot.
    dots: Vec<[u16; MAX_SYMMETRIES]>,
    singles: Vec<Images<N>>,
}

impl<const N: usize> SymmetryGroup<N> {
    /// Each map says where a symmetry other than the identity takes each dot.
    pub fn new(dots: usize, maps: &[Vec<usize>]) -> Self {
        let image =
            |dot, at: usize| maps.get(at.wrapping_sub(1)).map_or(dot, |map| map[dot]) as u16;
        let dots: Vec<[u16; _]> =
            (0..dots).map(|dot| std::array::from_fn(|at| image(dot, at))).collect();
        let singles = dots.iter().map(|images| images.map(|dot| Bits::of([dot.into()]))).collect();
        Self { order: maps.len() + 1, dots, singles }
    }

    /// Numbers the classes of the sets of one size.
    pub fn index(&self, ranking: &Ranking, size: usize, context: &Context) -> Result<ClassIndex> {
        let sets = ranking.sets(size);
        if self.order == 1 {
            return Ok(ClassIndex { words: Box::default(), len: sets });
        }
        let mut words: Box<[[u64; 2]]> = pages::zeroed(sets.div_ceil(64))?;
        let starts = (0..sets).step_by(SETS_PER_TASK);
        let mut tasks: Vec<_> = starts.zip(words.chunks_mut(SETS_PER_TASK / 64)).collect();
        context.for_each(&mut tasks, |&mut (start, ref mut words)| {
            let ranks = start..sets.min(start + SETS_PER_TASK);
            self.least_sets(ranking, (size, ranks), |rank, _, _| {
                words[(rank - start) / 64][0] |= 1 << (rank % 64);
            });
            context.go_on()
        })?;
        let mut len = 0;
        for [least, before] in &mut words {
            *before = len;
            len += u64::from(least.count_ones());
        }
        Ok(ClassIndex { words, len: len as usize })
    }

    /// Visits the sets of these ranks that stand for their classes, with their ranks and images.
    #[inline(always)]
    pub fn least_sets(
        &self,
        ranking: &Ranking,
        (size, ranks): (usize, Range<usize>),
        mut visit: impl FnMut(usize, &[usize], &Images<N>),
    ) {
        let mut set = vec![0; size];
        ranking.unrank(ranks.start, &mut set);
        // The images of the members from each place on, since most moves change only the first.
        let mut tails = vec![[Bits::EMPTY; MAX_SYMMETRIES]; size + 1];
        let mut changed = size;
        for rank in ranks {
            for at in (0..changed).rev() {
                let (tail, single) = (tails[at + 1], &self.singles[set[at]]);
                tails[at] = std::array::from_fn(|symmetry| tail[symmetry] | single[symmetry]);
            }
            let images = &tails[0];
            if images.iter().fold(true, |least, image| least & !image.precedes(&images[0])) {
                visit(rank, &set, images);
            }
            changed = ranking::advance(&mut set);
        }
    }

    /// How many sets are in the class of this one.
    #[inline(always)]
    pub fn class_size(&self, images: &Images<N>) -> usize {
        self.order / images[..self.order].iter().filter(|&image| *image == images[0]).count()
    }

    /// The least image of a set without one of its dots, and where that symmetry takes the dot.
    #[inline(always)]
    pub fn least_without(&self, images: &Images<N>, dot: usize) -> (Bits<N>, usize) {
        let (singles, dots) = (&self.singles[dot], &self.dots[dot]);
        let (mut least, mut by) = (images[0] - singles[0], 0);
        for at in 1..self.order.min(MAX_SYMMETRIES) {
            let image = images[at] - singles[at];
            let precedes = image.precedes(&least);
            least = select_unpredictable(precedes, image, least);
            by = select_unpredictable(precedes, at, by);
        }
        (least, dots[by].into())
    }
}

/// Numbers the classes of one size of set from 0, in the order of their ranks.
#[derive(Default)]
pub struct ClassIndex {
    /// For 64 ranks each: which of them stand for a class, and how many before them do. It is
    /// empty where there is no symmetry, and a class is a set.
    words: Box<[[u64; 2]]>,
    pub len: usize,
}

impl ClassIndex {
    pub fn bytes(sets: f64, symmetries: usize) -> f64 {
        if symmetries > 1 { sets / 64.0 * size_of::<[u64; 2]>() as f64 } else { 0.0 }
    }

    /// How many classes stand before this rank.
    #[inline(always)]
    pub fn before(&self, rank: usize) -> usize {
        let Some([least, before]) = self.words.get(rank / 64) else { return rank.min(self.len) };
        *before as usize + (least & ((1 << (rank % 64)) - 1)).count_ones() as usize
    }
}
