//! One solution in SVG. Its colours differ in grey too, for print, or else lines part them.

use super::svg::{FAINT, FONT_SIZE, INK, LINE, PAPER, RULE, Svg, centre};
use super::{cells, ends, has_way, is_rectangle, is_shaded, one_way, pencil, svg, tiles};
use crate::family::flies_over;
use crate::io::{Scene, Solution};
use crate::model::{Grid, Need};
use crate::problem::{Form, Linking, Shape, Stroke};

const PALE_LINE: &str = "#8fc1e8";
const FLY_OVER: &str = "#c62828";
const PIECES: [&str; 12] = [
    "#fff3d1", "#8fc1e8", "#f4a6a0", "#b5dfb0", "#d3bdea", "#ffd08a", "#a5e3df", "#e6e68f",
    "#f6c4e1", "#c9b8a3", "#dfe5ec", "#9fb0f0",
];
const PATHS: [&str; 10] = [
    LINE, "#c62828", "#2e7d32", "#ef6c00", "#6a1b9a", "#00838f", "#ad1457", "#5d4037", "#827717",
    "#37474f",
];

pub fn drawing(svg: &mut Svg, solution: &Solution) {
    let Solution { problem, form, .. } = solution;
    match (form, &problem.shape) {
        _ if problem.grid.network().is_some() => graph(svg, problem, form),
        _ if solution.pencilled.is_some() || problem.profile.genre().is_some() => {
            return pencil::drawing(svg, problem, form, solution.pencilled.as_deref());
        }
        (Form::Values(values), _) => cells::array(svg, problem, values),
        (Form::Region(cells), Shape::Set) => cells::set(svg, problem, cells),
        (Form::Parts(parts), Shape::Tiles(tiling)) if is_rectangle(&problem.grid) => {
            tiles::svg(svg, problem, tiling, parts)
        }
        (Form::Parts(parts), _) => cut(svg, problem, parts),
        (Form::Region(cells), _) => {
            svg.fill_cells(problem, cells.iter().copied(), PIECES[1]);
            svg.board(problem, INK);
        }
        (Form::Cells(dots), Shape::Lock { .. }) => lock(svg, &problem.grid, dots),
        (Form::Cells(picks), Shape::Stones { .. }) => game(svg, &problem.grid, picks),
        _ if problem.clues.is_some() => puzzle(svg, solution),
        _ => lines(svg, problem, form),
    }
    cells::clues(svg, problem, Some(form));
}

fn lines(svg: &mut Svg, problem: &Scene, form: &Form) {
    let (grid, held) = (&problem.grid, form.held(problem));
    if problem.profile.holds_every_cell {
        let skipped = grid.cells_that(Need::May).filter(|cell| held.binary_search(cell).is_err());
        skipped.for_each(|cell| svg.text(problem.centre(cell), "middle", FONT_SIZE, FAINT, "?"));
    } else if problem.shape.is_route() || grid.cells_that(Need::May).next().is_some() {
        let needed =
            grid.cells_that(Need::Must).filter(|cell| !problem.shape.ends().contains(cell));
        svg.fill_cells(problem, needed, PIECES[0]);
    }
    svg.board(problem, INK);
    // Where steps may cross, dots tell a turn from a crossing.
    let (width, dot) = match problem.profile.stroke {
        Stroke::Domino if grid.is_plain() => (16, 0),
        Stroke::Branching => (4, 4),
        _ if grid.is_directed() => (4, if grid.is_planar() { 0 } else { 4 }),
        _ if grid.is_planar() => (6, 0),
        _ => (3, 4),
    };
    match form {
        Form::Cells(cells) if grid.is_plain() => {
            let closing = if problem.shape == Shape::Cycle { "z" } else { "" };
            svg.stroke(&(svg::through(grid, cells) + closing), LINE, width);
        }
        _ => svg.stroke(&problem.plane().steps(grid, form.edges(problem)), LINE, width),
    }
    held.iter()
        .filter(|_| dot > 0)
        .for_each(|&cell| svg.disc(problem.centre(cell), dot, LINE, LINE));
    arrows(svg, problem, form, 7);
    problem.definition.roots().iter().for_each(|&root| svg.disc(problem.centre(root), 7, INK, INK));
    let Form::Cells(cells) = form else { return };
    for (cell, letter) in ends(problem, cells) {
        match letter {
            Some(letter) => token(svg, problem.centre(cell), &letter.to_string(), letter == 'S'),
            None => svg.disc(problem.centre(cell), 6, LINE, LINE),
        }
    }
    if problem.shape == Shape::Cycle && problem.ways == 2 {
        arrow(svg, problem, cells);
    }
}

