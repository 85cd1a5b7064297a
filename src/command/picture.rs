//! A file for a drawing, in the format that its name asks for.

use std::path::Path;

use crate::command::failure::Failure;
use crate::command::host::{self, png};

pub struct Picture<'a> {
    path: &'a Path,
    is_png: bool,
}

impl<'a> Picture<'a> {
    /// Refuses a name that will not do, before any work is done for it.
    pub fn new(path: &'a Path) -> Result<Self, Failure> {
        let has =
            |format: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(format));
        if !has("svg") && !has("png") {
            return Err(Failure::bad_input(format!(
                "--output {}: name a file that ends in .svg or .png; for text, write > FILE",
                path.display()
            )));
        }
        host::check_folder(path)?;
        Ok(Self { path, is_png: has("png") })
    }

    pub fn save(&self, svg: &str) -> Result<(), Failure> {
        if self.is_png { host::save(self.path, png(svg)?) } else { host::save(self.path, svg) }
    }
}
