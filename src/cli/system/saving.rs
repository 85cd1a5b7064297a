//! The files that are written. Only an earlier output of the same kind is ever written over.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use quick_xml::events::Event;
use same_file::Handle;

use super::png::Canvas;
use crate::base::{Error, Replacement, Result, bad_input, replace};
use crate::cli::destination::FileKind;
use crate::io::book::pdf;
use crate::io::{Book, SET_SIGNATURE};

/// The root of an SVG document is looked for this far in.
const PROLOGUE_BYTES: u64 = 1 << 16;

/// How the bytes get to a place.
enum WriteMethod {
    Replace,
    /// A device or a pipe.
    Through,
    /// The file that standard output or error goes to, which must not be taken from under it.
    Output,
    Error,
}

/// Refuses a place that cannot or must not be written, before any work is done for it.
pub fn check(path: &Path, kind: FileKind, inputs: &[&OsStr]) -> Result<()> {
    let open =
        |name: &&OsStr| if *name == "-" { Handle::stdin().ok() } else { handle(name.as_ref()) };
    if handle(path).is_some_and(|own| inputs.iter().filter_map(open).any(|input| input == own)) {
        return Err(unwritable(path, "this command reads it"));
    }
    let attempt = |way| match way {
        WriteMethod::Replace => Replacement::of(path).map(drop),
        _ => Ok(()),
    };
    way_to(path, kind).and_then(attempt).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => unwritable(path, "its folder does not exist"),
        _ => unwritable(path, error),
    })
}

pub fn check_book(book: &Book) -> Result<()> {
    book.check()
}

pub fn save_book(path: &Path, book: &Book) -> Result<()> {
    write_out(path, FileKind::Pdf, &book.to_pdf()?)
}

/// For a PNG or a PDF, the bytes are the SVG document to draw.
pub fn save(path: &Path, kind: FileKind, bytes: &[u8]) -> Result<()> {
    match kind {
        FileKind::Pdf => write_out(path, kind, &pdf::of_svg(&String::from_utf8_lossy(bytes))?),
        _ => write_out(path, kind, bytes),
    }
}

fn write_out(path: &Path, kind: FileKind, bytes: &[u8]) -> Result<()> {
    let drawing = (kind == FileKind::Png).then(|| String::from_utf8_lossy(bytes));
    let canvas = drawing.as_deref().map(Canvas::new).transpose()?;
    let write = |to: &mut dyn Write| {
        let mut to = BufWriter::new(to);
        match &canvas {
            Some(canvas) => canvas.write(&mut to)?,
            None => to.write_all(bytes)?,
        }
        to.flush()
    };
    // The place is looked at again, as the work may have taken days.
    let saved = way_to(path, kind).and_then(|way| match way {
        WriteMethod::Replace => {
            let mut draft = Replacement::of(path)?;
            write(draft.file()).and_then(|()| draft.commit())
        }
        WriteMethod::Through => write(&mut File::options().write(true).open(path)?),
        WriteMethod::Output => write(&mut io::stdout()),
        WriteMethod::Error => write(&mut io::stderr()),
    });
    saved.map_err(|error| unwritable(path, error))
}

/// One name for a file that may not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    replace::resolved(path).unwrap_or(path.into())
}

/// Only of a plain file: to open a pipe would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn way_to(path: &Path, kind: FileKind) -> io::Result<WriteMethod> {
    let is_folder = || Err(io::Error::other("it is a folder"));
    let found = match fs::metadata(path) {
        Err(_) if path.to_string_lossy().ends_with(std::path::is_separator) => return is_folder(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(WriteMethod::Replace),
        found => found?,
    };
    if !found.is_file() {
        return if found.is_dir() { is_folder() } else { Ok(WriteMethod::Through) };
    }
    let own = handle(path);
    let is_own = |stream: io::Result<Handle>| own.is_some() && stream.ok() == own;
    if is_own(Handle::stdout()) {
        return Ok(WriteMethod::Output);
    } else if is_own(Handle::stderr()) {
        return Ok(WriteMethod::Error);
    }
    // Opened for writing too, so that a file which is read-only is refused.
    let file = File::options().read(true).write(true).open(path)?;
    if found.len() > 0 && !holds(BufReader::new(file), kind) {
        return Err(io::Error::other(format!("it exists, and is not {kind} to write over")));
    }
    // `/dev/fd/3` may be a file that has no name.
    Ok(if handle(&resolved(path)) == own { WriteMethod::Replace } else { WriteMethod::Through })
}

fn holds(mut file: BufReader<File>, kind: FileKind) -> bool {
    #[derive(serde::Deserialize)]
    struct Header {
        format: String,
    }

    let mut begins = |starts: &[&[u8]]| {
        let head = file.fill_buf().unwrap_or_default();
        starts.iter().any(|start| {
            head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head).starts_with(start)
        })
    };
    match kind {
        FileKind::Png => begins(&[b"\x89PNG\r\n\x1a\n"]),
        FileKind::Pdf => begins(&[b"%PDF-"]),
        FileKind::Set => begins(&[SET_SIGNATURE.as_bytes()]),
        FileKind::Csv => begins(&[
            b"plan,vertex,district",
            b"plan,row,col,",
            b"solution,vertex",
            b"solution,source,",
            b"solution,row,col",
        ]),
        FileKind::Json => begins(&[b"[\n{\"plan\":", b"[\n{\"solution\":", b"[]\n"]),
        FileKind::Certificate => serde_json::from_reader(file)
            .is_ok_and(|Header { format }| format == "gridcount-certificate"),
        FileKind::Svg => {
            let mut reader = quick_xml::Reader::from_reader(file.take(PROLOGUE_BYTES));
            reader.config_mut().trim_text(true);
            loop {
                match reader.read_event_into(&mut Vec::new()) {
                    Ok(Event::Decl(_) | Event::DocType(_) | Event::Comment(_) | Event::PI(_)) => {}
                    Ok(Event::Start(root) | Event::Empty(root)) => {
                        return root.local_name().as_ref() == "svg";
                    }
                    _ => return false,
                }
            }
        }
    }
}

fn unwritable(path: &Path, why: impl std::fmt::Display) -> Error {
    bad_input!("cannot write {}: {why}", "name another file", path.display())
}
