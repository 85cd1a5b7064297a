//! Maps as nested arrays, `[[1,0],[0,2]]`, or as an array of rows, `["S.", ".E"]`.

use serde_json::Value;

use super::lines::Line;
use super::rows::{Field, Place, Row, characters};
use super::{Legend, check_cells};
use crate::error::{Error, Result};

pub fn begins(lines: &[Line], legend: &Legend) -> bool {
    lines.first().is_some_and(|line| line.text.trim_start().starts_with('[')) && !legend.knows('[')
}

pub fn rows(lines: &[Line], legend: &Legend) -> Result<Vec<Row<'static>>> {
    // Each line keeps its number, so that the parser's places are the file's.
    let (mut text, mut number) = (String::new(), 1);
    for line in lines {
        text.extend(std::iter::repeat_n('\n', line.number - number));
        text.push_str(line.text);
        number = line.number;
    }
    check_cells(text.matches(',').count())?;
    if !text.contains('"') && !legend.knows('\'') {
        // As Python prints it.
        text = text.replace('\'', "\"");
    }
    if !legend.knows(']') {
        blank_trailing_commas(&mut text);
    }
    let arrays: Vec<Value> = serde_json::from_str(&text).map_err(|error| {
        Error::bad_input(format!(
            "the map begins like JSON but is not: {error}; write it like [[0,0],[0,1]]"
        ))
    })?;
    let mut total = 0;
    let row = |(array, number): (Value, usize)| {
        total += array.as_str().map_or(0, |text| text.chars().count());
        check_cells(total)?;
        Ok(Row { number, is_json: true, cells: cells(array, number)? })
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

fn cells(array: Value, row: usize) -> Result<Vec<Field<'static>>> {
    let misshapen = |item| {
        Error::bad_input(format!(
            "{}: a map is an array of rows, and a row is a string or an array of one or more \
             symbols; write it like [[0,0],[0,1]]",
            Place::Json { row, item }
        ))
    };
    let field = |text: String, column| Field { text: text.into(), column };
    match array {
        Value::String(text) if !text.is_empty() => Ok(characters(&text, 1)
            .map(|cell| field(cell.text.into_owned(), cell.column))
            .collect()),
        Value::Array(items) if !items.is_empty() => (items.into_iter().zip(1..))
            .map(|(item, at)| match item {
                Value::String(text) => Ok(field(text, at)),
                Value::Array(_) | Value::Object(_) => Err(misshapen(at)),
                scalar => Ok(field(scalar.to_string(), at)),
            })
            .collect(),
        _ => Err(misshapen(1)),
    }
}
