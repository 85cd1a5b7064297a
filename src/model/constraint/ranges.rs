//! Ranges of sizes. Both ends are included.

use std::fmt;
use std::ops::{Bound, RangeBounds};

use super::values::read_u64;
use crate::base::{Decimal, Place, Result, bad_input, quoted, refuse_if};

/// Of whole numbers. It matters to locks whether a lower end was given.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub min: Option<i128>,
    pub max: Option<i128>,
}

impl Span {
    pub fn new(range: impl RangeBounds<u64>) -> Self {
        let inclusive = |bound: Bound<&u64>, inward: i128| match bound {
            Bound::Included(&at) => Some(i128::from(at)),
            Bound::Excluded(&at) => Some(i128::from(at) + inward),
            Bound::Unbounded => None,
        };
        Self { min: inclusive(range.start_bound(), 1), max: inclusive(range.end_bound(), -1) }
    }

    /// What both allow.
    pub fn and(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.into_iter().chain(other.max).min() }
    }
}

/// The least and the most, which may have decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sizes(pub [Option<Decimal>; 2]);

impl Sizes {
    pub fn are_whole(self) -> bool {
        self.0.iter().flatten().all(|end| end.places() == 0)
    }

    /// Refuses a flag's range if it is empty.
    pub fn check(self, flag: &'static str) -> Result<()> {
        match self.0.map(Option::unwrap_or_default) {
            [min, max] if self.0[1].is_some() && min > max => {
                Err(bad_input!("that range is empty", "write the smaller number first")
                    .at(Place::flag(flag, format!("{min}..{max}"))))
            }
            _ => Ok(()),
        }
    }
}

impl From<Span> for Sizes {
    fn from(span: Span) -> Self {
        Self([span.min, span.max].map(|end| Some(Decimal::new(end?, 0))))
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.map(|end| end.map_or(String::new(), |end| end.to_string())).join(".."))
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Sizes::from(*self).fmt(f)
    }
}

/// A range as the library's verbs take one.
pub type Inclusive = (Bound<u64>, Bound<u64>);

/// Reads `4..9`, `4..`, `..9` or `7`.
pub fn range(text: &str) -> Result<Inclusive> {
    // 4-9 is meant as a range, and must not be read as a subtraction.
    let end = |text: &str| read_u64(text).ok().filter(|_| !text.contains('-'));
    let ends = ends(text, end, "whole numbers below 2^64: 4..9, 4.., ..9 or 7")?;
    refuse_if!(
        matches!(ends, [Some(min), Some(max)] if min > max),
        "the range {} is empty",
        "write the smaller number first",
        quoted(text)
    );
    Ok(ends.map(|end| end.map_or(Bound::Unbounded, Bound::Included)).into())
}

pub fn sizes(text: &str) -> Result<Sizes> {
    let end = |text: &str| {
        text.parse().ok().filter(|_| !text.starts_with(['-', '.']) && !text.ends_with('.'))
    };
    ends(text, end, "numbers from 0: 4..9, 4.., ..2.5 or 7").map(Sizes)
}

pub(super) fn ends<T>(
    text: &str,
    read: fn(&str) -> Option<T>,
    what: &str,
) -> Result<[Option<T>; 2]> {
    let end =
        |text: &str| if text.trim().is_empty() { Some(None) } else { read(text.trim()).map(Some) };
    let (min, max) = text.split_once("..").unwrap_or((text, text));
    let ends = end(min).zip(end(max)).filter(|ends| ends.0.is_some() || ends.1.is_some());
    ends.map(Into::into).ok_or_else(|| {
        bad_input!("{} is not a range", "write an inclusive range of {what}", quoted(text))
    })
}
