//! What the command needs of an operating system, in a browser: each effect is an event for the page.

use std::cell::{Cell, RefCell};
use std::ffi::OsStr;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

use crate::Options;
use crate::base::{Result, over_limit, pieces, refuse_if, units};
use crate::cli::destination::FileKind;
use crate::io::Book;
use crate::run::Budget;

/// A page stalls on much more text than this.
const MAX_OUTPUT_BYTES: usize = 1_000_000;

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    Out(String),
    Note(Value),
    File {
        name: String,
        text: String,
    },
    /// The seconds after which the page is to stop the work.
    Deadline(f64),
    Done(Value),
    Fault(Value),
    Panic(String),
}

#[derive(Clone, Copy)]
pub struct Page {
    /// Takes an [`Event`] as JSON.
    pub tell: fn(&str),
    pub progress: fn(f64),
    pub entropy: fn() -> u64,
}

thread_local! {
    static PAGE: Cell<Option<Page>> = const { Cell::new(None) };
    static INPUT: RefCell<Option<String>> = const { RefCell::new(None) };
    static PRINTED: Cell<usize> = const { Cell::new(0) };
}

fn page() -> Page {
    PAGE.get().expect("each request begins with its page")
}

pub fn begin(page: Page) {
    PAGE.set(Some(page));
    PRINTED.set(0);
    std::panic::set_hook(Box::new(|panic| tell(Event::Panic(panic.to_string()))));
}

pub fn tell(event: Event) {
    (page().tell)(&serde_json::to_string(&event).expect("an event is plain data"));
}

pub fn set_input(input: Option<String>) {
    INPUT.set(input);
}

pub fn input() -> Option<String> {
    INPUT.with_borrow(Clone::clone)
}

pub fn open(name: &OsStr, _: &Terminal) -> io::Result<Box<dyn Read>> {
    match input().filter(|_| name == "-") {
        Some(text) => Ok(Box::new(Cursor::new(text))),
        None => Err(io::Error::other(
            "a page has no files, and its standard input is the lines after <<EOF",
        )),
    }
}

pub fn stream(text: &str) -> Result<()> {
    if PRINTED.replace(PRINTED.get().saturating_add(text.len())) > MAX_OUTPUT_BYTES {
        let most = units::bytes(MAX_OUTPUT_BYTES as f64);
        return Err(over_limit!("a page shows only the first {most} of an answer"));
    }
    tell(Event::Out(text.into()));
    Ok(())
}

/// Refuses at once a table that could never be shown, as its lines have ten characters or so.
pub fn check_lines(lines: u64) -> Result<()> {
    const MOST: u64 = MAX_OUTPUT_BYTES as u64 / 10;
    if lines < MOST {
        return Ok(());
    }
    Err(over_limit!(
        "that is past the limit of {MOST} terms that a page shows",
        "ask for fewer, or for one far term by itself"
    )
    .at_flag("n"))
}

pub fn say(line: &str) {
    tell(Event::Note(pieces(line)));
}

pub fn check(_: &Path, kind: FileKind, _inputs: &[&OsStr]) -> Result<()> {
    refuse_if!(kind == FileKind::Png, "a page draws no PNG", "name a file that ends in .svg");
    refuse_if!(
        kind == FileKind::Pdf,
        "a page makes no PDF",
        "name a file that ends in .svg, or run the command in a terminal"
    );
    Ok(())
}

pub fn save(path: &Path, _: FileKind, bytes: &[u8]) -> Result<()> {
    let text = String::from_utf8_lossy(bytes);
    tell(Event::File { name: resolved(path).display().to_string(), text: text.into() });
    Ok(())
}

pub fn check_book(_: &Book) -> Result<()> {
    Ok(())
}

pub fn save_book(path: &Path, _: &Book) -> Result<()> {
    check(path, FileKind::Pdf, &[])
}

/// A download has only a name.
pub fn resolved(path: &Path) -> PathBuf {
    path.file_name().unwrap_or_default().into()
}

pub fn terminal_width() -> Option<usize> {
    None
}

pub fn entropy() -> u64 {
    (page().entropy)()
}

pub struct Timer;

impl Timer {
    pub fn show(&self, _: &'static str) {}
}

pub struct Terminal {
    quiet: bool,
}

impl Terminal {
    pub fn new(quiet: bool) -> Self {
        Self { quiet }
    }

    pub fn note(&self, note: &str) {
        if !self.quiet {
            say(note);
        }
    }

    pub fn notes(&self, notes: &[String]) {
        notes.iter().for_each(|note| self.note(note));
    }

    pub fn hold_interrupts(&self) {}

    pub fn is_interrupted(&self) -> bool {
        false
    }

    /// The work has the only thread, so the page ends it from outside.
    pub fn timer(&self, time: Duration) -> Timer {
        tell(Event::Deadline(time.as_secs_f64()));
        Timer
    }

    pub fn make_way(&self) {}

    pub fn found(&self, found: u64, all: u64) {
        (page().progress)(found as f64 / all as f64);
    }

    /// Whatever the flags say, a browser has one thread and no more memory than the default budget.
    pub fn watched(&self, mut options: Options) -> Options {
        options.memory = options.memory.filter(|&given| given < Budget::new(None).bytes());
        let options = options.threads(1).progress(page().progress);
        if self.quiet { options } else { options.remarks(say).warnings(say) }
    }

    pub fn watching<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }
}
