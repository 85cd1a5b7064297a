//! Boards, and the constraints on them. Nothing here knows what a solution is.

mod arcs;
mod biconnected;
mod board;
mod cell;
mod constraint;
mod flatten;
mod graph;
mod grid;
mod moves;
mod network;
pub mod ordering;
pub mod planar;
pub mod rule;
mod size;
mod symmetry;
pub mod tile;
mod weights;
mod zdd;

pub use biconnected::BiconnectedComponents;
pub use board::Board;
pub(crate) use board::{Mark, Side};
pub use cell::Cell;
pub use constraint::{
    By, Clue, Constraints, Costs, Edge, Flag, Inclusive, Measure, OneWay, Parts, Passing, Sizes,
    Span, Starts, Tolerance, Value, Values, range, read_u64,
};
pub use flatten::flattened;
pub use graph::{Graph, UNREACHED};
pub use grid::{Adjacency, Grid, MAX_CELLS, Need, Site, small_sides};
pub(crate) use moves::Geometry;
pub use moves::{Moves, Wrap};
pub use network::{Listing, Network, check_size};
pub use rule::Rule;
pub use size::looks_like_size;
pub use symmetry::{Symmetry, ascending, conjugacy_classes};
pub use tile::{Tile, Turns};
pub use weights::{Chances, Located, WeightSource, Weights};
pub use zdd::{Operation, Room, Table, Zdd, ZddNode};
