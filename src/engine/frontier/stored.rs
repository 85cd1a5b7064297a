//! A sweep that keeps every stage: which state each run of choices leads to. States are forgotten
//! once they have numbers.

use super::numbered::Numbered;
use super::run::{BATCH, Seats};
use super::{FrontierPlan, WithFamily};
use crate::base::{Result, units};
use crate::family::Family;
use crate::run::{Context, system_refused};

/// Before so many states, what a sweep has met says little about the rest.
const STATES_BEFORE_PROJECTING: usize = 1 << 22;
/// A projection is trusted once it is this many times the budget.
const PROJECTION_DOUBT: f64 = 2.0;

/// One run of choices through a stage.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub struct StoredLink {
    pub to: u32,
    /// A bit for each level, from the lowest.
    pub choices: u8,
    /// Two bits for each level: see [`Family::gains`].
    pub gains: u8,
}

pub struct StoredStage {
    /// State s has the links `links[starts[s]..starts[s + 1]]`, in the order of the list.
    starts: Vec<u32>,
    links: Vec<StoredLink>,
}

impl StoredStage {
    pub fn states(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn links(&self, state: usize) -> &[StoredLink] {
        &self.links[self.starts[state] as usize..self.starts[state + 1] as usize]
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.starts.capacity() * size_of::<u32>()
            + self.links.capacity() * size_of::<StoredLink>()
    }

    fn copy(&self) -> Result<Self> {
        fn exact<T: Copy>(items: &[T]) -> Result<Vec<T>> {
            let mut copy = Vec::new();
            copy.try_reserve_exact(items.len()).map_err(system_refused)?;
            copy.extend_from_slice(items);
            Ok(copy)
        }
        Ok(Self { starts: exact(&self.starts)?, links: exact(&self.links)? })
    }
}

pub struct StoredSweep {
    pub stages: Vec<StoredStage>,
    /// For each state after the last stage, whether it is a solution.
    pub whole: Vec<bool>,
    pub bytes: usize,
}

pub struct Store<'a> {
    pub plan: &'a FrontierPlan,
    /// The fewest steps of a solution, if the family tells sizes apart.
    pub min_steps: usize,
    /// What the caller will add for each state.
    pub bytes_per_state: f64,
    pub context: &'a Context,
}

impl WithFamily for Store<'_> {
    type Output = Result<StoredSweep>;

    fn with<F: Family>(&self, family: &F) -> Result<StoredSweep> {
        let Self { plan, context, .. } = *self;
        let mut stored = StoredSweep { stages: Vec::new(), whole: Vec::new(), bytes: 0 };
        let mut draft = StoredStage { starts: Vec::new(), links: Vec::new() };
        let (mut seats, mut states, mut next) =
            (Seats::new(plan), vec![family.start()], Numbered::new());
        let (mut batch, mut spare) = (Vec::new(), Vec::new());
        let (mut done, mut met, mut widest) = (0.0, 0, 0);
        for (levels, &share) in plan.schedule.stages().zip(&plan.forecast.shares) {
            let choices = seats.rules(family, levels);
            draft.starts.clear();
            draft.starts.resize(states.len() + 1, 0);
            draft.links.clear();
            for start in (0..states.len()).step_by(BATCH) {
                let unlinked = |(&state, to)| (state, StoredLink { to, choices: 0, gains: 0 });
                batch.clear();
                batch.extend(states[start..].iter().take(BATCH).zip(start as u32..).map(unlinked));
                for (level, choice) in choices.iter().enumerate() {
                    branch(family, &choice.rule, level, &batch, &mut spare);
                    std::mem::swap(&mut batch, &mut spare);
                }
                if u32::try_from(draft.links.len() + batch.len()).is_err() {
                    return Err(super::too_many_states());
                }
                // Until here, `to` has named the state that a link comes from.
                for &(state, link) in &batch {
                    draft.starts[link.to as usize + 1] += 1;
                    draft.links.push(StoredLink { to: next.number(state), ..link });
                }
                let working = 2 * draft.bytes() + next.bytes() + size_of_val(&states[..]);
                context.budget.admit(stored.bytes + working)?;
                if start % (BATCH * BATCH) == 0 {
                    context.advance(done + share * start as f64 / states.len() as f64)?;
                }
            }
            for at in 0..states.len() {
                draft.starts[at + 1] += draft.starts[at];
            }
            let stage = draft.copy()?;
            (met, done) = (met + states.len(), done + share);
            stored.bytes += stage.bytes();
            // Each projection reads the whole forecast, so one is made only after real growth.
            if met > STATES_BEFORE_PROJECTING && states.len() > widest + widest / 8 {
                widest = states.len();
                self.project(&stage, &plan.forecast.shares[stored.stages.len()..])?;
            }
            stored.stages.push(stage);
            std::mem::swap(&mut states, &mut next.states);
            next.clear(states.len());
        }
        let is_whole = |&state| family.finish(state).is_some_and(|steps| steps >= self.min_steps);
        stored.whole = states.iter().map(is_whole).collect();
        Ok(stored)
    }
}

impl Store<'_> {
    /// Refuses early if the stages that are forecast to be no smaller than this one cannot fit.
    fn project(&self, stage: &StoredStage, shares: &[f64]) -> Result<()> {
        let as_large = shares.iter().filter(|&&share| share >= shares[0]).count() as f64;
        let bytes =
            as_large * (stage.bytes() as f64 + stage.states() as f64 * self.bytes_per_state);
        if self.context.budget.holds(bytes / PROJECTION_DOUBT) {
            return Ok(());
        }
        Err(self.context.budget.refuse(&format!(
            "storing all these solutions would need {} of memory or more",
            units::bytes(bytes)
        )))
    }
}

fn branch<F: Family>(
    family: &F,
    rule: &F::Rule,
    level: usize,
    states: &[(F::State, StoredLink)],
    successors: &mut Vec<(F::State, StoredLink)>,
) {
    successors.clear();
    for &(state, link) in states {
        let no = family.step(rule, state, false).map(|next| (next, link));
        let yes = family.step(rule, state, true).map(|next| {
            let gains = link.gains | family.gains(rule, state) << (2 * level);
            (next, StoredLink { choices: link.choices | 1 << level, gains, ..link })
        });
        let (first, second) = if family.yes_first(rule, state) { (yes, no) } else { (no, yes) };
        successors.extend(first);
        successors.extend(second);
    }
}
