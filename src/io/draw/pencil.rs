//! Puzzles as they are drawn with a pencil: the clues of loops, and a board that is partly filled in.

use super::svg::{self, BLOCKED, FAINT, INK, LINE, PAPER, PITCH, Svg};
use super::text::{Alphabet, matrix};
use super::{lines, solution};
use crate::io::Scene;
use crate::model::Need;
use crate::problem::{Fact, Form, Genre, Instance, Problem, WHITE, map_sides};

const NEW: &str = "#c62828";
const OPEN: &str = "#f4b860";

/// What is written on a puzzle.
#[derive(Clone, Debug, Default)]
pub struct Pencilled {
    pub facts: Vec<Fact>,
    /// So many of them, at the end, stand out.
    pub new: usize,
    /// Whether the edges of which it says nothing are marked, and not its crosses.
    pub shows_open: bool,
}

impl Pencilled {
    pub fn lines(&self) -> Form {
        Form::Edges(edges(&self.facts, true).collect())
    }

    /// The edges that have a mark other than a line.
    fn marked(&self, problem: &Problem) -> Vec<[usize; 2]> {
        if !self.shows_open {
            return edges(&self.facts, false).collect();
        }
        let known = hashbrown::HashSet::<_>::from_iter(
            edges(&self.facts, true).chain(edges(&self.facts, false)),
        );
        problem.grid.edges().filter(|edge| !known.contains(edge)).collect()
    }
}

fn edges(facts: &[Fact], are_lines: bool) -> impl Iterator<Item = [usize; 2]> {
    facts.iter().filter_map(move |&fact| match fact {
        Fact::Edge(edge, is_line) if is_line == are_lines => Some(edge),
        _ => None,
    })
}

/// The numbers of a puzzle that has places, given and written, each with its cell. `None` for any other.
fn numbers(problem: &Problem, pencilled: &Pencilled) -> Option<Vec<(usize, usize)>> {
    let mut numbers = Instance::of_clues(problem).filter(Instance::has_places)?.numbers();
    let written = |&fact: &Fact| {
        if let Fact::Place(cell, place) = fact { Some((place + 1, cell)) } else { None }
    };
    numbers.extend(pencilled.facts.iter().filter_map(written));
    Some(numbers)
}

/// Without `pencilled`, the form is an answer.
pub fn text(
    problem: &Problem,
    form: &Form,
    pencilled: Option<&Pencilled>,
    alphabet: Alphabet,
) -> Vec<String> {
    let (grid, genre) = (&problem.grid, problem.profile.genre());
    if let Some(numbers) = pencilled.and_then(|own| numbers(problem, own)) {
        let at = |cell| {
            numbers.iter().find(|own| own.1 == cell).map_or(".".into(), |own| own.0.to_string())
        };
        return matrix(grid, 1, &at);
    } else if !grid.is_plain() {
        return form
            .edges(problem)
            .map(|edge| grid.edge_name(edge))
            .chain([String::new()])
            .collect();
    }
    let mut canvas = lines::spaced(problem, form, alphabet);
    let wide = lines::cell_width(problem);
    let spot = |cell: usize| (cell / grid.cols * 2, cell % grid.cols * wide);
    let is_clue = |cell: &usize| problem.clues.as_ref().is_some_and(|own| own.cells.contains(cell));
    // The dot at the end of a line would pass for a pearl.
    for (y, x) in grid.open_cells().filter(|cell| !is_clue(cell)).map(spot) {
        if canvas[y][x] == alphabet.pick('●', 'o') {
            canvas[y][x] = alphabet.pick('·', '.');
        }
    }
    for edge in pencilled.iter().flat_map(|own| own.marked(problem)) {
        let [(y, x), (v, u)] = edge.map(spot);
        let is_open = pencilled.is_some_and(|own| own.shows_open);
        canvas[(y + v) / 2][(x + u) / 2] = if is_open { '?' } else { alphabet.pick('×', 'x') };
    }
    for (cell, clue) in problem.loop_clues() {
        match (genre, spot(cell)) {
            (Some(Genre::Slitherlink), (y, x)) => {
                canvas[y + 1][x + wide / 2] = char::from(b'0' + clue)
            }
            (_, (y, x)) if clue == WHITE => canvas[y][x] = alphabet.pick('○', 'w'),
            (_, (y, x)) => canvas[y][x] = alphabet.pick('●', 'b'),
        }
    }
    canvas.into_iter().map(String::from_iter).collect()
}

