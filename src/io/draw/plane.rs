//! Where the cells of a board lie in a picture, and the lines between them.

use std::sync::Arc;

use dashu_int::ops::Gcd;

use super::lattice::{Layers, Look};
use super::svg::{PITCH, Point};
use super::{coordinates, layout, svg};
use crate::io::Scene;
use crate::model::{DEPTH, Grid, LAYERS, Network};

/// A longer name is cut short in a picture.
const LONGEST_NAME: usize = 16;
/// How far a step round the board is drawn past its frame.
const OVERHANG: i64 = 3;

#[derive(Clone, Debug)]
pub struct Plane {
    pub size: Point,
    /// For a graph: each vertex's place, and its name as it is shown.
    pub vertices: Vec<(Point, String)>,
    /// For any other board but a flat rectangle of squares: the middle of each cell.
    pub(super) points: Vec<Point>,
    pub(super) look: Look,
    pub(super) layers: Layers,
}

/// Half the width of the badge on which a name stands.
pub fn half_width(name: &str) -> usize {
    (svg::text_width(name) * 2 / 5 + 5).max(11)
}

impl Plane {
    pub fn new(grid: &Grid) -> Self {
        let (look, axes) = (Look::of(grid), grid.axes());
        let mut names = Vec::new();
        let (points, size) = match grid.network() {
            Some(network) => {
                let base = network.stack.as_ref().map_or(network, |stack| &stack.base);
                let (points, (width, height)) = Self::of_graph(base, &mut names);
                // The steps to other layers need room.
                let rim = if axes.is_stacked() { PITCH / 3 } else { 0 };
                (
                    points.iter().map(|(x, y)| (x + rim, y + rim)).collect(),
                    (width + 2 * rim, height + 2 * rim),
                )
            }
            None if look != Look::Squares || axes.is_stacked() || grid.is_shaped => {
                look.layer(grid)
            }
            None => (Vec::new(), (grid.cols * PITCH, grid.rows * PITCH)),
        };
        let (layers, size) = Layers::new(axes, size);
        let points = layers.repeat(points);
        let vertices = points.iter().copied().zip(names.iter().cloned().cycle()).collect();
        Self { size, vertices, points, look, layers }
    }

    fn of_graph(network: &Arc<Network>, names: &mut Vec<String>) -> (Vec<Point>, Point) {
        let shown = |name: &String| match name.replace(char::is_control, "") {
            name if name.chars().count() <= LONGEST_NAME => name,
            name => name.chars().take(LONGEST_NAME - 1).chain(['…']).collect(),
        };
        names.extend(network.names.iter().map(shown));
        let widest = names.iter().map(|name| half_width(name)).fold(0, usize::max);
        let scale = [2 * widest + 40, 56 + widest / 2].map(|step| step as f64);
        let widths = Vec::from_iter(names.iter().map(|name| 2.0 * half_width(name) as f64));
        let laid_out =
            || layout::points(network).iter().map(|[x, y]| [x * scale[0], y * scale[1]]).collect();
        let points = coordinates::points(network, &widths).unwrap_or_else(laid_out);
        let points = Vec::from_iter(
            points.iter().map(|&[x, y]| (x as usize + widest, y as usize + PITCH / 2)),
        );
        let (right, bottom) =
            points.iter().fold((0, 0), |most, point| (point.0.max(most.0), point.1.max(most.1)));
        (points, (right + widest, bottom + PITCH / 2))
    }

    pub fn centre(&self, grid: &Grid, cell: usize) -> Point {
        self.points.get(cell).copied().unwrap_or_else(|| svg::centre(grid, cell))
    }

    /// Where a tag stands on a vertex: to the right of its name, and above or below it.
    pub fn shoulder(&self, vertex: usize, is_above: bool) -> Point {
        let ((x, y), name) = &self.vertices[vertex];
        (x + half_width(name) + 2, if is_above { y - 10 } else { y + 10 })
    }

    /// Where a step from the first cell heads, as seen from it.
    pub fn heading(&self, grid: &Grid, step: [usize; 2]) -> [i64; 2] {
        let [(x, y), (u, v)] = step.map(|cell| self.centre(grid, cell));
        self.out_of_sight(grid, step).unwrap_or([u as i64 - x as i64, v as i64 - y as i64])
    }

    /// The same for a step that goes round the board or to another layer. One to the next layer heads down to the right.
    fn out_of_sight(&self, grid: &Grid, step: [usize; 2]) -> Option<[i64; 2]> {
        let (axes, length) = (grid.axes(), if self.vertices.is_empty() { 24 } else { 44 });
        let [from, to] = step.map(|cell| axes.place(cell));
        let Some(axis) = [DEPTH, LAYERS].into_iter().find(|&axis| from[axis] != to[axis]) else {
            let (step, is_round) =
                grid.geometry().filter(|own| own.wraps[0] || own.wraps[1])?.step_between(step)?;
            return is_round.then(|| self.look.heading(step));
        };
        let down = if (to[axis] > from[axis]) == (to[axis].abs_diff(from[axis]) == 1) {
            length
        } else {
            -length
        };
        Some([if axis == LAYERS && axes.has[DEPTH] { -down } else { down }, down])
    }

