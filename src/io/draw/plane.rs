//! Where the cells of a board lie in a picture, and the lines between them.

use super::svg::{PITCH, Point};
use super::{layout, svg};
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
        let place = |[x, y]: [f64; 2]| {
            ((x * scale[0]) as usize + widest, (y * scale[1]) as usize + PITCH / 2)
        };
        let points: Vec<Point> = layout::points(network).into_iter().map(place).collect();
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
