//! Finds the board that an argument names: a size, a file or standard input.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use gridcount::internal::{MAX_FILE_BYTES, looks_like_size};
use gridcount::{Board, Legend};

use crate::failure::Failure;
use crate::terminal::Terminal;

pub fn board(name: &OsStr, legend: Option<&Legend>, terminal: &Terminal) -> Result<Board, Failure> {
    if let Some(size) = name.to_str().filter(|name| looks_like_size(name)) {
        if legend.is_some() {
            return Err(Failure::bad_input(format!(
                "--legend means nothing for the size {size}; leave it out, or write ./{size} for \
                 a file of that name"
            )));
        }
        return Ok(Board::from_size(size)?);
    }
    let (source, bytes) = if name == "-" {
        if io::stdin().is_terminal() {
            terminal.note("type or paste the map, then press Ctrl-D on an empty line");
        }
        ("standard input".into(), read(io::stdin()))
    } else {
        (Path::new(name).display().to_string(), File::open(name).and_then(read))
    };
    let bytes = bytes.map_err(|error| {
        Failure::bad_input(format!(
            "cannot read {source}: {error}; a board is a size such as 9x9, a file that holds a \
             map, or - for standard input"
        ))
    })?;
    Board::from_map(bytes, legend.unwrap_or(&Legend::default()))
        .map_err(|error| Failure::from(error).within(&source))
}

/// Reads just past the limit, so that an endless stream is refused too.
fn read(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
