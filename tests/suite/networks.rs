//! Arcs, roots, terminals, costs, chances and districts, against a twin that tries every set of edges.

use std::collections::BTreeMap;

use fastrand::Rng;
use gridcount::{
    Board, Cell, Chances, Decimal, Engine, Family, Goal, Measure, Natural, Options, Precision,
    Question, Solution, Weights,
};

use crate::support::network_twin::{Masks, Net, Wanted, chance, sum};
use crate::support::{corners, forcing, on, rng, total};

/// A network as a board. A grid has three columns.
pub struct Laid {
    pub net: Net,
    is_grid: bool,
}

impl Laid {
    pub fn graph(net: Net) -> Self {
        Self { net, is_grid: false }
    }

    fn one_way_grid(rng: &mut Rng) -> Self {
        let streets = [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)];
        let closed = |at: usize| if at == 0 { rng.usize(..2) } else { rng.usize(..5) };
        let arcs = streets.into_iter().zip(Vec::from_iter((0..7).map(closed)));
        let arcs = arcs.flat_map(|((a, b), closed)| {
            [(a, b), (b, a)].into_iter().zip(0..).filter(move |own| own.1 != closed)
        });
        Self {
            net: Net {
                vertices: 6,
                edges: arcs.map(|own| own.0).collect(),
                is_directed: true,
                has_streets: true,
            },
            is_grid: true,
        }
    }

    pub fn cell(&self, vertex: usize) -> Cell {
        if self.is_grid {
            Cell::new(vertex as i64 / 3, vertex as i64 % 3)
        } else {
            Cell::new(0, vertex as i64)
        }
    }

    pub fn plain(&self, family: Family) -> Question {
        let Net { vertices, edges, is_directed, .. } = &self.net;
        if self.is_grid {
            let one_way = edges.iter().filter(|&&(a, b)| !edges.contains(&(b, a)));
            return one_way
                .fold(on(family, "2x3"), |own, &(a, b)| own.one_way(self.cell(a), self.cell(b)));
        }
        let (names, pairs) = (
            (0..*vertices).map(|own| own.to_string()),
            edges.iter().map(|(a, b)| (a.to_string(), b.to_string())),
        );
        let board = if *is_directed {
            Board::from_arcs(names, pairs)
        } else {
            Board::from_edges(names, pairs)
        };
        Question::new(family, board.unwrap())
    }

    pub fn question(&self, wanted: &Wanted) -> Question {
        let each = |family, cells: &[usize], flag: fn(Question, Cell) -> Question| {
            cells.iter().fold(self.plain(family), |own, &at| flag(own, self.cell(at)))
        };
        match *wanted {
            Wanted::Path { from, to, visits_all } => {
                let question = each(
                    if visits_all { Family::Tours } else { Family::Paths },
                    from.as_slice(),
                    Question::start,
                );
                to.into_iter().fold(question, |own, to| own.end(self.cell(to)))
            }
            Wanted::Cycle { visits_all } => {
                self.plain(if visits_all { Family::ClosedTours } else { Family::Cycles })
            }
            Wanted::LoopCover => self.plain(Family::LoopCovers),
            Wanted::Rooted(ref roots) => each(Family::Trees, roots, Question::root),
            Wanted::Connecting(ref all) if all.len() == self.net.vertices => {
                self.plain(Family::Subgraphs).connected()
            }
            Wanted::Connecting(ref terminals) => {
                each(Family::Subgraphs, terminals, Question::connect)
            }
            Wanted::Matching => self.plain(Family::Matchings),
            Wanted::Cut { least, most } => {
                self.plain(Family::Cuts).parts_between(least as u64, Some(most as u64))
            }
        }
    }

    pub fn wanted(&self, rng: &mut Rng) -> Wanted {
        let mut some = Vec::from_iter(0..self.net.vertices);
        rng.shuffle(&mut some);
        match rng.usize(..if self.net.is_directed { 6 } else { 10 }) {
            0..=2 => Wanted::Path {
                from: rng.bool().then_some(some[0]),
                to: rng.bool().then_some(some[1]),
                visits_all: rng.usize(..4) == 0,
            },
            3 if rng.usize(..3) == 0 => Wanted::LoopCover,
            3 | 4 => Wanted::Cycle { visits_all: rng.usize(..3) == 0 },
            5 => Wanted::Rooted(some[..rng.usize(1..=3)].into()),
            6 | 7 => Wanted::Connecting(some[..rng.usize(2..=some.len())].into()),
            8 => Wanted::Matching,
            _ => Wanted::Cut { least: rng.usize(1..=2), most: rng.usize(2..=4) },
        }
    }

    fn place(&self, ends: [(usize, usize); 2]) -> usize {
        let [a, b] = ends.map(|(row, col)| 3 * row + col);
        let is_it =
            |&edge: &(usize, usize)| edge == (a, b) || !self.net.is_directed && edge == (b, a);
        self.net.edges.iter().position(is_it).unwrap()
    }

    pub fn mask(&self, solution: &Solution) -> u32 {
        let steps = || {
            let mut cells = solution.cells().unwrap();
            cells.extend((solution.shape() == "cycle").then_some(cells[0]));
            cells.array_windows().copied().collect()
        };
        let edges: Vec<_> = solution.severed().or(solution.edges()).unwrap_or_else(steps);
        edges.into_iter().map(|ends| 1 << self.place(ends)).sum()
    }

    pub fn listed(&self, question: &Question) -> Vec<u32> {
        gridcount::list(question, 0, &Options::default())
            .unwrap()
            .map(|own| self.mask(&own.unwrap()))
            .collect()
    }

    /// A number for each edge, which both ways of a street share, and the same in tenths.
    fn tenths(&self, mut draw: impl FnMut() -> i64) -> (Vec<i64>, Weights) {
        let (mut all, mut weights) = (Vec::new(), Weights::default());
        for (at, &(a, b)) in self.net.edges.iter().enumerate() {
            let opposite =
                self.net.edges[..at].iter().position(|&own| self.is_grid && own == (b, a));
            all.push(opposite.map_or_else(&mut draw, |own| all[own]));
            if opposite.is_none() {
                weights = weights.edge(self.cell(a), self.cell(b), tenths(all[at]));
            }
        }
        (all, weights)
    }
}

