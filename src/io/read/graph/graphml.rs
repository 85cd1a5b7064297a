//! GraphML. No entity is ever declared, so none can grow or read another file.

use std::borrow::Cow;

use hashbrown::HashMap;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::declared::{Declared, Pairs};
use super::format::unread;
use super::{LineEnds, ends_too_soon};
use crate::base::{Error, Result, bad_input, quoted};
use crate::io::read::check_depth;
use crate::model::Board;

/// An attribute's name may be repeated for each vertex and edge.
const MAX_KEY_BYTES: usize = 1000;

struct GraphmlParser<'a> {
    reader: Reader<&'a [u8]>,
    ends: LineEnds,
    depth: usize,
    /// The name of each key's attribute.
    keys: HashMap<String, String>,
    defaults: [Pairs<'a>; 2],
}

pub fn read(text: &str) -> Result<Vec<Board>> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (keys, defaults) = Default::default();
    let mut parser = GraphmlParser { reader, ends: LineEnds::new(text), depth: 0, keys, defaults };
    match parser.child()?.as_ref().map(|root| root.local_name().into_inner()) {
        Some("graphml") => {}
        Some("gexf") => return Err(unread("GEXF")),
        Some(_) => return Err(unread("XML other than GraphML")),
        None => return Err(parser.fault("there is no <graphml>", "choose another `--format`")),
    }
    let mut boards = Vec::new();
    while let Some(element) = parser.child()? {
        match element.local_name().into_inner() {
            "key" => parser.key(&element)?,
            "graph" if boards.is_empty() || parser.defaults.iter().all(Vec::is_empty) => {
                boards.push(parser.graph(&element)?);
            }
            "graph" => {
                return Err(parser.fault("keys have defaults", "give each graph a file of its own"));
            }
            _ => drop(parser.text()?),
        }
    }
    if parser.child()?.is_some() {
        return Err(parser.fault("more follows </graphml>", "keep one document to a file"));
    }
    if boards.is_empty() { Err(parser.fault("there is no <graph>", "add one")) } else { Ok(boards) }
}

impl<'a> GraphmlParser<'a> {
    fn line(&self) -> usize {
        self.ends.line(self.reader.buffer_position().saturating_sub(1) as usize)
    }

    fn fault(&self, problem: &str, way_out: &str) -> Error {
        bad_input!("{problem}", "{way_out}").at_line(self.line())
    }

    fn malformed(&self, error: impl std::fmt::Display) -> Error {
        let error: String =
            error.to_string().chars().take(200).flat_map(char::escape_debug).collect();
        let problem = format!("this is not well-formed XML ({error})");
        self.fault(&problem, "correct it, or save it again")
    }

