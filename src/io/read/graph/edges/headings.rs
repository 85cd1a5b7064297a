//! What stands above the edges of a list: titles, headings, or the numbers of vertices and edges.

use super::entries::Entry;
use crate::base::numerals::is_number;
use crate::base::{Error, Result, bad_input};

const MAX_TITLES: usize = 20;
const SOURCES: [&str; 8] = ["source", "from", "src", "start", "origin", "orig", "u", "tail"];
const TARGETS: [&str; 10] =
    ["target", "to", "dst", "dest", "destination", "end", "finish", "v", "head", "tgt"];
/// What a heading may add to those, or number.
const NOUNS: [&str; 5] = ["node", "vertex", "name", "id", "endpoint"];
const ROW_NUMBERS: [&str; 8] = ["id", "key", "index", "edge", "edge_id", "no", "nr", "row"];

/// Which fields of a row are the ends of its edge.
pub struct EndFields<'a, 'b> {
    pub headings: &'b Entry<'a>,
    pub ends: [usize; 2],
}

impl EndFields<'_, '_> {
    /// The heading of a third column of numbers, right after the ends.
    pub fn of_weights(&self, rows: &[Entry]) -> Option<String> {
        let at = self.ends[0].max(self.ends[1]) + 1;
        let heading = &self.headings.fields.get(at)?.text;
        let mut values = rows.iter().filter_map(|row| row.fields.get(at)).map(|field| &field.text);
        let has_numbers = values.any(|value| is_number(value));
        let is_id = ROW_NUMBERS.contains(&&*heading.to_lowercase()) || heading.is_empty();
        (has_numbers && !is_id).then(|| heading.to_string())
    }
}

pub struct Top<'a, 'b> {
    pub titles: &'b [Entry<'a>],
    pub columns: Option<EndFields<'a, 'b>>,
    pub rows: &'b [Entry<'a>],
}

/// Whether a heading names the first end of an edge or the second, as `source`, `ToNodeId` and
/// `node_2` do.
pub fn end_named(heading: &str) -> Option<usize> {
    let letters = heading.chars().filter(|mark| mark.is_alphanumeric());
    let whole = (heading.len() < 30).then(|| letters.collect::<String>().to_lowercase())?;
    let word = NOUNS.iter().fold(whole.clone(), |word, noun| word.replace(noun, ""));
    let numbers: [&[&str]; 2] = if word == whole { [&[], &[]] } else { [&["1", "a"], &["2", "b"]] };
    let words = [&SOURCES[..], &TARGETS];
    (0..2).find(|&end| words[end].contains(&&*word) || numbers[end].contains(&&*word))
}

/// The columns, if the headings are known words.
pub fn known<'a, 'b>(headings: &'b Entry<'a>) -> Option<EndFields<'a, 'b>> {
    let column = |end| headings.fields.iter().position(|own| end_named(&own.text) == Some(end));
    let ends = [column(0)?, column(1)?];
    let has_number = headings.fields.iter().any(|field| is_number(&field.text));
    let is_edge = headings.attributes.is_some() || has_number && headings.filled().len() == 3;
    (!is_edge).then_some(EndFields { headings, ends })
}

fn occurs(name: &str, rows: &[Entry]) -> bool {
    rows.iter().any(|row| row.names().any(|own| own == name))
}

/// Whether headings could as well be an edge, as `u v` could among other letters.
fn may_be_edge(columns: &EndFields, rows: &[Entry]) -> bool {
    let ends = columns.ends.map(|end| &*columns.headings.fields[end].text);
    fn stem(name: &str) -> &str {
        name.trim_end_matches(|mark: char| mark.is_ascii_digit())
    }
    let is_letter = |name: &str| name.len() == 1 && name.starts_with(char::is_alphabetic);
    let is_alike = |name: &str| {
        ends.iter().any(|&end| stem(end) == stem(name) || is_letter(end) && is_letter(name))
    };
    let mut others = rows.iter().filter(|row| !row.names().eq(columns.headings.names()));
    columns.headings.filled().len() == 2 && others.any(|row| row.names().any(is_alike))
}

