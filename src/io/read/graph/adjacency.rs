//! Adjacency lists: `a: b, c`, or a name and then its neighbours, or a dict of lists.

use super::names::SpelledGraph;
use super::{is_comment, joined, without_tail};
use crate::base::{Result, bad_input, quoted};
use crate::io::read::csv;
use crate::io::read::lines::Line;
use crate::io::read::literal::{Literal, LiteralParser};
use crate::model::{Board, Network};

fn entries<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = Line<'a>> + Clone {
    lines.iter().copied().filter(|line| !is_comment(line))
}

/// A vertex and its neighbours, parted at a colon that no name holds.
fn at_colon(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    let after_quotes =
        text.strip_prefix('"').and_then(|rest| rest.find('"')).map_or(0, |at| at + 2);
    let colons = text[after_quotes..].match_indices(':').map(|(at, _)| at + after_quotes);
    let ends_word = |&at: &usize| text[at + 1..].chars().next().is_none_or(char::is_whitespace);
    let at =
        colons.clone().find(ends_word).or(colons.clone().next().filter(|_| colons.count() == 1))?;
    Some((&text[..at], &text[at + 1..]))
}

fn is_dict(lines: &[Line]) -> bool {
    let mut start = entries(lines).take(2).flat_map(|line| line.text.trim().chars());
    start.next() == Some('{') && start.take(1000).any(|mark| mark == ':')
}

pub fn is_one(lines: &[Line]) -> bool {
    let has_colon = |line: &Line| {
        let text = without_tail(*line).0.trim_end();
        (text.contains(": ") || text.ends_with(':'))
            && !text.trim_start().starts_with(['"', '(', '['])
    };
    let with_colon = entries(lines).filter(has_colon).count();
    is_dict(lines) || with_colon > 1 && 2 * with_colon > entries(lines).count()
}

pub fn read(lines: &[Line]) -> Result<Board> {
    if is_dict(lines) {
        return of_dict(&joined(lines));
    }
    let texts = entries(lines).map(|line| match without_tail(line) {
        (_, Some(_)) => (line, line.text),
        (text, None) => (line, text),
    });
    let with_colon = texts.clone().filter(|(_, text)| at_colon(text).is_some()).count();
    let has_colons = 2 * with_colon > texts.clone().count();
    let parts = |text| if has_colons { at_colon(text) } else { Some(("", text)) };
    let lists = || texts.clone().filter_map(|(_, text)| parts(text));
    let is_parted_by = |&delimiter: &u8| {
        lists().any(|(_, list)| {
            let fields = csv::fields(list.trim(), delimiter).filter(|field| !field.text.is_empty());
            fields.take(2).filter(|own| own.is_quoted || !own.text.contains('"')).count() == 2
        })
    };
    let has_long_names = lists().any(|(name, _)| csv::fields(name, b' ').nth(1).is_some());
    let delimiter = (*b";,\t").into_iter().find(is_parted_by);
    let delimiter = delimiter.unwrap_or(if has_long_names { b',' } else { b' ' });
    let (mut listed, mut has_line) = (SpelledGraph::new(delimiter), Vec::new());
    for (line, text) in texts {
        let (name, list) = parts(text).ok_or_else(|| {
            let what =
                bad_input!("has no colon, unlike the other lines", "write it like 'a: b, c'");
            what.after(quoted(text.trim()) + " ").at_line(line.number)
        })?;
        let list = list.trim();
        let in_brackets = list.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
        let list = in_brackets.filter(|_| has_colons).unwrap_or(list);
        let name = csv::whole(name).take(has_colons.into());
        let neighbours = csv::fields(list, delimiter).filter(|field| !field.text.is_empty());
        let mut names = name.chain(neighbours);
        let Some(name) = names.next() else { continue };
        let vertex = listed.vertex(&name, line.number)?;
        has_line.resize(listed.network.names.len(), false);
        // Some programs leave out the name, which is the number of the line.
        if std::mem::replace(&mut has_line[vertex as usize], true) && !has_colons {
            let what = bad_input!(
                "{} begins a line already",
                "begin each line with a vertex of its own, and then its neighbours, or choose \
                 `--format edges`",
                quoted(&name.text)
            );
            return Err(what.at_line(line.number));
        }
        for neighbour in names {
            let neighbour = listed.vertex(&neighbour, line.number)?;
            listed.join([vertex, neighbour])?;
        }
    }
    Board::of_network(listed.finish()?.with_edges_once(), Vec::new())
}

/// As NetworkX's `to_dict_of_lists` and `to_dict_of_dicts` give it.
pub fn of_dict(text: &str) -> Result<Board> {
    let mut parser = LiteralParser::new(text, 1);
    let misshapen = |line| {
        bad_input!("write a list for each vertex, as in {{0: [1, 2], 1: [2]}}").at_line(line)
    };
    let Literal::Dict(lists) = parser.value()? else { return Err(misshapen(1)) };
    if !parser.is_at_end() {
        return Err(parser.fault("the end of the file"));
    }
    let mut network = Network::default();
    for (name, neighbours) in lists {
        let vertex = network.vertex(&name.into_text())?;
        let neighbours = match neighbours {
            Literal::List(line, items) => {
                // A pair here could be a name, or a neighbour with its weight.
                let is_tuple = network.names[vertex as usize].starts_with('(');
                let is_name = |item: &Literal| match item {
                    Literal::Text(_) => true,
                    Literal::List(..) => is_tuple,
                    Literal::Dict(_) => false,
                };
                if !items.iter().all(is_name) {
                    return Err(misshapen(line));
                }
                items.into_iter().map(|item| (item, Literal::Dict(Vec::new()))).collect()
            }
            Literal::Dict(pairs) => pairs,
            Literal::Text(_) => return Err(misshapen(1)),
        };
        for (neighbour, data) in neighbours {
            let edge = [vertex, network.vertex(&neighbour.into_text())?];
            network.join(edge[0], edge[1])?;
            let attributes = match data {
                Literal::Dict(pairs) => pairs,
                Literal::Text(weight) if crate::base::numerals::is_number(&weight) => {
                    vec![(Literal::Text("weight".into()), Literal::Text(weight))]
                }
                _ => return Err(misshapen(1)),
            };
            for (name, value) in attributes {
                network.attributes.of_edge(edge, &name.into_text(), &value.into_text(), 1)?;
            }
        }
    }
    Board::of_network(network.with_edges_once(), Vec::new())
}
