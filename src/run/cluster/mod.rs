//! Work on a cluster: what a front end must provide, and what it runs on the workers.
//!
//! The library decides what the tasks are, and the cluster schedules, carries and retries them. A task
//! is a pure function of its order and its messages, so it can be run again at any time.

mod buffer;
mod capacity;
mod dispatcher;
#[cfg(test)]
pub mod fake;
mod worker;

pub use buffer::{Buffer, Pool};
pub use capacity::Capacity;
pub use dispatcher::Dispatcher;
pub use worker::{Task, TaskResult, TaskRunner, Work, Worker};

use crate::base::{Result, json};

/// Some workers, each of which can run a [`Worker`].
pub trait Cluster: Send + Sync {
    /// Those that are there now. It waits for a moment at most, and gives `None` until it knows.
    fn workers(&self) -> Result<Option<Vec<Process>>>;

    /// For tasks that run in a worker with this setup.
    fn executor(&self, setup: String) -> Result<Box<dyn Executor>>;
}

/// One process.
#[derive(Clone, Copy, Debug)]
pub struct Process {
    /// How many tasks it runs at once.
    pub slots: usize,
    /// The bytes that the whole process may take before the cluster slows it down.
    pub memory: u64,
    /// Those that it may take with no risk of being ended.
    pub utmost_memory: u64,
}

/// Runs one round after another. Dropping it cancels what is left.
pub trait Executor: Send + Sync {
    /// Hands out a round's tasks, and does not wait for them.
    fn start(&mut self, round: Round) -> Result<()>;

    /// Waits for a moment at most, and gives each new report or failure after the place of its
    /// order. Earlier orders are begun first.
    fn reports(&mut self) -> Result<Vec<(usize, Result<String>)>>;

    /// What keeps tasks from running for now, and the way out.
    fn stall(&self) -> Result<Option<String>>;
}

/// Tasks that can run at once. Messages are of two kinds, which are kept apart.
#[derive(Debug)]
pub struct Round {
    /// One for each task.
    pub orders: Vec<String>,
    /// Whether the k-th task takes the k-th message of each task that last gave any of the kind.
    pub takes: [bool; 2],
    /// How many messages each task gives.
    pub gives: [usize; 2],
}

impl Round {
    pub(crate) fn of(orders: impl Iterator<Item = impl serde::Serialize>) -> Self {
        let orders = orders.map(|order| json(&order)).collect();
        Self { orders, takes: [false; 2], gives: [0; 2] }
    }
}

pub fn parsed<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|_| worker::other_version())
}
