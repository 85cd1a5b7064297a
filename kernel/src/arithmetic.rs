//! How counts are held in 64-bit lanes that are added without carrying.
//!
//! Invariant: with `payload` = 64 − h and gain < 2^h, every lane is below 2^payload + 2^h when a
//! pass begins. It is then below (2^h − 1)(2^payload + 2^h) < 2^64 throughout, as 2h ≤ payload.

use bytemuck::Pod;
use dashu_int::UBig;
use fearless_simd::{Simd, u64x4};
use serde::{Deserialize, Serialize};

/// The greatest gain for which the invariant holds.
pub const MAX_GAIN: u64 = (1 << 21) - 1;
/// A narrow residue is reduced when it is stored, which allows a pass so many bits of growth.
pub const NARROW_HEADROOM: u32 = 16;

/// What the store holds for one limb of one count.
pub trait Limb: Pod + Into<u64> {
    fn truncated(lane: u64) -> Self;
}

macro_rules! stored {
    ($($integer:ty),+) => {$(
        impl Limb for $integer {
            #[inline(always)]
            fn truncated(lane: u64) -> Self {
                lane as Self
            }
        }
    )+};
}

stored!(u16, u32, u64);

/// The bits of a [`Limb`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Width {
    Short = 16,
    Half = 32,
    Full = 64,
}

impl Width {
    pub const ALL: [Self; 3] = [Self::Full, Self::Half, Self::Short];

    pub fn of_bits(bits: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|&width| width as u32 == bits)
    }

    pub fn bytes(self) -> usize {
        self as usize / 8
    }

    /// The greatest modulus that is no power of two and whose residues have this width.
    pub fn ceiling(self, gain: u64) -> u64 {
        match self {
            Self::Full => 1 << (gain.leading_zeros() - 2),
            narrow => (1 << narrow as u32) - (1 << (narrow as u32 - 12)),
        }
    }
}

/// Evaluates `$body` with `$stored` as the [`Limb`] type of a width.
#[macro_export]
macro_rules! with_stored {
    ($width:expr, $stored:ident => $body:expr) => {
        match $width {
            $crate::arithmetic::Width::Full => {
                type $stored = u64;
                $body
            }
            $crate::arithmetic::Width::Half => {
                type $stored = u32;
                $body
            }
            $crate::arithmetic::Width::Short => {
                type $stored = u16;
                $body
            }
        }
    };
}
pub use with_stored;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arithmetic {
    /// As many limbs as it takes, limb i standing for 2^(payload · i).
    Exact { payload: u32 },
    /// One limb, modulo 2^64.
    Wrapping,
    /// One limb, modulo a multiple of the modulus in the upper half of the width's range.
    Modular { width: Width, multiple: u64, reciprocal: u32 },
    /// Only the routes with the best score count. Every limb has that score from the bit `shift` on,
    /// and is exact below it. A score is never 0.
    Best { payload: u32, shift: u32 },
}

impl Arithmetic {
    pub fn exact(gain: u64) -> Self {
        assert!(gain <= MAX_GAIN, "a limb could overflow");
        Self::Exact { payload: gain.leading_zeros() }
    }

    /// For scores up to `most`. `None` if they leave too little of a lane.
    pub fn best(gain: u64, most: u64) -> Option<Self> {
        let (shift, headroom) = (most.max(1).leading_zeros(), 64 - gain.leading_zeros());
        (shift >= 3 * headroom).then(|| Self::Best { payload: shift - headroom, shift })
    }

    /// A lane's score, and its limb.
    #[inline(always)]
    pub fn parted(self, lane: u64) -> [u64; 2] {
        if let Self::Best { shift, .. } = self {
            [lane >> shift, lane & ((1 << shift) - 1)]
        } else {
            [0, lane]
        }
    }

    /// The count 1, with the least score.
    pub fn one(self) -> u64 {
        if let Self::Best { shift, .. } = self { 1 << shift | 1 } else { 1 }
    }

    /// `None` if limbs of so many bits could overflow.
    pub fn with_payload(gain: u64, payload: u32) -> Option<Self> {
        let sound = MAX_GAIN.leading_zeros()..=gain.leading_zeros();
        sound.contains(&payload).then_some(Self::Exact { payload })
    }

    /// `None` unless residues of this width can stand for those of the modulus.
    pub fn modular(gain: u64, modulus: &UBig, width: Width) -> Option<Self> {
        assert!(gain <= MAX_GAIN, "a residue could overflow");
        let modulus = u128::try_from(modulus).ok()?;
        if width == Width::Full && modulus.is_power_of_two() && modulus <= 1 << 64 {
            return Some(Self::Wrapping);
        }
        let multiple = u128::from(width.ceiling(gain)) / modulus * modulus;
        let scale = if width == Width::Full { 64 } else { width as u32 + 30 };
        let reciprocal = (1_u128 << scale).checked_div(multiple)? as u32;
        Some(Self::Modular { width, multiple: multiple as u64, reciprocal })
    }

