//! The catalogue of OEIS entries.

use gridcount::catalogue::{self, Depth};
use pyo3::prelude::*;

use crate::convert::Outcome;
use crate::question::Resources;
use crate::watch::work;

/// Each entry as JSON, and as a report.
#[pyfunction]
pub fn search(words: &str) -> Vec<(String, String)> {
    catalogue::search(words).iter().map(|entry| (entry.to_json(), entry.to_string())).collect()
}

/// Each entry's number, with what came out otherwise than the catalogue says.
#[pyfunction]
pub fn check(
    py: Python,
    words: &str,
    is_quick: bool,
    resources: Resources,
) -> Outcome<Vec<(String, Option<String>)>> {
    let depth = if is_quick { Depth::Quick } else { Depth::Whole };
    work(py, || {
        let all = catalogue::check(catalogue::search(words), depth, &resources.options)?;
        Ok(all.map(|checked| checked.map(|own| (own.id, own.fault))).collect::<Result<_, _>>()?)
    })
}
