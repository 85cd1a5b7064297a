//! The kinds of number that a strip is swept in.

use dashu_int::UBig;

pub trait Numbers {
    type Value: Clone + Default + Send;

    fn of(&self, value: &UBig) -> Self::Value;

    fn add(&self, sum: &mut Self::Value, value: &Self::Value);

    /// Keeps the numbers small, between columns.
    fn tidy(&self, _: &mut [Self::Value]) {}

    fn dot(&self, a: &[Self::Value], b: &[Self::Value]) -> UBig;
}

/// Numbers of any size, with or without a modulus.
pub struct Exact(pub Option<UBig>);

impl Numbers for Exact {
    type Value = UBig;

    fn of(&self, value: &UBig) -> UBig {
        self.0.as_ref().map_or_else(|| value.clone(), |modulus| value % modulus)
    }

    fn add(&self, sum: &mut UBig, value: &UBig) {
        // Most sums have one term, and a copy is quicker than an addition.
        if sum.is_zero() { sum.clone_from(value) } else { *sum += value }
    }

    fn tidy(&self, values: &mut [UBig]) {
        if let Some(modulus) = &self.0 {
            values.iter_mut().for_each(|value| *value %= modulus);
        }
    }

    fn dot(&self, a: &[UBig], b: &[UBig]) -> UBig {
        self.of(&a.iter().zip(b).map(|(a, b)| a * b).sum())
    }
}

/// Residues in one word. The modulus is at most 2^63, so that a sum of two does not wrap.
#[derive(Clone, Copy)]
pub struct Residues(u64);

impl Residues {
    pub fn new(modulus: &UBig) -> Option<Self> {
        u64::try_from(modulus).ok().filter(|modulus| (1..=1 << 63).contains(modulus)).map(Self)
    }

    pub fn modulus(self) -> u64 {
        self.0
    }

    fn mul(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.0)) as u64
    }

    pub fn sum_of_products(self, pairs: impl Iterator<Item = (u64, u64)>) -> u64 {
        let modulus = u128::from(self.0);
        let add = |sum: u128, (a, b): (u64, u64)| {
            // A product is below 2^126, so a sum below 2^127 has room for one more.
            let sum = sum + u128::from(a) * u128::from(b);
            if sum >> 127 == 1 { sum % modulus } else { sum }
        };
        (pairs.fold(0, add) % modulus) as u64
    }

    /// Fermat's test to base 2. Nothing that is proved relies on it.
    pub fn is_likely_prime(self) -> bool {
        let square_and_double =
            |power: u64, bit: u32| self.mul(self.mul(power, power), 1 + (self.0 >> bit & 1));
        (0..64).rev().fold(1, square_and_double) == 2 % self.0
    }
}

impl Numbers for Residues {
    type Value = u64;

    fn of(&self, value: &UBig) -> u64 {
        value % self.0
    }

    #[inline(always)]
    fn add(&self, sum: &mut u64, value: &u64) {
        let whole = *sum + value;
        *sum = whole.min(whole.wrapping_sub(self.0));
    }

    fn dot(&self, a: &[u64], b: &[u64]) -> UBig {
        self.sum_of_products(a.iter().copied().zip(b.iter().copied())).into()
    }
}
