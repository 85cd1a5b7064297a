//! Finds a board's symmetries among the rigid motions of its lattice.

use super::Symmetry;
use crate::model::{AXES, Axes, COLS, Geometry, Grid, Motion, Moves, ROWS};

type Point = [i64; AXES];

/// The cells that a symmetry must map onto each other, as points of a lattice.
struct Shape {
    axes: Axes,
    /// The cells of a honeycomb are two thirds of the points of a triangular lattice.
    is_honeycomb: bool,
    cells: Vec<usize>,
}

impl Shape {
    fn whole(axes: Axes) -> Self {
        Self { axes, is_honeycomb: false, cells: (0..axes.cells()).collect() }
    }

    fn point(&self, cell: usize) -> Point {
        let mut point = self.axes.place(cell).map(|at| at as i64);
        if self.is_honeycomb {
            let [row, col, ..] = point;
            point[ROWS] = (3 * row + col - (row + col) % 2) / 2;
        }
        point
    }

    fn cell(&self, point: Point) -> Option<usize> {
        let mut place = point;
        if self.is_honeycomb {
            place[ROWS] = (2 * point[ROWS] - point[COLS] + 1).div_euclid(3);
        }
        let is_whole = self.cells.len() == self.axes.cells();
        let is_own = |cell: &usize| is_whole || self.cells.binary_search(cell).is_ok();
        self.axes.find(place).filter(|&cell| self.point(cell) == point).filter(is_own)
    }

    /// `None` unless the motion, and then some shift, maps the shape onto itself.
    fn symmetry(&self, motion: Motion) -> Option<Symmetry> {
        let moved = |cell: usize| motion.apply(self.point(cell));
        let least = |point: &dyn Fn(usize) -> Point| {
            let lower = |a: Point, b: Point| std::array::from_fn(|axis| a[axis].min(b[axis]));
            self.cells.iter().map(|&cell| point(cell)).fold([i64::MAX; AXES], lower)
        };
        let [from, to] = [least(&moved), least(&|cell| self.point(cell))];
        let mut images = Vec::from_iter(0..self.axes.cells() as u32);
        for &cell in &self.cells {
            let point = moved(cell);
            let shifted = std::array::from_fn(|axis| point[axis] - from[axis] + to[axis]);
            images[cell] = self.cell(shifted)? as u32;
        }
        let is_of_rectangle =
            !self.axes.is_stacked() && motion.is_square() && self.cells.len() == images.len();
        let is_back = |times: &usize| {
            let after = |cell: usize| (0..*times).fold(cell, |at, _| images[at] as usize);
            self.cells.iter().all(|&cell| after(cell) == cell)
        };
        let period = (1..).find(is_back)?;
        Some(Symmetry {
            axes: self.axes,
            images: images.into(),
            name: name(motion, period, self.axes),
            period,
            is_reflection: motion.is_reflection(),
            transposes: motion.transposes(),
            is_of_rectangle,
        })
    }

    /// Each that moves some cell, once.
    fn symmetries(&self, motions: impl IntoIterator<Item = Motion>) -> Vec<Symmetry> {
        let mut found: Vec<Symmetry> = Vec::new();
        for own in motions.into_iter().filter_map(|motion| self.symmetry(motion)) {
            if own.period > 1 && found.iter().all(|other| other.images != own.images) {
                found.push(own);
            }
        }
        found
    }
}

fn name(motion: Motion, period: usize, axes: Axes) -> &'static str {
    if motion.is_square() && !axes.is_stacked() {
        return match motion.apply([1, 2, 0, 0]) {
            [-1, -2, ..] => "the half turn",
            [-1, 2, ..] => "the flip from top to bottom",
            [1, ..] => "the flip from left to right",
            [2, 1, ..] => "the reflection in the main diagonal",
            [-2, -1, ..] => "the reflection in the other diagonal",
            [2, -1, ..] => "the quarter turn to the right",
            _ => "the quarter turn to the left",
        };
    }
    match (motion.is_reflection(), period) {
        (true, 2) => "a reflection",
        (true, _) => "a turn with a reflection",
        (_, 2) => "a half turn",
        (_, 3) => "a third of a turn",
        (_, 4) => "a quarter turn",
        _ => "a turn",
    }
}

impl Symmetry {
    pub fn identity(axes: Axes) -> Self {
        Shape::whole(axes).symmetry(Motion::IDENTITY).expect("every cell stays")
    }

    /// Flips of the rows and of the columns, and then, on a square, their exchange.
    pub fn new((rows, cols): (usize, usize), [up, across]: [bool; 2], transposes: bool) -> Self {
        let axes = Axes::flat(rows, cols);
        let number = usize::from(up) + 2 * usize::from(across) + 4 * usize::from(transposes);
        let symmetry = Shape::whole(axes).symmetry(Motion::of_squares(axes.has)[number]);
        symmetry.expect("only a square is transposed")
    }

    /// Every symmetry that moves some cell, once.
    pub fn of_rectangle(rows: usize, cols: usize) -> impl Iterator<Item = Self> {
        let axes = Axes::flat(rows, cols);
        Shape::whole(axes).symmetries(Motion::of_squares(axes.has)).into_iter()
    }

    /// The same for any board, whose steps and wraps they keep.
    ///
    /// A board that is cut to a shape or is hexagonal has those of its open cells, unless it wraps. Any
    /// other has those of its whole box, whatever is blocked.
    pub fn of_board(geometry: &Geometry, grid: &Grid) -> Vec<Self> {
        let Geometry { axes, wraps, .. } = *geometry;
        let is_free = !wraps[ROWS] && !wraps[COLS];
        let is_hexagonal = is_free && geometry.is_hexagonal();
        let is_honeycomb = is_hexagonal && geometry.lattice() == Some(Moves::Honeycomb);
        let shape = match is_hexagonal || is_free && grid.is_shaped {
            true => Shape { axes, is_honeycomb, cells: grid.open_cells().collect() },
            false => Shape::whole(axes),
        };
        let mut motions =
            if is_hexagonal { Motion::of_hexagons() } else { Motion::of_squares(axes.has) };
        let marked = wraps.map(i64::from);
        motions.retain(|motion| {
            !shape.cells.is_empty() && motion.apply(marked).map(i64::abs) == marked
        });
        let is_own = |cell: &usize| shape.cells.binary_search(cell).is_ok();
        let edges = (!geometry.is_plain()).then(|| geometry.edges()).into_iter().flatten();
        let edges = Vec::from_iter(edges.filter(|edge| edge.iter().all(is_own)));
        let mut found = shape.symmetries(motions);
        found.retain(|own| edges.iter().all(|&[a, b]| grid.had_edge(own.apply(a), own.apply(b))));
        found
    }
}
