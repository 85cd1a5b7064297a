//! A question whose board varies with n: which n it has, and the plain question at each.

use dashu_int::UBig;

use super::Question;
use crate::base::{Error, ErrorKind, Place, Result, bad_input, refuse_if};
use crate::model::{AXES, Cell, Clue, Edge, Index, LAYERS, Moves, OneWay, Side};

/// Where `--where` leaves no cell or a moving flag has no meaning, so many n are passed over at most.
const MOST_PASSED_OVER: u64 = 32;

#[derive(Clone, Debug)]
pub struct Sequence {
    pub question: Question,
    /// The least n at which the board has cells, and every named one among them.
    pub first: u64,
    /// By axis: how far in from the near end and the far end cells are named.
    pub reach: [(u64, u64); AXES],
    /// Whether a cell is named at the middle of a side that varies.
    pub has_center: bool,
    /// Whether it has M as well as N.
    pub is_array: bool,
    /// How an array is read as one sequence.
    pub order: TermOrder,
}

/// Each has the least M and N, and numbers the terms from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TermOrder {
    /// M is N, and that is n.
    Diagonal,
    Antidiagonals(u64),
    /// Of so many terms each.
    Rows(u64, u64),
}

impl Sequence {
    pub fn new(question: &Question, verb: &str) -> Result<Self> {
        let mut question = question.clone();
        refuse_if!(
            question.given.by.is_some(),
            "`--by` means nothing for a {verb}",
            "leave it out, or pick one size with `--cells`"
        );
        let [has_m, has_n] = [true, false].map(|wants_m| {
            let is_it =
                |side: &Side| matches!(side, Side::Varying { is_m, .. } if *is_m == wants_m);
            question.sides().into_iter().flatten().any(is_it)
                || question.has_in_flag(usize::from(!wants_m))
        });
        refuse_if!(has_m && !has_n, "M is the first of two indices, as in MxN", "for one, write N");
        refuse_if!(
            !has_n,
            "a {verb} needs a size with a side that varies, such as 4xN, or `--layers` N",
            "for this one board, use count"
        );
        let (mut reach, mut centres, has) = ([(0, 0); AXES], [false; AXES], question.has_axes());
        for cell in question.given.cells_mut() {
            let place =
                cell.along(has).map_err(|error| error.at(Place::Other(cell.to_string())))?;
            for (((near, far), centre), at) in reach.iter_mut().zip(&mut centres).zip(place) {
                match at {
                    None => *centre = true,
                    Some(at @ ..0) => *far = at.unsigned_abs().max(*far),
                    Some(at) => *near = (at as u64 + 1).max(*near),
                }
            }
        }
        let (mut first, mut has_center) = (0, false);
        for (axis, side) in question.sides().into_iter().enumerate() {
            let Some(side) = side else { continue };
            check_named(side, axis, reach[axis], centres[axis])?;
            has_center |= centres[axis] && side.fixed().is_none();
            first = first.max(side.reaches(reach[axis].0.max(reach[axis].1).max(1)));
        }
        let (is_array, order) = (has_m, TermOrder::Diagonal);
        let mut own = Self { question, first, reach, has_center, is_array, order };
        if !own.question.moving.is_empty() || !own.question.given.shape.is_empty() {
            let exists = |&n: &u64| {
                let laid_out =
                    own.on([n; 2]).and_then(|own| own.given.check().and(own.expanded().map(drop)));
                !laid_out.is_err_and(|error| error.kind() == ErrorKind::BadInput)
            };
            own.first = (first..).take(MOST_PASSED_OVER as usize).find(exists).unwrap_or(first);
        }
        Ok(own)
    }

    /// For a formula.
    pub fn exact(question: &Question) -> Result<Self> {
        let sequence = Self::new(question, "formula")?;
        refuse_if!(
            question.given.modulus.is_some(),
            "`--mod` means nothing for a formula, which is exact",
            "leave it out, or use table"
        );
        refuse_if!(
            sequence.is_array,
            "a formula has one index, and this has M and N",
            "put a number for M, or use table"
        );
        Ok(sequence)
    }

