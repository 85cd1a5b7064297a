//! Every family and every verb agrees with a brute force, on graphs, with any moves and wraps.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::twins::{Ask, Found, edge};
use crate::support::{forcing, on, rng, total};
use fastrand::Rng;
use gridcount::Family::*;
use gridcount::{
    Board, Cell, Engine, ErrorKind, Family, Goal, Measure, Moves, Options, Question, Solution,
    Weights, Wrap,
};

const FAMILIES: [Family; 14] = [
    Paths,
    Tours,
    Cycles,
    ClosedTours,
    Cuts,
    LoopCovers,
    Regions,
    Trees,
    Forests,
    Matchings,
    Zip,
    Numbrix,
    Hidato,
    Numberlink,
];

/// No diagram fits the second, so `list` and `solve` must search.
fn both_ways() -> [Options; 2] {
    [Options::default(), Options::default().memory(1)]
}

fn for_random_cases(
    test: u64,
    cases: usize,
    is_symmetric: bool,
    mut check: impl FnMut(&Ask, BTreeSet<Found>, &mut Rng),
) {
    let mut rng = rng(test);
    for family in FAMILIES {
        let mut solvable = 0;
        for _ in 0..cases {
            let ask = Ask::random(&mut rng, family, is_symmetric);
            let all = ask.all();
            solvable += usize::from(!all.is_empty());
            check(&ask, all, &mut rng);
        }
        assert!(solvable > cases / 15, "only {solvable} of {cases} {family} cases had a solution");
    }
}

fn listed(ask: &Ask, question: &Question, options: &Options) -> Vec<Found> {
    let list =
        gridcount::list(question, 0, options).unwrap_or_else(|error| panic!("{ask:?}: {error}"));
    list.map(|solution| ask.found(&solution.unwrap())).collect()
}

/// Checks the total, and each measure that the family has.
fn check_counts(ask: &Ask, question: &Question, all: &[Found]) {
    let count = |question: Question| gridcount::count(&question, &Options::default());
    let whole = count(question.clone()).unwrap_or_else(|error| panic!("{ask:?}: {error}"));
    assert_eq!(whole.total().to_u64(), Some(all.len() as u64), "{ask:?}");
    let reduced = count(question.clone().modulo(3)).unwrap();
    assert_eq!(reduced.total().to_u64(), Some(all.len() as u64 % 3), "{ask:?}");
    let measures = match ask.family {
        Cuts | Zip | Numbrix | Hidato => &[][..],
        LoopCovers => &[Measure::Cells, Measure::Steps, Measure::Loops],
        _ => &[Measure::Cells, Measure::Steps],
    };
    for &measure in measures {
        let mut expected = BTreeMap::new();
        all.iter().for_each(|found| *expected.entry(found.size(measure)).or_insert(0) += 1);
        let by = count(question.clone().by(measure)).unwrap();
        let by = by.by().unwrap().iter().map(|(size, count)| (*size, count.to_u64().unwrap()));
        assert_eq!(BTreeMap::from_iter(by), expected, "{ask:?} --by {measure}");
    }
}

#[test]
fn counts_match() {
    for_random_cases(1, 300, false, |ask, all, _| {
        check_counts(ask, &ask.question(), &Vec::from_iter(all))
    });
}

#[test]
fn lists_match_and_rank_back() {
    for_random_cases(2, 120, false, |ask, all, rng| {
        let question = ask.question();
        let [stored, searched] = both_ways().map(|options| listed(ask, &question, &options));
        assert_eq!(stored, searched, "{ask:?}");
        assert_eq!((stored.len(), BTreeSet::from_iter(stored)), (all.len(), all), "{ask:?}");
        let solutions = gridcount::solutions(&question, &Options::default()).unwrap();
        for solution in solutions.sample(rng.u64(..)).take(4) {
            let read = Solution::read(&question, solution.to_json());
            let read = read.unwrap_or_else(|error| panic!("{ask:?} {solution:?}: {error}"));
            assert_eq!(solutions.rank(&read[0]).ok().as_ref(), solution.index(), "{ask:?}");
            assert!(solution.to_svg().ends_with("</svg>\n") && !solution.to_string().is_empty());
        }
    });
}

