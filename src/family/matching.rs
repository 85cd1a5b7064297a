//! Matchings. A choice is whether an edge is taken, and a state has a bit for each matched slot.

use std::sync::Arc;

use crate::model::{Flag, Graph, Grid, Need};
use crate::problem::{
    BOARD_EDGES, BatchStates, Definition, Form, Growth, HELD, Job, Level, Problem, Profile, RULES,
    Relaxation, Shape, States, Step, Stroke, SweepSpec, Swept, Verdict, View, Visit, bit_each,
    check, obstacle,
};

pub const MATCHINGS: Profile = Profile {
    flags: &[BOARD_EDGES, HELD, RULES, &[Flag::Perfect]],
    stroke: Stroke::Domino,
    ..Profile::new("matchings", |_| Ok((Shape::Edges { spans: false }, Arc::new(Matchings))))
};

#[derive(Debug)]
struct Matchings;

impl Definition for Matchings {
    fn stored_name(&self, _: &Shape) -> String {
        "matching".into()
    }

    fn check(&self, problem: &Problem, form: &Form) -> Verdict {
        check::degrees(problem, form, |_, degree| degree < 2)
    }

    fn obstacle(&self, problem: &Problem) -> Option<String> {
        obstacle::too_few_edges(&problem.grid, 1)
            .or_else(|| odd_piece(&problem.grid))
            .or_else(|| obstacle::colours(problem))
    }

    fn relaxation(&self, _: &Shape) -> Option<Relaxation> {
        Some(Relaxation { rule: "degree < 2", is_connected: false })
    }

    fn swept(&self) -> Option<&dyn Swept> {
        Some(self)
    }
}

impl Swept for Matchings {
    fn states<'a>(&self, sweep: SweepSpec<'a>) -> Option<Box<dyn BatchStates + 'a>> {
        Some(Box::new(Matching(sweep.graph)))
    }

    fn growth(&self, job: &Job, _: usize) -> Growth {
        Growth::unlinked(job)
    }
}

fn odd_piece(grid: &Grid) -> Option<String> {
    let graph = Graph::from_grid(grid);
    let is_odd = |piece: &Vec<usize>| {
        piece.len() % 2 == 1 && piece.iter().all(|&at| graph.needs[at] == Need::Must)
    };
    let piece = graph.pieces().into_iter().find(is_odd)?;
    Some(format!(
        "the {} cells that {} is connected with are an odd number",
        piece.len(),
        grid.name(piece[0])
    ))
}

struct Matching<'a>(pub &'a Graph);

fn is_matched(state: u128, slot: u8) -> bool {
    state >> slot & 1 == 1
}

impl States for Matching<'_> {
    type State = u128;
    type Rule = Step;

    const LEGEND: &'static str =
        "A state has a symbol for each cell across the strip: # is matched already, and . is not.";

    fn rule(&self, level: Level, _: View) -> Step {
        Step::new(level, self.0)
    }

    #[inline(always)]
    fn step(&self, rule: &Step, state: u128, taken: bool) -> Option<u128> {
        let take = |state: u128, [a, b]: [u8; 2]| {
            let both = 1 << a | 1 << b;
            (state & both == 0).then_some(state | both)
        };
        let leave = |state: u128, Visit { touch, may_skip }| match touch.leaves {
            true => {
                (may_skip || is_matched(state, touch.slot)).then_some(state & !(1 << touch.slot))
            }
            false => Some(state),
        };
        rule.apply(state, taken, take, leave)
    }

    #[inline(always)]
    fn gains(&self, rule: &Step, _: u128) -> u8 {
        rule.gains(|_| true)
    }

    #[inline(always)]
    fn shard_key(&self, state: u128, slots: &[u8]) -> u64 {
        bit_each(slots, |slot| is_matched(state, slot))
    }

    fn accepts(&self, _: u128) -> bool {
        true
    }

    fn remap_slots(&self, state: u128, moves: &[(u8, u8)]) -> u128 {
        moves.iter().map(|&(old, new)| u128::from(is_matched(state, old)) << new).sum()
    }

    fn describe(&self, state: u128, slots: u8) -> String {
        (0..slots).map(|slot| if is_matched(state, slot) { '#' } else { '.' }).collect()
    }
}
