//! A route or a set of edges in characters, on a board whose edges join cells that share a side.

use super::text::Alphabet;
use super::{ends, one_way, rule_clues, walls};
use crate::family::Family;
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

/// Level and upright: forwards, backwards, and both.
const ARROWS: [[(char, char); 3]; 2] =
    [[('→', '>'), ('←', '<'), ('↔', 'x')], [('↓', 'v'), ('↑', '^'), ('↕', 'x')]];

/// Where lines meet that may come from above, below, the left and the right. An end has no dot.
pub fn line_through([up, down, left, right]: [bool; 4], alphabet: Alphabet) -> char {
    let exits = match [up || down, left || right] {
        [false, false] => return ' ',
        [true, false] => UP | DOWN,
        [false, true] => LEFT | RIGHT,
        _ => [up, down, left, right].iter().rev().fold(0, |sum, &own| 2 * sum + usize::from(own)),
    };
    alphabet.pick(JOINTS[exits].0, JOINTS[exits].1)
}

pub fn lines(problem: &Problem, form: &Form, alphabet: Alphabet) -> Vec<Vec<char>> {
    canvas(problem, form, alphabet, false)
}

/// With a line between the rows, whatever it has to show.
pub fn spaced(problem: &Problem, form: &Form, alphabet: Alphabet) -> Vec<Vec<char>> {
    canvas(problem, form, alphabet, true)
}

/// The characters from one column of a puzzle to the next.
pub fn cell_width(problem: &Problem) -> usize {
    let texts = problem.clues.iter().flat_map(|own| &own.texts);
    texts.map(|text| text.chars().count() + 2).fold(4, usize::max)
}

fn canvas(problem: &Problem, form: &Form, alphabet: Alphabet, is_spaced: bool) -> Vec<Vec<char>> {
    let grid = &problem.grid;
    let cells = if let Form::Cells(cells) = form { &cells[..] } else { &[] };
    let ends = ends(problem, cells);
    let of_rule = |(cell, clue): (usize, i64)| {
        let letter = ends.iter().find(|end| end.0 == cell).and_then(|end| end.1);
        (cell, format!("{}{clue}", String::from_iter(letter)))
    };
    let mut clues: Vec<_> = rule_clues(problem).map(of_rule).collect();
    if let Some(own) = &problem.clues {
        clues.extend(own.cells.iter().copied().zip(own.texts.iter().cloned()));
    }
    let spare = clues.iter().map(|(_, text)| text.chars().count() - 1).fold(0, usize::max);
    // Box-drawing lines meet without a line between the rows, but walls, clues, plain text and
    // many loose ends need one.
    let is_spaced = is_spaced
        || alphabet == Alphabet::Ascii
        || !clues.is_empty()
        || problem.clues.is_some()
        || problem.profile.name == Family::Subgraphs.profile().name
        || walls(grid).next().is_some()
        || grid.is_directed()
        || problem.profile.stroke == Stroke::Domino;
    let (high, wide) = if is_spaced { (2, (spare + 3).max(4)) } else { (1, 2) };
    let spot = |cell: usize| (cell / grid.cols * high, cell % grid.cols * wide);
    let mut canvas =
        vec![
            vec![' '; wide * (grid.cols - 1) + 1 + spare.max(grid.is_directed().into())];
            high * (grid.rows - 1) + 1
        ];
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
    for (cell, &own) in exits.iter().enumerate() {
        let (y, x) = spot(cell);
        canvas[y][x] = match grid.sites[cell].cell {
            Need::Never => '#',
            Need::May if own == 0 && problem.profile.holds_every_cell => '?',
            // A dot above a dot would not show the edge between them.
            _ if !is_spaced && own == DOWN && exits[cell + grid.cols] == UP => '╷',
            _ if !is_spaced && own == UP && exits[cell - grid.cols] == DOWN => '╵',
            _ => joint(own),
        };
    }
    for [a, b] in walls(grid) {
        let (y, x) = spot(a);
        match b == a + grid.cols {
            true => canvas[y + 1][x] = alphabet.pick('═', '='),
            false => canvas[y][x + wide - 2] = alphabet.pick('║', '!'),
        }
    }
    let mut arcs =
        Vec::from_iter(one_way(grid).chain(form.edges(problem).filter(|_| grid.is_directed())));
    arcs.sort_unstable();
    for &[a, b] in &arcs {
        let ((y, x), is_upright) = (spot(a.min(b)), a.abs_diff(b) == grid.cols);
        let way = if arcs.binary_search(&[b, a]).is_ok() { 2 } else { usize::from(a > b) };
        let (unicode, ascii) = ARROWS[usize::from(is_upright)][way];
        let (y, x) = if is_upright { (y + 1, x) } else { (y, x + wide / 2) };
        // Between rows, nothing else would tell an arc that is taken from one that is not.
        let is_bare = is_upright && canvas[y][x] == ' ';
        canvas[y][x + usize::from(is_bare)] = alphabet.pick(unicode, ascii);
    }
    for &root in problem.definition.roots() {
        let (y, x) = spot(root);
        canvas[y][x] = alphabet.pick('◆', '*');
    }
    for (cell, letter) in ends {
        let (y, x) = spot(cell);
        let mark = if cells.len() == 1 { alphabet.pick('●', 'o') } else { canvas[y][x] };
        canvas[y][x] = letter.unwrap_or(mark);
    }
    for (cell, text) in clues {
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
