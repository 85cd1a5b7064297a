//! Runs the plan of one count, and adds up its parts.

use std::collections::BTreeMap;

use dashu_int::ops::{DivRem, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::{CountPlan, EnginePlan, Powering, Strategy, TallyKeys, weighed_count};
use crate::base::{Decimal, Natural, Result, digest_of};
use crate::model::Measure;
use crate::question::{Question, Sequence};
use crate::run::{Context, Tally};

/// The answer to [`count`](crate::count).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    pub(crate) total: Natural,
    by: Option<Vec<(u64, Natural)>>,
    by_value: Option<Vec<(i64, Natural)>>,
    by_weight: Option<Vec<(Decimal, Natural)>>,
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

    /// The same under [`Question::by_value`] too, where a value may be below 0.
    pub fn by_value(&self) -> Option<&[(i64, Natural)]> {
        self.by_value.as_deref()
    }

    /// Under [`Measure::Weight`], in place of both: each weight that a solution has, ascending, with its count.
    pub fn by_weight(&self) -> Option<&[(Decimal, Natural)]> {
        self.by_weight.as_deref()
    }

    /// From exact counts, by what `--by` shows or else by 0.
    pub(super) fn of_weighed(
        question: &Question,
        found: Vec<(Decimal, UBig)>,
        notes: Vec<String>,
    ) -> Self {
        let reduced = |count: UBig| {
            Natural(question.given.modulus.iter().fold(count, |count, own| count % &own.0))
        };
        let total = reduced(found.iter().map(|own| &own.1).sum());
        let found = Vec::from_iter(found.into_iter().map(|(key, count)| (key, reduced(count))));
        if question.given.measure() == Some(Measure::Weight) {
            return Self { total, by: None, by_value: None, by_weight: Some(found), notes };
        }
        let whole = |(key, count): (Decimal, _)| (key.to_i64().expect("a size is whole"), count);
        Self::keyed(
            question,
            total,
            question.given.by.as_ref().map(|_| found.into_iter().map(whole).collect()),
            notes,
        )
    }

    fn keyed(
        question: &Question,
        total: Natural,
        by_value: Option<Vec<(i64, Natural)>>,
        notes: Vec<String>,
    ) -> Self {
        let sizes = by_value.iter().flatten().map(|(size, count)| (*size as u64, count.clone()));
        Self {
            total,
            by: question.given.measure().map(|_| sizes.collect()),
            by_value,
            by_weight: None,
            notes,
        }
    }

    /// Remarks on how the question was understood, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

pub fn count_within(question: &Question, context: &mut Context) -> Result<Count> {
    let strategy = Strategy::choose(question, context)?;
    context.go_on()?;
    if let Some(run) = strategy.hopeless_run(context) {
        return Err(context.budget.refuse(&run.need()));
    }
    if let Some(moduli) = strategy.method().and_then(EnginePlan::moduli) {
        context.tell(&format!(
            "one sweep does not fit the memory budget, so the count is put together from about \
             {moduli}, each modulo another number; the last is a check"
        ));
    }
    let is_distributed = matches!(strategy.method(), Some(EnginePlan::Distributed(_)));
    if context.cluster().is_some() && !is_distributed {
        context.tell(
            "this count runs here: the cluster gets those of the lattice engine that fit it and \
             are not over at once",
        );
    }
    if context.checkpoint().is_some() && strategy.can_be_saved() {
        context.cancel().ask_for_time();
    } else if context.checkpoint().is_some() {
        context.tell("this count is one step, so a checkpoint can hold no part of it");
    }
    let less = match &strategy {
        _ if question.given.measure() != Some(Measure::Steps) => 0,
        Strategy::Sweep(problem, _) => problem.shape.cells_over_steps(),
        Strategy::Power(powering) => powering.strip.model.shape.cells_over_steps(),
        Strategy::Weigh(_) => 0,
    };
    let advice = if strategy.can_be_saved() { context.advice_to_save() } else { "" };
    let pace = strategy.pace();
    let (by_cells, divisor, notes) = match strategy {
        Strategy::Weigh(plan) => return weighed_count::count(question, &plan, context),
        Strategy::Sweep(problem, plan) => {
            context.announce_at(pace, "this count", plan.seconds_left(context), advice);
            (sweep(&plan, context)?, plan.divisor, problem.notes)
        }
        Strategy::Power(mut powering) => {
            let mut work = || power(question, &mut powering, context);
            let name = || digest_of(&question.stored_name("count"));
            let tally = match context.checkpoint() {
                Some(checkpoint) => checkpoint.run(&name(), false, work),
                None => work(),
            };
            let by_cells = tally?.into_iter().map(|(cells, count)| (cells, count.into()));
            (by_cells.collect(), 1, powering.strip.model.notes.clone())
        }
    };
    let reduced = |sum: IBig| {
        let (count, rest) = match &question.given.modulus {
            Some(modulus) => sum.rem_euclid(IBig::from(&modulus.0 * divisor)).div_rem(divisor),
            None => sum.unsigned_abs().div_rem(divisor),
        };
        assert_eq!(rest, 0, "Burnside's sum is a multiple of the number of symmetries");
        Natural(count)
    };
    let total = reduced(by_cells.values().sum());
    let by_value = question.given.by.as_ref().map(|_| {
        let found = by_cells.into_iter().filter(|(_, count)| !count.is_zero());
        let mut found: Vec<_> =
            found.map(|(key, count)| ((key - less) as isize as i64, reduced(count))).collect();
        // Keys below 0 stand as their two's complements, and so last.
        let first = found.partition_point(|own| own.0 >= 0);
        found.rotate_left(first);
        found
    });
    Ok(Count::keyed(question, total, by_value, notes))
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
    if question.given.by.is_none() {
        return Ok([(0, all.count(context)?)].into());
    }
    let mut by_cells = BTreeMap::new();
    for cells in all.strip.model.cells.clone() {
        let mut one_size = question.clone().cells(cells as u64..=cells as u64);
        (one_size.given.steps, one_size.given.modulus) = (None, None);
        let mut powering = Powering::new(&one_size)?.expect("a size does not change the board");
        by_cells.insert(cells, powering.count(context)?);
    }
    Ok(by_cells)
}

impl Sequence {
    /// The term at n, from a count of its own.
    pub fn count_at(&self, n: u64, context: &mut Context) -> Result<UBig> {
        let Some(question) = self.at(n)? else { return Ok(UBig::ZERO) };
        Ok(count_within(&question, context).map_err(|error| self.blame(n, error))?.total.0)
    }
}
