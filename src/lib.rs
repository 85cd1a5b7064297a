//! Exact counts of paths, tours, cycles, cuts, trees, lock patterns and more, on a grid or a graph.
//!
//! Describe a [`Board`], ask a [`Question`] about it, and pass that to [`count`] or [`estimate`]. If a side
//! of the board is `N`, pass it to [`table`], or to [`formula`] for a proof that [`verify`] can check.
//! [`list`], [`solutions`], [`solve`], [`best`] and [`heatmap`] show the solutions themselves.
//!
//! ```
//! use gridcount::{Board, Cell, Family, Options, Question};
//!
//! let question = Question::new(Family::Tours, Board::new(4, 10)?)
//!     .start(Cell::TOP_LEFT)
//!     .end(Cell::BOTTOM_LEFT);
//! let answer = gridcount::count(&question, &Options::default())?;
//! assert_eq!(answer.total().to_string(), "2329");
//! # Ok::<(), gridcount::Error>(())
//! ```
//!
//! The library never prints or exits, and reads the clock only to pace checkpoints.

mod best;
mod bits;
mod board;
mod certificate;
mod checkpoint;
mod cluster;
#[cfg(feature = "cli")]
#[doc(hidden)]
mod command;
mod count;
mod decimal;
mod diagram;
mod draw;
mod engine;
mod error;
mod family;
mod formula;
pub mod goishi;
mod graph;
mod grid;
mod heatmap;
mod list;
mod moves;
mod natural;
mod network;
mod numbered;
mod obstacle;
mod options;
mod ordering;
mod plan;
mod pockets;
mod problem;
pub mod puzzles;
mod question;
mod read;
#[cfg_attr(target_family = "wasm", path = "replace/browser.rs")]
mod replace;
mod search;
mod sequence;
mod solution;
mod solutions;
mod solve;
mod sorting;
mod strip;
mod symmetry;
mod table;
mod units;
mod verify;
mod weights;

pub use best::{Best, Goal, best};
pub use board::{Board, Cell};
pub use count::{Count, Estimate, count, estimate};
pub use decimal::Decimal;
pub use error::{Error, ErrorKind};
pub use formula::{Formula, Guess, Style, formula, guess};
pub use heatmap::{Heatmap, heatmap};
pub use list::{List, list};
pub use moves::{Moves, Wrap};
pub use natural::{Integer, Natural};
pub use options::{Cancel, Engine, Options};
pub use question::{Family, Measure, Passing, Question};
pub use read::{Encoding, Format, Legend, Reading};
pub use solution::Solution;
pub use solutions::{Samples, Solutions, solutions};
pub use solve::{Solved, solve};
pub use table::{Table, table};
pub use verify::{Verified, verify};
pub use weights::Weights;

/// What gridcount's own front ends need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::certificate::MAX_CERTIFICATE_BYTES;
    pub use crate::cluster::{Buffer, Cluster, Crew, Round, Worker, Workshop};
    pub use crate::draw::{Alphabet, check_sheet, sheet, sheet_in_sections, text as drawing};
    pub use crate::formula::{column_states_json, column_states_text};
    pub use crate::obstacle::why_none;
    pub use crate::read::MAX_FILE_BYTES;
    pub use crate::read::looks_like_url;
    pub use crate::read::size::looks_like_size;
    pub use crate::units::{bytes, duration, parse_bytes, roughly};

    #[cfg(feature = "cli")]
    pub mod command {
        pub use crate::command::{Connect, Failure, Picture, Words, main, show, show_puzzles};

        #[cfg(target_family = "wasm")]
        pub use crate::command::page;
    }
}

#[cfg(doctest)]
#[doc = include_str!("../docs/guide.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../docs/solutions.md")]
struct SeeingSolutions;

#[cfg(doctest)]
#[doc = include_str!("../docs/goishi.md")]
struct GoishiHiroi;
