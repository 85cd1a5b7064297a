//! All the solutions of a problem that has few, from a SAT solver. Few solutions among many states is
//! where a sweep is at its worst.

use super::puzzle::{PuzzleSolver, instance_of};
use super::ruled::{RuleSolver, serves};
use super::{Effort, MAX_STEPS, Searching, Stop, each_way, lone_cells};
use crate::base::{ErrorKind, Result};
use crate::problem::{Form, Problem};
use crate::run::Context;

/// A sweep of fewer states is over before a solver is set up.
pub const FEW_STATES: f64 = 5e4;
/// One more solution takes about as long as so many states of a sweep's forecast.
const STATES_PER_SOLUTION: f64 = 2e5;
const MAX_SOLUTIONS: f64 = 1e5;
/// What an estimate spends on a search, by the forecast, and on setting it up.
const GLANCE_SECONDS: f64 = 0.4;
const HASTY_SETUP_STEPS: u64 = 60_000;
/// Most rules have many solutions. So only a long sweep is worth a search, and only a short one.
const RULES_WORTH_A_SEARCH: f64 = 1e8;
/// A loop with few clues has countless solutions, and a quick sweep.
const LOOPS_WORTH_A_LONG_SEARCH: f64 = 1e10;
const MAX_SOLUTIONS_OF_RULES: f64 = 200.0;
const MAX_STEPS_OF_RULES: u64 = 20_000_000;

/// Whether it might have few solutions, for a solver to find.
pub fn may_have_few(problem: &Problem) -> bool {
    instance_of(problem).is_some()
        || serves(problem) && problem.rules.as_ref().is_some_and(|rules| !rules.given.is_empty())
}

enum Solver<'a> {
    Puzzle(PuzzleSolver),
    Rules(Box<RuleSolver<'a>>),
}

/// All the solutions, unless a sweep of about so many states would be sooner done.
pub fn all(problem: &Problem, states: f64, context: &Context) -> Result<Option<Vec<Form>>> {
    let instance = instance_of(problem);
    let (fewest_states, most_solutions, most_steps) = match &instance {
        Some(own) if own.genre().is_some() && states < LOOPS_WORTH_A_LONG_SEARCH => {
            (FEW_STATES, MAX_SOLUTIONS_OF_RULES, MAX_STEPS_OF_RULES)
        }
        Some(_) => (FEW_STATES, MAX_SOLUTIONS, MAX_STEPS),
        None => (RULES_WORTH_A_SEARCH, MAX_SOLUTIONS_OF_RULES, MAX_STEPS_OF_RULES),
    };
    if states <= fewest_states || context.forced_engine().is_some() || !may_have_few(problem) {
        return Ok(None);
    }
    let most = (states / STATES_PER_SOLUTION).clamp(2.0, most_solutions) as usize;
    let steps = (states as u64).min(most_steps);
    let mut forms: Vec<Form> = lone_cells(problem).collect();
    let mut search = || {
        let setting_up = if context.is_estimating { steps.min(HASTY_SETUP_STEPS) } else { steps };
        let effort = &mut Effort::new(setting_up, context);
        let mut solver = match &instance {
            Some(own) => Solver::Puzzle(PuzzleSolver::new(own, effort)?),
            None => Solver::Rules(RuleSolver::new(problem, effort)?.into()),
        };
        let pace = match &solver {
            Solver::Puzzle(own) => own.seconds_per_step(),
            Solver::Rules(own) => own.clauses.seconds_per_step(),
        };
        let mut go_on = |steps| -> Searching<()> {
            let effort = &mut Effort::new(steps, context);
            while forms.len() <= most {
                let before = forms.len();
                match &mut solver {
                    Solver::Puzzle(own) => forms.extend(own.next(effort)?),
                    Solver::Rules(own) => forms.extend(
                        own.next(effort)?.into_iter().flat_map(|form| each_way(problem, form)),
                    ),
                }
                if forms.len() == before {
                    break;
                }
            }
            Ok(())
        };
        // Most puzzles are settled at a glance. That is all that an estimate has time for.
        let glance = steps.min((GLANCE_SECONDS / pace) as u64);
        match go_on(glance) {
            Err(Stop::OutOfEffort) if glance < steps && !context.is_estimating => {
                let work = if instance.is_some() {
                    "the search for this puzzle's answers"
                } else {
                    "the search for few solutions"
                };
                context.announce(work, steps as f64 * pace, " at most");
                go_on(steps - glance)
            }
            outcome => outcome,
        }
    };
    match search() {
        Ok(()) => Ok((forms.len() <= most).then_some(forms)),
        Err(Stop::OutOfEffort) => Ok(None),
        // A sweep may still fit, and is refused with its own need if it does not.
        Err(Stop::Failed(error)) if error.kind() == ErrorKind::OverBudget => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}
