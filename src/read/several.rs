//! A file of several boards, each below its size, as contests give them.

use super::drawing::{self, is_border};
use super::lines::Line;
use super::preamble::{self, is_title};
use super::rows::words;
use super::{Legend, map};
use crate::board::Board;
use crate::error::{Error, Result};

/// Reads one board, or each of several.
pub fn boards(lines: &[Line], legend: &Legend) -> Result<Vec<Board>> {
    match (map::of_lines(lines, legend), headed(lines, legend)) {
        (Ok(_), Some(Ok(_))) => Err(Error::bad_input(format!(
            "line {}, column 1: this line could be a size header or a row; write the board as \
             JSON, like [[0,0],[0,1]], with its rows alone",
            lines[0].number
        ))),
        (Err(_), Some(several)) => several,
        (one, _) => one.map(|board| vec![board]),
    }
}

fn numbers(line: &Line, legend: &Legend) -> Option<Vec<usize>> {
    words(line.text, legend).take(3).map(|word| word.text.parse().ok()).collect()
}

/// `None` unless a first headed board has something beside it.
fn headed(lines: &[Line], legend: &Legend) -> Option<Result<Vec<Board>>> {
    let (mut rest, mut boards, mut announced) = (lines, Vec::new(), None);
    let fault = |line: &Line, what: &str| {
        Some(Err(Error::bad_input(format!("line {}, column 1: {what}", line.number))))
    };
    while !rest.is_empty() {
        let (titles, body) =
            rest.split_at(rest.iter().take_while(|line| is_title(line.text, legend)).count());
        let header =
            body.first().filter(|_| !boards.is_empty() || announced.is_some() || body.len() > 1);
        let (header, sides) = match header.map(|line| (line, numbers(line, legend))) {
            Some((line, Some(sides))) => (line, sides),
            _ if boards.len() < 2 => return None,
            _ => {
                return fault(
                    body.first().unwrap_or(&rest[0]),
                    "a size header such as '5 6' should stand here; check the size of the board above",
                );
            }
        };
        rest = &body[1..];
        match sides[..] {
            [count] if boards.is_empty() && announced.is_none() => {
                announced = Some((count, header))
            }
            [0, 0] if rest.is_empty() && !boards.is_empty() => {
                return Some(checked(boards, announced));
            }
            [0, 0] if !boards.is_empty() => {
                return fault(
                    &rest[0],
                    "'0 0' has ended the file, but more follows; delete one of them",
                );
            }
            [a, b] if a > 0 && b > 0 => {
                let Some(own) = height(rest.first(), [a, b], legend)
                    .and_then(|height| rest.split_off(..height))
                else {
                    let what = format!(
                        "the header gives the sides {a} and {b}, which the rows below it do not have; correct it"
                    );
                    return fault(header, &what).filter(|_| !boards.is_empty());
                };
                let board = map::of_rows(
                    own,
                    Some(preamble::Header::new(*header, [a, b])),
                    preamble::notes(titles),
                    legend,
                );
                boards.push(board);
            }
            _ => return fault(
                header,
                "a size header such as '5 6' should stand here; check the size of the board above",
            )
            .filter(|_| boards.len() > 1),
        }
    }
    (boards.len() > 1 || announced.is_some() && !boards.is_empty())
        .then(|| checked(boards, announced))
}

/// The lines of a board, whose first tells which of the sides is its width.
fn height(first: Option<&Line>, [a, b]: [usize; 2], legend: &Legend) -> Option<usize> {
    let (first, rows_for) = (first?, |cols| {
        [(a, b), (b, a)].into_iter().find(|sides| sides.1 == cols).map(|sides| sides.0)
    });
    if is_border(first) {
        return rows_for(drawing::columns(first).0)?.checked_mul(2)?.checked_add(1);
    }
    let fields = preamble::fields_in(first, legend);
    let touching =
        || rows_for(first.text.trim().trim_matches('"').chars().count()).filter(|_| fields == 1);
    touching().filter(|_| !legend.names(first.text.trim())).or_else(|| rows_for(fields))
}

fn checked(boards: Vec<Result<Board>>, announced: Option<(usize, &Line)>) -> Result<Vec<Board>> {
    if let Some((count, line)) = announced.filter(|(count, _)| *count != boards.len()) {
        return Err(Error::bad_input(format!(
            "line {}, column 1: this gives {count} boards, but {} follow; correct it or delete it",
            line.number,
            boards.len()
        )));
    }
    boards.into_iter().collect()
}
