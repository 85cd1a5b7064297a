//! The values of the flags that come with rules.

use std::fmt;
use std::str::FromStr;

use super::{Measure, Value};
use crate::base::{Error, Result, bad_input, plain, quoted};
use crate::model::{Board, Cell, Rule, Symmetry};

/// What solutions are counted by.
#[derive(Clone, Debug, PartialEq)]
pub enum By {
    Measure(Measure),
    Value(Rule),
}

impl FromStr for By {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.chars().all(char::is_alphabetic) {
            let measure = text.parse().map(Self::Measure);
            return measure
                .map_err(|error| error.advise("Or write an expression, such as 'total(x)'"));
        }
        text.parse().map(Self::Value)
    }
}

impl fmt::Display for By {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Measure(measure) => measure.fmt(f),
            Self::Value(rule) => rule.fmt(f),
        }
    }
}

fn integer(text: &str) -> Option<i64> {
    text.chars().filter_map(plain).collect::<String>().trim().parse().ok()
}

/// The least value of an array, and the greatest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values(pub [i64; 2]);

impl FromStr for Values {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (min, max) = text.split_once("..").unwrap_or((text, text));
        integer(min).zip(integer(max)).map(|ends| Self(ends.into())).ok_or_else(|| {
            bad_input!(
                "{} is not a range of values",
                "write both its ends, as in 0..3 or -1..1",
                quoted(text)
            )
        })
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.0[0], self.0[1])
    }
}

/// A cell, and the number that rules read there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clue(pub Cell, pub i64);

impl Value for Clue {
    const NAME: &str = "CELL=N";

    fn read(text: &str, board: &Board) -> Result<Self> {
        let parts = text.rsplit_once('=').and_then(|(cell, number)| Some((cell, integer(number)?)));
        let (cell, number) = parts.ok_or_else(|| {
            bad_input!(
                "{} is not a clue",
                "write a cell, = and a whole number, as in 0,2=3",
                quoted(text)
            )
        })?;
        Ok(Self(board.cell(cell)?, number))
    }

    /// A symmetry must keep the rules that read it, and not the clue itself.
    fn image(&self, _: &Symmetry) -> Self {
        *self
    }

    fn cells_mut(&mut self) -> &mut [Cell] {
        std::slice::from_mut(&mut self.0)
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.0, self.1)
    }
}
