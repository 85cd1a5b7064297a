//! Standard input and output, and the files that are read.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read, Write};

use super::Terminal;
use crate::base::{Result, bad_input, error};

/// A file, or standard input for `-`.
pub fn open(name: &OsStr, terminal: &Terminal) -> io::Result<Box<dyn Read>> {
    if name != "-" {
        return Ok(Box::new(File::open(name)?));
    }
    if io::stdin().is_terminal() {
        terminal.note("type or paste it, then press Ctrl-D on an empty line");
    }
    Ok(Box::new(io::stdin()))
}

/// Prints a part of a list. A closed pipe is a failure with status 0: it ends the work, quietly.
pub fn stream(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => error!(Done, ""),
        _ => bad_input!("cannot write to standard output: {error}"),
    })
}
