//! Edge lists: two names on a line, or one for a vertex that may have no edge.

use std::borrow::Cow;

use hashbrown::HashSet;

use super::fault;
use crate::board::Board;
use crate::error::{Result, quoted};
use crate::network::Network;
use crate::read::lines::Line;
use crate::read::rows::Row;
use crate::read::{Legend, json, preamble};

/// What tables call their two columns, less any number.
const HEADINGS: &str = "source target from to src dst start end node vertex u v id head tail origin \
                        destination dest edge edges";
/// So many lines tell the delimiter.
const LINES_TO_JUDGE: usize = 1000;
const MAX_TITLES: usize = 20;
const DELIMITERS: [char; 3] = ['\t', ';', ','];

struct Entry<'a> {
    line: Line<'a>,
    names: Vec<Cow<'a, str>>,
}

fn is_number(name: &str) -> bool {
    name.parse::<i64>().is_ok()
}

fn is_wordy(name: &str) -> bool {
    name.chars().filter(|mark| mark.is_alphabetic()).count() >= 4
}

fn is_heading(name: &str) -> bool {
    let name = name.trim_end_matches(|mark: char| !mark.is_alphabetic());
    HEADINGS.split(' ').any(|heading| heading.eq_ignore_ascii_case(name))
}

fn unquoted(field: &str) -> Cow<'_, str> {
    match field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) => inner.trim().replace("\"\"", "\"").into(),
        None => field.into(),
    }
}

fn fields(text: &str, is_gap: impl Fn(char) -> bool) -> impl Iterator<Item = Cow<'_, str>> {
    let mut is_quoted = false;
    let fields = text.split(move |mark: char| {
        is_quoted ^= mark == '"';
        !is_quoted && is_gap(mark)
    });
    fields.map(str::trim).map(unquoted)
}

/// The first few fields of a line. Those that are empty are a spreadsheet's margins.
fn names(text: &str, is_gap: impl Fn(char) -> bool) -> Vec<Cow<'_, str>> {
    fields(text, is_gap).filter(|name| !name.is_empty()).take(8).collect()
}

/// The delimiter of a table whose headings say that the edges are in the first two of its columns.
fn wide_table(lines: &[Line]) -> Option<char> {
    let is_wide = |&mark: &char| {
        let headings: Vec<_> = fields(lines[0].text, |own| own == mark).take(3).collect();
        matches!(&headings[..], [a, b, c] if is_heading(a) && is_heading(b) && is_wordy(c) && !is_heading(c))
    };
    lines.first().and_then(|_| DELIMITERS.into_iter().find(is_wide))
}

/// NetworkX writes an edge's attributes after it.
fn without_attributes(text: &str) -> &str {
    text.split_once(" {").filter(|_| text.ends_with('}')).map_or(text, |split| split.0)
}

/// `None` for spaces. They come last, as a name in a table may hold some.
fn delimiter(texts: &[&str]) -> Option<char> {
    let fields = |mark: char| texts.iter().map(move |text| names(text, |own| own == mark).len());
    let pairs = |mark| fields(mark).filter(|&fields| fields == 2).count();
    let spaced = pairs(' ');
    let is_common = |&mark: &char| 2 * pairs(mark) >= spaced.max(1);
    let is_tidy = |&mark: &char| fields(mark).skip(1).all(|fields| fields <= 2);
    let mut common = DELIMITERS.into_iter().filter(is_common);
    // Lines of three fields are to be refused, and not taken for one name each.
    let has_more = |&mark: &char| fields(mark).filter(|&fields| fields > 2).count() > spaced;
    let found = common.clone().find(is_tidy).or(common.next().filter(|_| spaced == 0));
    found.or_else(|| DELIMITERS.into_iter().find(has_more))
}

fn entries<'a>(lines: &[Line<'a>]) -> Vec<Entry<'a>> {
    let wide = wide_table(lines);
    let lines = lines.iter().filter(|line| !line.text.starts_with(['#', '%']));
    if let Some(mark) = wide {
        let ends = |text| fields(text, |own| own == mark).take(2).filter(|name| !name.is_empty());
        let entries = lines.map(|&line| Entry { line, names: ends(line.text).collect() });
        return entries.filter(|entry| !entry.names.is_empty()).collect();
    }
    let texts = lines.clone().map(|line| without_attributes(line.text));
    let delimiter = delimiter(&texts.clone().take(LINES_TO_JUDGE).collect::<Vec<_>>());
    let entry = |(&line, text): (&Line<'a>, &'a str)| {
        let is_spaced = |mark| !text.contains(mark) && text.split_whitespace().all(is_number);
        let own = delimiter.filter(|&mark| !is_spaced(mark));
        Entry {
            line,
            names: names(text, |mark| own.map_or(mark.is_whitespace(), |own| own == mark)),
        }
    };
    lines.zip(texts).map(entry).filter(|entry| !entry.names.is_empty()).collect()
}

