//! The solutions from the lightest on.
//!
//! A solution is an earlier one with a further *detour*: a branch that is not the lightest of its node, after
//! which it takes only the lightest. Each solution that is given adds at most two to the queue: its own
//! cheapest detour, and its parent's next.
//! Source: Eppstein, Finding the k shortest paths (1998).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Diagram, END, Extremes, Last};
use crate::base::Result;
use crate::problem::Form;
use crate::run::Context;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Detour {
    /// Of the whole solution.
    weight: i128,
    /// The place of the solution that it leaves, its layer, and its place among the node's branches. The
    /// first solution has none.
    from: Option<(usize, u32, u32)>,
}

pub struct Ranking {
    diagram: Box<dyn Diagram>,
    extremes: Extremes,
    given: Vec<Detour>,
    queue: BinaryHeap<Reverse<Detour>>,
    last: Last,
}

impl Ranking {
    pub fn new(diagram: Box<dyn Diagram>, extremes: Extremes) -> Self {
        let queue = extremes
            .least(0, 0)
            .map(|weight| Reverse(Detour { weight, from: None }))
            .into_iter()
            .collect();
        Self { diagram, extremes, given: Vec::new(), queue, last: Last::default() }
    }

    pub fn next(&mut self, context: &Context) -> Result<Option<(i128, Form)>> {
        context.go_on()?;
        context.budget.admit(self.extremes.bytes + 4 * size_of_val(&self.given[..]))?;
        let Some(Reverse(detour)) = self.queue.pop() else { return Ok(None) };
        self.given.push(detour);
        let (choices, own) = self.follow(self.given.len() - 1, None);
        let sibling = detour.from.and_then(|(parent, ..)| self.follow(parent, Some(detour)).1);
        self.queue.extend(own.into_iter().chain(sibling).map(Reverse));
        Ok(Some((detour.weight, self.diagram.form(&choices, &mut self.last))))
    }

    /// The choices of a solution that was given, and its cheapest further detour that comes after another.
    fn follow(&self, solution: usize, after: Option<Detour>) -> (Vec<u32>, Option<Detour>) {
        let mut detours = Vec::from_iter(std::iter::successors(self.given[solution].from, |own| {
            self.given[own.0].from
        }));
        let (mut choices, mut branches, mut node, mut cheapest) =
            (Vec::new(), Vec::new(), 0, None::<Detour>);
        while node != END {
            let layer = choices.len();
            self.diagram.branches(layer, node, &mut branches);
            let totals = (0..).zip(&branches).filter_map(|(at, branch)| {
                self.extremes.through(layer, branch).map(|[own, rest]| (own + rest, at))
            });
            let (least, lightest) = totals.clone().min().expect("it leads to a solution");
            for (total, at) in totals.filter(|own| detours.is_empty() && own.1 != lightest) {
                let weight = self.given[solution].weight + (total - least);
                let detour = Some(Detour { weight, from: Some((solution, layer as u32, at)) });
                if detour > after && (cheapest.is_none() || detour < cheapest) {
                    cheapest = detour;
                }
            }
            let taken = branches[detours
                .pop_if(|own| own.1 as usize == layer)
                .map_or(lightest, |own| own.2) as usize];
            choices.push(taken.label.choice);
            node = taken.to;
        }
        (choices, cheapest)
    }
}
