//! A board of known size, with what a solution may do at each cell and edge.
//!
//! Invariant: an edge off the board or at a `Never` cell is `Never`.

use crate::board::Cell;

/// The most cells of a board that is laid out cell by cell.
pub const MAX_CELLS: usize = 1_000_000;

/// Whether a solution holds a cell or an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Need {
    Never,
    May,
    Must,
}

impl Need {
    pub fn allows(self, held: bool) -> bool {
        self != if held { Need::Never } else { Need::Must }
    }
}

/// A cell, and its edges to the right and down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub cell: Need,
    pub right: Need,
    pub down: Need,
}

/// Cells are numbered row by row.
#[derive(Clone, Debug)]
pub struct Grid {
    pub rows: usize,
    pub cols: usize,
    pub sites: Vec<Site>,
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
        Self { rows, cols, sites }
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

    /// The cell's colour on a chessboard: 1 like the top left, or -1.
    pub fn colour(&self, cell: usize) -> i64 {
        let (row, col) = self.row_col(cell);
        if (row + col) % 2 == 0 { 1 } else { -1 }
    }

    /// The cells that an edge joins to `cell`, each with that edge's need.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = (usize, Need)> + use<> {
        let site = self.sites[cell];
        // The site before a row's first has no right edge, so no column check is needed.
        let up = cell.checked_sub(self.cols).map(|up| (up, self.sites[up].down));
        let left = cell.checked_sub(1).map(|left| (left, self.sites[left].right));
        [up, left, Some((cell + 1, site.right)), Some((cell + self.cols, site.down))]
            .into_iter()
            .flatten()
            .filter(|&(_, need)| need != Need::Never)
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
        self.neighbours(a).find(|&(other, _)| other == b).map_or(Need::Never, |(_, need)| need)
    }

    /// The cell as the user writes it.
    pub fn name(&self, cell: usize) -> Cell {
        let (row, col) = self.row_col(cell);
        Cell::new(row as i64, col as i64)
    }

    /// The open cells, in the order of what `key` makes of their row and column.
    pub fn open_cells_by<K: Ord>(&self, key: impl Fn(usize, usize) -> K) -> Vec<usize> {
        let mut cells: Vec<usize> = self.open_cells().collect();
        cells.sort_by_key(|&cell| key(cell / self.cols, cell % self.cols));
        cells
    }

    pub fn edge_count(&self) -> usize {
        let edges = self.sites.iter().flat_map(|site| [site.right, site.down]);
        edges.filter(|&need| need != Need::Never).count()
    }

    /// The edge between two cells, if they are side by side.
    pub fn edge_mut(&mut self, a: usize, b: usize) -> Option<&mut Need> {
        let (first, second) = (a.min(b), a.max(b));
        if second == first + self.cols {
            Some(&mut self.sites[first].down)
        } else if second == first + 1 && second % self.cols != 0 {
            Some(&mut self.sites[first].right)
        } else {
            None
        }
    }

    /// The same board with a wall on each edge that `is_wall` picks.
    pub fn walled(&self, is_wall: impl Fn(usize, usize) -> bool) -> Self {
        let mut walled = self.clone();
        for [a, b] in self.edges().filter(|&[a, b]| is_wall(a, b)) {
            *walled.edge_mut(a, b).expect("an edge joins cells that are side by side") =
                Need::Never;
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
        self.sites[cell] = Site { cell: Need::Never, right: Need::Never, down: Need::Never };
        if let Some(up) = cell.checked_sub(self.cols) {
            self.sites[up].down = Need::Never;
        }
        if let Some(left) = cell.checked_sub(1) {
            self.sites[left].right = Need::Never;
        }
    }

    /// The least rectangle that holds the open cells. The numbers in `cells` follow their cells.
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
