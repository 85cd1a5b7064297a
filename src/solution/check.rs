//! Why something is not a solution, straight from the definitions.

use super::Form;
use crate::error::Error;
use crate::family::cells_between;
use crate::goishi::with_stones;
use crate::graph::Graph;
use crate::grid::{Grid, Need};
use crate::problem::{Problem, Shape};
use crate::units::counted;

/// Settles a form whose cells are on the board, or refuses it with the first thing that is wrong.
pub fn checked(problem: &Problem, form: Form) -> Result<Form, Error> {
    let form = form.settled(problem);
    match fault(problem, &form) {
        None => Ok(form),
        Some(fault) => Err(no_solution(&fault)),
    }
}

pub fn no_solution(fault: &str) -> Error {
    Error::bad_input(format!("this is not a solution: {fault}"))
}

fn fault(problem: &Problem, form: &Form) -> Option<String> {
    match (form, &problem.shape) {
        (Form::Parts(parts), Shape::Cut) => check_cut(&problem.grid, parts),
        (Form::Cells(_), Shape::Cut) => Err("it has cells, where a cut has parts".into()),
        (Form::Parts(_), _) => Err(format!("it is a cut, and these are {}", problem.family)),
        (Form::Cells(cells), Shape::Stones { .. }) => match check_picks(problem, cells) {
            Ok(verdict) => verdict,
            Err(error) => Err(error.to_string()),
        },
        (Form::Cells(cells), _) => check_cells(problem, form, cells),
    }
    .err()
}

fn check_cut(grid: &Grid, parts: &[Option<u32>]) -> Result<(), String> {
    if let Some(cell) = (0..parts.len()).find(|&cell| parts[cell].is_some() != grid.is_open(cell)) {
        let fault = if grid.is_open(cell) { "open, and in no piece" } else { "blocked" };
        return Err(format!("the cell {} is {fault}", grid.name(cell)));
    }
    let pieces = Graph::from_grid(&grid.walled(|a, b| parts[a] != parts[b])).pieces();
    let firsts: Vec<String> =
        pieces.iter().take(5).map(|at| grid.name(at[0]).to_string()).collect();
    match &pieces[..] {
        [a, b] if parts[a[0]] != parts[b[0]] => Ok(()),
        [_, _] => Err(format!("{} have one number, but are not connected", firsts.join(" and "))),
        [] | [_] => Err("it leaves the board in one piece, and a cut makes two".into()),
        _ => Err(format!(
            "it makes {} pieces, and a cut makes two: they begin at {}{}",
            pieces.len(),
            firsts.join(" and "),
            if pieces.len() > firsts.len() { " and so on" } else { "" }
        )),
    }
}

fn check_picks(problem: &Problem, cells: &[usize]) -> crate::error::Result<Result<(), String>> {
    let grid = &problem.grid;
    let played = with_stones!(problem, |stones| stones.play(grid, cells).map(drop));
    Ok(played.and_then(|()| match grid.open_cells().find(|cell| !cells.contains(cell)) {
        Some(cell) => Err(format!("it leaves the stone at {}", grid.name(cell))),
        None if cells.is_empty() => Err("it has no cells".into()),
        None => Ok(()),
    }))
}

fn check_cells(problem: &Problem, form: &Form, cells: &[usize]) -> Result<(), String> {
    let grid = &problem.grid;
    let name = |cell: usize| grid.name(cell);
    let (Some(&first), Some(&last)) = (cells.first(), cells.last()) else {
        return Err("it has no cells".into());
    };
    let mut places = vec![usize::MAX; grid.sites.len()];
    for (at, &cell) in cells.iter().enumerate() {
        if !grid.is_open(cell) {
            return Err(format!("the cell {} is blocked", name(cell)));
        }
        if std::mem::replace(&mut places[cell], at) < at {
            return Err(format!("it holds the cell {} twice", name(cell)));
        }
    }
    let fewest =
        if let Shape::Lock { .. } = problem.shape { 1 } else { problem.shape.fewest_cells() };
    let is_lone = cells.len() == 1 && problem.lone_cells.contains(&first);
    let wrong_size =
        || Err(format!("it has {}, a size that is not asked for", counted(cells.len(), "cell")));
    if cells.len() < fewest && !is_lone {
        return wrong_size();
    }
    for [a, b] in form.edges(problem) {
        if let Shape::Lock { passing, .. } = problem.shape {
            let is_unused = |&cell: &usize| grid.is_open(cell) && places[cell] > places[a];
            if let Some(dot) = cells_between(grid, a, b, passing).find(is_unused) {
                return Err(format!(
                    "the stroke from {} to {} passes over {}, which is not yet used",
                    name(a),
                    name(b),
                    name(dot)
                ));
            }
        } else if grid.edge(a, b) == Need::Never {
            return Err(format!("no edge leads from {} to {}", name(a), name(b)));
        }
    }
    for (wanted, found, verb) in [(problem.start, first, "start"), (problem.end, last, "end")] {
        if let Some(wanted) = wanted.filter(|&wanted| wanted != found) {
            return Err(format!("it does not {verb} at {}", name(wanted)));
        }
    }
    if let Some(cell) = grid.cells_that(Need::Must).find(|&cell| places[cell] == usize::MAX) {
        return Err(format!("it misses the cell {}", name(cell)));
    }
    let is_step =
        |apart: usize| apart == 1 || problem.shape == Shape::Cycle && apart + 1 == cells.len();
    let is_missed = |&[a, b]: &[usize; 2]| {
        grid.edge(a, b) == Need::Must && !is_step(places[a].abs_diff(places[b]))
    };
    if let Some([a, b]) = grid.edges().find(is_missed) {
        return Err(format!("it misses the edge {}:{}", name(a), name(b)));
    }
    if problem.cells.contains(&cells.len()) { Ok(()) } else { wrong_size() }
}
