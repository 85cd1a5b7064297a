//! Paths, cycles and loop covers that follow arcs. A choice is whether an arc is taken.
//!
//! Invariant: the arcs taken form disjoint strands, and the head of one names its tail. A tail that no head
//! names leads to the end of the path.

use std::marker::PhantomData;

use super::{Routes, obstacles};
use crate::base::json;
use crate::model::{Graph, Measure};
use crate::problem::{
    BatchStates, Bits64, Bits128, Definition, Form, Growth, Job, Level, Problem, Shape, Slots,
    States, Step, SweepSpec, Swept, Verdict, View, Visit, Widest, bit_each, obstacle, smallest,
};

/// A strand crosses the frontier at about one slot in three, and can run either way.
pub const WAYS_PER_SLOT: f64 = 1.26;

#[derive(Debug)]
pub struct DirectedRoutes {
    /// The first cell and the last, where they are given.
    pub ends: [Option<usize>; 2],
}

impl Definition for DirectedRoutes {
    fn stored_name(&self, shape: &Shape) -> String {
        format!("directed {} {}", shape.name(), json(&self.ends))
    }

    fn check(&self, problem: &Problem, form: &Form) -> Verdict {
        Routes.check(problem, form)
    }

    fn obstacle(&self, problem: &Problem) -> Option<String> {
        let (grid, is_cycle) = (&problem.grid, problem.shape == Shape::Cycle);
        let of_route = || {
            problem.lone_cells.is_empty().then_some(())?;
            // Without its directions it is still a route, unless it is a cycle of two.
            let undirected = match is_cycle && grid.has_two_cycles() {
                true => obstacle::size(problem, "cell"),
                false => obstacles::first(problem),
            };
            undirected.or_else(|| match self.ends[0] {
                Some(start) => obstacle::unreached(grid, &[start]),
                None => obstacle::one_sided(grid).filter(|_| is_cycle),
            })
        };
        obstacle::none_open(grid, "open cell").or_else(of_route)
    }

    fn swept(&self) -> Option<&dyn Swept> {
        Some(self)
    }
}

impl Swept for DirectedRoutes {
    fn states<'a>(&self, sweep: SweepSpec<'a>) -> Option<Box<dyn BatchStates + 'a>> {
        states(sweep, self.ends)
    }

    fn growth(&self, job: &Job, width: usize) -> Growth {
        Growth { per_slot: WAYS_PER_SLOT, doubt: 8.0, ..Routes.growth(job, width) }
    }
}

/// Those of a loop cover, unless the job's shape is a route.
pub fn states<'a>(
    sweep: SweepSpec<'a>,
    ends: [Option<usize>; 2],
) -> Option<Box<dyn BatchStates + 'a>> {
    smallest!(S in [Bits64, Bits128, Widest] => Strands::<S>::new(sweep, ends))
}

const UNTOUCHED: u8 = 0;
const FULL: u8 = 1;
/// It still needs an arc that leads to it.
const TAIL: u8 = 2;
/// A head, whose strand comes from the start of the path, or from a tail that is not followed.
const LOOSE: u8 = 3;
/// A head, whose strand comes from the slot `value - MATE`.
const MATE: u8 = 4;
/// The header has a bit for a free start that is placed, and for a free end, until the route is complete.
const DONE: u8 = 4;

struct Strands<'a, S> {
    graph: &'a Graph,
    is_route: bool,
    is_path: bool,
    names_tails: bool,
    ends: [Option<usize>; 2],
    width: u8,
    packing: PhantomData<S>,
}

struct ArcRule {
    step: Step,
    /// For the first vertex and the second: what it enters as.
    first_values: [u8; 2],
}

impl<'a, S: Slots> Strands<'a, S> {
    fn new(
        SweepSpec { job, graph, width, .. }: SweepSpec<'a>,
        ends: [Option<usize>; 2],
    ) -> Option<Self> {
        let (is_route, is_path) = (job.shape.is_route(), matches!(job.shape, Shape::Path { .. }));
        let names_tails = is_route || job.is_by(Measure::Loops);
        let greatest = usize::from(LOOSE) + if names_tails { width } else { 1 };
        let own = Self {
            graph,
            is_route,
            is_path,
            names_tails,
            ends,
            width: width as u8,
            packing: PhantomData,
        };
        S::holds(width, greatest).then_some(own)
    }

    #[inline(always)]
    fn take(&self, mut state: S, [from, to]: [u8; 2]) -> Option<S> {
        let (before, after) = (state.get(from), state.get(to));
        let is_open = !matches!(before, FULL | TAIL) && matches!(after, UNTOUCHED | TAIL);
        (is_open && state.get(S::HEADER) != DONE).then_some(())?;
        let origin = match before {
            UNTOUCHED if self.names_tails => MATE + from,
            UNTOUCHED => LOOSE,
            head => head,
        };
        state.set(from, if before == UNTOUCHED { TAIL } else { FULL });
        state.set(to, if after == UNTOUCHED { origin } else { FULL });
        match after {
            _ if !self.names_tails => Some(state),
            UNTOUCHED => Some(state),
            _ if origin != MATE + to => self.redirect(state, to, origin),
            _ if self.is_path => None,
            _ if self.is_route => self.complete(state),
            _ => Some(state),
        }
    }

