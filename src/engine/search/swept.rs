//! Solutions in the order of a sweep's choices, for the families that have no search of their own.

use std::sync::Arc;

use super::Enumerator;
use super::effort::{Effort, Searching};
use crate::engine::FrontierPlan;
use crate::problem::{Form, Problem};

pub struct SweepWalk {
    problem: Arc<Problem>,
    plan: Arc<FrontierPlan>,
    last: Option<Vec<u16>>,
}

impl SweepWalk {
    pub fn new(problem: &Arc<Problem>, plan: &Arc<FrontierPlan>) -> Self {
        Self { problem: problem.clone(), plan: plan.clone(), last: None }
    }
}

impl Enumerator for SweepWalk {
    fn next(&mut self, effort: &mut Effort) -> Searching<Option<Form>> {
        let Some(choices) = self.plan.walk(self.last.as_deref(), effort)? else { return Ok(None) };
        Ok(Some(self.plan.form(&self.problem, self.last.insert(choices).iter().copied())))
    }
}
