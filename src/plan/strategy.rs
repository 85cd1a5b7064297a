//! Chooses between sweeping a board from end to end, and powering the recurrence of a strip.

use super::{CountPlan, DiagramPlan, EnginePlan, EngineRun, Powering};
use crate::base::{ErrorKind, Result};
use crate::problem::Problem;
use crate::question::Question;
use crate::run::{Context, Cost, Engine, pace};

/// About what it takes to lay out and plan a sweep, for each cell.
const PLANNING_SECONDS: f64 = 0.5e-6;
/// An estimate may take this long to find a strip's states, to be the more exact.
const PATIENCE_SECONDS: f64 = 1.0;
/// Where that was forecast too low, it gives up at this much memory.
const PATIENCE_BYTES: u64 = 120_000_000;
/// The cost of powering seldom falls by more once the states are found and merged.
const MOST_GAIN_BY_MERGING: f64 = 30.0;

pub enum Strategy {
    Sweep(Box<Problem>, CountPlan),
    Power(Box<Powering>),
    /// Weights are added up on a diagram.
    Weigh(Box<DiagramPlan>),
}

impl Strategy {
    pub fn choose(question: &Question, context: &Context) -> Result<Self> {
        if question.is_weighed() {
            return Ok(Strategy::Weigh(
                DiagramPlan::cheapest(&Problem::new(question)?.into(), context)?.into(),
            ));
        }
        let sweep = || {
            let problem = Problem::new(question)?;
            if let Some(plan) = DiagramPlan::of_districts(&problem, context) {
                return Ok(Strategy::Weigh(plan.into()));
            }
            let plan = CountPlan::new(&problem, context)?;
            Ok(Strategy::Sweep(problem.into(), plan))
        };
        let cells = question.axes().map(|axes| axes.cells());
        let powering = match (cells, context.forced_engine()) {
            (None, None | Some(Engine::Frontier)) => Powering::new(question)?,
            // Here a sweep can still answer, or name the fault on the board itself.
            (Some(_), None) if question.given.by.is_none() => {
                Powering::new(question).ok().flatten()
            }
            _ => None,
        };
        let Some(mut powering) = powering.map(Box::new) else { return sweep() };
        let Some(cells) = cells else {
            let is_quick = powering.strip.seconds_to_find_states() < PATIENCE_SECONDS;
            let hasty = context.is_estimating.then(|| context.within(PATIENCE_BYTES));
            // What does not fit still has a forecast.
            if is_quick
                && let Err(error) = powering.find_states(hasty.as_ref().unwrap_or(context))
                && (!context.is_estimating || error.kind() != ErrorKind::OverBudget)
            {
                return Err(error);
            }
            return Ok(Strategy::Power(powering));
        };
        let mut beats = |seconds: f64| {
            let may_win = powering.cost().seconds < MOST_GAIN_BY_MERGING * seconds;
            let patience = if may_win { seconds } else { seconds.min(PATIENCE_SECONDS) };
            powering.strip.seconds_to_find_states() < (seconds / 4.0).min(PATIENCE_SECONDS)
                && powering.strip.seconds_to_merge_states() < patience / 4.0
                && powering.find_states(context).is_ok()
                && powering.cost().seconds < seconds
                && context.budget.holds(powering.cost().bytes)
        };
        if !beats(cells as f64 * PLANNING_SECONDS) {
            match sweep() {
                Ok(sweep) if !beats(sweep.cost().seconds) => return Ok(sweep),
                // Rules and tiles may take too long to lay out on the whole board.
                Err(error) if error.kind() != ErrorKind::OverLimit || !beats(f64::INFINITY) => {
                    return Err(error);
                }
                _ => {}
            }
        }
        Ok(Strategy::Power(powering))
    }

    pub fn cost(&self) -> Cost {
        match self {
            Strategy::Sweep(_, plan) => {
                plan.runs.iter().map(|run| run.cost).fold(Cost::default(), Cost::then)
            }
            Strategy::Power(powering) => powering.cost(),
            Strategy::Weigh(plan) => plan.cost(),
        }
    }

    pub fn seconds_left(&self, context: &Context) -> f64 {
        match self {
            Strategy::Sweep(_, plan) => plan.seconds_left(context),
            _ => self.cost().seconds,
        }
    }

    /// The plan of the longest run.
    pub fn method(&self) -> Option<&EnginePlan> {
        let Strategy::Sweep(_, plan) = self else { return None };
        Some(&plan.runs.iter().max_by(|a, b| a.cost.seconds.total_cmp(&b.cost.seconds))?.method)
    }

    /// The engine that does most of the work.
    pub fn engine(&self) -> Option<Engine> {
        match self {
            Strategy::Sweep(..) => self.method().and_then(EnginePlan::engine),
            Strategy::Weigh(plan) if plan.problem.shape.is_sequence() => Some(Engine::Subset),
            _ => Some(Engine::Frontier),
        }
    }

    /// Whether its cost may be far too high.
    pub fn is_bound(&self) -> bool {
        match self {
            Strategy::Sweep(..) => self.method().is_some_and(EnginePlan::is_bound),
            Strategy::Power(powering) => !powering.has_states(),
            Strategy::Weigh(plan) => plan.is_balanced(),
        }
    }

    /// The [`pace`] of that engine.
    pub fn pace(&self) -> f64 {
        match self.method() {
            Some(EnginePlan::Lattice(_)) => pace::LATTICE,
            Some(EnginePlan::Frontier(_)) => pace::FRONTIER,
            Some(EnginePlan::Subset(_)) => pace::LOCKS,
            _ => pace::OTHER,
        }
    }

    pub fn is_several_tasks(&self) -> bool {
        matches!(self.method(), Some(EnginePlan::Distributed(plan)) if !plan.is_one_task())
    }

    /// Whether a checkpoint can hold the state of most of the work.
    pub fn can_be_saved(&self) -> bool {
        matches!(self, Strategy::Sweep(..)) && self.method().is_none_or(EnginePlan::can_be_saved)
    }

    /// A run that is too far past the budget to be started.
    pub fn hopeless_run(&self, context: &Context) -> Option<&EngineRun> {
        let Strategy::Sweep(_, plan) = self else { return None };
        plan.runs.iter().find(|run| run.is_hopeless(context))
    }
}
