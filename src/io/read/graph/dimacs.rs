//! DIMACS files, with the lines that the ICGCA contests add and the bare pairs of PACE.

use crate::base::numerals::is_number;
use crate::base::{Result, bad_input, quoted};
use crate::io::read::lines::Line;
use crate::io::read::preamble;
use crate::model::{Board, Network};

/// The kinds of problem whose edges have an `e` before them, and those whose edges are bare.
const KINDS: [&str; 4] = ["edge", "edges", "col", "clq"];
const PACE_KINDS: [&str; 5] = ["tw", "td", "tdp", "cep", "ds"];
/// That of shortest paths, whose arcs have an `a` before them.
const DIRECTED_KIND: &str = "sp";

fn words<'a>(line: &Line<'a>) -> Vec<&'a str> {
    let words = line.text.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
    words.filter(|word| !word.is_empty()).take(5).collect()
}

/// The kind, if there is one, and the numbers of vertices and of edges.
fn problem<'a>(line: &Line<'a>) -> Option<(Option<&'a str>, [&'a str; 2])> {
    match words(line)[..] {
        ["p" | "P", kind, vertices, edges]
            if kind.len() > 1 && kind.chars().all(char::is_alphabetic) =>
        {
            Some((Some(kind), [vertices, edges]))
        }
        ["p" | "P", vertices, edges] if is_number(vertices) => Some((None, [vertices, edges])),
        _ => None,
    }
}

fn is_comment(line: &Line) -> bool {
    super::is_comment(line) || matches!(words(line)[..], ["c" | "C", ..])
}

pub fn begins(lines: &[Line]) -> bool {
    let lines: Vec<_> = lines.iter().filter(|line| !is_comment(line)).take(20).collect();
    let found = lines.iter().enumerate().find_map(|(at, line)| Some((at, problem(line)?)));
    let Some((at, (kind, numbers))) = found else { return false };
    let is_known = kind.is_some_and(|kind| has_bare_edges(Some(kind), 0).is_ok());
    // `p 6 10` could be an edge with its weight, and `p` the first word of any name.
    let goes_on = |next: &&Line| matches!(words(next)[..], ["e" | "a" | "n" | "t" | "l", _, ..]);
    numbers.iter().all(|number| number.parse::<u64>().is_ok())
        && (is_known || at == 0 && lines.get(1).map_or(numbers[1] == "0", goes_on))
}

pub fn read(lines: &[Line]) -> Result<Board> {
    let found = lines.iter().enumerate().find_map(|(at, line)| Some((at, problem(line)?)));
    let Some((at, (kind, [vertices, edges]))) = found else {
        let what = bad_input!("no line says 'p edge VERTICES EDGES'");
        return Err(what.advise("add it above the edges, or choose another `--format`"));
    };
    let titles: Vec<Line> = lines[..at].iter().copied().filter(|line| !is_comment(line)).collect();
    let is_data = |line: &&Line| matches!(words(line)[..], ["e" | "n" | "t" | "l", _, ..]);
    if let Some(early) = titles.iter().find(is_data) {
        return Err(bad_input!("this stands above the 'p edge' line", "move it below")
            .at_line(early.number));
    }
    let top = lines[at].number;
    let has_bare_edges = has_bare_edges(kind, top)?;
    let (vertices, edges) = (number(vertices, top)?, number(edges, top)?);
    let mut network = Network::numbered(1, vertices.try_into().unwrap_or(usize::MAX))?;
    network.listing.is_directed = kind.is_some_and(|kind| kind.eq_ignore_ascii_case(DIRECTED_KIND));
    for line in lines[at + 1..].iter().filter(|line| !is_comment(line)) {
        add(line, has_bare_edges, &mut network)?;
    }
    let given = network.edges.len() as u64;
    // Some files give each edge both ways, and count it once.
    if edges != given && !(2 * edges == given && network.has_each_edge_twice()) {
        let what = bad_input!("this gives {edges} edges, but {given} follow");
        return Err(what.advise("correct it, or copy all of it again").at_line(top));
    }
    if network.has_each_edge_twice() {
        network = network.with_edges_once();
    }
    Board::of_network(network, preamble::notes(&titles))
}

fn has_bare_edges(kind: Option<&str>, line: usize) -> Result<bool> {
    match &*kind.unwrap_or("edge").to_lowercase() {
        kind if KINDS.contains(&kind) || kind == DIRECTED_KIND => Ok(false),
        kind if PACE_KINDS.contains(&kind) => Ok(true),
        kind => {
            let what = bad_input!("this is a problem of the kind {}", quoted(kind));
            Err(what.advise("a graph's is 'p edge', or with arcs 'p sp'").at_line(line))
        }
    }
}

pub fn number(word: &str, line: usize) -> Result<u64> {
    let what = || bad_input!("{} is not a whole number", "correct it", quoted(word));
    word.parse().map_err(|_| what().at_line(line))
}

/// Of those from 1 on that a file has announced.
pub fn vertex(word: &str, line: usize, network: &Network) -> Result<u32> {
    let vertices = network.names.len() as u64;
    match number(word, line)? {
        number if (1..=vertices).contains(&number) => Ok(number as u32 - 1),
        number => {
            let way_out = format!("the file gives those from 1 to {vertices}");
            Err(bad_input!("there is no vertex {number}", "{way_out}").at_line(line))
        }
    }
}

fn add(line: &Line, has_bare_edges: bool, network: &mut Network) -> Result<()> {
    let (words, at) = (words(line), line.number);
    let edge = match &words[..] {
        ["a" | "A", rest @ ..] if network.listing.is_directed => rest,
        ["e" | "E", rest @ ..] => rest,
        all if has_bare_edges => all,
        _ => &[],
    };
    match (&words[..], edge) {
        (["t" | "T", a, b], _) if network.ends.is_none() => {
            let ends = [vertex(a, at, network)?, vertex(b, at, network)?];
            network.ends = Some(ends.map(|end| end as usize));
        }
        (["l" | "L", steps], _) if network.max_steps.is_none() => {
            network.max_steps = Some(number(steps, at)?);
        }
        (["n" | "N", name, weight], _) if is_number(weight) => {
            network.attributes.of_vertex(vertex(name, at, network)?, "weight", weight, at)?;
        }
        (_, [a, b, weight @ ..]) if weight.len() < 2 && weight.iter().all(|own| is_number(own)) => {
            let edge = [vertex(a, at, network)?, vertex(b, at, network)?];
            network.join(edge[0], edge[1])?;
            for weight in weight {
                network.attributes.of_edge(edge, "weight", weight, at)?;
            }
        }
        _ => {
            let what = bad_input!(
                "{} is none of 'e U V', 'n V WEIGHT', 'c COMMENT', one 't FROM TO' and one 'l \
                 MAX_STEPS'",
                "correct it or delete it",
                line.shown()
            );
            return Err(what.at_line(at));
        }
    }
    Ok(())
}
