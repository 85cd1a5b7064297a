//! Finds what an argument names: a size, a file or standard input.

use std::ffi::OsStr;
use std::io::Read;
use std::path::Path;

use crate::internal::{MAX_FILE_BYTES, looks_like_size, looks_like_url};
use crate::{Board, Family};

use crate::command::args::Ask;
use crate::command::failure::Failure;
use crate::command::host::{self, Terminal};

/// There is at least one.
pub fn boards(ask: &Ask, terminal: &Terminal) -> Result<Vec<Board>, Failure> {
    let Ask { family, board: name, legend, format, .. } = ask;
    if let Some(size) = name.to_str().filter(|name| looks_like_size(name)) {
        if legend.is_some() || format.is_some() {
            return Err(Failure::bad_input(format!(
                "{} means nothing for the size {size}; leave it out, or write ./{size} for a file \
                 of that name",
                if legend.is_some() { "--legend" } else { "--format" }
            )));
        }
        return Ok(vec![Board::from_size(size)?]);
    }
    let parse =
        |text: &[u8]| Board::read(text, *family, &legend.clone().unwrap_or_default(), *format);
    if let Some(url) = name.to_str().filter(|name| looks_like_url(name)) {
        if !matches!(family, Family::Goishi | Family::Numberlink) {
            return Err(Failure::bad_input(format!(
                "a URL is a board only for goishi and numberlink, not for {family}; give a size or a map"
            )));
        }
        return Ok(parse(url.as_bytes())?);
    }
    let way_out = "a board is a size such as 9x9, a file that holds a map, or - for standard input";
    let (source, bytes) = read(name, MAX_FILE_BYTES, way_out, terminal)?;
    parse(&bytes).map_err(|error| Failure::from(error).within(&source))
}

/// Reads the file of a flag, of which standard input can be only one.
pub fn beside(
    ask: &Ask,
    (flag, name): (&str, &OsStr),
    terminal: &Terminal,
) -> Result<(String, Vec<u8>), Failure> {
    let has_weights = flag != "--weights" && ask.weights().is_some_and(|own| own == "-");
    if name == "-" && (ask.board == "-" || has_weights) {
        return Err(Failure::bad_input(format!(
            "{flag} -: standard input holds the {} already; put one of them in a file",
            if has_weights { "weights" } else { "board" }
        )));
    }
    read(name, MAX_FILE_BYTES, &format!("{flag} takes a file, or - for standard input"), terminal)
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
    let source =
        if name == "-" { "standard input".into() } else { Path::new(name).display().to_string() };
    let outcome = host::open(name, terminal)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    match outcome {
        Ok(_) => Ok((source, bytes)),
        Err(error) => Err(Failure::bad_input(format!("cannot read {source}: {error}; {way_out}"))),
    }
}
