//! A cut in the making: for each cell of the sweep, whether it is apart from the first.

use std::sync::Arc;

use super::backtrack::{Choice, Guidance, Oracle, Random, Witness};
use super::effort::{Effort, Searching};
use crate::problem::{Form, Order, Problem};

const UNSEEN: usize = usize::MAX;

pub struct Sides {
    problem: Arc<Problem>,
    cells: Vec<usize>,
    /// By cell: its variable.
    variables: Vec<usize>,
    sides: Vec<Option<bool>>,
    trail: Vec<usize>,
}

impl Sides {
    pub fn new(problem: &Arc<Problem>, order: &Order) -> Self {
        let mut variables = vec![0; problem.grid.sites.len()];
        order.cells.iter().enumerate().for_each(|(variable, &cell)| variables[cell] = variable);
        let sides = (0..order.cells.len()).map(|at| (at == 0).then_some(false)).collect();
        let (problem, cells) = (problem.clone(), order.cells.clone());
        Self { problem, cells, variables, sides, trail: Vec::new() }
    }

    /// Spreads from `source` over what is not on the other side, its own side first. Gives the way
    /// back from each variable, and the nearest of its side that is not yet joined to it.
    fn spread(&self, source: usize, random: &mut Random) -> (Vec<usize>, Option<usize>) {
        let (side, mut back) = (self.sides[source], vec![UNSEEN; self.sides.len()]);
        let (mut queue, mut stray) = (std::collections::VecDeque::from([source]), None);
        let (turn, mut others) = (random.below(2), Vec::new());
        back[source] = source;
        while let Some(at) = queue.pop_front() {
            others.clear();
            let links = self.problem.grid.neighbours(self.cells[at]);
            others.extend(links.map(|link| self.variables[link.0]));
            others.chunks_mut(2).for_each(|pair| pair.rotate_left(turn));
            for &other in &others {
                if back[other] != UNSEEN {
                    continue;
                }
                if self.sides[other] == side {
                    stray = stray.or(self.sides[at].is_none().then_some(other));
                    queue.push_front(other);
                } else if self.sides[other].is_none() {
                    queue.push_back(other);
                } else {
                    continue;
                }
                back[other] = at;
            }
        }
        (back, stray)
    }
}

impl Oracle for Sides {
    fn listed(&self) -> usize {
        self.sides.len()
    }

    fn value(&self, variable: usize) -> Option<bool> {
        self.sides[variable]
    }

    fn set(&mut self, (variable, side): Choice) -> bool {
        if self.sides[variable].is_none() {
            self.trail.push(variable);
        }
        *self.sides[variable].get_or_insert(side) == side
    }

    fn mark(&self) -> usize {
        self.trail.len()
    }

    fn undo(&mut self, mark: usize) {
        self.trail.drain(mark..).for_each(|variable| self.sides[variable] = None);
    }

    fn examine(&mut self, random: &mut Random, effort: &mut Effort) -> Searching<Guidance> {
        // The way that would join two parts of the second piece.
        let mut bridge: Vec<Choice> = Vec::new();
        let mut mark = usize::MAX;
        while std::mem::replace(&mut mark, self.mark()) != self.mark() {
            effort.spend(2 * self.sides.len())?;
            for side in [false, true] {
                let Some(source) = self.sides.iter().position(|&own| own == Some(side)) else {
                    continue;
                };
                let (back, stray) = self.spread(source, random);
                if !(0..back.len()).all(|at| back[at] != UNSEEN || self.set((at, !side))) {
                    return Ok(Guidance::Dead);
                }
                let way =
                    std::iter::successors(stray.map(|stray| back[stray]), |&at| Some(back[at]));
                bridge =
                    way.take_while(|&at| self.sides[at].is_none()).map(|at| (at, side)).collect();
            }
        }
        let undecided = (0..self.sides.len()).filter(|&at| self.sides[at].is_none());
        Ok(match undecided.clone().next_back() {
            last if !self.sides.contains(&Some(true)) => {
                last.map_or(Guidance::Dead, |last| Guidance::Try(vec![(last, true)]))
            }
            None => Guidance::Whole,
            // The second piece is whole, and the first reaches all the rest.
            _ if bridge.is_empty() => Guidance::Try(undecided.map(|at| (at, false)).collect()),
            _ => Guidance::Try(bridge),
        })
    }

    fn form(&self, witness: &Witness) -> Form {
        let mut parts = vec![None; self.variables.len()];
        self.cells.iter().zip(witness).for_each(|(&cell, &side)| parts[cell] = Some(side.into()));
        Form::Parts(parts).settled(&self.problem)
    }
}
