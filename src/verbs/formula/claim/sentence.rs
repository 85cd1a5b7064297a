//! Reads a whole claim: its labels, one statement, the n that it is for, single terms, a signature.
//!
//! Invariant: only words that are known to say nothing are passed over. So a condition such as "for
//! even n" is refused, and never dropped.

use dashu_int::ops::Gcd;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::algebra::{Algebra, Atom, Ratio, Sum, fraction};
use super::expression::Reader;
use super::tokens::Token::{Digits, End, Sign, Word};
use super::tokens::Tokens;
use super::{Claim, Equation, MAX_INDEX, Statement};
use crate::base::{Result, bad_input, over_limit, refuse_if};

const REMARKS: &str = "empirical empirically conjecture conjectures conjectured conjectural \
                       conjecturally recurrence formula also for all if when with where and then \
                       thereafter start end";
const SERIES_LABELS: [&str; 6] = ["g.f", "o.g.f", "gf", "ogf", "generating function", "g. f"];
/// For the powers of a closed form together: how many coefficients they have, and the common
/// denominator of their bases.
const MAX_POWERS: usize = 2000;
const MAX_BASE_DENOMINATOR: u32 = 1_000_000;

pub fn is_remark(word: &str) -> bool {
    REMARKS.split(' ').any(|remark| remark.eq_ignore_ascii_case(word))
}

pub fn read(text: &str) -> Result<Claim> {
    let mut reader = Reader { tokens: Tokens::new(text), algebra: Algebra::new(false), depth: 0 };
    let (mut statement, mut from, mut given) = (None, None, Vec::new());
    loop {
        reader.pass_remarks()?;
        let place = reader.tokens.place();
        let fault =
            if reader.tokens.peek() == End || statement.is_some() && reader.pass_signature()? {
                break;
            } else if reader.is_at_range() {
                if from.replace((reader.range()?, place)).is_none() {
                    continue;
                }
                bad_input!("this is a second range of n", "keep one")
            } else if reader.is_at_given() {
                given.extend(reader.given()?);
                continue;
            } else if statement.is_none() {
                statement = Some(reader.statement()?);
                continue;
            } else if reader.is_at_statement() {
                bad_input!("a second claim begins here", "give one at a time")
            } else {
                return Err(reader.tokens.unexpected("the end, or a range such as 'for n > 3'"));
            };
        return Err(reader.tokens.placed(fault, place));
    }
    let statement = statement.ok_or_else(|| reader.tokens.unexpected("a claim"))?;
    if let (Statement::Series(..), Some((_, place))) = (&statement, from) {
        let fault = bad_input!(
            "a generating function is claimed for every n",
            "leave the range out, and set the first n with `--n`"
        );
        return Err(reader.tokens.placed(fault, place));
    }
    Ok(Claim { text: text.into(), statement, from: from.map(|(from, _)| from), given })
}

impl Reader<'_> {
    fn pass_remarks(&mut self) -> Result<()> {
        loop {
            self.work(self.tokens.place(), |algebra| algebra.spend(8))?;
            let (mut ahead, rest) = (self.tokens.ahead(), self.tokens.rest());
            let len = match [(); 3].map(|()| ahead.next().unwrap_or(End)) {
                [Sign('.'), Digits(digits), _] if rest[1..].starts_with(digits) => return Ok(()),
                [Sign('.' | ',' | ';' | ':'), ..] => 1,
                [Word(word), ..] if is_remark(word) => word.len(),
                [Sign('('), Word(word), Sign(')')] if is_remark(word) => {
                    rest.find(')').unwrap_or(0) + 1
                }
                // As in `Conjectures from _A. N. Author_, Mar 03 2018:`.
                [Word("from" | "From"), Sign('_') | Word(_), _] => match rest.split_once(':') {
                    Some((credit, _)) if is_credit(credit) => credit.len(),
                    _ => return Ok(()),
                },
                _ => return Ok(()),
            };
            self.tokens.skip(len);
        }
    }

    /// Whether all that is left is one.
    fn pass_signature(&mut self) -> Result<bool> {
        let is_signed = self.is_at_signature() || self.tokens.take_any(&["[from", "[_"]);
        if is_signed && !is_credit(self.tokens.rest()) {
            let fault = bad_input!("more than a signature follows", "give one claim at a time");
            return Err(self.tokens.placed(fault, self.tokens.place()));
        }
        Ok(is_signed)
    }

    /// Gives the least n.
    fn range(&mut self) -> Result<i64> {
        let is_bracketed = self.tokens.take_if(Sign('('));
        self.tokens.take();
        let is_strict = self.tokens.take() == Sign('>');
        let bound = if self.tokens.take_if(Sign('-')) { -self.index()? } else { self.index()? };
        if is_bracketed {
            self.tokens.expect(')')?;
        }
        Ok(bound + i64::from(is_strict))
    }

    fn index(&mut self) -> Result<i64> {
        let (place, index) = (self.tokens.place(), self.number()?);
        let index = i64::try_from(index).ok().filter(|&index| index <= MAX_INDEX);
        index.ok_or_else(|| {
            self.tokens.placed(over_limit!("n is past the limit of {MAX_INDEX}"), place)
        })
    }

    fn is_at_given(&self) -> bool {
        let mut ahead = self.tokens.ahead();
        let ahead = [(); 5].map(|()| ahead.next().unwrap_or(End));
        matches!(ahead, [Word("a"), Sign('('), Digits(_), Sign(')'), Sign('=')])
    }

    /// As in `a(1) = a(2) = 1`.
    fn given(&mut self) -> Result<Vec<(i64, RBig)>> {
        let mut indices = Vec::new();
        while self.is_at_given() {
            self.work(self.tokens.place(), |algebra| algebra.spend(64))?;
            self.tokens.take();
            self.tokens.expect('(')?;
            indices.push(self.index()?);
            [')', '='].into_iter().try_for_each(|sign| self.tokens.expect(sign))?;
        }
        let (place, value) = (self.tokens.place(), self.sum()?.constant());
        let fault = || self.tokens.placed(bad_input!("a single term must be a number"), place);
        let value = value.ok_or_else(fault)?;
        Ok(indices.into_iter().map(|n| (n, value.clone())).collect())
    }

    fn is_at_statement(&mut self) -> bool {
        let mut ahead = self.tokens.ahead();
        [ahead.next(), ahead.next()] == [Some(Word("a")), Some(Sign('('))]
            || self.tokens.take_any(&SERIES_LABELS)
    }

    fn statement(&mut self) -> Result<Statement> {
        let place = self.tokens.place();
        if self.tokens.take_any(&["e.g.f", "egf", "dirichlet"]) {
            let fault = bad_input!("only an ordinary generating function can be decided");
            return Err(self.tokens.placed(fault, place));
        }
        let is_labelled = self.tokens.take_any(&SERIES_LABELS);
        self.pass_remarks()?;
        let is_named = self.tokens.take_any(&["A(x)", "G(x)", "F(x)"]);
        if is_named {
            self.tokens.expect('=')?;
        } else if is_labelled {
            self.tokens.take_if(Sign('='));
        }
        let is_variable = |token: &_| matches!(token, Word("a" | "n" | "x") | End);
        let variable = self.tokens.ahead().find(is_variable);
        self.algebra.is_series = is_labelled || is_named || variable == Some(Word("x"));
        let (place, left) = (self.tokens.place(), self.sum()?);
        if self.algebra.is_series {
            return self.work(place, |_| series(left));
        }
        let (left, right) = match self.tokens.take_if(Sign('=')) {
            true => (left, self.sum()?),
            false if shifts(&left).next().is_none() => (Ratio::of(Atom::Term { shift: 0 }), left),
            false => return Err(self.tokens.unexpected("'='")),
        };
        self.work(place, |algebra| equation(left, right, algebra))
    }
}

