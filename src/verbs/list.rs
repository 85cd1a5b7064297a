//! The verb `list`. It searches until a diagram has become the cheaper way; both keep one order.

use std::fmt;
use std::sync::Arc;

use dashu_int::UBig;

use crate::base::{Natural, Result};
use crate::engine::{Effort, Lister, Stop, search};
use crate::io::{Scene, Solution};
use crate::plan::{Bookmark, Numbering, NumberingPlan};
use crate::problem::{Form, Problem};
use crate::question::Question;
use crate::run::{Context, Options};

/// The most solutions that a search passes over while a diagram could jump past them.
const MAX_SEARCHED_SKIP: u64 = 1000;
/// The same where there can be no diagram.
const MAX_FORCED_SKIP: u64 = 100_000;

const TIRED: &str = "the search for the next solution in order reached its limit (solve takes any, and may find \
     one)";

/// The solutions of [`list`], in order. After an error it ends.
pub struct List {
    problem: Arc<Scene>,
    source: ListSource,
    /// The index of the next.
    index: UBig,
    context: Context,
    notes: Vec<String>,
}

enum ListSource {
    Stored(Arc<Numbering>, Bookmark),
    Searched(Box<Searched>),
    Ended,
}

struct Searched {
    lister: Lister,
    effort: Effort,
    /// The solutions that are still to be passed over.
    to_skip: u64,
    /// What takes over when the search tires.
    draft: NumberingPlan,
}

/// Lists the solutions from the place `skip` on.
///
/// On a grid, later releases keep the order. On a graph, it holds within a release, on any platform
/// and with any number of threads.
///
/// The first few need no more than a search, and so can be had on boards far too large to count.
///
/// # Errors
/// If the question does not fit its board, is past a limit or the memory budget, or is cancelled.
/// The last three can also come from the iterator.
pub fn list(question: &Question, skip: impl Into<Natural>, options: &Options) -> Result<List> {
    let (mut context, skip) = (Context::new(options), skip.into());
    let draft = NumberingPlan::new(Problem::for_solutions(question, "list")?, &context)?;
    let (problem, notes) = (Scene::new(draft.problem.clone()), draft.notes.clone());
    let may_fit = draft.may_fit(&context);
    let most = if may_fit { MAX_SEARCHED_SKIP } else { MAX_FORCED_SKIP };
    let source = match skip.to_u64().filter(|&skip| skip <= most) {
        _ if problem.obstacle().is_some() => ListSource::Ended,
        Some(to_skip) if draft.plan.is_worth_searching(&context) && !draft.plan.is_balanced() => {
            let lister = Lister::new(&draft.problem, &draft.order, &|| draft.plan.walk())?;
            let effort = draft.plan.effort(&context);
            ListSource::Searched(Searched { lister, effort, to_skip, draft }.into())
        }
        _ => return List::stored(problem, draft.build(&mut context)?, skip.0, context, notes),
    };
    Ok(List { problem, source, index: skip.0, context, notes })
}

impl List {
    pub(crate) fn stored(
        problem: Arc<Scene>,
        numbered: Arc<Numbering>,
        index: UBig,
        context: Context,
        notes: Vec<String>,
    ) -> Result<Self> {
        let cursor = numbered.seek(&index, &context)?;
        Ok(Self { problem, source: ListSource::Stored(numbered, cursor), index, context, notes })
    }

    /// Remarks on how the question was understood, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether the next solution may take a while, so that the last ones should be shown first.
    #[doc(hidden)]
    pub fn may_pause(&self) -> bool {
        matches!(self.source, ListSource::Searched(_))
    }

    /// Moves to a place, if that costs less than a new list would.
    #[cfg(all(target_family = "wasm", feature = "cli"))]
    pub(crate) fn move_to(&mut self, index: &UBig) -> Result<bool> {
        match &mut self.source {
            ListSource::Stored(numbered, cursor) if self.index != *index => {
                (*cursor, self.index) = (numbered.seek(index, &self.context)?, index.clone());
                Ok(true)
            }
            ListSource::Ended => Ok(false),
            _ => Ok(self.index == *index),
        }
    }

    fn next_form(&mut self) -> Result<Option<Form>> {
        loop {
            self.context.go_on()?;
            match &mut self.source {
                ListSource::Ended => return Ok(None),
                ListSource::Stored(numbered, cursor) => {
                    match numbered.next(cursor, &self.context)? {
                        Some(form) if !numbered.leads(&form) => {}
                        form => return Ok(form),
                    }
                }
                ListSource::Searched(searched) => match searched.next() {
                    Ok(form) => return Ok(form),
                    Err(Stop::Failed(error)) => return Err(error),
                    Err(Stop::OutOfEffort) => {
                        let numbered = searched.draft.build(&mut self.context);
                        let numbered = numbered.map_err(|error| search::in_vain(error, TIRED))?;
                        let cursor = numbered.seek(&self.index, &self.context)?;
                        self.source = ListSource::Stored(numbered, cursor);
                    }
                },
            }
        }
    }
}

impl Searched {
    fn next(&mut self) -> Result<Option<Form>, Stop> {
        self.effort.renew();
        while let Some(form) = self.lister.next(&mut self.effort)? {
            if self.draft.order.leads_its_class(&self.draft.problem, &form) {
                let Some(to_skip) = self.to_skip.checked_sub(1) else { return Ok(Some(form)) };
                self.to_skip = to_skip;
                self.effort.renew();
            }
        }
        Ok(None)
    }
}

impl Iterator for List {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Result<Solution>> {
        let form = self.next_form();
        if matches!((&form, &self.source), (Err(_), _) | (Ok(None), ListSource::Searched(_))) {
            self.source = ListSource::Ended;
        }
        Some(form.transpose()?.map(|form| {
            let index = Some(Natural(self.index.clone()));
            self.index += 1_u8;
            Solution { index, ..Solution::new(&self.problem, form) }
        }))
    }
}

impl fmt::Debug for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("List").field("index", &self.index).finish_non_exhaustive()
    }
}
