//! Zip, Numbrix, Hidato and Numberlink. A choice is whether an edge is taken.
//!
//! Invariant: clues part the edges taken into strands. A slot at the tip of one names its other
//! tip, or the clue or free end at which it stops. Where clues are numbers, it also holds the
//! strand's steps. A strand that stops at both ends must be a leg that the clues ask for.

use std::sync::Arc;

use super::route::{self, Routes};
use crate::base::{Place, Result, counted, json, quoted};
use crate::model::{Flag, Graph, Grid, Moves, Need, UNREACHED};
use crate::problem::{
    BOARD_EDGES, BatchStates, BitField, BitLayout, Clues, Definition, Dialect, ENDS, Form, Growth,
    HELD, Job, Level, Linking, Linkings, Longest, MAX_SLOTS_OF_FIELDS, Packed, Premises, Problem,
    Profile, Shape, States, Step, SweepSpec, Swept, Verdict, View, Visit, bit_each, check,
    obstacle, smallest,
};

pub const NUMBRIX: Profile = Profile {
    flags: &[ENDS, &[Flag::Wall, Flag::Use, Flag::Wrap]],
    measures: &[],
    holds_every_cell: true,
    dialect: Dialect::Numbers,
    one_grid: Some("a puzzle's clues belong to one board"),
    ..Profile::new("numbrix", |premises| {
        define(premises, |given, grid, ends| Clues::of_numbers(given, grid, ends, false))
    })
};

pub const HIDATO: Profile = Profile { name: "hidato", moves: Moves::King, ..NUMBRIX };

pub const ZIP: Profile = Profile {
    name: "zip",
    flags: &[BOARD_EDGES, &[Flag::Use]],
    define: |premises| {
        define(premises, |given, grid, ends| Clues::of_numbers(given, grid, ends, true))
    },
    ..NUMBRIX
};

pub const NUMBERLINK: Profile = Profile {
    flags: &[BOARD_EDGES, HELD, &[Flag::Fill]],
    dialect: Dialect::Labels,
    one_grid: NUMBRIX.one_grid,
    ..Profile::new("numberlink", |premises| {
        define(premises, |given, grid, _| Clues::of_labels(given, grid))
    })
};

type ReadClues = fn(&[(usize, String)], &Grid, [Option<usize>; 2]) -> Result<Clues>;

/// A puzzle whose clues only fix the ends of a tour is counted as that tour.
fn define(premises: &mut Premises, read: ReadClues) -> Result<(Shape, Arc<dyn Definition>)> {
    let Premises { board, grid, ends, .. } = premises;
    for (cell, text) in &board.clues {
        grid.locate_open(grid.cell(*cell), Place::Other(format!("the clue {}", quoted(text))))?;
    }
    let clues = Arc::new(read(&board.clues, grid, *ends)?);
    clues.cells.iter().for_each(|&cell| grid.sites[cell].cell = Need::Must);
    (premises.ends, premises.clues) = (clues.as_ends().unwrap_or_default(), Some(clues.clone()));
    if clues.as_ends().is_some() {
        route::path(premises)
    } else {
        Ok((Shape::Linked(clues), Arc::new(Puzzles)))
    }
}

fn clues(shape: &Shape) -> &Clues {
    let Shape::Linked(clues) = shape else { unreachable!("`define` gave it this shape") };
    clues
}

#[derive(Debug)]
struct Puzzles;

impl Definition for Puzzles {
    fn stored_name(&self, shape: &Shape) -> String {
        let clues = clues(shape);
        let legs: Vec<_> = clues.legs().collect();
        format!("linked {}", json(&(&clues.cells, legs, clues.loose_steps())))
    }

    fn check(&self, problem: &Problem, form: &Form) -> Verdict {
        let (grid, clues) = (&problem.grid, clues(&problem.shape));
        if clues.linking != Linking::Pairs {
            return Routes.check(problem, form);
        }
        let by_cell = clues.by_cell(grid.sites.len());
        let is_allowed = |cell: usize, degree| {
            if by_cell[cell].is_some() { degree == 1 } else { degree == 0 || degree == 2 }
        };
        check::degrees(problem, form, is_allowed)?;
        let pairs = clues.cells.as_chunks().0.iter().copied();
        check::connects(grid, check::without_loops(problem, form)?, pairs)
    }

    fn obstacle(&self, problem: &Problem) -> Option<String> {
        of_clues(&problem.grid, clues(&problem.shape))
            .or_else(|| obstacle::too_few_edges(&problem.grid, 1))
    }

    fn swept(&self) -> Option<&dyn Swept> {
        Some(self)
    }
}

