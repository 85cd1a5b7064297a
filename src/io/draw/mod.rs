//! Pictures of solutions and heat maps, as text and as SVG.

mod boxes;
mod cells;
mod coordinates;
#[cfg(all(feature = "pdf", not(target_family = "wasm")))]
mod element;
mod heat;
mod lattice;
mod layout;
mod lines;
mod pencil;
mod plane;
pub mod sheet;
mod slanted;
mod solution;
mod svg;
mod text;
mod tiles;
mod words;

#[cfg(all(feature = "pdf", not(target_family = "wasm")))]
pub use {
    element::{Element, Segment, segments},
    sheet::bare,
    svg::PITCH,
};

pub use heat::{heat_svg, heat_text};
pub use pencil::Pencilled;
pub use plane::Plane;
#[cfg(all(target_family = "wasm", feature = "cli"))]
pub use plane::half_width;
pub use sheet::{check_sheet, sheet, sheet_in_sections};
pub use text::{Alphabet, clues, text};

use crate::model::{Flag, Grid, Need};
use crate::problem::{Problem, Shape};

/// The pairs of open cells that are side by side, and whose edge is removed.
fn walls(grid: &Grid) -> impl Iterator<Item = [usize; 2]> {
    let sides =
        grid.open_cells().flat_map(|a| grid.beside(a).filter(move |&b| b > a).map(move |b| [a, b]));
    sides.filter(|&[a, b]| grid.is_open(b) && grid.had_edge(a, b) && grid.edge(a, b) == Need::Never)
}

/// The arcs that a board shows: in a file all of them, and otherwise those without an opposite.
fn one_way(grid: &Grid) -> impl Iterator<Item = [usize; 2]> {
    let is_shown = |&[a, b]: &[usize; 2]| {
        grid.arc(b, a) == Need::Never || grid.network().is_some() && grid.has_arcs_at([a, b])
    };
    grid.is_directed().then(|| grid.steps().filter(is_shown)).into_iter().flatten()
}

/// For the rows and for the columns: whether the last is joined to the first.
fn wraps(grid: &Grid) -> [bool; 2] {
    grid.geometry().map_or([false; 2], |own| [own.wraps[0], own.wraps[1]])
}

/// Whether the cells that are side by side in rows and columns are so on the board, across a wrap too.
fn is_rectangle(grid: &Grid) -> bool {
    let is_odd = grid.geometry().is_some_and(|own| own.axes.is_stacked() || own.is_twisted);
    lattice::Look::of(grid) == lattice::Look::Squares && !is_odd
}

/// The number that rules read at a cell.
fn clue_at(problem: &Problem, cell: usize) -> Option<i64> {
    problem
        .rules
        .as_ref()
        .filter(|_| problem.profile.genre().is_none())?
        .board
        .clues
        .get(&cell)
        .copied()
}

/// The open cells that have one, each with it.
fn rule_clues(problem: &Problem) -> impl Iterator<Item = (usize, i64)> {
    let cells = if problem.rules.is_some() { problem.grid.sites.len() } else { 0 };
    (0..cells).filter_map(|cell| Some((cell, clue_at(problem, cell)?)))
}

fn is_colouring(problem: &Problem) -> bool {
    problem.profile.takes(Flag::Colours)
}

/// Whether a solution is shown by marking some of its cells, and by no numbers.
fn is_shaded(problem: &Problem) -> bool {
    problem.shape.is_cell_set() || problem.shape == Shape::Values(0..=1) && !is_colouring(problem)
}

/// Whether it matters which way a route runs.
fn has_way(problem: &Problem) -> bool {
    problem.ways == 2 || problem.grid.is_directed() || problem.start.or(problem.end).is_some()
}

/// The ends of a route, each with its letter if the two can be told apart.
fn ends(problem: &Problem, cells: &[usize]) -> Vec<(usize, Option<char>)> {
    let has_way = has_way(problem);
    match *cells {
        _ if problem.shape == Shape::Cycle || problem.clues.is_some() => Vec::new(),
        [first, .., last] => vec![(first, has_way.then_some('S')), (last, has_way.then_some('E'))],
        _ => cells.iter().map(|&cell| (cell, None)).collect(),
    }
}
