//! The verb `formula`: the shortest recurrence of a strip's counts, proved, and what follows.

mod claim;
mod closed_form;
mod guess;
mod notation;
mod recurrence;
mod report;
mod states;

use std::fmt;
use std::ops::RangeBounds;
use std::sync::Arc;

pub use claim::{Claim, Counts, Verdict};
use claim::{Decided, MAX_INDEX};
pub use guess::{Guess, guess, guess_over, guess_terms};
use notation::Notation;
use recurrence::Recurrence;
pub use report::Style;
pub use states::{column_states_json, column_states_text};

use crate::base::{Integer, Natural, Place, Result, bad_input, over_limit};
use crate::io::{Certificate, ProvedClaim};
use crate::model::Span;
use crate::plan::{Matrices, Strip, strip};
use crate::question::{Question, Sequence};
use crate::run::{Context, Engine, Options};

/// A proved description of a(n), the count on a strip for each n. It prints as a short report.
#[derive(Clone, Debug)]
pub struct Formula {
    question: Question,
    rule: Recurrence,
    matrices: Arc<Matrices>,
    /// The n from which the counts come from `matrices`, and the last at which they were checked.
    regular_from: u64,
    checked_to: u64,
    notes: Vec<String>,
    claim: Option<(Claim, Decided)>,
}

/// Finds and proves the shortest linear recurrence of the counts on a strip, such as `4xN`.
///
/// ```
/// use gridcount::{Board, Cell, Family, Options, Question};
///
/// let question = Question::new(Family::Tours, Board::from_size("3xN")?)
///     .start(Cell::new(1, 1))
///     .end(Cell::new(1, -2));
/// let formula = gridcount::formula(&question, &Options::default())?;
/// assert_eq!(formula.closed_form().as_deref(), Some("2^(n-2) - 2"));
/// gridcount::verify(formula.certificate(), &Options::default())?;
/// # Ok::<(), gridcount::Error>(())
/// ```
///
/// # Errors
/// If the question has no such formula, does not fit its board, is past a limit or the memory
/// budget, or is cancelled.
pub fn formula(question: &Question, options: &Options) -> Result<Formula> {
    formula_over(question, .., options)
}

/// The same as [`formula`], for the counts from a first n on, as in `3..`.
///
/// # Errors
/// Also if the range has an upper end, or begins before the board and its named cells exist.
pub fn formula_over(
    question: &Question,
    range: impl RangeBounds<u64>,
    options: &Options,
) -> Result<Formula> {
    proved(question, sequence_over(question, Span::new(range))?, options)
}

/// The question's counts from the lower end of the range on.
pub fn sequence_over(question: &Question, Span { min, max }: Span) -> Result<Sequence> {
    let sequence = Sequence::exact(question)?;
    let (least, first) = (sequence.first, min.unwrap_or(sequence.first.into()));
    let fault = if max.is_some() {
        bad_input!("a formula has a first n, and no last", "write a range such as {first}..")
    } else if first < least.into() {
        bad_input!(
            "the board, or a cell that is named, does not exist before n = {least}",
            "write {least}.., or give the board a side such as N+1"
        )
    } else if first > i128::from(MAX_INDEX).max(least.into()) {
        over_limit!("the first n is past the limit of {MAX_INDEX}", "begin earlier")
    } else {
        return Ok(Sequence { first: first as u64, ..sequence });
    };
    Err(fault.at_flag("n"))
}

fn proved(question: &Question, sequence: Sequence, options: &Options) -> Result<Formula> {
    if let Some(engine) = options.engine.filter(|&engine| engine != Engine::Frontier) {
        let why = "a formula comes from the frontier engine's states";
        return Err(bad_input!("{why}", "leave `--engine` out").at(Place::flag("engine", engine)));
    }
    let mut context = Context::new(options);
    let strip = Strip::new(sequence)?;
    let matrices = strip.provable_matrices(&context)?;
    let mut known = strip.known(&matrices, &mut context)?;
    let fraction = strip::recurrence::exact(&mut known)?;
    let rule = Recurrence::new(fraction, &known.terms, strip.sequence.first);
    let needed = known.needed(rule.coefficients.len(), rule.initial.len());
    let (regular_from, checked_to) =
        (strip.regular_from.max(rule.first), rule.first + needed as u64 - 1);
    let notes = strip.sequence.notes_from(rule.first, u64::MAX, strip.model.notes.clone());
    Ok(Formula {
        question: question.clone(),
        rule,
        matrices,
        regular_from,
        checked_to,
        notes,
        claim: None,
    })
}