fn tenths(units: i64) -> Decimal {
    format!("{units}e-1").parse().unwrap()
}

fn number(count: &Natural) -> usize {
    count.to_u64().unwrap() as usize
}

/// Questions with their solutions. Some have an edge that is used or removed.
fn each_case(
    test: u64,
    cases: usize,
    mut check: impl FnMut(&mut Rng, &Laid, Question, Masks, &str),
) {
    let (rng, mut with_solutions) = (&mut rng(test), 0);
    for _ in 0..cases {
        let laid = match rng.usize(..7) {
            0 => Laid::one_way_grid(rng),
            kind => Laid::graph(Net::random(rng, kind > 3, 11)),
        };
        let wanted = laid.wanted(rng);
        let (mut question, mut found) = (laid.question(&wanted), laid.net.solutions(&wanted));
        let (at, edit) = (rng.usize(..laid.net.edges.len()), rng.usize(..8));
        let (a, b) = laid.net.edges[at];
        if edit == 0 && !laid.is_grid && !matches!(wanted, Wanted::Cut { .. }) {
            question = question.use_edge(laid.cell(a), laid.cell(b));
            found.retain(|mask| mask >> at & 1 == 1);
        }
        with_solutions += usize::from(!found.is_empty());
        check(
            rng,
            &laid,
            question,
            found,
            &format!("{wanted:?} on {:?}, edit {edit} of edge {at}", laid.net),
        );
    }
    assert!(with_solutions > cases / 2);
}

