//! What a file's edges say beyond who is joined to whom: their directions, and their repeats.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub is_directed: bool,
    /// The edges of a directed file that it marks as two-way. Each may be taken once.
    pub two_way: Vec<[u32; 2]>,
    /// Whether a→b and b→a are one edge, and not two parallel ones.
    pub has_both_ends: bool,
    /// Each edge as it was given, ascending. It is empty if they are neither directed nor repeated.
    pub given: Vec<[u32; 2]>,
}

fn ascending([a, b]: [u32; 2]) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

impl Listing {
    /// Takes the edges as they were read, and leaves each once, ascending. Gives one that was repeated.
    pub fn take(&mut self, edges: &mut Vec<[u32; 2]>, arcs: Option<bool>) -> Option<[u32; 2]> {
        self.has_both_ends |= self.is_directed;
        self.is_directed = arcs.unwrap_or(self.is_directed);
        self.two_way.retain(|_| self.is_directed && arcs.is_none());
        self.two_way.iter_mut().for_each(|edge| *edge = ascending(*edge));
        self.two_way.sort_unstable();
        self.given.clone_from(edges);
        self.given.sort_unstable();
        edges.iter_mut().for_each(|edge| *edge = ascending(*edge));
        edges.sort_unstable();
        edges.dedup();
        if !self.is_directed && edges.len() == self.given.len() {
            self.given = Vec::new();
            return None;
        }
        let is_mirrored = edges.iter().all(|&[a, b]| self.times([a, b]) == self.times([b, a]));
        self.has_both_ends |= is_mirrored;
        self.given.iter().copied().find(|&edge| self.copies(edge) > 1)
    }

    /// How often it was given this way round.
    pub fn times(&self, edge: [u32; 2]) -> usize {
        self.given.partition_point(|own| *own <= edge)
            - self.given.partition_point(|own| *own < edge)
    }

    /// Whether the two directions between these vertices are arcs of their own.
    pub fn has_arcs_at(&self, edge: [u32; 2]) -> bool {
        self.is_directed && self.two_way.binary_search(&ascending(edge)).is_err()
    }

    /// How many parallel ones an edge or an arc stands for.
    pub fn copies(&self, [a, b]: [u32; 2]) -> usize {
        let [there, back] = [self.times([a, b]), self.times([b, a])];
        match () {
            _ if self.has_arcs_at([a, b]) => there,
            _ if self.has_both_ends => there.max(back),
            _ => (there + back).max(1),
        }
    }
}
