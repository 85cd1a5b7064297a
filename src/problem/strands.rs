//! What a set of edges connects.

/// A union-find over cells. The least cell of a piece stands for it.
pub struct UnionFind(Vec<usize>);

impl UnionFind {
    pub fn new(cells: usize) -> Self {
        Self((0..cells).collect())
    }

    pub fn first_of(&mut self, mut cell: usize) -> usize {
        while self.0[cell] != cell {
            self.0[cell] = self.0[self.0[cell]];
            cell = self.0[cell];
        }
        cell
    }

    /// Whether they were apart.
    pub fn join(&mut self, edge: [usize; 2]) -> bool {
        let [a, b] = edge.map(|cell| self.first_of(cell));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}

/// Paths and loops that share no cell.
pub struct Strands(Vec<Vec<usize>>);

impl Strands {
    pub fn new(cells: usize, edges: &[[usize; 2]]) -> Self {
        let mut links = vec![Vec::new(); cells];
        for &[a, b] in edges {
            links[a].push(b);
            links[b].push(a);
        }
        Self(links)
    }

    /// Removes the path that ends at a cell, or the loop through it, and gives its cells from there.
    pub fn take(&mut self, first: usize) -> Vec<usize> {
        let (mut cells, mut at) = (vec![first], first);
        while let Some(next) = self.0[at].pop() {
            self.0[next].retain(|&other| other != at);
            cells.extend((next != first).then_some(next));
            at = next;
        }
        cells
    }
}
