//! Where the cells lie on a board that is no single rectangle of squares, and what they look like.

use super::svg::{FAINT, PITCH, Point, Svg};
use crate::model::{Axes, COLS, DEPTH, Grid, LAYERS, Moves, ROWS, Step};

/// Between two layers, and above each for its heading.
const GAP: usize = 24;
/// Layers go on in a new line past this.
const WIDTH: usize = 1100;

/// Clockwise: each corner, with the step across the side that begins there.
const SQUARE: &[([i64; 2], [i64; 2])] =
    &[([-16, -16], [-1, 0]), ([16, -16], [0, 1]), ([16, 16], [1, 0]), ([-16, 16], [0, -1])];
const HEXAGON: &[([i64; 2], [i64; 2])] = &[
    ([0, -19], [-1, 0]),
    ([16, -9], [0, 1]),
    ([16, 9], [1, 1]),
    ([0, 19], [1, 0]),
    ([-16, 9], [0, -1]),
    ([-16, -9], [-1, -1]),
];
/// From its top, in sixteen sides.
const DISC: &str = "l5 1l3 3l3 3l1 5l-1 5l-3 3l-3 3l-5 1l-5 -1l-3 -3l-3 -3l-1 -5l1 -5l3 -3l3 -3z";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Squares,
    Hexagons,
    /// The cells are the corners of these.
    Triangles,
    Honeycomb,
}

impl Look {
    pub fn of(grid: &Grid) -> Self {
        match grid.geometry().and_then(|own| own.lattice()) {
            Some(Moves::Hex) => Self::Hexagons,
            Some(Moves::Triangular) => Self::Triangles,
            Some(Moves::Honeycomb) => Self::Honeycomb,
            _ => Self::Squares,
        }
    }

    /// None, where cells are points.
    fn corners(self) -> &'static [([i64; 2], [i64; 2])] {
        match self {
            Self::Squares => SQUARE,
            Self::Hexagons => HEXAGON,
            Self::Triangles | Self::Honeycomb => &[],
        }
    }

    pub fn is_points(self) -> bool {
        self.corners().is_empty()
    }

    /// How far to the right and down a step within a layer leads.
    pub fn heading(self, [down, right, ..]: Step) -> [i64; 2] {
        let ([down, right], pitch) = ([down as i64, right as i64], PITCH as i64);
        match self {
            Self::Squares => [right * pitch, down * pitch],
            Self::Honeycomb => [28 * right, down * pitch],
            _ => [right * pitch - down * pitch / 2, 28 * down],
        }
    }

    fn point(self, [row, col]: [usize; 2]) -> [i64; 2] {
        let [x, y] = self.heading([row as isize, col as isize, 0, 0]);
        match self {
            Self::Honeycomb => [x, 48 * row as i64 + 16 * i64::from((row + col) % 2 == 0)],
            _ => [x, y],
        }
    }

    /// The middle of each cell of one layer, and the layer's size. Only squares leave room for blocked cells.
    pub fn layer(self, grid: &Grid) -> (Vec<Point>, Point) {
        let axes = grid.axes();
        let point = |cell: usize| self.point([ROWS, COLS].map(|axis| axes.place(cell)[axis]));
        let shown =
            || (0..axes.cells()).filter(|&cell| self == Self::Squares || grid.is_open(cell));
        let [least, most] = [i64::min, i64::max].map(|pick| {
            let picked = shown().map(point).reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])]);
            picked.unwrap_or_default()
        });
        let rim = [PITCH / 2, if self == Self::Hexagons { 19 } else { PITCH / 2 }];
        let placed =
            |at: [i64; 2]| [0, 1].map(|axis| (at[axis] - least[axis]).max(0) as usize + rim[axis]);
        let points = (0..axes.cells_per_plane()).map(|cell| placed(point(cell)).into());
        (points.collect(), (placed(most)[0] + rim[0], placed(most)[1] + rim[1]))
    }

    /// A cell round a point, as path data.
    pub fn outline(self, (x, y): Point) -> String {
        if self.is_points() {
            return format!("M{x} {}{DISC}", y - 12);
        }
        let corner = |([across, down], _): &([i64; 2], _)| {
            format!("{} {}", x as i64 + across, y as i64 + down)
        };
        format!("M{}z", Vec::from_iter(self.corners().iter().map(corner)).join("L"))
    }

    /// Each side of the cell at a point as path data, after the cell beyond it.
    pub fn sides(
        self,
        axes: Axes,
        cell: usize,
        (x, y): Point,
    ) -> impl Iterator<Item = (Option<usize>, String)> {
        let corners = self.corners();
        corners.iter().zip(corners.iter().cycle().skip(1)).map(move |(&(from, step), &(to, _))| {
            let mut place = axes.place(cell).map(|at| at as i64);
            (place[ROWS], place[COLS]) = (place[ROWS] + step[0], place[COLS] + step[1]);
            let (x, y) = (x as i64, y as i64);
            (
                axes.find(place),
                format!("M{} {}L{} {}", x + from[0], y + from[1], x + to[0], y + to[1]),
            )
        })
    }
}

/// The layers of a board, side by side.
#[derive(Clone, Debug, Default)]
pub struct Layers {
    /// The top left corner of each. A flat board has none.
    corners: Vec<Point>,
}

impl Layers {
    /// With the size of them all.
    pub fn new(axes: Axes, (width, height): Point) -> (Self, Point) {
        if !axes.is_stacked() {
            return (Self::default(), (width, height));
        }
        let all = axes.sides[DEPTH] * axes.sides[LAYERS];
        let (across, down) = (width.max(2 * PITCH - GAP / 2) + GAP, height + GAP + GAP / 4);
        let is_of_boxes = axes.has[DEPTH] && axes.has[LAYERS];
        let in_line = if is_of_boxes { axes.sides[DEPTH] } else { (WIDTH / across).clamp(1, all) };
        let corners = (0..all).map(|at| (at % in_line * across, at / in_line * down + GAP * 3 / 4));
        (
            Self { corners: corners.collect() },
            (in_line * across - GAP, all.div_ceil(in_line) * down - GAP / 2),
        )
    }

    /// The points of one layer, in each.
    pub fn repeat(&self, points: Vec<Point>) -> Vec<Point> {
        let copy = |&(left, top): &Point| points.iter().map(move |&(x, y)| (left + x, top + y));
        if self.corners.is_empty() { points } else { self.corners.iter().flat_map(copy).collect() }
    }

    pub fn headings(&self, svg: &mut Svg, axes: Axes) {
        for (at, &(x, y)) in self.corners.iter().enumerate() {
            let text = match axes.has[DEPTH] && axes.has[LAYERS] {
                true => format!("{}@{}", at % axes.sides[DEPTH], at / axes.sides[DEPTH]),
                false => format!("layer {at}"),
            };
            svg.text((x, y - 10), "start", 11, FAINT, &text);
        }
    }
}
