//! A layer in a checkpoint: each state, packed, and then the limbs of its count.

use serde::{Deserialize, Serialize};

use super::FrontierPlan;
use super::layer::Shard;
use crate::base::Result;
use crate::family::Packed;
use crate::run::{Checkpoint, Context, checkpoint};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedLayer {
    pub(super) order: Vec<usize>,
    pub(super) stages: usize,
    states: usize,
    limbs: usize,
}

pub fn offer<S: Packed>(
    plan: &FrontierPlan,
    stages: usize,
    layer: &[Shard<S>],
    checkpoint: &Checkpoint,
) -> Result<()> {
    let states: usize = layer.iter().map(|shard| shard.states.len()).sum();
    let limbs = layer.iter().map(|shard| shard.counts.limbs).fold(1, usize::max);
    checkpoint.offer(
        // The order is text, at several bytes a vertex.
        &|| (states * (S::BYTES + limbs * size_of::<u64>()) + 8 * plan.order.len()) as f64,
        &|| {
            checkpoint::SavedState::Frontier(SavedLayer {
                order: plan.order.clone(),
                stages,
                states,
                limbs,
            })
        },
        &|writer| {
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

pub fn restore<S: Packed>(
    &SavedLayer { states, limbs, .. }: &SavedLayer,
    checkpoint: &Checkpoint,
    context: &Context,
) -> Result<Shard<S>> {
    context.budget.admit(states.saturating_mul(Shard::<S>::bytes_per_state(limbs)))?;
    let (mut shard, mut bytes, mut count) =
        (Shard::empty(limbs), vec![0; S::BYTES], vec![0; limbs]);
    shard.reserve(states, limbs)?;
    checkpoint.restore(|reader| {
        for _ in 0..states {
            reader.numbers(&mut bytes)?;
            reader.numbers(&mut count)?;
            shard.push(S::unpack(&bytes), &count);
        }
        Ok(shard)
    })
}
