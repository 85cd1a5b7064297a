//! The paths and loops that a set of edges makes up.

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