#[test]
fn every_verb_agrees_with_the_twin() {
    let options = Options::default();
    each_case(70, 500, |_, laid, question, found, case| {
        assert_eq!(total(&question), found.len().to_string(), "{case}");
        let (listed, all) =
            (laid.listed(&question), gridcount::solutions(&question, &options).unwrap());
        assert_eq!(
            (listed.len(), &Masks::from_iter(listed.clone())),
            (found.len(), &found),
            "{case}"
        );
        for (place, &mask) in listed.iter().enumerate().step_by(1 + listed.len() / 5) {
            let solution = all.get(place as u64).unwrap().unwrap();
            let read = Solution::read(&question, solution.to_json()).unwrap();
            assert_eq!(
                (laid.mask(&solution), number(&all.rank(&read[0]).unwrap())),
                (mask, place),
                "{case}"
            );
            assert!(solution.to_svg().len() > solution.to_string().len());
        }
        assert!(all.sample(1).take(3).all(|own| found.contains(&laid.mask(&own))), "{case}");
        let solved = gridcount::solve(&question, &options).unwrap();
        assert_eq!(solved.is_unique(), found.len() == 1, "{case}");
        assert_eq!(
            solved.solution().is_some_and(|own| found.contains(&laid.mask(own))),
            !found.is_empty(),
            "{case}"
        );
        for (ends, uses) in gridcount::heatmap(&question, &options).unwrap().edges() {
            let with_it = found.iter().filter(|&mask| mask >> laid.place(ends) & 1 == 1);
            assert_eq!(number(uses), with_it.count(), "{case}");
        }
    });
}

#[test]
fn costs_agree_with_the_twin() {
    let options = Options::default();
    each_case(71, 400, |rng, laid, question, found, case| {
        let (least, most) = *rng.choice(&[(0, 4), (-30, 30), (1, 1 << 50)]).unwrap();
        let (each, weights) = laid.tenths(|| rng.i64(least..=most));
        let (question, case) = (question.weights(weights), format!("{case}, weights {each:?}"));
        let mut sums = Vec::from_iter(found.iter().map(|&mask| sum(mask, &each)));
        sums.sort_unstable();

        let counted = gridcount::count(&question.clone().by(Measure::Weight), &options).unwrap();
        let by =
            counted.by_weight().unwrap().iter().map(|(weight, count)| (*weight, number(count)));
        assert!(
            by.eq(sums.chunk_by(|a, b| a == b).map(|same| (tenths(same[0]), same.len()))),
            "{case}"
        );

        let goal = *rng.choice(&[Goal::Min, Goal::Max]).unwrap();
        let ranked = Vec::from_iter(
            gridcount::by_weight(&question, goal, &options).unwrap().map(Result::unwrap),
        );
        assert!(
            ranked.iter().all(|(weight, own)| *weight == tenths(sum(laid.mask(own), &each))),
            "{case}"
        );
        assert!(
            ranked.is_sorted_by(|a, b| if goal == Goal::Min { a.0 <= b.0 } else { a.0 >= b.0 }),
            "{case}"
        );
        assert_eq!(
            (ranked.len(), &Masks::from_iter(ranked.iter().map(|own| laid.mask(&own.1)))),
            (found.len(), &found),
            "{case}"
        );

        let mut ends = [(); 2].map(|()| rng.choice(&sums).unwrap_or(&0) + rng.i64(-1..=1));
        ends.sort_unstable();
        let [low, high] = [(ends[0], rng.bool()), (ends[1], rng.usize(..4) > 0)]
            .map(|(end, is_given)| is_given.then_some(end));
        let is_within = |mask: &u32| {
            (low.unwrap_or(i64::MIN)..=high.unwrap_or(i64::MAX)).contains(&sum(*mask, &each))
        };
        let (bounded, case) = (
            question.cost(low.map(tenths), high.map(tenths)),
            format!("{case}, cost {low:?}..{high:?}"),
        );
        let within = Masks::from_iter(found.into_iter().filter(is_within));
        assert_eq!(total(&bounded), within.len().to_string(), "{case}");
        assert_eq!(Masks::from_iter(laid.listed(&bounded)), within, "{case}");
        let best = gridcount::best(&bounded, Goal::Max, &options).unwrap().map(|own| *own.weight());
        assert_eq!(best, within.iter().map(|&mask| sum(mask, &each)).max().map(tenths), "{case}");
        assert_eq!(
            gridcount::solve(&bounded, &options).unwrap().is_unique(),
            within.len() == 1,
            "{case}"
        );
    });
}

