//! Merges the column states that have the same future: the same finish, and the same number of ways
//! into each class over a whole column.
//!
//! Invariant: two states are parted only on proof that they differ, and left together only once
//! exact counts show that no class splits. So the classes are the fewest, whatever the hashes were.
//! Checked by: the test below, against the definition.

use chacha20::rand_core::Rng;
use dashu_int::UBig;
use dashu_int::ops::BitTest;
use hashbrown::HashSet;

use super::partition::Partition;
use super::predecessors::Predecessors;
use super::{Circuit, MAX_COLUMN_STATES, MatrixChain, Phase, Transfer, too_many_column_states};
use crate::base::{Result, seeded};
use crate::run::Context;

/// The lanes of one exact pass fill at most so many bits of a number, and so many bytes in all.
const PASS_BITS: usize = 1 << 13;
const PASS_BYTES: usize = 1 << 26;
/// For an edge and its reverse, or its addition; and for a state's class, key and weight.
const BYTES_PER_EDGE: usize = 24;
const BYTES_PER_STATE: usize = 96;

struct Merger<'a> {
    context: &'a Context,
    /// What is held throughout.
    bytes: usize,
}

impl Transfer {
    /// The same counts from the fewest classes of states, if those are within the limit.
    pub fn merged(mut self, context: &Context) -> Result<Self> {
        let bytes =
            |link: &MatrixChain| link.edges() * BYTES_PER_EDGE + link.widest() * BYTES_PER_STATE;
        let merger = Merger { context, bytes: self.links().map(bytes).sum() };
        context.budget.admit(merger.bytes)?;

        let mut by_finish = Partition::new(self.finish.len());
        by_finish.split((0..).zip(&self.finish));
        let phase = self.right.as_mut().map_or(&mut self.left, |(_, right)| right);
        let last = merger.merge(phase, by_finish, MAX_COLUMN_STATES)?;
        self.finish = firsts(self.finish, &last);
        let first = match &mut self.right {
            None => last,
            Some((middle, _)) => {
                let (mut by_middle, classes) =
                    (Partition::new(self.start.len()), self.finish.len());
                merger.split_exactly(&mut by_middle, middle, last.clone(), classes)?;
                let limit = MAX_COLUMN_STATES / classes.max(1);
                let first = merger.merge(&mut self.left, by_middle, limit)?;
                middle.quotient(&are_first(&first), &last);
                first
            }
        };
        let mut start = vec![UBig::ZERO; self.left.states.len()];
        self.start.iter().zip(first).for_each(|(ways, class)| start[class as usize] += ways);
        Ok(Self { start, ..self })
    }
}

impl Merger<'_> {
    /// Leaves the first state of each class, and gives the class of each state that there was.
    fn merge(&self, phase: &mut Phase, mut partition: Partition, limit: usize) -> Result<Vec<u32>> {
        loop {
            self.split_by_hashes(&mut partition, &phase.column, limit)?;
            let (class_of, classes) = (partition.class_of.clone(), partition.len());
            self.split_exactly(&mut partition, &phase.column, class_of, classes)?;
            if partition.len() == classes {
                break;
            }
        }
        let class_of = partition.in_order();
        phase.column.quotient(&are_first(&class_of), &class_of);
        phase.states = firsts(std::mem::take(&mut phase.states), &class_of);
        phase.states.iter_mut().for_each(|state| state.stands_for = 0);
        class_of.iter().for_each(|&class| phase.states[class as usize].stands_for += 1);
        Ok(class_of)
    }

    /// Gives classes random weights, and parts the states whose rows then weigh differently.
    fn split_by_hashes(
        &self,
        partition: &mut Partition,
        column: &MatrixChain,
        limit: usize,
    ) -> Result<()> {
        let (mut predecessors, mut random) = (Predecessors::new(column), seeded(0));
        while partition.len() <= limit {
            self.context.go_on()?;
            let weights = partition.take_waiting(|| random.next_u64());
            if weights.is_empty() {
                return Ok(());
            }
            partition.split(predecessors.times(weights).into_iter());
        }
        Err(too_many_column_states())
    }

    /// Parts the sources that differ in their number of ways into one of so many classes of targets.
    ///
    /// A pass counts the ways into many classes at once, each in a lane of one long number. No lane
    /// overflows, as it has room for the sum of any row.
    fn split_exactly(
        &self,
        partition: &mut Partition,
        chain: &MatrixChain,
        class_of: Vec<u32>,
        classes: usize,
    ) -> Result<()> {
        let circuit = Circuit::sharing(class_of, classes, chain, self.context)?;
        let lane = circuit.heaviest_row().bit_len().max(1);
        let lanes =
            (PASS_BITS.min(8 * PASS_BYTES / circuit.values()) / lane).clamp(1, classes.max(1));
        let number_bytes = size_of::<UBig>() + lanes * lane / 8;
        self.context.budget.admit(self.bytes + circuit.values() * number_bytes)?;
        let mut pairs = unproved_pairs(partition, &circuit);
        for first in (0..classes).step_by(lanes) {
            if pairs.is_empty() {
                break;
            }
            self.context.go_on()?;
            let mut values = vec![UBig::ZERO; classes];
            for (at, value) in values[first..].iter_mut().take(lanes).enumerate() {
                value.set_bit(at * lane);
            }
            circuit.run(&mut values, |a, b| a + b);
            if pairs.iter().any(|&[a, b]| values[a as usize] != values[b as usize]) {
                partition.split((0..).zip(circuit.outputs.iter().map(|&at| &values[at as usize])));
                pairs = unproved_pairs(partition, &circuit);
            }
        }
        Ok(())
    }
}

