//! Numbers the k-sets of n things from 0, in colexicographic order.
//!
//! The rank of s₀ < s₁ < … is C(s₀, 1) + C(s₁, 2) + ….

use crate::base::Bits;

pub struct Ranking {
    /// `choose[k][n]`, saturating where no table could be that large.
    choose: Vec<Vec<usize>>,
}

impl Ranking {
    pub fn new(things: usize, largest_set: usize) -> Self {
        let mut choose = vec![vec![1_usize; things + 1]];
        for k in 1..=largest_set {
            let mut row = vec![0_usize; things + 1];
            for n in 1..=things {
                row[n] = row[n - 1].saturating_add(choose[k - 1][n - 1]);
            }
            choose.push(row);
        }
        Self { choose }
    }

    pub fn sets(&self, size: usize) -> usize {
        self.choose[size][self.choose[size].len() - 1]
    }

    /// Fills `set` with the one of its size that has this rank.
    #[inline(always)]
    pub fn unrank(&self, mut rank: usize, set: &mut [usize]) {
        let mut thing = self.choose[0].len() - 1;
        for k in (1..=set.len()).rev() {
            thing -= 1;
            while self.choose[k][thing] > rank {
                thing -= 1;
            }
            set[k - 1] = thing;
            rank -= self.choose[k][thing];
        }
    }

    /// Visits each thing that is no member, with its place in the set with it, and that set's rank.
    #[inline(always)]
    pub fn ranks_with_each_other(&self, set: &[usize], mut visit: impl FnMut(usize, usize, usize)) {
        // A rank that saturates is of a layer that is never held, and is not used.
        let term = |at: usize, thing: usize| self.choose[at + 1][thing];
        let later = set.iter().enumerate().map(|(at, &thing)| term(at + 1, thing));
        let (mut others, mut place) = (later.fold(0, usize::wrapping_add), 0);
        for thing in 0..self.choose[0].len() - 1 {
            if set.get(place) == Some(&thing) {
                others =
                    others.wrapping_sub(term(place + 1, thing)).wrapping_add(term(place, thing));
                place += 1;
            } else {
                visit(thing, place, others.wrapping_add(term(place, thing)));
            }
        }
    }

    /// How many sets of a lower rank than `set` hold a thing.
    pub fn earlier_with(&self, set: &[usize], thing: usize) -> usize {
        // Each of them shares the members above some place, and has the rest below the one there.
        let sharing = |(at, &member): (usize, &usize)| match thing < member {
            true => self.choose[at][member - 1],
            false if set[at + 1..].contains(&thing) => self.choose[at + 1][member],
            false => 0,
        };
        set.iter().enumerate().map(sharing).sum()
    }
}

/// The same ranks, of sets that are given as bits.
pub struct ByteRanking {
    /// What a byte adds: by its place, the members below it, and its value.
    parts: Vec<[usize; 256]>,
    places: usize,
    sizes: usize,
}

impl ByteRanking {
    pub fn bytes(things: usize, largest_set: usize) -> usize {
        things.div_ceil(8) * (largest_set + 1) * size_of::<[usize; 256]>()
    }

    pub fn new(Ranking { choose }: &Ranking) -> Self {
        let (places, sizes) = ((choose[0].len() - 1).div_ceil(8), choose.len());
        let part = |place: usize, below: usize, byte: usize| {
            let members = Bits([byte as u64]).members().zip(below + 1..);
            let terms = members.filter_map(|(bit, k)| choose.get(k)?.get(8 * place + bit));
            terms.fold(0_usize, |sum, &term| sum.saturating_add(term))
        };
        let table = |at| std::array::from_fn(|byte| part(at / sizes, at % sizes, byte));
        Self { parts: (0..places * sizes).map(table).collect(), places, sizes }
    }

    #[inline(always)]
    pub fn rank<const N: usize>(&self, mut set: Bits<N>) -> usize {
        let (mut rank, mut below) = (0, 0);
        if N > 1 {
            // So large a set is nearly empty.
            while !set.is_empty() {
                let member = set.take_least();
                rank += self.parts[member / 8 * self.sizes + below][1 << (member % 8)];
                below += 1;
            }
            return rank;
        }
        for place in 0..self.places {
            let byte = (set.0[0] >> (8 * place)) as u8;
            rank += self.parts[place * self.sizes + below][usize::from(byte)];
            below += byte.count_ones() as usize;
        }
        rank
    }
}

/// Moves on to the set of the next rank, and says how many of its first members changed.
#[inline(always)]
pub fn advance(set: &mut [usize]) -> usize {
    let mut at = 0;
    while at + 1 < set.len() && set[at] + 1 == set[at + 1] {
        set[at] = at;
        at += 1;
    }
    set[at] += 1;
    at + 1
}
