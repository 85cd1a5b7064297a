//! Reads one side of a claim, multiplying it out on the way.

use dashu_int::IBig;

use super::MAX_INDEX;
use super::algebra::{Algebra, Atom, MAX_DIGITS, Ratio, VARIABLE, too_long, undecidable};
use super::sentence::is_remark;
use super::tokens::Token::{Digits, Sign, Word};
use super::tokens::Tokens;
use crate::base::{Result, bad_input, over_limit, quoted};

const MAX_DEPTH: usize = 100;
/// What reading a factor counts for, so that no long text takes long.
const STEPS_PER_FACTOR: usize = 8;

pub struct Reader<'a> {
    pub tokens: Tokens<'a>,
    pub algebra: Algebra,
    pub depth: usize,
}

impl Reader<'_> {
    pub fn sum(&mut self) -> Result<Ratio> {
        let mut sum = self.product()?;
        while matches!(self.tokens.peek(), Sign('+' | '-')) && !self.is_at_signature() {
            let (place, more) = (self.tokens.place(), self.product()?);
            sum = self.work(place, |algebra| algebra.add(sum, more))?;
        }
        Ok(sum)
    }

    /// As in `- _A. N. Author_, Mar 03 2018`. A page of the OEIS shows it without the underscores.
    pub fn is_at_signature(&self) -> bool {
        let mut ahead = self.tokens.ahead();
        ahead.next() == Some(Sign('-'))
            && match ahead.next() {
                Some(Sign('_')) => true,
                Some(Word(name)) => {
                    let is_name = matches!(ahead.next(), Some(Word(_) | Sign('.')));
                    is_name && name.starts_with(char::is_uppercase) && self.tokens.follows('.')
                }
                _ => false,
            }
    }

    /// As in `n > 3` or `(n >= 4)`.
    pub fn is_at_range(&self) -> bool {
        let mut ahead = self.tokens.ahead().skip(usize::from(self.tokens.peek() == Sign('(')));
        ahead.next() == Some(Word("n")) && matches!(ahead.next(), Some(Sign('>' | '≥')))
    }

    fn product(&mut self) -> Result<Ratio> {
        let (mut product, mut has_divided) = (self.factor()?, false);
        loop {
            let (place, next) = (self.tokens.place(), self.tokens.peek());
            if matches!(next, Sign('*' | '/')) {
                self.tokens.take();
            } else if !self.is_at_factor() {
                return Ok(product);
            } else if has_divided {
                let fault = bad_input!(
                    "this factor could be above the line or below it",
                    "put brackets round all that is below, or write * before it"
                );
                return Err(self.tokens.placed(fault, place));
            }
            has_divided = next == Sign('/');
            let factor = self.factor()?;
            product = self.work(place, |algebra| {
                let factor = if has_divided { algebra.inverse(factor)? } else { factor };
                algebra.multiply(&product, &factor)
            })?;
        }
    }

    /// Whether one follows with no sign before it, as in `2a(n-1)` or `(1-x)(1+x)`.
    fn is_at_factor(&self) -> bool {
        let second = self.tokens.ahead().nth(1);
        match self.tokens.peek() {
            _ if self.is_at_range() => false,
            Sign('(') => !matches!(second, Some(Word(word)) if is_remark(word)),
            Word(word) => word.len() == 1 || second == Some(Sign('(')) && !is_remark(word),
            Digits(_) => self.tokens.follows(')'),
            _ => false,
        }
    }

    fn factor(&mut self) -> Result<Ratio> {
        let place = self.tokens.place();
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            let fault =
                over_limit!("brackets, signs and powers are past the limit of {MAX_DEPTH} deep");
            return Err(self.tokens.placed(fault, place));
        }
        self.work(place, |algebra| algebra.spend(STEPS_PER_FACTOR))?;
        let value = if self.tokens.take_if(Sign('+')) {
            self.factor()?
        } else if self.tokens.take_if(Sign('-')) {
            let value = self.factor()?;
            self.work(place, |algebra| algebra.negated(value))?
        } else {
            let (base, place) = (self.atom()?, self.tokens.place());
            if self.tokens.take_if(Sign('^')) {
                let exponent = self.factor()?;
                self.work(place, |algebra| algebra.power(base, &exponent))?
            } else {
                base
            }
        };
        self.depth -= 1;
        if self.tokens.peek() == Sign('!') {
            return Err(self.tokens.placed(undecidable("a factorial"), self.tokens.place()));
        }
        Ok(value)
    }

    fn atom(&mut self) -> Result<Ratio> {
        let (place, is_series) = (self.tokens.place(), self.algebra.is_series);
        let fault = match self.tokens.peek() {
            Digits(_) => return self.number().map(Ratio::whole),
            Sign('(') => return self.bracketed(),
            Word(name) if name == if is_series { "x" } else { "n" } => {
                self.tokens.take();
                return Ok(Ratio::of(VARIABLE));
            }
            Word("a") if !is_series => return self.term(),
            Word("a" | "n" | "x") => bad_input!(
                "a generating function is in x alone, and a recurrence or a closed form in n",
                "claim one of them at a time"
            ),
            Word(name) if matches!(self.tokens.ahead().nth(1), Some(Sign('(' | '_' | '{'))) => {
                undecidable(&format!("the function {}", quoted(name)))
            }
            _ => return Err(self.tokens.unexpected("a number, n, x, a(n-k) or '('")),
        };
        Err(self.tokens.placed(fault, place))
    }

    fn bracketed(&mut self) -> Result<Ratio> {
        self.tokens.expect('(')?;
        let value = self.sum()?;
        self.tokens.expect(')')?;
        Ok(value)
    }

    fn term(&mut self) -> Result<Ratio> {
        let place = self.tokens.place();
        self.tokens.take();
        let fault = match self.bracketed()?.linear() {
            Some([1, shift]) if shift.abs() <= MAX_INDEX => {
                return Ok(Ratio::of(Atom::Term { shift }));
            }
            Some([1, _]) => over_limit!("a shift is past the limit of {MAX_INDEX}"),
            _ => bad_input!(
                "a term must be a(n), a(n-k) or a(n+k), for a whole number k",
                "for every other term, give the board a side of 2N or 2N+1"
            ),
        };
        Err(self.tokens.placed(fault, place))
    }

    pub fn number(&mut self) -> Result<IBig> {
        let (place, rest) = (self.tokens.place(), self.tokens.rest());
        let Digits(digits) = self.tokens.peek() else {
            return Err(self.tokens.unexpected("a number"));
        };
        let after_point = rest[digits.len()..].strip_prefix('.');
        let fault =
            if after_point.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
                bad_input!("a decimal may have been rounded", "write it as a fraction, such as 5/2")
            } else if digits.len() > MAX_DIGITS {
                too_long()
            } else {
                self.tokens.take();
                return Ok(digits.parse().expect("they are digits"));
            };
        Err(self.tokens.placed(fault, place))
    }

    /// Does some algebra, whose fault lies at this place.
    pub fn work<T>(
        &mut self,
        place: usize,
        work: impl FnOnce(&mut Algebra) -> Result<T>,
    ) -> Result<T> {
        work(&mut self.algebra).map_err(|error| self.tokens.placed(error, place))
    }
}
