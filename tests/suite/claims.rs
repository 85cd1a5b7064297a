//! A claim is proved just if the terms bear it out, and is read as the OEIS writes it.

use dashu_int::IBig;
use gridcount::{Claim, ErrorKind, Formula, Options, Verdict};

use crate::strips::continued;
use crate::support::typed::Typed;
use crate::support::{damaged, rng};

fn formula(line: &str) -> Formula {
    gridcount::formula(&Typed::new(line).question(), &Options::default()).unwrap()
}

/// The n from which it holds, or the first at which it fails.
fn decide(formula: &Formula, text: &str) -> Result<u64, u64> {
    let claim: Claim = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
    match formula.check(&claim, &Options::default()).unwrap() {
        Verdict::Holds { from } => Ok(from),
        Verdict::Refuted { fails_at, .. } => Err(fails_at),
    }
}

/// On the Fibonacci numbers 1, 2, 3, 5, … from n = 1.
const OF_DOMINOES: [(&str, Result<u64, u64>); 13] = [
    ("a(n) = a(n-1) + a(n-2)", Ok(3)),
    ("Empirical: a(n) = a(n-1) +a(n-2) for n>7.", Ok(3)),
    ("a(n)=2a(n-1)−a(n-3), n ≥ 4. - _A. N. Author_, Mar 03 2018", Ok(4)),
    ("a(n+2) = a(n+1) + a(n)", Ok(1)),
    ("a(n) - a(n-1) - a(n-2) = 0", Ok(3)),
    ("a(n) = a(n-1) + a(n-2) with a(1) = 1, a(2) = 2", Ok(3)),
    ("G.f.: x*(1 + x) / (1 - x - x^2).", Ok(1)),
    ("1/(1-x-x^2)", Ok(1)),
    ("a(n) = a(n-1) + a(n-2) with a(1) = 1, a(2) = 1", Err(2)),
    ("a(n) = n", Err(4)),
    ("a(n) = 2*a(n-1) for n > 5", Err(6)),
    ("x*(1 + x) / (1 - x - x^2) + x^300", Err(300)),
    ("a(n) = a(n-1) + a(n-2) + (n-3)*(n-4)*(n-5)/7", Err(6)),
];

#[test]
fn every_way_of_writing_one() {
    let dominoes = formula("tilings 2xN --tile dominoes");
    for (text, expected) in OF_DOMINOES {
        assert_eq!(decide(&dominoes, text), expected, "{text}");
    }
    let tours = formula("tours 3xN --from 1,1 --to 1,-2");
    assert_eq!(decide(&tours, "a(n) = 2^(n-2) - 2 for n > 9"), Ok(3));
    assert_eq!(decide(&tours, "a(n) = 2^(n-2) - 2"), Err(2));
    assert_eq!(decide(&formula("tours 2xN --from 0,0 --to -1,-1"), "(1 - (-1)^n)/2"), Ok(1));
}

#[test]
fn what_cannot_be_decided_is_refused_at_its_place() {
    let texts = [
        "a(n) = a(n-1) + for n > 3",
        "a(n) = a(n-2) for even n",
        "a(n) = n*a(n-1)",
        "a(n) = a(n-1)*a(n-2)",
        "a(2n) = a(n)",
        "a(n) = floor(n/2)",
        "a(n) = 1.5*n",
        "a(n) = 1/2n",
        "E.g.f.: 1/(1-x)",
        "a(n) = n. a(n) = 2*n.",
        "1/x",
    ];
    for text in texts {
        let error = text.parse::<Claim>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadInput, "{text}");
        assert!(error.to_string().contains('^'), "{error}");
    }
    for text in [
        "(".repeat(5000),
        "(1+x)^1000000000".into(),
        "a(n) = 9^9^9^9".into(),
        "a(n) = a(n-99999)".into(),
    ] {
        assert_eq!(text.parse::<Claim>().unwrap_err().kind(), ErrorKind::OverLimit);
    }
}

/// Multiples of the true recurrence, some of them then changed, against the terms themselves.
#[test]
fn random_recurrences_fail_where_the_terms_say() {
    let mut rng = rng(1);
    let lines = [
        "cycles 3xN",
        "arrays 2xN --rule c > 8 or x",
        "tilings 3xN --tile L3",
        "regions 2xN --cells ..9",
    ];
    for formula in lines.map(formula) {
        let terms = continued(&formula, 200);
        for _ in 0..100 {
            let mut product = vec![-1];
            product.extend(formula.recurrence().iter().map(|own| own.to_i64().unwrap()));
            for _ in 0..rng.usize(..3) {
                let (root, before) = (rng.i64(-2..=2), product.clone());
                product.push(0);
                product[1..].iter_mut().zip(before).for_each(|(own, last)| *own -= root * last);
            }
            let (order, at) = (product.len() - 1, rng.usize(1..product.len()));
            product[at] += rng.choice([0, 0, 1]).unwrap();
            let Some(order) = (1..=order).rfind(|&back| product[back] != 0) else { continue };
            let start = order + rng.usize(1..14);
            let sum = (1..=order).map(|back| format!("+({})*a(n-{back})", product[back]));
            let text = format!("a(n) = {} for n >= {start}", String::from_iter(sum));
            let fails = |&n: &usize| {
                (0..=order).map(|back| product[back] * &terms[n - 1 - back]).sum::<IBig>()
                    != IBig::ZERO
            };
            let expected = match (start..=200).find(fails) {
                Some(n) => Err(n as u64),
                None => Ok((order + 1..start).rfind(fails).unwrap_or(order) as u64 + 1),
            };
            assert_eq!(decide(&formula, &text), expected, "{text}");
        }
    }
}

/// OEIS A197230 published this as empirical.
#[test]
fn a_published_recurrence_is_false() {
    let coefficients = [
        2, 3, 38, 40, 10, -150, -375, -175, 637, 2013, 1368, -1614, -4361, -4043, 946, 4156, 3551,
        552, -881, -629, -1033, 508,
    ];
    let sum = (1..).zip(coefficients).map(|(back, times)| format!("{times:+}*a(n-{back})"));
    let arrays = formula(
        "arrays Nx3 --values 0..4 --rule neighbours.count(4 if x == 0 else 3 if x == 1 else 0 if x == 2 else 1 if x == 3 else 2) == x",
    );
    let claim = format!("a(n) = {}", String::from_iter(sum)).parse().unwrap();
    assert_eq!(
        arrays.check(&claim, &Options::default()).unwrap().to_string(),
        "refuted at n = 23: a(23) is 1327965802062332, and the claim gives 1327965802062198"
    );
}

#[test]
fn no_damaged_claim_panics() {
    let (mut rng, dominoes) = (rng(2), formula("tilings 2xN --tile dominoes"));
    let texts = OF_DOMINOES.map(|own| own.0);
    let claims =
        (0..5000).filter_map(|_| damaged(&mut rng, &texts, "anx()+-*/^=>.,019 _é").parse().ok());
    let decided = claims.filter(|claim| dominoes.check(claim, &Options::default()).is_ok()).count();
    assert!(decided > 1000, "only {decided} were claims");
}
