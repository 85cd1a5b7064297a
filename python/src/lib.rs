//! `gridcount._native`: the library as the Python package needs it, and no more.
//!
//! Anything slow lets go of the interpreter lock. `_native.pyi` gives the types.

mod answers;
mod board;
mod catalogue;
mod cluster;
mod convert;
mod puzzles;
mod question;
mod set;
mod streams;
mod watch;
mod worker;

use std::ffi::OsString;
use std::path::PathBuf;

use gridcount::internal::{self, command};
use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        answers::{Formula, Heatmap, Puzzle, Solution, rows, save_table, sheet},
        board::Board,
        catalogue::{check, search},
        decimal, flags, main,
        puzzles::{Solving, save_book},
        question::{Question, Resources, guess_terms, verify},
        save,
        set::Set,
        streams::{Solutions, Stream},
        watch::Watch,
        whole,
        worker::Worker,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MAX_FILE_BYTES: usize = super::internal::MAX_FILE_BYTES;

    #[pymodule_export]
    const MAX_CERTIFICATE_BYTES: usize = super::internal::MAX_CERTIFICATE_BYTES;
}

/// Runs the command line. `connect` gives the cluster at an address.
#[pyfunction]
fn main(py: Python, words: Vec<OsString>, connect: Py<PyAny>) -> u8 {
    py.detach(|| command::main(words, Some(&|address| cluster::connected(&connect, address))))
}

/// Each constraint, with what its value is called and whether it can be repeated, unless it is a switch.
#[pyfunction]
fn flags() -> Vec<(&'static str, Option<(&'static str, bool)>)> {
    let syntax = |flag: &internal::Flag| flag.syntax().map(|(value, _, repeats)| (value, repeats));
    internal::Flag::ALL.iter().map(|flag| (flag.name(), syntax(flag))).collect()
}

/// Python's own `str` refuses a long number.
#[pyfunction]
fn decimal(number: convert::Whole) -> String {
    number.0.to_string()
}

/// And its `int` a long text.
#[pyfunction]
fn whole(text: &str) -> convert::Outcome<convert::Whole> {
    Ok(convert::Whole(text.parse()?))
}

/// Saves a drawing as SVG, PNG or PDF, as the name says.
#[pyfunction]
fn save(py: Python, path: PathBuf, svg: &str) -> convert::Outcome<()> {
    watch::work(py, || Ok(command::Picture::new(&path)?.save(svg)?))
}
