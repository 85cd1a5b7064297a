//! Makes Zip, Numbrix and Hidato: a random tour with all its numbers, from which clues are taken away.

use super::{MAX_CELLS, Workshop, check_size};
use crate::base::{Result, bad_input, refuse_if};
use crate::engine::Searching;
use crate::family::Family;
use crate::io::Solution;
use crate::model::{Grid, Need, Several};
use crate::problem::{Clues, Form, Givens, Instance, Problem};
use crate::puzzle::pencil::answers;
use crate::question::{Question, why_none};
use crate::run::Options;

pub struct Tours {
    tour: Vec<usize>,
    is_zip: bool,
}

impl Tours {
    pub fn new(question: &Question, options: &Options) -> Result<(Grid, Self)> {
        let is_zip = question.family == Family::Zip;
        let mut numbered = Question {
            family: if is_zip { Family::Numbrix } else { question.family },
            ..question.clone()
        };
        numbered.given.moves = Default::default();
        let bare = Problem::for_solutions(&numbered, "generate")?;
        refuse_if!(
            bare.clues.is_some_and(|clues| !clues.cells.is_empty())
                || !question.given.used.is_empty(),
            "generate picks all the clues itself",
            "leave out those on the board, `--from`, `--to` and `--use`"
        );
        if !is_zip && !question.given.moves.0.is_empty() {
            return Err(Problem::new(question).expect_err("only a zip takes other moves"));
        }
        (numbered.family, numbered.given.moves) =
            (Family::Tours, Several(question.moves_given().into()));
        let grid = Problem::new(&numbered)?.grid;
        check_size(&grid, MAX_CELLS)?;
        let tour = first_tour(&numbered, &grid, options)?;
        Ok((grid, Self { tour, is_zip }))
    }

    /// Mansfield's backbite: an end steps to a neighbour, and the edge that this makes spare is dropped.
    fn stir(&mut self, grid: &Grid, workshop: &mut Workshop) {
        let cells = self.tour.len();
        for _ in 0..cells * cells.isqrt() * 10 {
            if workshop.below(2) == 0 {
                self.tour.reverse();
            }
            let bitten = grid.neighbours(self.tour[0]).nth(workshop.below(8));
            let at = bitten.and_then(|(cell, _)| self.tour.iter().position(|&own| own == cell));
            self.tour[..at.unwrap_or(0)].reverse();
        }
    }

    /// With clues at these cells, which are in the order of the tour.
    fn instance(&self, grid: &Grid, cells: &[usize]) -> Instance {
        let place = |cell| self.tour.iter().position(|&own| own == cell).unwrap_or(0);
        let number =
            |(at, &cell): (usize, &usize)| (if self.is_zip { at } else { place(cell) } + 1, cell);
        let numbers = Vec::from_iter(cells.iter().enumerate().map(number));
        let clues = Clues::numbers(&numbers, (!self.is_zip).then_some(self.tour.len()));
        Instance { grid: grid.clone(), givens: Givens::Linked(clues.into()) }
    }

    pub fn attempt(
        &mut self,
        grid: &Grid,
        workshop: &mut Workshop,
    ) -> Searching<Option<(Instance, Form)>> {
        self.stir(grid, workshop);
        let (len, answer) = (self.tour.len(), Form::Cells(self.tour.clone()));
        let ends = [self.tour[0], self.tour[len - 1]];
        let is_end = |cell: usize| {
            self.is_zip && (ends.contains(&cell) || ends.contains(&workshop.images[cell]))
        };
        let untried = self.tour.iter().copied().filter(|&cell| !is_end(cell)).collect();
        let kept =
            workshop.thin(self.tour.clone(), untried, &mut |workshop, cells| match cells {
                [] => Ok(len == 1),
                _ => Ok(workshop.trouble(&self.instance(grid, cells), &answer)?.is_empty()),
            })?;
        // Without its first or last clue a zip asks for other tours, of which there might be just one.
        if self.is_zip && kept.len() > 2 && workshop.symmetry.is_none() {
            for without_an_end in [&kept[1..], &kept[..kept.len() - 1]] {
                let mut found = Vec::new();
                answers(&self.instance(grid, without_an_end), 2, &mut found, &mut workshop.effort)?;
                if found.len() == 1 {
                    return Ok(None);
                }
            }
        }
        Ok(Some((self.instance(grid, &kept), answer)))
    }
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
