//! What a file that a command will write is checked against: its kind, and the files that are read.

use std::ffi::OsStr;
use std::fmt;

use super::args::Ask;
use crate::model::looks_like_size;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Svg,
    Png,
    Pdf,
    Certificate,
    Set,
    /// Tables of solutions.
    Csv,
    Json,
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Svg => "an SVG picture",
            Self::Png => "a PNG picture",
            Self::Pdf => "a PDF document",
            Self::Certificate => "a certificate",
            Self::Set => "a saved set",
            Self::Csv | Self::Json => "a table of solutions",
        })
    }
}

/// The files that a question is read from.
pub fn inputs(ask: &Ask) -> Vec<&OsStr> {
    let board = Some(&*ask.board).filter(|name| !name.to_str().is_some_and(looks_like_size));
    let others = ask.weights.iter().chain(&ask.within).chain(&ask.except);
    board.into_iter().chain(others.map(|name| &**name)).collect()
}
