//! What somebody says of a strip's counts, as the OEIS writes it, and whether it is so.
//!
//! Checked by: `tests/suite/claims.rs`.

mod algebra;
mod decide;
mod expression;
mod sentence;
mod tokens;
mod verdict;

use std::fmt;
use std::str::FromStr;

use dashu_int::IBig;
use dashu_ratio::RBig;
pub use decide::{Counts, Decided};
pub use verdict::Verdict;

use crate::base::{Error, Result, over_limit};

const MAX_BYTES: usize = 4_000_000;
/// The most for a shift, a degree, a first n, and the n from which something is claimed.
pub const MAX_INDEX: i64 = 10_000;

/// A recurrence, a closed form or a generating function, for [`Formula::check`](crate::Formula::check).
///
/// It parses from what the OEIS writes, with its label and its signature, and prints as it was given.
///
/// ```
/// use gridcount::{Board, Claim, Family, Options, Question, Verdict};
///
/// let claim: Claim = "Empirical: a(n) = n*(n-1)/2 for n > 3.".parse()?;
/// let question = Question::new(Family::Cycles, Board::from_size("2xN")?);
/// let formula = gridcount::formula(&question, &Options::default())?;
/// assert_eq!(formula.check(&claim, &Options::default())?, Verdict::Holds { from: 1 });
/// # Ok::<(), gridcount::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Claim {
    text: String,
    statement: Statement,
    /// The least n for which it is claimed, if that is said.
    from: Option<i64>,
    /// The single terms that come with it, each with its n.
    given: Vec<(i64, RBig)>,
}

#[derive(Clone, Debug)]
enum Statement {
    Equation(Equation),
    /// A ratio of polynomials, lowest coefficient first. The denominator does not begin with 0.
    Series(Vec<IBig>, Vec<IBig>),
}

/// A multiple of one term is the sum of multiples of others, and of powers. A term is a(n + shift).
#[derive(Clone, Debug)]
struct Equation {
    /// Each is a shift and a coefficient.
    subject: (i64, IBig),
    others: Vec<(i64, IBig)>,
    /// Each is a base, whose n-th power is multiplied by a polynomial in n.
    powers: Vec<(RBig, Vec<IBig>)>,
}

impl FromStr for Claim {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let claim = match text.len() {
            0..=MAX_BYTES => sentence::read(text),
            _ => Err(over_limit!("the claim is past the limit of 4 MB", "check what was pasted")),
        };
        claim.map_err(|error| error.at_flag("claim"))
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
