//! The loop over stages, for any family, on all threads.
//!
//! A stage goes in rounds. In each, every thread finds the successors of some states of its shard
//! and sorts them by their own shards; then every thread merges those that are its own.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::layer::{Common, Merger, Shard, lane_modulus, shard_of};
use super::run::{BATCH, Choice, Seats, branch};
use super::{Plan, saved};
use crate::engine::counts::{Counts, from_limbs};
use crate::engine::{Context, Tally};
use crate::error::Result;
use crate::family::Family;

const STATES_BETWEEN_REPORTS: usize = 1 << 16;
/// The states of a shard in one round: enough to outweigh the waking of a thread.
pub const ROUND: usize = 1 << 13;

/// One thread's successors, each with the number of the state that it came from.
#[repr(align(128))]
struct Outbox<S> {
    shard: usize,
    by_shard: Vec<Vec<(S, u32)>>,
    batch: Vec<(S, u32)>,
    spare: Vec<(S, u32)>,
}

struct Sweep<'a, F: Family> {
    family: &'a F,
    context: &'a Context,
    common: Common<'a>,
    /// As many of each, of which the last may be idle.
    layer: Vec<Shard<F::State>>,
    mergers: Vec<Merger<F::State>>,
    outboxes: Vec<Outbox<F::State>>,
    unreported: usize,
}

/// How many threads share a layer of so many states.
pub fn shards(states: usize, threads: impl FnOnce() -> usize) -> usize {
    if states < 2 * ROUND { 1 } else { threads().min(states / ROUND) }
}

pub fn count<F: Family>(family: &F, plan: &Plan, context: &Context) -> Result<Tally> {
    let (stages_done, layer) = match plan.place.as_ref().zip(context.checkpoint()) {
        Some((place, checkpoint)) => (place.stages, saved::restore(place, checkpoint, context)?),
        None => (0, vec![Shard { states: vec![family.start()], counts: Counts::one() }]),
    };
    let modulus = lane_modulus(plan.job.modulus.as_ref());
    let common = Common { modulus, budget: &context.budget, held: AtomicUsize::new(0) };
    let (mergers, outboxes) = (Vec::new(), Vec::new());
    let mut sweep = Sweep { family, context, common, layer, mergers, outboxes, unreported: 0 };
    let (mut seats, mut done) = (Seats::new(plan), 0.0);
    for (at, (stage, &share)) in plan.schedule.stages().zip(&plan.forecast.shares).enumerate() {
        let rules = seats.rules(family, stage);
        if at >= stages_done {
            sweep.stage(&rules, done, share)?;
            if let Some(checkpoint) = context.checkpoint() {
                saved::offer(plan, at + 1, &sweep.layer, checkpoint)?;
            }
        }
        done += share;
    }
    context.advance(1.0)?;
    let mut tally = Tally::new();
    for shard in &sweep.layer {
        for (at, &state) in shard.states.iter().enumerate() {
            if let Some(key) = family.finish(state) {
                *tally.entry(key).or_default() += from_limbs(shard.counts.get(at));
            }
        }
    }
    Ok(tally)
}

impl<F: Family> Sweep<'_, F> {
    fn stage(&mut self, rules: &[Choice<F::Rule>], done: f64, share: f64) -> Result<()> {
        let len: usize = self.layer.iter().map(|shard| shard.states.len()).sum();
        let shards = shards(len, || self.context.threads());
        self.make_room(shards);
        let Self { family, context, common, layer, mergers, outboxes, unreported } = self;
        let sources =
            layer.iter().rposition(|shard| !shard.states.is_empty()).map_or(0, |at| at + 1);
        let rounds = len.div_ceil(if shards > 1 { shards * ROUND } else { BATCH });
        for round in 0..rounds {
            let send = |outbox: &mut Outbox<F::State>| {
                let states = &layer[outbox.shard].states;
                let [start, end] = [round, round + 1].map(|round| states.len() * round / rounds);
                outbox.fill(*family, rules, &states[start..end], start, shards);
                Ok(())
            };
            if shards > 1 {
                context.for_each(&mut outboxes[..sources], send)?;
            } else {
                outboxes[..sources].iter_mut().try_for_each(send)?;
            }
            let merge = |&mut (own, ref mut merger): &mut (usize, &mut Merger<F::State>)| {
                let mut sent = outboxes[..sources].iter().zip(&*layer);
                sent.try_for_each(|(outbox, from)| {
                    merger.add(&outbox.by_shard[own], &from.counts, common)
                })
            };
            match &mut mergers[..shards] {
                [only] => merge(&mut (0, only))?,
                several => context
                    .for_each(&mut several.iter_mut().enumerate().collect::<Vec<_>>(), merge)?,
            }
            *unreported += len / rounds;
            if *unreported >= STATES_BETWEEN_REPORTS {
                *unreported = 0;
                context.advance(done + share * round as f64 / rounds as f64)?;
            }
        }
        let limbs = mergers.iter().map(|merger| merger.shard.counts.limbs).fold(1, usize::max);
        mergers.iter_mut().zip(layer).for_each(|(merger, spent)| merger.turn(spent, limbs));
        Ok(())
    }

    fn make_room(&mut self, shards: usize) {
        let Self { common, layer, mergers, outboxes, .. } = self;
        let limbs = layer.iter().map(|shard| shard.counts.limbs).fold(1, usize::max);
        let shards = shards.max(layer.len());
        layer.resize_with(shards, Shard::empty);
        for shard in mergers.len()..shards {
            mergers.push(Merger::new());
            mergers[shard].shard.counts.limbs = limbs;
            outboxes.push(Outbox {
                shard,
                by_shard: Vec::new(),
                batch: Vec::new(),
                spare: Vec::new(),
            });
        }
        let sent = outboxes.iter().flat_map(|outbox| &outbox.by_shard).map(Vec::capacity);
        let held = layer.iter().map(Shard::bytes).chain(mergers.iter().map(Merger::bytes));
        common.held.store(
            held.sum::<usize>() + sent.sum::<usize>() * size_of::<(F::State, u32)>(),
            Relaxed,
        );
    }
}

impl<S: Copy + std::hash::Hash> Outbox<S> {
    /// Takes the successors of `states`, the first of which has the number `first`.
    fn fill<F: Family<State = S>>(
        &mut self,
        family: &F,
        rules: &[Choice<F::Rule>],
        states: &[S],
        first: usize,
        shards: usize,
    ) {
        self.by_shard.resize_with(shards, Vec::new);
        self.by_shard.iter_mut().for_each(Vec::clear);
        for (states, first) in states.chunks(BATCH).zip((first as u32..).step_by(BATCH)) {
            self.batch.clear();
            self.batch.extend(states.iter().copied().zip(first..));
            branch(family, rules, &mut self.batch, &mut self.spare);
            match &mut self.by_shard[..] {
                [only] => only.extend_from_slice(&self.batch),
                several => {
                    for &successor in &self.batch {
                        several[shard_of(&successor.0, shards)].push(successor);
                    }
                }
            }
        }
    }
}
