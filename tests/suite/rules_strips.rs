//! On a strip with rules, tiles or symmetry, formulas and far terms agree with each board's own count.

use dashu_int::IBig;
use fastrand::Rng;
use gridcount::Family::{self, *};
use gridcount::{Engine, ErrorKind, Options};

use crate::strips::continued;
use crate::support::rule_random::Writer;
use crate::support::rule_tree::{Expr, name};
use crate::support::ruled::Ruled;
use crate::support::ruled_random::{FAMILIES, tiles};
use crate::support::ruled_symmetry::image;
use crate::support::twins::Ask;
use crate::support::typed::{Failures, Typed};
use crate::support::{forcing, rng};

/// A random strip may have very many states.
fn modest() -> Options {
    Options::default().memory(4_000_000).threads(1)
}

struct Strip {
    typed: Typed,
    height: usize,
    is_upright: bool,
    /// Its length is `times · n + plus`.
    side: (u64, u64),
}

impl Strip {
    fn random(rng: &mut Rng, family: Family, is_symmetric: bool) -> Self {
        let (height, is_upright) = (rng.usize(1..=3), rng.bool());
        let has_center = height != 2 && rng.usize(..8) == 0;
        let side = rng.choice([(1, 0), (1, 0), (1, 0), (1, 2), (2, 0), (2, 1)]).unwrap();
        let mut ruled = Ruled::new(Ask::new(family, 3, 4));
        if ruled.has_values() {
            ruled.values = (0, rng.i64(1..=2));
        }
        if family == Tilings {
            ruled.tiles = tiles(rng);
        }
        let mut words = ruled.words();
        (words.ignores_order, words.ignores_values) =
            (is_symmetric, ruled.has_values() && rng.usize(..4) == 0);
        let along = if is_upright { "r" } else { "c" };
        words.numbers.retain(|&word| word != along);
        words.lists.retain(|&word| word != ["row", "column"][usize::from(is_upright)]);
        for _ in 0..rng.choice([0, 1, 1, 1, 2]).unwrap() {
            let mut writer = Writer::new(&words, rng);
            let (local, total) = (writer.local(), writer.total());
            let mut number = |range| Expr::Number(rng.i128(range));
            let rules = [
                name(along)
                    .with("%", number(2..4))
                    .is("!=", number(0..2))
                    .with("or", local.clone()),
                name(along).is("<", number(1..6)).with("or", local.clone()),
                total.clone().is("<=", number(0..5)),
                total.with("%", number(2..4)).is("==", number(0..2)),
                local.clone(),
                local.clone(),
                local,
            ];
            let rule = rng.choice(rules).unwrap();
            // These four keep a rectangle.
            let turns = (0..4).filter(|&which| which == 0 || is_symmetric && rng.usize(..4) > 0);
            let images = Vec::from_iter(turns.map(|which| image(&rule, which, &ruled.ask)));
            ruled.rules.extend(images.into_iter().map(|own| (own.clone(), own.text(rng))));
        }
        let mut typed = ruled.typed();
        let ends = rng.choice([["0,0", "-1,-1"], ["0,0", "0,-1"], ["0,0", "-1,0"]]).unwrap();
        let is_path = matches!(family, Paths | Tours);
        let flags = [
            ("block", "center", has_center),
            ("wrap", rng.choice(["rows", "cols", "both"]).unwrap(), rng.usize(..6) == 0),
            ("moves", "king", height < 3 && family != Tilings && rng.usize(..10) == 0),
            ("up-to-renaming", "", words.ignores_values),
            ("up-to-symmetry", "", is_symmetric),
            ("directed", "", (is_path || matches!(family, Cycles | ClosedTours)) && rng.bool()),
            (
                "cells",
                rng.choice(["..5", "4.."]).unwrap(),
                !ruled.has_values() && family != Cuts && rng.usize(..8) == 0,
            ),
        ];
        for (flag, text, _) in flags.into_iter().filter(|flag| flag.2) {
            typed = typed.with(flag, text);
        }
        let flags = if is_path { ["from", "to"] } else { ["block"; 2] };
        for (flag, cell) in flags.into_iter().zip(ends).take(rng.choice([0, 0, 1, 2, 2]).unwrap()) {
            typed = typed.with(flag, cell);
        }
        Self { typed, height, is_upright, side: if has_center { (2, 1) } else { side } }
    }

    fn with_length(&self, length: impl ToString) -> Typed {
        let mut sides = [length.to_string(), self.height.to_string()];
        sides.rotate_left(usize::from(!self.is_upright));
        self.typed.on(sides.join("x"))
    }

    fn varying(&self) -> Typed {
        self.with_length(format!("{}N+{}", self.side.0, self.side.1))
    }

    fn at(&self, n: u64) -> Typed {
        self.with_length(self.side.0 * n + self.side.1)
    }

