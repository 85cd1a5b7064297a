//! Any family's states behind one type, many at a time.
//!
//! Only the short loops here are compiled for each family and packing. An engine calls one through a
//! pointer for a whole batch, and sees a state as some words.

use super::States;
use super::level::{Level, Tie, View};
use super::slots::Packed;

/// Where a state of a batch has come from.
#[derive(Clone, Copy, Default)]
pub struct Tag {
    /// Its ancestor among the states that the batch was loaded with.
    pub origin: u8,
    /// Its last few choices of yes or no, the latest lowest.
    pub history: u8,
    /// Twice the place of its parent before the last level, and 1 more if it said yes. After a level
    /// with many values, which is a stage by itself, it is the value.
    choice: u16,
}

/// The most that a level can have.
pub const MAX_VALUES: usize = u16::MAX as usize;

impl Tag {
    pub fn with_value(self, value: usize) -> Self {
        Self { choice: value as u16, history: self.history << 1 | value as u8 & 1, ..self }
    }

    pub fn value(self) -> u16 {
        self.choice
    }

    pub fn parent(self) -> usize {
        usize::from(self.choice >> 1)
    }

    pub fn said_yes(self) -> bool {
        self.choice & 1 == 1
    }
}

/// Some states, side by side. The first words of each are the family's.
#[derive(Default)]
pub struct Batch {
    /// The words of one state.
    pub stride: usize,
    pub len: usize,
    /// They only grow, so what lies past `len` states is stale.
    pub words: Vec<u64>,
    pub tags: Vec<Tag>,
}

impl Batch {
    pub fn load(&mut self, states: &[u64], stride: usize) {
        self.resize(states.len() / stride, stride);
        self.words[..states.len()].copy_from_slice(states);
        let origins = &mut self.tags[..self.len].iter_mut().zip(0..=u8::MAX);
        assert_eq!(origins.map(|(tag, origin)| tag.origin = origin).count(), self.len);
    }

    pub fn resize(&mut self, len: usize, stride: usize) {
        (self.len, self.stride) = (len, stride);
        self.words.resize(self.words.len().max(len * stride), 0);
        self.tags.resize(self.tags.len().max(len), Tag::default());
    }

    /// Puts the yes before the no, where a parent that `is_picked` has both successors.
    pub fn swap_siblings(&mut self, is_picked: impl Fn(usize) -> bool) {
        for at in 1..self.len {
            if self.tags[at - 1].parent() == self.tags[at].parent()
                && is_picked(self.tags[at].parent())
            {
                self.tags.swap(at - 1, at);
                self.words[(at - 1) * self.stride..(at + 1) * self.stride].rotate_left(self.stride);
            }
        }
    }

    pub fn states(&self) -> &[u64] {
        &self.words[..self.len * self.stride]
    }

    pub fn tags(&self) -> &[Tag] {
        &self.tags[..self.len]
    }
}

/// What a yes would mean in one state. See the methods of [`States`] with these names.
#[derive(Clone, Copy, Default)]
pub struct Effect {
    pub gains: u8,
    pub closes_loop: bool,
    pub yes_first: bool,
}

/// [`States`], whichever they are.
pub trait BatchStates: Sync {
    /// Of one state.
    fn words(&self) -> usize;
    fn rule(&self, level: Level, view: View) -> Box<dyn BatchRule + '_>;
    fn accepts(&self, state: &[u64]) -> bool;
    fn key(&self, state: &[u64]) -> usize;
    fn shard_keys(&self, states: &[u64], stride: usize, slots: &[u8]) -> Vec<u64>;
    fn remap_slots(&self, state: &mut [u64], moves: &[(u8, u8)]);
    fn describe(&self, state: &[u64], slots: u8) -> String;
    fn legend(&self) -> &'static str;
}

/// One level of a family.
pub trait BatchRule: Sync {
    /// Fills `to` with the successors of each state in turn, no before yes, as far as its last
    /// choice and the tie allow. It writes only the family's words.
    fn branch(&self, from: &Batch, tie: Tie, to: &mut Batch);
    /// These replace the contents of the vector, by an item for each state.
    fn effects(&self, batch: &Batch, effects: &mut Vec<Effect>);
    fn steps_needed(&self, batch: &Batch, steps: &mut Vec<u32>);
}