#[test]
fn chances_agree_with_the_twin() {
    let options = Options::default();
    let is_close = |found: f64, above: u128, below: u128| {
        (found - above as f64 / below as f64).abs() <= found * 1e-13
    };
    each_case(72, 400, |rng, laid, question, found, case| {
        let (each, chances) = laid.tenths(|| rng.i64(0..=10));
        let (question, case) =
            (question.chances(Chances::each(chances)), format!("{case}, chances {each:?}"));
        let (above, below) = (
            found.iter().map(|&mask| chance(mask, &each)).sum::<u128>(),
            10_u128.pow(each.len() as u32),
        );
        let exact = gridcount::probability(&question, Precision::Exact, &options)
            .unwrap()
            .fraction()
            .unwrap();
        let [own_above, own_below] =
            [exact.0, exact.1].map(|own| u128::from(own.to_u64().unwrap()));
        assert_eq!(own_above * below, above * own_below, "{case}");
        assert!(
            [2, 5].iter().all(|prime| own_above % prime > 0 || own_below % prime > 0),
            "{case}"
        );
        let rounded = gridcount::probability(&question, Precision::Rounded, &options).unwrap();
        assert!(
            is_close(rounded.to_f64(), above, below)
                && is_close(rounded.complement().to_f64(), below - above, below),
            "{case}"
        );
        let map = gridcount::heatmap(&question, &options).unwrap();
        for (ends, uses) in map.edges() {
            let with_it = found.iter().filter(|&mask| mask >> laid.place(ends) & 1 == 1);
            assert!(
                is_close(
                    map.share(uses),
                    with_it.map(|&mask| chance(mask, &each)).sum(),
                    above.max(1)
                ),
                "{case}"
            );
        }
    });
}

#[test]
fn districts_agree_with_the_twin() {
    let (rng, options, mut plans) = (&mut rng(73), Options::default(), 0);
    for _ in 0..400 {
        let (laid, parts, percent) =
            (Laid::graph(Net::random(rng, false, 11)), rng.usize(2..=4), rng.i64(0..=70));
        let most = *rng.choice(&[1, 9, 1_000_000]).unwrap();
        let people =
            Vec::from_iter((0..laid.net.vertices).map(|_| rng.i64(i64::from(most == 1)..=most)));
        let weights = (0..)
            .zip(&people)
            .fold(Weights::default(), |all, (at, &own)| all.cell(laid.cell(at), own));
        let question =
            laid.plain(Family::Cuts).parts(parts as u64).weights(weights).tolerance(percent);
        let all: i64 = people.iter().sum();
        let is_even = |&mask: &u32| {
            let mut sizes = BTreeMap::new();
            laid.net
                .pieces(!mask)
                .into_iter()
                .zip(&people)
                .for_each(|(piece, own)| *sizes.entry(piece).or_insert(0) += own);
            sizes.values().all(|size| 100 * (size * parts as i64 - all).abs() <= percent * all)
        };
        let found = Masks::from_iter(
            laid.net
                .solutions(&Wanted::Cut { least: parts, most: parts })
                .into_iter()
                .filter(is_even),
        );
        let case = format!("{parts} parts within {percent}% of {people:?} on {:?}", laid.net);
        assert_eq!(total(&question), found.len().to_string(), "{case}");
        assert_eq!(Masks::from_iter(laid.listed(&question)), found, "{case}");
        let (all, set) = (
            gridcount::solutions(&question, &options).unwrap(),
            gridcount::set(&question, &options).unwrap(),
        );
        assert_eq!(Masks::from_iter(laid.listed(&set.question())), found, "{case}");
        assert!(
            all.sample(1).take(3).all(|own| all.rank(&own).ok().as_ref() == own.index()),
            "{case}"
        );
        assert_eq!(
            gridcount::solve(&question, &options).unwrap().is_unique(),
            found.len() == 1,
            "{case}"
        );
        let mut by_severed = BTreeMap::new();
        found
            .iter()
            .for_each(|mask| *by_severed.entry(i64::from(mask.count_ones())).or_insert(0) += 1);
        let counted = gridcount::count(&question.clone().by(Measure::Severed), &options).unwrap();
        assert!(
            counted
                .by_value()
                .unwrap()
                .iter()
                .map(|(key, own)| (*key, number(own)))
                .eq(by_severed.clone()),
            "{case}"
        );
        let best = gridcount::best(&question, Goal::Min, &options).unwrap();
        let least = by_severed.pop_first().map(|(severed, count)| (Decimal::from(severed), count));
        assert_eq!(best.map(|own| (*own.weight(), number(own.count()))), least, "{case}");
        plans += found.len();
    }
    assert!(plans > 400);
}

