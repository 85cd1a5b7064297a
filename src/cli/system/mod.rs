//! What the command needs of an operating system. The web page has its own, in `page::host`.

pub mod browse;
mod files;
mod png;
mod saving;
mod signals;
mod terminal;

use std::hash::{BuildHasher, RandomState};

pub use files::{open, stream};
pub use saving::{check, check_book, resolved, save, save_book};
pub use terminal::{Terminal, say};

pub fn terminal_width() -> Option<usize> {
    console::Term::stdout().size_checked().map(|size| size.1.into())
}

pub fn entropy() -> u64 {
    RandomState::new().hash_one(())
}
