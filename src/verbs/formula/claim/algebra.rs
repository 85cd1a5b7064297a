//! Multiplies a claim out, exactly, and refuses whatever leaves the forms that can be decided.

use std::collections::BTreeMap;

use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::MAX_INDEX;
use crate::base::{Error, Result, bad_input, over_limit};

pub const MAX_DIGITS: usize = 10_000;
pub const MAX_BITS: usize = MAX_DIGITS * 3322 / 1000 + 1;
/// In products of two short numbers, each of which takes as long as so many products of two words.
const MAX_STEPS: usize = 2_000_000;
const WORDS_PER_STEP: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Atom {
    /// A fraction in lowest terms to the power n, times a power of the variable, which is n or x.
    Power { base: (i64, i64), degree: usize },
    /// a(n + shift).
    Term { shift: i64 },
}

const ONE: Atom = Atom::Power { base: (1, 1), degree: 0 };
pub const VARIABLE: Atom = Atom::Power { base: (1, 1), degree: 1 };

/// No coefficient is 0.
pub type Sum = BTreeMap<Atom, IBig>;

/// What is below is a number, but in a generating function.
#[derive(Clone)]
pub struct Ratio {
    pub above: Sum,
    pub below: Sum,
}

impl Ratio {
    pub fn of(atom: Atom) -> Self {
        Self { above: [(atom, IBig::ONE)].into(), below: number(IBig::ONE) }
    }

    pub fn whole(value: IBig) -> Self {
        Self { above: number(value), below: number(IBig::ONE) }
    }

    pub fn constant(&self) -> Option<RBig> {
        Some(RBig::from_parts_signed(constant(&self.above)?, constant(&self.below)?))
    }

    /// The whole numbers k and j, if it is k·n + j.
    pub fn linear(&self) -> Option<[i64; 2]> {
        let below = constant(&self.below)?;
        self.above.keys().all(|atom| [VARIABLE, ONE].contains(atom)).then_some(())?;
        let [times, plus] = [VARIABLE, ONE].map(|atom| {
            let above = &self.above.get(&atom).cloned().unwrap_or_default();
            let nearest = || (above / &below).clamp((-i64::MAX).into(), i64::MAX.into());
            (above % &below).is_zero().then(nearest).and_then(|whole| i64::try_from(whole).ok())
        });
        Some([times?, plus?])
    }
}

fn number(value: IBig) -> Sum {
    (!value.is_zero()).then_some((ONE, value)).into_iter().collect()
}

fn constant(sum: &Sum) -> Option<IBig> {
    sum.keys().all(|&atom| atom == ONE).then(|| sum.get(&ONE).cloned().unwrap_or_default())
}

pub struct Algebra {
    /// Whether the variable is the x of a generating function.
    pub is_series: bool,
    steps: usize,
}

