//! NetworkX's node-link and adjacency forms. GerryChain's files are the latter.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::declared::{Declared, Pairs};
use super::format::unread;
use super::{LineEnds, adjacency, edges, lines};
use crate::base::{Error, Result, bad_input};
use crate::io::read::check_depth;
use crate::model::Board;

/// Numbers stay as they are written, and never become floats.
type Object<'a> = BTreeMap<String, &'a RawValue>;

struct JsonParser<'a> {
    text: &'a str,
    ends: LineEnds,
}

/// `start` is the first part of `text`.
pub fn begins(start: &str, text: &str) -> bool {
    start.starts_with('{') && text.contains("\"nodes\"")
}

pub fn read(text: &str) -> Result<Board> {
    let ends = LineEnds::new(text);
    let text = &*standard(text, &ends)?;
    let parser = JsonParser { text, ends };
    let whole: &RawValue = serde_json::from_str(text).map_err(|error| {
        bad_input!("this is not JSON ({error})", "correct it, or save it again")
            .at_line(error.line())
    })?;
    if whole.get().starts_with('[') {
        return edges::read(&lines(text), Some(false));
    }
    let top: Object = parser.parse(whole, "an object with nodes and edges")?;
    let Some(nodes) = top.get("nodes") else {
        return match (top.contains_key("elements"), begins(whole.get(), text)) {
            (true, _) => Err(unread("Cytoscape's JSON")),
            (_, true) => Err(unread("JSON other than NetworkX's")),
            _ if top.contains_key("edges") || top.contains_key("links") => {
                Err(bad_input!("there are no \"nodes\"", "list them, or give the edges alone")
                    .at_line(1))
            }
            _ => adjacency::of_dict(text),
        };
    };
    let mut graph = Declared::default();
    graph.is_directed = match top.get("directed").map(|flag| (flag, flag.get())) {
        None | Some((_, "false" | "0")) => false,
        Some((_, "true" | "1")) => true,
        Some((flag, _)) => return Err(parser.misshapen(flag, "true or false")),
    };
    let ids = parser.nodes(nodes, &mut graph)?;
    let lists =
        ["links", "edges", "adjacency"].into_iter().filter_map(|key| top.get_key_value(key));
    match lists.collect::<Vec<_>>()[..] {
        [(key, lists)] if key == "adjacency" => {
            parser.adjacency(lists, &ids, &mut graph)?;
            Board::of_network(graph.finish()?.with_edges_once(), Vec::new())
        }
        [(_, links)] => {
            parser.links(links, &mut graph)?;
            Board::of_network(graph.finish()?, Vec::new())
        }
        _ => {
            Err(bad_input!("beside \"nodes\", give one of \"edges\", \"links\" and \"adjacency\"")
                .at_line(1))
        }
    }
}

/// Checks the depth, and puts strings for the words that Python writes and JSON lacks.
fn standard<'a>(text: &'a str, ends: &LineEnds) -> Result<Cow<'a, str>> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0_usize, false, false);
    let mut mended = Cow::from(text.as_bytes());
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'"' if !is_escaped => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b'[' | b'{' => {
                depth += 1;
                check_depth(depth, || ends.line(at))?;
            }
            b']' | b'}' => depth = depth.saturating_sub(1),
            // Each keeps its length, and so every line keeps its place.
            b'N' | b'I' | b'-' => {
                let words =
                    [("NaN", "\"\" "), ("Infinity", "\"inf\"   "), ("-Infinity", "\"-inf\"   ")];
                let found =
                    words.iter().find(|(word, _)| mended[at..].starts_with(word.as_bytes()));
                if let Some((word, string)) = found {
                    mended.to_mut()[at..at + word.len()].copy_from_slice(string.as_bytes());
                }
            }
            _ => {}
        }
        is_escaped = is_quoted && byte == b'\\' && !is_escaped;
    }
    Ok(match mended {
        Cow::Borrowed(_) => text.into(),
        Cow::Owned(bytes) => String::from_utf8(bytes).expect("ASCII has replaced ASCII").into(),
    })
}

