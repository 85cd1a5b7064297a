//! Finds the shortest linear recurrence of a strip's counts, and proves it.
//!
//! Invariant: whatever is returned has residual 0 on `Known::needed` terms, and so on all of them.
//! `docs/proofs.md` has the argument.
//! Cost: order × terms for each word of the largest coefficient, besides the terms themselves.
//! Source: Berlekamp and Massey's algorithm.

use std::cmp::Ordering;

use dashu_int::{IBig, UBig};

use super::polynomial::{Fraction, product, trimmed};
use super::terms::Known;
use crate::base::{Crt, Result};
use crate::engine::{Numbers, Residues};

/// A denominator modulo some number, and the index from which its recurrence holds.
struct Candidate {
    denominator: Vec<u64>,
    from: usize,
}

/// Reads terms until the candidate is proved modulo the modulus. `None` if that takes a division
/// which the modulus, not being prime, does not allow.
fn candidate(known: &mut Known, ring: Residues) -> Result<Option<Candidate>> {
    let one = 1 % ring.modulus();
    let (mut current, mut from) = (vec![one], 0);
    // The denominator before `from` last grew, the inverse of its residual, and the terms since.
    let (mut previous, mut inverse, mut since) = (vec![one], one, 0);
    let mut terms = Vec::new();
    while terms.len() < known.needed(current.len() - 1, from) {
        terms.push(ring.of(&known.first(terms.len() + 1)?[terms.len()]));
        since += 1;
        let residual =
            ring.sum_of_products(current.iter().copied().zip(terms.iter().rev().copied()));
        if residual == 0 {
            continue;
        }
        let outgrown = (2 * from < terms.len()).then(|| current.clone());
        let factor = ring.mul(residual, inverse);
        current.resize(current.len().max(previous.len() + since), 0);
        for (current, &previous) in current[since..].iter_mut().zip(&previous) {
            *current = ring.sub(*current, ring.mul(factor, previous));
        }
        while current.pop_if(|last| *last == 0).is_some() {}
        if let Some(outgrown) = outgrown {
            let Some(new_inverse) = ring.inverse(residual) else { return Ok(None) };
            (previous, inverse, since, from) = (outgrown, new_inverse, 0, terms.len() - from);
        }
    }
    Ok(Some(Candidate { denominator: current, from }))
}

fn times_series(denominator: &[IBig], terms: &[UBig]) -> Vec<IBig> {
    let series: Vec<IBig> = terms.iter().cloned().map(IBig::from).collect();
    product(denominator, &series, series.len())
}

/// The generating function modulo the ring's modulus, if the ring lets it be found directly.
pub fn modular(known: &mut Known, ring: Residues) -> Result<Option<Fraction>> {
    let Some(Candidate { denominator, from }) = candidate(known, ring)? else { return Ok(None) };
    let denominator: Vec<IBig> = denominator.into_iter().map(IBig::from).collect();
    Ok(Some(Fraction { numerator: times_series(&denominator, known.first(from)?), denominator }))
}

/// The generating function in lowest terms. The terms must be exact.
pub fn exact(known: &mut Known) -> Result<Fraction> {
    let rings = (1..1_u64 << 62).rev().step_by(2).filter_map(|odd| Residues::new(&odd.into()));
    let mut lifted = Crt::new(true);
    for ring in rings.filter(|ring| ring.is_likely_prime()) {
        let Some(Candidate { mut denominator, from }) = candidate(known, ring)? else { continue };
        // A prime can make a recurrence look shorter than it is, but never longer.
        match (from + 1).cmp(&lifted.values.len()) {
            Ordering::Less => continue,
            Ordering::Equal => {}
            Ordering::Greater => lifted = Crt::new(true),
        }
        denominator.resize(from + 1, 0);
        let residues = denominator.into_iter().map(UBig::from).enumerate().collect();
        if lifted.add(&ring.modulus().into(), residues) == Some(false) {
            let denominator = trimmed(lifted.values.values().cloned().collect());
            let terms = known.first(known.needed(denominator.len() - 1, from))?;
            let numerator = trimmed(times_series(&denominator, terms));
            if numerator.len() <= from {
                return Ok(Fraction { numerator, denominator });
            }
        }
    }
    unreachable!("only finitely many primes shorten a recurrence")
}

#[cfg(test)]
mod tests {
    use super::super::terms::Terms;
    use super::*;
    use crate::run::{Context, Options};

    /// a(n) = Σ coefficients[k] · a(n − 1 − k), after the given terms.
    struct Linear {
        coefficients: Vec<UBig>,
        terms: Vec<UBig>,
    }

    impl Terms for Linear {
        fn next(&mut self, _: &Context) -> Result<UBig> {
            let products = self.coefficients.iter().zip(self.terms.iter().rev());
            self.terms.push(products.map(|(c, a)| c * a).sum());
            Ok(self.terms.remove(0))
        }
    }

    fn known<'a>(coefficients: &[u64], terms: &[u64], context: &'a Context) -> Known<'a> {
        let [coefficients, terms] =
            [coefficients, terms].map(|list| list.iter().map(|&x| x.into()).collect::<Vec<_>>());
        let bound = terms.len();
        Known::new(Box::new(Linear { coefficients, terms }), bound, context)
    }

    /// Small moduli make zero residuals and failed divisions common.
    #[test]
    fn every_short_recurrence_is_continued_correctly() {
        let context = Context::new(&Options::default());
        for code in 0..3_u64.pow(6) {
            let digits: Vec<u64> = (0..6).map(|at| code / 3_u64.pow(at) % 3).collect();
            let new = || known(&digits[..3], &digits[3..], &context);
            let far = IBig::from(new().first(41).unwrap()[40].clone());
            let at_40 = |fraction: Fraction, modulus| {
                fraction.coefficient(40_u8.into(), modulus, &context).unwrap()
            };
            assert_eq!(at_40(exact(&mut new()).unwrap(), None), far, "{digits:?}");
            for modulus in [1_u8, 2, 4, 5, 6] {
                let (ring, big) = (Residues::new(&modulus.into()).unwrap(), IBig::from(modulus));
                match modular(&mut new(), ring).unwrap() {
                    Some(found) => {
                        let residue =
                            found.coefficient(40_u8.into(), Some(&big), &context).unwrap();
                        assert_eq!((residue - &far) % &big, IBig::ZERO, "{digits:?} mod {modulus}");
                    }
                    None => assert!([4, 6].contains(&modulus), "{digits:?} mod {modulus}"),
                }
            }
        }
    }

    #[test]
    fn agreement_modulo_the_first_primes_is_not_taken_for_proof() {
        let context = Context::new(&Options::default());
        let (first, second) = ((1_u64 << 62) - 57, (1_u64 << 62) - 87);
        let ratio = UBig::from(first) * second + 1_u8;
        let source = Linear { coefficients: vec![ratio.clone()], terms: vec![UBig::ONE] };
        let found = exact(&mut Known::new(Box::new(source), 1, &context)).unwrap();
        assert_eq!(found.denominator, [IBig::ONE, -IBig::from(ratio)]);
        // Modulo the first prime, this one is all zeros.
        let found = exact(&mut known(&[2], &[first], &context)).unwrap();
        assert_eq!(found.denominator, [IBig::ONE, IBig::from(-2)]);
    }
}
