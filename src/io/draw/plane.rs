//! Where the cells of a board lie in a picture, and the lines between them.

use super::svg::{PITCH, Point};
use super::{coordinates, layout, svg};
use crate::model::{Adjacency, Grid};

/// A longer name is cut short in a picture.
const LONGEST_NAME: usize = 16;
/// How far a step round the board is drawn past its frame.
const OVERHANG: i64 = 3;

#[derive(Clone, Debug)]
pub struct Plane {
    pub size: Point,
    /// For a graph: each vertex's place, and its name as it is shown.
    pub vertices: Vec<(Point, String)>,
}

/// Half the width of the badge on which a name stands.
pub fn half_width(name: &str) -> usize {
    (svg::text_width(name) * 2 / 5 + 5).max(11)
}

impl Plane {
    pub fn new(grid: &Grid) -> Self {
        let Some(network) = grid.network() else {
            return Self { size: (grid.cols * PITCH, grid.rows * PITCH), vertices: Vec::new() };
        };
        let shown = |vertex: usize| match grid.name(vertex) {
            name if name.chars().count() <= LONGEST_NAME => name,
            name => name.chars().take(LONGEST_NAME - 1).chain(['…']).collect(),
        };
        let names: Vec<String> = (0..network.names.len()).map(shown).collect();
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
        let size = (right + widest, bottom + PITCH / 2);
        Self { size, vertices: points.into_iter().zip(names).collect() }
    }

    pub fn centre(&self, grid: &Grid, cell: usize) -> Point {
        self.vertices.get(cell).map_or_else(|| svg::centre(grid, cell), |vertex| vertex.0)
    }

    /// Where a tag stands on a vertex: to the right of its name, and above or below it.
    pub fn shoulder(&self, vertex: usize, is_above: bool) -> Point {
        let ((x, y), name) = &self.vertices[vertex];
        (x + half_width(name) + 2, if is_above { y - 10 } else { y + 10 })
    }

    /// Where a step from the first cell heads, as seen from it.
    pub fn heading(&self, grid: &Grid, step: [usize; 2]) -> [i64; 2] {
        let [(x, y), (u, v)] = step.map(|cell| self.centre(grid, cell));
        match round_the_board(grid, step) {
            Some([down, across]) => [across, down].map(|cells| (cells * PITCH as isize) as i64),
            None => [u as i64 - x as i64, v as i64 - y as i64],
        }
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
            if round_the_board(grid, step).is_some() { PITCH as i64 * 3 / 4 } else { length };
        let along = along + (shown + hidden(step[0]) - hidden(step[1])) / 2;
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
            if round_the_board(grid, step).is_some() { PITCH as i64 * 3 / 8 } else { length / 2 };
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
            let share = shares.fold(1000, i64::min);
            line(from, heading.map(|length| length * share / 1000))
        };
        let data = |[a, b]: [usize; 2]| match self.heading(grid, [a, b]) {
            heading if round_the_board(grid, [a, b]).is_none() => line(a, heading),
            heading => stub(a, heading) + &stub(b, heading.map(|length| -length)),
        };
        steps.into_iter().map(data).collect()
    }
}

fn round_the_board(grid: &Grid, step: [usize; 2]) -> Option<[isize; 2]> {
    if let Adjacency::Moved(geometry) = grid.kind { geometry.step_round(step) } else { None }
}
