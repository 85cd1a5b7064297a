//! A question from another front end, which gives the command line's flags and holds the board.

use clap::Parser;

use super::values::range;
use super::{CountArgs, Range, Saving};
use crate::base::{Error, Result};
use crate::{Board, Options, Question};

/// The flags of a count.
#[derive(Parser)]
#[command(no_binary_name = true)]
pub struct Words {
    #[command(flatten)]
    counting: CountArgs,
    #[command(flatten)]
    saving: Saving,
    /// The values of n, or the stones of a puzzle.
    #[arg(long = "n", alias = "stones", value_name = "RANGE", value_parser = range)]
    pub range: Option<Range>,
}

impl Words {
    /// Reads flags that are each one word, as in `--from=0,0`.
    pub fn new(family: &str, flags: &[String]) -> Result<Self> {
        family.parse::<crate::Family>()?;
        let words = [family, "-"].into_iter().chain(flags.iter().map(String::as_str));
        Self::try_parse_from(words).map_err(|error| {
            let text = error.to_string();
            let fault = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
            Error::bad_input(Vec::from_iter(fault.lines().map(str::trim)).join(" "))
        })
    }

    /// All of it but its weights.
    pub fn question(&self, board: &Board) -> Result<Question> {
        let plain = self.counting.ask.question(board).map_err(Error::bad_input)?;
        Ok(self.counting.question(plain))
    }

    /// Its resources and its checkpoint.
    pub fn options(&self) -> Options {
        self.saving.options(self.counting.ask.resources.options())
    }
}
