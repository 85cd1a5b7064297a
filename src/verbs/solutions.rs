//! All the solutions at hand: the verbs `rank` and `sample`, and any place of the list.

use std::fmt;
use std::sync::Arc;

use chacha20::ChaCha8Rng;
use dashu_int::UBig;

use super::List;
use crate::base::{Error, Natural, Result, draw_index, seeded};
use crate::io::{Scene, Solution};
use crate::plan::{Numbering, NumberingPlan, count_within};
use crate::problem::{Form, Problem, checked, no_solution};
use crate::question::{Question, Set};
use crate::run::{Context, Options, system_refused};

/// The solutions of a question, stored and numbered from 0 in the order of [`list`](crate::list).
///
/// Under [`Question::up_to_symmetry`] it holds the first solution of each class.
#[derive(Clone)]
pub struct Solutions {
    question: Arc<Question>,
    scene: Arc<Scene>,
    numbered: Arc<Numbering>,
    count: Natural,
    options: Options,
    notes: Vec<String>,
}

/// Stores all the solutions, in far less room than a list of them would take.
///
/// # Errors
/// If the question does not fit its board, is past a limit or the memory budget, or is cancelled.
pub fn solutions(question: &Question, options: &Options) -> Result<Solutions> {
    let mut context = Context::new(options);
    let draft = NumberingPlan::new(Problem::for_solutions(question, "list")?, &context)?;
    let has_classes = !draft.problem.symmetries.is_empty();
    let share = if has_classes { 0.8 } else { 1.0 };
    let numbered = context.part(0.0..share, |context| draft.build(context))?;
    let count = match has_classes {
        true => context.part(share..1.0, |context| count_within(question, context))?.total,
        false => Natural(numbered.total()),
    };
    let scene = Scene::new(draft.problem);
    Ok(Solutions {
        question: question.clone().into(),
        scene,
        numbered,
        count,
        options: options.clone(),
        notes: draft.notes,
    })
}

impl Solutions {
    /// How many there are.
    pub fn count(&self) -> &Natural {
        &self.count
    }

    /// The solution at a place of the list, or `None` past its end.
    ///
    /// # Errors
    /// Only up to symmetry, where the list is walked: if that is too far, or is cancelled.
    pub fn get(&self, index: impl Into<Natural>) -> Result<Option<Solution>> {
        self.starting_at(index)?.next().transpose()
    }

    /// The list from a place on.
    ///
    /// # Errors
    /// As [`get`](Self::get).
    pub fn starting_at(&self, index: impl Into<Natural>) -> Result<List> {
        let mut index = index.into().0;
        if index >= self.count.0 {
            index = self.numbered.total();
        }
        let context = Context::new(&self.options);
        List::stored(self.scene.clone(), self.numbered.clone(), index, context, self.notes.clone())
    }

    /// The place of a solution in the list, or that of its class.
    ///
    /// # Errors
    /// If it is not one of these solutions: the message says why. Also as [`get`](Self::get).
    pub fn rank(&self, solution: &Solution) -> Result<Natural> {
        let problem = &self.numbered.problem;
        let size = |problem: &Problem| (problem.grid.rows, problem.grid.cols);
        if size(&solution.problem) != size(problem) {
            return Err(no_solution("it is on a board of another size"));
        }
        let form = checked(problem, solution.form.clone())?;
        self.numbered.rank(&form, &Context::new(&self.options)).map(Natural)
    }

    /// Independent, exactly uniform draws, without end unless there is nothing to draw. (On a board so
    /// large that its rows are counted again for them, they also end if that is cancelled or runs out of
    /// memory.) A seed gives the same ones on every platform.
    pub fn sample(&self, seed: u64) -> Samples {
        let (numbered, random) = (self.numbered.clone(), seeded(seed));
        let (context, ready) = (Context::new(&self.options), Vec::new());
        Samples {
            scene: self.scene.clone(),
            total: numbered.total(),
            numbered,
            random,
            ready,
            context,
        }
    }

    /// As [`set`](crate::set) of the question, but without another sweep where that can be spared.
    ///
    /// # Errors
    /// As [`set`](crate::set).
    pub fn to_set(&self) -> Result<Set> {
        let stored = self.numbered.diagram().map(|counted| &*counted.diagram);
        super::set::from(&self.question, stored, &mut Context::new(&self.options))
    }

    /// Remarks on how the question was understood, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("count", &self.count).finish_non_exhaustive()
    }
}

/// The draws of [`Solutions::sample`]. Up to symmetry, they have no index.
pub struct Samples {
    scene: Arc<Scene>,
    numbered: Arc<Numbering>,
    total: UBig,
    random: ChaCha8Rng,
    /// Draws that are made already, the next last.
    ready: Vec<(UBig, Form)>,
    context: Context,
}

impl Samples {
    /// Why the draws have ended, if there is something to draw.
    #[doc(hidden)]
    pub fn failure(&self) -> Error {
        self.context.go_on().err().unwrap_or_else(|| system_refused(()))
    }
}

impl Iterator for Samples {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        // Each class has one leader, so keeping only leaders is uniform over classes.
        while !self.total.is_zero() {
            if self.ready.is_empty() {
                let draws =
                    (0..self.numbered.batch()).map(|_| draw_index(&self.total, &mut self.random));
                let indices = Vec::from_iter(draws);
                let forms = self.numbered.forms(&indices, &self.context).ok()?;
                self.ready.extend(indices.into_iter().zip(forms).rev());
            }
            let ((index, form), problem) = (self.ready.pop()?, &self.numbered.problem);
            if self.numbered.leads(&form) {
                let index = problem.symmetries.is_empty().then_some(Natural(index));
                return Some(Solution { index, ..Solution::new(&self.scene, form) });
            }
        }
        None
    }
}

impl fmt::Debug for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Samples").finish_non_exhaustive()
    }
}
