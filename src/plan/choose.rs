//! Picks the engine for a job, by forecast time among those whose memory fits.

use crate::base::{Arrange, Error, ErrorKind, Result, bad_input, over_limit, units};
use crate::engine::lattice::distributed::DistributedPlan;
use crate::engine::lattice::{AreaPlan, LatticePlan};
use crate::engine::{
    BacktrackPlan, CarvingPlan, DeterminantPlan, FORECAST_DOUBT, FrontierPlan, StonesPlan, Unfit,
    lattice, subset,
};
use crate::model::{Geometry, Graph, Symmetry, flattened, ordering};
use crate::problem::{Job, MAX_SLOTS, narrow_orders};
use crate::run::{Context, Cost, Engine, SavedState, Tally};

/// About what it takes to plan a frontier, for each cell.
const FRONTIER_PLANNING_SECONDS: f64 = 1e-6;
/// A sweep that takes less is not worth comparing with other methods.
pub const QUICK_ENOUGH: f64 = 0.02;
const QUICKER_THAN_ORDERING: f64 = 0.15;
const MOST_SECONDS_PROBING: f64 = 0.15;
/// Where no sweep fits, a method that would take longer than a day is no answer either.
const LONGEST_INSTEAD: f64 = 86_400.0;
/// A count that takes less is over before a cluster would be of use.
const SECONDS_WORTH_SENDING: f64 = 0.2;
/// Among fewer cells, all orders are rated at once.
const MANY_CELLS: usize = 150;
/// An open board of more cells is a long strip, or too wide.
const LONG_BOARD: usize = 50_000;
/// The same for an estimate, which may err on the high side but must not take seconds.
const LONG_IN_HASTE: usize = 500;
/// No other order brings so many states of an open board within reach.
const HOPELESS: f64 = 1e24;

#[derive(Debug)]
pub enum EnginePlan {
    Lattice(Box<LatticePlan>),
    /// The lattice engine, on a cluster.
    Distributed(Box<DistributedPlan>),
    /// The lattice engine, for two pieces of bounded size.
    Areas(Box<AreaPlan>),
    Frontier(Box<FrontierPlan>),
    Subset(Box<subset::SubsetPlan>),
    Stones(Box<StonesPlan>),
    Backtrack(Box<BacktrackPlan>),
    Carving(Box<CarvingPlan>),
    Determinant(Box<DeterminantPlan>),
    /// A search has found every solution.
    Known(Tally),
}

impl EnginePlan {
    pub fn engine(&self) -> Option<Engine> {
        match self {
            EnginePlan::Lattice(_) | EnginePlan::Distributed(_) | EnginePlan::Areas(_) => {
                Some(Engine::Lattice)
            }
            EnginePlan::Frontier(_) => Some(Engine::Frontier),
            EnginePlan::Subset(_) | EnginePlan::Stones(_) => Some(Engine::Subset),
            EnginePlan::Backtrack(_) | EnginePlan::Carving(_) => Some(Engine::Backtrack),
            EnginePlan::Determinant(_) => Some(Engine::Determinant),
            EnginePlan::Known(_) => None,
        }
    }

    /// The most cells on its frontier, if it has one.
    pub fn width(&self) -> Option<usize> {
        if let EnginePlan::Frontier(plan) = self { Some(plan.width()) } else { None }
    }

    pub fn cost(&self, context: &Context) -> Cost {
        match self {
            EnginePlan::Lattice(plan) => plan.cost(),
            EnginePlan::Distributed(plan) => plan.cost(),
            EnginePlan::Frontier(plan) => plan.cost(|| context.threads()),
            EnginePlan::Subset(plan) => plan.cost(context),
            EnginePlan::Stones(plan) => plan.cost(),
            EnginePlan::Backtrack(plan) => plan.cost,
            EnginePlan::Carving(plan) => plan.cost,
            EnginePlan::Areas(plan) => plan.cost(context),
            EnginePlan::Determinant(plan) => plan.cost(context),
            EnginePlan::Known(_) => Cost { seconds: f64::MIN_POSITIVE, ..Cost::default() },
        }
    }

    /// Whether only running it tells how far below its cost it stays.
    pub fn is_bound(&self) -> bool {
        match self {
            EnginePlan::Frontier(_) | EnginePlan::Stones(_) | EnginePlan::Carving(_) => true,
            EnginePlan::Backtrack(plan) => plan.is_bound,
            _ => false,
        }
    }

