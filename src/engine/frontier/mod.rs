//! The hashed engine: decides the edges of any graph in turn, and merges equal states.
//!
//! Cost: a hash-table operation or two for each state and vertex. Only states that occur are kept.
//! Checked by: `tests/suite/agreement.rs`, against `lattice` and a brute force.

mod automata;
mod chance;
mod columns;
mod count;
mod counters;
mod forecast;
mod layer;
mod probe;
mod product;
mod saved;
mod schedule;
mod sharding;
mod stored;
mod walk;
mod widths;

use std::ops::RangeInclusive;

use automata::Automata;
pub use columns::Columns;
use counters::Counters;
pub use counters::MAX_BOUND;
use forecast::Forecast;
pub use forecast::states_across;
use product::{BATCH, Product};
pub use saved::SavedLayer;
use schedule::{EdgeTurn, Schedule};
pub use stored::StoredSweep;

use crate::base::{Error, ErrorKind, Result, over_limit};
use crate::model::{Graph, ordering};
use crate::problem::{Compiled, Filter, Job, Level, Shape, SweepSpec};
use crate::run::{Context, Cost, Tally};

/// As measured on boards 11 to 14 wide.
const SECONDS_PER_STATE: f64 = 32e-9;
/// An index entry at its worst: just after it has doubled, while the old one lives.
const INDEX_BYTES: f64 = 20.0;
/// Of one state, before they are merged.
const SUCCESSORS: f64 = 8.0;
/// Where a bound on the states of all stages is below this, a better forecast is not worth its time.
const WORTH_PROBING: f64 = 2e7;

#[derive(Debug)]
pub struct FrontierPlan {
    /// The vertices, in turn.
    pub order: Vec<usize>,
    job: Job,
    graph: Graph,
    schedule: Schedule,
    automata: Option<Automata>,
    forecast: Forecast,
    /// Where a count goes on from.
    place: Option<SavedLayer>,
}

impl FrontierPlan {
    /// Takes the cheapest of some orders of the vertices. `None` if all are too wide.
    pub fn new(job: &Job, graph: Graph, orders: &[Vec<usize>]) -> Result<Option<Self>> {
        let of_set = job.filters.first().map(|own| own.members.universe.order.is_by_later);
        let edges = match job.shape {
            Shape::Cells => EdgeTurn::AfterSeed,
            Shape::Set | Shape::Values(_) | Shape::Tiles(_) => EdgeTurn::Never,
            _ if of_set == Some(true) => EdgeTurn::ToEarlier,
            _ if of_set == Some(false) => EdgeTurn::ToLater,
            Shape::Cut | Shape::Districts(_) => EdgeTurn::ToEarlier,
            Shape::Path { .. } | Shape::Cycle | Shape::Linked(_) | Shape::Edges { .. } => {
                EdgeTurn::ToLater
            }
            Shape::Lock { .. } | Shape::Stones { .. } => return Ok(None),
        };
        let (mut best, mut refusal) = (None::<(Forecast, _, Option<Automata>, _)>, None);
        for (at, order) in
            orders.iter().enumerate().filter(|(at, own)| !orders[..*at].contains(own))
        {
            let schedule = Schedule::new(&job.grid, &graph, order, edges, job.symmetry.as_ref());
            let Some(schedule) = schedule.filter(|own| own.width <= job.swept().max_width(job))
            else {
                continue;
            };
            // Rules that take far longer to compile in one order have far more states there.
            let so_far = best.as_ref().and_then(|best| best.2.as_ref());
            let steps = so_far.map_or(u64::MAX, |own: &Automata| 8 * own.model().steps + 20_000);
            let automata = match job
                .rules
                .as_ref()
                .map(|rules| Automata::new(rules, job, &schedule.levels, steps))
                .transpose()
            {
                Err(error) if error.kind() == ErrorKind::OverLimit => {
                    refusal.get_or_insert(error);
                    continue;
                }
                automata => automata?,
            };
            let forecast = Forecast::new(job, &graph, &schedule);
            let forecast =
                automata.iter().fold(forecast, |own, automata| own.with(automata, &schedule));
            if best.as_ref().is_none_or(|best| forecast.total < best.0.total) {
                best = Some((forecast, schedule, automata, at));
            }
        }
        let Some((forecast, schedule, automata, at)) = best else {
            return refusal.map_or(Ok(None), Err);
        };
        let (order, job) = (orders[at].clone(), job.clone());
        let mut plan = Self { order, job, graph, schedule, automata, forecast, place: None };
        if plan.automata.is_some() && plan.forecast.total > WORTH_PROBING {
            let family = Forecast::new(&plan.job, &plan.graph, &plan.schedule).states();
            plan.forecast = plan.probe(&family.into_iter().map(f64::ln).collect::<Vec<_>>());
        }
        for Filter { members, is_within } in &plan.job.filters {
            plan.forecast = plan.forecast.filtered(members, *is_within, &plan.schedule);
        }
        Ok(Some(plan))
    }

