//! The diagram of a family that is swept: a layer for each stage of a stored frontier sweep.
//!
//! A layer before those picks a route of one cell, or none. A layer after them picks the direction.

use std::sync::Arc;

use super::{Branch, Diagram, END, Label, Last};
use crate::engine::StoredSweep;
use crate::problem::{Form, Level, Part, Problem, Trace};

/// The first choice of a solution that is no lone cell.
const SWEPT: u32 = u32::MAX;

pub struct SweptDiagram {
    pub problem: Arc<Problem>,
    /// `None` if nothing but a lone cell can be a solution.
    pub stored: Option<StoredSweep>,
    /// The levels of each stage.
    pub stages: Vec<Vec<Level>>,
}

impl SweptDiagram {
    /// Each level with its choice.
    fn choices_made<'a>(&'a self, choices: &'a [u32]) -> impl Iterator<Item = (&'a Level, bool)> {
        self.stages.iter().zip(&choices[1..]).flat_map(|(levels, &choice)| {
            levels.iter().enumerate().map(move |(at, level)| (level, choice >> at & 1 == 1))
        })
    }

    /// The choice at each stage, where `is_yes` gives that at each level.
    fn encoded(&self, is_yes: impl Fn(&Level) -> bool, backwards: bool) -> Vec<u32> {
        let stage = |levels: &Vec<Level>| {
            levels.iter().rev().fold(0, |choice, level| choice << 1 | u32::from(is_yes(level)))
        };
        [SWEPT].into_iter().chain(self.stages.iter().map(stage)).chain([backwards.into()]).collect()
    }
}

impl Diagram for SweptDiagram {
    fn layers(&self) -> usize {
        self.stored.as_ref().map_or(1, |stored| stored.stages.len() + 2)
    }

    fn nodes(&self, layer: usize) -> usize {
        let (Some(stored), Some(stage)) = (&self.stored, layer.checked_sub(1)) else { return 1 };
        stored.stages.get(stage).map_or(stored.whole.len(), |stage| stage.states())
    }

    fn bytes(&self) -> usize {
        self.stored.as_ref().map_or(0, |stored| stored.bytes)
    }

    fn branches(&self, layer: usize, node: usize, branches: &mut Vec<Branch>) {
        branches.clear();
        let (Some(stored), Some(stage)) = (&self.stored, layer.checked_sub(1)) else {
            branches.extend(self.problem.lone_cells.iter().map(|&cell| Branch::new(cell, 0, END)));
            branches.extend(self.stored.is_some().then(|| Branch::new(SWEPT as usize, 0, 0)));
            return;
        };
        if let Some(stage) = stored.stages.get(stage) {
            branches.extend(stage.links(node).map(|(link, weight)| {
                Branch::new(
                    link.choices.into(),
                    usize::from(link.gains) | (weight as usize) << 8,
                    link.to as usize,
                )
            }));
        } else if let Some(weight) = stored.whole[node] {
            branches.extend(
                (0..self.problem.ways)
                    .map(|way| Branch::new(way.into(), (weight as usize) << 8, END)),
            );
        }
    }

    fn weight(&self, layer: usize, label: Label) -> i64 {
        let Problem { lone_cells, lone_keys, .. } = &*self.problem;
        match self.stored.as_ref().filter(|_| layer > 0) {
            Some(stored) => stored.weights[label.detail as usize >> 8],
            None => lone_cells
                .iter()
                .zip(lone_keys)
                .find(|own| *own.0 == label.choice as usize)
                .map_or(0, |own| *own.1),
        }
    }

    fn parts(&self, layer: usize, Label { choice, detail }: Label, visit: &mut dyn FnMut(Part)) {
        let Some(stage) = layer.checked_sub(1) else {
            if choice != SWEPT {
                visit(Part::Cell(choice as usize));
            } else if self.problem.shape.spans() {
                self.problem.grid.open_cells().map(Part::Cell).for_each(visit);
            }
            return;
        };
        for (at, level) in self.stages.get(stage).into_iter().flatten().enumerate() {
            let (&Level::Edge(a, b, _) | &Level::Seed(a @ b)) = level;
            let cells = [a.vertex as usize, b.vertex as usize];
            if choice >> at & 1 == 1 && cells[0] != cells[1] {
                visit(level.part());
            }
            let gained = (0..2).filter(|end| detail >> (2 * at + end) & 1 == 1);
            gained.for_each(|end| visit(Part::Cell(cells[end])));
        }
    }

    fn decided(&self, layer: usize) -> Option<Vec<Part>> {
        let levels = layer.checked_sub(1).and_then(|stage| self.stages.get(stage));
        Some(levels.into_iter().flatten().map(|level| level.part()).collect())
    }

    fn form(&self, choices: &[u32], last: &mut Last) -> Form {
        let problem = &*self.problem;
        if choices[0] != SWEPT {
            return Form::Cells(vec![choices[0] as usize]);
        }
        if problem.shape.chooses_cells()
            || problem.shape.is_edge_set()
            || problem.grid.is_directed()
        {
            return Form::of_choices(problem, self.choices_made(choices));
        }
        if last.choices.is_empty() {
            *last = Last { choices: vec![0; self.stages.len()], trace: Trace::new(problem) };
        }
        let stages = self.stages.iter().zip(&choices[1..]);
        for ((levels, &choice), before) in stages.zip(&mut last.choices) {
            let mut changed = choice ^ std::mem::replace(before, choice);
            while changed != 0 {
                let at = changed.trailing_zeros();
                if let Level::Edge(a, b, _) = &levels[at as usize] {
                    last.trace.set([a.vertex as usize, b.vertex as usize], choice >> at & 1 == 1);
                }
                changed &= changed - 1;
            }
        }
        let route = last.trace.route(problem);
        if choices.last() == Some(&1) { route.reversed(problem) } else { route }
    }

    fn choices(&self, form: &Form) -> Vec<u32> {
        if let Form::Cells(cells) = form
            && let [cell] = cells[..]
        {
            return vec![cell as u32];
        }
        let problem = &*self.problem;
        let edges: hashbrown::HashSet<Part> =
            form.edges(problem).map(|edge| Part::Edge(problem.grid.step(edge))).collect();
        let anchor = self.stages.iter().flatten().find_map(|level| level.entering()).unwrap_or(0);
        let is_yes = |level: &Level| match (level, form) {
            (Level::Edge(..), _) => edges.contains(&level.part()),
            (Level::Seed(seed), Form::Region(cells)) => {
                cells.binary_search(&(seed.vertex as usize)).is_ok()
            }
            (Level::Seed(seed), Form::Parts(parts)) if problem.shape.parts() == Some(2) => {
                parts[anchor] != parts[seed.vertex as usize]
            }
            _ => false,
        };
        self.encoded(is_yes, form.is_backwards(problem))
    }
}
