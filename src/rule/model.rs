//! Rules, compiled: automata on variables, and conditions on the totals that some of them feed.

use std::ops::RangeInclusive;

use dashu_int::IBig;

use super::automaton::Automaton;
use super::diagram::Leaf;
use super::evaluate::Evaluator;
use super::number::Number;
use crate::base::{Error, Result, bad_input, over_limit, quoted};
use crate::model::Rule;
use crate::model::rule::{Expr, Fault, Fold};

/// Of one evaluation of a condition.
pub const CONDITION_STEPS: u64 = 1_000_000;

#[derive(Debug, Default)]
pub struct Model {
    pub automata: Vec<Automaton>,
    pub constraints: Vec<Constraint>,
    pub totals: Vec<Total>,
    pub conditions: Vec<Condition>,
    /// What solutions are counted by, or weighed by.
    pub key: Option<Condition>,
    /// Why there is no solution, if one rule by itself shows it.
    pub impossible: Option<String>,
    /// The rules that are missing at every cell.
    pub unchecked: Vec<Rule>,
    /// What it took to compile.
    pub steps: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constraint {
    pub automaton: u32,
    /// Ascending, and at least one.
    pub variables: Vec<u32>,
    /// The total that it is a term of, and what it adds to that besides its gains.
    pub feeds: Option<(usize, u64)>,
}

/// A state holds its *tally*: what its terms have gained so far. That never falls.
#[derive(Clone, Debug)]
pub struct Total {
    pub fold: Fold,
    /// Its value is `sign · (base + tally)`.
    pub sign: i8,
    pub base: i128,
    /// The greatest tally. On a strip a sum has none.
    pub most: u64,
    /// From the first of these on, tallies matter only modulo the second.
    pub cycle: Option<[u64; 2]>,
    /// No solution has a tally outside it.
    pub wanted: RangeInclusive<u64>,
    /// Whether it only adds to a weight, so that a state need not keep it.
    pub is_weight: bool,
}

impl Total {
    /// The tally after some terms, or `None` if that rules out every solution.
    #[inline(always)]
    pub fn add(&self, tally: u64, gain: u64) -> Option<u64> {
        let next = match self.fold {
            Fold::Sum => tally + gain,
            Fold::First => {
                if tally == 0 {
                    gain
                } else {
                    tally
                }
            }
            Fold::Growth => (gain <= tally + 1).then_some(tally.max(gain))?,
        };
        (next <= *self.wanted.end()).then(|| match self.cycle {
            Some([start, period]) if next >= start + period => start + (next - start) % period,
            _ => next,
        })
    }

    /// The greatest tally that a state can hold.
    pub fn greatest(&self) -> u64 {
        let in_cycle = self.cycle.map_or(u64::MAX, |[start, period]| start + period - 1);
        self.most.min(*self.wanted.end()).min(in_cycle)
    }

    pub fn value(&self, tally: u64) -> IBig {
        ((self.base + i128::from(tally)) * i128::from(self.sign)).into()
    }
}

/// A rule, with the flag that gave it.
#[derive(Clone, Debug)]
pub struct Source {
    pub rule: Rule,
    pub flag: &'static str,
}

impl Source {
    pub fn failure(&self) -> String {
        format!("the rule {} fails", quoted(&self.rule.to_string()))
    }

    pub fn blame(&self, fault: Fault) -> Error {
        self.rule.blame(fault).at_flag(self.flag)
    }
}

/// An expression of totals.
#[derive(Debug)]
pub struct Condition {
    pub source: Source,
    pub tree: Expr,
    pub totals: Vec<usize>,
}

impl Condition {
    /// For these values of its totals. `None` if it is missing.
    pub fn at(&self, values: &dyn Fn(usize) -> IBig, as_truth: bool) -> Result<Option<IBig>> {
        let mut evaluator = Evaluator::new(CONDITION_STEPS);
        evaluator
            .tallies
            .extend(self.totals.iter().map(|&total| (total, Number::from(values(total)))));
        let whole = evaluator.whole(&self.tree, as_truth);
        if evaluator.all.steps_left == 0 {
            return Err(self.source.blame((0, too_long())));
        }
        match evaluator.all.leaf(whole.map_err(|fault| self.source.blame(fault))?) {
            Some(Leaf::Number(number)) => Ok(Some(number.base.clone())),
            Some(&Leaf::Flaw(flaw, at)) => Err(self.source.blame((at, flaw.error()))),
            _ => Ok(None),
        }
    }

    pub fn holds(&self, values: &dyn Fn(usize) -> IBig) -> Result<bool> {
        Ok(self.at(values, true)?.is_none_or(|truth| truth.is_one()))
    }
}

pub fn too_long() -> Error {
    over_limit!(
        "compiling it is past the limit of {} million steps",
        "split it into smaller rules, let it name fewer cells, or allow fewer values",
        super::compiler::MAX_STEPS / 1_000_000
    )
}

impl Model {
    /// For a solution's tallies: its key, 0 without one, or `None` if a condition fails.
    pub fn finish(&self, tally: &dyn Fn(usize) -> u64) -> Result<Option<i64>> {
        let values = |total: usize| self.totals[total].value(tally(total));
        if self.impossible.is_some() || self.failed_condition(&values)?.is_some() {
            return Ok(None);
        }
        let Some(key) = &self.key else { return Ok(Some(0)) };
        let refuse = |error| key.source.blame((key.tree.at, error));
        let value = key.at(&values, false)?;
        let value = value.ok_or_else(|| {
            refuse(bad_input!("it is missing for some solution", "give it a value there"))
        })?;
        let small = isize::try_from(value).map(|value| Some(value as i64));
        small.map_err(|_| {
            refuse(over_limit!(
                "its value is past the limit of 2^{}",
                "scale it down",
                isize::BITS - 1
            ))
        })
    }

    pub fn failed_condition(&self, values: &dyn Fn(usize) -> IBig) -> Result<Option<&Condition>> {
        for condition in &self.conditions {
            if !condition.holds(values)? {
                return Ok(Some(condition));
            }
        }
        Ok(None)
    }

    pub fn automaton(&self, constraint: &Constraint) -> &Automaton {
        &self.automata[constraint.automaton as usize]
    }
}
