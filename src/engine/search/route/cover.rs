//! The guess where most cells are needed: cover them with loops, and join the loops.
//!
//! A cover gives each needed vertex two edges, and each other at most two. With two colours that
//! is a matching problem, so having none is a proof. The cover is kept from one guess to the
//! next, and only repaired.

use std::collections::VecDeque;

use super::net::Net;
use super::state::SearchState;
use crate::base::UnionFind;
use crate::engine::search::backtrack::{Guidance, Random};
use crate::engine::search::effort::{Effort, Searching};

const NONE: usize = usize::MAX;

pub struct Cover {
    is_chosen: Vec<bool>,
    /// By vertex: its chosen edges.
    degrees: Vec<u8>,
    /// By vertex: the edge by which a repair reached it. All `NONE` between repairs.
    back: Vec<usize>,
}

impl Cover {
    pub fn new(net: &Net) -> Self {
        let (is_chosen, vertices) = (vec![false; net.edges.len()], net.vertices());
        Self { is_chosen, degrees: vec![0; vertices], back: vec![NONE; vertices] }
    }

    pub fn guess(
        &mut self,
        state: &SearchState,
        random: &mut Random,
        effort: &mut Effort,
    ) -> Searching<Guidance> {
        let net = &state.net;
        effort.spend(4 * net.vertices())?;
        self.agree_with(state);
        for vertex in 0..net.vertices() {
            while state.lack(vertex) > 0 && self.degrees[vertex] < 2 {
                if !self.augment(state, vertex, random, effort)? {
                    return Ok(Guidance::Dead);
                }
            }
        }
        let with_degree = |degree: u8| {
            let undecided = (0..net.vertices()).filter(|&vertex| state.is_used(vertex).is_none());
            undecided.filter(|&vertex| self.degrees[vertex] == degree).collect::<Vec<_>>()
        };
        let (half_used, unused) = (with_degree(1), with_degree(0));
        if !half_used.is_empty() {
            return Ok(decide_one(net, &half_used, random.below(4) > 0, random));
        }
        let loops = self.join_loops(state);
        if let Some(exits) = self.fewest_exits(state, &loops) {
            let exit = (!exits.is_empty()).then(|| exits[random.below(exits.len())]);
            return Ok(exit.map_or(Guidance::Dead, |exit| Guidance::Try(vec![(exit, true)])));
        }
        let length = self.degrees.iter().filter(|&&degree| degree == 2).count();
        if length < *state.lengths().start() && !unused.is_empty() {
            return Ok(decide_one(net, &unused, true, random));
        }
        let free =
            (0..net.edges.len()).filter(|&at| self.is_chosen[at] && state.value(at).is_none());
        let spare =
            (0..net.vertices()).filter(|&at| state.is_used(at).is_none() && self.degrees[at] == 2);
        Ok(match spare.collect::<Vec<_>>() {
            spare if length > *state.lengths().end() => decide_one(net, &spare, false, random),
            _ => Guidance::Try(free.map(|edge| (edge, true)).collect()),
        })
    }

    fn flip(&mut self, net: &Net, edge: usize) {
        self.is_chosen[edge] ^= true;
        for end in net.ends_of(edge) {
            self.degrees[end] = self.degrees[end] + 2 * u8::from(self.is_chosen[edge]) - 1;
        }
    }

    /// Takes in the edges that are decided, and drops what then crowds a vertex.
    fn agree_with(&mut self, state: &SearchState) {
        let net = &state.net;
        for edge in 0..net.edges.len() {
            if state.value(edge) == Some(!self.is_chosen[edge]) {
                self.flip(net, edge);
            }
        }
        for vertex in 0..net.vertices() {
            while self.degrees[vertex] > 2 {
                let extra = state.free_links(vertex).find(|link| self.is_chosen[link.edge]);
                self.flip(net, extra.expect("at most two edges are held").edge);
            }
        }
    }

