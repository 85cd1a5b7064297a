//! A file of weights: a matrix, or a line for each cell or edge.

use super::lines::{self, Line};
use super::rows::{Field, fields};
use super::{Legend, json, text_within_limit};
use crate::board::{Board, Cell};
use crate::error::{Error, Result, quoted};
use crate::natural::Natural;
use crate::weights::{Entry, Weights};

const FORMS: &str = "write a matrix of whole numbers, or lines such as '0,1 5' and '0,0:0,1 -2'";

pub fn weights(bytes: &[u8]) -> Result<Weights> {
    let (text, legend) = (text_within_limit(bytes)?, Legend::default());
    let lines = lines::split(&text, &legend)?;
    let mut weights = Weights::default();
    let titles = lines.iter().take_while(|line| is_title(line)).count();
    let (titles, body) = lines.split_at(if titles == lines.len() { 0 } else { titles });
    for title in titles {
        let (number, text) = (title.number, quoted(title.text.trim()));
        weights.notes.push(format!("line {number} of the weights is taken as a title: {text}"));
    }
    if json::begins(body, &legend) {
        for row in json::rows(body, &legend)? {
            let entry = |(at, field): (usize, &Field)| {
                let value = matrix_value(&field.text).map_err(|error| error.at(row.place(at)))?;
                Ok(Entry { value, place: (0, 0) })
            };
            weights.matrix.push(row.cells.iter().enumerate().map(entry).collect::<Result<_>>()?);
        }
    } else if body.iter().any(|line| Named::split(line).is_some_and(|named| named.is_plain())) {
        // Without an edge among them, `1,2,3` may be a row of a matrix that lacks a comma elsewhere.
        let has_edges = body.iter().any(|line| line.text.contains(':'));
        let entries = body.iter().filter(|line| !line.text.trim_start().starts_with('#'));
        weights.named = entries.map(|line| named(line, has_edges)).collect::<Result<_>>()?;
    } else {
        let delimiter = delimiter(body);
        weights.matrix =
            body.iter().map(|line| matrix_row(line, delimiter)).collect::<Result<_>>()?;
    }
    if weights.named.is_empty() && weights.matrix.iter().all(Vec::is_empty) {
        return Err(Error::bad_input(format!("there are no weights; {FORMS}")));
    }
    refuse_ragged(&weights.matrix)?;
    Ok(weights)
}

/// Lines `NAME W`, and `NAME:NAME W` or `NAME NAME W`.
pub fn weights_of_graph(bytes: &[u8], board: &Board) -> Result<Weights> {
    const FORMS: &str =
        "write lines such as 'a 5' and 'a:b -2', with the names of the graph's vertices";
    let (text, mut weights) = (text_within_limit(bytes)?, Weights::default());
    let cell = |name: &str| board.cell(name.trim().trim_matches('"'));
    for line in lines::split(&text, &Legend::default())? {
        let named =
            Named::split(&line).filter(|named| number(named.weight.trim_matches('"')).is_ok());
        let read = |named: &Named| {
            let parted = |mark: char| {
                named.name.split_once(mark).and_then(|(a, b)| cell(a).ok().zip(cell(b).ok()))
            };
            let (a, b) =
                match (cell(named.name), [',', ';', '\t', ' '].into_iter().find_map(parted)) {
                    (Ok(vertex), _) => (vertex, None),
                    (_, Some((a, b))) => (a, Some(b)),
                    (Err(error), _) if !named.name.contains(':') => return Err(error),
                    _ => board.edge(named.unquoted()).map(|(a, b)| (a, Some(b)))?,
                };
            Ok((a, b, number(named.weight.trim_matches('"'))?))
        };
        let (place, text) = (format!("line {}", line.number), quoted(line.text.trim()));
        let is_vertex = || {
            let whole = || line.text.trim_matches(|c: char| c.is_whitespace() || ",;=".contains(c));
            cell(Named::split(&line).map_or_else(whole, |named| named.name)).is_ok()
        };
        match named.as_ref().map(read) {
            Some(Ok(value)) => weights.named.push(Entry { value, place: (line.number, 1) }),
            _ if line.text.trim_start().starts_with('#') => {}
            None if weights.named.is_empty() && !is_vertex() => {
                weights.notes.push(format!("{place} of the weights is taken as a title: {text}"));
            }
            Some(Err(error)) => return Err(error.at(place)),
            None => {
                return Err(Error::bad_input(format!(
                    "{place}: {text} does not end in a whole number; {FORMS}"
                )));
            }
        }
    }
    if weights.named.is_empty() {
        return Err(Error::bad_input(format!("there are no weights; {FORMS}")));
    }
    Ok(weights)
}

/// It begins with a word that is no cell's name and no mark, and is mostly words.
fn is_title(line: &Line) -> bool {
    let is_gap = |c: char| c.is_whitespace() || ",;:=#\"".contains(c);
    let words: Vec<&str> = line.text.split(is_gap).filter(|word| !word.is_empty()).collect();
    let is_word = |word: &&str| {
        word.starts_with(char::is_alphabetic) && word.parse::<Cell>().is_err() && !is_mark(word)
    };
    let numbers = words.iter().filter(|word| number(word).is_ok()).count();
    words.first().is_some_and(is_word) && 2 * numbers < words.len()
}

