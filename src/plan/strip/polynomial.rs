//! Polynomials over the integers, lowest coefficient first, and far coefficients of their ratios.

use dashu_int::ops::{BitTest, Gcd, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::base::Result;
use crate::run::Context;

/// With a factor this short, packing costs more than it saves.
const SCHOOLBOOK_LEN: usize = 12;

fn bits(polynomial: &[IBig]) -> usize {
    polynomial.iter().map(|coefficient| coefficient.unsigned_abs().bit_len()).max().unwrap_or(0)
}

pub fn trimmed(mut polynomial: Vec<IBig>) -> Vec<IBig> {
    while polynomial.pop_if(|last| last.is_zero()).is_some() {}
    polynomial
}

/// The first `len` coefficients of a product.
pub fn product(a: &[IBig], b: &[IBig], len: usize) -> Vec<IBig> {
    let (a, b) = (&a[..a.len().min(len)], &b[..b.len().min(len)]);
    let len = len.min((a.len() + b.len()).saturating_sub(1));
    if a.len().min(b.len()) <= SCHOOLBOOK_LEN {
        let mut product = vec![IBig::ZERO; len];
        for (at, a) in a.iter().enumerate().take(len) {
            product[at..].iter_mut().zip(b).for_each(|(sum, b)| *sum += a * b);
        }
        return product;
    }
    // Kronecker's substitution: one product of two integers, with room for every coefficient.
    let width = (bits(a) + bits(b) + a.len().ilog2() as usize + 2).div_ceil(8);
    let half = IBig::ONE << (8 * width - 1);
    let whole =
        packed(a, width) * packed(b, width) + packed(&vec![half.clone(); a.len() + b.len()], width);
    let bytes = whole.unsigned_abs().to_le_bytes();
    bytes.chunks(width).take(len).map(|chunk| UBig::from_le_bytes(chunk) - &half).collect()
}

/// The polynomial's value at 256^width.
fn packed(polynomial: &[IBig], width: usize) -> IBig {
    let mut by_sign = [(); 2].map(|()| vec![0; polynomial.len() * width]);
    for (at, coefficient) in polynomial.iter().enumerate() {
        let bytes = coefficient.unsigned_abs().to_le_bytes();
        by_sign[usize::from(*coefficient < IBig::ZERO)][at * width..][..bytes.len()]
            .copy_from_slice(&bytes);
    }
    let [positive, negative] = by_sign.map(|bytes| IBig::from(UBig::from_le_bytes(&bytes)));
    positive - negative
}

/// A power series as a ratio of polynomials. The denominator's constant term is 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fraction {
    pub numerator: Vec<IBig>,
    pub denominator: Vec<IBig>,
}

impl Fraction {
    /// The series of every other coefficient, as far as the one of xⁿ (Bostan and Mori's step).
    ///
    /// Multiplying above and below by Q(−x) leaves only even powers below. Nothing is divided, so
    /// any modulus will do.
    pub fn halved(&self, n: &UBig, modulus: Option<&IBig>) -> Self {
        let len = usize::try_from(n).map_or(usize::MAX, |n| n.saturating_add(1));
        let flip = |(at, coefficient): (usize, &IBig)| {
            if at % 2 == 1 { -coefficient } else { coefficient.clone() }
        };
        let mirrored: Vec<IBig> = self.denominator.iter().enumerate().map(flip).collect();
        let reduced = |value: IBig| match modulus {
            Some(modulus) => value.rem_euclid(modulus).into(),
            None => value,
        };
        let half = |polynomial: &[IBig], odd: bool| {
            let whole = product(polynomial, &mirrored, len);
            trimmed(whole.into_iter().skip(odd.into()).step_by(2).map(reduced).collect())
        };
        let numerator = half(&self.numerator, n.bit(0));
        Self { numerator, denominator: half(&self.denominator, false) }
    }

    /// Whether it is a series in some power of x, times powers of x that cannot lead to xⁿ.
    pub fn skips(&self, n: &UBig) -> bool {
        let powers = |polynomial: &[IBig]| -> Vec<usize> {
            (0..polynomial.len()).filter(|&at| !polynomial[at].is_zero()).collect()
        };
        let period = powers(&self.denominator).into_iter().skip(1).reduce(|a, b| a.gcd(b));
        period.is_some_and(|period| {
            powers(&self.numerator).iter().all(|at| at % period != n % period)
        })
    }

    /// The coefficient of xⁿ. Under a modulus, any number with its residue.
    pub fn coefficient(
        mut self,
        mut n: UBig,
        modulus: Option<&IBig>,
        context: &Context,
    ) -> Result<IBig> {
        while !n.is_zero() && !self.numerator.is_empty() {
            context.go_on()?;
            // A product, its packed factors and the transform that multiplies them.
            let longest = self.numerator.len().max(self.denominator.len());
            let widest = bits(&self.numerator).max(bits(&self.denominator));
            context.budget.admit(longest * widest * 3)?;
            self = self.halved(&n, modulus);
            n >>= 1;
        }
        Ok(self.numerator.into_iter().next().unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_products_match_the_definition() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let [a, b]: [Vec<IBig>; 2] = [(); 2].map(|()| {
                // All-ones coefficients of one sign fill the room that each is given.
                let (shift, fill) = (rng.usize(..130), rng.i8(-1..=1));
                let coefficient =
                    |_| ((IBig::ONE << shift) - 1) * if fill == 0 { rng.i8(..) } else { fill };
                (0..13 + shift % 20).map(coefficient).collect()
            });
            let expected: Vec<IBig> = (0..a.len() + b.len() - 1)
                .map(|at| (0..=at).filter_map(|i| Some(a.get(i)? * b.get(at - i)?)).sum())
                .collect();
            assert_eq!(product(&a, &b, usize::MAX), expected, "{a:?} times {b:?}");
            assert_eq!(product(&a, &b, 20), expected[..20]);
        }
    }
}
