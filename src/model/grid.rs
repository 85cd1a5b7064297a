//! A board of known size, with what a solution may do at each cell and edge.
//!
//! Invariant: an edge off the board or at a `Never` cell is `Never`. A plain board keeps its edges
//! in its sites, and any other in its links.

use std::sync::Arc;

pub use gridcount_kernel::sweep::{Need, Site};

use super::arcs::{self, Arcs};
use super::{Axes, Cell, Geometry, Graph, Network, Stack};
use crate::base::Arrange;

/// The most cells of a board that is laid out cell by cell.
pub const MAX_CELLS: usize = 1_000_000;

/// Cells are numbered row by row. The rows of a layer follow those of the one before.
#[derive(Clone, Debug)]
pub struct Grid {
    pub rows: usize,
    pub cols: usize,
    pub sites: Vec<Site>,
    pub kind: Adjacency,
    /// Whether `--where` cut it out of its rectangle.
    pub is_shaped: bool,
    /// Cell c's links are `links[starts[c]..starts[c + 1]]`, ascending.
    starts: Vec<u32>,
    links: Vec<(u32, Need)>,
    /// By cell, unless the board is plain or has a cycle of odd length: whether it is white.
    colours: Option<Arc<[bool]>>,
    pub(super) arcs: Option<Arc<Arcs>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Adjacency {
    /// Cells that share a side are joined.
    Plain,
    Moved(Geometry),
    Graph(Arc<Network>),
}

impl Grid {
    /// A full rectangle whose every cell has the need `cell`, and whose edges are all free.
    pub fn new(rows: usize, cols: usize, cell: Need) -> Self {
        let edge = |exists| if exists { Need::May } else { Need::Never };
        Self::from_fn(rows, cols, |row, col| Site {
            cell,
            right: edge(col + 1 < cols),
            down: edge(row + 1 < rows),
        })
    }

    fn from_fn(rows: usize, cols: usize, site: impl Fn(usize, usize) -> Site) -> Self {
        let mut sites = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            sites.extend((0..cols).map(|col| site(row, col)));
        }
        let (starts, links) = Default::default();
        let (kind, is_shaped) = (Adjacency::Plain, false);
        Self { rows, cols, sites, kind, is_shaped, starts, links, colours: None, arcs: None }
    }

    pub fn of_geometry(geometry: Geometry, cell: Need) -> Self {
        let cols = geometry.axes.sides[super::COLS];
        let rows = geometry.axes.cells() / cols;
        if geometry.is_plain() {
            return Self::new(rows, cols, cell);
        }
        let edges = geometry.edges().map(|edge| edge.map(|end| end as u32));
        let steps = edges.flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        Self::linked([rows, cols], cell, Adjacency::Moved(geometry), steps)
    }