    /// Gives `source` one more edge along an alternating path, and no needed vertex one fewer.
    fn augment(
        &mut self,
        state: &SearchState,
        source: usize,
        random: &mut Random,
        effort: &mut Effort,
    ) -> Searching<bool> {
        let net = &state.net;
        let (mut reached, mut next, mut target) = (vec![source], 0, None);
        while let Some(&vertex) = reached.get(next).filter(|_| target.is_none()) {
            let gives_up = net.colours[vertex] != net.colours[source];
            let links = state.free_links(vertex);
            let turn = random.below(4);
            for link in links.clone().skip(turn).chain(links.take(turn)) {
                let is_reached = link.to == source || self.back[link.to] != NONE;
                if self.is_chosen[link.edge] != gives_up || is_reached {
                    continue;
                }
                self.back[link.to] = link.edge;
                reached.push(link.to);
                let is_spare = || state.is_used(link.to).is_none();
                let can_end = if gives_up { is_spare() } else { self.degrees[link.to] < 2 };
                if can_end {
                    target = Some(link.to);
                    break;
                }
            }
            next += 1;
        }
        let mut vertex = target.unwrap_or(source);
        while vertex != source {
            let [a, b] = net.ends_of(self.back[vertex]);
            self.flip(net, self.back[vertex]);
            vertex ^= a ^ b;
        }
        reached.iter().for_each(|&vertex| self.back[vertex] = NONE);
        effort.spend(reached.len())?;
        Ok(target.is_some())
    }

    /// Joins loops that run along opposite sides of a square, and drops those that nothing needs.
    /// Gives each vertex's loop, named by one of its vertices.
    fn join_loops(&mut self, state: &SearchState) -> Vec<usize> {
        let net = &state.net;
        let mut loops = vec![NONE; net.vertices()];
        for first in (0..net.vertices()).filter(|&vertex| state.is_used(vertex) == Some(true)) {
            let mut vertex = Some(first).filter(|&first| loops[first] == NONE);
            while let Some(at) = vertex {
                loops[at] = first;
                let mut onwards = net.links(at).filter(|link| self.is_chosen[link.edge]);
                vertex = onwards.find(|link| loops[link.to] == NONE).map(|link| link.to);
            }
        }
        let (mut joined, mut pending) = (UnionFind::new(loops.len()), VecDeque::new());
        for edge in 0..net.edges.len() {
            match self.is_chosen[edge] {
                true if loops[net.ends_of(edge)[0]] == NONE => self.flip(net, edge),
                true => pending.push_back(edge),
                false => {}
            }
        }
        while let Some(edge) = pending.pop_front() {
            if !self.is_chosen[edge] || state.value(edge).is_some() {
                continue;
            }
            let own = loops[net.ends_of(edge)[0]];
            for square @ [out, across, back] in net.squares(edge) {
                if !self.is_chosen[across] || square.iter().any(|&edge| state.value(edge).is_some())
                {
                    continue;
                }
                if joined.join([own, loops[net.ends_of(across)[0]]]) {
                    [edge, across, out, back].into_iter().for_each(|edge| self.flip(net, edge));
                    pending.extend([out, back]);
                    break;
                }
            }
        }
        let names = loops.iter_mut().filter(|name| **name != NONE);
        names.for_each(|name| *name = joined.first_of(*name));
        loops
    }

    /// The free edges that leave the loop with the fewest of them. `None` if there is one loop.
    fn fewest_exits(&self, state: &SearchState, loops: &[usize]) -> Option<Vec<usize>> {
        let sides = |edge: usize| state.net.ends_of(edge).map(|end| loops[end]);
        let free = (0..state.net.edges.len()).filter(|&edge| state.value(edge).is_none());
        let exits = free.filter(|&edge| sides(edge)[0] != sides(edge)[1]);
        let names = (0..loops.len()).filter(|&vertex| loops[vertex] == vertex);
        names.clone().nth(1)?;
        let mut counts = vec![0_u32; loops.len()];
        let loops_left = exits.clone().flat_map(sides).filter(|&name| name != NONE);
        loops_left.for_each(|name| counts[name] += 1);
        let tightest = names.min_by_key(|&name| counts[name])?;
        Some(exits.filter(|&edge| sides(edge).contains(&tightest)).collect())
    }
}

fn decide_one(net: &Net, vertices: &[usize], is_used: bool, random: &mut Random) -> Guidance {
    Guidance::Try(vec![(net.variable_of(vertices[random.below(vertices.len())]), is_used)])
}
