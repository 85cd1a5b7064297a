//! The memory budget: what the user gave, or most of what is free.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use gridcount_kernel::pages::OutOfMemory;

use crate::base::{Error, Result, error, units};

/// Leaves room for the program itself and for the rest of the machine.
const SHARE_OF_FREE: f64 = 0.85;
/// Needs up to this are granted without asking the system, which keeps small counts instant.
const ALWAYS_FREE: f64 = 4e6;
/// The program, its stacks and its small tables. Beside less than this, they count for less.
const OWN_BYTES: f64 = 9e6;
/// Stands in where the system cannot be asked.
const ASSUMED_FREE: u64 = 2 << 30;

#[derive(Debug, Default)]
pub struct Budget {
    given: Option<u64>,
    measured: OnceLock<u64>,
    most_asked: AtomicUsize,
}

impl Budget {
    pub fn new(given: Option<u64>) -> Self {
        Self { given, ..Self::default() }
    }

    /// The same budget, for work that outlives this one.
    pub fn like(&self) -> Self {
        Self { given: self.given, measured: self.measured.clone(), most_asked: AtomicUsize::new(0) }
    }

    pub fn bytes(&self) -> u64 {
        let most_of_free = || (free_memory().unwrap_or(ASSUMED_FREE) as f64 * SHARE_OF_FREE) as u64;
        self.given.unwrap_or_else(|| *self.measured.get_or_init(most_of_free))
    }

    /// The peak memory of a process whose tables take so many bytes.
    pub fn peak(bytes: f64) -> f64 {
        bytes + bytes.min(OWN_BYTES)
    }

    /// The most bytes of tables that it holds.
    pub fn for_tables(&self) -> f64 {
        let bytes = self.bytes() as f64;
        bytes - (bytes / 2.0).min(OWN_BYTES)
    }

    pub fn holds(&self, bytes: f64) -> bool {
        (self.given.is_none() && bytes <= ALWAYS_FREE) || Self::peak(bytes) <= self.bytes() as f64
    }

    /// Stops a run whose tables are about to grow to `bytes`, if that is too much.
    pub fn admit(&self, bytes: usize) -> Result<()> {
        if bytes > self.most_asked.load(Relaxed) {
            self.most_asked.fetch_max(bytes, Relaxed);
        }
        if self.holds(bytes as f64) {
            return Ok(());
        }
        Err(self.refuse(&format!(
            "the work outgrew its memory: its next step needs {}, and later ones may need more",
            units::bytes(Self::peak(bytes as f64))
        )))
    }

    /// Runs `work`, and gives the most that it asked to be admitted.
    pub fn metered<T>(&self, work: impl FnOnce() -> T) -> (T, usize) {
        self.most_asked.store(0, Relaxed);
        (work(), self.most_asked.load(Relaxed))
    }

    pub fn refuse(&self, need: &str) -> Error {
        let budget = units::bytes(self.bytes() as f64);
        let (whose, more) = match self.given {
            Some(_) => ("", "raise `--memory`"),
            None if cfg!(target_family = "wasm") => (" in a browser", "use the command"),
            None => (" (most of what is free)", "use a machine with more"),
        };
        error!(
            OverBudget,
            "{need}. The memory budget is {budget}{whose}",
            "{more}, or ask about a smaller board, or bound the size of a solution (`--cells`, `--steps`)"
        )
    }
}

/// The error for an allocation that was within the budget and failed all the same.
pub fn system_refused<E>(_: E) -> Error {
    error!(
        OverBudget,
        "the system has less memory to give than the budget allows",
        "free some, or ask about a smaller board"
    )
}

#[cfg(not(target_family = "wasm"))]
fn free_memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let free = (system.total_memory() > 0).then(|| system.available_memory());
    #[cfg(target_os = "linux")]
    let free = free.into_iter().chain(super::cgroup::free_memory("/".as_ref())).min();
    free
}

#[cfg(target_family = "wasm")]
fn free_memory() -> Option<u64> {
    None
}

impl From<OutOfMemory> for Error {
    fn from(error: OutOfMemory) -> Self {
        system_refused(error)
    }
}
