//! Tables, formulas and very long counts agree with counting each board by itself.

use std::ops::RangeInclusive;

use crate::support::{Case, Spot, corners, forcing, on, random, rng};
use dashu_int::IBig;
use fastrand::Rng;
use gridcount::Family::{ClosedTours, Cuts, Cycles, Locks, Paths, Tours};
use gridcount::Moves::King;
use gridcount::{
    Board, Cell, Engine, ErrorKind, Family, Formula, Natural, Options, Question, Style,
};

const FAMILIES: [Family; 5] = [Paths, Tours, Cycles, ClosedTours, Cuts];

fn number(text: &str) -> Natural {
    text.parse().unwrap()
}

fn big(value: impl ToString) -> IBig {
    value.to_string().parse().unwrap()
}

fn count(question: &Question, options: Options) -> Natural {
    gridcount::count(question, &options).unwrap().total().clone()
}

fn formula(question: &Question) -> Formula {
    gridcount::formula(question, &Options::default()).unwrap()
}

fn table(question: &Question, range: RangeInclusive<u64>, options: Options) -> Vec<Natural> {
    gridcount::table(question, range, &options).unwrap().map(|term| term.unwrap().1).collect()
}

/// A random question on a strip, with cells named from both of its ends.
struct Strip {
    case: Case,
    upright: bool,
}

impl Strip {
    fn random(rng: &mut Rng, family: Family, heights: RangeInclusive<i64>) -> Self {
        let height = rng.i64(heights);
        let mut case = std::iter::repeat_with(|| random::case(rng, family, 1..=7, 42))
            .find(|case| (case.rows, case.cols) == (height, 6))
            .unwrap();
        // The first columns stay at the near end, and the rest move to the far one.
        let near = rng.i64(0..=6);
        for edges in [&mut case.walls, &mut case.used] {
            edges.retain(|(a, b)| (a.1 < near) == (b.1 < near));
        }
        let moved = |(row, col): Spot| (row, if col < near { col } else { col - 6 });
        let case = Case { by: None, ..case.moved((height, 6), moved) };
        let upright = rng.bool();
        let case = if upright { case.moved((6, height), |(row, col)| (col, row)) } else { case };
        Self { case, upright }
    }

    fn with_length(&self, length: &str) -> Question {
        let Case { rows, cols, .. } = self.case;
        let size =
            if self.upright { format!("{length}x{cols}") } else { format!("{rows}x{length}") };
        self.case.question_on(Board::from_size(&size).unwrap())
    }

    /// By a sweep of that one board.
    fn swept(&self, length: u64) -> Natural {
        count(&self.with_length(&length.to_string()), forcing(Engine::Frontier))
    }
}

impl std::fmt::Display for Strip {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}, with N for its side of 6", self.case)
    }
}

/// The terms that a formula gives, from its first n to `last`.
pub fn continued(formula: &Formula, last: u64) -> Vec<IBig> {
    let mut terms: Vec<IBig> = formula.initial().iter().map(big).collect();
    for _ in formula.valid_from()..=last {
        let products = formula.recurrence().iter().zip(terms.iter().rev()).map(|(c, a)| big(c) * a);
        terms.push(products.sum());
    }
    terms
}

#[test]
fn tables_match_single_counts() {
    let mut rng = rng(1);
    for family in FAMILIES {
        for _ in 0..80 {
            let strip = Strip::random(&mut rng, family, 1..=5);
            let (side, times, plus) =
                rng.choice([("N", 1, 0), ("2N", 2, 0), ("2N+1", 2, 1)]).unwrap();
            let range = 6 / times..=16 / times;
            let expected: Vec<_> = range.clone().map(|n| strip.swept(times * n + plus)).collect();
            let mut engines = vec![Options::default(), forcing(Engine::Frontier)];
            engines.extend((family != Cuts).then(|| forcing(Engine::Lattice)));
            for options in engines {
                let found = table(&strip.with_length(side), range.clone(), options.clone());
                assert_eq!(found, expected, "{strip}, as {side}, with {options:?}");
            }
        }
    }
}

