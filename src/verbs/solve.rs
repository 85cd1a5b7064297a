//! The verb `solve`.

use std::sync::Arc;

use dashu_int::UBig;

use super::difference::difference;
use crate::base::{ErrorKind, Result};
use crate::engine::{Effort, MAX_STEPS, PuzzleSolver, Stop, search};
use crate::io::{Scene, Solution};
use crate::plan::{Cursor, DiagramPlan};
use crate::problem::{Form, Instance, NO_SIMPLE_REASON, Problem};
use crate::question::Question;
use crate::run::{Context, Options};

/// What a puzzle's solver spends before a sweep is even planned. Most puzzles need far less.
const STEPS_BEFORE_PLANNING: u64 = 2_000_000;
/// What [`solving`] spends on the proof, so that a short one comes with the answer.
const STEPS_OF_A_SHORT_PROOF: u64 = 100_000;

/// The answer to [`solve`].
#[derive(Clone, Debug)]
pub struct Solved {
    /// All the solutions, or two of them, unless it is unsettled.
    found: Vec<Solution>,
    reason: Option<String>,
    /// What is proved, if that is not all.
    unsettled: Option<&'static str>,
    notes: Vec<String>,
}

impl Solved {
    /// A solution, if there is one. Which one may change from release to release.
    pub fn solution(&self) -> Option<&Solution> {
        self.found.first()
    }

    /// A second solution, if there is one.
    pub fn other(&self) -> Option<&Solution> {
        self.found.get(1)
    }

    /// Whether it is proved that there is exactly one solution.
    pub fn is_unique(&self) -> bool {
        self.found.len() == 1 && self.is_settled()
    }

    /// Whether it is known if there is a second solution. Only [`Solving::so_far`] can leave that open.
    pub fn is_settled(&self) -> bool {
        self.unsettled.is_none()
    }

    /// If it is not settled, what is proved, in plain words.
    pub fn proved(&self) -> Option<&str> {
        self.unsettled
    }

    /// If there is no solution, why not, in plain words.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// If there are two solutions, where they differ, in plain words.
    pub fn difference(&self) -> Option<String> {
        let [first, second] = &self.found[..] else { return None };
        Some(difference(&first.problem, &first.form, &second.form))
    }

    /// Remarks on how the question was understood, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// A solution that is known, and the proof that it is the only one, which may be still to come.
///
/// ```
/// use gridcount::{Board, Family, Options, Question, Reading};
///
/// let board = Board::read_with("A.B\n...\nA.B", Family::Numberlink, &Reading::default())?.remove(0);
/// let mut solving = gridcount::solving(&Question::new(Family::Numberlink, board), &Options::default())?;
/// assert!(solving.so_far().solution().is_some());
/// assert!(!solving.prove()?.is_unique());
/// # Ok::<(), gridcount::Error>(())
/// ```
pub struct Solving {
    problem: Arc<Problem>,
    context: Context,
    /// For a loop puzzle or a Numberlink.
    solver: Option<PuzzleSolver>,
    /// What that may spend at a time, where no sweep could take over.
    most_steps: u64,
    found: Vec<Form>,
    is_settled: bool,
    obstacle: Option<String>,
}

/// Finds a solution and decides whether it is the only one, or says why there is none.
///
/// It searches first, and so reaches boards far too large to count.
///
/// # Errors
/// If the question does not fit its board or is cancelled, or if the search does not settle it
/// within its limit, and storing all the solutions is past a limit or the memory budget.
pub fn solve(question: &Question, options: &Options) -> Result<Solved> {
    Solving::new(question, options, MAX_STEPS)?.prove()
}

/// The same in two steps. For a loop puzzle or a Numberlink, it returns soon after the first answer is known,
/// and no search has a limit: stop it with a [`Cancel`](crate::Cancel).
///
/// # Errors
/// As [`solve`].
pub fn solving(question: &Question, options: &Options) -> Result<Solving> {
    let mut solving = Solving::new(question, options, u64::MAX)?;
    solving.seek(1)?;
    match solving.search(2, STEPS_OF_A_SHORT_PROOF) {
        Err(error) if error.kind() != ErrorKind::Cancelled => Err(error),
        _ => Ok(solving),
    }
}

impl Solving {
    fn new(question: &Question, options: &Options, most_steps: u64) -> Result<Self> {
        let problem = Arc::new(Problem::for_solutions(question, "solve")?);
        let (context, obstacle) = (Context::new(options), problem.obstacle());
        let is_served =
            |own: &Instance| (own.has_pairs() || own.genre().is_some()) && options.engine.is_none();
        let solver = match Instance::of(&problem).filter(is_served) {
            Some(own) => PuzzleSolver::new(&own, &mut Effort::new(MAX_STEPS, &context)).ok(),
            None if obstacle.is_some() => {
                DiagramPlan::cheapest(&problem, &context).map(|_| None)?
            }
            None => None,
        };
        let is_settled = obstacle.is_some();
        Ok(Self { problem, context, solver, most_steps, found: Vec::new(), is_settled, obstacle })
    }

