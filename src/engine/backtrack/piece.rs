//! The part of a graph that the walks from one start can use, with its twins side by side.

use hashbrown::HashMap;

use crate::base::Arrange;
use crate::model::{Graph, Need};

/// A walk holds some of its vertices in a row, each once. Its fixed ends are not among them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub vertices: Vec<Vertex>,
    /// Whether a walk may stop only at a vertex that `is_last`.
    pub has_end: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Vertex {
    pub neighbours: Vec<u32>,
    pub is_first: bool,
    pub is_last: bool,
    pub is_needed: bool,
    /// Whether it can change places with the vertex before it, and leave all else as it is.
    pub is_twin: bool,
}

impl Piece {
    /// Of these vertices. A walk begins at one of `firsts`, and ends beside `end` if that is given.
    pub fn new(graph: &Graph, members: &[usize], firsts: &[usize], end: Option<usize>) -> Self {
        let number_of: HashMap<usize, u32> = members.iter().copied().zip(0..).collect();
        let beside = |vertex: usize| {
            graph.neighbours(vertex).filter_map(|link| number_of.get(&link.0).copied())
        };
        let vertex = |&own: &usize| Vertex {
            neighbours: beside(own).collect(),
            is_last: end.is_none(),
            is_needed: graph.needs[own] == Need::Must,
            ..Vertex::default()
        };
        let mut vertices: Vec<Vertex> = members.iter().map(vertex).collect();
        firsts
            .iter()
            .filter_map(|own| number_of.get(own))
            .for_each(|&at| vertices[at as usize].is_first = true);
        end.into_iter().flat_map(beside).for_each(|at| vertices[at as usize].is_last = true);

        // Twins have the same neighbours, either with themselves or without.
        let mut leaders: Vec<u32> = (0..members.len() as u32).collect();
        for holds_itself in [false, true] {
            let mut known = HashMap::new();
            for (at, vertex) in (0..).zip(&vertices) {
                let mut key = vertex.clone();
                key.neighbours.extend(holds_itself.then_some(at));
                key.neighbours.sort_unstable();
                let leader = &mut leaders[at as usize];
                *leader = (*leader).min(*known.entry(key).or_insert(at));
            }
        }
        let mut order: Vec<usize> = (0..members.len()).collect();
        order.arrange_by_key(|&at| leaders[at]);
        let mut places = vec![0; order.len()];
        (0..).zip(&order).for_each(|(place, &at)| places[at] = place);
        let placed = |&at: &usize| Vertex {
            neighbours: vertices[at]
                .neighbours
                .iter()
                .map(|&other| places[other as usize])
                .collect(),
            is_twin: leaders[at] != at as u32,
            ..vertices[at]
        };
        Self { vertices: order.iter().map(placed).collect(), has_end: end.is_some() }
    }
}
