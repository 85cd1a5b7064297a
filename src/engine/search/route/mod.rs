//! A route in the making, seen as a cycle.
//!
//! Each look at the board first drops what the cycle cannot reach. It then guesses the rest of the
//! cycle: from a cover by loops if most cells are needed, and otherwise by shortest ways. A cover
//! takes two colours; without them it takes the tightest steps.

mod cover;
mod grow;
mod net;
mod state;
mod tight;

use std::sync::Arc;

use cover::Cover;
use state::SearchState;

use super::backtrack::{Choice, Guidance, Oracle, Random, Witness};
use super::effort::{Effort, Searching};
use crate::model::BiconnectedComponents;
use crate::problem::{Form, Order, Problem, Trace};

pub struct RouteOracle {
    problem: Arc<Problem>,
    state: SearchState,
    /// Whether what is asked at the outset is no contradiction.
    is_possible: bool,
    components: BiconnectedComponents,
    cover: Cover,
}

impl RouteOracle {
    pub fn new(problem: &Arc<Problem>, order: &Order) -> Self {
        let (net, given) = net::Net::new(problem, order);
        let (components, cover) = (BiconnectedComponents::new(net.vertices()), Cover::new(&net));
        let mut state = SearchState::new(net, problem.cells.clone());
        let is_possible = state.begin(given);
        Self { problem: problem.clone(), state, is_possible, components, cover }
    }

    /// Drops all but the one block, a part that no single vertex splits, that holds this edge.
    fn keep_block(&mut self, [root, next]: [usize; 2]) -> bool {
        let state = &self.state;
        self.components
            .explore(root, [next], |vertex| state.possible_links(vertex).map(|link| link.to));
        let mut is_inside = vec![false; state.net.vertices()];
        (is_inside[root], is_inside[next]) = (true, true);
        for &vertex in &self.components.reached[2..] {
            is_inside[vertex] =
                is_inside[self.components.parent(vertex)] && !self.components.begins_at(vertex);
        }
        let mut outside = (0..is_inside.len()).filter(|&vertex| !is_inside[vertex]);
        outside.all(|vertex| self.state.set((self.state.net.variable_of(vertex), false)))
    }

    /// An edge to begin with: at a needed vertex, or else as late in the sweep as can be.
    fn first_edge(&self) -> Option<usize> {
        let state = &self.state;
        match (0..state.net.vertices()).find(|&vertex| state.is_used(vertex) == Some(true)) {
            Some(vertex) => state.free_links(vertex).map(|link| link.edge).max(),
            None => (0..state.net.listed).rfind(|&edge| state.value(edge).is_none()),
        }
    }
}

impl Oracle for RouteOracle {
    fn listed(&self) -> usize {
        self.state.net.listed
    }

    fn value(&self, variable: usize) -> Option<bool> {
        self.state.value(variable)
    }

    fn set(&mut self, choice: Choice) -> bool {
        self.state.set(choice)
    }

    fn mark(&self) -> usize {
        self.state.mark()
    }

    fn undo(&mut self, mark: usize) {
        self.state.undo(mark);
    }

    fn examine(&mut self, random: &mut Random, effort: &mut Effort) -> Searching<Guidance> {
        let mut mark = usize::MAX;
        while std::mem::replace(&mut mark, self.mark()) != self.mark() {
            let state = &self.state;
            effort.spend(state.net.vertices())?;
            if !self.is_possible {
                return Ok(Guidance::Dead);
            } else if state.is_closed() {
                return Ok(Guidance::Whole);
            }
            let mut hubs = state.net.hubs().map(|hub| state.net.variable_of(hub));
            if let Some(hub) = hubs.find(|&hub| state.value(hub).is_none()) {
                return Ok(Guidance::Try(vec![(hub, random.below(2) == 0)]));
            } else if state.lengths().is_empty() {
                return Ok(Guidance::Dead);
            }
            let Some(edge) = (0..state.net.edges.len()).find(|&at| state.value(at) == Some(true))
            else {
                let edge = self.first_edge();
                return Ok(edge.map_or(Guidance::Dead, |edge| Guidance::Try(vec![(edge, true)])));
            };
            if !self.keep_block(state.net.ends_of(edge)) {
                return Ok(Guidance::Dead);
            }
        }
        match (self.state.is_mostly_needed(), self.state.net.has_two_colours) {
            (true, true) => self.cover.guess(&self.state, random, effort),
            (true, false) => Ok(tight::guess(&self.state, random)),
            (false, _) => grow::guess(&self.state, random, effort),
        }
    }

    fn form(&self, witness: &Witness) -> Form {
        let held = (0..witness.len()).filter(|&edge| witness[edge]);
        let mut trace = Trace::new(&self.problem);
        held.for_each(|edge| trace.set(self.state.net.ends_of(edge), true));
        trace.route(&self.problem)
    }
}
