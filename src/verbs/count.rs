//! The verbs `count` and `estimate`.

use crate::base::{ErrorKind, Result};
use crate::engine::search::puzzle;
use crate::plan::{Count, EnginePlan, Strategy, count_within};
use crate::question::Question;
use crate::run::{Budget, Context, Engine, Options};

/// Counts the solutions, exactly.
///
/// # Errors
/// If the question does not fit its board, is past a limit or the memory budget, or is cancelled.
pub fn count(question: &Question, options: &Options) -> Result<Count> {
    let mut context = Context::new(options);
    if options.checkpoint.is_none() {
        return count_within(question, &mut context);
    }
    // A faulty question claims no folder. The plan that is run is the one that the checkpoint holds.
    context.is_estimating = true;
    let fault = Strategy::choose(question, &context).err();
    context.is_estimating = false;
    if let Some(fault) = fault.filter(|fault| fault.kind() == ErrorKind::BadInput) {
        return Err(fault);
    }
    context.open_checkpoint(|| question.stored_name("count"))?;
    let count = count_within(question, &mut context);
    context.save_results();
    count.map_err(|error| context.with_what_is_saved(error))
}

/// What [`count`] would need. The figures are forecasts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The engine that does most of the work, or `None` if the answer needs none.
    pub engine: Option<Engine>,
    /// Whether a strip's recurrence is powered, in place of a sweep along its whole length.
    pub powering: bool,
    /// About how many sweeps the count is put together from, each modulo another number, because
    /// an exact one does not fit the budget. Otherwise 0.
    pub moduli: usize,
    /// The most cells on the frontier, if that engine is the frontier.
    pub width: Option<usize>,
    /// The most states held at once.
    pub states: f64,
    /// The peak memory of the process.
    pub memory_bytes: f64,
    /// The time on the threads allowed, at the speed of the machine in the benchmarks.
    pub seconds: f64,
    /// Whether the states, memory and time are only a rough upper bound. The count may need far less.
    pub is_bound: bool,
    /// The budget, as given or as found.
    pub budget_bytes: u64,
}

impl Estimate {
    /// Whether the forecast memory is within the budget.
    pub fn fits(&self) -> bool {
        self.memory_bytes <= self.budget_bytes as f64
    }
}

/// Plans a count without running it. A count that would not fit the budget is estimated too.
///
/// # Errors
/// If the question does not fit its board, or is past a limit.
pub fn estimate(question: &Question, options: &Options) -> Result<Estimate> {
    let mut context = Context::new(options);
    context.is_estimating = true;
    let strategy = Strategy::choose(question, &context)?;
    let cost = strategy.cost();
    let is_puzzle =
        matches!(&strategy, Strategy::Sweep(problem, _) if puzzle::instance_of(problem).is_some());
    if is_puzzle && options.engine.is_none() && cost.seconds > 1.0 {
        context.tell(
            "these figures are a sweep's, as a short search did not find all the answers; count \
             searches for longer first, and needs far less if they are few",
        );
    }
    if let Strategy::Weigh(plan) = &strategy
        && question.is_weighed()
    {
        plan.check_limits()?;
        context.tell("these figures are for storing all the solutions; sorting them by weight may take far more");
    }
    Ok(Estimate {
        engine: strategy.engine(),
        powering: matches!(strategy, Strategy::Power(_)),
        width: strategy.method().and_then(EnginePlan::width),
        states: cost.states.ceil(),
        moduli: strategy.method().and_then(EnginePlan::moduli).unwrap_or(0),
        memory_bytes: Budget::peak(cost.bytes).ceil(),
        seconds: cost.seconds * strategy.pace(),
        is_bound: strategy.is_bound(),
        budget_bytes: context.budget.bytes(),
    })
}
