//! Numbers the k-sets of n things from 0, in colexicographic order.
//!
//! The rank of s₀ < s₁ < … is C(s₀, 1) + C(s₁, 2) + ….

use crate::bits::Bits;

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

    #[inline(always)]
    pub fn rank<const N: usize>(&self, mut set: Bits<N>) -> usize {
        self.choose[1..=set.len()].iter().map(|choose| choose[set.take_least()]).sum()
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
