//! A pencil puzzle as the page draws it, and whether a game is won. These take no search.

use serde_json::{Value, json};

use crate::Question;
use crate::base::Result;
use crate::model::Need;
use crate::problem::{Fact, Form, Instance, Problem, Shape, Strands, checked};
use crate::puzzle::pencil::{self, Move};

/// The page draws no more, and must not wait for them.
const MOST_CELLS: usize = 10_000;

/// Its cells and clues, even if those make no puzzle yet. A Slitherlink's cells are its squares.
pub fn board(question: &Question) -> Value {
    let (board, genre) = (&question.board, question.family.profile().genre());
    let Some([rows, cols, ..]) = question
        .axes()
        .map(|own| own.sides)
        .filter(|_| board.network.is_none() && !question.is_stacked())
    else {
        return Value::Null;
    };
    if rows * cols > MOST_CELLS {
        return Value::Null;
    }
    let less = usize::from(question.family == crate::Family::Slitherlink);
    let mut cells = vec![String::new(); rows * cols];
    for cell in
        (0..board.marks.len()).filter(|&cell| board.marks[cell] == crate::model::Mark::Blocked)
    {
        cells[cell] = "#".into();
    }
    for (cell, text) in &board.clues {
        cells[*cell] = genre
            .zip(text.parse().ok())
            .map_or(text.clone(), |(genre, clue)| genre.symbol(clue).into());
    }
    let spot = |cell: usize| [cell / cols, cell % cols];
    json!({
        "cells": Value::from_iter(cells.chunks(cols).take(rows - less).map(|row| &row[..cols - less])),
        "walls": Value::from_iter(board.walls.iter().map(|wall| json!(wall.map(spot)))),
        "fills": question.given.fill,
        "link": pencil::to_url(question).ok(),
    })
}

/// Fails if a move cannot be written on the puzzle.
pub fn is_won(question: &Question, moves: &str) -> Result<Value> {
    let problem = Problem::for_solutions(question, "hint")?;
    let Some(instance) = Instance::of_clues(&problem) else { return Ok(false.into()) };
    let facts: Vec<Fact> =
        Move::read_all(moves)?.into_iter().map(|own| own.on(&instance)).collect::<Result<_>>()?;
    let lines = Vec::from_iter(
        facts
            .iter()
            .filter_map(|&fact| if let Fact::Edge(edge, true) = fact { Some(edge) } else { None }),
    );
    let form = if instance.has_places() {
        let numbers = instance.with(&facts).map_or(Vec::new(), |own| own.numbers());
        (numbers.len() == problem.grid.cells_that(Need::Must).count())
            .then(|| Form::Cells(numbers.into_iter().map(|own| own.1).collect()))
    } else if instance.has_pairs() {
        Some(Form::Edges(lines))
    } else {
        let first = instance.clues().map(|own| own.cells[0]).or(lines.first().map(|own| own[0]));
        let cells = Strands::new(problem.grid.sites.len(), &lines).take(first.unwrap_or(0));
        let route = Form::Cells(cells);
        let is_all =
            route.cells().len() == lines.len() + usize::from(problem.shape != Shape::Cycle);
        (is_all && !lines.is_empty()).then_some(route)
    };
    Ok(form.is_some_and(|form| checked(&problem, form).is_ok()).into())
}
