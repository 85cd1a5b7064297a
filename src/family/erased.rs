//! Any family behind one type for each size of state, so that an engine is compiled only a few times.
//!
//! Each step is then a call through a pointer. That is for work whose size of code matters more than its speed.

use bytemuck::{cast_slice, cast_slice_mut};

use super::{Family, Level, Packed, View};

/// A [`Family`] whose states are packed at the start of some bytes.
pub trait PackedFamily: Sync {
    fn start(&self, state: &mut [u8]);
    fn rule(&self, level: Level, view: View) -> Box<dyn PackedRule + '_>;
    fn marks(&self, state: &[u8], slots: &[u8]) -> u64;
    fn finish(&self, state: &[u8]) -> Option<usize>;
    fn reseat(&self, state: &mut [u8], moves: &[(u8, u8)]);
    fn describe(&self, state: &[u8], slots: u8) -> String;
    fn key(&self) -> &'static str;
}

pub trait PackedRule: Sync {
    fn step(&self, state: &mut [u8], yes: bool) -> Option<()>;
    fn yes_first(&self, state: &[u8]) -> bool;
    fn gains(&self, state: &[u8]) -> u8;
}

fn unpacked<S: Packed>(bytes: &[u8]) -> S {
    S::unpack(&bytes[..S::BYTES])
}

fn pack<S: Packed>(state: S, bytes: &mut [u8]) {
    state.pack(&mut bytes[..S::BYTES]);
}

impl<F: Family> PackedFamily for &F {
    fn start(&self, state: &mut [u8]) {
        pack(F::start(self), state);
    }

    fn rule(&self, level: Level, view: View) -> Box<dyn PackedRule + '_> {
        Box::new((*self, F::rule(self, level, view)))
    }

    fn marks(&self, state: &[u8], slots: &[u8]) -> u64 {
        F::marks(self, unpacked(state), slots)
    }

    fn finish(&self, state: &[u8]) -> Option<usize> {
        F::finish(self, unpacked(state))
    }

    fn reseat(&self, state: &mut [u8], moves: &[(u8, u8)]) {
        pack(F::remap_slots(self, unpacked(state), moves), state);
    }

    fn describe(&self, state: &[u8], slots: u8) -> String {
        F::describe(self, unpacked(state), slots)
    }

    fn key(&self) -> &'static str {
        F::key(self)
    }
}

impl<F: Family> PackedRule for (&F, F::Rule) {
    fn step(&self, state: &mut [u8], yes: bool) -> Option<()> {
        self.0.step(&self.1, unpacked(state), yes).map(|next| pack(next, state))
    }

    fn yes_first(&self, state: &[u8]) -> bool {
        self.0.yes_first(&self.1, unpacked(state))
    }

    fn gains(&self, state: &[u8]) -> u8 {
        self.0.gains(&self.1, unpacked(state))
    }
}

/// For engines only: a family that wraps another needs more of it.
pub struct Erased<'a, const WORDS: usize>(pub &'a dyn PackedFamily);

impl<'a, const WORDS: usize> Family for Erased<'a, WORDS> {
    type State = [u64; WORDS];
    type Rule = Box<dyn PackedRule + 'a>;

    fn start(&self) -> Self::State {
        let mut state = [0; WORDS];
        self.0.start(cast_slice_mut(&mut state));
        state
    }

    fn rule(&self, level: Level, view: View) -> Self::Rule {
        self.0.rule(level, view)
    }

    fn step(&self, rule: &Self::Rule, mut state: Self::State, yes: bool) -> Option<Self::State> {
        rule.step(cast_slice_mut(&mut state), yes).map(|()| state)
    }

    fn yes_first(&self, rule: &Self::Rule, state: Self::State) -> bool {
        rule.yes_first(cast_slice(&state))
    }

    fn gains(&self, rule: &Self::Rule, state: Self::State) -> u8 {
        rule.gains(cast_slice(&state))
    }

    fn marks(&self, state: Self::State, slots: &[u8]) -> u64 {
        self.0.marks(cast_slice(&state), slots)
    }

    fn finish(&self, state: Self::State) -> Option<usize> {
        self.0.finish(cast_slice(&state))
    }

    fn remap_slots(&self, mut state: Self::State, moves: &[(u8, u8)]) -> Self::State {
        self.0.reseat(cast_slice_mut(&mut state), moves);
        state
    }

    fn describe(&self, state: Self::State, slots: u8) -> String {
        self.0.describe(cast_slice(&state), slots)
    }

    fn key(&self) -> &'static str {
        self.0.key()
    }
}
