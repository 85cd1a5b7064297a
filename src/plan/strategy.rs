//! Chooses between sweeping a board from end to end, and powering the recurrence of a strip.

use super::{CountPlan, EnginePlan, EngineRun, Powering};
use crate::base::{ErrorKind, Result};
use crate::model::small_sides;
use crate::problem::Problem;
use crate::question::Question;
use crate::run::{Context, Cost, Engine, pace};

/// About what it takes to lay out and plan a sweep, for each cell.
const PLANNING_SECONDS: f64 = 0.5e-6;
/// An estimate may take this long to find a strip's states, to be the more exact.
const PATIENCE_SECONDS: f64 = 1.0;
/// Where that was forecast too low, it gives up at this much memory.
const PATIENCE_BYTES: u64 = 120_000_000;

pub enum Strategy {
    Sweep(Box<Problem>, CountPlan),
    Power(Box<Powering>),
}

impl Strategy {
    pub fn choose(question: &Question, context: &Context) -> Result<Self> {
        let sweep = || {
            let problem = Problem::new(question)?;
            let plan = CountPlan::new(&problem, context)?;
            Ok(Strategy::Sweep(problem.into(), plan))
        };
        let sides = question.board.rows.fixed().zip(question.board.cols.fixed());
        let cells =
            sides.and_then(|(rows, cols)| small_sides(rows, cols)).map(|(rows, cols)| rows * cols);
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
            let is_quick = powering.seconds_to_find_states() < PATIENCE_SECONDS;
            let hasty = context.is_estimating.then(|| context.within(PATIENCE_BYTES));
            return match is_quick.then(|| powering.find_states(hasty.as_ref().unwrap_or(context))) {
                // What does not fit still has a forecast.
                Some(Err(error))
                    if !context.is_estimating || error.kind() != ErrorKind::OverBudget =>
                {
                    Err(error)
                }
                _ => Ok(Strategy::Power(powering)),
            };
        };
        let mut beats = |seconds: f64| {
            powering.seconds_to_find_states() < (seconds / 4.0).min(PATIENCE_SECONDS)
                && powering.find_states(context).is_ok()
                && powering.cost().seconds < seconds
                && context.budget.holds(powering.cost().bytes)
        };
        if !beats(cells as f64 * PLANNING_SECONDS) {
            let sweep = sweep()?;
            if !beats(sweep.cost().seconds) {
                return Ok(sweep);
            }
        }
        Ok(Strategy::Power(powering))
    }

    pub fn cost(&self) -> Cost {
        let one_after_another = |sum: Cost, run: &EngineRun| Cost {
            states: sum.states.max(run.cost.states),
            bytes: sum.bytes.max(run.cost.bytes),
            seconds: sum.seconds + run.cost.seconds,
        };
        match self {
            Strategy::Sweep(_, plan) => plan.runs.iter().fold(Cost::default(), one_after_another),
            Strategy::Power(powering) => powering.cost(),
        }
    }

    pub fn seconds_left(&self, context: &Context) -> f64 {
        match self {
            Strategy::Sweep(_, plan) => plan.seconds_left(context),
            Strategy::Power(powering) => powering.cost().seconds,
        }
    }

    fn longest_run(&self) -> Option<&EngineRun> {
        let Strategy::Sweep(_, plan) = self else { return None };
        plan.runs.iter().max_by(|a, b| a.cost.seconds.total_cmp(&b.cost.seconds))
    }

    /// The engine that does most of the work.
    pub fn engine(&self) -> Option<Engine> {
        let powers = matches!(self, Strategy::Power(_)).then_some(Engine::Frontier);
        powers.or(self.longest_run().and_then(|run| run.method.engine()))
    }

    /// The [`pace`] of that engine.
    pub fn pace(&self) -> f64 {
        match self.longest_run().map(|run| &run.method) {
            Some(EnginePlan::Lattice(_)) => pace::LATTICE,
            Some(EnginePlan::Frontier(_)) => pace::FRONTIER,
            Some(EnginePlan::Subset(_)) => pace::LOCKS,
            _ => pace::OTHER,
        }
    }

    pub fn width(&self) -> Option<usize> {
        self.longest_run()?.method.width()
    }

    /// About how many moduli that engine takes, if an exact sweep does not fit.
    pub fn moduli(&self) -> Option<usize> {
        self.longest_run()?.method.moduli()
    }

    /// Whether most of the work is done on a cluster.
    pub fn is_distributed(&self) -> bool {
        self.longest_run().is_some_and(|run| matches!(run.method, EnginePlan::Distributed(_)))
    }

    pub fn is_several_tasks(&self) -> bool {
        let is_several = |run: &EngineRun| matches!(&run.method, EnginePlan::Distributed(plan) if !plan.is_one_task());
        self.longest_run().is_some_and(is_several)
    }

    /// Whether a checkpoint can hold the state of most of the work.
    pub fn can_be_saved(&self) -> bool {
        matches!(self, Strategy::Sweep(..))
            && self.longest_run().is_none_or(|run| run.method.can_be_saved())
    }

    /// A run that is too far past the budget to be started.
    pub fn hopeless_run(&self, context: &Context) -> Option<&EngineRun> {
        let Strategy::Sweep(_, plan) = self else { return None };
        plan.runs.iter().find(|run| run.is_hopeless(context))
    }
}
