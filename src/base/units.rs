//! Amounts of memory and time, as people write them.

use std::time::Duration;

use super::{Result, quoted};
use crate::base::bad_input;

const BYTE_UNITS: [&str; 6] = ["B", "kB", "MB", "GB", "TB", "PB"];

/// An amount of memory in decimal units, such as `182 MB`.
pub fn bytes(amount: f64) -> String {
    let mut scaled = amount;
    for unit in BYTE_UNITS {
        if scaled < 999.5 {
            let decimals = usize::from(scaled < 9.95 && unit != "B");
            return format!("{scaled:.decimals$} {unit}");
        }
        scaled /= 1000.0;
    }
    format!("{amount:.1e} bytes")
}

/// A length of time in the largest unit that it fills twice.
pub fn duration(seconds: f64) -> String {
    let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
    match units.iter().find(|(length, _)| seconds >= 2.0 * length) {
        Some((length, unit)) => format!("{} {unit}", roughly(seconds / length)),
        None if seconds < 0.01 => "under 0.01 s".into(),
        None if seconds < 1.0 => format!("{seconds:.2} s"),
        None => format!("{seconds:.1} s"),
    }
}

/// A whole amount, in scientific form once its digits are too many to take in.
pub fn roughly(amount: f64) -> String {
    if amount < 1e9 { format!("{amount:.0}") } else { format!("{amount:.1e}") }
}

/// A number with its noun, such as `1 cell` or `3 cells`.
pub fn counted(number: impl std::fmt::Display, noun: &str) -> String {
    match number.to_string() {
        one if one == "1" => format!("1 {noun}"),
        many => format!("{many} {noun}s"),
    }
}

/// Reads `4G`, `1.5 GB`, `512MiB` or a bare number of bytes. `G` is 10^9 and `Gi` is 2^30.
pub fn parse_bytes(text: &str) -> Result<u64> {
    let lower = text.trim().to_ascii_lowercase();
    let digits = lower.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = &lower[digits.len()..];
    let unit = unit.strip_suffix('b').unwrap_or(unit);
    let (prefix, base) = match unit.strip_suffix('i') {
        Some(prefix) if !prefix.is_empty() => (prefix, 1024_f64),
        _ => (unit, 1000_f64),
    };
    let power = ["", "k", "m", "g", "t", "p"].iter().position(|known| *known == prefix);
    let digits = digits.trim();
    let whole = || crate::base::parse(digits).ok().map(|number| number.to_f64().value());
    let amount = digits.parse::<f64>().ok().or_else(whole);
    let bytes = amount.zip(power).map(|(amount, power)| amount * base.powi(power as i32));
    bytes.filter(|&bytes| bytes >= 1.0).map(|bytes| bytes as u64).ok_or_else(|| {
        bad_input!(
            "{} is not an amount of memory",
            "write it like 500M, 4G or 1.5GiB",
            quoted(text)
        )
    })
}

/// Reads `30`, `0.5s`, `10m` or `2h`.
pub fn parse_duration(text: &str) -> Result<Duration> {
    let units = [("ms", 1e-3), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds = units
        .iter()
        .find_map(|(unit, size)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * size));
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or_else(|| {
        bad_input!("{} is not a length of time", "write it like 30, 0.5s, 10m or 2h", quoted(text))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_amounts_of_memory() {
        let amounts = [
            ("4G", 4_000_000_000),
            ("1.5 gb", 1_500_000_000),
            ("512MiB", 512 << 20),
            ("2^30", 1 << 30),
            ("1e6", 1_000_000),
            ("100b", 100),
        ];
        for (text, amount) in amounts {
            assert_eq!(parse_bytes(text), Ok(amount), "{text}");
        }
        for text in ["", "G", "0", "-1G", "4X", "nan", "inf", "4i"] {
            assert!(parse_bytes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn writes_amounts() {
        assert_eq!(bytes(999.9e6), "1.0 GB");
        assert_eq!(bytes(182e6), "182 MB");
        assert_eq!(bytes(3.14e21), "3.1e21 bytes");
        assert_eq!(duration(7300.0), "2 hours");
    }
}
