//! A route or a set of edges in characters, on a board whose edges join cells that share a side.

use super::text::Alphabet;
use super::{ends, walls};
use crate::model::{Need, ascending};
use crate::problem::{Form, Problem, Shape, Stroke};

const UP: usize = 1;
const DOWN: usize = 2;
const LEFT: usize = 4;
const RIGHT: usize = 8;
/// By the sum of the sides that lines leave a cell at.
const JOINTS: [(char, char); 16] = [
    ('·', '.'),
    ('●', 'o'),
    ('●', 'o'),
    ('│', '|'),
    ('●', 'o'),
    ('┘', '+'),
    ('┐', '+'),
    ('┤', '+'),
    ('●', 'o'),
    ('└', '+'),
    ('┌', '+'),
    ('├', '+'),
    ('─', '-'),
    ('┴', '+'),
    ('┬', '+'),
    ('┼', '+'),
];

pub fn lines(problem: &Problem, form: &Form, alphabet: Alphabet) -> Vec<Vec<char>> {
    let grid = &problem.grid;
    let clues = || problem.clues.iter().flat_map(|clues| clues.cells.iter().zip(&clues.texts));
    let spare = clues().map(|(_, text)| text.chars().count() - 1).fold(0, usize::max);
    // Box-drawing lines meet without a line between the rows, but walls, clues and plain text need one.
    let is_spaced = alphabet == Alphabet::Ascii
        || problem.clues.is_some()
        || walls(grid).next().is_some()
        || problem.profile.stroke == Stroke::Domino;
    let (high, wide) = if is_spaced { (2, (spare + 3).max(4)) } else { (1, 2) };
    let spot = |cell: usize| (cell / grid.cols * high, cell % grid.cols * wide);
    let mut canvas =
        vec![vec![' '; wide * (grid.cols - 1) + 1 + spare]; high * (grid.rows - 1) + 1];
    let joint = |exits: usize| alphabet.pick(JOINTS[exits].0, JOINTS[exits].1);
    let mut exits = vec![0; grid.sites.len()];
    for [a, b] in form.edges(problem).map(ascending) {
        let (y, x) = spot(a);
        if b == a + grid.cols {
            (exits[a], exits[b]) = (exits[a] | DOWN, exits[b] | UP);
            canvas[y + 1][x] = joint(UP | DOWN);
        } else {
            (exits[a], exits[b]) = (exits[a] | RIGHT, exits[b] | LEFT);
            canvas[y][x + 1..x + wide].fill(joint(LEFT | RIGHT));
        }
    }
    for (cell, exits) in exits.into_iter().enumerate() {
        let (y, x) = spot(cell);
        canvas[y][x] = match grid.sites[cell].cell {
            Need::Never => '#',
            Need::May if exits == 0 && problem.profile.holds_every_cell => '?',
            _ => joint(exits),
        };
    }
    for [a, b] in walls(grid) {
        let (y, x) = spot(a);
        match b == a + grid.cols {
            true => canvas[y + 1][x] = alphabet.pick('═', '='),
            false => canvas[y][x + wide - 2] = alphabet.pick('║', '!'),
        }
    }
    let cells = if let Form::Cells(cells) = form { &cells[..] } else { &[] };
    for (cell, letter) in ends(problem, cells) {
        let (y, x) = spot(cell);
        canvas[y][x] = letter.unwrap_or(alphabet.pick('●', 'o'));
    }
    for (&cell, text) in clues() {
        let (y, x) = spot(cell);
        canvas[y][x..].iter_mut().zip(text.chars()).for_each(|(mark, own)| *mark = own);
    }
    if problem.shape == Shape::Cycle && problem.ways == 2 {
        // A cycle begins at a top left corner, so it leaves or returns along the edge to its right.
        let (y, x) = spot(cells[0]);
        canvas[y][x + wide / 2] = if cells[1] == cells[0] + 1 { '>' } else { '<' };
    }
    canvas
}
