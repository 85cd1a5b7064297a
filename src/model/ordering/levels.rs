//! Orders by the distances from a few outlying vertices.
//!
//! On a rectangle, the distance from one corner less that from the next gives the rows or columns.

use std::cmp::Reverse;

use super::Subgraph;
use crate::base::Arrange;

/// How many vertices of least degree are taken, as corners.
const CORNERS: usize = 4;

pub struct Pivots {
    pub vertices: Vec<u32>,
    distances: Vec<Vec<u32>>,
}

impl Pivots {
    pub fn new(piece: &Subgraph) -> Self {
        let mut pivots = Self { vertices: Vec::new(), distances: Vec::new() };
        let mut nearest = distances(piece, 0);
        for round in 0..2 + CORNERS {
            let merit = |&vertex: &u32| {
                let (far, degree) = (nearest[vertex as usize], piece.neighbours(vertex).len());
                (if round < 2 { far } else { far.min(1) }, Reverse(degree), far)
            };
            let vertex = (0..piece.len() as u32).max_by_key(merit).expect("a piece has a vertex");
            if pivots.vertices.contains(&vertex) {
                break;
            }
            let own = distances(piece, vertex);
            for (nearest, &own) in nearest.iter_mut().zip(&own) {
                *nearest = if round == 0 { own } else { own.min(*nearest) };
            }
            pivots.vertices.push(vertex);
            pivots.distances.push(own);
        }
        pivots
    }

    pub fn orders(&self) -> impl Iterator<Item = Vec<u32>> {
        let pairs = self
            .distances
            .iter()
            .enumerate()
            .flat_map(|(at, near)| self.distances[at..].iter().map(move |far| (near, far)));
        pairs.map(|(near, far)| {
            let mut order: Vec<u32> = (0..near.len() as u32).collect();
            order.arrange_by_key(|&at| {
                let (near, far) = (near[at as usize], far[at as usize]);
                (i64::from(near) - i64::from(far), near)
            });
            order
        })
    }
}

fn distances(piece: &Subgraph, source: u32) -> Vec<u32> {
    let (mut distances, mut reached, mut next) = (vec![u32::MAX; piece.len()], vec![source], 0);
    distances[source as usize] = 0;
    while let Some(&vertex) = reached.get(next) {
        for &other in piece.neighbours(vertex) {
            if distances[other as usize] == u32::MAX {
                distances[other as usize] = distances[vertex as usize] + 1;
                reached.push(other);
            }
        }
        next += 1;
    }
    distances
}
