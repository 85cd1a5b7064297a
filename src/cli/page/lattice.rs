//! A board that the page's editor cannot show, as a drawing.

use crate::base::Result;
use crate::io::{Scene, Solution};
use crate::model::{Moves, Side};
use crate::problem::{Form, Problem};
use crate::question::Sequence;
use crate::{Family, Question};

/// The N at which a board that varies is shown, unless it begins later.
const SHOWN_AT: u64 = 4;
const MOST_CELLS: usize = 1500;

/// One board that stands for a question's, on which a side that is huge is cut short.
fn sample(question: &Question) -> Result<Question> {
    let mut own = match Sequence::new(question, "table") {
        Ok(sequence) => sequence.on([sequence.first.max(SHOWN_AT); 2])?,
        Err(_) => question.clone(),
    };
    for (axis, side) in question.sides().into_iter().enumerate() {
        if side.and_then(Side::fixed).is_some_and(|cells| *cells > MOST_CELLS.into())
            && own.board.is_bare()
        {
            own.set_side(axis, Side::Fixed(SHOWN_AT.into()));
        }
    }
    Ok(own)
}

/// `None` for a flat rectangle of squares or a graph, and for a board that is faulty or too large.
pub fn picture(question: &Question) -> Option<String> {
    let is_odd = question.is_stacked()
        || !question.given.shape.is_empty()
        || question.moves_given().iter().copied().any(Moves::is_hexagonal);
    let own = is_odd.then(|| sample(question))?.ok()?;
    own.axes().filter(|axes| axes.cells() <= MOST_CELLS)?;
    let mut bare = Question { index: own.index, ..own.bare(Family::Subgraphs) };
    (bare.given.blocked, bare.given.walls) = (own.given.blocked, own.given.walls);
    let scene = Scene::new(Problem::new(&bare).ok()?);
    Some(Solution::new(&scene, Form::Edges(Vec::new())).to_svg())
}
