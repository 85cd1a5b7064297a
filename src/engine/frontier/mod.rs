//! The hashed engine: decides the edges of any graph in turn, and merges equal states.
//!
//! Cost: a hash-table operation or two for each state and vertex. Only states that occur are kept.
//! Checked by: `tests/suite/agreement.rs`, against `lattice` and a brute force.

mod columns;
mod count;
mod families;
mod forecast;
mod growth;
mod layer;
mod numbered;
mod run;
mod saved;
mod schedule;
mod sharding;
mod stored;
mod walk;

pub use columns::Columns;
use families::WithFamily;
pub use families::max_width;
use forecast::Forecast;
pub use forecast::states_across;
pub use saved::SavedLayer;
pub use schedule::MAX_WIDTH;
use schedule::{EdgeTurn, Schedule};
pub use stored::StoredSweep;

use super::{Cost, Tally, Transfer};
use crate::base::{Error, Result};
use crate::family::{Family, Level, Sizing};
use crate::model::Graph;
use crate::problem::{Job, Shape};
use crate::run::Context;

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
            Shape::Region => EdgeTurn::AfterSeed,
            Shape::Cut | Shape::Districts(_) => EdgeTurn::ToEarlier,
            _ => EdgeTurn::ToLater,
        };
        let (forecast, schedule, order) = (orders.iter())
            .filter_map(|order| Some((Schedule::new(&graph, order, edges, job.symmetry)?, order)))
            .filter(|(schedule, _)| schedule.width <= max_width(job))
            .map(|(schedule, order)| (Forecast::new(job, &graph, &schedule), schedule, order))
            .min_by(|a, b| a.0.total.total_cmp(&b.0.total))?;
        Some(Self {
            order: order.clone(),
            job: job.clone(),
            graph,
            schedule,
            forecast,
            place: None,
        })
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
        let state = self.with_family(self.sizing(), &StateBytes) as f64;
        let Forecast { peak, total, .. } = self.forecast;
        let threads = if peak < 4.0 * sharding::FEWEST_SHARED as f64 { 1 } else { threads() };
        let pace = match self.job.shape {
            Shape::Path { .. } | Shape::Cycle | Shape::LoopCover | Shape::Matching => 1.0,
            // These go over their whole frontier at a step.
            _ => 3.0,
        };
        let entry = state + 8.0 * limbs;
        // Shards keep the room that they once took, a deal holds the layer twice, and each thread
        // has the successors of its largest shard, with their index.
        let layers =
            peak * (3.5 * entry + INDEX_BYTES) + SUCCESSORS * peak.min(run::BATCH as f64) * entry;
        Cost {
            states: peak,
            bytes: layers * layer::ALLOCATOR_SLACK,
            seconds: total * SECONDS_PER_STATE * pace * (0.9 + limbs / 20.0) / threads as f64,
        }
    }

    pub fn count(&self, context: &Context) -> Result<Tally> {
        let tally = self.with_family(self.sizing(), &Counting(self, context))?;
        let in_cells = |(steps, count)| (steps + self.job.shape.cells_over_steps(), count);
        Ok(tally.into_iter().map(in_cells).collect())
    }

    /// Keeps the whole sweep, for a caller that will add so many bytes for each state. The job has
    /// no symmetry.
    pub fn store(&self, bytes_per_state: f64, context: &Context) -> Result<StoredSweep> {
        let less = self.job.shape.cells_over_steps();
        let min = self.job.cells.as_ref().map_or(0, |cells| cells.start().saturating_sub(less));
        let (sizing, min_steps) = match self.sizing() {
            Some(Sizing::Apart { max: None }) => {
                (Some(Sizing::Within { min: min as u32, max: None }), 0)
            }
            sizing => (sizing, min),
        };
        self.with_family(sizing, &stored::Store { plan: self, min_steps, bytes_per_state, context })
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

    /// The states of a strip's columns. The plan is for its model board, swept column by column.
    pub fn transfer(
        &self,
        columns: &Columns,
        max_states: usize,
        sizing: Option<Sizing>,
        context: &Context,
    ) -> Result<Transfer> {
        self.with_erased(sizing, &columns::Build { plan: self, columns, max_states, context })
    }

    fn sizing(&self) -> Option<Sizing> {
        let max = self.job.max_steps().map(|steps| steps as u32);
        self.job.cells.is_some().then_some(Sizing::Apart { max })
    }

    fn first_vertex(&self) -> u32 {
        let touches = self.schedule.levels.iter().flat_map(|level| level.touches());
        touches.map(|touch| touch.vertex).next().unwrap_or(0)
    }
}

fn too_many_states() -> Error {
    Error::over_limit("the frontier is past the limit of 2^32 states; ask about a narrower board")
}

struct StateBytes;

impl WithFamily for StateBytes {
    type Output = usize;

    fn with<F: Family>(&self, _: &F) -> usize {
        size_of::<F::State>()
    }
}

struct Counting<'a>(&'a FrontierPlan, &'a Context);

impl WithFamily for Counting<'_> {
    type Output = Result<Tally>;

    fn with<F: Family>(&self, family: &F) -> Result<Tally> {
        count::count(family, self.0, self.1)
    }
}
