//! Cuts into two pieces of bounded weight: a cut, with the weight of its second side so far.

use super::Cut;
use crate::problem::{Districts, Level, Slots, States, SweepSpec, View};

pub struct Halves<'a, S> {
    cut: Cut<S>,
    districts: &'a Districts,
    /// By level: the weight of all that has entered.
    entered: Vec<u64>,
    /// The two bounds add up to the whole weight.
    min: u64,
    max: u64,
}

impl<'a, S: Slots> Halves<'a, S> {
    pub fn new(districts: &'a Districts, sweep: SweepSpec) -> Option<Self> {
        let cut = Cut::new(sweep)?;
        let entered = sweep.levels.iter().scan(0, |sum, level| {
            *sum += level.entering().map_or(0, |vertex| districts.weight(vertex));
            Some(*sum)
        });
        let (min, max) = districts.possible_sizes(&sweep.job.grid).into_inner();
        Some(Self { cut, districts, entered: entered.collect(), min, max })
    }
}

impl<S: Slots> States for Halves<'_, S> {
    type State = (S, u64);
    /// With the weight that enters, and all that has.
    type Rule = (Level, u64, u64);

    const LEGEND: &'static str = Cut::<S>::LEGEND;

    fn rule(&self, level: Level, view: View) -> Self::Rule {
        let weight = level.entering().map_or(0, |vertex| self.districts.weight(vertex));
        (level, weight, self.entered[view.level])
    }

    #[inline(always)]
    fn step(
        &self,
        (level, weight, entered): &Self::Rule,
        (state, second): Self::State,
        yes: bool,
    ) -> Option<Self::State> {
        let second = second + weight * u64::from(self.cut.yes_first(level, state) ^ yes);
        let sides = [entered - second, second];
        (sides[0].max(sides[1]) <= self.max).then_some(())?;
        let state = self.cut.step(level, state, yes)?;
        let is_short =
            |side: u8| Cut::is_complete(state, side) && sides[usize::from(side)] < self.min;
        (!is_short(0) && !is_short(1)).then_some((state, second))
    }

    #[inline(always)]
    fn yes_first(&self, (level, ..): &Self::Rule, (state, _): Self::State) -> bool {
        self.cut.yes_first(level, state)
    }

    #[inline(always)]
    fn gains(&self, _: &Self::Rule, _: Self::State) -> u8 {
        0
    }

    #[inline(always)]
    fn shard_key(&self, (state, _): Self::State, slots: &[u8]) -> u64 {
        self.cut.shard_key(state, slots)
    }

    fn accepts(&self, (state, _): Self::State) -> bool {
        self.cut.accepts(state)
    }

    fn remap_slots(&self, (state, second): Self::State, moves: &[(u8, u8)]) -> Self::State {
        (self.cut.remap_slots(state, moves), second)
    }

    fn describe(&self, (state, second): Self::State, slots: u8) -> String {
        format!("{} B={second}", self.cut.describe(state, slots))
    }
}