/// A string without its quotes, or anything else as it is written.
fn text_of(raw: &RawValue) -> Cow<'_, str> {
    match raw.get().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if !inner.contains('\\') => inner.into(),
        Some(inner) => serde_json::from_str::<String>(raw.get()).map_or(inner.into(), Cow::from),
        None => raw.get().into(),
    }
}

/// An array is a tuple, and is named as Python prints that.
fn name_of(raw: &RawValue) -> Cow<'_, str> {
    fn name(value: &Value) -> String {
        match value {
            Value::String(text) => text.clone(),
            Value::Array(items) => {
                format!("({})", Vec::from_iter(items.iter().map(name)).join(", "))
            }
            other => other.to_string(),
        }
    }
    let tuple = raw.get().starts_with('[').then(|| serde_json::from_str(raw.get()).ok());
    tuple.flatten().map_or_else(|| text_of(raw), |tuple| name(&tuple).into())
}

fn attributes(object: Object<'_>) -> Pairs<'_> {
    object.into_iter().map(|(name, raw)| (name.into(), text_of(raw))).collect()
}

impl<'a> JsonParser<'a> {
    fn line(&self, raw: &RawValue) -> usize {
        self.ends.line(raw.get().as_ptr().addr() - self.text.as_ptr().addr())
    }

    fn misshapen(&self, raw: &RawValue, what: &str) -> Error {
        bad_input!("this should be {what}, as NetworkX writes it", "correct it")
            .at_line(self.line(raw))
    }

    fn parse<T: Deserialize<'a>>(&self, raw: &'a RawValue, what: &str) -> Result<T> {
        serde_json::from_str(raw.get()).map_err(|_| self.misshapen(raw, what))
    }

    fn list(&self, raw: &'a RawValue) -> Result<Vec<&'a RawValue>> {
        self.parse(raw, "a list")
    }

    /// Gives their ids. Where there are none, edges name nodes by their places.
    fn nodes(&self, nodes: &'a RawValue, graph: &mut Declared<'a>) -> Result<Vec<Cow<'a, str>>> {
        let mut has_ids = None;
        let node = |(place, raw): (usize, &'a RawValue)| {
            let (id, others) = match raw.get().starts_with('{') {
                true => self.parse(raw, "a node").map(|mut own: Object| (own.remove("id"), own))?,
                false => (Some(raw), Object::new()),
            };
            if *has_ids.get_or_insert(id.is_some()) != id.is_some() {
                return Err(self.misshapen(raw, "a node with an \"id\" if any has one"));
            }
            let id = id.map_or_else(|| place.to_string().into(), name_of);
            graph.vertex(self.line(raw), &id, &attributes(others)).map(|()| id)
        };
        self.list(nodes)?.into_iter().enumerate().map(node).collect()
    }

    fn links(&self, links: &'a RawValue, graph: &mut Declared<'a>) -> Result<()> {
        const LINK: &str = "an edge with a \"source\" and a \"target\"";
        for raw in self.list(links)? {
            let (ends, others) = match raw.get().starts_with('[') {
                true => (self.parse(raw, LINK)?, Object::new()),
                false => {
                    let mut link: Object = self.parse(raw, LINK)?;
                    let ends = link.remove("source").zip(link.remove("target"));
                    (ends.ok_or_else(|| self.misshapen(raw, LINK))?, link)
                }
            };
            graph.edge(self.line(raw), [name_of(ends.0), name_of(ends.1)], attributes(others));
        }
        Ok(())
    }

    fn adjacency(
        &self,
        lists: &'a RawValue,
        ids: &[Cow<'a, str>],
        graph: &mut Declared<'a>,
    ) -> Result<()> {
        const NEIGHBOUR: &str = "a neighbour with an \"id\"";
        let each = self.list(lists)?;
        if each.len() != ids.len() {
            let what = format!("a list for each of the {} nodes", ids.len());
            return Err(self.misshapen(lists, &what));
        }
        for (id, list) in ids.iter().zip(each) {
            for raw in self.list(list)? {
                let mut neighbour: Object = self.parse(raw, NEIGHBOUR)?;
                let other = neighbour.remove("id").ok_or_else(|| self.misshapen(raw, NEIGHBOUR))?;
                graph.edge(self.line(raw), [id.clone(), name_of(other)], attributes(neighbour));
            }
        }
        Ok(())
    }
}
