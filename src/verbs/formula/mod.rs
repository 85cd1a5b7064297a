//! The verb `formula`: the shortest recurrence of a strip's counts, proved, and what follows.

mod closed_form;
mod guess;
mod notation;
mod recurrence;
mod report;
mod states;

use std::fmt;
use std::sync::Arc;

pub use guess::{Guess, guess};
use notation::Notation;
use recurrence::Recurrence;
pub use report::Style;
pub use states::{column_states_json, column_states_text};

use crate::base::{Integer, Natural, Place, Result, bad_input};
use crate::engine::Transfer;
use crate::io::Certificate;
use crate::plan::{Strip, strip};
use crate::question::{Question, Sequence};
use crate::run::{Context, Engine, Options};

/// A proved description of a(n), the count on a strip for each n. It prints as a short report.
#[derive(Clone, Debug)]
pub struct Formula {
    question: Question,
    rule: Recurrence,
    transfer: Arc<Transfer>,
    /// The n from which the counts come from `transfer`, and the last at which they were checked.
    regular_from: u64,
    checked_to: u64,
    notes: Vec<String>,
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
    let sequence = Sequence::exact(question)?;
    if let Some(engine) = options.engine.filter(|&engine| engine != Engine::Frontier) {
        let why = "a formula comes from the frontier engine's states";
        return Err(bad_input!("{why}", "leave `--engine` out").at(Place::flag("engine", engine)));
    }
    let mut context = Context::new(options);
    let strip = Strip::new(sequence)?;
    let transfer = strip.provable_transfer(&context)?;
    let mut known = strip.known(&transfer, &mut context)?;
    let fraction = strip::recurrence::exact(&mut known)?;
    let rule = Recurrence::new(fraction, &known.terms, strip.sequence.first);
    let needed = known.needed(rule.coefficients.len(), rule.initial.len());
    let (regular_from, checked_to) = (strip.regular_from, rule.first + needed as u64 - 1);
    let notes = strip.sequence.notes_from(rule.first, strip.model.notes.clone());
    Ok(Formula { question: question.clone(), rule, transfer, regular_from, checked_to, notes })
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

    /// The least n at which the board, and every named cell, exists.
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
        self.transfer.bound()
    }

    /// Why this is a proof, in a few sentences.
    pub fn proof(&self) -> String {
        report::proof(self)
    }

    /// The formula, ready to paste.
    pub fn styled(&self, style: Style) -> String {
        report::styled(&self.rule, style)
    }

    /// The proof as JSON, for [`verify`](crate::verify). Every later release reads it.
    pub fn certificate(&self) -> String {
        let (states, span) = (self.state_bound(), [self.first_n(), self.valid_from()]);
        Certificate::new(&self.question, states, span, self.recurrence(), self.initial()).to_json()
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
        let lines = [report::lines(&self.rule), vec![("proof", self.proof())]];
        f.write_str(&report::aligned(lines.concat()))
    }
}
