//! Answers that are drawn or written only when someone looks at them.

use std::path::PathBuf;

use gridcount::internal::{self, column_states_text};
use gridcount::{Rows, goishi};
use pyo3::prelude::*;

use crate::convert::{Outcome, Signed, Whole};
use crate::watch::work;

/// Coordinates, outermost first.
type Spot = Vec<usize>;

#[pyclass(frozen, eq, hash, from_py_object, module = "gridcount._native")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Solution(pub gridcount::Solution);

#[pymethods]
impl Solution {
    fn index(&self) -> Option<Whole> {
        self.0.index().map(Whole::from)
    }

    fn shape(&self) -> &'static str {
        self.0.shape()
    }

    fn cells(&self) -> Option<Vec<Spot>> {
        Some(self.0.cells()?.into_iter().map(|cell| self.0.coordinates(cell)).collect())
    }

    fn edges(&self) -> Option<Vec<[Spot; 2]>> {
        self.0.edges().map(|edges| self.placed(edges))
    }

    fn severed(&self) -> Option<Vec<[Spot; 2]>> {
        self.0.severed().map(|edges| self.placed(edges))
    }

    fn values(&self) -> Option<Vec<Vec<Option<i64>>>> {
        self.0.values()
    }

    fn parts(&self) -> Option<Vec<Vec<Option<usize>>>> {
        self.0.parts()
    }

    fn json(&self) -> String {
        self.0.to_json()
    }

    fn text(&self, py: Python) -> Outcome<String> {
        work(py, || Ok(self.0.to_string()))
    }
}

impl Solution {
    fn placed(&self, edges: Vec<[(usize, usize); 2]>) -> Vec<[Spot; 2]> {
        edges.into_iter().map(|edge| edge.map(|cell| self.0.coordinates(cell))).collect()
    }
}

/// Drawings with their captions, as one SVG. They are all of one board.
#[pyfunction]
pub fn sheet(py: Python, drawings: Vec<(Solution, String)>) -> Outcome<String> {
    let drawings = Vec::from_iter(drawings.into_iter().map(|(own, caption)| (own.0, caption)));
    if let Some((first, _)) = drawings.first() {
        internal::check_sheet(first, drawings.len())?;
    }
    work(py, || Ok(internal::sheet(&drawings)))
}

/// Solutions as one table, in JSON or in CSV.
#[pyfunction]
pub fn rows(solutions: Vec<Solution>, as_json: bool) -> String {
    let (mut rows, mut text) = (if as_json { Rows::json() } else { Rows::csv() }, String::new());
    solutions.iter().for_each(|own| rows.write(&own.0, None, &mut text));
    text + rows.end()
}

/// Gives whether the name asks for a table.
#[pyfunction]
pub fn save_table(py: Python, path: PathBuf, solutions: Vec<Solution>) -> Outcome<bool> {
    let solutions = Vec::from_iter(solutions.into_iter().map(|own| own.0));
    work(py, || Ok(internal::command::save_table(&path, &solutions)?))
}

#[pyclass(frozen, module = "gridcount._native")]
pub struct Heatmap(pub gridcount::Heatmap);

#[pymethods]
impl Heatmap {
    fn count(&self) -> Whole {
        self.0.count().into()
    }

    /// That of a solution and that of none, if the question has chances.
    fn probability(&self) -> Option<[f64; 2]> {
        self.0.probability().map(|own| [own.to_f64(), own.complement().to_f64()])
    }

    fn cells(&self) -> Vec<(Spot, Whole)> {
        self.0.cells().map(|(cell, count)| (self.0.coordinates(cell), count.into())).collect()
    }

    fn values(&self) -> Vec<(Spot, i64, Whole)> {
        self.0
            .values()
            .map(|(cell, value, count)| (self.0.coordinates(cell), value, count.into()))
            .collect()
    }

    fn edges(&self) -> Vec<([Spot; 2], Whole)> {
        self.0
            .edges()
            .map(|(edge, count)| (edge.map(|cell| self.0.coordinates(cell)), count.into()))
            .collect()
    }

    fn text(&self, py: Python) -> Outcome<String> {
        work(py, || Ok(self.0.to_string()))
    }

    fn svg(&self, py: Python) -> Outcome<String> {
        work(py, || Ok(self.0.to_svg()))
    }
}

pub enum Rule {
    Proved(Box<gridcount::Formula>),
    Guessed(Box<gridcount::Guess>),
}

/// Evaluates `$body` with `$own` as the formula or the guess, which have these methods alike.
macro_rules! either {
    ($rule:expr, $own:ident => $body:expr) => {
        match $rule {
            Rule::Proved($own) => $body,
            Rule::Guessed($own) => $body,
        }
    };
}

#[pyclass(frozen, module = "gridcount._native")]
pub struct Formula(pub Rule);

impl Formula {
    fn if_proved(&self, part: impl Fn(&gridcount::Formula) -> String) -> Option<String> {
        if let Rule::Proved(formula) = &self.0 { Some(part(formula)) } else { None }
    }
}

#[pymethods]
impl Formula {
    fn recurrence(&self) -> Vec<Signed> {
        either!(&self.0, own => own.recurrence()).iter().cloned().map(Signed).collect()
    }

    fn initial(&self) -> Vec<Whole> {
        either!(&self.0, own => own.initial()).iter().map(Whole::from).collect()
    }

    fn json(&self) -> String {
        either!(&self.0, own => own.rule()).to_json().to_string()
    }

    fn text(&self) -> String {
        either!(&self.0, own => own.to_string())
    }

    fn styled(&self, style: &str) -> Outcome<String> {
        Ok(either!(&self.0, own => own.styled(style.parse()?)))
    }

    fn closed_form_in_python(&self) -> Option<String> {
        either!(&self.0, own => own.rule()).closed_form_in_python()
    }

    fn checked_to(&self) -> Option<u64> {
        if let Rule::Guessed(guess) = &self.0 { Some(guess.checked_to()) } else { None }
    }

    fn proof(&self) -> Option<String> {
        self.if_proved(gridcount::Formula::proof)
    }

    /// As JSON.
    fn verdict(&self) -> Option<String> {
        let Rule::Proved(formula) = &self.0 else { return None };
        formula.verdict().map(|verdict| verdict.to_json().to_string())
    }

    fn certificate(&self) -> Option<String> {
        self.if_proved(gridcount::Formula::certificate)
    }

    fn states(&self) -> Option<String> {
        self.if_proved(column_states_text)
    }
}

#[pyclass(frozen, get_all, module = "gridcount._native")]
pub struct Puzzle {
    json: String,
    text: String,
    /// It is only for drawing.
    unsolved: Solution,
    answer: Solution,
    start: Option<(usize, usize)>,
    pzprv3: Option<String>,
}

impl Puzzle {
    pub fn of_stones(puzzle: &goishi::Puzzle) -> Self {
        let (json, text, start) = (puzzle.to_json(), puzzle.to_string(), puzzle.given_start());
        let (unsolved, answer) = (Solution(puzzle.unsolved()), Solution(puzzle.answer()));
        Self { json, text, unsolved, answer, start, pzprv3: Some(puzzle.to_pzprv3()) }
    }

    pub fn of_pencil(puzzle: &gridcount::puzzles::Puzzle) -> Self {
        let (json, text) = (puzzle.to_json(), puzzle.to_string());
        let (unsolved, answer) = (Solution(puzzle.unsolved()), Solution(puzzle.answer()));
        Self { json, text, unsolved, answer, start: None, pzprv3: puzzle.to_pzprv3() }
    }
}
