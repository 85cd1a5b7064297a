//! Takes one modulus run through its stages, with its state in pieces on the workers.

use gridcount_kernel::arithmetic::Arithmetic;
use gridcount_kernel::pattern::Shards;
use serde::{Deserialize, Serialize};

use super::stage::Stage;
use super::task::{LatticeTask, Sending, ShardTask};
use super::{shard_files, stage};
use crate::base::{Result, digest_of};
use crate::engine::lattice::modulus_plan::NumberSystem;
use crate::engine::lattice::sweep_plan::{Heading, SweepPlan};
use crate::run::{
    Checkpoint, Context, Digits, Dispatcher, Progress, Resumable, Round, SavedState, Tally,
    TaskResult,
};

/// Workers that could hold the state so many times over may keep memory that Dask takes for free.
const ROOM_TO_SPARE: f64 = 6.0;

/// Where a modulus run stands between two stages, as a checkpoint says it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedShards {
    pub(super) heading: Heading,
    /// The bits of a stored number, and of a limb; the latter is 0 for residues.
    pub(super) width: u32,
    pub(super) payload: u32,
    /// Set if it is one of several.
    pub(super) modulus: Option<Digits>,
    /// What comes next, and the pieces that the near messages are for.
    stage: Stage,
    pub(super) pieces: Shards,
    /// The pieces of the meeting, which the far messages are for.
    meeting: Shards,
    /// Those of the near messages, and of the far ones.
    files: [Vec<String>; 2],
}

impl Resumable for SavedShards {
    const ENGINE: &str = "spread";
}

pub struct DistributedSweep<'a> {
    pub plan: &'a SweepPlan,
    pub numbers: &'a NumberSystem,
    pub pieces: usize,
    pub context: &'a Context,
    pub dispatcher: &'a mut Dispatcher,
    pub progress: &'a mut Progress,
}

/// About the bytes of the state after a stage.
pub fn state_bytes(plan: &SweepPlan, stage: &Stage, arithmetic: Arithmetic) -> f64 {
    let half = stage::half(plan, stage.is_far_half);
    let (boundary, degrees) = stage::boundary(half, stage.cells.end);
    let limbs = half.limbs(half.schedule.passes_before(stage.cells.end) - 1, arithmetic);
    boundary.all_words() as f64 * degrees as f64 * limbs * arithmetic.width().bytes() as f64
}

/// The expected time of a stage on one thread.
fn effort(plan: &SweepPlan, Stage { is_far_half, cells }: &Stage, arithmetic: Arithmetic) -> f64 {
    let half = stage::half(plan, *is_far_half);
    let passes = half.schedule.passes_before(cells.start)..half.schedule.passes_before(cells.end);
    let meeting = if cells.is_empty() { plan.meeting_effort(arithmetic) } else { 0.0 };
    passes.map(|pass| half.effort(pass, arithmetic)).sum::<f64>() + meeting
}