    /// Residues where a lane holds them. A larger modulus is applied to the exact count.
    pub fn fastest(gain: u64, modulus: Option<&UBig>) -> Self {
        let residues = modulus.and_then(|modulus| Self::modular(gain, modulus, Width::Full));
        residues.unwrap_or(Self::exact(gain))
    }

    #[inline(always)]
    pub fn width(self) -> Width {
        if let Self::Modular { width, .. } = self { width } else { Width::Full }
    }

    /// By how many bits each limb outweighs the one below.
    pub fn payload(self) -> usize {
        if let Self::Exact { payload } | Self::Best { payload, .. } = self {
            payload as usize
        } else {
            0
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
        matches!(self, Self::Exact { payload } | Self::Best { payload, .. } if self.parted(top_bits)[1] >> payload != 0)
    }

    /// The number that limbs stand for, the lowest first.
    pub fn value(self, limbs: impl DoubleEndedIterator<Item = UBig>) -> UBig {
        limbs.rev().fold(UBig::ZERO, |higher, limb| (higher << self.payload()) + limb)
    }

    /// Lanes from the store, with their headroom back. `below` holds the old limbs under them.
    #[inline(always)]
    pub fn loaded<S: Simd, T: Limb>(self, lanes: u64x4<S>, below: u64x4<S>) -> u64x4<S> {
        match self {
            _ if size_of::<T>() < 8 => lanes,
            Self::Exact { payload } => (lanes & ((1 << payload) - 1)) + (below >> payload),
            Self::Wrapping => lanes,
            // A new limb takes its score from the one below.
            Self::Best { payload, shift } => {
                let (scores, carried) = (
                    (lanes | below) & (u64::MAX << shift),
                    (below & ((1 << shift) - 1)) >> payload,
                );
                scores + (lanes & ((1 << payload) - 1)) + carried
            }
            // Barrett's method. Three roundings lower the quotient, by under 1/4, 1 and 1, which
            // leaves less than three multiples.
            Self::Modular { multiple, reciprocal, .. } => {
                let quotient = ((lanes >> 32) * u64::from(reciprocal)) >> 32;
                lanes - quotient * multiple
            }
        }
    }

    /// Lanes that fit the store.
    #[inline(always)]
    pub fn stored<S: Simd, T: Limb>(self, lanes: u64x4<S>) -> u64x4<S> {
        match self {
            // The same again. Here the roundings are under 2^−14, 2^−14 and 1, and the ceiling
            // leaves room for them. The mask and the cast only show that the factors are short.
            Self::Modular { multiple, reciprocal, .. } if size_of::<T>() < 8 => {
                let top = (lanes >> (8 * size_of::<T>() as u32 - NARROW_HEADROOM)) & 0xffff_ffff;
                lanes - ((top * u64::from(reciprocal)) >> 46) * u64::from(multiple as u32)
            }
            _ => lanes,
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::prelude::*;

    use super::*;
    use crate::vector::dispatch;

    #[test]
    fn reduction_keeps_the_residue_and_restores_the_headroom() {
        for gain in [1, 255, 7632, MAX_GAIN] {
            let ceiling = Width::Full.ceiling(gain);
            for modulus in [3, 1_000_000_007, ceiling / 2 + 1, ceiling - 1] {
                let arithmetic = Arithmetic::fastest(gain, Some(&modulus.into()));
                let Arithmetic::Modular { multiple, .. } = arithmetic else {
                    panic!("{modulus} fits a lane at gain {gain}");
                };
                for lane in (0..1000).map(|i| u64::MAX - i * (u64::MAX / 999)).chain([0]) {
                    let small = dispatch!(simd => {
                        let lanes = u64x4::splat(simd, lane);
                        arithmetic.loaded::<_, u64>(lanes, lanes)[0]
                    });
                    assert_eq!(small % modulus, lane % modulus);
                    assert!(small < 3 * multiple, "{lane} mod {modulus} at gain {gain}");
                }
            }
        }
    }

    #[test]
    fn narrow_residues_fit_their_width() {
        for width in [Width::Half, Width::Short] {
            let (ceiling, end) = (width.ceiling(1), 1_u64 << (width as u32 + NARROW_HEADROOM));
            assert_eq!(Arithmetic::modular(1, &(ceiling + 1).into(), width), None);
            for modulus in [1, 3, 1024, ceiling / 2 + 1, ceiling - 1, ceiling] {
                let arithmetic = Arithmetic::modular(1, &modulus.into(), width).unwrap();
                // The quotient is most often too low just past a multiple.
                let near_the_end = (1..20_000).map(|i| (end / modulus - i) * modulus + i % 40);
                for lane in near_the_end.filter(|&lane| lane < end).chain([0, end - 1]) {
                    let small = dispatch!(simd => with_stored!(width, T => {
                        arithmetic.stored::<_, T>(u64x4::splat(simd, lane))[0]
                    }));
                    assert_eq!(small % modulus, lane % modulus);
                    assert_eq!(small >> width as u32, 0, "{lane} mod {modulus}");
                }
            }
        }
    }
}