    /// The values of M and N at a term.
    pub fn index(&self, n: u64) -> Index {
        match self.order {
            TermOrder::Diagonal => [n; 2],
            TermOrder::Rows(least, len) => [(n - 1) / len, (n - 1) % len].map(|at| least + at),
            TermOrder::Antidiagonals(least) => {
                let diagonal = (((8 * u128::from(n - 1) + 1).isqrt() - 1) / 2) as u64;
                let along = (u128::from(n - 1)
                    - u128::from(diagonal) * u128::from(diagonal + 1) / 2)
                    as u64;
                [along, diagonal - along].map(|at| least.saturating_add(at))
            }
        }
    }

    /// The same error, at a term.
    pub fn blame(&self, n: u64, error: Error) -> Error {
        let [m, own] = self.index(n);
        error.at(Place::Other(if self.is_array {
            format!("M = {m}, N = {own}")
        } else {
            format!("n = {n}")
        }))
    }

    /// The question at these values of M and N.
    pub fn on(&self, index: Index) -> Result<Question> {
        self.with_lengths(index, |side| side.at(index))
    }

    /// The same with another length for each side that varies.
    pub fn with_lengths(&self, index: Index, len: impl Fn(&Side) -> UBig) -> Result<Question> {
        let mut question = self.question.clone();
        for (axis, side) in self.question.sides().into_iter().enumerate() {
            if let Some(side @ Side::Varying { .. }) = side {
                question.set_side(axis, Side::Fixed(len(side)));
            }
        }
        question.settle(index).map(|()| question)
    }

    /// The question at n, or `None` if it has no solution because two constraints meet.
    ///
    /// Cells that are counted from opposite ends coincide on some short board. That is no fault in
    /// the question: a wall at a blocked cell changes nothing, and no route holds such a cell.
    pub fn at(&self, n: u64) -> Result<Option<Question>> {
        let mut question = self.on(self.index(n)).map_err(|error| self.blame(n, error))?;
        let Some(axes) = question.axes() else { return Ok(Some(question)) };
        let same = |a: Cell, b: Cell| a.locate(axes).is_ok_and(|a| b.locate(axes) == Ok(a));
        let given = &question.given.clone();
        let blocked = |cell: Cell| given.blocked.iter().any(|&other| same(cell, other));
        let is_edge =
            |a, b, &Edge([c, d]): &Edge| same(a, c) && same(b, d) || same(a, d) && same(b, c);
        let walled = |a, b| given.walls.iter().any(|wall| is_edge(a, b, wall));
        question.given.optional.retain(|&cell| !blocked(cell));
        question.given.clues.retain(|clue| !blocked(clue.0));
        // An edge round the board exists only once its side is long enough to wrap, and one of a
        // honeycomb at every other length.
        let (geometry, is_graph) = (question.geometry(axes), question.board.network.is_some());
        let is_missing = |a: Cell, b: Cell| {
            let ends = a.locate(axes).ok().zip(b.locate(axes).ok());
            let is_in_graph = |a, b| is_graph && axes.place(a)[LAYERS] == axes.place(b)[LAYERS];
            let is_joined = ends.is_none_or(|(a, b)| is_in_graph(a, b) || geometry.joins(a, b));
            (!given.wrap.0.is_empty() || geometry.has(|own| own == Moves::Honeycomb)) && !is_joined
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

/// Refuses cells that are named so far in from the two ends of a side, or at its middle, if it can lack them.
fn check_named(side: &Side, axis: usize, (near, far): (u64, u64), has_center: bool) -> Result<()> {
    let name = ["row", "column", "layer", "layer"][axis];
    match *side {
        Side::Fixed(ref cells) if *cells < near.max(far).into() && !cells.is_zero() => {
            let at = if near >= far { i128::from(near) - 1 } else { -i128::from(far) };
            let form = if axis < 2 { "cells are ROW,COL" } else { "they count from 0" };
            return Err(bad_input!(
                "a cell in {name} {at} is off the board, whose {name}s are 0 to {}",
                "{form}",
                cells - 1_u8
            ));
        }
        Side::Fixed(ref cells) => refuse_if!(
            has_center && cells % 2_u8 == 0,
            "center: a board of {cells} {name}s has no middle cell",
            "name one as ROW,COL"
        ),
        Side::Varying { times, plus, .. } => refuse_if!(
            has_center && (times % 2 == 1 || plus % 2 == 0),
            "center: a side of {side} is not always odd, so it has no middle cell",
            "write 2N+1 for it"
        ),
    }
    Ok(())
}
