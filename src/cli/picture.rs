//! A file for a drawing, in the format that its name asks for.

use std::cell::OnceCell;
use std::ffi::OsStr;
use std::path::Path;

use super::args::Ask;
use super::destination::{FileKind, inputs};
use super::host;
use crate::Solution;
use crate::base::units::bytes;
use crate::base::{Place, Result, bad_input, over_limit, refuse_if};
use crate::io::{Book, check_sheet};
use crate::run::Budget;

/// A solution takes less memory than its drawing does, and both are held.
const BYTES_PER_BYTE_DRAWN: f64 = 2.0;

pub struct Picture<'a> {
    path: &'a Path,
    kind: FileKind,
    budget: Budget,
    bytes_per_drawing: OnceCell<f64>,
}

impl<'a> Picture<'a> {
    /// Refuses a name that will not do, before any work is done for it.
    pub fn new(path: &'a Path) -> Result<Self> {
        Self::within(path, &[], None)
    }

    /// The picture of a command, if it names one. The command may read one more file than `ask` names.
    pub(super) fn asked(
        path: Option<&'a Path>,
        ask: &Ask,
        one_more: Option<&OsStr>,
    ) -> Result<Option<Self>> {
        let read: Vec<_> = inputs(ask).into_iter().chain(one_more).collect();
        path.map(|path| Self::within(path, &read, ask.resources.options()?.memory)).transpose()
    }

    fn within(path: &'a Path, inputs: &[&OsStr], memory: Option<u64>) -> Result<Self> {
        let kind = match path.extension().map(OsStr::to_ascii_lowercase) {
            Some(format) if format == "svg" => FileKind::Svg,
            Some(format) if format == "png" => FileKind::Png,
            Some(format) if format == "pdf" => FileKind::Pdf,
            _ => {
                let fault = bad_input!(
                    "name a file that ends in .svg, .png or .pdf",
                    "for text, write > FILE"
                );
                return Err(fault.at(Place::flag("output", path.display())));
            }
        };
        host::check(path, kind, inputs)?;
        Ok(Self { path, kind, budget: Budget::new(memory), bytes_per_drawing: OnceCell::new() })
    }

    /// Refuses a sheet of so many solutions, each drawn in so many ways, past the limits or the budget.
    pub(super) fn admit(&self, like: &Solution, solutions: u64, ways: u8) -> Result<()> {
        check_sheet(like, solutions.try_into().unwrap_or(usize::MAX))?;
        let each = || BYTES_PER_BYTE_DRAWN * like.to_svg().len() as f64;
        let need = || solutions as f64 * f64::from(ways) * self.bytes_per_drawing.get_or_init(each);
        if solutions < 2 || self.budget.holds(need()) {
            return Ok(());
        }
        Err(over_limit!(
            "a sheet of {solutions} would need about {} of memory, past the budget of {}",
            "raise `--memory`, or ask for fewer",
            bytes(Budget::peak(need())),
            bytes(self.budget.bytes() as f64)
        ))
    }

    pub fn is_pdf(&self) -> bool {
        self.kind == FileKind::Pdf
    }

    pub fn save_book(&self, book: &Book) -> Result<()> {
        refuse_if!(!self.is_pdf(), "a book is a PDF", "name a file that ends in .pdf");
        host::save_book(self.path, book)
    }

    pub fn save(&self, svg: &str) -> Result<()> {
        host::save(self.path, self.kind, svg.as_bytes())
    }
}
