//! TSPLIB's Hamiltonian cycle problems, as lists of edges or of neighbours that end in -1.

use super::dimacs::{number, vertex};
use crate::base::{Result, bad_input};
use crate::io::read::lines::Line;
use crate::model::{Board, Network};

const KEYWORDS: [&str; 5] = ["NAME", "TYPE", "COMMENT", "DIMENSION", "EDGE_DATA_FORMAT"];

fn keyword<'a>(line: &Line<'a>) -> (&'a str, &'a str) {
    let (key, value) = line.text.split_once(':').unwrap_or((line.text, ""));
    (key.trim(), value.trim())
}

pub fn begins(lines: &[Line]) -> bool {
    let mut header = lines.iter().map(keyword).take_while(|(key, _)| KEYWORDS.contains(key));
    header.any(|(key, _)| key == "DIMENSION")
}

pub fn read(lines: &[Line]) -> Result<Board> {
    let (mut network, mut has_lists) = (None, false);
    for (at, line) in lines.iter().enumerate() {
        match keyword(line) {
            ("NAME" | "COMMENT", _) | ("TYPE", "HCP") | ("EDGE_DATA_FORMAT", "EDGE_LIST") => {}
            ("EDGE_DATA_FORMAT", "ADJ_LIST") => has_lists = true,
            ("DIMENSION", vertices) => {
                let vertices = number(vertices, line.number)?.try_into().unwrap_or(usize::MAX);
                network = Some(Network::numbered(1, vertices)?);
            }
            ("EDGE_DATA_SECTION", "") => {
                let missing = bad_input!("no line above gives the DIMENSION", "add one");
                return edges(
                    &lines[at..],
                    network.ok_or(missing.at_line(line.number))?,
                    has_lists,
                );
            }
            _ => {
                let what = bad_input!(
                    "{} is not read",
                    "of TSPLIB, gridcount reads TYPE : HCP with an EDGE_LIST or an ADJ_LIST",
                    line.shown()
                );
                return Err(what.at_line(line.number));
            }
        }
    }
    Err(bad_input!("no line says EDGE_DATA_SECTION", "copy all of it again"))
}

/// `lines` begin with the heading of their section.
fn edges(lines: &[Line], mut network: Network, has_lists: bool) -> Result<Board> {
    let mut listing = None;
    for (at, line) in lines.iter().enumerate().skip(1) {
        let words: Vec<&str> = line.text.split_whitespace().collect();
        if words == ["-1"] && listing.is_none() || words == ["EOF"] && !has_lists {
            return match lines[at + 1..].iter().find(|line| line.text.trim() != "EOF") {
                None if has_lists => Board::of_network(network.with_edges_once(), Vec::new()),
                None => Board::of_network(network, Vec::new()),
                Some(more) => {
                    let what = bad_input!("follows the end of the edges, and is not read");
                    let way_out = "delete it, and name any fixed edges with `--use`";
                    Err(what.advise(way_out).after(more.shown() + " ").at_line(more.number))
                }
            };
        }
        if !has_lists && words.len() != 2 {
            let what = bad_input!("{} is no edge", "write two numbers", line.shown());
            return Err(what.at_line(line.number));
        }
        for word in words {
            listing = match listing {
                Some(_) if word == "-1" && has_lists => None,
                None => Some(vertex(word, line.number, &network)?),
                Some(first) => {
                    network.join(first, vertex(word, line.number, &network)?)?;
                    has_lists.then_some(first)
                }
            };
        }
    }
    let last = lines[lines.len() - 1].number;
    Err(bad_input!("the edges do not end in a line -1", "copy all of it again").at_line(last))
}
