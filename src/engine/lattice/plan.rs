//! Picks the quickest course and arithmetic that fit the budget, and runs them.

use std::sync::Arc;

use dashu_int::UBig;

use super::arithmetic::{Arithmetic, Width};
use super::course::{Course, Heading};
use super::lap::{Lap, Place};
use super::moduli::{MAX_SHORT_BITS, Residues};
use super::run::Run;
use super::sweep::Sweep;
use super::{MAX_WIDTH, Unfit, bound};
use crate::checkpoint::{Checkpoint, Decimal};
use crate::engine::{Context, Cost, Progress, Tally};
use crate::error::{Error, ErrorKind, Result};
use crate::plan::Job;

/// About how many times the bits of a count its bound has.
const BOUND_OVER_COUNT: f64 = 1.2;

#[derive(Debug)]
pub struct Plan {
    courses: Vec<Course>,
    /// Those that fit, quickest first, or else the one that needs the least memory. A forecast
    /// of limbs can be too low, and the next is then taken.
    choices: Vec<Choice>,
    /// Where the first of them goes on from.
    place: Option<Place>,
}

#[derive(Clone, Copy, Debug)]
struct Choice {
    course: usize,
    laps: Laps,
    cost: Cost,
}

#[derive(Clone, Copy, Debug)]
pub enum Laps {
    One(Arithmetic),
    /// One for each of several moduli, about so many.
    Moduli(Width, usize),
}

impl Plan {
    pub fn new(job: &Job, context: &Context) -> std::result::Result<Self, Unfit> {
        let courses = Course::all(job)?;
        let mut choices = Self::choices(job, &courses, context);
        let first = choices.iter().position(|choice| context.budget.holds(choice.cost.bytes));
        let smallest = choices.iter().copied().min_by(|a, b| a.cost.bytes.total_cmp(&b.cost.bytes));
        let choices =
            first.map_or(smallest.into_iter().collect(), |first| choices.split_off(first));
        Ok(Self { courses, choices, place: None })
    }

    /// The plan that a checkpoint was written by. `None` if the job has no such place.
    pub fn resumed(job: &Job, place: Place, context: &Context) -> Option<Self> {
        let (course, width) = (Course::new(job, place.heading)?, place.width()?);
        let laps = match (&place.modulus, place.payload) {
            (Some(_), _) => Laps::moduli(job, &course, width),
            (None, 0) => Laps::One(Arithmetic::modular(course.gain, job.modulus.as_ref()?, width)?),
            (None, payload) => Laps::One(Arithmetic::with_payload(course.gain, payload)?),
        };
        let saved = Choice { course: 0, laps, cost: laps.cost(&course, context) };
        let courses = vec![course];
        let choices = [vec![saved], Self::choices(job, &courses, context)].concat();
        Some(Self { courses, choices, place: Some(place) })
    }

    /// The quickest first.
    fn choices(job: &Job, courses: &[Course], context: &Context) -> Vec<Choice> {
        let mut choices = Vec::new();
        for (at, course) in courses.iter().enumerate() {
            for laps in Laps::all(job, course) {
                choices.push(Choice { course: at, laps, cost: laps.cost(course, context) });
            }
        }
        choices.sort_by(|a, b| a.cost.seconds.total_cmp(&b.cost.seconds));
        choices
    }

    pub fn cost(&self) -> Cost {
        self.choices[0].cost
    }

    /// About how many moduli the count is put together from, if it takes several.
    pub fn moduli(&self) -> Option<usize> {
        if let Laps::Moduli(_, laps) = self.choices[0].laps { Some(laps) } else { None }
    }

