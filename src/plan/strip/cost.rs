//! What it takes to sweep a strip's transfer matrix.

use super::Strip;
use crate::engine::Transfer;
use crate::run::Cost;

/// As measured on closed tours of heights 8 to 12.
const SECONDS_PER_RESIDUE: f64 = 1.5e-9;
const SECONDS_PER_NUMBER: f64 = 30e-9;
const SECONDS_PER_BIT: f64 = 0.012e-9;
const BYTES_PER_EDGE: f64 = 48.0;

impl Strip {
    /// About how much longer each column makes a count.
    pub fn bits_per_column(&self) -> f64 {
        0.7 * self.height as f64
    }

    /// About the greatest order that a recurrence can have.
    pub(super) fn order(&self, found: Option<&Transfer>) -> f64 {
        let forecast = || self.forecast_states().powi(1 + i32::from(self.sequence.has_center));
        found.map_or_else(forecast, |found| found.bound() as f64)
    }

    /// Of the terms that prove the recurrence. It is known far better once the matrix is `found`.
    pub(super) fn cost_of_proof(&self, found: Option<&Transfer>, in_residues: bool) -> Cost {
        self.cost_of_terms(1.6 * self.order(found), found, in_residues)
    }

    /// Of the first so many terms, exact or as residues of one word.
    pub fn cost_of_terms(&self, terms: f64, found: Option<&Transfer>, in_residues: bool) -> Cost {
        let (states, edges) = match found {
            Some(found) => {
                let edges: usize = found.links().map(|link| link.edges()).sum();
                (found.start.len() as f64, edges as f64)
            }
            None => (self.forecast_states(), 3.0 * self.forecast_states() * self.height as f64),
        };
        let columns = terms * if self.sequence.has_center { 2.0 } else { 1.0 };
        let (bits, per_edge) = match columns * self.bits_per_column() / 2.0 {
            _ if in_residues => (64.0, SECONDS_PER_RESIDUE),
            bits => (bits, SECONDS_PER_NUMBER + bits * SECONDS_PER_BIT),
        };
        Cost {
            states,
            bytes: edges * BYTES_PER_EDGE + (terms + states) * bits,
            seconds: self.seconds_to_find_states() + terms * edges * per_edge,
        }
    }
}
