//! The numbers of a rule, with Python's arithmetic.
//!
//! A number may depend on a t that grows without bound, as a position along a strip or a total does.
//! It is then `base + slope · t`. Each operation says how large t must be for its answer to hold,
//! which is how a rule is shown to need only finitely many states.

use std::cmp::Ordering;

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest, DivRemEuclid, Gcd, UnsignedAbs};

use crate::base::{Error, bad_input, over_limit};
use crate::model::rule::{Arithmetic, MAX_BITS};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Number {
    pub base: IBig,
    pub slope: IBig,
}

/// Why an operation has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flaw {
    DivisionByZero,
    NegativePower,
    TooLarge,
    /// It is not linear in t.
    Grows,
}

impl Flaw {
    pub fn error(self) -> Error {
        let guard = "guard it with and, or or if";
        match self {
            Self::DivisionByZero => bad_input!("some values make this a division by 0", "{guard}"),
            Self::NegativePower => bad_input!("some values make this a negative power", "{guard}"),
            Self::TooLarge => over_limit!("this makes a number past the limit of {MAX_BITS} bits"),
            Self::Grows => endless("this grows with the length of the strip"),
        }
    }
}

/// The refusal of a strip whose rule has no finite set of column states.
pub fn endless(why: &str) -> Error {
    bad_input!(
        "no finite set of column states can be shown, as {why}",
        "table counts such a strip term by term, and `--guess` fits a conjecture to the terms"
    )
}

/// What the answers so far rest on: they hold for t from `from` on, if its step is `times` as long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proviso {
    pub from: u64,
    pub times: u64,
}

impl Proviso {
    pub const NONE: Self = Self { from: 0, times: 1 };

    /// Makes what is to be tried next of a start and a period.
    pub fn applied(self, [start, period]: [u64; 2]) -> [u64; 2] {
        match self.times {
            1 => [start.saturating_add(self.from.saturating_mul(period)), period],
            times => [start, period.saturating_mul(times)],
        }
    }
}

impl<T: Into<IBig>> From<T> for Number {
    fn from(base: T) -> Self {
        Self { base: base.into(), slope: IBig::ZERO }
    }
}

impl Number {
    pub fn fixed(&self) -> Option<&IBig> {
        self.slope.is_zero().then_some(&self.base)
    }

    pub fn bits(&self) -> usize {
        (&self.base).unsigned_abs().bit_len().max((&self.slope).unsigned_abs().bit_len())
    }

    pub fn compare(&self, other: &Self, proviso: &mut Proviso) -> Ordering {
        let (now, later) = (self.base.cmp(&other.base), self.slope.cmp(&other.slope));
        if later.is_ne() && now != later {
            let steps =
                (&self.base - &other.base).abs() / (&self.slope - &other.slope).abs() + 1_u8;
            proviso.from = proviso.from.max(steps.try_into().unwrap_or(u64::MAX));
        }
        later.then(now)
    }

    pub fn apply(
        &self,
        operator: Arithmetic,
        other: &Self,
        proviso: &mut Proviso,
    ) -> Result<Self, Flaw> {
        let (Self { base, slope }, by) = (self, &other.base);
        let result = match operator {
            Arithmetic::Add => Self { base: base + by, slope: slope + &other.slope },
            Arithmetic::Subtract => Self { base: base - by, slope: slope - &other.slope },
            Arithmetic::Multiply if slope.is_zero() || other.slope.is_zero() => {
                Self { base: base * by, slope: slope * by + base * &other.slope }
            }
            Arithmetic::Multiply => Err(Flaw::Grows)?,
            Arithmetic::Divide => self.divide(other, proviso)?.0,
            Arithmetic::Remainder => self.divide(other, proviso)?.1.into(),
            Arithmetic::Power => self.power(other, proviso)?.into(),
        };
        if result.bits() <= MAX_BITS { Ok(result) } else { Err(Flaw::TooLarge) }
    }

    /// It rounds down, so a remainder has the sign of the divisor.
    fn divide(&self, by: &Self, proviso: &mut Proviso) -> Result<(Self, IBig), Flaw> {
        let by = by.fixed().ok_or(Flaw::Grows)?;
        if by.is_zero() {
            return Err(Flaw::DivisionByZero);
        }
        let times = by.unsigned_abs() / (&self.slope).gcd(by);
        if !times.is_one() && proviso.times == 1 {
            proviso.times = times.try_into().unwrap_or(u64::MAX);
        }
        let (base, rest) = (&self.base * by.signum()).div_rem_euclid(by.abs());
        Ok((Self { base, slope: &self.slope / by }, rest * by.signum()))
    }

    fn power(&self, exponent: &Self, proviso: &mut Proviso) -> Result<IBig, Flaw> {
        let base = self.fixed().ok_or(Flaw::Grows)?;
        match exponent.compare(&0.into(), proviso) {
            Ordering::Less => return Err(Flaw::NegativePower),
            Ordering::Equal => return Ok(IBig::ONE),
            Ordering::Greater => {}
        }
        if self.bits() <= 1 {
            let is_even = *base < IBig::ZERO && exponent.divide(&2.into(), proviso)?.1.is_zero();
            return Ok(if is_even { IBig::ONE } else { base.clone() });
        }
        let exponent = usize::try_from(exponent.fixed().ok_or(Flaw::Grows)?).unwrap_or(usize::MAX);
        let fits = exponent.saturating_mul(self.bits() - 1) <= MAX_BITS;
        fits.then(|| base.pow(exponent)).ok_or(Flaw::TooLarge)
    }
}
