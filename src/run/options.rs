//! How to work, as opposed to what to ask. No option changes an answer.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Cluster;
use crate::base::{Result, bad_input, error, named, quoted, setters, units};
use crate::model::read_u64;

/// A way of counting. The planner picks one unless told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// A dense sweep of a grid. The fastest, wherever its table fits.
    Lattice,
    /// A sweep of any graph that keeps only the states it meets, in a hash table.
    Frontier,
    /// A table over sets of used dots, for locks.
    Subset,
    /// A walk along all routes, which merges those with the same future. It suits short routes, and
    /// small dense graphs.
    Backtrack,
    /// For spanning trees, and the perfect matchings of planar boards.
    Determinant,
}

named!(Engine, "an engine", { Lattice => "lattice", Frontier => "frontier", Subset => "subset", Backtrack => "backtrack", Determinant => "determinant" });

/// Stops a count from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Flags>);

#[derive(Debug, Default)]
struct Flags {
    is_cancelled: AtomicBool,
    needs_time: AtomicBool,
}

impl Cancel {
    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(error!(Cancelled, "interrupted")) } else { Ok(()) }
    }

    /// Says that the work has something to save when it is cancelled, so the process should wait.
    pub(crate) fn ask_for_time(&self) {
        self.0.needs_time.store(true, Ordering::Relaxed);
    }

    #[doc(hidden)]
    pub fn needs_time(&self) -> bool {
        self.0.needs_time.load(Ordering::Relaxed)
    }

    /// Makes every count that holds this flag return [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Ordering::Relaxed);
    }

    #[doc(hidden)]
    pub fn reset(&self) {
        self.0.is_cancelled.store(false, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Ordering::Relaxed)
    }
}

type Remarks = dyn Fn(&str) + Send + Sync;

/// The resources that a count may use, and the ways to watch and stop it.
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    pub(crate) engine: Option<Engine>,
    pub(crate) memory: Option<u64>,
    pub(crate) threads: usize,
    pub(crate) cancel: Cancel,
    pub(crate) progress: Option<Arc<dyn Fn(f64) + Send + Sync>>,
    pub(crate) checkpoint: Option<PathBuf>,
    pub(crate) checkpoint_interval: Option<Duration>,
    pub(crate) cluster: Option<Arc<dyn Cluster>>,
    pub(crate) split: Option<bool>,
    pub(crate) warnings: Option<Arc<Remarks>>,
    remarks: Option<Arc<Remarks>>,
}

impl Options {
    setters! { |own|
        /// Forces an engine. A question that it does not serve is then refused.
        engine(engine: Engine) => own.engine = Some(engine);
        /// The most memory to use. By default it is most of the memory that is free.
        memory(bytes: u64) => own.memory = Some(bytes);
        /// The most threads to use. The default, 0, is one for each core.
        threads(threads: usize) => own.threads = threads;
        /// A flag that stops the count.
        cancel(cancel: Cancel) => own.cancel = cancel;
        /// Calls `report`, from any thread, with the share of the work that is done: 0 to 1.
        progress(report: impl Fn(f64) + Send + Sync + 'static) =>
            own.progress = Some(Arc::new(report));
        /// Calls `show` with a sentence before any work that is forecast to take over a minute, and
        /// when a cluster stalls.
        warnings(show: impl Fn(&str) + Send + Sync + 'static) =>
            own.warnings = Some(Arc::new(show));
        /// Has [`count`](crate::count) or [`table`](crate::table) save its work in this folder, and go
        /// on from what is there. A count that is cancelled saves its state before it returns.
        checkpoint(folder: impl Into<PathBuf>) => own.checkpoint = Some(folder.into());
        /// Saves a checkpoint this often, whatever that costs. By default they take 4% of the time at most.
        checkpoint_every(interval: Duration) => own.checkpoint_interval = Some(interval);
        /// Calls `show` with remarks on how the work is done, as they arise.
        #[doc(hidden)]
        remarks(show: impl Fn(&str) + Send + Sync + 'static) => own.remarks = Some(Arc::new(show));
        /// Has a cluster do the work of a count or a table. `split` says whether the state is to be
        /// split among the workers; by default it is where that is quicker, or the only way.
        #[doc(hidden)]
        cluster(cluster: Arc<dyn Cluster>, split: Option<bool>) =>
            (own.cluster, own.split) = (Some(cluster), split);
    }

    /// Sets an option by its name on the command line, from the text that it takes there.
    #[doc(hidden)]
    pub fn with(self, name: &str, text: &str) -> Result<Self> {
        let threads = || match read_u64(text) {
            Ok(threads @ 1..) => Ok(threads.try_into().unwrap_or(usize::MAX)),
            _ => Err(bad_input!("{} is no number of threads", "write 1 or more", quoted(text))),
        };
        let (name, options) = match name {
            "memory" => ("memory", units::parse_bytes(text).map(|bytes| self.memory(bytes))),
            "threads" => ("threads", threads().map(|threads| self.threads(threads))),
            "engine" if text == "auto" => return Ok(self),
            "engine" => ("engine", text.parse().map(|engine| self.engine(engine))),
            "checkpoint-every" => (
                "checkpoint-every",
                units::parse_duration(text).map(|time| self.checkpoint_every(time)),
            ),
            _ => return Err(bad_input!("there is no option {}", quoted(name))),
        };
        options.map_err(|error| error.at_flag(name))
    }

    pub(crate) fn tell(&self, remark: &str) {
        self.remarks.iter().for_each(|show| show(remark));
    }

    pub(crate) fn warn(&self, warning: &str) {
        self.warnings.as_ref().map_or_else(|| self.tell(warning), |show| show(warning));
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("engine", &self.engine)
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .field("checkpoint", &self.checkpoint)
            .finish_non_exhaustive()
    }
}
