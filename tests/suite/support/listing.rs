//! The brute force's solutions in the documented order, and their classes by canonical forms.

use std::collections::BTreeSet;

use gridcount::{Family, Solution};

use super::{Case, Spot, brute, spot};

/// A route or pattern as its cells, or a cut as the piece without the first cell.
pub type Found = Vec<Spot>;

pub fn found(solution: &Solution) -> Found {
    if let Some(cells) = solution.cells() {
        return cells.into_iter().map(spot).collect();
    }
    let parts = solution.parts().unwrap();
    let all = (0..parts.len()).flat_map(|row| (0..parts[0].len()).map(move |col| (row, col)));
    all.filter(|&(row, col)| parts[row][col] == Some(1)).map(spot).collect()
}

fn is_cycle(case: &Case) -> bool {
    matches!(case.family, Family::Cycles | Family::ClosedTours)
}

/// Its steps or strokes in their direction, or the edges that it severs.
fn steps(case: &Case, found: &[Spot]) -> Vec<(Spot, Spot)> {
    if case.family == Family::Cuts {
        let rest = brute::open(case).into_iter().filter(|spot| !found.contains(spot));
        let pairs = rest.flat_map(|a| found.iter().map(move |&b| (a, b)));
        return pairs.filter(|&(a, b)| brute::joined(case, a, b)).collect();
    }
    let count = found.len() - usize::from(!is_cycle(case));
    (0..count).map(|at| (found[at], found[(at + 1) % found.len()])).collect()
}

fn undirected(edges: &[(Spot, Spot)]) -> BTreeSet<(Spot, Spot)> {
    edges.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect()
}

pub fn edges(case: &Case, found: &[Spot]) -> BTreeSet<(Spot, Spot)> {
    undirected(&steps(case, found))
}

pub fn all(case: &Case) -> Vec<Found> {
    let swept = |(row, col): Spot| if case.cols > case.rows { (col, row) } else { (row, col) };
    let mut cells = brute::open(case);
    cells.sort_by_key(|&spot| swept(spot));
    let pairs = (0..cells.len()).flat_map(|a| (a..cells.len()).map(move |b| (a, b)));
    let pairs = pairs.map(|(a, b)| (cells[a], cells[b]));
    let order: Vec<_> = pairs.filter(|&(a, b)| brute::joined(case, a, b)).collect();
    let mut all = Vec::new();
    brute::each(case, &mut |found| all.push(found.to_vec()));
    all.sort_by_cached_key(|found: &Found| {
        let choices: Vec<bool> = match case.family {
            Family::Locks | Family::Goishi => Vec::new(),
            Family::Cuts => {
                cells.iter().map(|at| found.contains(at) != found.contains(&cells[0])).collect()
            }
            _ => {
                let held = edges(case, found);
                order.iter().map(|edge| held.contains(edge)).collect()
            }
        };
        (choices, found.clone())
    });
    all
}

/// One of the eight symmetries of a square. The first four are those of any rectangle.
pub fn turn(which: usize, (rows, cols): Spot, (row, col): Spot) -> Spot {
    let row = if which & 1 == 0 { row } else { rows - 1 - row };
    let col = if which & 2 == 0 { col } else { cols - 1 - col };
    if which & 4 == 0 { (row, col) } else { (col, row) }
}

fn group(case: &Case) -> Vec<usize> {
    let size = (case.rows, case.cols);
    let constraints = |case: &Case| {
        let mut ends = [case.from, case.to];
        if !case.directed && !case.is_sequence() {
            ends.sort();
        }
        let spots = [&case.blocked, &case.via, &case.optional];
        let spots = spots.map(|spots| BTreeSet::from_iter(spots.clone()));
        (spots, undirected(&case.walls), undirected(&case.used), ends)
    };
    let keeps = |&which: &usize| {
        constraints(&case.moved(size, |spot| turn(which, size, spot))) == constraints(case)
    };
    (0..if case.rows == case.cols { 8 } else { 4 }).filter(keeps).collect()
}

/// For each solution, a key that it shares with just its class.
pub fn canonical(case: &Case, all: &[Found]) -> Vec<impl Ord + Clone + use<>> {
    let (group, open) = (group(case), brute::open(case));
    let key = |found: &Found, which: usize| {
        let turned = |&spot: &Spot| turn(which, (case.rows, case.cols), spot);
        let image: Found = found.iter().map(turned).collect();
        let (mut cells, steps) = (BTreeSet::from_iter(image.clone()), steps(case, &image));
        if case.family == Family::Cuts && cells.contains(&open[0]) {
            cells = open.iter().copied().filter(|spot| !cells.contains(spot)).collect();
        }
        let has_way = case.directed || case.is_sequence();
        (cells, if has_way { BTreeSet::from_iter(steps) } else { undirected(&steps) })
    };
    all.iter().map(|found| group.iter().map(|&which| key(found, which)).min().unwrap()).collect()
}

/// The first solution of each class.
pub fn leaders(case: &Case) -> Vec<Found> {
    let (all, mut met) = (all(case), BTreeSet::new());
    let keys = canonical(case, &all);
    let firsts = all.into_iter().zip(keys).filter(|(_, key)| met.insert(key.clone()));
    firsts.map(|(found, _)| found).collect()
}