    fn event(&mut self) -> Result<Event<'a>> {
        let event = self.reader.read_event().map_err(|error| self.malformed(error))?;
        match &event {
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth -= 1,
            Event::Eof if self.depth > 0 => return Err(ends_too_soon(self.line())),
            Event::DocType(text) if text.contains("<!ENTITY") => {
                return Err(self.fault("entities are not read", "write out what they stand for"));
            }
            _ => {}
        }
        check_depth(self.depth, || self.line()).map(|()| event)
    }

    /// The next element within the one that is open, or `None` at its end.
    fn child(&mut self) -> Result<Option<BytesStart<'a>>> {
        loop {
            match self.event()? {
                Event::Start(element) => return Ok(Some(element)),
                Event::End(_) | Event::Eof => return Ok(None),
                // It could be an edge that has lost its bracket.
                Event::Text(text) if !text.trim().is_empty() => {
                    let problem = format!("{} stands between the elements", quoted(text.trim()));
                    return Err(self.fault(&problem, "delete it"));
                }
                _ => {}
            }
        }
    }

    /// All the text up to the end of the element that is open.
    fn text(&mut self) -> Result<String> {
        let (depth, mut text) = (self.depth, String::new());
        while self.depth >= depth {
            match self.event()? {
                Event::Text(part) => text += &part,
                Event::CData(part) => text += &part,
                Event::GeneralRef(name) => {
                    text += &unescape(&format!("&{};", &*name))
                        .map_err(|error| self.malformed(error))?;
                }
                _ => {}
            }
        }
        Ok(text)
    }

    /// The values of these attributes.
    fn attributes<const N: usize>(
        &self,
        element: &BytesStart,
        names: [&str; N],
    ) -> Result<[Option<String>; N]> {
        let mut values = [const { None }; N];
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| self.malformed(error))?;
            let Some(at) = names.iter().position(|&name| name == attribute.key.0) else { continue };
            let value = attribute.normalized_value(XmlVersion::default());
            let value = value.map_err(|error| self.malformed(error))?.into_owned();
            if values[at].replace(value).is_some() {
                return Err(self.malformed(format!("{} is given twice", names[at])));
            }
        }
        Ok(values)
    }

    fn needed(&self, value: Option<String>, name: &str) -> Result<String> {
        value.ok_or_else(|| self.fault(&format!("this element has no {name}"), "add one"))
    }

    fn key(&mut self, element: &BytesStart) -> Result<()> {
        let [id, name, owner] = self.attributes(element, ["id", "attr.name", "for"])?;
        let id = self.needed(id, "id")?;
        let mut name = name.unwrap_or_else(|| id.clone());
        name.truncate(name.floor_char_boundary(MAX_KEY_BYTES));
        while let Some(child) = self.child()? {
            let value = self.text()?;
            for (defaults, kind) in self.defaults.iter_mut().zip(["node", "edge"]) {
                let applies = owner.as_deref().is_none_or(|owner| [kind, "all"].contains(&owner));
                if applies && child.local_name().into_inner() == "default" {
                    defaults.push((name.clone().into(), value.clone().into()));
                }
            }
        }
        self.keys.insert(id, name);
        Ok(())
    }

    fn graph(&mut self, element: &BytesStart) -> Result<Board> {
        let [edge_default] = self.attributes(element, ["edgedefault"])?;
        let (top, is_directed) = (self.line(), edge_default.as_deref() == Some("directed"));
        let mut graph = Declared::default();
        graph.defaults.clone_from(&self.defaults);
        while let Some(element) = self.child()? {
            let line = self.line();
            match element.local_name().into_inner() {
                "node" => {
                    let [id] = self.attributes(&element, ["id"])?;
                    graph.vertex(line, &self.needed(id, "id")?, &self.data()?)?;
                }
                "edge" => {
                    let [source, target, own] =
                        self.attributes(&element, ["source", "target", "directed"])?;
                    graph
                        .are_arcs
                        .push(own.map_or(is_directed, |own| own != "false" && own != "0"));
                    let ends = [self.needed(source, "source")?, self.needed(target, "target")?];
                    graph.edge(line, ends.map(Cow::from), self.data()?);
                }
                "data" | "desc" => drop(self.text()?),
                other => return Err(self.not_read(other)),
            }
        }
        Board::of_network(graph.finish()?, Vec::new()).map_err(|error| error.at_line(top))
    }

    fn not_read(&self, element: &str) -> Error {
        let problem = format!("the element {} is not read here", quoted(element));
        self.fault(&problem, "give one flat graph, of nodes and edges")
    }

    /// The attributes of a node or an edge.
    fn data(&mut self) -> Result<Pairs<'a>> {
        let mut pairs = Vec::new();
        while let Some(element) = self.child()? {
            match element.local_name().into_inner() {
                "data" => {
                    let [key] = self.attributes(&element, ["key"])?;
                    let key = self.needed(key, "key")?;
                    let name = self.keys.get(&key).cloned().unwrap_or(key);
                    pairs.push((name.into(), self.text()?.into()));
                }
                "desc" | "port" => drop(self.text()?),
                other => return Err(self.not_read(other)),
            }
        }
        Ok(pairs)
    }
}
