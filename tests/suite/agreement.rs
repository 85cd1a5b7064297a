//! Every engine agrees with the brute force on small boards, and with the others beyond its reach.

use crate::support::{Case, brute, forcing, plain_locks, random, rng};
use fastrand::Rng;
use gridcount::Family::{ClosedTours, Cuts, Cycles, Goishi, Locks, Paths, Tours};
use gridcount::{Count, Engine, ErrorKind, Family, Measure, Options};

const ROUTES: [Family; 4] = [Paths, Tours, Cycles, ClosedTours];

/// The answer, which must be the same from the planner's choice and every engine that applies.
fn agreed(case: &Case) -> Count {
    let count = |options: Options| gridcount::count(&case.question(), &options.memory(1 << 32));
    let answer = count(Options::default()).unwrap_or_else(|error| panic!("{case:?}: {error}"));
    let engines = match case.family {
        Locks | Goishi => &[Engine::Subset][..],
        _ => &[Engine::Lattice, Engine::Frontier],
    };
    for &engine in engines {
        let irregular = case.blocked.len() + case.walls.len() > 0;
        match count(forcing(engine)) {
            Err(error) if (case.family, engine) == (Cuts, Engine::Lattice) && irregular => {
                assert_eq!(error.kind(), ErrorKind::BadInput, "{case:?}");
            }
            forced => assert_eq!(forced.as_ref(), Ok(&answer), "{case:?} --engine {engine}"),
        }
    }
    answer
}

fn total(case: &Case) -> u128 {
    agreed(case).total().to_u128().unwrap()
}

/// Checks a case against the brute force, and says whether it has a solution.
fn check(case: &Case) -> bool {
    let (answer, twin) = (agreed(case), brute::count(case));
    let reduced = |count: u64| u128::from(count) % case.modulus.unwrap_or(u128::MAX);
    assert_eq!(answer.total().to_u128(), Some(reduced(twin.values().sum())), "{case:?}");
    let is_open = !matches!(case.family, Cycles | ClosedTours);
    let expected = case.by.map(|by| {
        let size = |cells: usize| cells as u64 - u64::from(by == Measure::Steps && is_open);
        twin.iter().map(|(&cells, &count)| (size(cells), reduced(count))).collect::<Vec<_>>()
    });
    let found = answer.by().map(|by| by.iter().map(|(k, n)| (*k, n.to_u128().unwrap())).collect());
    assert_eq!(found, expected, "{case:?}");
    !twin.is_empty()
}

fn check_random(family: Family, cases: usize, mut case: impl FnMut(&mut Rng) -> Case) {
    let mut rng = rng(family as u64);
    let solvable = (0..cases).filter(|_| check(&case(&mut rng))).count();
    assert!(solvable > cases / 10, "only {solvable} of {cases} {family} cases had a solution");
}

#[test]
fn random_routes_match_the_brute_force() {
    for family in ROUTES {
        check_random(family, 500, |rng| random::case(rng, family, 1..=7, 16));
        check_random(family, 500, |rng| random::case(rng, family, 3..=6, 20));
    }
}

#[test]
fn random_cuts_match_the_brute_force() {
    check_random(Cuts, 600, |rng| random::case(rng, Cuts, 1..=7, 15));
}

#[test]
fn random_locks_match_the_brute_force() {
    check_random(Locks, 300, |rng| random::case(rng, Locks, 1..=8, 8));
    // Larger boards have strokes on which the two passing rules differ.
    let short = |case| Case { cells: (None, Some(4)), ..case };
    check_random(Locks, 100, |rng| short(random::case(rng, Locks, 3..=6, 20)));
}

/// From 14 dots on, entries are wider.
#[test]
#[ignore = "slow"]
fn long_locks_match_a_plain_table() {
    for (rows, cols) in [(1, 15), (4, 4), (3, 6), (2, 11)] {
        let expected = plain_locks::count(rows, cols);
        assert_eq!(total(&Case::new(Locks, rows as i64, cols as i64)), expected, "{rows}x{cols}");
    }
}

/// A fixed dot leaves a lock some of its symmetries, or none.
#[test]
fn locks_from_each_dot_add_up() {
    let (case, spots) = (Case::new(Locks, 3, 5), (0..15).map(|at| Some((at / 5, at % 5))));
    assert_eq!(spots.map(|from| total(&Case { from, ..case.clone() })).sum::<u128>(), total(&case));
}

#[test]
fn locks_with_more_dots_than_a_word_has_bits() {
    for (rows, cols, most) in [(5, 14, 3), (12, 12, 2)] {
        assert!(check(&Case { cells: (None, Some(most)), ..Case::new(Locks, rows, cols) }));
    }
}

#[test]
fn every_blocking_of_3x4_matches_the_brute_force() {
    for holes in 0..1 << 12 {
        let (blocked, open): (Vec<_>, Vec<_>) = (0..12)
            .map(|at| (at / 4, at % 4))
            .partition(|(row, col)| holes >> (4 * row + col) & 1 == 1);
        let case = |family| Case { blocked: blocked.clone(), ..Case::new(family, 3, 4) };
        for family in [Paths, Tours, Cycles, ClosedTours, Cuts] {
            check(&case(family));
        }
        let (from, to) = (open.get(holes % 3).copied(), open.last().copied());
        check(&Case { from, to, ..case(Paths) });
        check(&Case { from, to, ..case(Tours) });
        check(&Case { cells: (None, (open.len() > 6).then_some(4)), ..case(Locks) });
    }
}

