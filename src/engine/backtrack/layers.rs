//! Takes all walks on by one vertex at a time, and merges those that have the same state.
//!
//! A layer that would outgrow its room is followed to the end as it is, and then begun again. So less
//! memory means less merging, down to a plain search.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::step::{Ended, FEW_LEFT, Stepper, Successors};
use crate::base::Result;
use crate::engine::state_set::{StateSet, hash};
use crate::run::Context;

/// The states that a thread takes at a time, and the most such tasks before their successors are merged.
const STATES_PER_TASK: usize = 256;
const TASKS_PER_THREAD: usize = 16;
/// Successors that are found between two looks at the budget and at Ctrl-C.
const MOST_UNMERGED: usize = 1 << 22;
const WORK_BETWEEN_LOOKS: u64 = 100_000;
/// To merge it, in looks at a vertex.
pub const WORK_PER_SUCCESSOR: u64 = 40;
/// A count, and an entry of an index that has just doubled.
const BYTES_BESIDE_STATE: usize = size_of::<UBig>() + 16;

/// Some states, each with the number of walks that have it.
struct Shard {
    set: StateSet,
    ways: Vec<UBig>,
    numbers: Vec<u32>,
}

struct Task<'a> {
    states: &'a [u64],
    ways: &'a [UBig],
    successors: Successors,
    ended: [UBig; FEW_LEFT],
}

pub struct Walks<'a> {
    stepper: &'a dyn Stepper,
    context: &'a Context,
    /// By the number of vertices, up to the most that a walk may have.
    pub counts: Vec<UBig>,
    pub work: u64,
    /// The most bytes that were held at once.
    pub peak: usize,
    /// About the most successors of a state.
    pub branching: usize,
    /// It gives up past so much work.
    patience: u64,
    /// Gets the work so far.
    report: &'a dyn Fn(u64) -> Result<()>,
}

impl<'a> Walks<'a> {
    pub fn new(
        stepper: &'a dyn Stepper,
        most: usize,
        patience: u64,
        context: &'a Context,
        report: &'a dyn Fn(u64) -> Result<()>,
    ) -> Self {
        Self {
            stepper,
            context,
            counts: vec![UBig::ZERO; most + 1],
            work: 0,
            peak: 0,
            branching: 32,
            patience,
            report,
        }
    }

    /// Says whether it came to the end, within so many bytes.
    pub fn count(&mut self, room: usize) -> Result<bool> {
        if self.counts.len() == 1 {
            return Ok(true);
        }
        let mut first = self.empty(1);
        first[0].set.states = self.stepper.start();
        first[0].ways.push(UBig::ONE);
        // Each has the vertices of its walks, and its states that are still to be taken on.
        let mut stack = vec![(0, first)];
        while let Some((len, mut layer)) = stack.pop() {
            let held: usize =
                stack.iter().map(|own| self.bytes(&own.1)).sum::<usize>() + self.bytes(&layer);
            let is_large = layer.iter().any(|shard| shard.ways.len() > STATES_PER_TASK);
            let mut next = self.empty(if is_large { self.context.threads() } else { 1 });
            let share = room.saturating_sub(held) / 3;
            while !layer.is_empty()
                && (self.bytes(&next) <= share || next.iter().all(|own| own.ways.is_empty()))
            {
                self.advance(len, &mut layer, &mut next, share)?;
                self.peak = self.peak.max(held + self.bytes(&next));
                (self.report)(self.work)?;
                if self.work > self.patience {
                    return Ok(false);
                }
            }
            next.retain(|shard| !shard.ways.is_empty());
            next.iter_mut().for_each(|shard| shard.set.index = Default::default());
            stack.extend(
                [(len, layer), (len + 1, next)].into_iter().filter(|own| !own.1.is_empty()),
            );
        }
        Ok(true)
    }

    fn empty(&self, shards: usize) -> Vec<Shard> {
        let shard = |_| Shard {
            set: StateSet::new(self.stepper.stride()),
            ways: Vec::new(),
            numbers: Vec::new(),
        };
        (0..shards).map(shard).collect()
    }

