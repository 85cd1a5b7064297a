//! A layout that is known to be a puzzle, and how it is handed out.

use std::fmt;

use crate::engine::{Answers, Effort, Enumerator};
use crate::family::{Family, Layout, Rung, Stones};
use crate::io::{Scene, Solution};
use crate::model::Cell;
use crate::problem::{Form, Problem};
use crate::question::Question;
use crate::run::{Context, Options};

/// A board of at most 64 stones with just one answer. It prints as a map.
///
/// A symmetric board has its answers in pairs. It is a puzzle once its first stone is given, which
/// its map shows as `S`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    layout: Layout,
    allows_reversal: bool,
    has_given_start: bool,
    /// The cells of its answer.
    picks: Vec<usize>,
}

impl Puzzle {
    /// The caller has proved that the answer is unique.
    pub(crate) fn new(layout: Layout, allows_reversal: bool, has_given_start: bool) -> Self {
        let mut unlimited = Effort::new(u64::MAX, &Context::new(&Options::default()));
        let answer = Answers::new(Stones::<1>::new(&layout, allows_reversal)).next(&mut unlimited);
        let Ok(Some(Form::Cells(picks))) = answer else { unreachable!("a puzzle has an answer") };
        Self { layout, allows_reversal, has_given_start, picks }
    }

    /// The question that has just its answer, for any other verb.
    pub fn question(&self) -> Question {
        let mut question = Question::new(Family::Goishi, self.layout.board());
        question.given.allows_reversal = self.allows_reversal;
        question.given.start =
            self.given_start().map(|(row, col)| Cell::new(row as i64, col as i64)).into();
        question
    }

    /// Its answer.
    pub fn answer(&self) -> Solution {
        self.played(self.picks.clone())
    }

    /// The row and column of its first stone, if that is given.
    pub fn given_start(&self) -> Option<(usize, usize)> {
        self.has_given_start
            .then(|| (self.picks[0] / self.layout.cols, self.picks[0] % self.layout.cols))
    }

    /// The first rung that forces every move of its answer.
    pub fn grade(&self) -> Rung {
        super::grade::first_to_force(&self.forced_moves())
    }

    pub(crate) fn forced_moves(&self) -> [usize; 5] {
        let stones = Stones::<1>::new(&self.layout, self.allows_reversal);
        stones.forced_moves(&stones.numbers_of(&self.picks))
    }

    /// The rows of its map: `o` is a stone, and `.` is empty.
    pub fn rows(&self) -> Vec<String> {
        let mut rows = self.layout.map();
        if let Some((row, col)) = self.given_start() {
            rows[row].replace_range(col..=col, "S");
        }
        rows
    }

    /// Its link on puzz.link, which has no way to show a given first stone.
    pub fn to_url(&self) -> String {
        self.layout.url()
    }

    /// The same as a pzprv3 file.
    pub fn to_pzprv3(&self) -> String {
        self.layout.pzprv3()
    }

    /// One line of JSON, without a line end, as `generate --json` prints it.
    pub fn to_json(&self) -> String {
        let answer =
            self.picks.iter().map(|cell| [cell / self.layout.cols, cell % self.layout.cols]);
        let (answer, grade) = (answer.collect::<Vec<_>>(), self.grade().to_string());
        let mut object = serde_json::json!({ "board": self.rows(), "answer": answer, "url": self.to_url(), "grade": grade });
        if self.allows_reversal {
            object["allow_reversal"] = true.into();
        }
        object.to_string()
    }

    /// A drawing without its answer, as an SVG document.
    pub fn to_svg(&self) -> String {
        self.unsolved().to_svg()
    }

    /// The game before any pick that is not given, for drawing.
    #[doc(hidden)]
    pub fn unsolved(&self) -> Solution {
        self.played(self.picks[..usize::from(self.has_given_start)].to_vec())
    }

    fn played(&self, picks: Vec<usize>) -> Solution {
        let problem = Problem::new(&self.question()).expect("a puzzle's question fits its board");
        Solution::new(&Scene::new(problem), Form::Cells(picks))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows().join("\n"))
    }
}
