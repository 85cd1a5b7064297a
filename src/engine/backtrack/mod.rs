//! Counts routes by walking along them, so that no width matters. It suits short routes on any graph,
//! and dense graphs whose vertices are few or have twins. Small districts are counted in the same way, a piece at a time.
//!
//! Cost: a breadth-first search for each state and each step from it. With no bound on the steps, a
//! state is a subset of the vertices.
//! Source: the pruning by distance and the twins of TL;DC, by Kiesel and Hecher (ICGCA 2023).
//! Checked by: `tests/suite/agreement.rs` and `methods.rs`, against `frontier` and a brute force.

mod carving;
mod districts;
mod forecast;
mod layers;
mod piece;
mod step;

use dashu_int::UBig;
pub use districts::CarvingPlan;
use hashbrown::HashSet;
use layers::Walks;
use piece::Piece;
use step::{MAX_VERTICES, stepper};

use crate::base::{Result, over_limit};
use crate::model::{Graph, Need};
use crate::problem::{Job, Shape};
use crate::run::{Context, Cost, Tally};

/// For a look at a vertex, as measured on the graphs of the ICGCA.
const SECONDS_PER_WORK: f64 = 2.2e-9;
/// Up to so many vertices, the walks from all starts are merged with each other.
const FEW_VERTICES: usize = 1024;
/// Of the budget. The rest is for successors that are not yet merged, and for the allocator.
const ROOM: f64 = 0.6;

#[derive(Debug)]
pub struct BacktrackPlan {
    graph: Graph,
    shape: Shape,
    /// The first cell of the routes of each piece. `None` stands for any.
    starts: Vec<Option<usize>>,
    /// The cells that every route holds.
    needed: Vec<usize>,
    most_cells: usize,
    /// The forecast of all the work.
    work: f64,
    pub cost: Cost,
    /// Whether that is only an upper bound.
    pub is_bound: bool,
}

impl BacktrackPlan {
    /// `None` unless it serves the job. Its forecast may take about so many seconds.
    pub fn new(job: &Job, seconds: f64, context: &Context) -> Result<Option<Self>> {
        let (grid, shape) = (&job.grid, job.shape.clone());
        let has_needed_edge = || grid.edges().any(|[a, b]| grid.edge(a, b) == Need::Must);
        if !shape.is_route() || !job.is_bare() || job.symmetry.is_some() || has_needed_edge() {
            return Ok(None);
        }
        let (open, needed) =
            (grid.open_cells().count(), Vec::from_iter(grid.cells_that(Need::Must)));
        let starts = match (shape.ends().first(), needed.first()) {
            (Some(&start), _) => vec![Some(start)],
            (_, Some(&cell)) if shape == Shape::Cycle => vec![Some(cell)],
            _ if shape != Shape::Cycle && open <= FEW_VERTICES => vec![None],
            _ => grid.open_cells().map(Some).collect(),
        };
        let most_cells = job.cells.as_ref().map_or(open, |cells| open.min(*cells.end()));
        let (graph, cost) = (Graph::from_grid(grid), Cost::default());
        Self { graph, shape, starts, needed, most_cells, work: 0.0, cost, is_bound: false }
            .with_forecast(seconds, context)
    }

    /// The cells of a route that its piece leaves out.
    fn fixed_cells(&self, start: Option<usize>) -> usize {
        usize::from(start.is_some()) + usize::from(self.shape.ends().len() == 2)
    }

    /// What the routes from a start can use, and the most of it that one does.
    fn piece(&self, start: Option<usize>) -> Result<(Piece, usize)> {
        let (graph, is_cycle) = (&self.graph, self.shape == Shape::Cycle);
        let most = self.most_cells - self.fixed_cells(start);
        let Some(start) = start else {
            let all = Vec::from_iter(graph.vertices());
            return Ok((Piece::new(graph, &all, &all, None), most));
        };
        let end = self.shape.ends().get(1).copied();
        // Unless it has a cell to start from, a cycle starts from its least.
        let least = if is_cycle && self.needed.is_empty() { start } else { 0 };
        let mut met: HashSet<usize> = [start].into_iter().chain(end).collect();
        let (mut members, mut ring) = (vec![start], 0..1);
        for _ in 0..if is_cycle { most.div_ceil(2) } else { most } {
            for at in ring.clone() {
                let beside = graph.neighbours(members[at]).map(|link| link.0);
                members.extend(beside.filter(|&other| other >= least && met.insert(other)));
            }
            ring = ring.end..members.len();
            if members.len() > MAX_VERTICES {
                return Err(over_limit!(
                    "a route can reach more than the limit of {MAX_VERTICES} cells for backtracking",
                    "ask about shorter ones, with `--steps`"
                ));
            } else if ring.is_empty() {
                break;
            }
        }
        let members =
            if self.needed.iter().all(|cell| met.contains(cell)) { &members[1..] } else { &[] };
        let firsts = Vec::from_iter(graph.neighbours(start).map(|link| link.0));
        Ok((
            Piece::new(graph, members, &firsts, end.or(is_cycle.then_some(start))),
            most.min(members.len()),
        ))
    }

    pub fn count(&self, context: &Context) -> Result<Tally> {
        let (mut tally, mut work) = (Tally::new(), 0);
        let mut last: Option<(Piece, Vec<UBig>)> = None;
        for (done, &start) in self.starts.iter().enumerate() {
            let (piece, most) = self.piece(start)?;
            let by_starts = done as f64 / self.starts.len() as f64;
            // On an open board, most cells have the surroundings of the one before.
            if last.as_ref().is_none_or(|last| last.0 != piece) {
                let report = |more: u64| {
                    context.advance(((work + more) as f64 / self.work).max(by_starts).min(0.99))
                };
                let stepper = stepper(&piece);
                let mut walks = Walks::new(&*stepper, most, u64::MAX, context, &report);
                walks.count(room(context))?;
                let (counts, more) = (walks.counts, walks.work);
                (last, work) = (Some((piece, counts)), work + more);
            }
            context.go_on()?;
            for (len, count) in last.iter().flat_map(|last| &last.1).enumerate() {
                *tally.entry(len + self.fixed_cells(start)).or_default() += count;
            }
        }
        if let &[a, b] = self.shape.ends()
            && self.needed.len() == 2
            && self.graph.neighbours(a).any(|link| link.0 == b)
        {
            tally.insert(2, UBig::ONE);
        }
        // Without a fixed end, each route was walked both ways.
        tally.values_mut().for_each(|count| *count >>= usize::from(self.shape.ends().is_empty()));
        context.advance(1.0)?;
        Ok(tally.split_off(&if self.shape == Shape::Cycle { 3 } else { 2 }))
    }
}

/// The bytes that the states may take.
fn room(context: &Context) -> usize {
    (context.budget.for_tables() * ROOM) as usize
}
