//! One run of one engine, as the planner hands it over.

use std::ops::RangeInclusive;

use dashu_int::UBig;

use super::{Measures, Problem, Shape};
use crate::model::{Grid, Need, Symmetry};
use crate::question::Measure;

/// The measured growth of counts on squares, in bits for each face of the board.
const BITS_PER_FACE: f64 = 0.803;
const BITS_PER_FACE_OF_TOUR: f64 = 0.54;

#[derive(Clone, Debug)]
pub struct Job {
    pub grid: Grid,
    pub shape: Shape,
    /// If set, counts are wanted apart for each of these sizes. Other sizes may be left out.
    pub cells: Option<RangeInclusive<usize>>,
    /// If set, any number with the right residue will do for a count.
    pub modulus: Option<UBig>,
    /// If set, only the solutions that it maps onto themselves count. It keeps the grid.
    pub symmetry: Option<Symmetry>,
    /// For solutions that are no routes: the sizes that count, and the one that tallies are by.
    pub measures: Option<Measures>,
    /// Whether the board is a model of a strip of any length, so that no state may look ahead.
    pub is_strip: bool,
    /// Whether a diagram of it is asked which cells its solutions hold.
    pub shows_cells: bool,
}

impl Job {
    /// The exact count of all solutions.
    pub fn new(grid: Grid, shape: Shape) -> Self {
        Self {
            grid,
            shape,
            cells: None,
            modulus: None,
            symmetry: None,
            measures: None,
            is_strip: false,
            shows_cells: false,
        }
    }

    /// The exact count of a problem's solutions that are no routes.
    pub fn measured(problem: &Problem, grid: Grid) -> Self {
        Self { measures: problem.measures.clone(), ..Self::new(grid, problem.shape.clone()) }
    }

    pub fn is_by(&self, measure: Measure) -> bool {
        self.measures.as_ref().is_some_and(|measures| measures.by == Some(measure))
    }

    /// Whether its solutions are forests, and it matters which cells have an edge.
    pub fn tells_cells_of_forest(&self) -> bool {
        self.shape == Shape::Forest
            && (self.shows_cells
                || self.measures.as_ref().is_some_and(Measures::tells_cells)
                || self.grid.cells_that(Need::Must).next().is_some())
    }

    /// The most steps of a wanted route, unless that is as many as the board allows.
    pub fn max_steps(&self) -> Option<usize> {
        let max_cells = *self.cells.as_ref()?.end();
        (max_cells < self.grid.open_cells().count())
            .then(|| max_cells.saturating_sub(self.shape.cells_over_steps()))
    }

    /// How many times over a solution repeats one part of itself.
    pub fn copies(&self) -> usize {
        self.symmetry.map_or(1, Symmetry::period)
    }

    /// About how many bits the answer has. It serves forecasts only.
    pub fn bits(&self) -> f64 {
        let cells = self.grid.open_cells().count().max(1) as f64;
        let faces = (self.grid.edge_count() as f64 - cells + 1.0).max(0.0);
        if !self.shape.is_route() && !self.shape.is_cut() {
            let each = if matches!(self.shape, Shape::Tree | Shape::Forest) { 1.9 } else { 1.0 };
            return (cells * each * (1.0 + faces / cells).log2().max(1.0)) / self.copies() as f64;
        }
        let covered = self.grid.cells_that(Need::Must).count() as f64 / cells;
        let rate = BITS_PER_FACE + covered * (BITS_PER_FACE_OF_TOUR - BITS_PER_FACE);
        let for_free_ends = match &self.shape {
            Shape::Path { ends } => (2 - ends.len()) as f64 * cells.log2(),
            _ => 0.0,
        };
        // A route of k steps goes on in at most three ways at each.
        let if_short =
            self.max_steps().map_or(f64::INFINITY, |steps| 1.6 * steps as f64 + cells.log2());
        (faces * rate + for_free_ends).min(if_short) / self.copies() as f64
    }
}
