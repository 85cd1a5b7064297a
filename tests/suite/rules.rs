//! With random rules, every family and every verb agrees with a brute force.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::rng;
use crate::support::rule_random::{Words, Writer};
use crate::support::rule_tree::Expr;
use crate::support::ruled::{Held, Ruled};
use crate::support::ruled_random::{FAMILIES, unruled};
use crate::support::twins::edge;
use crate::support::typed::{Failures, Typed};
use fastrand::Rng;
use gridcount::Family::*;
use gridcount::{ErrorKind, Goal, Options, Question, Solution, Weights};

/// No diagram fits the second, so `list` and `solve` must search.
fn both_ways() -> [Options; 2] {
    [Options::default(), Options::default().memory(1)]
}

fn for_random_cases(test: u64, rounds: usize, check: impl Fn(&Ruled, &Typed, &[Held], &mut Rng)) {
    let (mut rng, mut failures, mut thinned) = (rng(test), Failures::default(), 0);
    for family in FAMILIES.repeat(rounds) {
        let (mut ruled, mut all) = unruled(&mut rng, family, false);
        ruled.give_clues(&mut rng);
        let (words, before) = (ruled.words(), all.len());
        for _ in 0..rng.choice([0, 1, 1, 1, 1, 1, 2, 2, 2, 3]).unwrap() {
            ruled.add_rules(&mut all, &mut rng, |own, all, rng| {
                vec![own.random_rule(&words, all, rng)]
            });
        }
        ruled.drop_idle_clues();
        thinned += usize::from((1..before).contains(&all.len()));
        all.sort();
        let typed = ruled.typed();
        failures.check(&typed, || check(&ruled, &typed, &all, &mut rng.fork()));
    }
    failures.assert_none();
    assert!(
        2 * thinned > rounds * FAMILIES.len(),
        "only {thinned} kept some solutions and not all"
    );
}

pub fn listed(ruled: &Ruled, typed: &Typed, options: &Options) -> Vec<Held> {
    let list = typed.answer(gridcount::list(&typed.question(), 0, options));
    list.map(|solution| ruled.held(&typed.answer(solution))).collect()
}

#[track_caller]
pub fn check_by(typed: &Typed, values: impl IntoIterator<Item = i64>) {
    let mut expected = BTreeMap::new();
    values.into_iter().for_each(|value| *expected.entry(value).or_insert(0) += 1);
    let count = typed.answer(typed.count());
    let by = count.by_value().unwrap().iter().map(|(own, count)| (*own, count.to_u64().unwrap()));
    assert_eq!(Vec::from_iter(by), Vec::from_iter(expected), "{typed}");
}

/// The total, a remainder, and each measure that the family has.
pub fn check_counts(ruled: &Ruled, typed: &Typed, all: &[Held]) {
    assert_eq!(typed.total(), all.len().to_string(), "{typed}");
    assert_eq!(typed.with("mod", 6).total(), (all.len() % 6).to_string(), "{typed} --mod 6");
    let by = |measure: &str, size: &dyn Fn(&Held) -> usize| {
        check_by(&typed.with("by", measure), all.iter().map(|held| size(held) as i64))
    };
    if ruled.has_values() || typed.family == Cuts {
        return;
    }
    by("cells", &|held| held.cells().count());
    if ruled.has_edges() {
        by("steps", &|held| held.steps.len());
    }
    if typed.family == Tilings {
        by("tiles", &|held| held.tiles.len());
    }
    if typed.family == LoopCovers {
        by("loops", &|held| {
            let (cells, steps) = (held.cells().collect(), held.steps.clone());
            crate::support::twins::Found { cells, steps }.size(gridcount::Measure::Loops) as usize
        });
    }
}

/// An expression of totals, and its value for each solution.
fn random_measure(ruled: &Ruled, all: &[Held], rng: &mut Rng) -> (String, Vec<i64>) {
    let (words, scene) = (ruled.words(), ruled.scene());
    loop {
        let expr = Writer::new(&words, rng).of_totals();
        let value = |held| scene.value(&expr, held).ok()?.try_into().ok();
        if let Some(values) = all.iter().map(value).collect() {
            return (expr.text(rng), values);
        }
    }
}

#[test]
fn counts_match() {
    for_random_cases(1, 60, |ruled, typed, all, rng| {
        check_counts(ruled, typed, all);
        let (text, values) = random_measure(ruled, all, rng);
        check_by(&typed.with("by", text), values);
    });
}

