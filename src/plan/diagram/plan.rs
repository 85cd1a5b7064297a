//! Plans a diagram: the order of its sweep, and what it will cost.

use std::sync::Arc;

use super::bounded::bounded;
use super::chosen::ChosenDiagram;
use super::edges::SweptDiagram;
use super::listed::Listed;
use super::locks::LockDiagram;
use super::stones::Games;
use super::{Counted, Diagram, balanced, locks};
use crate::base::{Error, ErrorKind, Place, Result, bad_input, units};
use crate::engine::search::{few, puzzle};
use crate::engine::{Effort, FORECAST_DOUBT, StonesPlan, SweepWalk, frontier, search, subset};
use crate::family::{Lock, with_stones};
use crate::model::Graph;
use crate::plan::{self, simplify};
use crate::problem::{Form, Job, Order, Problem, Scale, Shape};
use crate::run::{Context, Cost, Engine};

/// A stored state and its links, as measured on boards 10 to 14 wide.
const BYTES_PER_STATE: f64 = 14.0;
/// The same for a position of Goishi Hiroi, with a share of the two layers that are held whole.
const BYTES_PER_POSITION: f64 = 32.0;
/// For each node of a forecast, to build it and pass over it: as measured on corner paths of 15x15,
/// locks of 5x5, and full boards of stones.
const SECONDS_PER_STATE: f64 = 85e-9;
const SECONDS_PER_NODE_OF_LOCK: f64 = 140e-9;
const SECONDS_PER_POSITION: f64 = 500e-9;
/// A diagram of so many nodes is built in about a tenth of a second.
const FEW_NODES: f64 = 2e6;
/// The promised sweep is given up where it has more nodes than this, and another has a hundredth
/// of that. Neither figure may depend on the machine, since the order must not.
const TOO_MANY_NODES: f64 = 1e11;
/// The share of the work that storing a sweep is.
const STORING_SHARE: f64 = 0.7;

enum DiagramSource {
    /// Nothing but lone cells, if any.
    Empty,
    Sweep(Arc<frontier::FrontierPlan>),
    /// Districts that follow the order of this sweep.
    Balanced(Arc<frontier::FrontierPlan>),
    /// Every solution, in order.
    Listed(Arc<[Form]>),
    Locks,
    Stones,
    /// Why there can be no diagram.
    Refused(Error),
}

pub struct DiagramPlan {
    pub problem: Arc<Problem>,
    source: DiagramSource,
    /// A forecast. That of a sweep is on the high side.
    pub nodes: f64,
    /// About what the counts take for each node.
    count_bytes: f64,
}

impl DiagramPlan {
    /// The cheapest diagram, whose solutions are in no promised order.
    pub fn cheapest(problem: &Arc<Problem>, context: &Context) -> Result<Self> {
        Self::new(problem, context, |job| plan::frontier(job, context))
    }

    /// The same, where it also tells which cells they hold.
    pub fn with_cells(problem: &Arc<Problem>, context: &Context) -> Result<Self> {
        Self::new(problem, context, |job| {
            plan::frontier(&Job { shows_cells: true, ..job.clone() }, context)
        })
    }

    /// One whose choices are in an order of the board's cells.
    pub fn along(problem: &Arc<Problem>, order: &Order, context: &Context) -> Result<Self> {
        Self::new(problem, context, |job| {
            let cells = order.cells.iter().copied().filter(|&cell| job.grid.is_open(cell));
            plan::sweep(job, Graph::from_grid(&job.grid), &[cells.collect()])
        })
    }

    /// A diagram for listing, its order, and whether that is the promised one.
    pub fn in_order(problem: &Arc<Problem>, context: &Context) -> Result<(Self, Order, bool)> {
        let order = Order::promised(problem);
        let mut promised = Self::along(problem, &order, context)?;
        if promised.is_balanced() {
            return Ok((promised, order, true));
        }
        promised.try_search(context)?;
        if promised.nodes > TOO_MANY_NODES {
            let other = Self::cheapest(problem, context)?;
            if let DiagramSource::Sweep(plan) = &other.source
                && other.nodes < TOO_MANY_NODES / 100.0
            {
                let order = Order::new(problem, plan.order.clone());
                return Ok((other, order, false));
            }
        }
        Ok((promised, order, true))
    }

