//! A file for a table of solutions. It is written whole, or not at all.

use std::path::Path;

use super::args::Ask;
use super::destination::{FileKind, inputs};
use super::host;
use crate::base::{Decimal, Result};
use crate::io::{Rows, Solution};
use crate::run::Budget;

pub struct TableFile<'a> {
    path: &'a Path,
    kind: FileKind,
    budget: Budget,
    rows: Rows,
    text: String,
}

impl<'a> TableFile<'a> {
    /// `None` if the name asks for no table.
    pub fn asked(path: &'a Path, ask: &Ask) -> Option<Result<Self>> {
        let (kind, rows) = match path.extension()?.to_ascii_lowercase().to_str()? {
            "csv" => (FileKind::Csv, Rows::csv()),
            "json" => (FileKind::Json, Rows::json()),
            _ => return None,
        };
        let options = host::check(path, kind, &inputs(ask)).and_then(|()| ask.resources.options());
        Some(options.map(|own| Self {
            path,
            kind,
            budget: Budget::new(own.memory),
            rows,
            text: String::new(),
        }))
    }

    pub fn add(&mut self, solution: &Solution, weight: Option<Decimal>) -> Result<()> {
        self.rows.write(solution, weight, &mut self.text);
        let advice = "ask for fewer, or write `--csv` > FILE, which holds none";
        self.budget.admit(2 * self.text.capacity()).map_err(|error| error.advise(advice))
    }

    pub fn save(mut self) -> Result<()> {
        self.text += self.rows.end();
        // Without the mark, Excel reads other letters in the machine's own encoding.
        if self.kind == FileKind::Csv && !self.text.is_ascii() {
            self.text.insert(0, '\u{feff}');
        }
        if self.text.is_empty() {
            Ok(())
        } else {
            host::save(self.path, self.kind, self.text.as_bytes())
        }
    }
}
