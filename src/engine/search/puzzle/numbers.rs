//! Numbrix and Hidato as clauses: each cell has one place in the tour, next to the places beside it.

use batsat::Lit;
use hashbrown::HashMap;

use super::Clauses;
use super::Links;
use crate::engine::search::{Effort, Searching, Stop};
use crate::model::Grid;
use crate::problem::{Clues, Linking};

/// More pairs of a cell and a place would not fit the solver.
const MAX_OPTIONS: usize = 4_000_000;

/// Gives for each place the cells that may have it.
pub fn encode(
    grid: &Grid,
    clues: &Clues,
    links: &Links,
    clauses: &mut Clauses,
    effort: &mut Effort,
) -> Searching<Links> {
    let (mut by_place, mut by_cell) = (Links::new(), vec![Vec::new(); links.len()]);
    let mut has = HashMap::new();
    for (place, cells) in options(grid, clues, links, effort)?.into_iter().enumerate() {
        let literals: Vec<Lit> =
            cells.iter().map(|_| clauses.variable()).collect::<Searching<_>>()?;
        clauses.exactly_one(&literals)?;
        for (&cell, &literal) in cells.iter().zip(&literals) {
            by_cell[cell].push(literal);
            has.insert((cell, place), literal);
        }
        by_place.push(cells.into_iter().zip(literals).collect());
    }
    grid.open_cells().try_for_each(|cell| clauses.exactly_one(&by_cell[cell]))?;
    for (place, cells) in by_place.iter().enumerate() {
        clauses.admit()?;
        let beside =
            [place.wrapping_sub(1), place + 1].into_iter().filter(|&at| at < by_place.len());
        let has = |cell: usize, place: usize| has.get(&(cell, place)).copied();
        for &(cell, here) in cells {
            for next in beside.clone() {
                clauses.implies(here, links[cell].iter().filter_map(|link| has(link.0, next)));
            }
            for &(other, taken) in &links[cell] {
                clauses
                    .add(beside.clone().filter_map(|next| has(other, next)).chain([!here, !taken]));
                has(other, place + 1).inspect(|&there| clauses.add([!here, !there, taken]));
            }
        }
    }
    Ok(by_place)
}

/// For each place, the cells that a walk can be on between the clues before and after it.
fn options(
    grid: &Grid,
    clues: &Clues,
    links: &Links,
    effort: &mut Effort,
) -> Searching<Vec<Vec<usize>>> {
    let Linking::Numbered { places, cells } = &clues.linking else {
        unreachable!("clues are numbers")
    };
    if places.is_empty() {
        (cells * cells <= MAX_OPTIONS).then_some(()).ok_or(Stop::OutOfEffort)?;
        return Ok(vec![grid.open_cells().collect(); *cells]);
    }
    let mut options: Vec<Option<Vec<usize>>> = vec![None; *cells];
    places.iter().zip(&clues.cells).for_each(|(&place, &cell)| options[place] = Some(vec![cell]));
    let (by_cell, mut held) = (clues.by_cell(links.len()), 0);
    let onwards = (places[0] + 1..*cells).map(|place| (place - 1, place));
    let backwards = (0..places[places.len() - 1]).rev().map(|place| (place + 1, place));
    let is_open = |(_, place): &(usize, usize)| places.binary_search(place).is_err();
    for (from, place) in onwards.chain(backwards).filter(is_open) {
        let steps = options[from].iter().flatten().flat_map(|&cell| &links[cell]);
        let mut reached: Vec<usize> =
            steps.map(|link| link.0).filter(|&at| by_cell[at].is_none()).collect();
        effort.spend(reached.len() / 8)?;
        reached.sort_unstable();
        reached.dedup();
        if let Some(known) = &options[place] {
            reached.retain(|cell| known.binary_search(cell).is_ok());
        }
        held += reached.len();
        (held <= MAX_OPTIONS).then_some(()).ok_or(Stop::OutOfEffort)?;
        options[place] = Some(reached);
    }
    Ok(options.into_iter().flatten().collect())
}
