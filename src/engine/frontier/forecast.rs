//! How many states a schedule will meet, on the high side. Only running it tells for sure.
//!
//! The decided edges fall into connected components. Links stay within a component, so the states of
//! the components multiply.

use std::f64::consts::LN_2;

use super::automata::Automata;
use super::schedule::Schedule;
use super::widths::ByWidth;
use crate::base::UnionFind;
use crate::model::{Geometry, Graph, ascending};
use crate::problem::{Growth, Job, Level, Linkings, Members, Shape, Tie};

/// A forecast can be this many times too high, so below that a count is worth a try.
const DOUBT: f64 = 64.0;
/// Sums of this many stay finite.
const MOST_STATES: f64 = 1e250;

#[derive(Debug)]
pub struct Forecast {
    pub peak: f64,
    pub total: f64,
    /// Each stage's share of the total.
    pub shares: Vec<f64>,
    pub doubt: f64,
    pub pace: f64,
    /// About how many the count has.
    pub bits: f64,
}

impl Forecast {
    pub fn new(job: &Job, graph: &Graph, schedule: &Schedule) -> Self {
        let highest = |states: &[f64]| states.iter().copied().fold(1.0, f64::max);
        let states = by_stage(job, graph, schedule, !job.grid.is_planar());
        let Growth { doubt, pace, .. } = job.swept().growth(job, schedule.width);
        let mut doubt = doubt * DOUBT;
        if !job.grid.is_planar() && !crosses_freely(job) {
            doubt *= (highest(&states) / highest(&by_stage(job, graph, schedule, false))).max(1.0);
        }
        Self::of(&states, doubt, pace, job.bits())
    }

    /// From the states after each stage.
    pub fn of(states: &[f64], doubt: f64, pace: f64, bits: f64) -> Self {
        let total = states.iter().sum::<f64>().max(1.0);
        let shares = states.iter().map(|states| states / total).collect();
        Self { peak: states.iter().copied().fold(1.0, f64::max), total, shares, doubt, pace, bits }
    }

    pub fn states(&self) -> Vec<f64> {
        self.shares.iter().map(|share| share * self.total).collect()
    }

    /// The same sweep within a set, or outside it. Mostly, the finer of a state and a node settles the other.
    pub fn filtered(
        &self,
        Members { universe, zdd }: &Members,
        is_within: bool,
        schedule: &Schedule,
    ) -> Self {
        let (widths, mut width) = (zdd.widths(universe.parts.len()), 1.0);
        // No more states are met than the set has members.
        let most = if is_within { zdd.about_how_many().max(1.0) } else { f64::INFINITY };
        let of_stage = |(states, stage): (f64, &[Level])| {
            let last = stage.iter().rev().find_map(|level| universe.variable(level.part()));
            width = last.map_or(width, |last| widths[last as usize]);
            (states + width).min(most)
        };
        let states = Vec::from_iter(self.states().into_iter().zip(schedule.stages()).map(of_stage));
        let doubt = if is_within { self.doubt.max(self.peak) } else { self.doubt };
        Self::of(&states, doubt, self.pace + 1.0, self.bits)
    }

    /// A bound for the same sweep with some automata.
    pub fn with(&self, automata: &Automata, schedule: &Schedule) -> Self {
        let (bounds, mut states) = (automata.log_bounds(), self.states());
        for (stage, states) in states.iter_mut().enumerate() {
            *states =
                (*states * bounds[schedule.first_level(stage + 1) - 1].exp()).min(MOST_STATES);
        }
        Self::of(&states, self.doubt, self.pace + automata.pace(), self.bits)
    }
}

/// Whether strands are known to cross in every way. A graph's may well not cross at all.
fn crosses_freely(job: &Job) -> bool {
    job.grid.geometry().is_some_and(Geometry::has_crossings) && !job.shape.chooses_cells()
}

fn by_stage(job: &Job, graph: &Graph, schedule: &Schedule, may_cross: bool) -> Vec<f64> {
    let by_width = ByWidth::new(job, schedule.width, may_cross);
    if by_width.growth.linkings == Linkings::Absent {
        return vec![by_width.factor(0.0); schedule.stages().len()];
    }
    let mut components = Components::new(graph.needs.len(), &by_width);
    let (ceilings, copies) = (ceilings(job, graph, schedule.width), job.copies() as f64);
    let (mut choices, mut ties) = (1.0_f64, schedule.ties.iter());
    let states = |stage: &[Level]| {
        choices = (choices * 2_f64.powi(stage.len() as i32)).min(MOST_STATES);
        for (&level, &tie) in stage.iter().zip(&mut ties) {
            components.decide(level, matches!(tie, Tie::Free | Tie::Same), graph);
        }
        // A vertex with two edges undecided has few neighbours to bind it.
        let exposed: f64 = if job.shape.chooses_cells() { 1.4 } else { 1.0 };
        let untidiness =
            exposed.powi(components.exposed) * by_width.growth.crowded.powi(components.crowded);
        // A symmetric state is settled by one copy of its frontier.
        let linkings = ((components.log_states + untidiness.ln()) / copies).exp();
        let ceiling = ceilings.get(components.width).copied().unwrap_or(MOST_STATES);
        // A crowded frontier is a breadth-first one, whose slots are equally high. That prunes
        // the most between two fixed ends, and the least otherwise.
        let blind = if job.shape.ends().len() == 2 { 1 } else { components.crowded.max(1) };
        let states = linkings * by_width.factor(components.width as f64 / copies);
        states.min(ceiling * f64::from(blind)).min(choices)
    };
    schedule.stages().map(states).collect()
}