#[test]
fn rank_takes_just_the_solutions_among_those_of_other_questions() {
    for_random_cases(3, 60, false, |ask, all, rng| {
        let solutions = gridcount::solutions(&ask.question(), &Options::default()).unwrap();
        let family = match ask.family {
            Tours | Zip | Numbrix => Paths,
            ClosedTours => Cycles,
            Trees | Matchings | Numberlink => Forests,
            family => family,
        };
        let Ask { graph, moves, wrap, blocked, walls, .. } = ask.clone();
        let optional = if family == LoopCovers { ask.open() } else { Vec::new() };
        let (parts, bare) = (rng.usize(1..=3), Ask::new(family, ask.rows, ask.cols));
        let looser = Ask { graph, moves, wrap, blocked, walls, optional, parts, ..bare };
        let others = gridcount::solutions(&looser.question(), &Options::default()).unwrap();
        for other in others.sample(rng.u64(..)).take(15) {
            let own = ask.found(&other);
            let is_solution =
                all.iter().any(|found| found.cells == own.cells && found.edges() == own.edges());
            assert_eq!(solutions.rank(&other).is_ok(), is_solution, "{ask:?} {other:?}");
        }
    });
}

#[test]
fn solve_knows_none_from_one_from_many() {
    for_random_cases(4, 200, false, |ask, all, _| {
        for options in both_ways() {
            let solved = gridcount::solve(&ask.question(), &options).unwrap();
            let shown = solved.solution().into_iter().chain(solved.other());
            let shown: BTreeSet<Found> = shown.map(|solution| ask.found(solution)).collect();
            assert!(shown.len() == all.len().min(2) && shown.is_subset(&all), "{ask:?}");
            assert_eq!(solved.difference().is_some(), all.len() > 1, "{ask:?}");
        }
    });
}

#[test]
fn heat_maps_and_best_weigh_what_is_listed() {
    for_random_cases(5, 80, false, |ask, all, rng| {
        let map = gridcount::heatmap(&ask.question(), &Options::default()).unwrap();
        let holding = |holds: &dyn Fn(&Found) -> bool| {
            Some(all.iter().filter(|found| holds(found)).count() as u64)
        };
        for (cell, count) in map.cells() {
            let own = ask.number(cell);
            assert_eq!(count.to_u64(), holding(&|found| found.cells.contains(&own)), "{ask:?}");
        }
        for ([a, b], count) in map.edges() {
            let own = edge(ask.number(a), ask.number(b));
            assert_eq!(count.to_u64(), holding(&|found| found.edges().contains(&own)), "{ask:?}");
        }
        assert_eq!(map.cells().count(), ask.open().len());
        assert_eq!(map.edges().count(), ask.edges().len());
        assert!(map.to_svg().ends_with("</svg>\n") && map.to_string().starts_with("solutions"));

        let cells = ask.open().into_iter().filter(|_| ask.family != Cuts).map(|cell| (cell, cell));
        let given: BTreeMap<_, _> =
            ask.edges().into_iter().chain(cells).map(|part| (part, rng.i64(-3..=3))).collect();
        let is_weighted = ask.populations.is_none() && rng.bool();
        let weights =
            given.iter().fold(Weights::default(), |all, (&(a, b), &weight)| match a == b {
                true => all.cell(ask.cell(a), weight),
                false => all.edge(ask.cell(a), ask.cell(b), weight),
            });
        let weigh = |found: &Found| {
            let parts = found.edges().into_iter().chain(found.cells.iter().map(|&at| (at, at)));
            let weight = parts.filter_map(|part| given.get(&part)).sum();
            if is_weighted { weight } else { found.steps.len() as i64 }
        };
        let question = if is_weighted { ask.question().weights(weights) } else { ask.question() };
        let (min, max) = (all.iter().map(weigh).min(), all.iter().map(weigh).max());
        for (goal, extreme) in [(Goal::Min, min), (Goal::Max, max)] {
            let best = gridcount::best(&question, goal, &Options::default()).unwrap();
            let found = best.map(|best| {
                let shown = weigh(&ask.found(best.solution()));
                (best.weight().to_string(), best.count().to_u64(), shown)
            });
            let expected =
                extreme.map(|own| (own.to_string(), holding(&|found| weigh(found) == own), own));
            assert_eq!(found, expected, "{ask:?}");
        }
    });
}

