//! Small sets of numbers, as bits.

use std::ops::{BitAnd, BitOr, Sub};

/// A set of numbers below 64 · N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<const N: usize>(pub [u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    pub fn of(members: impl IntoIterator<Item = usize>) -> Self {
        members.into_iter().fold(Self::EMPTY, Self::with)
    }

    #[inline(always)]
    pub fn with(mut self, member: usize) -> Self {
        self.0[member / 64 % N] |= 1 << (member % 64);
        self
    }

    #[inline(always)]
    pub fn without(mut self, member: usize) -> Self {
        self.0[member / 64 % N] &= !(1 << (member % 64));
        self
    }

    #[inline(always)]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64 % N] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn contains_all(&self, other: &Self) -> bool {
        (*other - *self).is_empty()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has two members or more.
    #[inline(always)]
    pub fn has_several(&self) -> bool {
        !(*self - self.least()).is_empty()
    }

    /// The set of just its least member, if it has one.
    #[inline(always)]
    pub fn least(self) -> Self {
        let mut least = Self::EMPTY;
        let at = (0..N - 1).find(|&at| self.0[at] != 0).unwrap_or(N - 1);
        least.0[at] = self.0[at] & self.0[at].wrapping_neg();
        least
    }

    /// The set of just its greatest member, if it has one.
    #[inline(always)]
    pub fn greatest(self) -> Self {
        let mut greatest = Self::EMPTY;
        let at = (1..N).rfind(|&at| self.0[at] != 0).unwrap_or(0);
        greatest.0[at] = self.0[at] & 1 << (self.0[at] | 1).ilog2();
        greatest
    }

    /// Removes its least member, which it must have, and returns that.
    #[inline(always)]
    pub fn take_least(&mut self) -> usize {
        let at = (0..N - 1).find(|&at| self.0[at] != 0).unwrap_or(N - 1);
        let member = 64 * at + self.0[at].trailing_zeros() as usize;
        self.0[at] &= self.0[at] - 1;
        member
    }

    #[inline(always)]
    pub fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || (!self.is_empty()).then(|| self.take_least()))
    }

    /// Whether the greatest member that only one of them has is the other's.
    #[inline(always)]
    pub fn precedes(&self, other: &Self) -> bool {
        let at = (1..N).rfind(|&at| self.0[at] != other.0[at]).unwrap_or(0);
        self.0[at] < other.0[at]
    }
}

macro_rules! word_by_word {
    ($trait:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const N: usize> $trait for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for ($a, $b) in self.0.iter_mut().zip(other.0) {
                    $word;
                }
                self
            }
        }
    };
}

word_by_word!(BitAnd, bitand, |own, other| *own &= other);
word_by_word!(BitOr, bitor, |own, other| *own |= other);
word_by_word!(Sub, sub, |own, other| *own &= !other);