    fn new(
        problem: &Arc<Problem>,
        context: &Context,
        sweep: impl FnOnce(&Job) -> Result<frontier::FrontierPlan>,
    ) -> Result<Self> {
        let own = if problem.shape.is_sequence() { Engine::Subset } else { Engine::Frontier };
        if let Some(engine) = context.forced_engine().filter(|&engine| {
            engine != own && (engine != Engine::Lattice || !problem.shape.is_route())
        }) {
            let fault = bad_input!(
                "{engine} cannot store {}",
                "leave `--engine` out",
                problem.profile.name
            );
            return Err(fault.at(Place::flag("engine", engine)));
        }
        let (source, nodes, bits) = if let Shape::Stones { .. } = problem.shape {
            (DiagramSource::Stones, StonesPlan::new(problem)?.positions, 0.0)
        } else if let Shape::Lock { .. } = problem.shape {
            match subset::dots(&problem.grid).map(|dots| (dots, dots.min(*problem.cells.end()))) {
                Err(error) => (DiagramSource::Refused(error), f64::INFINITY, 0.0),
                Ok((_, longest)) if longest < *problem.cells.start() => {
                    (DiagramSource::Empty, 1.0, 0.0)
                }
                Ok((dots, longest)) => (DiagramSource::Locks, locks::nodes(dots, longest), 0.0),
            }
        } else {
            match job(problem).map(|job| (sweep(&job), job.bits())) {
                None => (DiagramSource::Empty, 1.0, 0.0),
                Some((Err(error), _)) if error.kind() == ErrorKind::BadInput => return Err(error),
                Some((Err(error), _)) => (DiagramSource::Refused(error), f64::INFINITY, 0.0),
                Some((Ok(plan), bits)) => {
                    let nodes = plan.stored_states().max(1.0);
                    match balanced::districts(problem).filter(|_| balanced::can_follow(&plan)) {
                        Some(own) => (
                            DiagramSource::Balanced(plan.into()),
                            nodes.min(balanced::most_nodes(problem, own)),
                            bits,
                        ),
                        None => (DiagramSource::Sweep(plan.into()), nodes, bits),
                    }
                }
            }
        };
        // Counts shorten evenly from the first layer to the last.
        let count_bytes = (bits / 128.0 + 0.5).max(1.0) * size_of::<u64>() as f64;
        Ok(Self { problem: problem.clone(), source, nodes, count_bytes })
    }

    /// The plan for a count of districts, if they are best counted on their diagram.
    pub fn of_districts(problem: &Problem, context: &Context) -> Option<Self> {
        balanced::districts(problem).filter(|_| context.forced_engine().is_none())?;
        Self::cheapest(&problem.clone().into(), context).ok().filter(Self::is_balanced)
    }

    /// Whether it is that diagram, whose order no search has, and whose forecast is only a bound.
    pub fn is_balanced(&self) -> bool {
        matches!(self.source, DiagramSource::Balanced(_))
    }

    /// Has the solutions found one by one instead, if that is quicker.
    pub fn try_search(&mut self, context: &Context) -> Result<()> {
        if !self.is_balanced()
            && let Some(mut forms) = few::all(&self.problem, self.nodes, context)?
        {
            Order::promised(&self.problem).sort(&self.problem, &mut forms);
            (self.source, self.nodes) = (DiagramSource::Listed(forms.into()), 1.0);
        }
        Ok(())
    }

    /// Its solutions one by one, without building it. Each route comes one way round.
    pub fn walk(&self) -> Result<Box<dyn search::Enumerator>> {
        Ok(match &self.source {
            DiagramSource::Refused(error) => return Err(error.clone()),
            DiagramSource::Sweep(plan) | DiagramSource::Balanced(plan) => {
                Box::new(SweepWalk::new(&self.problem, plan))
            }
            DiagramSource::Listed(forms) => {
                let forwards = forms.iter().filter(|form| !form.is_backwards(&self.problem));
                Box::new(forwards.cloned().collect::<Vec<_>>().into_iter())
            }
            _ => Box::new(Vec::new().into_iter()),
        })
    }

    /// Whether a search is worth a try before it is built.
    pub fn is_worth_searching(&self, context: &Context) -> bool {
        let few =
            if puzzle::instance_of(&self.problem).is_some() { few::FEW_STATES } else { FEW_NODES };
        context.forced_engine().is_none()
            && self.problem.cost.is_none()
            && !(self.nodes < few && self.should_fit(context))
    }

    /// What that search may spend.
    pub fn effort(&self, context: &Context) -> Effort {
        Effort::instead_of(self.should_fit(context).then_some(self.nodes), context)
    }

    /// Whether it fits the budget even if the forecast, which is on the high side, comes true.
    pub fn should_fit(&self, context: &Context) -> bool {
        context.budget.holds(self.bytes(self.count_bytes))
    }

    fn bytes(&self, bytes_per_node: f64) -> f64 {
        let stored = match self.source {
            DiagramSource::Sweep(_) => BYTES_PER_STATE,
            DiagramSource::Stones => BYTES_PER_POSITION,
            _ => 0.0,
        };
        self.nodes * (stored + bytes_per_node)
    }

    /// Refuses a diagram that is too far past the budget to be started, given what its user adds.
    fn check(&self, bytes_per_node: f64, context: &Context) -> Result<()> {
        let doubt = match &self.source {
            DiagramSource::Empty | DiagramSource::Listed(_) | DiagramSource::Balanced(_) => {
                return Ok(());
            }
            DiagramSource::Refused(error) => return Err(error.clone()),
            DiagramSource::Sweep(plan) => plan.doubt(),
            DiagramSource::Locks => 1.0,
            DiagramSource::Stones => FORECAST_DOUBT,
        };
        let bytes = self.bytes(bytes_per_node);
        if context.budget.holds(bytes / doubt) && self.nodes < usize::MAX as f64 / 64.0 {
            return Ok(());
        }
        let width = match &self.source {
            DiagramSource::Sweep(plan) => format!(", at a width of {}", plan.width()),
            _ => String::new(),
        };
        let (bytes, states) = (units::bytes(bytes), units::roughly(self.nodes));
        let need = format!("about {bytes} of memory ({states} states{width})");
        Err(context.budget.refuse(&format!("storing all these solutions would need {need}")))
    }

