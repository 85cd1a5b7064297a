//! A graph as a file gives it. As a board it is one row, with a cell for each vertex.

mod attributes;
mod layered;
mod listing;
mod names;

use attributes::Attributes;
use hashbrown::HashMap;
pub use layered::Stack;
pub use listing::Listing;

use super::MAX_CELLS;
use crate::base::{Result, bad_input, over_limit, quoted};

pub const MAX_EDGES: usize = 4_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Network {
    pub names: Vec<String>,
    index: names::NameIndex,
    /// Once it is `tidied`: distinct, ascending, and each with its lesser vertex first.
    pub edges: Vec<[u32; 2]>,
    pub listing: Listing,
    pub attributes: Attributes,
    /// The vertices of labels that are not names. Several may have one.
    labels: HashMap<String, Option<u32>>,
    /// What the file itself asks, as `--from`, `--to` and `--steps` would.
    pub ends: Option<[usize; 2]>,
    pub max_steps: Option<u64>,
    pub stack: Option<Stack>,
}

impl Network {
    /// Vertices that are named by the numbers from `first` on.
    pub fn numbered(first: usize, vertices: usize) -> Result<Self> {
        let mut network = Self::default();
        network.number(first, vertices).map(|()| network)
    }

    /// Adds those.
    pub fn number(&mut self, first: usize, vertices: usize) -> Result<()> {
        check_size(vertices, 0)?;
        (first..first + vertices).try_for_each(|name| self.vertex(&name.to_string()).map(drop))
    }

    /// Gives every vertex a new name, unless one is given twice, which is then the error.
    pub fn rename(&mut self, names: Vec<String>) -> Result<(), String> {
        let mut index = names::NameIndex::default();
        for (vertex, name) in (0..).zip(&names) {
            if index.get(&names, name).is_some() {
                return Err(name.clone());
            }
            index.add(name, vertex);
        }
        (self.names, self.index) = (names, index);
        Ok(())
    }

    /// The vertex of this name, which is added if it is new.
    pub fn vertex(&mut self, name: &str) -> Result<u32> {
        if let Some(vertex) = self.index.get(&self.names, name) {
            return Ok(vertex);
        }
        let vertex = self.names.len() as u32;
        self.index.add(name, vertex);
        self.names.push(name.into());
        check_size(self.names.len(), 0).map(|()| vertex)
    }

    pub fn join(&mut self, a: u32, b: u32) -> Result<()> {
        self.edges.push([a, b]);
        check_size(0, self.edges.len())
    }

    pub fn number_of(&self, name: &str) -> Option<usize> {
        self.index.get(&self.names, name).map(|vertex| vertex as usize)
    }

    pub fn find(&self, name: &str) -> Result<usize> {
        let typed = || name.trim().chars().filter_map(crate::base::plain).collect::<String>();
        let labelled = || self.labels.get(name).copied().flatten().map(|number| number as usize);
        let named = self.number_of(name).or_else(|| self.number_of(&typed()));
        named.or_else(labelled).ok_or_else(|| {
            let some =
                Vec::from_iter(self.names.iter().take(3).map(|name| quoted(name))).join(" or ");
            bad_input!("the graph has no vertex {}", quoted(name))
                .advise(format!("use a name from its file, such as {some}"))
        })
    }

    pub fn has_each_edge_twice(&self) -> bool {
        let mut edges = Vec::from_iter(self.edges.iter().map(|&[a, b]| [a.min(b), a.max(b)]));
        edges.sort_unstable();
        edges.chunk_by(|a, b| a == b).all(|same| same.len() == 2)
    }

    /// For a file that gives an edge at each of its ends, which calls for no note.
    pub fn with_edges_once(mut self) -> Self {
        self.listing.has_both_ends = true;
        self
    }

    /// Drops what no solution can hold or tell apart, with notes. `arcs` overrides what the file says of
    /// its direction.
    pub fn tidy(&mut self, arcs: Option<bool>, notes: &mut Vec<String>) {
        if let Some(&[vertex, _]) = self.edges.iter().filter(|[a, b]| a == b).min() {
            let name = quoted(&self.names[vertex as usize]);
            notes.push(format!("an edge from a vertex to itself, as at {name}, is left out"));
            self.edges.retain(|[a, b]| a != b);
        }
        if let Some(edge) = self.listing.take(&mut self.edges, arcs) {
            let [a, b] = edge.map(|vertex| quoted(&self.names[vertex as usize]));
            notes.push(format!(
                "an edge that is given twice, as from {a} to {b}, counts once, with their chances merged"
            ));
        }
        if let Some([a, b]) = self.lookalikes().map(|pair| pair.map(quoted)) {
            notes.push(format!("{a} and {b} are two vertices; if they are one, spell them alike"));
        }
        for value in ["label", "name"].into_iter().flat_map(|name| self.attributes.values(name)) {
            let [vertex, other] = value.of;
            if vertex == other && self.names[vertex as usize] != value.text {
                let own = self.labels.entry_ref(value.text).or_insert(Some(vertex));
                *own = own.filter(|&own| own == vertex);
            }
        }
    }

    /// A vertex whose accents are characters of their own, and which another looks like.
    pub fn spelled_two_ways(&self) -> Option<usize> {
        let is_apart = |name: &String| name.contains(is_accent);
        let names = || self.names.iter().enumerate().filter(|(_, name)| !name.is_ascii());
        let apart = names().filter(|(_, name)| is_apart(name));
        let apart: HashMap<_, _> = apart.map(|(vertex, name)| (look(name), vertex)).collect();
        let mut others = names().filter(|(_, name)| !apart.is_empty() && !is_apart(name));
        others.find_map(|(_, name)| apart.get(&look(name)).copied())
    }

    fn lookalikes(&self) -> Option<[&str; 2]> {
        // Single letters differ in case on purpose.
        let is_word = |name: &&String| name.chars().filter(|mark| mark.is_alphabetic()).count() > 2;
        let mut seen = HashMap::new();
        let mut words = self.names.iter().filter(is_word);
        words.find_map(|name| Some([seen.insert(look(name), name.as_str())?, name]))
    }
}

/// A name without its case and the marks round it, and with `?` for any accented Latin letter,
/// whether that is one character or two.
fn look(name: &str) -> String {
    let mut look = String::new();
    let bare = name.trim_matches(|mark: char| !mark.is_alphanumeric() && !is_accent(mark));
    for mark in bare.to_lowercase().chars() {
        if is_accent(mark) {
            look.pop();
        }
        let is_accented = is_accent(mark) || matches!(mark, 'à'..='ɏ' | 'ḁ'..='ỿ');
        look.push(if is_accented { '?' } else { mark });
    }
    look
}

fn is_accent(mark: char) -> bool {
    matches!(mark, '\u{300}'..='\u{36f}')
}

pub fn check_size(vertices: usize, edges: usize) -> Result<()> {
    if vertices <= MAX_CELLS && edges <= MAX_EDGES {
        return Ok(());
    }
    Err(over_limit!(
        "the graph is past the limit of {MAX_CELLS} vertices or {MAX_EDGES} edges",
        "ask about a smaller one"
    ))
}
