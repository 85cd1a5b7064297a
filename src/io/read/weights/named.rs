//! Lines that each name a cell, a vertex or an edge, and end in its weight.

use super::{FORMS, FORMS_ON_GRAPH};
use crate::base::numerals::is_number;
use crate::base::{Decimal, Result, bad_input, numerals, quoted};
use crate::io::read::csv::{self, Field};
use crate::io::read::graph::without_tail;
use crate::io::read::lines::Line;
use crate::model::{Board, Cell, Located};

type Named = (Cell, Option<Cell>);
type Entries = Vec<Located<(Cell, Option<Cell>, Decimal)>>;

/// A line, parted before its last field.
struct Parted<'a> {
    names: Vec<Field<'a>>,
    weight: Field<'a>,
    delimiter: u8,
}

impl Parted<'_> {
    fn name(&self) -> String {
        let names: Vec<&str> = self.names.iter().map(|name| &*name.text).collect();
        names.join(&char::from(self.delimiter).to_string())
    }
}

/// Each way in which a line ends in a number.
fn partings<'a>(line: &Line<'a>) -> impl Iterator<Item = Parted<'a>> + use<'a> {
    let text = match without_tail(*line) {
        (text, None) => text,
        _ => line.text,
    };
    (*b"\t;,= ").into_iter().filter_map(move |delimiter| {
        csv::delimiter_of(text, [delimiter])?;
        let fields = csv::fields(text, delimiter).filter(|field| !field.text.is_empty());
        let mut names: Vec<_> = fields.take(100).collect();
        let is_one = |last: &Field| delimiter != b',' || last.is_quoted || !last.text.contains(' ');
        let weight = names.pop().filter(|last| is_number(&last.text) && is_one(last))?;
        (!names.is_empty()).then_some(Parted { names, weight, delimiter })
    })
}

fn cells(name: &str) -> Result<Named> {
    match name.split_once(':') {
        Some((a, b)) => Ok((a.trim().parse()?, Some(b.trim().parse()?))),
        None => Ok((name.parse()?, None)),
    }
}

/// Whether it cannot be a row of a matrix.
fn is_plain(parted: &Parted) -> bool {
    let name = parted.name();
    let has_decimal_commas = parted.delimiter != b',' && parted.weight.text.contains(',');
    let is_set_apart = parted.names.len() == 1 || parted.delimiter == b' ';
    name.contains(':') || is_set_apart && !has_decimal_commas && cells(&name).is_ok()
}

pub fn has_cell(line: &Line) -> bool {
    line.text.split([' ', '\t', ';', ':', '"', '=']).any(|word| word.parse::<Cell>().is_ok())
}

pub fn are_cells(lines: &[Line]) -> bool {
    lines.iter().any(|line| line.text.contains(':') || partings(line).any(|own| is_plain(&own)))
}

/// Unless headings or an edge say otherwise, `1,2,3` may be a row of a matrix.
pub fn of_cells(lines: &[Line], has_headings: bool) -> Result<Entries> {
    let is_sure = has_headings || lines.iter().any(|line| line.text.contains(':'));
    let named = |parted: &Parted| match &parted.names[..] {
        [row, col] if has_headings => cells(&format!("{},{}", row.text, col.text)),
        _ if is_sure || is_plain(parted) => cells(&parted.name()),
        _ => Err(bad_input!("{} is not a cell or an edge", "{FORMS}", quoted(&parted.name()))),
    };
    let lines = lines.iter().filter(|line| !line.text.trim_start().starts_with('#'));
    entries(lines, &named, FORMS)
}

fn vertices(parted: &Parted, board: &Board) -> Result<Named> {
    let name = parted.name();
    let pair = |a: &str, b: &str| Some((board.cell(a).ok()?, board.cell(b).ok()?));
    let edge = match &parted.names[..] {
        [a, b] => pair(&a.text, &b.text),
        [both] if parted.delimiter == b' ' => {
            both.text.split_once(',').and_then(|(a, b)| pair(a, b))
        }
        _ => None,
    };
    match (board.cell(&name), edge) {
        (Ok(_), Some(_)) => Err(bad_input!(
            "{} could be a vertex or an edge",
            "put double quotes round a vertex, and a colon between the ends of an edge",
            quoted(&name)
        )),
        (Ok(vertex), None) => Ok((vertex, None)),
        (_, Some((a, b))) => Ok((a, Some(b))),
        _ if name.contains(':') => board.edge(&name).map(|(a, b)| (a, Some(b))),
        (Err(error), _) => {
            let each = parted.names.iter().map(|name| board.cell(&name.text));
            let has_a_vertex = parted.names.len() == 2 && each.clone().any(|own| own.is_ok());
            Err(each.filter_map(Result::err).find(|_| has_a_vertex).unwrap_or(error))
        }
    }
}

/// A vertex's name may itself begin with `#`.
pub fn is_comment(line: &Line, board: &Board) -> bool {
    line.text.trim_start().starts_with('#')
        && !partings(line).any(|parted| vertices(&parted, board).is_ok())
}

pub fn of_vertices(lines: &[Line], board: &Board) -> Result<Entries> {
    let lines = lines.iter().filter(|line| !is_comment(line, board));
    entries(lines, &|parted| vertices(parted, board), FORMS_ON_GRAPH)
}

fn entries<'a: 'b, 'b>(
    lines: impl Iterator<Item = &'b Line<'a>>,
    named: &dyn Fn(&Parted) -> Result<Named>,
    forms: &str,
) -> Result<Entries> {
    let read = |line: &'b Line<'a>| {
        let mut first_fault = None;
        for parted in partings(line) {
            match named(&parted) {
                Ok(named) => return Ok((line, named, parted.weight.text, parted.delimiter)),
                Err(error) => drop(first_fault.get_or_insert(error)),
            }
        }
        let text = line.shown();
        let no_number = || bad_input!("{text} does not end in a number", "{forms}");
        Err(first_fault.unwrap_or_else(no_number).at_line(line.number))
    };
    let read: Vec<_> = lines.map(read).collect::<Result<_>>()?;
    let texts: Vec<&str> = read.iter().map(|(_, _, weight, _)| &**weight).collect();
    // The one that leaves the most in doubt.
    let delimiter = (*b" ;\t,=").into_iter().find(|&own| read.iter().any(|line| line.3 == own));
    let weights = numerals::column(&texts, delimiter)
        .map_err(|(at, error)| error.at_line(read[at].0.number))?;
    let entry = |((line, (a, b), ..), weight): (&(&Line, Named, _, _), _)| {
        let indent = line.text.chars().take_while(|c| c.is_whitespace()).count();
        Located { value: (*a, *b, weight), place: (line.number, indent + 1) }
    };
    Ok(read.iter().zip(weights).map(entry).collect())
}
