//! Whole numbers from their residues, by the Chinese remainder theorem.

use std::collections::BTreeMap;

use dashu_int::ops::{ExtendedGcd, RemEuclid};
use dashu_int::{IBig, UBig};

/// What the residues so far say of some numbers.
pub struct Crt {
    /// By key, the numbers nearest to 0 that have those residues.
    pub values: BTreeMap<usize, IBig>,
    /// Of the moduli.
    pub product: UBig,
    may_be_negative: bool,
}

impl Crt {
    pub fn new(may_be_negative: bool) -> Self {
        Self { values: BTreeMap::new(), product: UBig::ONE, may_be_negative }
    }

    /// Takes in residues by key, where one that is left out is 0. Says whether they change any
    /// value, or gives `None` if the modulus shares a factor with an earlier one.
    pub fn add(&mut self, modulus: &UBig, mut residues: BTreeMap<usize, UBig>) -> Option<bool> {
        let (common, inverse, _) = (&self.product % modulus).gcd_ext(modulus);
        common.is_one().then_some(())?;
        for &key in residues.keys() {
            self.values.entry(key).or_default();
        }
        let (signed, mut has_changed) = (IBig::from(modulus.clone()), false);
        for (key, value) in &mut self.values {
            let gap = residues.remove(key).unwrap_or_default() - &*value % &signed;
            let mut times = IBig::from((gap * &inverse).rem_euclid(&signed));
            if self.may_be_negative && times > &signed >> 1 {
                times -= &signed;
            }
            has_changed |= !times.is_zero();
            *value += times * &self.product;
        }
        self.product *= modulus;
        Some(has_changed)
    }
}
