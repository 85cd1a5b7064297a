//! Each method that is not the frontier engine agrees with it, and with a brute force where one can run.

use fastrand::Rng;
use gridcount::Family::{self, *};
use gridcount::{Cancel, Cell, Engine, ErrorKind, Goal, Measure, Options, Question, Weights, Wrap};

use crate::support::twins::{Ask, Edge, edge};
use crate::support::typed::Typed;
use crate::support::{corners, forcing, on, random, rng, total};

const ROUTES: [Family; 4] = [Paths, Tours, Cycles, ClosedTours];

/// Checks an engine against the frontier, and says whether it served the question and found a solution.
#[track_caller]
fn agrees(ask: &Ask, question: &Question, options: Options) -> bool {
    let found = match gridcount::count(question, &options) {
        Err(error) if error.kind() == ErrorKind::BadInput => return false,
        found => found.unwrap_or_else(|error| panic!("{ask:?}: {error}")),
    };
    assert_eq!(
        Ok(&found),
        gridcount::count(question, &forcing(Engine::Frontier)).as_ref(),
        "{ask:?}"
    );
    found.total().to_u64() != Some(0)
}

/// Each vertex of a small random graph becomes a few, which are joined to each other or not.
fn with_twins(rng: &mut Rng, most: usize) -> (usize, Vec<Edge>) {
    let class_of = Vec::from_iter((0..rng.usize(4..=most)).map(|_| rng.usize(..most / 2)));
    let joined = Vec::from_iter((0..most * most).map(|_| rng.usize(..3) > 0));
    let pairs = (0..class_of.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let is_joined = |&(a, b): &Edge| {
        let (a, b) = edge(class_of[a], class_of[b]);
        joined[a * most + b] != (rng.usize(..30) == 0)
    };
    (class_of.len(), pairs.filter(is_joined).collect())
}

fn graph(family: Family, (vertices, edges): (usize, Vec<Edge>)) -> Ask {
    Ask { graph: Some(edges), ..Ask::new(family, 1, vertices) }
}

#[test]
fn every_method_matches_the_brute_force() {
    let mut rng = rng(1);
    let families = ROUTES.into_iter().chain([Cuts]).map(|own| (own, Engine::Backtrack));
    for (family, engine) in families.chain([Trees, Matchings].map(|own| (own, Engine::Determinant)))
    {
        let mut served = 0;
        for _ in 0..600 {
            let ask = Ask::random(&mut rng, family, false);
            if agrees(&ask, &ask.question(), forcing(engine)) {
                let found = gridcount::count(&ask.question(), &forcing(engine)).unwrap();
                assert_eq!(found.total().to_u64(), Some(ask.all().len() as u64), "{ask:?}");
                served += 1;
            }
        }
        assert!(served > 10, "{engine} counted only {served} cases of {family}");
    }
}

#[test]
fn backtracking_takes_twins_in_any_memory() {
    let (mut rng, mut served) = (rng(2), 0);
    for family in ROUTES.repeat(100) {
        let mut ask = graph(family, with_twins(&mut rng, 11));
        if matches!(family, Paths | Tours) {
            ask.ends = [0, 1].map(|end| rng.bool().then_some(end));
        }
        ask.via.extend((rng.usize(..4) == 0).then_some(2));
        ask.steps.1 = rng.bool().then(|| rng.u64(2..10));
        let options = forcing(Engine::Backtrack).memory(rng.choice([1 << 12, 1 << 30]).unwrap());
        served += usize::from(agrees(&ask, &ask.question().by(Measure::Steps), options));
    }
    assert!(served > 150, "only {served} had a solution");
}

#[test]
fn short_routes_on_large_boards() {
    // OEIS A001411, and A002931 times the places of each polygon
    let walks = on(Paths, "33x33").start(Cell::CENTER).steps(16..=16);
    assert_eq!(total(&walks), "17245332");
    assert_eq!(
        total(&on(Cycles, "60x60").wrap(Wrap::Both).cells(12..=12)),
        (124 * 3600).to_string()
    );
    let long = on(Paths, "3x500").block(Cell::new(1, 7)).steps(..=9).by(Measure::Steps);
    for question in [long.clone(), long.via(Cell::new(0, 9))] {
        assert!(agrees(&Ask::new(Paths, 3, 500), &question, forcing(Engine::Backtrack)));
    }
    let complete = (0..20).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
    let half_of_19_factorial: u64 = (3..20).product();
    assert_eq!(
        total(&graph(ClosedTours, (20, complete)).question()),
        half_of_19_factorial.to_string()
    );
}

/// Triangles are split at random, and some edges then dropped. The vertices are shuffled.
fn planar(rng: &mut Rng, vertices: usize) -> Vec<Edge> {
    let (mut edges, mut faces) = (vec![(0, 1), (1, 2), (0, 2)], vec![[0, 1, 2]; 2]);
    for new in 3..vertices {
        let [a, b, c] = faces.swap_remove(rng.usize(..faces.len()));
        edges.extend([(a, new), (b, new), (c, new)]);
        faces.extend([[a, b, new], [b, c, new], [a, c, new]]);
    }
    let (mut names, kept) = (Vec::from_iter(0..vertices), rng.usize(5..=10));
    rng.shuffle(&mut names);
    edges.retain(|_| rng.usize(..10) < kept);
    edges.into_iter().map(|(a, b)| edge(names[a], names[b])).collect()
}

#[test]
fn determinants_on_planar_graphs_and_boards_with_holes() {
    let (mut rng, mut served) = (rng(3), 0);
    for round in 0..400 {
        let (family, vertices) = ([Matchings, Trees][round % 2], 2 * rng.usize(2..16));
        let mut ask = graph(family, (vertices, planar(&mut rng, vertices)));
        if rng.bool() {
            let wrap = rng.choice([None, Some(Wrap::Rows)]).unwrap();
            ask = Ask { wrap, ..Ask::new(family, rng.usize(3..7), 2 * rng.usize(2..6)) };
            ask.blocked = rng.choose_multiple(0..ask.rows * ask.cols, 2 * rng.clone().usize(..3));
        }
        ask.used = rng.choose_multiple(ask.edges(), rng.clone().usize(..3));
        ask.switch = family == Matchings;
        let modulus = rng.choice([1009_u64, 1 << 20, (1 << 61) - 1]).unwrap();
        for question in [ask.question(), ask.question().modulo(modulus)] {
            assert!(
                gridcount::count(&question, &forcing(Engine::Determinant)).is_ok(),
                "{ask:?} is planar"
            );
            served += usize::from(agrees(&ask, &question, forcing(Engine::Determinant)));
        }
    }
    assert!(served > 300, "only {served} had a solution");
}

#[test]
fn a_graph_that_is_not_planar_has_no_pfaffian() {
    let (mut rng, mut refused) = (rng(4), 0);
    for _ in 0..400 {
        let mut edges = planar(&mut rng, 14);
        edges.extend((0..3).map(|_| edge(rng.usize(..7), rng.usize(7..14))));
        edges.sort_unstable();
        edges.dedup();
        let ask = Ask { switch: true, ..graph(Matchings, (14, edges)) };
        refused += usize::from(!agrees(&ask, &ask.question(), forcing(Engine::Determinant)));
    }
    assert!((50..380).contains(&refused), "{refused} were refused");
}

#[test]
fn a_shuffled_grid_is_counted_as_a_grid() {
    let (mut rng, mut recognised) = (rng(5), 0);
    for family in ROUTES.repeat(10) {
        let mut names = Vec::from_iter(0..64);
        rng.shuffle(&mut names);
        let mut edges = Ask::new(family, 8, 8).edges();
        edges.retain(|_| rng.usize(..25) > 0);
        let mut ask =
            graph(family, (64, edges.iter().map(|&(a, b)| edge(names[a], names[b])).collect()));
        ask.ends[0] = Some(names[0]).filter(|_| matches!(family, Paths | Tours));
        ask.used = rng.choose_multiple(ask.edges(), 1);
        agrees(&ask, &ask.question(), Options::default());
        let engine = gridcount::estimate(&ask.question(), &Options::default()).unwrap().engine;
        recognised += usize::from(engine == Some(Engine::Lattice));
    }
    assert!(recognised > 20, "only {recognised} were recognised");
}

#[test]
fn districts_by_carving_and_by_areas() {
    let mut rng = rng(6);
    for _ in 0..100 {
        let mut ask = Ask::new(Cuts, rng.usize(2..7), rng.usize(2..8));
        let cells = (ask.rows * ask.cols) as u64;
        ask.size = (Some(rng.u64(2..=cells / 2)), rng.bool().then(|| rng.u64(cells / 2..cells)));
        assert!(
            agrees(&ask, &ask.question(), forcing(Engine::Lattice)) || cells % 2 == 1,
            "{ask:?}"
        );

        let mut ask = Ask::new(Cuts, rng.usize(3..5), rng.usize(3..7));
        ask.blocked = rng.choose_multiple(0..ask.rows * ask.cols, rng.clone().usize(..2));
        (ask.parts, ask.size) =
            (ask.rows * ask.cols / 3, (Some(rng.u64(1..4)), Some(rng.u64(3..6))));
        agrees(&ask, &ask.question(), forcing(Engine::Backtrack));
    }
    // OEIS A172477 and A348456
    assert_eq!(total(&Typed::new("cuts 7x7 --parts 7 --equal").question()), "158753814");
    assert_eq!(total(&Typed::new("cuts 10x10 --equal").question()), "49852157614583644");
    let narrow = Typed::new("cuts 3x24 --parts 18 --equal").question();
    assert!(agrees(&Ask::new(Cuts, 3, 24), &narrow, forcing(Engine::Backtrack)));
}

#[test]
fn the_lattice_engine_shows_the_same_routes_as_a_diagram() {
    let (mut rng, mut served) = (rng(7), 0);
    for family in ROUTES.repeat(120) {
        let mut case = random::case(&mut rng, family, 1..=7, 42);
        (case.by, case.modulus, case.cells, case.steps) = Default::default();
        let (question, seed) = (case.question(), rng.u64(..));
        let both = [forcing(Engine::Lattice), forcing(Engine::Frontier)];
        let [Ok(dense), Ok(stored)] =
            both.each_ref().map(|own| gridcount::solutions(&question, own))
        else {
            continue;
        };
        assert_eq!(dense.count(), stored.count(), "{case:?}");
        served += usize::from(dense.count().to_u64() != Some(0));
        for (own, other) in dense.sample(seed).zip(stored.sample(seed)).take(5) {
            assert_eq!(own.to_json(), other.to_json(), "{case:?} --seed {seed}");
            assert_eq!(dense.rank(&own).ok().as_ref(), own.index(), "{case:?} --seed {seed}");
        }
        let [first, same] = [dense, stored].map(|own| {
            Vec::from_iter(own.starting_at(1).unwrap().take(70).map(|own| own.unwrap().to_json()))
        });
        assert_eq!(first, same, "{case:?}");
        if let [Ok(dense), Ok(stored)] =
            both.each_ref().map(|own| gridcount::heatmap(&question, own))
        {
            assert_eq!(dense.to_string(), stored.to_string(), "{case:?}");
            assert!(dense.edges().eq(stored.edges()), "{case:?}");
        }

        let mut ask = Ask::new(family, case.rows as usize, case.cols as usize);
        ask.blocked = case
            .blocked
            .iter()
            .map(|&(row, col)| {
                ask.number((row.rem_euclid(case.rows) as usize, col.rem_euclid(case.cols) as usize))
            })
            .collect();
        let weights = ask
            .open()
            .into_iter()
            .fold(Weights::default(), |all, at| all.cell(ask.cell(at), rng.i64(-3..4)));
        let edges = ask.edges().into_iter().filter(|_| case.walls.is_empty());
        let weights =
            edges.fold(weights, |all, (a, b)| all.edge(ask.cell(a), ask.cell(b), rng.i64(-1..2)));
        for (question, goal) in
            [(question.clone().weights(weights), Goal::Min), (question, Goal::Max)]
        {
            let [dense, stored] = both.each_ref().map(|own| gridcount::best(&question, goal, own));
            let found = |best: Option<gridcount::Best>| {
                best.map(|own| (*own.weight(), own.count().clone()))
            };
            assert_eq!(dense.map(found), stored.map(found), "{case:?} {goal:?}");
        }
    }
    assert!(served > 150, "only {served} had a solution");
}

/// Its counts have several limbs, and so many routes tie.
#[test]
fn rows_that_do_not_fit_are_counted_again() {
    let (question, cycles) = (corners(Family::Paths, "10x40"), on(ClosedTours, "10x30"));
    let all = [
        forcing(Engine::Frontier),
        forcing(Engine::Lattice),
        forcing(Engine::Lattice).memory(9_000_000),
    ];
    let found = all.map(|options| {
        let solutions = gridcount::solutions(&question, &options).unwrap();
        let drawn = solutions.sample(1).nth(70).unwrap();
        assert_eq!(solutions.rank(&drawn).ok().as_ref(), drawn.index());
        let best = gridcount::best(&cycles, Goal::Max, &options).unwrap().unwrap();
        assert_eq!(
            (best.count().to_string(), best.solution().cells().unwrap().len()),
            (total(&cycles), 300)
        );
        drawn.to_json()
    });
    assert!(found[0] == found[1] && found[1] == found[2]);
    let options = forcing(Engine::Lattice).memory(500_000);
    assert_eq!(
        gridcount::solutions(&question, &options).unwrap_err().kind(),
        ErrorKind::OverBudget
    );
}

#[test]
fn each_stops_when_cancelled_midway() {
    let lines = [
        ("paths 41x41 --from center --steps 20", Engine::Backtrack),
        ("cuts 7x7 --parts 7 --equal", Engine::Backtrack),
        ("trees 60x60", Engine::Determinant),
        ("cuts 12x12 --equal", Engine::Lattice),
    ];
    for (line, engine) in lines {
        let (cancel, question) = (Cancel::default(), Typed::new(line).question());
        assert_eq!(
            gridcount::estimate(&question, &Options::default()).unwrap().engine,
            Some(engine)
        );
        let options = Options::default().cancel(cancel.clone()).progress(move |done| {
            assert!(done < 0.9, "{line} went on");
            if done > 0.02 {
                cancel.cancel();
            }
        });
        assert_eq!(gridcount::count(&question, &options).unwrap_err().kind(), ErrorKind::Cancelled);
    }
}
