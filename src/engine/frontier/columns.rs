//! Finds the states of a strip's columns, and the transitions between them, for any family.
//!
//! The plan sweeps a short model of the strip. Between columns, a state's vertices get slots
//! in their order on the board, so that a plain column maps these states to themselves and can be
//! repeated any number of times.

use std::ops::{Range, RangeInclusive};

use dashu_int::UBig;

use super::FrontierPlan;
use super::automata::Pending;
use super::counters::Counters;
use super::product::{BATCH, Frontier, Product, Rule, Workspace};
use crate::base::{Arrange, Result};
use crate::engine::state_set::StateSet;
use crate::engine::{Exact, MatrixChain, Phase, SparseMatrix, Transfer, too_many_column_states};
use crate::problem::{Batch, Level};
use crate::run::Context;

/// Before the first column that is repeated.
const MAX_FIRST_STATES: usize = 50_000_000;

/// The columns of a model board.
pub struct Columns {
    /// By vertex.
    pub column_of: Vec<u32>,
    pub len: usize,
    /// So many plain columns are repeated together.
    pub period: usize,
    /// The first of them. With a cell at the centre, there are some on each side.
    pub repeated: usize,
    pub repeated_too: Option<usize>,
}

struct Column<'a> {
    /// Where it begins and ends.
    levels: [usize; 2],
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
    /// For each run that was repeated: its states, the slots that they fill, and their automata.
    found: Vec<(Vec<u64>, u8, Vec<Pending>)>,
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
        let Columns { len, period, repeated, repeated_too, .. } = *columns;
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
        let left = explorer.repeat(repeated..repeated + period)?;
        start.resize(left.states.len(), UBig::ZERO);
        let right = match repeated_too {
            Some(column) => Some((
                explorer.cross(repeated + period..column)?,
                explorer.repeat(column..column + period)?,
            )),
            None => None,
        };
        let suffix = explorer.cross(repeated_too.unwrap_or(repeated) + period..len)?;
        let whole = explorer.states().map(|state| Ok(UBig::from(product.finish(state)?.is_some())));
        let finish = suffix.backwards(&Exact(None), whole.collect::<Result<_>>()?);
        drop((suffix, explorer.boundary));
        let transfer = Transfer::trimmed(start, left, right, finish, &product.legend());
        if !is_for_proof {
            return Ok(transfer);
        }
        let (mut transfer, stride) = (transfer.merged(context)?, product.stride());
        transfer.describe(|half, state| {
            let (states, slots, pending) = &explorer.found[half];
            product.describe(&states[state * stride..][..stride], *slots, pending)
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
            let first = frontier.level;
            let is_own =
                |stage: &&[Level]| column_of[self.schedule.owner(stage[0])] as usize == column;
            let own = std::iter::from_fn(|| remaining.next_if(is_own));
            let mut stages: Vec<_> = own.map(|stage| frontier.rules(product, stage)).collect();
            stages.resize_with(stages.len().max(1), Vec::new);
            Column {
                levels: [first, frontier.level],
                stages,
                into_slots,
                out_of_slots: in_board_order(&frontier).collect(),
            }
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
            stages.append(&mut self.explore(column..column + 1, None)?);
        }
        Ok(MatrixChain(stages))
    }

    /// Adds to the boundary every state that repeating some columns can lead to.
    fn repeat(&mut self, run: Range<usize>) -> Result<Phase> {
        let (first, last) = (&self.columns[run.start], &self.columns[run.end - 1]);
        let slots = first.into_slots.len();
        let [before, after] = [first.levels[0], last.levels[1]]
            .map(|level| self.product.automata.map_or(Vec::new(), |own| own.pending(level)));
        let places = |pending: &[Pending]| pending.iter().map(|own| own.place).collect::<Vec<_>>();
        assert_eq!(
            (slots, places(&before)),
            (last.out_of_slots.len(), places(&after)),
            "the columns are plain"
        );
        let column = MatrixChain(self.explore(run, Some([&after, &before]))?);
        let states = self.boundary.states.clone();
        // Its index goes stale, but the next column only reads it.
        self.product.move_fields(&mut self.boundary.states, [&before, &after]);
        self.kept_bytes += size_of_val(states.as_slice());
        self.found.push((states, slots as u8, before));
        Ok(Phase::new(column))
    }

    /// If the columns are repeated, `back` moves the automata to the fields that they began in.
    fn explore(
        &mut self,
        run: Range<usize>,
        back: Option<[&[Pending]; 2]>,
    ) -> Result<Vec<SparseMatrix>> {
        let (context, columns, stride) = (self.context, &self.columns[run], self.product.stride());
        let all_rules: Vec<_> = columns.iter().flat_map(|column| &column.stages).collect();
        let (depth, repeats) = (all_rules.len(), back.is_some());
        let mut layers = vec![std::mem::replace(&mut self.boundary, StateSet::new(stride))];
        layers.resize_with(depth + usize::from(!repeats), || StateSet::new(stride));
        let last = depth % layers.len();
        // Rules bind the first columns least, and few of their states go on.
        let is_first = !repeats && self.found.is_empty() && self.product.automata.is_some();
        let most = if is_first { self.max_states.max(MAX_FIRST_STATES) } else { self.max_states };
        let mut stages: Vec<SparseMatrix> = (0..depth).map(|_| SparseMatrix::default()).collect();
        let (mut work, mut numbers) = (Workspace::default(), Vec::new());
        let remap = |batch: &mut Batch, moves| {
            let states = batch.words.chunks_mut(stride).take(batch.len);
            states.for_each(|state| self.product.family.remap_slots(state, moves));
        };
        // A stage's `sources` counts the states that it has been applied to so far.
        while stages[0].sources < layers[0].len() {
            for (at, rules) in all_rules.iter().enumerate() {
                let next = (at + 1) % layers.len();
                while stages[at].sources < layers[at].len() {
                    let (first, end) =
                        (stages[at].sources, layers[at].len().min(stages[at].sources + BATCH));
                    work.batch.load(&layers[at].states[first * stride..end * stride], stride);
                    stages[at].sources = end;
                    if at == 0 {
                        remap(&mut work.batch, &columns[0].into_slots);
                    }
                    rules.iter().for_each(|rule| rule.apply(&mut work));
                    if at + 1 == depth {
                        remap(&mut work.batch, &columns[columns.len() - 1].out_of_slots);
                        let states = &mut work.batch.words[..work.batch.len * stride];
                        back.into_iter().for_each(|back| self.product.move_fields(states, back));
                    }
                    layers[next].number(work.batch.states(), &mut numbers);
                    let sources =
                        work.batch.tags().iter().map(|tag| first as u32 + u32::from(tag.origin));
                    stages[at].edges.extend(sources.zip(numbers.iter().copied()));
                    self.kept_bytes += 2 * numbers.len() * size_of::<(u32, u32)>();
                    context.budget.admit(self.kept_bytes + StateSet::bytes_of_all(&layers))?;
                    context.go_on()?;
                    if layers[last].len() > most {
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
