//! A question whose board varies with n: which n it has, and the plain question at each.

use dashu_int::UBig;

use super::Question;
use crate::base::{Result, bad_input, refuse_if};
use crate::model::{Board, Cell, Clue, Edge, OneWay, Side, small_sides};

#[derive(Clone, Debug)]
pub struct Sequence {
    pub question: Question,
    /// The least n at which the board has cells, and every named one among them.
    pub first: u64,
    /// For rows and for columns: how far in from the near end and the far end cells are named.
    pub reach: [(u64, u64); 2],
    pub has_center: bool,
}

impl Sequence {
    pub fn new(question: &Question, verb: &str) -> Result<Self> {
        let mut question = question.clone();
        refuse_if!(
            question.given.by.is_some(),
            "`--by` means nothing for a {verb}",
            "leave it out, or pick one size with `--cells`"
        );
        refuse_if!(
            question.board.rows.fixed().and(question.board.cols.fixed()).is_some(),
            "a {verb} needs a size with a side that varies, such as 4xN",
            "for this one board, use count"
        );
        let (mut reach, mut has_center) = ([(0, 0); 2], false);
        for cell in question.given.cells_mut() {
            has_center |= *cell == Cell::CENTER;
            for ((near, far), at) in reach.iter_mut().zip(cell.coordinates().into_iter().flatten())
            {
                if at < 0 {
                    *far = at.unsigned_abs().max(*far);
                } else {
                    *near = (at as u64 + 1).max(*near);
                }
            }
        }
        let (board, mut first) = (&question.board, 0);
        let sides = [(&board.rows, "row"), (&board.cols, "column")];
        for ((side, name), (near, far)) in sides.into_iter().zip(reach) {
            let Side::Varying { times, plus } = *side else {
                let cells = side.at(0);
                if cells < near.max(far).into() {
                    let at = if near >= far { i128::from(near) - 1 } else { -i128::from(far) };
                    return Err(bad_input!(
                        "a cell in {name} {at} is off the board, whose {name}s are 0 to {}",
                        "cells are ROW,COL",
                        cells - 1_u8
                    ));
                }
                refuse_if!(
                    has_center && &cells % 2_u8 == 0,
                    "center: a board of {cells} {name}s has no middle cell",
                    "name one as ROW,COL"
                );
                continue;
            };
            refuse_if!(
                has_center && (times % 2 == 1 || plus % 2 == 0),
                "center: a side of {side} is not always odd, so it has no middle cell",
                "write 2N+1 for it"
            );
            first =
                first.max(near.max(far).max(1).saturating_sub(plus as u64).div_ceil(times as u64));
        }
        Ok(Self { question, first, reach, has_center })
    }

    /// For a formula.
    pub fn exact(question: &Question) -> Result<Self> {
        let sequence = Self::new(question, "formula")?;
        refuse_if!(
            question.given.modulus.is_some(),
            "`--mod` means nothing for a formula, which is exact",
            "leave it out, or use table"
        );
        Ok(sequence)
    }

    /// Adds what is to be said of the board at n, the smallest, to the notes on a large one.
    pub fn notes_from(&self, n: u64, mut notes: Vec<String>) -> Vec<String> {
        let (board, wrap) = (&self.question.board, self.question.given.wrap);
        let sides =
            [&board.rows, &board.cols].map(|side| side.at(n).try_into().unwrap_or(usize::MAX));
        let note = wrap.and_then(|wrap| wrap.note(sides)).filter(|note| !notes.contains(note));
        notes.extend(note);
        notes
    }

    /// The question on the board of these sides.
    pub fn on(&self, rows: UBig, cols: UBig) -> Result<Question> {
        let board = Board::with_sides(Side::Fixed(rows), Side::Fixed(cols))?;
        Ok(Question { board, ..self.question.clone() })
    }

    /// The question at n, or `None` if it has no solution because two constraints meet.
    ///
    /// Cells that are counted from opposite ends coincide on some short board. That is no fault in
    /// the question: a wall at a blocked cell changes nothing, and no route holds such a cell.
    pub fn at(&self, n: u64) -> Result<Option<Question>> {
        let (rows, cols) = (self.question.board.rows.at(n), self.question.board.cols.at(n));
        let sides = small_sides(&rows, &cols);
        let mut question = self.on(rows, cols)?;
        let Some((rows, cols)) = sides else { return Ok(Some(question)) };
        let same =
            |a: Cell, b: Cell| a.locate(rows, cols).is_ok_and(|a| b.locate(rows, cols) == Ok(a));
        let given = &self.question.given;
        let blocked = |cell: Cell| given.blocked.iter().any(|&other| same(cell, other));
        let is_edge =
            |a, b, &Edge([c, d]): &Edge| same(a, c) && same(b, d) || same(a, d) && same(b, c);
        let walled = |a, b| given.walls.iter().any(|wall| is_edge(a, b, wall));
        question.given.optional.retain(|&cell| !blocked(cell));
        question.given.clues.retain(|clue| !blocked(clue.0));
        // An edge round the board exists only once its side is long enough to wrap.
        let geometry = question.geometry([rows, cols]);
        let is_missing = |a: Cell, b: Cell| {
            let [a, b] =
                [a, b].map(|cell| cell.locate(rows, cols).map(|(row, col)| row * cols + col));
            let is_joined = a.ok().zip(b.ok()).is_none_or(|(a, b)| geometry.joins(a, b));
            given.wrap.is_some() && !is_joined
        };
        let is_gone = |a, b| blocked(a) || blocked(b) || is_missing(a, b);
        question.given.walls.retain(|&Edge([a, b])| !is_gone(a, b));
        // Two that are opposite leave a wall.
        let is_closed =
            |a, b| given.one_way.iter().any(|&OneWay(Edge([c, d]))| same(a, d) && same(b, c));
        let arcs = given.one_way.iter().map(|own| own.0).filter(|&Edge([a, b])| !is_gone(a, b));
        let (closed, open): (Vec<_>, Vec<_>) = arcs.partition(|&Edge([a, b])| is_closed(a, b));
        let walled = |a, b| walled(a, b) || closed.iter().any(|wall| is_edge(a, b, wall));
        question.given.walls.extend(&closed);
        question.given.one_way = open.into_iter().map(OneWay).collect();
        question.is_directed |= !given.one_way.is_empty();
        let mut needed =
            given.start.0.iter().chain(&given.end).chain(&given.via).chain(&given.terminals);
        let clashes = |a: &Clue| given.clues.iter().any(|b| same(a.0, b.0) && a.1 != b.1);
        let hopeless = needed.any(|&cell| blocked(cell))
            || question.given.clues.iter().any(clashes)
            || given.used.iter().any(|&Edge([a, b])| is_gone(a, b) || walled(a, b));
        Ok((!hopeless).then_some(question))
    }
}
