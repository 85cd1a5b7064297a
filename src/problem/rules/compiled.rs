//! Rules on the choices of one sweep, and the solutions that those choices make.

use hashbrown::HashSet;

use crate::problem::{Form, Part, Problem, Shape};
use crate::rule::Model;

#[derive(Debug)]
pub struct Compiled {
    pub model: Model,
    /// By variable: its number of values.
    pub values: Vec<usize>,
    /// For a tiling, by variable: the placement that each value after the first stands for.
    pub placements: Vec<Vec<u32>>,
}

impl Compiled {
    /// What a value of a variable adds to a solution, where rules make the choices. `part` is the
    /// variable's cell.
    pub fn parts(&self, problem: &Problem, variable: usize, part: Part, value: usize) -> Vec<Part> {
        match (&problem.shape, part, value.checked_sub(1)) {
            (Shape::Values(values), Part::Cell(cell), _) => {
                vec![Part::Value(cell, values.start() + value as i32)]
            }
            (Shape::Tiles(tiling), _, Some(option)) => {
                let placement = self.placements[variable][option];
                let inner = |cell| {
                    problem
                        .grid
                        .neighbours(cell)
                        .filter(move |link| link.0 > cell && tiling.covers(placement, link.0))
                };
                let edges = tiling
                    .cells(placement)
                    .flat_map(|cell| inner(cell).map(move |link| Part::edge(cell, link.0)));
                tiling.cells(placement).map(Part::Cell).chain(edges).collect()
            }
            (_, _, option) => option.map(|_| part).into_iter().collect(),
        }
    }

    /// The solution that gives each variable, after its cell, this value.
    pub fn form(&self, problem: &Problem, values: impl Iterator<Item = (Part, usize)>) -> Form {
        let mut form = match problem.shape {
            Shape::Values(_) => Form::Values(vec![None; problem.grid.sites.len()]),
            Shape::Tiles(_) => Form::Parts(vec![None; problem.grid.sites.len()]),
            _ => Form::Region(Vec::new()),
        };
        for (variable, (part, value)) in values.enumerate() {
            match (&mut form, &problem.shape, part) {
                (Form::Values(values), Shape::Values(range), Part::Cell(cell)) => {
                    values[cell] = Some(range.start() + value as i32)
                }
                (Form::Parts(parts), Shape::Tiles(tiling), _) if value > 0 => {
                    tiling
                        .cells(self.placements[variable][value - 1])
                        .for_each(|cell| parts[cell] = Some(variable as u32));
                }
                (Form::Region(cells), _, Part::Cell(cell)) if value > 0 => cells.push(cell),
                _ => {}
            }
        }
        form.settled(problem)
    }

    /// The inverse of `form`.
    pub fn choices(
        &self,
        problem: &Problem,
        parts: impl Iterator<Item = Part>,
        form: &Form,
    ) -> Vec<u32> {
        let tiles: HashSet<_> =
            form.pieces().iter().filter_map(|cells| problem.shape.tiling()?.find(cells)).collect();
        let least = problem.shape.values().map_or(0, |values| *values.start());
        let value = |(variable, part): (usize, Part)| match (self.placements.get(variable), part) {
            (None, Part::Cell(cell)) => form.value(cell).abs_diff(least),
            (options, _) => options
                .and_then(|own| own.iter().position(|own| tiles.contains(own)))
                .map_or(0, |at| at as u32 + 1),
        };
        parts.enumerate().map(value).collect()
    }
}
