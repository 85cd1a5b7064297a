//! A worker's side of a count.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use dashu_int::UBig;
use gridcount_kernel::arithmetic::Arithmetic;
use gridcount_kernel::front::Front;
use gridcount_kernel::half_sweep::HalfSweep;
use gridcount_kernel::table::Tables;

use super::message::{Delivery, Packer};
use super::task::{LatticeTask, ShardTask, SweepSetup};
use super::{shard_files, stage};
use crate::base::Result;
use crate::engine::lattice::meet::meet;
use crate::engine::lattice::modulus_plan::NumberSystem;
use crate::engine::lattice::modulus_run::ModulusRun;
use crate::engine::lattice::run::SweepRun;
use crate::engine::lattice::sweep_plan::{Fold, SweepPlan};
use crate::run::{Checkpoint, Context, Pool, Progress, Tally, Task, TaskResult, TaskRunner};

pub struct LatticeWorker {
    plan: SweepPlan,
    tables: Arc<Tables>,
    /// Those that no task is using. They keep their programs and their memory for the next.
    runs: Mutex<Vec<SweepRun>>,
    pool: Pool,
}

impl TaskRunner for LatticeWorker {
    fn run(&self, task: Task) -> Result<TaskResult> {
        match task.order()? {
            LatticeTask::Whole { numbers, name } => {
                self.modulus_run(&numbers, &name, task).map(TaskResult::of)
            }
            LatticeTask::Shard(piece) => self.piece(&piece, &task),
        }
    }
}

impl LatticeWorker {
    pub fn new(setup: SweepSetup) -> Self {
        let (tables, runs, pool) = Default::default();
        Self { plan: setup.plan(), tables, runs, pool }
    }

    fn modulus_run(&self, numbers: &NumberSystem, name: &str, task: Task) -> Result<Tally> {
        let count = |from, context: &Context| {
            let modulus_run =
                ModulusRun { plan: &self.plan, numbers, tables: &self.tables, context };
            modulus_run.count(from, &mut None, &mut Progress::new(f64::INFINITY))
        };
        let Some(folder) = task.folder.map(|folder| folder.join(name)) else {
            return count(None, &Context::new(&task.options));
        };
        // A task whose client is gone may still be saving this modulus run.
        while Checkpoint::is_in_use(&folder) {
            task.options.cancel.check()?;
            std::thread::sleep(Duration::from_millis(100));
        }
        let mut context = Context::new(&task.options.checkpoint(folder));
        context.open_checkpoint(|| name.into())?;
        let checkpoint = context.checkpoint().expect("it was just opened");
        let from = checkpoint.place_of(name).and_then(|saved| saved.read());
        let tally = checkpoint.run(name, true, || count(from.as_ref(), &context));
        context.save_results();
        tally
    }

    fn piece(&self, piece: &ShardTask, task: &Task) -> Result<TaskResult> {
        let folder = task.folder.unwrap_or(Path::new(""));
        let read = |name: &String| shard_files::read(&folder.join(name), piece.number);
        let stored = piece.files.each_ref().map(|names| names.iter().map(read).collect());
        let [near, far]: [Result<Vec<Vec<u8>>>; 2] = stored;
        let stored = [near?, far?];
        let messages = |side: usize| {
            task.messages[side].iter().copied().chain(stored[side].iter().map(Vec::as_slice))
        };
        let received = [Delivery::new(messages(0))?, Delivery::new(messages(1))?];
        let mut run =
            self.take_run(stage::half(&self.plan, piece.is_far_half), piece.arithmetic)?;
        run.beside = messages(0).chain(messages(1)).map(<[u8]>::len).sum();
        let context = Context::new(&task.options);
        let mut outcome = match &self.plan.fold {
            Some(fold) if piece.cells.is_empty() => {
                TaskResult::of(self.meet(fold, piece, &received, &mut run, &context)?)
            }
            _ => self.sweep(piece, &received[0], &mut run, &context)?,
        };
        self.runs.lock().unwrap_or_else(PoisonError::into_inner).push(run);
        for (sending, messages) in piece.sendings.iter().zip(&mut outcome.messages) {
            if let Some(name) = sending.as_ref().and_then(|sending| sending.file.as_ref()) {
                let started = Instant::now();
                shard_files::write(&folder.join(name), &std::mem::take(messages))?;
                outcome.seconds_saving += started.elapsed().as_secs_f64();
            }
        }
        Ok(outcome)
    }

