//! The axes of a board of known size, and how its cells are numbered along them.

use std::fmt;

use super::Cell;

pub const ROWS: usize = 0;
pub const COLS: usize = 1;
/// The first side of a box.
pub const DEPTH: usize = 2;
/// The copies that `--layers` makes.
pub const LAYERS: usize = 3;
pub const AXES: usize = 4;
/// The order in which sides and coordinates are written.
const OUTERMOST_FIRST: [usize; AXES] = [LAYERS, DEPTH, ROWS, COLS];

/// Cells are numbered layer by layer, and row by row. A graph is one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axes {
    /// That of an axis which the board lacks is 1.
    pub sides: [usize; AXES],
    pub has: [bool; AXES],
}

impl Axes {
    pub fn flat(rows: usize, cols: usize) -> Self {
        Self { sides: [rows, cols, 1, 1], has: [true, true, false, false] }
    }

    /// Whether it is a box or has layers, if only one.
    pub fn is_stacked(self) -> bool {
        self.has[DEPTH] || self.has[LAYERS]
    }

    /// Those that the board has, outermost first.
    pub fn present(self) -> impl Iterator<Item = usize> {
        OUTERMOST_FIRST.into_iter().filter(move |&axis| self.has[axis])
    }

    /// The outermost of those that are longest.
    pub fn longest(self) -> usize {
        self.present().min_by_key(|&axis| usize::MAX - self.sides[axis]).unwrap_or(ROWS)
    }

    pub fn cells(self) -> usize {
        self.sides.iter().product()
    }

    pub fn cells_per_plane(self) -> usize {
        self.sides[ROWS] * self.sides[COLS]
    }

    pub fn place(self, cell: usize) -> [usize; AXES] {
        let [rows, cols, depth, _] = self.sides;
        let (line, plane) = (cell / cols, cell / cols / rows);
        [line % rows, cell % cols, plane % depth, plane / depth]
    }

    pub fn number(self, place: [usize; AXES]) -> usize {
        OUTERMOST_FIRST.iter().fold(0, |outer, &axis| outer * self.sides[axis] + place[axis])
    }

    /// The same for a place that may be off the board.
    pub fn find(self, place: [i64; AXES]) -> Option<usize> {
        let is_on = (0..AXES).all(|axis| (0..self.sides[axis] as i64).contains(&place[axis]));
        is_on.then(|| self.number(place.map(|at| at as usize)))
    }

    /// Outermost first.
    pub fn coordinates(self, cell: usize) -> Vec<usize> {
        self.present().map(|axis| self.place(cell)[axis]).collect()
    }

    pub fn cell(self, cell: usize) -> Cell {
        Cell::at(self.place(cell).map(|at| Some(at as i64)), self.has)
    }
}

impl fmt::Display for Axes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.present().map(|at| self.sides[at].to_string())).join("x"))
    }
}
