//! Maps as nested arrays, `[[1,0],[0,2]]`, or as an array of rows, `["S.", ".E"]`.

use serde_json::value::RawValue;

use super::csv::Field;
use super::lines::{Line, joined};
use super::rows::{Row, characters};
use super::{Legend, check_cells};
use crate::base::{Place, Result, bad_input};

pub fn begins(lines: &[Line], legend: &Legend) -> bool {
    let Some(rest) = lines.first().and_then(|line| line.text.trim_start().strip_prefix('[')) else {
        return false;
    };
    // Where it could be a Numberlink's label, a row must follow.
    let has_row = rest.trim_start().chars().next().is_none_or(|next| "[\"'".contains(next));
    !legend.names("[") && (has_row || !legend.knows('['))
}

pub fn rows(lines: &[Line], legend: &Legend) -> Result<Vec<Row<'static>>> {
    let mut text = joined(lines);
    check_cells(text.matches(',').count())?;
    if !text.contains('"') && !legend.knows('\'') {
        // As Python prints it.
        text = text.replace('\'', "\"");
    }
    if !legend.names("]") {
        blank_trailing_commas(&mut text);
    }
    let arrays: Vec<&RawValue> = serde_json::from_str(&text).map_err(|error| {
        bad_input!("the map begins like JSON but is not: {error}", "write it like [[0,0],[0,1]]")
    })?;
    let mut total = 0;
    let row = |(array, number): (&RawValue, usize)| {
        let cells = cells(array, number)?;
        total += cells.len();
        check_cells(total).map(|()| Row { number, is_json: true, cells })
    };
    arrays.into_iter().zip(1..).map(row).collect()
}

/// Arrays copied from source code often end in a comma.
fn blank_trailing_commas(text: &mut String) {
    let is_trailing = |&at: &usize| text[at + 1..].trim_start().starts_with(']');
    let commas: Vec<usize> =
        text.match_indices(',').map(|(at, _)| at).filter(is_trailing).collect();
    commas.into_iter().for_each(|at| text.replace_range(at..=at, " "));
}

/// A number stays as it is written, and never becomes a float.
fn cells(array: &RawValue, row: usize) -> Result<Vec<Field<'static>>> {
    let misshapen = |item| {
        bad_input!(
            "a map is an array of rows, and a row is a string or an array of one or more symbols",
            "write it like [[0,0],[0,1]]"
        )
        .at(place(row, item))
    };
    let string = |raw: &RawValue| serde_json::from_str::<String>(raw.get()).ok();
    match (string(array), serde_json::from_str::<Vec<&RawValue>>(array.get())) {
        (Some(text), _) if !text.is_empty() => {
            check_cells(text.chars().count())?;
            let owned = |cell: Field| Field::new(cell.text.into_owned(), cell.column);
            Ok(characters(&text, 1).map(owned).collect())
        }
        (_, Ok(items)) if !items.is_empty() => (items.into_iter().zip(1..))
            .map(|(item, at)| match item.get().as_bytes()[0] {
                b'[' | b'{' => Err(misshapen(at)),
                b'"' => string(item).map(|text| Field::new(text, at)).ok_or_else(|| misshapen(at)),
                _ => Ok(Field::new(item.get().to_owned(), at)),
            })
            .collect(),
        _ => Err(misshapen(1)),
    }
}

/// An item of an array. Both count from 1.
pub fn place(array: usize, item: usize) -> Place {
    Place::Other(format!("array {array}, item {item}"))
}
