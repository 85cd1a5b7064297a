//! What the command needs of an operating system. The web page has its own, in `page::host`.

pub mod browse;
mod files;
mod png;
mod terminal;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

pub use files::{check_folder, open, save, stream};
pub use png::png;
pub use terminal::{Terminal, say};

use crate::Cancel;

pub fn terminal_width() -> Option<usize> {
    console::Term::stdout().size_checked().map(|size| size.1.into())
}

pub fn entropy() -> u64 {
    RandomState::new().hash_one(())
}

pub fn cancel_after(time: Duration, cancel: Cancel) {
    std::thread::spawn(move || {
        std::thread::sleep(time);
        cancel.cancel();
    });
}
