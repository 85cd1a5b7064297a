//! The edges and vertices that are decided, and what follows from them vertex by vertex.
//!
//! Invariant, after `set` succeeds: the edges that are held form paths, or the whole cycle.

use std::ops::RangeInclusive;

use super::net::{Incidence, Net};
use crate::engine::search::backtrack::Choice;

enum Change {
    Value(u32),
    /// A vertex, and the `piece` that it had.
    Piece(u32, PathEnd),
    Closed,
}

/// At either end of a path of held edges: its other end, and its vertices.
#[derive(Clone, Copy)]
struct PathEnd {
    mate: u32,
    length: u32,
}

pub struct SearchState {
    pub net: Net,
    /// The sizes that count, in cells.
    sizes: RangeInclusive<usize>,
    values: Vec<Option<bool>>,
    /// By vertex: its edges that are held, and those that are not ruled out.
    held: Vec<u8>,
    possible: Vec<u32>,
    pieces: Vec<PathEnd>,
    /// By colour: the vertices that are used, and those that are not ruled out.
    used: [usize; 2],
    left: [usize; 2],
    is_closed: bool,
    trail: Vec<Change>,
    pending: Vec<Choice>,
}

impl SearchState {
    pub fn new(net: Net, sizes: RangeInclusive<usize>) -> Self {
        let vertices = net.vertices();
        Self {
            sizes,
            values: vec![None; net.variable_of(vertices)],
            held: vec![0; vertices],
            possible: (0..vertices).map(|vertex| net.links(vertex).len() as u32).collect(),
            pieces: (0..vertices as u32).map(|mate| PathEnd { mate, length: 1 }).collect(),
            used: [0; 2],
            left: [0, 1].map(|colour| net.colours.iter().filter(|&&own| own == colour).count()),
            is_closed: false,
            trail: Vec::new(),
            pending: Vec::new(),
            net,
        }
    }

    /// Makes the problem's own choices. `false` if they contradict each other.
    pub fn begin(&mut self, given: Vec<Choice>) -> bool {
        let stranded = (0..self.net.vertices()).filter(|&vertex| self.possible[vertex] < 2);
        let stranded: Vec<Choice> = stranded.map(|at| (self.net.variable_of(at), false)).collect();
        given.into_iter().chain(stranded).all(|choice| self.set(choice))
    }

    pub fn value(&self, variable: usize) -> Option<bool> {
        self.values[variable].or(self.is_closed.then_some(false))
    }

