//! Prints an answer, without losing it.

use super::host::stream;
use crate::base::{ErrorKind, Result};

/// Prints a whole answer. If it cannot be written, it is kept in the message.
pub fn print(answer: &str) -> Result<()> {
    stream(answer).map_err(|error| match error.kind() {
        ErrorKind::Done => error,
        _ => error.advise(format!("the answer was\n{}", answer.trim_end())),
    })
}
