//! How many states a frontier of each width has, by its family's [`Growth`].

use crate::model::{Measure, Need};
use crate::problem::{Growth, Job, Linkings};

pub struct ByWidth {
    pub growth: Growth,
    /// By the slots of a connected component: the logarithm of the ways in which they can be linked.
    pub log_linkings: Vec<f64>,
    sizes: f64,
}

impl ByWidth {
    pub fn new(job: &Job, width: usize, may_cross: bool) -> Self {
        let growth = job.swept().growth(job, width);
        let linkings = match growth.linkings {
            Linkings::Absent => vec![1.0; width + 1],
            Linkings::None => (0..=width).map(|n| 2_f64.powi(n as i32)).collect(),
            Linkings::Groups => groupings(width, may_cross),
            Linkings::Areas if may_cross => groupings(width, true),
            Linkings::Areas | Linkings::Pairs => pairings(width, may_cross),
        };
        let log_linkings = linkings.into_iter().map(f64::ln).collect();
        Self { log_linkings, sizes: sizes(job, growth.sizes_vary), growth }
    }

    /// All the factors that depend on the width alone.
    pub fn factor(&self, width: f64) -> f64 {
        // A strand to an end can stand at any slot.
        let one = (width / 3.0).max(2.0);
        let ends = match self.growth.ends {
            None => 1.0,
            Some(2) => one,
            Some(_) => 1.0 + one + one * one / 2.0,
        };
        ends * self.growth.per_slot.powf(width) * self.growth.factor * self.sizes
    }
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

/// With how many sizes a state occurs, for each cell allowed, as measured on 9x9.
const SIZES_PER_CELL: f64 = 0.7;

/// With how many sizes a state occurs.
fn sizes(job: &Job, sizes_vary: bool) -> f64 {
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
    let spare = if needed == open && !sizes_vary { 0 } else { open };
    let cells = told(Measure::Cells, &measures.cells, spare) as f64;
    let steps = told(Measure::Steps, &measures.steps, spare) as f64;
    let is_by_other =
        [Measure::Loops, Measure::Severed, Measure::Parts].into_iter().any(|by| job.is_by(by));
    let loops = if is_by_other { open as f64 / 6.0 } else { 0.0 };

    1.0 + loops + cells.max(steps) * if sizes_vary { 1.0 + cells.min(steps) / 3.0 } else { 1.0 }
}
