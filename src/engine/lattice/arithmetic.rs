//! How counts are held in 64-bit lanes that are added without carrying.
//!
//! Invariant: with `payload` = 64 − h and gain < 2^h, every lane is below 2^payload + 2^h when a
//! pass begins. It is then below (2^h − 1)(2^payload + 2^h) < 2^64 throughout, as 2h ≤ payload.

use dashu_int::UBig;
use fearless_simd::{Simd, u64x4};

#[derive(Clone, Copy, Debug)]
pub enum Arithmetic {
    /// As many limbs as it takes, limb i standing for 2^(payload · i).
    Exact { payload: u32 },
    /// One limb, modulo 2^64.
    Wrapping,
    /// One limb, modulo a multiple of the modulus that lies in (2^(payload − 3), 2^(payload − 2)].
    Modular { multiple: u64, reciprocal: u32 },
}

impl Arithmetic {
    /// Residues where a lane holds them. A larger modulus is applied to the exact count.
    pub fn new(gain: u64, modulus: Option<&UBig>) -> Self {
        let payload = gain.leading_zeros();
        assert!(2 * (64 - payload) <= payload, "a limb could overflow");
        let ceiling = 1 << (payload - 2);
        match modulus.and_then(|modulus| u128::try_from(modulus).ok()) {
            Some(modulus) if modulus.is_power_of_two() && modulus <= 1 << 64 => Self::Wrapping,
            Some(modulus) if modulus <= ceiling => {
                let multiple = ceiling / modulus * modulus;
                Self::Modular {
                    multiple: multiple as u64,
                    reciprocal: ((1 << 64) / multiple) as u32,
                }
            }
            _ => Self::Exact { payload },
        }
    }

    /// How many limbs a count of so many bits takes.
    pub fn limbs(self, bits: f64) -> f64 {
        match self {
            Self::Exact { payload } => (bits / f64::from(payload)).ceil().max(1.0),
            _ => 1.0,
        }
    }

    /// Whether top limbs with these bits among them would carry into one more.
    pub fn needs_another_limb(self, top_bits: u64) -> bool {
        matches!(self, Self::Exact { payload } if top_bits >> payload != 0)
    }

    /// The number that limbs stand for, the lowest first.
    pub fn value(self, limbs: impl DoubleEndedIterator<Item = u64>) -> UBig {
        let payload = if let Self::Exact { payload } = self { payload as usize } else { 0 };
        limbs.rev().fold(UBig::ZERO, |higher, limb| (higher << payload) + limb)
    }

    /// Lanes with their headroom back. `below` holds the old limbs under them.
    #[inline(always)]
    pub fn normalised<S: Simd>(self, lanes: u64x4<S>, below: u64x4<S>) -> u64x4<S> {
        match self {
            Self::Exact { payload } => (lanes & ((1 << payload) - 1)) + (below >> payload),
            Self::Wrapping => lanes,
            // Barrett's method. Three roundings lower the quotient, by under 1/4, 1 and 1, which
            // leaves less than three multiples.
            Self::Modular { multiple, reciprocal } => {
                let quotient = ((lanes >> 32) * u64::from(reciprocal)) >> 32;
                lanes - quotient * multiple
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch, prelude::*};

    use super::*;

    #[test]
    fn reduction_keeps_the_residue_and_restores_the_headroom() {
        for gain in [1, 255, 7632, (1 << 21) - 1] {
            let ceiling = 1_u64 << (u64::leading_zeros(gain) - 2);
            for modulus in [3, 1_000_000_007, ceiling / 2 + 1, ceiling - 1] {
                let arithmetic = Arithmetic::new(gain, Some(&modulus.into()));
                let Arithmetic::Modular { multiple, .. } = arithmetic else {
                    panic!("{modulus} fits a lane at gain {gain}");
                };
                for lane in (0..1000).map(|i| u64::MAX - i * (u64::MAX / 999)).chain([0]) {
                    let small = dispatch!(Level::new(), simd => {
                        let lanes = u64x4::splat(simd, lane);
                        arithmetic.normalised(lanes, lanes)[0]
                    });
                    assert_eq!(small % modulus, lane % modulus);
                    assert!(small < 3 * multiple, "{lane} mod {modulus} at gain {gain}");
                }
            }
        }
    }
}
