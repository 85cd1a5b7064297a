//! Orders of a graph's vertices that keep the frontier narrow, whatever they are called.
//!
//! The frontier of an order is the vertices that are still to come and have an edge to one that has
//! come. Reversed, an order serves a sweep that holds the vertices which have come.
//!
//! Invariant: the best order is the one that lists follow, so it must be the same on every machine.
//! Scores are whole, and sums of floats need no library.
//! Cost: about linear in the edges.

mod beam;
mod levels;

use super::Graph;

/// How many orders are handed on, to be told apart by a finer forecast.
pub const CANDIDATES: usize = 3;

/// A connected piece, with its vertices numbered from 0.
struct Subgraph(Vec<Vec<u32>>);

impl Subgraph {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn neighbours(&self, vertex: u32) -> &[u32] {
        &self.0[vertex as usize]
    }
}

/// What a vertex with so many edges decided adds to a frontier's score: its states, in eighths of a bit.
fn score_of(edges: u32) -> u32 {
    [0, 11, 14][edges.min(2) as usize]
}

/// About the states of a frontier.
fn states_of(score: u32) -> f64 {
    const EIGHTHS: [f64; 8] = [1.0, 1.09, 1.19, 1.3, 1.41, 1.54, 1.68, 1.83];
    let power = f64::from_bits(u64::from(1023 + (score / 8).min(900)) << 52);
    EIGHTHS[score as usize % 8] * power
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Rating {
    /// Summed over the turns.
    states: f64,
    width: usize,
}

fn rate(graph: &Graph, order: impl Iterator<Item = usize>) -> Rating {
    let (mut edges, mut rating) = (vec![Some(0); graph.needs.len()], Rating::default());
    let (mut score, mut width) = (0, 0);
    for vertex in order {
        let own = edges[vertex].take().unwrap_or(0);
        (score, width) = (score - score_of(own), width - usize::from(own > 0));
        for (other, _) in graph.neighbours(vertex) {
            let Some(edges) = &mut edges[other] else { continue };
            score = score + score_of(*edges + 1) - score_of(*edges);
            width += usize::from(*edges == 0);
            *edges += 1;
        }
        rating =
            Rating { states: rating.states + states_of(score), width: rating.width.max(width) };
    }
    rating
}

/// The most vertices on the frontier of an order.
pub fn width(graph: &Graph, order: &[usize]) -> usize {
    rate(graph, order.iter().copied()).width
}

/// Good orders of all the vertices, the most promising first.
pub fn narrow(graph: &Graph) -> [Vec<usize>; CANDIDATES] {
    let (mut orders, mut numbers) = (<[Vec<usize>; _]>::default(), vec![0; graph.needs.len()]);
    for vertices in graph.pieces() {
        (0..).zip(&vertices).for_each(|(number, &vertex)| numbers[vertex] = number);
        let found = of_piece(&graph.of_piece(&vertices, &numbers));
        for (order, (_, own)) in orders.iter_mut().zip(found.iter().cycle()) {
            order.extend(own.iter().map(|&number| vertices[number as usize]));
        }
    }
    orders
}

fn of_piece(piece: &Graph) -> Vec<(Rating, Vec<u32>)> {
    let mut best: Vec<(Rating, Vec<u32>)> = Vec::new();
    let consider = |best: &mut Vec<(Rating, Vec<u32>)>, order: Vec<u32>| {
        let rating = rate(piece, order.iter().map(|&at| at as usize));
        if best.iter().all(|known| known.0 != rating) {
            best.insert(best.partition_point(|known| known.0 < rating), (rating, order));
            best.truncate(CANDIDATES);
        }
    };
    let pivots = levels::Pivots::new(piece);
    pivots.orders().for_each(|order| consider(&mut best, order));
    let links = |vertex| piece.neighbours(vertex).map(|link| link.0 as u32).collect();
    let subgraph = Subgraph((0..piece.needs.len()).map(links).collect());
    if let Some(order) = beam::search(&subgraph, &pivots.vertices, best[0].0) {
        consider(&mut best, order);
    }
    best
}
