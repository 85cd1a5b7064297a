//! The ways to finish a route from each state between two passes, from a sweep that runs backwards.
//!
//! Some of its fronts are kept, as many as fit. Those between are worked out again when they are wanted.
//! Checked by: `tests/suite/methods.rs`, against the frontier engine's diagrams.

use std::sync::Arc;

use gridcount_kernel::arithmetic::Arithmetic;
use gridcount_kernel::front::Front;
use gridcount_kernel::half_sweep::HalfSweep;
use gridcount_kernel::pass::{Block, Boundary, Pass};
use gridcount_kernel::program::BACKWARD_GAIN;
use gridcount_kernel::store::Room;
use gridcount_kernel::sweep::Sweep;
use gridcount_kernel::table::Tables;

use super::SweepRun;
use super::sweep_plan::SECONDS_PER_NEW_BYTE;
use crate::base::Result;
use crate::run::{Context, Cost, Progress};

/// What a forecast of the limbs may be short by.
const SLACK: f64 = 1.15;

/// Fronts are numbered by the passes before them.
#[derive(Clone, Debug)]
pub struct CompletionsPlan {
    pub half: Arc<HalfSweep>,
    pub arithmetic: Arithmetic,
    passes: Arc<[Pass]>,
    /// Every so many fronts are wanted, and every so many are kept.
    wanted: usize,
    kept: usize,
    /// The bytes that its user holds.
    beside: f64,
}

pub struct Completions {
    pub plan: CompletionsPlan,
    pub tables: Arc<Tables>,
    kept: Vec<Front>,
}

impl CompletionsPlan {
    /// With `by_rows`, it is only for the fronts between rows, beside those of a sweep forwards. With
    /// `most_score`, only the routes with the best score count, and it is `None` if that is too large.
    pub fn new(
        sweep: Sweep,
        bits: f64,
        by_rows: bool,
        most_score: Option<u64>,
        context: &Context,
    ) -> Option<Self> {
        let rows = sweep.rows();
        let half = Arc::new(HalfSweep::new(sweep, rows, bits));
        let arithmetic = match most_score {
            Some(most) => Arithmetic::best(BACKWARD_GAIN, most)?,
            None => {
                Arithmetic::exact(BACKWARD_GAIN.max(if by_rows { half.schedule.gain } else { 0 }))
            }
        };
        let (wanted, beside) = if by_rows {
            (half.schedule.passes_per_row(), half.store_bytes(arithmetic))
        } else {
            (1, 0.0)
        };
        let all = Self {
            passes: half.schedule.passes().into(),
            half,
            arithmetic,
            wanted,
            kept: wanted,
            beside,
        };
        // Memory is least when about the square root of the fronts are kept.
        let fewest = (all.passes.len() / wanted).isqrt() + 1;
        let choices = std::iter::successors(Some(1), |&apart| {
            (apart < fewest).then_some(apart + 1 + apart / 4)
        });
        let mut choices =
            choices.map(|apart| Self { kept: apart * wanted, ..all.clone() }).peekable();
        loop {
            let plan = choices.next()?;
            if choices.peek().is_none() || context.budget.holds(plan.cost(context).bytes) {
                return Some(plan);
            }
        }
    }

    pub fn boundary(&self, front: usize) -> &Boundary {
        self.passes.get(front).map_or_else(|| &self.passes[front - 1].after, |pass| &pass.before)
    }

    pub fn fronts(&self) -> usize {
        self.passes.len()
    }

    pub fn keeps_all(&self) -> bool {
        self.kept == self.wanted
    }

    fn room(&self, front: usize) -> Room {
        Room { words: self.boundary(front).all_words(), ..self.half.room(self.arithmetic.width()) }
    }

    /// Backwards, slots are handed out in another order than the footprint's.
    fn working_room(&self) -> Room {
        let room = self.half.room(self.arithmetic.width());
        Room { words: room.words + room.words / 8, ..room }
    }

