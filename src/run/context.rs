//! What every engine runs within: a budget, threads, a progress report and a way to be stopped.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::{Budget, Cancel, Capacity, Checkpoint, Cluster, Engine, Options};
use crate::base::{Error, ErrorKind, Result, bad_input, error, units};

const MAX_THREADS: usize = 1024;
/// Work that is forecast to take longer is announced.
pub const LONG_SECONDS: f64 = 60.0;
/// A browser has no files, workers or threads. Saying so here leaves their code out of the page.
const HAS_SYSTEM: bool = !cfg!(target_family = "wasm");

#[derive(Default)]
pub struct Context {
    options: Options,
    pub budget: Budget,
    checkpoint: Option<Checkpoint>,
    /// The part of the whole count's progress that the current run stands for.
    pub share: Range<f64>,
    /// Whether plans are made only to be looked at, and so must be quick.
    pub is_estimating: bool,
    /// The longest forecast that was announced, in seconds.
    announced: AtomicU64,
    threads: OnceLock<usize>,
    capacity: OnceLock<Result<Capacity>>,
    /// Started on first use. `None` where the system gives no threads.
    pool: OnceLock<Option<ThreadPool>>,
}

impl Context {
    pub fn new(options: &Options) -> Self {
        let (options, budget) = (options.clone(), Budget::new(options.memory));
        Self { options, budget, share: 0.0..1.0, ..Self::default() }
    }

    /// One for a side task, with no checkpoint and at most this budget.
    pub fn within(&self, bytes: u64) -> Self {
        Self::new(&self.options.clone().memory(bytes.min(self.budget.bytes())))
    }

    /// Opens the checkpoint that the options name, if any, for the question of this name.
    pub fn open_checkpoint(&mut self, question: impl FnOnce() -> String) -> Result<()> {
        if HAS_SYSTEM {
            self.checkpoint = Checkpoint::open(&self.options, question)?;
        } else if self.options.checkpoint.is_some() {
            return Err(bad_input!("a browser keeps no checkpoint", "leave it out"));
        }
        Ok(())
    }

    pub fn checkpoint(&self) -> Option<&Checkpoint> {
        self.checkpoint.as_ref().filter(|_| HAS_SYSTEM)
    }

    /// Brings the checkpoint up to date. An answer is worth more than its record, so a failure is
    /// only told.
    pub fn save_results(&self) {
        if let Some(Err(error)) = self.checkpoint().map(Checkpoint::save_results) {
            self.tell(&error.marked());
        }
    }

    /// Makes a cancellation say whether the checkpoint has anything to go on from.
    pub fn with_what_is_saved(&self, error: Error) -> Error {
        let message = match self.checkpoint().filter(|_| error.kind() == ErrorKind::Cancelled) {
            None => return error,
            Some(saved) if saved.holds_work() => {
                "interrupted; the same command goes on from the checkpoint"
            }
            Some(_) => "interrupted before there was anything to save",
        };
        error!(Cancelled, "{message}")
    }

    /// Runs a step that leaves the state before it whole. A cancellation does not wait for its end,
    /// and has `offer` save that state.
    pub fn or_save<T>(
        &self,
        step: impl FnOnce() -> Result<T>,
        offer: impl FnOnce(&Checkpoint) -> Result<()>,
    ) -> Result<T> {
        let Some(checkpoint) = self.checkpoint() else { return step() };
        checkpoint.without_holding(step).or_else(|error| match error.kind() {
            ErrorKind::Cancelled => offer(checkpoint).and(Err(error)),
            _ => Err(error),
        })
    }

    /// Announces long work, unless it is a part of what was announced before.
    pub fn announce(&self, work: &str, seconds: f64, advice: &str) {
        self.announce_at(super::pace::OTHER, work, seconds, advice);
    }

    /// The same for work that has a [pace](super::pace) of its own.
    pub fn announce_at(&self, pace: f64, work: &str, seconds: f64, advice: &str) {
        let seconds = seconds * pace;
        if let Some(show) = self.options.warnings.as_ref().filter(|_| seconds > LONG_SECONDS)
            && self.announced.fetch_max(seconds as u64, Relaxed) < seconds as u64
        {
            show(&format!("{work} is forecast to take {}{advice}", units::duration(seconds)));
        }
    }

