//! Parts the lines of a map into cells: touching, or parted by spaces, tabs, commas or semicolons.

use std::borrow::Cow;

use super::csv::Field;
use super::lines::Line;
use super::{Legend, check_cells, csv};
use crate::base::{Place, Result, bad_input};

#[derive(Debug)]
pub struct Row<'a> {
    /// Its line, or its number among the arrays.
    pub number: usize,
    pub is_json: bool,
    pub cells: Vec<Field<'a>>,
}

impl Row<'_> {
    /// The place of a cell, or the place just past the last.
    pub fn place(&self, at: usize) -> Place {
        let past_end =
            || self.cells.last().map_or(1, |last| last.column + last.text.chars().count());
        if self.is_json {
            return super::json::place(self.number, at + 1);
        }
        let column = self.cells.get(at).map_or_else(past_end, |cell| cell.column);
        Place::Line(self.number, Some(column))
    }
}

/// Each character as a field, the first of them at `column`.
pub fn characters(text: &str, column: usize) -> impl Iterator<Item = Field<'_>> {
    let field = |((at, c), column): ((usize, char), usize)| {
        Field::new(&text[at..at + c.len_utf8()], column)
    };
    text.char_indices().zip(column..).map(field)
}

fn is_delimiter(c: char, legend: &Legend) -> bool {
    matches!(c, ',' | ';' | '\t') && !legend.knows(c)
}

/// The fields of a line, between semicolons, commas or tabs.
pub fn columns(text: &str) -> csv::Fields<'_> {
    fields(text, |_| true)
}

/// The same, between one of those that `parts` picks.
fn fields(text: &str, parts: impl Fn(char) -> bool) -> csv::Fields<'_> {
    let own = (*b";,\t").into_iter().filter(|&mark| parts(mark.into()));
    csv::delimiter_of(text, own).map_or_else(|| csv::whole(text), |own| csv::fields(text, own))
}

/// The fields of a line that are not empty, whatever parts them.
pub fn words<'a>(text: &'a str, legend: &Legend) -> impl Iterator<Item = Field<'a>> + use<'a> {
    csv::words(text, |c| c == '\t' || is_delimiter(c, legend)).filter(|word| !word.text.is_empty())
}

pub fn split<'a>(
    lines: &[Line<'a>],
    legend: &Legend,
    notes: &mut Vec<String>,
) -> Result<Vec<Row<'a>>> {
    let spaces_are_cells = legend.names(" ");
    if spaces_are_cells
        && let Some(pair) = lines.windows(2).find(|pair| pair[0].number + 1 < pair[1].number)
    {
        let what = bad_input!("spaces are cells here, so this empty line could be a row of them");
        let way_out = "delete it, or write the row out";
        return Err(what.advise(way_out).at(Place::Line(pair[0].number + 1, Some(1))));
    }
    let delimited = |line: &Line| {
        let fields = fields(line.text, |c| is_delimiter(c, legend));
        // A tab may only indent.
        spaces_are_cells && line.text.contains(|c| c != '\t' && is_delimiter(c, legend))
            || fields.filter(|field| !field.text.is_empty()).nth(1).is_some()
    };
    let parted = |line: &Line| words(line.text, legend).nth(1).is_some();
    let text = || lines.iter().map(|line| line.text).collect::<Vec<_>>().join("\n");
    let has_empty_cells = || legend.has_clues() && super::lines::has_empty_cells(&text(), legend);
    if legend.is_table() || !spaces_are_cells && has_empty_cells() {
        let rows = each_line(lines, |line| fields(line.text, |c| is_delimiter(c, legend)))?;
        note_empty_borders(&rows, notes);
        Ok(rows)
    } else if lines.iter().any(delimited) {
        table(lines, legend)
    } else if legend.spaces_are_usable() {
        each_line(lines, |line| characters(line.text, 1))
    } else if spaces_are_cells {
        picture(lines)
    } else if lines.first().is_some_and(parted) {
        each_line(lines, |line| words(line.text, legend))
    } else {
        touching(lines, legend)
    }
}

