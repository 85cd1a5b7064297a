//! The hashed engine: decides the edges of any graph in turn, and merges equal states.
//!
//! Cost: a hash-table operation or two for each state and vertex. Only states that occur are kept.
//! Checked by: `tests/agreement.rs`, against `lattice` and a brute force.

mod forecast;
mod layer;
mod run;
mod schedule;

use forecast::Forecast;
pub use schedule::MAX_WIDTH;
use schedule::{Edges, Schedule};

use super::{Context, Cost, Tally};
use crate::error::Result;
use crate::family::{Bits64, Bits128, BySteps, Cut, Route, Slots};
use crate::graph::Graph;
use crate::plan::Job;
use crate::problem::Shape;

/// As measured on boards 11 to 14 wide.
const SECONDS_PER_STATE: f64 = 45e-9;
/// An index entry, at the table's mean load.
const INDEX_BYTES: f64 = 10.0;

#[derive(Debug)]
pub struct Plan {
    job: Job,
    graph: Graph,
    schedule: Schedule,
    forecast: Forecast,
}

/// Something to do with whichever packing is the smallest that holds a plan's states.
trait WithPacking {
    type Output;

    /// `None` if the packing is too small.
    fn with<S: Slots>(&self, plan: &Plan) -> Option<Self::Output>;

    fn with_smallest(&self, plan: &Plan) -> Self::Output {
        (self.with::<Bits64>(plan))
            .or_else(|| self.with::<Bits128>(plan))
            .or_else(|| self.with::<[u8; 32]>(plan))
            .or_else(|| self.with::<[u8; 64]>(plan))
            .or_else(|| self.with::<[u8; MAX_WIDTH + 1]>(plan))
            .expect("the largest packing holds the widest schedule")
    }
}

impl Plan {
    /// Takes the cheapest of some orders of the vertices. `None` if all are too wide.
    pub fn new(job: &Job, graph: Graph, orders: &[Vec<usize>]) -> Option<Self> {
        let edges = if job.shape == Shape::Cut { Edges::ToEarlier } else { Edges::ToLater };
        let (forecast, schedule) = (orders.iter())
            .filter_map(|order| Schedule::new(&graph, order, edges))
            .map(|schedule| (Forecast::new(job, &graph, &schedule), schedule))
            .min_by(|a, b| a.0.total.total_cmp(&b.0.total))?;
        Some(Self { job: job.clone(), graph, schedule, forecast })
    }

    pub fn cost(&self) -> Cost {
        let exact = layer::lane_modulus(self.job.modulus.as_ref()).is_none();
        let limbs = if exact { (self.job.bits() / 64.0).ceil().max(1.0) } else { 1.0 };
        let entry = StateBytes.with_smallest(self) as f64 + 8.0 * limbs;
        Cost {
            states: self.forecast.peak,
            bytes: self.forecast.peak * (2.0 * entry + INDEX_BYTES),
            seconds: self.forecast.total * SECONDS_PER_STATE * (0.9 + limbs / 20.0),
        }
    }

    pub fn count(&self, context: &Context) -> Result<Tally> {
        Counting(context).with_smallest(self)
    }

    fn first_vertex(&self) -> u32 {
        let touches = self.schedule.levels.iter().flat_map(|level| level.touches());
        touches.map(|touch| touch.vertex).next().unwrap_or(0)
    }
}

struct StateBytes;

impl WithPacking for StateBytes {
    type Output = usize;

    fn with<S: Slots>(&self, plan: &Plan) -> Option<usize> {
        let width = plan.schedule.width;
        let fits = match plan.job.shape {
            Shape::Cut => Cut::<S>::fits(width),
            _ => Route::<S>::fits(width),
        };
        fits.then_some(if plan.job.cells.is_some() {
            size_of::<(S, u32)>()
        } else {
            size_of::<S>()
        })
    }
}

struct Counting<'a>(&'a Context<'a>);

impl WithPacking for Counting<'_> {
    type Output = Result<Tally>;

    fn with<S: Slots>(&self, plan: &Plan) -> Option<Result<Tally>> {
        StateBytes.with::<S>(plan)?;
        let (job, width, context) = (&plan.job, plan.schedule.width, self.0);
        if job.shape == Shape::Cut {
            return Some(run::count(&Cut::<S>::new(plan.first_vertex(), width), plan, context));
        }
        let family = Route::<S>::new(&plan.graph, &job.shape, width);
        if job.cells.is_none() {
            return Some(run::count(&family, plan, context));
        }
        let max_steps = job.max_steps().map(|steps| steps as u32);
        let by_steps = run::count(&BySteps { family, max_steps }, plan, context);
        let in_cells = |(steps, count)| (steps + job.shape.cells_over_steps(), count);
        Some(by_steps.map(|tally| tally.into_iter().map(in_cells).collect()))
    }
}
