//! DIMACS files, with the two lines that the ICGCA contests add.

use super::fault;
use crate::board::Board;
use crate::error::{Error, Result, quoted};
use crate::network::Network;
use crate::read::lines::Line;
use crate::read::preamble;

fn words<'a>(line: &Line<'a>) -> Vec<&'a str> {
    let words = line.text.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
    words.filter(|word| !word.is_empty()).take(5).collect()
}

fn is_problem(line: &Line) -> bool {
    matches!(words(line)[..], ["p" | "P", kind, _, _] if kind.len() > 1 && kind.chars().all(char::is_alphabetic))
}

fn is_comment(line: &Line) -> bool {
    line.text.starts_with(['#', '%']) || matches!(words(line)[..], ["c" | "C", ..])
}

pub fn is_one(lines: &[Line]) -> bool {
    lines.iter().any(is_problem)
}

pub fn read(lines: &[Line]) -> Result<Board> {
    let Some(at) = lines.iter().position(is_problem) else {
        return Err(Error::bad_input(
            "no line says 'p edge VERTICES EDGES'; add it above the edges, or choose another --format",
        ));
    };
    let titles: Vec<Line> = lines[..at].iter().copied().filter(|line| !is_comment(line)).collect();
    if let Some(early) =
        titles.iter().find(|line| matches!(words(line)[..], ["e" | "t" | "l", _, ..]))
    {
        return Err(fault(early, "this stands above the 'p edge' line; move it below"));
    }
    let number = |line: &Line, word: &str| {
        word.parse::<u64>()
            .map_err(|_| fault(line, format!("{} is not a whole number; correct it", quoted(word))))
    };
    let (problem, header) = (&lines[at], words(&lines[at]));
    if !["edge", "edges", "col"].contains(&&*header[1].to_lowercase()) {
        return Err(fault(
            problem,
            format!("this is a problem of the kind {}; a graph's is 'p edge'", quoted(header[1])),
        ));
    }
    let (vertices, edges) = (number(problem, header[2])?, number(problem, header[3])?);
    let mut network = Network::numbered(1, vertices.try_into().unwrap_or(usize::MAX))?;
    for line in lines[at + 1..].iter().filter(|line| !is_comment(line)) {
        let vertex = |word: &str| match number(line, word)? {
            number if (1..=vertices).contains(&number) => Ok(number as u32 - 1),
            number => Err(fault(
                line,
                format!(
                    "there is no vertex {number}; the 'p' line gives those from 1 to {vertices}"
                ),
            )),
        };
        match words(line)[..] {
            ["e" | "E", a, b] => network.join(vertex(a)?, vertex(b)?)?,
            ["t" | "T", a, b] if network.ends.is_none() => {
                network.ends = Some([vertex(a)? as usize, vertex(b)? as usize])
            }
            ["l" | "L", steps] if network.max_steps.is_none() => {
                network.max_steps = Some(number(line, steps)?)
            }
            _ => {
                let text = quoted(line.text);
                return Err(fault(
                    line,
                    format!(
                        "{text} is none of 'e U V', 'c COMMENT', one 't FROM TO' and one 'l MAX_STEPS'; correct it or delete it"
                    ),
                ));
            }
        }
    }
    let (given, mut notes) = (network.edges.len() as u64, preamble::notes(&titles));
    let network = network.tidied(&mut notes);
    // Some files give each edge both ways, and count it once or twice.
    if ![given, network.edges.len() as u64, 2 * given].contains(&edges) {
        return Err(fault(
            problem,
            format!(
                "this gives {edges} edges, but {given} follow; correct it, or copy the whole file again"
            ),
        ));
    }
    if edges == 2 * given && given > 0 {
        notes.push(format!("the 'p' line gives {edges} edges and {given} follow, so it is taken to count each twice"));
    }
    Board::of_network(network, notes)
}
