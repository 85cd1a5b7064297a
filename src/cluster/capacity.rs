//! What a cluster has to spare.

use super::Cluster;
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;

/// Dask ends a worker at 95% of its limit.
const SHARE_OF_LIMIT: f64 = 0.85;
/// Python, Dask and NumPy.
const OWN_BYTES: f64 = 110e6;

#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    /// How many tasks run at once, and the threads of each.
    pub slots: usize,
    pub threads: usize,
    /// For one task on any worker, and for all workers together.
    pub task_bytes: f64,
    pub total_bytes: f64,
}

impl Capacity {
    pub fn of(cluster: &dyn Cluster, options: &Options) -> Result<Self> {
        let threads = options.threads.max(1);
        let mut all = Self { slots: 0, threads, task_bytes: f64::INFINITY, total_bytes: 0.0 };
        for worker in cluster.workers()? {
            let spare = (worker.memory as f64 * SHARE_OF_LIMIT - OWN_BYTES).max(0.0);
            let spare = options.memory.map_or(spare, |given| spare.min(given as f64));
            all.slots += worker.slots;
            all.task_bytes = all.task_bytes.min(spare / worker.slots as f64);
            all.total_bytes += spare;
        }
        let none = "the cluster has no worker; start some with `dask worker`, and wait until they have joined";
        if all.slots == 0 { Err(Error::new(ErrorKind::Cluster, none)) } else { Ok(all) }
    }

    /// Those of one task.
    pub fn options(&self) -> Options {
        Options::default().memory(self.task_bytes as u64).threads(self.threads)
    }
}
