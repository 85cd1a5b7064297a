//! How often a sweep plan is run for a count: once, or once for each of several moduli.

use std::sync::Arc;

use dashu_int::UBig;
use gridcount_kernel::arithmetic::{Arithmetic, Width};
use gridcount_kernel::bound;
use serde::{Deserialize, Serialize};

use super::moduli::{MAX_SHORT_BITS, Reconstruction};
use super::modulus_run::{ModulusRun, SavedRun};
use super::sweep_plan::SweepPlan;
use crate::base::{Error, Result, error};
use crate::problem::Job;
use crate::run::{Checkpoint, Context, Cost, Digits, Progress, Tally};

/// About how many times the bits of a count its bound has.
const BOUND_OVER_COUNT: f64 = 1.2;

#[derive(Clone, Copy, Debug)]
pub enum ModulusPlan {
    One(Arithmetic),
    /// One for each of several moduli, about so many.
    Moduli(Width, usize),
}

/// What sets one modulus run apart from the others.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NumberSystem {
    pub arithmetic: Arithmetic,
    /// Set if it is one of several.
    pub modulus: Option<Digits>,
}

/// Takes the counts of the modulus run at some place of a list.
pub type Finish<'a> = &'a mut dyn FnMut(usize, Tally) -> Result<()>;

impl ModulusPlan {
    pub fn all(job: &Job, plan: &SweepPlan) -> Vec<Self> {
        let direct = |width| Arithmetic::modular(plan.gain, job.modulus.as_ref()?, width);
        let at_width = |width: Width| {
            let are_enough = width != Width::Short || 2.0 * job.bits() < MAX_SHORT_BITS;
            direct(width).map(Self::One).or(are_enough.then(|| Self::moduli(job, plan, width)))
        };
        let exact = direct(Width::Full).is_none().then(|| Self::One(Arithmetic::exact(plan.gain)));
        exact.into_iter().chain(Width::ALL.into_iter().filter_map(at_width)).collect()
    }

    /// Those that a checkpoint was written by, from its bits of a stored number and of a limb.
    pub fn saved(job: &Job, plan: &SweepPlan, bits: [u32; 2], are_several: bool) -> Option<Self> {
        let (width, payload) = (Width::of_bits(bits[0])?, bits[1]);
        Some(match payload {
            _ if are_several => Self::moduli(job, plan, width),
            0 => Self::One(Arithmetic::modular(plan.gain, job.modulus.as_ref()?, width)?),
            _ => Self::One(Arithmetic::with_payload(plan.gain, payload)?),
        })
    }

    fn moduli(job: &Job, plan: &SweepPlan, width: Width) -> Self {
        let each = (width.ceiling(plan.gain) as f64).log2();
        Self::Moduli(width, (job.bits() * BOUND_OVER_COUNT / each).ceil() as usize + 1)
    }

    /// About how many there are.
    pub fn len(self) -> usize {
        if let Self::Moduli(_, runs) = self { runs } else { 1 }
    }

    /// Those of a count that has no residues yet.
    pub fn listed(self, plan: &SweepPlan) -> Vec<NumberSystem> {
        match self {
            Self::One(arithmetic) => vec![NumberSystem { arithmetic, modulus: None }],
            Self::Moduli(width, _) => {
                let known = Reconstruction::new(bound::bits(&plan.half.schedule.sweep));
                let moduli = known.moduli(width, plan.gain).unwrap_or_default();
                moduli.iter().map(|modulus| numbers(plan, modulus, width)).collect()
            }
        }
    }

    /// One that costs what each of theirs does.
    pub fn arithmetic(self, plan: &SweepPlan) -> Arithmetic {
        match self {
            Self::One(arithmetic) => arithmetic,
            Self::Moduli(width, _) => residues(plan, &3_u8.into(), width),
        }
    }

