//! Proves a claim or refutes it, from a recurrence that is proved.
//!
//! The gap between a claim and the counts obeys a recurrence too, of a known order. If it is 0 that
//! many times in a row, it stays so. `docs/proofs.md` has the argument.

use std::ops::Range;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_ratio::RBig;

use super::algebra::MAX_BITS;
use super::{Claim, Equation, Statement, Verdict};
use crate::base::{Natural, Result, over_limit};
use crate::run::Context;

/// What is tried for a claim that fails, as its source may count n from elsewhere.
const OFFSETS: [i64; 6] = [1, -1, 2, -2, 3, -3];

#[derive(Clone, Debug)]
pub struct Decided {
    pub verdict: Verdict,
    pub notes: Vec<String>,
}

/// The counts from the first n on, which a proved recurrence continues as far as they are needed.
pub struct Counts<'a> {
    first: i64,
    terms: Vec<IBig>,
    recurrence: Vec<IBig>,
    /// From this n on, they are a sum of polynomials times powers of its roots.
    regular_from: i64,
    bytes: usize,
    context: &'a Context,
}

impl<'a> Counts<'a> {
    pub fn new(
        first: u64,
        initial: Vec<IBig>,
        recurrence: Vec<IBig>,
        context: &'a Context,
    ) -> Self {
        let first = first as i64;
        let regular_from = first + (initial.len() - recurrence.len()) as i64;
        Self { first, terms: initial, recurrence, regular_from, bytes: 0, context }
    }

    fn at(&mut self, n: i64) -> Result<&IBig> {
        let index = (n - self.first) as usize;
        while self.terms.len() <= index {
            let term: IBig =
                self.recurrence.iter().zip(self.terms.iter().rev()).map(|(c, a)| c * a).sum();
            self.hold(term.bit_len())?;
            self.terms.push(term);
        }
        Ok(&self.terms[index])
    }

    fn hold(&mut self, bits: usize) -> Result<()> {
        self.bytes += size_of::<RBig>() + bits / 8;
        self.context.budget.admit(self.bytes).and(self.context.go_on())
    }
}

struct Judge<'a> {
    claim: &'a Claim,
    counts: Counts<'a>,
    /// Those of a generating function, so far.
    coefficients: Vec<RBig>,
    /// The claim's a(n) is taken for the count at n plus this.
    offset: i64,
}

impl Claim {
    pub(crate) fn decide(&self, counts: Counts) -> Result<Decided> {
        let mut judge = Judge { claim: self, counts, coefficients: Vec::new(), offset: 0 };
        let (mut notes, outcome) = (judge.notes_on_unchecked()?, judge.holds_from(judge.start())?);
        let mut failures = Vec::new();
        if let Err(n) = outcome {
            failures.push((n, n + judge.subject(), judge.claimed(n)?));
        }
        for (n, claimed) in &self.given {
            if *n >= judge.counts.first && RBig::from(judge.counts.at(*n)?.clone()) != *claimed {
                failures.push((*n, *n, claimed.clone()));
            }
        }
        let verdict = match failures.into_iter().min_by_key(|&(n, ..)| n) {
            None => Verdict::Holds { from: outcome.unwrap_or_default() as u64 },
            Some((n, term, claimed)) => Verdict::Refuted {
                fails_at: n as u64,
                term: term as u64,
                value: Natural(judge.counts.at(term)?.unsigned_abs()),
                claimed: claimed.to_string(),
            },
        };
        if outcome.is_err() {
            notes.extend(judge.near_miss()?);
        }
        Ok(Decided { verdict, notes })
    }
}