/// `header` says whether the first line is no edge, and `delimiter` is `None` for tuples.
pub fn split<'a, 'b>(
    entries: &'b [Entry<'a>],
    header: Option<bool>,
    delimiter: Option<u8>,
) -> Result<Top<'a, 'b>> {
    let plain =
        |titles| Top { titles: &entries[..titles], columns: None, rows: &entries[titles..] };
    if header == Some(false) || entries.is_empty() {
        return Ok(plain(0));
    }
    for at in 0..entries.len().min(MAX_TITLES) {
        let (titles, rows) = (&entries[..at], &entries[at + 1..]);
        let is_told = at == 0 && header == Some(true);
        let columns = known(&entries[at]).filter(|own| is_told || !may_be_edge(own, rows));
        if columns.is_some() {
            return Ok(Top { titles, columns, rows });
        }
        if rows.is_empty() || entries[at].names().any(|name| occurs(name, rows)) {
            break;
        }
    }
    if header == Some(true) {
        let (first, rows) = (&entries[0], &entries[1..]);
        let width = rows.iter().map(|row| row.fields.len()).max().unwrap_or(0);
        if first.filled().len() < 2
            || first.fields.len() < width
            || delimiter == Some(b' ') && first.fields.len() > width
        {
            return Ok(plain(1));
        }
        return Ok(Top { titles: &[], columns: Some(unknown(first, rows)?), rows });
    }
    // No damage to one edge makes so many words, none of them a vertex.
    let is_sentence = |&at: &usize| {
        let words = entries[at].filled();
        delimiter == Some(b' ')
            && words.len() > 3
            && !is_number(&words[words.len() - 1].text)
            && at + 1 < entries.len()
            && !words.iter().take(30).any(|word| occurs(&word.text, &entries[at + 1..]))
    };
    let top = plain((0..entries.len().min(MAX_TITLES)).take_while(is_sentence).count());
    match top.rows {
        [first, rest @ ..] if delimiter.is_some() && !is_surely_a_row(first, rest) => {
            let what = bad_input!("could be a title, headings, or a part of the graph");
            let way_out = "choose `--header yes` to pass over it, or `--header no` to keep it";
            Err(first.fault(what.advise(way_out)))
        }
        _ => Ok(top),
    }
}

fn is_surely_a_row(first: &Entry, rest: &[Entry]) -> bool {
    // `Figure 1`, above edges between numbers.
    let is_word = |name: &str| name.chars().filter(|mark| mark.is_alphabetic()).count() > 3;
    let is_caption =
        first.names().any(is_word) && rest.iter().flat_map(Entry::names).all(is_number);
    rest.is_empty()
        || first.attributes.is_some()
        || !is_caption && first.names().any(|name| occurs(name, rest))
}

/// The first two columns, where nothing speaks for others.
fn unknown<'a, 'b>(headings: &'b Entry<'a>, rows: &[Entry]) -> Result<EndFields<'a, 'b>> {
    let first = headings.fields.len() - headings.filled().len();
    let is_numbering = ROW_NUMBERS.contains(&&*headings.fields[first].text.to_lowercase());
    let is_name = |row: &Entry| {
        let third = row.fields.get(first + 2).map_or("", |field| &field.text);
        !third.is_empty() && !is_number(third)
    };
    if headings.filled().len() > 2 && (is_numbering || rows.iter().any(is_name)) {
        let what = bad_input!("does not say which columns are the ends of the edges");
        return Err(headings.fault(what.advise("head them source and target")));
    }
    Ok(EndFields { headings, ends: [first, first + 1] })
}

/// The numbers above a list, as contests give them.
pub struct Announced<'a, 'b> {
    pub line: usize,
    pub vertices: usize,
    pub edges: Option<usize>,
    pub rows: &'b [Entry<'a>],
}

pub fn counts<'a, 'b>(entries: &'b [Entry<'a>]) -> Option<Announced<'a, 'b>> {
    let numbers = |entry: &Entry| -> Option<Vec<usize>> {
        entry.filled().iter().take(3).map(|field| field.text.parse().ok()).collect()
    };
    let (first, rest) = entries.split_first().filter(|(first, _)| first.attributes.is_none())?;
    let (vertices, edges, rows) = match (&numbers(first)?[..], rest.first().and_then(numbers)) {
        (&[vertices, edges], _) => (vertices, Some(edges), rest),
        (&[vertices], Some(edges)) if edges.len() == 1 => (vertices, Some(edges[0]), &rest[1..]),
        (&[vertices], _) => (vertices, None, rest),
        _ => return None,
    };
    Some(Announced { line: first.line.number, vertices, edges, rows })
}

impl Announced<'_, '_> {
    /// The least and the greatest name below, if all are numbers.
    pub fn span(&self) -> Option<[usize; 2]> {
        self.rows.iter().flat_map(Entry::names).try_fold([usize::MAX, 0], |[min, max], name| {
            name.parse().ok().map(|number: usize| [min.min(number), max.max(number)])
        })
    }

    /// Whether they fit the rows well enough to be meant, even with a wrong number of edges.
    pub fn are_likely(&self) -> bool {
        let Some([min, max]) = self.span().filter(|_| !self.rows.is_empty()) else { return false };
        let needed = max.saturating_add(usize::from(min == 0));
        match self.edges {
            Some(edges) if edges != self.rows.len() => {
                needed == self.vertices && min <= 1 && edges > max + 1
            }
            _ => needed <= self.vertices,
        }
    }

    pub fn unclear(&self) -> Error {
        let edges = self.edges.map_or(String::new(), |edges| format!(" and {edges} edges"));
        let what = bad_input!(
            "this could be a part of the graph, or say that it has {} vertices{edges}",
            "for the former choose `--header no`, and for the latter `--format headed-edges`",
            self.vertices
        );
        what.at_line(self.line)
    }
}