impl Formula {
    /// c₁, c₂, … with a(n) = c₁·a(n−1) + c₂·a(n−2) + … for every n from
    /// [`valid_from`](Self::valid_from) on. No shorter recurrence holds from any n on.
    pub fn recurrence(&self) -> &[Integer] {
        &self.rule.coefficients
    }

    /// The least n from which the recurrence holds.
    pub fn valid_from(&self) -> u64 {
        self.rule.valid_from()
    }

    /// The n that was asked for, or else the least at which the board and every named cell exist.
    pub fn first_n(&self) -> u64 {
        self.rule.first
    }

    /// The terms from [`first_n`](Self::first_n) up to, and without, [`valid_from`](Self::valid_from).
    pub fn initial(&self) -> &[Natural] {
        &self.rule.initial
    }

    /// The sum of a(n)·xⁿ from the first n on, in lowest terms: `2*x^4/(1 - 3*x + 2*x^2)`.
    pub fn generating_function(&self) -> String {
        self.rule.generating_function(Notation::Plain)
    }

    /// a(n) in powers and polynomials, `2^(n-2) - 2`, if the recurrence has only rational roots.
    /// It holds from [`closed_form_from`](Self::closed_form_from) on.
    pub fn closed_form(&self) -> Option<String> {
        self.rule.closed_form(Notation::Plain)
    }

    /// The least n from which a(n) is a sum of powers of the recurrence's roots.
    pub fn closed_form_from(&self) -> u64 {
        self.rule.closed_form_from()
    }

    /// The upper limit of the n-th root of a(n), rounded to the nearest `f64`.
    pub fn growth(&self) -> f64 {
        self.rule.growth
    }

    /// The order of the transfer matrix that the proof rests on.
    pub fn state_bound(&self) -> usize {
        self.matrices.bound()
    }

    /// Why this is a proof, in a few sentences.
    pub fn proof(&self) -> String {
        report::proof(self)
    }

    /// The formula, ready to paste.
    pub fn styled(&self, style: Style) -> String {
        report::styled(&self.rule, style)
    }

    /// Proves or refutes a claim about these counts.
    ///
    /// # Errors
    /// If the terms that this takes are past a limit or the memory budget, or it is cancelled.
    pub fn check(&self, claim: &Claim, options: &Options) -> Result<Verdict> {
        Ok(self.decide(claim, options)?.verdict)
    }

    /// The same formula with the [`verdict`](Self::verdict) on a claim, in place of any before. Its
    /// report and its notes then speak of the claim, and its certificate carries one that holds.
    ///
    /// # Errors
    /// As [`check`](Self::check).
    pub fn with_claim(mut self, claim: Claim, options: &Options) -> Result<Self> {
        let decided = self.decide(&claim, options)?;
        let stale = self.claim.as_ref().map_or(0, |(_, before)| before.notes.len());
        self.notes.splice(self.notes.len() - stale.., decided.notes.clone());
        Ok(Self { claim: Some((claim, decided)), ..self })
    }

    /// On the claim that was given to [`with_claim`](Self::with_claim).
    pub fn verdict(&self) -> Option<&Verdict> {
        self.claim.as_ref().map(|(_, decided)| &decided.verdict)
    }

    fn decide(&self, claim: &Claim, options: &Options) -> Result<Decided> {
        let initial = self.initial().iter().map(|term| term.0.clone().into()).collect();
        let recurrence = self.recurrence().iter().map(|times| times.0.clone()).collect();
        claim.decide(Counts::new(self.first_n(), initial, recurrence, &Context::new(options)))
    }

    /// The proof as JSON, for [`verify`](crate::verify). Every later release reads it.
    pub fn certificate(&self) -> String {
        let (states, span) = (self.state_bound(), [self.first_n(), self.valid_from()]);
        let mut certificate =
            Certificate::new(&self.question, states, span, self.recurrence(), self.initial());
        if let Some((claim, Decided { verdict: Verdict::Holds { from }, .. })) = &self.claim {
            certificate.claim = Some(ProvedClaim { text: claim.to_string(), from: *from });
        }
        certificate.to_json()
    }

    /// Remarks on how the question was understood, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    #[doc(hidden)]
    pub fn rule(&self) -> &Recurrence {
        &self.rule
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = self.verdict().map(|verdict| ("claim", verdict.to_string()));
        let lines = [
            report::lines(&self.rule),
            vec![("proof", self.proof())],
            verdict.into_iter().collect(),
        ];
        f.write_str(&report::aligned(lines.concat()))
    }
}
