//! Seeded random questions that are always valid.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use fastrand::Rng;
use gridcount::{Family, Measure};

use super::listing::turn;
use super::{Case, Range, Spot};

/// Moduli on both sides of every change of arithmetic.
const MODULI: [u128; 10] = [
    1,
    2,
    7,
    1_000_000_007,
    1 << 32,
    (1 << 48) - 59,
    (1 << 61) - 1,
    (1 << 64) - 59,
    1 << 64,
    (1 << 64) + 13,
];

/// Mostly none, as many constraints at once leave nothing to count.
fn few<T: Copy>(rng: &mut Rng, from: &[T], most: usize) -> Vec<T> {
    let count = if rng.usize(..3) == 0 { rng.usize(1..=most) } else { 0 };
    rng.choose_multiple(from.iter().copied(), count)
}

pub fn range(rng: &mut Rng, most: u64) -> Range {
    let (a, b) = (rng.u64(..=most + 1), rng.u64(..=most + 1));
    match rng.usize(..16) {
        0 => (Some(a.min(b)), None),
        1 => (None, Some(a)),
        2 => (Some(a.min(b)), Some(a.max(b))),
        _ => (None, None),
    }
}

pub fn case(rng: &mut Rng, family: Family, sides: RangeInclusive<i64>, most_cells: i64) -> Case {
    let (rows, cols) = std::iter::repeat_with(|| (rng.i64(sides.clone()), rng.i64(sides.clone())))
        .find(|(rows, cols)| rows * cols <= most_cells)
        .unwrap();
    let mut case = Case::new(family, rows, cols);
    let mut open: Vec<Spot> =
        (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))).collect();
    case.blocked = few(rng, &open, 1 + open.len() / 5);
    if family == Family::Goishi {
        case.reversal = rng.usize(..3) == 0;
        let empty = open.len().saturating_sub(rng.usize(4..=if case.reversal { 8 } else { 11 }));
        case.blocked.extend(rng.choose_multiple(open.iter().copied(), empty));
    }
    open.retain(|spot| !case.blocked.contains(spot));
    let edges = open.iter().flat_map(|&a| [(a, (a.0, a.1 + 1)), (a, (a.0 + 1, a.1))]);
    let mut edges: Vec<_> = edges.filter(|(_, b)| open.contains(b)).collect();
    case.modulus = few(rng, &MODULI, 1).pop();
    if !case.is_sequence() {
        case.walls = few(rng, &edges, 1 + edges.len() / 8);
        edges.retain(|edge| !case.walls.contains(edge));
    }
    if family == Family::Cuts {
        return case;
    }
    if family != Family::Goishi {
        case.via = few(rng, &open, 3);
    }
    case.cells = range(rng, open.len() as u64);
    case.steps = range(rng, open.len() as u64);
    case.by = few(rng, &[Measure::Cells, Measure::Steps], 1).pop();
    if family == Family::Goishi {
        (case.from, case.to) = (few(rng, &open, 1).pop(), few(rng, &open, 1).pop());
        return case;
    }
    if matches!(family, Family::Paths | Family::Tours | Family::Locks) {
        case.from = rng.choice(open.iter().copied()).filter(|_| rng.usize(..5) < 3);
        case.to = rng.choice(open.iter().copied()).filter(|_| rng.usize(..5) < 3);
    }
    if matches!(family, Family::Tours | Family::ClosedTours) && rng.bool() {
        let most = if rng.bool() { 3 } else { open.len() };
        let count = rng.usize(..=most);
        case.optional = rng.choose_multiple(open.iter().copied(), count);
    }
    if family == Family::Locks {
        case.octagonal = rng.bool();
    } else {
        case.used = few(rng, &edges, 3);
        case.directed = rng.usize(..4) == 0;
    }
    case
}

/// A case whose constraints are closed under some rotations and reflections.
pub fn symmetric_case(rng: &mut Rng, family: Family, most_cells: i64) -> Case {
    let side = rng.i64(1..=most_cells.isqrt());
    let sides = if rng.bool() { side..=side } else { 1..=7 };
    let mut case = case(rng, family, sides, most_cells);
    let (size, turns) = ((case.rows, case.cols), if case.rows == case.cols { 8 } else { 4 });
    let chosen = [rng.usize(..turns), rng.usize(..turns)];
    for chosen in chosen.repeat(3) {
        let moved = case.moved(size, |spot| turn(chosen, size, spot));
        case.blocked.extend(moved.blocked);
        case.via.extend(moved.via);
        case.optional.extend(moved.optional);
        case.walls.extend(moved.walls);
        case.used.extend(moved.used);
    }
    if rng.bool() {
        case.to = case.from.map(|from| turn(chosen[0], size, from));
    }
    let is_open = |spot: &Spot| !case.blocked.contains(spot);
    (case.from, case.to) = (case.from.filter(is_open), case.to.filter(is_open));
    for spots in [&mut case.via, &mut case.optional] {
        *spots = Vec::from_iter(BTreeSet::from_iter(spots.iter().copied().filter(is_open)));
    }
    for edges in [&mut case.walls, &mut case.used] {
        let kept = edges.iter().filter(|(a, b)| is_open(a) && is_open(b));
        *edges = Vec::from_iter(BTreeSet::from_iter(kept.map(|&(a, b)| (a.min(b), a.max(b)))));
    }
    case.used.retain(|edge| !case.walls.contains(edge));
    case.blocked = BTreeSet::from_iter(case.blocked).into_iter().collect();
    case
}
