//! The verbs that show solutions agree with the brute force, by diagram and by search.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::listing::{self, Found, found};
use crate::support::{Case, Spot, brute, on, random, rng, spot};
use fastrand::Rng;
use gridcount::Family::{ClosedTours, Cuts, Cycles, Goishi, Locks, Paths, Tours};
use gridcount::{
    Board, Cell, Family, Goal, Measure, Natural, Options, Question, Solution, Weights,
};

const FAMILIES: [Family; 7] = [Paths, Tours, Cycles, ClosedTours, Cuts, Locks, Goishi];

/// No diagram fits this budget, so `list` and `solve` must search.
fn searching() -> Options {
    Options::default().memory(1)
}

fn most_cells(family: Family) -> i64 {
    match family {
        Locks => 6,
        Cuts | Paths => 12,
        _ => 20,
    }
}

fn plain(case: Case) -> Case {
    Case { by: None, modulus: None, ..case }
}

/// Checks random cases of every family, each with its solutions in order.
fn for_random_cases(test: u64, cases: usize, mut check: impl FnMut(&Case, Vec<Found>, &mut Rng)) {
    let mut rng = rng(test);
    for family in FAMILIES {
        let mut solvable = 0;
        for _ in 0..cases {
            let case = plain(random::case(&mut rng, family, 1..=6, most_cells(family)));
            let all = listing::all(&case);
            solvable += usize::from(!all.is_empty());
            check(&case, all, &mut rng);
        }
        assert!(solvable > cases / 12, "only {solvable} of {cases} {family} cases had a solution");
    }
}

fn listed(
    question: &Question,
    skip: usize,
    options: &Options,
) -> impl Iterator<Item = Found> + use<> {
    let list = gridcount::list(question, skip as u64, options).unwrap();
    list.zip(skip as u64..).map(|(solution, index)| {
        let solution = solution.unwrap();
        assert_eq!(solution.index(), Some(&index.into()));
        found(&solution)
    })
}

fn number(natural: &Natural) -> usize {
    natural.to_u64().unwrap() as usize
}

#[test]
fn the_list_is_the_brute_forces_in_the_documented_order() {
    for_random_cases(1, 250, |case, all, rng| {
        for (way, options) in [("diagram", Options::default()), ("search", searching())] {
            let list: Vec<_> = listed(&case.question(), 0, &options).collect();
            assert_eq!(list, all, "{case:?} by {way}");
            let skip = rng.usize(..=all.len() + 1);
            let next = listed(&case.question(), skip, &options).next();
            assert_eq!(next.as_ref(), all.get(skip), "{case:?} --skip {skip} by {way}");
        }
    });
}

#[test]
fn a_search_lists_what_a_diagram_lists_beyond_the_brute_force() {
    let mut rng = rng(2);
    for family in [Paths, Tours, Cycles, ClosedTours, Cuts] {
        for _ in 0..60 {
            let case = plain(random::case(&mut rng, family, 4..=7, 42));
            let first =
                |options| listed(&case.question(), 0, &options).take(40).collect::<Vec<_>>();
            assert_eq!(first(searching()), first(Options::default()), "{case:?}");
        }
    }
}

#[test]
fn a_long_list_goes_on_unbroken_when_the_diagram_takes_over() {
    let (question, options) = (on(Cycles, "12x12"), Options::default());
    let mut list = gridcount::list(&question, 0, &options).unwrap();
    assert!(list.may_pause());
    let stored = gridcount::solutions(&question, &options).unwrap().starting_at(0).unwrap();
    for expected in stored.take(20_000) {
        assert_eq!(list.next().unwrap().unwrap().to_json(), expected.unwrap().to_json());
    }
    assert!(!list.may_pause());
}

#[test]
fn rank_inverts_the_list_from_json_and_from_drawings() {
    for_random_cases(3, 120, |case, all, rng| {
        let question = case.question();
        let solutions = gridcount::solutions(&question, &Options::default()).unwrap();
        assert_eq!(number(solutions.count()), all.len(), "{case:?}");
        assert_eq!(solutions.get(all.len() as u64), Ok(None), "{case:?}");
        for index in rng.choose_multiple(0..all.len(), 12) {
            let solution = solutions.get(index as u64).unwrap().unwrap();
            assert_eq!(found(&solution), all[index], "{case:?}");
            let drawn = (case.family == Cuts).then(|| solution.to_string());
            for text in drawn.into_iter().chain([solution.to_json()]) {
                let read = Solution::read(&question, &text).unwrap();
                assert_eq!(number(&solutions.rank(&read[0]).unwrap()), index, "{case:?}\n{text}");
            }
        }
    });
}

