//! Boards.

use std::path::PathBuf;

use gridcount::Reading;
use gridcount::internal::{looks_like_size, may_name_clue};
use pyo3::prelude::*;

use crate::convert::Outcome;
use crate::watch::work;

#[pyclass(frozen, module = "gridcount._native")]
pub struct Board(pub gridcount::Board);

#[pymethods]
impl Board {
    /// `None` if the text is not meant as a size.
    #[staticmethod]
    fn from_size(text: &str) -> Outcome<Option<Self>> {
        Ok(looks_like_size(text).then(|| gridcount::Board::from_size(text)).transpose()?.map(Self))
    }

    #[staticmethod]
    #[expect(clippy::too_many_arguments, reason = "they are the keywords of `boards`")]
    fn read(
        py: Python,
        text: &[u8],
        family: &str,
        legend: Option<&str>,
        format: Option<&str>,
        header: Option<bool>,
        path: Option<PathBuf>,
        has_clues: bool,
        arcs: Option<bool>,
    ) -> Outcome<Vec<Self>> {
        let legend = legend.map(str::parse).transpose()?.unwrap_or_default();
        let (family, format) = (family.parse()?, format.map(str::parse).transpose()?);
        let reading = format.into_iter().fold(Reading::default().legend(legend), Reading::format);
        let reading = header.into_iter().fold(reading, Reading::header);
        let reading = arcs.into_iter().fold(reading, Reading::arcs);
        let reading = path.into_iter().fold(reading, Reading::path).clues(has_clues);
        let boards = work(py, || Ok(gridcount::Board::read_with(text, family, &reading)?))?;
        Ok(boards.into_iter().map(Self).collect())
    }

    /// Whether a map must be read with clues for this rule.
    #[staticmethod]
    fn needs_clues(rule: &str) -> bool {
        may_name_clue(rule)
    }

    /// An edge is the places of two names.
    #[staticmethod]
    fn from_edges(
        py: Python,
        names: Vec<String>,
        edges: Vec<(usize, usize)>,
        is_directed: bool,
        arcs: Option<bool>,
    ) -> Outcome<Self> {
        let edges = edges.iter().map(|&(a, b)| (&names[a], &names[b]));
        work(py, || Ok(Self(gridcount::Board::from_pairs(&names, edges, is_directed, arcs)?)))
    }

    /// For a graph. Each value is of the places of two vertices, or of one twice.
    fn with_attribute(&self, name: &str, values: Vec<([u32; 2], String)>) -> Outcome<Self> {
        Ok(Self(self.0.clone().with_attribute(name, &values)?))
    }

    /// Only the cells that are stones of a map stay open.
    fn masked(&self, mask: &Self) -> Outcome<Self> {
        Ok(Self(mask.0.clone().within(&self.0)?))
    }

    fn attributes(&self) -> Vec<String> {
        self.0.attributes().map(String::from).collect()
    }

    fn names(&self) -> Option<Vec<String>> {
        self.0.names().map(Vec::from)
    }
}
