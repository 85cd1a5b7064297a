//! How many states a schedule will meet, on the high side. Only running it tells for sure.
//!
//! The decided edges fall into connected clusters. Links stay within a cluster, so the states of
//! the clusters multiply.

use std::f64::consts::LN_2;

use super::growth::Growth;
use super::schedule::Schedule;
use crate::family::Level;
use crate::model::{Adjacency, Graph, Moves};
use crate::problem::{Job, Shape};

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
}

impl Forecast {
    pub fn new(job: &Job, graph: &Graph, schedule: &Schedule) -> Self {
        let highest = |states: &[f64]| states.iter().copied().fold(1.0, f64::max);
        let states = by_stage(job, graph, schedule, !job.grid.is_planar());
        let (peak, total) = (highest(&states), states.iter().sum());
        let mut doubt = DOUBT;
        if !job.grid.is_planar() && !crosses_freely(job) {
            doubt *= (peak / highest(&by_stage(job, graph, schedule, false))).max(1.0);
        }
        if matches!(job.shape, Shape::Districts(_) | Shape::Linked(_)) {
            doubt *= DOUBT;
        }
        // Large weights have few sums, and close bounds on them leave fewer still.
        if matches!(&job.shape, Shape::Districts(districts) if districts.weights.is_some()) {
            doubt *= Growth::new(job, schedule.width, false).factor(schedule.width as f64).max(1.0);
        }
        Self { peak, total, shares: states.iter().map(|states| states / total).collect(), doubt }
    }
}

/// Whether strands are known to cross in every way. A graph's may well not cross at all.
fn crosses_freely(job: &Job) -> bool {
    let leaps =
        matches!(job.grid.kind, Adjacency::Moved(geometry) if geometry.moves != Moves::Orthogonal);
    leaps && !job.shape.chooses_cells()
}

fn by_stage(job: &Job, graph: &Graph, schedule: &Schedule, may_cross: bool) -> Vec<f64> {
    let growth = Growth::new(job, schedule.width, may_cross);
    let mut clusters = Components::new(graph.needs.len(), &growth);
    let (ceilings, copies) = (ceilings(job, graph, schedule.width), job.copies() as f64);
    let mut choices = 1.0_f64;
    let states = |stage: &[Level]| {
        choices = (choices * 2_f64.powi(stage.len() as i32)).min(MOST_STATES);
        stage.iter().for_each(|&level| clusters.decide(level, graph));
        let untidiness =
            growth.exposed.powi(clusters.exposed) * growth.crowded.powi(clusters.crowded);
        // A symmetric state is settled by one copy of its frontier.
        let linkings = ((clusters.log_states + untidiness.ln()) / copies).exp();
        let ceiling = ceilings.get(clusters.width).copied().unwrap_or(MOST_STATES);
        // A crowded frontier is a breadth-first one, whose slots are equally high. That prunes
        // the most between two fixed ends, and the least otherwise.
        let blind = if job.shape.ends().len() == 2 { 1 } else { clusters.crowded.max(1) };
        let states = linkings * growth.factor(clusters.width as f64 / copies);
        states.min(ceiling * f64::from(blind)).min(choices)
    };
    schedule.stages().map(states).collect()
}

/// The states across a long, open board whose frontier has this width, on the low side if its
/// strands might cross.
pub fn states_across(job: &Job, width: usize) -> f64 {
    let growth = Growth::new(job, width, crosses_freely(job));
    growth.log_linkings[width].exp() * growth.factor(width as f64)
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
        (0..=arcs.min(width / 2)).map(placings).sum::<f64>()
            * choose(width + ends, ends)
            * (arcs + 1) as f64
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

/// A union-find over the decided edges, with running totals.
struct Components<'a> {
    parents: Vec<u32>,
    clusters: Vec<Component>,
    edges_decided: Vec<u32>,
    growth: &'a Growth,
    log_states: f64,
    width: usize,
    /// The frontier's vertices with two or more edges decided, and with two or more undecided.
    crowded: i32,
    exposed: i32,
}

impl<'a> Components<'a> {
    fn new(vertices: usize, growth: &'a Growth) -> Self {
        Self {
            parents: (0..vertices as u32).collect(),
            clusters: vec![Component::default(); vertices],
            edges_decided: vec![0; vertices],
            growth,
            log_states: 0.0,
            width: 0,
            crowded: 0,
            exposed: 0,
        }
    }

    fn root(&mut self, vertex: u32) -> usize {
        let mut at = vertex as usize;
        while self.parents[at] as usize != at {
            self.parents[at] = self.parents[self.parents[at] as usize];
            at = self.parents[at] as usize;
        }
        at
    }

    fn update(&mut self, root: usize, change: impl FnOnce(&mut Component)) {
        let log_states = |Component { slots, cycles }| {
            let edge_sets = f64::from((slots + cycles).saturating_sub(1)) * LN_2;
            let linkings = self.growth.log_linkings[slots as usize];
            if self.growth.follows_strands { linkings.min(edge_sets) } else { linkings }
        };
        self.log_states -= log_states(self.clusters[root]);
        change(&mut self.clusters[root]);
        self.log_states += log_states(self.clusters[root]);
    }

    fn decide(&mut self, level: Level, graph: &Graph) {
        let degree = |vertex: u32| graph.neighbours(vertex as usize).len();
        for touch in level.touches().filter(|touch| touch.enters) {
            self.update(touch.vertex as usize, |cluster| cluster.slots = 1);
            self.width += 1;
            self.exposed += i32::from(degree(touch.vertex) >= 2);
        }
        if let Level::Edge(a, b, _) = level {
            let (kept, other) = (self.root(a.vertex), self.root(b.vertex));
            let mut added = Component { slots: 0, cycles: 1 };
            if kept != other {
                self.update(other, |cluster| added = std::mem::take(cluster));
                self.parents[other] = kept as u32;
            }
            self.update(kept, |cluster| {
                cluster.slots += added.slots;
                cluster.cycles += added.cycles;
            });
            for touch in [a, b] {
                let decided = &mut self.edges_decided[touch.vertex as usize];
                *decided += 1;
                self.crowded += i32::from(*decided == 2);
                self.exposed -= i32::from(degree(touch.vertex) - *decided as usize == 1);
            }
        }
        for touch in level.touches().filter(|touch| touch.leaves) {
            let root = self.root(touch.vertex);
            self.update(root, |cluster| cluster.slots -= 1);
            self.width -= 1;
            self.crowded -= i32::from(self.edges_decided[touch.vertex as usize] >= 2);
        }
    }
}
