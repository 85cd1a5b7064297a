//! The verbs `count` and `estimate`.

use std::collections::BTreeMap;

use dashu_int::IBig;
use dashu_int::ops::{DivRem, RemEuclid, UnsignedAbs};

use crate::base::{ErrorKind, Natural, Result};
use crate::engine::Tally;
use crate::engine::search::puzzle;
use crate::plan::{CountPlan, Powering, Strategy, TallyKeys};
use crate::question::{Measure, Question};
use crate::run::checkpoint::names;
use crate::run::{Budget, Context, Engine, Options};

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
    context.open_checkpoint(|| names::of_question("count", question))?;
    let count = count_within(question, &mut context);
    context.save_results();
    count.map_err(|error| context.with_what_is_saved(error))
}

pub(crate) fn count_within(question: &Question, context: &mut Context) -> Result<Count> {
    let way = Strategy::choose(question, context)?;
    context.go_on()?;
    if let Some(run) = way.hopeless_run(context) {
        return Err(context.budget.refuse(&run.need()));
    }
    if let Some(moduli) = way.moduli() {
        context.tell(&format!(
            "one sweep does not fit the memory budget, so the count is put together from about \
             {moduli}, each modulo another number; the last is a check"
        ));
    }
    if context.cluster().is_some() && !way.is_distributed() {
        context.tell(
            "this count runs here: the cluster gets those of the lattice engine that fit it and are \
             not over at once",
        );
    }
    if context.checkpoint().is_some() && way.can_be_saved() {
        context.cancel().ask_for_time();
    } else if context.checkpoint().is_some() {
        context.tell("this count is one step, so a checkpoint can hold no part of it");
    }
    let less = match &way {
        _ if question.by != Some(Measure::Steps) => 0,
        Strategy::Sweep(problem, _) => problem.shape.cells_over_steps(),
        Strategy::Power(powering) => powering.cells_over_steps(),
    };
    let advice = if way.can_be_saved() { context.advice_to_save() } else { "" };
    let pace = way.pace();
    let (by_cells, divisor, notes) = match way {
        Strategy::Sweep(problem, plan) => {
            context.announce_at(pace, "this count", plan.seconds_left(context), advice);
            (sweep(&plan, context)?, plan.divisor, problem.notes)
        }
        Strategy::Power(mut powering) => {
            let mut work = || power(question, &mut powering, context);
            let name = || names::digest_of(&names::of_question("count", question));
            let tally = match context.checkpoint() {
                Some(checkpoint) => checkpoint.run(&name(), false, work),
                None => work(),
            };
            let by_cells = tally?.into_iter().map(|(cells, count)| (cells, count.into()));
            (by_cells.collect(), 1, powering.notes().to_vec())
        }
    };
    let reduced = |sum: IBig| {
        let (count, rest) = match &question.modulus {
            Some(modulus) => sum.rem_euclid(IBig::from(&modulus.0 * divisor)).div_rem(divisor),
            None => sum.unsigned_abs().div_rem(divisor),
        };
        assert_eq!(rest, 0, "Burnside's sum is a multiple of the number of symmetries");
        Natural(count)
    };
    let total = reduced(by_cells.values().sum());
    let by = question.by.map(|_| {
        let found = by_cells.into_iter().filter(|(_, count)| !count.is_zero());
        found.map(|(cells, count)| ((cells - less) as u64, reduced(count))).collect()
    });
    Ok(Count { total, by, notes })
}

fn sweep(plan: &CountPlan, context: &mut Context) -> Result<BTreeMap<usize, IBig>> {
    let mut by_cells = BTreeMap::from([(1, IBig::from(plan.known))]);
    let seconds: f64 = plan.runs.iter().map(|run| run.cost.seconds).sum();
    let mut done = 0.0;
    for run in &plan.runs {
        let part = done..(done + run.cost.seconds / seconds).min(1.0);
        done = part.end;
        for (key, count) in context.part(part, |context| run.count(context))? {
            let cells = match &run.sizes {
                TallyKeys::Together(cells) => *cells,
                TallyKeys::Apart(wanted) if wanted.contains(&key) => key,
                TallyKeys::Apart(_) => continue,
                TallyKeys::AsKeyed => key,
            };
            *by_cells.entry(cells).or_default() += IBig::from(count) * run.factor;
        }
    }
    Ok(by_cells)
}

/// With `--by`, each size is an exact count of its own. Its growth is only polynomial.
fn power(question: &Question, all: &mut Powering, context: &Context) -> Result<Tally> {
    // All sizes together are refused at once if the largest has too many states.
    all.find_states(context)?;
    context.announce("this count", all.cost().seconds, "");
    if question.by.is_none() {
        return Ok([(0, all.count(context)?)].into());
    }
    let mut by_cells = BTreeMap::new();
    for cells in all.sizes() {
        let one_size = Question { steps: None, modulus: None, ..question.clone() }
            .cells(cells as u64..=cells as u64);
        let mut powering = Powering::new(&one_size)?.expect("a size does not change the board");
        by_cells.insert(cells, powering.count(context)?);
    }
    Ok(by_cells)
}

/// What [`count`] would need. The figures are forecasts; those for a frontier err on the high side.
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
    let way = Strategy::choose(question, &context)?;
    let cost = way.cost();
    let is_puzzle =
        matches!(&way, Strategy::Sweep(problem, _) if puzzle::clues_of(problem).is_some());
    if is_puzzle && options.engine.is_none() && cost.seconds > 1.0 {
        context.tell(
            "these figures are a sweep's, as a short search did not find all the answers; count \
             searches for longer first, and needs far less if they are few",
        );
    }
    Ok(Estimate {
        engine: way.engine(),
        powering: matches!(way, Strategy::Power(_)),
        width: way.width(),
        states: cost.states.ceil(),
        moduli: way.moduli().unwrap_or(0),
        memory_bytes: Budget::peak(cost.bytes).ceil(),
        seconds: cost.seconds * way.pace(),
        budget_bytes: context.budget.bytes(),
    })
}
