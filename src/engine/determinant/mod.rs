//! Counts that are determinants: spanning trees, and the perfect matchings of planar boards.
//!
//! Invariant: the moduli multiply to more than Hadamard's bound, so their residues give the number itself.
//! Cost: on a planar board, the cells to the power of 1.5, for each 58 bits of that bound.
//! Checked by: `tests/suite/methods.rs`, against `frontier` and a brute force.

mod dissection;
mod elimination;
mod montgomery;

use dashu_int::UBig;
use dashu_int::ops::UnsignedAbs;
use dissection::Front;
use elimination::{Outcome, eliminate};
use montgomery::Montgomery;

use crate::base::{Crt, Result};
use crate::engine::Residues;
use crate::problem::{Job, Minor};
use crate::run::{Context, Cost, Tally};

const PRIME_BITS: u32 = 58;
/// As measured on spanning trees of 100x100 to 500x500.
const SECONDS_PER_PRODUCT: f64 = 0.5e-9;
const SECONDS_PER_ENTRY: f64 = 4e-9;
const SECONDS_PER_PIVOT: f64 = 250e-9;
const BYTES_PER_ROW: f64 = 400.0;

#[derive(Debug)]
pub struct DeterminantPlan {
    minor: Minor,
    fronts: Vec<Front>,
    /// That of the job, if the determinant is the count and may be found modulo it.
    modulus: Option<Montgomery>,
    primes: f64,
}

impl DeterminantPlan {
    /// `None` unless the job's count is a determinant.
    pub fn new(job: &Job) -> Option<Self> {
        (job.is_bare() && job.symmetry.is_none()).then_some(())?;
        let minor = job.definition.minor(&job.shape, &job.grid)?;
        let bits: f64 = minor.diagonal().map(|entry| (entry.max(1) as f64).log2()).sum();
        // One pivot in so many has no inverse, and small factors make that far likelier.
        let is_large = |modulus: &u64| {
            *modulus / 4 > minor.rows.len() as u64
                && Residues::new(&(*modulus).into()).is_some_and(Residues::is_likely_prime)
        };
        let modulus = job.modulus.as_ref().and_then(|own| u64::try_from(own).ok()).filter(is_large);
        let modulus = modulus.and_then(Montgomery::new).filter(|_| minor.power == 1);
        Some(Self {
            fronts: dissection::fronts(&minor),
            minor,
            modulus,
            primes: (bits / f64::from(PRIME_BITS)).floor() + 1.0,
        })
    }

    /// About how many moduli it takes.
    fn runs(&self) -> f64 {
        if self.modulus.is_some() { 1.0 } else { self.primes }
    }

    fn bytes(&self, threads: usize) -> f64 {
        let largest = self.fronts.iter().map(Front::entries).fold(0.0, f64::max);
        // A front, and what earlier ones have left for it and for later ones.
        self.minor.rows.len() as f64 * BYTES_PER_ROW
            + threads as f64 * 3.0 * largest * size_of::<u64>() as f64
    }

    fn threads(&self, context: &Context) -> usize {
        let most = if self.runs() * self.minor.rows.len() as f64 > 1e4 {
            context.threads().min(self.runs() as usize)
        } else {
            1
        };
        (1..=most).rfind(|&threads| context.budget.holds(self.bytes(threads))).unwrap_or(1)
    }

    pub fn cost(&self, context: &Context) -> Cost {
        let seconds = |front: &Front| {
            front.products() * SECONDS_PER_PRODUCT
                + front.entries() * SECONDS_PER_ENTRY
                + front.pivots as f64 * SECONDS_PER_PIVOT
        };
        let threads = self.threads(context);
        Cost {
            states: self.fronts.iter().map(Front::entries).fold(1.0, f64::max),
            bytes: self.bytes(threads),
            seconds: self.fronts.iter().map(seconds).sum::<f64>() * self.runs() / threads as f64
                + 1e-6,
        }
    }

    pub fn count(&self, context: &Context) -> Result<Tally> {
        let threads = self.threads(context);
        context.budget.admit(self.bytes(threads) as usize)?;
        if let Some(ring) = self.modulus
            && let Outcome::Determinant(residue) =
                eliminate(&self.fronts, ring, &|done| context.advance(done))?
        {
            return Ok([(0, residue.into())].into());
        }
        let determinant = self.exact(threads, context)?;
        let count = determinant.nth_root(self.minor.power);
        assert_eq!(
            count.pow(self.minor.power),
            determinant,
            "the determinant is a power of the count"
        );
        context.advance(1.0)?;
        Ok([(0, count)].into())
    }

    fn exact(&self, threads: usize, context: &Context) -> Result<UBig> {
        let bound: UBig = self.minor.diagonal().map(|entry| UBig::from(entry.max(1))).product();
        let odd = (1..1_u64 << PRIME_BITS).rev().step_by(2);
        let mut rings = odd
            .filter(|&odd| Residues::new(&odd.into()).is_some_and(Residues::is_likely_prime))
            .filter_map(Montgomery::new);
        // The determinant, and the latest pivot that has been 0.
        let (mut whole, mut zero) = (Crt::new(false), (0, Crt::new(false)));
        for done in (0..).step_by(threads) {
            let mut runs =
                Vec::from_iter(rings.by_ref().take(threads).map(|ring| (ring, Outcome::Unknown)));
            let report = |share: f64| {
                context.advance((done as f64 + share) / self.primes.max(done as f64 + 2.0))
            };
            context.for_each(&mut runs, |(ring, outcome)| {
                *outcome = eliminate(&self.fronts, *ring, &report)?;
                Ok(())
            })?;
            for (ring, outcome) in runs {
                let (known, residue) = match outcome {
                    Outcome::Determinant(residue) => (&mut whole, residue),
                    Outcome::ZeroAt(pivot) if pivot >= zero.0 => {
                        zero = if pivot > zero.0 { (pivot, Crt::new(false)) } else { zero };
                        (&mut zero.1, 0)
                    }
                    _ => continue,
                };
                known.add(&ring.modulus.into(), [(0, residue.into())].into());
                if known.product > bound {
                    return Ok(known.values.remove(&0).unwrap_or_default().unsigned_abs());
                }
            }
        }
        unreachable!("only finitely many primes divide a minor that is not 0")
    }
}
