//! Graph files.

mod adjacency;
mod declared;
mod dimacs;
mod dot;
mod edges;
mod format;
mod gml;
mod graph6;
mod graphml;
mod hcp;
mod json;
mod names;

pub use edges::without_tail;
pub use format::{Format, named_by};

use super::lines::{self, Line};
use super::text;
use crate::base::{Error, Result, bad_input};
use crate::model::Board;

fn lines(text: &str) -> Vec<Line<'_>> {
    let numbered = text.split('\n').zip(1..).map(|(text, number)| Line { number, text });
    let is_fence = |line: &Line| {
        line.text.trim_start().starts_with("```") && !graph6::is_graph(line.text.trim())
    };
    // Excel's hint at its delimiter.
    let is_hint =
        |line: &Line| line.number == 1 && line.text.len() <= 5 && line.text.starts_with("sep=");
    numbered.filter(|line| !line.is_blank() && !is_fence(line) && !is_hint(line)).collect()
}

fn is_comment(line: &Line) -> bool {
    line.text.trim_start().starts_with(['#', '%'])
}

/// The lines but for comments as one text, in which each keeps its number.
fn joined(all: &[Line]) -> String {
    let blanked = |&line| if is_comment(&line) { Line { text: "", ..line } } else { line };
    lines::joined(&Vec::from_iter(all.iter().map(blanked)))
}

fn ends_too_soon(line: usize) -> Error {
    bad_input!("the text ends too soon", "copy all of it again").at_line(line)
}

/// Finds the line of a byte.
struct LineEnds(Vec<u32>);

impl LineEnds {
    fn new(text: &str) -> Self {
        Self((0..).zip(text.bytes()).filter(|&(_, byte)| byte == b'\n').map(|end| end.0).collect())
    }

    fn line(&self, byte: usize) -> usize {
        self.0.partition_point(|&end| (end as usize) < byte) + 1
    }
}

/// What a text looks like that does not name its format.
pub enum Likeness {
    /// It is that, unless it is a map too.
    Is(Format),
    /// It could be a list of edges or of neighbours.
    MayBe,
    Unlike,
}

pub fn likeness(text: &str) -> Likeness {
    let lines = lines(text);
    if graph6::is_one(&lines) {
        Likeness::Is(Format::Graph6)
    } else if adjacency::is_one(&lines) {
        Likeness::Is(Format::Adjacency)
    } else {
        edges::likeness(&lines)
    }
}

/// `header` says whether the first line of an edge list is no edge, and `arcs` whether edges are one-way.
pub fn read(
    text: &str,
    format: Format,
    header: Option<bool>,
    arcs: Option<bool>,
) -> Result<Vec<Board>> {
    let by_line = |read: &dyn Fn(&[Line]) -> Result<Board>| {
        read(&lines(&text::tidied(text))).map(|board| vec![board])
    };
    // Where a format marks where names begin and end, they are taken to the letter.
    let boards = match format {
        Format::Graphml => graphml::read(&text::unfenced(text)),
        Format::Gml => gml::read(&text::unfenced(text)),
        Format::Dot => dot::read(&text::unfenced(text)),
        Format::Json => json::read(&text::unfenced(text)).map(|board| vec![board]),
        Format::Graph6 => graph6::read(&lines(&text::tidied(text))),
        Format::Dimacs => by_line(&dimacs::read),
        Format::Hcp => by_line(&hcp::read),
        Format::Adjacency => by_line(&adjacency::read),
        Format::HeadedEdges => by_line(&edges::read_headed),
        Format::Edges => by_line(&|lines| edges::read(lines, header)),
        Format::Map => unreachable!("a map is no graph"),
    };
    Ok(boards?.into_iter().map(|board| board.tidied(arcs)).collect())
}