#[test]
fn rank_takes_just_the_solutions_among_those_of_a_looser_question() {
    for_random_cases(4, 60, |case, all, rng| {
        let family = match case.family {
            Tours => Paths,
            ClosedTours => Cycles,
            family => family,
        };
        let mut looser = Case::new(family, case.rows, case.cols);
        if family == Goishi {
            (looser.blocked, looser.reversal) = (case.blocked.clone(), true);
        }
        let looser = looser.question();
        let solutions = gridcount::solutions(&case.question(), &Options::default()).unwrap();
        let key = |found: &Found| (BTreeSet::from_iter(found.clone()), listing::edges(case, found));
        let others = gridcount::solutions(&looser, &Options::default()).unwrap();
        for other in others.sample(rng.u64(..)).take(20) {
            let own = found(&other);
            let is_same = |found: &Found| match family {
                Locks | Goishi | Cuts => *found == own,
                _ => key(found) == key(&own),
            };
            let expected = all.iter().any(is_same) && (family != Cuts || case.blocked.is_empty());
            assert_eq!(solutions.rank(&other).is_ok(), expected, "{case:?} {other:?}");
        }
    });
}

#[test]
fn solve_knows_none_from_one_from_many() {
    for_random_cases(5, 300, |case, all, _| {
        for options in [Options::default(), searching()] {
            let solved = gridcount::solve(&case.question(), &options).unwrap();
            let shown: BTreeSet<_> =
                solved.solution().into_iter().chain(solved.other()).map(found).collect();
            assert_eq!(shown.len(), all.len().min(2), "{case:?}");
            assert!(shown.iter().all(|found| all.contains(found)), "{case:?}");
            assert_eq!(solved.is_unique(), all.len() == 1, "{case:?}");
            assert_eq!(solved.reason().is_some(), all.is_empty(), "{case:?}");
            assert_eq!(solved.difference().is_some(), all.len() > 1, "{case:?}");
        }
    });
}

#[test]
fn solve_agrees_with_count_on_crowded_boards() {
    let mut rng = rng(6);
    for family in [Paths, Tours, Cycles, ClosedTours].repeat(150) {
        let mut case = plain(random::case(&mut rng, family, 5..=8, 64));
        let open = brute::open(&case);
        let edges = open.iter().flat_map(|&a| [(a, (a.0, a.1 + 1)), (a, (a.0 + 1, a.1))]);
        let free = edges.filter(|edge| open.contains(&edge.1) && !case.used.contains(edge));
        let walls = rng.usize(..open.len() / 4);
        case.walls = rng.choose_multiple(free, walls);
        let count = gridcount::count(&case.question(), &Options::default()).unwrap();
        let solved = gridcount::solve(&case.question(), &searching()).unwrap();
        let shown = solved.solution().into_iter().chain(solved.other()).count();
        assert_eq!(shown as u128, count.total().to_u128().unwrap().min(2), "{case:?}");
    }
}

#[test]
fn solve_gives_the_simple_reasons() {
    let reason = |family, map: &str| {
        let question = Question::new(family, Board::from_map(map, &Default::default()).unwrap());
        gridcount::solve(&question, &Options::default()).unwrap().reason().unwrap().to_owned()
    };
    for (family, map, expected) in [
        (ClosedTours, "...\n...\n...", "has 5 black and 4 white"),
        (Tours, "S...\n....\n....\n...E", "two black ends has one more black"),
        (Tours, "...#.\n...##\n.....", "0,4 is cut off"),
        (ClosedTours, "..#.\n....\n....", "0,3 is a dead end"),
        (Tours, ".#.#.\n.....\n.....", "0,0 and 0,2 and 0,4 are dead ends"),
        (ClosedTours, "..#..\n.....\n#####", "bottleneck"),
        (Paths, "S.#..\nE...!", "1,3 is a bottleneck"),
        (Paths, "S#.\n#..", "0,0 is cut off"),
        (Cycles, "...\n.#.", "no loop"),
        (Cuts, ".#.#.", "3 pieces"),
    ] {
        assert!(reason(family, map).contains(expected), "{map}\n{}", reason(family, map));
    }
}

#[test]
fn large_boards_need_no_diagram() {
    let (options, with_hole) = (Options::default(), on(Tours, "51x51").block(Cell::new(7, 9)));
    for question in [on(Tours, "50x50"), on(ClosedTours, "50x50"), with_hole, on(Cuts, "50x50")] {
        let solved = gridcount::solve(&question, &options).unwrap();
        assert_ne!(solved.solution(), solved.other());
        for solution in [solved.solution(), solved.other()].map(Option::unwrap) {
            assert_eq!(Solution::read(&question, solution.to_json()), Ok(vec![solution.clone()]));
        }
    }
    let across = on(Paths, "30x30").start(Cell::TOP_LEFT).end(Cell::BOTTOM_RIGHT);
    let shortest = gridcount::best(&across, Goal::Min, &options).unwrap().unwrap();
    // 58 choose 29.
    assert_eq!(shortest.count().to_u64(), Some(30_067_266_499_541_040));
    let cycles: Vec<_> = listed(&on(Cycles, "50x50"), 0, &options).take(5).collect();
    assert_eq!(cycles[0], [(48, 48), (48, 49), (49, 49), (49, 48)]);
    assert_eq!(BTreeSet::from_iter(cycles).len(), 5);
}