/// Shows which way the first step of a route runs.
fn arrow(svg: &mut Svg, problem: &Scene, cells: &[usize]) {
    svg.fill(&problem.plane().arrowhead(&problem.grid, [cells[0], cells[1]], 9, 0), LINE);
}

/// On a directed board: its one-way edges, and every step of the solution.
fn arrows(svg: &mut Svg, problem: &Scene, form: &Form, size: i64) {
    let (grid, plane) = (&problem.grid, problem.plane());
    let taken = Vec::from_iter(form.edges(problem).filter(|_| grid.is_directed()));
    svg.fill(&String::from_iter(one_way(grid).map(|arc| plane.arrowhead(grid, arc, 5, 0))), FAINT);
    svg.fill(
        &String::from_iter(taken.into_iter().map(|arc| plane.arrowhead(grid, arc, size, 0))),
        LINE,
    );
}

/// A disc with a letter or a number. The one that comes first is dark.
fn token(svg: &mut Svg, point: svg::Point, text: &str, is_first: bool) {
    let (fill, ink) = if is_first { (LINE, PAPER) } else { (PAPER, INK) };
    svg.disc(point, 10, fill, LINE);
    svg.text(point, "middle", if text.len() > 2 { 8 } else { 11 }, ink, text);
}

fn clue(svg: &mut Svg, point: svg::Point, text: &str, fill: &str, ink: &str) {
    svg.disc(point, 11, fill, fill);
    svg.text(point, "middle", (30 / text.chars().count().max(1)).clamp(4, 12), ink, text);
}

fn puzzle(svg: &mut Svg, solution: &Solution) {
    let Solution { problem, form, .. } = solution;
    let Some(clues) = &problem.clues else { return };
    let (grid, plane) = (&problem.grid, problem.plane());
    let width = if grid.is_planar() { 8 } else { 4 };
    svg.board(problem, INK);
    if let Some(paths) = solution.labelled_paths() {
        for ((_, cells), colour) in paths.iter().zip(PATHS.iter().cycle()) {
            svg.stroke(&plane.steps(grid, cells.array_windows().copied()), colour, width);
        }
    } else {
        svg.stroke(&plane.steps(grid, form.edges(problem)), PALE_LINE, width);
    }
    if let (Form::Cells(cells), Linking::Numbered { .. }) = (form, &clues.linking) {
        (1..).zip(cells).for_each(|(turn, &cell): (usize, _)| {
            clue(svg, problem.centre(cell), &turn.to_string(), PAPER, INK)
        });
    }
    puzzle_clues(svg, problem);
}

pub fn puzzle_clues(svg: &mut Svg, problem: &Scene) {
    let Some(clues) = &problem.clues else { return };
    for (at, (&cell, text)) in clues.cells.iter().zip(&clues.texts).enumerate() {
        let fill = if clues.linking == Linking::Pairs { PATHS[at / 2 % PATHS.len()] } else { INK };
        clue(svg, problem.centre(cell), text, fill, PAPER);
    }
}

