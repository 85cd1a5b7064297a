//! The formats of files, and how a file names its own.

use std::path::Path;

use super::{dimacs, dot, gml, hcp, json, lines};
use crate::base::{Error, Result, bad_input, named};

/// How a file gives a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Rows of cells, or a drawing.
    Map,
    /// Two names of vertices on each line, and perhaps a weight.
    Edges,
    /// The same, below the number of vertices and perhaps that of edges.
    HeadedEdges,
    /// A vertex and its neighbours on each line.
    Adjacency,
    /// `p`, `e` and `n` lines, the ICGCA's `t` and `l`, and PACE's bare pairs.
    Dimacs,
    /// TSPLIB's Hamiltonian cycle problems.
    Hcp,
    /// One graph on each line, in nauty's graph6 or sparse6.
    Graph6,
    /// GraphML.
    Graphml,
    /// The Graph Modelling Language.
    Gml,
    /// Graphviz's DOT.
    Dot,
    /// NetworkX's node-link and adjacency forms.
    Json,
}

named!(Format, "a format", {
    Map => "map",
    Edges => "edges",
    HeadedEdges => "headed-edges",
    Adjacency => "adjacency",
    Dimacs => "dimacs",
    Hcp => "hcp",
    Graph6 => "graph6",
    Graphml => "graphml",
    Gml => "gml",
    Dot => "dot",
    Json => "json",
});

const EXTENSIONS: [(Format, &[&str]); 8] = [
    (Format::Edges, &["edges", "edgelist", "ncol"]),
    (Format::Adjacency, &["adjlist"]),
    (Format::Dimacs, &["dimacs", "col", "clq", "gr"]),
    (Format::Hcp, &["hcp"]),
    (Format::Graph6, &["g6", "s6", "graph6", "sparse6"]),
    (Format::Graphml, &["graphml"]),
    (Format::Gml, &["gml"]),
    (Format::Dot, &["dot", "gv"]),
];

/// Formats that are not read: each with its extensions, and how it begins, in lower case.
const UNREAD: [(&str, &[&str], &[&str]); 11] = [
    ("Pajek", &["net", "paj"], &["*vertices", "*network"]),
    ("Matrix Market", &["mtx"], &["%%matrixmarket"]),
    ("GEXF", &["gexf"], &[]),
    ("LEDA", &["leda", "lgr"], &["leda.graph"]),
    ("SteinLib's STP", &["stp"], &["33d32945"]),
    ("the Trivial Graph Format", &["tgf"], &[]),
    ("GDF", &["gdf"], &["nodedef>"]),
    ("LGL", &["lgl"], &[]),
    ("METIS", &["metis"], &[]),
    ("UCINET's DL", &["dl"], &["dl n=", "dl n ="]),
    ("a map of Moving AI", &[], &["type octile"]),
];

pub(super) fn unread(name: &str) -> Error {
    bad_input!(
        "this is {name}, which gridcount does not read",
        "save it as GraphML, GML, DOT, an edge list or a plain map"
    )
}

/// The format to read a file in, if the user or the file names one. `text` is tidied.
pub fn named_by(text: &str, path: Option<&Path>, given: Option<Format>) -> Result<Option<Format>> {
    match (by_first_lines(text)?, given) {
        (Some(own), Some(given)) if own != given => Err(bad_input!(
            "the file begins as {own} does, and is no {given}",
            "leave out `--format {given}`"
        )
        .at_line(1)),
        (None, None) => by_extension(path),
        (own, given) => Ok(own.or(given)),
    }
}

fn by_extension(path: Option<&Path>) -> Result<Option<Format>> {
    let Some(extension) = path.and_then(Path::extension) else { return Ok(None) };
    let has_it = |known: &[&str]| known.iter().any(|known| extension.eq_ignore_ascii_case(known));
    if let Some((name, ..)) = UNREAD.iter().find(|(_, known, _)| has_it(known)) {
        let way_out = "if the file's name is wrong, choose `--format`";
        return Err(bad_input!("by its name, {}", "{way_out}", unread(name)));
    }
    Ok(EXTENSIONS.iter().find(|(_, known)| has_it(known)).map(|(format, _)| *format))
}

fn by_first_lines(text: &str) -> Result<Option<Format>> {
    const LOOKED_AT: usize = 100_000;
    let top = &text[..text.floor_char_boundary(LOOKED_AT)];
    let (lines, unfenced) = (lines(top), crate::io::read::text::unfenced(top));
    let below_comments = lines.iter().find(|line| !super::is_comment(line));
    for line in lines.first().into_iter().chain(below_comments) {
        let line = line.text.trim().to_ascii_lowercase();
        let begins = |starts: &[&str]| starts.iter().any(|start| line.starts_with(start));
        if let Some((name, ..)) = UNREAD.iter().find(|(.., starts)| begins(starts)) {
            return Err(unread(name));
        }
    }
    let start = unfenced.trim_start();
    let begins = |starts: &[&str]| starts.iter().any(|own| start.starts_with(own));
    let signs = [
        (Format::Graphml, begins(&["<?xml", "<graphml", "<gexf", "<!--", "<!DOCTYPE"])),
        (Format::Graph6, begins(&[">>graph6<<", ">>sparse6<<", ">>digraph6<<"])),
        (Format::Json, json::begins(start, text)),
        (Format::Gml, gml::begins(start)),
        (Format::Dot, dot::begins(start)),
        (Format::Hcp, hcp::begins(&lines)),
        (Format::Dimacs, dimacs::begins(&lines)),
    ];
    Ok(signs.into_iter().find(|sign| sign.1).map(|sign| sign.0))
}
