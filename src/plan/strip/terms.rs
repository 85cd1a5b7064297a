//! The counts of a strip at one length after another, from one sweep.

use std::sync::Arc;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::Strip;
use super::vectors::{Vectors, vectors};
use crate::base::Result;
use crate::engine::Transfer;
use crate::run::Context;

pub trait Terms: Send {
    fn next(&mut self, context: &Context) -> Result<UBig>;
}

impl Strip {
    /// The terms from n on, which is `regular_from` or more.
    pub fn sweep(
        &self,
        transfer: &Arc<Transfer>,
        n: u64,
        modulus: Option<&UBig>,
    ) -> Box<dyn Terms> {
        let (stride, gap) = (self.stride as u64, self.gap as u64);
        // The plain columns of the first term. Where there are two runs, each has that many.
        let first = (n - self.regular_from).saturating_mul(stride).saturating_add(gap);
        let (transfer, modulus) = (transfer.clone(), modulus.cloned());
        Box::new(Sweep { transfer, modulus, vectors: None, owed: first, stride })
    }
}

struct Sweep {
    transfer: Arc<Transfer>,
    modulus: Option<UBig>,
    /// They are made for the first term, as that takes time and memory.
    vectors: Option<Box<dyn Vectors>>,
    /// The columns to add before the next term.
    owed: u64,
    stride: u64,
}

impl Terms for Sweep {
    fn next(&mut self, context: &Context) -> Result<UBig> {
        let vectors = match &mut self.vectors {
            Some(vectors) => vectors,
            none => none.insert(vectors(&self.transfer, self.modulus.as_ref(), context)?),
        };
        for _ in 0..std::mem::replace(&mut self.owed, self.stride) {
            context.go_on()?;
            vectors.add_column(&self.transfer);
        }
        let term = vectors.term(&self.transfer);
        context.budget.admit(vectors.bytes(term.bit_len() / 8))?;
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
    bytes: usize,
    context: &'a Context,
}

impl<'a> Known<'a> {
    pub fn new(source: Box<dyn Terms>, bound: usize, context: &'a Context) -> Self {
        let terms = Vec::new();
        Self { terms, source, regular_from: 0, bound, is_guessing: false, bytes: 0, context }
    }

    /// `short` are the terms before the first that its source gives.
    pub fn after(self, short: Vec<UBig>) -> Self {
        Self { regular_from: short.len(), terms: short, ..self }
    }

    /// Makes it a guess. Only terms from the index `regular_from` on confirm a fit.
    pub fn guessing(self, regular_from: usize) -> Self {
        Self { is_guessing: true, regular_from, ..self }
    }

    /// How many terms prove a recurrence of this order, if it holds from index `from` to their end.
    pub fn needed(&self, order: usize, from: usize) -> usize {
        let fitted = if self.is_guessing { 2 * from } else { from };
        fitted.max(self.regular_from + order) + self.bound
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
