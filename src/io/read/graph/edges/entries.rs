//! Parts the lines of an edge list into fields.

use crate::base::{Error, Result, bad_input, quoted};
use crate::io::read::csv::{self, Field};
use crate::io::read::graph::declared::Pairs;
use crate::io::read::graph::is_comment;
use crate::io::read::graph::names::is_cell;
use crate::io::read::lines::Line;
use crate::io::read::literal::{Literal, LiteralParser};

/// So many lines tell the delimiter.
pub const LINES_TO_JUDGE: usize = 1000;
const MAX_COLUMNS: usize = 10_000;
/// What people type between the ends of an edge, and of an arc.
const DASHES: [&str; 6] = ["-", "--", "–", "—", "<->", "↔"];
const ARROWS: [&str; 5] = ["->", "-->", "=>", "<-", "→"];

pub struct Entry<'a> {
    pub line: Line<'a>,
    /// Up to the last that is not empty.
    pub fields: Vec<Field<'a>>,
    /// The fields, with the empty ones at the end.
    pub width: usize,
    /// What NetworkX writes after an edge.
    pub attributes: Option<Pairs<'a>>,
    /// Whether an arrow led from its first name to its second.
    pub is_arc: bool,
}

impl<'a> Entry<'a> {
    /// The fields without a spreadsheet's margin.
    pub fn filled(&self) -> &[Field<'a>] {
        &self.fields[self.fields.iter().take_while(|field| field.text.is_empty()).count()..]
    }

    /// The first two of those.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.filled().iter().take(2).map(|field| &*field.text)
    }

    /// The error, with this line before its problem.
    pub fn fault(&self, error: Error) -> Error {
        error.after(self.line.shown() + " ").at_line(self.line.number)
    }
}

pub struct EntryTable<'a> {
    pub entries: Vec<Entry<'a>>,
    /// `None` if the edges are tuples.
    pub delimiter: Option<u8>,
}

/// `whole` is the lines, joined.
pub fn split<'a>(lines: &[Line<'a>], whole: &'a str) -> Result<EntryTable<'a>> {
    let lines: Vec<Line> = lines.iter().copied().filter(|line| !is_comment(line)).collect();
    if let Some(entries) = of_tuples(&lines, whole)? {
        return Ok(EntryTable { entries, delimiter: None });
    }
    let delimiter = delimiter(&lines[..lines.len().min(LINES_TO_JUDGE)]);
    let entries = lines.iter().map(|&line| {
        let (text, attributes) = without_tail(line);
        let mut fields: Vec<_> = csv::fields(text, delimiter).take(MAX_COLUMNS).collect();
        let is_arc = fields.len() > 2 && is_sign(&fields[1], &ARROWS);
        let is_dashed = delimiter == b' ' && fields.len() > 2 && is_sign(&fields[1], &DASHES);
        if (is_arc || is_dashed) && is_sign(&fields.remove(1), &["<-"]) {
            fields.swap(0, 1);
        }
        let width = fields.len();
        while fields.pop_if(|field| field.text.is_empty()).is_some() {}
        fields.shrink_to_fit();
        fields.iter_mut().for_each(without_single_quotes);
        Entry { line, fields, width, attributes, is_arc }
    });
    let entries = entries.filter(|entry| !entry.fields.is_empty()).collect();
    Ok(EntryTable { entries, delimiter: Some(delimiter) })
}

fn is_sign(field: &Field, signs: &[&str]) -> bool {
    !field.is_quoted && signs.contains(&&*field.text)
}

fn without_single_quotes(field: &mut Field) {
    let inner = field.text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    if let Some(inner) = inner.filter(|inner| !field.is_quoted && !inner.contains('\'')) {
        (field.text, field.is_quoted) = (inner.to_owned().into(), true);
    }
}

/// A line without its comment, and its attributes apart.
pub fn without_tail<'a>(line: Line<'a>) -> (&'a str, Option<Pairs<'a>>) {
    let (text, mut is_quoted, mut before, mut may_have_dict) = (line.text, false, ' ', true);
    for (at, mark) in text.char_indices() {
        is_quoted ^= mark == '"';
        // `Room #2` is no comment.
        let is_number = || text[at + 1..].starts_with(|next: char| next.is_ascii_digit());
        if !is_quoted && mark == '#' && before.is_whitespace() && !is_number() {
            return (&text[..at], None);
        }
        if !is_quoted && mark == '{' && " \t,;".contains(before) && may_have_dict {
            let mut parser = LiteralParser::new(&text[at..], line.number);
            if let (Ok(Literal::Dict(pairs)), true) = (parser.value(), parser.is_at_end()) {
                return (&text[..at], Some(texts(pairs)));
            }
            may_have_dict = false;
        }
        before = mark;
    }
    (text, None)
}

fn texts<'a>(pairs: Vec<(Literal<'a>, Literal<'a>)>) -> Pairs<'a> {
    pairs.into_iter().map(|(name, value)| (name.into_text(), value.into_text())).collect()
}

