//! Paths and cycles. A choice is whether an edge is taken.
//!
//! Invariant: the edges taken form disjoint strands, and a slot at the tip of one names its other
//! tip. A fixed end starts as a strand of its own, so it takes exactly one edge.
//! Source: the mate table of Knuth's SIMPATH.

pub mod directed;
mod obstacles;

use std::marker::PhantomData;
use std::sync::Arc;

use crate::base::Result;
use crate::model::{Flag, Graph, Need};
use crate::problem::{
    BOARD_EDGES, BatchStates, Bits64, Bits128, Definition, Form, Growth, HELD, Job, Level,
    Premises, Problem, Profile, RULES, Relaxation, Shape, Slots, States, Step, SweepSpec, Swept,
    Verdict, View, Visit, Widest, bit_each, check, obstacle, smallest, spaced,
};

const OPEN: &[Flag] = &[Flag::From, Flag::To, Flag::Directed, Flag::OneWay];

pub const PATHS: Profile =
    Profile { flags: &[BOARD_EDGES, HELD, RULES, OPEN], ..Profile::new("paths", path) };

pub const TOURS: Profile = Profile {
    flags: &[BOARD_EDGES, HELD, RULES, OPEN, &[Flag::Optional]],
    holds_every_cell: true,
    ..Profile::new("tours", path)
};

pub const CYCLES: Profile = Profile {
    flags: &[BOARD_EDGES, HELD, RULES, &[Flag::Directed, Flag::OneWay]],
    ..Profile::new("cycles", cycle)
};

pub const CLOSED_TOURS: Profile = Profile {
    flags: &[BOARD_EDGES, HELD, RULES, &[Flag::Directed, Flag::OneWay, Flag::Optional]],
    holds_every_cell: true,
    ..Profile::new("closed-tours", cycle)
};

pub fn path(premises: &mut Premises) -> Result<(Shape, Arc<dyn Definition>)> {
    Ok((Shape::Path { ends: premises.ends.into_iter().flatten().collect() }, definition(premises)))
}

pub fn cycle(premises: &mut Premises) -> Result<(Shape, Arc<dyn Definition>)> {
    Ok((Shape::Cycle, definition(premises)))
}

fn definition(Premises { grid, ends, .. }: &Premises) -> Arc<dyn Definition> {
    if grid.is_directed() {
        Arc::new(directed::DirectedRoutes { ends: *ends })
    } else {
        Arc::new(Routes)
    }
}

#[derive(Debug)]
pub struct Routes;

impl Definition for Routes {
    fn stored_name(&self, shape: &Shape) -> String {
        if *shape == Shape::Cycle {
            "cycle".into()
        } else {
            format!("path{}", spaced(shape.ends()))
        }
    }

    fn check(&self, problem: &Problem, form: &Form) -> Verdict {
        let (grid, cells) = (&problem.grid, form.cells());
        check::places(grid, cells)?;
        let is_lone = matches!(cells, [cell] if problem.lone_cells.contains(cell));
        if (1..problem.shape.fewest_cells(grid)).contains(&cells.len()) && !is_lone {
            return check::wrong_size(cells.len(), "cell");
        }
        let is_missing = |&[a, b]: &[usize; 2]| grid.arc(a, b) == Need::Never;
        check::refuse(form.edges(problem).find(is_missing), |[a, b]| {
            format!("no edge leads from {} to {}", grid.name(a), grid.name(b))
        })?;
        check::visits(problem, cells)?;
        let missed = problem.clues.as_ref().and_then(|own| Some((own, own.first_missed(cells)?)));
        check::refuse(missed, |(clues, clue)| {
            let (text, cell) = (&clues.texts[clue], grid.name(clues.cells[clue]));
            format!("it does not meet the clue {text} at {cell} in its turn")
        })?;
        check::check_needs(problem, form)
    }

    fn obstacle(&self, problem: &Problem) -> Option<String> {
        let of_route = || problem.lone_cells.is_empty().then(|| obstacles::first(problem))?;
        obstacle::none_open(&problem.grid, "open cell").or_else(of_route)
    }

    fn relaxation(&self, shape: &Shape) -> Option<Relaxation> {
        let rule = if *shape == Shape::Cycle {
            "degree in [0, 2]"
        } else {
            "total((degree == 1) + 3 * (degree > 2)) == 2"
        };
        Some(Relaxation { rule, is_connected: true })
    }

    fn swept(&self) -> Option<&dyn Swept> {
        Some(self)
    }
}

