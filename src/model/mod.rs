//! Boards, and the constraints on them. Nothing here knows what a solution is.

mod arcs;
mod axes;
mod biconnected;
mod board;
mod cell;
mod constraint;
mod flatten;
mod geometry;
mod graph;
mod grid;
mod motion;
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

pub use axes::{AXES, Axes, COLS, DEPTH, LAYERS, ROWS};
pub use biconnected::BiconnectedComponents;
pub use board::Board;
pub(crate) use board::Mark;
pub use cell::Cell;
pub use constraint::{
    By, Clue, Constraints, Costs, Edge, Flag, Inclusive, Measure, OneWay, Parts, Passing, Several,
    Sizes, Span, Tolerance, Value, Values, range, read_u64,
};
pub use flatten::flattened;
pub use geometry::{Geometry, Step};
pub use graph::{Graph, UNREACHED};
pub use grid::{Grid, MAX_CELLS, Need, Site};
pub use motion::Motion;
pub use moves::{Moves, Wrap};
pub use network::{Listing, Network, Stack, check_size};
pub use rule::{Rule, Where};
pub use size::{Index, Layers, Side, looks_like_size};
pub use symmetry::{Symmetry, ascending, conjugacy_classes};
pub use tile::{Tile, Turns};
pub use weights::{Chances, Located, WeightSource, Weights};
pub use zdd::{Operation, Room, Table, Zdd, ZddNode};
