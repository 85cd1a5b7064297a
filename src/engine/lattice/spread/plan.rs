//! Picks the quickest way to share a count out that fits the workers, and runs it.

use std::sync::Arc;

use super::begun::{Begun, lap_name};
use super::order::{Brief, Order};
use super::relay::{Place, Relay, state_bytes};
use super::stage::{self, Stage};
use crate::cluster::{Capacity, Round, Team, Work};
use crate::engine::lattice::course::Course;
use crate::engine::lattice::laps::{Finish, Laps, Numbers};
use crate::engine::lattice::leg::Leg;
use crate::engine::lattice::pattern::PATTERNS_PER_PIECE;
use crate::engine::{Budget, Context, Cost, Progress, Tally};
use crate::error::{Error, ErrorKind, Result};
use crate::plan::Job;
use crate::sorting::Arrange;
use crate::units;

/// To pack a byte of state, send it and unpack it, from the `--only cluster` benchmark.
const SECONDS_PER_BYTE: f64 = 1.5e-9;
/// What the scheduler takes over a round, and over each task or parcel.
const SECONDS_PER_ROUND: f64 = 0.03;
const SECONDS_PER_TASK: f64 = 1.5e-3;
/// A stage has the square of this many parcels, each of which is a task to the scheduler.
const MAX_PIECES: usize = 512;

#[derive(Debug)]
pub struct Plan {
    job: Job,
    courses: Vec<Course>,
    /// Those that fit: one that is under way, then the quickest. A forecast of limbs can be too low,
    /// and the next is then taken.
    choices: Vec<Choice>,
    /// Where the first of them goes on from.
    place: Option<Place>,
}

#[derive(Clone, Copy, Debug)]
struct Choice {
    course: usize,
    laps: Laps,
    /// Unless each lap is one task.
    pieces: Option<usize>,
    /// Its bytes are those of one task.
    cost: Cost,
    capacity: Capacity,
}

impl Plan {
    /// `None` if the lattice engine does not serve the job.
    pub fn new(job: &Job, context: &Context) -> Result<Option<Self>> {
        let Ok(courses) = Course::all(job) else { return Ok(None) };
        let (capacity, split) = (context.capacity()?, context.split());
        let mut choices = fitting(job, &courses, &capacity, split);
        if let Some(begun) = Begun::of(job, context) {
            let all = fitting(job, &courses, &capacity.stretched(), split);
            let saved_at = |own: &Choice| begun.saved_at(&courses[own.course], own.laps);
            let whole = all.iter().filter(|own| own.pieces.is_none());
            let latest =
                whole.filter_map(|own| Some((saved_at(own)?, *own))).max_by_key(|own| own.0);
            if choices.is_empty() {
                choices = all;
            }
            choices.splice(..0, latest.map(|own| own.1));
        }
        if choices.is_empty() {
            return Err(refusal(job, &courses, &capacity, split));
        }
        Ok(Some(Self { job: job.clone(), courses, choices, place: None }))
    }

    /// The plan that a checkpoint was written by. `None` if the job has no such place.
    pub fn resumed(job: &Job, place: Place, capacity: Capacity) -> Option<Self> {
        let course = Course::new(job, place.heading)?;
        let laps =
            Laps::saved(job, &course, [place.width, place.payload], place.modulus.is_some())?;
        let as_before = || in_pieces(0, &course, laps, place.pieces.len(), &capacity).0;
        let choice = parted(0, &course, laps, &capacity).unwrap_or_else(as_before);
        // Its first pieces are as they were saved, whatever the workers are now.
        let choices = vec![Choice { capacity: capacity.stretched(), ..choice }];
        Some(Self { job: job.clone(), courses: vec![course], choices, place: Some(place) })
    }

    /// It takes next to no memory here.
    pub fn cost(&self) -> Cost {
        Cost { bytes: 0.0, ..self.choices[0].cost }
    }

    pub fn is_one_task(&self) -> bool {
        self.choices[0].pieces.is_none() && self.choices[0].laps.len() == 1
    }

