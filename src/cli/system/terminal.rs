//! Standard error: notes, the progress bar, and Ctrl-C.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use super::signals::on_interrupt;
use crate::base::replace::abandon_drafts;
use crate::base::units::duration;
use crate::{Cancel, Options};

/// A count that is over sooner shows no bar.
const DELAY: Duration = Duration::from_millis(300);
const BAR_STEPS: u64 = 1_000_000;
/// Off a terminal, a search that has this long to go says how it stands, at times that double.
const FIRST_REPORT: Duration = Duration::from_secs(2);
const SECONDS_WORTH_REPORTING: f64 = 10.0;

pub struct Terminal {
    quiet: bool,
    cancel: Cancel,
    watch: Arc<Mutex<Watch>>,
}

pub struct Timer(Option<(Sender<&'static str>, std::thread::JoinHandle<()>)>);

impl Timer {
    /// From now on, a bar shows how much of the time is spent.
    pub fn show(&self, doing: &'static str) {
        self.0.iter().for_each(|own| _ = own.0.send(doing));
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        if let Some((orders, thread)) = self.0.take() {
            drop(orders);
            let _ = thread.join();
        }
    }
}

/// The work under way.
struct Watch {
    started: Instant,
    bar: Option<ProgressBar>,
    next_report: Duration,
    is_interrupted: bool,
}

fn locked(watch: &Mutex<Watch>) -> MutexGuard<'_, Watch> {
    watch.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watch {
    fn hide(&mut self) {
        self.bar.take().inspect(ProgressBar::finish_and_clear);
    }

    fn restart(&mut self) {
        self.hide();
        self.started = Instant::now();
    }

    fn note(&mut self, note: &str) {
        self.hide();
        say(&format!("note: {note}"));
    }

    /// The bar, if it is time for one.
    fn advance(&mut self, done: f64) -> Option<&ProgressBar> {
        let started = self.started;
        let is_due = started.elapsed() >= DELAY && !self.is_interrupted;
        let bar = is_due.then(|| self.bar.get_or_insert_with(|| new_bar(started)))?;
        bar.set_position(bar.position().max((done * BAR_STEPS as f64) as u64));
        Some(bar)
    }
}

impl Terminal {
    pub fn new(quiet: bool) -> Self {
        let (started, next_report) = (Instant::now(), FIRST_REPORT);
        let watch = Watch { started, bar: None, next_report, is_interrupted: false };
        let (watch, cancel) = (Arc::new(Mutex::new(watch)), Cancel::default());
        let (shown, work) = (watch.clone(), cancel.clone());
        on_interrupt(move || {
            let mut watch = locked(&shown);
            watch.hide();
            if !std::mem::replace(&mut watch.is_interrupted, true) && work.needs_time() {
                work.cancel();
                return say("saving the work so far; press Ctrl-C again to leave without it");
            }
            // With nothing to save, leaving at once beats waiting for the engine to notice.
            abandon_drafts();
            say("interrupted");
            std::process::exit(crate::cli::INTERRUPTED.into());
        });
        Self { quiet, cancel, watch }
    }

    pub fn note(&self, note: &str) {
        if !self.quiet {
            locked(&self.watch).note(note);
        }
    }

    pub fn notes(&self, notes: &[String]) {
        notes.iter().for_each(|note| self.note(note));
    }

    /// From now on Ctrl-C cancels the work, so that the caller can save what it has.
    pub fn hold_interrupts(&self) {
        self.cancel.ask_for_time();
    }

    pub fn is_interrupted(&self) -> bool {
        locked(&self.watch).is_interrupted
    }

    /// Cancels the work after a time, unless the timer is dropped before.
    pub fn timer(&self, time: Duration) -> Timer {
        let (orders, inbox) = mpsc::channel::<&'static str>();
        let (cancel, watch, started) = (self.cancel.clone(), self.watch.clone(), Instant::now());
        let is_shown = !self.quiet && io::stderr().is_terminal();
        let run = move || {
            let mut doing = None;
            while let Some(left) = time.checked_sub(started.elapsed()) {
                match inbox.recv_timeout(left.min(DELAY)) {
                    Ok(words) => doing = is_shown.then_some(words),
                    Err(RecvTimeoutError::Disconnected) => return locked(&watch).hide(),
                    Err(RecvTimeoutError::Timeout) => {}
                }
                let spent = started.elapsed().div_duration_f64(time);
                doing.inspect(|&words| {
                    _ = locked(&watch).advance(spent).inspect(|bar| bar.set_message(words))
                });
            }
            cancel.cancel();
            // The next board, or what follows the verdict, has its own time.
            while inbox.recv().is_ok() {}
            let mut watch = locked(&watch);
            watch.hide();
            if !watch.is_interrupted {
                cancel.reset();
            }
        };
        Timer(Some((orders, std::thread::spawn(run))))
    }

    /// Options that stop at Ctrl-C, and draw the progress of `watching` if someone is there to see it.
    pub fn watched(&self, options: Options) -> Options {
        let options = options.cancel(self.cancel.clone());
        if self.quiet {
            return options;
        }
        let watch = self.watch.clone();
        let note = move |note: &str| locked(&watch).note(note);
        let options = options.remarks(note.clone()).warnings(note);
        if !io::stderr().is_terminal() {
            return options;
        }
        let watch = self.watch.clone();
        options.progress(move |done| {
            locked(&watch).advance(done);
        })
    }

    /// Gives `work` a bar of its own, which is gone when it returns.
    pub fn watching<T>(&self, work: impl FnOnce() -> T) -> T {
        locked(&self.watch).restart();
        let result = work();
        locked(&self.watch).restart();
        result
    }

    /// Takes the bar out of the way of what is about to be printed.
    pub fn make_way(&self) {
        if io::stdout().is_terminal() {
            locked(&self.watch).hide();
        }
    }

    /// Shows how many of the things that are sought within `watching` have been found.
    pub fn found(&self, found: u64, all: u64) {
        if self.quiet {
            return;
        }
        let (mut watch, done) = (locked(&self.watch), found as f64 / all as f64);
        let (spent, words) = (watch.started.elapsed(), || format!("{found} of {all} found"));
        let left = spent.as_secs_f64() * (1.0 - done) / done;
        if io::stderr().is_terminal() {
            watch.advance(done).inspect(|bar| bar.set_message(words()));
        } else if spent >= watch.next_report && left > SECONDS_WORTH_REPORTING {
            watch.next_report = 2 * spent;
            watch.note(&format!("{}; at this pace the rest take {}", words(), duration(left)));
        }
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
            _ => write!(out, "{} left", duration(left)),
        };
    };
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%  {left:<18}")
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .with_key("left", time_left);
    ProgressBar::new(BAR_STEPS).with_style(style).with_message("counting")
}

/// Unlike `eprintln!`, this does not panic if standard error is closed.
pub fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{}", crate::base::wording::worded(line));
}
