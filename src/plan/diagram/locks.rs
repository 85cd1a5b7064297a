//! The diagram of lock patterns. It is never stored: a node of layer k is a set of k dots, ranked
//! densely, and the last of them, and its branches are worked out when they are asked for.
//!
//! The longest patterns go straight to `END`, which spares the largest layer of a short pattern.

use std::ops::RangeInclusive;

use super::{Branch, Diagram, END, Label, Last};
use crate::base::Bits;
use crate::engine::Ranking;
use crate::family::Lock;
use crate::problem::{Form, Part};

/// The choice that ends a pattern, in place of a next dot.
const STOP: u32 = u32::MAX;
/// A layer of so many dots is far beyond any memory.
const MAX_SET: usize = 64;

pub struct LockDiagram<const N: usize> {
    lock: Lock<N>,
    ranking: Ranking,
    lengths: RangeInclusive<usize>,
}

impl<const N: usize> LockDiagram<N> {
    /// `lengths` is not empty, and ends at the number of dots or before.
    pub fn new(lock: Lock<N>, lengths: RangeInclusive<usize>) -> Self {
        Self { ranking: Ranking::new(lock.dots(), *lengths.end()), lock, lengths }
    }
}

/// The nodes of all layers, which may be too many to count in a word.
pub fn nodes(dots: usize, longest: usize) -> f64 {
    let layers = (1..longest).scan(1.0, |sets, k| {
        *sets *= (dots + 1 - k) as f64 / k as f64;
        Some(*sets * k as f64)
    });
    1.0 + layers.sum::<f64>()
}

impl<const N: usize> Diagram for LockDiagram<N> {
    fn layers(&self) -> usize {
        *self.lengths.end()
    }

    fn nodes(&self, layer: usize) -> usize {
        self.ranking.sets(layer).saturating_mul(layer.max(1))
    }

    fn bytes(&self) -> usize {
        self.lock.dots().pow(2) * size_of::<Bits<N>>()
    }

    fn branches(&self, layer: usize, node: usize, branches: &mut Vec<Branch>) {
        branches.clear();
        let set = &mut [0; MAX_SET][..layer];
        self.ranking.unrank(node / layer.max(1), set);
        let (used, last) = (Bits::of(set.iter().copied()), set.get(node % layer.max(1)).copied());
        if last.is_some_and(|last| self.lock.accepts(&used, last)) && self.lengths.contains(&layer)
        {
            branches.push(Branch::new(STOP as usize, 0, END));
        }
        self.ranking.ranks_with_each_other(set, |dot, place, rank| {
            if !self.lock.may_follow(&used, last, dot) {
                return;
            }
            if layer + 1 < self.layers() {
                branches.push(Branch::new(dot, last.unwrap_or(0), rank * (layer + 1) + place));
            } else if self.lock.accepts(&used.with(dot), dot) {
                branches.push(Branch::new(dot, last.unwrap_or(0), END));
            }
        });
    }

    fn parts(&self, layer: usize, Label { choice, detail }: Label, visit: &mut dyn FnMut(Part)) {
        let Some(&cell) = self.lock.cells.get(choice as usize) else { return };
        visit(Part::Cell(cell));
        if layer > 0 {
            visit(Part::edge(self.lock.cells[detail as usize], cell));
        }
    }

    fn form(&self, choices: &[u32], _: &mut Last) -> Form {
        let cells = choices.iter().filter_map(|&dot| self.lock.cells.get(dot as usize));
        Form::Cells(cells.copied().collect())
    }

    fn choices(&self, form: &Form) -> Vec<u32> {
        let Form::Cells(cells) = form else { return Vec::new() };
        let dots = cells.iter().filter_map(|cell| self.lock.cells.binary_search(cell).ok());
        dots.map(|dot| dot as u32).chain([STOP]).collect()
    }
}
