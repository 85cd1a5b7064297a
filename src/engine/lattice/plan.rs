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
    plans: Vec<SweepPlan>,
    /// Those that fit, quickest first, or else the one that needs the least memory. A forecast
    /// of limbs can be too low, and the next is then taken.
    choices: Vec<LocalOption>,
    /// Where the first of them goes on from.
    place: Option<SavedRun>,
}

#[derive(Clone, Copy, Debug)]
struct LocalOption {
    plan: usize,
    runs: ModulusPlan,
    cost: Cost,
}

impl LatticePlan {
    pub fn new(job: &Job, context: &Context) -> Result<Self, Unfit> {
        let plans = SweepPlan::all(job)?;
        let mut choices = Self::choices(job, &plans, context);
        let first = choices.iter().position(|choice| context.budget.holds(choice.cost.bytes));
        let smallest = choices.iter().copied().min_by(|a, b| a.cost.bytes.total_cmp(&b.cost.bytes));
        let choices =
            first.map_or(smallest.into_iter().collect(), |first| choices.split_off(first));
        Ok(Self { plans, choices, place: None })
    }

    /// The plan that a checkpoint was written by. `None` if the job has no such place.
    pub fn resumed(job: &Job, place: SavedRun, context: &Context) -> Option<Self> {
        let plan = SweepPlan::new(job, place.heading)?;
        let runs =
            ModulusPlan::saved(job, &plan, [place.width, place.payload], place.modulus.is_some())?;
        let saved = LocalOption { plan: 0, runs, cost: runs.cost(&plan, context) };
        let plans = vec![plan];
        let choices = [vec![saved], Self::choices(job, &plans, context)].concat();
        Some(Self { plans, choices, place: Some(place) })
    }

    /// The quickest first.
    fn choices(job: &Job, plans: &[SweepPlan], context: &Context) -> Vec<LocalOption> {
        let mut choices = Vec::new();
        for (at, plan) in plans.iter().enumerate() {
            for runs in ModulusPlan::all(job, plan) {
                choices.push(LocalOption { plan: at, runs, cost: runs.cost(plan, context) });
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
        let (mut tried, mut place) = (self.choices[0], self.place.as_ref());
        let mut later = self.choices[1..].iter();
        loop {
            let outcome = tried.runs.count(&self.plans[tried.plan], place.take(), context);
            if !outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::OverBudget) {
                return outcome;
            }
            let Some(smaller) = later.find(|choice| choice.cost.bytes < tried.cost.bytes) else {
                return outcome;
            };
            tried = *smaller;
        }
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
        let fits = job.grid.cols <= MAX_WIDTH
            && job.grid.is_plain()
            && job.shape.is_route()
            && job.cells.is_none();
        fits.then(|| {
            let sweep = Sweep { open_ended: true, ..sweep_of(job, [false; 3], false) };
            let heading = Heading { transposed: false, upside_down: false, folded: false };
            let plan = SweepPlan::straight(heading, sweep, job);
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
