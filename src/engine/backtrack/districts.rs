//! Plans a count of districts by carving, from a sample of each layer.

use std::sync::Arc;

use super::carving::{MAX_CELLS, stepper};
use super::layers::{WORK_PER_SUCCESSOR, Walks};
use super::step::{Ended, Successors};
use super::{SECONDS_PER_WORK, room};
use crate::base::Result;
use crate::engine::state_set::StateSet;
use crate::model::Grid;
use crate::problem::{Districts, Job, Shape};
use crate::run::{Context, Cost, Tally};

/// Where one state takes more work, the pieces are too many to be gone through.
const MOST_WORK_OF_STATE: u64 = 3_000_000;
const BYTES_PER_STATE: f64 = 100.0;

#[derive(Debug)]
pub struct CarvingPlan {
    grid: Grid,
    districts: Arc<Districts>,
    work: f64,
    /// The most successors of a state that the forecast met.
    branching: usize,
    pub cost: Cost,
}

impl CarvingPlan {
    /// `None` unless it serves the job. Its forecast may take about so many seconds.
    pub fn new(job: &Job, seconds: f64, context: &Context) -> Option<Self> {
        let Shape::Districts(districts) = &job.shape else { return None };
        (job.is_bare()
            && job.shape.parts().is_some()
            && job.symmetry.is_none()
            && job.grid.open_cells().count() <= MAX_CELLS)
            .then_some(())?;
        let stepper = stepper(&job.grid, districts);
        let (stride, each) =
            (stepper.stride(), (seconds / SECONDS_PER_WORK) as u64 / districts.parts.min(8) as u64);
        let (mut sample, mut states, mut peak, mut work, mut branching) =
            (stepper.start(), 1.0_f64, 1.0_f64, 0.0, 1);
        // A sample cannot show how many successors are the same. Their share falls by about one factor with each piece.
        let mut merging = 1.0_f64;
        for layer in 0..districts.parts {
            let (mut to, len, mut taken) = (Successors::default(), sample.len() / stride, 0);
            // A stride that is prime to the length mixes the sample.
            while taken < len && (to.work < each || taken == 0) {
                let (before, state) = (
                    to.origins.len(),
                    &sample[(taken as u64 * 1_000_003 % len as u64) as usize * stride..][..stride],
                );
                to.patience = Some(to.work + MOST_WORK_OF_STATE);
                stepper.step(state, 0, districts.parts, &mut to, &mut Ended::default());
                (Some(to.work) < to.patience).then_some(())?;
                (taken, branching) = (taken + 1, branching.max(to.origins.len() - before));
            }
            let (mut distinct, successors) = (StateSet::new(stride), to.origins.len() as f64);
            distinct.number(&to.states, &mut Vec::new());
            work +=
                states / taken as f64 * (to.work as f64 + WORK_PER_SUCCESSOR as f64 * successors);
            let share = distinct.len() as f64 / successors.max(1.0);
            let is_whole = taken as f64 == states;
            merging =
                if is_whole { share.powf(1.0 / layer.max(1) as f64) } else { merging.min(0.6) };
            states = if is_whole {
                distinct.len() as f64
            } else {
                states / taken as f64 * successors * merging.powi(layer.min(6) as i32).min(share)
            };
            (peak, sample) = (peak.max(states), distinct.states);
            if sample.is_empty() {
                break;
            }
        }
        let (bytes, room) = (peak * BYTES_PER_STATE, room(context) as f64);
        let seconds =
            work * SECONDS_PER_WORK / context.threads() as f64 * (2.0 * bytes / room).max(1.0);
        let cost =
            Cost { states: peak.min(room / BYTES_PER_STATE), bytes: bytes.min(room), seconds };
        Some(Self {
            grid: job.grid.clone(),
            districts: districts.clone(),
            work: work.max(1.0),
            branching,
            cost,
        })
    }

    pub fn count(&self, context: &Context) -> Result<Tally> {
        let (stepper, report) = (stepper(&self.grid, &self.districts), |work: u64| {
            context.advance((work as f64 / self.work).min(0.99))
        });
        let mut walks = Walks::new(&*stepper, self.districts.parts, u64::MAX, context, &report);
        walks.branching = self.branching;
        walks.count(room(context))?;
        context.advance(1.0)?;
        Ok([(0, walks.counts.into_iter().sum())].into())
    }
}
