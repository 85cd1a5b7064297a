//! Finds the states of a strip's columns, and the transitions between them, for any family.
//!
//! The plan sweeps a short model of the strip. Between columns, a state's vertices get slots
//! in their order on the board, so that a plain column maps these states to themselves and can be
//! repeated any number of times.

use std::ops::{Range, RangeInclusive};

use dashu_int::UBig;

use super::FrontierPlan;
use super::counters::Counters;
use super::product::{BATCH, Frontier, Product, Rule, Workspace};
use super::state_set::StateSet;
use crate::base::{Arrange, Result};
use crate::engine::{Exact, MatrixChain, Phase, SparseMatrix, Transfer, too_many_column_states};
use crate::problem::{Batch, Level};
use crate::run::Context;

/// The columns of a model board.
pub struct Columns {
    /// By vertex.
    pub column_of: Vec<u32>,
    pub len: usize,
    /// The plain column that is repeated. With a cell at the centre, there is one on each side.
    pub repeated: usize,
    pub repeated_too: Option<usize>,
}

struct Column<'a> {
    /// At least one.
    stages: Vec<Vec<Rule<'a>>>,
    /// From slots in board order to the schedule's, and back after the column.
    into_slots: Vec<(u8, u8)>,
    out_of_slots: Vec<(u8, u8)>,
}

struct Explorer<'a> {
    product: &'a Product<'a>,
    columns: Vec<Column<'a>>,
    /// The most states between two columns, dead ends included.
    max_states: usize,
    context: &'a Context,
    /// The states at the boundary that has been reached.
    boundary: StateSet,
    /// For each column that was repeated, its states and the slots that they fill.
    found: Vec<(Vec<u64>, u8)>,
    /// The size of the transitions that are being kept.
    kept_bytes: usize,
}

impl FrontierPlan {
    /// The transfer matrix of a strip, for which this plan sweeps a model column by column. `steps`
    /// bounds a route. For a proof, the states are merged and described.
    pub fn transfer(
        &self,
        columns: &Columns,
        max_states: usize,
        is_for_proof: bool,
        steps: Option<RangeInclusive<usize>>,
        context: &Context,
    ) -> Result<Transfer> {
        let product = &self.product(steps.map(|steps| Counters::of_route(steps, false)));
        let Columns { len, repeated, repeated_too, .. } = *columns;
        let (columns, boundary) = (self.split(product, columns), StateSet::new(product.stride()));
        let mut explorer = Explorer {
            product,
            columns,
            max_states,
            context,
            boundary,
            found: Vec::new(),
            kept_bytes: 0,
        };
        explorer.boundary.number(&product.start, &mut Vec::new());

        let mut start = vec![UBig::ONE];
        for column in 0..repeated {
            start = explorer.cross(column..column + 1)?.forwards(&Exact(None), start);
            explorer.kept_bytes = 0;
        }
        let left = explorer.repeat(repeated)?;
        start.resize(left.states.len(), UBig::ZERO);
        let right = match repeated_too {
            Some(column) => Some((explorer.cross(repeated + 1..column)?, explorer.repeat(column)?)),
            None => None,
        };
        let suffix = explorer.cross(repeated_too.unwrap_or(repeated) + 1..len)?;
        let whole = explorer.states().map(|state| Ok(UBig::from(product.finish(state)?.is_some())));
        let finish = suffix.backwards(&Exact(None), whole.collect::<Result<_>>()?);
        drop((suffix, explorer.boundary));
        let transfer = Transfer::trimmed(start, left, right, finish, product.family.legend());
        if !is_for_proof {
            return Ok(transfer);
        }
        let (mut transfer, stride) = (transfer.merged(context)?, product.stride());
        transfer.describe(|half, state| {
            let (states, slots) = &explorer.found[half];
            product.describe(&states[state * stride..][..stride], *slots, &[])
        });
        Ok(transfer)
    }

