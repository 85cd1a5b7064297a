//! A map or a graph within a stored question. `docs/proofs.md` describes it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::model::{Board, Mark, Network};

const SYMBOLS: [(Mark, u8); 6] = [
    (Mark::Open, b'.'),
    (Mark::Blocked, b'#'),
    (Mark::Start, b'S'),
    (Mark::End, b'E'),
    (Mark::Via, b'!'),
    (Mark::Optional, b'?'),
];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredMap {
    cells: String,
    walls: Vec<[usize; 2]>,
    clues: Vec<(usize, String)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredGraph {
    vertices: Vec<String>,
    edges: Vec<[usize; 2]>,
    /// Absent unless the graph is directed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    arcs: Option<Vec<[usize; 2]>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ends: Option<[usize; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    max_steps: Option<u64>,
}

pub fn symbol(mark: Mark) -> u8 {
    SYMBOLS.iter().find(|own| own.0 == mark).map_or(b'.', |own| own.1)
}

/// The key and the value that a board adds to its size, if any.
pub fn written(board: &Board) -> Option<(&'static str, Value)> {
    let Some(network) = &board.network else {
        let cells = board.marks.iter().map(|&mark| char::from(symbol(mark))).collect();
        let map = StoredMap { cells, walls: board.walls.clone(), clues: board.clues.clone() };
        return (!board.is_bare()).then(|| ("map", serde_json::json!(map)));
    };
    let Network { names, edges, listing, ends, max_steps, .. } = &**network;
    let picked = |all: &[[u32; 2]], are_arcs: bool| {
        let own = all.iter().filter(|&&edge| listing.has_arcs_at(edge) == are_arcs);
        Vec::from_iter(own.map(|edge| edge.map(|end| end as usize)))
    };
    let graph = StoredGraph {
        vertices: names.clone(),
        edges: picked(edges, false),
        arcs: listing.is_directed.then(|| picked(&listing.given, true)),
        ends: *ends,
        max_steps: *max_steps,
    };
    Some(("graph", serde_json::json!(graph)))
}

/// The board of this size, with what a stored question says of it. `None` if that does not fit.
pub fn read(sized: Board, question: &Value) -> Option<Board> {
    let board = match (question.get("map"), question.get("graph")) {
        (None, None) => return Some(sized),
        (Some(map), None) => StoredMap::deserialize(map).ok()?.board(&sized)?,
        (None, Some(graph)) => StoredGraph::deserialize(graph).ok()?.board()?,
        _ => return None,
    };
    (board.size() == sized.size()).then_some(board)
}

impl StoredMap {
    fn board(self, sized: &Board) -> Option<Board> {
        let mark = |symbol: u8| Some(SYMBOLS.iter().find(|own| own.1 == symbol)?.0);
        let marks: Vec<Mark> = self.cells.bytes().map(mark).collect::<Option<_>>()?;
        let (len, cols) = (marks.len(), usize::try_from(sized.cols.fixed()?).ok()?);
        let mut named = self.walls.iter().flatten().chain(self.clues.iter().map(|clue| &clue.0));
        (len % cols == 0 && named.all(|&cell| cell < len)).then_some(())?;
        Some(Board {
            walls: self.walls,
            clues: self.clues,
            ..Board::marked([len / cols, cols], marks)
        })
    }
}

impl StoredGraph {
    fn board(self) -> Option<Board> {
        let mut network = Network::default();
        self.vertices.iter().try_for_each(|name| network.vertex(name).ok().map(drop))?;
        let pairs = || self.edges.iter().chain(self.arcs.iter().flatten());
        let is_known = |&vertex: &usize| vertex < network.names.len();
        pairs().chain(&self.ends).flatten().all(is_known).then_some(())?;
        pairs().try_for_each(|&[a, b]| network.join(a as u32, b as u32).ok())?;
        network.listing.is_directed = self.arcs.is_some();
        network.listing.two_way =
            self.edges.iter().map(|edge| edge.map(|end| end as u32)).collect();
        (network.ends, network.max_steps) = (self.ends, self.max_steps);
        Some(Board::of_network(network, Vec::new()).ok()?.tidied(None))
    }
}
