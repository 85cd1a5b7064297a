//! Why a cut, a region or a set of edges is not a solution, straight from the definitions.

use super::{Clues, Form, Problem, Shape, UnionFind};
use crate::base::{Arrange, counted};
use crate::model::{Grid, Need};
use crate::question::Measure;

type Verdict = Result<(), String>;

fn refuse<T>(fault: Option<T>, why: impl FnOnce(T) -> String) -> Verdict {
    fault.map_or(Ok(()), |fault| Err(why(fault)))
}

pub fn check_cut(problem: &Problem, parts: &[Option<u32>]) -> Verdict {
    let (grid, wanted) = (&problem.grid, problem.shape.parts().unwrap_or(2));
    if let Some(cell) = (0..parts.len()).find(|&cell| parts[cell].is_some() != grid.is_open(cell)) {
        let fault = if grid.is_open(cell) { "open, and in no piece" } else { "blocked" };
        return Err(format!("the cell {} is {fault}", grid.name(cell)));
    }
    let mut pieces = UnionFind::new(parts.len());
    for edge in grid.edges().filter(|&[a, b]| parts[a] == parts[b]) {
        pieces.join(edge);
    }
    let mut firsts: Vec<usize> =
        grid.open_cells().filter(|&at| pieces.first_of(at) == at).collect();
    if firsts.len() != wanted {
        return Err(match firsts.len() {
            0 | 1 => format!("it leaves the board in one piece, and a cut makes {wanted}"),
            made => format!(
                "it makes {made} pieces, and a cut makes {wanted}: they begin at {}",
                grid.names(firsts.into_iter())
            ),
        });
    }
    firsts.arrange_by_key(|&first| parts[first]);
    refuse(firsts.array_windows().find(|&&[a, b]| parts[a] == parts[b]), |&apart| {
        format!("{} have one number, but are not connected", grid.names(apart.into_iter()))
    })?;
    let Shape::Districts(districts) = &problem.shape else { return Ok(()) };
    let mut sizes = vec![0; parts.len()];
    grid.open_cells().for_each(|cell| sizes[pieces.first_of(cell)] += districts.weight(cell));
    refuse(firsts.into_iter().find(|&first| !districts.sizes.contains(&sizes[first])), |first| {
        format!(
            "the piece of {} has the size {}, which is not asked for",
            grid.name(first),
            sizes[first]
        )
    })
}

pub fn check_region(problem: &Problem, form: &Form, cells: &[usize]) -> Verdict {
    let (grid, mut pieces) = (&problem.grid, UnionFind::new(problem.grid.sites.len()));
    let &first = cells.first().ok_or("it has no cells")?;
    let name = |cell: usize| grid.name(cell);
    refuse(cells.iter().find(|&&at| !grid.is_open(at)), |&at| {
        format!("the cell {} is blocked", name(at))
    })?;
    refuse(cells.array_windows().find(|[a, b]| a == b), |&[at, _]| {
        format!("it holds the cell {} twice", name(at))
    })?;
    for edge in form.edges(problem) {
        pieces.join(edge);
    }
    refuse(cells.iter().find(|&&at| pieces.first_of(at) != first), |&at| {
        format!("it does not connect {} and {}", name(first), name(at))
    })?;
    check_needs(problem, form)
}

pub fn check_edges(problem: &Problem, form: &Form, edges: &[[usize; 2]]) -> Verdict {
    let (grid, shape) = (&problem.grid, &problem.shape);
    let name = |&[a, b]: &[usize; 2]| format!("{}:{}", grid.name(a), grid.name(b));
    refuse(edges.iter().find(|&&[a, b]| grid.edge(a, b) == Need::Never), |edge| {
        format!("there is no edge {}", name(edge))
    })?;
    refuse(edges.array_windows().find(|[a, b]| a == b), |[edge, _]| {
        format!("it holds the edge {} twice", name(edge))
    })?;
    let (mut degrees, mut pieces) = (vec![0; grid.sites.len()], UnionFind::new(grid.sites.len()));
    edges.iter().flatten().for_each(|&cell| degrees[cell] += 1);
    let mut is_clue = vec![false; degrees.len()];
    problem.clues.iter().flat_map(|clues| &clues.cells).for_each(|&cell| is_clue[cell] = true);
    let is_allowed = |cell: usize| match (shape, degrees[cell]) {
        (Shape::Tree | Shape::Forest, _) => true,
        (Shape::Matching, degree) => degree < 2,
        (_, degree) if is_clue[cell] => degree == 1,
        (_, degree) => degree == 0 || degree == 2,
    };
    refuse(grid.open_cells().find(|&cell| !is_allowed(cell)), |cell| {
        format!("it has {} at {}", counted(degrees[cell], "edge"), grid.name(cell))
    })?;
    let closing = edges.iter().find(|&&edge| *shape != Shape::LoopCover && !pieces.join(edge));
    refuse(closing, |edge| format!("the edge {} closes a loop", name(edge)))?;
    if *shape == Shape::Tree && grid.open_cells().next().is_none() {
        return Err("a tree needs a cell, and none is open".into());
    }
    let unjoined = match shape {
        Shape::Linked(clues) => unjoined_pair(clues, &mut pieces),
        Shape::Tree => unjoined_cells(grid, &mut pieces),
        _ => None,
    };
    refuse(unjoined, |cells| format!("it does not connect {}", grid.names(cells.into_iter())))?;
    check_needs(problem, form)
}

fn unjoined_pair(clues: &Clues, pieces: &mut UnionFind) -> Option<[usize; 2]> {
    clues
        .cells
        .as_chunks()
        .0
        .iter()
        .copied()
        .find(|&[a, b]| pieces.first_of(a) != pieces.first_of(b))
}

fn unjoined_cells(grid: &Grid, pieces: &mut UnionFind) -> Option<[usize; 2]> {
    let first = grid.open_cells().next()?;
    grid.open_cells().find(|&cell| pieces.first_of(cell) != first).map(|cell| [first, cell])
}

fn check_needs(problem: &Problem, form: &Form) -> Verdict {
    let (grid, held) = (&problem.grid, form.held(problem));
    let edges: Vec<[usize; 2]> = form.edges(problem).collect();
    refuse(grid.cells_that(Need::Must).find(|cell| held.binary_search(cell).is_err()), |cell| {
        format!("it misses the cell {}", grid.name(cell))
    })?;
    let is_missed = |edge: &[usize; 2]| {
        grid.edge(edge[0], edge[1]) == Need::Must && edges.binary_search(edge).is_err()
    };
    refuse(grid.edges().find(is_missed), |[a, b]| {
        format!("it misses the edge {}:{}", grid.name(a), grid.name(b))
    })?;
    let Some(measures) = &problem.measures else { return Ok(()) };
    for (range, measure, noun) in
        [(&measures.cells, Measure::Cells, "cell"), (&measures.steps, Measure::Steps, "step")]
    {
        let size = form.size(problem, Some(measure));
        if !range.contains(&size) {
            return Err(format!("it has {}, a size that is not asked for", counted(size, noun)));
        }
    }
    Ok(())
}