#[test]
fn heavy_districts_agree_with_the_frontier() {
    let rng = &mut rng(76);
    for _ in 0..30 {
        let (rows, parts, percent) = (rng.usize(3..=5), rng.u64(2..=4), rng.i64(1..=30));
        let steps = (0..4 * rows).flat_map(|at| [(at, at + 1), (at, at + 4), (at, at + 5)]);
        let edges =
            steps.filter(|&(a, b)| b < 4 * rows && b % 4 >= a % 4 && rng.usize(..6) > 0).collect();
        let laid =
            Laid::graph(Net { vertices: 4 * rows, edges, is_directed: false, has_streets: false });
        let weights = (0..4 * rows).fold(Weights::default(), |all, at| {
            all.cell(laid.cell(at), rng.i64(..).rem_euclid(50_000))
        });
        let question = laid
            .plain(Family::Cuts)
            .parts(parts)
            .weights(weights)
            .tolerance(percent)
            .by(Measure::Severed);
        let [own, swept] = [Options::default(), forcing(Engine::Frontier)]
            .map(|options| gridcount::count(&question, &options).unwrap());
        assert_eq!(own, swept, "{question:?}");
    }
}

#[test]
fn a_chance_keeps_twelve_digits_on_both_sides() {
    let nearly = |question: Question, p: &str| {
        let question = question.chances(Chances::all(p.parse().unwrap()));
        let [rounded, exact] = [Precision::Rounded, Precision::Exact]
            .map(|own| gridcount::probability(&question, own, &Options::default()).unwrap());
        assert_eq!(
            (rounded.decimal(), rounded.complement().decimal()),
            (exact.decimal(), exact.complement().decimal())
        );
        [rounded.decimal(), rounded.complement().decimal()]
    };
    // Each of the four corners hangs on two edges.
    assert_eq!(
        nearly(on(Family::Subgraphs, "5x5").connected(), "0.999999999999999"),
        ["1", "4e-30"]
    );
    assert_eq!(nearly(corners(Family::Paths, "1x400"), "0.1"), ["1e-399", "1"]);
}

#[test]
fn what_has_no_meaning_is_refused_with_the_cause() {
    let arcs = Board::from_arcs([], [("a", "b"), ("b", "c"), ("c", "a")]).unwrap();
    let with = |chances: Chances| Question::new(Family::Cycles, arcs.clone()).chances(chances);
    let cases = [
        (Question::new(Family::Cuts, arcs.clone()).chances(Chances::all(1.into())), "--undirected"),
        (Question::new(Family::Trees, arcs.clone()).chances(Chances::all(1.into())), "--from"),
        (with(Chances::all(2.into())), "outside 0..1"),
        (with(Chances::each(Weights::attribute("up"))), "up"),
        (Question::new(Family::Cycles, arcs.clone()), "--p"),
    ];
    for (question, cause) in cases {
        let error =
            gridcount::probability(&question, Precision::Rounded, &Options::default()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
