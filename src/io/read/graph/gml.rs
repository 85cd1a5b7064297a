//! GML: lists of keys and values, within square brackets.

use std::borrow::Cow;

use quick_xml::escape::unescape;

use super::declared::{Declared, Pairs};
use super::ends_too_soon;
use crate::base::{Error, Result, bad_input, quoted};
use crate::io::read::check_depth;
use crate::model::Board;

/// The keys that may stand above the graph.
const PREAMBLE: [&str; 5] = ["Creator", "Version", "creator", "version", "comment"];

enum GmlValue<'a> {
    Text(Cow<'a, str>),
    /// The parser stands within it.
    List,
}

struct GmlParser<'a> {
    rest: &'a str,
    line: usize,
    depth: usize,
}

pub fn begins(text: &str) -> bool {
    let mut parser = GmlParser { rest: text, line: 1, depth: 0 };
    loop {
        match parser.pair() {
            Ok(Some(("graph", GmlValue::List))) => return true,
            Ok(Some((key, GmlValue::Text(_)))) if PREAMBLE.contains(&key) => {}
            _ => return false,
        }
    }
}

pub fn read(text: &str) -> Result<Vec<Board>> {
    let (mut parser, mut boards) = (GmlParser { rest: text, line: 1, depth: 0 }, Vec::new());
    while let Some(pair) = parser.pair()? {
        match pair {
            ("graph", GmlValue::List) => boards.push(parser.graph()?),
            ("node" | "edge", _) => {
                let what = bad_input!("this stands outside the graph", "check the brackets above");
                return Err(what.at_line(parser.line));
            }
            (_, GmlValue::List) => drop(parser.attributes()?),
            _ => {}
        }
    }
    if boards.is_empty() {
        return Err(
            bad_input!("there is no 'graph [' of GML", "choose another `--format`").at_line(1)
        );
    }
    Ok(boards)
}

impl<'a> GmlParser<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn take_until(&mut self, is_end: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(is_end).unwrap_or(self.rest.len()))
    }

    fn skip_comments(&mut self) {
        self.take_until(|mark| !mark.is_whitespace());
        while self.rest.starts_with('#') {
            self.take_until(|mark| mark == '\n' || mark == '\r');
            self.take_until(|mark| !mark.is_whitespace());
        }
    }

    fn expected(&self, what: &str) -> Error {
        let Some(rest) = self.rest.lines().next() else { return ends_too_soon(self.line) };
        bad_input!("{what} should stand before {}", "correct it", quoted(rest)).at_line(self.line)
    }

    /// The next of the list that is open, or `None` at its end.
    fn pair(&mut self) -> Result<Option<(&'a str, GmlValue<'a>)>> {
        self.skip_comments();
        if self.depth == 0 && self.rest.is_empty() {
            return Ok(None);
        } else if self.depth > 0 && self.rest.starts_with(']') {
            self.take(1);
            self.depth -= 1;
            return Ok(None);
        } else if !self.rest.starts_with(|mark: char| mark.is_alphabetic() || mark == '_') {
            return Err(self.expected("a key"));
        }
        let key = self.take_until(|mark| !mark.is_alphanumeric() && mark != '_');
        self.skip_comments();
        Ok(Some((key, self.value()?)))
    }

    fn value(&mut self) -> Result<GmlValue<'a>> {
        if self.rest.starts_with('[') {
            self.take(1);
            self.depth += 1;
            return check_depth(self.depth, || self.line).map(|()| GmlValue::List);
        }
        if let Some(inside) = self.rest.strip_prefix('"') {
            let length =
                inside.find('"').ok_or_else(|| self.expected("a string that is closed"))?;
            let raw = &self.take(length + 2)[1..=length];
            // Many programs write a bare &.
            return Ok(GmlValue::Text(unescape(raw).unwrap_or(raw.into())));
        }
        let length = self.rest.find(|mark: char| mark.is_whitespace() || "[]\"#".contains(mark));
        let word = &self.rest[..length.unwrap_or(self.rest.len())];
        // A key here means that a value is missing.
        if word.is_empty() || ["node", "edge", "id", "source", "target"].contains(&word) {
            return Err(self.expected("a value"));
        }
        Ok(GmlValue::Text(self.take(word.len()).into()))
    }

    /// The plain values up to the end of the list that is open, and a place that is given within it.
    fn attributes(&mut self) -> Result<Pairs<'a>> {
        let (depth, mut pairs) = (self.depth, Vec::new());
        while self.depth >= depth {
            match self.pair()? {
                Some((key, GmlValue::Text(text)))
                    if self.depth == depth
                        || self.depth == depth + 1 && matches!(key, "x" | "y") =>
                {
                    pairs.push((key.into(), text))
                }
                Some(("node" | "edge", GmlValue::List)) => {
                    return Err(
                        bad_input!("a ] is missing above this", "add it").at_line(self.line)
                    );
                }
                _ => {}
            }
        }
        Ok(pairs)
    }

    fn graph(&mut self) -> Result<Board> {
        let (top, mut graph, mut labels) = (self.line, Declared::default(), Vec::new());
        while let Some(pair) = self.pair()? {
            let line = self.line;
            let needed = |pairs: &mut Pairs<'a>, key: &str| {
                let mut found = pairs.extract_if(.., |(own, _)| own == key).collect::<Vec<_>>();
                let only = found.pop().filter(|_| found.is_empty()).map(|(_, value)| value);
                only.ok_or_else(|| bad_input!("this needs one {key}", "correct it").at_line(line))
            };
            match pair {
                ("directed", GmlValue::Text(text)) => graph.is_directed = text != "0",
                ("node", GmlValue::List) => {
                    let mut pairs = self.attributes()?;
                    let id = needed(&mut pairs, "id")?;
                    let label = pairs.iter().find(|(key, _)| key == "label");
                    labels.push(label.map_or(&id, |(_, label)| label).to_string());
                    graph.vertex(line, &id, &pairs)?;
                }
                ("edge", GmlValue::List) => {
                    let mut pairs = self.attributes()?;
                    let ends = [needed(&mut pairs, "source")?, needed(&mut pairs, "target")?];
                    graph.edge(line, ends, pairs);
                }
                (_, GmlValue::List) if self.attributes()?.iter().any(|pair| pair.0 == "target") => {
                    let what = bad_input!("this has a target, but is no edge", "write 'edge ['");
                    return Err(what.at_line(line));
                }
                _ => {}
            }
        }
        let (mut network, mut notes) = (graph.finish()?, Vec::new());
        if let Err(label) = network.rename(labels) {
            let label = quoted(&label);
            notes.push(format!("two nodes have the label {label}, so ids name the vertices"));
        }
        Board::of_network(network, notes).map_err(|error| error.at_line(top))
    }
}
