//! Makes Simple Loop: blocks are added where answers differ until one is left, and then taken away again.

use super::Workshop;
use crate::engine::{LoopSolver, Searching, Stop};
use crate::model::Grid;
use crate::problem::{Form, Genre, Givens, Instance};

/// After so many tries in a row that leave no answer, it begins again.
const MOST_MISSES: usize = 150;
/// For each cell: what the search for one answer may spend.
const STEPS: u64 = 10_000;
/// For each block: the tries to open it with another.
const PARTNERS: usize = 4;

pub fn attempt(grid: &Grid, workshop: &mut Workshop) -> Searching<Option<(Instance, Form)>> {
    let (mut trouble, mut misses) = (Vec::from_iter(grid.open_cells()), 0);
    // A loop that is its own mirror image meets the axis just twice.
    let is_on_axis = |&cell: &usize| workshop.symmetry.is_some() && workshop.images[cell] == cell;
    let mut blocks = Vec::from_iter(grid.open_cells().filter(is_on_axis));
    for _ in 0..2 * usize::from(blocks.len() > 1) {
        workshop.draw(&mut blocks);
    }
    let mut answer = loop {
        let mut more = blocks.clone();
        // The loop has equally many cells of each colour.
        let excess = |blocks: &[usize]| {
            grid.open_cells()
                .filter(|own| !blocks.contains(own))
                .map(|own| grid.colour(own))
                .sum::<i64>()
        };
        // Where a block and its image differ in colour, only every other number of them suits a symmetric loop.
        let forced = if workshop.symmetry.is_some() { 1 + workshop.below(2) } else { 1 };
        for turn in 0..8 {
            let (excess, is_anywhere) = (excess(&more), turn > 0 && workshop.below(4) == 0);
            let cell = if is_anywhere {
                workshop.below(grid.sites.len())
            } else {
                workshop.pick(&trouble)
            };
            if turn < forced || excess * grid.colour(cell) > 0 {
                more.extend([cell, workshop.images[cell]]);
            }
        }
        match solved(grid, &more, workshop)? {
            Some(form) => {
                (trouble, misses) = (workshop.trouble(&instance(grid, &more), &form)?, 0);
                blocks = more;
                if trouble.is_empty() {
                    break form;
                }
            }
            None if misses == MOST_MISSES.min(2 * grid.sites.len()) => return Ok(None),
            None => misses += 1,
        }
    };
    blocks.sort_unstable();
    blocks.dedup();
    let mut untried = blocks.clone();
    while let Some(cell) = workshop.draw(&mut untried) {
        // Alone with its image, and then with some near it of the other colour.
        let mut others = Vec::from_iter(
            blocks.iter().copied().filter(|&own| grid.colour(own) != grid.colour(cell)),
        );
        let (row, col) = grid.row_col(cell);
        others
            .sort_by_key(|&own| (own / grid.cols).abs_diff(row) + (own % grid.cols).abs_diff(col));
        for other in [cell].into_iter().chain(others.into_iter().take(PARTNERS)) {
            let gone = [cell, other, workshop.images[cell], workshop.images[other]];
            let fewer = Vec::from_iter(blocks.iter().copied().filter(|own| !gone.contains(own)));
            if let Some(form) = solved(grid, &fewer, workshop)?
                && workshop.trouble(&instance(grid, &fewer), &form)?.is_empty()
            {
                (untried, answer) = (fewer.clone(), form);
                blocks = fewer;
                break;
            }
        }
    }
    Ok(Some((instance(grid, &blocks), answer)))
}

fn instance(grid: &Grid, blocks: &[usize]) -> Instance {
    let mut grid = grid.clone();
    blocks.iter().for_each(|&cell| grid.remove(cell));
    Instance { grid, givens: Givens::Loop(Genre::SimpleLoop, Vec::new()) }
}

/// An answer, if one is soon found. The image of an answer is another, so a puzzle's must be symmetric.
fn solved(grid: &Grid, blocks: &[usize], workshop: &mut Workshop) -> Searching<Option<Form>> {
    let (grid, effort) =
        (instance(grid, blocks).grid, &mut workshop.effort.part(STEPS * grid.sites.len() as u64));
    if grid.open_cells().map(|cell| grid.colour(cell)).sum::<i64>() != 0 {
        return effort.spend(1).map(|()| None);
    }
    let mut solver = LoopSolver::new(&grid, Genre::SimpleLoop, &[], effort)?;
    workshop.symmetry.iter().for_each(|own| solver.tie(own));
    match solver.next(effort) {
        Err(Stop::OutOfEffort) => Ok(None),
        found => found,
    }
}
