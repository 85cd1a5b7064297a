//! Sizes: `ROWSxCOLS`.

use dashu_int::UBig;

use super::number;
use crate::error::{Error, Result, quoted};

fn sides(text: &str) -> Option<(&str, &str)> {
    text.split_once(['x', 'X', '×']).map(|(rows, cols)| (rows.trim(), cols.trim()))
}

/// Whether `text` is meant as a size, even a faulty one, and not as a file's name.
pub fn looks_like_size(text: &str) -> bool {
    let is_side = |side: &str| {
        matches!(side, "N" | "n")
            || side.starts_with(|c: char| c.is_ascii_digit()) && number_characters_only(side)
    };
    sides(text).is_some_and(|(rows, cols)| is_side(rows) && is_side(cols))
}

fn number_characters_only(side: &str) -> bool {
    side.chars().all(|c| c.is_ascii_digit() || "_eE^+-.".contains(c))
        && side.ends_with(|c: char| c.is_ascii_digit())
}

pub fn parse(text: &str) -> Result<(UBig, UBig)> {
    let Some((rows, cols)) = sides(text) else {
        return Err(Error::bad_input(format!(
            "{} is not a size; write ROWSxCOLS, such as 9x9",
            quoted(text)
        )));
    };
    let side = |side| {
        number::parse(side)
            .map_err(|error| Error::new(error.kind(), format!("size {}: {error}", quoted(text))))
    };
    Ok((side(rows)?, side(cols)?))
}