    fn split<'a>(&self, product: &'a Product, columns: &Columns) -> Vec<Column<'a>> {
        let Columns { column_of, len, .. } = columns;
        let (mut frontier, mut remaining) =
            (Frontier::new(self), self.schedule.stages().peekable());
        let in_board_order = |frontier: &Frontier| {
            let mut vertices: Vec<_> = frontier.vertices().collect();
            vertices.arrange_by_key(|&(vertex, _)| (column_of[vertex], vertex));
            vertices.into_iter().map(|(_, slot)| slot).zip(0..)
        };
        let column = |column: usize| {
            let into_slots = in_board_order(&frontier).map(|(slot, place)| (place, slot)).collect();
            let is_own =
                |stage: &&[Level]| column_of[self.schedule.owner(stage[0])] as usize == column;
            let own = std::iter::from_fn(|| remaining.next_if(is_own));
            let mut stages: Vec<_> = own.map(|stage| frontier.rules(product, stage)).collect();
            stages.resize_with(stages.len().max(1), Vec::new);
            Column { stages, into_slots, out_of_slots: in_board_order(&frontier).collect() }
        };
        (0..*len).map(column).collect()
    }
}

impl Explorer<'_> {
    fn states(&self) -> impl Iterator<Item = &[u64]> {
        self.boundary.states.chunks(self.boundary.stride)
    }

    /// Moves the boundary past some columns.
    fn cross(&mut self, columns: Range<usize>) -> Result<MatrixChain> {
        let mut stages = Vec::new();
        for column in columns {
            stages.append(&mut self.explore(column, false)?);
        }
        Ok(MatrixChain(stages))
    }

    /// Adds to the boundary every state that repeating a column can lead to.
    fn repeat(&mut self, column: usize) -> Result<Phase> {
        let slots = self.columns[column].into_slots.len();
        assert_eq!(slots, self.columns[column].out_of_slots.len(), "the column is plain");
        let column = MatrixChain(self.explore(column, true)?);
        self.found.push((self.boundary.states.clone(), slots as u8));
        self.kept_bytes += size_of_val(self.boundary.states.as_slice());
        Ok(Phase::new(column))
    }

    fn explore(&mut self, column: usize, repeats: bool) -> Result<Vec<SparseMatrix>> {
        let (context, column, stride) =
            (self.context, &self.columns[column], self.product.stride());
        let depth = column.stages.len();
        let mut layers = vec![std::mem::replace(&mut self.boundary, StateSet::new(stride))];
        layers.resize_with(depth + usize::from(!repeats), || StateSet::new(stride));
        let last = depth % layers.len();
        let mut stages: Vec<SparseMatrix> = (0..depth).map(|_| SparseMatrix::default()).collect();
        let (mut work, mut numbers) = (Workspace::default(), Vec::new());
        let remap = |batch: &mut Batch, moves| {
            let states = batch.words.chunks_mut(stride).take(batch.len);
            states.for_each(|state| self.product.family.remap_slots(state, moves));
        };
        // A stage's `sources` counts the states that it has been applied to so far.
        while stages[0].sources < layers[0].len() {
            for (at, rules) in column.stages.iter().enumerate() {
                let next = (at + 1) % layers.len();
                while stages[at].sources < layers[at].len() {
                    let (first, end) =
                        (stages[at].sources, layers[at].len().min(stages[at].sources + BATCH));
                    work.batch.load(&layers[at].states[first * stride..end * stride], stride);
                    stages[at].sources = end;
                    if at == 0 {
                        remap(&mut work.batch, &column.into_slots);
                    }
                    rules.iter().for_each(|rule| rule.apply(&mut work));
                    if at + 1 == depth {
                        remap(&mut work.batch, &column.out_of_slots);
                    }
                    layers[next].number(work.batch.states(), &mut numbers);
                    let sources =
                        work.batch.tags().iter().map(|tag| first as u32 + u32::from(tag.origin));
                    stages[at].edges.extend(sources.zip(numbers.iter().copied()));
                    self.kept_bytes += 2 * numbers.len() * size_of::<(u32, u32)>();
                    context.budget.admit(self.kept_bytes + StateSet::bytes_of_all(&layers))?;
                    context.go_on()?;
                    if layers[last].len() > self.max_states {
                        return Err(too_many_column_states());
                    }
                }
            }
        }
        for (at, stage) in stages.iter_mut().enumerate() {
            stage.targets = layers[(at + 1) % layers.len()].len();
        }
        self.boundary = layers.swap_remove(last);
        Ok(stages)
    }
}
