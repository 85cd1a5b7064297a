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
    if let Some(&row) = lines.get(titles).filter(|_| !json::begins(&lines[titles..], legend)) {
        let row = Outline::of(row, legend);
        let rows_in_doubt =
            lines[..titles].iter().position(|&title| Outline::of(title, legend).could_be(&row));
        titles = rows_in_doubt.unwrap_or(titles);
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

/// What a line looks like, for telling a title from a row that has a slip or a remark in it.
struct Outline {
    /// The length of each field.
    lengths: Vec<usize>,
    /// How many cells the fields that hold only symbols would make.
    cells: usize,
    has_punctuation_symbol: bool,
}

impl Outline {
    fn of(line: Line, legend: &Legend) -> Self {
        let cells_in = |text: &str| match legend.meaning(text) {
            Some(_) => 1,
            None if text.chars().all(|c| legend.knows(c)) => text.chars().count(),
            None => 0,
        };
        let is_punctuation_symbol = |c: char| c != ' ' && !c.is_alphanumeric() && legend.knows(c);
        Self {
            lengths: words(line.text, legend).map(|word| word.text.chars().count()).collect(),
            cells: words(line.text, legend).map(|word| cells_in(&word.text)).sum(),
            has_punctuation_symbol: line.text.chars().any(is_punctuation_symbol),
        }
    }

    fn could_be(&self, row: &Self) -> bool {
        let most_of_a_row = self.cells > 1 && 2 * self.cells > row.cells && row.cells > 0;
        most_of_a_row || self.lengths == row.lengths && self.has_punctuation_symbol
    }
}
