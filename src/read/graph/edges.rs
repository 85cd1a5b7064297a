//! Edge lists: two names on a line, or one for a vertex that may have no edge.

use std::borrow::Cow;

use hashbrown::HashSet;

use super::fault;
use crate::board::Board;
use crate::error::{Result, quoted};
use crate::network::Network;
use crate::read::lines::Line;
use crate::read::{Legend, json, preamble};

/// What tables call their two columns, less any number.
const HEADINGS: [&str; 20] = [
    "source",
    "target",
    "from",
    "to",
    "src",
    "dst",
    "start",
    "end",
    "node",
    "vertex",
    "u",
    "v",
    "id",
    "head",
    "tail",
    "origin",
    "destination",
    "dest",
    "edge",
    "edges",
];

struct Entry<'a> {
    line: Line<'a>,
    names: Vec<Cow<'a, str>>,
}

fn is_number(name: &str) -> bool {
    name.parse::<i64>().is_ok()
}

/// The fields of a line, without quotes. Those that are empty are a spreadsheet's margins.
fn names(text: &str, is_gap: impl Fn(char) -> bool) -> Vec<Cow<'_, str>> {
    let mut is_quoted = false;
    let fields = text.split(|mark: char| {
        is_quoted ^= mark == '"';
        !is_quoted && is_gap(mark)
    });
    let unquoted = fields.map(str::trim).filter(|field| !field.is_empty()).map(|field| match field
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    {
        Some(inner) => inner.trim().replace("\"\"", "\"").into(),
        None => Cow::from(field),
    });
    unquoted.filter(|name| !name.is_empty()).take(8).collect()
}

fn entries<'a>(lines: &[Line<'a>]) -> Vec<Entry<'a>> {
    let lines = lines.iter().filter(|line| !line.text.starts_with(['#', '%']));
    // NetworkX writes an edge's attributes after it.
    let bare = |line: &Line<'a>| {
        line.text
            .split_once(" {")
            .filter(|_| line.text.ends_with('}'))
            .map_or(line.text, |split| split.0)
    };
    // Spaces come last, as a name in a table may hold some. With them, a name may hold a comma.
    let pairs = |mark: char| {
        lines
            .clone()
            .take(1000)
            .filter(|line| names(bare(line), |own| own == mark).len() == 2)
            .count()
    };
    let is_tidy = |mark: &char| {
        lines
            .clone()
            .skip(1)
            .take(1000)
            .all(|line| names(bare(line), |own| own == *mark).len() <= 2)
    };
    let marks = ['\t', ';', ','].into_iter().filter(|&mark| {
        pairs(mark) > 0
            && 2 * pairs(mark) >= lines.clone().take(1000).count().min(pairs(' ').max(1))
    });
    let delimiter =
        marks.clone().find(is_tidy).or(marks.clone().next().filter(|_| pairs(' ') == 0));
    let entry = |line: &Line<'a>| {
        let text = bare(line);
        let own = delimiter
            .filter(|&mark| text.contains(mark) || !text.split_whitespace().all(is_number));
        Entry {
            line: *line,
            names: names(text, |mark| own.map_or(mark.is_whitespace(), |own| own == mark)),
        }
    };
    lines.map(entry).filter(|entry| !entry.names.is_empty()).collect()
}

/// How many of the first entries are titles.
fn titles(entries: &[Entry]) -> Result<usize> {
    let mut at = 0;
    while let [Entry { line, names }, rest @ ..] = &entries[at..]
        && !rest.is_empty()
        && at < 20
    {
        let later =
            || rest.iter().filter(|entry| entry.names.len() <= 2).flat_map(|entry| &entry.names);
        let is_wordy =
            |name: &Cow<str>| name.chars().filter(|mark| mark.is_alphabetic()).count() >= 4;
        let is_heading = |name: &Cow<str>| {
            HEADINGS.contains(&name.to_lowercase().trim_end_matches(|c: char| !c.is_alphabetic()))
        };
        let mut words = names.iter().filter(|name| !is_number(name)).peekable();
        let is_apart = words.peek().is_some() && words.all(|word| later().all(|name| name != word));
        let among_numbers = rest[rest.len() / 2..]
            .iter()
            .all(|entry| entry.names.iter().all(|name| is_number(name)));
        let is_alone = is_apart && names.iter().all(|own| later().all(|name| name != own));
        let is_sentence = names.len() > 2 && names.iter().any(is_wordy);
        if !(is_apart
            && (is_sentence || is_alone && names.len() == 2 && names.iter().all(is_heading))
            || among_numbers
                && is_apart
                && (names.iter().any(is_wordy) || is_alone && rest.len() > 2 && names.len() == 2))
        {
            if is_alone && rest.len() > 2 && names.iter().any(is_wordy) {
                return Err(fault(
                    line,
                    format!(
                        "{} could be a title, or a part of the graph that nothing else is joined to; \
                     put # before it, or move it further down",
                        quoted(line.text)
                    ),
                ));
            }
            break;
        }
        at += 1;
    }
    Ok(at)
}

