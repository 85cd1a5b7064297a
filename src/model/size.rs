//! Sizes: `ROWSxCOLS`.

use crate::base::{Place, Result, bad_input, number, quoted};
use crate::model::Side;

fn sides(text: &str) -> Option<(&str, &str)> {
    text.split_once(['x', 'X', '×']).map(|(rows, cols)| (rows.trim(), cols.trim()))
}

/// Whether `text` is meant as a size, even a faulty one, and not as a file's name.
pub fn looks_like_size(text: &str) -> bool {
    let is_side = |side: &str| {
        side.split_once(['N', 'n']).is_some_and(|(times, plus)| {
            times.chars().all(|c| c.is_ascii_digit())
                && (plus.is_empty() || plus.starts_with(['+', '-']))
        }) || side.starts_with(|c: char| c.is_ascii_digit()) && number_characters_only(side)
    };
    sides(text).is_some_and(|(rows, cols)| is_side(rows) && is_side(cols))
}

fn number_characters_only(side: &str) -> bool {
    side.chars().all(|c| c.is_ascii_digit() || "_eE^+-.".contains(c))
        && side.ends_with(|c: char| c.is_ascii_digit())
}

pub fn parse(text: &str) -> Result<(Side, Side)> {
    let Some((rows, cols)) = sides(text) else {
        return Err(bad_input!("{} is not a size", "write ROWSxCOLS, such as 9x9", quoted(text)));
    };
    let side = |side| {
        parse_side(side).map_err(|error| error.at(Place::Other(format!("size {}", quoted(text)))))
    };
    Ok((side(rows)?, side(cols)?))
}

fn parse_side(text: &str) -> Result<Side> {
    let Some((times, plus)) = text.split_once(['N', 'n']) else {
        return number::parse(text).map(Side::Fixed);
    };
    let times = if times.is_empty() { Some(1) } else { times.parse::<u8>().ok() };
    let added = || plus.strip_prefix('+')?.parse::<u8>().ok();
    let plus = if plus.is_empty() { Some(0) } else { added() };
    match (times, plus) {
        (Some(times @ 1..), Some(plus)) => {
            Ok(Side::Varying { times: times.into(), plus: plus.into() })
        }
        _ => Err(bad_input!("{} is not a side", "write it like N, 2N or 2N+1", quoted(text))),
    }
}
