//! The diagram of solutions that a search has found: one node, with a branch for each.

use std::sync::Arc;

use super::{Branch, Diagram, END, Label, Last};
use crate::problem::{Form, Part, Problem};

pub struct Listed {
    pub problem: Arc<Problem>,
    pub forms: Arc<[Form]>,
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
        let form = &self.forms[label.choice as usize];
        let edges = form.edges(&self.problem).map(|[a, b]| Part::edge(a, b));
        form.held(&self.problem).into_iter().map(Part::Cell).chain(edges).for_each(visit);
    }

    fn form(&self, choices: &[u32], _: &mut Last) -> Form {
        self.forms[choices[0] as usize].clone()
    }

    fn choices(&self, form: &Form) -> Vec<u32> {
        self.forms.iter().position(|own| own == form).map(|at| at as u32).into_iter().collect()
    }
}
