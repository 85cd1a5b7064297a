//! Why something is not a solution: the checks that families share.

use super::Problem;
use crate::base::{Decimal, Error, UnionFind, bad_input, counted};
use crate::model::{Grid, Need, ascending};
use crate::problem::{Form, Measures, Scale, Verdict};

/// Settles a form whose cells are on the board, or refuses it with the first thing that is wrong.
pub fn checked(problem: &Problem, form: Form) -> Result<Form, Error> {
    let form = form.settled(problem);
    check(problem, &form).map_err(|fault| no_solution(&fault))?;
    if let Some(rules) = &problem.rules {
        rules.judge(problem, &form)?.map_err(|fault| no_solution(&fault))?;
    }
    if let Some(filter) = problem.filters.iter().find(|own| !own.allows(problem, &form)) {
        let fault = if filter.is_within {
            "it is not in the set"
        } else {
            "it is in a set that is excepted"
        };
        return Err(no_solution(fault));
    }
    if let Some(cost) = problem.cost {
        let scale = problem.scale()?.unwrap_or_else(Scale::steps);
        let weight = form.parts(problem).into_iter().map(|part| scale.of(part)).sum();
        if !scale.units(cost).contains(&weight) {
            let weight = Decimal::new(weight, scale.places);
            return Err(no_solution(&format!("it weighs {weight}, which is outside `--cost`")));
        }
    }
    Ok(form)
}

pub fn no_solution(fault: &str) -> Error {
    bad_input!("this is not a solution: {fault}")
}

pub fn refuse<T>(fault: Option<T>, why: impl FnOnce(T) -> String) -> Verdict {
    fault.map_or(Ok(()), |fault| Err(why(fault)))
}

fn check(problem: &Problem, form: &Form) -> Verdict {
    let Problem { grid, shape, profile, definition, .. } = problem;
    let is_set = shape.is_edge_set() || shape.is_cell_set();
    match form {
        Form::Parts(_) if shape.is_cut() || shape.tiling().is_some() => {}
        Form::Values(_) if shape.values().is_some() => {}
        Form::Parts(_) => Err(format!("it is a cut, and these are {}", profile.name))?,
        Form::Cells(_) if shape.is_cut() => Err("it has cells, where a cut has parts")?,
        Form::Cells(_) if !is_set && !shape.is_chosen_by_rules() => {}
        Form::Region(cells) if shape.is_cell_set() => drop(places(grid, cells)?),
        Form::Edges(edges) if shape.is_edge_set() => {
            refuse(edges.iter().find(|&&[a, b]| grid.arc(a, b) == Need::Never), |&edge| {
                format!("there is no edge {}", grid.edge_name(edge))
            })?;
            refuse(edges.array_windows().find(|[a, b]| a == b), |&[edge, _]| {
                format!("it holds the edge {} twice", grid.edge_name(edge))
            })?;
        }
        _ => Err(format!("it is of another family than {}", profile.name))?,
    }
    definition.check(problem, form)?;
    if grid.is_directed() {
        let arcs: hashbrown::HashSet<[usize; 2]> = form.edges(problem).collect();
        let is_twice = |&[a, b]: &[usize; 2]| arcs.contains(&[b, a]) && !grid.has_arcs_at([a, b]);
        refuse(form.edges(problem).find(is_twice), |edge| {
            format!("it holds the edge {} twice", grid.edge_name(edge))
        })?;
        let is_missed =
            |&[a, b]: &[usize; 2]| grid.arc(a, b) == Need::Must && !arcs.contains(&[a, b]);
        refuse(grid.steps().find(is_missed), |arc| {
            format!("it misses the arc {}", grid.edge_name(arc))
        })?;
    }
    if is_set { check_needs(problem, form) } else { Ok(()) }
}