    /// How far to its side the middle of a step bulges, so that it does not hide the cells that it passes over.
    fn bulge(&self, grid: &Grid, step: [usize; 2]) -> i64 {
        let [from, to] = step.map(|cell| grid.axes().place(cell));
        let [down, right] = [0, 1].map(|axis| from[axis].abs_diff(to[axis]));
        let is_straight = grid.geometry().is_none() || self.out_of_sight(grid, step).is_some();
        let bulge = if is_straight { 0 } else { 16 - 16 / down.gcd(right) as i64 };
        if step[0] < step[1] { -bulge } else { bulge }
    }

    /// A point so far past the middle of what shows of a step, and so far to its right, as path data.
    fn beside(&self, grid: &Grid, step: [usize; 2], along: i64, aside: i64) -> String {
        let ((x, y), [across, down]) = (self.centre(grid, step[0]), self.heading(grid, step));
        let length = (across * across + down * down).isqrt().max(1);
        let hidden = |end: usize| {
            let Some((_, name)) = self.vertices.get(end) else { return 0 };
            (half_width(name) as i64 * length / across.abs().max(1))
                .min(11 * length / down.abs().max(1))
        };
        let shown =
            if self.out_of_sight(grid, step).is_some() { PITCH as i64 * 3 / 4 } else { length };
        let along = along + (shown + hidden(step[0]) - hidden(step[1])) / 2;
        let aside = aside + self.bulge(grid, step);
        let (right, below) = (across * along - down * aside, down * along + across * aside);
        format!("{} {}", x as i64 + right / length, y as i64 + below / length)
    }

    /// Shows which way a step runs, as path data. It is about `size` across from its tip to a side.
    pub fn arrowhead(&self, grid: &Grid, step: [usize; 2], size: i64, aside: i64) -> String {
        // Those of two opposite arcs must not hide each other.
        let ahead = if aside == 0 && grid.has_arcs_at(step) && !self.vertices.is_empty() {
            size
        } else {
            0
        };
        let point = |along, across| self.beside(grid, step, ahead + along, aside + across);
        format!("M{}L{}L{}z", point(size, 0), point(2 - size, size), point(2 - size, -size))
    }

    /// A step that is moved to its right, as path data.
    pub fn lane(&self, grid: &Grid, step: [usize; 2], aside: i64) -> String {
        let [across, down] = self.heading(grid, step);
        let length = (across * across + down * down).isqrt().max(1);
        let half =
            if self.out_of_sight(grid, step).is_some() { PITCH as i64 * 3 / 8 } else { length / 2 };
        let ((x, y), (right, below)) =
            (self.centre(grid, step[0]), (-down * aside / length, across * aside / length));
        format!(
            "M{} {}l{} {}",
            x as i64 + right,
            y as i64 + below,
            2 * half * across / length,
            2 * half * down / length
        )
    }

    /// Some steps as path data. One that goes round the board is a stub at each of its ends.
    pub fn steps(&self, grid: &Grid, steps: impl IntoIterator<Item = [usize; 2]>) -> String {
        let line = |from: usize, [across, down]: [i64; 2]| {
            let (x, y) = self.centre(grid, from);
            format!("M{x} {y}l{across} {down}")
        };
        let stub = |from: usize, heading: [i64; 2]| {
            let (x, y) = self.centre(grid, from);
            let room = |at: usize, side: usize, heading: i64| if heading < 0 { at } else { side - at } as i64 + OVERHANG;
            let rooms = [room(x, self.size.0, heading[0]), room(y, self.size.1, heading[1])];
            // In thousandths of the step.
            let shares = (0..2).map(|axis| 1000 * rooms[axis] / heading[axis].abs().max(1));
            let is_framed = self.points.is_empty();
            let longest = heading[0].abs().max(heading[1].abs()).max(1);
            let most = if longest > 44 { 16_000 / longest } else { 500 };
            let share = if is_framed { shares.fold(1000, i64::min) } else { most };
            line(from, heading.map(|length| length * share / 1000))
        };
        let data = |[a, b]: [usize; 2]| match self.heading(grid, [a, b]) {
            heading if self.out_of_sight(grid, [a, b]).is_some() => {
                stub(a, heading) + &stub(b, self.heading(grid, [b, a]))
            }
            heading if self.bulge(grid, [a, b]) == 0 => line(a, heading),
            _ => {
                let [(x, y), (u, v)] = [a, b].map(|cell| self.centre(grid, cell));
                format!(
                    "M{x} {y}Q{} {u} {v}",
                    self.beside(grid, [a, b], 0, self.bulge(grid, [a, b]))
                )
            }
        };
        steps.into_iter().map(data).collect()
    }
}

impl Scene {
    pub(super) fn centre(&self, cell: usize) -> Point {
        self.plane().centre(&self.grid, cell)
    }

    /// The sides between the pairs of cells that are picked, as path data. The second may be off the board.
    pub(super) fn sides(&self, is_picked: impl Fn(usize, Option<usize>) -> bool) -> String {
        let (axes, look) = (self.grid.axes(), self.plane().look);
        let sides = self.grid.open_cells().flat_map(|cell| {
            look.sides(axes, cell, self.centre(cell)).map(move |(other, data)| (cell, other, data))
        });
        let is_first = |cell: usize, other: Option<usize>| {
            other.is_none_or(|other| cell < other || !self.grid.is_open(other))
        };
        sides
            .filter(|&(cell, other, _)| is_first(cell, other) && is_picked(cell, other))
            .map(|own| own.2)
            .collect()
    }
}
