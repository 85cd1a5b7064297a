//! Finds the states of a strip's columns, and the transitions between them, for any family.
//!
//! The plan sweeps a short model of the strip. Between columns, a state's vertices are remap_slots
//! in their order on the board, so that a plain column maps these states to themselves and can be
//! repeated any number of times.

use std::ops::Range;

use dashu_int::UBig;

use super::numbered::Numbered;
use super::run::{BATCH, Choice, Seats, branch};
use super::{FrontierPlan, WithFamily};
use crate::base::{Arrange, Result};
use crate::engine::{Exact, MatrixChain, Phase, SparseMatrix, Transfer};
use crate::family::Family;
use crate::plan::too_many_states;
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

pub struct Build<'a> {
    pub plan: &'a FrontierPlan,
    pub columns: &'a Columns,
    /// The most states between two columns, dead ends included.
    pub max_states: usize,
    pub context: &'a Context,
}

struct Column<R> {
    /// At least one.
    stages: Vec<Vec<Choice<R>>>,
    /// From seats in board order to the schedule's slots, and back after the column.
    into_slots: Vec<(u8, u8)>,
    out_of_slots: Vec<(u8, u8)>,
}

struct Explorer<'a, F: Family> {
    family: &'a F,
    build: &'a Build<'a>,
    columns: Vec<Column<F::Rule>>,
    /// The states at the boundary that has been reached.
    boundary: Numbered<F::State>,
    /// The size of the transitions that are being kept.
    kept_bytes: usize,
}

impl WithFamily for Build<'_> {
    type Output = Result<Transfer>;

    fn with<F: Family>(&self, family: &F) -> Result<Transfer> {
        let Columns { len, repeated, repeated_too, .. } = *self.columns;
        let (columns, boundary) = (self.split(family), Numbered::new());
        let mut explorer = Explorer { family, build: self, columns, boundary, kept_bytes: 0 };
        explorer.boundary.number(family.start());
        let mut start = vec![UBig::ONE];
        for column in 0..repeated {
            start = explorer.cross(column..column + 1)?.forwards(&Exact(None), start);
            explorer.kept_bytes = 0;
        }
        let left = explorer.repeat(repeated)?;
        start.resize(left.labels.len(), UBig::ZERO);
        let right = match repeated_too {
            Some(column) => Some((explorer.cross(repeated + 1..column)?, explorer.repeat(column)?)),
            None => None,
        };
        let suffix = explorer.cross(repeated_too.unwrap_or(repeated) + 1..len)?;
        let whole = |&state| UBig::from(family.finish(state).is_some());
        let finish =
            suffix.backwards(&Exact(None), explorer.boundary.states.iter().map(whole).collect());
        Ok(Transfer::trimmed(start, left, right, finish, family.key()))
    }
}

impl Build<'_> {
    fn split<F: Family>(&self, family: &F) -> Vec<Column<F::Rule>> {
        let (schedule, column_of) = (&self.plan.schedule, &self.columns.column_of);
        let mut seats = Seats::new(self.plan);
        let in_board_order = |seats: &Seats| {
            let mut frontier: Vec<_> = seats.frontier().collect();
            frontier.arrange_by_key(|&(vertex, _)| (column_of[vertex], vertex));
            frontier.into_iter().map(|(_, slot)| slot).zip(0..)
        };
        let mut remaining = schedule.stages().peekable();
        let column = |column: usize| {
            let into_slots = in_board_order(&seats).map(|(slot, seat)| (seat, slot)).collect();
            let mut stages = Vec::new();
            while let Some(stage) =
                remaining.next_if(|stage| column_of[schedule.owner(stage[0])] as usize == column)
            {
                stages.push(seats.rules(family, stage));
            }
            stages.resize_with(stages.len().max(1), Vec::new);
            Column { stages, into_slots, out_of_slots: in_board_order(&seats).collect() }
        };
        (0..self.columns.len).map(column).collect()
    }
}

impl<F: Family> Explorer<'_, F> {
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
        let seats = self.columns[column].into_slots.len();
        assert_eq!(seats, self.columns[column].out_of_slots.len(), "the column is plain");
        let column = MatrixChain(self.explore(column, true)?);
        let label = |&state| self.family.describe(state, seats as u8);
        Ok(Phase { column, labels: self.boundary.states.iter().map(label).collect() })
    }

    fn explore(&mut self, column: usize, repeats: bool) -> Result<Vec<SparseMatrix>> {
        let (family, context, column) = (self.family, self.build.context, &self.columns[column]);
        let depth = column.stages.len();
        let mut layers = vec![std::mem::replace(&mut self.boundary, Numbered::new())];
        layers.resize_with(depth + usize::from(!repeats), Numbered::new);
        let last = depth % layers.len();
        let mut stages: Vec<SparseMatrix> = (0..depth).map(|_| SparseMatrix::default()).collect();
        let (mut batch, mut spare) = (Vec::new(), Vec::new());
        // A stage's `sources` counts the states that it has been applied to so far.
        while stages[0].sources < layers[0].states.len() {
            for (at, rules) in column.stages.iter().enumerate() {
                let next = (at + 1) % layers.len();
                while stages[at].sources < layers[at].states.len() {
                    let first = stages[at].sources;
                    batch.clear();
                    batch.extend(
                        layers[at].states[first..].iter().take(BATCH).copied().zip(first as u32..),
                    );
                    stages[at].sources += batch.len();
                    if at == 0 {
                        batch.iter_mut().for_each(|(state, _)| {
                            *state = family.remap_slots(*state, &column.into_slots)
                        });
                    }
                    branch(family, rules, &mut batch, &mut spare);
                    for &(mut state, source) in &batch {
                        if at + 1 == depth {
                            state = family.remap_slots(state, &column.out_of_slots);
                        }
                        stages[at].edges.push((source, layers[next].number(state)));
                    }
                    self.kept_bytes += 2 * batch.len() * size_of::<(u32, u32)>();
                    context.budget.admit(self.kept_bytes + Numbered::bytes_of_all(&layers))?;
                    context.go_on()?;
                    if layers[last].states.len() > self.build.max_states {
                        return Err(too_many_states());
                    }
                }
            }
        }
        for (at, stage) in stages.iter_mut().enumerate() {
            stage.targets = layers[(at + 1) % layers.len()].states.len();
        }
        self.boundary = layers.swap_remove(last);
        Ok(stages)
    }
}
