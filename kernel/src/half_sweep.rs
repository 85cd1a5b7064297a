//! Some first rows of a sweep, and what they will cost.

use std::ops::Range;

use super::arithmetic::{Arithmetic, Width};
use super::execute::Scratch;
use super::footprint::Footprint;
use super::pass::PassSchedule;
use super::store::Room;
use super::sweep::Sweep;

/// From the `corner paths 18x18` benchmark.
const SECONDS_PER_LIMB_STEP: f64 = 0.35e-9;
const SECONDS_PER_PROGRAM: f64 = 40e-6;
const SECONDS_PER_PASS: f64 = 1e-6;
/// A pass that takes less is over before another thread would be of use.
const SECONDS_WORTH_SHARING: f64 = 2e-4;

#[derive(Debug)]
pub struct HalfSweep {
    pub schedule: PassSchedule,
    pub footprint: Footprint,
    /// About how long the counts of the whole sweep grow.
    bits: f64,
}

impl HalfSweep {
    pub fn new(sweep: Sweep, rows: usize, bits: f64) -> Self {
        Self::of_cells(rows * sweep.width, sweep, bits)
    }

    /// It may end within a row.
    pub fn of_cells(cells: usize, sweep: Sweep, bits: f64) -> Self {
        // A tile should stay near the cache, and inner ends and polynomials make its blocks large.
        let large_blocks =
            sweep.grading.degrees > 1 || (sweep.free_ends > 0 && !sweep.closes_loops);
        let schedule = PassSchedule::new(sweep, cells, if large_blocks { 4 } else { 8 });
        Self { footprint: Footprint::new(&schedule), schedule, bits }
    }

    pub fn room(&self, width: Width) -> Room {
        let Footprint { capacity, degrees, addresses, .. } = self.footprint;
        Room { words: capacity, degrees, width, addresses }
    }

    /// The limbs that counts are expected to have after so many passes.
    pub fn limbs(&self, passes: usize, arithmetic: Arithmetic) -> f64 {
        let rows = passes as f64 / self.schedule.passes_per_row() as f64;
        // The first row closes no face.
        let share = (rows - 1.0) / (self.schedule.sweep.rows() as f64 - 1.0).max(1.0);
        arithmetic.limbs(self.bits * share + 1.0)
    }

    /// A pass's expected time on one thread.
    pub fn effort(&self, pass: usize, arithmetic: Arithmetic) -> f64 {
        let [work, idle] = self.footprint.work[pass].map(f64::from);
        (work * self.limbs(pass, arithmetic) + idle) * SECONDS_PER_LIMB_STEP + SECONDS_PER_PASS
    }

    pub fn effort_of(&self, rows: Range<usize>, arithmetic: Arithmetic) -> f64 {
        let passes = self.schedule.passes_in(rows.start)..self.schedule.passes_in(rows.end);
        passes.map(|pass| self.effort(pass, arithmetic)).sum()
    }

    /// How many of so many threads have work in a pass of this effort.
    pub fn threads(&self, effort: f64, threads: impl FnOnce() -> usize) -> usize {
        let tiles = self.footprint.capacity / self.footprint.largest_tile.max(1);
        if effort < SECONDS_WORTH_SHARING { 1 } else { threads().min(tiles.max(1) as usize) }
    }

    /// The expected time, and the most threads at work.
    pub fn seconds(&self, arithmetic: Arithmetic, threads: usize) -> (f64, usize) {
        let (mut seconds, mut busiest) = (0.0, 1);
        for pass in 0..self.schedule.len() {
            let effort = self.effort(pass, arithmetic);
            let busy = self.threads(effort, || threads);
            (seconds, busiest) = (seconds + effort / busy as f64, busiest.max(busy));
        }
        (seconds + self.footprint.programs as f64 * SECONDS_PER_PROGRAM / busiest as f64, busiest)
    }

    pub fn store_bytes(&self, arithmetic: Arithmetic) -> f64 {
        let limbs = self.limbs(self.schedule.len() - 1, arithmetic);
        self.room(arithmetic.width()).needed_bytes(limbs as usize)
    }

    /// The expected size of one thread's scratch.
    pub fn scratch_bytes(&self) -> f64 {
        let Footprint { largest_tile, longest_block, degrees, .. } = self.footprint;
        1.2 * degrees as f64 * Scratch::bytes(largest_tile, longest_block)
    }

    /// The programs, and the tables of moves: a few words for each word and position.
    pub fn table_bytes(&self) -> f64 {
        let moves = self.footprint.longest_block as f64 * self.schedule.sweep.width as f64 * 16.0;
        moves + self.footprint.program_bytes as f64
    }
}
