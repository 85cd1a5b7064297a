//! One solution in characters.

use super::lattice::Look;
use super::lines::lines;
use super::slanted::slanted;
use super::words::words;
use super::{boxes, clue_at, is_rectangle, is_shaded, pencil, rule_clues, tiles};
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
    let has_places = |clues: &Clues| matches!(clues.linking, Linking::Numbered { .. });
    // Lines can show a hexagonal lattice, but no clue and no direction on it.
    let is_lined = grid.geometry().is_some_and(|own| own.is_hexagonal() && own.is_flat())
        && problem.clues.is_none()
        && rule_clues(problem).next().is_none()
        && !grid.is_directed()
        && problem.ways == 1;
    let is_numbered = !grid.is_plain() && !is_lined
        || problem.shape.is_sequence()
        || problem.clues.as_deref().is_some_and(has_places);
    let clue = |cell| clue_at(problem, cell).map_or(String::new(), |clue| clue.to_string());
    let mut lines: Vec<String> = match form {
        _ if grid.network().is_some() => words(solution),
        _ if solution.pencilled.is_some() || problem.profile.genre().is_some() => {
            pencil::text(problem, form, solution.pencilled.as_deref(), alphabet)
        }
        Form::Parts(parts) if !problem.shape.is_cut() && is_rectangle(grid) => {
            drawn(tiles::text(problem, parts, alphabet))
        }
        Form::Parts(parts) if grid.is_plain() => drawn(boxes::cut(grid, parts, &clue)),
        Form::Parts(parts) => matrix(
            grid,
            1,
            &with_clues(problem, &|cell| {
                parts[cell].map_or(alphabet.pick('·', '.').into(), |part| part.to_string())
            }),
        ),
        Form::Region(_) | Form::Values(_) if is_shaded(problem) => {
            let mark = |cell| match (form.value(cell), clue(cell)) {
                (0, clue) if clue.is_empty() => alphabet.pick('·', '.').into(),
                (0, clue) => clue,
                (_, clue) => format!("{}{clue}", alphabet.pick('■', 'o')),
            };
            if problem.shape.has_edges() { matrix(grid, 1, &mark) } else { map(grid, &mark) }
        }
        Form::Values(_) => map(grid, &with_clues(problem, &|cell| form.value(cell).to_string())),
        Form::Cells(picks) if matches!(problem.shape, Shape::Stones { .. }) => {
            game(grid, picks, alphabet)
        }
        Form::Cells(cells) if is_numbered => numbered(problem, cells, alphabet),
        Form::Edges(_) if !grid.is_plain() && !is_lined => words(solution),
        _ if is_lined && Look::of(grid) != Look::Honeycomb => {
            drawn(slanted(problem, form, alphabet))
        }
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
    if let Some(genre) = problem.profile.genre() {
        return pencil::loop_map(problem, genre);
    }
    let (grid, mut texts) = (&problem.grid, vec![""; problem.grid.sites.len()]);
    for (&cell, text) in problem.clues.iter().flat_map(|clues| clues.cells.iter().zip(&clues.texts))
    {
        texts[cell] = text;
    }
    let open = if super::walls(grid).next().is_some() { "" } else { "." };
    map(grid, &|cell| if texts[cell].is_empty() { open } else { texts[cell] }.into())
}

fn drawn(canvas: Vec<Vec<char>>) -> Vec<String> {
    canvas.into_iter().map(String::from_iter).collect()
}

/// A text for each open cell, between the walls if there are any.
fn map(grid: &Grid, text: &dyn Fn(usize) -> String) -> Vec<String> {
    let walled = (!grid.axes().is_stacked()).then(|| boxes::walled(grid, text)).flatten();
    walled.map_or_else(|| matrix(grid, 1, text), drawn)
}

/// Each cell's number with its clue in brackets, or only that if the two are the same.
fn with_clues(problem: &Problem, number: &dyn Fn(usize) -> String) -> impl Fn(usize) -> String {
    let gap = if rule_clues(problem).next().is_some() { " " } else { "" };
    move |cell| match (number(cell), clue_at(problem, cell)) {
        (number, None) => number + gap,
        (number, Some(clue)) if number == clue.to_string() => format!("({clue})"),
        (number, Some(clue)) => format!("{number}({clue})"),
    }
}

/// A text for each open cell, in columns that are at least so wide. An empty line parts two layers.
pub(super) fn matrix(grid: &Grid, width: usize, text: &dyn Fn(usize) -> String) -> Vec<String> {
    let mark = |at| if grid.is_open(at) { text(at) } else { "#".into() };
    let marks: Vec<String> = (0..grid.sites.len()).map(mark).collect();
    let width = marks.iter().map(|mark| mark.chars().count()).fold(width, usize::max);
    let line = |row: &[String]| {
        row.iter().map(|mark| format!("{mark:>width$}")).collect::<Vec<_>>().join(" ")
    };
    let rows = grid.axes().sides[0];
    let is_slanted = matches!(Look::of(grid), Look::Triangles | Look::Hexagons) && width % 2 == 1;
    let mut lines = Vec::new();
    for (at, row) in marks.chunks(grid.cols).enumerate() {
        lines.extend((at > 0 && at % rows == 0).then(String::new));
        let indent = if is_slanted { (rows - 1 - at % rows) * width.div_ceil(2) } else { 0 };
        lines.push(" ".repeat(indent) + &line(row));
    }
    lines
}

fn numbered(problem: &Problem, cells: &[usize], alphabet: Alphabet) -> Vec<String> {
    let grid = &problem.grid;
    let mut turns = vec![None; grid.sites.len()];
    (1..).zip(cells).for_each(|(turn, &cell): (usize, _)| turns[cell] = Some(turn));
    let width = grid.open_cells().count().to_string().len();
    let unvisited = alphabet.pick('·', '.');
    let turn = |cell: usize| turns[cell].map_or(unvisited.into(), |turn| turn.to_string());
    matrix(grid, width, &with_clues(problem, &turn))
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
