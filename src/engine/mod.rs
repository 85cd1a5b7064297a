//! The engines own every loop. Each is planned first, which gives its cost, and then run.

mod budget;
#[cfg(target_os = "linux")]
mod cgroup;
mod context;
pub mod counts;
pub mod frontier;
pub mod lattice;
pub mod pace;
pub mod pages;
pub mod subset;

use std::collections::BTreeMap;

use dashu_int::UBig;

pub use budget::Budget;
pub use context::{Context, LONG_SECONDS, Progress};

/// Counts by size in cells. Where sizes were not told apart, there is one entry, under any key.
pub type Tally = BTreeMap<usize, UBig>;

/// What a run is expected to need. These are forecasts, and no count depends on them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// The most states held at once.
    pub states: f64,
    pub bytes: f64,
    pub seconds: f64,
}
