//! A message for standard error, and the exit status that goes with it.

use crate::ErrorKind;

pub const NO_SOLUTION: u8 = 1;
const REJECTED: u8 = 1;
const BAD_INPUT: u8 = 2;
const TOO_LARGE: u8 = 3;
pub const INTERRUPTED: u8 = 130;

pub struct Failure {
    pub status: u8,
    pub message: String,
}

impl Failure {
    pub fn bad_input(message: String) -> Self {
        Self { status: BAD_INPUT, message }
    }

    pub fn too_large(message: String) -> Self {
        Self { status: TOO_LARGE, message }
    }

    /// Says what was saved.
    pub fn interrupted(saved: std::fmt::Arguments) -> Self {
        Self { status: INTERRUPTED, message: format!("interrupted; {saved}") }
    }

    /// For an outcome that needs no more words.
    pub fn silent(status: u8) -> Self {
        Self { status, message: String::new() }
    }

    pub fn is_too_large(&self) -> bool {
        self.status == TOO_LARGE
    }

    pub fn within(self, source: &str) -> Self {
        Self { message: format!("{source}: {}", self.message), ..self }
    }
}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::OverBudget | ErrorKind::OverLimit => TOO_LARGE,
            ErrorKind::Cancelled => INTERRUPTED,
            ErrorKind::Rejected => REJECTED,
            _ => BAD_INPUT,
        };
        Self { status, message: error.to_string() }
    }
}