    /// For the announcement of work that a checkpoint could hold.
    pub fn advice_to_save(&self) -> &'static str {
        let is_due = HAS_SYSTEM && self.checkpoint.is_none();
        if is_due { "; with `--checkpoint` it can be stopped and taken up again" } else { "" }
    }

    pub fn tell(&self, remark: &str) {
        self.options.tell(remark);
    }

    pub fn warn(&self, warning: &str) {
        self.options.warn(warning);
    }

    pub fn forced_engine(&self) -> Option<Engine> {
        self.options.engine
    }

    pub fn cluster(&self) -> Option<&dyn Cluster> {
        self.options.cluster.as_deref().filter(|_| HAS_SYSTEM)
    }

    /// Whether the state is to be split among the workers, if the user has said.
    pub fn split(&self) -> Option<bool> {
        self.options.split
    }

    /// That of the cluster, which there must be.
    pub fn capacity(&self) -> Result<Capacity> {
        let cluster = self.cluster().expect("the caller has found a cluster");
        self.capacity.get_or_init(|| Capacity::of(cluster, &self.options)).clone()
    }

    pub fn threads(&self) -> usize {
        *self.threads.get_or_init(|| match self.options.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            given => given.min(MAX_THREADS),
        })
    }

    /// Reports the share of this run that is done, and fails if the count was cancelled.
    pub fn advance(&self, done: f64) -> Result<()> {
        if let Some(report) = &self.options.progress {
            report(self.share.start + done.min(1.0) * (self.share.end - self.share.start));
        }
        self.go_on()
    }

    /// Runs `work` as this part of the current share of the progress.
    pub fn part<T>(&mut self, part: Range<f64>, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.share.clone();
        let within = |at: f64| whole.start + at * (whole.end - whole.start);
        self.share = within(part.start)..within(part.end);
        let result = work(self);
        self.share = whole;
        result
    }

    /// Fails if the count was cancelled, unless it is to save its state first.
    pub fn go_on(&self) -> Result<()> {
        let will_save = self.checkpoint().is_some_and(Checkpoint::holds_interrupts);
        if will_save { Ok(()) } else { self.options.cancel.check() }
    }

    pub fn cancel(&self) -> &Cancel {
        &self.options.cancel
    }

    /// Has each worker, on a thread of its own, take the next task until none is left.
    pub fn share_out<W: Send, T>(
        &self,
        workers: &mut [W],
        tasks: impl Iterator<Item = T> + Send,
        job: impl Fn(&mut W, T) -> Result<()> + Sync,
    ) -> Result<()> {
        let tasks = Mutex::new(Some(tasks));
        let left = || tasks.lock().expect("no holder of this lock panics");
        let next = || left().as_mut()?.next();
        self.for_each(workers, |worker| {
            let mut own = std::iter::from_fn(next);
            own.try_for_each(|task| job(worker, task)).inspect_err(|_| *left() = None)
        })
    }

    /// Runs `job` on every item, on all threads if there are several items.
    pub fn for_each<T: Send>(
        &self,
        items: &mut [T],
        job: impl Fn(&mut T) -> Result<()> + Sync,
    ) -> Result<()> {
        let (len, items) = (items.len(), Mutex::new(items.iter_mut()));
        let next = || items.lock().expect("no holder of this lock panics").next();
        self.repeat(len, &|| next().map_or(Ok(()), &job))
    }

    /// The job is not generic, so that the pool's code is compiled only once.
    fn repeat(&self, times: usize, job: &(dyn Fn() -> Result<()> + Sync)) -> Result<()> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads()).build().ok();
        if HAS_SYSTEM
            && times > 1
            && self.threads() > 1
            && let Some(pool) = self.pool.get_or_init(start)
        {
            let (begun, failure) = (AtomicUsize::new(0), OnceLock::new());
            let work = |_: &_| {
                while failure.get().is_none() && begun.fetch_add(1, Relaxed) < times {
                    let _ = job().map_err(|error| failure.set(error));
                }
            };
            pool.scope(|scope| (0..times.min(self.threads())).for_each(|_| scope.spawn(work)));
            return failure.into_inner().map_or(Ok(()), Err);
        }
        (0..times).try_for_each(|_| job())
    }
}

/// How much of a run's expected effort is spent.
pub struct Progress {
    done: f64,
    total: f64,
}

impl Progress {
    pub fn new(total: f64) -> Self {
        Self { done: 0.0, total }
    }

    /// For work that is no part of what is reported.
    pub fn silent() -> Self {
        Self::new(f64::INFINITY)
    }

    /// Reports some effort that is under way, and fails if the count was cancelled.
    pub fn show(&self, under_way: f64, context: &Context) -> Result<()> {
        if self.total.is_infinite() {
            return context.go_on();
        }
        context.advance((self.done + under_way) / self.total)
    }

    /// Counts some effort as spent, without a report.
    pub fn skip(&mut self, effort: f64) {
        self.done += effort;
    }

    pub fn add(&mut self, effort: f64, context: &Context) -> Result<()> {
        self.skip(effort);
        self.show(0.0, context)
    }
}