#[test]
fn heat_maps_count_what_is_listed() {
    for_random_cases(7, 120, |case, all, _| {
        let map = gridcount::heatmap(&case.question(), &Options::default()).unwrap();
        assert_eq!(number(map.count()), all.len(), "{case:?}");
        let holding =
            |cell| all.iter().filter(|found| case.family == Cuts || found.contains(&cell)).count();
        let expected: Vec<_> =
            brute::open(case).into_iter().map(|cell| (cell, holding(cell))).collect();
        let cells: Vec<_> = map.cells().map(|(cell, count)| (spot(cell), number(count))).collect();
        assert_eq!(cells, expected, "{case:?}");
        let mut expected = BTreeMap::new();
        for edge in all.iter().flat_map(|found| listing::edges(case, found)) {
            *expected.entry(edge).or_insert(0) += 1;
        }
        let edges = map.edges().map(|([a, b], count)| ((spot(a), spot(b)), number(count)));
        assert_eq!(BTreeMap::from_iter(edges.filter(|edge| edge.1 > 0)), expected, "{case:?}");
        assert!(map.to_svg().ends_with("</svg>\n") && map.to_string().starts_with("solutions"));
    });
}

#[test]
fn best_finds_the_extreme_weights_and_their_ties() {
    let cell = |(row, col): Spot| Cell::new(row, col);
    for_random_cases(8, 120, |case, all, rng| {
        let (open, mut weights, mut given) =
            (brute::open(case), Weights::default(), BTreeMap::new());
        let scale = if rng.bool() { 1 } else { i64::MAX / 3 };
        for (a, b) in open.iter().flat_map(|&a| open.iter().map(move |&b| (a, b))) {
            let weight = rng.i64(-3..=3) * scale;
            weights = match case.family {
                family if a == b && family != Cuts => weights.cell(cell(a), weight),
                Goishi if a < b && (a.0 == b.0 || a.1 == b.1) => {
                    weights.edge(cell(a), cell(b), weight)
                }
                family if a < b && (family == Locks || brute::joined(case, a, b)) => {
                    weights.edge(cell(b), cell(a), weight)
                }
                _ => continue,
            };
            given.insert((a, b), i128::from(weight));
        }
        let is_weighted = rng.usize(..3) > 0;
        let weigh = |found: &Found| {
            let (edges, cells) = (listing::edges(case, found), found.iter().map(|&at| (at, at)));
            let parts = edges.iter().copied().chain(cells);
            let weight = parts.filter_map(|part| given.get(&part)).sum();
            if is_weighted { weight } else { edges.len() as i128 }
        };
        let question = if is_weighted { case.question().weights(weights) } else { case.question() };
        let all_weights: Vec<i128> = all.iter().map(weigh).collect();
        let (min, max) = (all_weights.iter().min(), all_weights.iter().max());
        for (goal, extreme) in [(Goal::Min, min), (Goal::Max, max)] {
            let best = gridcount::best(&question, goal, &Options::default()).unwrap();
            let weight = best.as_ref().map(|best| best.weight().to_string());
            assert_eq!(weight, extreme.map(i128::to_string), "{case:?}");
            let Some((best, extreme)) = best.zip(extreme) else { continue };
            let ties = all_weights.iter().filter(|&own| own == extreme).count();
            assert_eq!(number(best.count()), ties, "{case:?}");
            let shown = found(best.solution());
            assert!(all.contains(&shown) && weigh(&shown) == *extreme, "{case:?}");
        }
    });
}

#[test]
fn classes_are_those_of_canonical_forms() {
    let mut rng = rng(9);
    for family in FAMILIES.repeat(200) {
        let case = random::symmetric_case(&mut rng, family, most_cells(family).min(16));
        let leaders = listing::leaders(&case);
        let count = gridcount::count(&case.question().up_to_symmetry(), &Options::default());
        let count = count.unwrap_or_else(|error| panic!("{case:?}: {error}"));
        let reduced = |count: usize| count as u128 % case.modulus.unwrap_or(u128::MAX);
        assert_eq!(count.total().to_u128(), Some(reduced(leaders.len())), "{case:?}");
        for (size, count) in count.by().unwrap_or_default() {
            let size_of = |found: &Found| match case.by {
                Some(Measure::Steps) => listing::edges(&case, found).len(),
                _ => found.len(),
            };
            let expected = leaders.iter().filter(|found| size_of(found) as u64 == *size).count();
            assert_eq!(count.to_u128(), Some(reduced(expected)), "{case:?}");
        }
        let question = plain(case.clone()).question().up_to_symmetry();
        for options in [Options::default(), searching()] {
            assert_eq!(listed(&question, 0, &options).collect::<Vec<_>>(), leaders, "{case:?}");
        }
    }
}

