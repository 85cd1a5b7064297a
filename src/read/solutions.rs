//! Solutions as `list --json` writes them, or a drawn cut.

use serde_json::{Deserializer, Value};

use super::legend::whole_number;
use super::{drawn_cut, text_within_limit};
use crate::board::Cell;
use crate::error::{Error, Result};
use crate::problem::{Problem, Shape, locate};
use crate::solution::{Form, checked};

const WAY_OUT: &str = "give a line that list --json prints";

/// Each is settled, and a solution of the problem.
pub fn solutions(bytes: &[u8], problem: &Problem) -> Result<Vec<Form>> {
    let text = text_within_limit(bytes)?;
    let checked = |form| checked(problem, form);
    // Chats put fences round a paste. Their lines stay, so that the others keep their numbers.
    let unfenced = |line| if str::trim_start(line).starts_with("```") { "" } else { line };
    let json = text.lines().map(unfenced).collect::<Vec<_>>().join("\n");
    if !json.trim_start().starts_with(['{', '[']) {
        return match problem.shape {
            Shape::Cut => Ok(vec![checked(drawn_cut::read(&text, &problem.grid)?)?]),
            _ if json.trim().is_empty() => Err(Error::bad_input(format!("it is empty; {WAY_OUT}"))),
            _ => Err(Error::bad_input(format!("it is not JSON; {WAY_OUT}"))),
        };
    }
    let mut values = Deserializer::from_str(&json).into_iter::<Value>();
    let (mut forms, mut start) = (Vec::new(), 0);
    while let Some(value) = values.next() {
        let value = value.map_err(|error| Error::bad_input(format!("{error}; {WAY_OUT}")))?;
        let line = || {
            let before = json.len() - json[start..].trim_start().len();
            format!("line {}", json[..before].matches('\n').count() + 1)
        };
        // `jq --slurp` gathers the lines into an array.
        let gathered = value.as_array().filter(|items| items.first().is_some_and(Value::is_object));
        for value in gathered.map_or(std::slice::from_ref(&value), Vec::as_slice) {
            forms.push(form(value, problem).and_then(checked).map_err(|error| error.at(line()))?);
        }
        start = values.byte_offset();
    }
    Ok(forms)
}

fn form(value: &Value, problem: &Problem) -> Result<Form> {
    let value = value.get("solution").unwrap_or(value);
    let key = if problem.shape == Shape::Cut { "parts" } else { "cells" };
    let items = value.get(key).unwrap_or(value).as_array();
    let items = items.ok_or_else(|| Error::bad_input(format!("it has no \"{key}\"; {WAY_OUT}")))?;
    if problem.shape == Shape::Cut {
        return parts(items, problem);
    }
    let cell = |(at, item): (usize, &Value)| {
        let pair: Option<Vec<i64>> =
            item.as_array().and_then(|pair| pair.iter().map(whole).collect());
        let Some(&[row, col]) = pair.as_deref() else {
            return Err(Error::bad_input(format!("cell {} is not [row,col]; {WAY_OUT}", at + 1)));
        };
        locate(&problem.grid, Cell::new(row, col), &format!("[{row},{col}]"))
    };
    let mut cells: Vec<usize> = items.iter().enumerate().map(cell).collect::<Result<_>>()?;
    if problem.shape == Shape::Cycle && cells.len() > 1 && cells.first() == cells.last() {
        cells.pop();
    }
    Ok(Form::Cells(cells))
}

fn parts(rows: &[Value], problem: &Problem) -> Result<Form> {
    let (height, width) = (problem.grid.rows, problem.grid.cols);
    let full = rows.iter().map(|row| row.as_array().filter(|row| row.len() == width));
    let Some(rows) = full.collect::<Option<Vec<_>>>().filter(|rows| rows.len() == height) else {
        return Err(Error::bad_input(format!(
            "\"parts\" is not a matrix of the board's shape, {height}x{width}; {WAY_OUT}"
        )));
    };
    let mut names = hashbrown::HashMap::new();
    let part = |(cell, value): (usize, &Value)| match (value, whole(value)) {
        (Value::Null, _) => Ok(None),
        (_, Some(name)) => {
            // Any more than two are as wrong as three.
            let next = names.len().min(2) as u32;
            Ok(Some(*names.entry(name).or_insert(next)))
        }
        _ => Err(Error::bad_input(format!(
            "the piece of {} is neither a whole number nor null; {WAY_OUT}",
            problem.grid.name(cell)
        ))),
    };
    rows.into_iter().flatten().enumerate().map(part).collect::<Result<_>>().map(Form::Parts)
}

/// Other programs write 1 as `1.0` or `"1"`.
fn whole(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| whole_number(value.to_string().trim_matches('"')))
}