    pub fn count(&self, context: &Context) -> Result<Tally> {
        let (mut tried, mut place) = (self.choices[0], self.place.as_ref());
        let mut later = self.choices[1..].iter();
        loop {
            let outcome = tried.laps.count(&self.courses[tried.course], place.take(), context);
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

    fn moduli(job: &Job, course: &Course, width: Width) -> Self {
        let each = (width.ceiling(course.gain) as f64).log2();
        Self::Moduli(width, (job.bits() * BOUND_OVER_COUNT / each).ceil() as usize + 1)
    }

    fn cost(self, course: &Course, context: &Context) -> Cost {
        let (arithmetic, laps) = match self {
            Self::One(arithmetic) => (arithmetic, 1),
            Self::Moduli(width, laps) => (residues(course, &3_u8.into(), width), laps),
        };
        // Each thread has its own scratch, so fewer may fit where all do not.
        let halved = |&threads: &usize| (threads > 1).then_some(threads / 2);
        let cost = std::iter::successors(Some(context.threads()), halved)
            .map(|threads| course.cost(arithmetic, threads))
            .find(|cost| context.budget.holds(cost.bytes))
            .unwrap_or_else(|| course.cost(arithmetic, context.threads()));
        // Narrow residues are no quicker, as they are reduced more often.
        let pace = if arithmetic.width() == Width::Full { 1.0 } else { 1.05 };
        Cost { seconds: cost.seconds * pace * laps as f64, ..cost }
    }

    pub fn count(
        self,
        course: &Course,
        mut from: Option<&Place>,
        context: &Context,
    ) -> Result<Tally> {
        let tables = &Arc::default();
        let lap = |arithmetic, modulus| Lap { course, arithmetic, modulus, tables, context };
        let width = match self {
            Self::Moduli(width, _) => width,
            Self::One(arithmetic) => {
                let mut progress = Progress::new(course.effort(arithmetic));
                let tally = lap(arithmetic, None).count(from, &mut progress)?;
                return context.advance(1.0).map(|()| tally);
            }
        };
        let mut known = Residues::new(bound::bits(&course.leg.schedule.sweep));
        let saved = context.checkpoint().map(Checkpoint::residues).unwrap_or_default();
        saved.iter().try_for_each(|(modulus, found)| known.add(modulus, found.clone()))?;
        let moduli = known.moduli(width, course.gain).ok_or_else(too_few_moduli)?;
        let effort = course.effort(Arithmetic::Wrapping);
        let mut progress = Progress::new(effort * (saved.len() + moduli.len()) as f64);
        progress.add(effort * saved.len() as f64, context)?;
        for modulus in &moduli {
            let from = from.take().filter(|place| place.modulus == Some(Decimal(modulus.clone())));
            let lap = lap(residues(course, modulus, width), Some(modulus));
            let mut found = lap.count(from, &mut progress)?;
            found.values_mut().for_each(|count| *count %= modulus);
            known.add(modulus, found.clone())?;
            context.checkpoint().map_or(Ok(()), |saved| saved.add_residues(modulus, &found))?;
        }
        context.advance(1.0).map(|()| known.into_counts())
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

/// A sweep of a job's routes from the top, that can give the count after any row. Below the first
/// such row, all rows must be plain, but for fixed ends in the last; and if an end is there, the
/// other must be fixed too.
pub struct OpenEnded {
    course: Course,
    arithmetic: Arithmetic,
}

impl OpenEnded {
    pub fn new(job: &Job) -> Option<Self> {
        let fits = job.grid.cols <= MAX_WIDTH
            && job.grid.is_plain()
            && job.shape.is_route()
            && job.cells.is_none();
        fits.then(|| {
            let sweep = Sweep { open_ended: true, ..Sweep::of(job, [false; 3], false) };
            let heading = Heading { transposed: false, upside_down: false, folded: false };
            let course = Course::straight(heading, sweep, job);
            Self { arithmetic: Arithmetic::fastest(course.gain, job.modulus.as_ref()), course }
        })
    }

    pub fn cost(&self, context: &Context) -> Cost {
        self.course.cost(self.arithmetic, context.threads())
    }

    pub fn start(&self) -> Result<Run> {
        Run::new(self.course.leg.clone(), self.arithmetic, Arc::default())
    }
}
