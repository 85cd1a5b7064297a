//! The algebra of sets against plain sets of masks, and the file of a saved set.

use fastrand::Rng;
use gridcount::{Board, Cell, ErrorKind, Family, Goal, Options, Question, Set};

use crate::networks::Laid;
use crate::support::network_twin::{Masks, Net};
use crate::support::{corners, on, rng, total};

fn set(question: &Question) -> Set {
    gridcount::set(question, &Options::default()).unwrap()
}

/// The solutions of a question, or any few sets of edges.
fn random_set(rng: &mut Rng, laid: &Laid) -> (Set, Masks) {
    let wanted = laid.wanted(rng);
    let solutions = set(&laid.question(&wanted));
    if rng.bool() {
        return (solutions, laid.net.solutions(&wanted));
    }
    let masks =
        Masks::from_iter((0..rng.usize(..6).pow(2)).map(|_| rng.u32(laid.net.all()) & rng.u32(..)));
    let edges = |mask: &u32| {
        let held = laid.net.edges.iter().zip(0..).filter(|own| mask >> own.1 & 1 == 1);
        held.map(|(&(a, b), _): (_, u32)| [laid.cell(a), laid.cell(b)]).collect()
    };
    (solutions.with_members(&Vec::from_iter(masks.iter().map(edges))).unwrap(), masks)
}

#[test]
fn each_operation_agrees_with_its_definition() {
    let (rng, options) = (&mut rng(74), &Options::default());
    for _ in 0..200 {
        let is_directed = rng.usize(..3) == 0;
        let laid = Laid::graph(Net::random(rng, is_directed, 8));
        let ((f, a), (g, b)) = (random_set(rng, &laid), random_set(rng, &laid));
        let those = |keep: &dyn Fn(u32) -> bool| {
            Masks::from_iter(a.iter().copied().filter(|&own| keep(own)))
        };
        let pairs = |make: fn(u32, u32) -> u32| {
            Masks::from_iter(a.iter().flat_map(|&x| b.iter().map(move |&y| make(x, y))))
        };
        let all = laid.net.all();
        let results = [
            ("union", f.union(&g, options), &a | &b),
            ("intersection", f.intersection(&g, options), &a & &b),
            ("difference", f.difference(&g, options), &a - &b),
            ("symmetric difference", f.symmetric_difference(&g, options), &a ^ &b),
            ("including", f.including(&g, options), those(&|x| b.iter().any(|&y| x & y == y))),
            ("excluding", f.excluding(&g, options), those(&|x| b.iter().all(|&y| x & y != y))),
            ("included", f.included(&g, options), those(&|x| b.iter().any(|&y| x & y == x))),
            ("join", f.join(&g, options), pairs(|x, y| x | y)),
            ("meet", f.meet(&g, options), pairs(|x, y| x & y)),
            ("minimal", f.minimal(options), those(&|x| a.iter().all(|&y| y == x || x & y != y))),
            ("maximal", f.maximal(options), those(&|x| a.iter().all(|&y| y == x || x & y != x))),
            (
                "blocking",
                f.blocking(options),
                all.clone().filter(|x| a.iter().all(|y| x & y != 0)).collect(),
            ),
            ("complement", f.complement(options), a.iter().map(|x| x ^ (all.end - 1)).collect()),
            ("others", f.others(options), all.clone().filter(|x| !a.contains(x)).collect()),
            ("saved", Set::from_bytes(&f.to_bytes()), a.clone()),
        ];
        for (name, result, masks) in results {
            let (result, case) =
                (result.unwrap(), format!("{name} of {a:?} and {b:?} on {:?}", laid.net));
            assert_eq!(result.count().to_u64(), Some(masks.len() as u64), "{case}");
            assert_eq!(Masks::from_iter(laid.listed(&result.question())), masks, "{case}");
        }
        let wanted = laid.wanted(rng);
        let narrowed = laid.question(&wanted).within(f.union(&g, options).unwrap()).except(g);
        let (left, case) = (
            &laid.net.solutions(&wanted) & &(&a - &b),
            format!("{wanted:?} in {a:?}, not {b:?}, on {:?}", laid.net),
        );
        assert_eq!(total(&narrowed), left.len().to_string(), "{case}");
        assert_eq!(Masks::from_iter(laid.listed(&narrowed)), left, "{case}");
        assert_eq!(
            gridcount::solve(&narrowed, options).unwrap().is_unique(),
            left.len() == 1,
            "{case}"
        );
        let best = gridcount::best(&narrowed, Goal::Max, options)
            .unwrap()
            .map(|own| own.weight().to_string());
        assert_eq!(
            best,
            left.iter().map(|own| own.count_ones()).max().map(|own| own.to_string()),
            "{case}"
        );
    }
}

