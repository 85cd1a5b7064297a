//! The diagram of solutions that a search has found: one node, with a branch for each.

use std::sync::Arc;

use super::{Branch, Diagram, END, Label, Last};
use crate::base::Result;
use crate::problem::{Form, Part, Problem};

pub struct Listed {
    problem: Arc<Problem>,
    forms: Arc<[Form]>,
    /// By form.
    weights: Vec<i64>,
}

impl Listed {
    pub fn new(problem: Arc<Problem>, forms: Arc<[Form]>) -> Result<Self> {
        let weights = forms.iter().map(|form| problem.key_of(form)).collect::<Result<_>>()?;
        Ok(Self { problem, forms, weights })
    }
}

impl Diagram for Listed {
    fn layers(&self) -> usize {
        1
    }

    fn nodes(&self, _: usize) -> usize {
        1
    }

    fn bytes(&self) -> usize {
        self.forms.len() * self.problem.grid.sites.len() * size_of::<usize>()
    }

    fn branches(&self, _: usize, _: usize, branches: &mut Vec<Branch>) {
        branches.clear();
        branches.extend((0..self.forms.len()).map(|at| Branch::new(at, 0, END)));
    }

    fn parts(&self, _: usize, label: Label, visit: &mut dyn FnMut(Part)) {
        self.forms[label.choice as usize].parts(&self.problem).into_iter().for_each(visit);
    }

    fn weight(&self, _: usize, label: Label) -> i64 {
        self.weights[label.choice as usize]
    }

    fn form(&self, choices: &[u32], _: &mut Last) -> Form {
        self.forms[choices[0] as usize].clone()
    }

    fn choices(&self, form: &Form) -> Vec<u32> {
        self.forms.iter().position(|own| own == form).map(|at| at as u32).into_iter().collect()
    }
}
