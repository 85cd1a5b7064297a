//! A weight for each cell, in rows.

use hashbrown::HashSet;

use super::FORMS;
use crate::base::{Decimal, Place, Result, bad_input, numerals};
use crate::io::read::lines::Line;
use crate::io::read::rows::Row;
use crate::io::read::{Legend, check_cells, csv, json};
use crate::model::Located;

type Matrix = Vec<Vec<Located<Option<Decimal>>>>;

/// What may stand for a blocked cell.
pub fn is_mark(text: &str) -> bool {
    matches!(text, "" | "#" | "x" | "X" | "*" | "." | "-" | "_" | "null")
}

pub fn read(lines: &[Line]) -> Result<Matrix> {
    let (mut rows, delimiter) = match json::begins(lines, &Legend::default()) {
        true => (json::rows(lines, &Legend::default())?, b','),
        false => rows(lines)?,
    };
    // Only the board tells the sides of a matrix two wide from its first row.
    if let [sides, first, ..] = &rows[..]
        && first.cells.len() != 2
        && !sides.is_json
        && are_sides(sides, [rows.len() - 1, first.cells.len()])
    {
        rows.remove(0);
    }
    let cells = || rows.iter().flat_map(|row| (0..row.cells.len()).map(move |at| (row, at)));
    let filled = || cells().filter(|(row, at)| !is_mark(&row.cells[*at].text));
    let texts: Vec<&str> = filled().map(|(row, at)| &*row.cells[at].text).collect();
    let mut numbers = numerals::column(&texts, Some(delimiter))
        .map_err(|(which, error)| {
            let (row, at) = filled().nth(which).expect("it is one of them");
            error.at(row.place(at))
        })?
        .into_iter();
    if let Some(row) = rows.iter().find(|row| row.cells.len() != rows[0].cells.len()) {
        let (given, needed) = (row.cells.len(), rows[0].cells.len());
        let place = match row.is_json {
            true => Place::Other(format!("row {}", row.number)),
            false => Place::Line(row.number, None),
        };
        let what = bad_input!("this row has {given} weights, but the first has {needed}");
        return Err(what.advise("make the rows equally long, with # for a blocked cell").at(place));
    }
    let entries = |row: &Row| {
        let entry = |cell: &csv::Field| Located {
            value: if is_mark(&cell.text) { None } else { numbers.next() },
            place: if row.is_json { (0, 0) } else { (row.number, cell.column) },
        };
        row.cells.iter().map(entry).collect()
    };
    Ok(rows.iter().map(entries).collect())
}

fn are_sides(row: &Row, [rows, cols]: [usize; 2]) -> bool {
    let words = row.cells.iter().flat_map(|cell| cell.text.split_whitespace());
    let sides: Vec<_> = words.map(|word| word.parse().ok()).collect();
    sides == [Some(rows), Some(cols)] || sides == [Some(cols), Some(rows)]
}

/// Spreadsheets part cells by one character, and leave a field empty. Tabs may also just indent.
fn rows<'a>(lines: &[Line<'a>]) -> Result<(Vec<Row<'a>>, u8)> {
    let occurs = |mark: u8| lines.iter().any(|line| line.text.trim().contains(char::from(mark)));
    let is_delimiter = |&mark: &u8| occurs(mark) && (mark != b'\t' || !occurs(b' '));
    let (delimiter, mut total) = ((*b";\t,").into_iter().find(is_delimiter).unwrap_or(b' '), 0);
    let row = |line: &Line<'a>| {
        let counted = |field| {
            total += 1;
            check_cells(total / 2).map(|()| field)
        };
        let cells = csv::fields(line.text, delimiter).map(counted).collect::<Result<_>>()?;
        Ok(Row { number: line.number, is_json: false, cells })
    };
    Ok((lines.iter().map(row).collect::<Result<_>>()?, delimiter))
}

/// Three columns below three headings may well be a place and its weight.
pub fn refuse_coordinates(matrix: &Matrix, headings: Option<&Line>) -> Result<()> {
    let place = |row: &Vec<Located<Option<Decimal>>>| match &row[..] {
        [a, b, _] => Some([a.value?.to_i64()?, b.value?.to_i64()?]),
        _ => None,
    };
    let is_near =
        |place: &[i64; 2]| place.iter().all(|at| (0..=matrix.len().max(3) as i64).contains(at));
    let places: HashSet<_> = matrix.iter().filter_map(place).filter(is_near).collect();
    match headings.filter(|_| places.len() == matrix.len() && !matrix.is_empty()) {
        None => Ok(()),
        Some(line) => Err(bad_input!(
            "these could head a matrix, or cells and their weights",
            "write the headings row,col,weight, or delete them and {FORMS}"
        )
        .at_line(line.number)),
    }
}
