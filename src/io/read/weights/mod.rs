//! A file of weights: a matrix, or a line for each cell or edge.

mod matrix;
mod named;

use super::lines::Line;
use super::{Legend, lines, tidy_text};
use crate::base::numerals::is_number;
use crate::base::{Result, refuse_if};
use crate::model::{Board, Cell, Weights};

const FORMS: &str = "write a matrix of numbers, or lines such as '0,1 5' and '0,0:0,1 -2.5'";
const FORMS_ON_GRAPH: &str =
    "write lines such as 'a 5' and 'a:b -2.5', with the names of the graph's vertices";

pub fn weights(bytes: &[u8]) -> Result<Weights> {
    let text = tidy_text(bytes)?;
    let lines = lines::split(&text, &Legend::default())?;
    let is_name = |word: &str| word.parse::<Cell>().is_ok() || matrix::is_mark(word);
    let is_title = |line: &&Line| {
        let words: Vec<_> = words(line).collect();
        let numbers = words.iter().filter(|word| is_number(word)).count();
        let is_text = |word: &&str| word.starts_with(char::is_alphabetic) && !is_name(word);
        words.first().is_some_and(is_text) && 2 * numbers < words.len() && !named::has_cell(line)
    };
    let (titles, body) = lines.split_at(lines.iter().take_while(is_title).count());
    let mut weights = titled(titles);
    let headings: Vec<_> =
        titles.last().into_iter().flat_map(words).map(str::to_lowercase).collect();
    let has_cells =
        matches!(&headings[..], [row, col, _] if row == "row" && col.starts_with("col"));
    if has_cells || named::are_cells(body) {
        weights.named = named::of_cells(body, has_cells)?;
    } else {
        weights.matrix = matrix::read(body)?;
        matrix::refuse_coordinates(&weights.matrix, titles.last().filter(|_| headings.len() == 3))?;
    }
    not_empty(weights, FORMS)
}

/// Lines `NAME W`, and `NAME:NAME W` or `NAME NAME W`.
pub fn weights_of_graph(bytes: &[u8], board: &Board) -> Result<Weights> {
    let text = tidy_text(bytes)?;
    let lines = lines::split(&text, &Legend::default())?;
    let is_title = |line: &&Line| {
        let has_number = words(line).last().is_some_and(is_number);
        let names = words(line).chain(line.text.split([',', ';', '\t', ':']));
        !line.text.trim_start().starts_with('#')
            && !has_number
            && !names.take(100).any(|name| board.cell(name.trim().trim_matches('"')).is_ok())
    };
    let comments = lines.iter().take_while(|line| named::is_comment(line, board)).count();
    let lines = &lines[comments..];
    let (titles, body) = lines.split_at(lines.iter().take_while(is_title).count());
    not_empty(Weights { named: named::of_vertices(body, board)?, ..titled(titles) }, FORMS_ON_GRAPH)
}

fn words<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let is_gap = |c: char| c.is_whitespace() || ",;:=#\"".contains(c);
    line.text.split(is_gap).filter(|word| !word.is_empty())
}

fn titled(titles: &[Line]) -> Weights {
    let note = |title: &Line| {
        format!("line {} of the weights is taken as a title: {}", title.number, title.shown())
    };
    let titles = titles.iter().filter(|line| !line.text.trim_start().starts_with('#'));
    Weights { notes: titles.take(5).map(note).collect(), ..Weights::default() }
}

fn not_empty(weights: Weights, forms: &str) -> Result<Weights> {
    let is_empty = weights.named.is_empty() && weights.matrix.iter().all(Vec::is_empty);
    refuse_if!(is_empty, "there are no weights", "{forms}");
    Ok(weights)
}
