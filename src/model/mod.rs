//! TODO

mod biconnected;
mod board;
mod graph;
mod grid;
mod moves;
mod network;
pub mod ordering;
mod symmetry;
mod weights;

pub use biconnected::BiconnectedComponents;
pub use board::{Board, Cell};
pub(crate) use board::{Mark, Side};
pub use graph::{Graph, UNREACHED};
pub use grid::{Adjacency, Grid, MAX_CELLS, Need, Site};
pub(crate) use moves::Geometry;
pub use moves::{Moves, Wrap};
pub use network::{Network, check_size};
pub use symmetry::{Symmetry, ascending, conjugacy_classes};
pub use weights::{Located, WeightSource, Weights};
