//! Exact decimal fractions, for weights.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use dashu_int::IBig;

use super::numerals::not_a_number;
use super::{Error, Result, number, over_limit, quoted};

/// What 128 bits always hold.
const MAX_DIGITS: u32 = 38;

/// An exact decimal of either sign, with up to 38 digits.
///
/// It parses from `5`, `-2.25` or `1.5e-3`, and prints without an exponent or trailing zeros.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Decimal {
    /// No multiple of 10, unless `places` is 0.
    units: i128,
    places: u32,
}

impl Decimal {
    /// `units` / 10^`places`.
    pub(crate) fn new(mut units: i128, mut places: u32) -> Self {
        while places > 0 && units % 10 == 0 {
            (units, places) = (units / 10, places - 1);
        }
        Self { units, places }
    }

    /// Whether it is below 0.
    pub fn is_negative(&self) -> bool {
        self.units < 0
    }

    /// The value, if it is whole and fits 64 bits.
    pub fn to_i64(&self) -> Option<i64> {
        self.scaled(0)?.try_into().ok()
    }

    /// The digits after its point.
    pub fn places(&self) -> u32 {
        self.places
    }

    /// The value times 10^`places`, if that is whole and fits 128 bits.
    pub fn scaled(&self, places: u32) -> Option<i128> {
        self.units.checked_mul(10_i128.checked_pow(places.checked_sub(self.places)?)?)
    }

    /// The whole numbers next below and above the value times 10^`places`, as far as 128 bits go.
    pub(crate) fn rounded(&self, places: u32) -> [i128; 2] {
        let Some(dropped) = self.places.checked_sub(places) else {
            return [self.units.saturating_mul(10_i128.saturating_pow(places - self.places)); 2];
        };
        let unit = 10_i128.pow(dropped);
        let floor = self.units.div_euclid(unit);
        [floor, floor + i128::from(self.units % unit != 0)]
    }
}

// The only integer conversion, so that a bare literal infers its type.
impl From<i64> for Decimal {
    fn from(value: i64) -> Self {
        Self::new(value.into(), 0)
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        let widened = |a: &Self, b: &Self| IBig::from(a.units) * 10_i128.pow(b.places);
        widened(self, other).cmp(&widened(other, self))
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Decimal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let too_long = || {
            over_limit!(
                "{} is past the limit of {MAX_DIGITS} digits for a weight",
                "round it, or scale the weights",
                quoted(text)
            )
        };
        let sign = if text.starts_with('-') { -1 } else { 1 };
        let size = text.strip_prefix(['-', '+']).unwrap_or(text);
        let Some((digits, exponent)) = scientific(size) else {
            // In `4-9`, nobody means a subtraction.
            let is_plain = size.len() < 200 && !size.contains('-');
            let whole = is_plain.then(|| number::parse(size).ok()).flatten();
            let whole = whole.ok_or_else(|| not_a_number(text))?;
            return Ok(Self::new(sign * i128::try_from(whole).map_err(|_| too_long())?, 0));
        };
        let significant = digits.trim_matches('0');
        if significant.is_empty() {
            return Ok(Self::default());
        }
        let exponent = exponent + (digits.len() - digits.trim_end_matches('0').len()) as i64;
        if (significant.len() as i64 + exponent.max(0)).max(-exponent) > MAX_DIGITS.into() {
            return Err(too_long());
        }
        let units: i128 = significant.parse().expect("it is a few digits");
        Ok(Self::new(sign * units * 10_i128.pow(exponent.max(0) as u32), (-exponent).max(0) as u32))
    }
}

/// The digits without their point, and the power of 10 that they are multiplied by.
fn scientific(text: &str) -> Option<(String, i64)> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    let exponent = i64::from(exponent.parse::<i32>().ok()?) - fraction.len() as i64;
    (!digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()))
        .then_some((digits, exponent))
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.places as usize;
        let mut digits = format!("{:01$}", self.units.unsigned_abs(), places + 1);
        if places > 0 {
            digits.insert(digits.len() - places, '.');
        }
        f.pad_integral(self.units >= 0, "", &digits)
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::ErrorKind;

    #[test]
    fn reads_and_prints_exactly() {
        for (text, printed) in [
            ("-2.250", "-2.25"),
            ("+.5", "0.5"),
            ("-0.0", "0"),
            ("5.000000000000000000e+01", "50"),
            ("1.5E-3", "0.0015"),
            ("1_000", "1000"),
            ("-10^6", "-1000000"),
            ("0.30000000000000004", "0.30000000000000004"),
        ] {
            assert_eq!(text.parse::<Decimal>().unwrap().to_string(), printed);
        }
        for text in ["", ".", "-", "4-9", "1,5", "nan", "inf", "1.2.3", "e5", "--1"] {
            assert_eq!(text.parse::<Decimal>().unwrap_err().kind(), ErrorKind::BadInput, "{text}");
        }
        for text in ["1e38", "1e-39", "2^200"] {
            assert_eq!(text.parse::<Decimal>().unwrap_err().kind(), ErrorKind::OverLimit, "{text}");
        }
    }

    #[test]
    fn orders_and_rounds_by_value() {
        let of = |text: &str| text.parse::<Decimal>().unwrap();
        assert!(of("-3") < of("0.25") && of("0.25") < of("0.3") && of("0.3") < of("1e37"));
        assert_eq!([of("2.25").rounded(1), of("-2.25").rounded(0)], [[22, 23], [-3, -2]]);
        assert_eq!([of("2.25").rounded(3), of("1e37").rounded(9)], [[2250; 2], [i128::MAX; 2]]);
    }
}