impl<F: States> BatchStates for F {
    fn words(&self) -> usize {
        F::State::WORDS
    }

    fn rule(&self, level: Level, view: View) -> Box<dyn BatchRule + '_> {
        Box::new((self, F::rule(self, level, view)))
    }

    fn accepts(&self, state: &[u64]) -> bool {
        F::accepts(self, Packed::read(state))
    }

    fn key(&self, state: &[u64]) -> usize {
        F::key(self, Packed::read(state))
    }

    fn shard_keys(&self, states: &[u64], stride: usize, slots: &[u8]) -> Vec<u64> {
        states.chunks(stride).map(|state| self.shard_key(Packed::read(state), slots)).collect()
    }

    fn remap_slots(&self, state: &mut [u64], moves: &[(u8, u8)]) {
        F::remap_slots(self, Packed::read(state), moves).write(state);
    }

    fn describe(&self, state: &[u64], slots: u8) -> String {
        F::describe(self, Packed::read(state), slots)
    }

    fn legend(&self) -> &'static str {
        F::LEGEND
    }
}

/// Gives the number of successors. As arguments, the slices are known not to overlap the rule.
fn branch<F: States>(
    family: &F,
    rule: &F::Rule,
    from: &Batch,
    tie: Tie,
    words: &mut [u64],
    tags: &mut [Tag],
) -> usize {
    let (stride, mut len, allowed) = (from.stride, 0, tie.allowed());
    for (at, (&tag @ Tag { origin, history, .. }, state)) in
        from.tags().iter().zip(from.words.chunks_exact(stride)).enumerate()
    {
        let (state, choice) = (Packed::read(state), 2 * at as u16);
        let ([may_refuse, may_take], history) =
            (allowed[usize::from(tag.said_yes())], history << 1);
        if may_refuse && let Some(next) = step(family, rule, state, false) {
            next.write(&mut words[len * stride..]);
            (tags[len], len) = (Tag { origin, history, choice }, len + 1);
        }
        if may_take && let Some(next) = step(family, rule, state, true) {
            next.write(&mut words[len * stride..]);
            (tags[len], len) = (Tag { origin, history: history + 1, choice: choice + 1 }, len + 1);
        }
    }
    len
}

/// A long state gains little by having its step inlined for each choice, and takes long to compile.
#[inline(always)]
fn step<F: States>(family: &F, rule: &F::Rule, state: F::State, yes: bool) -> Option<F::State> {
    #[inline(never)]
    fn apart<F: States>(own: &F, rule: &F::Rule, state: F::State, yes: bool) -> Option<F::State> {
        own.step(rule, state, yes)
    }
    if const { F::State::WORDS > 3 } {
        apart(family, rule, state, yes)
    } else {
        family.step(rule, state, yes)
    }
}

impl<F: States> BatchRule for (&F, F::Rule) {
    fn branch(&self, from: &Batch, tie: Tie, to: &mut Batch) {
        assert!(from.len <= 1 << 15, "a tag has room for a parent");
        to.resize(2 * from.len, from.stride);
        to.len = branch(self.0, &self.1, from, tie, &mut to.words, &mut to.tags);
    }

    fn effects(&self, batch: &Batch, effects: &mut Vec<Effect>) {
        let (family, rule) = self;
        effects.resize(batch.len, Effect::default());
        for (effect, state) in effects.iter_mut().zip(batch.words.chunks(batch.stride)) {
            let state = Packed::read(state);
            effect.gains = family.gains(rule, state);
            effect.closes_loop = family.closes_loop(rule, state);
            effect.yes_first = family.yes_first(rule, state);
        }
    }

    fn steps_needed(&self, batch: &Batch, steps: &mut Vec<u32>) {
        steps.resize(batch.len, 0);
        for (steps, state) in steps.iter_mut().zip(batch.words.chunks(batch.stride)) {
            *steps = self.0.steps_needed(&self.1, Packed::read(state));
        }
    }
}
