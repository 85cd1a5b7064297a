//! What a cluster has to spare.

use super::{Cluster, Process};
use crate::base::{Result, error};
use crate::run::Options;

/// Python, Dask and NumPy.
const OWN_BYTES: f64 = 110e6;

#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    /// How many tasks run at once, and the threads of each.
    pub slots: usize,
    pub threads: usize,
    /// For one task on any worker, so that none is slowed down, and so that none is ended.
    pub task_bytes: f64,
    utmost_task_bytes: f64,
}

impl Capacity {
    pub fn of(cluster: &dyn Cluster, options: &Options) -> Result<Self> {
        let workers = loop {
            match cluster.workers()? {
                Some(workers) => break workers,
                None => options.cancel.check()?,
            }
        };
        if workers.is_empty() {
            let advice = "start some with `dask worker`, and wait until they have joined";
            return Err(error!(Cluster, "the cluster has no worker").advise(advice));
        }
        let least = |memory: fn(&Process) -> u64| {
            let cap = options.memory.map_or(f64::INFINITY, |given| given as f64);
            let spare =
                |own: &Process| (memory(own) as f64 - OWN_BYTES).clamp(0.0, cap) / own.slots as f64;
            workers.iter().map(spare).fold(f64::INFINITY, f64::min)
        };
        Ok(Self {
            slots: workers.iter().map(|own| own.slots).sum(),
            threads: options.threads.max(1),
            task_bytes: least(|own| own.memory),
            utmost_task_bytes: least(|own| own.utmost_memory),
        })
    }

    /// A state is dealt evenly, so what a larger worker has beyond the others is of no use.
    pub fn total_bytes(&self) -> f64 {
        self.task_bytes * self.slots as f64
    }

    /// For work that was begun with more room. To go on slowly is better than to begin again.
    pub fn stretched(self) -> Self {
        Self { task_bytes: self.utmost_task_bytes, ..self }
    }

    /// Those of one task.
    pub fn options(&self) -> Options {
        Options::default().memory(self.task_bytes as u64).threads(self.threads)
    }
}
