//! What it takes to sweep a strip's transfer matrix.

use super::synthesis::Power;
use super::{Matrices, Strip};
use crate::run::Cost;

/// For one addition, as measured on closed tours of heights 8 to 12.
const SECONDS_PER_RESIDUE: f64 = 1.5e-9;
const SECONDS_PER_NUMBER: f64 = 5e-9;
const SECONDS_PER_BIT: f64 = 0.015e-9;
/// For each pair of states, and each recurrence that is kept while one is sought modulo a power.
const SECONDS_PER_PAIR: f64 = 1.5e-9;
const BYTES_PER_EDGE: f64 = 48.0;
/// Before the states are found: the edges that take an addition, and the states that outlast merging.
const SHARE_ADDED: f64 = 0.25;
const SHARE_MERGED: f64 = 0.5;

impl Strip {
    /// About how much longer each column makes a count.
    pub fn bits_per_column(&self) -> f64 {
        let of_rules = self.summands[0].plan.bits() / self.model_length() as f64;
        if self.model.shape.is_chosen_by_rules() { of_rules } else { 0.7 * self.height as f64 }
    }

    /// About the greatest order that a recurrence can have.
    pub(super) fn order(&self, found: Option<&Matrices>) -> f64 {
        let forecast = || {
            (SHARE_MERGED * self.forecast_states()).powi(1 + i32::from(self.sequence.has_center))
        };
        found.map_or_else(forecast, |found| found.bound() as f64)
    }

    /// Of the terms that prove the recurrence. It is known far better once the matrix is `found`.
    pub(super) fn cost_of_proof(&self, found: Option<&Matrices>) -> Cost {
        self.cost_of_terms(1.6 * self.order(found), found, false)
    }

    /// The same modulo some powers, with a sweep for each group of them.
    pub(super) fn cost_of_proof_modulo(
        &self,
        groups: &[Vec<Power>],
        found: Option<&Matrices>,
    ) -> Cost {
        let (order, finding) = (self.order(found), self.seconds_to_find_states());
        let sweep = self.cost_of_terms(1.6 * order, found, true);
        let words = |powers: &[Power]| {
            if super::moduli::product(powers) > (1_u64 << 63).into() { 2.0 } else { 1.0 }
        };
        let sweeps: f64 = groups.iter().map(|group| words(group)).sum();
        // Few of the recurrences that a high power allows are kept.
        let rules = |power: &Power| f64::from(power.exponent).sqrt() * words(&[*power]);
        let rules: f64 = groups.iter().flatten().map(rules).sum();
        let seeking = rules * order * order * SECONDS_PER_PAIR;
        Cost { seconds: finding + sweeps * (sweep.seconds - finding) + seeking, ..sweep }
    }

    /// Of the first so many terms, exact or as residues.
    pub fn cost_of_terms(&self, terms: f64, found: Option<&Matrices>, in_residues: bool) -> Cost {
        let (states, edges, additions) = match found {
            Some(found) => {
                let transfers = || found.summands.iter().map(|own| &own.1);
                let links = || transfers().flat_map(|transfer| transfer.links());
                let edges: usize = links().map(|link| link.edges()).sum();
                let additions: usize = links().map(|link| link.additions()).sum();
                let states: usize = transfers().map(|transfer| transfer.start.len()).sum();
                (states as f64, edges as f64, (additions + states) as f64)
            }
            None => {
                let edges = 3.0 * self.forecast_states() * self.height as f64;
                (self.forecast_states(), edges, SHARE_ADDED * edges)
            }
        };
        let columns = terms * if self.sequence.has_center { 2.0 } else { 1.0 };
        let (bits, per_addition) = match columns * self.bits_per_column() / 2.0 {
            _ if in_residues => (64.0, SECONDS_PER_RESIDUE),
            bits => (bits, SECONDS_PER_NUMBER + bits * SECONDS_PER_BIT),
        };
        Cost {
            states,
            bytes: edges * BYTES_PER_EDGE + (terms + states) * bits,
            seconds: self.seconds_to_find_states() + terms * additions * per_addition,
        }
    }
}
