//! A book of puzzles to print, with their answers at the back.

#[cfg(all(feature = "pdf", not(target_family = "wasm")))]
mod layout;
#[cfg(all(feature = "pdf", not(target_family = "wasm")))]
pub mod pdf;

use crate::base::{named, setters};
use crate::io::Solution;

/// The size of a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

named!(Paper, "a size of paper", { A4 => "a4", Letter => "letter" });

/// Pages of puzzles, each with its number and its grade, and then pages of their answers.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Book {
    title: Option<String>,
    paper: Paper,
    per_page: Option<usize>,
    /// Each without its answer, with it, and its grade.
    puzzles: Vec<(Solution, Solution, String)>,
    lacks_puzzles: bool,
    lacks_answers: bool,
}

impl Book {
    setters! { |own|
        /// `--title`: what heads each page. By default it is the name of the genre.
        title(title: impl Into<String>) => own.title = Some(title.into());
        /// `--paper`.
        paper(paper: Paper) => own.paper = paper;
        /// `--per-page`: the puzzles on a page, from 1 to 20. By default it is as many as have cells that can be written in.
        per_page(puzzles: usize) => own.per_page = Some(puzzles);
        /// Leaves the answers out.
        without_answers() => own.lacks_answers = true;
        /// Leaves all but the answers out.
        without_puzzles() => own.lacks_puzzles = true;
    }

    #[doc(hidden)]
    pub fn with_drawings(mut self, unsolved: Solution, answer: Solution, grade: String) -> Self {
        self.puzzles.push((unsolved, answer, grade));
        self
    }
}
