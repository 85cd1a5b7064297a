//! Finds the solutions of any family one by one, depth first, without holding any layer.
//!
//! It remembers the states that led nowhere, so it meets no more than a sweep would.

use std::cell::RefCell;

use hashbrown::HashSet;

use super::run::Seats;
use super::{FrontierPlan, WithFamily};
use crate::engine::{Effort, Searching};
use crate::family::Family;

/// A state takes about as long as so many looks at a cell.
const STEPS_PER_STATE: usize = 25;
/// Past this, the dead ends are forgotten.
const MAX_BYTES: usize = 64 << 20;

struct Walk<'a> {
    plan: &'a FrontierPlan,
    after: Option<&'a [bool]>,
    effort: RefCell<&'a mut Effort>,
}

impl FrontierPlan {
    /// The choice at each level of the solution that is listed next after one, or first of all.
    /// The job has no symmetry, and no bound on a route's size.
    pub fn walk(
        &self,
        after: Option<&[bool]>,
        effort: &mut Effort,
    ) -> Searching<Option<Vec<bool>>> {
        self.with_family(None, &Walk { plan: self, after, effort: effort.into() })
    }
}

impl WithFamily for Walk<'_> {
    type Output = Searching<Option<Vec<bool>>>;

    fn with<F: Family>(&self, family: &F) -> Self::Output {
        let rules = Seats::new(self.plan).rules(family, &self.plan.schedule.levels);
        // The states so far, each with the choice that was made there.
        let (mut trail, mut state) = (Vec::new(), Some(family.start()));
        let step = |level: usize, state, yes| family.step(&rules[level].rule, state, yes);
        for (level, &yes) in self.after.unwrap_or_default().iter().enumerate() {
            trail.extend(state.map(|state| (state, yes)));
            state = state.and_then(|state| step(level, state, yes));
        }
        state = state.filter(|_| self.after.is_none());
        // The states on so much of the trail have led to a solution.
        let (mut fruitful, mut dead) = (trail.len(), HashSet::new());
        loop {
            self.effort.borrow_mut().spend(STEPS_PER_STATE)?;
            let level = trail.len();
            let (from, yes) = match state.filter(|&state| !dead.contains(&(level, state))) {
                Some(state) if level < rules.len() => {
                    (state, family.yes_first(&rules[level].rule, state))
                }
                Some(state) if family.finish(state).is_some() => {
                    return Ok(Some(trail.into_iter().map(|(_, yes)| yes).collect()));
                }
                _ => loop {
                    let Some((state, yes)) = trail.pop() else { return Ok(None) };
                    if yes == family.yes_first(&rules[trail.len()].rule, state) {
                        break (state, !yes);
                    } else if trail.len() < fruitful {
                        fruitful = trail.len();
                    } else if dead.insert((trail.len(), state))
                        && dead.len() * size_of::<(usize, F::State)>() > MAX_BYTES
                    {
                        dead.clear();
                    }
                },
            };
            state = step(trail.len(), from, yes);
            trail.push((from, yes));
        }
    }
}
