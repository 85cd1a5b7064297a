//! Sets that are joined two at a time.

/// The least member of a set stands for it.
pub struct UnionFind(Vec<usize>);

impl UnionFind {
    pub fn new(members: usize) -> Self {
        Self((0..members).collect())
    }

    pub fn first_of(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Whether they were apart.
    pub fn join(&mut self, edge: [usize; 2]) -> bool {
        let [a, b] = edge.map(|member| self.first_of(member));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}
