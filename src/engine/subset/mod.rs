//! The engine for locks: a dense table over (dots used, last dot), one layer for each length.
//! Sets that a symmetry of the lock maps onto each other share one row.
//!
//! Invariant: an entry of layer k counts orders of k − 1 dots, so it is at most (k − 1)!, and
//! each layer has the narrowest integers that hold that.
//! Cost: k² steps for each class of sets of k dots. Two layers are held, and the last is only summed.
//! Checked by: `tests/suite/agreement.rs`, against a brute force.

mod classes;
mod layer;
mod ranking;
mod saved;

use classes::{ClassIndex, SETS_PER_TASK, SymmetryGroup};
use layer::{Extension, Layer, MAX_LENGTH};
use ranking::ByteRanking;
pub use ranking::{Ranking, advance};
pub use saved::SavedTable;
use saved::SubsetProgress;

use crate::base::{Result, over_limit};
use crate::family::Lock;
use crate::model::{Grid, Passing, Symmetry};
use crate::run::{Context, Cost, Progress, Tally};

/// The table of strokes grows with the cube of the dots.
pub const MAX_DOTS: usize = 512;

/// From `locks 5x5`, and `locks 12x12 --dots ..5`.
const SECONDS_PER_STROKE: f64 = 1.2e-9;
const SECONDS_PER_ENTRY: f64 = 12e-9;
const SECONDS_PER_IMAGE: f64 = 3e-9;
const SECONDS_PER_SET: f64 = 6e-9;

/// Each thread's tasks between two chances to save: a fraction of a second.
const TASKS_BETWEEN_OFFERS: usize = 32;

#[derive(Debug)]
pub struct SubsetPlan {
    grid: Grid,
    first: Option<usize>,
    last: Option<usize>,
    passing: Passing,
    dots: usize,
    longest: usize,
    /// Where each symmetry of the lock but the identity takes each dot.
    symmetries: Vec<Vec<usize>>,
    /// Where a count goes on from.
    pub place: Option<SavedTable>,
}

/// The number of dots, if it is within the limit.
pub fn dots(grid: &Grid) -> Result<usize> {
    let dots = grid.open_cells().count();
    if dots <= MAX_DOTS {
        return Ok(dots);
    }
    Err(over_limit!(
        "the board has {dots} dots, past the limit of {MAX_DOTS} for locks",
        "ask about a smaller one"
    ))
}

impl SubsetPlan {
    pub fn new(
        grid: &Grid,
        (first, last): (Option<usize>, Option<usize>),
        passing: Passing,
        longest: usize,
    ) -> Result<Self> {
        let dots = dots(grid)?;
        let cells: Vec<usize> = grid.open_cells().collect();
        let need = |cell: usize| grid.sites[cell].cell;
        let keeps = |symmetry: &Symmetry| {
            let is_kept = |&at: &usize| need(symmetry.apply(at)) == need(at);
            first.iter().chain(&last).all(|&end| symmetry.fixes(end)) && cells.iter().all(is_kept)
        };
        let of_dots = |symmetry: Symmetry| {
            let image = |&cell| cells.partition_point(|&other| other < symmetry.apply(cell));
            cells.iter().map(image).collect()
        };
        let symmetries =
            Symmetry::of_rectangle(grid.rows, grid.cols).filter(keeps).map(of_dots).collect();
        let (grid, longest) = (grid.clone(), longest.min(dots));
        Ok(Self { grid, first, last, passing, dots, longest, symmetries, place: None })
    }

    /// For each layer from the first: its length, its sets, and about its entries.
    fn layers(&self) -> impl Iterator<Item = (usize, f64, f64)> {
        (1..=self.longest).scan(1.0, |sets, k| {
            *sets *= (self.dots + 1 - k) as f64 / k as f64;
            Some((k, *sets, *sets * k as f64 / (self.symmetries.len() + 1) as f64))
        })
    }