/// By cell: its place among `cells`, which must be open and distinct.
pub fn places(grid: &Grid, cells: &[usize]) -> Result<Vec<usize>, String> {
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

/// Checks how many edges of a form are at each open cell.
pub fn degrees(
    problem: &Problem,
    form: &Form,
    is_allowed: impl Fn(usize, usize) -> bool,
) -> Verdict {
    let (grid, mut degrees) = (&problem.grid, vec![0; problem.grid.sites.len()]);
    form.edges(problem).flatten().for_each(|cell| degrees[cell] += 1);
    refuse(grid.open_cells().find(|&cell| !is_allowed(cell, degrees[cell])), |cell| {
        format!("it has {} at {}", counted(degrees[cell], "edge"), grid.name(cell))
    })
}

/// Checks that no two arcs lead to one cell, if the board is directed.
pub fn one_arc_into_each(problem: &Problem, form: &Form) -> Verdict {
    let (grid, mut entered) = (&problem.grid, vec![false; problem.grid.sites.len()]);
    let again = form.edges(problem).find(|&[_, head]| std::mem::replace(&mut entered[head], true));
    refuse(again.filter(|_| grid.is_directed()), |[_, head]| {
        format!("two arcs lead to {}", grid.name(head))
    })
}

/// What the edges of a form connect, if they close no loop.
pub fn without_loops(problem: &Problem, form: &Form) -> Result<UnionFind, String> {
    let mut pieces = UnionFind::new(problem.grid.sites.len());
    let closing = form.edges(problem).find(|&edge| !pieces.join(edge));
    refuse(closing, |edge| format!("the edge {} closes a loop", problem.grid.edge_name(edge)))?;
    Ok(pieces)
}

/// Checks that each pair of cells is connected.
pub fn connects(
    grid: &Grid,
    mut pieces: UnionFind,
    mut pairs: impl Iterator<Item = [usize; 2]>,
) -> Verdict {
    refuse(pairs.find(|&[a, b]| pieces.first_of(a) != pieces.first_of(b)), |cells| {
        format!("it does not connect {}", grid.names(cells.into_iter()))
    })
}

/// Checks the ends of a route or a sequence, the cells that it must visit, and its size.
pub fn visits(problem: &Problem, cells: &[usize]) -> Verdict {
    let (grid, places) = (&problem.grid, places(&problem.grid, cells)?);
    let (&first, &last) = cells.first().zip(cells.last()).ok_or("it has no cells")?;
    for (wanted, found, verb) in [(problem.start, first, "start"), (problem.end, last, "end")] {
        refuse(wanted.filter(|&wanted| wanted != found), |wanted| {
            format!("it does not {verb} at {}", grid.name(wanted))
        })?;
    }
    let missed = grid.cells_that(Need::Must).find(|&cell| places[cell] == usize::MAX);
    refuse(missed, |cell| format!("it misses the cell {}", grid.name(cell)))?;
    if problem.cells.contains(&cells.len()) { Ok(()) } else { wrong_size(cells.len(), "cell") }
}

pub fn wrong_size(size: usize, noun: &str) -> Verdict {
    Err(format!("it has {}, a size that is not asked for", counted(size, noun)))
}

/// Checks the cells and edges that a form must hold, and the size of a set.
pub fn check_needs(problem: &Problem, form: &Form) -> Verdict {
    let (grid, held) = (&problem.grid, form.held(problem));
    let missed = grid.cells_that(Need::Must).find(|cell| held.binary_search(cell).is_err());
    refuse(missed, |cell| format!("it misses the cell {}", grid.name(cell)))?;
    let edges: hashbrown::HashSet<[usize; 2]> = form.edges(problem).map(ascending).collect();
    let is_missed =
        |edge: &[usize; 2]| grid.edge(edge[0], edge[1]) == Need::Must && !edges.contains(edge);
    refuse(grid.edges().find(is_missed), |edge| {
        format!("it misses the edge {}", grid.edge_name(edge))
    })?;
    let Some(Measures { cells, steps, .. }) = &problem.measures else { return Ok(()) };
    let sizes = [(cells, held.len(), "cell"), (steps, form.edges(problem).count(), "step")];
    let wrong = sizes.into_iter().find(|(range, size, _)| !range.contains(size));
    wrong.map_or(Ok(()), |(_, size, noun)| wrong_size(size, noun))
}
