//! nauty's graph6, sparse6 and digraph6: the number of vertices and then the edges, six bits to a character.

use crate::base::{Error, Result, bad_input, over_limit, refuse_if};
use crate::io::read::lines::Line;
use crate::io::read::preamble;
use crate::model::{Board, Network};

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];
const FIRST: u8 = b'?';
/// A few characters can announce a million vertices, and a file can hold many graphs.
const MAX_VERTICES_IN_ALL: usize = 20_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Density {
    /// The upper triangle, column by column.
    Dense,
    Sparse,
    /// The whole matrix, row by row.
    Directed,
}

/// The kind, the vertices and the characters of the edges.
fn parse(text: &str) -> Result<(Density, usize, &[u8])> {
    let text = text.trim().trim_matches('"');
    let text = HEADERS.iter().find_map(|header| text.strip_prefix(header)).unwrap_or(text);
    let (kind, bytes) = match text.as_bytes() {
        [b':', rest @ ..] => (Density::Sparse, rest),
        [b'&', rest @ ..] => (Density::Directed, rest),
        all => (Density::Dense, all),
    };
    if let Some(at) = bytes.iter().position(|byte| !(FIRST..=b'~').contains(byte)) {
        return Err(bad_input!(
            "character {} is not of graph6, which has those from ? to ~",
            "give one graph to a line",
            text.len() - bytes.len() + at + 1
        ));
    }
    let (size, edges) = match bytes {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
        [b'~', rest @ ..] => rest.split_at_checked(3),
        _ => bytes.split_at_checked(1),
    }
    .ok_or_else(|| bad_input!("the line ends too soon", "copy the whole graph again"))?;
    let vertices = size.iter().fold(0_u128, |sum, byte| sum << 6 | u128::from(byte - FIRST));
    let pairs = vertices * vertices.saturating_sub(1) / 2;
    let bits = if kind == Density::Directed { vertices * vertices } else { pairs };
    let spare = (6 - bits % 6) % 6;
    let is_whole = edges.len() as u128 == bits.div_ceil(6)
        && edges.last().is_none_or(|last| (last - FIRST).is_multiple_of(1 << spare));
    refuse_if!(
        kind != Density::Sparse && !is_whole,
        "{vertices} vertices need {} characters, with zeros after their last bit, but {} \
             follow",
        "copy the whole graph again",
        bits.div_ceil(6),
        edges.len()
    );
    Ok((kind, vertices.try_into().unwrap_or(usize::MAX), edges))
}

pub fn is_graph(text: &str) -> bool {
    parse(text).is_ok()
}

/// The titles, and the rest. A title has more words than an edge.
fn split<'a, 'b>(lines: &'b [Line<'a>]) -> (&'b [Line<'a>], &'b [Line<'a>]) {
    let is_title = |line: &&Line| {
        super::is_comment(line)
            || line.text.split_whitespace().nth(2).is_some()
            || HEADERS.contains(&line.text.trim())
    };
    lines.split_at(lines.iter().take_while(is_title).count())
}

pub fn is_one(lines: &[Line]) -> bool {
    let graphs = split(lines).1;
    graphs.iter().any(|line| line.text.trim().len() > 1)
        && graphs.iter().all(|line| is_graph(line.text))
}

pub fn read(lines: &[Line]) -> Result<Vec<Board>> {
    let (titles, graphs) = split(lines);
    refuse_if!(
        graphs.is_empty(),
        "no line holds a graph",
        "in graph6 each is one word, such as IheA@GUAo"
    );
    let sizes = graphs.iter().filter_map(|line| parse(line.text).ok()).map(|graph| graph.1);
    if sizes.fold(0, usize::saturating_add) > MAX_VERTICES_IN_ALL {
        return Err(over_limit!(
            "the file is past the limit of {MAX_VERTICES_IN_ALL} vertices in all",
            "split it"
        ));
    }
    let mut notes = preamble::notes(titles);
    let board = |line: &Line| {
        let placed = |error: Error| error.at_line(line.number);
        let (kind, vertices, edges) = parse(line.text).map_err(placed)?;
        let mut network = Network::numbered(0, vertices)?;
        let bits_of = |&byte: &u8| (0..6).rev().map(move |bit| (byte - FIRST) >> bit & 1 == 1);
        let bits = edges.iter().flat_map(bits_of);
        match kind {
            Density::Dense => dense(bits, &mut network)?,
            Density::Sparse => sparse(bits, &mut network, line.number)?,
            Density::Directed => directed(bits, &mut network)?,
        }
        Board::of_network(network, std::mem::take(&mut notes)).map_err(placed)
    };
    graphs.iter().map(board).collect()
}

fn dense(bits: impl Iterator<Item = bool>, network: &mut Network) -> Result<()> {
    let pairs = (1..network.names.len() as u32).flat_map(|b| (0..b).map(move |a| (a, b)));
    pairs.zip(bits).filter(|(_, is_edge)| *is_edge).try_for_each(|((a, b), _)| network.join(a, b))
}

fn directed(bits: impl Iterator<Item = bool>, network: &mut Network) -> Result<()> {
    network.listing.is_directed = true;
    let vertices = network.names.len() as u32;
    let pairs = (0..vertices).flat_map(|a| (0..vertices).map(move |b| (a, b)));
    pairs.zip(bits).filter(|(_, is_arc)| *is_arc).try_for_each(|((a, b), _)| network.join(a, b))
}

/// Each item is a bit that moves on to the next vertex, and a number: of a neighbour if it is no
/// greater, or else of the vertex to move on to.
fn sparse(mut bits: impl Iterator<Item = bool>, network: &mut Network, line: usize) -> Result<()> {
    let vertices = network.names.len() as u32;
    let (width, mut vertex) = (vertices.next_power_of_two().trailing_zeros(), 0);
    while let Some(moves_on) = bits.next() {
        let number = (0..width).try_fold(0, |sum, _| Some(sum << 1 | u32::from(bits.next()?)));
        vertex += u32::from(moves_on);
        match number {
            Some(number) if number.max(vertex) < vertices && number > vertex => vertex = number,
            Some(number) if number.max(vertex) < vertices => network.join(number, vertex)?,
            // Only the padding of the last character may point past the vertices.
            _ if bits.nth(5).is_none() => break,
            _ => {
                let what =
                    bad_input!("an edge lies past the {vertices} vertices", "copy the graph again");
                return Err(what.at_line(line));
            }
        }
    }
    Ok(())
}
