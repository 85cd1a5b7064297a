//! Picks the quickest way to share a count out that fits the workers, and runs it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use gridcount_kernel::half_sweep::HalfSweep;
use gridcount_kernel::pattern::PATTERNS_PER_PIECE;

use super::stage::{self, Stage};
use super::sweep::{DistributedSweep, SavedShards, state_bytes};
use super::task::{LatticeTask, SweepSetup};
use crate::base::{Arrange, Error, ErrorKind, Result, digest_of, error, json, units};
use crate::engine::lattice::modulus_plan::{Finish, ModulusPlan, NumberSystem};
use crate::engine::lattice::sweep_plan::SweepPlan;
use crate::problem::Job;
use crate::run::{
    Budget, Capacity, Checkpoint, Context, Cost, Dispatcher, Progress, Round, Tally, Work,
};

/// To pack a byte of state, send it and unpack it, from the `--only cluster` benchmark.
const SECONDS_PER_BYTE: f64 = 1.5e-9;
/// What the scheduler takes over a round, and over each task or message.
const SECONDS_PER_ROUND: f64 = 0.03;
const SECONDS_PER_TASK: f64 = 1.5e-3;
/// A stage has the square of this many messages, each of which is a task to the scheduler.
const MAX_PIECES: usize = 512;

#[derive(Debug)]
pub struct DistributedPlan {
    job: Job,
    /// Those that fit: one that is under way, then the quickest. A forecast of limbs can be too low,
    /// and the next is then taken.
    choices: Vec<ClusterOption>,
    /// Where the first of them goes on from.
    place: Option<SavedShards>,
}

#[derive(Clone, Debug)]
struct ClusterOption {
    plan: SweepPlan,
    runs: ModulusPlan,
    /// Unless each modulus run is one task.
    pieces: Option<usize>,
    /// Its bytes are those of one task.
    cost: Cost,
    capacity: Capacity,
}

impl DistributedPlan {
    /// `None` if the lattice engine does not serve the job.
    pub fn new(job: &Job, context: &Context) -> Result<Option<Self>> {
        let Ok(plans) = SweepPlan::all(job, true) else { return Ok(None) };
        let (capacity, split) = (context.capacity()?, context.split());
        let mut choices = fitting(job, &plans, &capacity, split);
        if let Some(folder) = begun_in(job, context) {
            let all = fitting(job, &plans, &capacity.stretched(), split);
            let whole = all.iter().filter(|own| own.pieces.is_none());
            let saved = whole.filter_map(|own| Some((own.saved_at(&folder)?, own.clone())));
            let latest = saved.max_by_key(|own| own.0);
            if choices.is_empty() {
                choices = all;
            }
            choices.splice(..0, latest.map(|own| own.1));
        }
        if choices.is_empty() {
            return Err(refusal(job, &plans, &capacity, split));
        }
        Ok(Some(Self { job: job.clone(), choices, place: None }))
    }

    /// The plan that a checkpoint was written by. `None` if the job has no such place.
    pub fn resumed(job: &Job, place: SavedShards, capacity: Capacity) -> Option<Self> {
        let plan = SweepPlan::new(job, place.heading)?;
        let runs =
            ModulusPlan::saved(job, &plan, [place.width, place.payload], place.modulus.is_some())?;
        let as_before = || in_pieces(&plan, runs, place.pieces.len(), &capacity).0;
        let choice = parted(&plan, runs, &capacity).unwrap_or_else(as_before);
        // Its first pieces are as they were saved, whatever the workers are now.
        let choices = vec![ClusterOption { capacity: capacity.stretched(), ..choice }];
        Some(Self { job: job.clone(), choices, place: Some(place) })
    }

    /// It takes next to no memory here.
    pub fn cost(&self) -> Cost {
        Cost { bytes: 0.0, ..self.choices[0].cost }
    }

    pub fn is_one_task(&self) -> bool {
        self.choices[0].pieces.is_none() && self.choices[0].runs.len() == 1
    }

    pub fn count(&self, context: &Context) -> Result<Tally> {
        let mut tried = &self.choices[0];
        let mut outcome = tried.count(&self.job, self.place.as_ref(), context);
        for choice in &self.choices[1..] {
            let is_too_large = outcome.as_ref().is_err_and(|e| e.kind() == ErrorKind::OverBudget);
            if is_too_large && choice.cost.bytes < tried.cost.bytes {
                (tried, outcome) = (choice, choice.count(&self.job, None, context));
            }
        }
        let tally = outcome?;
        context.checkpoint().inspect(|checkpoint| checkpoint.clear_worker_folder(&tally));
        Ok(tally)
    }
}

