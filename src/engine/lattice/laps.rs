//! How often a course is run for a count: once, or once for each of several moduli.

use std::sync::Arc;

use dashu_int::UBig;
use serde::{Deserialize, Serialize};

use super::arithmetic::{Arithmetic, Width};
use super::bound;
use super::course::Course;
use super::lap::{Lap, Place};
use super::moduli::{MAX_SHORT_BITS, Residues};
use crate::checkpoint::{Checkpoint, Decimal};
use crate::engine::{Context, Cost, Progress, Tally};
use crate::error::{Error, ErrorKind, Result};
use crate::plan::Job;

/// About how many times the bits of a count its bound has.
const BOUND_OVER_COUNT: f64 = 1.2;

#[derive(Clone, Copy, Debug)]
pub enum Laps {
    One(Arithmetic),
    /// One for each of several moduli, about so many.
    Moduli(Width, usize),
}

/// What sets one lap apart from the others.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Numbers {
    pub arithmetic: Arithmetic,
    /// Set if it is one of several.
    pub modulus: Option<Decimal>,
}

/// Takes the counts of the lap at some place of a list.
pub type Finish<'a> = &'a mut dyn FnMut(usize, Tally) -> Result<()>;

impl Laps {
    pub fn all(job: &Job, course: &Course) -> Vec<Self> {
        let direct = |width| Arithmetic::modular(course.gain, job.modulus.as_ref()?, width);
        let at_width = |width: Width| {
            let are_enough = width != Width::Short || 2.0 * job.bits() < MAX_SHORT_BITS;
            direct(width).map(Self::One).or(are_enough.then(|| Self::moduli(job, course, width)))
        };
        let exact =
            direct(Width::Full).is_none().then(|| Self::One(Arithmetic::exact(course.gain)));
        exact.into_iter().chain(Width::ALL.into_iter().filter_map(at_width)).collect()
    }

    /// Those that a checkpoint was written by, from its bits of a stored number and of a limb.
    pub fn saved(
        job: &Job,
        course: &Course,
        [width, payload]: [u32; 2],
        are_several: bool,
    ) -> Option<Self> {
        let width = Width::of_bits(width)?;
        Some(match payload {
            _ if are_several => Self::moduli(job, course, width),
            0 => Self::One(Arithmetic::modular(course.gain, job.modulus.as_ref()?, width)?),
            _ => Self::One(Arithmetic::with_payload(course.gain, payload)?),
        })
    }

    fn moduli(job: &Job, course: &Course, width: Width) -> Self {
        let each = (width.ceiling(course.gain) as f64).log2();
        Self::Moduli(width, (job.bits() * BOUND_OVER_COUNT / each).ceil() as usize + 1)
    }

    /// About how many there are.
    pub fn len(self) -> usize {
        if let Self::Moduli(_, laps) = self { laps } else { 1 }
    }

    /// Those of a count that has no residues yet.
    pub fn listed(self, course: &Course) -> Vec<Numbers> {
        match self {
            Self::One(arithmetic) => vec![Numbers { arithmetic, modulus: None }],
            Self::Moduli(width, _) => {
                let known = Residues::new(bound::bits(&course.leg.schedule.sweep));
                let moduli = known.moduli(width, course.gain).unwrap_or_default();
                moduli.iter().map(|modulus| numbers(course, modulus, width)).collect()
            }
        }
    }

    /// One that costs what each of theirs does.
    pub fn arithmetic(self, course: &Course) -> Arithmetic {
        match self {
            Self::One(arithmetic) => arithmetic,
            Self::Moduli(width, _) => residues(course, &3_u8.into(), width),
        }
    }

    pub fn cost(self, course: &Course, context: &Context) -> Cost {
        let arithmetic = self.arithmetic(course);
        // Each thread has its own scratch, so fewer may fit where all do not.
        let halved = |&threads: &usize| (threads > 1).then_some(threads / 2);
        let cost = std::iter::successors(Some(context.threads()), halved)
            .map(|threads| course.cost(arithmetic, threads))
            .find(|cost| context.budget.holds(cost.bytes))
            .unwrap_or_else(|| course.cost(arithmetic, context.threads()));
        // Narrow residues are no quicker, as they are reduced more often.
        let pace = if arithmetic.width() == Width::Full { 1.0 } else { 1.05 };
        Cost { seconds: cost.seconds * pace * self.len() as f64, ..cost }
    }

    /// Runs them here, one after another.
    pub fn count(
        self,
        course: &Course,
        mut from: Option<&Place>,
        context: &Context,
    ) -> Result<Tally> {
        let tables = &Arc::default();
        self.gather(course, context, |laps, progress, finish| {
            laps.iter().enumerate().try_for_each(|(at, numbers)| {
                let from = from.take().filter(|place| place.modulus == numbers.modulus);
                finish(at, Lap { course, numbers, tables, context }.count(from, progress)?)
            })
        })
    }

    /// Puts the count together. `run` gets the laps that are left, and may finish them in any order.
    pub fn gather(
        self,
        course: &Course,
        context: &Context,
        run: impl FnOnce(&[Numbers], &mut Progress, Finish) -> Result<()>,
    ) -> Result<Tally> {
        let effort = course.effort(self.arithmetic(course));
        let width = match self {
            Self::Moduli(width, _) => width,
            Self::One(arithmetic) => {
                let (laps, mut tally) = ([Numbers { arithmetic, modulus: None }], None);
                run(&laps, &mut Progress::new(effort), &mut |_, found| {
                    tally = Some(found);
                    Ok(())
                })?;
                return context.advance(1.0).map(|()| tally.expect("every lap was run"));
            }
        };
        let mut known = Residues::new(bound::bits(&course.leg.schedule.sweep));
        let saved = context.checkpoint().map(Checkpoint::residues).unwrap_or_default();
        saved.iter().try_for_each(|(modulus, found)| known.add(modulus, found.clone()))?;
        let moduli = known.moduli(width, course.gain).ok_or_else(too_few_moduli)?;
        let mut progress = Progress::new(effort * (saved.len() + moduli.len()) as f64);
        progress.add(effort * saved.len() as f64, context)?;
        let numbers = |modulus| numbers(course, modulus, width);
        let mut all = vec![None; moduli.len()];
        run(&Vec::from_iter(moduli.iter().map(numbers)), &mut progress, &mut |at, mut found| {
            found.values_mut().for_each(|count| *count %= &moduli[at]);
            let found = all[at].insert(found);
            context.checkpoint().map_or(Ok(()), |saved| saved.add_residues(&moduli[at], found))
        })?;
        for (modulus, found) in moduli.iter().zip(all) {
            known.add(modulus, found.expect("every lap was run"))?;
        }
        context.advance(1.0).map(|()| known.into_counts())
    }
}

fn numbers(course: &Course, modulus: &UBig, width: Width) -> Numbers {
    Numbers {
        arithmetic: residues(course, modulus, width),
        modulus: Some(Decimal(modulus.clone())),
    }
}

fn residues(course: &Course, modulus: &UBig, width: Width) -> Arithmetic {
    Arithmetic::modular(course.gain, modulus, width).expect("the modulus was chosen to fit")
}

fn too_few_moduli() -> Error {
    Error::new(
        ErrorKind::OverBudget,
        "the count is too long for residues of 16 bits, and wider ones do not fit; raise --memory",
    )
}
