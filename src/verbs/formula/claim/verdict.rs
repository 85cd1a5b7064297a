//! What is found of a claim, in words and as JSON.

use std::fmt;

use serde_json::{Value, json};

use crate::base::Natural;

/// Whether a [`Claim`](crate::Claim) is so. Either answer is proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It holds for every n for which it is claimed.
    Holds {
        /// The least n from which it holds, which may be less than was claimed.
        from: u64,
    },
    /// It fails for some n for which it is claimed.
    Refuted {
        /// The first such n.
        fails_at: u64,
        /// The index of the term that it gets wrong there: n + 2 for a claim about a(n+2).
        term: u64,
        /// That term.
        value: Natural,
        /// What the claim makes it, from the true terms: a whole number, or a fraction such as `-7/2`.
        claimed: String,
    },
}

impl Verdict {
    #[doc(hidden)]
    pub fn to_json(&self) -> Value {
        match self {
            Self::Holds { from } => json!({ "holds": true, "from": from }),
            Self::Refuted { fails_at, value, claimed, .. } => {
                json!({ "holds": false, "fails_at": fails_at, "value": value.to_string(), "claimed": claimed })
            }
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Holds { from } => write!(f, "proved for every n >= {from}"),
            Self::Refuted { fails_at, term, value, claimed } => {
                write!(
                    f,
                    "refuted at n = {fails_at}: a({term}) is {value}, and the claim gives {claimed}"
                )
            }
        }
    }
}
