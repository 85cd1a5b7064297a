//! What only the boards of numbered puzzles have: clues, empty fields as cells, and Numberlink's links.

use super::legend::Dialect;
use super::link::{self, Kind, Source};
use super::rows::Row;
use super::{Legend, lines, map};
use crate::board::{Board, Mark};
use crate::error::{Error, Result};

const NUMBERLINK: Kind = Kind { title: "Numberlink", names: &["numlin", "numberlink"] };

/// The clues of some rows, each after its cell.
pub fn of_rows(rows: &[Row], legend: &Legend) -> Result<Vec<(usize, String)>> {
    let cells = || {
        rows.iter().flat_map(|row| {
            row.cells.iter().enumerate().map(move |(at, cell)| (&*cell.text, row, at))
        })
    };
    let unnamed = |is_it: fn(&str) -> bool| {
        cells().find(|(text, ..)| is_it(text) && legend.given(text).is_none())
    };
    if let (Some((_, row, at)), Some(_)) =
        (unnamed(|text| text == "."), unnamed(|text| text.starts_with('_')))
    {
        return Err(Error::bad_input(format!(
            "{}: the map has both . and _, and some sites block a cell with .; add --legend \
             '.=blocked' or --legend '.=open'",
            row.place(at)
        )));
    }
    let zeros = cells().filter(|(text, ..)| Legend::number(text) == Some(0)).count();
    let is_label = |clue: &String| clue != "0" || legend.dialect == Dialect::Labels && zeros == 2;
    Ok(cells()
        .enumerate()
        .filter_map(|(cell, (text, ..))| Some((cell, legend.clue(text).filter(is_label)?)))
        .collect())
}

/// `None` if the text is a plain map or a drawing.
pub fn special(text: &str, legend: &Legend) -> Result<Option<Board>> {
    let lines = lines::split(text, &Legend::default())?;
    let source =
        (legend.dialect == Dialect::Labels).then(|| link::find(&lines, &NUMBERLINK, legend));
    let (sides, clues) = match source.transpose()?.flatten() {
        Some(Source::Url { sides, body }) => (sides, of_url(&body, sides[0] * sides[1])?),
        Some(Source::File { sides, fields }) => (
            sides,
            fields.into_iter().map(String::from).enumerate().filter(|clue| clue.1 != ".").collect(),
        ),
        None => return map::of_generated(text, legend),
    };
    Ok(Some(Board { clues, ..Board::marked(sides, vec![Mark::Open; sides[0] * sides[1]]) }))
}

/// A number is one hexadecimal digit, or two after `-`, or three after `+`. The letters from `g`
/// pass over 1 to 20 cells.
fn of_url(body: &str, cells: usize) -> Result<Vec<(usize, String)>> {
    let (mut rest, mut cell, mut clues) = (body, 0, Vec::new());
    while let Some(mark) = rest.chars().next() {
        let (from, to) = match mark {
            '-' => (1, 3),
            '+' => (1, 4),
            _ => (0, 1),
        };
        let digits = rest
            .get(from..to)
            .filter(|digits| digits.chars().all(|digit| digit.is_ascii_alphanumeric()));
        match digits.map(|digits| (u32::from_str_radix(digits, 16), mark.to_digit(36))) {
            Some((Ok(number), _)) => {
                clues.push((cell, number.to_string()));
                cell += 1;
            }
            Some((_, Some(digit))) => cell += digit as usize - 15,
            _ => {
                return Err(Error::bad_input(format!(
                    "character {} of the URL's board is {mark:?}, which is no number and no gap; a \
                     puzzle with ? for a label is not read",
                    body.len() - rest.len() + 1
                )));
            }
        }
        rest = &rest[to..];
    }
    if cell != cells {
        return Err(Error::bad_input(format!(
            "the URL's board has {cell} cells, but its size needs {cells}; copy the whole link again"
        )));
    }
    Ok(clues)
}
