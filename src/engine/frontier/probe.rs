//! Forecasts the states of a sweep with rules, by following a sample of each layer.
//!
//! How many states a sample stands for is found field by field: each multiplies them by the number
//! of values that it takes beside the few fields before it.

use super::FrontierPlan;
use super::forecast::Forecast;
use super::product::{BATCH, Frontier, Product, Workspace};
use crate::engine::state_set::StateSet;
use crate::problem::BitField;

const SAMPLE: usize = 1024;
/// Words of states that are taken through a stage, in all. The rest is like the stages so far.
const MAX_WORK: usize = 2_000_000;
/// How often a sample is looked into, and at how many of its fields.
const LOOKS: usize = 12;
const MAX_FIELDS: usize = 150;
/// The fields before one may take so many values together, for the sample to show all that follow.
const CONTEXTS: usize = 64;

impl FrontierPlan {
    /// `family` has the logarithm of each stage's states without the rules.
    pub(super) fn probe(&self, family: &[f64]) -> Forecast {
        let (product, bounds) = (self.counted(), self.forecast.states());
        let (mut frontier, mut sample, stride) =
            (Frontier::new(self), product.start.clone(), product.stride());
        let (mut work, mut numbers, mut next) =
            (Workspace::default(), Vec::new(), StateSet::new(stride));
        let probed = bounds.len().min(MAX_WORK / (SAMPLE * stride));
        // In logarithms: by how much the sample has been thinned, and its share of the bound.
        let (mut thinned, mut share, mut next_look) = (0.0, 1.0_f64, 0);
        let (mut states, mut bits, mut spent) = (Vec::new(), 0.0, 0);
        for (at, levels) in self.schedule.stages().enumerate() {
            let (rules, mut successors) = (frontier.rules(&product, levels), 0);
            next.clear(SAMPLE);
            for batch in sample.chunks(BATCH * stride) {
                work.batch.load(batch, stride);
                rules.iter().for_each(|rule| rule.apply(&mut work));
                next.number(work.batch.states(), &mut numbers);
                successors += numbers.len();
            }
            spent += sample.len();
            if successors == 0 && thinned > 0.0 || spent > MAX_WORK {
                break;
            }
            bits += (successors.max(1) as f64 * stride as f64 / sample.len().max(1) as f64).log2();
            let (len, bound) = ((next.len().max(1) as f64).ln(), bounds[at].ln().max(1e-9));
            if thinned == 0.0 {
                share = len / bound;
            } else if at >= next_look {
                share = self.look(&product, &frontier, &next.states, family[at]).min(len + thinned)
                    / bound;
                next_look = at + ((probed / LOOKS) | 1);
            }
            states.push((share.min(1.0) * bound).clamp(len, len + thinned).exp());
            thinned += (len - (SAMPLE as f64).ln()).max(0.0);
            // Relatives stand together, so even steps keep the most variety.
            let taken = next.len().min(SAMPLE);
            let picked =
                (0..taken).map(|own| (own * next.len() + at * 7919 % next.len().max(1)) / taken);
            sample =
                picked.flat_map(|own| &next.states[own * stride..][..stride]).copied().collect();
        }
        let (seen, peak) = (states.len(), states.iter().copied().fold(1.0, f64::max));
        states.extend(bounds[seen..].iter().map(|bound| bound.powf(share.min(1.0)).min(peak)));
        let doubt = peak.powf(if product.family.words() > 0 { 0.5 } else { 0.3 }).max(16.0);
        let bits = bits.max(0.0) * bounds.len() as f64 / seen.max(1) as f64;
        Forecast::of(&states, doubt, self.forecast.pace, bits)
    }

    /// The logarithm of the states that a sample stands for.
    fn look(&self, product: &Product, frontier: &Frontier, sample: &[u64], family: f64) -> f64 {
        let (automata, stride) = (product.automata.expect("it has rules"), product.stride());
        let values = |field: BitField| -> Vec<u64> {
            sample.chunks(stride).map(|state| field.of(&state[product.family.words()..])).collect()
        };
        let mut pending = automata.pending(frontier.level);
        pending.sort_unstable_by_key(|own| u64::from(own.last) << 32 | u64::from(own.next));
        let fields: Vec<_> =
            pending.iter().rev().take(MAX_FIELDS).map(|own| values(own.field)).collect();
        let mut rules = log_variety(&fields) * (pending.len() as f64 / MAX_FIELDS as f64).max(1.0);
        for (&field, total) in
            automata.tallies.iter().zip(&automata.model().totals).filter(|own| !own.1.is_weight)
        {
            let tallies = values(field);
            let spread = tallies.iter().max().unwrap_or(&0) - tallies.iter().min().unwrap_or(&0);
            rules += ((2 * spread).min(total.greatest()) as f64).ln_1p();
        }
        // The family keeps as much of its variety as the use of its slots does.
        let slots: Vec<_> = frontier
            .vertices()
            .map(|(_, slot)| product.family.shard_keys(sample, stride, &[slot]))
            .collect();
        let kept = log_variety(&slots) / (slots.len().max(1) as f64 * std::f64::consts::LN_2);
        let family = family * if product.family.words() > 0 { kept.min(1.0) } else { 1.0 };
        family.max(rules) + family.min(rules) / 2.0
    }
}

/// From each field's value in each state of a sample.
fn log_variety(fields: &[Vec<u64>]) -> f64 {
    let fields: Vec<&Vec<u64>> =
        fields.iter().filter(|own| own.iter().any(|&value| value != own[0])).collect();
    // Parts the classes by a field, and gives their number.
    let refine = |classes: &mut Vec<u16>, field: &[u64]| {
        let (mut numbers, mut len) = (vec![0_u16; CONTEXTS * CONTEXTS], 0);
        for (class, &value) in classes.iter_mut().zip(field) {
            let number =
                &mut numbers[usize::from(*class) * CONTEXTS + (value % CONTEXTS as u64) as usize];
            if *number == 0 {
                len += 1;
                *number = len;
            }
            *class = *number - 1;
        }
        f64::from(len)
    };
    let factor = |(at, field): (usize, &&Vec<u64>)| {
        let (mut classes, mut contexts) = (vec![0; field.len()], 1.0);
        for before in fields[..at].iter().rev().take(16) {
            let mut finer = classes.clone();
            let len = refine(&mut finer, before);
            if len > CONTEXTS as f64 {
                break;
            }
            (classes, contexts) = (finer, len);
        }
        (refine(&mut classes, field) / contexts).ln()
    };
    fields.iter().enumerate().map(factor).sum()
}