/// If the first entry could give the numbers of vertices and edges: the name of the first vertex,
/// and those two numbers.
fn header(entries: &[Entry]) -> Option<(usize, [usize; 2])> {
    let (first, rest) = entries.split_first()?;
    let [vertices, edges] =
        [first.names.first()?, first.names.get(1)?].map(|name| name.parse::<usize>().ok());
    let (vertices, edges) =
        (vertices?, edges.filter(|&edges| edges == rest.len() && first.names.len() == 2)?);
    let numbers: Vec<usize> = rest
        .iter()
        .flat_map(|entry| &entry.names)
        .map(|name| name.parse().ok())
        .collect::<Option<_>>()?;
    let first = usize::from(!numbers.contains(&0));
    numbers.iter().all(|&number| number - first < vertices).then_some((first, [vertices, edges]))
}

/// The entries after the titles, if they are mostly pairs and no more than that.
fn pairs<'a>(lines: &[Line<'a>]) -> Option<Vec<Entry<'a>>> {
    let mut entries = entries(lines);
    entries.drain(..titles(&entries).unwrap_or(0));
    let pairs = entries.iter().filter(|entry| entry.names.len() == 2).count();
    (2 * pairs > entries.len() && entries.iter().all(|entry| entry.names.len() <= 2))
        .then_some(entries)
}

pub fn has_the_shape(lines: &[Line]) -> bool {
    pairs(lines).is_some()
}

/// A map two cells wide has few symbols, and they are signs or small numbers.
pub fn is_one(lines: &[Line]) -> bool {
    let Some(entries) = pairs(lines).filter(|entries| entries.len() > 1) else { return false };
    let names: HashSet<&str> =
        entries.iter().flat_map(|entry| &entry.names).map(|name| &**name).collect();
    let is_digit = |name: &&str| {
        crate::read::legend::whole_number(name).is_some_and(|number| (-1..=9).contains(&number))
    };
    let has_loop = entries.iter().any(|entry| matches!(&entry.names[..], [a, b] if a == b));
    names.iter().all(|name| name.contains(char::is_alphanumeric) && !name.starts_with('['))
        && !names.iter().all(is_digit)
        && (!has_loop || names.len() > 10)
}

pub fn read(lines: &[Line], is_headed: bool, is_given: bool) -> Result<Board> {
    if json::begins(lines, &Legend::default()) && lines[0].text.replace(' ', "").starts_with("[[")
        || lines.first().is_some_and(|line| line.text == "[")
    {
        let entry = |row: crate::read::rows::Row<'static>| Entry {
            line: Line { number: row.number, text: "this array" },
            names: row.cells.into_iter().map(|cell| cell.text).collect(),
        };
        let entries: Vec<Entry> =
            json::rows(lines, &Legend::default())?.into_iter().map(entry).collect();
        return network(Network::default(), &entries, Vec::new());
    }
    let entries = entries(lines);
    let (titles, entries) = entries.split_at(titles(&entries)?);
    let mut notes = preamble::notes(&titles.iter().map(|title| title.line).collect::<Vec<_>>());
    notes.extend(
        lines.iter().find(|line| line.text.contains(" {'")).map(|line| {
            format!("the attributes of edges, as on line {}, are left out", line.number)
        }),
    );
    match (header(entries), entries.first()) {
        (Some((first, [vertices, _])), _) if is_headed => {
            network(Network::numbered(first, vertices)?, &entries[1..], notes)
        }
        (None, Some(first)) if is_headed => Err(fault(
            &first.line,
            format!(
                "this should give the number of vertices, and then that of the {} edges below it, whose \
             vertices are numbered from 0 or 1; correct it, or choose --format edges",
                entries.len() - 1
            ),
        )),
        (Some((_, [vertices, edges])), Some(first)) if !is_given || edges > vertices => Err(fault(
            &first.line,
            format!(
                "this could be an edge, or say that there are {vertices} vertices and {edges} edges; for \
             the latter add --format headed-edges, and for the former move it further down"
            ),
        )),
        (header, first) => {
            notes.extend(header.and(first).map(|first| {
                format!("line {} is read as an edge; if it counts the vertices and edges, choose --format headed-edges", first.line.number)
            }));
            network(Network::default(), entries, notes)
        }
    }
}

fn network(mut network: Network, entries: &[Entry], notes: Vec<String>) -> Result<Board> {
    for Entry { line, names } in entries {
        match &names[..] {
            [name] => network.vertex(name).map(drop)?,
            [a, b] => {
                let (a, b) = (network.vertex(a)?, network.vertex(b)?);
                network.join(a, b)?;
            }
            _ => {
                return Err(fault(
                    line,
                    format!(
                        "{} has more than two names; write one edge to a line, with quotes round a name \
                     that holds a space, and put any weights in a file for --weights",
                        quoted(line.text)
                    ),
                ));
            }
        }
    }
    Board::of_network(network, notes)
}
