//! One solution in characters.

use super::lines::lines;
use super::walls;
use super::words::words;
use crate::family::flies_over;
use crate::io::Solution;
use crate::model::Grid;
use crate::problem::{Clues, Form, Linking, Problem, Shape};

/// The characters that a drawing may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// Box-drawing lines too.
    Unicode,
    /// Plain text.
    Ascii,
}

impl Alphabet {
    pub(super) fn pick(self, unicode: char, ascii: char) -> char {
        if self == Self::Unicode { unicode } else { ascii }
    }
}

/// The lines of a drawing, which are equally long.
pub fn text(solution: &Solution, alphabet: Alphabet) -> Vec<String> {
    let (problem, form) = (&*solution.problem, &solution.form);
    let grid = &problem.grid;
    let drawn = |canvas: Vec<Vec<char>>| canvas.into_iter().map(String::from_iter).collect();
    let has_places = |clues: &Clues| matches!(clues.linking, Linking::Numbered { .. });
    let is_numbered = !grid.is_plain()
        || problem.shape.is_sequence()
        || problem.clues.as_deref().is_some_and(has_places);
    let mut lines: Vec<String> = match form {
        _ if grid.network().is_some() => words(solution),
        Form::Parts(parts) if grid.is_plain() => drawn(cut(grid, parts)),
        Form::Parts(parts) => matrix(grid, 1, |cell| parts[cell].unwrap_or(0).to_string()),
        Form::Region(cells) => {
            let marks = [alphabet.pick('·', '.'), alphabet.pick('■', 'o')];
            matrix(grid, 1, |cell| marks[usize::from(cells.binary_search(&cell).is_ok())].into())
        }
        Form::Cells(picks) if matches!(problem.shape, Shape::Stones { .. }) => {
            game(grid, picks, alphabet)
        }
        Form::Cells(cells) if is_numbered => numbered(grid, cells, alphabet),
        Form::Edges(_) if !grid.is_plain() => words(solution),
        _ => drawn(lines(problem, form, alphabet)),
    };
    let width = lines.iter().map(|line| line.chars().count()).fold(0, usize::max);
    lines
        .iter_mut()
        .for_each(|line| line.extend(std::iter::repeat_n(' ', width - line.chars().count())));
    lines
}

/// A puzzle without its answer, in a form that reads back: a map, or with walls a drawing.
pub fn clues(problem: &Problem) -> Vec<String> {
    let (grid, mut texts) = (&problem.grid, vec![""; problem.grid.sites.len()]);
    for (&cell, text) in problem.clues.iter().flat_map(|clues| clues.cells.iter().zip(&clues.texts))
    {
        texts[cell] = text;
    }
    let walls: Vec<[usize; 2]> = walls(grid).collect();
    if walls.is_empty() {
        let text = |cell: usize| if texts[cell].is_empty() { "." } else { texts[cell] }.into();
        return matrix(grid, 1, text);
    }
    let width = texts.iter().map(|text| text.len()).fold(2, usize::max);
    let cells_in = |row: usize| row * grid.cols..(row + 1) * grid.cols;
    let border = |row: usize| {
        let is_line =
            |cell: usize| row == 0 || row == grid.rows || walls.contains(&[cell - grid.cols, cell]);
        let side = |cell| if is_line(cell) { "-" } else { " " }.repeat(width) + "+";
        format!("+{}", cells_in(row).map(side).collect::<String>())
    };
    let cell = |cell: usize| {
        let is_line = (cell + 1).is_multiple_of(grid.cols) || walls.contains(&[cell, cell + 1]);
        let text = if grid.is_open(cell) { texts[cell] } else { "##" };
        format!("{text:>width$}{}", if is_line { '|' } else { ' ' })
    };
    let cells = |row: usize| format!("|{}", cells_in(row).map(cell).collect::<String>());
    (0..grid.rows).flat_map(|row| [border(row), cells(row)]).chain([border(grid.rows)]).collect()
}

/// A text for each open cell, in columns that are at least so wide.
fn matrix(grid: &Grid, width: usize, text: impl Fn(usize) -> String) -> Vec<String> {
    let mark = |at| if grid.is_open(at) { text(at) } else { "#".into() };
    let marks: Vec<String> = (0..grid.sites.len()).map(mark).collect();
    let width = marks.iter().map(|mark| mark.chars().count()).fold(width, usize::max);
    let line = |row: &[String]| {
        row.iter().map(|mark| format!("{mark:>width$}")).collect::<Vec<_>>().join(" ")
    };
    marks.chunks(grid.cols).map(line).collect()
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

fn numbered(grid: &Grid, cells: &[usize], alphabet: Alphabet) -> Vec<String> {
    let mut turns = vec![None; grid.sites.len()];
    (1..).zip(cells).for_each(|(turn, &cell): (usize, _)| turns[cell] = Some(turn));
    let width = grid.open_cells().count().to_string().len();
    let unvisited = alphabet.pick('·', '.');
    matrix(grid, width, |cell| turns[cell].map_or(unvisited.into(), |turn| turn.to_string()))
}

/// The stones that are taken have their numbers, with a star after a fly-over.
fn game(grid: &Grid, picks: &[usize], alphabet: Alphabet) -> Vec<String> {
    let (stone, empty) = (alphabet.pick('●', 'o'), alphabet.pick('·', '.'));
    let untaken = |cell| if grid.is_open(cell) { stone } else { empty };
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
