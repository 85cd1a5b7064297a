//! The values that flags take.

use std::fmt::Debug;
use std::ops::Bound;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{Decimal, Engine, Natural};

pub type Range = (Bound<u64>, Bound<u64>);

/// Lists the names in help and completions, and suggests one for a typo.
pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = crate::Error> + Clone + Debug + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

pub fn engines() -> impl TypedValueParser<Value = Option<Engine>> {
    PossibleValuesParser::new(["auto"].iter().chain(Engine::NAMES)).map(|name| name.parse().ok())
}

fn small(text: &str) -> Option<u64> {
    text.parse::<Natural>().ok()?.to_u64()
}

pub fn range(text: &str) -> Result<Range, &'static str> {
    let bound = |text: &str| match text.trim() {
        "" => Some(Bound::Unbounded),
        // 4-9 is meant as a range, and must not be read as a subtraction.
        text if text.contains('-') => None,
        text => small(text).map(Bound::Included),
    };
    let (min, max) = text.split_once("..").unwrap_or((text, text));
    (bound(min).zip(bound(max)).filter(|&range| range != (Bound::Unbounded, Bound::Unbounded)))
        .ok_or("write an inclusive range of whole numbers below 2^64: 4..9, 4.., ..9 or 7")
}

/// The least and the most, which may have decimals.
pub fn sizes(text: &str) -> Result<[Option<Decimal>; 2], &'static str> {
    let end = |text: &str| match text.trim() {
        "" => Some(None),
        text if text.starts_with(['-', '.']) || text.ends_with('.') => None,
        text => text.parse().ok().map(Some),
    };
    let (min, max) = text.split_once("..").unwrap_or((text, text));
    let ends = end(min).zip(end(max)).filter(|&ends| ends != (None, None));
    ends.map(Into::into).ok_or("write an inclusive range of numbers from 0: 4..9, 4.., ..2.5 or 7")
}

pub fn no_length(_: &str) -> Result<Range, &'static str> {
    Err("a length could mean cells or edges; write --cells or --steps")
}

pub fn threads(text: &str) -> Result<usize, &'static str> {
    let threads = small(text).filter(|&threads| threads > 0);
    threads
        .map(|threads| threads.try_into().unwrap_or(usize::MAX))
        .ok_or("write a whole number, 1 or more")
}

pub fn whole(text: &str) -> Result<u64, &'static str> {
    small(text).ok_or("write a whole number from 0, below 2^64")
}

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let units = [("ms", 1e-3), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds = units
        .iter()
        .find_map(|(unit, size)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * size));
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("write a time such as 30, 0.5s, 10m or 2h")
}
