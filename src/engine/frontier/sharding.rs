//! Splits a layer into shards, by what its states hold in some slots.
//!
//! A poor key costs time and never a count: equal states in two shards just stay apart.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::FrontierPlan;
use super::automata::Automata;
use super::layer::{Holdings, Shard};
use super::product::Product;
use super::schedule::Schedule;
use crate::base::{Arrange, Result};
use crate::problem::BatchStates;
use crate::run::Context;

/// A layer with fewer states is one shard.
pub const FEWEST_SHARED: usize = 1 << 14;
/// A shard, its successors and their index fit a core's own cache.
const STATES_PER_SHARD: usize = 1 << 12;
/// Shards differ in size, so the threads finish together only if each has several.
const SHARDS_PER_THREAD: usize = 8;
const MOST_SHARDS: usize = 1 << 10;

pub struct ShardKey {
    slots: Vec<u8>,
    /// For a family that has no slots: the bits of the automata, by word.
    bits: Vec<u64>,
    shards: usize,
    /// The first stage that touches one of the slots.
    until: usize,
}

impl Default for ShardKey {
    fn default() -> Self {
        Self { slots: Vec::new(), bits: Vec::new(), shards: 1, until: usize::MAX }
    }
}

pub fn shards_for(states: usize, context: &Context) -> usize {
    if states < FEWEST_SHARED {
        return 1;
    }
    (states / STATES_PER_SHARD).max(SHARDS_PER_THREAD * context.threads()).min(MOST_SHARDS)
}

impl ShardKey {
    /// The slots of the frontier that are left alone for longest, from the stage `first` on.
    pub fn new(
        FrontierPlan { schedule, .. }: &FrontierPlan,
        product: &Product,
        first: usize,
        frontier: u128,
        shards: usize,
    ) -> Self {
        let width = frontier.count_ones();
        if shards == 1 {
            return Self::default();
        } else if let Some(automata) = product.automata.filter(|_| product.family.words() == 0) {
            return Self::of_automata(automata, schedule, first, shards);
        }
        let wanted = (shards.ilog2() + 1).max(width / 3).min(width / 2).max(1);
        let (mut alone, mut until) = (frontier, first);
        while until < schedule.stages().len() {
            let touches = schedule.stage(until).iter().flat_map(|level| level.touches());
            let still = touches.fold(alone, |alone, touch| alone & !(1 << touch.slot));
            if still.count_ones() < wanted && until > first {
                break;
            }
            (alone, until) = (still, until + 1);
        }
        Self {
            slots: (0..128).filter(|slot| alone >> slot & 1 == 1).collect(),
            bits: Vec::new(),
            shards,
            until,
        }
    }

    /// The same with the fields of automata for slots.
    fn of_automata(automata: &Automata, schedule: &Schedule, first: usize, shards: usize) -> Self {
        let mut pending = automata.pending(schedule.first_level(first));
        pending.arrange_by_key(|own| Reverse(own.next));
        let all: u32 = pending.iter().map(|own| own.field.bits().1.count_ones()).sum();
        let (mut wanted, mut bits, mut until) =
            ((shards.ilog2() + 4).min(all / 2).max(all / 3), vec![0; automata.words], first);
        for own in pending {
            let (word, mask) = own.field.bits();
            if wanted == 0 && schedule.stage_of(own.next) < until {
                break;
            }
            (bits[word], until) = (bits[word] | mask, schedule.stage_of(own.next));
            wanted = wanted.saturating_sub(mask.count_ones());
        }
        // To shard at every stage would cost more than it saves.
        if until <= first + 1 {
            return Self { shards, until: first + 1, ..Self::default() };
        }
        Self { slots: Vec::new(), bits, shards, until }
    }

    /// Whether all states have the same.
    fn is_blind(&self) -> bool {
        self.slots.is_empty() && self.bits.is_empty()
    }

    fn keys(&self, Shard { states, stride, .. }: &Shard, family: &dyn BatchStates) -> Vec<u64> {
        if self.bits.is_empty() {
            return family.shard_keys(states, *stride, &self.slots);
        }
        let key = |state: &[u64]| {
            state
                .iter()
                .zip(&self.bits)
                .fold(0_u64, |key, (word, bits)| key.rotate_left(23) ^ word & bits)
        };
        states.chunks(*stride).map(key).collect()
    }

    pub fn is_outgrown(&self, stage: usize, shards: usize) -> bool {
        stage >= self.until || shards >= 4 * self.shards
    }

    fn shard_of(&self, key: u64) -> u16 {
        ((u128::from(FixedState::default().hash_one(key)) * self.shards as u128) >> 64) as u16
    }
}

/// One shard's states, by the shard that each goes to.
struct Sorted {
    shard: Shard,
    numbers: Vec<u32>,
    starts: Vec<u32>,
}

impl Sorted {
    fn sort(&mut self, key: &ShardKey, family: &dyn BatchStates) {
        let keys = key.keys(&self.shard, family);
        let (homes, shards) =
            (Vec::from_iter(keys.into_iter().map(|own| key.shard_of(own))), key.shards);
        self.starts = vec![0; shards + 1];
        homes.iter().for_each(|&home| self.starts[usize::from(home)] += 1);
        (0..shards).for_each(|home| self.starts[home + 1] += self.starts[home]);
        self.numbers = vec![0; homes.len()];
        for (number, &home) in homes.iter().enumerate().rev() {
            self.starts[usize::from(home)] -= 1;
            self.numbers[self.starts[usize::from(home)] as usize] = number as u32;
        }
    }

    fn going_to(&self, home: usize) -> &[u32] {
        &self.numbers[self.starts[home] as usize..self.starts[home + 1] as usize]
    }
}

/// The largest shard comes first.
pub fn reshard(
    layer: Vec<Shard>,
    key: &ShardKey,
    family: &dyn BatchStates,
    holdings: &Holdings,
    context: &Context,
) -> Result<Vec<Shard>> {
    if key.is_blind() && layer.len() == 1 {
        return Ok(layer);
    }
    let states: usize = layer.iter().map(Shard::len).sum();
    let limbs = layer.iter().map(|shard| shard.counts.limbs).fold(1, usize::max);
    let stride = layer[0].stride;
    let sorting = (states + layer.len() * key.shards) * size_of::<u32>();
    let spent = sorting + layer.iter().map(Shard::bytes).sum::<usize>();
    holdings.take(sorting + states * (stride + limbs) * size_of::<u64>())?;

    let unsorted = |shard| Sorted { shard, numbers: Vec::new(), starts: Vec::new() };
    let mut sources: Vec<_> = layer.into_iter().map(unsorted).collect();
    context.for_each(&mut sources, |source| {
        source.sort(key, family);
        context.go_on()
    })?;
    let mut homes: Vec<_> =
        (0..key.shards).map(|home| (home, Shard::empty(stride, limbs))).collect();
    context.for_each(&mut homes, |(home, shard)| {
        shard.reserve(sources.iter().map(|source| source.going_to(*home).len()).sum())?;
        for source in &sources {
            for at in source.going_to(*home).iter().map(|&at| at as usize) {
                shard.push(source.shard.state(at), source.shard.counts.get(at));
            }
        }
        context.go_on()
    })?;
    holdings.give_back(spent);
    let mut layer: Vec<_> = homes.into_iter().map(|(_, shard)| shard).collect();
    layer.arrange_by_key(|shard| Reverse(shard.states.len()));
    layer.truncate(layer.partition_point(|shard| shard.len() > 0).max(1));
    Ok(layer)
}
