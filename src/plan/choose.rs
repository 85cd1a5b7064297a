//! Picks the engine for a job, by forecast time among those whose memory fits.

use super::Job;
use crate::checkpoint::Place;
use crate::engine::lattice::Unfit;
use crate::engine::{Context, Cost, Tally, frontier, lattice, subset};
use crate::error::{Error, Result};
use crate::goishi;
use crate::graph::Graph;
use crate::options::Engine;

/// A frontier's forecast can be this many times too high, so below that it is worth a try.
pub const FRONTIER_DOUBT: f64 = 64.0;
/// About what it takes to plan a frontier, for each cell.
const FRONTIER_PLANNING_SECONDS: f64 = 1e-6;

#[derive(Debug)]
pub enum Method {
    Lattice(Box<lattice::Plan>),
    Frontier(Box<frontier::Plan>),
    Subset(subset::Plan),
    Stones(Box<goishi::Plan>),
}

impl Method {
    pub fn engine(&self) -> Engine {
        match self {
            Method::Lattice(_) => Engine::Lattice,
            Method::Frontier(_) => Engine::Frontier,
            Method::Subset(_) | Method::Stones(_) => Engine::Subset,
        }
    }

    pub fn cost(&self, context: &Context) -> Cost {
        match self {
            Method::Lattice(plan) => plan.cost(),
            Method::Frontier(plan) => plan.cost(|| context.threads()),
            Method::Subset(plan) => plan.cost(context),
            Method::Stones(plan) => plan.cost(),
        }
    }

    /// Whether a checkpoint can hold its state midway.
    pub fn can_be_saved(&self) -> bool {
        !matches!(self, Method::Stones(_))
    }

    pub fn moduli(&self) -> Option<usize> {
        if let Method::Lattice(plan) = self { plan.moduli() } else { None }
    }

    pub fn is_worth_starting(&self, cost: Cost, context: &Context) -> bool {
        let doubt = match self {
            Method::Frontier(_) => FRONTIER_DOUBT,
            Method::Stones(_) => goishi::FORECAST_DOUBT,
            _ => 1.0,
        };
        context.budget.holds(cost.bytes / doubt)
    }

    pub fn count(&self, context: &Context) -> Result<Tally> {
        match self {
            Method::Lattice(plan) => plan.count(context),
            Method::Frontier(plan) => plan.count(context),
            Method::Subset(plan) => plan.count(context),
            Method::Stones(plan) => Ok([(0, plan.count(context)?)].into()),
        }
    }
}

/// The method that left a job of routes or cuts at this place, if one can have.
pub fn resumed(job: &Job, place: Place, context: &Context) -> Option<Method> {
    match place {
        Place::Lattice(place) => {
            Some(Method::Lattice(lattice::Plan::resumed(job, place, context)?.into()))
        }
        Place::Frontier(place) => {
            Some(Method::Frontier(frontier::Plan::resumed(job, place)?.into()))
        }
        Place::Subset(_) => None,
    }
}

/// The method for a job of routes or cuts.
pub fn method(job: &Job, context: &Context) -> Result<Method> {
    let lattice = || lattice::Plan::new(job, context).map(|plan| Method::Lattice(plan.into()));
    let frontier = || frontier(job).map(|plan| Method::Frontier(plan.into()));
    match context.forced_engine() {
        Some(Engine::Lattice) => return lattice().map_err(lattice_refusal),
        Some(Engine::Frontier) => return frontier(),
        _ => {}
    }
    let Ok(lattice) = lattice() else { return frontier() };
    let dense = lattice.cost(context);
    let dense_fits = context.budget.holds(dense.bytes);
    if dense_fits && dense.seconds < job.grid.sites.len() as f64 * FRONTIER_PLANNING_SECONDS {
        return Ok(lattice);
    }
    let Ok(frontier) = frontier() else { return Ok(lattice) };
    let hashed = frontier.cost(context);
    let frontier_wins = if dense_fits {
        hashed.seconds < dense.seconds && context.budget.holds(hashed.bytes)
    } else {
        hashed.bytes < dense.bytes
    };
    Ok(if frontier_wins { frontier } else { lattice })
}

/// Rows and columns suit open boards. Breadth first suits mazes, slanting bands and short paths;
/// a board with a fixed end has been trimmed to that end's piece. Diagonals suit the symmetries
/// that exchange rows for columns.
pub fn frontier(job: &Job) -> Result<frontier::Plan> {
    let grid = &job.grid;
    let graph = Graph::from_grid(grid);
    let breadth_first = job
        .shape
        .ends()
        .first()
        .map_or_else(|| graph.pieces().concat(), |&end| graph.piece_of(end));
    let mut orders =
        vec![grid.open_cells().collect(), grid.open_cells_by(|_, col| col), breadth_first];
    if job.symmetry.is_some() {
        orders.push(grid.open_cells_by(|row, col| row + col));
        orders.push(grid.open_cells_by(|row, col| row + grid.cols - col));
    }
    frontier::Plan::new(job, graph, &orders).ok_or_else(too_wide)
}

pub fn too_wide() -> Error {
    Error::over_limit(format!(
        "the board is too wide: every sweep of it that was tried holds more than the limit of {} \
         cells at once, and memory about triples with each; ask about a narrower board",
        frontier::MAX_WIDTH
    ))
}

fn lattice_refusal(unfit: Unfit) -> Error {
    match unfit {
        Unfit::TooWide => Error::over_limit(format!(
            "--engine lattice: the board is past its limit of {} cells on the shorter side; ask \
             about a narrower board, or leave --engine out if this one is sparse",
            lattice::MAX_WIDTH
        )),
        Unfit::IrregularCut => Error::bad_input(
            "--engine lattice counts the cuts of full rectangles only, and this board has holes \
             or walls; leave --engine out, or choose frontier",
        ),
    }
}
