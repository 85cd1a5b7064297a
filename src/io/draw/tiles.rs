//! A tiling, in characters and in SVG. A tile's outline is open where it goes on across a wrap.

use super::boxes::{Side, boxes};
use super::cells::COLOURS;
use super::clue_at;
use super::lines::line_through;
use super::svg::{INK, PITCH, Svg, centre};
use super::text::Alphabet;
use crate::base::UnionFind;
use crate::io::Scene;
use crate::model::Grid;
use crate::problem::{Form, Problem, Tiling};

/// How far a tile that goes on is drawn past the frame.
const OVERHANG: i64 = 6;

/// By cell: a letter for each tile that is in several places, and otherwise nothing.
fn letters(grid: &Grid, parts: &[Option<u32>]) -> Vec<String> {
    let mut patches = UnionFind::new(parts.len());
    for side in Side::all(grid).filter(|side| !side.is_border) {
        if parts[side.cells[0]] == parts[side.cells[1]] {
            patches.join(side.cells);
        }
    }
    let (mut letters, mut named) = (vec![String::new(); parts.len()], 0);
    for cells in Form::Parts(parts.into()).pieces() {
        let first = patches.first_of(cells[0] as usize);
        if cells.iter().any(|&cell| patches.first_of(cell as usize) != first) {
            let round = if named < 26 { String::new() } else { letter(named / 26 - 1) };
            let name = round + &letter(named);
            cells.iter().for_each(|&cell| letters[cell as usize].clone_from(&name));
            named += 1;
        }
    }
    letters
}

fn letter(number: usize) -> String {
    char::from(b'a' + (number % 26) as u8).into()
}

fn is_within(side: &Side, grid: &Grid, parts: &[Option<u32>]) -> bool {
    let [a, b] = side.cells.map(|cell| parts[cell]);
    a == b && a.is_some() && !side.is_end(grid)
}

pub fn text(problem: &Problem, parts: &[Option<u32>], alphabet: Alphabet) -> Vec<Vec<char>> {
    let (grid, letters) = (&problem.grid, letters(&problem.grid, parts));
    let text = |cell: usize| {
        let mut text = letters[cell].clone();
        text.extend(parts[cell].is_none().then(|| alphabet.pick('·', '.')));
        text.extend(clue_at(problem, cell).map(|clue| clue.to_string()));
        format!("{text:^3}")
    };
    let line = |side: &Side| match side.cells {
        _ if side.is_wall(grid) => [alphabet.pick('═', '='), alphabet.pick('║', '!')],
        [a, b] if !side.is_border && parts[a] == parts[b] => [' '; 2],
        _ if is_within(side, grid, parts) => [' '; 2],
        _ => [alphabet.pick('─', '-'), alphabet.pick('│', '|')],
    };
    let mut canvas = boxes(grid, &text, &line);
    let pitch = (canvas[0].len() - 1) / grid.cols;
    for y in (0..canvas.len()).step_by(2) {
        for x in (0..canvas[y].len()).step_by(pitch) {
            let beside = [(y.wrapping_sub(1), x), (y + 1, x), (y, x.wrapping_sub(1)), (y, x + 1)];
            let has_line = |(y, x): (usize, usize)| {
                canvas.get(y).and_then(|line| line.get(x)).is_some_and(|&mark| mark != ' ')
            };
            canvas[y][x] = line_through(beside.map(has_line), alphabet);
        }
    }
    canvas
}

pub fn svg(svg: &mut Svg, problem: &Scene, tiling: &Tiling, parts: &[Option<u32>]) {
    let grid = &problem.grid;
    let colour_of = |cells: &Vec<u32>| {
        let shape = tiling.find(cells).map_or(0, |at| tiling.placements[at as usize].shape);
        COLOURS[shape as usize % COLOURS.len()]
    };
    let colours: Vec<&str> = Form::Parts(parts.into()).pieces().iter().map(colour_of).collect();
    let colour = |cell: usize| parts[cell].map(|tile| colours[tile as usize]);
    svg.board(problem, INK);
    for own in COLOURS {
        svg.fill_cells(problem, (0..parts.len()).filter(|&cell| colour(cell) == Some(own)), own);
    }
    let (mut outline, mut walls, mut flanks) = (String::new(), String::new(), Vec::new());
    for side in Side::all(grid) {
        let [y, x] = side.corner.map(|at| (at * PITCH) as i64);
        let [along, across] = if side.is_level { ['h', 'v'] } else { ['v', 'h'] };
        let is_within = is_within(&side, grid, parts);
        if side.is_wall(grid) {
            walls += &format!("M{x} {y}{along}{PITCH}");
        } else if !is_within && side.cells.iter().any(|&cell| parts[cell].is_some()) {
            outline += &format!("M{x} {y}{along}{PITCH}");
        } else if let Some(own) = colour(side.cells[0]).filter(|_| side.is_border) {
            // It begins inside, to cover the frame.
            let out = if side.corner[usize::from(!side.is_level)] == 0 { -1 } else { 1 };
            let (start, depth) = (format!("M{x} {y}{across}{}", -2 * out), out * (OVERHANG + 2));
            svg.fill(&format!("{start}{along}{PITCH}{across}{depth}{along}-{PITCH}z"), own);
            for end in [0, PITCH as i64] {
                let [x, y] = if side.is_level { [x + end, y] } else { [x, y + end] };
                let flank =
                    (format!("M{x} {y}{across}{}", out * (OVERHANG - 1)), parts[side.cells[0]]);
                // One that is met twice lies within the tile.
                match flanks.iter().rposition(|own| *own == flank) {
                    Some(at) => drop(flanks.remove(at)),
                    None => flanks.push(flank),
                }
            }
        }
    }
    outline.extend(flanks.into_iter().map(|flank| flank.0));
    svg.stroke(&outline, INK, 2);
    svg.stroke(&walls, INK, 6);
    for (cell, letter) in letters(grid, parts).iter().enumerate().filter(|own| !own.1.is_empty()) {
        let (x, y) = centre(grid, cell);
        match clue_at(problem, cell) {
            Some(_) => svg.text((x - 13, y - 10), "start", 8, INK, letter),
            None => svg.text((x, y), "middle", 12, INK, letter),
        }
    }
}
