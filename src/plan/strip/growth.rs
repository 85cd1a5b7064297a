//! The growth rate of a sequence of counts: the largest modulus among its recurrence's roots.
//!
//! Counts are not negative, so that modulus is itself a root (Pringsheim's theorem). Above it the
//! characteristic polynomial rises and is convex, so Newton's method comes straight down to it.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

/// Bits after the point in the root. Steps are rounded down, so it is never overshot.
const POINT: usize = 72;
/// The polynomial's value needs more, as a root of multiplicity m is located to only 1/m of the
/// working precision. The largest root repeats about once for each end or border that can slide
/// along the strip, which is far less often than is allowed for.
const BITS_PER_MULTIPLICITY: usize = 80;
const MAX_MULTIPLICITY: usize = 32;

/// `denominator` is that of the generating function in lowest terms, lowest coefficient first.
pub fn growth(denominator: &[IBig]) -> f64 {
    let order = denominator.len() - 1;
    if order == 0 {
        return 0.0;
    }
    let precision = BITS_PER_MULTIPLICITY * order.min(MAX_MULTIPLICITY);
    // Fujiwara's bound: no root is past twice the largest k-th root of the k-th coefficient.
    let root_bits = |k: usize| (&denominator[k]).unsigned_abs().bit_len().div_ceil(k);
    let mut x = IBig::ONE << (POINT + 1 + (1..=order).map(root_bits).max().unwrap_or(0));
    loop {
        let (mut value, mut slope) = (IBig::ZERO, IBig::ZERO);
        for coefficient in denominator {
            slope = ((slope * &x) >> POINT) + &value;
            value = ((value * &x) >> POINT) + (coefficient << precision);
        }
        let step = if slope > IBig::ZERO { (value << POINT) / slope } else { IBig::ZERO };
        if step <= IBig::ZERO {
            return x.to_f64().value() / 2_f64.powi(POINT as i32);
        }
        x -= step;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(denominator: &[i64]) -> f64 {
        growth(&denominator.iter().map(|&c| c.into()).collect::<Vec<_>>())
    }

    #[test]
    fn finds_simple_repeated_and_tied_roots() {
        assert_eq!(of(&[1]), 0.0);
        assert_eq!(of(&[1, -1, -1]), 1.618_033_988_749_895);
        assert_eq!(of(&[1, 0, -2]), std::f64::consts::SQRT_2);
        assert_eq!(of(&[1, -7, 21, -35, 35, -21, 7, -1]), 1.0);
        assert_eq!(of(&[1, -6, 12, -8]), 2.0);
    }
}
