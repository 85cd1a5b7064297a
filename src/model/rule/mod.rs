//! The language of rules: a part of Python's expressions, on whole numbers. It is only ever parsed.

mod parse;
mod resolve;
mod shape;
mod tokens;
mod tree;

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use shape::Where;
pub use tokens::MAX_BITS;
pub use tree::{Arithmetic, Collection, Comparison, Expr, Fold, Function, Name, Op, Reference};

use crate::base::{Error, Place, Result, over_limit, plain};

const MAX_CHARACTERS: usize = 20_000;

/// An expression in the language of rules, such as `x == 0 or sum(neighbours) == 0`.
///
/// It parses from its text. An error then shows the place of the fault with a caret.
#[derive(Clone, Debug)]
pub struct Rule {
    text: Arc<str>,
    tree: Arc<Expr>,
}

impl Rule {
    fn read(text: &str, is_own: bool, parameters: &[&str]) -> Result<Self> {
        let text: String = text.chars().filter_map(plain).collect();
        let text = text.trim();
        if text.chars().count() > MAX_CHARACTERS {
            return Err(over_limit!(
                "it is past the limit of {MAX_CHARACTERS} characters",
                "split it into several rules"
            ));
        }
        let tree = tokens::split(text).and_then(parse::parse);
        let tree = tree.and_then(|tree| resolve::resolve(&tree, is_own, parameters));
        let tree = tree.map_err(|(at, error)| error.at(Place::Caret(text.into(), at)))?;
        Ok(Self { text: text.into(), tree: tree.into() })
    }

    /// One that gridcount states by itself, and that may use the names which begin with `_`.
    pub(crate) fn own(text: &str) -> Self {
        Self::read(text, true, &[]).expect("it is well formed")
    }

    pub(crate) fn tree(&self) -> &Expr {
        &self.tree
    }

    /// A part of it, which messages still show as the whole.
    pub(crate) fn with_tree(&self, tree: Expr) -> Self {
        Self { text: self.text.clone(), tree: tree.into() }
    }

    /// Puts a caret under one of its characters.
    pub(crate) fn blame(&self, (at, error): Fault) -> Error {
        error.at(Place::Caret(self.text.to_string(), at))
    }

    /// Whether it speaks of clues, so that the digits of a map are [read as such](crate::Reading::clues).
    pub fn names_clue(&self) -> bool {
        self.tree.find(&|part| matches!(part.op, Op::Name((Name::Clue, _)))).is_some()
    }
}

/// An error, after the character of a rule at which it lies.
pub type Fault = (usize, Error);

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, false, &[])
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Rule {}

impl PartialOrd for Rule {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Rule {
    fn cmp(&self, other: &Self) -> Ordering {
        self.text.cmp(&other.text)
    }
}
