//! The inner loops of gridcount's lattice engine. It has no use apart from that, and may change in
//! any release. It is a crate so that the web page can compile it for speed, and the rest for size.
//!
//! A `sweep` goes down a board row by row. A state is a mask of the columns where the route crosses
//! the frontier, and a word of brackets that says which crossings are linked (`words`). Counts are
//! kept as one block for each mask (`store`), so moving a crossing adds whole blocks, and no state is
//! ever ranked. The rules (`step`) of a few cells (`pass`) are compiled (`program`) for each shape of
//! `tile`, and then run (`execute`). Two half sweeps are paired at a `meeting`.
//!
//! No vector code leaves this crate: `execute::run` and `BothFronts::pair` pick the instructions.

pub mod arithmetic;
pub mod bound;
pub mod closing;
pub mod execute;
pub mod footprint;
pub mod front;
pub mod half_sweep;
mod lookahead;
pub mod meeting;
pub mod pages;
pub mod pass;
pub mod pattern;
pub mod products;
pub mod program;
pub mod recent;
pub mod state;
pub mod step;
pub mod store;
pub mod sweep;
pub mod table;
pub mod tile;
mod transfer;
pub mod vector;
pub mod words;

/// The widest sweep: a word, and a mask with its deferred bit, must fit their integers.
pub const MAX_WIDTH: usize = 30;
