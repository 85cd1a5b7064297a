//! Finds the solutions of any family one by one, depth first, without holding any layer.
//!
//! It remembers the states that led nowhere, so it meets no more than a sweep would.

use hashbrown::HashSet;

use super::FrontierPlan;
use super::product::{Frontier, Workspace};
use crate::engine::search::{Effort, Searching, Stop};
use crate::problem::{Form, Problem, Tag, Tie};

/// A state takes about as long as so many looks at a cell.
const STEPS_PER_STATE: usize = 25;
/// Past this, the dead ends are forgotten.
const MAX_BYTES: usize = 64 << 20;

impl FrontierPlan {
    /// The choice at each level of the solution that is listed next after one, or first of all.
    /// The job has no symmetry.
    pub fn walk(&self, after: Option<&[u16]>, effort: &mut Effort) -> Searching<Option<Vec<u16>>> {
        let product = self.bounded();
        let rules = Frontier::new(self).rules(&product, &self.schedule.levels);
        let (mut work, mut effects, stride) = (Workspace::default(), Vec::new(), product.stride());
        let has_values = self.job.shape.is_chosen_by_rules();
        // For each level so far: its state with the level after it, and the choice that is being tried
        // with how many come before it.
        let (mut states, mut trail) =
            ([&product.start[..], &[0]].concat(), Vec::<(u16, usize)>::new());
        // The states on so much of the trail have led to a solution.
        let (mut retraced, mut fruitful) =
            (after.unwrap_or_default().iter(), after.map(<[u16]>::len));
        let (mut dead, mut tried) = (HashSet::<Box<[u64]>>::new(), 0);
        let most_dead = MAX_BYTES / ((stride + 5) * size_of::<u64>());
        loop {
            let (level, state) = (trail.len(), &states[states.len() - stride - 1..]);
            let given = retraced.next().copied();
            effort.spend(if given.is_some() { 0 } else { STEPS_PER_STATE + stride })?;
            let is_new_end = level == rules.len() && fruitful != Some(level);
            if is_new_end && product.finish(&state[..stride]).map_err(Stop::Failed)?.is_some() {
                return Ok(Some(trail.into_iter().map(|(choice, _)| choice).collect()));
            }
            let before = trail.last().map_or(0, |own| own.0);
            if level < rules.len() && (tried > 0 || !dead.contains(state)) {
                work.batch.load(&state[..stride], stride);
                work.batch.tags[0] = Tag::default().with_value(before.into());
                rules[level].effects(&work, &mut effects);
                rules[level].apply(&mut work);
                if effects[0].yes_first {
                    work.batch.swap_siblings(|_| true);
                }
                let choice =
                    |tag: &Tag| if has_values { tag.value() } else { tag.said_yes().into() };
                let mut choices = work.batch.tags().iter().map(choice).zip(0..).skip(tried);
                if let Some((choice, at)) =
                    choices.find(|own| given.is_none_or(|given| own.0 == given))
                {
                    states.extend(&work.batch.words[at * stride..][..stride]);
                    // A tie to this choice is part of what the next level depends on.
                    let is_tied = rules.get(level + 1).is_some_and(|next| next.tie != Tie::Free);
                    states.push((level as u64 + 1) << 1 | u64::from(is_tied && choice == 1));
                    trail.push((choice, at));
                    tried = 0;
                    continue;
                }
            }
            let left = states.drain(states.len() - stride - 1..);
            if fruitful == Some(level) {
                fruitful = level.checked_sub(1);
            } else if dead.insert(left.collect()) && dead.len() > most_dead {
                dead.clear();
            }
            let Some((_, before)) = trail.pop() else { return Ok(None) };
            tried = before + 1;
        }
    }

    /// The solution that makes these choices, one at each level.
    pub fn form(&self, problem: &Problem, choices: impl Iterator<Item = u16>) -> Form {
        let decided = self.levels().iter().zip(choices);
        match self.compiled().filter(|_| problem.shape.is_chosen_by_rules()) {
            Some(compiled) => {
                compiled.form(problem, decided.map(|(level, value)| (level.part(), value.into())))
            }
            None => Form::of_choices(problem, decided.map(|(level, choice)| (level, choice == 1))),
        }
    }
}
