//! Makes Zip, Numbrix and Hidato puzzles. The other verbs take them as they take any family.
//!
//! ```
//! use gridcount::{Board, Family, Options, Question, puzzles};
//!
//! let (question, options) = (Question::new(Family::Zip, Board::new(5, 5)?), Options::default());
//! for puzzle in puzzles::generate(&question, 1, &options)?.take(2) {
//!     assert!(gridcount::solve(&puzzle?.question(), &options)?.is_unique());
//! }
//! # Ok::<(), gridcount::Error>(())
//! ```

use std::fmt;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::Rng;
use hashbrown::HashSet;

use crate::base::{Result, bad_input, over_limit, refuse_if, seeded};
use crate::engine::{Effort, SatSolver, Searching, Stop};
use crate::family::Family;
use crate::io::{Scene, Solution, draw};
use crate::model::{Board, Grid, Mark, Need, Several};
use crate::problem::{Clues, Form, Problem};
use crate::question::{Question, why_none};
use crate::run::{Context, Options};

const MAX_CELLS: usize = 400;
/// After so many tries in a row that give nothing new, the board is taken to have no more.
const MAX_REPEATS: usize = 2000;

/// Clues with just one answer, none of which can be left out. It prints as a map, or as a drawing
/// if it has walls.
#[derive(Clone, Debug)]
pub struct Puzzle {
    question: Question,
    answer: Solution,
}

/// The puzzles of [`generate`], all different. After an error it ends.
pub struct Generator {
    /// Its board has the blocked cells and the walls, and no clues.
    question: Question,
    grid: Grid,
    tour: Vec<usize>,
    random: ChaCha8Rng,
    made: HashSet<Vec<(usize, usize)>>,
    effort: Option<Effort>,
}

/// Makes puzzles of a question's family on its board. A seed gives the same ones on every platform.
///
/// Each is a random tour with all its numbers, from which clues are taken in random order for as
/// long as the answer stays unique.
///
/// # Errors
/// If the family is none of the three, or the board has clues, has no tour or is past the limit.
/// The iterator fails when it is cancelled, or finds no more.
pub fn generate(question: &Question, seed: u64, options: &Options) -> Result<Generator> {
    let family = question.family;
    refuse_if!(
        !matches!(family, Family::Zip | Family::Numbrix | Family::Hidato),
        "generate is for goishi, zip, numbrix and hidato, not for {family}"
    );
    let with_numbers = if family == Family::Zip { Family::Numbrix } else { family };
    let mut numbered = Question { family: with_numbers, ..question.clone() };
    numbered.given.moves = Default::default();
    let bare = Problem::for_solutions(&numbered, "generate")?;
    refuse_if!(
        bare.clues.is_some_and(|clues| !clues.cells.is_empty()) || !question.given.used.is_empty(),
        "generate picks all the clues itself",
        "leave out those on the board, `--from`, `--to` and `--use`"
    );
    if family != Family::Zip && !question.given.moves.0.is_empty() {
        return Err(Problem::new(question).expect_err("only a zip takes other moves"));
    }
    (numbered.family, numbered.given.moves) =
        (Family::Tours, Several(question.moves_given().into()));
    let grid = Problem::new(&numbered)?.grid;
    if grid.open_cells().count() > MAX_CELLS {
        return Err(over_limit!(
            "the board is past the limit of {MAX_CELLS} cells for generate",
            "ask for a smaller one"
        ));
    }
    let tour = first_tour(&numbered, &grid, options)?;
    let marks =
        (0..grid.sites.len()).map(|at| if grid.is_open(at) { Mark::Open } else { Mark::Blocked });
    let mut board = Board::marked([grid.rows, grid.cols], marks.collect());
    board.walls.clone_from(&question.board.walls);
    let question = Question { board, ..question.clone() };
    let effort = Some(Effort::new(u64::MAX, &Context::new(options)));
    Ok(Generator { question, grid, tour, random: seeded(seed), made: HashSet::new(), effort })
}

/// To and fro along the rows if that is a tour, and otherwise the first of the list.
fn first_tour(tours: &Question, grid: &Grid, options: &Options) -> Result<Vec<usize>> {
    let snake =
        grid.open_cells_by(|row, col| row * grid.cols + [col, grid.cols - 1 - col][row % 2]);
    if !snake.is_empty() && snake.array_windows().all(|&[a, b]| grid.edge(a, b) != Need::Never) {
        return Ok(snake);
    }
    match crate::verbs::list(tours, 0, options)?.next().transpose()? {
        Some(Solution { form: Form::Cells(cells), .. }) => Ok(cells),
        _ => {
            Err(bad_input!("the board has no tour, and so no puzzle: {}", why_none(tours, "list")?))
        }
    }
}

impl Generator {
    fn below(&mut self, bound: usize) -> usize {
        (self.random.next_u64() % bound as u64) as usize
    }