    /// The plan that a checkpoint was written by. `None` if the job has no such place.
    pub fn resumed(job: &Job, place: SavedLayer) -> Option<Self> {
        let mut vertices = place.order.iter();
        vertices.all(|&vertex| vertex < job.grid.sites.len()).then_some(())?;
        let plan = Self::new(job, Graph::from_grid(&job.grid), std::slice::from_ref(&place.order))
            .ok()??;
        let stages = plan.schedule.stages().len();
        (place.stages <= stages).then(|| Self { place: Some(place), ..plan })
    }

    /// Of a count on so many threads.
    pub fn cost(&self, threads: impl FnOnce() -> usize) -> Cost {
        let exact = layer::lane_modulus(self.job.modulus.as_ref()).is_none();
        let limbs = if exact { (self.forecast.bits / 64.0).ceil().max(1.0) } else { 1.0 };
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
        let more = if self.job.has_key() { 0 } else { self.job.shape.cells_over_steps() };
        let in_cells = |(steps, count)| (steps + more, count);
        Ok(tally.into_iter().map(in_cells).collect())
    }

    /// How many states `store` will keep, on the high side.
    pub fn stored_states(&self) -> f64 {
        // Without an upper bound, the sizes past the lower one are not told apart.
        let from_below = self.job.cells.as_ref().filter(|_| self.job.max_steps().is_none());
        self.forecast.total
            * from_below.map_or(1.0, |cells| *cells.start() as f64 / *cells.end() as f64)
    }

    /// The most states of a layer.
    pub fn peak_states(&self) -> f64 {
        self.forecast.peak
    }

    /// About how many bits the count has.
    pub fn bits(&self) -> f64 {
        self.forecast.bits
    }

    /// The most vertices on the frontier.
    pub fn width(&self) -> usize {
        if !self.job.shape.is_chosen_by_rules() {
            return self.schedule.width;
        }
        ordering::width(&self.graph, &self.order.iter().rev().copied().collect::<Vec<_>>())
    }

    pub fn compiled(&self) -> Option<&Compiled> {
        self.automata.as_ref().map(|automata| &automata.compiled)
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
        Product::new(
            family.expect("a packing holds the widest sweep"),
            self.automata.as_ref(),
            &job.filters,
            of_route.or_else(of_set),
        )
    }

    /// Each size of route is tallied apart, unless the rules have a key.
    fn counted(&self) -> Product<'_> {
        self.product(self.steps().map(|steps| Counters::of_route(steps, !self.job.has_key())))
    }

    /// The sizes of a route are only bounded.
    fn bounded(&self) -> Product<'_> {
        self.product(self.steps().map(|steps| Counters::of_route(steps, false)))
    }
}

fn too_many_states() -> Error {
    over_limit!("the frontier is past the limit of 2^32 states", "ask about a narrower board")
}
