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

/// Gives whether the name asks for a table. Nothing is written if it does not.
pub fn save_table(path: &Path, solutions: &[Solution]) -> Result<bool> {
    let Some(mut table) = TableFile::new(path, None) else { return Ok(false) };
    solutions.iter().try_for_each(|solution| table.add(solution, None))?;
    table.save().map(|()| true)
}

impl<'a> TableFile<'a> {
    /// `None` if the name asks for no table.
    fn new(path: &'a Path, memory: Option<u64>) -> Option<Self> {
        let (kind, rows) = match path.extension()?.to_ascii_lowercase().to_str()? {
            "csv" => (FileKind::Csv, Rows::csv()),
            "json" => (FileKind::Json, Rows::json()),
            _ => return None,
        };
        Some(Self { path, kind, budget: Budget::new(memory), rows, text: String::new() })
    }

    /// The table of a command, if it names one. A place that will not do is refused before any work.
    pub fn asked(path: Option<&'a Path>, ask: &Ask) -> Result<Option<Self>> {
        let memory = ask.resources.options()?.memory;
        let table = path.and_then(|path| Self::new(path, memory));
        table.map(|own| host::check(own.path, own.kind, &inputs(ask)).map(|()| own)).transpose()
    }

    pub fn add(&mut self, solution: &Solution, weight: Option<Decimal>) -> Result<()> {
        self.rows.write(solution, weight, &mut self.text);
        let advice = "ask for fewer, or write `--csv` > FILE, which holds none";
        self.budget.admit(2 * self.text.capacity()).map_err(|error| error.instead(advice))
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
