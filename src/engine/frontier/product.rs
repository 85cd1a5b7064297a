//! The product of a family, its rules, its sets and the bounds on its sizes. A state is the family's words,
//! then those of the automata, one for the node of each set, and one for the counters. A choice is made only if all allow it.

use super::FrontierPlan;
use super::automata::{Automata, Pending, Step};
use super::counters::Counters;
use crate::base::Result;
use crate::model::Zdd;
use crate::problem::{Batch, BatchRule, BatchStates, Effect, Filter, Level, Tie, View};

/// States go through a stage this many at a time: their successors stay in the nearest cache.
pub const BATCH: usize = 256;

pub struct Product<'a> {
    pub family: Box<dyn BatchStates + 'a>,
    pub automata: Option<&'a Automata>,
    /// Each with its word.
    filters: Vec<(&'a Filter, usize)>,
    counters: Option<Counters>,
    pub start: Vec<u64>,
}

impl<'a> Product<'a> {
    pub fn new(
        family: Box<dyn BatchStates + 'a>,
        automata: Option<&'a Automata>,
        filters: &'a [Filter],
        counters: Option<Counters>,
    ) -> Self {
        let mut start = vec![0; family.words() + automata.map_or(0, |own| own.words)];
        let filters = Vec::from_iter(filters.iter().zip(start.len()..));
        start.extend(filters.iter().map(|own| u64::from(own.0.members.zdd.root)));
        start.extend((counters.is_some() || start.is_empty()).then_some(0));
        Self { family, automata, filters, counters, start }
    }

    /// The words of a state.
    pub fn stride(&self) -> usize {
        self.start.len()
    }

    /// What a checkpoint holds of them.
    pub fn stored_bytes(&self) -> usize {
        8 * self.stride() - self.counters.as_ref().map_or(0, |counters| 8 - counters.bytes)
    }

    /// For a state after the last level: the key that its solutions are tallied under, or `None`
    /// if they are none.
    pub fn finish(&self, state: &[u64]) -> Result<Option<i64>> {
        let size = self.counters.as_ref().map_or(Some(0), |own| own.finish(state[state.len() - 1]));
        let passes = |&(Filter { members, is_within }, word): &(&Filter, usize)| {
            (members.zdd.skip_to(state[word] as u32, u32::MAX) == Zdd::EMPTY_SET) == *is_within
        };
        let is_whole = self.family.accepts(state) && self.filters.iter().all(passes);
        let Some(size) = size.filter(|_| is_whole) else { return Ok(None) };
        let size = size + self.family.key(state);
        let Some(automata) = self.automata else { return Ok(Some(size as i64)) };
        let key = automata.finish(&state[self.family.words()..])?;
        Ok(key.map(|key| if automata.model().key.is_some() { key } else { size as i64 }))
    }

    /// In each state, moves the nodes of some automata to the fields of others.
    pub fn move_fields(&self, states: &mut [u64], [from, to]: [&[Pending]; 2]) {
        let mut nodes = vec![0; from.len()];
        for state in states.chunks_mut(self.stride()) {
            let words = &mut state[self.family.words()..];
            for (node, own) in nodes.iter_mut().zip(from) {
                *node = own.field.of(words);
                own.field.put(words, 0);
            }
            nodes.iter().zip(to).for_each(|(&node, own)| own.field.put(words, node));
        }
    }

    /// How to read what `describe` writes.
    pub fn legend(&self) -> String {
        let rules = "A number for each rule that is partly checked tells what it still allows, and a tally\n\
                     is a total so far.";
        let parts = [self.family.legend(), if self.automata.is_some() { rules } else { "" }];
        parts.join("\n").trim().into()
    }

    /// `pending` are the automata's, if there are any.
    pub fn describe(&self, state: &[u64], slots: u8, pending: &[Pending]) -> String {
        let rules = self.automata.map(|own| own.describe(&state[self.family.words()..], pending));
        let sizes = self.counters.as_ref().map(|own| own.describe(state[state.len() - 1]));
        let own = format!("{} {}", self.family.describe(state, slots), rules.unwrap_or_default());
        own.trim().to_owned() + &sizes.unwrap_or_default()
    }
}

/// One level of a product.
pub struct Rule<'a> {
    family: Box<dyn BatchRule + 'a>,
    /// With the first of their words, unless they make the choice.
    automata: Option<(Box<Step<'a>>, Option<usize>)>,
    counters: Option<&'a Counters>,
    filters: &'a [(&'a Filter, usize)],
    /// What it decides, as the sets number it.
    variable: Option<u32>,
    level: Level,
    pub tie: Tie,
}

/// A batch of states, and the room to take it through a level.
#[derive(Default)]
pub struct Workspace {
    pub batch: Batch,
    spare: Batch,
    effects: Vec<Effect>,
    steps_needed: Vec<u32>,
}

