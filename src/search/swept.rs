//! Solutions in the order of a sweep's choices, for the families that have no search of their own.

use std::sync::Arc;

use super::Source;
use super::effort::{Effort, Searching};
use crate::engine::frontier::Plan;
use crate::problem::Problem;
use crate::solution::Form;

pub struct Swept {
    problem: Arc<Problem>,
    plan: Arc<Plan>,
    last: Option<Vec<bool>>,
}

impl Swept {
    pub fn new(problem: &Arc<Problem>, plan: &Arc<Plan>) -> Self {
        Self { problem: problem.clone(), plan: plan.clone(), last: None }
    }
}

impl Source for Swept {
    fn next(&mut self, effort: &mut Effort) -> Searching<Option<Form>> {
        let Some(choices) = self.plan.walk(self.last.as_deref(), effort)? else { return Ok(None) };
        let decided = self.plan.levels().iter().zip(self.last.insert(choices).iter().copied());
        Ok(Some(Form::of_choices(&self.problem, decided)))
    }
}
