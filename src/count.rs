//! The verbs `count` and `estimate`.

use std::collections::BTreeMap;

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;
use dashu_int::ops::UnsignedAbs;

use crate::engine::{Context, Cost};
use crate::error::Result;
use crate::natural::Natural;
use crate::options::{Engine, Options};
use crate::plan::{Plan, Run, Sizes};
use crate::problem::Problem;
use crate::question::{Measure, Question};
use crate::units;

/// The answer to [`count`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    total: Natural,
    by: Option<Vec<(u64, Natural)>>,
    notes: Vec<String>,
}

impl Count {
    /// The number of solutions, or its residue under [`Question::modulo`].
    pub fn total(&self) -> &Natural {
        &self.total
    }

    /// Under [`Question::by`]: each size that has a solution, ascending, with its count.
    pub fn by(&self) -> Option<&[(u64, Natural)]> {
        self.by.as_deref()
    }

    /// Remarks on how the question was understood, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// Counts the solutions, exactly.
///
/// # Errors
/// If the question does not fit its board, is past a limit or the memory budget, or is cancelled.
pub fn count(question: &Question, options: &Options) -> Result<Count> {
    let problem = Problem::new(question)?;
    let mut context = Context::new(options);
    let plan = Plan::new(&problem, options.engine, &context)?;
    context.go_on()?;
    if let Some(run) =
        plan.runs.iter().find(|run| !run.method.is_worth_starting(run.cost, &context))
    {
        return Err(context.budget.refuse(&need(run)));
    }
    let mut by_cells = BTreeMap::from([(1, IBig::from(problem.lone_cells + plan.known))]);
    let seconds: f64 = plan.runs.iter().map(|run| run.cost.seconds).sum();
    context.share = 0.0..0.0;
    for run in &plan.runs {
        context.share =
            context.share.end..(context.share.end + run.cost.seconds / seconds).min(1.0);
        let factor = IBig::from(problem.ways) * if run.subtracted { -1 } else { 1 };
        for (key, count) in run.method.count(&context)? {
            let cells = match &run.sizes {
                Sizes::Together(cells) => *cells,
                Sizes::Apart(wanted) if wanted.contains(&key) => key,
                Sizes::Apart(_) => continue,
            };
            *by_cells.entry(cells).or_default() += &factor * count;
        }
    }
    let reduced = |count: IBig| match &problem.modulus {
        Some(modulus) => Natural(count.rem_euclid(IBig::from(modulus.clone()))),
        None => Natural(count.unsigned_abs()),
    };
    let total = reduced(by_cells.values().sum());
    let by = problem.by.map(|measure| {
        let less = if measure == Measure::Steps { problem.shape.cells_over_steps() } else { 0 };
        let found = by_cells.into_iter().filter(|(_, count)| !count.is_zero());
        found.map(|(cells, count)| ((cells - less) as u64, reduced(count))).collect()
    });
    Ok(Count { total, by, notes: problem.notes })
}

fn need(run: &Run) -> String {
    let Cost { states, bytes, seconds } = run.cost;
    format!(
        "this count would need about {} of memory ({} states in the {} engine) and {}",
        units::bytes(bytes),
        units::roughly(states),
        run.method.engine(),
        units::duration(seconds)
    )
}

/// What [`count`] would need. The figures are forecasts; those for a frontier err on the high side.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The engine that does most of the work, or `None` if the answer needs none.
    pub engine: Option<Engine>,
    /// The most states held at once.
    pub states: f64,
    /// The peak size of the engine's tables.
    pub memory_bytes: f64,
    /// The time on the threads allowed, at the speed of the machine in the benchmarks.
    pub seconds: f64,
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
    let context = Context::new(options);
    let runs = Plan::new(&Problem::new(question)?, options.engine, &context)?.runs;
    let longest = runs.iter().max_by(|a, b| a.cost.seconds.total_cmp(&b.cost.seconds));
    let costs = || runs.iter().map(|run| run.cost);
    Ok(Estimate {
        engine: longest.map(|run| run.method.engine()),
        states: costs().fold(0.0, |most, cost| cost.states.max(most)).ceil(),
        memory_bytes: costs().fold(0.0, |most, cost| cost.bytes.max(most)).ceil(),
        seconds: costs().fold(0.0, |sum, cost| sum + cost.seconds),
        budget_bytes: context.budget.bytes(),
    })
}
