//! Picks the quickest course and arithmetic that fit the budget, and runs them.

use std::sync::Arc;

use super::arithmetic::Arithmetic;
use super::course::{Course, Heading};
use super::lap::Place;
use super::laps::Laps;
use super::run::Run;
use super::sweep::Sweep;
use super::{MAX_WIDTH, Unfit};
use crate::engine::{Context, Cost, Tally};
use crate::error::{ErrorKind, Result};
use crate::plan::Job;
use crate::sorting::Arrange;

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
        let course = Course::new(job, place.heading)?;
        let laps =
            Laps::saved(job, &course, [place.width, place.payload], place.modulus.is_some())?;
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
        choices.arrange_by(|a, b| a.cost.seconds.total_cmp(&b.cost.seconds));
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