fn cut(svg: &mut Svg, problem: &Scene, parts: &[Option<u32>]) {
    let (grid, plane) = (&problem.grid, problem.plane());
    if plane.look.is_points() {
        let within = grid.edges().filter(|&[a, b]| parts[a] == parts[b]);
        svg.stroke(&plane.steps(grid, within), INK, 3);
    }
    for (at, colour) in PIECES.iter().enumerate() {
        let has_it =
            |&cell: &usize| parts[cell].is_some_and(|part| part as usize % PIECES.len() == at);
        svg.fill_cells(problem, (0..parts.len()).filter(has_it), colour);
    }
    svg.board(problem, FAINT);
    let sides = (0..parts.len()).flat_map(|a| grid.beside(a).map(move |b| [a, b]));
    let apart = sides.filter(|&[a, b]| a < b && parts[a] != parts[b]);
    let apart = match plane.points.is_empty() {
        true => apart.map(|edge| svg::side(grid, edge)).collect(),
        false => problem.sides(|a, b| b.is_none_or(|b| parts[a] != parts[b])),
    };
    svg.stroke(&apart, INK, 3);
    // Here a piece can be in several places.
    for (cell, part) in parts.iter().enumerate().filter(|_| !grid.is_plain()) {
        part.inspect(|part| svg.text(problem.centre(cell), "middle", 11, INK, &part.to_string()));
    }
}

fn graph(svg: &mut Svg, problem: &Scene, form: &Form) {
    let (grid, plane, held) = (&problem.grid, problem.plane(), form.held(problem));
    plane.layers.headings(svg, grid.axes());
    if let Form::Parts(parts) = form {
        svg.dashes(&plane.steps(grid, form.edges(problem)), FAINT, 1);
        svg.stroke(&plane.steps(grid, grid.edges().filter(|&[a, b]| parts[a] == parts[b])), INK, 3);
    } else {
        svg.stroke(&plane.steps(grid, grid.edges()), RULE, 2);
        svg.stroke(&plane.steps(grid, form.edges(problem)), LINE, 5);
    }
    arrows(svg, problem, form, 9);
    if let Form::Cells(cells) = form
        && has_way(problem)
        && !grid.is_directed()
        && cells.len() > 1
    {
        arrow(svg, problem, cells);
    }
    svg.badges(plane, |vertex| match form {
        _ if !grid.is_open(vertex) => (svg::BLOCKED.into(), PAPER),
        _ if problem.definition.roots().contains(&vertex) => (INK.into(), PAPER),
        Form::Parts(parts) => {
            (PIECES[parts[vertex].unwrap_or(0) as usize % PIECES.len()].into(), INK)
        }
        Form::Values(_) => (cells::fill(problem, form.value(vertex)), INK),
        _ if held.binary_search(&vertex).is_ok() => (PALE_LINE.into(), INK),
        _ => (PAPER.into(), INK),
    });
    for vertex in
        held.into_iter().filter(|_| problem.shape.values().is_some() && !is_shaded(problem))
    {
        svg.tag(plane.shoulder(vertex, true), &cells::signed(form.value(vertex)), false);
    }
}

fn lock(svg: &mut Svg, grid: &Grid, dots: &[usize]) {
    svg.frame(grid, RULE, 1);
    grid.open_cells().for_each(|dot| svg.disc(centre(grid, dot), 2, RULE, RULE));
    svg.stroke(&svg::through(grid, dots), LINE, 2);
    for (turn, &dot) in (1..).zip(dots) {
        token(svg, centre(grid, dot), &turn.to_string(), turn == 1);
    }
}

/// The stones that are taken have their numbers, and a fly-over is a dashed arc.
fn game(svg: &mut Svg, grid: &Grid, picks: &[usize]) {
    svg.rules(grid);
    svg.frame(grid, INK, 2);
    for &step in picks.array_windows() {
        match flies_over(grid, step) {
            true => svg.dashes(&svg::arc(grid, step), FLY_OVER, 2),
            false => svg.stroke(&svg::arc(grid, step), LINE, 2),
        }
    }
    let untaken = grid.open_cells().filter(|cell| !picks.contains(cell));
    untaken.for_each(|cell| svg.disc(centre(grid, cell), 11, PAPER, INK));
    for (turn, &cell) in (1..).zip(picks) {
        token(svg, centre(grid, cell), &turn.to_string(), turn == 1);
    }
}
