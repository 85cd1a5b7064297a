//! Matchings. A choice is whether an edge is taken, and a state has a bit for each matched slot.

use std::sync::Arc;

use crate::model::{Flag, Graph, Grid, Need, planar};
use crate::problem::{
    BOARD_EDGES, BatchStates, Definition, Form, Growth, HELD, Job, Level, Minor, Problem, Profile,
    RULES, Relaxation, Shape, States, Step, Stroke, SweepSpec, Swept, Verdict, View, Visit,
    bit_each, check, obstacle,
};

pub const MATCHINGS: Profile = Profile {
    flags: &[BOARD_EDGES, HELD, RULES, &[Flag::Perfect]],
    stroke: Stroke::Domino,
    ..Profile::new("matchings", |_| Ok((Shape::Edges { spans: false }, Arc::new(Matchings))))
};

/// Of the matrix whose determinant counts them.
const MAX_ENTRIES: f64 = 5e7;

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

    /// On a planar board, the perfect ones are the Pfaffian of Kasteleyn's matrix K. That is the fourth
    /// root of the determinant of KᵀK, or the square root of that of its part for one colour.
    fn minor(&self, _: &Shape, grid: &Grid) -> Option<Minor> {
        grid.cells_that(Need::May).next().is_none().then_some(())?;
        let mut rest = grid.clone();
        for cell in grid.edges().filter(|&[a, b]| grid.edge(a, b) == Need::Must).flatten() {
            if !rest.is_open(cell) {
                return Some(Minor::zero());
            }
            rest.remove(cell);
        }
        let graph = Graph::from_grid(&rest);
        let entries = graph
            .vertices()
            .map(|vertex| graph.neighbours(vertex).len() as f64)
            .map(|own| own * own);
        (entries.sum::<f64>() < MAX_ENTRIES).then_some(())?;
        let mut rows = vec![Vec::new(); rest.sites.len()];
        for [a, b] in planar::embedding(&graph)?.odd_round_faces() {
            rows[a].push((b, 1));
            rows[b].push((a, -1));
        }
        let is_balanced = rest.open_cells().map(|cell| rest.colour(cell)).sum::<i64>() == 0;
        let kept = rest.open_cells().filter(|&cell| !is_balanced || rest.colour(cell) == 1);
        Some(Minor::of_vectors(kept, &mut rows.into_iter(), if is_balanced { 2 } else { 4 }))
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
