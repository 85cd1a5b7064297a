//! A browser has no files to replace.

use std::io::{self, ErrorKind};
use std::path::Path;

pub struct Replacement(io::Sink);

impl Replacement {
    pub fn of(_: &Path) -> io::Result<Self> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn file(&mut self) -> &mut io::Sink {
        &mut self.0
    }

    pub fn commit(self) -> io::Result<()> {
        Ok(())
    }
}

pub fn remove_drafts_of(_: &Path) {}