    fn bytes(&self, layer: &[Shard]) -> usize {
        let bytes = |Shard { set, ways, .. }: &Shard| {
            let long = ways.last().map_or(0, |ways| ways.bit_len() / 128 * 32);
            size_of::<u64>() * set.states.capacity() + ways.capacity() * (BYTES_BESIDE_STATE + long)
        };
        layer.iter().map(bytes).sum()
    }

    /// Takes the last few states of a layer into the next, which has about so much room.
    fn advance(
        &mut self,
        len: usize,
        layer: &mut Vec<Shard>,
        next: &mut [Shard],
        room: usize,
    ) -> Result<()> {
        let (stepper, stride, left) =
            (self.stepper, self.stepper.stride(), self.counts.len() - 1 - len);
        let from = layer.last_mut().expect("the layer has a state");
        let fitting =
            (room / (8 * stride + BYTES_BESIDE_STATE)).min(MOST_UNMERGED) / self.branching;
        let taken =
            fitting.clamp(1, STATES_PER_TASK * TASKS_PER_THREAD * next.len()).min(from.ways.len());
        let first = from.ways.len() - taken;
        let each = taken
            .div_ceil(TASKS_PER_THREAD)
            .clamp(STATES_PER_TASK.min(8192 / self.branching).max(1), STATES_PER_TASK);
        let chunks = from.set.states[first * stride..]
            .chunks(each * stride)
            .zip(from.ways[first..].chunks(each));
        let task = |(states, ways)| Task {
            states,
            ways,
            successors: Successors::default(),
            ended: Default::default(),
        };
        let mut tasks: Vec<Task> = chunks.map(task).collect();
        let (context, patience, work) = (self.context, self.patience, AtomicU64::new(self.work));
        context.for_each(&mut tasks, |task| {
            let mut told = 0;
            for ((state, ways), origin) in task.states.chunks(stride).zip(task.ways).zip(0..) {
                let mut ended = Ended::default();
                stepper.step(state, origin, left, &mut task.successors, &mut ended);
                let sums = task.ended.iter_mut().zip(ended).filter(|own| own.1 > 0);
                sums.for_each(|(sum, ends)| *sum += ways * ends);
                // On a dense graph, a few states are long work.
                let untold = task.successors.work - told;
                if untold > WORK_BETWEEN_LOOKS {
                    context.go_on()?;
                    told += untold;
                    if work.fetch_add(untold, Relaxed) + untold > patience {
                        break;
                    }
                }
            }
            Ok(())
        })?;
        let shards = next.len() as u64;
        let mut homes: Vec<_> = next.iter_mut().zip(0..).collect();
        self.context.for_each(&mut homes, |(shard, home)| {
            let (mut states, mut origins) = (Vec::new(), Vec::new());
            for Task { successors, ways, .. } in &tasks {
                let all = successors.states.chunks(stride).zip(&successors.origins);
                for (state, &origin) in all.filter(|own| {
                    shards == 1 || ((hash(own.0) >> 32 & 0xFFFF) * shards) >> 16 == *home
                }) {
                    states.extend_from_slice(state);
                    origins.push(origin);
                }
                shard.set.number(&states, &mut shard.numbers);
                shard.ways.resize(shard.set.len(), UBig::ZERO);
                for (&number, [origin, twins]) in shard.numbers.iter().zip(origins.drain(..)) {
                    let (sum, ways) = (&mut shard.ways[number as usize], &ways[origin as usize]);
                    if twins == 1 { *sum += ways } else { *sum += ways * twins }
                }
                states.clear();
            }
            Ok(())
        })?;
        for Task { successors, ended, .. } in tasks {
            self.counts[len + 1..].iter_mut().zip(ended).for_each(|(sum, own)| *sum += own);
            self.work += successors.work + WORK_PER_SUCCESSOR * successors.origins.len() as u64;
        }
        from.set.states.truncate(first * stride);
        from.ways.truncate(first);
        layer.pop_if(|shard| shard.ways.is_empty());
        Ok(())
    }
}