#[test]
fn classes_are_those_of_canonical_forms() {
    for_random_cases(6, 250, true, |ask, _, _| {
        let (group, mut met) = (ask.group(), BTreeSet::new());
        let class = |found: &Found| {
            group.iter().map(|&which| found.moved(ask, |at| ask.turned(which, at))).min()
        };
        let mut leaders = listed(ask, &ask.question(), &Options::default());
        leaders.retain(|found| met.insert(class(found)));
        let question = ask.question().up_to_symmetry();
        check_counts(ask, &question, &leaders);
        assert_eq!(listed(ask, &question, &Options::default()), leaders, "{ask:?}");
    });
}

#[test]
fn tables_and_formulas_match_counts_of_single_boards() {
    let (mut rng, options) = (rng(7), Options::default());
    for &family in FAMILIES[..10].iter().cycle().take(200) {
        let ask = Ask { populations: None, ..Ask::random(&mut rng, family, true) };
        let is_plain = ask.moves.is_none() && ask.wrap.is_none();
        if ask.switch && family == Cuts
            || ask.rows > if is_plain { 3 } else { 2 }
            || ask.wrap.is_some() && ask.moves.is_some()
        {
            continue;
        }
        let bare = Ask {
            walls: Vec::new(),
            used: Vec::new(),
            size: (ask.size.0.map(|min| min % 4), ask.size.1.map(|max| 4 + max % 3)),
            ..ask
        };
        let question = bare.question_on(Board::from_size(&format!("{}xN", bare.rows)).unwrap());
        let terms = gridcount::table(&question, 5..=14, &forcing(Engine::Frontier)).unwrap();
        for (n, count) in terms.map(Result::unwrap) {
            let single = bare.question_on(Board::new(bare.rows as u64, n).unwrap());
            assert_eq!(count.to_string(), total(&single), "{bare:?} at {n}");
        }
        if bare.cells == (None, None) && bare.steps == (None, None) {
            let formula = gridcount::formula(&question, &options)
                .unwrap_or_else(|error| panic!("{bare:?}: {error}"));
            assert!(gridcount::verify(formula.certificate(), &options).is_ok(), "{bare:?}");
        }
    }
}

#[test]
fn long_strips_are_powered_to_what_a_sweep_gives() {
    let questions = [
        on(Trees, "3x900").wrap(Wrap::Cols),
        on(Matchings, "900x4").perfect().wrap(Wrap::Both),
        on(Cuts, "3x900").parts(3).size(2..),
        on(Regions, "3x900").moves(Moves::King).cells(..=5),
        on(Tours, "3x900").moves(Moves::Knight).start(Cell::TOP_LEFT),
        on(LoopCovers, "4x901")
            .optional(Cell::new(0, -1))
            .wall(Cell::new(0, 0), Cell::new(0, -1))
            .wrap(Wrap::Cols),
    ];
    for question in questions.map(|question| question.modulo(1_000_000_007)) {
        let swept = gridcount::count(&question, &forcing(Engine::Frontier)).unwrap();
        assert_eq!(total(&question), swept.total().to_string(), "{question:?}");
    }
    // Three pieces of a line are two of its edges.
    assert_eq!(total(&on(Cuts, "1x1e12").parts(3)), "499999999998500000000001");
}

