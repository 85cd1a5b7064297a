//! Solutions as `list --json` writes them, a drawn cut, or a printed array.

use serde_json::{Deserializer, Value};

use super::legend::whole_number;
use super::{Encoding, drawn_cut, printed_array, text};
use crate::base::{Place, Result, bad_input, refuse_if};
use crate::model::{AXES, Cell, Grid};
use crate::problem::{Form, Problem, Shape, checked};

const WAY_OUT: &str = "give a line that list --json prints";

/// Each is settled, and a solution of the problem.
pub fn solutions(bytes: &[u8], problem: &Problem) -> Result<Vec<Form>> {
    let written = Encoding::default().decode(bytes)?;
    let text = text::tidied(&written);
    let checked = |form| checked(problem, form);
    // The names of vertices are taken to the letter.
    let json = text::unfenced(if problem.grid.network().is_some() { &written } else { &text });
    if !json.trim_start().starts_with(['{', '[']) {
        return match problem.shape {
            _ if problem.shape.is_cut() && problem.grid.is_plain() => {
                Ok(vec![checked(drawn_cut::read(&text, &problem.grid)?)?])
            }
            _ if json.trim().is_empty() => Err(bad_input!("it is empty", "{WAY_OUT}")),
            Shape::Values(_) if problem.grid.network().is_none() => {
                Ok(vec![checked(form(&printed_array::rows(&text, &problem.grid)?, problem)?)?])
            }
            _ => Err(bad_input!("it is not JSON", "{WAY_OUT}")),
        };
    }
    let mut values = Deserializer::from_str(&json).into_iter::<Value>();
    let (mut forms, mut start) = (Vec::new(), 0);
    while let Some(value) = values.next() {
        let value = value.map_err(|error| bad_input!("{error}", "{WAY_OUT}"))?;
        let line = || {
            let before = json.len() - json[start..].trim_start().len();
            json[..before].matches('\n').count() + 1
        };
        // `jq --slurp` gathers the lines into an array.
        let gathered = value.as_array().filter(|items| items.first().is_some_and(Value::is_object));
        for value in gathered.map_or(std::slice::from_ref(&value), Vec::as_slice) {
            let form = form(value, problem).and_then(checked);
            forms.push(form.map_err(|error| error.at_line(line()))?);
        }
        start = values.byte_offset();
    }
    Ok(forms)
}

fn form(value: &Value, problem: &Problem) -> Result<Form> {
    let value = value.get("solution").unwrap_or(value);
    let (shape, grid) = (&problem.shape, &problem.grid);
    let key = match shape {
        Shape::Values(_) => "values",
        _ if shape.is_cut() || shape.tiling().is_some() => "parts",
        _ if shape.is_edge_set() => "edges",
        _ => "cells",
    };
    let (value, missing) =
        (value.get(key).unwrap_or(value), || bad_input!("it has no \"{key}\"", "{WAY_OUT}"));
    let is_matrix = matches!(key, "values" | "parts");
    let matrix = |entries: Vec<&Value>| match shape {
        Shape::Values(_) => values(&entries, grid),
        _ => parts(&entries, grid),
    };
    if let (true, Some(network)) = (is_matrix, grid.network()) {
        let by_name = value.as_object().ok_or_else(missing)?;
        by_name.keys().try_for_each(|name| network.find(name).map(drop))?;
        let values = network.names.iter().map(|name| by_name.get(name).unwrap_or(&Value::Null));
        return matrix(values.collect());
    }
    let items = value.as_array().ok_or_else(missing)?;
    if is_matrix {
        let mut items = Vec::from_iter(items);
        // Layers are arrays of rows.
        while items.first().is_some_and(|first| first[0].is_array()) {
            items = items
                .into_iter()
                .flat_map(|own| own.as_array().map_or(std::slice::from_ref(own), Vec::as_slice))
                .collect();
        }
        let full = items.iter().map(|row| row.as_array().filter(|row| row.len() == grid.cols));
        let Some(rows) = full.collect::<Option<Vec<_>>>().filter(|rows| rows.len() == grid.rows)
        else {
            let size = grid.axes();
            let what = bad_input!("\"{key}\" is not a matrix of the board's shape, {size}");
            return Err(what.advise(WAY_OUT));
        };
        return matrix(rows.into_iter().flatten().collect());
    }
    if shape.is_edge_set() {
        let edge = |(item, at): (&Value, usize)| match item.as_array().map(Vec::as_slice) {
            Some([a, b]) => Ok([cell(a, at, grid)?, cell(b, at, grid)?]),
            _ => Err(bad_input!("edge {at} is not a pair of cells", "{WAY_OUT}")),
        };
        return items.iter().zip(1..).map(edge).collect::<Result<_>>().map(Form::Edges);
    }
    let mut cells: Vec<usize> =
        items.iter().zip(1..).map(|(item, at)| cell(item, at, grid)).collect::<Result<_>>()?;
    if *shape == Shape::Cycle && cells.len() > 1 && cells.first() == cells.last() {
        cells.pop();
    }
    Ok(if shape.is_cell_set() { Form::Region(cells) } else { Form::Cells(cells) })
}

/// `at` counts the items, from 1.
fn cell(item: &Value, at: usize, grid: &Grid) -> Result<usize> {
    if let Some(network) = grid.network() {
        return network.find(&item.as_str().map_or_else(|| item.to_string(), String::from));
    }
    let pair: Option<Vec<i64>> = item.as_array().and_then(|pair| pair.iter().map(whole).collect());
    let axes = grid.axes();
    let Some(given) = pair.filter(|own| own.len() == axes.present().count()) else {
        let form =
            Vec::from_iter(axes.present().map(|axis| ["row", "col", "depth", "layer"][axis]))
                .join(",");
        return Err(bad_input!("cell {at} is not [{form}]", "{WAY_OUT}"));
    };
    let mut place = [None; AXES];
    axes.present().zip(&given).for_each(|(axis, &own)| place[axis] = Some(own));
    grid.locate(Cell::at(place, axes.has), Place::Other(crate::base::json(&given)))
}

/// From an entry for each cell.
fn values(entries: &[&Value], grid: &Grid) -> Result<Form> {
    let value = |(cell, entry): (usize, &&Value)| {
        let number = whole(entry).and_then(|number| number.try_into().ok());
        refuse_if!(
            number.is_none() && !entry.is_null(),
            "the value of {} is neither a whole number within 2^31 of 0 nor null",
            "{WAY_OUT}",
            grid.name(cell)
        );
        Ok(number)
    };
    entries.iter().enumerate().map(value).collect::<Result<_>>().map(Form::Values)
}

/// The same. Each piece is named after its first cell, whatever its number.
fn parts(entries: &[&Value], grid: &Grid) -> Result<Form> {
    let mut names = hashbrown::HashMap::new();
    let part = |(cell, value): (usize, &Value)| match (value, whole(value)) {
        (Value::Null, _) => Ok(None),
        (_, Some(name)) => Ok(Some(*names.entry(name).or_insert(cell as u32))),
        _ => Err(bad_input!(
            "the piece of {} is neither a whole number nor null",
            "{WAY_OUT}",
            grid.name(cell)
        )),
    };
    entries.iter().copied().enumerate().map(part).collect::<Result<_>>().map(Form::Parts)
}

/// Other programs write 1 as `1.0` or `"1"`.
fn whole(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| whole_number(value.to_string().trim_matches('"')))
}
