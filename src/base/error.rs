//! The one error type: a kind, where the fault lies, what it is, and the way out.

use std::fmt;

use serde_json::{Value, json};

use super::wording::{pieces, with_caret, worded};

/// Why a question got no answer. It prints as `place: problem; advice`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Fault>);

/// Its texts have their flags marked, as `wording` says.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    kind: ErrorKind,
    places: Vec<Place>,
    problem: String,
    advice: Option<String>,
}

/// The kinds of [`Error`]. Match on these, never on a message's wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The board or the question is malformed, ambiguous or contradictory.
    BadInput,
    /// The work needs more memory than the budget, or than the system would give.
    OverBudget,
    /// The input is past a stated limit, whatever the memory.
    OverLimit,
    /// [`Cancel::cancel`](crate::Cancel::cancel) was called.
    Cancelled,
    /// A certificate is well formed, but what it says is not so; or a count fails its own check.
    Rejected,
    /// A cluster, which only the Python package can use, failed.
    #[doc(hidden)]
    Cluster,
    /// For the command line: there is no solution to show.
    #[doc(hidden)]
    NoSolution,
    /// For the command line: nothing is wrong, but nothing more is to be done.
    #[doc(hidden)]
    Done,
}

/// Where a fault lies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A constraint or an option, by its name on the command line, perhaps with the value at fault.
    Flag(&'static str, Option<String>),
    /// A file, by its path. Standard input has none.
    File(Option<String>),
    /// A line of a text, perhaps with a column. Both count from 1.
    Line(usize, Option<usize>),
    /// A text that was typed, such as a rule, and a character of it, from 0. It prints with a caret.
    Caret(String, usize),
    /// Any other, in words.
    Other(String),
}

impl Place {
    pub(crate) fn flag(name: &'static str, value: impl fmt::Display) -> Self {
        Self::Flag(name, Some(value.to_string()))
    }

    fn marked(&self) -> String {
        match self {
            Self::Flag(name, None) => format!("`--{name}`"),
            Self::Flag(name, Some(value)) => format!("`--{name}` {value}"),
            Self::File(path) => path.as_deref().unwrap_or("standard input").into(),
            Self::Line(line, None) => format!("line {line}"),
            Self::Line(line, Some(column)) => format!("line {line}, column {column}"),
            Self::Caret(text, at) => with_caret(text, *at),
            Self::Other(words) => words.clone(),
        }
    }

    fn to_json(&self) -> Value {
        let words = pieces(&self.marked());
        match self {
            Self::Flag(name, value) => json!({ "words": words, "flag": name, "value": value }),
            Self::File(path) => json!({ "words": words, "file": path.as_deref().unwrap_or("-") }),
            Self::Line(line, column) => json!({ "words": words, "line": line, "column": column }),
            Self::Caret(text, at) => json!({ "words": words, "text": text, "at": at }),
            Self::Other(_) => json!({ "words": words }),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&worded(&self.marked()))
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An error of this kind from a format for its problem, perhaps one for its advice, and the
/// arguments of the first.
macro_rules! error {
    ($kind:ident, $problem:literal, $advice:literal $(, $argument:expr)* $(,)?) => {
        $crate::base::error!($kind, $problem $(, $argument)*).advise(format!($advice))
    };
    ($kind:ident, $($problem:tt)+) => {
        $crate::base::Error::new($crate::base::ErrorKind::$kind, format!($($problem)+))
    };
}

macro_rules! bad_input {
    ($($words:tt)+) => { $crate::base::error!(BadInput, $($words)+) };
}

macro_rules! over_limit {
    ($($words:tt)+) => { $crate::base::error!(OverLimit, $($words)+) };
}

/// Returns with bad input if a condition holds.
macro_rules! refuse_if {
    ($condition:expr, $($words:tt)+) => {
        if $condition {
            return Err($crate::base::bad_input!($($words)+));
        }
    };
}

pub(crate) use {bad_input, error, over_limit, refuse_if};

impl Error {
    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Where the fault lies, from the outside in: a file, say, and then its line.
    pub fn places(&self) -> &[Place] {
        &self.0.places
    }

    /// What is wrong.
    pub fn problem(&self) -> String {
        worded(&self.0.problem)
    }

    /// What to do about it, if anything can be said.
    pub fn advice(&self) -> Option<String> {
        self.0.advice.as_deref().map(worded)
    }

    #[doc(hidden)]
    #[cold]
    pub fn new(kind: ErrorKind, problem: String) -> Self {
        Self(Box::new(Fault { kind, places: Vec::new(), problem, advice: None }))
    }

    /// The same error, within a place.
    #[doc(hidden)]
    pub fn at(mut self, place: Place) -> Self {
        self.0.places.insert(0, place);
        self
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        self.at(Place::Line(line, None))
    }

    pub(crate) fn at_flag(self, name: &'static str) -> Self {
        self.at(Place::Flag(name, None))
    }

    /// The same error about another flag that takes the same files.
    #[doc(hidden)]
    #[must_use]
    pub fn of_flag(mut self, old: &str, new: &'static str) -> Self {
        let Fault { places, problem, advice, .. } = &mut *self.0;
        for place in places {
            if let Place::Flag(name, _) = place
                && *name == old
            {
                *name = new;
            }
        }
        for text in advice.iter_mut().chain([problem]) {
            *text = text.replace(&format!("-{old}`"), &format!("-{new}`"));
        }
        self
    }

    /// The same error, with its caret in a text that is just as long.
    pub(crate) fn with_typed(mut self, typed: &str) -> Self {
        for place in &mut self.0.places {
            if let Place::Caret(text, _) = place {
                *text = typed.into();
            }
        }
        self
    }

    /// Adds to its advice.
    pub(crate) fn advise(mut self, more: impl fmt::Display) -> Self {
        let before = self.0.advice.map_or(String::new(), |advice| advice + ". ");
        self.0.advice = Some(format!("{before}{more}"));
        self
    }

    /// With this advice in place of its own.
    pub(crate) fn instead(mut self, advice: &str) -> Self {
        self.0.advice = Some(advice.into());
        self
    }

    /// The same error, with some words before its problem.
    pub(crate) fn after(mut self, words: impl fmt::Display) -> Self {
        self.0.problem = format!("{words}{}", self.0.problem);
        self
    }

    /// All of it as one text, with its flags marked.
    pub(crate) fn marked(&self) -> String {
        let Fault { places, problem, advice, .. } = &*self.0;
        let (mut before, mut below) = (String::new(), String::new());
        for place in places {
            match place {
                Place::Caret(..) => below = format!("\n{}", place.marked()),
                _ => before += &(place.marked() + ": "),
            }
        }
        let advice = advice.as_ref().map_or(String::new(), |own| format!("; {own}"));
        format!("{before}{problem}{advice}{below}")
    }

    /// For a front end that words it by itself.
    #[doc(hidden)]
    pub fn to_json(&self) -> Value {
        let Fault { kind, places, problem, advice } = &*self.0;
        json!({
            "kind": format!("{kind:?}"),
            "places": places.iter().map(Place::to_json).collect::<Value>(),
            "problem": pieces(problem),
            "advice": advice.as_deref().map(pieces),
            "marked": self.marked(),
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&worded(&self.marked()))
    }
}

impl std::error::Error for Error {}
