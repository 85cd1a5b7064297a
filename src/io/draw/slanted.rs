//! A route or a set of edges in characters, on the triangular lattice.

use super::ends;
use super::text::Alphabet;
use crate::model::ascending;
use crate::problem::{Form, Problem};

/// Each row stands half a cell to the left of the one above.
pub fn slanted(problem: &Problem, form: &Form, alphabet: Alphabet) -> Vec<Vec<char>> {
    let grid = &problem.grid;
    let x = |cell: usize| 4 * (cell % grid.cols) + 2 * (grid.rows - 1 - cell / grid.cols);
    let left = grid.open_cells().map(x).min().unwrap_or(0);
    let spot = |cell: usize| (2 * (cell / grid.cols), x(cell) - left);
    let width = grid.open_cells().map(|cell| spot(cell).1).max().unwrap_or(0) + 1;
    let mut canvas = vec![vec![' '; width]; 2 * grid.rows - 1];
    let mut mark = |(y, x): (usize, usize), mark: char| canvas[y][x] = mark;
    grid.open_cells().for_each(|cell| mark(spot(cell), alphabet.pick('·', '.')));
    for edge in form.edges(problem).map(ascending) {
        let [(y, x), (below, to)] = edge.map(spot);
        match () {
            _ if y == below => (x + 1..to).for_each(|x| mark((y, x), alphabet.pick('─', '-'))),
            _ if to < x => mark((y + 1, x - 1), '/'),
            _ => mark((y + 1, x + 1), '\\'),
        }
    }
    form.held(problem).into_iter().for_each(|cell| mark(spot(cell), alphabet.pick('●', 'o')));
    problem.definition.roots().iter().for_each(|&root| mark(spot(root), alphabet.pick('◆', '*')));
    let cells = if let Form::Cells(cells) = form { &cells[..] } else { &[] };
    for (cell, letter) in ends(problem, cells) {
        letter.into_iter().for_each(|letter| mark(spot(cell), letter));
    }
    canvas
}