impl DistributedSweep<'_> {
    pub fn count(mut self, from: Option<&SavedShards>) -> Result<Tally> {
        let Self { plan, numbers: &NumberSystem { arithmetic, .. }, context, .. } = self;
        let mut at = from.cloned().unwrap_or_else(|| self.start());
        let left = std::iter::successors(Some(at.stage.clone()), |at| at.next(plan, self.pieces));
        let left: f64 = left.map(|stage| effort(plan, &stage, arithmetic)).sum();
        self.progress.add((plan.effort(arithmetic) - left).max(0.0), context)?;
        loop {
            let next = at.stage.next(plan, self.pieces).map(|stage| {
                let split = || stage.split(plan, self.pieces);
                (if stage.cells.is_empty() { at.meeting.clone() } else { split() }, stage)
            });
            let bytes = state_bytes(plan, &at.stage, arithmetic);
            let saver = context.checkpoint().filter(|saved| next.is_some() && saved.is_due(bytes));
            let onward = next.as_ref().filter(|(_, stage)| stage.cells.start > 0);
            let near = onward.map(|(to, _)| self.sending(&at, to.clone(), "near", saver.is_some()));
            let sendings = [near, self.far_sending(&at)];
            let outcome = self.round(&at, &sendings)?;
            let Some((pieces, stage)) = next else { return Ok(outcome.counts) };
            at.files[0].clear();
            for (files, sending) in at.files.iter_mut().zip(&sendings) {
                let stem = sending.iter().flat_map(|sending| &sending.file);
                files
                    .extend(stem.flat_map(|stem| (0..at.pieces.len()).map(move |n| file(stem, n))));
            }
            (at.pieces, at.stage) = (pieces, stage);
            if let Some(saver) = saver {
                save(&at, saver, bytes, outcome.seconds_saving)?;
                context.cancel().check()?;
            }
        }
    }

    fn start(&self) -> SavedShards {
        let Self { plan, numbers: NumberSystem { arithmetic, modulus }, pieces, .. } = *self;
        let stage = Stage::first(plan, pieces);
        let meeting = plan.fold.as_ref().map(|fold| stage::split_meeting(&fold.meeting, pieces));
        SavedShards {
            heading: plan.heading,
            width: arithmetic.width() as u32,
            payload: arithmetic.payload() as u32,
            modulus: modulus.clone(),
            pieces: stage.split(plan, pieces),
            stage,
            meeting: meeting.unwrap_or_default(),
            files: Default::default(),
        }
    }

    /// The name is a digest of all that settles the file, so a task that is run late does no harm.
    fn sending(&self, at: &SavedShards, to: Shards, side: &str, is_saved: bool) -> Sending {
        let stem = || format!("{side}-{}", digest_of(&(self.numbers, at, &to)));
        Sending { file: is_saved.then(stem), to }
    }

    /// Any later checkpoint needs the far front, so with one it goes to files at once.
    fn far_sending(&self, at: &SavedShards) -> Option<Sending> {
        let fold = self.plan.fold.as_ref().filter(|_| at.stage.ends_at_far_front(self.plan))?;
        let opposite =
            |piece: &Vec<_>| piece.iter().map(|&own| fold.meeting.far_pattern(own)).collect();
        let to = at.meeting.iter().map(opposite).collect();
        Some(self.sending(at, to, "far", self.context.checkpoint().is_some()))
    }

    fn round(&mut self, at: &SavedShards, sendings: &[Option<Sending>; 2]) -> Result<TaskResult> {
        let (arithmetic, Stage { is_far_half, cells }) = (self.numbers.arithmetic, &at.stage);
        let has_far = self.plan.fold.as_ref().is_some_and(|fold| !fold.meeting.twins);
        let state = state_bytes(self.plan, &at.stage, arithmetic);
        let has_room = state * ROOM_TO_SPARE <= self.context.capacity()?.total_bytes();
        let needs = [cells.start > 0, cells.is_empty() && has_far];
        let task = |(number, patterns): (usize, &Vec<_>)| {
            let own =
                |Sending { to, file: stem }| Sending { to, file: stem.map(|s| file(&s, number)) };
            LatticeTask::Shard(ShardTask {
                arithmetic,
                is_far_half: *is_far_half,
                cells: cells.clone(),
                number,
                has_room,
                patterns: patterns.clone(),
                files: [0, 1]
                    .map(|side| if needs[side] { at.files[side].clone() } else { Vec::new() }),
                sendings: sendings.clone().map(|sending| sending.map(own)),
            })
        };
        let takes = [0, 1].map(|side| needs[side] && at.files[side].is_empty());
        let gives = sendings.each_ref().map(|sending| {
            sending.as_ref().filter(|sending| sending.file.is_none()).map_or(0, |own| own.to.len())
        });
        let tasks = at.pieces.iter().enumerate().map(task);
        self.dispatcher.start(Round { takes, gives, ..Round::of(tasks) }, self.context)?;
        let each = effort(self.plan, &at.stage, arithmetic) / at.pieces.len() as f64;
        let mut all = TaskResult::default();
        for _ in &at.pieces {
            let outcome = self.dispatcher.next(self.context, || self.context.go_on())?.1?;
            all.seconds_saving = all.seconds_saving.max(outcome.seconds_saving);
            all.add(outcome.counts);
            self.progress.add(each, self.context)?;
        }
        Ok(all)
    }
}

fn file(stem: &str, piece: usize) -> String {
    format!("{stem}-{piece}")
}

fn save(at: &SavedShards, checkpoint: &Checkpoint, bytes: f64, seconds: f64) -> Result<()> {
    checkpoint.save_place(SavedState::of(at), bytes, seconds)?;
    shard_files::keep_only(&checkpoint.worker_folder()?, &at.files.concat());
    Ok(())
}
