//! Goishi Hiroi: what setters and players need, beyond the verbs that every family has.
//!
//! Each function takes a [`Question`] of [`Family::Goishi`]. For [`census`], [`puzzles`] and
//! [`generate`], its open cells are those on which a stone may lie.
//!
//! ```
//! use gridcount::{Board, Family, Options, Question, goishi};
//!
//! let board = Board::from_stones("oooo\n..oo\n.o..", &Default::default())?;
//! let grade = goishi::grade(&Question::new(Family::Goishi, board), &Options::default())?;
//! assert_eq!(grade.rung(), goishi::Rung::Reach);
//! # Ok::<(), gridcount::Error>(())
//! ```

mod census;
mod fixes;
mod generate;
mod grade;
mod hint;
mod puzzle;

pub use census::{Census, Layouts, census, puzzles};
pub use fixes::{Fix, Fixes, fixes};
pub use generate::{Generator, Method, Recipe, generate};
pub use grade::{Grade, grade};
pub use hint::{Hint, Rejection, hint};
pub use puzzle::Puzzle;

use crate::base::{Result, refuse_if};
use crate::family::Family;
pub use crate::family::Rung;
use crate::problem::Problem;
pub use crate::puzzle::mirror::Mirror;
use crate::question::Question;

fn problem_of(question: &Question, verb: &str) -> Result<Problem> {
    refuse_if!(
        question.family != Family::Goishi,
        "{verb} is for goishi, not for {}",
        question.family
    );
    Problem::for_solutions(question, verb)
}
