//! A strip as linear algebra: its count is start · Tᵍ · finish, for g plain columns.
//!
//! With a cell at the centre it is start · Tᵍ · M · Uᵍ · finish. A matrix is kept as the product of
//! its stages, which is far sparser than the matrix itself.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::Numbers;
use super::predecessors::Predecessors;
use crate::base::{Error, over_limit};
use crate::model::MAX_CELLS;

/// A matrix of small whole numbers: each edge adds 1 at (source, target). Edges are in the order
/// of their sources.
#[derive(Debug, Default)]
pub struct SparseMatrix {
    pub sources: usize,
    pub targets: usize,
    pub edges: Vec<(u32, u32)>,
}

/// A product of one or more stages.
#[derive(Debug)]
pub struct MatrixChain(pub Vec<SparseMatrix>);

/// The states between plain columns, and one such column.
#[derive(Debug)]
pub struct Phase {
    pub states: Vec<ColumnState>,
    /// One for each state, once the transfer is [described](Transfer::describe).
    pub labels: Vec<String>,
    pub column: MatrixChain,
}

#[derive(Debug)]
pub struct ColumnState {
    /// Its number before any state was dropped or merged.
    found_as: u32,
    /// How many states were merged into it, itself among them.
    pub stands_for: u32,
}

#[derive(Debug)]
pub struct Transfer {
    pub start: Vec<UBig>,
    pub left: Phase,
    /// M and U, if there is a cell at the centre.
    pub right: Option<(MatrixChain, Phase)>,
    pub finish: Vec<UBig>,
    /// How to read the labels.
    pub key: String,
}

impl MatrixChain {
    /// The row vector times the matrix.
    pub fn forwards<N: Numbers>(&self, numbers: &N, vector: Vec<N::Value>) -> Vec<N::Value> {
        self.0.iter().fold(vector, |vector, stage| {
            spread(numbers, &vector, stage.targets, stage.edges.iter().copied())
        })
    }

    /// The matrix times the column vector.
    pub fn backwards<N: Numbers>(&self, numbers: &N, vector: Vec<N::Value>) -> Vec<N::Value> {
        self.0.iter().rev().fold(vector, |vector, stage| {
            let reversed = stage.edges.iter().map(|&(from, to)| (to, from));
            spread(numbers, &vector, stage.sources, reversed)
        })
    }

    pub fn edges(&self) -> usize {
        self.0.iter().map(|stage| stage.edges.len()).sum()
    }

    /// The most that a [`Circuit`](super::Circuit) of it makes.
    pub fn additions(&self) -> usize {
        self.0.iter().map(|stage| stage.edges.len().saturating_sub(stage.sources)).sum()
    }

    pub fn targets(&self) -> usize {
        self.0.last().map_or(0, |stage| stage.targets)
    }

    pub fn widest(&self) -> usize {
        self.0.iter().map(|stage| stage.sources.max(stage.targets)).max().unwrap_or(0)
    }

    /// The non-zero entries of one row.
    pub fn row(&self, source: usize) -> BTreeMap<u32, UBig> {
        self.0.iter().fold(BTreeMap::from([(source as u32, UBig::ONE)]), |row, stage| {
            let mut next = BTreeMap::<u32, UBig>::new();
            for (&from, ways) in &row {
                let edges = &stage.edges[stage.edges.partition_point(|edge| edge.0 < from)..];
                for &(_, to) in edges.iter().take_while(|edge| edge.0 == from) {
                    *next.entry(to).or_default() += ways;
                }
            }
            next
        })
    }

    /// For each layer, sources first, which states lead to a live target.
    fn live(&self, targets: &[bool]) -> Vec<Vec<bool>> {
        let mut layers = vec![targets.to_vec()];
        for stage in self.0.iter().rev() {
            let mut sources = vec![false; stage.sources];
            for &(from, to) in &stage.edges {
                sources[from as usize] |= layers[layers.len() - 1][to as usize];
            }
            layers.push(sources);
        }
        layers.reverse();
        layers
    }

    /// Keeps these sources and targets, and the states between that lead to one.
    fn restrict(&mut self, sources: &[bool], targets: &[bool]) {
        let mut layers = self.live(targets);
        layers[0] = sources.to_vec();
        self.renumber(layers.iter().map(|live| renumbering(live)));
    }

    /// Keeps these sources and what they lead to, and replaces each target by its class.
    pub(super) fn quotient(&mut self, sources: &[bool], class_of: &[u32]) {
        let mut layers = vec![sources.to_vec()];
        for stage in &self.0[..self.0.len() - 1] {
            let mut targets = vec![false; stage.targets];
            for &(from, to) in &stage.edges {
                targets[to as usize] |= layers[layers.len() - 1][from as usize];
            }
            layers.push(targets);
        }
        let classes = class_of.iter().copied().map(Some).collect();
        self.renumber(layers.iter().map(|live| renumbering(live)).chain([classes]));
    }