impl Swept for Routes {
    fn states<'a>(&self, sweep: SweepSpec<'a>) -> Option<Box<dyn BatchStates + 'a>> {
        smallest!(S in [Bits64, Bits128, [u8; 32], [u8; 64], Widest] => Route::<S>::new(sweep))
    }

    fn growth(&self, job: &Job, _: usize) -> Growth {
        Growth { crowded: 4.0 / 3.0, ..Growth::of_strand(job) }
    }
}

/// A slot's vertex has no edge yet, or the slot is empty.
const UNTOUCHED: u8 = 0;
/// It has all its edges.
const FULL: u8 = 1;
/// Its strand runs to an end of the path.
const LOOSE: u8 = 2;
/// Its strand runs to the slot `value - MATE`.
const MATE: u8 = 3;
/// The header counts the free ends placed, until the route is complete.
const DONE: u8 = 3;

struct Route<'a, S> {
    graph: &'a Graph,
    closed: bool,
    ends: &'a [usize],
    free_ends: u8,
    width: u8,
    /// With a bound on the steps: distances from the second end if both are fixed, or else
    /// from any one vertex of each piece. A step changes the height by one at most.
    heights: Option<Vec<u32>>,
    packing: PhantomData<S>,
}

struct RouteRule {
    step: Step,
    /// Whether the first vertex is a fixed end, and whether the second is.
    is_end: [bool; 2],
    /// Set if states are to be checked against a bound on their steps.
    slope: Option<Slope>,
}

/// The heights of the frontier's slots and of the first end, and which fixed ends have entered.
struct Slope {
    heights: Vec<i64>,
    first_end: i64,
    entered: [bool; 2],
}

impl<'a, S: Slots> Route<'a, S> {
    fn new(SweepSpec { job, graph, width, .. }: SweepSpec<'a>) -> Option<Self> {
        let (closed, ends) = (job.shape == Shape::Cycle, job.shape.ends());
        let heights = || ends.get(1).map_or_else(|| graph.depths(), |&end| graph.distances(end));
        S::holds(width, width + usize::from(MATE) - 1).then(|| Self {
            graph,
            closed,
            ends,
            free_ends: if closed { 0 } else { 2 - ends.len() as u8 },
            width: width as u8,
            heights: job.max_steps().map(|_| heights()),
            packing: PhantomData,
        })
    }

    #[inline(always)]
    fn take(&self, mut state: S, a: u8, b: u8) -> Option<S> {
        let far_tip = |slot| match state.get(slot) {
            UNTOUCHED => MATE + slot,
            value => value,
        };
        let (far_a, far_b) = (far_tip(a), far_tip(b));
        if far_a == FULL || far_b == FULL || state.get(S::HEADER) == DONE {
            return None;
        }
        state.set(a, FULL);
        state.set(b, FULL);
        if far_a == MATE + b {
            return if self.closed { self.complete(state) } else { None };
        }
        if (far_a, far_b) == (LOOSE, LOOSE) {
            return self.complete(state);
        }
        for (tip, other) in [(far_a, far_b), (far_b, far_a)] {
            if tip != LOOSE {
                state.set(tip - MATE, other);
            }
        }
        Some(state)
    }

    #[inline(always)]
    fn leave(&self, mut state: S, visit: Visit, is_end: bool) -> Option<S> {
        if !visit.touch.leaves {
            return Some(state);
        }
        let value = state.get(visit.touch.slot);
        state.set(visit.touch.slot, UNTOUCHED);
        if value < LOOSE {
            return (value == FULL || visit.may_skip).then_some(state);
        }
        // The tip of a strand can leave only as a free end.
        let placed = state.get(S::HEADER);
        if placed == self.free_ends || is_end {
            return None;
        }
        if value == LOOSE {
            return self.complete(state);
        }
        state.set(S::HEADER, placed + 1);
        state.set(value - MATE, LOOSE);
        Some(state)
    }

    /// The route is whole, so no other strand may be left.
    fn complete(&self, mut state: S) -> Option<S> {
        state.set(S::HEADER, DONE);
        (0..self.width).all(|slot| state.get(slot) < LOOSE).then_some(state)
    }
}

