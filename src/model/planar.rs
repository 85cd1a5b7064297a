//! Draws a graph without crossings, if that can be done, as far as its faces tell.
//!
//! Cost: about linear.
//! Source: Brandes, The left-right planarity test (2009).
//! Checked by: `tests/suite/methods.rs`, through the matchings that are counted with it.

use super::Graph;
use crate::base::Arrange;

/// Edge e runs from `edges[e][0]` to `edges[e][1]`. Its side 2e goes that way, and 2e + 1 back.
pub struct Embedding {
    pub edges: Vec<[usize; 2]>,
    /// By edge: whether it is in a spanning forest.
    pub is_tree: Vec<bool>,
    /// The sides round each face.
    pub faces: Vec<Vec<usize>>,
}

/// The lowest and the highest of some back edges that must lie on one side.
type Interval = Option<[usize; 2]>;

#[derive(Clone, Copy, Default)]
struct Edge {
    ends: [usize; 2],
    /// The least height that it leads back to, and the next least.
    low: [usize; 2],
    /// The back edge that leads there.
    low_edge: usize,
    /// It lies on the side of this edge, or on the other if it `is_flipped`.
    like: Option<usize>,
    is_flipped: bool,
    /// The conflicts that were there before it.
    bottom: usize,
}

#[derive(Clone, Copy)]
enum Event {
    Begin(usize),
    End(usize),
}

struct Test {
    edges: Vec<Edge>,
    /// By vertex.
    heights: Vec<usize>,
    parents: Vec<Option<usize>>,
    out: Vec<Vec<usize>>,
    roots: Vec<usize>,
    /// Left and right.
    conflicts: Vec<[Interval; 2]>,
}

pub fn embedding(graph: &Graph) -> Option<Embedding> {
    let mut test = Test::oriented(graph);
    (test.edges.len() <= 3 * graph.needs.len()).then_some(())?;
    test.sort();
    for event in test.events() {
        match event {
            Event::Begin(edge) => test.begin(edge),
            Event::End(edge) => test.end(edge)?,
        }
    }
    (0..test.edges.len()).for_each(|edge| test.settle(edge));
    test.sort();
    let is_tree = Vec::from_iter((0..test.edges.len()).map(|edge| test.is_tree(edge)));
    let faces = test.faces();
    let pieces = test.roots.iter().filter(|&&root| !test.out[root].is_empty()).count();
    let others = is_tree.iter().filter(|&&is_tree| !is_tree).count();
    assert_eq!(faces.len(), others + pieces, "Euler's formula proves that no edges cross");
    Some(Embedding { faces, is_tree, edges: test.edges.iter().map(|edge| edge.ends).collect() })
}

impl Test {
    /// By a depth-first search: tree edges lead away from the root, and all others back.
    fn oriented(graph: &Graph) -> Self {
        let len = graph.needs.len();
        let (edges, roots, conflicts) = Default::default();
        let mut own = Self {
            edges,
            heights: vec![usize::MAX; len],
            parents: vec![None; len],
            out: vec![Vec::new(); len],
            roots,
            conflicts,
        };
        for root in graph.vertices() {
            if own.heights[root] != usize::MAX {
                continue;
            }
            own.heights[root] = 0;
            own.roots.push(root);
            let mut path = vec![(root, graph.neighbours(root))];
            while let Some((from, others)) = path.last_mut() {
                let (from, height) = (*from, own.heights[*from]);
                let Some((to, _)) = others.next() else {
                    path.pop();
                    continue;
                };
                let is_new = own.heights[to] == usize::MAX;
                if is_new || own.heights[to] + 1 < height {
                    own.out[from].push(own.edges.len());
                    let low = [own.heights[to].min(height), height];
                    own.edges.push(Edge { ends: [from, to], low, ..Edge::default() });
                }
                if is_new {
                    (own.heights[to], own.parents[to]) = (height + 1, Some(own.edges.len() - 1));
                    path.push((to, graph.neighbours(to)));
                }
            }
        }
        // An edge comes before all those below it.
        for edge in (0..own.edges.len()).rev() {
            let Edge { ends: [from, _], low, .. } = own.edges[edge];
            let Some(parent) = own.parents[from] else { continue };
            let above = &mut own.edges[parent].low;
            let least = above[0].min(low[0]);
            let next = above.iter().chain(&low).filter(|&&height| height > least).min();
            *above = [least, next.map_or(above[1], |&next| next.min(above[1]))];
        }
        own
    }

