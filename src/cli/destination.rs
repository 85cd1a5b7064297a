//! A file that a command will write, checked before any work is done for it.

use std::ffi::OsStr;
use std::fmt;
use std::path::Path;

use super::args::Ask;
use crate::base::Result;
use crate::cli::host;
use crate::model::looks_like_size;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Svg,
    Png,
    Certificate,
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Svg => "an SVG picture",
            Self::Png => "a PNG picture",
            Self::Certificate => "a certificate",
        })
    }
}

pub struct Destination<'a> {
    path: &'a Path,
    kind: FileKind,
}

impl<'a> Destination<'a> {
    /// `inputs` name the files that the command reads, with `-` for standard input.
    pub fn new(path: &'a Path, kind: FileKind, inputs: &[&OsStr]) -> Result<Self> {
        host::check(path, kind, inputs).map(|()| Self { path, kind })
    }

    pub fn save(&self, text: &str) -> Result<()> {
        host::save(self.path, self.kind, text)
    }
}

/// The files that a question is read from.
pub fn inputs(ask: &Ask) -> Vec<&OsStr> {
    let board = Some(&*ask.board).filter(|name| !name.to_str().is_some_and(looks_like_size));
    board.into_iter().chain(ask.weights.as_deref()).collect()
}
