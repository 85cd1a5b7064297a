//! Numbers from 0 with 96 bits and an exponent that no chance exhausts. They are only added and multiplied.
//!
//! Invariant: each operation rounds down, by less than one part in 2^92. So 2^40 of them leave 15 digits.

use std::ops::{Add, AddAssign, Mul};

use dashu_int::UBig;
use dashu_int::ops::BitTest;

const BITS: u32 = 96;
const MANTISSA: u128 = (1 << BITS) - 1;
/// The exponent of 1.
const BIAS: u32 = 1 << 31;

/// The exponent above the mantissa, whose top bit is set unless it is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Real(u128);

impl Real {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self::new(1 << (BITS - 1), BIAS);

    /// The mantissa may have one bit too many.
    #[inline(always)]
    const fn new(mantissa: u128, exponent: u32) -> Self {
        let carry = (mantissa >> BITS) as u32;
        let mantissa = if carry == 0 { mantissa } else { mantissa >> 1 };
        Self(((exponent + carry) as u128) << BITS | mantissa)
    }

    #[inline(always)]
    fn exponent(self) -> u32 {
        (self.0 >> BITS) as u32
    }

    /// Of a fraction that is at most 1.
    pub fn of(numerator: &UBig, denominator: &UBig) -> Self {
        if numerator.is_zero() {
            return Self::ZERO;
        }
        let more = denominator.bit_len() - numerator.bit_len();
        let mantissa = (numerator << (more + BITS as usize)) / denominator;
        Self::new(mantissa.try_into().expect("it has 96 or 97 bits"), BIAS - 1 - more as u32)
    }

    /// A mantissa, and the power of 2 that it is divided by. It is raised by more than can have been
    /// lost, so that an exact half is rounded up.
    pub fn fraction(self) -> (UBig, usize) {
        let mantissa = self.0 & MANTISSA;
        let places = if self == Self::ZERO { 0 } else { BIAS + BITS - 1 - self.exponent() };
        ((mantissa + (mantissa >> 64)).into(), places as usize)
    }

    #[inline(always)]
    pub fn read(words: &[u64]) -> Self {
        Self(u128::from(words[1]) << 64 | u128::from(words[0]))
    }

    #[inline(always)]
    pub fn words(self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
    }
}

impl Add for Real {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let (large, small) = (self.max(other), self.min(other));
        let shift = (large.exponent() - small.exponent()).min(BITS);
        Self::new((large.0 & MANTISSA) + ((small.0 & MANTISSA) >> shift), large.exponent())
    }
}

impl AddAssign for Real {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Real {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        if self == Self::ZERO || other == Self::ZERO {
            return Self::ZERO;
        }
        let [(a, b), (c, d)] =
            [self, other].map(|own| (u128::from((own.0 >> 32) as u64), u128::from(own.0 as u32)));
        let product = a * c + ((a * d + b * c) >> 32);
        Self::new(product >> 31, self.exponent().wrapping_add(other.exponent()).wrapping_sub(BIAS))
    }
}

/// A fraction within 0..1 to so many significant digits, as C's `%g` writes it.
pub fn significant(numerator: &UBig, denominator: &UBig, digits: usize) -> String {
    if numerator.is_zero() {
        return "0".into();
    }
    // The zeros after the point are at least 0.301 times the bits that the numerator lacks, less one.
    let lacking = denominator.bit_len().saturating_sub(numerator.bit_len() + 1) as u64;
    let mut places = digits - 1 + (lacking * 30_102_999 / 100_000_000) as usize;
    let (mut scaled, least) =
        (numerator * UBig::from(10_u8).pow(places), UBig::from(10_u8).pow(digits - 1));
    while scaled < &least * denominator {
        (scaled, places) = (scaled * 10_u8, places + 1);
    }
    let text = ((scaled * 2_u8 + denominator) / (denominator * 2_u8)).to_string();
    let (first, rest) = text.trim_end_matches('0').split_at(1);
    match places + 1 - text.len() {
        0 => "1".into(),
        power @ ..5 => format!("0.{}{first}{rest}", "0".repeat(power - 1)),
        power => format!("{first}{}{rest}e-{power:02}", if rest.is_empty() { "" } else { "." }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_print_as_in_c() {
        for (numerator, denominator, text) in [
            (1_u64, 1_u64, "1"),
            (9, 10, "0.9"),
            (2, 3, "0.666666666667"),
            (1, 10_000, "0.0001"),
            (99_999, 1_000_000_000, "9.9999e-05"),
            (9_999_999_999_995, 10_000_000_000_000, "1"),
            (9_999_999_999_995, 100_000_000_000_000, "0.1"),
            (1, 1 << 63, "1.08420217249e-19"),
        ] {
            assert_eq!(significant(&numerator.into(), &denominator.into(), 12), text);
        }
    }

    #[test]
    fn sums_of_products_keep_their_digits() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut real, mut numerator, mut denominator) = (Real::ONE, UBig::ONE, UBig::ONE);
        for _ in 0..1000 {
            let bits = rng.u32(1..60);
            let (below, [a, b]) =
                (UBig::from(rng.u64(1 << 61..)), [0; 2].map(|_| UBig::from(rng.u64(1..1 << bits))));
            real = real * Real::of(&a, &below) + real * Real::of(&b, &below) + Real::ZERO;
            (numerator, denominator) = (numerator * (a + b), denominator * below);
            let (mantissa, places) = real.fraction();
            assert_eq!(
                significant(&mantissa, &(UBig::ONE << places), 14),
                significant(&numerator, &denominator, 14)
            );
        }
    }
}