/// Spaces come last, as a name in a table may hold some.
fn delimiter(lines: &[Line]) -> u8 {
    let parts = |text: &str, delimiter: u8| {
        let fields = csv::fields(text, delimiter).filter(|field| !field.text.is_empty());
        let first: Vec<_> = fields.take(2).collect();
        let is_whole = |field: &Field| field.is_quoted || !field.text.ends_with([',', ';']);
        // A name in quotes may hold another delimiter.
        let is_cut_open = |field: &Field| !field.is_quoted && field.text.contains('"');
        first.len() == 2
            && (delimiter == b' '
                || is_whole(&first[0])
                    && !(text.matches('"').count() > 1 && first.iter().any(is_cut_open)))
    };
    let (mut parted, mut by) = (0, [(b'\t', 0), (b';', 0), (b',', 0)]);
    for text in lines.iter().map(|&line| without_tail(line).0) {
        let cells = text.split_whitespace().take(2).filter(|word| is_cell(word)).count();
        let mut is_parted = parts(text, b' ');
        for (delimiter, count) in &mut by {
            let is_own = parts(text, *delimiter) && (*delimiter != b',' || cells < 2);
            *count += usize::from(is_own);
            is_parted |= is_own;
        }
        parted += usize::from(is_parted);
    }
    by.into_iter().find(|&(_, count)| 2 * count >= parted.max(1)).map_or(b' ', |found| found.0)
}

/// `None` unless the first line begins as Python prints edges.
fn of_tuples<'a>(lines: &[Line<'a>], whole: &'a str) -> Result<Option<Vec<Entry<'a>>>> {
    let Some(first) = lines.first() else { return Ok(None) };
    let start = first.text.trim_start();
    let call = start.split_once("([").filter(|(name, _)| name.ends_with("View"));
    if call.is_none() && !start.starts_with(['(', '[', '{']) {
        return Ok(None);
    }
    let line_of = |number: usize| lines[lines.partition_point(|line| line.number < number)];
    let pairs = |items: Vec<Literal<'a>>| {
        let entry = |item| match item {
            Literal::List(number, ends) => entry(line_of(number), ends),
            other => Err(not_an_edge(&other.into_text()).at_line(first.number)),
        };
        items.into_iter().map(entry).collect::<Result<_>>().map(Some)
    };
    let has_lists = |items: &[Literal]| matches!(items.first(), Some(Literal::List(..)));
    let list = match sequence(LiteralParser::new(whole, 1), true) {
        Ok(mut items) => match &mut items[..] {
            [Literal::List(_, inner)] if has_lists(inner) => return pairs(std::mem::take(inner)),
            all if all.iter().all(|item| matches!(item, Literal::List(..))) => return pairs(items),
            _ => None,
        },
        Err(error) => Some(error),
    };
    let of_line = |line: &Line<'a>| sequence(LiteralParser::new(line.text, line.number), false);
    let is_tuple = |item: &Literal| matches!(item, Literal::List(_, items) if items.len() > 1);
    let is_one_tuple = match (of_line(first), list) {
        (Ok(items), _) if is_tuple(&items[0]) => items.len() == 1,
        (Err(_), Some(error)) if !start.contains(')') || !start.starts_with('(') => {
            return Err(error);
        }
        // A name may begin with a bracket.
        _ => return Ok(None),
    };
    let each = |line: &Line<'a>| {
        let mut items = of_line(line)?;
        match &mut items[..] {
            [Literal::List(_, ends)] if is_one_tuple => entry(*line, std::mem::take(ends)),
            _ if is_one_tuple || without_tail(*line).0.trim_end().ends_with(',') => {
                Err(not_an_edge(line.text.trim()).at_line(line.number))
            }
            _ => entry(*line, items),
        }
    };
    lines.iter().map(each).collect::<Result<_>>().map(Some)
}

fn not_an_edge(text: &str) -> Error {
    let what = bad_input!("{} is not an edge like the others", quoted(text));
    what.advise("write one to a line, such as (0, 1)")
}

fn sequence(mut parser: LiteralParser<'_>, needs_commas: bool) -> Result<Vec<Literal<'_>>> {
    let mut items = Vec::new();
    loop {
        items.push(parser.value()?);
        let is_parted = parser.takes(',') || parser.takes(';');
        if parser.is_at_end() {
            return Ok(items);
        } else if needs_commas && !is_parted {
            return Err(parser.fault("a comma"));
        }
    }
}

fn entry<'a>(line: Line<'a>, mut items: Vec<Literal<'a>>) -> Result<Entry<'a>> {
    let attributes = match items.pop_if(|last| matches!(last, Literal::Dict(_))) {
        Some(Literal::Dict(pairs)) => Some(texts(pairs)),
        _ => None,
    };
    if items.len() < 2 {
        return Err(not_an_edge(line.text.trim()).at_line(line.number));
    }
    let field = |item: Literal<'a>| Field { text: item.into_text(), column: 1, is_quoted: true };
    let fields: Vec<_> = items.into_iter().map(field).collect();
    Ok(Entry { line, width: fields.len(), fields, attributes, is_arc: false })
}
