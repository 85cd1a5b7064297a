//! What any work runs within: options, a budget, threads, progress, checkpoints and a cluster.

mod budget;
#[cfg(target_os = "linux")]
mod cgroup;
mod checkpoint;
pub mod cluster;
mod context;
mod options;
pub mod pace;

use std::collections::BTreeMap;

pub use budget::{Budget, system_refused};
pub use checkpoint::{Checkpoint, Digits, Reader, Resumable, SavedState, TallyText, Writer};
pub use cluster::{
    Buffer, Capacity, Cluster, Dispatcher, Executor, Pool, Process, Round, Task, TaskResult,
    TaskRunner, Work, Worker, parsed,
};
pub use context::{Context, LONG_SECONDS, Progress};
use dashu_int::UBig;
pub use options::{Cancel, Engine, Options};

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

impl Cost {
    /// Of one run after another.
    pub fn then(self, next: Self) -> Self {
        Self {
            states: self.states.max(next.states),
            bytes: self.bytes.max(next.bytes),
            seconds: self.seconds + next.seconds,
        }
    }
}
