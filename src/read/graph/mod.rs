//! Graph files.

mod dimacs;
mod edges;
mod graph6;

use std::fmt;
use std::str::FromStr;

use super::lines::Line;
use crate::board::Board;
use crate::error::{Error, Result, quoted};
use crate::question::named;

/// How a file gives a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Rows of cells, or a drawing.
    Map,
    /// Two names of vertices on each line.
    Edges,
    /// The same, below a line with the numbers of vertices and of edges.
    HeadedEdges,
    /// `p edge` and `e` lines, and the ICGCA's `t` and `l`.
    Dimacs,
    /// One graph on each line, in nauty's graph6.
    Graph6,
}

named!(Format, "a format", {
    Map => "map",
    Edges => "edges",
    HeadedEdges => "headed-edges",
    Dimacs => "dimacs",
    Graph6 => "graph6",
});

fn lines(text: &str) -> Vec<Line<'_>> {
    let numbered =
        text.split('\n').zip(1..).map(|(text, number)| Line { number, text: text.trim() });
    let is_fence = |line: &Line| line.text.starts_with("```") && !graph6::is_graph(line.text);
    // Excel's hint at its delimiter.
    let is_hint =
        |line: &Line| line.number == 1 && line.text.len() <= 5 && line.text.starts_with("sep=");
    numbered.filter(|line| !line.is_blank() && !is_fence(line) && !is_hint(line)).collect()
}

fn fault(line: &Line, what: impl fmt::Display) -> Error {
    Error::bad_input(format!("line {}: {what}", line.number))
}

/// The format of a text that is certainly a graph, unless it is a map too.
pub fn detect(text: &str) -> Option<Format> {
    type Test = fn(&[Line]) -> bool;
    let lines = lines(text);
    let tests: [(_, Test); _] = [
        (Format::Dimacs, dimacs::is_one),
        (Format::Graph6, graph6::is_one),
        (Format::Edges, edges::is_one),
    ];
    tests.into_iter().find(|(_, is_one)| is_one(&lines)).map(|(format, _)| format)
}

/// Whether a text could be meant as an edge list.
pub fn may_be_edges(text: &str) -> bool {
    edges::has_the_shape(&lines(text))
}

/// `is_given` says whether the user named the format.
pub fn read(text: &str, format: Format, is_given: bool) -> Result<Vec<Board>> {
    let lines = lines(text);
    match format {
        Format::Graph6 => graph6::read(&lines),
        Format::Dimacs => dimacs::read(&lines).map(|board| vec![board]),
        _ => edges::read(&lines, format == Format::HeadedEdges, is_given).map(|board| vec![board]),
    }
}