    /// Mansfield's backbite: an end steps to a neighbour, and the edge that this makes spare is dropped.
    fn stir(&mut self) {
        let cells = self.tour.len();
        for _ in 0..cells * cells.isqrt() * 10 {
            if self.below(2) == 0 {
                self.tour.reverse();
            }
            let pick = self.below(8);
            let bitten = self.grid.neighbours(self.tour[0]).nth(pick);
            let at = bitten.and_then(|(cell, _)| self.tour.iter().position(|&own| own == cell));
            self.tour[..at.unwrap_or(0)].reverse();
        }
    }

    /// The numbers of the clues at these places of the tour, each with its cell.
    fn numbers(&self, places: &[usize]) -> Vec<(usize, usize)> {
        let is_zip = self.question.family == Family::Zip;
        let number =
            |(at, &place): (usize, &usize)| (if is_zip { at } else { place } + 1, self.tour[place]);
        places.iter().enumerate().map(number).collect()
    }

    /// The answers that these clues have, up to two. With `is_known`, the tour is one of them.
    fn answers(&self, places: &[usize], is_known: bool, effort: &mut Effort) -> Searching<usize> {
        let (cells, is_zip) = (self.tour.len(), self.question.family == Family::Zip);
        match places.len() {
            0 => return Ok(cells.min(2)),
            1 if is_zip => return Ok(usize::from(cells == 1)),
            _ => {}
        }
        let clues = Clues::numbers(&self.numbers(places), (!is_zip).then_some(cells));
        let mut solver = SatSolver::new(&self.grid, &clues, effort)?;
        if is_known {
            solver.exclude(&Form::Cells(self.tour.clone()));
        }
        let mut answers = usize::from(is_known);
        while answers < 2 && solver.next(effort)?.is_some() {
            answers += 1;
        }
        Ok(answers)
    }

    /// Fewer clues never have fewer answers, so one try for each is enough.
    fn attempt(&mut self, effort: &mut Effort) -> Searching<Option<Vec<(usize, usize)>>> {
        self.stir();
        let (cells, is_zip) = (self.tour.len(), self.question.family == Family::Zip);
        let mut places: Vec<usize> = (0..cells).collect();
        let mut untried: Vec<usize> =
            if is_zip { (1..cells - 1).collect() } else { places.clone() };
        while !untried.is_empty() {
            let pick = self.below(untried.len());
            let place = untried.swap_remove(pick);
            let fewer: Vec<usize> = places.iter().copied().filter(|&own| own != place).collect();
            if self.answers(&fewer, true, effort)? == 1 {
                places = fewer;
            }
        }
        // Without its first or last clue a zip asks for other tours, of which there might be just one.
        let [first, last] = [places.len().min(1), places.len().saturating_sub(1)];
        for without_an_end in [&places[first..], &places[..last]] {
            if is_zip && cells > 2 && self.answers(without_an_end, false, effort)? == 1 {
                return Ok(None);
            }
        }
        Ok(Some(self.numbers(&places)).filter(|numbers| self.made.insert(numbers.clone())))
    }

    fn puzzle(&mut self, effort: &mut Effort) -> Result<Puzzle> {
        let mut attempts = (0..MAX_REPEATS).filter_map(|_| self.attempt(effort).transpose());
        let numbers = match attempts.next() {
            Some(Ok(numbers)) => numbers,
            Some(Err(Stop::Failed(error))) => return Err(error),
            _ => {
                let made = self.made.len();
                return Err(over_limit!(
                    "no more than {made} different puzzles were found on this board",
                    "ask for fewer, or for a larger board"
                ));
            }
        };
        let mut question = self.question.clone();
        question.board.clues =
            numbers.into_iter().map(|(number, cell)| (cell, number.to_string())).collect();
        let answer =
            Solution::new(&Scene::new(Problem::new(&question)?), Form::Cells(self.tour.clone()));
        Ok(Puzzle { question, answer })
    }
}

impl Iterator for Generator {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Result<Puzzle>> {
        let mut effort = self.effort.take()?;
        let puzzle = self.puzzle(&mut effort);
        self.effort = puzzle.is_ok().then_some(effort);
        Some(puzzle)
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").finish_non_exhaustive()
    }
}

impl Puzzle {
    /// The question that has just its answer, for any other verb.
    pub fn question(&self) -> Question {
        self.question.clone()
    }

    /// Its answer.
    pub fn answer(&self) -> Solution {
        self.answer.clone()
    }

    /// The lines of its map or drawing.
    pub fn rows(&self) -> Vec<String> {
        draw::clues(&self.answer.problem)
    }

    /// One line of JSON, without a line end, as `generate --json` prints it.
    pub fn to_json(&self) -> String {
        let (board, clues) = (self.rows(), self.question.board.clues.len());
        serde_json::json!({ "board": board, "answer": self.answer.cells(), "clues": clues })
            .to_string()
    }

    /// A drawing without its answer, as an SVG document.
    pub fn to_svg(&self) -> String {
        self.unsolved().to_svg()
    }

    #[doc(hidden)]
    pub fn unsolved(&self) -> Solution {
        Solution::new(&self.answer.problem, Form::Cells(Vec::new()))
    }

    #[doc(hidden)]
    pub fn sides(&self) -> [usize; 2] {
        [self.answer.problem.grid.rows, self.answer.problem.grid.cols]
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows().join("\n"))
    }
}