    pub fn of_network(network: &Arc<Network>, cell: Need) -> Self {
        let steps = network.edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).collect();
        let kind = Adjacency::Graph(network.clone());
        let undirected = Self::linked([1, network.names.len()], cell, kind, steps);
        Self { arcs: arcs::of_network(network), ..undirected }
    }

    /// `steps` has each edge in both directions.
    fn linked(sides: [usize; 2], cell: Need, kind: Adjacency, mut steps: Vec<[u32; 2]>) -> Self {
        let [rows, cols] = sides;
        steps.sort_unstable();
        steps.dedup();
        let alone = Site { cell, right: Need::Never, down: Need::Never };
        let mut grid = Self { kind, ..Self::from_fn(rows, cols, |_, _| alone) };
        let start = |cell: usize| steps.partition_point(|step| (step[0] as usize) < cell) as u32;
        grid.starts = (0..=rows * cols).map(start).collect();
        grid.links = steps.iter().map(|step| (step[1], Need::May)).collect();
        let depths = Graph::from_grid(&grid).depths();
        let are_unlike = |step: &[u32; 2]| depths[step[0] as usize] != depths[step[1] as usize];
        let colours = || depths.iter().map(|depth| depth % 2 == 1).collect();
        grid.colours = steps.iter().all(are_unlike).then(colours);
        grid
    }

    pub fn is_plain(&self) -> bool {
        matches!(self.kind, Adjacency::Plain)
    }

    pub fn network(&self) -> Option<&Arc<Network>> {
        if let Adjacency::Graph(network) = &self.kind { Some(network) } else { None }
    }

    /// Whether it is known that its edges can be drawn without crossings.
    pub fn is_planar(&self) -> bool {
        self.geometry().map_or(self.is_plain(), Geometry::is_planar)
    }

    /// Unless it is plain or a graph.
    pub fn geometry(&self) -> Option<&Geometry> {
        if let Adjacency::Moved(geometry) = &self.kind { Some(geometry) } else { None }
    }

    pub fn axes(&self) -> Axes {
        match (self.geometry(), self.network().and_then(|network| network.stack.as_ref())) {
            (Some(geometry), _) => geometry.axes,
            (_, Some(Stack { base, layers, .. })) => {
                Axes { sides: [1, base.names.len(), 1, *layers], has: [true, true, false, true] }
            }
            _ => Axes::flat(self.rows, self.cols),
        }
    }

    /// Whether each edge joins a black cell to a white one.
    pub fn has_two_colours(&self) -> bool {
        self.is_plain() || self.colours.is_some()
    }

    fn links_of(&self, cell: usize) -> std::ops::Range<usize> {
        if self.is_plain() {
            0..0
        } else {
            self.starts[cell] as usize..self.starts[cell + 1] as usize
        }
    }

    fn link(&self, from: usize, to: usize) -> Option<usize> {
        let own = self.links_of(from);
        let found = self.links[own.clone()].binary_search_by_key(&(to as u32), |link| link.0);
        found.ok().map(|at| own.start + at)
    }

    pub fn row_col(&self, cell: usize) -> (usize, usize) {
        (cell / self.cols, cell % self.cols)
    }

    pub fn is_open(&self, cell: usize) -> bool {
        self.sites[cell].cell != Need::Never
    }

    pub fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.sites.len()).filter(|&cell| self.is_open(cell))
    }

    pub fn cells_that(&self, need: Need) -> impl Iterator<Item = usize> {
        (0..self.sites.len()).filter(move |&cell| self.sites[cell].cell == need)
    }

    /// The cell's colour: 1 like the top left, or -1. Without two colours, all are 1.
    pub fn colour(&self, cell: usize) -> i64 {
        let is_white = match &self.colours {
            Some(colours) => colours[cell],
            None => self.is_plain() && (cell / self.cols + cell % self.cols) % 2 == 1,
        };
        if is_white { -1 } else { 1 }
    }

    /// The cells that an edge joins to `cell`, each with that edge's need.
    pub fn neighbours(&self, cell: usize) -> Neighbours<'_> {
        const NONE: (usize, Need) = (0, Need::Never);
        let site = self.sites[cell];
        // The site before a row's first has no right edge, so no column check is needed.
        let up = cell.checked_sub(self.cols).map_or(NONE, |up| (up, self.sites[up].down));
        let left = cell.checked_sub(1).map_or(NONE, |left| (left, self.sites[left].right));
        let sides = [up, left, (cell + 1, site.right), (cell + self.cols, site.down)];
        Neighbours { sides, links: &self.links[self.links_of(cell)], at: 0 }
    }

    /// Each edge as its two cells, the lesser first.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        (0..self.sites.len()).flat_map(|cell| {
            let later = self.neighbours(cell).filter(move |&(other, _)| other > cell);
            later.map(move |(other, _)| [cell, other])
        })
    }

    /// What a solution may do between two cells: `Never` if no edge joins them.
    pub fn edge(&self, a: usize, b: usize) -> Need {
        if !self.is_plain() {
            return self.link(a, b).map_or(Need::Never, |at| self.links[at].1);
        }
        self.neighbours(a).find(|&(other, _)| other == b).map_or(Need::Never, |(_, need)| need)
    }

    /// Whether two cells that are side by side are a step apart, but for walls.
    pub fn had_edge(&self, a: usize, b: usize) -> bool {
        self.is_plain() || self.link(a, b).is_some()
    }

    pub fn cell(&self, cell: usize) -> Cell {
        self.axes().cell(cell)
    }

    /// The cell as the user writes it.
    pub fn name(&self, cell: usize) -> String {
        match self.network() {
            Some(network) => network.names[cell].chars().filter(|c| !c.is_control()).collect(),
            None => self.cell(cell).to_string(),
        }
    }

    pub fn edge_name(&self, [a, b]: [usize; 2]) -> String {
        format!("{}:{}", self.name(a), self.name(b))
    }

    /// The same for a cell as the user gave it.
    pub fn written(&self, cell: Cell) -> String {
        let (Some(network), Some([0, vertex])) = (self.network(), cell.coordinates()) else {
            return cell.to_string();
        };
        let base = network.stack.as_ref().map_or(network, |stack| &stack.base);
        let name = usize::try_from(vertex).ok().and_then(|vertex| base.names.get(vertex));
        let layer = cell.layer().map_or(String::new(), |layer| format!("@{layer}"));
        name.map_or(cell.to_string(), |name| name.replace(char::is_control, "") + &layer)
    }

    /// The first few cells, as in `0,0 and 1,2`.
    pub fn names(&self, cells: impl ExactSizeIterator<Item = usize>) -> String {
        const NAMED: usize = 4;
        let more = cells.len().checked_sub(NAMED).filter(|&more| more > 0);
        let named = cells.take(NAMED).map(|cell| self.name(cell));
        named.chain(more.map(|more| format!("{more} more"))).collect::<Vec<_>>().join(" and ")
    }

    /// The open cells, in the order of what `key` makes of their row and column.
    pub fn open_cells_by(&self, key: impl Fn(usize, usize) -> usize) -> Vec<usize> {
        let mut cells: Vec<usize> = self.open_cells().collect();
        cells.arrange_by_key(|&cell| key(cell / self.cols, cell % self.cols));
        cells
    }

    /// The open cells, slice by slice.
    pub fn open_cells_along(&self, axis: usize) -> Vec<usize> {
        let (axes, mut cells) = (self.axes(), Vec::from_iter(self.open_cells()));
        cells.arrange_by_key(|&cell| axes.place(cell)[axis]);
        cells
    }

    pub fn edge_count(&self) -> usize {
        let edges = self.sites.iter().flat_map(|site| [site.right, site.down]);
        let linked = self.links.iter().filter(|link| link.1 != Need::Never).count() / 2;
        edges.filter(|&need| need != Need::Never).count() + linked
    }

    /// Gives the need that the edge had, or `None` if the two cells are not a step apart.
    pub fn set_edge(&mut self, a: usize, b: usize, need: Need) -> Option<Need> {
        let (first, second) = (a.min(b), a.max(b));
        let edge = if !self.is_plain() {
            let (there, back) = (self.link(a, b)?, self.link(b, a)?);
            self.links[back].1 = need;
            &mut self.links[there].1
        } else if second == first + self.cols {
            &mut self.sites[first].down
        } else if second == first + 1 && second % self.cols != 0 {
            &mut self.sites[first].right
        } else {
            return None;
        };
        Some(std::mem::replace(edge, need))
    }

    /// The same board with a wall on each edge that `is_wall` picks.
    pub fn walled(&self, is_wall: impl Fn(usize, usize) -> bool) -> Self {
        let mut walled = self.clone();
        for [a, b] in self.edges().filter(|&[a, b]| is_wall(a, b)) {
            walled.set_edge(a, b, Need::Never);
        }
        walled
    }

    /// The cells that share a side with `cell`, whether or not an edge joins them.
    pub fn beside(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (row, col) = self.row_col(cell);
        let up = (row > 0).then(|| cell - self.cols);
        let right = (col + 1 < self.cols).then_some(cell + 1);
        let down = (row + 1 < self.rows).then_some(cell + self.cols);
        [up, (col > 0).then(|| cell - 1), right, down].into_iter().flatten()
    }

    /// The open cells that can be reached from outside the board over blocked cells alone.
    pub fn outline(&self) -> Vec<usize> {
        let mut met: Vec<bool> =
            (0..self.sites.len()).map(|at| self.beside(at).count() < 4).collect();
        let mut outside: Vec<usize> = self.cells_that(Need::Never).filter(|&at| met[at]).collect();
        while let Some(cell) = outside.pop() {
            for other in self.beside(cell) {
                if !std::mem::replace(&mut met[other], true) && !self.is_open(other) {
                    outside.push(other);
                }
            }
        }
        self.open_cells().filter(|&cell| met[cell]).collect()
    }

    pub fn remove(&mut self, cell: usize) {
        for at in self.links_of(cell) {
            self.set_edge(cell, self.links[at].0 as usize, Need::Never);
        }
        self.sites[cell] = Site { cell: Need::Never, right: Need::Never, down: Need::Never };
        if let Some(up) = cell.checked_sub(self.cols) {
            self.sites[up].down = Need::Never;
        }
        if let Some(left) = cell.checked_sub(1) {
            self.sites[left].right = Need::Never;
        }
    }

    /// The least rectangle that holds the open cells. Like the next two, it is for plain, undirected boards.
    /// The numbers in `cells` follow their cells.
    pub fn cropped(&self, cells: &mut [usize]) -> Self {
        let (mut top, mut bottom, mut left, mut right) = (self.rows - 1, 0, self.cols - 1, 0);
        for (row, col) in self.open_cells().map(|cell| self.row_col(cell)) {
            (top, bottom) = (top.min(row), bottom.max(row));
            (left, right) = (left.min(col), right.max(col));
        }
        let (rows, cols) = (bottom.saturating_sub(top) + 1, right.saturating_sub(left) + 1);
        self.follow(cells, |row, col| (row - top) * cols + col - left);
        Self::from_fn(rows, cols, |row, col| self.sites[(row + top) * self.cols + col + left])
    }

    /// The grid with rows for columns. The numbers in `cells` follow their cells.
    pub fn transposed(&self, cells: &mut [usize]) -> Self {
        self.follow(cells, |row, col| col * self.rows + row);
        Self::from_fn(self.cols, self.rows, |col, row| {
            let site = self.sites[row * self.cols + col];
            Site { right: site.down, down: site.right, ..site }
        })
    }

    /// The grid with its last row first. The numbers in `cells` follow their cells.
    pub fn upside_down(&self, cells: &mut [usize]) -> Self {
        self.follow(cells, |row, col| (self.rows - 1 - row) * self.cols + col);
        Self::from_fn(self.rows, self.cols, |row, col| {
            let cell = (self.rows - 1 - row) * self.cols + col;
            let down = cell.checked_sub(self.cols).map_or(Need::Never, |up| self.sites[up].down);
            Site { down, ..self.sites[cell] }
        })
    }

    fn follow(&self, cells: &mut [usize], moved: impl Fn(usize, usize) -> usize) {
        for cell in cells {
            let (row, col) = self.row_col(*cell);
            *cell = moved(row, col);
        }
    }
}

/// A chain of adaptors would be compiled anew at each of its many uses.
pub struct Neighbours<'a> {
    sides: [(usize, Need); 4],
    links: &'a [(u32, Need)],
    at: usize,
}

impl Iterator for Neighbours<'_> {
    type Item = (usize, Need);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let link = || self.links.get(self.at - 4).map(|&(other, need)| (other as usize, need));
            let next = self.sides.get(self.at).copied().or_else(link)?;
            self.at += 1;
            if next.1 != Need::Never {
                return Some(next);
            }
        }
    }
}
