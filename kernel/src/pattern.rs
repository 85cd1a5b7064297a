//! Patterns: the blocks that agree on some columns.
//!
//! A pattern is a union of tiles for every pass that touches none of its columns, so it can be taken
//! through such passes by itself, on any machine.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

/// So many patterns to a piece are enough to make the pieces nearly equal.
pub const PATTERNS_PER_PIECE: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[u32; 2]", into = "[u32; 2]")]
pub struct Pattern {
    pub columns: u32,
    /// Those of the columns that hold a plug.
    pub plugs: u32,
}

impl Pattern {
    pub const ALL: Self = Self { columns: 0, plugs: 0 };

    /// Each way to settle some more columns.
    fn refined(self, more: u32) -> impl Iterator<Item = Self> {
        let next = move |&part: &u32| (part != more).then(|| part.wrapping_sub(more) & more);
        let parts = std::iter::successors(Some(0), next);
        parts.map(move |part| Self { columns: self.columns | more, plugs: self.plugs | part })
    }
}

impl From<[u32; 2]> for Pattern {
    fn from([columns, plugs]: [u32; 2]) -> Self {
        Self { columns, plugs }
    }
}

impl From<Pattern> for [u32; 2] {
    fn from(pattern: Pattern) -> Self {
        [pattern.columns, pattern.plugs]
    }
}

/// The patterns of each task.
pub type Shards = Vec<Vec<Pattern>>;

/// Splits all patterns that weigh anything into at most so many pieces of about one weight, and at
/// least one. A heavy pattern is parted by the next of `columns`, each of which its `partner` must
/// keep as a set. Partners share a piece.
pub fn split(
    pieces: usize,
    columns: &[u32],
    weight: impl Fn(Pattern) -> u64,
    partner: impl Fn(Pattern) -> Pattern,
) -> Shards {
    let pair = |own: Pattern| {
        std::iter::once(own).chain(Some(partner(own)).filter(move |&other| other != own))
    };
    let light = weight(Pattern::ALL) / (pieces as u64 * PATTERNS_PER_PIECE);
    let mut open = BinaryHeap::from([(weight(Pattern::ALL), 0, Pattern::ALL)]);
    let mut settled = Vec::new();
    while let Some((own_weight, depth, pattern)) = open.pop() {
        match columns.get(depth).filter(|_| own_weight > light) {
            None => settled.push((own_weight, pattern)),
            Some(&more) => {
                let is_first =
                    |&part: &Pattern| partner(pattern) != pattern || part <= partner(part);
                let parts = pattern.refined(more).filter(is_first);
                let weighed = parts.map(|part| (pair(part).map(&weight).sum(), depth + 1, part));
                open.extend(weighed.filter(|&(weight, ..)| weight > 0));
            }
        }
    }
    let mut shards = vec![Vec::new(); pieces.min(settled.len()).max(1)];
    let mut loads: BinaryHeap<_> = (0..shards.len()).map(|piece| Reverse((0, piece))).collect();
    for (weight, pattern) in settled {
        let Reverse((load, piece)) = &mut *loads.peek_mut().expect("there is a piece");
        *load += weight;
        shards[*piece].extend(pair(pattern));
    }
    shards
}