    /// Takes the new numbers of each layer, sources first. A state that has none is dropped.
    fn renumber(&mut self, mut layers: impl Iterator<Item = Vec<Option<u32>>>) {
        let len = |layer: &[Option<u32>]| {
            layer.iter().flatten().max().map_or(0, |&last| last as usize + 1)
        };
        let mut sources = layers.next().unwrap_or_default();
        for (stage, targets) in self.0.iter_mut().zip(layers) {
            let renumbered =
                |&(from, to): &(u32, u32)| sources[from as usize].zip(targets[to as usize]);
            stage.edges = stage.edges.iter().filter_map(renumbered).collect();
            (stage.sources, stage.targets) = (len(&sources), len(&targets));
            sources = targets;
        }
    }
}

fn spread<N: Numbers>(
    numbers: &N,
    vector: &[N::Value],
    len: usize,
    edges: impl Iterator<Item = (u32, u32)>,
) -> Vec<N::Value> {
    let mut sums = vec![N::Value::default(); len];
    edges.for_each(|(from, to)| numbers.add(&mut sums[to as usize], &vector[from as usize]));
    sums
}

fn renumbering(live: &[bool]) -> Vec<Option<u32>> {
    let mut numbers = 0..;
    live.iter().map(|&live| if live { numbers.next() } else { None }).collect()
}

pub(super) fn kept<T>(items: Vec<T>, live: &[bool]) -> Vec<T> {
    items.into_iter().zip(live).filter_map(|(item, &live)| live.then_some(item)).collect()
}

impl Phase {
    pub fn new(column: MatrixChain) -> Self {
        let states =
            (0..column.targets() as u32).map(|found_as| ColumnState { found_as, stands_for: 1 });
        Self { states: states.collect(), labels: Vec::new(), column }
    }

    /// Drops the states from which no number of columns reaches an exit, and says which stay.
    fn trim(&mut self, exits: Vec<bool>) -> Vec<bool> {
        let live = Predecessors::new(&self.column).leading_to(exits);
        self.column.restrict(&live, &live);
        self.states = kept(std::mem::take(&mut self.states), &live);
        live
    }
}

impl Transfer {
    /// Without the states that no solution passes through.
    pub fn trimmed(
        start: Vec<UBig>,
        mut left: Phase,
        mut right: Option<(MatrixChain, Phase)>,
        finish: Vec<UBig>,
        key: &str,
    ) -> Self {
        let exits = finish.iter().map(|ways| !ways.is_zero()).collect();
        let (first, last);
        if let Some((middle, phase)) = &mut right {
            last = phase.trim(exits);
            first = left.trim(middle.live(&last).swap_remove(0));
            middle.restrict(&first, &last);
        } else {
            first = left.trim(exits);
            last = first.clone();
        }
        Self {
            start: kept(start, &first),
            left,
            right,
            finish: kept(finish, &last),
            key: key.into(),
        }
    }

    /// A strip with this many solutions at every length.
    pub fn constant(count: usize) -> Self {
        let column =
            MatrixChain(vec![SparseMatrix { sources: 1, targets: 1, edges: vec![(0, 0)] }]);
        let (left, key) = (Phase::new(column), "No solution has an edge.");
        let mut transfer = Self::trimmed(vec![UBig::ONE], left, None, vec![count.into()], key);
        transfer.describe(|_, _| "no edge".into());
        transfer
    }

    /// Labels the states that are left. `label` takes 0 before the centre and 1 after it, and the
    /// number that a state was found under.
    pub fn describe(&mut self, label: impl Fn(usize, usize) -> String) {
        let phases =
            [&mut self.left].into_iter().chain(self.right.as_mut().map(|(_, right)| right));
        for (half, Phase { states, labels, .. }) in phases.enumerate() {
            *labels = states.iter().map(|state| label(half, state.found_as as usize)).collect();
        }
    }

    /// The counts obey a linear recurrence of at most this order: the size of T, or of T ⊗ U.
    pub fn bound(&self) -> usize {
        self.start.len().saturating_mul(if self.right.is_some() { self.finish.len() } else { 1 })
    }

    /// What that was before states were merged.
    pub fn unmerged_bound(&self) -> usize {
        let states =
            |phase: &Phase| phase.states.iter().map(|own| own.stands_for as usize).sum::<usize>();
        states(&self.left).saturating_mul(self.right.as_ref().map_or(1, |(_, right)| states(right)))
    }

    pub fn links(&self) -> impl Iterator<Item = &MatrixChain> {
        let right = self.right.iter().flat_map(|(middle, phase)| [middle, &phase.column]);
        [&self.left.column].into_iter().chain(right)
    }
}

/// The work of a proof grows with the square of this, or the cube.
pub const MAX_COLUMN_STATES: usize = 100_000;
/// The most that are found for a proof, before any is dropped or merged.
pub const MAX_UNMERGED_STATES: usize = 5_000_000;

pub fn too_many_column_states() -> Error {
    over_limit!(
        "the strip is past the limit of {MAX_COLUMN_STATES} column states for a recurrence, or of \
         {MAX_UNMERGED_STATES} before those with the same future are merged. They about triple with \
         each cell of its height, multiply by a bound on `--cells` or `--steps`, and are squared by \
         center",
        "ask about a narrower strip, or count one of at most {MAX_CELLS} cells"
    )
}
