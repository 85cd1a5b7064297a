//! Picks the quickest sweep plan and arithmetic that fit the budget, and runs them.

use std::sync::Arc;

use gridcount_kernel::arithmetic::Arithmetic;
use gridcount_kernel::sweep::Sweep;

use super::modulus_plan::ModulusPlan;
use super::modulus_run::SavedRun;
use super::rules::sweep_of;
use super::run::SweepRun;
use super::sweep_plan::{Heading, SweepPlan};
use super::{MAX_WIDTH, Unfit};
use crate::base::{Arrange, ErrorKind, Result};
use crate::problem::Job;
use crate::run::{Context, Cost, Tally};

#[derive(Debug)]
pub struct LatticePlan {
    /// Those that fit, quickest first, or else the one that needs the least memory. A forecast
    /// of limbs can be too low, and the next is then taken.
    choices: Vec<LocalOption>,
    /// Where the first of them goes on from.
    place: Option<SavedRun>,
}

#[derive(Clone, Debug)]
struct LocalOption {
    plan: SweepPlan,
    runs: ModulusPlan,
    cost: Cost,
}

impl LatticePlan {
    pub fn new(job: &Job, context: &Context) -> Result<Self, Unfit> {
        let mut choices = Self::choices(job, &SweepPlan::all(job, false)?, context);
        let by_bytes = |a: &LocalOption, b: &LocalOption| a.cost.bytes.total_cmp(&b.cost.bytes);
        let choices = match choices.iter().position(|own| context.budget.holds(own.cost.bytes)) {
            Some(first) => choices.split_off(first),
            None => Vec::from_iter(choices.into_iter().min_by(by_bytes)),
        };
        Ok(Self { choices, place: None })
    }

    /// The plan that a checkpoint was written by. `None` if the job has no such place.
    pub fn resumed(job: &Job, place: SavedRun, context: &Context) -> Option<Self> {
        let plan = SweepPlan::new(job, place.heading)?;
        let runs =
            ModulusPlan::saved(job, &plan, [place.width, place.payload], place.modulus.is_some())?;
        let saved = LocalOption { plan: plan.clone(), runs, cost: runs.cost(&plan, context) };
        let choices = [vec![saved], Self::choices(job, &[plan], context)].concat();
        Some(Self { choices, place: Some(place) })
    }

    /// The quickest first.
    fn choices(job: &Job, plans: &[SweepPlan], context: &Context) -> Vec<LocalOption> {
        let mut choices = Vec::new();
        for plan in plans {
            for runs in ModulusPlan::all(job, plan) {
                let cost = runs.cost(plan, context);
                choices.push(LocalOption { plan: plan.clone(), runs, cost });
            }
        }
        choices.arrange_by(|a, b| a.cost.seconds.total_cmp(&b.cost.seconds));
        choices
    }

    pub fn cost(&self) -> Cost {
        self.choices[0].cost
    }

    /// About how many moduli the count is put together from, if it takes several.
    pub fn moduli(&self) -> Option<usize> {
        if let ModulusPlan::Moduli(_, runs) = self.choices[0].runs { Some(runs) } else { None }
    }

    pub fn count(&self, context: &Context) -> Result<Tally> {
        let mut tried = &self.choices[0];
        let mut outcome = tried.runs.count(&tried.plan, self.place.as_ref(), context);
        for choice in &self.choices[1..] {
            let is_too_large = outcome.as_ref().is_err_and(|e| e.kind() == ErrorKind::OverBudget);
            if is_too_large && choice.cost.bytes < tried.cost.bytes {
                (tried, outcome) = (choice, choice.runs.count(&choice.plan, None, context));
            }
        }
        outcome
    }
}

/// A sweep of a job's routes from the top, that can give the count after any row. Below the first
/// such row, all rows must be plain, but for fixed ends in the last; and if an end is there, the
/// other must be fixed too.
pub struct OpenEnded {
    plan: SweepPlan,
    arithmetic: Arithmetic,
}

impl OpenEnded {
    pub fn new(job: &Job) -> Option<Self> {
        let is_served = job.grid.cols <= MAX_WIDTH && job.grid.is_plain() && job.shape.is_route();
        (is_served && job.cells.is_none()).then(|| {
            let sweep = Sweep { open_ended: true, ..sweep_of(job, [false; 3], false) };
            let plan = SweepPlan::straight(Heading::default(), sweep, job);
            Self { arithmetic: Arithmetic::fastest(plan.gain, job.modulus.as_ref()), plan }
        })
    }

    pub fn cost(&self, context: &Context) -> Cost {
        self.plan.cost(self.arithmetic, context.threads())
    }

    pub fn start(&self) -> Result<SweepRun> {
        SweepRun::new(self.plan.half.clone(), self.arithmetic, Arc::default())
    }
}
