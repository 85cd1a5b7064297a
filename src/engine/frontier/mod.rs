//! The hashed engine: decides the edges of any graph in turn, and merges equal states.
//!
//! Cost: a hash-table operation or two for each state and vertex. Only states that occur are kept.
//! Checked by: `tests/suite/agreement.rs`, against `lattice` and a brute force.

mod columns;
mod count;
mod counters;
mod forecast;
mod layer;
mod product;
mod saved;
mod schedule;
mod sharding;
mod state_set;
mod stored;
mod walk;
mod widths;

use std::ops::RangeInclusive;

pub use columns::Columns;
use counters::Counters;
pub use counters::MAX_BOUND;
use forecast::Forecast;
pub use forecast::states_across;
use product::{BATCH, Product};
pub use saved::SavedLayer;
use schedule::{EdgeTurn, Schedule};
pub use stored::StoredSweep;

use crate::base::{Error, Result, over_limit};
use crate::model::Graph;
use crate::problem::{Job, Level, Shape, SweepSpec};
use crate::run::{Context, Cost, Tally};

/// As measured on boards 11 to 14 wide.
const SECONDS_PER_STATE: f64 = 32e-9;
/// An index entry at its worst: just after it has doubled, while the old one lives.
const INDEX_BYTES: f64 = 20.0;
/// Of one state, before they are merged.
const SUCCESSORS: f64 = 8.0;

#[derive(Debug)]
pub struct FrontierPlan {
    /// The vertices, in turn.
    pub order: Vec<usize>,
    job: Job,
    graph: Graph,
    schedule: Schedule,
    forecast: Forecast,
    /// Where a count goes on from.
    place: Option<SavedLayer>,
}

impl FrontierPlan {
    /// Takes the cheapest of some orders of the vertices. `None` if all are too wide.
    pub fn new(job: &Job, graph: Graph, orders: &[Vec<usize>]) -> Option<Self> {
        let edges = match job.shape {
            Shape::Cells => EdgeTurn::AfterSeed,
            Shape::Cut | Shape::Districts(_) => EdgeTurn::ToEarlier,
            Shape::Path { .. } | Shape::Cycle | Shape::Linked(_) | Shape::Edges { .. } => {
                EdgeTurn::ToLater
            }
            Shape::Lock { .. } | Shape::Stones { .. } => return None,
        };
        let (forecast, schedule, order) = (orders.iter())
            .filter_map(|order| Some((Schedule::new(&graph, order, edges, job.symmetry)?, order)))
            .filter(|(schedule, _)| schedule.width <= job.swept().max_width(job))
            .map(|(schedule, order)| (Forecast::new(job, &graph, &schedule), schedule, order))
            .min_by(|a, b| a.0.total.total_cmp(&b.0.total))?;
        let (order, job) = (order.clone(), job.clone());
        Some(Self { order, job, graph, schedule, forecast, place: None })
    }

    /// The plan that a checkpoint was written by. `None` if the job has no such place.
    pub fn resumed(job: &Job, place: SavedLayer) -> Option<Self> {
        let mut vertices = place.order.iter();
        vertices.all(|&vertex| vertex < job.grid.sites.len()).then_some(())?;
        let plan = Self::new(job, Graph::from_grid(&job.grid), std::slice::from_ref(&place.order))?;
        let stages = plan.schedule.stages().len();
        (place.stages <= stages).then(|| Self { place: Some(place), ..plan })
    }

    /// Of a count on so many threads.
    pub fn cost(&self, threads: impl FnOnce() -> usize) -> Cost {
        let exact = layer::lane_modulus(self.job.modulus.as_ref()).is_none();
        let limbs = if exact { (self.job.bits() / 64.0).ceil().max(1.0) } else { 1.0 };
        let state = size_of_val(&self.counted().start[..]) as f64;
        let Forecast { peak, total, pace, .. } = self.forecast;
        let threads = if peak < 4.0 * sharding::FEWEST_SHARED as f64 { 1 } else { threads() };
        let entry = state + 8.0 * limbs;
        // Shards keep the room that they once took, sharding holds the layer twice, and each thread
        // has the successors of its largest shard, with their index.
        let layers =
            peak * (3.5 * entry + INDEX_BYTES) + SUCCESSORS * peak.min(BATCH as f64) * entry;
        Cost {
            states: peak,
            bytes: layers * layer::ALLOCATOR_SLACK,
            seconds: total * SECONDS_PER_STATE * pace * (0.9 + limbs / 20.0) / threads as f64,
        }
    }

    pub fn count(&self, context: &Context) -> Result<Tally> {
        let tally = count::count(&self.counted(), self, context)?;
        let in_cells = |(steps, count)| (steps + self.job.shape.cells_over_steps(), count);
        Ok(tally.into_iter().map(in_cells).collect())
    }

    /// How many states `store` will keep, on the high side.
    pub fn stored_states(&self) -> f64 {
        // Without an upper bound, the sizes past the lower one are not told apart.
        let from_below = self.job.cells.as_ref().filter(|_| self.job.max_steps().is_none());
        self.forecast.total
            * from_below.map_or(1.0, |cells| *cells.start() as f64 / *cells.end() as f64)
    }

    /// The most vertices on the frontier.
    pub fn width(&self) -> usize {
        self.schedule.width
    }

    /// How many times too high the forecast can be.
    pub fn doubt(&self) -> f64 {
        self.forecast.doubt
    }

    pub fn levels(&self) -> &[Level] {
        &self.schedule.levels
    }

    pub fn stages(&self) -> Vec<Vec<Level>> {
        self.schedule.stages().map(<[Level]>::to_vec).collect()
    }

    /// The steps of a route, if its sizes are told apart. Only the lack of an upper bound is `usize::MAX`.
    fn steps(&self) -> Option<RangeInclusive<usize>> {
        let min =
            self.job.cells.as_ref()?.start().saturating_sub(self.job.shape.cells_over_steps());
        Some(min..=self.job.max_steps().unwrap_or(usize::MAX))
    }

    /// The job's states. The counters of a route depend on what they are for, so the caller gives them.
    fn product(&self, of_route: Option<Counters>) -> Product<'_> {
        let Self { job, graph, schedule: Schedule { levels, width, .. }, .. } = self;
        let family = job.swept().states(SweepSpec { job, graph, levels, width: *width });
        let of_set = || Some(Counters::of_set(job.measures.as_ref()?, job.shape.spans()));
        Product::new(family.expect("a packing holds the widest sweep"), of_route.or_else(of_set))
    }

    /// Each size of route is tallied apart.
    fn counted(&self) -> Product<'_> {
        self.product(self.steps().map(|steps| Counters::of_route(steps, true)))
    }
}

fn too_many_states() -> Error {
    over_limit!("the frontier is past the limit of 2^32 states", "ask about a narrower board")
}