#[test]
fn lists_are_in_the_stated_order_and_rank_back() {
    for_random_cases(2, 25, |ruled, typed, all, rng| {
        let [stored, searched] = both_ways().map(|options| listed(ruled, typed, &options));
        assert!(stored == searched, "{typed}: a search lists them otherwise");
        assert!(typed.graph.is_some() || stored.iter().map(ruled.order()).is_sorted(), "the order");
        let mut sorted = stored.clone();
        sorted.sort();
        assert!(sorted == all, "{typed}: {} listed, of {}", sorted.len(), all.len());

        let question = typed.question();
        let solutions = typed.answer(gridcount::solutions(&question, &Options::default()));
        for solution in solutions.sample(rng.u64(..)).take(3) {
            let index = solution.index().unwrap();
            assert_eq!(ruled.held(&solution), stored[index.to_u64().unwrap() as usize]);
            assert_eq!(&typed.answer(solutions.rank(&solution)), index);
            let read = typed.answer(Solution::read(&question, solution.to_json()));
            assert_eq!(&typed.answer(solutions.rank(&read[0])), index);
            assert!(solution.to_svg().ends_with("</svg>\n") && !solution.to_string().is_empty());
        }
    });
}

#[test]
fn rank_refuses_what_a_rule_forbids() {
    for_random_cases(3, 10, |ruled, typed, all, rng| {
        let looser = Ruled { rules: Vec::new(), clues: BTreeMap::new(), ..ruled.clone() }.typed();
        let [own, others] = [typed, &looser]
            .map(|own| own.answer(gridcount::solutions(&own.question(), &Options::default())));
        for other in others.sample(rng.u64(..)).take(10) {
            let is_solution = all.contains(&ruled.held(&other));
            assert_eq!(own.rank(&other).is_ok(), is_solution, "{}", other.to_json());
        }
    });
}

#[test]
fn samples_are_uniform() {
    let typed =
        Typed::new("tilings 3x4 --tile trominoes --tile 1x1 --rule total(degree == 0) == 3");
    let solutions = gridcount::solutions(&typed.question(), &Options::default()).unwrap();
    let (count, each) = (solutions.count().to_u64().unwrap() as usize, 20);
    let mut seen = BTreeMap::new();
    for solution in solutions.sample(rng(4).u64(..)).take(count * each) {
        *seen.entry(solution.parts()).or_insert(0_usize) += 1;
    }
    let squares = seen.values().map(|times| times.abs_diff(each).pow(2)).sum::<usize>();
    let (chi_square, freedom) = (squares as f64 / each as f64, (count - 1) as f64);
    assert!(count > 100 && seen.len() == count);
    assert!((chi_square - freedom).abs() < 5.0 * (2.0 * freedom).sqrt(), "{chi_square} of {count}");
}

#[test]
fn solve_knows_none_from_one_from_many() {
    for_random_cases(5, 25, |ruled, typed, all, _| {
        for options in both_ways() {
            let solved = typed.answer(gridcount::solve(&typed.question(), &options));
            let shown = solved.solution().into_iter().chain(solved.other());
            let shown = BTreeSet::from_iter(shown.map(|solution| ruled.held(solution)));
            assert_eq!(shown.len(), all.len().min(2));
            assert!(shown.iter().all(|held| all.contains(held)), "{shown:?}");
            assert_eq!(solved.difference().is_some(), all.len() > 1);
            assert_eq!(solved.reason().is_some(), all.is_empty());
        }
    });
}

#[test]
fn heat_maps_count_what_each_cell_and_edge_holds() {
    for_random_cases(6, 20, |ruled, typed, all, _| {
        let map = typed.answer(gridcount::heatmap(&typed.question(), &Options::default()));
        let having = |has: &dyn Fn(&Held) -> bool| all.iter().filter(|own| has(own)).count() as u64;
        let (ask, (least, greatest)) = (&ruled.ask, ruled.values);
        let number = |count: &gridcount::Natural| count.to_u64().unwrap();
        let (values, found): (_, Vec<_>) = match ruled.has_values() {
            true => {
                (least, map.values().map(|(at, x, n)| (ask.number(at), x, number(n))).collect())
            }
            false => (1, map.cells().map(|(at, n)| (ask.number(at), 1, number(n))).collect()),
        };
        let pairs = ask.open().into_iter().flat_map(|at| (values..=greatest).map(move |x| (at, x)));
        let expected = pairs.map(|(at, x)| (at, x, having(&|held| held.x[at] == x)));
        assert_eq!(found, Vec::from_iter(expected));

        let edges = ask.edges().into_iter().filter(|_| ruled.has_edges());
        let expected = edges.map(|edge| (edge, having(&|held| held.has_step(edge))));
        let found = map.edges().map(|([a, b], n)| (edge(ask.number(a), ask.number(b)), number(n)));
        assert_eq!(BTreeMap::from_iter(found), BTreeMap::from_iter(expected));
        assert_eq!(number(map.count()), all.len() as u64);
        assert!(map.to_svg().ends_with("</svg>\n") && map.to_string().starts_with("solutions"));
    });
}