/// How many of the first entries are titles.
fn titles(entries: &[Entry]) -> Result<usize> {
    let most = entries.len().saturating_sub(1).min(MAX_TITLES);
    for at in 0..most {
        if !is_title(&entries[at], &entries[at + 1..])? {
            return Ok(at);
        }
    }
    Ok(most)
}

fn is_title(Entry { line, names }: &Entry, rest: &[Entry]) -> Result<bool> {
    let later =
        || rest.iter().filter(|entry| entry.names.len() <= 2).flat_map(|entry| &entry.names);
    let recurs = |own: &Cow<str>| later().any(|name| name == own);
    let mut words = names.iter().filter(|name| !is_number(name)).peekable();
    if words.peek().is_none() || words.any(recurs) {
        return Ok(false);
    }
    let has_word = names.iter().any(|name| is_wordy(name));
    let is_alone = !names.iter().any(recurs);
    let (is_lone_pair, is_long) = (is_alone && names.len() == 2, rest.len() > 2);
    let is_sentence = has_word && line.text.split_whitespace().count() > 2 && names.len() != 2;
    let are_headings = is_lone_pair && names.iter().all(|name| is_heading(name));
    let last_half = rest[rest.len() / 2..].iter().flat_map(|entry| &entry.names);
    let is_above_numbers = last_half.into_iter().all(|name| is_number(name));
    if is_sentence || are_headings || is_above_numbers && (has_word || is_lone_pair && is_long) {
        return Ok(true);
    }
    if is_alone && is_long && has_word {
        let what = format!(
            "{} could be a title, or a part of the graph that nothing else is joined to; put # \
             before it, or move it further down",
            quoted(line.text)
        );
        return Err(fault(line, what));
    }
    Ok(false)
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
    if is_json(lines) {
        let entry = |row: Row<'static>| Entry {
            line: Line { number: row.number, text: "this array" },
            names: row.cells.into_iter().map(|cell| cell.text).collect(),
        };
        let entries = Vec::from_iter(json::rows(lines, &Legend::default())?.into_iter().map(entry));
        return network(Network::default(), &entries, Vec::new());
    }
    let entries = entries(lines);
    let (titles, entries) = entries.split_at(titles(&entries)?);
    let mut notes = preamble::notes(&titles.iter().map(|title| title.line).collect::<Vec<_>>());
    if let Some(line) = lines.iter().find(|line| line.text.contains(" {'")) {
        notes.push(format!("the attributes of edges, as on line {}, are left out", line.number));
    }
    if wide_table(lines).is_some() {
        notes.push("the columns after the first two are left out".into());
    }
    let Some((Entry { line, .. }, rest)) = entries.split_first() else {
        return network(Network::default(), entries, notes);
    };
    match header(entries) {
        Some((first, [vertices, _])) if is_headed => {
            return network(Network::numbered(first, vertices)?, rest, notes);
        }
        None if is_headed => {
            let what = format!(
                "this should give the number of vertices, and then that of the {} edges below it, \
                 whose vertices are numbered from 0 or 1; correct it, or choose --format edges",
                rest.len()
            );
            return Err(fault(line, what));
        }
        Some((_, [vertices, edges])) if !is_given || edges > vertices => {
            let what = format!(
                "this could be an edge, or say that there are {vertices} vertices and {edges} edges; \
                 for the latter add --format headed-edges, and for the former move it further down"
            );
            return Err(fault(line, what));
        }
        Some(_) => notes.push(format!(
            "line {} is read as an edge; if it counts the vertices and edges, choose --format \
             headed-edges",
            line.number
        )),
        None => {}
    }
    network(Network::default(), entries, notes)
}

fn is_json(lines: &[Line]) -> bool {
    let first = lines.first().map(|line| line.text.replace(' ', "")).unwrap_or_default();
    first == "[" || first.starts_with("[[") && json::begins(lines, &Legend::default())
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
                let what = format!(
                    "{} has more than two names; write one edge to a line, with quotes round a name \
                     that holds a space, and put any weights in a file for --weights",
                    quoted(line.text)
                );
                return Err(fault(line, what));
            }
        }
    }
    Board::of_network(network, notes)
}
