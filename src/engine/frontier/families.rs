//! Which family serves a job, and in which packing.

use super::{FrontierPlan, MAX_WIDTH};
use crate::family::{
    Bits64, Bits128, BySteps, Cut, Erased, Family, Forest, Halves, Linked, LoopCover, Matching,
    Measured, Packed, PackedFamily, Partition, Region, Route, Sizing, Slots,
};
use crate::problem::{Job, Shape};
use crate::question::Measure;

/// The widest frontier of a family whose states have fields. Any such state fits `MOST_WORDS`.
const MAX_WIDTH_OF_FIELDS: usize = 56;
const MOST_WORDS: usize = 128;

type Widest = [u8; MAX_WIDTH + 1];

/// Something to do with a plan's family, whichever it is.
pub trait WithFamily {
    type Output;

    fn with<F: Family>(&self, family: &F) -> Self::Output;
}

fn has_fields(job: &Job) -> bool {
    match &job.shape {
        Shape::Districts(districts) => districts.parts != 2 || job.is_strip,
        shape => matches!(shape, Shape::Linked(_)),
    }
}

pub fn max_width(job: &Job) -> usize {
    if has_fields(job) { MAX_WIDTH_OF_FIELDS } else { MAX_WIDTH }
}

impl FrontierPlan {
    /// Hands over the job's family, in the smallest packing that holds its states. Each packing is
    /// compiled apart, so only the families that are counted most have many.
    pub(super) fn with_family<W: WithFamily>(&self, sizing: Option<Sizing>, work: &W) -> W::Output {
        // The web page must be small, and the library's own tests quick to build.
        #[cfg(any(target_family = "wasm", test))]
        let work = &Erasing(work);
        self.with_packed(sizing, work)
    }

    /// The same for work that meets few states.
    pub(super) fn with_erased<W: WithFamily>(&self, sizing: Option<Sizing>, work: &W) -> W::Output {
        self.with_packed(sizing, &Erasing(work))
    }

    fn with_packed<W: WithFamily>(&self, sizing: Option<Sizing>, work: &W) -> W::Output {
        let output = match self.job.shape {
            Shape::Matching => Some(self.measured(Matching(&self.graph), work)),
            Shape::Path { .. } | Shape::Cycle | Shape::Cut => (self
                .route_or_cut::<Bits64, _>(sizing, work))
            .or_else(|| self.route_or_cut::<Bits128, _>(sizing, work))
            .or_else(|| self.route_or_cut::<[u8; 32], _>(sizing, work))
            .or_else(|| self.route_or_cut::<[u8; 64], _>(sizing, work))
            .or_else(|| self.route_or_cut::<Widest, _>(sizing, work)),
            _ if has_fields(&self.job) => (self.in_words::<2, _>(work))
                .or_else(|| self.in_words::<4, _>(work))
                .or_else(|| self.in_words::<16, _>(work))
                .or_else(|| self.in_words::<MOST_WORDS, _>(work)),
            _ => (self.in_slots::<Bits64, _>(work))
                .or_else(|| self.in_slots::<Bits128, _>(work))
                .or_else(|| self.in_slots::<Widest, _>(work)),
        };
        output.expect("the largest packing holds the widest schedule")
    }

    fn cut<S: Slots>(&self) -> Option<Cut<S>> {
        let width = self.schedule.width;
        Cut::<S>::fits(width).then(|| Cut::new(self.first_vertex(), width))
    }

    fn route_or_cut<S: Slots, W: WithFamily>(
        &self,
        sizing: Option<Sizing>,
        work: &W,
    ) -> Option<W::Output> {
        let (shape, width) = (&self.job.shape, self.schedule.width);
        if *shape == Shape::Cut {
            return Some(work.with(&self.cut::<S>()?));
        }
        let family = Route::<S>::fits(width).then(|| Route::<S>::new(&self.graph, shape, width))?;
        Some(match sizing {
            None => work.with(&family),
            Some(sizing) => work.with(&BySteps { family, sizing }),
        })
    }

    fn in_slots<S: Slots, W: WithFamily>(&self, work: &W) -> Option<W::Output> {
        let (job, graph, width) = (&self.job, &self.graph, self.schedule.width);
        Some(match &job.shape {
            Shape::Districts(districts) => work.with(&Halves::new(
                self.cut::<S>()?,
                districts,
                &job.grid,
                &self.schedule.levels,
            )),
            Shape::LoopCover => {
                self.measured(LoopCover::<S>::new(graph, width, job.is_by(Measure::Loops))?, work)
            }
            Shape::Region => self.measured(Region::<S>::new(graph, width)?, work),
            shape => {
                let forest = Forest::<S>::new(
                    graph,
                    width,
                    *shape == Shape::Tree,
                    job.tells_cells_of_forest(),
                );
                self.measured(forest?, work)
            }
        })
    }

    fn in_words<const N: usize, W: WithFamily>(&self, work: &W) -> Option<W::Output> {
        let (job, graph, width) = (&self.job, &self.graph, self.schedule.width);
        Some(match &job.shape {
            Shape::Districts(districts) => {
                let sweep = (&self.schedule.levels[..], width);
                work.with(&Partition::<N>::new(
                    districts,
                    (&job.grid, graph),
                    sweep,
                    !job.is_strip,
                )?)
            }
            Shape::Linked(clues) => self.measured(Linked::<N>::new(graph, clues, width)?, work),
            _ => return None,
        })
    }

    fn measured<F: Family, W: WithFamily>(&self, family: F, work: &W) -> W::Output {
        match &self.job.measures {
            None => work.with(&family),
            Some(measures) => {
                work.with(&Measured::new(family, measures, self.job.shape == Shape::Tree))
            }
        }
    }
}

/// Does the work on an [`Erased`] family.
struct Erasing<'a, W>(&'a W);

impl<W: WithFamily> WithFamily for Erasing<'_, W> {
    type Output = W::Output;

    fn with<F: Family>(&self, family: &F) -> W::Output {
        self.in_words(F::State::BYTES.div_ceil(size_of::<u64>()), &family)
    }
}

impl<W: WithFamily> Erasing<'_, W> {
    /// A measure adds a word to a state.
    #[inline(never)]
    fn in_words(&self, words: usize, family: &dyn PackedFamily) -> W::Output {
        match words {
            ..=2 => self.0.with(&Erased::<2>(family)),
            3..=5 => self.0.with(&Erased::<5>(family)),
            6..=17 => self.0.with(&Erased::<17>(family)),
            _ => self.0.with(&Erased::<{ MOST_WORDS + 1 }>(family)),
        }
    }
}