    /// Whether a checkpoint can hold its state midway.
    pub fn can_be_saved(&self) -> bool {
        use EnginePlan::*;
        matches!(self, Lattice(_) | Distributed(_) | Frontier(_) | Subset(_) | Known(_))
    }

    pub fn moduli(&self) -> Option<usize> {
        if let EnginePlan::Lattice(plan) = self { plan.moduli() } else { None }
    }

    pub fn is_worth_starting(&self, cost: Cost, context: &Context) -> bool {
        let doubt = match self {
            EnginePlan::Frontier(plan) => plan.doubt(),
            EnginePlan::Stones(_) => FORECAST_DOUBT,
            _ => 1.0,
        };
        context.budget.holds(cost.bytes / doubt)
    }

    pub fn count(&self, context: &Context) -> Result<Tally> {
        match self {
            EnginePlan::Lattice(plan) => plan.count(context),
            EnginePlan::Distributed(plan) => plan.count(context),
            EnginePlan::Frontier(plan) => plan.count(context),
            EnginePlan::Subset(plan) => plan.count(context),
            EnginePlan::Stones(plan) => Ok([(0, plan.count(context)?)].into()),
            EnginePlan::Backtrack(plan) => plan.count(context),
            EnginePlan::Carving(plan) => plan.count(context),
            EnginePlan::Areas(plan) => plan.count(context),
            EnginePlan::Determinant(plan) => plan.count(context),
            EnginePlan::Known(tally) => Ok(tally.clone()),
        }
    }
}

/// The method that left a job in this state, if one can have.
pub fn resumed(job: &Job, saved: &SavedState, context: &Context) -> Result<Option<EnginePlan>> {
    let Some(shards) = saved.read() else {
        let lattice = saved.read().and_then(|run| LatticePlan::resumed(job, run, context));
        let frontier =
            || Some(EnginePlan::Frontier(FrontierPlan::resumed(job, saved.read()?)?.into()));
        return Ok(lattice.map(|plan| EnginePlan::Lattice(plan.into())).or_else(frontier));
    };
    if context.cluster().is_none() {
        return Err(bad_input!(
            "its state is in pieces for a cluster, and was left as it is",
            "give `--scheduler` to go on with it, or name another folder"
        )
        .at_flag("checkpoint"));
    }
    let plan = DistributedPlan::resumed(job, shards, context.capacity()?);
    Ok(plan.map(|plan| EnginePlan::Distributed(plan.into())))
}

/// The method for a job that is swept. A cluster gets all of the lattice engine's work that is not
/// trivial.
pub fn method(job: &Job, context: &Context) -> Result<EnginePlan> {
    let local = local_method(job, context)?;
    if context.cluster().is_none()
        || context.forced_engine().is_some_and(|own| own != Engine::Lattice)
    {
        return Ok(local);
    }
    let cost = local.cost(context);
    let may_stay = context.split().is_none() && context.budget.holds(cost.bytes);
    if may_stay && cost.seconds < SECONDS_WORTH_SENDING {
        return Ok(local);
    }
    let is_sparse = may_stay && !matches!(local, EnginePlan::Lattice(_));
    match DistributedPlan::new(job, context) {
        Ok(Some(plan)) if !is_sparse || plan.cost().seconds < cost.seconds => {
            Ok(EnginePlan::Distributed(plan.into()))
        }
        Err(error) if !may_stay || error.kind() != ErrorKind::OverBudget => Err(error),
        _ => Ok(local),
    }
}

