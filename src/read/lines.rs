//! From a file's bytes to numbered lines, whatever its encoding and line ends.

use super::Legend;
use super::rows::{Field, fields};
use crate::board::Mark;
use crate::error::{Error, Result};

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
}

/// The text, with `\n` for every line end, plain spaces, and nothing invisible.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let zeros = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&b| b == 0).count();
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // Without a mark, UTF-16 shows in the zero high bytes of its ASCII characters.
        _ if 4 * zeros(1) > bytes.len() => utf16(bytes, u16::from_le_bytes),
        _ if 4 * zeros(0) > bytes.len() => utf16(bytes, u16::from_be_bytes),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.iter().copied().map(char::from).collect(),
        },
    };
    if text.contains('\0') {
        return Err(Error::bad_input(
            "the file is not text; save it as plain text or CSV, in UTF-8 or UTF-16",
        ));
    }
    Ok(text.replace("\r\n", "\n").chars().filter_map(plain).collect())
}

/// The character that a person means by this one, or `None` if it is invisible.
pub fn plain(c: char) -> Option<char> {
    match c {
        '\r' | '\u{2028}' => Some('\n'),
        '\u{A0}' | '\u{2007}' | '\u{202F}' | '\u{3000}' => Some(' '),
        '\u{2212}' => Some('-'),
        // The full-width forms that East Asian keyboards type.
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(c) - 0xFEE0),
        // Byte-order marks, zero-width spaces, emoji style selectors and DOS's end of file.
        '\u{FEFF}' | '\u{200B}' | '\u{FE0F}' | '\u{1A}' => None,
        c => Some(c),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

/// Whether a puzzle is a table whose empty fields are its open cells. They are, unless it has
/// another symbol for those and they stand only round it.
pub fn has_empty_cells(text: &str, legend: &Legend) -> bool {
    let tables = text
        .split('\n')
        .map(|line| fields(line, |c| matches!(c, ',' | ';' | '\t')).collect::<Vec<_>>());
    let rows: Vec<_> = tables
        .filter(|row| {
            row.len() > 1 && row.iter().all(|field| legend.meaning(&field.text).is_some())
        })
        .collect();
    let filled = |row: &[Field]| row.iter().filter(|field| !field.text.is_empty()).count();
    let is_open = |field: &&Field| {
        !field.text.is_empty()
            && legend.meaning(&field.text) == Some(Mark::Open)
            && legend.clue(&field.text).is_none_or(|clue| clue == "0")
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
    let is_table = legend.has_clues() && has_empty_cells(text, legend);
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
        !line.is_blank() || legend.spaces_are_usable() || legend.has_clues() && !legend.names(" ")
    };
    let first = lines.iter().position(is_row).unwrap_or(lines.len());
    &lines[first..lines.iter().rposition(is_row).map_or(first, |last| last + 1)]
}