impl Judge<'_> {
    /// The shift of the term that the claim gives.
    fn subject(&self) -> i64 {
        if let Statement::Equation(own) = &self.claim.statement { own.subject.0 } else { 0 }
    }

    /// That of the earliest count that it speaks of.
    fn least_shift(&self) -> i64 {
        let Statement::Equation(own) = &self.claim.statement else { return self.offset };
        self.offset + own.others.iter().fold(own.subject.0, |least, other| least.min(other.0))
    }

    /// The least n that has all its terms.
    fn lowest(&self) -> i64 {
        (self.counts.first - self.least_shift()).max(0)
    }

    /// The least n for which it is claimed. An equation with no range takes over from its single terms.
    fn start(&self) -> i64 {
        let Statement::Equation(_) = self.claim.statement else { return self.lowest() };
        let after_given = self.claim.given.iter().map(|(n, _)| n + 1 - self.subject()).max();
        self.claim.from.or(after_given).unwrap_or(0).max(self.lowest())
    }

    /// If the claim holds for these n, it holds for all later ones. So too for any later run as long.
    fn decisive(&self) -> Range<i64> {
        let (from, order) = match &self.claim.statement {
            // Only from 1 on is 0ⁿ like the other powers.
            Statement::Equation(own) => (1, own.powers.iter().map(|power| power.1.len()).sum()),
            Statement::Series(above, below) => {
                (above.len() as i64 + 1 - below.len() as i64, below.len() - 1)
            }
        };
        let from = from.max(self.lowest()).max(self.counts.regular_from - self.least_shift());
        from..from + (order + self.counts.recurrence.len()) as i64
    }

    /// The least n from which it holds, if that is at most `start`; or else its first failure from there.
    fn holds_from(&mut self, start: i64) -> Result<Result<i64, i64>> {
        let Range { start: settled, end } = self.decisive();
        // Small n are tried first, as their terms are shorter and prove as much.
        let mut from = start.min(settled);
        let mut failure = self.first_failure(from..end)?;
        if failure.is_some_and(|n| n < start) {
            from = start;
            failure = self.first_failure(start..start + end - settled)?;
        }
        Ok(match failure {
            Some(n) => Err(n),
            None => Ok(self
                .first_failure((self.lowest()..from).rev())?
                .map_or(self.lowest(), |n| n + 1)),
        })
    }

    fn first_failure(&mut self, indices: impl Iterator<Item = i64>) -> Result<Option<i64>> {
        for n in indices {
            self.counts.context.go_on()?;
            let term = self.counts.at(n + self.subject() + self.offset)?.clone();
            if self.claimed(n)? != term.into() {
                return Ok(Some(n));
            }
        }
        Ok(None)
    }

    fn claimed(&mut self, n: i64) -> Result<RBig> {
        let Equation { subject, others, powers } = match &self.claim.statement {
            Statement::Equation(equation) => equation,
            Statement::Series(above, below) => return self.coefficient(n as usize, above, below),
        };
        let mut terms = IBig::ZERO;
        for (shift, times) in others {
            terms += times * self.counts.at(n + shift + self.offset)?;
        }
        let power = |sum: RBig, (base, polynomial): &(RBig, Vec<IBig>)| {
            sum + base.pow(n as _)
                * polynomial.iter().rev().fold(IBig::ZERO, |sum, times| sum * n + times)
        };
        Ok(powers.iter().fold(terms.into(), power) / &subject.1)
    }

    fn coefficient(&mut self, n: usize, above: &[IBig], below: &[IBig]) -> Result<RBig> {
        for at in self.coefficients.len()..=n {
            let earlier = below[1..].iter().zip(self.coefficients.iter().rev());
            let (mut whole, mut rest) = (above.get(at).cloned().unwrap_or_default(), RBig::ZERO);
            for (times, earlier) in earlier.filter(|(times, _)| !times.is_zero()) {
                match earlier.denominator().is_one() {
                    true => whole -= times * earlier.numerator(),
                    false => rest -= earlier * times,
                }
            }
            let next = (rest + whole) / &below[0];
            let (long, fine) = (next.numerator().bit_len(), next.denominator().bit_len());
            // From the first n on, the first coefficient that is not a count is the last one needed.
            if (at as i64) < self.counts.first && (fine > MAX_BITS || long > 100 * MAX_BITS) {
                let fault = over_limit!("the coefficient of x^{at} is too long to work out");
                return Err(fault.at_flag("claim"));
            }
            self.counts.hold(long + fine)?;
            self.coefficients.push(next);
        }
        Ok(self.coefficients[n].clone())
    }

    /// On what the claim says of lengths that have no count.
    fn notes_on_unchecked(&mut self) -> Result<Vec<String>> {
        let (first, lowest, mut notes) = (self.counts.first, self.lowest(), Vec::new());
        let mut before: Vec<i64> =
            self.claim.given.iter().map(|&(n, _)| n).filter(|&n| n < first).collect();
        if let Statement::Series(above, _) = &self.claim.statement
            && let Some(n) =
                above.iter().position(|times| !times.is_zero()).filter(|&n| (n as i64) < first)
        {
            before.clear();
            notes.push(format!(
                "the counts begin at n = {first}, so the claim's coefficients before x^{first} are not \
                 checked; that of x^{n} is {}",
                self.claimed(n as i64)?
            ));
        }
        notes.extend(before.iter().min().map(|n| {
            format!("the counts begin at n = {first}, so the claim's terms before that, from a({n}), are not checked")
        }));
        if self.claim.from.is_some_and(|from| from < lowest) {
            notes.push(format!(
                "the counts begin at n = {first}, so the claim is checked from n = {lowest}, the first \
                 that has all its terms"
            ));
        }
        Ok(notes)
    }

    /// What would make a false claim true, if that is little.
    fn near_miss(&mut self) -> Result<Option<String>> {
        // The coefficients of a false generating function may grow without measure after its failure.
        if let Statement::Equation(_) = self.claim.statement {
            let decisive = self.decisive();
            if self.first_failure(decisive.clone())?.is_none()
                && let Ok(from) = self.holds_from(decisive.start)?
            {
                return Ok(Some(format!("the claim does hold for every n >= {from}")));
            }
        }
        for offset in OFFSETS {
            self.offset = offset;
            if let Ok(from) = self.holds_from(self.start())? {
                return Ok(Some(format!(
                    "the claim would hold with its index shifted: for n >= {from}, if its a(n) is the \
                     count at n{offset:+}. Check the offset of its source"
                )));
            }
        }
        Ok(None)
    }
}