/// A sweep, unless another method is forecast to be quicker, or is the only one that fits.
fn local_method(job: &Job, context: &Context) -> Result<EnginePlan> {
    let determinant = || DeterminantPlan::new(job).map(|plan| EnginePlan::Determinant(plan.into()));
    let backtrack = |seconds: f64| {
        let seconds = (seconds / 8.0).min(MOST_SECONDS_PROBING);
        if let Some(plan) = CarvingPlan::new(job, seconds / 8.0, context) {
            return Ok(Some(EnginePlan::Carving(plan.into())));
        }
        let plan = BacktrackPlan::new(job, seconds, context);
        plan.map(|plan| plan.map(|plan| EnginePlan::Backtrack(plan.into())))
    };
    match context.forced_engine() {
        Some(engine @ Engine::Determinant) => return determinant().ok_or_else(|| unserved(engine)),
        Some(engine @ Engine::Backtrack) => return backtrack(1.0)?.ok_or_else(|| unserved(engine)),
        Some(_) => return swept(job, context),
        None => {}
    }
    // On a large graph, short routes may be counted before an order for a sweep is found.
    let is_large = !job.grid.is_plain() && job.grid.sites.len() > MANY_CELLS;
    if is_large
        && job.cells.is_some()
        && context.checkpoint().is_none()
        && let Some(plan) = backtrack(QUICKER_THAN_ORDERING)?
        && plan.cost(context).seconds < QUICKER_THAN_ORDERING
    {
        return Ok(plan);
    }
    let swept = swept(job, context);
    let fits = |plan: &EnginePlan| context.budget.holds(plan.cost(context).bytes);
    let seconds = match &swept {
        // Only short routes are walked faster than that.
        Ok(plan @ EnginePlan::Lattice(_)) if job.cells.is_none() && fits(plan) => return swept,
        Ok(plan) if fits(plan) => plan.cost(context).seconds,
        Ok(plan) if plan.is_worth_starting(plan.cost(context), context) => {
            plan.cost(context).seconds.min(LONGEST_INSTEAD)
        }
        Err(error) if error.kind() == ErrorKind::BadInput => return swept,
        _ => LONGEST_INSTEAD,
    };
    if seconds < QUICK_ENOUGH.max(job.grid.sites.len() as f64 * 4.0 * FRONTIER_PLANNING_SECONDS) {
        return swept;
    }
    let other = determinant().map_or_else(|| backtrack(seconds), |plan| Ok(Some(plan)))?;
    // A sweep can be saved, which is worth some time to one who asks for that.
    let seconds = if context.checkpoint().is_some() { seconds / 4.0 } else { seconds };
    other.filter(|other| other.cost(context).seconds < seconds).map_or(swept, Ok)
}

/// The same job on a plain board, if its graph is part of a square grid and the lattice engine then
/// fits. With that plan.
pub fn on_a_grid(job: &Job, context: &Context) -> Option<(Job, EnginePlan)> {
    let is_free = job.is_bare() && job.symmetry.is_none() && context.forced_engine().is_none();
    (is_free && job.shape.is_route() && !job.grid.is_plain()).then_some(())?;
    let mut shape = job.shape.clone();
    let flat = Job { grid: flattened(&job.grid, shape.ends_mut())?, shape, ..job.clone() };
    let plan = LatticePlan::new(&flat, context).ok()?;
    context.budget.holds(plan.cost().bytes).then(|| (flat, EnginePlan::Lattice(plan.into())))
}

fn unserved(engine: Engine) -> Error {
    let serves = match engine {
        Engine::Backtrack => {
            "routes that can reach at most 4096 cells, without `--use`, and small districts of at most 128 cells in all, both without rules, one-way edges or sets"
        }
        _ => {
            "all the spanning trees of a board, or all the perfect matchings of a planar one, without rules, one-way edges or sets"
        }
    };
    bad_input!("`--engine` {engine} counts {serves}", "leave `--engine` out, or choose frontier")
}

