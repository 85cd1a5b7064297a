//! graph6: the number of vertices and then the upper triangle, column by column, six bits to a character.

use super::fault;
use crate::board::Board;
use crate::error::{Error, Result};
use crate::network::Network;
use crate::read::lines::Line;
use crate::read::preamble;

const HEADER: &str = ">>graph6<<";
const FIRST: u8 = b'?';

/// The vertices and the characters of the triangle, or what is wrong.
fn parse(text: &str) -> std::result::Result<(usize, &[u8]), String> {
    let bytes = text.trim_matches('"').trim_start_matches(HEADER).as_bytes();
    if let Some(at) = bytes.iter().position(|byte| !(FIRST..=b'~').contains(byte)) {
        return Err(match bytes[at] {
            b':' | b'&' if at == 0 => {
                "this is sparse6 or digraph6; convert it with nauty's copyg -g".into()
            }
            _ => format!(
                "character {} is not of graph6, which has those from ? to ~; give one graph to a line",
                at + 1
            ),
        });
    }
    let (size, triangle) = match bytes {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
        [b'~', rest @ ..] => rest.split_at_checked(3),
        _ => bytes.split_at_checked(1),
    }
    .ok_or("the line ends too soon; copy the whole graph again")?;
    let vertices = size.iter().fold(0_u128, |sum, byte| sum << 6 | u128::from(byte - FIRST));
    let bits = vertices * vertices.saturating_sub(1) / 2;
    let spare = (6 - bits % 6) % 6;
    if triangle.len() as u128 != bits.div_ceil(6)
        || triangle.last().is_some_and(|last| !(last - FIRST).is_multiple_of(1 << spare))
    {
        return Err(format!(
            "{vertices} vertices need {} characters, with zeros after their last bit, but {} follow; copy the whole graph again",
            bits.div_ceil(6),
            triangle.len()
        ));
    }
    Ok((vertices as usize, triangle))
}

pub fn is_graph(text: &str) -> bool {
    parse(text).is_ok()
}

/// The titles, and the rest. A title has a space, which no graph has.
fn split<'a, 'b>(lines: &'b [Line<'a>]) -> (&'b [Line<'a>], &'b [Line<'a>]) {
    lines.split_at(
        lines.iter().take_while(|line| line.text.contains(' ') || line.text == HEADER).count(),
    )
}

pub fn is_one(lines: &[Line]) -> bool {
    let graphs = split(lines).1;
    graphs.iter().any(|line| line.text.len() > 1) && graphs.iter().all(|line| is_graph(line.text))
}

pub fn read(lines: &[Line]) -> Result<Vec<Board>> {
    let (titles, graphs) = split(lines);
    if graphs.is_empty() {
        return Err(Error::bad_input(
            "no line holds a graph; in graph6 each is one word, such as IheA@GUAo",
        ));
    }
    let mut notes = preamble::notes(titles);
    let board = |line: &Line| {
        let (vertices, triangle) = parse(line.text).map_err(|what| fault(line, what))?;
        let mut network = Network::numbered(0, vertices)?;
        let pairs = (1..vertices as u32).flat_map(|b| (0..b).map(move |a| (a, b)));
        let bits = triangle
            .iter()
            .flat_map(|byte| (0..6).rev().map(move |bit| (byte - FIRST) >> bit & 1 == 1));
        pairs
            .zip(bits)
            .filter(|(_, is_edge)| *is_edge)
            .try_for_each(|((a, b), _)| network.join(a, b))?;
        Board::of_network(network, std::mem::take(&mut notes))
            .map_err(|error| error.at(format!("line {}", line.number)))
    };
    graphs.iter().map(board).collect()
}
