//! Residues in two words, with the loops that finding a recurrence spends its time in.

use dashu_int::UBig;

use super::{Numbers, Residues};

/// The modulus is at most 2^127, so that a sum of two does not wrap.
#[derive(Clone, Copy)]
pub struct WideResidues(u128);

impl WideResidues {
    pub fn new(modulus: &UBig) -> Option<Self> {
        u128::try_from(modulus).ok().filter(|modulus| (1..=1 << 127).contains(modulus)).map(Self)
    }

    fn narrow(self) -> Option<Residues> {
        Residues::new(&self.0.into())
    }

    pub fn mul(self, a: u128, b: u128) -> u128 {
        a.checked_mul(b).map_or_else(|| self.of(&(UBig::from(a) * b)), |product| product % self.0)
    }

    pub fn negated(self, value: u128) -> u128 {
        (self.0 - value) % self.0
    }

    pub fn sum_of_products(self, a: &[u128], b: &[u128]) -> u128 {
        let pairs = a.iter().copied().zip(b.iter().copied());
        if self.0.is_power_of_two() {
            return pairs.fold(0, |sum, (a, b)| a.wrapping_mul(b).wrapping_add(sum)) & (self.0 - 1);
        }
        if let Some(narrow) = self.narrow() {
            return narrow.sum_of_products(pairs.map(|(a, b)| (a as u64, b as u64))).into();
        }
        let (mut low, mut high, mut top) = (0_u128, 0_u128, 0_u64);
        for (a, b) in pairs {
            let (own_low, own_high) = a.carrying_mul(b, low);
            let (sum, carries) = high.overflowing_add(own_high);
            (low, high, top) = (own_low, sum, top + u64::from(carries));
        }
        self.of(&((((UBig::from(top) << 128) + high) << 128) + low))
    }

    /// Adds a multiple of each value to its sum.
    ///
    /// Source: Shoup's product. With the factor's ratio to the modulus known, one more product gives
    /// each quotient to within 1, and nothing is divided.
    pub fn add_multiples(self, sums: &mut [u128], factor: u128, values: &[u128]) {
        let (modulus, pairs) = (self.0, sums.iter_mut().zip(values));
        if modulus.is_power_of_two() {
            for (sum, &value) in pairs {
                *sum = sum.wrapping_add(factor.wrapping_mul(value)) & (modulus - 1);
            }
        } else if let Some(narrow) = self.narrow() {
            let (ratio, factor) = (((factor << 64) / modulus) as u64, factor as u64);
            for (sum, &value) in pairs {
                let quotient = ratio.carrying_mul(value as u64, 0).1;
                let whole = factor.wrapping_mul(value as u64);
                let mut rest = whole.wrapping_sub(quotient.wrapping_mul(narrow.modulus()));
                narrow.add(&mut rest, &0);
                narrow.add(&mut rest, &(*sum as u64));
                *sum = rest.into();
            }
        } else {
            let ratio =
                u128::try_from((UBig::from(factor) << 128) / modulus).expect("it is a residue");
            for (sum, &value) in pairs {
                let quotient = ratio.carrying_mul(value, 0).1;
                let mut rest =
                    factor.wrapping_mul(value).wrapping_sub(quotient.wrapping_mul(modulus));
                self.add(&mut rest, &0);
                self.add(sum, &rest);
            }
        }
    }
}

impl Numbers for WideResidues {
    type Value = u128;

    fn of(&self, value: &UBig) -> u128 {
        value % self.0
    }

    #[inline(always)]
    fn add(&self, sum: &mut u128, value: &u128) {
        let whole = *sum + value;
        *sum = whole.min(whole.wrapping_sub(self.0));
    }

    fn dot(&self, a: &[u128], b: &[u128]) -> UBig {
        self.sum_of_products(a, b).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_width_agrees_with_long_arithmetic() {
        let mut rng = fastrand::Rng::with_seed(1);
        for modulus in
            (1..=127).flat_map(|bits| [(1 << bits) - 1, 1 << bits, (1 << (bits - 1)) + 1])
        {
            let (ring, exact) = (WideResidues(modulus), |a: u128, b: u128| UBig::from(a) * b);
            let mut residue = |_| if rng.bool() { modulus - 1 } else { rng.u128(..modulus) };
            let [a, b] = [(); 2].map(|()| (0..40).map(&mut residue).collect::<Vec<_>>());
            let dot: UBig = a.iter().zip(&b).map(|(&a, &b)| exact(a, b)).sum();
            assert_eq!(ring.sum_of_products(&a, &b), dot % modulus, "{modulus}");
            let (mut sums, factor) = (a.clone(), residue(0));
            ring.add_multiples(&mut sums, factor, &b);
            let expected = a.iter().zip(&b).map(|(&a, &b)| (exact(factor, b) + a) % modulus);
            assert_eq!(sums, expected.collect::<Vec<_>>(), "{modulus}");
        }
    }
}
