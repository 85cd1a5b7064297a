//! The dense engine: a count for every way that a route can cross a row, swept down the board.
//!
//! A state is a mask of the columns that hold a plug and a word that links them (`words`). Counts
//! are stored as one block for each mask (`store`), so moving a plug adds whole blocks and no
//! state is ever ranked. The rules (`step`) of a few cells (`pass`) are compiled (`program`) for
//! each shape of `tile`, and run by the `kernel`.
//!
//! Cost: about 3^width states, each touched once for every cell.
//! Checked by: `tests/agreement.rs`, against `frontier` and a brute force.

mod arithmetic;
mod footprint;
mod kernel;
mod pass;
mod program;
mod recent;
mod run;
mod step;
mod store;
mod sweep;
mod tile;
mod transfer;
mod vector;
mod words;

use std::sync::Arc;

use arithmetic::Arithmetic;
use footprint::Footprint;
use kernel::Scratch;
use pass::Schedule;
pub use run::Run;
use sweep::Sweep;
use words::Reach;

use super::{Context, Cost, Tally};
use crate::error::Result;
use crate::grid::{Grid, Need};
use crate::plan::Job;
use crate::problem::Shape;

/// The widest sweep: a word, and a mask with its deferred bit, must fit their integers.
pub const MAX_WIDTH: usize = 30;

/// From the `corner paths 17x17` benchmark.
const SECONDS_PER_LIMB_STEP: f64 = 0.4e-9;
const SECONDS_PER_PROGRAM: f64 = 40e-6;
const SECONDS_PER_PASS: f64 = 1e-6;
/// A pass with fewer limb steps is over before another thread would be of use.
const WORK_WORTH_SHARING: f64 = 5e5;

/// Why the engine does not serve a job.
#[derive(Clone, Copy, Debug)]
pub enum Unfit {
    TooWide,
    IrregularCut,
}

#[derive(Debug)]
pub struct Plan {
    schedule: Schedule,
    footprint: Footprint,
    arithmetic: Arithmetic,
    /// About how long the counts grow.
    bits: f64,
}

impl Plan {
    pub fn new(job: &Job) -> std::result::Result<Self, Unfit> {
        let sweep = if job.shape == Shape::Cut { cut_sweep(&job.grid)? } else { route_sweep(job)? };
        Ok(Self::of(sweep, job))
    }

    /// A sweep of the job's routes from the top, that can give the count after any row. Below the
    /// first such row, all rows must be plain, but for fixed ends in the last; and if an end is
    /// there, the other must be fixed too.
    pub fn open_ended(job: &Job) -> Option<Self> {
        let fits = job.grid.cols <= MAX_WIDTH && job.shape != Shape::Cut && job.cells.is_none();
        fits.then(|| {
            Self::of(Sweep { open_ended: true, ..Sweep::routes(&job.grid, &job.shape) }, job)
        })
    }

    fn of(sweep: Sweep, job: &Job) -> Self {
        // A tile should stay near the cache, and inner ends and polynomials make its blocks large.
        let large_blocks =
            sweep.grading.degrees > 1 || (sweep.free_ends > 0 && !sweep.closes_loops);
        let schedule = Schedule::new(sweep, if large_blocks { 4 } else { 8 });
        let arithmetic = Arithmetic::new(schedule.gain, job.modulus.as_ref());
        // The last pass adds its bits in the headroom, without another limb.
        let bits = job.bits() - f64::from(schedule.gain.ilog2()) / 2.0;
        Self { footprint: Footprint::new(&schedule), schedule, arithmetic, bits }
    }

    pub fn cost(&self, context: &Context) -> Cost {
        let footprint = &self.footprint;
        let degrees = self.schedule.sweep.grading.degrees as f64;

        // Only a board with several tiles has work for several threads.
        let tiles = footprint.capacity / footprint.largest_tile.max(1);
        let threads = if tiles > 1 { (context.threads() as f64).min(tiles as f64) } else { 1.0 };
        let shared =
            |effort: f64| if effort >= WORK_WORTH_SHARING { effort / threads } else { effort };
        let effort: f64 = (0..self.schedule.len()).map(|pass| shared(self.effort(pass))).sum();
        let scratch =
            Scratch::bytes(footprint.largest_tile as usize, footprint.longest_block as usize);
        let states = footprint.capacity as f64;
        let planes = states * degrees * self.arithmetic.limbs(self.bits) * size_of::<u64>() as f64;
        Cost {
            states,
            bytes: planes + threads * 1.2 * degrees * scratch as f64 + self.table_bytes(),
            seconds: effort * SECONDS_PER_LIMB_STEP
                + footprint.programs as f64 * SECONDS_PER_PROGRAM / threads
                + self.schedule.len() as f64 * SECONDS_PER_PASS,
        }
    }

