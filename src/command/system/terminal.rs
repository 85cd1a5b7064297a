//! Standard error: notes, the progress bar, and Ctrl-C.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::{Cancel, Options};
use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::command::args::Saving;
use crate::command::failure::INTERRUPTED;

/// A count that is over sooner shows no bar.
const DELAY: Duration = Duration::from_millis(300);
const BAR_STEPS: u64 = 1_000_000;

pub struct Terminal {
    quiet: bool,
    watch: Arc<Mutex<Watch>>,
}

/// The work under way.
struct Watch {
    started: Instant,
    bar: Option<ProgressBar>,
    /// Stops work that has a checkpoint to save first.
    saver: Option<Cancel>,
}

fn locked(watch: &Mutex<Watch>) -> MutexGuard<'_, Watch> {
    watch.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watch {
    fn restart(&mut self) {
        self.bar.take().inspect(ProgressBar::finish_and_clear);
        self.started = Instant::now();
    }
}

impl Terminal {
    pub fn new(quiet: bool) -> Self {
        let watch = Arc::new(Mutex::new(Watch { started: Instant::now(), bar: None, saver: None }));
        let shown = watch.clone();
        // With nothing to save, leaving at once beats waiting for the engine to notice.
        // Without a handler, the signal's default action ends the program just as well.
        let _ = ctrlc::set_handler(move || {
            let mut watch = locked(&shown);
            watch.restart();
            if let Some(saver) = watch.saver.take() {
                say("saving the checkpoint; press Ctrl-C again to leave without it");
                return saver.cancel();
            }
            say("interrupted");
            std::process::exit(INTERRUPTED.into());
        });
        Self { quiet, watch }
    }

    pub fn note(&self, note: &str) {
        if !self.quiet {
            say(&format!("note: {note}"));
        }
    }

    pub fn notes(&self, notes: &[String]) {
        notes.iter().for_each(|note| self.note(note));
    }

    /// Options that keep a checkpoint, if one is asked for, and save it at Ctrl-C.
    pub fn saving(&self, saving: &Saving, options: Options) -> Options {
        let cancel = Cancel::default();
        locked(&self.watch).saver = saving.checkpoint.as_ref().map(|_| cancel.clone());
        saving.options(options).cancel(cancel)
    }

    /// Options that draw the progress of `watching`, if someone is there to see it.
    pub fn watched(&self, options: Options) -> Options {
        if self.quiet {
            return options;
        }
        let watch = self.watch.clone();
        let options = options.remarks(move |remark| {
            locked(&watch).bar.take().inspect(ProgressBar::finish_and_clear);
            say(&format!("note: {remark}"));
        });
        if !io::stderr().is_terminal() {
            return options;
        }
        let watch = self.watch.clone();
        options.progress(move |done| {
            let Watch { started, bar, .. } = &mut *locked(&watch);
            if started.elapsed() >= DELAY {
                let bar = bar.get_or_insert_with(|| new_bar(*started));
                bar.set_position(bar.position().max((done * BAR_STEPS as f64) as u64));
            }
        })
    }

    /// Gives `work` a bar of its own, which is gone when it returns.
    pub fn watching<T>(&self, work: impl FnOnce() -> T) -> T {
        locked(&self.watch).restart();
        let result = work();
        locked(&self.watch).restart();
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
            _ => write!(out, "{} left", crate::internal::duration(left)),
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
