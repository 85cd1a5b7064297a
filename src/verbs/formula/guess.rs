//! The verb `guess`: a recurrence that fits the first terms. It proves nothing, and says so.

use std::fmt;
use std::ops::RangeBounds;

use dashu_int::UBig;

use super::report::Style;
use super::{Recurrence, report, sequence_over};
use crate::base::{ErrorKind, Integer, Natural, Place, Result, bad_input, over_limit};
use crate::io;
use crate::model::Span;
use crate::plan::strip::recurrence;
use crate::plan::{Known, Terms};
use crate::question::Question;
use crate::run::{Context, Options};
use crate::verbs::{Table, table};

/// A fit must also give so many terms that it was not fitted to.
const CONFIRMATIONS: usize = 10;
/// Published terms are few, and cannot be added to.
const CONFIRMATIONS_IN_FILE: usize = 3;
const MAX_TERMS: usize = 200;
/// Terms that need more memory than this take many seconds, so they are counted only if asked for.
const DEFAULT_MEMORY: u64 = 50_000_000;

/// A conjecture about a(n), from [`guess`]. It prints as a short report.
#[derive(Clone, Debug)]
pub struct Guess {
    rule: Recurrence,
    checked_to: u64,
}

struct CountedTerms(std::iter::Take<Table>);

impl Terms for CountedTerms {
    fn next(&mut self, _: &Context) -> Result<UBig> {
        let term = self.0.next().ok_or_else(|| over_limit!("the limit is {MAX_TERMS} terms"))?;
        Ok(term?.1.0)
    }
}

/// Fits the shortest linear recurrence to the terms of a [`table`], until it has also given ten
/// terms that it was not fitted to. That is evidence, and no proof: see [`formula`](crate::formula).
///
/// Unless `options` has a memory budget, no term gets more than 50 MB.
///
/// # Errors
/// If no recurrence fits the terms that are within reach, or as [`table`].
pub fn guess(question: &Question, options: &Options) -> Result<Guess> {
    guess_over(question, .., options)
}

/// The same as [`guess`], for the counts from a first n on, as in `3..`.
///
/// # Errors
/// Also if the range has an upper end, or begins before the board and its named cells exist.
pub fn guess_over(
    question: &Question,
    range: impl RangeBounds<u64>,
    options: &Options,
) -> Result<Guess> {
    let first = sequence_over(question, Span::new(range))?.first;
    let options = options.clone().memory(options.memory.unwrap_or(DEFAULT_MEMORY));
    let (terms, context) = (table(question, first.., &options)?, Context::new(&options));
    // A bound on the size may only begin to tell once the board is that long.
    let spans = [question.given.cells, question.given.steps];
    let bounds = spans.into_iter().flatten().flat_map(|span| [span.min, span.max]);
    let settled_from = bounds.flatten().max().unwrap_or(0).clamp(0, MAX_TERMS as i128) as usize;
    let source = Box::new(CountedTerms(terms.take(MAX_TERMS)));
    let mut known = Known::new(source, CONFIRMATIONS, &context).guessing(settled_from);
    let fraction = recurrence::exact(&mut known).map_err(|error| match error.kind() {
        ErrorKind::OverBudget | ErrorKind::OverLimit => error.at(Place::Other(format!(
            "no recurrence fits the first {} terms with {CONFIRMATIONS} to spare, and the next is \
             out of reach",
            known.terms.len()
        ))),
        _ => error,
    })?;
    let checked_to = first + known.terms.len() as u64 - 1;
    Ok(Guess { rule: Recurrence::new(fraction, &known.terms, first), checked_to })
}

/// Fits the shortest linear recurrence to the terms in a file's bytes: a b-file, or terms parted by commas. It must
/// give them all, with three to spare. `first` is the n of a list's first term, or else 1; a b-file is read from that n on.
///
/// ```
/// let guess = gridcount::guess_terms("1, 1, 2, 3, 5, 8, 13, 21", None, &Default::default())?;
/// assert_eq!(guess.recurrence().len(), 2);
/// # Ok::<(), gridcount::Error>(())
/// ```
///
/// # Errors
/// If the text is malformed, or no recurrence fits.
pub fn guess_terms(text: impl AsRef<[u8]>, first: Option<u64>, options: &Options) -> Result<Guess> {
    struct NoMore(usize);
    impl Terms for NoMore {
        fn next(&mut self, _: &Context) -> Result<UBig> {
            Err(over_limit!(
                "no linear recurrence fits the {} terms with {CONFIRMATIONS_IN_FILE} to spare",
                "one of order k takes 2k + {CONFIRMATIONS_IN_FILE} terms, so give more",
                self.0
            ))
        }
    }
    let (own, mut terms) = io::terms(text.as_ref())?;
    let first = first.or(own).unwrap_or(1);
    let skipped = first
        .checked_sub(own.unwrap_or(first))
        .filter(|&own| own < terms.len() as u64 && first < 1 << 32);
    let skipped = skipped
        .ok_or_else(|| bad_input!("no term has n = {first}", "leave it out").at_flag("n"))?;
    terms.drain(..skipped as usize);
    let (context, checked_to) = (Context::new(options), first + terms.len() as u64 - 1);
    let mut known =
        Known::new(Box::new(NoMore(terms.len())), CONFIRMATIONS_IN_FILE, &context).fitting(terms);
    let fraction = recurrence::exact(&mut known)?;
    Ok(Guess { rule: Recurrence::new(fraction, &known.terms, first), checked_to })
}

impl Guess {
    /// c₁, c₂, … with a(n) = c₁·a(n−1) + c₂·a(n−2) + … for every n from
    /// [`valid_from`](Self::valid_from) to [`checked_to`](Self::checked_to), and perhaps beyond.
    pub fn recurrence(&self) -> &[Integer] {
        &self.rule.coefficients
    }

    /// The least n from which it fits.
    pub fn valid_from(&self) -> u64 {
        self.rule.valid_from()
    }

    /// The last n that was counted.
    pub fn checked_to(&self) -> u64 {
        self.checked_to
    }

    /// The n that was asked for, or else the least at which the board and every named cell exist.
    pub fn first_n(&self) -> u64 {
        self.rule.first
    }

    /// The terms before [`valid_from`](Self::valid_from).
    pub fn initial(&self) -> &[Natural] {
        &self.rule.initial
    }

    /// The conjecture, labelled as one, and ready to paste.
    pub fn styled(&self, style: Style) -> String {
        let (label, text) =
            (format!("checked to n = {}", self.checked_to), report::styled(&self.rule, style));
        match style {
            Style::Oeis => format!("Conjectures ({label}): (Start)\n{text}\n(End)"),
            Style::Latex => format!("Conjecture, {label}:\n{text}"),
            Style::Sympy => format!("# A conjecture, {label}.\n{text}"),
        }
    }

    #[doc(hidden)]
    pub fn rule(&self) -> &Recurrence {
        &self.rule
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last) = (self.rule.first, self.checked_to);
        let status = format!("not proved; it fits the counts for n = {first} to {last}");
        let lines = [vec![("conjecture", status)], report::lines(&self.rule)];
        f.write_str(&report::aligned(lines.concat()))
    }
}
