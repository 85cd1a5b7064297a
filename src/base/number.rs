//! Whole numbers as people write them: `1_000_000`, `1e6`, `10^6`, `1e9+7`, `2^61-1`.
//!
//! Invariant: no floating point, so `1e23` is exactly 10^23.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use super::{Result, quoted};
use crate::base::{bad_input, over_limit};

/// The size past which a power is refused, so that `9^9999999999` is not worked out.
const MAX_POWER_BITS: usize = 4_000_000;

enum NumberFault {
    Malformed,
    TooLarge,
}

pub fn parse(text: &str) -> Result<UBig> {
    sum(text).map_err(|fault| match fault {
        NumberFault::Malformed => bad_input!(
            "{} is not a whole number of 0 or more",
            "write it like 1000000, 1_000_000, 1e6, 10^6 or 1e9+7",
            quoted(text)
        ),
        NumberFault::TooLarge => over_limit!(
            "{} is past the limit of about a million digits for a power",
            "write a smaller number",
            quoted(text)
        ),
    })
}

fn sum(text: &str) -> Result<UBig, NumberFault> {
    // In 1e+6 the sign belongs to the exponent.
    let text = text.to_ascii_lowercase().replace("e+", "e").replace("**", "^");
    let mut total = IBig::ZERO;
    for added in text.split('+') {
        for (at, part) in added.split('-').enumerate() {
            let value = IBig::from(term(part.trim())?);
            total += if at == 0 { value } else { -value };
        }
    }
    UBig::try_from(total).map_err(|_| NumberFault::Malformed)
}

fn term(text: &str) -> Result<UBig, NumberFault> {
    if let Some((base, exponent)) = text.split_once('^') {
        return power(digits(base)?, &digits(exponent)?);
    }
    let Some((mantissa, exponent)) = text.split_once('e') else { return digits(text) };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let (exponent, shift) = (digits(exponent)?, UBig::from(fraction.len()));
    if exponent < shift || fraction.contains('_') || whole.is_empty() {
        return Err(NumberFault::Malformed);
    }
    Ok(digits(&format!("{whole}{fraction}"))? * power(10_u8.into(), &(exponent - shift))?)
}

fn power(base: UBig, exponent: &UBig) -> Result<UBig, NumberFault> {
    let fits = |exponent: &usize| exponent.saturating_mul(base.bit_len().max(1)) <= MAX_POWER_BITS;
    Ok(base.pow(usize::try_from(exponent).ok().filter(fits).ok_or(NumberFault::TooLarge)?))
}

fn digits(text: &str) -> Result<UBig, NumberFault> {
    let is_group = |group: &str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    if !text.split('_').all(is_group) {
        return Err(NumberFault::Malformed);
    }
    text.replace('_', "").parse().map_err(|_| NumberFault::Malformed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::ErrorKind;

    #[test]
    fn reads_every_spelling_exactly() {
        let spellings = [
            ("1_000_000", "1000000"),
            ("1E6", "1000000"),
            ("1e+6", "1000000"),
            ("10^6", "1000000"),
            ("10**9 + 7", "1000000007"),
            ("1e9+7", "1000000007"),
            ("2^61-1", "2305843009213693951"),
            ("2.50e3", "2500"),
            ("1e23", "100000000000000000000000"),
        ];
        for (text, value) in spellings {
            assert_eq!(parse(text).unwrap().to_string(), value, "{text}");
        }
    }

    #[test]
    fn refuses_what_is_not_whole() {
        for text in ["", "-1", "1.5", "1e-3", "1.25e1", "1,000", "_1", "2^", "1-2", "0x10", "e5"] {
            assert_eq!(parse(text).unwrap_err().kind(), ErrorKind::BadInput, "{text}");
        }
        assert_eq!(parse("9^9999999999").unwrap_err().kind(), ErrorKind::OverLimit);
    }
}
