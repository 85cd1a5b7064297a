//! From the text of a map to its numbered lines.

use super::Legend;
use super::csv::Field;
use super::rows::columns;
use crate::base::{Place, Result, bad_input, quoted};
use crate::model::Mark;

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// Spreadsheets save an empty row as its separators.
    pub fn is_blank(&self) -> bool {
        self.text.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
    }

    pub fn shown(&self) -> String {
        quoted(self.text.trim())
    }

    /// Where its first character is.
    pub fn start(&self) -> Place {
        Place::Line(self.number, Some(1))
    }
}

/// The lines as one text, in which each keeps its number, so that a parser's places are the file's.
pub fn joined(lines: &[Line]) -> String {
    let (mut text, mut number) = (String::new(), 1);
    for line in lines {
        text.extend(std::iter::repeat_n('\n', line.number - number));
        text.push_str(line.text);
        number = line.number;
    }
    text
}

/// The legend, with empty fields as cells if the map is a table that has no symbol for them.
pub fn legend_for(text: &str, legend: Legend) -> Legend {
    if legend.has_clues() || legend.names(" ") || !text.contains([',', ';', '\t']) {
        return legend;
    }
    let table = legend.clone().with_empty_cells();
    let (mut width, mut has_symbol, mut has_empty) = (None, false, false);
    for line in text.split('\n').filter(|line| line.contains([',', ';', '\t'])) {
        let mut cells = 0;
        for field in columns(line) {
            let is_empty = field.text.is_empty();
            let mark = table.meaning(&field.text);
            // A table that writes such cells out, or is no map at all.
            if !is_empty && (mark == table.meaning("") || mark.is_none() && width.is_some()) {
                return legend;
            } else if mark.is_none() {
                cells = 0;
                break;
            }
            (cells, has_symbol, has_empty) =
                (cells + 1, has_symbol | !is_empty, has_empty | is_empty);
        }
        if cells > 0 && *width.get_or_insert(cells) != cells {
            return legend;
        }
    }
    if has_symbol && has_empty { table } else { legend }
}

/// Refuses blank lines that part some rows and not others, unless a header gives the size.
pub fn refuse_gaps(rows: &[Line]) -> Result<()> {
    let gap = |[above, below]: &[Line; 2]| below.number - above.number;
    let least = rows.array_windows().map(gap).min();
    match rows.array_windows().find(|pair| Some(gap(pair)) != least) {
        None => Ok(()),
        Some([above, _]) => Err(bad_input!(
            "this empty line could part two boards, or lie within one",
            "delete it, or put its size above each board, as in '2 3'"
        )
        .at(Place::Line(above.number + 1, Some(1)))),
    }
}

/// Whether a puzzle is a table whose empty fields are its open cells. They are, unless it has
/// another symbol for those and they stand only round it.
pub fn has_empty_cells(text: &str, legend: &Legend) -> bool {
    let is_row = |row: &Vec<Field>| {
        row.len() > 1 && row.iter().all(|field| legend.meaning(&field.text).is_some())
    };
    let rows: Vec<_> =
        text.split('\n').map(|line| columns(line).collect()).filter(is_row).collect();
    let filled = |row: &[Field]| row.iter().filter(|field| !field.text.is_empty()).count();
    let is_open = |field: &&Field| {
        !field.text.is_empty()
            && legend.meaning(&field.text) == Some(Mark::Open)
            && legend.clue(&field.text).is_none_or(|clue| clue == "0" && !legend.is_for_rules())
    };
    let open: Vec<&Field> = rows.iter().flatten().filter(is_open).take(3).collect();
    let writes_open =
        !open.is_empty() && (open.len() != 2 || open.iter().any(|field| field.text != "0"));
    let mut fills = rows.iter().map(|row| filled(row)).filter(|&filled| filled > 0);
    let (first, is_indented) =
        (fills.next(), !text.contains([',', ';']) && rows.iter().all(|row| row.len() == 2));
    first.is_some() && !is_indented && (!writes_open || fills.any(|filled| Some(filled) != first))
}

/// The lines that are not blank. Where spaces are cells, a line of them is not.
pub fn split<'a>(text: &'a str, legend: &Legend) -> Result<Vec<Line<'a>>> {
    let numbered = text.split('\n').zip(1..).map(|(text, number)| Line { number, text });
    // Chats put fences round a paste.
    let is_fence = |line: &Line| line.text.trim_start().starts_with("```");
    let is_table = legend.is_table() || legend.has_clues() && has_empty_cells(text, legend);
    let is_blank = |line: &Line| match legend.names(" ") {
        true => line.text.is_empty(),
        false => line.is_blank() && !(is_table && line.text.contains([',', ';', '\t'])),
    };
    let mut lines = Vec::new();
    for line in numbered.filter(|line| !is_blank(line) && !is_fence(line)) {
        lines.push(line);
        // Leaves room for JSON, which may give its brackets lines of their own.
        super::check_cells(lines.len() / 4)?;
    }
    Ok(without_margins(&lines, legend).to_vec())
}

/// Drops the blank lines at the top and the bottom, unless they are rows of usable cells.
pub fn without_margins<'a, 'b>(lines: &'b [Line<'a>], legend: &Legend) -> &'b [Line<'a>] {
    let is_row = |line: &Line| {
        !line.is_blank()
            || legend.spaces_are_usable()
            || legend.is_table()
            || legend.has_clues() && !legend.names(" ")
    };
    let first = lines.iter().position(is_row).unwrap_or(lines.len());
    &lines[first..lines.iter().rposition(is_row).map_or(first, |last| last + 1)]
}
