//! A modulus as a product of coprime powers, modulo each of which a recurrence can be found.
//!
//! Only small primes are sought. What is left is taken for a prime, until a division fails.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::synthesis::Power;
use crate::engine::WideResidues;

const SMALL_PRIMES_BELOW: u128 = 1000;
/// A longer modulus would take so many sweeps that the integer recurrence is as quick.
const MAX_BITS: usize = 2048;

/// The powers, in groups whose product fits two words and so share a sweep. `None` if one does not fit.
pub fn groups(modulus: &UBig) -> Option<Vec<Vec<Power>>> {
    let fitting = |value: &UBig| WideResidues::new(value).and(u128::try_from(value).ok());
    let (mut rest, mut powers) =
        (Some(modulus).filter(|own| own.bit_len() <= MAX_BITS)?.clone(), Vec::new());
    for base in 2..SMALL_PRIMES_BELOW {
        let exponent = rest.remove(&base.into())?;
        fitting(&UBig::from(base).pow(exponent))?;
        powers.extend((exponent > 0).then_some(Power { base, exponent: exponent as u32 }));
    }
    powers.extend((!rest.is_one()).then_some(Power { base: fitting(&rest)?, exponent: 1 }));
    let mut groups: Vec<Vec<Power>> = Vec::new();
    for power in powers {
        match groups.iter_mut().find(|group| fitting(&(product(group) * power.value())).is_some()) {
            Some(group) => group.push(power),
            None => groups.push(vec![power]),
        }
    }
    Some(groups)
}

pub fn product(powers: &[Power]) -> UBig {
    powers.iter().map(|power| UBig::from(power.value())).product()
}

/// The same number as coprime powers of smaller bases, given a proper factor of its base.
pub fn refined(power: Power, factor: u128) -> Vec<Power> {
    let mut unsettled =
        vec![Power { base: factor, ..power }, Power { base: power.base / factor, ..power }];
    let mut coprime: Vec<Power> = Vec::new();
    while let Some(own) = unsettled.pop() {
        let Some(at) = coprime.iter().position(|other| gcd(own.base, other.base) > 1) else {
            coprime.extend((own.base > 1).then_some(own));
            continue;
        };
        let other = coprime.swap_remove(at);
        let common = gcd(own.base, other.base);
        unsettled.extend([own, other].map(|power| Power { base: power.base / common, ..power }));
        unsettled.push(Power { base: common, exponent: own.exponent + other.exponent });
    }
    coprime
}

pub fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}
