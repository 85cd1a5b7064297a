//! The rotations and reflections of a board, each as a permutation of its cells.

mod motions;

use std::sync::Arc;

use super::{Axes, Cell, Grid, Need};

/// A map of a board onto itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    axes: Axes,
    /// By cell. One that lies outside the board's shape stays in place.
    images: Arc<[u32]>,
    name: &'static str,
    period: usize,
    is_reflection: bool,
    /// Whether it takes some axis to another.
    transposes: bool,
    /// Whether it is one of those of a flat rectangle, which the images of two corners tell apart.
    is_of_rectangle: bool,
}

impl Symmetry {
    #[inline]
    pub fn apply(&self, cell: usize) -> usize {
        self.images[cell] as usize
    }

    /// The same for a named cell that is on the board.
    pub fn of_cell(&self, cell: Cell) -> Cell {
        self.axes.cell(self.apply(cell.locate(self.axes).expect("it is on the board")))
    }

    pub fn fixes(&self, cell: usize) -> bool {
        self.apply(cell) == cell
    }

    pub fn transposes(&self) -> bool {
        self.transposes
    }

    pub fn is_reflection(&self) -> bool {
        self.is_reflection
    }

    /// Whether it exchanges the two ends of an axis. `None` unless it does just that to the slices across
    /// the axis, or keeps each in place.
    pub fn flips(&self, axis: usize, grid: &Grid) -> Option<bool> {
        let (along, last) = (|cell| self.axes.place(cell)[axis], self.axes.sides[axis] - 1);
        [false, true].into_iter().find(|&flips| {
            let image = |cell| if flips { last - along(cell) } else { along(cell) };
            grid.open_cells().all(|cell| along(self.apply(cell)) == image(cell))
        })
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The cells whose images tell it from the board's other symmetries, as checkpoints do.
    pub fn landmarks(&self) -> Vec<usize> {
        let last = self.axes.sides[super::COLS] - 1;
        if self.is_of_rectangle { vec![0, last] } else { (0..self.images.len()).collect() }
    }

    /// How often it is applied before every cell is back in its place.
    pub fn period(&self) -> usize {
        self.period
    }

    /// Where repeating it takes some cells, beginning with those cells. It may go round more than once.
    pub fn images<const N: usize>(&self, cells: [usize; N]) -> impl Iterator<Item = [usize; N]> {
        std::iter::successors(Some(cells), move |cells| Some(cells.map(|cell| self.apply(cell))))
            .take(self.period)
    }

    /// The board without the cells that it moves. `None` if one of those is needed.
    pub fn fixed_part(&self, grid: &Grid) -> Option<Grid> {
        let mut part = grid.clone();
        for cell in grid.open_cells().filter(|&cell| !self.fixes(cell)) {
            (grid.sites[cell].cell != Need::Must).then(|| part.remove(cell))?;
        }
        Some(part)
    }

    /// The board without the cells and edges that it keeps in place. `None` if one is needed.
    pub fn moved_part(&self, grid: &Grid) -> Option<Grid> {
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

/// One symmetry of each class of a group, with the size of its class. A class is the conjugates of one
/// and of its inverse, which all fix equally many solutions. `group` leaves out the identity.
pub fn conjugacy_classes(group: &[Symmetry]) -> Vec<(Symmetry, usize)> {
    let alike = |a: &Symmetry, b: &Symmetry| {
        let cells = || 0..a.images.len();
        let under = |by: Option<&Symmetry>| {
            let by = |cell: usize| by.map_or(cell, |by| by.apply(cell));
            cells().all(|cell| by(a.apply(cell)) == b.apply(by(cell)))
                || cells().all(|cell| b.apply(by(a.apply(cell))) == by(cell))
        };
        group.iter().map(Some).chain([None]).any(under)
    };
    let mut classes: Vec<(Symmetry, usize)> = Vec::new();
    for symmetry in group {
        match classes.iter_mut().find(|(first, _)| alike(first, symmetry)) {
            Some((_, size)) => *size += 1,
            None => classes.push((symmetry.clone(), 1)),
        }
    }
    classes
}
