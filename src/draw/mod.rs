//! Pictures of solutions and heat maps, as text and as SVG.

mod heat;
mod sheet;
mod svg;
mod text;

pub use heat::{heat_svg, heat_text};
pub use sheet::{check_sheet, sheet, sheet_in_sections};
pub use text::{Alphabet, text};

use crate::family::flies_over;
use crate::grid::{Grid, Need};
use crate::problem::{Problem, Shape};

/// The pairs of open cells that are side by side, and that no edge joins.
fn walls(grid: &Grid) -> impl Iterator<Item = [usize; 2]> {
    let is_wall =
        |edge: Need, a: usize, b: usize| edge == Need::Never && grid.is_open(a) && grid.is_open(b);
    let (mut walls, cells) = (Vec::new(), grid.sites.len());
    for (cell, site) in grid.sites.iter().enumerate() {
        let (right, down) = (cell + 1, cell + grid.cols);
        if right < cells && is_wall(site.right, cell, right) && !right.is_multiple_of(grid.cols) {
            walls.push([cell, right]);
        }
        if down < cells && is_wall(site.down, cell, down) {
            walls.push([cell, down]);
        }
    }
    walls.into_iter()
}

/// The ends of a route, each with its letter if the two can be told apart.
fn ends(problem: &Problem, cells: &[usize]) -> Vec<(usize, Option<char>)> {
    let has_way = problem.ways == 2 || problem.start.or(problem.end).is_some();
    match *cells {
        _ if problem.shape == Shape::Cycle => Vec::new(),
        [first, .., last] => vec![(first, has_way.then_some('S')), (last, has_way.then_some('E'))],
        _ => cells.iter().map(|&cell| (cell, None)).collect(),
    }
}