    pub fn count(self: &Arc<Self>, context: &Context) -> Result<Tally> {
        Run::new(self.clone())?.count_to(self.schedule.sweep.rows(), context)
    }

    /// A pass's expected work in limb steps: counts lengthen evenly down the board.
    fn effort(&self, pass: usize) -> f64 {
        let limbs = self.arithmetic.limbs(self.bits * pass as f64 / self.schedule.len() as f64);
        let [work, idle] = self.footprint.work[pass].map(f64::from);
        (work * limbs + idle).max(1.0)
    }

    fn longest_block(&self) -> usize {
        self.footprint.longest_block as usize * self.schedule.sweep.grading.degrees
    }

    /// The slots' addresses, and the tables of moves: a few words for each word and position.
    fn table_bytes(&self) -> f64 {
        let addresses: f64 = self.footprint.addresses.iter().map(|&len| len as f64).sum();
        let moves = self.footprint.longest_block as f64 * self.schedule.sweep.width as f64 * 16.0;
        addresses * size_of::<usize>() as f64 + moves
    }
}

fn cut_sweep(grid: &Grid) -> std::result::Result<Sweep, Unfit> {
    let (long, short) = (grid.rows.max(grid.cols), grid.rows.min(grid.cols));
    if short < 2 || grid.edge_count() < 2 * long * short - long - short {
        Err(Unfit::IrregularCut)
    } else if short - 1 > MAX_WIDTH {
        Err(Unfit::TooWide)
    } else {
        Ok(Sweep::cuts(long, short))
    }
}

/// The cheapest of the four directions in which a board can be swept.
fn route_sweep(job: &Job) -> std::result::Result<Sweep, Unfit> {
    let mut sweeps = Vec::new();
    let sides = [(false, job.grid.cols), (true, job.grid.rows)];
    for (transposed, _) in sides.into_iter().filter(|&(_, width)| width <= MAX_WIDTH) {
        let mut shape = job.shape.clone();
        let mut grid =
            if transposed { job.grid.transposed(shape.ends_mut()) } else { job.grid.clone() };
        for upside_down in [false, true] {
            if upside_down {
                grid = grid.upside_down(shape.ends_mut());
            }
            let mut sweep = Sweep::routes(&grid, &shape);
            if let Some(cells) = &job.cells {
                sweep = sweep.graded(&grid, shape.ends(), *cells.end());
            }
            sweeps.push((rough_work(&sweep), sweep));
        }
    }
    let cheapest = sweeps.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    cheapest.map(|(_, sweep)| sweep).ok_or(Unfit::TooWide)
}

/// A measure for comparing sweeps of one board: its states, summed over the cells.
fn rough_work(sweep: &Sweep) -> f64 {
    let width = sweep.width as f64;
    let growth = |reach| if reach == Reach::Outer { 1.7 } else { 1.7 + width / 3.0 };
    let mut ends = growth(Reach::Outer).powi(sweep.entries.count_ones() as i32);
    let mut work = 0.0;
    for (row, rules) in sweep.rules.chunks(sweep.width).enumerate() {
        let fixed = rules.iter().filter(|rule| rule.ends.need == Need::Must);
        ends *= fixed.map(|rule| growth(rule.ends.reach)).product::<f64>();
        let columns = sweep.edges_into(row + 1, |need| need == Need::May).count_ones();
        // Later rows have longer counts.
        work +=
            ends * 3_f64.powi(columns as i32) * width * (1.0 + row as f64 / sweep.rows() as f64);
    }
    // The table of slots grows with the width, however few masks are live.
    work + 2_f64.powf(width + 2.0)
}
