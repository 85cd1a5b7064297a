//! Once over a sweep plan, in one arithmetic. It can be saved after any row.

use std::sync::Arc;

use dashu_int::UBig;
use gridcount_kernel::arithmetic::with_stored;
use gridcount_kernel::front::{Extent, Front};
use gridcount_kernel::pass::Boundary;
use gridcount_kernel::store::{Room, Store};
use gridcount_kernel::table::Tables;
use serde::{Deserialize, Serialize};

use super::meet::meet;
use super::modulus_plan::NumberSystem;
use super::run::SweepRun;
use super::sweep_plan::{Heading, SweepPlan};
use crate::base::{Error, Result};
use crate::run::{
    Checkpoint, Context, Digits, Progress, Reader, Resumable, SavedState, Tally, Writer,
};

/// What a checkpoint says of a modulus run. The far front follows it, if there is one, and then the near.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedRun {
    pub(super) heading: Heading,
    /// The bits of a stored number, and of a limb; the latter is 0 for residues.
    pub(super) width: u32,
    pub(super) payload: u32,
    /// Set if it is one of several.
    pub(super) modulus: Option<Digits>,
    far: Option<Extent>,
    rows: usize,
    near: Extent,
}

impl Resumable for SavedRun {
    const ENGINE: &str = "lattice";
}

pub struct ModulusRun<'a> {
    pub plan: &'a SweepPlan,
    pub numbers: &'a NumberSystem,
    pub tables: &'a Arc<Tables>,
    pub context: &'a Context,
}

struct Fronts {
    /// The far front of a fold, once it is reached, unless the near one is its twin.
    far: Option<Front>,
    run: SweepRun,
}