#[test]
fn a_graph_is_the_same_board_in_any_order() {
    let (rng, options) = (&mut rng(75), &Options::default());
    for _ in 0..50 {
        let mut edges = Vec::from_iter(
            Net::random(rng, false, 14).edges.iter().map(|(a, b)| (a.to_string(), b.to_string())),
        );
        let [first, second] = [Family::Forests, Family::Matchings].map(|family| {
            rng.shuffle(&mut edges);
            set(&Question::new(family, Board::from_edges([], edges.clone()).unwrap()))
        });
        assert_eq!(
            first.intersection(&second, options).unwrap().count(),
            second.count(),
            "{edges:?}"
        );
        assert_eq!(second.union(&first, options).unwrap().count(), first.count(), "{edges:?}");
    }
}

#[test]
fn sets_of_cells_have_the_algebra_too() {
    let options = &Options::default();
    let (apart, dominating) =
        (set(&on(Family::IndependentSets, "4x4")), set(&on(Family::DominatingSets, "4x4")));
    // OEIS A197048.
    for maximal in [apart.maximal(options), apart.intersection(&dominating, options)] {
        assert_eq!(total(&maximal.unwrap().question()), "42");
    }
}

#[test]
fn a_deep_set_needs_no_deep_stack() {
    let long = set(&on(Family::Matchings, "1x30000").steps(..=1));
    assert_eq!(long.maximal(&Options::default()).unwrap().count().to_u64(), Some(29_999));
}

#[test]
fn sets_that_do_not_fit_are_refused() {
    let (options, paths) = (&Options::default(), set(&corners(Family::Paths, "3x3")));
    let refusals = [
        (paths.union(&set(&corners(Family::Paths, "3x4")), options), "different board"),
        (paths.union(&set(&on(Family::Regions, "3x3")), options), "cells"),
        (gridcount::set(&on(Family::Locks, "3x3"), options), "no sets of edges"),
    ];
    for (result, cause) in refusals {
        assert!(
            result.as_ref().is_err_and(|error| error.to_string().contains(cause)),
            "{result:?}"
        );
    }
    let large = set(&corners(Family::Paths, "8x8"));
    assert_eq!(
        large.join(&large, &Options::default().memory(30_000_000)).unwrap_err().kind(),
        ErrorKind::OverBudget
    );
}

#[test]
fn the_sets_of_version_1_open() {
    let read = |name: &str| {
        Set::from_bytes(&std::fs::read(format!("tests/fixtures/set-v1-{name}.set")).unwrap())
            .unwrap()
    };
    let grid = corners(Family::Paths, "4x5");
    let through = total(&grid.clone().via(Cell::new(1, 3)));
    assert_eq!(
        [total(&read("grid").question()), total(&grid.within(read("grid")))],
        [through.as_str(); 2]
    );
    // The Hamiltonian cycles of the 4-cube (A066037).
    assert_eq!(total(&read("box").question()), "1344");
    let lightest =
        gridcount::best(&read("arcs").question(), Goal::Min, &Options::default()).unwrap().unwrap();
    assert_eq!(
        (lightest.weight().to_string().as_str(), lightest.solution().to_string().as_str()),
        ("3.5", "a > b > a")
    );
    assert_eq!(total(&on(Family::Regions, "3x3").except(read("cells"))), "217");
}

#[test]
fn a_damaged_set_is_refused() {
    let bytes = set(&corners(Family::Paths, "3x3")).to_bytes();
    let problem = |bytes: &[u8]| Set::from_bytes(bytes).unwrap_err().to_string();
    for at in 16..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 1;
        assert!(problem(&changed).contains("damaged") && problem(&bytes[..at]).contains("damaged"));
    }
    assert!(
        problem(b"a b\n").contains("no saved set")
            && problem(b"gridcount-set 2\n").contains("later gridcount")
    );
}
