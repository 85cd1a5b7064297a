//! The rotations and reflections of a rectangle.

use super::{Grid, Need};
use crate::model::Cell;

/// A map of a rectangle onto itself: its flips, and then the exchange of rows for columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    rows: usize,
    cols: usize,
    flips_rows: bool,
    flips_cols: bool,
    transposes: bool,
}

impl Symmetry {
    pub fn new((rows, cols): (usize, usize), flips: [bool; 2], transposes: bool) -> Self {
        let [flips_rows, flips_cols] = flips;
        Self { rows, cols, flips_rows, flips_cols, transposes }
    }

    /// Every symmetry that moves some cell, once.
    pub fn of_rectangle(rows: usize, cols: usize) -> impl Iterator<Item = Self> {
        let of_bits =
            move |bits| Self::new((rows, cols), [bits & 1 != 0, bits & 2 != 0], bits & 4 != 0);
        (1..8_u8).map(of_bits).filter(move |symmetry| {
            (rows > 1 || !symmetry.flips_rows)
                && (cols > 1 || !symmetry.flips_cols)
                && (rows == cols && rows > 1 || !symmetry.transposes)
        })
    }

    pub fn apply(self, cell: usize) -> usize {
        let (row, col) = (cell / self.cols, cell % self.cols);
        let row = if self.flips_rows { self.rows - 1 - row } else { row };
        let col = if self.flips_cols { self.cols - 1 - col } else { col };
        if self.transposes { col * self.cols + row } else { row * self.cols + col }
    }

    /// The same for a named cell that is on the board.
    pub fn of_cell(self, cell: Cell) -> Cell {
        let (row, col) = cell.locate(self.rows, self.cols).expect("it is on the board");
        let image = self.apply(row * self.cols + col);
        Cell::new((image / self.cols) as i64, (image % self.cols) as i64)
    }

    pub fn fixes(self, cell: usize) -> bool {
        self.apply(cell) == cell
    }

    pub fn transposes(self) -> bool {
        self.transposes
    }

    pub fn is_reflection(self) -> bool {
        self.flips_rows ^ self.flips_cols ^ self.transposes
    }

    /// Whether it exchanges the two ends of an axis: 0 is that of the rows.
    pub fn flips(self, axis: usize) -> bool {
        [self.flips_rows, self.flips_cols][axis]
    }

    pub fn name(self) -> &'static str {
        match (self.transposes, self.flips_rows, self.flips_cols) {
            (false, true, true) => "the half turn",
            (false, true, false) => "the flip from top to bottom",
            (false, false, _) => "the flip from left to right",
            (true, false, false) => "the reflection in the main diagonal",
            (true, true, true) => "the reflection in the other diagonal",
            (true, true, false) => "the quarter turn to the right",
            (true, false, true) => "the quarter turn to the left",
        }
    }

    /// How often it is applied before every cell is back in its place.
    pub fn period(self) -> usize {
        if self.transposes && !self.is_reflection() { 4 } else { 2 }
    }

    /// Where repeating it takes some cells, beginning with those cells. It may go round twice.
    pub fn images<const N: usize>(self, cells: [usize; N]) -> impl Iterator<Item = [usize; N]> {
        std::iter::successors(Some(cells), move |cells| Some(cells.map(|cell| self.apply(cell))))
            .take(self.period())
    }

    /// The board without the cells that it moves. `None` if one of those is needed.
    pub fn fixed_part(self, grid: &Grid) -> Option<Grid> {
        let mut part = grid.clone();
        for cell in grid.open_cells().filter(|&cell| !self.fixes(cell)) {
            (grid.sites[cell].cell != Need::Must).then(|| part.remove(cell))?;
        }
        Some(part)
    }

    /// The board without the cells and edges that it keeps in place. `None` if one is needed.
    pub fn moved_part(self, grid: &Grid) -> Option<Grid> {
        let mut part = grid.clone();
        for [a, b] in grid.edges().filter(|&[a, b]| self.apply(a) == b && self.apply(b) == a) {
            (part.set_edge(a, b, Need::Never) != Some(Need::Must)).then_some(())?;
        }
        for cell in grid.open_cells().filter(|&cell| self.fixes(cell)) {
            (grid.sites[cell].cell != Need::Must).then(|| part.remove(cell))?;
        }
        Some(part)
    }
}

pub fn ascending([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}

/// One symmetry of each conjugacy class of a group, with the size of its class. Conjugates fix
/// equally many solutions. `group` leaves out the identity.
pub fn conjugacy_classes(group: &[Symmetry]) -> Vec<(Symmetry, usize)> {
    // Only the whole group of a square is not commutative. A quarter turn and its inverse fix the
    // same solutions in any group.
    let alike = |a: Symmetry, b: Symmetry| {
        (a.transposes, a.is_reflection()) == (b.transposes, b.is_reflection())
            && (group.len() == 7 || a.period() == 4)
    };
    let mut classes: Vec<(Symmetry, usize)> = Vec::new();
    for &symmetry in group {
        match classes.iter_mut().find(|(first, _)| alike(*first, symmetry)) {
            Some((_, size)) => *size += 1,
            None => classes.push((symmetry, 1)),
        }
    }
    classes
}
