//! The list of a problem's solutions, or of its classes, with a way to any place in it.

use std::sync::{Arc, Mutex, PoisonError};

use dashu_int::UBig;

use super::{Counted, Cursor, DiagramPlan};
use crate::base::{Error, Result, over_limit};
use crate::problem::{Form, Order, Problem};
use crate::run::Context;

/// The classes between two milestones.
const STRIDE: usize = 1024;
/// The most classes that are walked past to reach one.
const MAX_WALK: usize = 10_000_000;

pub struct Numbering {
    pub problem: Arc<Problem>,
    pub counted: Counted,
    pub order: Order,
    /// For each `STRIDE` classes walked so far, where the next begin in the list of all solutions.
    milestones: Mutex<Vec<usize>>,
}

/// A diagram that is planned, and the order that it will have.
pub struct NumberingPlan {
    pub problem: Arc<Problem>,
    pub plan: DiagramPlan,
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
        Ok(Self { problem, plan, order, notes })
    }

    pub fn build(&self, context: &mut Context) -> Result<Arc<Numbering>> {
        Ok(Arc::new(Numbering {
            problem: self.problem.clone(),
            counted: self.plan.counted(context)?,
            order: self.order.clone(),
            milestones: Mutex::new(vec![0]),
        }))
    }
}

impl Numbering {
    pub fn leads(&self, form: &Form) -> bool {
        self.order.leads_its_class(&self.problem, form)
    }

    /// A cursor among all solutions, whose next leader has this index.
    pub fn seek(&self, index: &UBig, context: &Context) -> Result<Cursor> {
        if self.problem.symmetries.is_empty() || *index >= self.counted.total() {
            return Ok(Cursor::at(&self.counted, index));
        }
        let index = usize::try_from(index).ok().filter(|&index| index <= MAX_WALK);
        let index = index.ok_or_else(too_far)?;
        let start = |milestones: &[usize]| (index / STRIDE).min(milestones.len() - 1);
        let progress = |classes, _| (classes < index).then(|| classes as f64 / index as f64);
        Ok(self.walk(start, context, progress)?.0)
    }

    /// The index of a solution, or of its class.
    pub fn rank(&self, form: &Form, context: &Context) -> Result<UBig> {
        let place = self.counted.rank(&self.order.leader_of(&self.problem, form));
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
    ) -> Result<(Cursor, usize)> {
        let mut milestones = self.milestones.lock().unwrap_or_else(PoisonError::into_inner);
        let start = start(&milestones);
        let mut cursor = Cursor::at(&self.counted, &milestones[start].into());
        let mut passed = milestones[start];
        let mut classes = start * STRIDE;
        while let Some(done) = progress(classes, passed) {
            let Some(form) = cursor.next(&self.counted) else { break };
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