impl<S: Slots> States for Route<'_, S> {
    type State = S;
    type Rule = RouteRule;

    const LEGEND: &'static str = "A state has a symbol for each cell across the strip: . no edge comes in, # two do,\n\
         a letter is linked to its twin, and * is linked to an end of the path.";

    fn rule(&self, level: Level, view: View) -> RouteRule {
        let step = Step::new(level, self.graph);
        let is_end = |visit: Visit| self.ends.contains(&(visit.touch.vertex as usize));
        // The bound is dear, and tells most once a vertex has all its edges decided.
        let heights = self.heights.as_ref().filter(|_| level.touches().any(|touch| touch.leaves));
        let slope = heights.map(|heights| Slope {
            heights: view.vertices.iter().map(|&vertex| heights[vertex as usize].into()).collect(),
            first_end: self.ends.first().map_or(0, |&end| heights[end].into()),
            entered: [0, 1].map(|at| self.ends.get(at).is_some_and(|&end| view.entered[end])),
        });
        RouteRule { step, is_end: [step.a.is_some_and(is_end), is_end(step.b)], slope }
    }

    #[inline(always)]
    fn step(&self, rule: &RouteRule, mut state: S, taken: bool) -> Option<S> {
        let Step { a, b, edge } = rule.step;
        edge.allows(taken).then_some(())?;
        if b.touch.enters && rule.is_end[1] {
            state.set(b.touch.slot, LOOSE);
        }
        if let Some(a) = a {
            if taken {
                state = self.take(state, a.touch.slot, b.touch.slot)?;
            }
            state = self.leave(state, a, rule.is_end[0])?;
        }
        self.leave(state, b, rule.is_end[1])
    }

    #[inline(always)]
    fn gains(&self, RouteRule { step, is_end, .. }: &RouteRule, state: S) -> u8 {
        step.gains(|slot| state.get(slot) == UNTOUCHED)
            | u8::from(is_end[0])
            | u8::from(is_end[1]) << 1
    }

    /// Every two tips need an edge between them. And the route must climb all the way between its
    /// lowest point and its highest, a cycle twice, less what its strands already span.
    fn steps_needed(&self, rule: &RouteRule, state: S) -> u32 {
        let Some(slope) = rule.slope.as_ref().filter(|_| state.get(S::HEADER) != DONE) else {
            return 0;
        };
        let height = |slot: u8| slope.heights[usize::from(slot)];
        let (mut tips, mut spanned, mut loose) = (0_u32, 0, [0; 2]);
        let (mut lowest, mut highest) = (i64::MAX, 0);
        for slot in (0..self.width).filter(|&slot| state.get(slot) >= LOOSE) {
            tips += 1;
            (lowest, highest) = (lowest.min(height(slot)), highest.max(height(slot)));
            match state.get(slot) {
                LOOSE => loose = [height(slot), loose[0]],
                mate => spanned += (height(slot) - height(mate - MATE)).max(0),
            }
        }
        let climb = match (self.ends, slope.entered) {
            (&[_, _], [false, false]) => slope.first_end,
            (&[_, _], [false, true]) => slope.first_end - loose[0],
            (&[_, _], [true, false]) => loose[0],
            (&[_, _], [true, true]) => (loose[0] - loose[1]).abs(),
            _ => (highest - lowest).max(0) * if self.closed { 2 } else { 1 },
        };
        let unplaced_ends = self.free_ends - state.get(S::HEADER);
        let links = tips.saturating_sub(unplaced_ends.into()).div_ceil(2);
        links.max((climb - spanned).max(0) as u32)
    }

    #[inline(always)]
    fn shard_key(&self, state: S, slots: &[u8]) -> u64 {
        bit_each(slots, |slot| state.get(slot) >= LOOSE)
    }

    fn accepts(&self, state: S) -> bool {
        state.get(S::HEADER) == DONE
    }

    fn remap_slots(&self, state: S, moves: &[(u8, u8)]) -> S {
        with_mates_moved(state, moves, MATE)
    }

    fn describe(&self, state: S, slots: u8) -> String {
        let opens = |slot: &u8| state.get(*slot) > MATE + slot;
        let symbol = |slot: u8| match state.get(slot) {
            UNTOUCHED => '.',
            FULL => '#',
            LOOSE => '*',
            mate => char::from(b'a' + (0..slot.min(mate - MATE)).filter(opens).count() as u8 % 26),
        };
        let picture: String = (0..slots).map(symbol).collect();
        if state.get(S::HEADER) == DONE { format!("{picture} complete") } else { picture }
    }
}

/// Moves slots whose values, from `first` on, name other slots.
fn with_mates_moved<S: Slots>(state: S, moves: &[(u8, u8)], first: u8) -> S {
    let mut moved = S::EMPTY;
    moved.set(S::HEADER, state.get(S::HEADER));
    for &(old, new) in moves {
        let value = state.get(old);
        let mate = moves.iter().find(|(other, _)| first + other == value);
        moved.set(new, mate.map_or(value, |(_, new)| first + new));
    }
    moved
}
