//! The open cells and edges of a board as a plain graph, with no geometry left.

use super::{Grid, Need};

/// The distance to a vertex that cannot be reached.
pub const UNREACHED: u32 = u32::MAX;

/// Vertices keep their cell numbers; a blocked cell is a `Never` vertex without edges.
#[derive(Debug)]
pub struct Graph {
    pub needs: Vec<Need>,
    /// Vertex v's links are `links[starts[v]..starts[v + 1]]`.
    starts: Vec<u32>,
    links: Vec<(u32, Need)>,
}

impl Graph {
    pub fn from_grid(grid: &Grid) -> Self {
        let mut starts = vec![0];
        let mut links = Vec::with_capacity(2 * grid.edge_count());
        for cell in 0..grid.sites.len() {
            links.extend(grid.neighbours(cell).map(|(other, need)| (other as u32, need)));
            starts.push(links.len() as u32);
        }
        Self { needs: grid.sites.iter().map(|site| site.cell).collect(), starts, links }
    }

    /// One connected piece by itself. `numbers` gives each of its vertices' place in it.
    pub fn of_piece(&self, piece: &[usize], numbers: &[u32]) -> Self {
        let (mut starts, mut links) = (vec![0], Vec::new());
        for &vertex in piece {
            links.extend(self.neighbours(vertex).map(|(other, need)| (numbers[other], need)));
            starts.push(links.len() as u32);
        }
        Self { needs: piece.iter().map(|&vertex| self.needs[vertex]).collect(), starts, links }
    }

    pub fn vertices(&self) -> impl Iterator<Item = usize> {
        (0..self.needs.len()).filter(|&vertex| self.needs[vertex] != Need::Never)
    }

    pub fn neighbours(&self, vertex: usize) -> impl ExactSizeIterator<Item = (usize, Need)> {
        let links = &self.links[self.starts[vertex] as usize..self.starts[vertex + 1] as usize];
        links.iter().map(|&(other, need)| (other as usize, need))
    }

    /// The fewest steps from `source` to each vertex.
    pub fn distances(&self, source: usize) -> Vec<u32> {
        let mut distances = vec![UNREACHED; self.needs.len()];
        self.spread(source, &mut distances);
        distances
    }

    /// The vertices of each connected piece, in breadth-first order from its first vertex.
    pub fn pieces(&self) -> Vec<Vec<usize>> {
        self.explore().0
    }

    /// The vertices that `source` reaches, nearest first.
    pub fn piece_of(&self, source: usize) -> Vec<usize> {
        self.spread(source, &mut vec![UNREACHED; self.needs.len()])
    }

    /// The fewest steps to each vertex from the first of its piece.
    pub fn depths(&self) -> Vec<u32> {
        self.explore().1
    }

    fn explore(&self) -> (Vec<Vec<usize>>, Vec<u32>) {
        let mut distances = vec![UNREACHED; self.needs.len()];
        let mut pieces = Vec::new();
        for vertex in self.vertices() {
            if distances[vertex] == UNREACHED {
                pieces.push(self.spread(vertex, &mut distances));
            }
        }
        (pieces, distances)
    }

    /// Fills in distances from `source`, and returns the vertices reached, nearest first.
    fn spread(&self, source: usize, distances: &mut [u32]) -> Vec<usize> {
        distances[source] = 0;
        let mut reached = vec![source];
        let mut next = 0;
        while let Some(&vertex) = reached.get(next) {
            for (other, _) in self.neighbours(vertex) {
                if distances[other] == UNREACHED {
                    distances[other] = distances[vertex] + 1;
                    reached.push(other);
                }
            }
            next += 1;
        }
        reached
    }
}
