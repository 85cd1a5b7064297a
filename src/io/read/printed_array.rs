//! An array as a plain matrix, or as `list` draws it.

use serde_json::Value;

use super::rows::{characters, columns, words};
use super::{Legend, lines};
use crate::base::Result;
use crate::model::Grid;

/// Its rows as JSON would give them, with any entry that is no number left as text.
pub fn rows(text: &str, grid: &Grid) -> Result<Value> {
    let cols = grid.cols;
    let (legend, text) = (Legend::default(), text.replace('|', " "));
    let mut lines = lines::split(&text, &legend)?;
    lines.retain(|line| !line.text.chars().all(|mark| "+- ".contains(mark)));
    // A caption such as #7 could be a row, too.
    if lines.len() == grid.rows + 1 && lines[0].text.split_whitespace().count() == 1 {
        lines.drain(..usize::from(lines[0].text.trim().starts_with('#')));
    }
    // Among shaded cells, a number is a clue.
    let is_shaded = text.contains(['■', '·', 'o', '.']) && !text.contains(".0");
    let entry = |text: &str| match text.split(['(', ')']).find(|part| !part.is_empty()) {
        None | Some("null") => Value::Null,
        Some(text) if text.chars().all(|mark| mark == '#') => Value::Null,
        Some(text) if is_shaded && text.starts_with(['■', 'o']) => 1.into(),
        Some(text) if is_shaded && ("·.".contains(text) || text.parse::<i64>().is_ok()) => {
            0.into()
        }
        Some(text) => text.into(),
    };
    let row = |text: &str| {
        let mut fields: Vec<_> = columns(text).collect();
        if fields.len() != cols {
            fields = words(text, &legend).collect();
        }
        if fields.len() == 1 && cols > 1 {
            fields = characters(text.trim(), 1).collect();
        }
        fields.iter().map(|field| entry(&field.text)).collect::<Value>()
    };
    Ok(lines.iter().map(|line| row(line.text)).collect())
}
