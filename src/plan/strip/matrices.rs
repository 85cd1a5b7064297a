//! The transfer matrices of a strip, and the n at which each adds to its count.

use crate::engine::Transfer;

/// The n that a matrix serves: `first`, and every `step`-th after it.
#[derive(Clone, Copy, Debug)]
pub struct Lengths {
    pub first: u64,
    pub step: u64,
    /// Its power at `first`, and what each step adds to that.
    pub gap: u64,
    pub stride: u64,
    /// If set, it counts only the solutions that the symmetry of this name keeps.
    pub origin: Option<&'static str>,
}

impl Lengths {
    /// The power of the matrix at n, if it serves that n.
    pub fn power(&self, n: u64) -> Option<u64> {
        let later = n.checked_sub(self.first).filter(|later| later % self.step == 0)?;
        Some((later / self.step).saturating_mul(self.stride).saturating_add(self.gap))
    }
}

/// A count is the sum of what they give, over the divisor.
#[derive(Debug)]
pub struct Matrices {
    pub summands: Vec<(Lengths, Transfer)>,
    pub divisor: usize,
}

impl Matrices {
    /// The counts obey a linear recurrence of at most this order.
    pub fn bound(&self) -> usize {
        self.sum(Transfer::bound)
    }

    /// What that was before states were merged.
    pub fn unmerged_bound(&self) -> usize {
        self.sum(Transfer::unmerged_bound)
    }

    /// A matrix that serves every k-th n is one of k times its order that serves all.
    fn sum(&self, order: fn(&Transfer) -> usize) -> usize {
        let orders = self
            .summands
            .iter()
            .map(|(lengths, own)| order(own).saturating_mul(lengths.step as usize));
        orders.fold(0, usize::saturating_add)
    }

    /// The matrix, if there is just one.
    pub fn only(&self) -> Option<&Transfer> {
        match &self.summands[..] {
            [(_, transfer)] => Some(transfer),
            _ => None,
        }
    }
}
