//! A worker's side of a count.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use dashu_int::UBig;

use super::order::{Brief, Order, Piece};
use super::parcel::{Delivery, Packer};
use super::{shelf, stage};
use crate::checkpoint::{Checkpoint, Place};
use crate::cluster::{Errand, Outcome, Pool};
use crate::engine::lattice::arithmetic::Arithmetic;
use crate::engine::lattice::course::{Course, Fold};
use crate::engine::lattice::front::Front;
use crate::engine::lattice::lap::Lap;
use crate::engine::lattice::laps::Numbers;
use crate::engine::lattice::leg::Leg;
use crate::engine::lattice::run::Run;
use crate::engine::lattice::table::Tables;
use crate::engine::{Context, Progress, Tally};
use crate::error::Result;

pub struct Shop {
    course: Course,
    tables: Arc<Tables>,
    /// Those that no task is using. They keep their programs and their memory for the next.
    runs: Mutex<Vec<Run>>,
    pool: Pool,
}

impl Shop {
    pub fn new(brief: Brief) -> Self {
        let (tables, runs, pool) = Default::default();
        Self { course: brief.course(), tables, runs, pool }
    }

    pub fn carry_out(&self, errand: Errand) -> Result<Outcome> {
        match errand.order()? {
            Order::Lap { numbers, name } => self.lap(&numbers, &name, errand).map(Outcome::of),
            Order::Piece(piece) => self.piece(&piece, &errand),
        }
    }

    fn lap(&self, numbers: &Numbers, name: &str, errand: Errand) -> Result<Tally> {
        let count = |from, context: &Context| {
            let lap = Lap { course: &self.course, numbers, tables: &self.tables, context };
            lap.count(from, &mut Progress::new(f64::INFINITY))
        };
        let Some(folder) = errand.folder.map(|folder| folder.join(name)) else {
            return count(None, &Context::new(&errand.options));
        };
        // A task whose client is gone may still be saving this lap.
        while Checkpoint::is_in_use(&folder) {
            errand.options.cancel.check()?;
            std::thread::sleep(Duration::from_millis(100));
        }
        let mut context = Context::new(&errand.options.checkpoint(folder));
        context.open_checkpoint(|| name.into())?;
        let checkpoint = context.checkpoint().expect("it was just opened");
        let from = match checkpoint.place_of(name) {
            Some(Place::Lattice(place)) => Some(place),
            _ => None,
        };
        let tally = checkpoint.run(name, true, || count(from.as_ref(), &context));
        context.save_results();
        tally
    }

    fn piece(&self, piece: &Piece, errand: &Errand) -> Result<Outcome> {
        let folder = errand.folder.unwrap_or(Path::new(""));
        let read = |name: &String| shelf::read(&folder.join(name), piece.number);
        let shelved = piece.files.each_ref().map(|names| names.iter().map(read).collect());
        let [near, far]: [Result<Vec<Vec<u8>>>; 2] = shelved;
        let shelved = [near?, far?];
        let parcels = |side: usize| {
            errand.parcels[side].iter().copied().chain(shelved[side].iter().map(Vec::as_slice))
        };
        let received = [Delivery::new(parcels(0))?, Delivery::new(parcels(1))?];
        let mut run =
            self.take_run(stage::leg(&self.course, piece.is_far_leg), piece.arithmetic)?;
        run.beside = parcels(0).chain(parcels(1)).map(<[u8]>::len).sum();
        let context = Context::new(&errand.options);
        let mut outcome = match &self.course.fold {
            Some(fold) if piece.cells.is_empty() => {
                Outcome::of(self.meet(fold, piece, &received, &mut run, &context)?)
            }
            _ => self.sweep(piece, &received[0], &mut run, &context)?,
        };
        self.runs.lock().unwrap_or_else(PoisonError::into_inner).push(run);
        for (sending, parcels) in piece.sendings.iter().zip(&mut outcome.parcels) {
            if let Some(name) = sending.as_ref().and_then(|sending| sending.file.as_ref()) {
                let started = Instant::now();
                shelf::write(&folder.join(name), &std::mem::take(parcels))?;
                outcome.seconds_saving += started.elapsed().as_secs_f64();
            }
        }
        Ok(outcome)
    }

    fn take_run(&self, leg: &Arc<Leg>, arithmetic: Arithmetic) -> Result<Run> {
        let idle = self.runs.lock().unwrap_or_else(PoisonError::into_inner).pop();
        if let Some(mut run) = idle.filter(|run| Arc::ptr_eq(&run.leg, leg)) {
            run.arithmetic = arithmetic;
            return Ok(run);
        }
        let front = Front::empty(leg.room(arithmetic.width()))?;
        Ok(Run::from(front, 0, leg.clone(), arithmetic, self.tables.clone()))
    }

    fn sweep(
        &self,
        Piece { arithmetic, cells, patterns, sendings, has_room, .. }: &Piece,
        received: &Delivery,
        run: &mut Run,
        context: &Context,
    ) -> Result<Outcome> {
        let (leg, parcel_bytes) = (run.leg.clone(), run.beside);
        let [before, (after, degrees)] =
            [cells.start, cells.end].map(|at| stage::boundary(&leg, at));
        let limbs = leg.limbs(leg.schedule.passes_before(cells.end), *arithmetic) as usize;
        let word = degrees * (limbs + 1) * arithmetic.width().bytes();
        let buffer = |words: usize| self.pool.take(words * word, *has_room);
        let mut packers = [None, None];
        for (packer, sending) in packers.iter_mut().zip(sendings) {
            let new =
                sending.as_ref().map(|sending| Packer::new(&after, patterns, &sending.to, buffer));
            *packer = new.transpose()?;
        }
        let mut outcome = Outcome::default();
        for &pattern in patterns {
            let beside = parcel_bytes + packers.iter().flatten().map(Packer::bytes).sum::<usize>();
            let admit = |bytes| context.budget.admit(beside + bytes);
            if cells.start == 0 {
                run.front.begin(&before.0.narrowed(pattern), &admit)?;
            } else {
                received.unpack(&mut run.front, &before, pattern, &admit)?;
            }
            run.beside = beside;
            run.sweep_pattern(pattern, cells.clone(), context)?;
            packers.iter_mut().flatten().try_for_each(|packer| packer.pack(&run.front, pattern))?;
            if cells.end == leg.schedule.sweep.rules.len() {
                outcome.add(run.tally_of(pattern));
            }
        }
        for (packer, parcels) in packers.into_iter().zip(&mut outcome.parcels) {
            *parcels = packer.map_or(Ok(Vec::new()), Packer::finish)?;
        }
        Ok(outcome)
    }

    fn meet(
        &self,
        Fold { meeting, far_rows, far_leg }: &Fold,
        Piece { arithmetic, cells, patterns, .. }: &Piece,
        received: &[Delivery; 2],
        Run { front: near, leg, beside, .. }: &mut Run,
        context: &Context,
    ) -> Result<Tally> {
        let far_leg = far_leg.as_ref().unwrap_or(leg);
        let near_side = stage::boundary(leg, cells.end);
        let far_side = stage::boundary(far_leg, far_rows * meeting.width);
        let mut far = Front::empty(far_leg.room(arithmetic.width()))?;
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
                let found = part.count(sides, *arithmetic, &self.tables, unseen, context)?;
                counts.iter_mut().zip(found).for_each(|(count, found)| *count += found);
            }
        }
        Ok(leg.schedule.sweep.grading.tally(counts.into_iter()))
    }
}
