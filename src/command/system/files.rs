//! Standard input and output, and files. A failure to write loses no older file.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::path::Path;

use super::Terminal;
use crate::command::failure::Failure;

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
pub fn stream(text: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::silent(0),
        _ => Failure::bad_input(format!("cannot write to standard output: {error}")),
    })
}

/// Refuses a place that plainly cannot be written, before any work is done for it.
pub fn check_folder(path: &Path) -> Result<(), Failure> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if path.is_dir() {
        Err(unwritable(path, "it is a folder"))
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        Err(unwritable(path, "its folder does not exist"))
    } else {
        Ok(())
    }
}

/// Replaces a file only once all of the new one is written. A link or a device is written through.
pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
        return fs::write(path, contents).map_err(|error| unwritable(path, error));
    }
    let draft = path.with_added_extension(format!("{}.part", std::process::id()));
    fs::write(&draft, contents).and_then(|()| fs::rename(&draft, path)).map_err(|error| {
        let _ = fs::remove_file(&draft);
        unwritable(path, error)
    })
}

fn unwritable(path: &Path, why: impl std::fmt::Display) -> Failure {
    Failure::bad_input(format!("cannot write {}: {why}; name another file", path.display()))
}
