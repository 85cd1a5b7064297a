//! The automata of a job's rules, as part of a state.
//!
//! An automaton has a bit field for its node from its first variable to its last, and a total has one
//! throughout. A variable is a level of the sweep.

mod step;

pub use step::Step;

use crate::base::{Arrange, Result, over_limit};
use crate::problem::{BitField, BitLayout, Compiled, Job, Level, Part, Rules};
use crate::rule::{Constraint, Layer, Model};

/// Of a state.
const MAX_WORDS: usize = 1 << 10;

#[derive(Debug)]
pub struct Automata {
    pub compiled: Compiled,
    /// Whether they make the choices, which may be among many values, and the family none.
    pub choose: bool,
    pub words: usize,
    /// By constraint, and by total.
    fields: Vec<BitField>,
    pub tallies: Vec<BitField>,
    /// By level: the constraints that read it, each with its layer.
    reads: Vec<Vec<[u32; 2]>>,
    /// By level: for each total that it feeds, the most that later levels can add.
    to_come: Vec<Vec<(usize, u64)>>,
}

/// A constraint that has read some of its variables, and has more to read.
#[derive(Clone, Copy)]
pub struct Pending {
    pub field: BitField,
    /// Its automaton, and the layer that it has reached.
    pub place: [u32; 2],
    /// The level that it read last, and the one that it reads next.
    pub last: u32,
    pub next: u32,
}

impl Automata {
    /// Compiling may take so many steps.
    pub fn new(rules: &Rules, job: &Job, levels: &[Level], steps: u64) -> Result<Self> {
        let mut turns = vec![None; job.grid.sites.len()];
        (0..).zip(levels).for_each(|(at, level)| {
            level.entering().into_iter().for_each(|cell| turns[cell] = Some(at))
        });
        let parts: Vec<Part> = levels.iter().map(|level| level.part()).collect();
        let compiled = rules.compile(job, &parts, &turns, steps)?;
        let model = &compiled.model;
        let mut reads = vec![Vec::new(); levels.len()];
        for (at, constraint) in (0..).zip(&model.constraints) {
            (0..)
                .zip(&constraint.variables)
                .for_each(|(layer, &level)| reads[level as usize].push([at, layer]));
        }
        let mut layout = BitLayout::default();
        let tallies = model.totals.iter().map(|total| layout.field(total.greatest())).collect();
        let widths: Vec<usize> = model.automata.iter().map(|automaton| automaton.width()).collect();
        let mut fields = vec![BitField::default(); model.constraints.len()];
        let mut left: Vec<u64> = model.totals.iter().map(|total| total.most).collect();
        let mut to_come = vec![Vec::new(); levels.len()];
        for (reads, to_come) in reads.iter().zip(&mut to_come) {
            for &[at, layer] in reads {
                let constraint = &model.constraints[at as usize];
                if layer == 0 {
                    fields[at as usize] =
                        layout.field(widths[constraint.automaton as usize] as u64 - 1);
                }
                if let Some((total, extra)) = constraint.feeds {
                    let most = |layer: u32| {
                        model
                            .automaton(constraint)
                            .layers
                            .get(layer as usize)
                            .map_or(0, |own| own.most + extra)
                    };
                    left[total] = left[total].saturating_sub(most(layer) - most(layer + 1));
                    to_come.retain(|own: &(usize, u64)| own.0 != total);
                    to_come.push((total, left[total]));
                }
            }
            let is_last = |read: &&[u32; 2]| {
                read[1] as usize + 1 == model.constraints[read[0] as usize].variables.len()
            };
            reads.iter().filter(is_last).for_each(|read| layout.release(fields[read[0] as usize]));
            if layout.words() > MAX_WORDS {
                return Err(over_limit!(
                    "the board is too wide: its rules need a state past the limit of {} bits",
                    "ask about a narrower board",
                    MAX_WORDS * 64
                ));
            }
        }
        let (choose, words) = (job.shape.is_chosen_by_rules(), layout.words().max(1));
        Ok(Self { compiled, choose, words, fields, tallies, reads, to_come })
    }

    pub fn model(&self) -> &Model {
        &self.compiled.model
    }

    fn read(&self, [at, layer]: [u32; 2]) -> (&Constraint, &Layer) {
        let constraint = &self.model().constraints[at as usize];
        (constraint, &self.model().automaton(constraint).layers[layer as usize])
    }

