//! Graphviz's DOT, with its subgraphs, ports and default attributes.

mod tokens;

use std::borrow::Cow;

use hashbrown::HashMap;
use tokens::{Token, Tokens};

use super::declared::{Pairs, over};
use crate::base::{Arrange, Result, bad_input, over_limit};
use crate::io::read::check_depth;
use crate::model::{Board, Network, check_size};

/// Subgraphs copy their vertices and their defaults, so a small file could ask for any amount.
const MAX_COPIES: usize = 10_000_000;

struct DotParser<'a, 'b> {
    tokens: &'b mut Tokens<'a>,
    network: Network,
    /// A subgraph that is named again goes on where it ended.
    subgraphs: HashMap<Cow<'a, str>, Scope<'a>>,
    copies: &'b mut usize,
}

#[derive(Clone, Default)]
struct Scope<'a> {
    vertices: Vec<u32>,
    /// For vertices, and for edges.
    defaults: [Pairs<'a>; 2],
}

/// Takes all up to the brace, and says whether the graph is directed.
fn opening(tokens: &mut Tokens) -> Result<bool> {
    tokens.takes("strict")?;
    let is_directed = tokens.takes("digraph")?;
    if !is_directed {
        tokens.needs("graph")?;
    }
    tokens.id_if_any()?;
    if tokens.is_at("{") { Ok(is_directed) } else { Err(tokens.expected("'{'")) }
}

pub fn begins(text: &str) -> bool {
    Tokens::new(text).and_then(|mut tokens| opening(&mut tokens)).is_ok()
}

pub fn read(text: &str) -> Result<Vec<Board>> {
    let (tokens, copies, mut boards) = (&mut Tokens::new(text)?, &mut 0, Vec::new());
    while boards.is_empty() || tokens.next != Token::End {
        let top = tokens.line;
        let (mut network, subgraphs): (Network, _) = Default::default();
        network.listing.is_directed = opening(tokens)?;
        let mut parser = DotParser { tokens, network, subgraphs, copies };
        parser.block(&mut Scope::default(), 1)?;
        let board = Board::of_network(parser.network, Vec::new());
        boards.push(board.map_err(|error| error.at_line(top))?);
        tokens.takes(";")?;
    }
    Ok(boards)
}

fn weight_of(pairs: &Pairs) -> usize {
    pairs.iter().map(|(name, value)| 4 + (name.len() + value.len()) / 16).sum()
}

