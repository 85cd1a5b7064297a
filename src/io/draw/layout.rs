//! Places for a graph's vertices, at about their distances in the graph.
//!
//! Source: stress minimisation by moving one pair at a time (Zheng, Pawar and Goodman, 2019). In a
//! large graph each vertex is measured against a few pivots only. Square roots are all that it
//! needs, so the places are the same on every machine.

use std::sync::Arc;

use super::coordinates::extent;
use crate::model::{Graph, Grid, Need, Network, UNREACHED};

/// About the most pairs that a round goes over, beside the edges.
const MOST_PAIRS: usize = 200_000;
const ROUNDS: usize = 40;

/// Each vertex's place, from 0 on, where an edge is about 1 long. Pieces stand side by side.
pub fn points(network: &Arc<Network>) -> Vec<[f64; 2]> {
    let graph = Graph::from_grid(&Grid::of_network(network, Need::May));
    let (mut points, mut numbers) = (vec![[0.0; 2]; graph.needs.len()], vec![0; graph.needs.len()]);
    let page = 1.5 * (points.len() as f64).sqrt();
    let (mut corner, mut bottom) = ([0.0; 2], 0.0_f64);
    for piece in graph.pieces() {
        (0..).zip(&piece).for_each(|(number, &vertex)| numbers[vertex] = number);
        let own = of_piece(&graph.of_piece(&piece, &numbers), MOST_PAIRS / points.len());
        let [width, height] =
            [0, 1].map(|axis| own.iter().map(|point| point[axis]).fold(0.0, f64::max));
        if corner[0] > 0.0 && corner[0] + width > page {
            corner = [0.0, bottom + 1.0];
        }
        piece.iter().zip(own).for_each(|(&at, [x, y])| points[at] = [corner[0] + x, corner[1] + y]);
        (corner[0], bottom) = (corner[0] + width + 1.0, bottom.max(corner[1] + height));
    }
    points
}

fn of_piece(graph: &Graph, pivots: usize) -> Vec<[f64; 2]> {
    let vertices = graph.needs.len();
    let (mut nearest, mut pairs) = (vec![UNREACHED; vertices], Vec::new());
    for _ in 0..pivots.max(3).min(vertices) {
        let pivot = (0..vertices).max_by_key(|&at| nearest[at]).unwrap_or(0);
        for (vertex, distance) in graph.distances(pivot).into_iter().enumerate() {
            if distance > 1 && nearest[vertex] > 0 {
                pairs.push((pivot, vertex, f64::from(distance)));
            }
            nearest[vertex] = nearest[vertex].min(distance);
        }
    }
    let longest = pairs.iter().map(|pair| pair.2).fold(1.0, f64::max);
    for vertex in 0..vertices {
        let earlier = graph.neighbours(vertex).filter(|link| link.0 < vertex);
        pairs.extend(earlier.map(|link| (vertex, link.0, 1.0)));
    }
    let mut state = 1_u64;
    let mut random = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize
    };
    let mut points: Vec<[f64; 2]> =
        (0..vertices).map(|_| [0; 2].map(|_| random() as f64 / 2e9)).collect();
    // The steps shrink evenly from moving every pair all the way, to a hundredth of an edge's error.
    let (mut rate, decay) =
        (longest * longest, (0..5).fold(0.01 / (longest * longest), |x: f64, _| x.sqrt()));
    for _ in 0..ROUNDS {
        (1..pairs.len()).for_each(|at| pairs.swap(at, random() % (at + 1)));
        for &(a, b, wanted) in &pairs {
            let gap = [0, 1].map(|axis| points[a][axis] - points[b][axis]);
            let length = (gap[0] * gap[0] + gap[1] * gap[1]).sqrt().max(1e-9);
            let share = (rate / (wanted * wanted)).min(1.0) * (length - wanted) / (2.0 * length);
            for axis in 0..2 {
                points[a][axis] -= share * gap[axis];
                points[b][axis] += share * gap[axis];
            }
        }
        rate *= decay;
    }
    levelled(points)
}

/// Turns the points so that the rectangle round them is smallest and lies flat, with its corner at 0.
fn levelled(points: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    let turned = |slope: f64| {
        let norm = 1.0 + slope * slope;
        let (cos, sin) = ((1.0 - slope * slope) / norm, 2.0 * slope / norm);
        let mut turned: Vec<_> =
            points.iter().map(|&[x, y]| [x * cos - y * sin, x * sin + y * cos]).collect();
        let [width, height] = extent(&mut turned);
        ((width + 1.0) * (height + 0.9), turned)
    };
    let turns = if points.len() > 1 { 120 } else { 0 };
    let all = (-turns..=turns).map(|step| turned(f64::from(step) / 120.0));
    all.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec::new(), |best| best.1)
}
