//! Standard error: notes, the progress bar, and Ctrl-C.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use gridcount::Options;
use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::failure::INTERRUPTED;

/// A count that is over sooner shows no bar.
const DELAY: Duration = Duration::from_millis(300);
const BAR_STEPS: u64 = 1_000_000;

pub struct Terminal {
    quiet: bool,
    bar: Arc<OnceLock<ProgressBar>>,
}

impl Terminal {
    pub fn new(quiet: bool) -> Self {
        let bar = Arc::new(OnceLock::new());
        let shown: Arc<OnceLock<ProgressBar>> = bar.clone();
        // There is nothing to save, so leaving at once beats waiting for the engine to notice.
        // Without a handler, the signal's default action ends the program just as well.
        let _ = ctrlc::set_handler(move || {
            shown.get().inspect(|bar| bar.finish_and_clear());
            say("interrupted");
            std::process::exit(INTERRUPTED.into());
        });
        Self { quiet, bar }
    }

    pub fn note(&self, note: &str) {
        if !self.quiet {
            say(&format!("note: {note}"));
        }
    }

    /// Runs `work` with options that draw its progress, if someone is there to see it.
    pub fn watching<T>(&self, options: Options, work: impl FnOnce(&Options) -> T) -> T {
        if self.quiet || !io::stderr().is_terminal() {
            return work(&options);
        }
        let (bar, started) = (self.bar.clone(), Instant::now());
        let result = work(&options.progress(move |done| {
            if started.elapsed() >= DELAY {
                let bar = bar.get_or_init(|| new_bar(started));
                bar.set_position(bar.position().max((done * BAR_STEPS as f64) as u64));
            }
        }));
        self.bar.get().inspect(|bar| bar.finish_and_clear());
        result
    }
}

fn new_bar(started: Instant) -> ProgressBar {
    // The engines weigh their progress by work, so the mean pace so far is the best guide.
    let time_left = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let done = f64::from(state.fraction());
        let left = started.elapsed().as_secs_f64() * (1.0 - done) / done;
        let _ = match left {
            _ if done < 1e-4 => write!(out, "starting"),
            ..120.0 => write!(out, "{:.0} s left", left.ceil()),
            _ => write!(out, "{} left", gridcount::internal::duration(left)),
        };
    };
    let style = ProgressStyle::with_template("counting {wide_bar} {percent:>3}%  {left:<18}")
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .with_key("left", time_left);
    ProgressBar::new(BAR_STEPS).with_style(style)
}

/// Unlike `eprintln!`, this does not panic if standard error is closed.
pub fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