    fn take_run(&self, half: &Arc<HalfSweep>, arithmetic: Arithmetic) -> Result<SweepRun> {
        let idle = self.runs.lock().unwrap_or_else(PoisonError::into_inner).pop();
        if let Some(mut run) = idle.filter(|run| Arc::ptr_eq(&run.half, half)) {
            run.arithmetic = arithmetic;
            return Ok(run);
        }
        let front = Front::empty(half.room(arithmetic.width()))?;
        Ok(SweepRun::from(front, 0, half.clone(), arithmetic, self.tables.clone()))
    }

    fn sweep(
        &self,
        ShardTask { arithmetic, cells, patterns, sendings, has_room, .. }: &ShardTask,
        received: &Delivery,
        run: &mut SweepRun,
        context: &Context,
    ) -> Result<TaskResult> {
        let (half, message_bytes) = (run.half.clone(), run.beside);
        let [before, (after, degrees)] =
            [cells.start, cells.end].map(|at| stage::boundary(&half, at));
        let limbs = half.limbs(half.schedule.passes_before(cells.end), *arithmetic) as usize;
        let word = degrees * (limbs + 1) * arithmetic.width().bytes();
        let buffer = |words: usize| self.pool.take(words * word, *has_room);
        let packer = |to| Packer::new(&after, patterns, to, buffer);
        let [near, far] = sendings.each_ref().map(|own| own.as_ref().map(|sending| &sending.to));
        let mut packers = [near.map(packer).transpose()?, far.map(packer).transpose()?];
        let mut outcome = TaskResult::default();
        for &pattern in patterns {
            let beside = message_bytes + packers.iter().flatten().map(Packer::bytes).sum::<usize>();
            let admit = |bytes| context.budget.admit(beside + bytes);
            if cells.start == 0 {
                run.front.begin(&before.0.narrowed(pattern), &admit)?;
            } else {
                received.unpack(&mut run.front, &before, pattern, &admit)?;
            }
            (run.beside, run.pattern) = (beside, pattern);
            run.sweep_cells(cells.clone(), context)?;
            packers.iter_mut().flatten().try_for_each(|packer| packer.pack(&run.front, pattern))?;
            if cells.end == half.schedule.sweep.rules.len() {
                outcome.add(run.tally());
            }
        }
        for (packer, messages) in packers.into_iter().zip(&mut outcome.messages) {
            *messages = packer.map_or(Ok(Vec::new()), Packer::finish)?;
        }
        Ok(outcome)
    }

    fn meet(
        &self,
        Fold { meeting, far_rows, far_half, .. }: &Fold,
        ShardTask { arithmetic, cells, patterns, .. }: &ShardTask,
        received: &[Delivery; 2],
        SweepRun { front: near, half, beside, .. }: &mut SweepRun,
        context: &Context,
    ) -> Result<Tally> {
        let far_half = far_half.as_ref().unwrap_or(half);
        let near_side = stage::boundary(half, cells.end);
        let far_side = stage::boundary(far_half, far_rows * meeting.width);
        let mut far = Front::empty(far_half.room(arithmetic.width()))?;
        let mut counts = vec![UBig::ZERO; meeting.degrees];
        for &pattern in patterns {
            let other = meeting.far_pattern(pattern);
            if meeting.twins && other < pattern {
                continue;
            }
            let admit = |held| move |bytes| context.budget.admit(held + bytes);
            received[0].unpack(near, &near_side, pattern, &admit(*beside + far.store.bytes()))?;
            let mut pairs = vec![(pattern, [&*near, &*near])];
            if !meeting.twins || other != pattern {
                let (from, admit) =
                    (usize::from(!meeting.twins), admit(*beside + near.store.bytes()));
                received[from].unpack(&mut far, &far_side, other, &admit)?;
                pairs = vec![(pattern, [&*near, &far])];
                pairs.extend(meeting.twins.then_some((other, [&far, &*near])));
            }
            for (pattern, sides) in pairs {
                let unseen = (&mut Progress::new(f64::INFINITY), 0.0);
                let part = meeting.narrowed(pattern);
                let found = meet(&part, sides, *arithmetic, &self.tables, unseen, context)?;
                counts.iter_mut().zip(found).for_each(|(count, found)| *count += found);
            }
        }
        Ok(half.schedule.sweep.grading.tally(counts.into_iter()))
    }
}
