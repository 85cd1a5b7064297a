//! Whole numbers of one length, side by side in one array: the counts of a layer of states.

use dashu_int::UBig;

#[derive(Clone, Debug, Default)]
pub struct Counts {
    /// `limbs` numbers for each count, the lowest first.
    pub data: Vec<u64>,
    pub limbs: usize,
}

impl Counts {
    pub fn one() -> Self {
        Self { data: vec![1], limbs: 1 }
    }

    pub fn zeros(len: usize, limbs: usize) -> Self {
        Self { data: vec![0; len * limbs], limbs }
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> &[u64] {
        &self.data[at * self.limbs..][..self.limbs]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, at: usize) -> &mut [u64] {
        &mut self.data[at * self.limbs..][..self.limbs]
    }

    pub fn bytes(&self) -> usize {
        self.data.capacity() * size_of::<u64>()
    }

    /// Adds `count`, which has no more limbs than these counts.
    #[inline(always)]
    pub fn add(&mut self, at: usize, count: &[u64]) {
        if add_limbs(self.get_mut(at), count) {
            self.carry_out(at);
        }
    }

    /// Adds counts of `from` to its own, by pairs of places, until a top limb carries. Gives that place.
    pub fn add_until_carry(
        &mut self,
        from: &Self,
        pairs: &mut impl Iterator<Item = (usize, usize)>,
    ) -> Option<usize> {
        // Constant lengths unroll the sums.
        let carried = match (self.limbs, from.limbs) {
            (1, 1) => {
                pairs.find(|&(to, at)| add_limbs(&mut self.data[to..][..1], &from.data[at..][..1]))
            }
            (2, 2) => pairs.find(|&(to, at)| {
                add_limbs(&mut self.data[2 * to..][..2], &from.data[2 * at..][..2])
            }),
            _ => pairs.find(|&(to, at)| add_limbs(self.get_mut(to), from.get(at))),
        };
        carried.map(|(to, _)| to)
    }

    /// Gives every count one more limb, in place, which holds the carry of the count at `carried`.
    pub fn carry_out(&mut self, carried: usize) {
        let (old, new) = (self.limbs, self.limbs + 1);
        let len = self.data.len() / old;
        self.data.resize(len * new, 0);
        for at in (0..len).rev() {
            self.data.copy_within(at * old..(at + 1) * old, at * new);
            self.data[at * new + old] = u64::from(at == carried);
        }
        self.limbs = new;
    }
}

pub fn from_limbs(limbs: &[u64]) -> UBig {
    UBig::from_le_bytes(&limbs.iter().flat_map(|limb| limb.to_le_bytes()).collect::<Vec<_>>())
}

pub fn to_limbs(number: &UBig) -> Vec<u64> {
    let limb = |bytes: &[u8]| bytes.iter().rev().fold(0, |limb, &byte| limb << 8 | u64::from(byte));
    number.to_le_bytes().chunks(8).map(limb).collect()
}

#[inline(always)]
pub fn is_zero(limbs: &[u64]) -> bool {
    limbs.iter().all(|&limb| limb == 0)
}

/// Adds `count`, which is no longer than `sum`, and says whether the top limb carried.
#[inline(always)]
pub fn add_limbs(sum: &mut [u64], count: &[u64]) -> bool {
    let mut carry = false;
    for (at, limb) in sum.iter_mut().enumerate() {
        (*limb, carry) = limb.carrying_add(count.get(at).copied().unwrap_or(0), carry);
    }
    carry
}

/// Takes `count` from `rest` if it is no greater, and says whether it was.
#[inline(always)]
pub fn take_limbs(rest: &mut [u64], count: &[u64]) -> bool {
    let limb = |limbs: &[u64], at: usize| limbs.get(at).copied().unwrap_or(0);
    let from_the_top = (0..rest.len().max(count.len())).rev();
    let mut pairs = from_the_top.map(|at| (limb(rest, at), limb(count, at)));
    if pairs.find(|(rest, count)| rest != count).is_some_and(|(rest, count)| rest < count) {
        return false;
    }
    let mut borrow = false;
    for (at, rest) in rest.iter_mut().enumerate() {
        (*rest, borrow) = rest.borrowing_sub(limb(count, at), borrow);
    }
    true
}

/// Adds `a` times `b`. The caller knows that the result fits `sum`.
#[inline(always)]
pub fn add_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
    for (shift, &factor) in a.iter().enumerate().filter(|(_, factor)| **factor != 0) {
        let mut carry = 0;
        for (at, limb) in sum[shift..].iter_mut().enumerate() {
            (*limb, carry) = factor.carrying_mul_add(b.get(at).copied().unwrap_or(0), *limb, carry);
        }
    }
}
