//! The file of a saved set. `docs/sets.md` describes it, and `tests/fixtures` pins it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::{Error, Result, bad_input, digest, refuse_if};
use crate::family::Family;
use crate::model::{Board, Cell, Flag, Listing, MAX_CELLS, Mark, Network, Zdd, ZddNode};
use crate::problem::{Elements, Members, Order, Universe};
use crate::question::{Question, Set};

/// The first line has this, and then the version.
pub const SET_SIGNATURE: &str = "gridcount-set ";
const VERSION: u64 = 1;
const DIGEST_BYTES: usize = 32;
const NODE_BYTES: usize = 12;

/// Each of two vertices, or of one twice.
type Values = Vec<([u32; 2], String)>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    board: StoredBoard,
    /// What its members are written and drawn as, with these flags and these ends.
    family: String,
    flags: Vec<[String; 2]>,
    ends: [Option<[i64; 2]>; 2],
    elements: Elements,
    order: Vec<usize>,
    by_later: bool,
    root: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
enum StoredBoard {
    Grid { sides: [usize; 2], blocked: Vec<usize>, walls: Vec<[usize; 2]> },
    Box([usize; 3]),
    Graph(StoredGraph),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredGraph {
    names: Vec<String>,
    edges: Vec<[u32; 2]>,
    directed: bool,
    two_way: Vec<[u32; 2]>,
    both_ends: bool,
    attributes: Vec<(String, Values)>,
    delimiter: Option<u8>,
    third: Option<String>,
}

impl Set {
    /// The file that `gridcount save` writes. Of a graph it has the names, the edges, and the attributes that are
    /// numbers, such as weights and coordinates.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (Question { family, board, given, .. }, Members { universe, zdd }) =
            (&*self.view, &self.members);
        let texts = |flag: Flag| {
            given.get(flag).values().into_iter().map(move |text| [flag.to_string(), text])
        };
        let ends = [given.start.first(), given.end];
        // Two numbers cannot say which layer an end is in.
        let is_stacked = self.view.is_stacked();
        let named = [Flag::From, Flag::To].into_iter().zip(ends).filter(|_| is_stacked);
        let named = named.filter_map(|(flag, end)| Some([flag.to_string(), end?.to_string()]));
        let header = Header {
            board: StoredBoard::of(board),
            family: family.to_string(),
            flags: [Flag::Moves, Flag::Wrap, Flag::Parts, Flag::Layers, Flag::Where]
                .into_iter()
                .flat_map(texts)
                .chain(named)
                .collect(),
            ends: ends.map(|end| end.filter(|_| !is_stacked)?.coordinates()),
            elements: universe.kind,
            order: universe.order.cells.clone(),
            by_later: universe.order.is_by_later,
            root: zdd.root,
        };
        let header = serde_json::to_string(&header).expect("it is plain data");
        let mut bytes = format!("{SET_SIGNATURE}{VERSION}\n{header}\n").into_bytes();
        bytes.reserve(NODE_BYTES * zdd.nodes.len() + DIGEST_BYTES);
        self.members.node_bytes().for_each(|byte| bytes.push(byte));
        bytes.extend(digest(&bytes).bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// If it is no saved set, is damaged, or is of a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let rest = bytes.strip_prefix(SET_SIGNATURE.as_bytes());
        let rest =
            rest.ok_or_else(|| bad_input!("this is no saved set", "name a file that save wrote"))?;
        let version = rest
            .split(|byte| !byte.is_ascii_digit())
            .next()
            .and_then(|digits| str::from_utf8(digits).ok()?.parse().ok());
        let version: u64 = version.ok_or_else(|| damaged("it has no version"))?;
        refuse_if!(
            version > VERSION,
            "the set has version {version}, and this gridcount reads version {VERSION}",
            "use a later gridcount"
        );
        let (body, checksum) = bytes.split_at(bytes.len().saturating_sub(DIGEST_BYTES));
        if digest(body).as_bytes() != checksum {
            return Err(damaged("its checksum is wrong, so it was cut short or changed"));
        }
        let mut lines = body.splitn(3, |&byte| byte == b'\n').skip(1);
        let header = serde_json::from_slice(lines.next().unwrap_or_default()).ok();
        let set =
            header.zip(lines.next()).and_then(|(header, nodes)| Header::with_nodes(header, nodes));
        set.ok_or_else(|| damaged("its parts do not fit together"))
    }
}

impl Header {
    fn with_nodes(self, nodes: &[u8]) -> Option<Set> {
        let mut view = Question::new(self.family.parse::<Family>().ok()?, self.board.board()?);
        for [flag, text] in &self.flags {
            // The vertex k of a graph is written as the cell 0,k.
            let any = Board::marked([1, 1], Vec::new());
            view.given.get_mut(flag.parse().ok()?).add(text, &any).ok()?;
        }
        let [start, end] = self.ends.map(|end| end.map(|[row, col]| Cell::new(row, col)));
        view.given.start.0.extend(start);
        view.given.end = view.given.end.or(end);
        view.given.check().ok()?;
        let (grid, mut cells) = (view.bare_grid(self.elements).ok()?, self.order.clone());
        cells.sort_unstable();
        grid.open_cells().eq(cells).then_some(())?;
        let universe =
            Universe::new(&grid, self.elements, Order::along(&grid, self.order, self.by_later));
        let (stored, []) = nodes.as_chunks::<NODE_BYTES>() else { return None };
        let mut nodes = Zdd::TERMINALS.to_vec();
        for bytes in stored {
            let [variable, no, yes] =
                [0, 1, 2].map(|at| u32::from_le_bytes(bytes.as_chunks().0[at]));
            let is_below =
                |child: u32| nodes.get(child as usize).is_some_and(|own| own.variable > variable);
            (is_below(no)
                && is_below(yes)
                && yes != Zdd::NONE
                && (variable as usize) < universe.parts.len())
            .then_some(())?;
            nodes.push(ZddNode { variable, children: [no, yes] });
        }
        (self.root as usize + 1 == nodes.len() || self.root == Zdd::NONE && stored.is_empty())
            .then_some(())?;
        let zdd = Arc::new(Zdd { nodes, root: self.root });
        Some(Set { view: view.into(), members: Members { universe: universe.into(), zdd } })
    }
}

impl StoredBoard {
    fn of(board: &Board) -> Self {
        let Some(network) = &board.network else {
            let side = |side: &crate::model::Side| side.fixed().and_then(|own| own.try_into().ok());
            let sides = [&board.rows, &board.cols].map(|own| side(own).expect("it was laid out"));
            if let Some(depth) = board.depth.as_ref().and_then(side) {
                return Self::Box([depth, sides[0], sides[1]]);
            }
            let blocked = (0..board.marks.len()).filter(|&cell| board.marks[cell] == Mark::Blocked);
            return Self::Grid { sides, blocked: blocked.collect(), walls: board.walls.clone() };
        };
        let Network { names, edges, listing, attributes, .. } = &**network;
        let is_numeric =
            |text: &str| text.bytes().all(|byte| b"0123456789+-.,eE_'!()[] ".contains(&byte));
        let kept = attributes
            .names()
            .filter(|name| attributes.values(name).all(|own| is_numeric(own.text)));
        let values = |name: &str| {
            (name.into(), attributes.values(name).map(|own| (own.of, own.text.into())).collect())
        };
        Self::Graph(StoredGraph {
            names: names.clone(),
            edges: if listing.given.is_empty() { edges } else { &listing.given }.clone(),
            directed: listing.is_directed,
            two_way: listing.two_way.clone(),
            both_ends: listing.has_both_ends,
            attributes: kept.map(values).collect(),
            delimiter: attributes.delimiter,
            third: attributes.third.clone(),
        })
    }