    /// The strand that came from a tail now comes from further back.
    #[inline(always)]
    fn redirect(&self, mut state: S, tail: u8, origin: u8) -> Option<S> {
        match state.find(MATE + tail, self.width) {
            (_, 0) if origin == LOOSE => return self.complete(state),
            (_, 0) => {}
            (head, _) => state.set(head, origin),
        }
        Some(state)
    }

    #[inline(always)]
    fn leave(&self, mut state: S, Visit { touch, may_skip }: Visit, is_fixed: bool) -> Option<S> {
        if !touch.leaves {
            return Some(state);
        }
        let value = state.get(touch.slot);
        state.set(touch.slot, UNTOUCHED);
        if value < TAIL {
            return (value == FULL || may_skip).then_some(state);
        }
        // A tail can leave only as a free start, and a head as a free end.
        let (end, placed) = (usize::from(value != TAIL), state.get(S::HEADER));
        (self.is_path && !is_fixed && self.ends[end].is_none() && placed >> end & 1 == 0)
            .then_some(())?;
        state.set(S::HEADER, placed | 1 << end);
        match value {
            TAIL => self.redirect(state, touch.slot, LOOSE),
            LOOSE => self.complete(state),
            _ => Some(state),
        }
    }

    /// The route is whole, so no other strand may be left.
    fn complete(&self, mut state: S) -> Option<S> {
        state.set(S::HEADER, DONE);
        (0..self.width).all(|slot| state.get(slot) < TAIL).then_some(state)
    }
}

impl<S: Slots> States for Strands<'_, S> {
    type State = S;
    type Rule = ArcRule;

    const LEGEND: &'static str = "A state has a symbol for each cell across the strip: . has no arc, # has two, < still needs one\n\
         that leads to it, and any other one that leads away: a number says from which < its strand comes.";

    fn rule(&self, level: Level, _: View) -> ArcRule {
        let step = Step::new(level, self.graph);
        let first_value = |visit: Visit| match Some(visit.touch.vertex as usize) {
            vertex if vertex == self.ends[0] => LOOSE,
            vertex if vertex == self.ends[1] => TAIL,
            _ => UNTOUCHED,
        };
        ArcRule { step, first_values: [step.a.map_or(UNTOUCHED, first_value), first_value(step.b)] }
    }

    #[inline(always)]
    fn step(
        &self,
        ArcRule { step, first_values }: &ArcRule,
        mut state: S,
        taken: bool,
    ) -> Option<S> {
        step.edge.allows(taken).then_some(())?;
        if step.b.touch.enters {
            state.set(step.b.touch.slot, first_values[1]);
        }
        if let Some(a) = step.a {
            if taken {
                state = self.take(state, step.along([a.touch.slot, step.b.touch.slot]))?;
            }
            state = self.leave(state, a, first_values[0] != UNTOUCHED)?;
        }
        self.leave(state, step.b, first_values[1] != UNTOUCHED)
    }

    #[inline(always)]
    fn gains(&self, ArcRule { step, first_values: [a, b] }: &ArcRule, state: S) -> u8 {
        step.gains(|slot| state.get(slot) == UNTOUCHED)
            | u8::from(*a != UNTOUCHED)
            | u8::from(*b != UNTOUCHED) << 1
    }

    #[inline(always)]
    fn closes_loop(&self, ArcRule { step, .. }: &ArcRule, state: S) -> bool {
        let slots = step.a.map(|a| step.along([a.touch.slot, step.b.touch.slot]));
        slots.is_some_and(|[from, to]| self.names_tails && state.get(from) == MATE + to)
    }

    #[inline(always)]
    fn shard_key(&self, state: S, slots: &[u8]) -> u64 {
        let heads = bit_each(slots, |slot| state.get(slot) > TAIL);
        bit_each(slots, |slot| state.get(slot) == TAIL) ^ heads.rotate_left(32)
    }

    fn accepts(&self, state: S) -> bool {
        !self.is_route || state.get(S::HEADER) == DONE
    }

    fn remap_slots(&self, state: S, moves: &[(u8, u8)]) -> S {
        super::with_mates_moved(state, moves, MATE)
    }

    fn describe(&self, state: S, slots: u8) -> String {
        let symbol = |slot: u8| match state.get(slot) {
            value @ ..MATE => [".", "#", "<", "*"][usize::from(value)].into(),
            mate => (mate - MATE).to_string(),
        };
        let picture = Vec::from_iter((0..slots).map(symbol)).join(" ");
        if state.get(S::HEADER) == DONE { format!("{picture} complete") } else { picture }
    }
}