/// Beyond the brute force, a wide frontier takes other packings, and several shards.
#[test]
#[ignore = "slow"]
fn wide_boards_agree_with_their_transposes_and_graphs() {
    for (family, rows, cols) in [
        (Trees, 10, 11),
        (Regions, 11, 12),
        (Matchings, 16, 17),
        (LoopCovers, 15, 16),
        (Cuts, 7, 8),
    ] {
        let ask = Ask { blocked: vec![1], parts: 3, ..Ask::new(family, rows, cols) };
        let turned = Ask { rows: cols, cols: rows, blocked: vec![rows], ..ask.clone() };
        let graph = Ask { graph: Some(ask.edges()), rows: 1, cols: rows * cols, ..ask.clone() };
        let expected = total(&ask.question());
        let others = [turned, graph].map(|other| total(&other.question()));
        assert_eq!(others, [&*expected; 2], "{family}");
    }

    // The fixed polyominoes of 1 to 4 cells, in all their places.
    let placed = 900 + 2 * 870 + (2 * 840 + 4 * 841) + (2 * 810 + 841 + 16 * 812);
    assert_eq!(total(&on(Regions, "30x30").cells(..=4)), placed.to_string());
    let tilings = total(&on(Matchings, "10x10").perfect());
    assert_eq!(total(&on(Cuts, "10x10").parts(50).equal()), tilings);
}

#[test]
fn the_order_of_a_graph_does_not_hang_on_its_file() {
    let mut rng = rng(8);
    let ladder = |cells: usize| Ask::new(Cycles, 5, cells / 5).edges();
    let tree: Vec<_> = (1..2047).map(|at| ((at - 1) / 2, at)).collect();
    let wheel: Vec<_> = (1..=3000).flat_map(|at| [(0, at), (at, at % 3000 + 1)]).collect();
    for (mut edges, most) in
        [(Ask::new(Cycles, 12, 12).edges(), 13), (ladder(600), 6), (tree, 16), (wheel, 5)]
    {
        rng.shuffle(&mut edges);
        let named = edges.iter().map(|(a, b)| (a.to_string(), b.to_string()));
        let (board, edges) = (Board::from_edges([], named).unwrap(), edges.len());
        for family in [Matchings, Regions] {
            let question = Question::new(family, board.clone());
            let estimate = gridcount::estimate(&question, &Options::default()).unwrap();
            assert!(estimate.width.unwrap() <= most, "{family} on {edges} edges: {estimate:?}");
        }
    }
}

#[test]
fn a_graph_that_is_too_wide_is_refused_with_its_width() {
    for (vertices, kind, words) in [
        (40, ErrorKind::OverBudget, "at a width of 38"),
        (200, ErrorKind::OverLimit, "width of 197"),
    ] {
        // Complete but for one path, so that no two vertices are twins.
        let pairs =
            (1..vertices).flat_map(|b| (0..b - 1).map(move |a| (a.to_string(), b.to_string())));
        let question = Question::new(Cycles, Board::from_edges([], pairs).unwrap());
        let error = gridcount::count(&question, &Options::default()).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn small_boards_with_large_populations_are_not_refused() {
    let cells = (0..16).map(|at| (Cell::new(at / 4, at % 4), 100_000 + at));
    let weights = cells.fold(Weights::default(), |all, (cell, people)| all.cell(cell, people));
    // Only pieces of four cells are within these bounds: OEIS A172477.
    assert_eq!(total(&on(Cuts, "4x4").parts(4).weights(weights).size(390_000..=410_000)), "117");
}

#[test]
#[ignore = "slow"]
fn large_boards_are_solved_without_a_diagram() {
    let questions = [
        on(ClosedTours, "8x8").moves(Moves::Knight),
        on(ClosedTours, "20x20").moves(Moves::Knight),
        on(ClosedTours, "31x31").moves(Moves::King),
        on(ClosedTours, "21x21").wrap(Wrap::Both),
        on(Trees, "50x50"),
        on(Regions, "50x50"),
        on(Matchings, "40x40").perfect(),
        on(Cuts, "30x30").parts(5),
    ];
    for question in questions {
        let solved = gridcount::solve(&question, &Options::default())
            .unwrap_or_else(|error| panic!("{question:?}: {error}"));
        let solution = solved.other().unwrap();
        assert_eq!(Solution::read(&question, solution.to_json()), Ok(vec![solution.clone()]));
    }
}
