//! Tells the solutions of another family apart by their number of steps, up to a limit.

use super::{Family, Level, View};

/// A family whose every yes is a step, and that can tell when a state is far from whole.
pub trait Bounded: Family {
    type Outlook: Sync;

    fn outlook(&self, view: View) -> Self::Outlook;

    /// A lower bound on the steps that a state has still to take.
    fn steps_needed(&self, outlook: &Self::Outlook, state: Self::State) -> u32;
}

#[derive(Clone, Copy)]
pub enum Sizing {
    /// Tallies each number of steps apart, and drops a state as soon as it must pass `max`.
    Apart { max: Option<u32> },
    /// Accepts these numbers of steps. It never looks ahead, so the columns of a strip repeat.
    Within { min: u32, max: Option<u32> },
}

pub struct BySteps<F> {
    pub family: F,
    pub sizing: Sizing,
}

impl<F: Bounded> Family for BySteps<F> {
    type State = (F::State, u32);
    type Rule = (F::Rule, Option<F::Outlook>);

    fn start(&self) -> Self::State {
        (self.family.start(), 0)
    }

    fn rule(&self, level: Level, view: View) -> Self::Rule {
        // The bound is dear, and tells most once a vertex has all its edges decided.
        let worth_a_look = matches!(self.sizing, Sizing::Apart { max: Some(_) })
            && level.touches().any(|touch| touch.leaves);
        (self.family.rule(level, view), worth_a_look.then(|| self.family.outlook(view)))
    }

    #[inline(always)]
    fn step(
        &self,
        (rule, outlook): &Self::Rule,
        (state, steps): Self::State,
        yes: bool,
    ) -> Option<Self::State> {
        let (state, steps) = (self.family.step(rule, state, yes)?, steps + u32::from(yes));
        let needed = outlook.as_ref().map_or(0, |outlook| self.family.steps_needed(outlook, state));
        match self.sizing {
            // Past the lower bound, all numbers of steps are alike.
            Sizing::Within { min, max: None } => Some((state, steps.min(min))),
            Sizing::Apart { max } | Sizing::Within { max, .. } => {
                max.is_none_or(|max| steps + needed <= max).then_some((state, steps))
            }
        }
    }

    #[inline(always)]
    fn gains(&self, (rule, _): &Self::Rule, (state, _): Self::State) -> u8 {
        self.family.gains(rule, state)
    }

    #[inline(always)]
    fn marks(&self, (state, _): Self::State, slots: &[u8]) -> u64 {
        self.family.marks(state, slots)
    }

    fn finish(&self, (state, steps): Self::State) -> Option<usize> {
        self.family.finish(state)?;
        match self.sizing {
            Sizing::Apart { .. } => Some(steps as usize),
            Sizing::Within { min, .. } => (steps >= min).then_some(0),
        }
    }

    fn remap_slots(&self, (state, steps): Self::State, moves: &[(u8, u8)]) -> Self::State {
        (self.family.remap_slots(state, moves), steps)
    }

    fn describe(&self, (state, steps): Self::State, slots: u8) -> String {
        let at_least = matches!(self.sizing, Sizing::Within { min, max: None } if steps == min);
        format!(
            "{}, {steps}{} steps",
            self.family.describe(state, slots),
            if at_least { "+" } else { "" }
        )
    }

    fn key(&self) -> &'static str {
        self.family.key()
    }
}
