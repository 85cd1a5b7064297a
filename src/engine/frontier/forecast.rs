//! How many states a schedule will meet, on the high side. Only running it tells for sure.
//!
//! The decided edges fall into connected clusters. Strands stay within a cluster and do not cross,
//! so one that touches m slots has about Motzkin(m) states, and no more than it has edge sets.

use std::f64::consts::LN_2;

use super::schedule::Schedule;
use crate::family::Level;
use crate::graph::Graph;
use crate::plan::Job;
use crate::problem::Shape;

/// With how many sizes a state occurs, for each cell allowed, as measured on 9x9.
const SIZES_PER_CELL: f64 = 0.7;

#[derive(Debug)]
pub struct Forecast {
    pub peak: f64,
    pub total: f64,
    /// Each stage's share of the total.
    pub shares: Vec<f64>,
}

impl Forecast {
    pub fn new(job: &Job, graph: &Graph, schedule: &Schedule) -> Self {
        let mut clusters = Clusters::new(graph.needs.len(), schedule.width);
        let ceilings = short_route_ceilings(job, graph, schedule.width);
        let sizes = job.cells.as_ref().map_or(1.0, |cells| SIZES_PER_CELL * *cells.end() as f64);
        let copies = job.copies() as f64;
        let mut states = Vec::with_capacity(schedule.stages().len());
        for stage in schedule.stages() {
            stage.iter().for_each(|&level| clusters.decide(level, graph));
            let width = clusters.width as f64 / copies;
            let untidiness = match job.shape {
                // An exposed vertex has few neighbours to bind it.
                Shape::Cut => 1.4_f64.powi(clusters.exposed),
                // A vertex with two edges decided can also be full.
                _ => (4_f64 / 3.0).powi(clusters.crowded),
            };
            // A symmetric state is settled by one copy of its frontier.
            let linkings = ((clusters.log_states + untidiness.ln()) / copies).exp();
            let ceiling = ceilings.get(clusters.width).copied().unwrap_or(f64::INFINITY);
            // A crowded frontier is a breadth-first one, whose slots are equally high. That prunes
            // the most between two fixed ends, and the least otherwise.
            let blind = if job.shape.ends().len() == 2 { 1 } else { clusters.crowded.max(1) };
            let ceiling = ceiling * f64::from(blind);
            states.push((linkings * shape_factor(&job.shape, width) * sizes).min(ceiling));
        }
        let (peak, total) = (states.iter().copied().fold(1.0, f64::max), states.iter().sum());
        Self { peak, total, shares: states.iter().map(|states| states / total).collect() }
    }
}

/// The states across a long, open board of this width.
pub fn states_across(shape: &Shape, width: usize) -> f64 {
    motzkin_numbers(width)[width] * shape_factor(shape, width as f64)
}

fn motzkin_numbers(up_to: usize) -> Vec<f64> {
    let mut numbers = vec![1.0, 1.0];
    for n in 2..=up_to {
        let (last, before) = (numbers[n - 1], numbers[n - 2]);
        numbers.push(((2 * n + 1) as f64 * last + (3 * n - 3) as f64 * before) / (n + 2) as f64);
    }
    numbers
}

/// How many times the states of a cycle a shape has.
fn shape_factor(shape: &Shape, width: f64) -> f64 {
    // A strand to an end can stand at any slot.
    let one = (width / 3.0).max(2.0);
    match shape {
        // Fitted to boards 8 to 12 wide.
        Shape::Cut => 1.5 * 1.2_f64.powf(width),
        Shape::Path { ends } if ends.len() == 2 => one,
        Shape::Path { .. } => 1.0 + one + one * one / 2.0,
        _ => 1.0,
    }
}

/// By width, a ceiling on the states of routes that are too short to make many arcs.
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
struct Cluster {
    slots: u32,
    cycles: u32,
}

/// A union-find over the decided edges, with running totals.
struct Clusters {
    parents: Vec<u32>,
    clusters: Vec<Cluster>,
    edges_decided: Vec<u32>,
    log_motzkin: Vec<f64>,
    log_states: f64,
    width: usize,
    /// The frontier's vertices with two or more edges decided, and with two or more undecided.
    crowded: i32,
    exposed: i32,
}

impl Clusters {
    fn new(vertices: usize, width: usize) -> Self {
        Self {
            parents: (0..vertices as u32).collect(),
            clusters: vec![Cluster::default(); vertices],
            edges_decided: vec![0; vertices],
            log_motzkin: motzkin_numbers(width).into_iter().map(f64::ln).collect(),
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

    fn update(&mut self, root: usize, change: impl FnOnce(&mut Cluster)) {
        let log_states = |Cluster { slots, cycles }| {
            self.log_motzkin[slots as usize]
                .min(f64::from((slots + cycles).saturating_sub(1)) * LN_2)
        };
        self.log_states -= log_states(self.clusters[root]);
        change(&mut self.clusters[root]);
        self.log_states += log_states(self.clusters[root]);
    }

    fn decide(&mut self, level: Level, graph: &Graph) {
        let degree = |vertex: u32| graph.neighbours(vertex as usize).len();
        for touch in level.touches().filter(|touch| touch.enters) {
            self.clusters[touch.vertex as usize].slots = 1;
            self.width += 1;
            self.exposed += i32::from(degree(touch.vertex) >= 2);
        }
        if let Level::Edge(a, b, _) = level {
            let (kept, other) = (self.root(a.vertex), self.root(b.vertex));
            let mut added = Cluster { slots: 0, cycles: 1 };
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
