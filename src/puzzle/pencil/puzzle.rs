//! A puzzle with its one answer, and the ways to write it.

use std::fmt;
use std::sync::OnceLock;

use super::grade::{deductions, highest};
use super::{Book, Grade, instance_of};
use crate::base::{Result, bad_input};
use crate::engine::Effort;
use crate::io::{Pencilled, PuzzLink, Solution, draw};
use crate::problem::{Genre, Instance, map_sides};
use crate::question::Question;
use crate::run::Context;

/// Clues with just one answer. It prints as a map, or as a drawing if it has walls.
#[derive(Clone, Debug)]
pub struct Puzzle {
    question: Question,
    answer: Solution,
    grade: OnceLock<Grade>,
}

fn puzz_link(question: &Question) -> Result<PuzzLink> {
    PuzzLink::of(&instance_of(question, "a link")?.1).ok_or_else(|| {
        bad_input!(
            "puzz.link has only slitherlink, masyu, simple-loop and numberlink, on whole rectangles without walls or other constraints",
            "write it as a map"
        )
    })
}

/// The puzz.link URL of a Slitherlink, a Masyu, a Simple Loop or a Numberlink, however many answers it has.
///
/// # Errors
/// If puzz.link has no way to write all that it asks.
pub fn to_url(question: &Question) -> Result<String> {
    Ok(puzz_link(question)?.url())
}

/// The same as a pzprv3 file.
///
/// # Errors
/// As [`to_url`].
pub fn to_pzprv3(question: &Question) -> Result<String> {
    Ok(puzz_link(question)?.pzprv3())
}

impl Puzzle {
    pub(super) fn new(question: Question, answer: Solution, grade: Option<Grade>) -> Self {
        Self { question, answer, grade: grade.map(OnceLock::from).unwrap_or_default() }
    }

    /// The question that has just its answer, for any other verb.
    pub fn question(&self) -> Question {
        self.question.clone()
    }

    /// Its answer.
    pub fn answer(&self) -> Solution {
        self.answer.clone()
    }

    /// As [`grade`](super::grade()) finds it.
    pub fn grade(&self) -> Grade {
        *self.grade.get_or_init(|| {
            let Some(instance) = Instance::of_clues(&self.answer.problem) else {
                return Grade::Easy;
            };
            let (answer, effort) = (
                instance.answer(self.answer.form.clone()),
                &mut Effort::new(u64::MAX, &Context::default()),
            );
            highest(
                deductions(&instance, &answer, false, effort)
                    .ok()
                    .expect("it has no limit, and nothing can cancel it"),
            )
        })
    }

    /// The lines of its map or drawing.
    pub fn rows(&self) -> Vec<String> {
        draw::clues(&self.answer.problem)
    }

    /// See [`to_url`].
    pub fn to_url(&self) -> Option<String> {
        to_url(&self.question).ok()
    }

    /// See [`to_pzprv3`].
    pub fn to_pzprv3(&self) -> Option<String> {
        to_pzprv3(&self.question).ok()
    }

    /// One line of JSON, without a line end, as `generate --json` prints it.
    pub fn to_json(&self) -> String {
        let problem = &self.answer.problem;
        let clues = match problem.profile.genre() {
            Some(Genre::SimpleLoop) => problem.grid.sites.len() - problem.grid.open_cells().count(),
            _ => self.question.board.clues.len(),
        };
        let answer = self
            .answer
            .cells()
            .map_or_else(|| serde_json::json!(self.answer.edges()), |own| serde_json::json!(own));
        let mut object = serde_json::json!({ "board": self.rows(), "answer": answer, "clues": clues, "grade": self.grade().to_string() });
        self.to_url().into_iter().for_each(|url| object["url"] = url.into());
        object.to_string()
    }

    /// A drawing without its answer, as an SVG document.
    pub fn to_svg(&self) -> String {
        self.unsolved().to_svg()
    }

    #[doc(hidden)]
    pub fn unsolved(&self) -> Solution {
        Solution::pencilled(&self.answer.problem, Pencilled::default())
    }

    #[doc(hidden)]
    pub fn sides(&self) -> [usize; 2] {
        map_sides(&self.answer.problem.grid, self.answer.problem.profile.genre())
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows().join("\n"))
    }
}

impl Book {
    /// Adds a puzzle.
    pub fn with(self, puzzle: &Puzzle) -> Self {
        self.with_drawings(puzzle.unsolved(), puzzle.answer(), puzzle.grade().to_string())
    }

    /// Adds a puzzle of Goishi Hiroi.
    pub fn with_stones(self, puzzle: &crate::puzzle::goishi::Puzzle) -> Self {
        self.with_drawings(puzzle.unsolved(), puzzle.answer(), puzzle.grade().to_string())
    }
}
