//! Solutions side by side in an SVG document. Their colours differ in grey too, for print.

use super::svg::{self, FONT_SIZE, INK, MARGIN, PAPER, PITCH, RULE, Svg, centre};
use super::{ends, flies_over};
use crate::error::{Error, Result};
use crate::grid::{Grid, Need};
use crate::problem::{Problem, Shape};
use crate::solution::{Form, Solution};

const MAX_DRAWINGS: usize = 10_000;
const MAX_CELLS: usize = 1_000_000;
const CAPTION_HEIGHT: usize = 22;
const LINE: &str = "#1565c0";
const FLY_OVER: &str = "#c62828";
const PIECES: [&str; 2] = ["#fff3d1", "#8fc1e8"];
const FAINT: &str = "#9aa5b1";

/// Refuses a sheet of so many drawings like this one, if it is past the limits.
pub fn check_sheet(solution: &Solution, drawings: usize) -> Result<()> {
    let most = (MAX_CELLS / solution.problem.grid.sites.len()).min(MAX_DRAWINGS);
    if drawings <= most {
        return Ok(());
    }
    Err(Error::over_limit(format!(
        "a sheet of this board holds at most {most} drawings; ask for fewer"
    )))
}

/// Draws solutions of one board, each below its caption.
pub fn sheet(drawings: &[(Solution, String)]) -> String {
    sheet_in_sections(&[("", drawings)])
}

/// The same in sections of equally many drawings. All but the first have a rule and a heading.
pub fn sheet_in_sections(sections: &[(&str, &[(Solution, String)])]) -> String {
    let drawings = sections[0].1;
    let grid = drawings.first().map(|(solution, _)| &solution.problem.grid);
    let (width, height) = grid.map_or((0, 0), |grid| (grid.cols * PITCH, grid.rows * PITCH));
    let captions = drawings.iter().map(|(_, caption)| svg::text_width(caption)).max().unwrap_or(0);
    let above = if captions > 0 { CAPTION_HEIGHT } else { 0 };
    let (across, down) = (width.max(captions) + MARGIN, above + height + MARGIN);
    // A little wider than high, with rows as even as they can be.
    let columns = (drawings.len() * down * 3 / (across * 2)).isqrt() + 1;
    let rows = drawings.len().div_ceil(columns).max(1);
    let columns = drawings.len().div_ceil(rows).max(1);
    let section_height = rows * down + CAPTION_HEIGHT + MARGIN;
    let mut svg =
        Svg::new(MARGIN + columns * across, sections.len() * section_height - CAPTION_HEIGHT);
    for (section, (heading, drawings)) in sections.iter().enumerate() {
        let top = MARGIN + section * section_height;
        if let Some(rule) = top.checked_sub(CAPTION_HEIGHT + MARGIN) {
            svg.dashes(&format!("M0 {rule}h{}", MARGIN + columns * across), FAINT, 1);
            svg.text((MARGIN, rule + MARGIN), "start", FONT_SIZE + 2, INK, heading);
        }
        for (at, (solution, caption)) in drawings.iter().enumerate() {
            let (x, y) = (MARGIN + at % columns * across, top + at / columns * down);
            if !caption.is_empty() {
                svg.text((x, y + CAPTION_HEIGHT / 2 - 2), "start", FONT_SIZE, INK, caption);
            }
            svg.at((x, y + above), |svg| drawing(svg, solution));
        }
    }
    svg.finish()
}

fn drawing(svg: &mut Svg, Solution { problem, form, .. }: &Solution) {
    match (form, &problem.shape) {
        (Form::Parts(parts), _) => cut(svg, &problem.grid, parts),
        (Form::Cells(dots), Shape::Lock { .. }) => lock(svg, &problem.grid, dots),
        (Form::Cells(picks), Shape::Stones { .. }) => game(svg, &problem.grid, picks),
        (Form::Cells(cells), _) => route(svg, problem, cells),
    }
}

fn route(svg: &mut Svg, problem: &Problem, cells: &[usize]) {
    let (grid, is_cycle) = (&problem.grid, problem.shape == Shape::Cycle);
    if !problem.family.visits_every_cell() {
        let needed =
            grid.cells_that(Need::Must).filter(|cell| !problem.shape.ends().contains(cell));
        svg.fill_cells(grid, needed, PIECES[0]);
    } else {
        let held: hashbrown::HashSet<&usize> = cells.iter().collect();
        grid.cells_that(Need::May)
            .filter(|cell| !held.contains(cell))
            .for_each(|cell| svg.text(centre(grid, cell), "middle", FONT_SIZE, FAINT, "?"));
    }
    svg.board(grid, INK);
    svg.stroke(&(svg::through(grid, cells) + if is_cycle { "z" } else { "" }), LINE, 6);
    for (cell, letter) in ends(problem, cells) {
        match letter {
            Some(letter) => token(svg, centre(grid, cell), &letter.to_string(), letter == 'S'),
            None => svg.disc(centre(grid, cell), 6, LINE, LINE),
        }
    }
    if is_cycle && problem.ways == 2 {
        // A cycle begins at a top left corner, so it leaves or returns along the edge to its right.
        let (x, y) = centre(grid, cells[0]);
        let (base, point) = if cells[1] == cells[0] + 1 { (x + 10, 16) } else { (x + 24, -16) };
        svg.fill(&format!("M{base} {}v20l{point} -10z", y - 10), LINE);
    }
}

/// A disc with a letter or a number. The one that comes first is dark.
fn token(svg: &mut Svg, point: svg::Point, text: &str, is_first: bool) {
    let (fill, ink) = if is_first { (LINE, PAPER) } else { (PAPER, INK) };
    svg.disc(point, 10, fill, LINE);
    svg.text(point, "middle", if text.len() > 2 { 8 } else { 11 }, ink, text);
}

fn cut(svg: &mut Svg, grid: &Grid, parts: &[Option<u32>]) {
    for (piece, colour) in (0..).zip(PIECES) {
        svg.fill_cells(grid, (0..parts.len()).filter(|&cell| parts[cell] == Some(piece)), colour);
    }
    svg.board(grid, FAINT);
    let sides = (0..parts.len()).flat_map(|a| grid.beside(a).map(move |b| [a, b]));
    let apart = sides.filter(|&[a, b]| a < b && parts[a] != parts[b]);
    svg.stroke(&apart.map(|edge| svg::side(grid, edge)).collect::<String>(), INK, 3);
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
    grid.open_cells()
        .filter(|cell| !picks.contains(cell))
        .for_each(|cell| svg.disc(centre(grid, cell), 11, PAPER, INK));
    for (turn, &cell) in (1..).zip(picks) {
        token(svg, centre(grid, cell), &turn.to_string(), turn == 1);
    }
}
