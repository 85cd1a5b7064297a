//! A polynomial of long numbers, added up from products of limbs.

use dashu_int::UBig;

use super::arithmetic::{Arithmetic, Limb};

#[derive(Clone)]
pub struct Products {
    /// By degree and limb: a sum, and how often it has wrapped. That is once a product at most.
    sums: Vec<(u128, u64)>,
    limbs: usize,
}

impl Products {
    pub fn new(degrees: usize, limbs: usize) -> Self {
        Self { sums: vec![(0, 0); degrees * limbs], limbs }
    }

    #[inline(always)]
    pub fn degrees(&self) -> usize {
        self.sums.len() / self.limbs
    }

    /// Adds the dot product of `a` and `b`.
    #[inline(always)]
    pub fn add<T: Limb>(&mut self, degree: usize, limb: usize, a: &[u64], b: &[T]) {
        let sum = &mut self.sums[degree * self.limbs + limb];
        *sum = a.iter().zip(b).fold(*sum, |(sum, wraps), (&a, &b)| {
            let (sum, wrapped) = sum.overflowing_add(u128::from(a) * u128::from(b.into()));
            (sum, wraps + u64::from(wrapped))
        });
    }

    /// Adds its sums to each of some others, and becomes 0.
    pub fn hand_to<'a>(&mut self, others: impl Iterator<Item = &'a mut Self>) {
        for other in others {
            for (sum, own) in other.sums.iter_mut().zip(&self.sums) {
                let (low, wrapped) = sum.0.overflowing_add(own.0);
                *sum = (low, sum.1 + own.1 + u64::from(wrapped));
            }
        }
        self.sums.fill((0, 0));
    }

    /// By degree.
    pub fn values(&self, arithmetic: Arithmetic) -> impl Iterator<Item = UBig> {
        let whole = |&(sum, wraps): &(u128, u64)| (UBig::from(wraps) << 128) + sum;
        self.sums.chunks(self.limbs).map(move |limbs| arithmetic.value(limbs.iter().map(whole)))
    }
}
