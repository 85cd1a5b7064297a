//! One solution in characters.

use super::{ends, flies_over, walls};
use crate::grid::Grid;
use crate::problem::{Problem, Shape};
use crate::solution::{Form, Solution};
use crate::symmetry::ascending;

/// The characters that a drawing may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// Box-drawing lines too.
    Unicode,
    /// Plain text.
    Ascii,
}

impl Alphabet {
    fn pick(self, unicode: char, ascii: char) -> char {
        if self == Self::Unicode { unicode } else { ascii }
    }
}

/// The lines of a drawing, which are equally long.
pub fn text(solution: &Solution, alphabet: Alphabet) -> Vec<String> {
    let problem = &*solution.problem;
    let canvas = match (&solution.form, &problem.shape) {
        (Form::Parts(parts), _) => cut(&problem.grid, parts),
        (Form::Cells(dots), Shape::Lock { .. }) => return lock(&problem.grid, dots, alphabet),
        (Form::Cells(picks), Shape::Stones { .. }) => return game(&problem.grid, picks, alphabet),
        (form @ Form::Cells(cells), _) => route(problem, form, cells, alphabet),
    };
    canvas.into_iter().map(String::from_iter).collect()
}

fn cut(grid: &Grid, parts: &[Option<u32>]) -> Vec<Vec<char>> {
    let mut canvas = vec![vec![' '; 3 * grid.cols + 1]; 2 * grid.rows + 1];
    for (y, line) in canvas.iter_mut().enumerate() {
        if y == 0 || y == 2 * grid.rows {
            line.fill('-');
        }
        (line[0], line[3 * grid.cols]) = ('|', '|');
        if y % 2 == 0 {
            line.iter_mut().step_by(3).for_each(|corner| *corner = '+');
        }
    }
    let mut part = |[a, b]: [usize; 2], level: char, upright: char| {
        let (row, col) = grid.row_col(b);
        if b == a + grid.cols {
            canvas[2 * row][3 * col + 1..][..2].fill(level);
        } else {
            canvas[2 * row + 1][3 * col] = upright;
        }
    };
    walls(grid).for_each(|wall| part(wall, '.', ':'));
    for cell in 0..parts.len() {
        let apart = grid.beside(cell).filter(|&other| other > cell && parts[other] != parts[cell]);
        apart.for_each(|other| part([cell, other], '-', '|'));
    }
    for (row, col) in (0..parts.len()).filter(|&at| !grid.is_open(at)).map(|at| grid.row_col(at)) {
        canvas[2 * row + 1][3 * col + 1..][..2].fill('#');
    }
    canvas
}

fn lock(grid: &Grid, dots: &[usize], alphabet: Alphabet) -> Vec<String> {
    let unused = |cell| if grid.is_open(cell) { alphabet.pick('·', '.') } else { '#' };
    let mut marks: Vec<String> = (0..grid.sites.len()).map(|cell| unused(cell).into()).collect();
    (1..).zip(dots).for_each(|(turn, &dot): (usize, _)| marks[dot] = turn.to_string());
    let width = grid.open_cells().count().to_string().len();
    let line = |row: &[String]| {
        row.iter().map(|mark| format!("{mark:>width$}")).collect::<Vec<_>>().join(" ")
    };
    marks.chunks(grid.cols).map(line).collect()
}

/// The stones that are taken have their numbers, with a star after a fly-over.
fn game(grid: &Grid, picks: &[usize], alphabet: Alphabet) -> Vec<String> {
    let untaken = |cell| {
        if grid.is_open(cell) { alphabet.pick('●', 'o') } else { alphabet.pick('·', '.') }
    };
    let mut marks: Vec<String> =
        (0..grid.sites.len()).map(|cell| format!("{} ", untaken(cell))).collect();
    for (at, &cell) in picks.iter().enumerate() {
        let is_flown_to = at > 0 && flies_over(grid, [picks[at - 1], cell]);
        marks[cell] = format!("{}{}", at + 1, if is_flown_to { '*' } else { ' ' });
    }
    let width = grid.open_cells().count().to_string().len() + 1;
    let line = |row: &[String]| row.iter().map(|mark| format!("{mark:>width$}")).collect();
    marks.chunks(grid.cols).map(line).collect()
}

const UP: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 4;
const RIGHT: u8 = 8;

fn route(problem: &Problem, form: &Form, cells: &[usize], alphabet: Alphabet) -> Vec<Vec<char>> {
    let grid = &problem.grid;
    // Box-drawing lines meet without a line between the rows, but walls and plain text need one.
    let is_spaced = alphabet == Alphabet::Ascii || walls(grid).next().is_some();
    let (high, wide) = if is_spaced { (2, 4) } else { (1, 2) };
    let spot = |cell: usize| (cell / grid.cols * high, cell % grid.cols * wide);
    let mut canvas = vec![vec![' '; wide * (grid.cols - 1) + 1]; high * (grid.rows - 1) + 1];
    let (level, upright) = (alphabet.pick('─', '-'), alphabet.pick('│', '|'));
    let mut exits = vec![0; grid.sites.len()];
    for [a, b] in form.edges(problem).map(ascending) {
        let (y, x) = spot(a);
        if b == a + grid.cols {
            (exits[a], exits[b]) = (exits[a] | DOWN, exits[b] | UP);
            canvas[y + 1][x] = upright;
        } else {
            (exits[a], exits[b]) = (exits[a] | RIGHT, exits[b] | LEFT);
            canvas[y][x + 1..x + wide].fill(level);
        }
    }
    for (cell, exits) in exits.into_iter().enumerate() {
        let (y, x) = spot(cell);
        canvas[y][x] = match (exits & (UP | DOWN), exits & (LEFT | RIGHT)) {
            _ if !grid.is_open(cell) => '#',
            (0, 0) if problem.family.visits_every_cell() => '?',
            (0, 0) => alphabet.pick('·', '.'),
            (0, _) => level,
            (_, 0) => upright,
            (UP, LEFT) => alphabet.pick('┘', '+'),
            (UP, _) => alphabet.pick('└', '+'),
            (_, LEFT) => alphabet.pick('┐', '+'),
            _ => alphabet.pick('┌', '+'),
        };
    }
    for [a, b] in walls(grid) {
        let (y, x) = spot(a);
        match b == a + grid.cols {
            true => canvas[y + 1][x] = alphabet.pick('═', '='),
            false => canvas[y][x + 2] = alphabet.pick('║', '!'),
        }
    }
    for (cell, letter) in ends(problem, cells) {
        let (y, x) = spot(cell);
        canvas[y][x] = letter.unwrap_or(alphabet.pick('●', 'o'));
    }
    if problem.shape == Shape::Cycle && problem.ways == 2 {
        // A cycle begins at a top left corner, so it leaves or returns along the edge to its right.
        let (y, x) = spot(cells[0]);
        canvas[y][x + wide / 2] = if cells[1] == cells[0] + 1 { '>' } else { '<' };
    }
    canvas
}
