//! Exact counts of arrays, tilings, paths, tours, cuts, trees, lock patterns and more, on a grid or a graph.
//!
//! Describe a [`Board`], ask a [`Question`] about it, and pass that to [`count`] or [`estimate`]. If a side
//! of the board is `N`, pass it to [`table`], or to [`formula`] for a proof that [`verify`] can check.
//! [`list`], [`solutions`], [`solve`], [`best`] and [`heatmap`] show the solutions themselves,
//! [`probability`] gives the chance of one, and a [`set`] of them has an algebra.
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
//! A [`Rule`] narrows any of them, and a [`Claim`] about a strip is proved or refuted.
//!
//! ```
//! use gridcount::{Board, Family, Options, Question};
//!
//! let question = Question::new(Family::Arrays, Board::new(8, 8)?)
//!     .rule("x == 0 or sum(neighbours) == 0".parse()?);
//! let answer = gridcount::count(&question, &Options::default())?;
//! assert_eq!(answer.total().to_u64(), Some(660_647_962_955));
//! # Ok::<(), gridcount::Error>(())
//! ```
//!
//! The library never prints or exits, and reads the clock only to pace checkpoints.

// A few items serve only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod base;
#[cfg(feature = "cli")]
#[doc(hidden)]
mod cli;
mod engine;
mod family;
mod io;
mod model;
mod plan;
mod problem;
mod puzzle;
mod question;
mod rule;
mod run;
mod verbs;

pub use base::{Decimal, Error, ErrorKind, Integer, Natural, Place};
pub use family::Family;
pub use io::{Encoding, Format, Heatmap, Legend, Probability, Reading, Rows, Solution};
pub use model::{
    Board, Cell, Chances, Layers, Measure, Moves, Passing, Rule, Tile, Turns, Weights, Where, Wrap,
};
pub use plan::Count;
pub use puzzle::{goishi, pencil as puzzles};
pub use question::{Question, Set};
pub use run::{Cancel, Engine, Options};
pub use verbs::catalogue;
pub use verbs::{
    Best, ByWeight, Claim, Estimate, Formula, Goal, Guess, List, Precision, Samples, Solutions,
    Solved, Solving, Style, Table, Verdict, Verified, array, best, by_weight, count, estimate,
    formula, formula_over, guess, guess_over, guess_terms, heatmap, list, probability, set,
    solutions, solve, solving, table, verify,
};

/// What gridcount's own front ends need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::base::pieces;
    pub use crate::io::{MAX_CERTIFICATE_BYTES, MAX_FILE_BYTES, check_sheet, may_name_clue, sheet};
    pub use crate::model::{Flag, Inclusive, looks_like_size, range};
    pub use crate::plan::start_worker;
    pub use crate::question::why_none;
    pub use crate::run::{Buffer, Cluster, Executor, Process, Round, Worker};
    pub use crate::verbs::column_states_text;

    #[cfg(feature = "cli")]
    pub mod command {
        #[cfg(target_family = "wasm")]
        pub use crate::cli::page;
        pub use crate::cli::{Connect, Picture, main, save_set, save_table, show, show_puzzles};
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
