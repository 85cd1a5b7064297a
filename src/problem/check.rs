//! Why something is not a solution, straight from the definitions.

use super::{Form, Problem, Shape, check_cut, check_edges, check_region};
use crate::base::{Error, counted};
use crate::family::{cells_between, with_stones};
use crate::model::{Grid, Need};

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
    let shape = &problem.shape;
    match form {
        Form::Parts(parts) if shape.is_cut() => check_cut(problem, parts),
        Form::Parts(_) => Err(format!("it is a cut, and these are {}", problem.family)),
        Form::Cells(_) if shape.is_cut() => Err("it has cells, where a cut has parts".into()),
        Form::Region(cells) if *shape == Shape::Region => check_region(problem, form, cells),
        Form::Edges(edges) if shape.is_edge_set() => check_edges(problem, form, edges),
        Form::Cells(cells) if matches!(shape, Shape::Stones { .. }) => {
            check_picks(problem, cells).unwrap_or_else(|error| Err(error.to_string()))
        }
        Form::Cells(cells) if !shape.is_edge_set() && *shape != Shape::Region => {
            check_cells(problem, form, cells)
        }
        _ => Err(format!("it is of another family than {}", problem.family)),
    }
    .err()
}

fn check_picks(problem: &Problem, cells: &[usize]) -> crate::base::Result<Result<(), String>> {
    let grid = &problem.grid;
    let played = with_stones!(problem, |stones| stones.play(grid, cells).map(drop));
    Ok(played.and_then(|()| match grid.open_cells().find(|cell| !cells.contains(cell)) {
        Some(cell) => Err(format!("it leaves the stone at {}", grid.name(cell))),
        None if cells.is_empty() => Err("it has no cells".into()),
        None => Ok(()),
    }))
}

/// By cell: its place among `cells`, which must be open and distinct.
fn places(grid: &Grid, cells: &[usize]) -> Result<Vec<usize>, String> {
    let mut places = vec![usize::MAX; grid.sites.len()];
    for (at, &cell) in cells.iter().enumerate() {
        if !grid.is_open(cell) {
            return Err(format!("the cell {} is blocked", grid.name(cell)));
        }
        if std::mem::replace(&mut places[cell], at) < at {
            return Err(format!("it holds the cell {} twice", grid.name(cell)));
        }
    }
    Ok(places)
}

fn check_step(problem: &Problem, places: &[usize], [a, b]: [usize; 2]) -> Result<(), String> {
    let grid = &problem.grid;
    let name = |cell: usize| grid.name(cell);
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
    Ok(())
}

/// Checks only the steps of a route or a pattern, which may be unfinished.
#[cfg(all(target_family = "wasm", feature = "cli"))]
pub fn check_steps(problem: &Problem, cells: &[usize]) -> Result<(), String> {
    let places = places(&problem.grid, cells)?;
    cells.array_windows().try_for_each(|&step| check_step(problem, &places, step))
}

fn check_cells(problem: &Problem, form: &Form, cells: &[usize]) -> Result<(), String> {
    let grid = &problem.grid;
    let name = |cell: usize| grid.name(cell);
    let (Some(&first), Some(&last)) = (cells.first(), cells.last()) else {
        return Err("it has no cells".into());
    };
    let places = places(grid, cells)?;
    let fewest =
        if let Shape::Lock { .. } = problem.shape { 1 } else { problem.shape.fewest_cells(grid) };
    let is_lone = cells.len() == 1 && problem.lone_cells.contains(&first);
    let wrong_size =
        || Err(format!("it has {}, a size that is not asked for", counted(cells.len(), "cell")));
    if cells.len() < fewest && !is_lone {
        return wrong_size();
    }
    form.edges(problem).try_for_each(|step| check_step(problem, &places, step))?;
    for (wanted, found, verb) in [(problem.start, first, "start"), (problem.end, last, "end")] {
        if let Some(wanted) = wanted.filter(|&wanted| wanted != found) {
            return Err(format!("it does not {verb} at {}", name(wanted)));
        }
    }
    if let Some(cell) = grid.cells_that(Need::Must).find(|&cell| places[cell] == usize::MAX) {
        return Err(format!("it misses the cell {}", name(cell)));
    }
    if let Some((clues, clue)) =
        problem.clues.as_ref().and_then(|own| Some((own, own.first_missed(cells)?)))
    {
        let (text, cell) = (&clues.texts[clue], name(clues.cells[clue]));
        return Err(format!("it does not meet the clue {text} at {cell} in its turn"));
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