impl<'a> DotParser<'a, '_> {
    fn count_copies(&mut self, more: usize) -> Result<()> {
        *self.copies += more;
        if *self.copies <= MAX_COPIES {
            return Ok(());
        }
        Err(over_limit!(
            "subgraphs and defaults repeat more than the limit of {MAX_COPIES} vertices and \
             attributes",
            "write the graph out flat"
        )
        .at_line(self.tokens.line))
    }

    fn block(&mut self, scope: &mut Scope<'a>, depth: usize) -> Result<()> {
        check_depth(depth, || self.tokens.line)?;
        self.tokens.needs("{")?;
        while !self.tokens.takes("}")? {
            if !self.tokens.takes(";")? {
                self.statement(scope, depth)?;
            }
        }
        Ok(())
    }

    fn statement(&mut self, scope: &mut Scope<'a>, depth: usize) -> Result<()> {
        for (kind, keyword) in ["node", "edge", "graph"].into_iter().enumerate() {
            if self.tokens.takes(keyword)? {
                if !self.tokens.is_at("[") {
                    return Err(self.tokens.expected(&format!("after the keyword {keyword}, '['")));
                }
                let given = self.attributes()?;
                if let Some(defaults) = scope.defaults.get_mut(kind) {
                    self.count_copies(weight_of(defaults))?;
                    *defaults = over(defaults, &given).cloned().collect();
                }
                return Ok(());
            }
        }
        let (line, first) = (self.tokens.line, self.tokens.id_if_any()?);
        if first.is_some() && self.tokens.takes("=")? {
            return self.tokens.id().map(drop);
        }
        let is_subgraph = first.is_none();
        let mut groups = vec![self.group(first, scope, depth)?];
        let [own, other] =
            if self.network.listing.is_directed { ["->", "--"] } else { ["--", "->"] };
        while self.tokens.takes(own)? {
            check_size(0, self.network.edges.len() + groups.len())?;
            let first = self.tokens.id_if_any()?;
            groups.push(self.group(first, scope, depth)?);
        }
        if self.tokens.is_at(other) {
            let kind = if own == "--" { "a graph has no arcs" } else { "a digraph has only arcs" };
            return Err(bad_input!("{kind}", "write {own} for {other}").at_line(self.tokens.line));
        }
        let (own, network) = (self.attributes()?, &mut self.network);
        if let ([vertices], false) = (&groups[..], is_subgraph) {
            for &vertex in vertices {
                for (name, value) in &own {
                    network.attributes.of_vertex(vertex, name, value, line)?;
                }
            }
        }
        let all: Vec<_> =
            groups.get(1).into_iter().flat_map(|_| over(&scope.defaults[1], &own)).collect();
        let copied = all.len();
        for [from, to] in groups.array_windows() {
            check_size(0, from.len().saturating_mul(to.len()))?;
            for edge in from.iter().flat_map(|&a| to.iter().map(move |&b| [a, b])) {
                network.join(edge[0], edge[1])?;
                for (name, value) in &all {
                    network.attributes.of_edge(edge, name, value, line)?;
                }
            }
        }
        self.count_copies(copied.saturating_sub(own.len()))
    }

    /// One side of an edge: vertices parted by commas, of which `first` is taken, or a subgraph.
    fn group(
        &mut self,
        first: Option<Cow<'a, str>>,
        scope: &mut Scope<'a>,
        depth: usize,
    ) -> Result<Vec<u32>> {
        let mut vertices = Vec::new();
        match first {
            None => vertices = self.subgraph(scope, depth)?,
            Some(first) => {
                vertices.push(self.vertex(&first, scope)?);
                while self.tokens.takes(",")? {
                    let name = self.tokens.id()?;
                    vertices.push(self.vertex(&name, scope)?);
                }
            }
        }
        if depth > 1 {
            scope.vertices.extend(&vertices);
        }
        Ok(vertices)
    }

    fn vertex(&mut self, name: &str, scope: &Scope) -> Result<u32> {
        let (known, vertex) = (self.network.names.len(), self.network.vertex(name)?);
        if vertex as usize == known {
            for (name, value) in &scope.defaults[0] {
                self.network.attributes.of_vertex(vertex, name, value, self.tokens.line)?;
            }
        }
        // A port only says where on the vertex an edge is drawn.
        while self.tokens.takes(":")? {
            self.tokens.id()?;
        }
        Ok(vertex)
    }

    fn subgraph(&mut self, outer: &Scope<'a>, depth: usize) -> Result<Vec<u32>> {
        let name = match self.tokens.takes("subgraph")? {
            true => self.tokens.id_if_any()?,
            false if self.tokens.is_at("{") => None,
            false => return Err(self.tokens.expected("a name")),
        };
        let mut scope = match name.as_ref().and_then(|name| self.subgraphs.remove(name)) {
            Some(begun) => begun,
            None => {
                self.count_copies(outer.defaults.iter().map(weight_of).sum())?;
                Scope { vertices: Vec::new(), defaults: outer.defaults.clone() }
            }
        };
        self.block(&mut scope, depth + 1)?;
        self.count_copies(scope.vertices.len())?;
        scope.vertices.arrange_by(Ord::cmp);
        scope.vertices.dedup();
        let vertices = scope.vertices.clone();
        self.subgraphs.extend(name.map(|name| (name, scope)));
        Ok(vertices)
    }

    fn attributes(&mut self) -> Result<Pairs<'a>> {
        let mut pairs = Vec::new();
        while self.tokens.takes("[")? {
            while !self.tokens.takes("]")? {
                let name = self.tokens.id()?;
                self.tokens.needs("=")?;
                pairs.push((name, self.tokens.id()?));
                let _ = self.tokens.takes(",")? || self.tokens.takes(";")?;
            }
        }
        Ok(pairs)
    }
}