    pub fn seconds(&self) -> f64 {
        self.nodes
            * match self.source {
                DiagramSource::Locks => SECONDS_PER_NODE_OF_LOCK,
                DiagramSource::Stones => SECONDS_PER_POSITION,
                _ => SECONDS_PER_STATE,
            }
    }

    /// With a weight for each node.
    pub fn cost(&self) -> Cost {
        Cost {
            states: self.nodes,
            bytes: self.bytes(size_of::<i128>() as f64),
            seconds: self.seconds(),
        }
    }

    /// Fails if no memory would do.
    pub fn check_limits(&self) -> Result<()> {
        if let DiagramSource::Refused(error) = &self.source { Err(error.clone()) } else { Ok(()) }
    }

    pub fn least_bytes(&self) -> f64 {
        self.bytes(size_of::<u32>() as f64)
    }

    /// Whether building it, with its counts, is worth starting.
    pub fn may_fit(&self, context: &Context) -> bool {
        self.check(self.count_bytes, context).is_ok()
    }

    /// Builds it, and hands it to a pass that needs so many more bytes for each node.
    pub fn build<T>(
        &self,
        bytes_per_node: f64,
        context: &mut Context,
        pass: impl FnOnce(Box<dyn Diagram>, &mut Context) -> Result<T>,
    ) -> Result<T> {
        self.check(bytes_per_node, context)?;
        if !self.is_balanced() {
            context.announce("storing all these solutions", self.seconds(), "");
        }
        let problem = self.problem.clone();
        let mut done = 0.0;
        let diagram: Box<dyn Diagram> = match (&self.source, &problem.shape) {
            (DiagramSource::Sweep(plan), _) => {
                done = STORING_SHARE;
                let stored =
                    context.part(0.0..done, |context| plan.store(bytes_per_node, context))?;
                match problem.shape.is_chosen_by_rules() {
                    true => Box::new(ChosenDiagram { problem, plan: plan.clone(), stored }),
                    false => Box::new(SweptDiagram {
                        problem,
                        stored: Some(stored),
                        stages: plan.stages(),
                    }),
                }
            }
            (DiagramSource::Balanced(plan), Shape::Districts(districts)) => {
                done = STORING_SHARE;
                context.part(0.0..done, |context| {
                    balanced::build(&problem, districts, &plan.order, context)
                })?
            }
            (DiagramSource::Listed(forms), _) => Box::new(Listed::new(problem, forms.clone())?),
            (DiagramSource::Stones, _) => {
                done = STORING_SHARE;
                let games = |context: &mut Context| {
                    with_stones!(&problem, |own| Games::new(
                        &own,
                        self.nodes,
                        bytes_per_node,
                        context
                    ))
                };
                Box::new(context.part(0.0..done, games)?)
            }
            (DiagramSource::Locks, &Shape::Lock { first, last, passing }) => {
                let (grid, dots) = (&problem.grid, problem.grid.open_cells().count());
                let lengths = *problem.cells.start()..=dots.min(*problem.cells.end());
                if dots <= 64 {
                    Box::new(LockDiagram::new(Lock::<1>::new(grid, first, last, passing), lengths))
                } else {
                    let lock = Lock::<{ subset::MAX_DOTS / 64 }>::new(grid, first, last, passing);
                    Box::new(LockDiagram::new(lock, lengths))
                }
            }
            _ => Box::new(SweptDiagram { problem, stored: None, stages: Vec::new() }),
        };
        let Some(cost) = self.problem.cost else {
            return context.part(done..1.0, |context| pass(diagram, context));
        };
        let (scale, half) =
            (self.problem.scale()?.unwrap_or_else(Scale::steps), (done + 1.0) / 2.0);
        let diagram = context
            .part(done..half, |context| bounded(diagram, &scale, scale.units(cost), context))?;
        context.part(half..1.0, |context| pass(diagram, context))
    }

    pub fn counted(&self, context: &mut Context) -> Result<Counted> {
        self.build(self.count_bytes, context, |diagram, context| Counted::new(diagram, context))
    }
}

/// The sweep that finds the solutions with an edge. `None` if there plainly are none.
pub fn job(problem: &Problem) -> Option<Job> {
    let Problem { grid, shape, .. } = problem;
    if !shape.is_route() {
        let shows_cells =
            !shape.is_cut() && problem.weighed.as_ref().is_some_and(|own| own.kinds[0].is_weighed);
        return problem
            .obstacle()
            .is_none()
            .then(|| Job { shows_cells, ..Job::of(problem, grid.clone()) });
    }
    problem.broken_rule.is_none().then_some(())?;
    let (grid, sizes) = simplify::route(grid, shape, &problem.cells, None)?;
    let cells = (sizes != simplify::possible_sizes(&grid, shape)).then_some(sizes);
    Some(Job { cells, ..Job::of(problem, grid) })
}