    fn board(self) -> Option<Board> {
        match self {
            Self::Graph(graph) => graph.board(),
            Self::Box([a, b, c]) => Board::from_size(&format!("{a}x{b}x{c}")).ok(),
            Self::Grid { sides: [rows, cols], blocked, walls } => {
                let cells =
                    rows.checked_mul(cols).filter(|cells| (1..=MAX_CELLS).contains(cells))?;
                let mut marks = vec![Mark::Open; cells];
                blocked
                    .into_iter()
                    .try_for_each(|cell| marks.get_mut(cell).map(|mark| *mark = Mark::Blocked))?;
                let is_wall = |&[a, b]: &[usize; 2]| {
                    a < b && b < cells && (b - a == cols || b - a == 1 && b % cols > 0)
                };
                walls
                    .iter()
                    .all(is_wall)
                    .then(|| Board { walls, ..Board::marked([rows, cols], marks) })
            }
        }
    }
}

impl StoredGraph {
    fn board(self) -> Option<Board> {
        let mut network = Network::default();
        for (number, name) in (0..).zip(&self.names) {
            (network.vertex(name).ok()? == number).then_some(())?;
        }
        let known = |ends: [u32; 2]| {
            ends.iter().all(|&end| (end as usize) < self.names.len()).then_some(ends)
        };
        for &edge in &self.edges {
            known(edge).and_then(|[a, b]| network.join(a, b).ok())?;
        }
        network.listing = Listing {
            is_directed: self.directed,
            two_way: self.two_way,
            has_both_ends: self.both_ends,
            given: Vec::new(),
        };
        (network.attributes.delimiter, network.attributes.third) = (self.delimiter, self.third);
        let mut board = Board::of_network(network, Vec::new()).ok()?.tidied(None);
        for (name, values) in &self.attributes {
            values.iter().try_for_each(|value| known(value.0).map(drop))?;
            board = board.with_attribute(name, values).ok()?;
        }
        Some(Board { notes: Vec::new(), ..board })
    }
}

fn damaged(why: &str) -> Error {
    bad_input!("the saved set is damaged: {why}", "save it again")
}