    pub fn count(&self, context: &Context) -> Result<Tally> {
        let (mut tried, mut place) = (self.choices[0], self.place.as_ref());
        let mut later = self.choices[1..].iter();
        let tally = loop {
            let outcome = self.count_by(tried, place.take(), context);
            let is_too_large = outcome.as_ref().is_err_and(|e| e.kind() == ErrorKind::OverBudget);
            match later.find(|choice| is_too_large && choice.cost.bytes < tried.cost.bytes) {
                Some(smaller) => tried = *smaller,
                None => break outcome?,
            }
        };
        context.checkpoint().inspect(|checkpoint| checkpoint.clear_annex(&tally));
        Ok(tally)
    }

    fn count_by(
        &self,
        choice: Choice,
        mut from: Option<&Place>,
        context: &Context,
    ) -> Result<Tally> {
        let course = &self.courses[choice.course];
        context.tell(&choice.remark());
        let work = Work::Lattice(Brief::new(&self.job, course.heading));
        let team = &mut Team::hire(work, &choice.capacity, context)?;
        choice.laps.gather(course, context, |laps, progress, finish| {
            let Some(pieces) = choice.pieces else {
                return whole_laps(course, laps, team, (progress, finish), context);
            };
            laps.iter().enumerate().try_for_each(|(at, numbers)| {
                let from = from.take().filter(|place| place.modulus == numbers.modulus);
                finish(at, Relay { course, numbers, pieces, context }.count(from, team, progress)?)
            })
        })
    }
}

impl Choice {
    fn remark(&self) -> String {
        let laps = match self.laps {
            Laps::One(_) => "one sweep".into(),
            Laps::Moduli(_, laps) => format!("about {laps} sweeps, each modulo another number"),
        };
        match self.pieces {
            Some(pieces) => {
                format!("the cluster runs {laps}, with the state split into {pieces} pieces")
            }
            None => format!("the cluster runs {laps}, with the whole state on one worker"),
        }
    }
}

fn whole_laps(
    course: &Course,
    laps: &[Numbers],
    team: &mut Team,
    (progress, finish): (&mut Progress, Finish),
    context: &Context,
) -> Result<()> {
    let order = |numbers: &Numbers| Order::Lap {
        name: lap_name(course, numbers),
        numbers: numbers.clone(),
    };
    team.start(Round::of(laps.iter().map(order)), context)?;
    for _ in laps {
        // Each worker saves its own lap when it is stopped.
        let stop = || context.cancel().check().inspect_err(|_| context.save_results());
        let (at, outcome) = team.next(context, stop)?;
        finish(at, outcome?.counts)?;
        progress.add(course.effort(laps[at].arithmetic), context)?;
    }
    Ok(())
}

/// The quickest first.
fn fitting(job: &Job, courses: &[Course], capacity: &Capacity, split: Option<bool>) -> Vec<Choice> {
    let mut choices = Vec::new();
    for (at, course) in courses.iter().enumerate() {
        let split = if stage::can_be_split(course) { split } else { Some(false) };
        for laps in Laps::all(job, course) {
            let may_be = |is_split| split.is_none_or(|split| split == is_split);
            choices.extend(may_be(false).then(|| whole(at, course, laps, capacity)).flatten());
            choices.extend(may_be(true).then(|| parted(at, course, laps, capacity)).flatten());
        }
    }
    choices.arrange_by(|a, b| a.cost.seconds.total_cmp(&b.cost.seconds));
    choices
}

/// Each lap as one task, if that fits.
fn whole(at: usize, course: &Course, laps: Laps, capacity: &Capacity) -> Option<Choice> {
    let task = Context::new(&capacity.options());
    let cost = laps.cost(course, &task);
    let share = laps.len().div_ceil(capacity.slots) as f64 / laps.len() as f64;
    let cost = Cost { seconds: cost.seconds * share + SECONDS_PER_ROUND, ..cost };
    let choice = Choice { course: at, laps, pieces: None, cost, capacity: *capacity };
    task.budget.holds(cost.bytes).then_some(choice)
}