/// Where workers save the job's whole modulus runs, which a new plan must not pass over. `None`
/// unless the checkpoint shows that the job was begun.
fn begun_in(job: &Job, context: &Context) -> Option<PathBuf> {
    let (checkpoint, name) = (context.checkpoint()?, job.stored_name());
    let folder = checkpoint.worker_folder_of(&name);
    (folder.is_dir() || checkpoint.result_of(&name).is_some()).then_some(folder)
}

/// The folder of a modulus run's own checkpoint.
fn run_name(plan: &SweepPlan, numbers: &NumberSystem) -> String {
    format!("lap-{}", digest_of(&(plan.heading, numbers)))
}

impl ClusterOption {
    fn count(&self, job: &Job, mut from: Option<&SavedShards>, context: &Context) -> Result<Tally> {
        let plan = &self.plan;
        context.tell(&self.remark());
        let work = Work::Lattice(json(&SweepSetup::new(job, plan.heading)));
        let dispatcher = &mut Dispatcher::new(work, &self.capacity, context)?;
        self.runs.gather(plan, context, |runs, progress, finish| {
            let Some(pieces) = self.pieces else {
                return whole_runs(plan, runs, dispatcher, (progress, finish), context);
            };
            runs.iter().enumerate().try_for_each(|(at, numbers)| {
                let from = from.take().filter(|place| place.modulus == numbers.modulus);
                let sweep =
                    DistributedSweep { plan, numbers, pieces, context, dispatcher, progress };
                finish(at, sweep.count(from)?)
            })
        })
    }

    /// When one of its modulus runs was last saved in the workers' folder.
    fn saved_at(&self, folder: &Path) -> Option<SystemTime> {
        let saved_at = |numbers| Checkpoint::saved_at(&folder.join(run_name(&self.plan, numbers)));
        self.runs.listed(&self.plan).iter().filter_map(saved_at).max()
    }

    fn remark(&self) -> String {
        let runs = match self.runs {
            ModulusPlan::One(_) => "one sweep".into(),
            ModulusPlan::Moduli(_, runs) => {
                format!("about {runs} sweeps, each modulo another number")
            }
        };
        match self.pieces {
            Some(pieces) => {
                format!("the cluster runs {runs}, with the state split into {pieces} pieces")
            }
            None => format!("the cluster runs {runs}, with the whole state on one worker"),
        }
    }
}

fn whole_runs(
    plan: &SweepPlan,
    runs: &[NumberSystem],
    dispatcher: &mut Dispatcher,
    (progress, finish): (&mut Progress, Finish),
    context: &Context,
) -> Result<()> {
    let task =
        |own: &NumberSystem| LatticeTask::Whole { name: run_name(plan, own), numbers: own.clone() };
    dispatcher.start(Round::of(runs.iter().map(task)), context)?;
    for _ in runs {
        // Each worker saves its own modulus run when it is stopped.
        let stop = || context.cancel().check().inspect_err(|_| context.save_results());
        let (at, outcome) = dispatcher.next(context, stop)?;
        finish(at, outcome?.counts)?;
        progress.add(plan.effort(runs[at].arithmetic), context)?;
    }
    Ok(())
}

/// The quickest first.
fn fitting(
    job: &Job,
    plans: &[SweepPlan],
    capacity: &Capacity,
    split: Option<bool>,
) -> Vec<ClusterOption> {
    let mut choices = Vec::new();
    for plan in plans {
        let split = if stage::can_be_split(plan) { split } else { Some(false) };
        for runs in ModulusPlan::all(job, plan) {
            let may_be = |is_split| split.is_none_or(|split| split == is_split);
            choices.extend(may_be(false).then(|| whole(plan, runs, capacity)).flatten());
            choices.extend(may_be(true).then(|| parted(plan, runs, capacity)).flatten());
        }
    }
    choices.arrange_by(|a, b| a.cost.seconds.total_cmp(&b.cost.seconds));
    choices
}

/// Each modulus run as one task, if that fits.
fn whole(plan: &SweepPlan, runs: ModulusPlan, capacity: &Capacity) -> Option<ClusterOption> {
    let task = Context::new(&capacity.options());
    let cost = runs.cost(plan, &task);
    let share = runs.len().div_ceil(capacity.slots) as f64 / runs.len() as f64;
    let cost = Cost { seconds: cost.seconds * share + SECONDS_PER_ROUND, ..cost };
    let (plan, capacity) = (plan.clone(), *capacity);
    let choice = ClusterOption { plan, runs, pieces: None, cost, capacity };
    task.budget.holds(cost.bytes).then_some(choice)
}

