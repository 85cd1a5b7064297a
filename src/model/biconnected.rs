//! The parts of a graph that hang on a single vertex, found by Hopcroft and Tarjan's low points.

const UNSEEN: u32 = u32::MAX;

/// A depth-first tree. Its arrays are kept from one exploration to the next.
pub struct BiconnectedComponents {
    /// The vertices that were reached, each after its parent.
    pub reached: Vec<usize>,
    parents: Vec<u32>,
    /// By vertex: its place in `reached`, and the earliest place that its subtree has an edge to.
    places: Vec<(u32, u32)>,
}

impl BiconnectedComponents {
    pub fn new(vertices: usize) -> Self {
        let (parents, places) = (vec![0; vertices], vec![(UNSEEN, 0); vertices]);
        Self { reached: Vec::new(), parents, places }
    }

    /// Explores all that can be reached by leaving `root` for one of `exits`.
    pub fn explore<I: Iterator<Item = usize>>(
        &mut self,
        root: usize,
        exits: impl IntoIterator<Item = usize>,
        neighbours: impl Fn(usize) -> I,
    ) {
        self.reached.drain(..).for_each(|vertex| self.places[vertex].0 = UNSEEN);
        self.reach(root, root);
        let mut stack = Vec::new();
        for exit in exits {
            if self.reach(exit, root) {
                stack.push((exit, neighbours(exit)));
            }
            while let Some((vertex, others)) = stack.last_mut() {
                let (vertex, low) = match (*vertex, others.next()) {
                    (vertex, Some(other)) if self.reach(other, vertex) => {
                        stack.push((other, neighbours(other)));
                        continue;
                    }
                    (vertex, Some(other)) => (vertex, self.places[other].0),
                    (vertex, None) => {
                        stack.pop();
                        (self.parent(vertex), self.places[vertex].1)
                    }
                };
                self.places[vertex].1 = self.places[vertex].1.min(low);
            }
        }
    }

    fn reach(&mut self, vertex: usize, parent: usize) -> bool {
        let (is_new, place) = (self.places[vertex].0 == UNSEEN, self.reached.len() as u32);
        if is_new {
            (self.parents[vertex], self.places[vertex]) = (parent as u32, (place, place));
            self.reached.push(vertex);
        }
        is_new
    }

    pub fn parent(&self, vertex: usize) -> usize {
        self.parents[vertex] as usize
    }

    /// Whether the only way out of the subtree of `vertex`, which is not the root, is its parent.
    pub fn begins_at(&self, vertex: usize) -> bool {
        self.places[vertex].1 >= self.places[self.parent(vertex)].0
    }
}