impl Rule<'_> {
    /// For each state of the batch.
    pub fn effects(&self, work: &Workspace, effects: &mut Vec<Effect>) {
        self.family.effects(&work.batch, effects);
    }

    /// Replaces each state of the batch by its successors.
    pub fn apply(&self, Workspace { batch, spare, effects, steps_needed }: &mut Workspace) {
        match &self.automata {
            Some((step, None)) => step.branch(batch, spare),
            _ => self.family.branch(batch, self.tie, spare),
        }
        std::mem::swap(batch, spare);
        if let Some((step, Some(first))) = &self.automata {
            step.follow(spare, batch, *first);
        }
        if !self.filters.is_empty() {
            self.filter(spare, batch);
        }
        let (Some(counters), stride) = (self.counters, batch.stride) else { return };
        let [needs_effects, looks_ahead] = counters.needs();
        if needs_effects {
            self.family.effects(spare, effects);
        }
        if looks_ahead {
            self.family.steps_needed(batch, steps_needed);
        }
        let mut kept = 0;
        for at in 0..batch.len {
            let tag = batch.tags[at];
            let yes =
                tag.said_yes().then(|| effects.get(tag.parent()).copied().unwrap_or_default());
            let (word, needed) =
                (spare.words[(tag.parent() + 1) * stride - 1], steps_needed.get(at));
            let Some(word) = counters.step(word, &self.level, yes, *needed.unwrap_or(&0)) else {
                continue;
            };
            (0..stride - 1)
                .for_each(|own| batch.words[kept * stride + own] = batch.words[at * stride + own]);
            (batch.words[(kept + 1) * stride - 1], batch.tags[kept]) = (word, tag);
            kept += 1;
        }
        batch.len = kept;
    }

    /// Moves each successor on in every set, and drops those that have left one which they must be in.
    fn filter(&self, parents: &Batch, batch: &mut Batch) {
        let (stride, has_values) = (batch.stride, matches!(self.automata, Some((_, None))));
        let mut kept = 0;
        for at in 0..batch.len {
            let tag = batch.tags[at];
            let parent = if has_values { tag.origin.into() } else { tag.parent() };
            batch.words.copy_within(at * stride..(at + 1) * stride, kept * stride);
            let mut is_live = true;
            for &(Filter { members, is_within }, word) in self.filters {
                let node = parents.words[parent * stride + word] as u32;
                let node = self
                    .variable
                    .map_or(node, |own| members.zdd.after(node, own, tag.history & 1 == 1));
                batch.words[kept * stride + word] = node.into();
                is_live &= !is_within || node != Zdd::NONE;
            }
            batch.tags[kept] = tag;
            kept += usize::from(is_live);
        }
        batch.len = kept;
    }
}

/// Follows which vertex is in which slot as the levels go by.
pub struct Frontier<'a> {
    vertices: Vec<u32>,
    entered: Vec<bool>,
    /// A bit for each slot that holds a vertex.
    pub taken: u128,
    pub level: usize,
    ties: &'a [Tie],
}

impl<'a> Frontier<'a> {
    pub fn new(FrontierPlan { schedule, graph, .. }: &'a FrontierPlan) -> Self {
        let first = schedule.levels.first().and_then(|level| level.entering()).unwrap_or(0);
        let (vertices, entered) =
            (vec![first as u32; schedule.width], vec![false; graph.needs.len()]);
        Self { vertices, entered, taken: 0, level: 0, ties: &schedule.ties }
    }

    /// Moves past some levels, and gives their rules.
    pub fn rules<'p>(&mut self, product: &'p Product, levels: &[Level]) -> Vec<Rule<'p>> {
        let rule = |&level: &Level| {
            for touch in level.touches() {
                self.vertices[usize::from(touch.slot)] = touch.vertex;
                self.entered[touch.vertex as usize] = true;
                self.taken =
                    self.taken & !(1 << touch.slot) | u128::from(!touch.leaves) << touch.slot;
            }
            let view = View { vertices: &self.vertices, entered: &self.entered, level: self.level };
            let (family, tie) = (product.family.rule(level, view), self.ties[self.level]);
            let filters = &product.filters[..];
            let variable =
                filters.first().and_then(|own| own.0.members.universe.variable(level.part()));
            let step = |own: &'p Automata| {
                (Step::new(own, self.level).into(), (!own.choose).then(|| product.family.words()))
            };
            let automata = product.automata.map(step);
            self.level += 1;
            Rule {
                family,
                automata,
                counters: product.counters.as_ref(),
                filters,
                variable,
                level,
                tie,
            }
        };
        levels.iter().map(rule).collect()
    }

    /// Its vertices, each with its slot.
    pub fn vertices(&self) -> impl Iterator<Item = (usize, u8)> {
        let all = self.vertices.iter().map(|&vertex| vertex as usize).zip(0..);
        all.filter(|(_, slot)| self.taken >> slot & 1 == 1)
    }
}
