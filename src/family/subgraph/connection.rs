//! Sets of edges that connect some terminals, or all cells. The latter have the states of a tree.
//!
//! Invariant: slots have labels as a forest's do, but the lowest slot of a piece that holds a terminal is
//! marked instead. Once all terminals are connected, the header says so, and nothing else is kept.

use std::marker::PhantomData;

use super::Subgraph;
use crate::base::UnionFind;
use crate::family::forest;
use crate::model::{Graph, UNREACHED};
use crate::problem::state::labels::{self, NONE};
use crate::problem::{
    BatchStates, Bits64, Bits128, Definition, Form, Growth, Job, Level, Problem, Shape, Slots,
    States, Step, SweepSpec, Swept, Touch, Verdict, View, Widest, check, obstacle, smallest,
    spaced,
};

#[derive(Debug)]
pub struct Connection {
    /// Two or more, ascending. None stands for all cells.
    pub terminals: Vec<usize>,
}

impl Connection {
    fn cells(&self, problem: &Problem) -> Vec<usize> {
        if self.terminals.is_empty() {
            problem.grid.open_cells().collect()
        } else {
            self.terminals.clone()
        }
    }
}

impl Definition for Connection {
    fn stored_name(&self, _: &Shape) -> String {
        format!("connecting{}", spaced(&self.terminals))
    }

    fn check(&self, problem: &Problem, form: &Form) -> Verdict {
        let (mut pieces, cells) = (UnionFind::new(problem.grid.sites.len()), self.cells(problem));
        for edge in form.edges(problem) {
            pieces.join(edge);
        }
        let &first = cells.first().ok_or("no cell is open")?;
        check::connects(&problem.grid, pieces, cells.iter().map(|&cell| [first, cell]))
    }

    fn obstacle(&self, problem: &Problem) -> Option<String> {
        let (grid, cells) = (&problem.grid, self.cells(problem));
        let Some(&first) = cells.first() else { return obstacle::none_open(grid, "open cell") };
        let distances = Graph::from_grid(grid).distances(first);
        let far = cells.into_iter().find(|&cell| distances[cell] == UNREACHED)?;
        Some(format!("no way leads from {} to {}", grid.name(first), grid.name(far)))
    }

    fn roots(&self) -> &[usize] {
        &self.terminals
    }

    fn swept(&self) -> Option<&dyn Swept> {
        Some(self)
    }
}

impl Swept for Connection {
    fn states<'a>(&self, sweep: SweepSpec<'a>) -> Option<Box<dyn BatchStates + 'a>> {
        let (terminals, cells) = (&self.terminals, || Subgraph(sweep.graph));
        if terminals.is_empty() {
            forest::states(sweep, true, true)
        } else if sweep.job.tells_cells() {
            smallest!(S in [Bits64, Widest] => Pieces::<S>::new(sweep, terminals).map(|own| WithCells(own, cells())))
        } else {
            smallest!(S in [Bits64, Bits128, Widest] => Pieces::<S>::new(sweep, terminals))
        }
    }

    fn growth(&self, job: &Job, width: usize) -> Growth {
        // Each terminal is in one of the pieces, of which there are about half as many as slots.
        let pieces = (width as f64 / 2.0).max(1.0);
        let marks = pieces.powi(self.terminals.len().min(100) as i32).min(pieces.exp2());
        let bits = job.grid.edge_count() as f64;
        Growth {
            factor: marks,
            doubt: marks,
            sizes_vary: true,
            pace: 1.5,
            bits,
            ..forest::growth(job)
        }
    }
}

struct Pieces<'a, S> {
    graph: &'a Graph,
    terminals: Vec<usize>,
    /// The level at which the last of them enters.
    all_entered: usize,
    width: u8,
    packing: PhantomData<S>,
}

struct PiecesRule {
    step: Step,
    meets_terminal: bool,
    have_all_entered: bool,
}

impl<'a, S: Slots> Pieces<'a, S> {
    const MARKED: u8 = S::MAX_VALUE;

    fn new(
        SweepSpec { graph, levels, width, .. }: SweepSpec<'a>,
        terminals: &[usize],
    ) -> Option<Self> {
        let meets = |level: &Level| {
            level.entering().is_some_and(|own| terminals.binary_search(&own).is_ok())
        };
        let all_entered = levels.iter().rposition(meets).unwrap_or(0);
        let terminals = terminals.to_vec();
        S::holds(width, width + 1).then_some(Self {
            graph,
            terminals,
            all_entered,
            width: width as u8,
            packing: PhantomData,
        })
    }

    #[inline(always)]
    fn label(state: S, slot: u8) -> u8 {
        let value = state.get(slot);
        if value == NONE || value == Self::MARKED { labels::own(slot) } else { value }
    }

    #[inline(always)]
    fn take(&self, mut state: S, slots: [u8; 2], have_all_entered: bool) -> S {
        let [a, b] = slots.map(|slot| Self::label(state, slot));
        let (kept, lost) = (a.min(b), a.max(b));
        let marks = [kept, lost].map(|label| state.get(label - 1) == Self::MARKED);
        if kept == lost {
            return state;
        } else if have_all_entered
            && marks == [true; 2]
            && state.find(Self::MARKED, self.width).1 == 2
        {
            state = S::EMPTY;
            state.set(S::HEADER, 1);
            return state;
        }
        state.set(lost - 1, kept);
        state.replace(lost, kept, self.width);
        state.set(kept - 1, if marks[0] | marks[1] { Self::MARKED } else { kept });
        state
    }

