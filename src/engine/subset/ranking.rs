//! Numbers the k-sets of n things from 0, in colexicographic order.
//!
//! The rank of s₀ < s₁ < … is C(s₀, 1) + C(s₁, 2) + ….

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

    pub fn unrank(&self, size: usize, mut rank: usize) -> Vec<usize> {
        let mut set = vec![0; size];
        for k in (1..=size).rev() {
            set[k - 1] = self.choose[k].partition_point(|&sets| sets <= rank) - 1;
            rank -= self.choose[k][set[k - 1]];
        }
        set
    }

    /// For each member in turn, the rank of the set without it.
    #[inline(always)]
    pub fn ranks_without_each(&self, set: &[usize], ranks: &mut [usize]) {
        let mut rank: usize = (1..set.len()).map(|at| self.choose[at][set[at]]).sum();
        ranks[0] = rank;
        for at in 1..set.len() {
            rank = rank - self.choose[at][set[at]] + self.choose[at][set[at - 1]];
            ranks[at] = rank;
        }
    }
}

/// Moves on to the set of the next rank.
#[inline(always)]
pub fn advance(set: &mut [usize]) {
    let mut at = 0;
    while at + 1 < set.len() && set[at] + 1 == set[at + 1] {
        set[at] = at;
        at += 1;
    }
    set[at] += 1;
}