impl Swept for Puzzles {
    fn states<'a>(&self, sweep: SweepSpec<'a>) -> Option<Box<dyn BatchStates + 'a>> {
        smallest!(S in [[u64; 2], [u64; 4], [u64; 16], Longest] => Linked::<{ S::WORDS }>::new(sweep))
    }

    fn growth(&self, job: &Job, _: usize) -> Growth {
        let clues = clues(&job.shape);
        let legs = clues.legs().filter_map(|leg| leg.1).chain(clues.loose_steps());
        let labels = clues.cells.len() / (1 + usize::from(clues.linking == Linking::Pairs));
        Growth {
            linkings: Linkings::Pairs,
            crowded: 4.0 / 3.0,
            per_slot: (2.0 * labels as f64 * legs.fold(1, usize::max) as f64).cbrt(),
            ends: clues.loose_steps().ne(&[0; 2]).then_some(0),
            pace: 3.0,
            doubt: 64.0,
            ..Growth::unlinked(job)
        }
    }

    fn max_width(&self, _: &Job) -> usize {
        MAX_SLOTS_OF_FIELDS
    }
}

/// Distances between clues are worked out only up to so many cells in all.
const MAX_SPREAD: usize = 20_000_000;

fn of_clues(grid: &Grid, clues: &Clues) -> Option<String> {
    let graph = Graph::from_grid(grid);
    clues.legs().take(MAX_SPREAD / grid.sites.len()).find_map(|(clue, steps)| {
        let [a, b] = [clues.cells[clue], clues.cells[clue + 1]];
        let fewest = graph.distances(a)[b];
        let fault = match steps {
            _ if fewest == UNREACHED => "are not connected".into(),
            Some(steps) if steps < fewest as usize => {
                format!("are {} apart, which is too far", counted(fewest, "step"))
            }
            Some(steps) if grid.has_two_colours() && steps % 2 != fewest as usize % 2 => {
                format!(
                    "need {} between them, but every way has an {} number",
                    counted(steps, "step"),
                    ["odd", "even"][steps % 2]
                )
            }
            _ => return None,
        };
        let [first, second] = [&clues.texts[clue], &clues.texts[clue + 1]];
        Some(format!(
            "the clues {first} at {} and {second} at {} {fault}",
            grid.name(a),
            grid.name(b)
        ))
    })
}

const UNTOUCHED: u64 = 0;
const FULL: u64 = 1;
/// Its strand runs to the slot `value - MATE`.
const MATE: u64 = 2;

#[derive(Clone, Copy)]
struct Tip {
    far: u64,
    steps: u64,
}

#[derive(Clone, Copy)]
struct ClueStop {
    value: u64,
    is_end: bool,
}

struct Linked<'a, const N: usize> {
    graph: &'a Graph,
    clues: &'a Clues,
    by_cell: Vec<Option<u32>>,
    /// For each slot: its value, and its steps.
    slots: Vec<[BitField; 2]>,
    /// The value of a strand to a free end. Those of the clues, or of their pairs, follow it.
    free: u64,
    /// The steps of the legs: before the first clue, after each clue. All are 0 without numbers.
    legs: Vec<u64>,
    /// By value: the most steps of such a strand.
    longest: Vec<u64>,
    /// The free ends placed, and a bit for each of the two loose legs that is whole.
    placed: BitField,
    whole: BitField,
    /// The same bits, for the loose legs that the clues ask for.
    loose: u64,
}

impl<'a, const N: usize> Linked<'a, N> {
    fn new(SweepSpec { job, graph, width, .. }: SweepSpec<'a>) -> Option<Self> {
        let clues = clues(&job.shape);
        let ([before, after], free) = (clues.loose_steps(), MATE + width as u64);
        let mut legs = vec![0; clues.cells.len() + 1];
        clues.legs().for_each(|(clue, steps)| legs[clue + 1] = steps.unwrap_or(0) as u64);
        (legs[0], legs[clues.cells.len()]) = (before as u64, after as u64);
        let most = legs.iter().copied().fold(0, u64::max);
        let mut longest = vec![most; free as usize];
        longest.push(before.max(after) as u64);
        longest.extend(legs.array_windows().map(|&[before, after]| before.max(after)));

        let mut layout = BitLayout::default();
        let slots =
            (0..width).map(|_| [longest.len() as u64 - 1, most].map(|max| layout.field(max)));
        let (slots, [placed, whole]) = (slots.collect(), [2, 3].map(|max| layout.field(max)));
        let (by_cell, loose) =
            (clues.by_cell(graph.needs.len()), u64::from(before > 0) | u64::from(after > 0) << 1);
        (layout.words() <= N).then_some(Self {
            graph,
            clues,
            by_cell,
            slots,
            free,
            legs,
            longest,
            placed,
            whole,
            loose,
        })
    }

    #[inline(always)]
    fn get(&self, state: &[u64; N], slot: u8) -> Tip {
        let [far, steps] = self.slots[usize::from(slot)].map(|field| field.get(state));
        Tip { far, steps }
    }

    #[inline(always)]
    fn set(&self, state: &mut [u64; N], slot: u8, far: u64, steps: u64) {
        let fields = self.slots[usize::from(slot)];
        fields[0].set(state, far);
        fields[1].set(state, steps);
    }