    /// The expected time of each layer on one thread.
    fn efforts(&self) -> impl Iterator<Item = f64> {
        let words = match self.dots {
            0..=64 => 1.0,
            65..=128 => 2.0,
            _ => 4.0,
        };
        let each = SECONDS_PER_ENTRY + self.symmetries.len() as f64 * SECONDS_PER_IMAGE;
        self.layers().map(move |(k, sets, entries)| {
            words * (sets * SECONDS_PER_SET + entries * (each + k as f64 * SECONDS_PER_STROKE))
        })
    }

    pub fn cost(&self, context: &Context) -> Cost {
        let seconds = self.efforts().sum::<f64>() / context.threads() as f64;
        let mut cost = Cost { seconds, ..Cost::default() };
        let (mut entries_before, mut bytes_before) = (0.0, 0.0);
        for (k, sets, entries) in self.layers().take(self.longest.saturating_sub(1)) {
            let index = ClassIndex::bytes(sets, self.symmetries.len() + 1);
            let bytes = entries * Layer::entry_bytes(k) as f64 + index;
            cost.states = cost.states.max(entries_before + entries);
            cost.bytes = cost.bytes.max(bytes_before + bytes);
            (entries_before, bytes_before) = (entries, bytes);
        }
        cost.bytes += ByteRanking::bytes(self.dots, self.longest) as f64;
        cost.bytes += (self.dots.pow(2) * self.dots.div_ceil(64) * size_of::<u64>()) as f64;
        cost
    }

    pub fn count(&self, context: &Context) -> Result<Tally> {
        match self.dots {
            0..=64 => self.count_with::<1>(context),
            65..=128 => self.count_with::<2>(context),
            _ => self.count_with::<{ MAX_DOTS / 64 }>(context),
        }
    }

    fn count_with<const N: usize>(&self, context: &Context) -> Result<Tally> {
        if self.longest > MAX_LENGTH {
            return Err(over_limit!(
                "patterns of more than {MAX_LENGTH} dots are past the limit",
                "add `--dots` ..{MAX_LENGTH}"
            ));
        }
        let lock = Lock::<N>::new(&self.grid, self.first, self.last, self.passing);
        let ranking = Ranking::new(self.dots, self.longest);
        let ranks_by_byte = &ByteRanking::new(&ranking);
        let group = SymmetryGroup::new(self.dots, &self.symmetries);
        // The last layer is only summed.
        let empty = |length| match length {
            _ if length == 0 || length == self.longest => Layer::new(ClassIndex::default(), length),
            _ => Layer::new(group.index(&ranking, length, context)?, length),
        };
        let mut table = match self.place.as_ref().zip(context.checkpoint()) {
            Some((place, checkpoint)) => checkpoint.without_holding(|| {
                SubsetProgress::restore(place, (&ranking, self.longest), &empty, checkpoint)
            })?,
            None => {
                SubsetProgress { length: 0, layer: empty(0)?, next: None, accepted: Tally::new() }
            }
        };
        let sets_for_all_threads = |_| TASKS_BETWEEN_OFFERS * SETS_PER_TASK * context.threads();
        let between_offers = context.checkpoint().map_or(usize::MAX, sets_for_all_threads);
        let mut progress = Progress::new(self.efforts().sum());
        self.efforts().take(table.length).for_each(|effort| progress.skip(effort));
        while table.length < self.longest {
            let length = table.length + 1;
            let effort = self.efforts().nth(table.length).expect("each layer has one");
            let (mut next, done) = match table.next.take() {
                Some(begun) => begun,
                None => (context.or_save(|| empty(length), |saved| table.offer(saved))?, 0),
            };
            let stage = Extension {
                lock: &lock,
                group: &group,
                ranking: &ranking,
                ranks_by_byte,
                context,
                before: &table.layer,
                length,
                progress: &progress,
                effort,
            };
            let end = done.saturating_add(between_offers).min(ranking.sets(length));
            *table.accepted.entry(length).or_default() += stage.extend(&mut next, done..end)?;
            if end < ranking.sets(length) {
                table.next = Some((next, end));
            } else {
                (table.layer, table.length) = (next, length);
                progress.add(effort, context)?;
            }
            if let Some(checkpoint) = context.checkpoint().filter(|_| table.length < self.longest) {
                table.offer(checkpoint)?;
            }
        }
        Ok(table.accepted)
    }
}
