//! A solution as JSON. It is written by hand because `list` spends most of its time here.

use super::Solution;
use crate::problem::Form;

impl Solution {
    #[doc(hidden)]
    pub fn write_json(&self, json: &mut String) {
        let (mut digits, names) = (itoa::Buffer::new(), self.problem.cell_names());
        json.push('{');
        if let Some(index) = &self.index {
            json.push_str("\"index\":\"");
            match index.to_u64() {
                Some(index) => json.push_str(digits.format(index)),
                None => json.push_str(&index.to_string()),
            }
            json.push_str("\",");
        }
        match &self.form {
            Form::Cells(cells) | Form::Region(cells) => {
                json.push_str("\"cells\":");
                names.write_array(json, cells);
            }
            Form::Edges(edges) => {
                json.push_str("\"edges\":");
                write_all(json, "[]", edges, |json, edge| names.write_array(json, edge));
            }
            Form::Parts(parts) => {
                self.write_matrix(json, "parts", &|cell| parts[cell].map(i64::from))
            }
            Form::Values(values) => {
                self.write_matrix(json, "values", &|cell| values[cell].map(i64::from))
            }
        }
        if let Some(closed) = self.is_closed() {
            json.push_str(if closed { ",\"closed\":true" } else { ",\"closed\":false" });
        }
        if let Some(paths) = self.labelled_paths() {
            json.push_str(",\"paths\":");
            write_all(json, "{}", paths, |json, (label, cells)| {
                json.push_str(&format!("{}:", serde_json::Value::from(label)));
                names.write_array(json, &cells);
            });
        }
        json.push('}');
    }

    /// On a graph, it is an object by name.
    #[inline(always)]
    fn write_matrix(&self, json: &mut String, key: &str, entry: &impl Fn(usize) -> Option<i64>) {
        let (mut digits, names, grid) =
            (itoa::Buffer::new(), self.problem.cell_names(), &self.problem.grid);
        json.extend(["\"", key, "\":"]);
        let mut write = |json: &mut String, cell: usize| {
            json.push_str(entry(cell).map_or("null", |own| digits.format(own)))
        };
        if grid.network().is_some() {
            write_all(json, "{}", 0..grid.cols, |json, vertex| {
                json.extend([names.of(vertex), ":"]);
                write(json, vertex);
            });
        } else {
            let axes = grid.axes();
            let outer = Vec::from_iter(
                axes.present().filter(|&axis| axis > 1).map(|axis| axes.sides[axis]),
            );
            write_layers(json, &outer, 0, &mut |json, layer| {
                write_all(
                    json,
                    "[]",
                    layer * axes.sides[0]..(layer + 1) * axes.sides[0],
                    |json, row| {
                        write_all(json, "[]", row * grid.cols..(row + 1) * grid.cols, &mut write)
                    },
                )
            });
        }
    }
}

/// Nested arrays of these lengths, as the one at a place among its like.
fn write_layers(
    json: &mut String,
    sides: &[usize],
    at: usize,
    write: &mut dyn FnMut(&mut String, usize),
) {
    match sides {
        [] => write(json, at),
        [side, inner @ ..] => write_all(json, "[]", at * side..(at + 1) * side, |json, at| {
            write_layers(json, inner, at, write)
        }),
    }
}

#[inline(always)]
fn write_all<T>(
    json: &mut String,
    brackets: &str,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut String, T),
) {
    json.push_str(&brackets[..1]);
    for (at, item) in items.into_iter().enumerate() {
        if at > 0 {
            json.push(',');
        }
        write(json, item);
    }
    json.push_str(&brackets[1..]);
}