impl Algebra {
    pub fn new(is_series: bool) -> Self {
        Self { is_series, steps: 0 }
    }

    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        if self.steps > MAX_STEPS {
            return Err(over_limit!(
                "the claim is past the limit of {MAX_STEPS} steps to multiply it out",
                "write it with fewer products and lower powers"
            ));
        }
        Ok(())
    }

    pub fn negated(&mut self, mut value: Ratio) -> Result<Ratio> {
        self.spend(value.above.len())?;
        value.above.values_mut().for_each(|own| *own = -std::mem::take(own));
        Ok(value)
    }

    pub fn add(&mut self, mut a: Ratio, mut b: Ratio) -> Result<Ratio> {
        if a.below != b.below {
            let (for_a, for_b) = match constant(&a.below).zip(constant(&b.below)) {
                Some((a, b)) => {
                    self.spend(4 + 8 * words(&a) * words(&b) / WORDS_PER_STEP)?;
                    let common = (&a).gcd(&b);
                    (number(b / &common), number(a / common))
                }
                None => (b.below, a.below.clone()),
            };
            if for_a != number(IBig::ONE) {
                a = self.multiply(&a, &Ratio { above: for_a.clone(), below: for_a })?;
            }
            b.above = self.product(&b.above, &for_b)?;
        }
        self.spend(b.above.len())?;
        b.above.into_iter().for_each(|(atom, times)| gather(&mut a.above, atom, times));
        Ok(a)
    }

    pub fn multiply(&mut self, a: &Ratio, b: &Ratio) -> Result<Ratio> {
        Ok(Ratio {
            above: self.product(&a.above, &b.above)?,
            below: self.product(&a.below, &b.below)?,
        })
    }

    pub fn inverse(&mut self, Ratio { above, below }: Ratio) -> Result<Ratio> {
        match above.first_key_value() {
            None | Some((Atom::Power { base: (0, _), .. }, _)) if above.len() < 2 => {
                Err(bad_input!("this divides by 0"))
            }
            _ if self.is_series => Ok(Ratio { above: below, below: above }),
            Some((&Atom::Power { base: (p, q), degree: 0 }, times)) if above.len() == 1 => {
                let power = Ratio::of(Atom::Power { base: (q * p.signum(), p.abs()), degree: 0 });
                self.multiply(&power, &Ratio { above: below, below: number(times.clone()) })
            }
            _ => Err(undecidable("a division by something that varies with n")),
        }
    }

    pub fn power(&mut self, base: Ratio, exponent: &Ratio) -> Result<Ratio> {
        let linear = exponent.linear().filter(|&[times, _]| times == 0 || !self.is_series);
        let [times, plus] = linear.ok_or_else(|| {
            undecidable("an exponent that is not a whole number, or whole like 2*n - 1")
        })?;
        if times == 0 {
            return self.whole_power(base, plus);
        }
        let ratio = self.whole_power(base.clone(), times)?.constant();
        let ratio =
            ratio.ok_or_else(|| undecidable("a power whose base and exponent both vary"))?;
        let power = Ratio::of(Atom::Power { base: small(ratio)?, degree: 0 });
        let factor = self.whole_power(base, plus)?;
        self.multiply(&factor, &power)
    }

    fn whole_power(&mut self, base: Ratio, exponent: i64) -> Result<Ratio> {
        if exponent.abs() == i64::MAX {
            return Err(over_limit!("an exponent is past the limit of 2^63 - 2"));
        }
        let (base, size) = (if exponent < 0 { self.inverse(base)? } else { base }, exponent.abs());
        let mut power = Ratio::of(ONE);
        for bit in (0..i64::BITS - size.leading_zeros()).rev() {
            power = self.multiply(&power, &power)?;
            if size >> bit & 1 == 1 {
                power = self.multiply(&power, &base)?;
            }
        }
        Ok(power)
    }

    fn product(&mut self, a: &Sum, b: &Sum) -> Result<Sum> {
        let [long_a, long_b] = [a, b].map(|sum| sum.values().map(words).sum::<usize>());
        let (pairs, long) = (a.len().saturating_mul(b.len()), long_a.saturating_mul(long_b));
        self.spend(
            1 + a.len() + b.len() + pairs.saturating_add(long / WORDS_PER_STEP).min(MAX_STEPS),
        )?;
        let mut product = Sum::new();
        for (&first, times) in a {
            for (&second, more) in b {
                let times = times * more;
                if (&times).unsigned_abs().bit_len() > MAX_BITS {
                    return Err(too_long());
                }
                gather(&mut product, self.atom_product(first, second)?, times);
            }
        }
        Ok(product)
    }

    fn atom_product(&mut self, a: Atom, b: Atom) -> Result<Atom> {
        match (a, b) {
            (ONE, other) | (other, ONE) => Ok(other),
            (Atom::Power { base, degree }, Atom::Power { base: other, degree: more }) => {
                if degree + more > MAX_INDEX as usize {
                    return Err(over_limit!("a degree is past the limit of {MAX_INDEX}"));
                }
                let base = match (base, other) {
                    ((1, 1), own) | (own, (1, 1)) => own,
                    _ => self.spend(16).and_then(|()| small(fraction(base) * fraction(other)))?,
                };
                Ok(Atom::Power { base, degree: degree + more })
            }
            (Atom::Term { .. }, Atom::Term { .. }) => Err(undecidable("a product of terms of a")),
            _ => Err(undecidable("a coefficient of a term that varies with n")),
        }
    }
}

fn words(value: &IBig) -> usize {
    value.bit_len() / 64 + 1
}

fn gather(sum: &mut Sum, atom: Atom, times: IBig) {
    let own = sum.entry(atom).or_default();
    *own += times;
    if own.is_zero() {
        sum.remove(&atom);
    }
}

pub fn fraction((above, below): (i64, i64)) -> RBig {
    RBig::from_parts_signed(above.into(), below.into())
}

fn small(base: RBig) -> Result<(i64, i64)> {
    let limit = UBig::from(10_u64.pow(18));
    let fits = base.numerator().unsigned_abs() <= limit && *base.denominator() <= limit;
    let parts = i64::try_from(base.numerator()).ok().zip(i64::try_from(base.denominator()).ok());
    parts
        .filter(|_| fits)
        .ok_or_else(|| over_limit!("the base of a power is past the limit of 10^18"))
}

pub fn too_long() -> Error {
    over_limit!("a number is past the limit of {MAX_DIGITS} digits")
}

pub fn undecidable(what: &str) -> Error {
    bad_input!(
        "a claim with {what} cannot be decided",
        "claim a linear recurrence with constant coefficients, a sum of polynomials times powers, \
         or a rational generating function"
    )
}