    /// What is known by now. See [`Solved::is_settled`].
    pub fn so_far(&self) -> Solved {
        let (scene, found) = (Scene::new(self.problem.clone()), self.found.iter().cloned());
        let reason = || self.obstacle.clone().unwrap_or(NO_SIMPLE_REASON.into());
        let proved = match &self.solver {
            Some(PuzzleSolver::Pairs(own)) if own.has_walked_all() => {
                "this is a solution, and no other differs from it in just one path"
            }
            _ => "this is a solution",
        };
        Solved {
            reason: self.found.is_empty().then(reason),
            found: found.map(|form| Solution::new(&scene, form)).collect(),
            unsettled: (!self.is_settled).then_some(proved),
            notes: self.problem.notes.clone(),
        }
    }

    /// Proves that the solution is the only one, or finds a second.
    ///
    /// # Errors
    /// As [`solve`]. What it has learnt is kept.
    pub fn prove(&mut self) -> Result<Solved> {
        self.seek(2).map(|()| self.so_far())
    }

    /// Goes on until so many solutions are known, or all.
    fn seek(&mut self, wanted: usize) -> Result<()> {
        if self.search(wanted, STEPS_BEFORE_PLANNING)? {
            return Ok(());
        }
        let plan = DiagramPlan::cheapest(&self.problem, &self.context)?;
        let is_searched = self.solver.is_some() || plan.is_worth_searching(&self.context);
        if self.solver.is_some() {
            let is_short = plan.should_fit(&self.context) && plan.nodes < MAX_STEPS as f64;
            // A step of this solver takes as long as several nodes of a sweep.
            if self
                .search(wanted, if is_short { plan.nodes as u64 / 8 } else { self.most_steps })?
            {
                return Ok(());
            }
        } else if is_searched {
            let effort = &mut plan.effort(&self.context);
            match search::up_to_two(&self.problem, &|| plan.walk(), &mut self.found, effort) {
                Ok(()) => self.is_settled = true,
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::OutOfEffort) => {}
            }
        }
        if !self.is_settled {
            let tired = match self.found[..] {
                [] => "the search for a solution reached its limit",
                _ => "there is a solution, but the search for a second reached its limit",
            };
            let explained = |error| if is_searched { search::in_vain(error, tired) } else { error };
            let counted = plan.counted(&mut self.context).map_err(explained)?;
            let mut cursor = Cursor::at(&counted, &UBig::ZERO);
            let first = self.found.first().cloned();
            let others = std::iter::from_fn(|| cursor.next(&counted))
                .filter(|own| Some(own) != first.as_ref());
            (self.found, self.is_settled) =
                (first.clone().into_iter().chain(others).take(2).collect(), true);
        }
        Ok(())
    }

    /// Whether so many solutions are known, or all, once a puzzle's solver has spent so many steps.
    fn search(&mut self, wanted: usize, steps: u64) -> Result<bool> {
        let effort = &mut Effort::new(steps, &self.context);
        while !self.is_settled && self.found.len() < wanted {
            match self.solver.as_mut().map_or(Err(Stop::OutOfEffort), |own| own.next(effort)) {
                Ok(Some(form)) => self.found.push(form),
                Ok(None) => self.is_settled = true,
                Err(Stop::OutOfEffort) => return Ok(false),
                Err(Stop::Failed(error)) => return Err(error),
            }
            self.is_settled |= self.found.len() == 2;
        }
        Ok(true)
    }
}

impl std::fmt::Debug for Solving {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.so_far().fmt(f)
    }
}
