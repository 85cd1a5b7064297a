//! Prints an answer, without losing it.

use super::failure::Failure;
use super::host::stream;

/// Prints a whole answer. If it cannot be written, it is kept in the message.
pub fn print(answer: &str) -> Result<(), Failure> {
    stream(answer).map_err(|failure| Failure {
        message: format!("{}; the answer was\n{}", failure.message, answer.trim_end()),
        ..failure
    })
}
