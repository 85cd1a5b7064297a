//! Picks moduli for a count, and checks what their residues come to.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use gridcount_kernel::arithmetic::Width;

use crate::base::{Crt, Result, error};
use crate::run::Tally;

/// The moduli of 16 bits that share no factor have a product of over so many bits, and one to spare.
pub const MAX_SHORT_BITS: f64 = 50_000.0;

/// What the residues so far say of some counts that are at most 2^`bound`.
pub struct Reconstruction {
    bound: u64,
    crt: Crt,
    is_checked: bool,
}

impl Reconstruction {
    pub fn new(bound: u64) -> Self {
        Self { bound, crt: Crt::new(false), is_checked: false }
    }

    fn is_settled(&self, product: &UBig) -> bool {
        product.bit_len() as u64 > self.bound + 1
    }

    /// The moduli that are still needed, the spare one last. `None` if this width has too few.
    pub fn moduli(&self, width: Width, gain: u64) -> Option<Vec<UBig>> {
        let wrapping = (width == Width::Full).then_some(UBig::ONE << 64);
        let odd = (1..width.ceiling(gain) / 2).rev().map(|half| UBig::from(2 * half + 1));
        let mut candidates = wrapping.into_iter().chain(odd);
        let (mut product, mut is_checked) = (self.crt.product.clone(), self.is_checked);
        let mut moduli = Vec::new();
        while !is_checked {
            let modulus = candidates.find(|modulus| modulus.gcd(&product).is_one())?;
            is_checked = self.is_settled(&product);
            product *= &modulus;
            moduli.push(modulus);
        }
        Some(moduli)
    }

    /// Takes in numbers with the counts' residues. Once the counts are settled, that is a check.
    pub fn add(&mut self, modulus: &UBig, found: Tally) -> Result<()> {
        let is_spare = self.is_settled(&self.crt.product);
        if self.crt.add(modulus, found).is_none_or(|has_changed| has_changed && is_spare) {
            return Err(error!(
                Rejected,
                "the count fails its check modulo {modulus}, so none is given. Faulty memory can \
                 cause this: run it again from the start, and if it fails again, please report it"
            ));
        }
        self.is_checked = is_spare;
        Ok(())
    }

    pub fn into_counts(self) -> Tally {
        assert!(self.is_checked, "every modulus was run");
        self.crt.values.into_iter().map(|(size, count)| (size, count.unsigned_abs())).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::ErrorKind;

    fn rebuilt(count: &UBig, width: Width, spoiled: Option<usize>) -> Result<Tally> {
        let mut residues = Reconstruction::new(300);
        for (at, modulus) in residues.moduli(width, 5000).unwrap().iter().enumerate() {
            let residue = count % modulus + modulus + u8::from(spoiled == Some(at));
            residues.add(modulus, [(7, residue)].into())?;
        }
        Ok(residues.into_counts())
    }

    #[test]
    fn residues_give_back_any_count_within_the_bound() {
        for width in Width::ALL {
            for count in [UBig::ZERO, UBig::from(3_u8).pow(180), UBig::ONE << 300] {
                assert_eq!(rebuilt(&count, width, None), Ok([(7, count)].into()));
            }
        }
    }

    #[test]
    fn any_wrong_residue_fails_the_check() {
        for spoiled in 0..Reconstruction::new(300).moduli(Width::Half, 5000).unwrap().len() {
            let error = rebuilt(&UBig::from(3_u8).pow(180), Width::Half, Some(spoiled));
            assert_eq!(error.unwrap_err().kind(), ErrorKind::Rejected);
        }
    }

    #[test]
    fn short_moduli_reach_their_limit() {
        assert!(Reconstruction::new(MAX_SHORT_BITS as u64).moduli(Width::Short, 1).is_some());
        assert!(Reconstruction::new(100_000).moduli(Width::Short, 1).is_none());
    }
}
