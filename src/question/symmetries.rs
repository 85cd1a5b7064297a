//! Which rotations and reflections keep a question as it is.

use super::Question;
use crate::model::{Constraints, Symmetry};
use crate::problem::{Linking, Problem, Shape};
use crate::question::flags;

/// Those that keep each kind of constraint by itself, even one that the others imply.
pub fn keeping(question: &Question, problem: &Problem) -> Vec<Symmetry> {
    let Problem { grid, shape, clues, .. } = problem;
    let mut given = flags::with_board(question);
    [given.start, given.end] =
        [problem.start, problem.end].map(|end| end.map(|cell| grid.cell(cell)));
    // A side that is too short does not wrap.
    given.wrap.take_if(|_| question.geometry([grid.rows, grid.cols]).wraps == [false; 2]);
    let own = given.image(Symmetry::new((grid.rows, grid.cols), [false; 2], false));
    let is_undirected = !given.directed && !shape.is_sequence();
    let reversed =
        is_undirected.then(|| Constraints { start: own.end, end: own.start, ..own.clone() });

    let keeps_constraints = |&symmetry: &Symmetry| {
        let image = own.image(symmetry);
        image == own || Some(image) == reversed
    };
    let keeps_clues = |symmetry: &Symmetry| {
        clues.as_ref().is_none_or(|clues| {
            let mut alike = clues.cells.chunks(1 + usize::from(clues.linking == Linking::Pairs));
            alike.all(|cells| cells.iter().all(|&cell| cells.contains(&symmetry.apply(cell))))
        })
    };
    let keeps_weights = |symmetry: &Symmetry| {
        let Shape::Districts(districts) = shape else { return true };
        grid.open_cells().all(|at| districts.weight(at) == districts.weight(symmetry.apply(at)))
    };
    let all = Symmetry::of_rectangle(grid.rows, grid.cols);
    all.filter(keeps_constraints).filter(keeps_clues).filter(keeps_weights).collect()
}
