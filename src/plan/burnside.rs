//! The number of classes of solutions is the mean number that a symmetry maps onto themselves
//! (Burnside's lemma). This splits a count into such terms.

use std::borrow::Cow;

use crate::base::{Result, over_limit};
use crate::model::{Grid, Symmetry, conjugacy_classes};
use crate::problem::{Problem, Shape};

/// With symmetries, the permutations of the values are gone through by their kinds.
const MAX_RENAMED: usize = 10;

/// Some of a problem's solutions: those on `grid` that `symmetry` and `renaming` together keep.
#[derive(Clone)]
pub struct BurnsideTerm<'a> {
    pub grid: Cow<'a, Grid>,
    pub symmetry: Option<Symmetry>,
    pub renaming: Option<Vec<usize>>,
    /// How many times its count goes into the sum.
    pub factor: isize,
    /// The symmetry that it stands for.
    pub origin: Option<Symmetry>,
}

/// The terms for the solutions that an engine meets, and what their sum is divided by.
pub fn terms(problem: &Problem) -> Result<(Vec<BurnsideTerm<'_>>, usize)> {
    let renamings = match problem.shape.values().map(|values| values.clone().count()) {
        Some(values) if problem.renames() && !problem.symmetries.is_empty() => renamings(values)?,
        _ => vec![(None, 1)],
    };
    let all: usize = renamings.iter().map(|own| own.1).sum();
    let (grid, ways) = (Cow::Borrowed(&problem.grid), isize::from(problem.ways));
    let whole = BurnsideTerm {
        grid,
        symmetry: None,
        renaming: None,
        factor: ways * all as isize,
        origin: None,
    };
    let mut terms = vec![whole.clone()];
    for (symmetry, times) in conjugacy_classes(&problem.symmetries) {
        for (renaming, alike) in renamings.iter().cloned() {
            let factor = ways * (times * alike) as isize;
            let term = BurnsideTerm {
                symmetry: Some(symmetry.clone()),
                renaming,
                factor,
                origin: Some(symmetry.clone()),
                ..whole.clone()
            };
            terms.extend(fixed_by(problem, &symmetry, term));
        }
    }
    Ok((terms, all * (problem.symmetries.len() + 1)))
}

fn fixed_by<'a>(
    problem: &Problem,
    symmetry: &Symmetry,
    term: BurnsideTerm<'a>,
) -> Vec<BurnsideTerm<'a>> {
    let Problem { grid, shape, ways, .. } = problem;
    let part = |grid: Option<Grid>, symmetry| {
        grid.map(|grid| BurnsideTerm { grid: Cow::Owned(grid), symmetry, ..term.clone() })
    };
    let mut turned = None;
    let cell_by_cell = match shape {
        Shape::Lock { .. } | Shape::Stones { .. } => true,
        // Unless a path may be turned end for end, each of its cells has to stay.
        Shape::Path { ends } => *ways > 1 || ends.iter().any(|&end| symmetry.fixes(end)),
        Shape::Linked(_) => !shape.is_edge_set(),
        // A directed cycle is kept if it is turned along itself, or if each of its cells stays.
        Shape::Cycle if *ways > 1 => {
            // In the plane, a reflection makes a clockwise cycle an anticlockwise one.
            if grid.is_plain() && symmetry.is_reflection() {
                return Vec::new();
            }
            turned = part(symmetry.moved_part(grid), Some(symmetry.clone()));
            true
        }
        Shape::Cycle
        | Shape::Cut
        | Shape::Districts(_)
        | Shape::Cells
        | Shape::Set
        | Shape::Values(_)
        | Shape::Tiles(_)
        | Shape::Edges { .. } => false,
    };
    if cell_by_cell {
        turned.into_iter().chain(part(symmetry.fixed_part(grid), None)).collect()
    } else {
        vec![term]
    }
}

/// One permutation for each set of cycle lengths, with the number that have those.
fn renamings(values: usize) -> Result<Vec<(Option<Vec<usize>>, usize)>> {
    if values > MAX_RENAMED {
        return Err(over_limit!(
            "with `--up-to-symmetry`, `--up-to-renaming` is past its limit of {MAX_RENAMED} values",
            "ask about fewer, or leave one of the two out"
        ));
    }
    // Each has its cycles by falling length, the last length, and how many cycles have that.
    let mut open = vec![(Vec::new(), (1..=values).product::<usize>(), values, 0)];
    let mut whole = Vec::new();
    while let Some((permutation, alike, last, repeats)) = open.pop() {
        let first = permutation.len();
        for len in 1..=last.min(values - first) {
            let cycle = (0..len).map(|at| first + (at + 1) % len);
            let repeats = if len == last { repeats + 1 } else { 1 };
            open.push((
                permutation.iter().copied().chain(cycle).collect(),
                alike / len / repeats,
                len,
                repeats,
            ));
        }
        whole.extend((first == values).then_some((Some(permutation), alike)));
    }
    Ok(whole)
}
