//! The list of a problem's solutions, or of its classes, with a way to any place in it.

use std::sync::{Arc, Mutex, PoisonError};

use dashu_int::UBig;

use super::dense::DenseRoutes;
use super::{Counted, Cursor, DensePlan, DiagramPlan};
use crate::base::{Error, Result, over_limit};
use crate::problem::{Form, Order, Problem};
use crate::run::Context;

/// The classes between two milestones.
const STRIDE: usize = 1024;
/// The most classes that are walked past to reach one.
const MAX_WALK: usize = 10_000_000;

pub struct Numbering {
    pub problem: Arc<Problem>,
    stored: Stored,
    pub order: Order,
    /// For each `STRIDE` classes walked so far, where the next begin in the list of all solutions.
    milestones: Mutex<Vec<usize>>,
}

enum Stored {
    Diagram(Counted),
    Dense(Box<DenseRoutes>),
}

/// A place in the list of all solutions.
#[derive(Default)]
pub struct Bookmark {
    cursor: Cursor,
    /// Without a diagram: the solutions that are found already, the next last, and the index after them.
    ready: Vec<Form>,
    index: UBig,
}

/// A diagram that is planned, and the order that it will have.
pub struct NumberingPlan {
    pub problem: Arc<Problem>,
    pub plan: DiagramPlan,
    /// What is built in its place.
    dense: Option<DensePlan>,
    pub order: Order,
    pub notes: Vec<String>,
}

impl NumberingPlan {
    pub fn new(problem: Problem, context: &Context) -> Result<Self> {
        let (mut notes, problem) = (problem.notes.clone(), Arc::new(problem));
        let (plan, order, is_promised) = DiagramPlan::in_order(&problem, context)?;
        if !is_promised {
            notes.push(
                "this board is too wide to sweep by rows or columns, so its order follows the \
                 planner, and may change in another release"
                    .into(),
            );
        }
        let dense = if is_promised { DensePlan::for_list(&plan, context)? } else { None };
        Ok(Self { problem, plan, dense, order, notes })
    }

    pub fn may_fit(&self, context: &Context) -> bool {
        self.dense.as_ref().map_or_else(|| self.plan.may_fit(context), |dense| dense.fits(context))
    }

    pub fn build(&self, context: &mut Context) -> Result<Arc<Numbering>> {
        Ok(Arc::new(Numbering {
            problem: self.problem.clone(),
            stored: match &self.dense {
                Some(dense) => Stored::Dense(dense.build(context)?.into()),
                None => Stored::Diagram(self.plan.counted(context)?),
            },
            order: self.order.clone(),
            milestones: Mutex::new(vec![0]),
        }))
    }
}

impl Numbering {
    /// Of all solutions.
    pub fn total(&self) -> UBig {
        match &self.stored {
            Stored::Diagram(counted) => counted.total(),
            Stored::Dense(routes) => routes.total(),
        }
    }

    pub fn diagram(&self) -> Option<&Counted> {
        if let Stored::Diagram(counted) = &self.stored { Some(counted) } else { None }
    }

    /// How many solutions are best found together.
    pub fn batch(&self) -> usize {
        if let Stored::Dense(routes) = &self.stored { routes.batch() } else { 1 }
    }

    /// Those at some places among all solutions.
    pub fn forms(&self, indices: &[UBig], context: &Context) -> Result<Vec<Form>> {
        match &self.stored {
            Stored::Diagram(own) => {
                Ok(indices.iter().filter_map(|index| Cursor::at(own, index).next(own)).collect())
            }
            Stored::Dense(routes) => routes.forms(indices, context),
        }
    }

    fn bookmark(&self, index: &UBig) -> Bookmark {
        match &self.stored {
            Stored::Diagram(counted) => {
                Bookmark { cursor: Cursor::at(counted, index), ..Bookmark::default() }
            }
            Stored::Dense(_) => Bookmark { index: index.clone(), ..Bookmark::default() },
        }
    }

    pub fn next(
        &self,
        Bookmark { cursor, ready, index }: &mut Bookmark,
        context: &Context,
    ) -> Result<Option<Form>> {
        let routes = match &self.stored {
            Stored::Diagram(counted) => return Ok(cursor.next(counted)),
            Stored::Dense(routes) => routes,
        };
        if ready.is_empty() {
            let (later, total) =
                ((0..routes.batch()).rev().map(|more| &*index + more), routes.total());
            *ready = routes.forms(&Vec::from_iter(later.filter(|own| *own < total)), context)?;
            *index += ready.len();
        }
        Ok(ready.pop())
    }

    pub fn leads(&self, form: &Form) -> bool {
        self.order.leads_its_class(&self.problem, form)
    }

    /// The place among all solutions, whose next leader has this index.
    pub fn seek(&self, index: &UBig, context: &Context) -> Result<Bookmark> {
        if self.problem.symmetries.is_empty() || *index >= self.total() {
            return Ok(self.bookmark(index));
        }
        let index = usize::try_from(index).ok().filter(|&index| index <= MAX_WALK);
        let index = index.ok_or_else(too_far)?;
        let start = |milestones: &[usize]| (index / STRIDE).min(milestones.len() - 1);
        let progress = |classes, _| (classes < index).then(|| classes as f64 / index as f64);
        Ok(self.walk(start, context, progress)?.0)
    }

    /// The index of a solution, or of its class.
    pub fn rank(&self, form: &Form, context: &Context) -> Result<UBig> {
        let leader = self.order.leader_of(&self.problem, form);
        let place = match &self.stored {
            Stored::Diagram(counted) => counted.rank(&leader),
            Stored::Dense(routes) => routes.rank(&leader, context)?,
        };
        if self.problem.symmetries.is_empty() {
            return Ok(place);
        }
        let most = MAX_WALK * (self.problem.symmetries.len() + 1);
        let goal = usize::try_from(&place).ok().filter(|&goal| goal <= most).ok_or_else(too_far)?;
        let start = |milestones: &[usize]| milestones.partition_point(|&at| at <= goal) - 1;
        let (_, classes) = self.walk(start, context, |classes, passed| {
            (passed < goal && classes <= MAX_WALK).then(|| passed as f64 / goal as f64)
        })?;
        if classes > MAX_WALK { Err(too_far()) } else { Ok(classes.into()) }
    }

    /// Walks from a milestone while `progress`, given the classes and the solutions that are
    /// passed, says how far it has come.
    fn walk(
        &self,
        start: impl FnOnce(&[usize]) -> usize,
        context: &Context,
        progress: impl Fn(usize, usize) -> Option<f64>,
    ) -> Result<(Bookmark, usize)> {
        let mut milestones = self.milestones.lock().unwrap_or_else(PoisonError::into_inner);
        let start = start(&milestones);
        let mut cursor = self.bookmark(&milestones[start].into());
        let mut passed = milestones[start];
        let mut classes = start * STRIDE;
        while let Some(done) = progress(classes, passed) {
            let Some(form) = self.next(&mut cursor, context)? else { break };
            (passed, classes) = (passed + 1, classes + usize::from(self.leads(&form)));
            if classes == milestones.len() * STRIDE {
                milestones.push(passed);
            }
            if passed.is_multiple_of(STRIDE) {
                context.advance(done)?;
            }
        }
        Ok((cursor, classes))
    }
}

fn too_far() -> Error {
    over_limit!(
        "a class is reached by walking the list, and this one is past the limit of {MAX_WALK} \
         classes",
        "leave `--up-to-symmetry` out to reach any solution at once, or use sample"
    )
}