    /// Those before a level, in an order that is the same in each plain column of a strip.
    pub fn pending(&self, level: usize) -> Vec<Pending> {
        let is_pending = |(own, _): &(&Constraint, _)| {
            (own.variables[0] as usize + 1..=own.variables[own.variables.len() - 1] as usize)
                .contains(&level)
        };
        let mut found: Vec<_> =
            self.model().constraints.iter().zip(&self.fields).filter(is_pending).collect();
        found.arrange_by_key(|(own, _)| (&own.variables, own.automaton, own.feeds));
        let pending = |(own, &field): (&Constraint, &BitField)| {
            let layer = own.variables.partition_point(|&read| (read as usize) < level);
            Pending {
                field,
                place: [own.automaton, layer as u32],
                last: own.variables[layer - 1],
                next: own.variables[layer],
            }
        };
        found.into_iter().map(pending).collect()
    }

    /// See [`Model::finish`].
    pub fn finish(&self, words: &[u64]) -> Result<Option<i64>> {
        self.model().finish(&|total| self.tallies[total].of(words))
    }

    /// The field of the total that is a weight, which each stage of a diagram empties.
    pub fn weight(&self) -> Option<BitField> {
        self.model()
            .totals
            .iter()
            .position(|total| total.is_weight)
            .map(|total| self.tallies[total])
    }

    /// After each level: the logarithm of a bound on the states.
    pub fn log_bounds(&self) -> Vec<f64> {
        let (model, levels) = (self.model(), self.reads.len());
        // A state is no more than the nodes say, nor than the variables that are still needed.
        let (mut by_nodes, mut by_values) = (vec![0.0; levels + 1], vec![0.0; levels + 1]);
        let mut needed_until: Vec<u32> = (0..levels as u32).collect();
        for constraint in &model.constraints {
            let layers = model.automaton(constraint).layers[1..].iter();
            for (layer, &[from, to]) in layers.zip(constraint.variables.array_windows()) {
                let nodes = (layer.nodes() as f64).ln();
                (by_nodes[from as usize], by_nodes[to as usize]) =
                    (by_nodes[from as usize] + nodes, by_nodes[to as usize] - nodes);
                needed_until[from as usize] = constraint
                    .variables
                    .iter()
                    .copied()
                    .next_back()
                    .unwrap_or(0)
                    .max(needed_until[from as usize]);
            }
        }
        for (level, &until) in needed_until.iter().enumerate() {
            by_values[level] += (self.compiled.values[level] as f64).ln();
            by_values[until as usize] -= (self.compiled.values[level] as f64).ln();
        }
        let (mut sums, mut tallies) = ([0.0; 2], vec![0.0; model.totals.len()]);
        let bound = |level: usize| {
            sums = [sums[0] + by_nodes[level], sums[1] + by_values[level]];
            for &(number, to_come) in &self.to_come[level] {
                let total = &model.totals[number];
                let so_far = if total.most == u64::MAX {
                    u64::MAX
                } else {
                    (total.most - to_come).saturating_add(1)
                };
                let tallied = so_far
                    .min(total.greatest())
                    .saturating_sub(total.wanted.start().saturating_sub(to_come));
                tallies[number] = if total.is_weight { 0.0 } else { (tallied as f64).ln_1p() };
            }
            sums[0].min(sums[1]).max(0.0) + tallies.iter().sum::<f64>()
        };
        (0..levels).map(bound).collect()
    }

    /// How many times as long as a route's their share of a step takes.
    pub fn pace(&self) -> f64 {
        let is_slow = |read: &&[u32; 2]| self.fields[read[0] as usize].bits().1.count_ones() > 1;
        let work = |(reads, values): (&Vec<[u32; 2]>, &usize)| {
            values * (self.words + 2 * reads.iter().filter(is_slow).count())
        };
        self.reads.iter().zip(&self.compiled.values).map(work).sum::<usize>() as f64
            / (25 * self.reads.len().max(1)) as f64
    }

    /// A number for each automaton that is pending before a level, and then the tallies.
    pub fn describe(&self, words: &[u64], pending: &[Pending]) -> String {
        let nodes: Vec<String> =
            pending.iter().map(|own| own.field.of(words).to_string()).collect();
        let joint = if nodes.iter().all(|node| node.len() == 1) { "" } else { " " };
        let tallies = self.tallies.iter().map(|field| format!(", tally {}", field.of(words)));
        nodes.join(joint) + &tallies.collect::<String>()
    }
}