    /// Of building it, and of going through it once.
    pub fn cost(&self, context: &Context) -> Cost {
        let (half, len) = (&self.half, self.fronts());
        let limbs = |front: usize| half.limbs(len - front, self.arithmetic) as usize;
        let bytes = |front: usize| self.room(front).needed_bytes(limbs(front));
        let kept: f64 = (0..len).step_by(self.kept).map(bytes).sum();
        let between: f64 = (0..self.kept.min(len))
            .step_by(self.wanted)
            .skip(1)
            .map(|front| bytes(front + self.kept.min(len - front)))
            .sum();
        let (seconds, threads) = half.seconds(self.arithmetic, context.threads());
        let working = self.working_room().needed_bytes(limbs(0))
            + threads as f64 * half.scratch_bytes()
            + half.table_bytes();
        let sweeps =
            2.0 - f64::from(u8::from(self.keeps_all())) + f64::from(u8::from(self.beside > 0.0));
        Cost {
            states: half.footprint.capacity as f64,
            bytes: SLACK * (kept + between) + working + self.beside,
            seconds: sweeps * seconds
                + kept * (self.kept / self.wanted) as f64 * SECONDS_PER_NEW_BYTE,
        }
    }

    pub fn effort(&self) -> f64 {
        self.half.effort_of(0..self.half.schedule.rows, self.arithmetic)
    }

    pub fn build(&self, progress: &mut Progress, context: &Context) -> Result<Completions> {
        let (sweep, len) = (&self.half.schedule.sweep, self.fronts());
        let answer = Block { class: sweep.last_class(), mask: sweep.exits };
        let mut own = Completions { plan: self.clone(), tables: Arc::default(), kept: Vec::new() };
        let last = Front::last(self.working_room(), self.boundary(len), answer, self.arithmetic)?;
        let mut kept = vec![last.copy(self.room(len), self.boundary(len))?];
        kept.extend(own.back(last, 0..len, self.kept, progress, context)?);
        kept.reverse();
        own.kept = kept;
        Ok(own)
    }
}

impl Completions {
    pub fn first(&self) -> &Front {
        &self.kept[0]
    }

    pub fn bytes(&self) -> usize {
        self.kept.iter().map(|front| front.store.bytes()).sum()
    }

    /// From the front after some passes, every so many of those before them, the last first.
    fn back(
        &self,
        after: Front,
        passes: std::ops::Range<usize>,
        every: usize,
        progress: &mut Progress,
        context: &Context,
    ) -> Result<Vec<Front>> {
        let (plan, mut fronts) = (&self.plan, Vec::new());
        let mut run =
            SweepRun::from(after, 0, plan.half.clone(), plan.arithmetic, self.tables.clone());
        (run.beside, run.passes_done) =
            (self.bytes() + plan.beside as usize, plan.fronts() - passes.end);
        for at in passes.rev() {
            run.sweep_back(&plan.passes[at], progress, context)?;
            if at % every == 0 {
                run.beside += plan.room(at).bytes(run.front.store.limbs());
                context.budget.admit(run.bytes())?;
                fronts.push(run.front.copy(plan.room(at), plan.boundary(at))?);
            }
        }
        Ok(fronts)
    }

    /// Visits the wanted fronts after the first, in order.
    pub fn each(
        &self,
        context: &Context,
        visit: &mut dyn FnMut(usize, &Front) -> Result<()>,
    ) -> Result<()> {
        let plan = &self.plan;
        for (before, kept) in (0..).step_by(plan.kept).zip(&self.kept[1..]) {
            let (first, end) = (before + plan.wanted, plan.fronts().min(before + plan.kept));
            if first < end {
                let after = kept.copy(plan.working_room(), plan.boundary(end))?;
                let between =
                    self.back(after, first..end, plan.wanted, &mut Progress::silent(), context)?;
                (first..)
                    .step_by(plan.wanted)
                    .zip(between.into_iter().rev())
                    .try_for_each(|(at, front)| visit(at, &front))?;
            }
            visit(end, kept)?;
        }
        Ok(())
    }
}
