//! Solutions as one long table, with a row for each cell or edge of each.

use super::Solution;
use crate::base::Decimal;
use crate::problem::Form;

/// Writes solutions one after another, numbered from 0, in a table such as `plan,vertex,district`.
#[derive(Clone, Debug)]
pub struct Rows {
    as_json: bool,
    solutions: u64,
    has_rows: bool,
}

impl Rows {
    /// As CSV, with a line of headings.
    pub fn csv() -> Self {
        Self { as_json: false, solutions: 0, has_rows: false }
    }

    /// As a JSON array, with an object for each row.
    pub fn json() -> Self {
        Self { as_json: true, ..Self::csv() }
    }

    /// Adds the rows of a solution to `text`. All must be of one question, and all have a weight or none.
    pub fn write(&mut self, solution: &Solution, weight: Option<Decimal>, text: &mut String) {
        let (problem, grid) = (&solution.problem, &solution.problem.grid);
        let place = |cell: usize| match grid.network() {
            Some(_) if self.as_json => vec![problem.cell_names().of(cell).into()],
            Some(network) => vec![field(&network.names[cell])],
            None => grid.axes().coordinates(cell).iter().map(usize::to_string).collect(),
        };
        let with =
            |cell: usize, number: &dyn ToString| [place(cell), vec![number.to_string()]].concat();
        let (last, rows): (_, Vec<Vec<String>>) = match &solution.form {
            Form::Cells(cells) => (
                "step",
                (0..).zip(cells).map(|(step, &cell): (usize, _)| with(cell, &step)).collect(),
            ),
            Form::Region(cells) => ("", cells.iter().map(|&cell| place(cell)).collect()),
            Form::Edges(edges) => ("", edges.iter().map(|edge| edge.map(place).concat()).collect()),
            Form::Parts(parts) => (
                if problem.shape.is_cut() { "district" } else { "tile" },
                grid.open_cells().filter_map(|cell| Some(with(cell, &parts[cell]?))).collect(),
            ),
            form @ Form::Values(_) => {
                ("value", grid.open_cells().map(|cell| with(cell, &form.value(cell))).collect())
            }
        };
        let mut headings = vec![if problem.shape.is_cut() { "plan" } else { "solution" }];
        let axes = |names: [&'static str; 4]| grid.axes().present().map(move |axis| names[axis]);
        let from = || axes(["row", "col", "depth", "layer"]);
        headings.extend(match (grid.network(), &solution.form) {
            (Some(_), Form::Edges(_)) => vec!["source", "target"],
            (Some(_), _) => vec!["vertex"],
            (None, Form::Edges(_)) => {
                from().chain(axes(["to_row", "to_col", "to_depth", "to_layer"])).collect()
            }
            (None, _) => from().collect(),
        });
        headings.extend(
            [last, weight.map_or("", |_| "weight")].into_iter().filter(|own| !own.is_empty()),
        );
        if self.solutions == 0 && !self.as_json {
            *text += &(headings.join(",") + "\n");
        }
        for row in rows {
            let fields = [self.solutions.to_string()]
                .into_iter()
                .chain(row)
                .chain(weight.map(|own| own.to_string()));
            if self.as_json {
                let entries =
                    headings.iter().zip(fields).map(|(key, value)| format!("\"{key}\":{value}"));
                *text += &format!(
                    "{}\n{{{}}}",
                    if self.has_rows { ',' } else { '[' },
                    Vec::from_iter(entries).join(",")
                );
            } else {
                *text += &(Vec::from_iter(fields).join(",") + "\n");
            }
            self.has_rows = true;
        }
        self.solutions += 1;
    }

    /// What follows the last row.
    pub fn end(&self) -> &'static str {
        match (self.as_json, self.has_rows) {
            (false, _) => "",
            (true, false) => "[]\n",
            (true, true) => "\n]\n",
        }
    }
}

/// A name that a spreadsheet would take for a formula gets an apostrophe.
fn field(name: &str) -> String {
    let is_negative = name.strip_prefix('-').is_some_and(|rest| rest.parse::<u64>().is_ok());
    let is_formula =
        name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with(['\t', '\r']);
    format!(
        "\"{}{}\"",
        if is_formula && !is_negative { "'" } else { "" },
        name.replace('"', "\"\"")
    )
}
