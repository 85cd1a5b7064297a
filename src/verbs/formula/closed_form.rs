//! a(n) as a sum of polynomials times powers, where every root of the recurrence is rational.
//!
//! The characteristic polynomial is monic, so its rational roots are integers.

use dashu_int::ops::Gcd;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::notation::{Notation, Sum};

#[derive(Clone, Debug)]
pub struct ClosedForm {
    /// The fastest growing first.
    parts: Vec<Summand>,
}

/// polynomial(n) · root^(n + shift) / denominator.
#[derive(Clone, Debug)]
struct Summand {
    root: i64,
    shift: i64,
    polynomial: Vec<IBig>,
    denominator: UBig,
}

impl ClosedForm {
    /// `terms` are as many as the recurrence's order, from `first_n` on, and it continues them.
    pub fn find(denominator: &[IBig], growth: f64, terms: &[UBig], first_n: u64) -> Option<Self> {
        let roots = integer_roots(denominator, growth)?;
        let equation = |(term, n): (&UBig, u64)| {
            let basis = |&(root, times): &(i64, usize)| {
                (0..times)
                    .map(move |degree| IBig::from(n).pow(degree) * IBig::from(root).pow(n as usize))
            };
            roots.iter().flat_map(basis).chain([term.clone().into()]).map(RBig::from).collect()
        };
        let mut weights = solve(terms.iter().zip(first_n..).map(equation).collect()).into_iter();
        let part = |&(root, times): &(i64, usize)| {
            Summand::new(root, weights.by_ref().take(times).collect())
        };
        Some(Self { parts: roots.iter().map(part).collect() })
    }

    pub fn written(&self, notation: Notation) -> String {
        let over_one_denominator = |parts: &[Summand]| {
            let mut above = Sum(parts.iter().flat_map(|part| part.written(notation).0).collect());
            if parts[0].denominator.is_one() {
                return above.0;
            }
            let negative = above.0[0].0;
            above.0.iter_mut().for_each(|term| term.0 ^= negative);
            if notation == Notation::Python && !above.text().contains('n') {
                // Python would divide two plain integers into a float.
                above = Sum(vec![(false, format!("S({})", above.text()))]);
            }
            let below = Sum(vec![(false, parts[0].denominator.to_string())]);
            vec![(negative, notation.quotient(&above, &below))]
        };
        let runs = self.parts.chunk_by(|a, b| a.denominator == b.denominator);
        Sum(runs.flat_map(over_one_denominator).collect()).text()
    }
}

impl Summand {
    fn new(root: i64, weights: Vec<RBig>) -> Self {
        let (shift, weights) = without_powers(root, weights);
        let denominators = weights.iter().map(RBig::denominator);
        let denominator = denominators.fold(UBig::ONE, |lcm, next| &lcm * next / lcm.gcd(next));
        let polynomial =
            weights.into_iter().map(|weight| (weight * &denominator).into_parts().0).collect();
        Self { root, shift, polynomial, denominator }
    }

    fn written(&self, notation: Notation) -> Sum {
        let polynomial = |coefficients: &[IBig]| {
            let terms = coefficients.iter().enumerate().map(|(degree, c)| (c, degree as u64));
            notation.polynomial("n", terms.rev())
        };
        if self.root == 1 {
            return polynomial(&self.polynomial);
        }
        let base = if self.root < 0 { format!("({})", self.root) } else { self.root.to_string() };
        let exponent = if self.shift == 0 { "n".into() } else { format!("n{:+}", self.shift) };
        let negative = self.polynomial.last().is_some_and(|leading| *leading < IBig::ZERO);
        let upright: Vec<IBig> =
            self.polynomial.iter().map(|c| if negative { -c } else { c.clone() }).collect();
        let factor =
            if upright == [IBig::ONE] { String::new() } else { polynomial(&upright).grouped() };
        Sum(vec![(negative, notation.times(&factor, &notation.power(base, &exponent)))])
    }
}

/// Each root with its multiplicity, or `None` if some root is no integer.
fn integer_roots(denominator: &[IBig], growth: f64) -> Option<Vec<(i64, usize)>> {
    // The largest root must be one of them, which spares a search in nearly every case.
    if (growth - growth.round()).abs() > 1e-6 {
        return None;
    }
    let mut rest = denominator.to_vec();
    let mut roots = Vec::new();
    for root in (1..=growth.round() as i64).rev().flat_map(|size| [size, -size]) {
        let mut times = 0;
        while let Some(quotient) = deflated(&rest, root) {
            (rest, times) = (quotient, times + 1);
        }
        roots.extend((times > 0).then_some((root, times)));
    }
    (rest.len() == 1).then_some(roots)
}

/// The polynomial over 1 − root·x, if that leaves no remainder.
fn deflated(polynomial: &[IBig], root: i64) -> Option<Vec<IBig>> {
    let mut quotient: Vec<IBig> = Vec::with_capacity(polynomial.len());
    for coefficient in polynomial {
        quotient.push(coefficient + quotient.last().map_or(IBig::ZERO, |last| last * root));
    }
    quotient.pop()?.is_zero().then_some(quotient)
}

/// Gaussian elimination. Each row ends in its right-hand side.
fn solve(mut rows: Vec<Vec<RBig>>) -> Vec<RBig> {
    for at in 0..rows.len() {
        let pivot = (at..rows.len()).find(|&row| !rows[row][at].is_zero());
        rows.swap(at, pivot.expect("a recurrence's basic solutions are independent"));
        let unit: Vec<RBig> = rows[at].iter().map(|entry| entry / &rows[at][at]).collect();
        for row in &mut rows {
            let factor = row[at].clone();
            row.iter_mut().zip(&unit).skip(at).for_each(|(entry, unit)| *entry -= &factor * unit);
        }
        rows[at] = unit;
    }
    rows.into_iter().filter_map(|mut row| row.pop()).collect()
}

/// Moves factors of the root from the weights into the exponent, as in 2^n/4 = 2^(n-2).
fn without_powers(root: i64, mut weights: Vec<RBig>) -> (i64, Vec<RBig>) {
    let (size, factor, mut shift) = (root.unsigned_abs(), RBig::from(root), 0);
    while size > 1 && weights.iter().any(|weight| weight.denominator() % size == 0) {
        weights.iter_mut().for_each(|weight| *weight *= &factor);
        shift -= 1;
    }
    let divisible = |weight: &RBig| (weight.numerator() % IBig::from(size)).is_zero();
    while size > 1 && weights.iter().all(divisible) {
        weights.iter_mut().for_each(|weight| *weight /= &factor);
        shift += 1;
    }
    (shift, weights)
}
