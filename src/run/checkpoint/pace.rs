//! When a checkpoint is worth writing.

use std::time::{Duration, Instant};

/// The most of a run's time that goes into checkpoints.
const SHARE: f64 = 0.04;
/// What a write is taken to cost until one has been timed.
const SECONDS_PER_WRITE: f64 = 0.005;
const SECONDS_PER_BYTE: f64 = 2.5e-9;
/// A smaller write says nothing of the disk's speed.
const BYTES_WORTH_TIMING: f64 = 1e7;
/// To spare the disk, this share of the time so far may be put at risk, up to so many seconds.
const RISK: f64 = 0.05;
const LONGEST_RISK: f64 = 600.0;

pub struct Pace {
    /// If set, it alone decides.
    interval: Option<Duration>,
    started: Instant,
    last: Instant,
    spent: f64,
    seconds_per_byte: f64,
}

impl Pace {
    pub fn new(interval: Option<Duration>) -> Self {
        let now = Instant::now();
        Self { interval, started: now, last: now, spent: 0.0, seconds_per_byte: SECONDS_PER_BYTE }
    }

    pub fn is_due(&self, bytes: impl FnOnce() -> f64) -> bool {
        let (at_risk, elapsed) = (self.last.elapsed(), self.started.elapsed().as_secs_f64());
        if let Some(interval) = self.interval {
            return at_risk >= interval;
        }
        at_risk.as_secs_f64() >= (RISK * elapsed).min(LONGEST_RISK)
            && self.spent + SECONDS_PER_WRITE + bytes() * self.seconds_per_byte <= SHARE * elapsed
    }

    pub fn timed<T>(&mut self, bytes: f64, write: impl FnOnce() -> T) -> T {
        let (before, outcome) = (Instant::now(), write());
        self.record(bytes, before.elapsed().as_secs_f64());
        outcome
    }

    pub fn record(&mut self, bytes: f64, seconds: f64) {
        if bytes >= BYTES_WORTH_TIMING {
            self.seconds_per_byte = seconds / bytes;
        }
        (self.spent, self.last) = (self.spent + seconds, Instant::now());
    }
}