    /// Gives a slot one more edge, and tells the other tip of its strand.
    #[inline(always)]
    fn extend(&self, state: &mut [u64; N], slot: u8, stop: Option<ClueStop>) -> Option<Tip> {
        let tip = self.get(state, slot);
        let passes = stop.filter(|stop| tip.far == UNTOUCHED && !stop.is_end);
        self.set(state, slot, passes.map_or(FULL, |stop| stop.value), 0);
        match tip.far {
            FULL => None,
            UNTOUCHED => {
                Some(Tip { far: stop.map_or(MATE + u64::from(slot), |stop| stop.value), ..tip })
            }
            _ => Some(tip),
        }
    }

    /// Records a strand between two tips or stops.
    #[inline(always)]
    fn link(&self, state: &mut [u64; N], [a, b]: [u64; 2], steps: u64) -> Option<()> {
        let (a, b) = (a.min(b), a.max(b));
        if a >= self.free {
            return self.close(state, (a - self.free) as usize, (b - self.free) as usize, steps);
        }
        (steps <= self.longest[b as usize]).then_some(())?;
        self.set(state, (a - MATE) as u8, b, steps);
        if b < self.free {
            self.set(state, (b - MATE) as u8, a, steps);
        }
        Some(())
    }

    /// Whether a strand is a leg. Clues count from 1 here, and 0 is a free end.
    fn close(&self, state: &mut [u64; N], a: usize, b: usize, steps: u64) -> Option<()> {
        if a > 0 {
            let is_next = b == a + usize::from(self.clues.linking != Linking::Pairs);
            return (is_next && steps == self.legs[a]).then_some(());
        }
        let (whole, last) = (self.whole.get(state), self.legs.len() - 1);
        let loose = [(1, 1, self.legs[0]), (2, last, self.legs[last])];
        let (bit, ..) =
            loose.iter().find(|leg| whole & leg.0 == 0 && (leg.1, leg.2) == (b, steps))?;
        self.whole.set(state, whole | bit);
        Some(())
    }

    #[inline(always)]
    fn leave(&self, mut state: [u64; N], Visit { touch, may_skip }: Visit) -> Option<[u64; N]> {
        if !touch.leaves {
            return Some(state);
        }
        let Tip { far, steps } = self.get(&state, touch.slot);
        self.set(&mut state, touch.slot, UNTOUCHED, 0);
        if far < MATE {
            return (far == FULL || may_skip).then_some(state);
        }
        // Only a clue with one edge is a tip of no steps, and it is no free end.
        let placed = self.placed.get(&state);
        (steps > 0 && placed < self.loose.count_ones().into()).then_some(())?;
        self.placed.set(&mut state, placed + 1);
        self.link(&mut state, [far, self.free], steps).map(|()| state)
    }
}

impl<const N: usize> States for Linked<'_, N> {
    type State = [u64; N];
    type Rule = (Step, [Option<ClueStop>; 2]);

    const LEGEND: &'static str = "";

    fn rule(&self, level: Level, _: View) -> Self::Rule {
        let (step, is_pair) = (Step::new(level, self.graph), self.clues.linking == Linking::Pairs);
        let stop = |visit: Option<Visit>| {
            let clue = self.by_cell[visit?.touch.vertex as usize]?;
            let value = self.free + 1 + u64::from(clue >> u8::from(is_pair));
            Some(ClueStop { value, is_end: self.clues.is_end(clue as usize) })
        };
        (step, [step.a, Some(step.b)].map(stop))
    }

    #[inline(never)]
    fn step(&self, (rule, stops): &Self::Rule, state: [u64; N], taken: bool) -> Option<[u64; N]> {
        let take = |mut state: [u64; N], [a, b]: [u8; 2]| {
            let (first, second) =
                (self.extend(&mut state, a, stops[0])?, self.extend(&mut state, b, stops[1])?);
            (first.far != MATE + u64::from(b)).then_some(())?;
            let step = u64::from(matches!(self.clues.linking, Linking::Numbered { .. }));
            self.link(&mut state, [first.far, second.far], first.steps + second.steps + step)
                .map(|()| state)
        };
        rule.apply(state, taken, take, |state, visit| self.leave(state, visit))
    }

    #[inline(always)]
    fn gains(&self, (rule, _): &Self::Rule, state: [u64; N]) -> u8 {
        rule.gains(|slot| self.get(&state, slot).far == UNTOUCHED)
    }

    #[inline(always)]
    fn shard_key(&self, state: [u64; N], slots: &[u8]) -> u64 {
        bit_each(slots, |slot| self.get(&state, slot).far >= MATE)
    }

    fn accepts(&self, state: [u64; N]) -> bool {
        self.whole.get(&state) == self.loose
    }

    fn remap_slots(&self, _: [u64; N], _: &[(u8, u8)]) -> [u64; N] {
        unreachable!("a puzzle has no strips")
    }

    fn describe(&self, _: [u64; N], _: u8) -> String {
        unreachable!("a puzzle has no strips")
    }
}
