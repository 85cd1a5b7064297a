//! A worker's side of some work.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::{Error, Result, bad_input, error, json};
use crate::run::{Buffer, Cancel, Options, Tally, TallyText, parsed};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub type Messages = Vec<Buffer>;

/// What all tasks of some work share.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub version: String,
    pub memory: u64,
    pub threads: usize,
    pub engine: Option<String>,
    /// Where to save, and how often if that is given.
    pub folder: Option<PathBuf>,
    pub interval: Option<Duration>,
    pub work: Work,
}

/// Each holds JSON that only its runner reads.
#[derive(Serialize, Deserialize)]
pub enum Work {
    Lattice(String),
    /// An order is an n.
    Terms(String),
}

/// One task, as it reaches a worker.
pub struct Task<'a> {
    order: &'a str,
    pub messages: [&'a [&'a [u8]]; 2],
    pub options: Options,
    pub folder: Option<&'a Path>,
}

impl Task<'_> {
    pub fn order<T: DeserializeOwned>(&self) -> Result<T> {
        parsed(self.order)
    }
}

/// What a task found. All but its messages is its report.
#[derive(Default, Serialize, Deserialize)]
pub struct TaskResult {
    #[serde(serialize_with = "TallyText::write", deserialize_with = "TallyText::read")]
    pub counts: Tally,
    pub seconds_saving: f64,
    #[serde(skip)]
    pub messages: [Messages; 2],
}

impl TaskResult {
    pub fn of(counts: Tally) -> Self {
        Self { counts, ..Self::default() }
    }

    pub fn add(&mut self, counts: Tally) {
        counts.into_iter().for_each(|(size, count)| *self.counts.entry(size).or_default() += count);
    }
}

/// Runs the tasks of one piece of work.
pub trait TaskRunner: Send + Sync {
    fn run(&self, task: Task) -> Result<TaskResult>;
}

/// Finds the runner for some work.
pub type Start = fn(&Work) -> Result<Box<dyn TaskRunner>>;

/// Carries out the tasks of one setup, on any number of threads. Keeping it from one task to the
/// next only saves time.
pub struct Worker {
    runner: Box<dyn TaskRunner>,
    options: Options,
    folder: Option<PathBuf>,
}

impl Worker {
    pub(crate) fn new(setup: &str, start: Start) -> Result<Self> {
        let Setup { version, memory, threads, engine, folder, interval, work } = parsed(setup)?;
        if version != VERSION {
            return Err(other_version());
        }
        if let Some(folder) = folder.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(bad_input!(
                "a worker cannot see {}",
                "name a folder that every machine has at the same path, on a shared file system",
                folder.display()
            )
            .at_flag("checkpoint"));
        }
        let mut options = Options::default().memory(memory).threads(threads);
        options.engine = engine.as_deref().map(str::parse).transpose()?;
        options.checkpoint_interval = interval;
        Ok(Self { runner: start(&work)?, options, folder })
    }

    /// Gives a task's report, and its messages of each kind.
    ///
    /// # Errors
    /// If it outgrows its memory, cannot use its files, or is cancelled.
    pub fn run(
        &self,
        order: &str,
        messages: [&[&[u8]]; 2],
        cancel: Cancel,
    ) -> Result<(String, [Messages; 2])> {
        let (options, folder) = (self.options.clone().cancel(cancel), self.folder.as_deref());
        let task = Task { order, messages, options, folder };
        let outcome = self.runner.run(task)?;
        Ok((json(&outcome), outcome.messages))
    }
}

pub fn other_version() -> Error {
    error!(
        Cluster,
        "the client and a worker have different versions of gridcount, one of them {VERSION}",
        "install the same on every machine"
    )
}