    /// Says whether it has a formula, and that is not 0 in the end.
    fn check(&self, rng: &mut Rng) -> bool {
        let varying = self.varying();
        let Ok(formula) = gridcount::formula(&varying.question(), &modest()) else { return false };
        let (first, last) = (formula.first_n(), 48 / self.side.0);
        let terms = continued(&formula, last);
        let term = |n: u64| &terms[(n - first) as usize];
        for n in [rng.u64(5..15), rng.u64(15..23), last - 1, last] {
            let own = self.at(n);
            let swept = own.answer(gridcount::count(&own.question(), &forcing(Engine::Frontier)));
            assert_eq!(swept.total().to_string(), term(n).to_string(), "{varying} at n = {n}");
        }
        let remainder = |n: u64| (term(n) % IBig::from(24)).to_string();
        let table = gridcount::table(&varying.with("mod", 24).question(), first..=last, &modest());
        for (n, found) in varying.answer(table).map(Result::unwrap) {
            assert_eq!(found.to_string(), remainder(n), "the table of {varying} at n = {n}");
        }
        // A board of more than a million cells can only be powered.
        let far = 1_000_000 / self.side.0 / self.height as u64 + rng.u64(1..9);
        let reduced = |own: &IBig| (own % 24_i32).rem_euclid(24) as u32;
        let times = formula.recurrence().iter().rev().map(|own| own.to_string().parse().unwrap());
        let times = Vec::from_iter(times.map(|own| reduced(&own)));
        let mut all = Vec::from_iter(terms.iter().map(reduced));
        while all.len() as u64 <= far - first {
            let last = &all[all.len() - times.len()..];
            all.push(times.iter().zip(last).map(|(a, b)| a * b).sum::<u32>() % 24);
        }
        assert_eq!(
            self.at(far).with("mod", 24).total(),
            all.pop().unwrap().to_string(),
            "{varying} at n = {far}"
        );
        varying.answer(gridcount::verify(formula.certificate(), &Options::default()));
        !formula.recurrence().is_empty()
    }
}

fn check_random_strips(test: u64, rounds: usize, is_symmetric: bool) {
    let (mut rng, mut failures, mut proved) = (rng(test), Failures::default(), 0);
    for family in FAMILIES.repeat(rounds) {
        let strip = Strip::random(&mut rng, family, is_symmetric);
        failures.check(&strip.varying(), || proved += usize::from(strip.check(&mut rng.fork())));
    }
    failures.assert_none();
    assert!(4 * proved > rounds * FAMILIES.len(), "only {proved} had a formula");
}

#[test]
fn formulas_with_rules_match_single_counts() {
    check_random_strips(1, 12, false);
}

#[test]
fn formulas_up_to_symmetry_match_single_counts() {
    check_random_strips(2, 6, true);
}

/// Each needs something of its own along the strip.
#[test]
fn positions_lines_and_long_tiles() {
    let lines = [
        "arrays 2xN --rule c % 7 != 6",
        "arrays 2xN --rule c != 20 or x",
        "arrays 2xN --rule x <= c[0,-1] % 3 --wrap cols",
        "arrays 2xN --rule x or c % 2 --up-to-symmetry",
        "arrays 3xN --rule row <= row[1,0] --rule column <= column[0,1]",
        "dominating-sets 1xN --wrap cols",
        "arrays 3xN --rule sum(row) == 3 and row <= row[1,0]",
        "arrays 3xN --rule sum(row) % 2 == 0 --rule sum(column) % 2 == 0 --up-to-symmetry",
        "tilings 2xN --tile 1x9 --tile 1x1 --wrap cols",
        "tilings 3xN --tile squares --up-to-symmetry",
        "tilings 2xN --tile trominoes --tile 2x2 --each-once",
        "colourings 2xN --colours 4 --up-to-renaming --up-to-symmetry",
    ];
    for typed in lines.map(Typed::new) {
        let formula = typed.answer(gridcount::formula(&typed.question(), &Options::default()));
        for (n, term) in (1..).zip(continued(&formula, 45)).take(45) {
            let own = typed.on(typed.size.replace('N', &n.to_string()));
            assert_eq!(own.total(), term.to_string(), "{own}");
        }
    }
}

#[test]
fn a_long_line_across_a_strip_is_checked_in_each_column() {
    let typed = Typed::new("arrays 70x1e9 --rule sum(column) == 1 --rule x == x[0,1]");
    assert_eq!(typed.total(), "70");
}

#[test]
fn what_has_no_finite_states_is_refused_and_still_has_a_table() {
    let lines = [
        ("arrays 1xN --rule 2 * sum(row) == len(row)", "row", [0, 2, 0, 6]),
        ("arrays 1xN --rule total(x) == total(1 - x)", "rise and fall", [0, 2, 0, 6]),
        ("tilings 1xN --tile rectangles", "rectangles", [1, 2, 4, 8]),
        ("arrays 1xN --rule total(x == c % 2) == 2 --up-to-symmetry", "length", [0, 1, 2, 5]),
    ];
    for (line, reason, terms) in lines {
        let question = Typed::new(line).question();
        let error = gridcount::formula(&question, &Options::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadInput);
        assert!(error.to_string().contains(reason), "{error}");
        let table = gridcount::table(&question, 1..=4, &Options::default()).unwrap();
        assert_eq!(
            Vec::from_iter(table.map(|term| term.unwrap().1.to_u64().unwrap())),
            terms,
            "{line}"
        );
    }
}

#[test]
fn a_far_term_that_is_small_is_not_refused_as_too_long() {
    assert_eq!(Typed::new("tilings 4x1e18 --tile trominoes").total(), "0");
    // Each of 40 rows is some 0s and then 1s, and starts them no later than the row above.
    let rising = Typed::new("arrays 40x1e9 --rule x <= x[0,1] --rule x <= x[1,0]");
    let binomial = (1..=40_u64).fold(IBig::ONE, |own, at| own * (1_000_000_000 + at) / at);
    assert_eq!(rising.total(), binomial.to_string());
}

/// A224570. Whole, this rule has too many cases to be compiled.
#[test]
fn a_large_all_is_compiled_item_by_item() {
    let rule = "x[5,5] < 0 or all(sum(x[i,k] * x[k,j] for k in range(6)) == x[i,j] for i in range(6) for j in range(6))";
    let question = crate::support::on(gridcount::Family::Arrays, "6x6").rule(rule.parse().unwrap());
    assert_eq!(crate::support::total(&question), "96608");
}