/// The same as a picture.
pub fn drawing(svg: &mut Svg, problem: &Scene, form: &Form, pencilled: Option<&Pencilled>) {
    let (grid, plane, genre) = (&problem.grid, problem.plane(), problem.profile.genre());
    let new = pencilled.map_or(&[][..], |own| &own.facts[own.facts.len() - own.new..]);
    if genre == Some(Genre::Slitherlink) {
        let walls = super::walls(grid).map(|edge| cross(problem, edge));
        svg.stroke(&String::from_iter(walls), BLOCKED, 2);
    } else {
        svg.board(problem, INK);
    }
    if let Some(numbers) = pencilled.and_then(|own| numbers(problem, own)) {
        for (number, cell) in numbers {
            let ink = if new.contains(&Fact::Place(cell, number - 1)) { NEW } else { LINE };
            super::cells::number(svg, problem.centre(cell), 14, ink, &number.to_string());
        }
    } else if let Some(own) = pencilled {
        let marked = own.marked(problem);
        match own.shows_open {
            true => svg.dashes(&plane.steps(grid, marked), OPEN, 2),
            false => svg.stroke(
                &String::from_iter(marked.into_iter().map(|edge| cross(problem, edge))),
                FAINT,
                1,
            ),
        }
    }
    svg.stroke(&plane.steps(grid, form.edges(problem)), LINE, 4);
    svg.stroke(&plane.steps(grid, edges(new, true)), NEW, 4);
    svg.stroke(&String::from_iter(edges(new, false).map(|edge| cross(problem, edge))), NEW, 2);
    for corner in grid.open_cells().filter(|_| genre == Some(Genre::Slitherlink)) {
        let radius = if grid.sites[corner].cell == Need::Must { 3 } else { 1 };
        svg.disc(problem.centre(corner), radius, INK, INK);
    }
    loop_clues(svg, problem, false);
    solution::puzzle_clues(svg, problem);
}

fn cross(problem: &Scene, edge: [usize; 2]) -> String {
    let [(x, y), (u, v)] = edge.map(|cell| problem.centre(cell));
    format!("M{} {}l6 6M{0} {}l6 -6", (x + u) / 2 - 3, (y + v) / 2 - 3, (y + v) / 2 + 3)
}

/// On a heat map they are small, and keep clear of its figures.
pub fn loop_clues(svg: &mut Svg, problem: &Scene, are_small: bool) {
    for (cell, clue) in problem.loop_clues() {
        let ((x, y), fill) = (problem.centre(cell), if clue == WHITE { PAPER } else { INK });
        let square: svg::Point = (x + PITCH / 2, y + PITCH / 2);
        match (problem.profile.genre(), are_small) {
            (Some(Genre::Slitherlink), true) => svg.tag(square, &clue.to_string(), false),
            (Some(Genre::Slitherlink), false) => {
                svg.text(square, "middle", 17, INK, &clue.to_string())
            }
            (_, true) => {
                svg.disc((x - 10, y - 10), 3, fill, if clue == WHITE { INK } else { FAINT })
            }
            (_, false) => svg.disc((x, y), 10, fill, INK),
        }
    }
}

/// A loop puzzle as a map that reads back, unless it has walls.
pub fn loop_map(problem: &Problem, genre: Genre) -> Vec<String> {
    let grid = &problem.grid;
    let mut marks = Vec::from_iter(
        (0..grid.sites.len()).map(|cell| if grid.is_open(cell) { '.' } else { '#' }),
    );
    problem.loop_clues().into_iter().for_each(|(cell, clue)| marks[cell] = genre.symbol(clue));
    let [rows, cols] = map_sides(grid, Some(genre));
    let line = |row: &[char]| Vec::from_iter(row[..cols].iter().map(char::to_string)).join(" ");
    marks.chunks(grid.cols).take(rows).map(line).collect()
}
