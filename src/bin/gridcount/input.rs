//! Finds what an argument names: a size, a file or standard input.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use gridcount::internal::{MAX_FILE_BYTES, looks_like_size, looks_like_url};
use gridcount::{Board, Family, Legend};

use crate::failure::Failure;
use crate::terminal::Terminal;

pub fn board(
    family: Family,
    name: &OsStr,
    legend: Option<&Legend>,
    terminal: &Terminal,
) -> Result<Board, Failure> {
    if let Some(size) = name.to_str().filter(|name| looks_like_size(name)) {
        if legend.is_some() {
            return Err(Failure::bad_input(format!(
                "--legend means nothing for the size {size}; leave it out, or write ./{size} for \
                 a file of that name"
            )));
        }
        return Ok(Board::from_size(size)?);
    }
    let (default, is_goishi) = (Legend::default(), family == Family::Goishi);
    let legend = legend.unwrap_or(&default);
    if let Some(url) = name.to_str().filter(|name| looks_like_url(name)) {
        if !is_goishi {
            return Err(Failure::bad_input(format!(
                "a URL is a board only for goishi, not for {family}; give a size or a map"
            )));
        }
        return Ok(Board::from_stones(url, legend)?);
    }
    let way_out = "a board is a size such as 9x9, a file that holds a map, or - for standard input";
    let (source, bytes) = read(name, MAX_FILE_BYTES, way_out, terminal)?;
    let board =
        if is_goishi { Board::from_stones(bytes, legend) } else { Board::from_map(bytes, legend) };
    board.map_err(|error| Failure::from(error).within(&source))
}

/// What to call a file or standard input, and its bytes. It reads just past the limit, so that an
/// endless stream is refused too.
pub fn read(
    name: &OsStr,
    limit: usize,
    way_out: &str,
    terminal: &Terminal,
) -> Result<(String, Vec<u8>), Failure> {
    let mut bytes = Vec::new();
    let mut take = |source: &mut dyn Read| source.take(limit as u64 + 1).read_to_end(&mut bytes);
    let (source, outcome) = if name == "-" {
        if io::stdin().is_terminal() {
            terminal.note("type or paste it, then press Ctrl-D on an empty line");
        }
        ("standard input".into(), take(&mut io::stdin()))
    } else {
        (
            Path::new(name).display().to_string(),
            File::open(name).and_then(|mut file| take(&mut file)),
        )
    };
    match outcome {
        Ok(_) => Ok((source, bytes)),
        Err(error) => Err(Failure::bad_input(format!("cannot read {source}: {error}; {way_out}"))),
    }
}
