//! All the solutions at hand: the verbs `rank` and `sample`, and any place of the list.

use std::fmt;
use std::sync::Arc;

use chacha20::ChaCha8Rng;
use dashu_int::UBig;

use super::List;
use crate::base::{Natural, Result, draw_index, seeded};
use crate::io::{Scene, Solution};
use crate::plan::{Cursor, Numbering, NumberingPlan, count_within};
use crate::problem::{Problem, checked, no_solution};
use crate::question::Question;
use crate::run::{Context, Options};

/// The solutions of a question, stored and numbered from 0 in the order of [`list`](crate::list).
///
/// Under [`Question::up_to_symmetry`] it holds the first solution of each class.
#[derive(Clone)]
pub struct Solutions {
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
        false => Natural(numbered.counted.total()),
    };
    let scene = Scene::new(draft.problem);
    Ok(Solutions { scene, numbered, count, options: options.clone(), notes: draft.notes })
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
            index = self.numbered.counted.total();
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

    /// Independent, exactly uniform draws, without end unless there is nothing to draw. A seed
    /// gives the same ones on every platform.
    pub fn sample(&self, seed: u64) -> Samples {
        let (numbered, random) = (self.numbered.clone(), seeded(seed));
        Samples { scene: self.scene.clone(), total: numbered.counted.total(), numbered, random }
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
}

impl Iterator for Samples {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        // Each class has one leader, so keeping only leaders is uniform over classes.
        while !self.total.is_zero() {
            let Numbering { counted, problem, .. } = &*self.numbered;
            let index = draw_index(&self.total, &mut self.random);
            let form = Cursor::at(counted, &index).next(counted)?;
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
