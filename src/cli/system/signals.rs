//! Ctrl-C, and what stands for it: SIGTERM from Slurm or Docker, and SIGHUP from a closed terminal.

use std::time::{Duration, Instant};

/// `timeout` and shells send a signal both to the process and to its group. That is one request.
const ECHO: Duration = Duration::from_millis(250);

/// Calls `handler`, on a thread of its own, at each request to stop.
pub fn on_interrupt(mut handler: impl FnMut() + Send + 'static) {
    let mut last: Option<Instant> = None;
    let on_signal = move || {
        if last.is_none_or(|last| last.elapsed() > ECHO) {
            last = Some(Instant::now());
            handler();
        }
    };
    let is_under_nohup = ignore_hangups();
    // Without a handler, the signal's default action ends the program.
    let _ = ctrlc::set_handler(on_signal);
    if is_under_nohup {
        ignore_hangups();
    }
}

/// Says whether they were ignored already.
#[cfg(unix)]
#[allow(unsafe_code)]
fn ignore_hangups() -> bool {
    // SAFETY: ignoring a signal installs no code, and passes no pointer.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangups() -> bool {
    false
}