#[track_caller]
fn check_best(ruled: &Ruled, question: &Question, all: &[Held], weights: &[i64], what: &str) {
    for (goal, extreme) in [(Goal::Min, weights.iter().min()), (Goal::Max, weights.iter().max())] {
        let best = gridcount::best(question, goal, &Options::default());
        let found = best.unwrap_or_else(|error| panic!("{what}: {error}")).map(|best| {
            let shown = all.binary_search(&ruled.held(best.solution())).map(|at| weights[at]);
            (best.weight().to_string(), best.count().to_u64(), shown)
        });
        let ties = weights.iter().filter(|&own| Some(own) == extreme).count() as u64;
        let expected = extreme.map(|&own| (own.to_string(), Some(ties), Ok(own)));
        assert_eq!(found, expected, "{goal:?} {what}");
    }
}

#[test]
fn best_has_the_extremes() {
    for_random_cases(7, 20, |ruled, typed, all, rng| {
        let size = |held: &Held| match typed.family {
            Tilings => held.tiles.len() as i64,
            _ if ruled.has_edges() => held.steps.len() as i64,
            _ => held.x.iter().sum(),
        };
        check_best(ruled, &typed.question(), all, &Vec::from_iter(all.iter().map(size)), "");

        let (text, values) = random_measure(ruled, all, rng);
        let question = typed.with("of", &text).question();
        check_best(ruled, &question, all, &values, &format!("--of '{text}'"));

        // A cut holds every cell, and their weights would be its populations.
        let ask = &ruled.ask;
        let cells = ask.open().into_iter().filter(|_| ask.family != Cuts).map(|cell| (cell, cell));
        let edges = ask.edges().into_iter().filter(|_| ruled.has_edges());
        let given = Vec::from_iter(cells.chain(edges).map(|part| (part, rng.i64(-3..=3))));
        let weights =
            given.iter().fold(Weights::default(), |all, &((a, b), weight)| match a == b {
                true => all.cell(ask.cell(a), weight),
                false => all.edge(ask.cell(a), ask.cell(b), weight),
            });
        let weigh = |held: &Held| {
            let times = |(a, b)| if a == b { held.x[a] } else { held.has_step((a, b)).into() };
            given.iter().map(|&(part, weight)| weight * times(part)).sum()
        };
        let (question, values) = (typed.question().weights(weights), all.iter().map(weigh));
        check_best(ruled, &question, all, &Vec::from_iter(values), &format!("weights {given:?}"));
    });
}

#[test]
fn a_division_by_zero_is_refused_just_if_some_values_reach_it() {
    let (mut rng, mut failures, mut refused) = (rng(8), Failures::default(), 0);
    let is_risky = |part: &Expr| matches!(part, Expr::Binary(_, "//" | "%" | "**", _));
    for _ in 0..300 {
        let (mut ruled, all) = unruled(&mut rng, Arrays, false);
        let words = Words { is_reckless: true, ..ruled.words() };
        let mut rules = std::iter::repeat_with(|| Writer::new(&words, &mut rng).local());
        let rule = rules.find(|rule| rule.holds(&is_risky)).unwrap();
        ruled.rules.push((rule.clone(), rule.text(&mut rng)));
        let (scene, typed) = (ruled.scene(), ruled.typed());
        let expected = match all.iter().any(|held| scene.faults(&rule, held)) {
            true => Err(ErrorKind::BadInput),
            false => Ok(all.iter().filter(|held| scene.allows(&rule, held)).count().to_string()),
        };
        refused += usize::from(expected.is_err());
        failures.check(&typed, || {
            let found = typed.count().map(|count| count.total().to_string());
            assert_eq!(found.map_err(|error| error.kind()), expected);
        });
    }
    failures.assert_none();
    assert!((5..200).contains(&refused), "{refused} were refused");
}
