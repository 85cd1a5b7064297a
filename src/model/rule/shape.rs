//! The expression of `--where`.

use std::fmt;
use std::str::FromStr;

use super::{Expr, Name, Op, Rule};
use crate::base::{Error, Result, bad_input};

/// Says which cells a board keeps, such as `c <= r`. It is written as a [`Rule`] is, of `r` and `c`, and in a
/// table of `N` and `M`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Where(pub(crate) Rule);

impl Where {
    /// The first part that is M, for 0, or N, for 1.
    pub(crate) fn index(&self, at: usize) -> Option<&Expr> {
        self.0.tree().find(&|part| part.op == Op::Tally(at))
    }
}

impl FromStr for Where {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let rule = Rule::read(text, false, &["M", "N"])?;
        let is_foreign = |part: &Expr| match part.op {
            Op::Name((Name::Coordinate(_), [0, 0])) => false,
            Op::Name(_) | Op::Total(_) => true,
            _ => false,
        };
        match rule.tree().find(&is_foreign) {
            Some(part) => Err(rule.blame((
                part.at,
                bad_input!(
                    "the cells of a board are chosen by r, c and N alone",
                    "to speak of a solution, use `--rule`"
                ),
            ))),
            None => Ok(Self(rule)),
        }
    }
}

impl fmt::Display for Where {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