/// Whether it can be names and dates, and no mathematics.
fn is_credit(text: &str) -> bool {
    !text.contains(['=', '<', '>', '≥', '≤', '^', '*', '/', '+']) && !text.contains(" n ")
}

fn shifts(value: &Ratio) -> impl DoubleEndedIterator<Item = i64> {
    value
        .above
        .keys()
        .filter_map(|atom| if let &Atom::Term { shift } = atom { Some(shift) } else { None })
}

fn series(Ratio { above, below }: Ratio) -> Result<Statement> {
    let coefficients = |sum: Sum| {
        let mut all = Vec::new();
        for (atom, times) in sum {
            if let Atom::Power { degree, .. } = atom {
                all.resize(degree, IBig::ZERO);
                all.push(times);
            }
        }
        all
    };
    let (above, below) = (coefficients(above), coefficients(below));
    let common = below.iter().take_while(|times| times.is_zero()).count();
    refuse_if!(
        !above.iter().take(common).all(IBig::is_zero),
        "this is no power series, as it has a pole at x = 0",
        "check its denominator"
    );
    Ok(Statement::Series(above.get(common..).unwrap_or_default().into(), below[common..].into()))
}

/// It is solved for the latest term on its left, or else for the latest of all.
fn equation(left: Ratio, right: Ratio, algebra: &mut Algebra) -> Result<Statement> {
    let on_left: Vec<i64> = shifts(&left).collect();
    let left = algebra.negated(left)?;
    let mut zero = algebra.add(right, left)?;
    let is_left = |&shift: &i64| zero.above.contains_key(&Atom::Term { shift });
    let shift = on_left.into_iter().rfind(is_left).or(shifts(&zero).next_back());
    let subject = shift.and_then(|shift| Some((shift, -zero.above.remove(&Atom::Term { shift })?)));
    let subject =
        subject.ok_or_else(|| bad_input!("this says nothing of a(n)", "begin it with a(n) ="))?;
    let (mut others, mut powers) = (Vec::new(), Vec::<(RBig, Vec<IBig>)>::new());
    let (mut order, mut common) = (0, UBig::ONE);
    for (atom, times) in zero.above {
        let (base, degree) = match atom {
            Atom::Power { base, degree } => (fraction(base), degree),
            Atom::Term { shift } => {
                others.push((shift, times));
                continue;
            }
        };
        common = &common * base.denominator() / (&common).gcd(base.denominator());
        let mut polynomial = powers.pop_if(|last| last.0 == base).unwrap_or_default().1;
        order += degree + 1 - polynomial.len();
        if order > MAX_POWERS || common > MAX_BASE_DENOMINATOR.into() {
            return Err(over_limit!(
                "the polynomials and powers are past the limit of {MAX_POWERS} coefficients, or of \
                 {MAX_BASE_DENOMINATOR} for the common denominator of the bases"
            ));
        }
        polynomial.resize(degree, IBig::ZERO);
        polynomial.push(times);
        powers.push((base, polynomial));
    }
    Ok(Statement::Equation(Equation { subject, others, powers }))
}
