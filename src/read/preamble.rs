//! What may stand above a map: titles, and a header of two numbers that give its size.

use super::lines::Line;
use super::rows::{Row, words};
use super::{Legend, json};
use crate::error::{Error, Result, quoted};

/// A first line of two numbers: a header, or the first row of a map that is two cells wide.
pub struct Header<'a> {
    line: Line<'a>,
    sides: [usize; 2],
}

/// The header if the map has one, and the lines of the map itself.
pub fn split<'a, 'b>(
    lines: &'b [Line<'a>],
    legend: &Legend,
    notes: &mut Vec<String>,
) -> Result<(Option<Header<'a>>, &'b [Line<'a>])> {
    let is_text =
        |at: usize| !json::begins(&lines[at..], legend) && is_title(lines[at].text, legend);
    // Where every line looks like a title, the map is in unknown symbols, and those get the blame.
    let mut titles = (0..lines.len()).find(|&at| !is_text(at)).unwrap_or(0);
    if titles > 0 && could_be_row_above(lines[titles - 1], lines[titles], legend) {
        titles -= 1;
    }
    match titles {
        0 => {}
        1 => notes.push(format!(
            "skipped line {} as a title: {}",
            lines[0].number,
            quoted(lines[0].text.trim())
        )),
        _ => notes.push(format!(
            "skipped lines {} to {} as a title",
            lines[0].number,
            lines[titles - 1].number
        )),
    }
    let body = &lines[titles..];
    let [first, rest @ ..] = body else { return Ok((None, body)) };
    let fields: Vec<_> = words(first.text, legend).take(3).collect();
    let ([a, b], [second, ..]) = (&fields[..], rest) else { return Ok((None, body)) };
    let (Ok(a_side @ 1..), Ok(b_side @ 1..)) = (a.text.parse(), b.text.parse()) else {
        return Ok((None, body));
    };
    let header = Header { line: *first, sides: [a_side, b_side] };
    if words(second.text, legend).count() != 2 || json::begins(rest, legend) {
        return Ok((Some(header), rest));
    }
    let could_be_row = legend.meaning(&a.text).and(legend.meaning(&b.text)).is_some();
    match (header.fits(rest.len(), 2), could_be_row) {
        (true, true) => Err(Error::bad_input(format!(
            "line {}, column {}: this line could be a size header or the first row; write the \
             map as JSON, like [[{},{}],...], with its rows alone",
            first.number, a.column, a.text, b.text
        ))),
        (true, false) => Ok((Some(header), rest)),
        (false, _) => Ok((None, body)),
    }
}

impl Header<'_> {
    fn fits(&self, rows: usize, cols: usize) -> bool {
        self.sides == [rows, cols] || self.sides == [cols, rows]
    }
}

/// The rows must be as many and as long as a header says.
pub fn check_header(header: Header, rows: &[Row]) -> Result<()> {
    let cols = rows.first().map_or(0, |row| row.cells.len());
    if header.fits(rows.len(), cols) {
        return Ok(());
    }
    Err(Error::bad_input(format!(
        "line {}, column 1: the header gives the sides {} and {}, but {} rows follow, the first \
         of {cols} cells; correct it or delete it, and keep one board to a file",
        header.line.number,
        header.sides[0],
        header.sides[1],
        rows.len()
    )))
}

/// A title holds a word, and is not mostly symbols of a map or digits.
fn is_title(text: &str, legend: &Legend) -> bool {
    let is_word = |run: &&str| {
        let mut letters = run.chars();
        let first = letters.next();
        letters.any(|letter| Some(letter) != first)
            && !run.chars().all(|letter| legend.knows(letter))
            && legend.meaning(run).is_none()
    };
    let runs = || text.split(|c: char| !c.is_alphabetic());
    let in_words: usize = runs().filter(is_word).map(|word| word.chars().count()).sum();
    if in_words == 0 {
        return false;
    }
    let on_maps =
        |c: &char| !c.is_alphabetic() && *c != ' ' && (legend.knows(*c) || c.is_ascii_digit());
    let letters_on_maps =
        runs().filter(|run| !is_word(run)).flat_map(str::chars).filter(|&c| legend.knows(c));
    let symbols = text.chars().filter(on_maps).count() + letters_on_maps.count();
    2 * symbols
        <= text.chars().filter(|&c| !c.is_whitespace() && !matches!(c, ',' | ';' | '"')).count()
}

/// Whether a seeming title is better taken for a row with a wrong symbol in it: it has the length
/// of the row below, and a symbol that is no letter.
fn could_be_row_above(title: Line, row: Line, legend: &Legend) -> bool {
    let shape = |line: Line| {
        words(line.text, legend).map(|word| word.text.chars().count()).collect::<Vec<_>>()
    };
    shape(title) == shape(row)
        && title.text.chars().any(|c| c != ' ' && !c.is_alphabetic() && legend.knows(c))
}
