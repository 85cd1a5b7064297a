//! One count on a cluster.
//!
//! The `plan` gives each task a whole modulus run, or has a distributed `sweep` take each modulus run
//! through `stage`s. In a stage, a `task` holds one piece of the state, sweeps it through some passes,
//! and packs it into a `message` for each piece of the next. A `worker` carries the tasks out.
//!
//! Checked by: `tests`, against a local sweep.

mod message;
mod plan;
mod shard_files;
mod stage;
mod sweep;
mod task;
#[cfg(test)]
mod tests;
mod worker;

pub use plan::DistributedPlan;
pub use worker::LatticeWorker;
