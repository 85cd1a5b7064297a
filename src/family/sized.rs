//! Tells the solutions of another family apart by their number of steps, up to a limit.

use super::{Family, Level, View};

/// A family whose every yes is a step, and that can tell when a state is far from whole.
pub trait Bounded: Family {
    type Outlook;

    fn outlook(&self, view: View) -> Self::Outlook;

    /// A lower bound on the steps that a state has still to take.
    fn steps_needed(&self, outlook: &Self::Outlook, state: Self::State) -> u32;
}

pub struct BySteps<F> {
    pub family: F,
    pub max_steps: Option<u32>,
}

impl<F: Bounded> Family for BySteps<F> {
    type State = (F::State, u32);
    type Rule = (F::Rule, Option<F::Outlook>);

    fn start(&self) -> Self::State {
        (self.family.start(), 0)
    }

    fn rule(&self, level: Level, view: View) -> Self::Rule {
        // The bound is dear, and tells most once a vertex has all its edges decided.
        let worth_a_look = self.max_steps.is_some() && level.touches().any(|touch| touch.leaves);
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
        self.max_steps.is_none_or(|max| steps + needed <= max).then_some((state, steps))
    }

    fn finish(&self, (state, steps): Self::State) -> Option<usize> {
        self.family.finish(state).map(|_| steps as usize)
    }
}