/// The states across a long, open board whose frontier has this width, on the low side if its
/// strands might cross.
pub fn states_across(job: &Job, width: usize) -> f64 {
    let by_width = ByWidth::new(job, width, crosses_freely(job));
    by_width.log_linkings[width].exp() * by_width.factor(width as f64)
}

/// By width, a ceiling on the states of solutions that are too small to touch many slots.
fn ceilings(job: &Job, graph: &Graph, width: usize) -> Vec<f64> {
    let most_cells = job.measures.as_ref().map(|measures| {
        let by_steps = measures.steps.end().saturating_mul(2).saturating_add(1);
        by_steps.min(*measures.cells.end())
    });
    let few = |cells: usize| {
        let held =
            move |width| (0..=cells).map(move |held| choose(width, held) * 2_f64.powi(held as i32));
        (0..=width).map(|width| held(width).sum::<f64>() * cells.max(1) as f64).collect()
    };
    match (most_cells, job.max_steps()) {
        (Some(cells), _) if cells < width => few(cells),
        (_, Some(steps)) if !job.grid.is_plain() && steps < width => few(steps + 1),
        _ if job.grid.is_planar() || job.grid.network().is_some() => {
            short_route_ceilings(job, graph, width)
        }
        _ => Vec::new(),
    }
}

/// The same for routes that are too short to make many arcs.
fn short_route_ceilings(job: &Job, graph: &Graph, width: usize) -> Vec<f64> {
    let Some(steps) = job.max_steps() else { return Vec::new() };
    let (arcs, ends) = match job.shape.ends() {
        // Each arc is a detour of two steps.
        &[a, b] => (steps.saturating_sub(graph.distances(a)[b] as usize) / 2, 1),
        _ if job.shape == Shape::Cycle => (steps / 4, 0),
        _ => (steps / 3, 2),
    };
    let ceiling = |width: usize| {
        let placings = |arcs: usize| {
            let nested = choose(width, 2 * arcs) * choose(2 * arcs, arcs) / (arcs + 1) as f64;
            nested.min(choose(width, arcs) * choose(steps - 2 * arcs, arcs))
        };
        let all: f64 = (0..=arcs.min(width / 2)).map(placings).sum();
        all * choose(width + ends, ends) * (arcs + 1) as f64
    };
    (0..=width).map(ceiling).collect()
}

fn choose(n: usize, k: usize) -> f64 {
    (0..k).map(|at| n.saturating_sub(at) as f64 / (at + 1) as f64).product()
}

#[derive(Clone, Copy, Default)]
struct Component {
    slots: u32,
    cycles: u32,
}

/// The connected components of the decided edges, with running totals.
struct Components<'a> {
    sets: UnionFind,
    components: Vec<Component>,
    edges_decided: Vec<u32>,
    by_width: &'a ByWidth,
    log_states: f64,
    width: usize,
    /// The frontier's vertices with two or more edges decided, and with two or more undecided.
    crowded: i32,
    exposed: i32,
}

impl<'a> Components<'a> {
    fn new(vertices: usize, by_width: &'a ByWidth) -> Self {
        Self {
            sets: UnionFind::new(vertices),
            components: vec![Component::default(); vertices],
            edges_decided: vec![0; vertices],
            by_width,
            log_states: 0.0,
            width: 0,
            crowded: 0,
            exposed: 0,
        }
    }

    fn update(&mut self, root: usize, change: impl FnOnce(&mut Component)) {
        let log_states = |Component { slots, cycles }| {
            let edge_sets = f64::from((slots + cycles).saturating_sub(1)) * LN_2;
            let linkings = self.by_width.log_linkings[slots as usize];
            if self.by_width.growth.follows_strands { linkings.min(edge_sets) } else { linkings }
        };
        self.log_states -= log_states(self.components[root]);
        change(&mut self.components[root]);
        self.log_states += log_states(self.components[root]);
    }

    /// Of two opposite arcs, only the first is a new edge.
    fn decide(&mut self, level: Level, is_new: bool, graph: &Graph) {
        let degree = |vertex: u32| graph.neighbours(vertex as usize).len();
        for touch in level.touches().filter(|touch| touch.enters) {
            self.update(touch.vertex as usize, |component| component.slots = 1);
            self.width += 1;
            self.exposed += i32::from(degree(touch.vertex) >= 2);
        }
        if let (Level::Edge(a, b, _), true) = (level, is_new) {
            let [kept, other] =
                ascending([a, b].map(|end| self.sets.first_of(end.vertex as usize)));
            let mut added = Component { slots: 0, cycles: 1 };
            if self.sets.join([kept, other]) {
                self.update(other, |component| added = std::mem::take(component));
            }
            self.update(kept, |component| {
                component.slots += added.slots;
                component.cycles += added.cycles;
            });
            for touch in [a, b] {
                let decided = &mut self.edges_decided[touch.vertex as usize];
                *decided += 1;
                self.crowded += i32::from(*decided == 2);
                self.exposed -= i32::from(degree(touch.vertex) - *decided as usize == 1);
            }
        }
        for touch in level.touches().filter(|touch| touch.leaves) {
            let root = self.sets.first_of(touch.vertex as usize);
            self.update(root, |component| component.slots -= 1);
            self.width -= 1;
            self.crowded -= i32::from(self.edges_decided[touch.vertex as usize] >= 2);
        }
    }
}