fn each_line<'a, I: Iterator<Item = Field<'a>>>(
    lines: &[Line<'a>],
    cells_of: impl Fn(&Line<'a>) -> I,
) -> Result<Vec<Row<'a>>> {
    let (mut rows, mut total) = (Vec::new(), 0);
    for line in lines {
        let mut cells = Vec::new();
        for cell in cells_of(line) {
            total += 1;
            // Leaves room for a spreadsheet's margins, which are dropped later.
            check_cells(total / 2)?;
            cells.push(cell);
        }
        rows.push(Row { number: line.number, is_json: false, cells });
    }
    Ok(rows)
}

/// A spreadsheet's rows. Columns that are empty throughout, at either side, are its margins.
fn table<'a>(lines: &[Line<'a>], legend: &Legend) -> Result<Vec<Row<'a>>> {
    let mut rows = each_line(lines, |line| fields(line.text, |c| is_delimiter(c, legend)))?;
    if legend.spaces_are_usable() {
        return Ok(rows);
    }
    let empty = |cell: &Field| cell.text.is_empty();
    let margin = rows.iter().filter_map(|row| row.cells.iter().position(|cell| !empty(cell))).min();
    for row in &mut rows {
        row.cells.drain(..margin.unwrap_or(0).min(row.cells.len()));
        while row.cells.pop_if(|cell| empty(cell)).is_some() {}
    }
    if legend.names(" ") {
        pad(&mut rows)?;
    }
    Ok(rows)
}

/// A puzzle's empty rows and columns cannot be told from a spreadsheet's margins.
fn note_empty_borders(rows: &[Row], notes: &mut Vec<String>) {
    let is_empty = |cell: &Field| cell.text.is_empty();
    let has_row =
        [rows.first(), rows.last()].into_iter().flatten().any(|row| row.cells.iter().all(is_empty));
    let has_col = [<[_]>::first, <[_]>::last]
        .map(|end| rows.iter().all(|row| end(&row.cells).is_some_and(is_empty)));
    if has_row || has_col.contains(&true) {
        let (rows, cols) = (rows.len(), rows[0].cells.len());
        notes.push(format!(
            "empty fields are cells, those at the border too, so the board is {rows}x{cols}"
        ));
    }
}

/// Rows in which a space is a hole.
fn picture<'a>(lines: &[Line<'a>]) -> Result<Vec<Row<'a>>> {
    let indent = |line: &Line| line.text.chars().position(|c| !c.is_whitespace());
    let margin = lines.iter().filter_map(indent).min().unwrap_or(0);
    let mut rows = each_line(lines, |line| characters(line.text.trim_end(), 1).skip(margin))?;
    pad(&mut rows)?;
    Ok(rows)
}

/// Puts back the spaces that editors strip from the ends of lines.
fn pad(rows: &mut [Row]) -> Result<()> {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    check_cells(width.saturating_mul(rows.len()))?;
    for row in rows {
        let column = row.cells.last().map_or(0, |last| last.column) + 1;
        row.cells.resize_with(width, || Field::new(" ", column));
    }
    Ok(())
}

/// Rows of one character a cell.
fn touching<'a>(lines: &[Line<'a>], legend: &Legend) -> Result<Vec<Row<'a>>> {
    if let Some((line, gap)) = lines.iter().find_map(|l| Some((l, words(l.text, legend).nth(1)?))) {
        let what = bad_input!("there is a gap here, but the cells of the first row touch");
        let way_out = "write all rows alike, or add `--legend` space=blocked if gaps are holes";
        return Err(what.advise(way_out).at(Place::Line(line.number, Some(gap.column - 1))));
    }
    let rows = each_line(lines, |line| {
        let (mut whole, mut apart) = (words(line.text, legend).next(), None);
        // A symbol of several characters, such as -1, is a row of one cell.
        if let Some(Field { text: Cow::Borrowed(text), column, .. }) = whole
            && !legend.names(text)
        {
            (whole, apart) = (None, Some(characters(text, column)));
        }
        whole.into_iter().chain(apart.into_iter().flatten())
    })?;
    let start = |row: &Row| row.cells.first().map(|cell| cell.column);
    // A paste often loses the indentation of its first line.
    let has_lost_it = rows.len() > 2 && start(&rows[0]) == Some(1);
    let mut pairs = rows.array_windows().skip(has_lost_it.into());
    match pairs.find(|[above, below]| start(above) != start(below)) {
        None => Ok(rows),
        Some([_, below]) => Err(bad_input!(
            "this row is indented unlike the one before",
            "line them up, or if those spaces are holes, add `--legend` space=blocked"
        )
        .at(Place::Line(below.number, Some(1)))),
    }
}