/// Each modulus run in the fewest pieces that fit and keep every task busy.
fn parted(plan: &SweepPlan, runs: ModulusPlan, capacity: &Capacity) -> Option<ClusterOption> {
    let fewest = capacity.slots.clamp(2, MAX_PIECES);
    let more = |&pieces: &usize| Some(pieces + (pieces / 4).next_multiple_of(fewest).max(fewest));
    for pieces in std::iter::successors(Some(fewest), more).take_while(|&n| n <= MAX_PIECES) {
        let (choice, state) = in_pieces(plan, runs, pieces, capacity);
        if state > capacity.total_bytes() {
            return None;
        }
        if task_need(&choice, state) <= capacity.task_bytes {
            return Some(choice);
        }
    }
    None
}

/// What a task takes, with its share of the messages that wait.
fn task_need(choice: &ClusterOption, state: f64) -> f64 {
    let holders = choice.capacity.slots.min(choice.pieces.unwrap_or(1));
    Budget::peak(choice.cost.bytes) + state / holders as f64
}

/// With the most bytes of state that all workers hold between them.
fn in_pieces(
    plan: &SweepPlan,
    runs: ModulusPlan,
    pieces: usize,
    capacity: &Capacity,
) -> (ClusterOption, f64) {
    let arithmetic = runs.arithmetic(plan);
    let (mut far, mut state, mut own, mut moved, mut rounds) = (0.0, 0.0_f64, 0.0_f64, 0.0, 0.0);
    for stage in Stage::all(plan, pieces) {
        let (bytes, heaviest) = (state_bytes(plan, &stage, arithmetic), stage.heaviest_share(plan));
        let piece = heaviest.max(1.0 / pieces as f64);
        let pattern = heaviest.max(piece / PATTERNS_PER_PIECE as f64);
        if stage.ends_at_far_front(plan) {
            (far, moved) = (bytes, moved + bytes);
        }
        // A task holds its piece before and after, and a pattern in a store with room to move.
        own = own.max((2.0 * bytes + far) * piece + 1.5 * bytes * pattern);
        (state, moved, rounds) = (state.max(bytes + far), moved + bytes, rounds + 1.0);
    }
    let fixed = |half: &Arc<HalfSweep>| {
        let slots = half.room(arithmetic.width()).needed_bytes(0);
        2.0 * slots + half.table_bytes() + capacity.threads as f64 * half.scratch_bytes()
    };
    let busy = capacity.slots.min(pieces) as f64;
    let seconds = plan.effort(arithmetic) / (busy * capacity.threads as f64)
        + moved * SECONDS_PER_BYTE / busy
        + rounds * (SECONDS_PER_ROUND + (pieces * pieces) as f64 * SECONDS_PER_TASK);
    let cost = Cost {
        states: plan.half.footprint.capacity as f64,
        bytes: own + plan.halves().map(fixed).fold(0.0, f64::max),
        seconds: seconds * runs.len() as f64,
    };
    let plan = plan.clone();
    (ClusterOption { plan, runs, pieces: Some(pieces), cost, capacity: *capacity }, state)
}

fn refusal(job: &Job, plans: &[SweepPlan], capacity: &Capacity, split: Option<bool>) -> Error {
    let need = |plan: &SweepPlan, runs: ModulusPlan| match split {
        Some(false) => [runs.cost(plan, &Context::new(&capacity.options())).bytes; 2],
        _ => {
            let (choice, state) = in_pieces(plan, runs, MAX_PIECES, capacity);
            [state, task_need(&choice, state)]
        }
    };
    let needs = plans
        .iter()
        .flat_map(|own| ModulusPlan::all(job, own).into_iter().map(|runs| need(own, runs)));
    let least = needs.min_by(|a, b| a[0].total_cmp(&b[0])).expect("there is a sweep plan");
    let [state, task] = least.map(|bytes| units::bytes(Budget::peak(bytes)));
    let way_out = if split == Some(false) { "let the state be split" } else { "add workers" };
    error!(
        OverBudget,
        "this count would need about {state} on the cluster, and {task} for a task. The workers \
         have {} to spare, and {} for a task",
        "{way_out}, or give each more memory or fewer threads",
        units::bytes(capacity.total_bytes()),
        units::bytes(capacity.task_bytes)
    )
}
