//! A graph whose file declares each vertex by an id, in any order with the edges.

use std::borrow::Cow;

use crate::base::{Result, bad_input, quoted};
use crate::model::Network;

pub type Pairs<'a> = Vec<(Cow<'a, str>, Cow<'a, str>)>;

#[derive(Default)]
pub struct Declared<'a> {
    network: Network,
    edges: Vec<(usize, [Cow<'a, str>; 2], Pairs<'a>)>,
    /// By edge, in a format that says it of each: whether it is one-way.
    pub are_arcs: Vec<bool>,
    pub is_directed: bool,
    /// What a vertex, and an edge, has unless it says otherwise.
    pub defaults: [Pairs<'a>; 2],
}

/// The defaults that `own` does not override, and then `own`.
pub fn over<'a, 'b>(
    defaults: &'b Pairs<'a>,
    own: &'b Pairs<'a>,
) -> impl Iterator<Item = &'b (Cow<'a, str>, Cow<'a, str>)> {
    let given = defaults.iter().take(1).flat_map(|_| own).map(|(name, _)| name);
    let given: hashbrown::HashSet<_> = given.collect();
    defaults.iter().filter(move |(name, _)| !given.contains(name)).chain(own)
}

impl<'a> Declared<'a> {
    pub fn vertex(&mut self, line: usize, id: &str, attributes: &Pairs<'a>) -> Result<()> {
        if self.network.number_of(id).is_some() {
            let what = bad_input!("a second node has the id {}", "give each its own", quoted(id));
            return Err(what.at_line(line));
        }
        let vertex = self.network.vertex(id)?;
        over(&self.defaults[0], attributes).try_for_each(|(name, value)| {
            self.network.attributes.of_vertex(vertex, name, value, line)
        })
    }

    pub fn edge(&mut self, line: usize, ends: [Cow<'a, str>; 2], attributes: Pairs<'a>) {
        self.edges.push((line, ends, attributes));
    }

    pub fn finish(self) -> Result<Network> {
        let mut network = self.network;
        network.listing.is_directed = self.is_directed || self.are_arcs.contains(&true);
        for (at, (line, [a, b], attributes)) in self.edges.into_iter().enumerate() {
            let vertex = |id: &str| {
                let what =
                    || bad_input!("no node has the id {}", "add one, or correct it", quoted(id));
                network.number_of(id).ok_or_else(|| what().at_line(line))
            };
            let edge = [vertex(&a)? as u32, vertex(&b)? as u32];
            network.join(edge[0], edge[1])?;
            if network.listing.is_directed && self.are_arcs.get(at) == Some(&false) {
                network.listing.two_way.push(edge);
            }
            for (name, value) in over(&self.defaults[1], &attributes) {
                network.attributes.of_edge(edge, name, value, line)?;
            }
        }
        Ok(network)
    }
}
