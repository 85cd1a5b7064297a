//! A graph as the page's editor draws it.

use serde_json::{Value, json};

use crate::io::draw::{Plane, half_width};
use crate::model::{Board, Grid, Need};

/// A page stalls on many more shapes, and nobody could point at one.
const MOST_EDGES: usize = 3000;

/// `null` if it is no graph, or is too large to draw.
pub fn drawn(board: &Board) -> Value {
    let is_small = |own: &&std::sync::Arc<crate::model::Network>| {
        own.edges.len().max(own.names.len()) <= MOST_EDGES
    };
    let Some(network) = board.network.as_ref().filter(is_small) else { return Value::Null };
    let grid = Grid::of_network(network, Need::May);
    let plane = Plane::new(&grid);
    let vertex = |(name, (at, shown)): (&String, &(_, String))| json!({ "name": name, "shown": shown, "at": at, "half": half_width(shown) });
    let edge = |ends: [usize; 2]| json!({ "ends": ends, "arrow": grid.has_arcs_at(ends).then(|| plane.arrowhead(&grid, ends, 6, 0)) });
    let edges = grid.steps().filter(|&[a, b]| a < b || grid.has_arcs_at([a, b]));
    json!({
        "size": plane.size,
        "vertices": network.names.iter().zip(&plane.vertices).map(vertex).collect::<Value>(),
        "edges": edges.map(edge).collect::<Value>(),
    })
}
