//! The ways of writing a board, its weights and its solutions. What is ambiguous is refused, never guessed.

mod drawn_cut;
mod json;
mod legend;
mod lines;
pub mod number;
mod preamble;
mod rows;
pub mod size;
mod solutions;
mod stones;
mod weights;

pub use legend::Legend;
pub use lines::decode;
use rows::{Place, Row};
pub use solutions::solutions;
pub use stones::{looks_like_url, stones};
pub use weights::weights;

use crate::board::{Board, Mark, Side};
use crate::error::{Error, Result, quoted};
use crate::grid::MAX_CELLS;

/// The largest file of a board, of weights or of solutions.
pub const MAX_FILE_BYTES: usize = 16_000_000;

fn text_within_limit(bytes: &[u8]) -> Result<String> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::over_limit(format!(
            "the file is past the limit of {} MB; check that it is the right one",
            MAX_FILE_BYTES / 1_000_000
        )));
    }
    decode(bytes)
}

pub fn map(bytes: &[u8], legend: &Legend) -> Result<Board> {
    let text = text_within_limit(bytes)?;
    let lines = lines::split(&text, legend)?;
    let mut notes = Vec::new();
    let (header, body) = preamble::split(&lines, legend, &mut notes)?;
    let rows = if json::begins(body, legend) {
        json::rows(body, legend)?
    } else {
        rows::split(lines::without_margins(body, legend), legend, &mut notes)?
    };
    if let Some(header) = header {
        preamble::check_header(header, &rows)?;
    }
    let Some(first) = rows.first() else {
        let example = if legend.is_for_stones() {
            "o..o (o stone, . empty)"
        } else {
            "S..# (. open, # blocked, S start, E end)"
        };
        return Err(Error::bad_input(format!(
            "the map is empty; write a row a line, such as {example}"
        )));
    };
    check_cells(rows.iter().map(|row| row.cells.len()).sum())?;
    let marks = marks(&rows, legend)?;
    if let Some(row) = rows.iter().find(|row| row.cells.len() != first.cells.len()) {
        return Err(Error::bad_input(format!(
            "{}: this row has {} cells, but the first has {}; make the rows equally long, with {} \
             for a cell that is not there (if spaces are holes, add --legend space=blocked)",
            row.place(row.cells.len().min(first.cells.len())),
            row.cells.len(),
            first.cells.len(),
            if legend.is_for_stones() { '.' } else { '#' }
        )));
    }
    let [rows, cols] = [rows.len(), first.cells.len()].map(|side| Side::Fixed(side.into()));
    Ok(Board { rows, cols, marks, notes })
}

/// Stops a reader at the limit, before it has held the cells of a far larger board.
fn check_cells(cells: usize) -> Result<()> {
    if cells <= MAX_CELLS {
        return Ok(());
    }
    Err(Error::over_limit(format!(
        "the map is past the limit of {MAX_CELLS} cells; ask about a smaller one"
    )))
}

fn marks(rows: &[Row], legend: &Legend) -> Result<Vec<Mark>> {
    let mut marks = Vec::new();
    let mut ends: [Option<Place>; 2] = [None, None];
    for row in rows {
        for (at, cell) in row.cells.iter().enumerate() {
            let Some(mark) = legend.meaning(&cell.text) else {
                return Err(unknown_symbol(row.place(at), &cell.text, rows, legend));
            };
            if matches!(mark, Mark::Start | Mark::End)
                && let Some(first) = ends[usize::from(mark == Mark::End)].replace(row.place(at))
            {
                let role = if mark == Mark::Start { "start" } else { "end" };
                return Err(Error::bad_input(format!(
                    "{}: a second {role} {}, after the one at {first}; keep one of them",
                    row.place(at),
                    quoted(&cell.text)
                )));
            }
            marks.push(mark);
        }
    }
    Ok(marks)
}

fn unknown_symbol(place: Place, symbol: &str, rows: &[Row], legend: &Legend) -> Error {
    let shown = quoted(symbol);
    let way_out = if legend::whole_number(symbol).is_some() && legend.is_default() {
        let symbols = rows.iter().flat_map(|row| &row.cells).map(|cell| &*cell.text);
        format!(
            "digits mean different things on different sites, so say what they mean here: \
             perhaps {}",
            legend::likely_for_digits(symbols, legend)
        )
    } else if legend.is_for_stones() && !symbol.chars().all(|c| legend.knows(c)) {
        format!(
            "a map of stones has o, *, # or ● (stone) and ., - or _ (empty); give others a meaning as in --legend {}",
            quoted(&format!("{}=empty", if symbol.trim().is_empty() { "space" } else { symbol }))
        )
    } else if symbol.trim().is_empty() {
        "an empty field is no cell; write . or # there, or add --legend space=blocked".into()
    } else if symbol.chars().all(|c| legend.knows(c)) {
        "cells either all touch or are all parted; if the gaps are holes, add --legend \
         space=blocked"
            .into()
    } else {
        format!(
            "a map has . (open), # X * (blocked), S (start), E (end), ! (via) and ? (optional); \
             give others a meaning as in --legend {}",
            quoted(&format!("{symbol}=blocked"))
        )
    };
    Error::bad_input(format!("{place}: unknown symbol {shown}; {way_out}"))
}
