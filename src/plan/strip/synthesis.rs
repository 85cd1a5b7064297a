//! The shortest recurrence of a strip's counts modulo a power bᵉ.
//!
//! Modulo a prime, one recurrence is mended whenever it fails, by one that failed earlier. Modulo a
//! power, a residual can only be cancelled by one that b divides no more often. So recurrences are
//! also kept whose leading coefficient is b, b², …, where that makes them shorter.
//!
//! Invariant: each rule has residual 0 from its `from` to the last term that was read.
//! Cost: order × terms for each rule that is kept, and there are at most e.
//! Source: Reeds and Sloane's algorithm, which for e = 1 is Berlekamp and Massey's.

use std::collections::VecDeque;
use std::rc::Rc;

use dashu_int::ops::{ExtendedGcd, RemEuclid};
use dashu_int::{IBig, UBig};

use super::terms::Known;
use crate::base::Result;
use crate::engine::{Numbers, WideResidues};

/// It is at most 2^127. The base need not be prime.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Power {
    pub base: u128,
    pub exponent: u32,
}

impl Power {
    pub fn value(self) -> u128 {
        self.base.pow(self.exponent)
    }
}

pub enum Synthesis {
    /// A denominator that begins with 1, and the index from which its recurrence is proved.
    Proved(Vec<u128>, usize),
    /// A division failed, which showed this proper factor of the base.
    Factor(u128),
}

#[derive(Clone)]
struct Rule {
    /// Its first coefficient is the base to the power `level`.
    denominator: Rc<Vec<u128>>,
    level: u32,
    from: usize,
}

/// A rule that failed at some index, with a residual of a unit times the base to the power `times`.
#[derive(Clone)]
struct Failure {
    rule: Rule,
    at: usize,
    times: u32,
    inverse: u128,
}

impl Failure {
    /// From where a rule holds, at best, that this one mends at a later index.
    fn mends_from(&self, at: usize) -> usize {
        at - self.at + self.rule.from
    }
}

struct Synthesiser {
    power: Power,
    ring: WideResidues,
    /// By rising level, and each shorter than the one before. It stands for its multiples up to the next.
    rules: Vec<Rule>,
    /// By how often the base divides a residual, the best failure that can cancel it.
    failures: Vec<Option<Failure>>,
}

/// Reads terms until a recurrence is proved.
pub fn synthesise(known: &mut Known, power: Power) -> Result<Synthesis> {
    let ring = WideResidues::new(&power.value().into()).expect("a power fits two words");
    let rules = vec![Rule { denominator: Rc::new(vec![1]), level: 0, from: 0 }];
    let mut own = Synthesiser { power, ring, rules, failures: vec![None; power.exponent as usize] };
    let mut latest_first = VecDeque::new();
    loop {
        let (Rule { denominator, from, .. }, at) = (&own.rules[0], latest_first.len());
        if at >= known.needed(denominator.len() - 1, *from) {
            return Ok(Synthesis::Proved(denominator.to_vec(), *from));
        }
        latest_first.push_front(ring.of(&known.first(at + 1)?[at]));
        if let Err(factor) = own.read(latest_first.make_contiguous()) {
            return Ok(Synthesis::Factor(factor));
        }
    }
}

impl Synthesiser {
    /// Makes the rules hold for one more term, or finds a factor of the base.
    fn read(&mut self, latest_first: &[u128]) -> Result<(), u128> {
        let (at, Power { base, exponent }) = (latest_first.len() - 1, self.power);
        let residual = |rule: &Rule| self.ring.sum_of_products(&rule.denominator, latest_first);
        let residuals: Vec<u128> = self.rules.iter().map(residual).collect();
        if residuals.iter().all(|&residual| residual == 0) {
            return Ok(());
        }
        let (old, mut failed) = (std::mem::take(&mut self.rules), Vec::new());
        for (place, (rule, mut unit)) in old.iter().zip(residuals).enumerate() {
            let mut times = if unit == 0 { exponent } else { 0 };
            while times < exponent && unit % base == 0 {
                (unit, times) = (unit / base, times + 1);
            }
            let next_level = old.get(place + 1).map_or(exponent, |next| next.level);
            (0..next_level - rule.level)
                .for_each(|more| self.mend(rule, more, at, unit, times + more));
            failed.extend((times < exponent).then_some((rule, unit, times)));
        }
        for (rule, unit, times) in failed {
            let is_worse = |own: &Option<Failure>| {
                own.as_ref().is_none_or(|own| own.mends_from(at) > rule.from)
            };
            if is_worse(&self.failures[times as usize]) {
                let failure =
                    Failure { rule: rule.clone(), at, times, inverse: self.inverse(unit)? };
                let served = self.failures[times as usize..].iter_mut().filter(|own| is_worse(own));
                served.for_each(|own| *own = Some(failure.clone()));
            }
        }
        Ok(())
    }

    /// Keeps the rule times the base to the power `more`, with its residual cancelled, if that is
    /// shorter than the rule before. That residual is `unit` times the base to the power `times`.
    fn mend(&mut self, rule: &Rule, more: u32, at: usize, unit: u128, times: u32) {
        let (ring, base, failure) = (self.ring, self.power.base, self.failures.get(times as usize));
        let from = match failure {
            None => rule.from,
            Some(None) => at + 1,
            Some(Some(failure)) => rule.from.max(failure.mends_from(at)),
        };
        if self.rules.last().is_some_and(|last| last.from <= from) {
            return;
        }
        let mut denominator = rule.denominator.clone();
        if more > 0 {
            let mut multiple = vec![0; denominator.len()];
            ring.add_multiples(&mut multiple, base.pow(more), &denominator);
            denominator = Rc::new(multiple);
        }
        if let Some(Some(failure)) = failure {
            let (own, other) = (Rc::make_mut(&mut denominator), &failure.rule.denominator);
            let ratio = ring.mul(ring.mul(unit, failure.inverse), base.pow(times - failure.times));
            own.resize(own.len().max(at - failure.at + other.len()), 0);
            ring.add_multiples(&mut own[at - failure.at..], ring.negated(ratio), other);
            while own.pop_if(|last| *last == 0).is_some() {}
        }
        self.rules.push(Rule { denominator, level: rule.level + more, from });
    }

    /// Of a number that the base does not divide; or else the factor that they share.
    fn inverse(&self, unit: u128) -> Result<u128, u128> {
        let modulus = UBig::from(self.power.value());
        let (common, inverse, _) = UBig::from(unit).gcd_ext(&modulus);
        match common.is_one() {
            true => Ok(self.ring.of(&inverse.rem_euclid(IBig::from(modulus)))),
            false => Err(super::moduli::gcd(unit, self.power.base)),
        }
    }
}