#[test]
#[ignore = "slow"]
fn every_pair_of_ends_matches_the_brute_force() {
    let spot = |at: i64| (at < 16).then_some((at / 4, at % 4));
    for (from, to) in (0..17).flat_map(|from| (0..17).map(move |to| (spot(from), spot(to)))) {
        for family in [Paths, Tours] {
            check(&Case { from, to, by: Some(Measure::Steps), ..Case::new(family, 4, 4) });
        }
    }
}

/// From eight columns on, a row takes several passes and a pass has several tiles.
#[test]
fn engines_agree_on_wide_boards() {
    let mut rng = rng(10);
    for family in [Paths, Tours, Cycles, ClosedTours, Cuts] {
        for _ in 0..30 {
            let case = random::case(&mut rng, family, 8..=10, 90);
            agreed(&Case { by: None, cells: (None, None), steps: (None, None), ..case });
        }
    }
}

#[test]
fn engines_agree_on_sizes() {
    let mut rng = rng(11);
    for family in ROUTES {
        for _ in 0..40 {
            let case = random::case(&mut rng, family, 5..=8, 49);
            agreed(&Case { by: Some(Measure::Cells), ..case.clone() });
            agreed(&Case { cells: (None, Some(rng.u64(4..20))), ..case });
        }
    }
}

#[test]
fn engines_agree_on_counts_of_many_limbs() {
    let mut rng = rng(12);
    for family in [Paths, Tours, Cycles, ClosedTours, Cuts] {
        for _ in 0..6 {
            let case = random::case(&mut rng, family, 4..=6, 36);
            agreed(&Case { rows: 150, by: None, cells: (None, None), steps: (None, None), ..case });
        }
    }
}

#[test]
fn turning_or_mirroring_keeps_a_count() {
    let mut rng = rng(13);
    for family in [Paths, Tours, Cycles, ClosedTours, Cuts, Locks] {
        for _ in 0..30 {
            let case = random::case(&mut rng, family, 2..=8, if family == Locks { 14 } else { 42 });
            let (rows, cols, answer) = (case.rows, case.cols, agreed(&case));
            let transposed = case.moved((cols, rows), |(row, col)| (col, row));
            let mirrored = case.moved((rows, cols), |(row, col)| (row, cols - 1 - col));
            assert_eq!(agreed(&transposed), answer, "{case:?}");
            assert_eq!(agreed(&mirrored), answer, "{case:?}");
        }
    }
}

#[test]
fn routes_with_and_without_an_edge_add_up() {
    let mut rng = rng(14);
    for family in ROUTES {
        for _ in 0..10 {
            let case = Case::new(family, 6, 8);
            let (row, col) = (rng.i64(0..5), rng.i64(0..7));
            let edge = vec![((row, col), if rng.bool() { (row + 1, col) } else { (row, col + 1) })];
            let with = total(&Case { used: edge.clone(), ..case.clone() });
            let without = total(&Case { walls: edge.clone(), ..case.clone() });
            assert_eq!(with + without, total(&case), "{case:?} at {edge:?}");
        }
    }
}

/// Short routes on wide boards reach each of the frontier's larger packings.
#[test]
fn four_cycles_on_wide_boards_are_the_faces() {
    for side in [15, 26, 40, 70] {
        let question = Case { cells: (None, Some(4)), ..Case::new(Cycles, side, side) }.question();
        let answer = gridcount::count(&question, &forcing(Engine::Frontier));
        assert_eq!(answer.unwrap().total().to_u64(), Some((side as u64 - 1).pow(2)));
    }
}

#[test]
fn threads_do_not_change_a_count() {
    let inner_ends = Case { from: Some((3, 4)), to: Some((8, 8)), ..Case::new(Tours, 12, 12) };
    let by_size = Case { by: Some(Measure::Cells), ..Case::new(Cycles, 11, 11) };
    for case in [Case::new(Paths, 11, 11), inner_ends, by_size, Case::new(Locks, 3, 6)] {
        let on = |threads| gridcount::count(&case.question(), &Options::default().threads(threads));
        assert_eq!(on(1).unwrap(), on(5).unwrap(), "{case:?}");
    }
}

#[test]
fn a_frontier_in_shards_agrees_with_the_lattice() {
    let sizes = Case { by: Some(Measure::Cells), ..Case::new(Cycles, 9, 9) };
    let modular = Case { modulus: Some(1_000_000_007), ..Case::new(Tours, 11, 11) };
    for case in [Case::new(Paths, 10, 12), Case::new(Cuts, 11, 11), sizes, modular] {
        let by =
            |engine, threads| gridcount::count(&case.question(), &forcing(engine).threads(threads));
        let expected = by(Engine::Lattice, 2).unwrap();
        for threads in [1, 7] {
            assert_eq!(by(Engine::Frontier, threads).unwrap(), expected, "{case:?} on {threads}");
        }
    }
}

#[test]
fn random_goishi_boards_match_the_brute_force() {
    check_random(Goishi, 1500, |rng| random::case(rng, Goishi, 1..=6, 24));
}
