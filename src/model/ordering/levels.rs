//! Orders by the distances from a few outlying vertices.
//!
//! On a rectangle, the distance from one corner less that from the next gives the rows or columns.

use std::cmp::Reverse;

use crate::model::Graph;

/// How many vertices of least degree are taken, as corners.
const CORNERS: usize = 4;

pub struct Pivots {
    pub vertices: Vec<u32>,
    distances: Vec<Vec<u32>>,
}

impl Pivots {
    pub fn new(piece: &Graph) -> Self {
        let mut pivots = Self { vertices: Vec::new(), distances: Vec::new() };
        let mut nearest = piece.distances(0);
        for round in 0..2 + CORNERS {
            let merit = |&vertex: &usize| {
                let (far, degree) = (nearest[vertex], piece.neighbours(vertex).len());
                (if round < 2 { far } else { far.min(1) }, Reverse(degree), far)
            };
            let vertex = (0..nearest.len()).max_by_key(merit).expect("a piece has a vertex");
            if pivots.vertices.contains(&(vertex as u32)) {
                break;
            }
            let own = piece.distances(vertex);
            for (nearest, &own) in nearest.iter_mut().zip(&own) {
                *nearest = if round == 0 { own } else { own.min(*nearest) };
            }
            pivots.vertices.push(vertex as u32);
            pivots.distances.push(own);
        }
        pivots
    }

    pub fn orders(&self) -> impl Iterator<Item = Vec<u32>> {
        let all = &self.distances;
        let pairs =
            (0..all.len()).flat_map(move |at| all[at..].iter().map(move |far| (&all[at], far)));
        pairs.map(|(near, far)| {
            // By the difference, then the distance, then the vertex: each fits 21 bits.
            let key = |at: usize| {
                u64::from(near[at] + (1 << 20) - far[at]) << 42
                    | u64::from(near[at]) << 21
                    | at as u64
            };
            let mut keys: Vec<u64> = (0..near.len()).map(key).collect();
            keys.sort_unstable();
            keys.into_iter().map(|key| key as u32 % (1 << 21)).collect()
        })
    }
}