    pub fn is_used(&self, vertex: usize) -> Option<bool> {
        self.value(self.net.variable_of(vertex))
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn used(&self) -> usize {
        self.used[0] + self.used[1]
    }

    pub fn is_mostly_needed(&self) -> bool {
        2 * self.used() >= self.left[0] + self.left[1]
    }

    /// How many more edges a vertex needs.
    pub fn lack(&self, vertex: usize) -> usize {
        if self.is_used(vertex) == Some(true) { 2 - usize::from(self.held[vertex]) } else { 0 }
    }

    /// The other end of the path that ends at `end`, if it may not be joined to it yet.
    pub fn barred_mate(&self, end: usize) -> Option<usize> {
        let PathEnd { mate, length } = self.pieces[end];
        ((length as usize) < self.used()).then_some(mate as usize)
    }

    pub fn possible_links(&self, vertex: usize) -> impl Iterator<Item = Incidence> {
        self.net.links(vertex).filter(|link| self.values[link.edge] != Some(false))
    }

    pub fn free_links(&self, vertex: usize) -> impl Iterator<Item = Incidence> + Clone {
        self.net.links(vertex).filter(|link| self.values[link.edge].is_none())
    }

    fn used_hubs(&self) -> usize {
        self.net.hubs().filter(|&hub| self.is_used(hub) == Some(true)).count()
    }

    /// The vertices that the cycle can have, once the hubs are decided. It has two colours alike.
    pub fn lengths(&self) -> RangeInclusive<usize> {
        let hubs = self.used_hubs();
        if !self.net.has_two_colours {
            let [fewest, most] =
                [self.sizes.start(), self.sizes.end()].map(|size| size.saturating_add(hubs));
            return fewest.max(self.used()).max(3)..=most.min(self.left[0] + self.left[1]);
        }
        let fewest = self.sizes.start().saturating_add(hubs).div_ceil(2).min(usize::MAX / 2);
        let most = self.sizes.end().saturating_add(hubs) / 2;
        let [used, left] = [self.used, self.left];
        2 * fewest.max(used[0]).max(used[1]).max(2)..=2 * most.min(left[0]).min(left[1])
    }

    /// Whether the greatest size, and not the board, is what bounds the cycle.
    pub fn is_capped(&self) -> bool {
        *self.sizes.end() < self.left[0] + self.left[1]
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        while self.trail.len() > mark {
            match self.trail.pop() {
                Some(Change::Value(variable)) => self.forget(variable as usize),
                Some(Change::Piece(vertex, piece)) => self.pieces[vertex as usize] = piece,
                _ => self.is_closed = false,
            }
        }
    }

    fn forget(&mut self, variable: usize) {
        let value = self.values[variable].take() == Some(true);
        let net = &self.net;
        let ends = || net.ends_of(variable).into_iter();
        match (variable.checked_sub(self.net.edges.len()), value) {
            (Some(vertex), true) => self.used[usize::from(self.net.colours[vertex])] -= 1,
            (Some(vertex), false) => self.left[usize::from(self.net.colours[vertex])] += 1,
            (None, true) => ends().for_each(|end| self.held[end] -= 1),
            (None, false) => ends().for_each(|end| self.possible[end] += 1),
        }
    }

    pub fn set(&mut self, choice: Choice) -> bool {
        self.pending.clear();
        self.pending.push(choice);
        while let Some((variable, value)) = self.pending.pop() {
            let holds = match (self.value(variable), variable.checked_sub(self.net.edges.len())) {
                (Some(known), _) => known == value,
                (None, Some(vertex)) => self.set_vertex(vertex, value),
                (None, None) if value => self.hold(variable),
                (None, None) => self.rule_out(variable),
            };
            if !holds {
                return false;
            }
        }
        true
    }

    fn record(&mut self, variable: usize, value: bool) {
        self.values[variable] = Some(value);
        self.trail.push(Change::Value(variable as u32));
    }

    fn set_vertex(&mut self, vertex: usize, is_used: bool) -> bool {
        self.record(self.net.variable_of(vertex), is_used);
        let colour = usize::from(self.net.colours[vertex]);
        if is_used {
            self.used[colour] += 1;
        } else {
            self.left[colour] -= 1;
            self.set_free_edges(vertex, false);
        }
        if self.net.is_hub(vertex) {
            let other = self.net.hubs().find(|&hub| hub != vertex).expect("hubs come in twos");
            match (is_used, self.is_used(other)) {
                (false, _) => self.pending.push((self.net.variable_of(other), true)),
                (true, Some(true)) => self.pending.push((self.net.edges.len() - 1, true)),
                _ => {}
            }
        }
        !is_used || self.settle(vertex)
    }

    fn rule_out(&mut self, edge: usize) -> bool {
        self.record(edge, false);
        let ends = self.net.ends_of(edge);
        ends.into_iter().for_each(|end| self.possible[end] -= 1);
        ends.into_iter().all(|end| self.settle(end))
    }

    /// Draws the conclusions from the number of edges that a vertex has left.
    fn settle(&mut self, vertex: usize) -> bool {
        match (self.is_used(vertex), self.possible[vertex]) {
            (Some(true), ..2) => return false,
            (Some(true), 2) => self.set_free_edges(vertex, true),
            (None, ..2) => self.pending.push((self.net.variable_of(vertex), false)),
            _ => {}
        }
        true
    }

    fn set_free_edges(&mut self, vertex: usize, value: bool) {
        let free = self.net.links(vertex).filter(|link| self.values[link.edge].is_none());
        self.pending.extend(free.map(|link| (link.edge, value)));
    }

    fn hold(&mut self, edge: usize) -> bool {
        let [a, b] = self.net.ends_of(edge);
        for end in [a, b] {
            let is_used = self.is_used(end).unwrap_or_else(|| self.set_vertex(end, true));
            if !is_used || self.held[end] == 2 {
                return false;
            }
        }
        self.record(edge, true);
        for end in [a, b] {
            self.held[end] += 1;
            if self.held[end] == 2 {
                self.set_free_edges(end, false);
            }
        }
        let (first, second) = (self.pieces[a], self.pieces[b]);
        if first.mate as usize == b {
            return self.close(first.length as usize);
        }
        let length = first.length + second.length;
        for (end, mate) in [(first.mate, second.mate), (second.mate, first.mate)] {
            let before =
                std::mem::replace(&mut self.pieces[end as usize], PathEnd { mate, length });
            self.trail.push(Change::Piece(end, before));
        }
        let end = first.mate as usize;
        let closing = self.barred_mate(end).and_then(|mate| self.net.edge_between(end, mate));
        self.pending.extend(closing.filter(|&closing| closing != edge).map(|edge| (edge, false)));
        true
    }

    fn close(&mut self, length: usize) -> bool {
        self.is_closed = true;
        self.trail.push(Change::Closed);
        let hubs = self.used_hubs();
        let has_its_hubs = self.net.hubs().is_empty() || hubs > 0;
        has_its_hubs && length == self.used() && self.sizes.contains(&(length - hubs))
    }
}
