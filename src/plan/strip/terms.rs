//! The counts of a strip at one length after another, from one sweep.

use std::sync::Arc;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};

use super::Matrices;
use super::vectors::{Vectors, vectors};
use crate::base::Result;
use crate::run::Context;

pub trait Terms: Send {
    fn next(&mut self, context: &Context) -> Result<UBig>;
}

impl Matrices {
    /// The terms from n on, which is the strip's `regular_from` or more.
    pub fn sweep(self: &Arc<Self>, n: u64, modulus: Option<&UBig>) -> Box<dyn Terms> {
        let modulus = modulus.map(|modulus| modulus * self.divisor);
        let runs = self.summands.iter().map(|_| None).collect();
        Box::new(Sweep { matrices: self.clone(), modulus, runs, n })
    }
}

struct Sweep {
    matrices: Arc<Matrices>,
    /// Of the sum, before it is divided.
    modulus: Option<UBig>,
    /// For each summand: its vectors and their power. They are made for its first term, as that takes
    /// time and memory.
    runs: Vec<Option<(Box<dyn Vectors>, u64)>>,
    n: u64,
}

impl Terms for Sweep {
    fn next(&mut self, context: &Context) -> Result<UBig> {
        let mut sum = UBig::ZERO;
        for ((lengths, transfer), run) in self.matrices.summands.iter().zip(&mut self.runs) {
            let Some(wanted) = lengths.power(self.n) else { continue };
            let (vectors, power) = match run {
                Some(run) => run,
                none => none.insert((vectors(transfer, self.modulus.as_ref(), context)?, 0)),
            };
            for _ in std::mem::replace(power, wanted)..wanted {
                context.go_on()?;
                vectors.add_column(transfer);
            }
            sum += vectors.term(transfer);
        }
        self.n += 1;
        context
            .budget
            .admit(self.runs.iter().flatten().map(|run| run.0.bytes(sum.bit_len() / 8)).sum())?;
        if let Some(modulus) = &self.modulus {
            sum %= modulus;
        }
        let (term, rest) = sum.div_rem(self.matrices.divisor);
        assert_eq!(rest, 0, "Burnside's sum is a multiple of the number of symmetries");
        Ok(term)
    }
}

/// The terms of a sequence so far, and the way to more.
pub struct Known<'a> {
    pub terms: Vec<UBig>,
    source: Box<dyn Terms>,
    /// From this index on the terms come from a transfer matrix of order `bound`.
    regular_from: usize,
    bound: usize,
    /// If so, there is no such matrix, and `bound` is how many terms must confirm a fit.
    is_guessing: bool,
    /// A fit must give at least so many terms.
    given: usize,
    bytes: usize,
    context: &'a Context,
}

impl<'a> Known<'a> {
    pub fn new(source: Box<dyn Terms>, bound: usize, context: &'a Context) -> Self {
        let terms = Vec::new();
        Self {
            terms,
            source,
            regular_from: 0,
            bound,
            is_guessing: false,
            given: 0,
            bytes: 0,
            context,
        }
    }

    /// `short` are the terms before the first that its source gives.
    pub fn after(self, short: Vec<UBig>) -> Self {
        Self { regular_from: short.len(), terms: short, ..self }
    }

    /// Makes it a guess. Only terms from the index `regular_from` on confirm a fit.
    pub fn guessing(self, regular_from: usize) -> Self {
        Self { is_guessing: true, regular_from, ..self }
    }

    /// Makes it a guess at just these terms.
    pub fn fitting(self, terms: Vec<UBig>) -> Self {
        Self { is_guessing: true, given: terms.len(), terms, ..self }
    }

    /// How many terms prove a recurrence of this order, if it holds from index `from` to their end.
    pub fn needed(&self, order: usize, from: usize) -> usize {
        let fitted = if self.is_guessing { 2 * from } else { from };
        (fitted.max(self.regular_from + order) + self.bound).max(self.given)
    }

    pub fn first(&mut self, len: usize) -> Result<&[UBig]> {
        while self.terms.len() < len {
            let term = self.source.next(self.context)?;
            // The check over the integers holds them several times over.
            self.bytes += 8 * (size_of::<UBig>() + term.bit_len() / 8);
            self.context.budget.admit(self.bytes)?;
            self.terms.push(term);
            // Most orders are a little over half the bound, and later terms are longer.
            let share = self.terms.len() as f64 / self.needed(2 * self.bound / 3, 0).max(1) as f64;
            self.context.advance((share * share).min(0.99))?;
        }
        self.context.go_on()?;
        Ok(&self.terms[..len])
    }
}