    fn is_tree(&self, edge: usize) -> bool {
        self.parents[self.edges[edge].ends[1]] == Some(edge)
    }

    /// By how deeply they nest, from left to right.
    fn sort(&mut self) {
        let depth = |&edge: &usize| {
            let Edge { ends, low, is_flipped, .. } = self.edges[edge];
            let depth = 2 * low[0] as i64 + i64::from(low[1] < self.heights[ends[0]]);
            if is_flipped { -depth } else { depth }
        };
        self.out.iter_mut().filter(|out| out.len() > 1).for_each(|out| out.arrange_by_key(depth));
    }

    fn events(&self) -> Vec<Event> {
        let from = |vertex: usize| self.out[vertex].iter().rev().map(|&edge| Event::Begin(edge));
        let (mut events, mut stack) =
            (Vec::new(), Vec::from_iter(self.roots.iter().flat_map(|&root| from(root))));
        while let Some(event) = stack.pop() {
            events.push(event);
            if let Event::Begin(edge) = event {
                stack.push(Event::End(edge));
                stack.extend(from(self.edges[edge].ends[1]).filter(|_| self.is_tree(edge)));
            }
        }
        events
    }

    fn low(&self, edge: usize) -> usize {
        self.edges[edge].low[0]
    }

    fn begin(&mut self, edge: usize) {
        (self.edges[edge].bottom, self.edges[edge].low_edge) = (self.conflicts.len(), edge);
        if !self.is_tree(edge) {
            self.conflicts.push([None, Some([edge; 2])]);
        }
    }

    /// `None` if its back edges cannot all be placed.
    fn end(&mut self, edge: usize) -> Option<()> {
        let from = self.edges[edge].ends[0];
        if self.is_tree(edge) {
            self.trim(edge);
        }
        match self.parents[from].filter(|_| self.low(edge) < self.heights[from]) {
            Some(parent) if self.out[from][0] != edge => self.constrain(edge, parent)?,
            Some(parent) => self.edges[parent].low_edge = self.edges[edge].low_edge,
            None => {}
        }
        Some(())
    }

    /// Puts an interval below another.
    fn extend(&mut self, upper: &mut Interval, lower: Interval) {
        match (upper.as_mut(), lower) {
            (Some([low, _]), Some([lowest, high])) => {
                (self.edges[*low].like, *low) = (Some(high), lowest)
            }
            _ => *upper = upper.or(lower),
        }
    }

    fn constrain(&mut self, edge: usize, parent: usize) -> Option<()> {
        let [mut left, mut right] = [None; 2];
        while self.conflicts.len() > self.edges[edge].bottom {
            let ([Some(only), None] | [None, Some(only)]) = self.conflicts.pop()? else {
                return None;
            };
            if self.low(only[0]) > self.low(parent) {
                self.extend(&mut right, Some(only));
            } else {
                self.edges[only[0]].like = Some(self.edges[parent].low_edge);
            }
        }
        while let Some(&pair) = self.conflicts.last() {
            let clashes =
                pair.map(|side| side.is_some_and(|[_, high]| self.low(high) > self.low(edge)));
            let [clashing, other] = match clashes {
                [false, false] => break,
                [true, true] => return None,
                [true, false] => pair,
                [false, true] => [pair[1], pair[0]],
            };
            self.conflicts.pop();
            self.extend(&mut right, other);
            self.extend(&mut left, clashing);
        }
        self.conflicts.extend(left.or(right).map(|_| [left, right]));
        Some(())
    }