/// These have several tiles, and ends in the row at which the lattice engine is read.
#[test]
fn tall_tables_match_single_counts() {
    let cells = [Cell::TOP_LEFT, Cell::new(4, -1), Cell::BOTTOM_RIGHT, Cell::new(3, 1)];
    let ends: Vec<_> = [None].into_iter().chain(cells.map(Some)).collect();
    for (at, &from) in ends.iter().enumerate() {
        for (&to, family) in ends[at..].iter().flat_map(|to| [(to, Paths), (to, Tours)]) {
            let ask = |size: &str| {
                to.into_iter()
                    .fold(from.into_iter().fold(on(family, size), Question::start), Question::end)
            };
            let expected: Vec<_> =
                (8..=12).map(|n| count(&ask(&format!("9x{n}")), Options::default())).collect();
            let found = table(&ask("9xN"), 8..=12, Options::default());
            assert_eq!(found, expected, "{family} {from:?} {to:?}");
        }
    }
}

#[test]
fn an_endless_table_goes_on_past_what_it_first_planned() {
    let question = on(ClosedTours, "8xN").modulo(1_000_003);
    let mut terms = gridcount::table(&question, .., &forcing(Engine::Lattice)).unwrap();
    let expected = count(&on(ClosedTours, "8x300").modulo(1_000_003), Options::default());
    assert_eq!(terms.nth(299), Some(Ok((300, expected))));
}

#[test]
fn formulas_give_far_terms_and_their_certificates_hold() {
    let mut rng = rng(2);
    for family in FAMILIES {
        for _ in 0..40 {
            let mut strip = Strip::random(&mut rng, family, 1..=4);
            strip.case.modulus = None;
            let formula = formula(&strip.with_length("N"));
            let last = formula.valid_from() + 2 * formula.recurrence().len() as u64 + 40;
            assert_eq!(continued(&formula, last).pop(), Some(big(strip.swept(last))), "{strip}");
            let verified = gridcount::verify(formula.certificate(), &Options::default());
            assert_eq!(verified.map(|found| found.valid_from), Ok(formula.valid_from()), "{strip}");
        }
    }
}

#[test]
fn powering_matches_sweeping() {
    let mut rng = rng(3);
    let mut powered = 0;
    for family in FAMILIES {
        for _ in 0..30 {
            let strip = Strip::random(&mut rng, family, 1..=3);
            let length = rng.u64(1500..1504);
            let question = strip.with_length(&length.to_string());
            powered +=
                usize::from(gridcount::estimate(&question, &Options::default()).unwrap().powering);
            let found = count(&question, Options::default());
            assert_eq!(found, strip.swept(length), "{strip}, at {length}");
        }
    }
    assert!(powered > 75, "only {powered} were powered");
}

#[test]
fn a_cell_at_the_centre_moves_with_the_length() {
    let questions: [fn(&str) -> Question; 4] = [
        |size| corners(Paths, size).via(Cell::CENTER),
        |size| on(Tours, size).start(Cell::CENTER),
        |size| on(Cycles, size).block(Cell::CENTER).via(Cell::new(0, -1)),
        |size| on(Cuts, size).block(Cell::CENTER),
    ];
    for ask in questions {
        let swept = |length: u64| count(&ask(&format!("3x{length}")), forcing(Engine::Frontier));
        let expected: Vec<_> = (0..=12).map(|n| swept(2 * n + 1)).collect();
        assert_eq!(table(&ask("3x2N+1"), 0..=12, Options::default()), expected);
        assert_eq!(continued(&formula(&ask("3x2N+1")), 500).pop(), Some(big(swept(1001))));
        let long = ask("3x20001").modulo(12);
        assert!(gridcount::estimate(&long, &Options::default()).unwrap().powering);
        assert_eq!(big(count(&long, Options::default())), big(swept(20_001)) % big(12));
    }
}

