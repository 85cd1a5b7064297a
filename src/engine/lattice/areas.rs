//! Cuts of a rectangle into two pieces of bounded size, as polynomials in the area of one piece.
//!
//! A state tells the pieces apart only while the left border is all in one. A cut line ends on two sides
//! at most, so some turn of the board makes that so. Let N count the lines that end only at the top, the
//! right or the bottom, T those that end only at the top, and L the loops. Then each line is counted
//! once by N − T for the board, plus N − T for its transpose, plus L.

use std::ops::RangeInclusive;
use std::sync::Arc;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};
use gridcount_kernel::arithmetic::Arithmetic;

use super::rules::cuts_by_area;
use super::sweep_plan::{Heading, SweepPlan};
use super::{MAX_WIDTH, SweepRun};
use crate::base::Result;
use crate::problem::{Job, Shape};
use crate::run::{Context, Cost, Progress, Tally};

#[derive(Debug)]
pub struct AreaPlan {
    /// Each with the times that it counts.
    sweeps: Vec<(SweepPlan, i8)>,
    sizes: RangeInclusive<usize>,
}

impl AreaPlan {
    /// `None` unless it serves the job.
    pub fn new(job: &Job) -> Option<Self> {
        let (Shape::Districts(districts), grid) = (&job.shape, &job.grid) else { return None };
        let (rows, cols) = (grid.rows, grid.cols);
        let is_full = grid.is_plain() && grid.edge_count() == 2 * rows * cols - rows - cols;
        let is_free = districts.weights.is_none() && job.is_bare() && job.symmetry.is_none();
        (job.shape.parts() == Some(2)
            && is_full
            && is_free
            && rows.min(cols) > 1
            && rows.max(cols) <= MAX_WIDTH)
            .then_some(())?;
        let (min, max) = districts.possible_sizes(grid).into_inner();
        let plan = |sides: [usize; 2], ends: [bool; 2]| {
            SweepPlan::straight(Heading::default(), cuts_by_area(sides, ends, max as usize), job)
        };
        let mut sweeps = vec![(plan([rows.max(cols), rows.min(cols)], [false; 2]), 1)];
        let times = 1 + i8::from(rows == cols);
        for sides in [[rows, cols], [cols, rows]].into_iter().take(2 / times as usize) {
            sweeps.extend([(plan(sides, [true; 2]), times), (plan(sides, [true, false]), -times)]);
        }
        Some(Self { sweeps, sizes: min as usize..=max as usize })
    }

    fn costs(&self, context: &Context) -> impl Iterator<Item = Cost> {
        self.sweeps
            .iter()
            .map(|(plan, _)| plan.cost(Arithmetic::exact(plan.gain), context.threads()))
    }

    pub fn cost(&self, context: &Context) -> Cost {
        self.costs(context).fold(Cost::default(), Cost::then)
    }

    pub fn count(&self, context: &Context) -> Result<Tally> {
        let effort = |plan: &SweepPlan| plan.effort(Arithmetic::exact(plan.gain));
        let mut progress = Progress::new(self.sweeps.iter().map(|own| effort(&own.0)).sum());
        let (mut sum, tables) = (IBig::ZERO, Arc::default());
        for (plan, times) in &self.sweeps {
            let mut run = SweepRun::new(
                plan.half.clone(),
                Arithmetic::exact(plan.gain),
                Arc::clone(&tables),
            )?;
            (0..plan.half.schedule.rows).try_for_each(|_| run.sweep_row(&mut progress, context))?;
            let wanted = run.tally().into_iter().filter(|own| self.sizes.contains(&own.0));
            sum += IBig::from(wanted.map(|own| own.1).sum::<UBig>()) * *times;
        }
        Ok([(0, sum.unsigned_abs())].into())
    }
}