    /// Drops the back edges that end where a tree edge begins.
    fn trim(&mut self, edge: usize) {
        let from = self.edges[edge].ends[0];
        while let Some(mut pair) = self.conflicts.pop() {
            let lowest = pair.iter().flatten().map(|side| self.low(side[0])).min();
            if lowest == Some(self.heights[from]) {
                pair[0].inspect(|left| self.edges[left[0]].is_flipped = true);
                continue;
            }
            for side in 0..2 {
                let Some([low, high]) = pair[side] else { continue };
                let mut highs = std::iter::successors(Some(high), |&high| self.edges[high].like);
                pair[side] =
                    highs.find(|&high| self.edges[high].ends[1] != from).map(|high| [low, high]);
                if pair[side].is_none() {
                    (self.edges[low].like, self.edges[low].is_flipped) =
                        (pair[1 - side].map(|other| other[0]), true);
                }
            }
            self.conflicts.push(pair);
            break;
        }
        if let Some(pair) = self.conflicts.last().filter(|_| self.low(edge) < self.heights[from]) {
            let highs = pair.iter().flatten().map(|side| side[1]);
            self.edges[edge].like = highs.max_by_key(|&high| self.low(high));
        }
    }

    /// Makes its side absolute.
    fn settle(&mut self, edge: usize) {
        let chain =
            Vec::from_iter(std::iter::successors(Some(edge), |&edge| self.edges[edge].like));
        for &[edge, like] in chain.array_windows().rev() {
            self.edges[edge].is_flipped ^= self.edges[like].is_flipped;
            self.edges[edge].like = None;
        }
    }

    fn faces(&self) -> Vec<Vec<usize>> {
        // By side: the one before it and the one after it, round the vertex that it leaves.
        let mut ring = vec![[0; 2]; 2 * self.edges.len()];
        for (out, parent) in self.out.iter().zip(&self.parents) {
            let sides = Vec::from_iter(
                parent.iter().map(|edge| 2 * edge + 1).chain(out.iter().map(|edge| 2 * edge)),
            );
            for (&side, &next) in sides.iter().zip(sides.iter().cycle().skip(1)) {
                (ring[side][1], ring[next][0]) = (next, side);
            }
        }
        // By vertex: the sides that the next back edge goes beside, on the left or on the right.
        let mut beside = vec![[0; 2]; self.out.len()];
        for event in self.events() {
            let Event::Begin(edge) = event else { continue };
            let (Edge { ends: [from, to], is_flipped, .. }, side) =
                (self.edges[edge], 2 * edge + 1);
            if self.is_tree(edge) {
                beside[from] = [2 * edge; 2];
                continue;
            }
            let before = if is_flipped {
                ring[std::mem::replace(&mut beside[to][0], side)][0]
            } else {
                beside[to][1]
            };
            let after = ring[before][1];
            (ring[side], ring[before][1], ring[after][0]) = ([before, after], side, side);
        }
        let (mut faces, mut is_met) = (Vec::new(), vec![false; ring.len()]);
        for first in 0..ring.len() {
            let round = std::iter::successors(Some(first), |&side| Some(ring[side ^ 1][1]));
            let face = Vec::from_iter(
                round.take_while(|&side| !std::mem::replace(&mut is_met[side], true)),
            );
            faces.extend((!face.is_empty()).then_some(face));
        }
        faces
    }
}

impl Embedding {
    /// The edges, each turned so that an odd number lead forwards round every face but one of each piece.
    /// That is Kasteleyn's orientation.
    pub fn odd_round_faces(mut self) -> Vec<[usize; 2]> {
        let mut face_of = vec![0; 2 * self.edges.len()];
        for (at, face) in self.faces.iter().enumerate() {
            face.iter().for_each(|&side| face_of[side] = at);
        }
        // The other edges make a tree of the faces, which is settled from its leaves.
        let mut is_settled = self.is_tree;
        let mut open: Vec<usize> = self
            .faces
            .iter()
            .map(|face| face.iter().filter(|&side| !is_settled[side / 2]).count())
            .collect();
        let (mut leaves, mut is_turned) = (
            Vec::from_iter((0..open.len()).filter(|&face| open[face] == 1)),
            vec![false; self.edges.len()],
        );
        while let Some(face) = leaves.pop() {
            let face = &self.faces[face];
            let Some(&last) = face.iter().find(|&side| !is_settled[side / 2]) else { continue };
            let forwards =
                face.iter().filter(|&side| (side % 2 == 1) == is_turned[side / 2]).count();
            (is_settled[last / 2], is_turned[last / 2]) = (true, forwards % 2 == 0);
            let other = face_of[last ^ 1];
            open[other] -= 1;
            leaves.extend((open[other] == 1).then_some(other));
        }
        self.edges.iter_mut().zip(is_turned).filter(|own| own.1).for_each(|own| own.0.reverse());
        self.edges
    }
}