#[test]
fn constraints_that_meet_on_a_short_board_give_a_term() {
    let question = on(Paths, "1xN")
        .start(Cell::new(0, 2))
        .block(Cell::new(0, -1))
        .wall(Cell::new(0, 2), Cell::new(0, 3));
    assert_eq!(table(&question, 4..=6, Options::default()), [2, 2, 2].map(Natural::from));
    let question = on(Paths, "1xN").start(Cell::new(0, 2)).block(Cell::new(0, -1));
    assert_eq!(table(&question, 3..=5, Options::default()), [0, 2, 3].map(Natural::from));
}

#[test]
fn published_recurrences() {
    let recurrences = [
        // OEIS A006192, A006864 and A378933
        (corners(Paths, "3xN"), &[4, -3, 2, 1][..]),
        (on(ClosedTours, "Nx4"), &[2, 2, -2, 1]),
        (on(Cuts, "3xN"), &[6, -14, 16, -9, 2]),
        // Conjectured in OEIS A288637, A288527 and A145156
        (on(Cycles, "4xN"), &[9, -27, 38, -29, 11, 1, -2]),
        (on(Paths, "3xN"), &[10, -37, 59, -27, -25, 21, 5, -4, -1]),
        (
            on(Tours, "5xN").start(Cell::TOP_LEFT),
            &[4, 14, -54, -33, 117, 2, -84, -6, 9, 0, -14, 0, -2],
        ),
        // Conjectured in OEIS A339196, A339198 and A339201
        (on(Cycles, "Nx2").moves(King), &[4, -5, 2]),
        (
            on(Cycles, "Nx4").moves(King),
            &[
                36, -33, 500, 4779, -43009, 61596, 45411, -176215, 174801, -97850, 36047, -1440,
                -8392, 4891, -1346, 121, 216, -112,
            ],
        ),
        (
            on(ClosedTours, "Nx4").moves(King),
            &[
                17, 63, -318, 704, -5486, 2441, 18201, -12662, 828, -3756, 3503, -357, 1933, -964,
                -106, -112,
            ],
        ),
    ];
    for (question, expected) in recurrences {
        let found: Vec<i64> =
            formula(&question).recurrence().iter().map(|c| c.to_i64().unwrap()).collect();
        assert_eq!(found, expected);
    }
}

#[test]
fn closed_forms_and_generating_functions() {
    let forms = [
        (
            on(Tours, "3xN").start(Cell::new(1, 1)).end(Cell::new(1, -2)),
            Some("2^(n-2) - 2"),
            "2*x^4/(1 - 3*x + 2*x^2)",
        ),
        (on(Cycles, "2xN"), Some("(n^2 - n)/2"), "x^2/(1 - 3*x + 3*x^2 - x^3)"),
        (corners(Tours, "2xN"), Some("(1 - (-1)^n)/2"), "x/(1 - x^2)"),
        (on(ClosedTours, "3x2N"), Some("2^(n-1)"), "x/(1 - 2*x)"),
        (on(ClosedTours, "3xN"), None, "x^2/(1 - 2*x^2)"),
        (on(ClosedTours, "3x2N+1"), Some("0"), "0"),
        (on(Paths, "2xN").start(Cell::TOP_LEFT).end(Cell::TOP_LEFT), Some("1"), "x/(1 - x)"),
    ];
    for (question, closed_form, generating_function) in forms {
        let formula = formula(&question);
        assert_eq!(formula.closed_form().as_deref(), closed_form);
        assert_eq!(formula.generating_function(), generating_function);
    }
    let cuts = formula(&on(Cuts, "3xN"));
    assert!(cuts.styled(Style::Sympy).contains("2**(n+4) - (2*n**3 + 9*n**2 + 73*n + 96)/6"));
    let latex = cuts.styled(Style::Latex);
    assert!(latex.contains(r"2^{n+4} - \frac{2 n^{3} + 9 n^{2} + 73 n + 96}{6}"));
}

