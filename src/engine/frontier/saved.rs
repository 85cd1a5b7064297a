//! A layer in a checkpoint: each state, packed, and then the limbs of its count.

use serde::{Deserialize, Serialize};

use super::Plan;
use super::count::shards;
use super::layer::Shard;
use crate::checkpoint::{self, Checkpoint};
use crate::engine::Context;
use crate::engine::counts::Counts;
use crate::error::Result;
use crate::family::Packed;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub(super) order: Vec<usize>,
    pub(super) stages: usize,
    states: usize,
    limbs: usize,
}

pub fn offer<S: Packed>(
    plan: &Plan,
    stages: usize,
    layer: &[Shard<S>],
    checkpoint: &Checkpoint,
) -> Result<()> {
    let states: usize = layer.iter().map(|shard| shard.states.len()).sum();
    let limbs = layer.iter().map(|shard| shard.counts.limbs).fold(1, usize::max);
    checkpoint.offer(
        // The order is text, at several bytes a vertex.
        || (states * (S::BYTES + limbs * size_of::<u64>()) + 8 * plan.order.len()) as f64,
        || checkpoint::Place::Frontier(Place { order: plan.order.clone(), stages, states, limbs }),
        |writer| {
            let (mut bytes, zeros) = (vec![0_u8; S::BYTES], vec![0_u64; limbs]);
            for shard in layer {
                for (at, state) in shard.states.iter().enumerate() {
                    state.pack(&mut bytes);
                    writer.numbers(&bytes)?;
                    writer.numbers(shard.counts.get(at))?;
                    writer.numbers(&zeros[shard.counts.limbs..])?;
                }
            }
            Ok(())
        },
    )
}

/// The states are distinct, so any shard may hold any of them.
pub fn restore<S: Packed>(
    &Place { states, limbs, .. }: &Place,
    checkpoint: &Checkpoint,
    context: &Context,
) -> Result<Vec<Shard<S>>> {
    context.budget.admit(states.saturating_mul(size_of::<S>() + limbs * size_of::<u64>()))?;
    let shards = shards(states, || context.threads());
    let mut bytes = vec![0_u8; S::BYTES];
    checkpoint.restore(|reader| {
        let shard = |shard| {
            let len = states * (shard + 1) / shards - states * shard / shards;
            let mut shard =
                Shard { states: Vec::with_capacity(len), counts: Counts::zeros(len, limbs) };
            for at in 0..len {
                reader.numbers(&mut bytes)?;
                shard.states.push(S::unpack(&bytes));
                reader.numbers(shard.counts.get_mut(at))?;
            }
            Ok(shard)
        };
        (0..shards).map(shard).collect()
    })
}