#[test]
fn any_member_ranks_as_its_class() {
    let (case, options) = (Case::new(Paths, 4, 4), Options::default());
    let (all, leaders) = (listing::all(&case), listing::leaders(&case));
    let keys = listing::canonical(&case, &all);
    let classes = gridcount::solutions(&case.question().up_to_symmetry(), &options).unwrap();
    assert!(leaders.len() > 1500, "the walk should pass a milestone");
    for member in gridcount::solutions(&case.question(), &options).unwrap().sample(1).take(100) {
        let class = classes.rank(&member).unwrap();
        let leader = found(&classes.get(class.clone()).unwrap().unwrap());
        assert_eq!(leader, leaders[number(&class)]);
        let place = all.iter().position(|found| *found == leader).unwrap();
        assert!(keys[place] == keys[number(member.index().unwrap())]);
    }
}

#[test]
fn samples_pass_a_chi_square_test() {
    const DRAWS_EACH: usize = 60;
    let corners = Case { from: Some((0, 0)), to: Some((3, 3)), ..Case::new(Paths, 4, 4) };
    let directed = Case { directed: true, ..Case::new(Cycles, 4, 4) };
    let locks = Case { cells: (None, Some(3)), ..Case::new(Locks, 3, 3) };
    for case in [corners, directed, locks, Case::new(Tours, 4, 4), Case::new(Cuts, 4, 4)] {
        let both = [
            (case.question(), listing::all(&case)),
            (case.question().up_to_symmetry(), listing::leaders(&case)),
        ];
        for (question, all) in both {
            let mut tally: BTreeMap<Found, f64> =
                all.iter().map(|found| (found.clone(), 0.0)).collect();
            let solutions = gridcount::solutions(&question, &Options::default()).unwrap();
            for sample in solutions.sample(2026).take(DRAWS_EACH * all.len()) {
                *tally.get_mut(&found(&sample)).unwrap() += 1.0;
            }
            let (mean, freedom) = (DRAWS_EACH as f64, all.len() as f64 - 1.0);
            let chi_square: f64 = tally.values().map(|seen| (seen - mean).powi(2) / mean).sum();
            let deviations = (chi_square - freedom) / (2.0 * freedom).sqrt();
            assert!(
                deviations.abs() < 4.0,
                "{case:?}: {chi_square} for {freedom} degrees of freedom"
            );
        }
    }
}

#[test]
fn samples_of_a_count_past_64_bits_are_spread_and_rank_back() {
    let question = on(Paths, "10x10");
    let draws = |threads| {
        let solutions =
            gridcount::solutions(&question, &Options::default().threads(threads)).unwrap();
        (solutions.sample(7).take(1000).collect::<Vec<_>>(), solutions)
    };
    let (samples, solutions) = draws(1);
    assert_eq!(samples, draws(3).0);
    let (tenth, mut tally) = (solutions.count().to_u128().unwrap().div_ceil(10), [0; 10]);
    assert!(tenth > 1 << 64);
    for sample in &samples {
        assert_eq!(solutions.rank(sample).ok().as_ref(), sample.index());
        tally[(sample.index().unwrap().to_u128().unwrap() / tenth) as usize] += 1;
    }
    assert!(tally.iter().all(|seen| (65..135).contains(seen)), "{tally:?}");
}

#[test]
fn a_seed_means_the_documented_stream() {
    // The first words of ChaCha8 under a key of zeros, from Strombergson's published test vectors.
    let words = [0xd640_5f89_2fef_003e_u64, 0xa1a5_091f_e8b8_5b7f, 0x3b7f_9ace_c30e_842c];
    let solutions = gridcount::solutions(&on(Locks, "4x4"), &Options::default()).unwrap();
    let total = solutions.count().to_u64().unwrap();
    let masked = words.map(|word| word % total.next_power_of_two());
    let expected: Vec<u64> = masked.into_iter().filter(|&index| index < total).collect();
    let drawn = solutions.sample(0).map(|sample| sample.index().unwrap().to_u64().unwrap());
    assert!(!expected.is_empty());
    assert_eq!(drawn.take(expected.len()).collect::<Vec<_>>(), expected);
}
