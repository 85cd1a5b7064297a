//! Finds the shortest linear recurrence of a strip's counts, and proves it.
//!
//! Invariant: whatever is returned has residual 0 on `Known::needed` terms, and so on all of them.
//! `docs/proofs.md` has the argument.
//! Cost: order × terms for each word of the largest coefficient, besides the terms themselves.

use std::cmp::Ordering;

use dashu_int::{IBig, UBig};

use super::moduli::refined;
use super::polynomial::{Fraction, product, trimmed};
use super::synthesis::{Power, Synthesis, synthesise};
use super::terms::Known;
use crate::base::{Crt, Result};
use crate::engine::Residues;

fn times_series(denominator: &[IBig], terms: &[UBig]) -> Vec<IBig> {
    let series: Vec<IBig> = terms.iter().cloned().map(IBig::from).collect();
    product(denominator, &series, series.len())
}

/// The generating function modulo each of some coprime numbers, whose product is that of the powers.
pub fn modular(known: &mut Known, mut powers: Vec<Power>) -> Result<Vec<(UBig, Fraction)>> {
    let mut fractions = Vec::new();
    while let Some(power) = powers.pop() {
        match synthesise(known, power)? {
            Synthesis::Factor(factor) => powers.extend(refined(power, factor)),
            Synthesis::Proved(denominator, from) => {
                let denominator: Vec<IBig> = denominator.into_iter().map(IBig::from).collect();
                let numerator = times_series(&denominator, known.first(from)?);
                fractions.push((power.value().into(), Fraction { numerator, denominator }));
            }
        }
    }
    Ok(fractions)
}

/// The generating function in lowest terms. The terms must be exact.
pub fn exact(known: &mut Known) -> Result<Fraction> {
    let rings = (1..1_u64 << 62).rev().step_by(2).filter_map(|odd| Residues::new(&odd.into()));
    let mut lifted = Crt::new(true);
    for ring in rings.filter(|ring| ring.is_likely_prime()) {
        let prime = Power { base: ring.modulus().into(), exponent: 1 };
        let Synthesis::Proved(mut denominator, from) = synthesise(known, prime)? else { continue };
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
            // Composite bases are refined as divisions fail.
            for (base, exponent) in [(2, 1), (2, 3), (5, 1), (4, 1), (6, 2), (12, 1)] {
                let (power, mut product) = (Power { base, exponent }, UBig::ONE);
                for (modulus, found) in modular(&mut new(), vec![power]).unwrap() {
                    let big = IBig::from(modulus.clone());
                    let residue = found.coefficient(40_u8.into(), Some(&big), &context).unwrap();
                    assert_eq!((residue - &far) % big, IBig::ZERO, "{digits:?} mod {modulus}");
                    product *= modulus;
                }
                assert_eq!(product, power.value().into());
            }
        }
    }

    /// A longer one would be as true, but the search for it need not end.
    #[test]
    fn no_recurrence_modulo_a_power_is_longer_than_that_of_the_integers() {
        let (context, mut rng) = (Context::new(&Options::default()), fastrand::Rng::with_seed(1));
        for _ in 0..3000 {
            let (base, order) = (rng.u64(2..4), rng.usize(1..9));
            let number = |_| rng.u64(..20) * base.pow(rng.u32(..4));
            let numbers: Vec<u64> = (0..2 * order).map(number).collect();
            let power = Power { base: base.into(), exponent: rng.u32(1..9) };
            let found =
                synthesise(&mut known(&numbers[..order], &numbers[order..], &context), power);
            assert!(
                matches!(found, Ok(Synthesis::Proved(_, from)) if from <= order),
                "{numbers:?}"
            );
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
