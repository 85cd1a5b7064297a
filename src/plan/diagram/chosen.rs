//! The diagram of a family whose rules make the choices: a layer for each cell, and one for the end.

use std::sync::Arc;

use super::{Branch, Diagram, END, Label, Last};
use crate::engine::{FrontierPlan, StoredSweep};
use crate::problem::{Compiled, Form, Part, Problem};

pub struct ChosenDiagram {
    pub problem: Arc<Problem>,
    pub plan: Arc<FrontierPlan>,
    pub stored: StoredSweep,
}

impl ChosenDiagram {
    fn compiled(&self) -> &Compiled {
        self.plan.compiled().expect("it has rules")
    }
}

impl Diagram for ChosenDiagram {
    fn layers(&self) -> usize {
        self.stored.stages.len() + 1
    }

    fn nodes(&self, layer: usize) -> usize {
        self.stored.stages.get(layer).map_or(self.stored.whole.len(), |stage| stage.states())
    }

    fn bytes(&self) -> usize {
        self.stored.bytes
    }

    fn branches(&self, layer: usize, node: usize, branches: &mut Vec<Branch>) {
        branches.clear();
        match self.stored.stages.get(layer) {
            Some(stage) => branches.extend(stage.links(node).map(|(link, weight)| {
                Branch::new(link.value().into(), weight as usize, link.to as usize)
            })),
            None => branches
                .extend(self.stored.whole[node].map(|weight| Branch::new(0, weight as usize, END))),
        }
    }

    fn parts(&self, layer: usize, label: Label, visit: &mut dyn FnMut(Part)) {
        if let Some(level) = self.plan.levels().get(layer) {
            self.compiled()
                .parts(&self.problem, layer, level.part(), label.choice as usize)
                .into_iter()
                .for_each(visit);
        }
    }

    fn weight(&self, _: usize, label: Label) -> i64 {
        self.stored.weights[label.detail as usize]
    }

    fn decided(&self, layer: usize) -> Option<Vec<Part>> {
        Some(self.plan.levels().get(layer).map(|level| level.part()).into_iter().collect())
    }

    fn form(&self, choices: &[u32], _: &mut Last) -> Form {
        self.plan.form(&self.problem, choices.iter().map(|&choice| choice as u16))
    }

    fn choices(&self, form: &Form) -> Vec<u32> {
        let mut choices = self.compiled().choices(
            &self.problem,
            self.plan.levels().iter().map(|level| level.part()),
            form,
        );
        choices.push(0);
        choices
    }
}