fn swept(job: &Job, context: &Context) -> Result<EnginePlan> {
    let lattice = || match AreaPlan::new(job) {
        Some(plan) => Ok(EnginePlan::Areas(plan.into())),
        None => LatticePlan::new(job, context).map(|plan| EnginePlan::Lattice(plan.into())),
    };
    let frontier = || frontier(job, context).map(|plan| EnginePlan::Frontier(plan.into()));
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
pub fn frontier(job: &Job, context: &Context) -> Result<FrontierPlan> {
    let grid = &job.grid;
    if let Some(filter) = job.filters.first() {
        let order =
            filter.members.universe.order.cells.iter().copied().filter(|&cell| grid.is_open(cell));
        return sweep(job, Graph::from_grid(grid), &[order.collect()]);
    }
    let cells = grid.sites.len();
    let axes = grid.axes();
    let is_open = grid.network().is_none()
        && !axes.is_stacked()
        && 100 * grid.open_cells().count() >= 99 * cells
        && 100 * grid.edge_count() >= 99 * (2 * cells - grid.rows - grid.cols);
    // Each order takes time to rate, which is wasted where none can be much better, or good enough.
    let is_long = cells > if context.is_estimating { LONG_IN_HASTE } else { LONG_BOARD };
    if is_open
        && job.rules.is_none()
        && cells > if grid.is_plain() { LONG_BOARD } else { MANY_CELLS }
    {
        let along = grid.open_cells_by(|row, col| if grid.rows < grid.cols { col } else { row });
        // No order makes a board without holes narrower than its shorter side.
        if grid.rows.min(grid.cols) > MAX_SLOTS && grid.open_cells().count() == cells {
            return sweep(job, Graph::from_grid(grid), &[along]);
        }
        let plan = FrontierPlan::new(job, Graph::from_grid(grid), &[along])?;
        let is_final = |plan: &FrontierPlan| is_long || plan.stored_states() > HOPELESS;
        if let Some(plan) = plan.filter(is_final) {
            return Ok(plan);
        }
    }
    let graph = Graph::from_grid(grid);
    let mut orders = Vec::new();
    if axes.is_stacked() {
        orders = axes.present().map(|axis| grid.open_cells_along(axis)).collect();
        if cells > LONG_BOARD {
            return sweep(job, graph, &[grid.open_cells_along(axes.longest())]);
        }
    } else if grid.network().is_none() {
        let from_end = job.shape.ends().first().map(|&end| graph.piece_of(end));
        let breadth_first = from_end.unwrap_or_else(|| graph.pieces().concat());
        orders = vec![grid.open_cells().collect(), grid.open_cells_by(|_, col| col), breadth_first];
    }
    // Rules are compiled for each order, and on an open board they like rows or columns best.
    if is_open
        && job.rules.is_some()
        && job.symmetry.as_ref().is_none_or(|symmetry| !symmetry.transposes())
    {
        orders.truncate(2);
        orders.rotate_left(usize::from(grid.rows < grid.cols));
        orders.truncate(if is_long && cells > MANY_CELLS * MANY_CELLS { 1 } else { 2 });
        if grid.is_plain() || cells > MANY_CELLS {
            return sweep(job, Graph::from_grid(grid), &orders);
        }
    }
    let is_maze =
        grid.rows.min(grid.cols) > 8 && 2 * grid.edge_count() < 3 * graph.vertices().count();
    if let Some(symmetry) = &job.symmetry {
        orders.push(grid.open_cells_by(|row, col| row + col));
        orders.push(grid.open_cells_by(|row, col| row + grid.cols - col));
        if axes.is_stacked() || grid.geometry().is_some_and(Geometry::is_hexagonal) {
            orders.push(from_corners(&graph, symmetry));
        }
    } else if !grid.is_plain() || is_maze {
        orders.extend(narrow_orders(&graph, &job.shape));
    }
    sweep(job, graph, &orders)
}

/// Breadth first from a corner and all its images at once, which suits a turn.
fn from_corners(graph: &Graph, symmetry: &Symmetry) -> Vec<usize> {
    let mut order = Vec::from_iter(graph.vertices());
    let Some(&first) = order.first() else { return order };
    let distances = Vec::from_iter(symmetry.images([first]).map(|[image]| graph.distances(image)));
    order.arrange_by_key(|&cell| distances.iter().map(|own| own[cell]).min());
    order
}

/// The cheapest sweep in one of some orders.
pub fn sweep(job: &Job, graph: Graph, orders: &[Vec<usize>]) -> Result<FrontierPlan> {
    FrontierPlan::new(job, graph, orders)?.ok_or_else(|| {
        let graph = Graph::from_grid(&job.grid);
        let width = |order: &Vec<usize>| match job.shape.chooses_cells() {
            true => ordering::width(&graph, &order.iter().rev().copied().collect::<Vec<_>>()),
            false => ordering::width(&graph, order),
        };
        let (limit, least) = (job.swept().max_width(job), orders.iter().map(width).min());
        too_wide((least.unwrap_or(0) * job.copies()).max(limit + 1), limit)
    })
}

pub fn too_wide(width: usize, limit: usize) -> Error {
    let digits = width as f64 * 3_f64.log10();
    over_limit!(
        "the board is too wide: the narrowest sweep that was found has a width of {width} cells, \
         past the limit of {limit}. Memory about triples with each, to an estimate of 1e{} states",
        "ask about a narrower board",
        units::roughly(digits)
    )
}

fn lattice_refusal(unfit: Unfit) -> Error {
    match unfit {
        Unfit::TooWide => over_limit!(
            "`--engine` lattice: the board is past its limit of {} cells on the shorter side",
            "ask about a narrower board, or leave `--engine` out if this one is sparse",
            lattice::MAX_WIDTH
        ),
        Unfit::Unserved => bad_input!(
            "`--engine` lattice counts routes and two-part cuts, by orthogonal moves \
             on a board that does not wrap, and without rules, one-way edges or sets",
            "leave `--engine` out, or choose frontier"
        ),
        Unfit::IrregularCut => bad_input!(
            "`--engine` lattice counts the cuts of full rectangles only, and this board has holes \
             or walls",
            "leave `--engine` out, or choose frontier"
        ),
    }
}
