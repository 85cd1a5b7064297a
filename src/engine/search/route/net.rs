//! The graph in which every route is a cycle.
//!
//! A path is closed through two extra vertices, the hubs. Each is joined to the possible ends of
//! one colour, and a bridge joins the two. Ends of one colour use one hub, and ends of both use
//! the bridge, so the graph keeps its two colours. A board without two colours is all of one, and
//! uses one hub.

use std::ops::Range;

use crate::engine::search::backtrack::Choice;
use crate::model::Need;
use crate::problem::{Order, Problem, Shape};

#[derive(Clone, Copy)]
pub struct Incidence {
    pub to: usize,
    pub edge: usize,
}

/// Its variables are its edges, and after them its vertices. Cells keep their numbers.
pub struct Net {
    pub edges: Vec<[u32; 2]>,
    /// How many of the edges, from the first on, join cells.
    pub listed: usize,
    /// By vertex: 0 or 1.
    pub colours: Vec<u8>,
    pub has_two_colours: bool,
    cells: usize,
    /// Vertex v's edges are `links[starts[v]..starts[v + 1]]`.
    starts: Vec<u32>,
    links: Vec<u32>,
}

impl Net {
    /// Also gives the choices that the problem has made.
    pub fn new(problem: &Problem, order: &Order) -> (Self, Vec<Choice>) {
        let (grid, ends, cells) = (&problem.grid, problem.shape.ends(), problem.grid.sites.len());
        let mut colours: Vec<u8> = (0..cells).map(|cell| u8::from(grid.colour(cell) < 0)).collect();
        let mut edges = order.edges.clone();
        let is_given = |&edge: &usize| grid.edge(edges[edge][0], edges[edge][1]) == Need::Must;
        let mut given: Vec<usize> = (0..edges.len()).filter(is_given).collect();
        if problem.shape != Shape::Cycle {
            for cell in grid.open_cells().filter(|cell| ends.len() < 2 || ends.contains(cell)) {
                given.extend(ends.contains(&cell).then_some(edges.len()));
                edges.push([cell, cells + usize::from(colours[cell])]);
            }
            edges.push([cells, cells + 1]);
            colours.extend([1, 0]);
        }
        given.extend(grid.cells_that(Need::Must).map(|cell| edges.len() + cell));

        let mut starts = vec![0; colours.len() + 1];
        edges.iter().flatten().for_each(|&vertex| starts[vertex] += 1);
        (1..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        let mut links = vec![0; 2 * edges.len()];
        for (at, &vertex) in edges.iter().flatten().enumerate() {
            starts[vertex] -= 1;
            links[starts[vertex] as usize] = (at / 2) as u32;
        }
        let edges = edges.into_iter().map(|ends| ends.map(|end| end as u32)).collect();
        let (listed, has_two_colours) = (order.edges.len(), grid.has_two_colours());
        let net = Self { edges, listed, colours, has_two_colours, cells, starts, links };
        (net, given.into_iter().map(|variable| (variable, true)).collect())
    }

    pub fn vertices(&self) -> usize {
        self.colours.len()
    }

    /// None for cycles.
    pub fn hubs(&self) -> Range<usize> {
        self.cells..self.vertices()
    }

    pub fn is_hub(&self, vertex: usize) -> bool {
        vertex >= self.cells
    }

    pub fn variable_of(&self, vertex: usize) -> usize {
        self.edges.len() + vertex
    }

    pub fn ends_of(&self, edge: usize) -> [usize; 2] {
        self.edges[edge].map(|end| end as usize)
    }

    /// The latest in the sweep comes first.
    pub fn links(&self, vertex: usize) -> impl ExactSizeIterator<Item = Incidence> + Clone {
        let edges = &self.links[self.starts[vertex] as usize..self.starts[vertex + 1] as usize];
        edges.iter().map(move |&edge| {
            let [a, b] = self.ends_of(edge as usize);
            Incidence { to: a ^ b ^ vertex, edge: edge as usize }
        })
    }

    pub fn edge_between(&self, a: usize, b: usize) -> Option<usize> {
        // Hubs come last, and have many edges.
        self.links(a.min(b)).find(|link| link.to == a.max(b)).map(|link| link.edge)
    }

    /// The other three edges of each square of cells on an edge: from its first end, across, and
    /// to its second.
    pub fn squares(&self, edge: usize) -> impl Iterator<Item = [usize; 3]> {
        let sides = move |end: usize| {
            let vertex = self.ends_of(edge)[end];
            let links = self.links(vertex).take(if edge < self.listed { usize::MAX } else { 0 });
            links.filter(move |link| link.edge != edge && link.edge < self.listed)
        };
        sides(0).flat_map(move |out| {
            sides(1).filter_map(move |back| {
                Some([out.edge, self.edge_between(out.to, back.to)?, back.edge])
            })
        })
    }
}
