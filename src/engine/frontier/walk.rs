//! Finds the solutions of any family one by one, depth first, without holding any layer.
//!
//! It remembers the states that led nowhere, so it meets no more than a sweep would.

use hashbrown::HashSet;

use super::FrontierPlan;
use super::product::{Frontier, Workspace};
use crate::engine::search::{Effort, Searching, Witness};

/// A state takes about as long as so many looks at a cell.
const STEPS_PER_STATE: usize = 25;
/// Past this, the dead ends are forgotten.
const MAX_BYTES: usize = 64 << 20;

impl FrontierPlan {
    /// The choice at each level of the solution that is listed next after one, or first of all.
    /// The job has no symmetry, and no bound on a route's size.
    pub fn walk(&self, after: Option<&[bool]>, effort: &mut Effort) -> Searching<Option<Witness>> {
        let product = self.product(None);
        let rules = Frontier::new(self).rules(&product, &self.schedule.levels);
        let (mut work, mut effects, stride) = (Workspace::default(), Vec::new(), product.stride());
        // For each level so far: its state with the level after it, and the choice that is being tried
        // with whether it is the second.
        let (mut states, mut trail) =
            ([&product.start[..], &[0]].concat(), Vec::<(bool, bool)>::new());
        // The states on so much of the trail have led to a solution.
        let (mut retraced, mut fruitful) =
            (after.unwrap_or_default().iter(), after.map(<[bool]>::len));
        let (mut dead, mut retry) = (HashSet::<Box<[u64]>>::new(), None);
        let most_dead = MAX_BYTES / ((stride + 5) * size_of::<u64>());
        loop {
            let (level, state) = (trail.len(), &states[states.len() - stride - 1..]);
            let given = retraced.next().copied();
            effort.spend(if given.is_some() { 0 } else { STEPS_PER_STATE })?;
            let is_new_end = level == rules.len() && fruitful != Some(level);
            if is_new_end && product.finish(&state[..stride]).is_some() {
                return Ok(Some(trail.into_iter().map(|(yes, _)| yes).collect()));
            }
            if level < rules.len() && (retry.is_some() || !dead.contains(state)) {
                work.batch.load(&state[..stride], stride);
                rules[level].effects(&work, &mut effects);
                rules[level].apply(&mut work);
                let first = effects[0].yes_first;
                let has = |yes| work.batch.tags().iter().position(|tag| tag.said_yes() == yes);
                let untried = [given.or(retry.take()).unwrap_or(first), !first];
                if let Some((yes, at)) = untried.into_iter().find_map(|yes| Some((yes, has(yes)?)))
                {
                    states.extend(&work.batch.words[at * stride..][..stride]);
                    states.push(level as u64 + 1);
                    trail.push((yes, yes != first));
                    continue;
                }
            }
            // Back to the last level whose second choice is still to be tried.
            while retry.is_none() {
                let (level, left) = (trail.len(), states.drain(states.len() - stride - 1..));
                if fruitful == Some(level) {
                    fruitful = level.checked_sub(1);
                } else if dead.insert(left.collect()) && dead.len() > most_dead {
                    dead.clear();
                }
                let Some((yes, is_second)) = trail.pop() else { return Ok(None) };
                retry = (!is_second).then_some(!yes);
            }
        }
    }
}