fn is_mark(text: &str) -> bool {
    matches!(text, "" | "#" | "x" | "X" | "*" | "." | "-" | "_" | "null")
}

/// A line, parted before its last word.
struct Named<'a> {
    name: &'a str,
    gap: &'a str,
    weight: &'a str,
}

impl<'a> Named<'a> {
    fn split(line: &Line<'a>) -> Option<Self> {
        let is_gap = |c: char| c.is_whitespace() || ",;=".contains(c);
        let text = line.text.trim_matches(is_gap);
        let before = text.trim_end_matches(|c| !is_gap(c));
        let name = before.trim_end_matches(is_gap);
        let named = Self { name, gap: &before[name.len()..], weight: &text[before.len()..] };
        (!name.is_empty()).then_some(named)
    }

    fn unquoted(&self) -> &'a str {
        self.name.trim_matches('"')
    }

    /// Whether it cannot be a row of a matrix.
    fn is_plain(&self) -> bool {
        let is_set_apart =
            !self.gap.contains(',') || !self.name.ends_with(|c: char| c.is_numeric());
        self.name.contains(':') || is_set_apart && self.unquoted().parse::<Cell>().is_ok()
    }
}

fn named(line: &Line, has_edges: bool) -> Result<Entry<(Cell, Option<Cell>, i64)>> {
    let read = || {
        let named = Named::split(line).filter(|named| has_edges || named.is_plain());
        let named = named.ok_or_else(|| {
            let text = quoted(line.text.trim());
            Error::bad_input(format!("{text} is not a cell or an edge with its weight; {FORMS}"))
        })?;
        let (a, b) = match named.unquoted().split_once(':') {
            Some((a, b)) => (a.trim().parse()?, Some(b.trim().parse()?)),
            None => (named.unquoted().parse()?, None),
        };
        Ok((a, b, number(named.weight.trim_matches('"'))?))
    };
    let value = read().map_err(|error: Error| error.at(format!("line {}", line.number)))?;
    let indent = line.text.chars().take_while(|c| c.is_whitespace()).count();
    Ok(Entry { value, place: (line.number, indent + 1) })
}

/// Spreadsheets part cells by one character, and leave a field empty. Tabs may also just indent.
fn delimiter(lines: &[Line]) -> Option<char> {
    let occurs = |mark: char| lines.iter().any(|line| line.text.trim().contains(mark));
    [';', ',']
        .into_iter()
        .find(|&mark| occurs(mark))
        .or((occurs('\t') && !occurs(' ')).then_some('\t'))
}

fn matrix_row(line: &Line, delimiter: Option<char>) -> Result<Vec<Entry<Option<i64>>>> {
    fields(line.text, move |c| delimiter.map_or(c.is_whitespace(), |delimiter| c == delimiter))
        .filter(|field| delimiter.is_some() || !field.text.is_empty())
        .map(|Field { text, column }| {
            let place = || format!("line {}, column {column}", line.number);
            let value = matrix_value(text.trim()).map_err(|error| error.at(place()))?;
            Ok(Entry { value, place: (line.number, column) })
        })
        .collect()
}

fn matrix_value(text: &str) -> Result<Option<i64>> {
    if is_mark(text) { Ok(None) } else { number(text).map(Some) }
}

fn refuse_ragged(matrix: &[Vec<Entry<Option<i64>>>]) -> Result<()> {
    let width = matrix.first().map_or(0, Vec::len);
    let Some(at) = matrix.iter().position(|row| row.len() != width) else { return Ok(()) };
    let place = match matrix[at].first().map(|entry| entry.place.0) {
        Some(line @ 1..) => format!("line {line}"),
        _ => format!("row {}", at + 1),
    };
    Err(Error::bad_input(format!(
        "{place}: this row has {} weights, but the first has {width}; make the rows equally long, \
         with # for a blocked cell",
        matrix[at].len()
    )))
}

fn number(text: &str) -> Result<i64> {
    let size = magnitude(text.strip_prefix(['-', '+']).unwrap_or(text)).ok_or_else(|| {
        Error::bad_input(format!(
            "{} is not a whole number; {FORMS} (scale fractions up to whole numbers)",
            quoted(text)
        ))
    })?;
    let sign = if text.starts_with('-') { -1 } else { 1 };
    size.to_u64().and_then(|size| (sign * i128::from(size)).try_into().ok()).ok_or_else(|| {
        Error::over_limit(format!(
            "{} is past the limit of 2^63 for a weight; scale the weights down",
            quoted(text)
        ))
    })
}

fn magnitude(text: &str) -> Option<Natural> {
    // Spreadsheets and NumPy write 50 as 50.0 or 5.000e+01.
    let Some((whole, rest)) = text.split_once('.') else {
        // In `4-9`, nobody means a subtraction.
        return text.parse().ok().filter(|_| !text.contains('-'));
    };
    let (fraction, exponent) = rest.split_once(['e', 'E']).unwrap_or((rest, "0"));
    let fraction = fraction.trim_end_matches('0');
    let exponent = exponent.parse::<usize>().ok()?.checked_sub(fraction.len())?;
    let digits = format!("{whole}{fraction}");
    digits
        .bytes()
        .all(|digit| digit.is_ascii_digit())
        .then(|| format!("{digits}e{exponent}").parse().ok())?
}
