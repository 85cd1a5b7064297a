//! What only the pencil puzzles have: a proof that can wait, and a book.

use std::path::PathBuf;
use std::sync::Mutex;

use gridcount::internal::command::Picture;
use gridcount::puzzles::Book;
use pyo3::prelude::*;

use crate::answers::Solution;
use crate::convert::Outcome;
use crate::watch::{locked, work};

/// The first and the second solution, why there is none, how the two differ, and what is proved if not all.
pub type Solved =
    (Option<Solution>, Option<Solution>, Option<String>, Option<String>, Option<String>);

pub fn parts_of(solved: &gridcount::Solved) -> Solved {
    let [first, second] = [solved.solution(), solved.other()].map(|own| own.cloned().map(Solution));
    (
        first,
        second,
        solved.reason().map(String::from),
        solved.difference(),
        solved.proved().map(String::from),
    )
}

#[pyclass(frozen, module = "gridcount._native")]
pub struct Solving(pub Mutex<gridcount::Solving>);

#[pymethods]
impl Solving {
    fn so_far(&self, py: Python) -> Outcome<Solved> {
        work(py, || Ok(parts_of(&locked(&self.0).so_far())))
    }

    fn prove(&self, py: Python) -> Outcome<Solved> {
        work(py, || Ok(parts_of(&locked(&self.0).prove()?)))
    }
}

/// Each puzzle is without its answer, with it, and its grade. The name must end in `.pdf`.
#[pyfunction]
pub fn save_book(
    py: Python,
    path: PathBuf,
    puzzles: Vec<(Solution, Solution, String)>,
    title: Option<String>,
    paper: &str,
    per_page: Option<usize>,
    has_answers: bool,
) -> Outcome<()> {
    let book = title.into_iter().fold(Book::default().paper(paper.parse()?), Book::title);
    let book = per_page
        .into_iter()
        .fold(if has_answers { book } else { book.without_answers() }, Book::per_page);
    let book =
        puzzles.into_iter().fold(book, |book, own| book.with_drawings(own.0.0, own.1.0, own.2));
    work(py, || Ok(Picture::new(&path)?.save_book(&book)?))
}
