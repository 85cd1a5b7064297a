//! How each family's states grow with the frontier. These serve forecasts only.

use crate::model::Need;
use crate::problem::{Job, Linking, Shape};
use crate::question::Measure;

/// With how many sizes a state occurs, for each cell allowed, as measured on 9x9.
const SIZES_PER_CELL: f64 = 0.7;

pub struct Growth {
    /// By the slots of a connected cluster: the logarithm of the ways in which they can be linked.
    pub log_linkings: Vec<f64>,
    /// Whether a cluster has no more states than it has sets of edges that pass through each vertex.
    pub follows_strands: bool,
    /// The factor for a vertex with two edges decided, which can also be full.
    pub crowded: f64,
    /// The factor for a vertex with two edges undecided, which has few neighbours to bind it.
    pub exposed: f64,
    /// The factor that holds at any width.
    pub sizes: f64,
    per_slot: f64,
    /// For a path: its fixed ends.
    ends: Option<usize>,
}

/// The ways to link some of n slots in pairs: without crossings, Motzkin's numbers.
fn pairings(up_to: usize, may_cross: bool) -> Vec<f64> {
    let mut numbers = vec![1.0, 1.0];
    for n in 2..=up_to {
        let (last, before, n) = (numbers[n - 1], numbers[n - 2], n as f64);
        numbers.push(match may_cross {
            true => last + (n - 1.0) * before,
            false => ((2.0 * n + 1.0) * last + (3.0 * n - 3.0) * before) / (n + 2.0),
        });
    }
    numbers
}

/// The ways to group n slots: Bell's numbers, or without crossings Catalan's.
fn groupings(up_to: usize, may_cross: bool) -> Vec<f64> {
    let (mut numbers, mut triangle) = (vec![1.0], vec![1.0]);
    for n in 0..=up_to {
        let mut sum = triangle[n];
        triangle.insert(0, 0.0);
        for entry in &mut triangle {
            sum += *entry;
            *entry = sum;
        }
        let catalan = numbers[n] * (4 * n + 2) as f64 / (n + 2) as f64;
        numbers.push(if may_cross { triangle[0] } else { catalan });
    }
    numbers
}

impl Growth {
    pub fn new(job: &Job, width: usize, may_cross: bool) -> Self {
        let (shape, unlinked) =
            (&job.shape, || (0..=width).map(|n| 2_f64.powi(n as i32)).collect());
        let follows_strands = shape.is_route() || matches!(shape, Shape::Cut | Shape::LoopCover);
        let linkings: Vec<f64> = match shape {
            Shape::Matching => unlinked(),
            Shape::LoopCover if !job.is_by(Measure::Loops) => unlinked(),
            Shape::Districts(districts) if districts.parts != 2 => groupings(width, may_cross),
            Shape::Tree | Shape::Forest => groupings(width, may_cross),
            _ if shape.chooses_cells() && may_cross => groupings(width, true),
            _ => pairings(width, may_cross),
        };
        let mut growth = Self {
            log_linkings: linkings.into_iter().map(f64::ln).collect(),
            follows_strands,
            crowded: 1.0,
            exposed: if shape.chooses_cells() { 1.4 } else { 1.0 },
            sizes: sizes(job),
            per_slot: 1.0,
            ends: matches!(shape, Shape::Path { .. }).then(|| shape.ends().len()),
        };
        match shape {
            // Fitted to boards 8 to 12 wide.
            Shape::Cut => (growth.sizes, growth.per_slot) = (1.5, 1.2),
            Shape::Region => growth.sizes *= 3.0,
            Shape::Districts(districts) => {
                let (min, max) = districts.binding_sizes(&job.grid).into_inner();
                let weights = if max == u64::MAX { min } else { max }.max(1) as f64;
                if districts.parts == 2 {
                    (growth.sizes, growth.per_slot) = (1.5 * weights.max(2.0), 1.2);
                } else {
                    let parts = districts.parts as f64;
                    growth.sizes = if districts.are_equal { 1.0 } else { parts * weights.sqrt() };
                    growth.per_slot = parts.clamp(1.0, 4.0).sqrt() * weights.powf(0.25);
                }
            }
            Shape::Forest if job.tells_cells_of_forest() => growth.per_slot = 1.4,
            Shape::Forest | Shape::Tree | Shape::Matching => {}
            Shape::LoopCover => growth.crowded = 1.5,
            Shape::Linked(clues) => {
                let legs = clues.legs().filter_map(|leg| leg.1).chain(clues.loose_steps());
                let labels = clues.cells.len() / (1 + usize::from(clues.linking == Linking::Pairs));
                growth.crowded = 4.0 / 3.0;
                growth.per_slot = (2.0 * labels as f64 * legs.fold(1, usize::max) as f64).cbrt();
                growth.ends = clues.loose_steps().ne(&[0; 2]).then_some(0);
            }
            _ => growth.crowded = 4.0 / 3.0,
        }
        growth
    }

    /// All the factors that depend on the width alone.
    pub fn factor(&self, width: f64) -> f64 {
        // A strand to an end can stand at any slot.
        let one = (width / 3.0).max(2.0);
        let ends = match self.ends {
            None => 1.0,
            Some(2) => one,
            Some(_) => 1.0 + one + one * one / 2.0,
        };
        ends * self.per_slot.powf(width) * self.sizes
    }
}

/// With how many sizes a state occurs.
fn sizes(job: &Job) -> f64 {
    let Some(measures) = &job.measures else {
        return job.cells.as_ref().map_or(1.0, |cells| SIZES_PER_CELL * *cells.end() as f64);
    };
    // A strip's model is short, but its bounds are those of any length.
    let [open, needed] = [job.grid.open_cells().count(), job.grid.cells_that(Need::Must).count()];
    let open = if job.is_strip { usize::MAX } else { open };
    let told = |measure, range: &std::ops::RangeInclusive<usize>, most: usize| match *range.end() {
        usize::MAX if !job.is_by(measure) => most.min(*range.start()),
        max => most.min(max),
    };
    let spare = if needed == open && job.shape != Shape::Forest { 0 } else { open };
    let cells = told(Measure::Cells, &measures.cells, spare) as f64;
    let steps = told(Measure::Steps, &measures.steps, spare) as f64;
    let loops = if job.is_by(Measure::Loops) { open as f64 / 6.0 } else { 0.0 };
    let are_apart = matches!(job.shape, Shape::Forest | Shape::Region);
    1.0 + loops + cells.max(steps) * if are_apart { 1.0 + cells.min(steps) / 3.0 } else { 1.0 }
}