/// The values of the circuit that must be equal, if no class is to split.
fn unproved_pairs(partition: &Partition, circuit: &Circuit) -> HashSet<[u32; 2]> {
    let mut leaders = vec![None; partition.len()];
    let pair = |(&class, &own): (&u32, &u32)| [*leaders[class as usize].get_or_insert(own), own];
    partition.class_of.iter().zip(&circuit.outputs).map(pair).filter(|[a, b]| a != b).collect()
}

/// Which states are the first of their class. Classes are numbered in that order.
fn are_first(class_of: &[u32]) -> Vec<bool> {
    let mut next = 0;
    let is_first = |&class: &u32| {
        let is_first = class == next;
        next += u32::from(is_first);
        is_first
    };
    class_of.iter().map(is_first).collect()
}

fn firsts<T>(items: Vec<T>, class_of: &[u32]) -> Vec<T> {
    super::transfer::kept(items, &are_first(class_of))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::super::{Exact, Numbers, SparseMatrix};
    use super::*;
    use crate::run::Options;

    fn stage(sources: usize, targets: usize, edges: Vec<(u32, u32)>) -> SparseMatrix {
        SparseMatrix { sources, targets, edges }
    }

    fn transfer(stages: Vec<SparseMatrix>, finish: Vec<UBig>) -> Transfer {
        let start = (1..=finish.len()).map(UBig::from).collect();
        Transfer::trimmed(start, Phase::new(MatrixChain(stages)), None, finish, "")
    }

    fn merged(transfer: Transfer) -> Transfer {
        transfer.merged(&Context::new(&Options::default())).unwrap()
    }

    fn terms(transfer: &Transfer) -> Vec<UBig> {
        let next = |row: &Vec<UBig>| Some(transfer.left.column.forwards(&Exact(None), row.clone()));
        let rows = std::iter::successors(Some(transfer.start.clone()), next);
        rows.take(25).map(|row| Exact(None).dot(&row, &transfer.finish)).collect()
    }

    fn classes_by_definition(transfer: &Transfer) -> usize {
        let states = 0..transfer.finish.len();
        let mut leaders = vec![0; states.len()];
        for _ in 0..=states.len() {
            let future = |state: usize| {
                let mut ways = BTreeMap::<usize, UBig>::new();
                for (to, own) in transfer.left.column.row(state) {
                    *ways.entry(leaders[to as usize]).or_default() += own;
                }
                (&transfer.finish[state], ways)
            };
            let futures: Vec<_> = states.clone().map(future).collect();
            let leader = |own| futures.iter().position(|other| other == own).unwrap();
            leaders = futures.iter().map(leader).collect();
        }
        states.filter(|&state| leaders[state] == state).count()
    }

    #[test]
    fn the_classes_are_the_fewest_and_keep_the_counts() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let mut sizes: Vec<usize> = (0..rng.usize(1..4)).map(|_| rng.usize(1..12)).collect();
            sizes.push(sizes[0]);
            let random_stage = |ends: &[usize]| {
                let sources = (0..ends[0] as u32).flat_map(|at| vec![at; rng.usize(1..9) / 4 + 1]);
                let sources: Vec<u32> = sources.collect();
                let edge = |from| (rng.u8(..9) > 0).then(|| (from, rng.u32(..ends[1] as u32)));
                stage(ends[0], ends[1], sources.into_iter().filter_map(edge).collect())
            };
            let stages = sizes.windows(2).map(random_stage).collect();
            let raw = transfer(stages, (0..sizes[0]).map(|_| rng.u8(..2).into()).collect());
            let expected = (classes_by_definition(&raw), raw.bound(), terms(&raw));
            let found = merged(raw);
            assert_eq!((found.bound(), found.unmerged_bound(), terms(&found)), expected);
        }
    }

    /// One state has 2^64 ways into itself and the other 2^65, and every hash of either is 0.
    #[test]
    fn states_that_no_hash_tells_apart_are_parted() {
        let doubling = |_| stage(2, 2, vec![(0, 0), (0, 0), (1, 1), (1, 1)]);
        let mut stages: Vec<_> = (0..64).map(doubling).collect();
        stages.push(stage(2, 2, vec![(0, 0), (1, 1), (1, 1)]));
        assert_eq!(merged(transfer(stages, vec![UBig::ONE; 2])).bound(), 2);
    }

    /// A sweep for each link of these chains would take 10^10 steps.
    #[test]
    fn long_chains_are_trimmed_and_merged_quickly() {
        let len = 100_000;
        let edges = (2..len as u32).map(|at| (at, at - 2)).collect();
        let finish = (0..len).map(|at| UBig::from(at < 2)).collect();
        assert_eq!(merged(transfer(vec![stage(len, len, edges)], finish)).bound(), len / 2);
    }
}
