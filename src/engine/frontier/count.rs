//! The loop over stages, for any family, on all threads.
//!
//! A large layer is dealt into shards by slots that the next stages leave alone. No state of one
//! shard then meets a state of another, so each shard is merged by one thread, within its cache.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::layer::{Holdings, Merger, Shard, lane_modulus};
use super::run::{BATCH, Choice, Seats, branch};
use super::sharding::ShardKey;
use super::{FrontierPlan, saved, sharding};
use crate::base::Result;
use crate::engine::{Counts, Tally, from_limbs};
use crate::family::Family;
use crate::run::{Context, Progress};

const STATES_BETWEEN_REPORTS: usize = 1 << 16;

/// One thread's working memory, on cache lines of its own.
#[repr(align(128))]
struct Worker<S> {
    merger: Merger<S>,
    /// Successors, each with the number of the state that it came from.
    batch: Vec<(S, u32)>,
    spare: Vec<(S, u32)>,
    unreported: usize,
}

struct Stage<'a, F: Family> {
    family: &'a F,
    rules: &'a [Choice<F::Rule>],
    holdings: &'a Holdings<'a>,
    context: &'a Context,
    progress: &'a Progress,
    /// The share of the whole count that one state is, and how many states are done.
    effort: f64,
    done: AtomicUsize,
}

pub fn count<F: Family>(family: &F, plan: &FrontierPlan, context: &Context) -> Result<Tally> {
    let (stages_done, first) = match plan.place.as_ref().zip(context.checkpoint()) {
        Some((place, checkpoint)) => (place.stages, saved::restore(place, checkpoint, context)?),
        None => (0, Shard { states: vec![family.start()], counts: Counts::one() }),
    };
    let holdings = &Holdings::new(&context.budget, first.bytes());
    let modulus = lane_modulus(plan.job.modulus.as_ref());
    let (mut layer, mut workers, mut key) = (vec![first], Vec::new(), ShardKey::default());
    let (mut seats, mut progress) = (Seats::new(plan), Progress::new(1.0));
    for (at, &share) in plan.forecast.shares.iter().enumerate() {
        let frontier = seats.taken();
        let rules = &seats.rules(family, plan.schedule.stage(at));
        if at < stages_done {
            progress.skip(share);
            continue;
        }
        let len = layer.iter().map(|shard| shard.states.len()).sum();
        if key.is_outgrown(at, len, context) {
            key = ShardKey::new(&plan.schedule, at, frontier, len, context);
            layer = sharding::dealt(layer, &key, family, holdings, context)?;
        }
        let threads = if layer.len() > 1 { context.threads().min(layer.len()) } else { 1 };
        workers.resize_with(threads.max(workers.len()), || Worker {
            merger: Merger::new(modulus),
            batch: Vec::new(),
            spare: Vec::new(),
            unreported: 0,
        });
        let (effort, done) = (share / len as f64, AtomicUsize::new(0));
        let stage = Stage { family, rules, holdings, context, progress: &progress, effort, done };
        context.share_out(&mut workers[..threads], layer.iter_mut(), |worker, shard| {
            stage.run(worker, shard)
        })?;
        progress.add(share, context)?;
        if let Some(checkpoint) = context.checkpoint() {
            saved::offer(plan, at + 1, &layer, checkpoint)?;
        }
    }
    context.advance(1.0)?;
    let mut tally = Tally::new();
    for shard in &layer {
        for (at, &state) in shard.states.iter().enumerate() {
            if let Some(key) = family.finish(state) {
                *tally.entry(key).or_default() += from_limbs(shard.counts.get(at));
            }
        }
    }
    Ok(tally)
}

impl<F: Family> Stage<'_, F> {
    fn run(&self, worker: &mut Worker<F::State>, shard: &mut Shard<F::State>) -> Result<()> {
        let Worker { merger, batch, spare, unreported } = worker;
        merger.begin(shard, self.holdings);
        for (states, first) in shard.states.chunks(BATCH).zip((0..).step_by(BATCH)) {
            batch.clear();
            batch.extend(states.iter().copied().zip(first..));
            branch(self.family, self.rules, batch, spare);
            merger.add(batch, &shard.counts, self.holdings)?;
            *unreported += states.len();
            if *unreported >= STATES_BETWEEN_REPORTS {
                *unreported = 0;
                let done = self.done.load(Relaxed) + first as usize;
                self.progress.show(self.effort * done as f64, self.context)?;
            }
        }
        self.done.fetch_add(shard.states.len(), Relaxed);
        merger.finish(shard, self.holdings)
    }
}
