//! TODO

mod budget;
#[cfg(target_os = "linux")]
mod cgroup;
pub mod checkpoint;
mod cluster;
mod context;
mod options;
pub mod pace;
pub mod pages;

pub use budget::{Budget, system_refused};
pub use checkpoint::{Checkpoint, Digits, Reader, SavedState, TallyText, Writer};
pub use cluster::{
    Buffer, Capacity, Cluster, Dispatcher, Executor, Pool, Process, Round, json, parsed,
};
pub use context::{Context, LONG_SECONDS, Progress};
pub use options::{Cancel, Engine, Options};
pub use pages::prefetch;