    #[inline(always)]
    fn leave(&self, mut state: S, Touch { slot, leaves, .. }: Touch) -> Option<S> {
        if !leaves || state.get(slot) == NONE {
            return Some(state);
        }
        let label = Self::label(state, slot);
        let (is_lowest, is_marked) =
            (label == labels::own(slot), state.get(label - 1) == Self::MARKED);
        state.set(slot, NONE);
        match state.find(label, self.width) {
            _ if is_marked && !is_lowest => {}
            (_, 0) => return None,
            (last, 1) if !is_marked => state.set(last, NONE),
            (heir, _) => {
                state.replace(label, labels::own(heir), self.width);
                state.set(heir, if is_marked { Self::MARKED } else { labels::own(heir) });
            }
        }
        Some(state)
    }
}

impl<S: Slots> States for Pieces<'_, S> {
    type State = S;
    type Rule = PiecesRule;

    const LEGEND: &'static str = "A state has a symbol for each cell across the strip: cells with one letter are connected so\n\
         far, in capitals if also to a terminal, and . is connected to no other.";

    fn rule(&self, level: Level, view: View) -> PiecesRule {
        let meets_terminal =
            level.entering().is_some_and(|own| self.terminals.binary_search(&own).is_ok());
        let have_all_entered = view.level >= self.all_entered;
        PiecesRule { step: Step::new(level, self.graph), meets_terminal, have_all_entered }
    }

    #[inline(always)]
    fn step(&self, rule: &PiecesRule, mut state: S, taken: bool) -> Option<S> {
        if state.get(S::HEADER) == 1 {
            return rule.step.edge.allows(taken).then_some(state);
        } else if rule.meets_terminal {
            state.set(rule.step.b.touch.slot, Self::MARKED);
        }
        let take = |state, slots| Some(self.take(state, slots, rule.have_all_entered));
        rule.step.apply(state, taken, take, |state, visit| self.leave(state, visit.touch))
    }

    #[inline(always)]
    fn gains(&self, _: &PiecesRule, _: S) -> u8 {
        0
    }

    #[inline(always)]
    fn shard_key(&self, state: S, slots: &[u8]) -> u64 {
        labels::shard_key(slots, |slot| Self::label(state, slot))
    }

    fn accepts(&self, state: S) -> bool {
        state.get(S::HEADER) == 1
    }

    fn remap_slots(&self, state: S, moves: &[(u8, u8)]) -> S {
        let mut moved = S::EMPTY;
        moved.set(S::HEADER, state.get(S::HEADER));
        for &(old, new) in moves.iter().filter(|own| state.get(own.0) != NONE) {
            let label = labels::moved(old, moves, |slot| Self::label(state, slot));
            let is_marked = state.get(Self::label(state, old) - 1) == Self::MARKED;
            moved.set(
                new,
                if is_marked && label == labels::own(new) { Self::MARKED } else { label },
            );
        }
        moved
    }

    fn describe(&self, state: S, slots: u8) -> String {
        let symbol = |slot: u8| match (state.get(slot), Self::label(state, slot)) {
            (NONE, _) => '.',
            (_, label) if state.get(label - 1) == Self::MARKED => {
                labels::letter(label).to_ascii_uppercase()
            }
            (_, label) => labels::letter(label),
        };
        if state.get(S::HEADER) == 1 {
            "connected".into()
        } else {
            (0..slots).map(symbol).collect()
        }
    }
}

/// The same where it matters which cells have an edge.
struct WithCells<'a, S>(Pieces<'a, S>, Subgraph<'a>);

impl<S: Slots> States for WithCells<'_, S> {
    type State = (S, u128);
    type Rule = PiecesRule;

    const LEGEND: &'static str = Pieces::<S>::LEGEND;

    fn rule(&self, level: Level, view: View) -> PiecesRule {
        States::rule(&self.0, level, view)
    }

    #[inline(never)]
    fn step(
        &self,
        rule: &PiecesRule,
        (pieces, held): Self::State,
        taken: bool,
    ) -> Option<Self::State> {
        self.0.step(rule, pieces, taken).zip(self.1.step(&rule.step, held, taken))
    }

    fn gains(&self, rule: &PiecesRule, (_, held): Self::State) -> u8 {
        self.1.gains(&rule.step, held)
    }

    fn shard_key(&self, (_, held): Self::State, slots: &[u8]) -> u64 {
        self.1.shard_key(held, slots)
    }

    fn accepts(&self, (pieces, _): Self::State) -> bool {
        States::accepts(&self.0, pieces)
    }

    fn remap_slots(&self, (pieces, held): Self::State, moves: &[(u8, u8)]) -> Self::State {
        (States::remap_slots(&self.0, pieces, moves), States::remap_slots(&self.1, held, moves))
    }

    fn describe(&self, (pieces, held): Self::State, slots: u8) -> String {
        format!(
            "{} {}",
            States::describe(&self.0, pieces, slots),
            States::describe(&self.1, held, slots)
        )
    }
}