/// Each lap in the fewest pieces that fit and keep every task busy.
fn parted(at: usize, course: &Course, laps: Laps, capacity: &Capacity) -> Option<Choice> {
    let fewest = capacity.slots.clamp(2, MAX_PIECES);
    let more = |&pieces: &usize| Some(pieces + (pieces / 4).next_multiple_of(fewest).max(fewest));
    for pieces in std::iter::successors(Some(fewest), more).take_while(|&n| n <= MAX_PIECES) {
        let (choice, state) = in_pieces(at, course, laps, pieces, capacity);
        if state > capacity.total_bytes() {
            return None;
        }
        if task_need(&choice, state) <= capacity.task_bytes {
            return Some(choice);
        }
    }
    None
}

/// What a task takes, with its share of the parcels that wait.
fn task_need(choice: &Choice, state: f64) -> f64 {
    let holders = choice.capacity.slots.min(choice.pieces.unwrap_or(1));
    Budget::peak(choice.cost.bytes) + state / holders as f64
}

/// With the most bytes of state that all workers hold between them.
fn in_pieces(
    at: usize,
    course: &Course,
    laps: Laps,
    pieces: usize,
    capacity: &Capacity,
) -> (Choice, f64) {
    let arithmetic = laps.arithmetic(course);
    let (mut far, mut state, mut own, mut moved, mut rounds) = (0.0, 0.0_f64, 0.0_f64, 0.0, 0.0);
    for stage in Stage::all(course, pieces) {
        let (bytes, heaviest) =
            (state_bytes(course, &stage, arithmetic), stage.heaviest_share(course));
        let piece = heaviest.max(1.0 / pieces as f64);
        let pattern = heaviest.max(piece / PATTERNS_PER_PIECE as f64);
        if stage.ends_at_far_front(course) {
            (far, moved) = (bytes, moved + bytes);
        }
        // A task holds its piece before and after, and a pattern in a store with room to move.
        own = own.max((2.0 * bytes + far) * piece + 1.5 * bytes * pattern);
        (state, moved, rounds) = (state.max(bytes + far), moved + bytes, rounds + 1.0);
    }
    let fixed = |leg: &Arc<Leg>| {
        let slots = leg.room(arithmetic.width()).needed_bytes(0);
        2.0 * slots + leg.table_bytes() + capacity.threads as f64 * leg.scratch_bytes()
    };
    let busy = capacity.slots.min(pieces) as f64;
    let seconds = course.effort(arithmetic) / (busy * capacity.threads as f64)
        + moved * SECONDS_PER_BYTE / busy
        + rounds * (SECONDS_PER_ROUND + (pieces * pieces) as f64 * SECONDS_PER_TASK);
    let cost = Cost {
        states: course.leg.footprint.capacity as f64,
        bytes: own + course.legs().map(fixed).fold(0.0, f64::max),
        seconds: seconds * laps.len() as f64,
    };
    (Choice { course: at, laps, pieces: Some(pieces), cost, capacity: *capacity }, state)
}

fn refusal(job: &Job, courses: &[Course], capacity: &Capacity, split: Option<bool>) -> Error {
    let need = |course: &Course, laps: Laps| match split {
        Some(false) => [laps.cost(course, &Context::new(&capacity.options())).bytes; 2],
        _ => {
            let (choice, state) = in_pieces(0, course, laps, MAX_PIECES, capacity);
            [state, task_need(&choice, state)]
        }
    };
    let needs =
        courses.iter().flat_map(|own| Laps::all(job, own).into_iter().map(|l| need(own, l)));
    let least = needs.min_by(|a, b| a[0].total_cmp(&b[0])).expect("there is a course");
    let [state, task] = least.map(|bytes| units::bytes(Budget::peak(bytes)));
    let way_out = if split == Some(false) { "let the state be split" } else { "add workers" };
    Error::new(
        ErrorKind::OverBudget,
        format!(
            "this count would need about {state} on the cluster, and {task} for a task. The workers \
             have {} to spare, and {} for a task; {way_out}, or give each more memory or fewer threads",
            units::bytes(capacity.total_bytes()),
            units::bytes(capacity.task_bytes),
        ),
    )
}