impl ModulusRun<'_> {
    /// `spare` hands the memory of one run to the next, as fresh pages are slow to come by.
    pub fn count(
        &self,
        from: Option<&SavedRun>,
        spare: &mut Option<Front>,
        progress: &mut Progress,
    ) -> Result<Tally> {
        let Self { plan, numbers: &NumberSystem { arithmetic, .. }, tables, context, .. } = *self;
        let mut fronts = match from.zip(context.checkpoint()) {
            Some((place, checkpoint)) => self.restore(place, checkpoint, progress)?,
            None => {
                let (first, tables) = (plan.first_half().clone(), tables.clone());
                let run = match spare.take().filter(|_| plan.halves().count() == 1) {
                    Some(mut front) => {
                        front.begin(&first.schedule.boundary(0), &|_| Ok::<_, Error>(()))?;
                        SweepRun::from(front, 0, first, arithmetic, tables)
                    }
                    None => SweepRun::new(first, arithmetic, tables)?,
                };
                Fronts { far: None, run }
            }
        };
        while fronts.run.rows_done() < fronts.run.half.schedule.rows {
            fronts.run.sweep_row(progress, context)?;
            self.keep_far_front(&mut fronts)?;
            if let Some(checkpoint) = context.checkpoint() {
                let Fronts { far, run } = &fronts;
                let near = (&run.front, &run.boundary());
                self.offer(far.as_ref(), near, run.rows_done(), checkpoint)?;
            }
        }
        let Fronts { far, run } = fronts;
        let Some(fold) = &plan.fold else {
            let tally = run.tally();
            *spare = Some(run.into_front());
            return Ok(tally);
        };
        let (rows, boundary, near) = (run.rows_done(), run.boundary(), run.into_front());
        let sides = [&near, far.as_ref().unwrap_or(&near)];
        let mut counts = Vec::new();
        for (meeting, effort) in fold.meetings().zip(plan.meeting_efforts(arithmetic)) {
            let found = context.or_save(
                || meet(meeting, sides, arithmetic, tables, (progress, effort), context),
                |checkpoint| self.offer(far.as_ref(), (&near, &boundary), rows, checkpoint),
            )?;
            counts.resize(found.len(), UBig::ZERO);
            counts.iter_mut().zip(found).for_each(|(count, found)| *count += found);
        }
        *spare = Some(near);
        Ok(plan.half.schedule.sweep.grading.tally(counts.into_iter()))
    }

    /// Sets the far front aside, if the run has just come to it.
    fn keep_far_front(&self, Fronts { far, run }: &mut Fronts) -> Result<()> {
        let Self { plan, numbers: &NumberSystem { arithmetic, .. }, .. } = *self;
        let is_due = |rows| far.is_none() && run.rows_done() == rows;
        let fold = plan.fold.as_ref().filter(|fold| is_due(fold.far_rows));
        let Some(fold) = fold else { return Ok(()) };
        let Some(room) = plan.far_room(arithmetic) else { return Ok(()) };
        let front = if fold.far_half.is_some() {
            let near = SweepRun::new(plan.half.clone(), arithmetic, self.tables.clone())?;
            std::mem::replace(run, near).into_front()
        } else {
            self.context.budget.admit(run.bytes() + room.bytes(run.front.store.limbs()))?;
            run.front.copy(room, &fold.meeting.far)?
        };
        run.beside = front.store.bytes();
        *far = Some(front);
        Ok(())
    }

    fn offer(
        &self,
        far: Option<&Front>,
        near: (&Front, &Boundary),
        rows: usize,
        checkpoint: &Checkpoint,
    ) -> Result<()> {
        let fronts = || {
            let far = far.zip(self.plan.fold.as_ref().map(|fold| &fold.meeting.far));
            far.into_iter().chain([near])
        };
        let place = || SavedRun {
            heading: self.plan.heading,
            width: self.numbers.arithmetic.width() as u32,
            payload: self.numbers.arithmetic.payload() as u32,
            modulus: self.numbers.modulus.clone(),
            far: far.map(Front::extent),
            rows,
            near: near.0.extent(),
        };
        checkpoint.offer(
            &|| fronts().map(|(front, boundary)| front.live_bytes(boundary)).sum(),
            &|| SavedState::of(&place()),
            &|writer| fronts().try_for_each(|(front, live)| write_front(front, live, writer)),
        )
    }

    fn restore(
        &self,
        place: &SavedRun,
        checkpoint: &Checkpoint,
        progress: &mut Progress,
    ) -> Result<Fronts> {
        let Self { plan, numbers: &NumberSystem { arithmetic, .. }, context, .. } = *self;
        let half = if place.far.is_some() { &plan.half } else { plan.first_half() };
        let far = place.far.zip(plan.far_room(arithmetic)).zip(plan.fold.as_ref());
        let room = half.room(arithmetic.width());
        let is_sound = |extent: &Extent| extent.limbs > 0 && extent.degrees <= room.degrees;
        if place.rows > half.schedule.rows || !place.far.iter().chain([&place.near]).all(is_sound) {
            return Err(checkpoint.misfit());
        }
        let beside = far.map_or(0, |((extent, room), _)| room.bytes(extent.limbs));
        context.budget.admit(beside + room.bytes(place.near.limbs))?;
        let (far, near) = checkpoint.restore(|reader| {
            let far = far
                .map(|((extent, room), fold)| read_front(room, extent, &fold.meeting.far, reader));
            let near =
                |reader| read_front(room, place.near, &half.schedule.boundary(place.rows), reader);
            Ok((far.transpose()?, near(reader)?))
        })?;
        let mut run =
            SweepRun::from(near, place.rows, half.clone(), arithmetic, self.tables.clone());
        run.beside = beside;
        let earlier = plan.halves().take_while(|earlier| !Arc::ptr_eq(earlier, half));
        let done: f64 = earlier.map(|half| half.effort_of(0..half.schedule.rows, arithmetic)).sum();
        progress.add(done + half.effort_of(0..place.rows, arithmetic), context)?;
        Ok(Fronts { far, run })
    }
}

/// Limb by limb, the live blocks in their order. Nothing tells of slots or passes.
fn write_front(front: &Front, live: &Boundary, writer: &mut Writer) -> Result<()> {
    let blocks = live.addressed_blocks();
    for limb in 0..front.store.limbs() {
        for &block in &blocks {
            let place = front.store.place_at(block, 0..front.degrees);
            with_stored!(front.store.room.width, T => writer.numbers::<T>(&front.store.plane(limb)[place]))?;
        }
    }
    Ok(())
}

fn read_front(room: Room, extent: Extent, live: &Boundary, reader: &mut Reader) -> Result<Front> {
    let Extent { limbs, degrees } = extent;
    let blocks = live.addressed_blocks();
    let mut store = Store::at_addresses(room, limbs, &mut blocks.iter().copied())?;
    for limb in 0..limbs {
        for &block in &blocks {
            let place = store.place_at(block, 0..degrees);
            with_stored!(room.width, T => reader.numbers::<T>(&mut store.plane_mut(limb)[place]))?;
        }
    }
    let top_bits = store.plane::<u64>(limbs - 1).iter().fold(0, |union, limb| union | limb);
    Ok(Front { store, degrees, top_bits })
}
