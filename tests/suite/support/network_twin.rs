//! Small networks, and their solutions found among all sets of their edges. A set is a mask of edges.

use std::collections::BTreeSet;

use fastrand::Rng;

pub type Masks = BTreeSet<u32>;

#[derive(Clone, Debug)]
pub struct Net {
    pub vertices: usize,
    /// Arcs, if it is directed.
    pub edges: Vec<(usize, usize)>,
    pub is_directed: bool,
    /// Whether two opposite arcs are one street, which can be taken once.
    pub has_streets: bool,
}

#[derive(Clone, Debug)]
pub enum Wanted {
    Path {
        from: Option<usize>,
        to: Option<usize>,
        visits_all: bool,
    },
    Cycle {
        visits_all: bool,
    },
    LoopCover,
    Rooted(Vec<usize>),
    Connecting(Vec<usize>),
    Matching,
    /// The edges are those that are severed.
    Cut {
        least: usize,
        most: usize,
    },
}

impl Net {
    pub fn random(rng: &mut Rng, is_directed: bool, most_edges: usize) -> Self {
        let vertices = rng.usize(3..=if is_directed { 5 } else { 7 });
        let pairs = (0..vertices).flat_map(|a| (0..vertices).map(move |b| (a, b)));
        let mut edges = Vec::from_iter(pairs.filter(|(a, b)| a < b || is_directed && a > b));
        rng.shuffle(&mut edges);
        edges.truncate(rng.usize(most_edges / 2..=most_edges));
        Self { vertices, edges, is_directed, has_streets: false }
    }

    pub fn all(&self) -> std::ops::Range<u32> {
        0..1 << self.edges.len()
    }

    pub fn solutions(&self, wanted: &Wanted) -> Masks {
        self.all().filter(|&mask| self.is(wanted, mask)).collect()
    }

    fn chosen(&self, mask: u32) -> Vec<(usize, usize)> {
        (0..self.edges.len()).filter(|at| mask >> at & 1 == 1).map(|at| self.edges[at]).collect()
    }

    /// By vertex: the least one that it is connected with.
    pub fn pieces(&self, mask: u32) -> Vec<usize> {
        let (mut pieces, chosen) = (Vec::from_iter(0..self.vertices), self.chosen(mask));
        for _ in 0..self.vertices {
            for &(a, b) in &chosen {
                (pieces[a], pieces[b]) = (pieces[a].min(pieces[b]), pieces[a].min(pieces[b]));
            }
        }
        pieces
    }

    fn is(&self, wanted: &Wanted, mask: u32) -> bool {
        let (chosen, pieces, all) = (self.chosen(mask), self.pieces(mask), 0..self.vertices);
        if self.has_streets && chosen.iter().any(|&(a, b)| chosen.contains(&(b, a))) {
            return false;
        }
        let outs = |vertex| chosen.iter().filter(|edge| edge.0 == vertex).count();
        let ins = |vertex| chosen.iter().filter(|edge| edge.1 == vertex).count();
        let degree = |vertex| ins(vertex) + outs(vertex);
        let used = Vec::from_iter(all.clone().filter(|&vertex| degree(vertex) > 0));
        let are_joined = |some: &[usize]| some.iter().all(|&own| pieces[own] == pieces[some[0]]);
        let flows = |&vertex: &usize| {
            if self.is_directed { ins(vertex).max(outs(vertex)) <= 1 } else { degree(vertex) <= 2 }
        };
        let is_line = |visits_all: bool| {
            !used.is_empty()
                && are_joined(&used)
                && used.iter().all(flows)
                && (!visits_all || used.len() == self.vertices)
        };
        match *wanted {
            Wanted::Path { from, to, visits_all } => {
                is_line(visits_all)
                    && used.len() == chosen.len() + 1
                    && from
                        .is_none_or(|own| degree(own) == 1 && (!self.is_directed || outs(own) == 1))
                    && to.is_none_or(|own| degree(own) == 1 && (!self.is_directed || ins(own) == 1))
            }
            Wanted::Cycle { visits_all } => is_line(visits_all) && used.len() == chosen.len(),
            Wanted::LoopCover => all.clone().all(|own| degree(own) == 2 && flows(&own)),
            Wanted::Rooted(ref roots) => {
                chosen.len() + roots.len() == self.vertices
                    && all.clone().all(|own| {
                        roots.iter().filter(|&&root| pieces[root] == pieces[own]).count() == 1
                    })
                    && all.clone().all(|own| {
                        !self.is_directed || ins(own) == usize::from(!roots.contains(&own))
                    })
            }
            Wanted::Connecting(ref terminals) => are_joined(terminals),
            Wanted::Matching => all.clone().all(|own| degree(own) <= 1),
            Wanted::Cut { least, most } => {
                let left = self.pieces(!mask);
                chosen.iter().all(|&(a, b)| left[a] != left[b])
                    && (least..=most).contains(&BTreeSet::from_iter(left).len())
            }
        }
    }
}

/// The sum of what the edges of a set have.
pub fn sum(mask: u32, each: &[i64]) -> i64 {
    (0..each.len()).filter(|at| mask >> at & 1 == 1).map(|at| each[at]).sum()
}

/// The chance of one set, from those of its edges in tenths, over a power of ten.
pub fn chance(mask: u32, tenths: &[i64]) -> u128 {
    let of = |at: usize| if mask >> at & 1 == 1 { tenths[at] } else { 10 - tenths[at] };
    (0..tenths.len()).map(|at| of(at) as u128).product()
}
