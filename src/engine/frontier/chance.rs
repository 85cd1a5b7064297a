//! The chance that a random set is a solution: a sweep in which each run of choices has a factor.
//!
//! Rounded, the chance of being no solution is added up too, from the choices that lead nowhere. So
//! nothing is ever subtracted. Exactly, the factors are numerators, over one denominator for all states.

use std::ops::Range;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::product::BATCH;
use super::{FrontierPlan, count};
use crate::base::{Real, Result};
use crate::engine::{Counts, add_product, from_limbs, to_limbs};
use crate::problem::{Level, OddsByPart, Tag};
use crate::run::Context;

/// The runs of choices through a stage, which has at most four levels.
const RUNS: usize = 16;

/// By run: the chance of the states from which it leads nowhere.
pub type Lost = [Real; RUNS];

#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Factors {
    Rounded {
        by_run: [Real; RUNS],
        /// The levels that chance decides, and a bit for each run of those alone.
        random: usize,
        runs: u16,
    },
    Exact {
        by_run: Vec<Vec<u64>>,
        limbs: usize,
    },
}

pub struct Weigher<'a> {
    odds: &'a OddsByPart,
    /// Of the levels so far, if it is exact.
    denominator: Option<UBig>,
    lost: Real,
}

impl Weigher<'_> {
    pub fn certain(&self) -> Counts {
        if self.denominator.is_some() {
            Counts::one()
        } else {
            Counts { data: Real::ONE.words().into(), limbs: 2 }
        }
    }

    pub fn factors(&mut self, levels: &[Level]) -> Factors {
        let odds = Vec::from_iter(levels.iter().rev().map(|level| self.odds.get(&level.part())));
        let random = || odds.iter().enumerate().filter_map(|(bit, odds)| Some((bit, (*odds)?)));
        if let Some(denominator) = &mut self.denominator {
            random().for_each(|(_, odds)| *denominator *= odds.total());
            let of_run = |run: usize| {
                to_limbs(&random().map(|(bit, odds)| &odds.0[run >> bit & 1]).product())
            };
            return Factors::Exact {
                by_run: (0..RUNS).map(of_run).collect(),
                limbs: denominator.bit_len().div_ceil(64),
            };
        }
        let mut by_run = [Real::ONE; RUNS];
        for (bit, odds) in random() {
            let chances = odds.0.each_ref().map(|own| Real::of(own, &odds.total()));
            (0..RUNS).for_each(|run| by_run[run] = by_run[run] * chances[run >> bit & 1]);
        }
        let random: usize = random().map(|(bit, _)| 1 << bit).sum();
        Factors::Rounded {
            by_run,
            random,
            runs: (0..RUNS).filter(|run| run & !random == 0).map(|run| 1 << run).sum(),
        }
    }

    pub fn lose(&mut self, factors: &Factors, lost: Lost) {
        if let Factors::Rounded { by_run, .. } = factors {
            lost.into_iter().zip(by_run).for_each(|(chance, &factor)| self.lost += chance * factor);
        }
    }
}

impl Factors {
    /// Of a number after the stage.
    pub fn limbs(&self) -> usize {
        if let Self::Exact { limbs, .. } = self { *limbs } else { 2 }
    }

    /// Adds to each successor the chance of its origin, times that of its choices.
    pub fn add(
        &self,
        tags: &[Tag],
        numbers: &[u32],
        (from, loaded): (&Counts, Range<usize>),
        to: &mut Counts,
        lost: &mut Lost,
    ) {
        let successors = tags
            .iter()
            .zip(numbers)
            .map(|(tag, &number)| (tag, usize::from(tag.origin), number as usize));
        let (by_run, random, runs) = match self {
            Self::Rounded { by_run, random, runs } => (by_run, random & (RUNS - 1), *runs),
            Self::Exact { by_run, .. } => {
                return successors.for_each(|(tag, origin, number)| {
                    add_product(
                        to.get_mut(number),
                        &by_run[usize::from(tag.history) % RUNS],
                        from.get(loaded.start + origin),
                    );
                });
            }
        };
        let from = from.data[2 * loaded.start..2 * loaded.end].as_chunks::<2>().0;
        let (to, mut dead) = (to.data.as_chunks_mut::<2>().0, [runs; BATCH]);
        for (tag, origin, number) in successors {
            let run = usize::from(tag.history) & random;
            dead[origin] &= !(1 << run);
            to[number] =
                (Real::read(&to[number]) + Real::read(&from[origin]) * by_run[run]).words();
        }
        for (chance, mut runs) in from.iter().zip(dead) {
            while runs != 0 {
                lost[runs.trailing_zeros() as usize] += Real::read(chance);
                runs &= runs - 1;
            }
        }
    }
}

impl FrontierPlan {
    /// The chance of a solution, and of none. Only levels with odds may have two choices.
    pub fn rounded_chance(&self, odds: &OddsByPart, context: &Context) -> Result<[Real; 2]> {
        let (product, mut weigher) =
            (self.bounded(), Weigher { odds, denominator: None, lost: Real::ZERO });
        let mut chances = [Real::ZERO; 2];
        for shard in count::last_layer(&product, self, Some(&mut weigher), context)? {
            for at in 0..shard.len() {
                chances[usize::from(product.finish(shard.state(at))?.is_none())] +=
                    Real::read(shard.counts.get(at));
            }
        }
        Ok([chances[0], chances[1] + weigher.lost])
    }

    /// The chance of a solution as a fraction.
    pub fn exact_chance(&self, odds: &OddsByPart, context: &Context) -> Result<[UBig; 2]> {
        let (product, mut weigher) =
            (self.bounded(), Weigher { odds, denominator: Some(UBig::ONE), lost: Real::ZERO });
        let mut numerator = UBig::ZERO;
        for shard in count::last_layer(&product, self, Some(&mut weigher), context)? {
            for at in 0..shard.len() {
                if product.finish(shard.state(at))?.is_some() {
                    numerator += from_limbs(shard.counts.get(at));
                }
            }
        }
        Ok([numerator, weigher.denominator.expect("it is exact")])
    }
}
