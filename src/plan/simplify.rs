//! Removes what cannot matter, and answers what needs no engine.
//!
//! Invariant: the solutions of the wanted sizes stay exactly the same.

use std::ops::RangeInclusive;

use crate::model::{Graph, Grid, Need, Symmetry, UNREACHED, ascending};
use crate::problem::{Shape, obstacle};

/// Trims a board to the cells that a route of the wanted sizes can use, and those sizes to what
/// the board allows. `None` if there is no such route. The board stays as symmetric as it was.
pub fn route(
    grid: &Grid,
    shape: &Shape,
    wanted: &RangeInclusive<usize>,
    symmetry: Option<&Symmetry>,
) -> Option<(Grid, RangeInclusive<usize>)> {
    let mut grid = grid.clone();
    drop_far_cells(&mut grid, shape, *wanted.end())?;
    if let Some(symmetry) = symmetry {
        for cell in 0..grid.sites.len() {
            if symmetry.images([cell]).any(|[image]| !grid.is_open(image)) {
                drop_cell(&mut grid, cell)?;
            }
        }
    }
    if *shape == Shape::Cycle && !grid.has_two_cycles() || shape.ends().len() == 2 {
        drop_dead_ends(&mut grid, shape.ends())?;
    }
    let (least, most) = possible_sizes(&grid, shape).into_inner();
    let sizes = least.max(*wanted.start())..=most.min(*wanted.end());
    (grid.edge_count() > 0 && !sizes.is_empty() && obstacle::colours_can_balance(&grid, shape))
        .then_some((grid, sizes))
}

/// The sizes in cells that a board allows a route with an edge, whatever is wanted.
pub fn possible_sizes(grid: &Grid, shape: &Shape) -> RangeInclusive<usize> {
    shape.fewest_cells(grid).max(grid.cells_that(Need::Must).count())..=grid.open_cells().count()
}

/// The number of cuts that `symmetry` keeps, where the board's connectivity alone decides it.
pub fn obvious_cuts(grid: &Grid, symmetry: Option<&Symmetry>) -> Option<usize> {
    let is_kept = |edge: &[usize; 2]| {
        symmetry.is_none_or(|symmetry| ascending(edge.map(|cell| symmetry.apply(cell))) == *edge)
    };
    match &Graph::from_grid(grid).pieces()[..] {
        [tree] if grid.edge_count() < tree.len() => Some(grid.edges().filter(is_kept).count()),
        [_] => None,
        [_, _] => Some(1),
        _ => Some(0),
    }
}

fn drop_cell(grid: &mut Grid, cell: usize) -> Option<()> {
    (grid.sites[cell].cell != Need::Must).then(|| grid.remove(cell))
}

/// Drops the cells that are cut off from a needed one, or too far from it.
fn drop_far_cells(grid: &mut Grid, shape: &Shape, max_cells: usize) -> Option<()> {
    let Some(anchor) = shape.ends().first().copied().or(grid.cells_that(Need::Must).next()) else {
        return Some(());
    };
    let graph = Graph::from_grid(grid);
    let there = graph.distances(anchor);
    let onwards = match shape {
        Shape::Cycle => Some(there.clone()),
        _ => shape.ends().get(1).map(|&end| graph.distances(end)),
    };
    let max_steps = max_cells.saturating_sub(shape.cells_over_steps());
    for cell in graph.vertices() {
        let steps = there[cell].saturating_add(onwards.as_ref().map_or(0, |onwards| onwards[cell]));
        if steps == UNREACHED || steps as usize > max_steps {
            drop_cell(grid, cell)?;
        }
    }
    Some(())
}

/// Where no end is free, a route cannot enter a cell that it could not leave.
fn drop_dead_ends(grid: &mut Grid, ends: &[usize]) -> Option<()> {
    let mut suspects: Vec<usize> = grid.open_cells().collect();
    let mut degrees: Vec<usize> =
        (0..grid.sites.len()).map(|at| grid.neighbours(at).count()).collect();
    while let Some(cell) = suspects.pop() {
        if grid.is_open(cell) && !ends.contains(&cell) && degrees[cell] < 2 {
            for (other, _) in grid.neighbours(cell) {
                degrees[other] -= 1;
                suspects.push(other);
            }
            drop_cell(grid, cell)?;
        }
    }
    Some(())
}
