//! Any set of edges. A choice is whether an edge is taken. Where it matters which cells are held, a
//! state has a bit for each slot that has an edge.

mod connection;

use std::sync::Arc;

use connection::Connection;

use crate::base::{Place, Result, refuse_if};
use crate::model::{Flag, Graph};
use crate::problem::{
    BOARD_EDGES, BatchStates, Definition, Form, Growth, HELD, Job, Level, Premises, Problem,
    Profile, RULES, Relaxation, Shape, Stateless, States, Step, Stroke, SweepSpec, Swept, Verdict,
    View, Visit, bit_each, obstacle,
};

pub const SUBGRAPHS: Profile = Profile {
    flags: &[BOARD_EDGES, HELD, RULES, &[Flag::Connect, Flag::Connected]],
    stroke: Stroke::Branching,
    ..Profile::new("subgraphs", subgraphs)
};

fn subgraphs(
    Premises { grid, given, notes, .. }: &mut Premises,
) -> Result<(Shape, Arc<dyn Definition>)> {
    let terminal = |&cell| grid.locate_open(cell, Place::flag("connect", grid.written(cell)));
    let mut terminals = given.terminals.iter().map(terminal).collect::<Result<Vec<_>>>()?;
    terminals.sort_unstable();
    terminals.dedup();
    if !given.connected && terminals.len() < 2 {
        let note =
            || "`--connect` names only one cell, which every subgraph connects with itself".into();
        notes.extend((!terminals.is_empty()).then(note));
        return Ok((Shape::Edges { spans: false }, Arc::new(Subgraphs)));
    }
    refuse_if!(
        grid.is_directed(),
        "`--connect` and `--connected` mean nothing for a set of arcs",
        "leave them out"
    );
    terminals.retain(|_| !given.connected);
    Ok((Shape::Edges { spans: given.connected }, Arc::new(Connection { terminals })))
}

#[derive(Debug)]
struct Subgraphs;

impl Definition for Subgraphs {
    fn stored_name(&self, _: &Shape) -> String {
        "subgraph".into()
    }

    fn check(&self, _: &Problem, _: &Form) -> Verdict {
        Ok(())
    }

    fn obstacle(&self, problem: &Problem) -> Option<String> {
        obstacle::too_few_edges(&problem.grid, 1)
    }

    fn relaxation(&self, _: &Shape) -> Option<Relaxation> {
        Some(Relaxation::FREE)
    }

    fn swept(&self) -> Option<&dyn Swept> {
        Some(self)
    }
}

impl Swept for Subgraphs {
    fn states<'a>(
        &self,
        SweepSpec { job, graph, .. }: SweepSpec<'a>,
    ) -> Option<Box<dyn BatchStates + 'a>> {
        Some(if job.tells_cells() { Box::new(Subgraph(graph)) } else { Box::new(Stateless) })
    }

    fn growth(&self, job: &Job, _: usize) -> Growth {
        let own = if job.tells_cells() { Growth::unlinked(job) } else { Growth::stateless(0.0) };
        Growth { bits: job.grid.edge_count() as f64, sizes_vary: true, ..own }
    }
}

struct Subgraph<'a>(&'a Graph);

fn is_held(state: u128, slot: u8) -> bool {
    state >> slot & 1 == 1
}

impl States for Subgraph<'_> {
    type State = u128;
    type Rule = Step;

    const LEGEND: &'static str = "A state has a symbol for each cell across the strip: # has an edge already, and . has none.";

    fn rule(&self, level: Level, _: View) -> Step {
        Step::new(level, self.0)
    }

    #[inline(always)]
    fn step(&self, rule: &Step, state: u128, taken: bool) -> Option<u128> {
        let leave = |state: u128, Visit { touch, may_skip }| {
            let stays = !touch.leaves || may_skip || is_held(state, touch.slot);
            stays.then_some(state & !(u128::from(touch.leaves) << touch.slot))
        };
        rule.apply(state, taken, |state, [a, b]| Some(state | 1 << a | 1 << b), leave)
    }

    #[inline(always)]
    fn gains(&self, rule: &Step, state: u128) -> u8 {
        rule.gains(|slot| !is_held(state, slot))
    }

    #[inline(always)]
    fn shard_key(&self, state: u128, slots: &[u8]) -> u64 {
        bit_each(slots, |slot| is_held(state, slot))
    }

    fn accepts(&self, _: u128) -> bool {
        true
    }

    fn remap_slots(&self, state: u128, moves: &[(u8, u8)]) -> u128 {
        moves.iter().map(|&(old, new)| u128::from(is_held(state, old)) << new).sum()
    }

    fn describe(&self, state: u128, slots: u8) -> String {
        (0..slots).map(|slot| if is_held(state, slot) { '#' } else { '.' }).collect()
    }
}
