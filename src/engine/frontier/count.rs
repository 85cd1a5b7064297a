//! The loop over stages, on all threads.
//!
//! A large layer is split into shards by slots that the next stages leave alone. No state of one
//! shard then meets a state of another, so each shard is merged by one thread, within its cache.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::chance::{Factors, Weigher};
use super::layer::{Holdings, Merger, Shard, lane_modulus};
use super::product::{BATCH, Frontier, Product, Rule, Workspace};
use super::sharding::ShardKey;
use super::{FrontierPlan, saved, sharding};
use crate::base::Result;
use crate::engine::{Counts, from_limbs};
use crate::run::{Context, Progress, Tally};

const STATES_BETWEEN_REPORTS: usize = 1 << 16;

/// One thread's working memory, on cache lines of its own.
#[repr(align(128))]
struct ThreadMemory<'a> {
    merger: Merger<'a>,
    work: Workspace,
    unreported: usize,
}

struct StageRun<'a> {
    rules: &'a [Rule<'a>],
    factors: Option<&'a Factors>,
    context: &'a Context,
    progress: &'a Progress,
    /// The share of the whole count that one state is, and how many states are done.
    effort: f64,
    done: AtomicUsize,
}

pub fn count(product: &Product, plan: &FrontierPlan, context: &Context) -> Result<Tally> {
    let mut tally = Tally::new();
    for shard in &last_layer(product, plan, None, context)? {
        for at in 0..shard.len() {
            if let Some(key) = product.finish(shard.state(at))? {
                // A key below 0 stands as its two's complement.
                let key = key as usize;
                *tally.entry(key).or_default() += from_limbs(shard.counts.get(at));
            }
        }
    }
    Ok(tally)
}

/// With a weigher, each state has its chance in place of a count.
pub fn last_layer(
    product: &Product,
    plan: &FrontierPlan,
    mut weigher: Option<&mut Weigher>,
    context: &Context,
) -> Result<Vec<Shard>> {
    let (place, stride) = (plan.place.as_ref().zip(context.checkpoint()), product.stride());
    let stages_done = place.map_or(0, |(place, _)| place.stages);
    let first = match place {
        Some((place, checkpoint)) => saved::restore(place, product, checkpoint, context)?,
        None => Shard {
            states: product.start.clone(),
            stride,
            counts: weigher.as_ref().map_or_else(Counts::one, |own| own.certain()),
        },
    };
    let holdings = &Holdings::new(&context.budget, first.bytes());
    let modulus = lane_modulus(plan.job.modulus.as_ref());
    let (mut layer, mut memories, mut key) = (vec![first], Vec::new(), ShardKey::default());
    let (mut frontier, mut progress) = (Frontier::new(plan), Progress::new(1.0));
    for (at, &share) in plan.forecast.shares.iter().enumerate() {
        let slots = frontier.taken;
        let rules = &frontier.rules(product, plan.schedule.stage(at));
        if at < stages_done {
            progress.skip(share);
            continue;
        }
        let len = layer.iter().map(Shard::len).sum();
        let shards = sharding::shards_for(len, context);
        if key.is_outgrown(at, shards) {
            key = ShardKey::new(plan, product, at, slots, shards);
            layer = sharding::reshard(layer, &key, &*product.family, holdings, context)?;
        }
        let threads = if layer.len() > 1 { context.threads().min(layer.len()) } else { 1 };
        memories.resize_with(threads.max(memories.len()), || ThreadMemory {
            merger: Merger::new(stride, modulus, holdings),
            work: Workspace::default(),
            unreported: 0,
        });
        let (effort, done) = (share / len as f64, AtomicUsize::new(0));
        let factors = weigher.as_mut().map(|own| own.factors(plan.schedule.stage(at)));
        let stage = StageRun {
            rules,
            factors: factors.as_ref(),
            context,
            progress: &progress,
            effort,
            done,
        };
        context.share_out(&mut memories[..threads], layer.iter_mut(), |memory, shard| {
            stage.run(memory, shard)
        })?;
        if let Some((weigher, factors)) = weigher.as_mut().zip(factors) {
            memories
                .iter_mut()
                .for_each(|own| weigher.lose(&factors, std::mem::take(&mut own.merger.lost)));
        }
        progress.add(share, context)?;
        if let Some(checkpoint) = context.checkpoint() {
            saved::offer(plan, product, at + 1, &layer, checkpoint)?;
        }
    }
    context.advance(1.0).map(|()| layer)
}

impl StageRun<'_> {
    fn run(&self, memory: &mut ThreadMemory, shard: &mut Shard) -> Result<()> {
        let ThreadMemory { merger, work, unreported } = memory;
        merger.begin(shard, self.factors);
        for (states, first) in shard.states.chunks(BATCH * shard.stride).zip((0..).step_by(BATCH)) {
            work.batch.load(states, shard.stride);
            self.rules.iter().for_each(|rule| rule.apply(work));
            match self.factors {
                Some(factors) => merger.add_chances(
                    &work.batch,
                    first..first + states.len() / shard.stride,
                    &shard.counts,
                    factors,
                )?,
                None => merger.add(&work.batch, first, &shard.counts)?,
            }
            *unreported += BATCH;
            if *unreported >= STATES_BETWEEN_REPORTS {
                *unreported = 0;
                let done = self.done.load(Relaxed) + first;
                self.progress.show(self.effort * done as f64, self.context)?;
            }
        }
        self.done.fetch_add(shard.len(), Relaxed);
        merger.finish(shard)
    }
}
