//! What stands in the cells of an SVG: the values of an array, the marks of a set, and clues.

use super::svg::{FONT_SIZE, INK, LINE, PAPER, Point, Svg};
use super::{clue_at, is_colouring, is_shaded, rule_clues};
use crate::io::Scene;
use crate::problem::{Form, Problem, Shape};

/// Dark text reads on each. The first nine are Paul Tol's light scheme, made for the colour-blind too.
pub const COLOURS: [&str; 12] = [
    "#77aadd", "#eedd88", "#ee8866", "#44bb99", "#ffaabb", "#99ddff", "#bbcc33", "#dddddd",
    "#aaaa00", "#c2a5e0", "#d2b08c", "#cdeccd",
];
/// The deepest fills of positive and of negative values.
const TINTS: [[i64; 3]; 2] = [[143, 193, 232], [245, 178, 132]];

/// The fill of a cell of an array or a colouring.
pub fn fill(problem: &Problem, value: i32) -> String {
    let range = problem.shape.values().map_or([0, 1], |range| [*range.start(), *range.end()]);
    if is_colouring(problem) {
        return COLOURS[value as usize % COLOURS.len()].into();
    } else if is_shaded(problem) {
        return if value == 1 { COLOURS[0] } else { PAPER }.into();
    }
    // The value that is nearest to 0 is white.
    let ([least, most], value) = (range.map(i64::from), i64::from(value));
    let white = 0.clamp(least, most);
    let (depth, deepest) = ((value - white).abs(), (most - white).max(white - least).max(1));
    let [r, g, b] = TINTS[usize::from(value < 0)].map(|own| 255 - (255 - own) * depth / deepest);
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// With a proper minus.
pub fn signed(number: impl ToString) -> String {
    number.to_string().replace('-', "−")
}

/// A number in the middle of a cell, as large as it can be up to a size.
pub fn number(svg: &mut Svg, point: Point, size: usize, ink: &str, text: &str) {
    svg.text(point, "middle", (44 / text.chars().count().max(1)).clamp(3, size), ink, text);
}

pub fn array(svg: &mut Svg, problem: &Scene, values: &[Option<i32>]) {
    let mut used = Vec::from_iter(values.iter().flatten().copied());
    used.sort_unstable();
    used.dedup();
    for value in used {
        let cells = (0..values.len()).filter(|&cell| values[cell] == Some(value));
        svg.fill_cells(problem, cells, &fill(problem, value));
    }
    svg.board(problem, INK);
    for (cell, value) in values.iter().enumerate().filter(|_| !is_shaded(problem)) {
        let (Some(value), (x, y)) = (*value, problem.centre(cell)) else { continue };
        // A clue that is the value is a ring round it, and any other needs room for its tag.
        let clue = clue_at(problem, cell);
        if clue == Some(value.into()) {
            svg.disc((x, y), 12, &fill(problem, value), INK);
        }
        let aside = 3 * usize::from(clue.is_some_and(|clue| clue != i64::from(value)));
        number(svg, (x + aside, y + aside), FONT_SIZE + 1, INK, &signed(value));
    }
}

pub fn set(svg: &mut Svg, problem: &Scene, cells: &[usize]) {
    svg.board(problem, INK);
    cells.iter().for_each(|&cell| svg.disc(problem.centre(cell), 10, LINE, LINE));
}

/// The clues of rules: in the middle of their cells if that is free, and otherwise on a tag. A
/// heat map has no form.
pub fn clues(svg: &mut Svg, problem: &Scene, form: Option<&Form>) {
    let (grid, plane) = (&problem.grid, problem.plane());
    let is_free = is_shaded(problem)
        || problem.shape.tiling().is_some()
        || grid.is_plain() && problem.shape.is_cut();
    for (cell, clue) in rule_clues(problem) {
        let ((x, y), text) = (plane.centre(grid, cell), signed(clue));
        match form {
            _ if grid.network().is_some() => svg.tag(plane.shoulder(cell, false), &text, true),
            Some(set) if problem.shape == Shape::Set && set.value(cell) == 1 => {
                number(svg, (x, y), FONT_SIZE, PAPER, &text)
            }
            Some(_) if is_free => number(svg, (x, y), FONT_SIZE + 1, INK, &text),
            Some(Form::Values(values)) if values[cell].map(i64::from) == Some(clue) => {}
            _ => svg.tag((x - 9, y - 10), &text, true),
        }
    }
}
