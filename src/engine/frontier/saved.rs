//! A layer in a checkpoint: each state, packed, and then the limbs of its count.

use serde::{Deserialize, Serialize};

use super::FrontierPlan;
use super::layer::Shard;
use super::product::Product;
use crate::base::Result;
use crate::run::{Checkpoint, Context, Resumable, SavedState};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedLayer {
    pub(super) order: Vec<usize>,
    pub(super) stages: usize,
    states: usize,
    limbs: usize,
}

impl Resumable for SavedLayer {
    const ENGINE: &str = "frontier";
}

pub fn offer(
    plan: &FrontierPlan,
    product: &Product,
    stages: usize,
    layer: &[Shard],
    checkpoint: &Checkpoint,
) -> Result<()> {
    let (states, bytes) = (layer.iter().map(Shard::len).sum(), product.stored_bytes());
    let limbs = layer.iter().map(|shard| shard.counts.limbs).fold(1, usize::max);
    checkpoint.offer(
        // The order is text, at several bytes a vertex.
        &|| (states * (bytes + limbs * size_of::<u64>()) + 8 * plan.order.len()) as f64,
        &|| SavedState::of(&SavedLayer { order: plan.order.clone(), stages, states, limbs }),
        &|writer| {
            let (mut state, zeros) = (Vec::new(), vec![0_u64; limbs]);
            for shard in layer {
                for at in 0..shard.len() {
                    state.clear();
                    state.extend(shard.state(at).iter().map(|word| word.to_le_bytes()));
                    writer.numbers(&state.as_flattened()[..bytes])?;
                    writer.numbers(shard.counts.get(at))?;
                    writer.numbers(&zeros[shard.counts.limbs..])?;
                }
            }
            Ok(())
        },
    )
}

pub fn restore(
    &SavedLayer { states, limbs, .. }: &SavedLayer,
    product: &Product,
    checkpoint: &Checkpoint,
    context: &Context,
) -> Result<Shard> {
    let (mut shard, mut state) = (Shard::empty(product.stride(), limbs), product.start.clone());
    let words = states.saturating_mul(state.len() + limbs);
    context.budget.admit(words.saturating_mul(size_of::<u64>()))?;
    let (mut bytes, mut count) = (vec![[0; 8]; state.len()], vec![0; limbs]);
    shard.reserve(states)?;
    checkpoint.restore(|reader| {
        for _ in 0..states {
            reader.numbers(&mut bytes.as_flattened_mut()[..product.stored_bytes()])?;
            reader.numbers(&mut count)?;
            state.iter_mut().zip(&bytes).for_each(|(word, &own)| *word = u64::from_le_bytes(own));
            shard.push(&state, &count);
        }
        Ok(shard)
    })
}