    pub fn cost(self, plan: &SweepPlan, context: &Context) -> Cost {
        let arithmetic = self.arithmetic(plan);
        // Each thread has its own scratch, so fewer may fit where all do not.
        let halved = |&threads: &usize| (threads > 1).then_some(threads / 2);
        let cost = std::iter::successors(Some(context.threads()), halved)
            .map(|threads| plan.cost(arithmetic, threads))
            .find(|cost| context.budget.holds(cost.bytes))
            .unwrap_or_else(|| plan.cost(arithmetic, context.threads()));
        // Narrow residues are no quicker, as they are reduced more often.
        let pace = if arithmetic.width() == Width::Full { 1.0 } else { 1.05 };
        Cost { seconds: cost.seconds * pace * self.len() as f64, ..cost }
    }

    /// Runs them here, one after another.
    pub fn count(
        self,
        plan: &SweepPlan,
        mut from: Option<&SavedRun>,
        context: &Context,
    ) -> Result<Tally> {
        let (tables, spare) = (&Arc::default(), &mut None);
        self.gather(plan, context, |runs, progress, finish| {
            runs.iter().enumerate().try_for_each(|(at, numbers)| {
                let from = from.take().filter(|place| place.modulus == numbers.modulus);
                finish(
                    at,
                    ModulusRun { plan, numbers, tables, context }.count(from, spare, progress)?,
                )
            })
        })
    }

    /// Puts the count together. `run` gets the modulus runs that are left, and may finish them in any order.
    pub fn gather(
        self,
        plan: &SweepPlan,
        context: &Context,
        run: impl FnOnce(&[NumberSystem], &mut Progress, Finish) -> Result<()>,
    ) -> Result<Tally> {
        let effort = plan.effort(self.arithmetic(plan));
        let width = match self {
            Self::Moduli(width, _) => width,
            Self::One(arithmetic) => {
                let (runs, mut tally) = ([NumberSystem { arithmetic, modulus: None }], None);
                run(&runs, &mut Progress::new(effort), &mut |_, found| {
                    tally = Some(found);
                    Ok(())
                })?;
                return context
                    .advance(1.0)
                    .map(|()| tally.expect("every modulus run has finished"));
            }
        };
        let mut known = Reconstruction::new(bound::bits(&plan.half.schedule.sweep));
        let saved = context.checkpoint().map(Checkpoint::residues).unwrap_or_default();
        saved.iter().try_for_each(|(modulus, found)| known.add(modulus, found.clone()))?;
        let moduli = known.moduli(width, plan.gain).ok_or_else(too_few_moduli)?;
        let mut progress = Progress::new(effort * (saved.len() + moduli.len()) as f64);
        progress.add(effort * saved.len() as f64, context)?;
        let numbers = |modulus| numbers(plan, modulus, width);
        let mut all = vec![None; moduli.len()];
        run(&Vec::from_iter(moduli.iter().map(numbers)), &mut progress, &mut |at, mut found| {
            found.values_mut().for_each(|count| *count %= &moduli[at]);
            let found = all[at].insert(found);
            context.checkpoint().map_or(Ok(()), |saved| saved.add_residues(&moduli[at], found))
        })?;
        for (modulus, found) in moduli.iter().zip(all) {
            known.add(modulus, found.expect("every modulus run has finished"))?;
        }
        context.advance(1.0).map(|()| known.into_counts())
    }
}

fn numbers(plan: &SweepPlan, modulus: &UBig, width: Width) -> NumberSystem {
    let arithmetic = residues(plan, modulus, width);
    NumberSystem { arithmetic, modulus: Some(Digits(modulus.clone())) }
}

fn residues(plan: &SweepPlan, modulus: &UBig, width: Width) -> Arithmetic {
    Arithmetic::modular(plan.gain, modulus, width).expect("the modulus was chosen to fit")
}

fn too_few_moduli() -> Error {
    error!(
        OverBudget,
        "the count is too long for residues of 16 bits, and wider ones do not fit",
        "raise `--memory`"
    )
}
