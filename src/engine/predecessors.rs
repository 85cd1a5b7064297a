//! A chain's edges by their targets, for work that goes backwards from a few states.
//!
//! Cost: only the edges that lead to those states. A sweep of all edges for each column would take
//! as many sweeps as the longest chain of states is long.

use std::mem::take;

use super::{MatrixChain, SparseMatrix};

pub struct Predecessors {
    /// The last stage first.
    stages: Vec<Stage>,
    /// All 0 between calls.
    sums: Vec<u64>,
}

struct Stage {
    /// By target, where its sources begin; and then where the last end.
    starts: Vec<u32>,
    sources: Vec<u32>,
    len: usize,
}

impl Stage {
    fn new(matrix: &SparseMatrix) -> Self {
        let (mut starts, mut sources) = (vec![0; matrix.targets + 1], vec![0; matrix.edges.len()]);
        matrix.edges.iter().for_each(|&(_, to)| starts[to as usize] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        for &(from, to) in &matrix.edges {
            starts[to as usize] -= 1;
            sources[starts[to as usize] as usize] = from;
        }
        Self { starts, sources, len: matrix.sources }
    }

    fn sources_of(&self, target: u32) -> &[u32] {
        let ends = &self.starts[target as usize..];
        &self.sources[ends[0] as usize..ends[1] as usize]
    }
}

impl Predecessors {
    pub fn new(chain: &MatrixChain) -> Self {
        Self {
            stages: chain.0.iter().rev().map(Stage::new).collect(),
            sums: vec![0; chain.widest()],
        }
    }

    /// The states from which some number of columns, perhaps none, leads to an exit.
    pub fn leading_to(&self, exits: Vec<bool>) -> Vec<bool> {
        let mut found: Vec<u32> =
            (0..exits.len() as u32).filter(|&at| exits[at as usize]).collect();
        let inner = &self.stages[..self.stages.len() - 1];
        let mut seen: Vec<_> = inner.iter().map(|stage| vec![false; stage.len]).collect();
        seen.push(exits);
        while !found.is_empty() {
            for (stage, seen) in self.stages.iter().zip(&mut seen) {
                let sources = found.iter().flat_map(|&target| stage.sources_of(target)).copied();
                found = sources
                    .filter(|&at| !std::mem::replace(&mut seen[at as usize], true))
                    .collect();
            }
        }
        seen.swap_remove(inner.len())
    }

    /// The matrix times a column vector, modulo 2^64. Both vectors are their entries that are not 0.
    pub fn times(&mut self, mut entries: Vec<(u32, u64)>) -> Vec<(u32, u64)> {
        let mut touched = Vec::new();
        for stage in &self.stages {
            for (target, value) in entries.drain(..) {
                for &source in stage.sources_of(target) {
                    let sum = &mut self.sums[source as usize];
                    touched.extend((*sum == 0).then_some(source));
                    *sum = sum.wrapping_add(value);
                }
            }
            let sums = touched.drain(..).map(|at| (at, take(&mut self.sums[at as usize])));
            entries.extend(sums.filter(|&(_, sum)| sum != 0));
        }
        entries
    }
}