#[test]
fn very_long_strips() {
    let sides = |size| on(Tours, size).start(Cell::TOP_LEFT).end(Cell::BOTTOM_LEFT);
    let far_corner = Cell::new(1, 999_999_999_999_999_999);
    let upright = on(Tours, "1e12x4").start(Cell::TOP_LEFT).end(Cell::TOP_RIGHT);
    let ladder = on(Paths, "2x1e18").start(Cell::TOP_LEFT).end(far_corner);
    let counts = [
        // Project Euler 237
        (sides("4x1e12").modulo(100_000_000), "15836928"),
        (upright.modulo(100_000_000), "15836928"),
        (sides("7x1e18"), "0"),
        // A ladder has C(n, 2) cycles, and 2^(n-1) corner paths.
        (on(Cycles, "2x1e30"), "5e59-5e29"),
        (ladder.modulo(number("2^100-1")), "2^99"),
        (corners(Paths, "2x1e6"), "2^999999"),
        (sides("4x1e12").modulo(1), "0"),
        // Bounds that every tour meets, or none.
        (
            sides("4x1e12").cells(4_000_000_000_000..=4_000_000_000_000).modulo(100_000_000),
            "15836928",
        ),
        (sides("4x1e12").steps(4_000_000_000_000..), "0"),
        (sides("4x1e12").cells(..4_000_000_000_000), "0"),
        // Its counts double with each column up to 300, and are 0 from then on.
        (corners(Paths, "2x1e12").cells(..=300), "0"),
    ];
    for (question, expected) in counts {
        assert!(count(&question, Options::default()) == number(expected), "{question:?}");
    }
    let by_size = on(Cycles, "2x1e15").cells(..=6).by(gridcount::Measure::Steps);
    let answer = gridcount::count(&by_size, &Options::default()).unwrap();
    assert_eq!(answer.by().unwrap(), [(4, number("1e15-1")), (6, number("1e15-2"))]);
}

#[test]
fn the_largest_bound_is_still_a_bound() {
    let error = gridcount::count(&on(Cycles, "2x1e30").cells(..=u64::MAX), &Options::default());
    assert_eq!(error.unwrap_err().kind(), ErrorKind::OverLimit);
    let error = gridcount::formula(&on(Cycles, "2xN").cells(..=u64::MAX), &Options::default());
    assert_eq!(error.unwrap_err().kind(), ErrorKind::OverLimit);
}

#[test]
fn a_count_too_long_to_print_is_refused_with_its_digits() {
    // The second grows too slowly for a look at early terms to tell.
    for (question, digits) in
        [(on(ClosedTours, "4x1e12"), "4.0e11"), (on(ClosedTours, "3x1e8"), "1.5e7")]
    {
        let error = gridcount::count(&question, &Options::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::OverLimit);
        let message = error.to_string();
        assert!(message.contains(digits) && message.contains("--mod"), "{error}");
    }
}

#[test]
fn questions_without_a_formula_still_have_a_table() {
    for (question, terms) in [(on(Locks, "1xN"), [0, 2, 8]), (on(Tours, "NxN"), [1, 4, 20])] {
        let error = gridcount::formula(&question, &Options::default()).unwrap_err();
        assert!(error.to_string().contains("no recurrence can be proved"), "{error}");
        assert_eq!(table(&question, 1..=3, Options::default()), terms.map(Natural::from));
    }
}

#[test]
fn a_table_whose_last_term_is_too_long_is_refused_at_once() {
    let question = Question::new(Cycles, Board::from_size("4xN").unwrap());
    let error = gridcount::table(&question, 1..=10_u64.pow(12), &Options::default()).unwrap_err();
    assert!(error.to_string().contains("digits, past the limit"), "{error}");
}
