//! Pictures of solutions and heat maps, as text and as SVG.

mod heat;
mod layout;
mod lines;
mod plane;
pub mod sheet;
mod solution;
mod svg;
mod text;
mod words;

pub use heat::{heat_svg, heat_text};
pub use plane::Plane;
pub use sheet::{check_sheet, sheet, sheet_in_sections};
pub use text::{Alphabet, clues, text};

use crate::model::{Grid, Need};
use crate::problem::{Problem, Shape};

/// The pairs of open cells that are side by side, and whose edge is removed.
fn walls(grid: &Grid) -> impl Iterator<Item = [usize; 2]> {
    let sides =
        grid.open_cells().flat_map(|a| grid.beside(a).filter(move |&b| b > a).map(move |b| [a, b]));
    sides.filter(|&[a, b]| grid.is_open(b) && grid.had_edge(a, b) && grid.edge(a, b) == Need::Never)
}

/// Whether it matters which way a route runs.
fn has_way(problem: &Problem) -> bool {
    problem.ways == 2 || problem.start.or(problem.end).is_some()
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
