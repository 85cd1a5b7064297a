//! A linear recurrence and what follows from it, whether it is proved or guessed.

use dashu_int::{IBig, UBig};
use serde_json::{Value, json};

use super::closed_form::ClosedForm;
use super::notation::Notation;
use crate::base::{Integer, Natural};
use crate::plan::Fraction;
use crate::plan::strip::growth;

#[derive(Clone, Debug)]
pub struct Recurrence {
    pub(super) first: u64,
    /// The generating function, less its factor x^first.
    fraction: Fraction,
    pub(super) coefficients: Vec<Integer>,
    pub(super) initial: Vec<Natural>,
    closed_form: Option<ClosedForm>,
    pub(super) growth: f64,
}

impl Recurrence {
    /// `terms` are those of the fraction, from n = `first` on.
    pub(super) fn new(fraction: Fraction, terms: &[UBig], first: u64) -> Self {
        let order = fraction.denominator.len() - 1;
        let (from, growth) = (order.max(fraction.numerator.len()), growth(&fraction.denominator));
        let (last_initial, first_n) = (&terms[from - order..from], first + (from - order) as u64);
        Self {
            first,
            coefficients: fraction.denominator[1..].iter().map(|term| Integer(-term)).collect(),
            initial: terms[..from].iter().cloned().map(Natural).collect(),
            closed_form: ClosedForm::find(&fraction.denominator, growth, last_initial, first_n),
            fraction,
            growth,
        }
    }

    pub(super) fn valid_from(&self) -> u64 {
        self.first + self.initial.len() as u64
    }

    pub(super) fn closed_form_from(&self) -> u64 {
        self.valid_from() - self.coefficients.len() as u64
    }

    pub(super) fn closed_form(&self, notation: Notation) -> Option<String> {
        self.closed_form.as_ref().map(|form| form.written(notation))
    }

    pub fn closed_form_in_python(&self) -> Option<String> {
        self.closed_form(Notation::Python)
    }

    pub(super) fn generating_function(&self, notation: Notation) -> String {
        let polynomial = |coefficients: &[IBig], lowest: u64| {
            notation.polynomial("x", coefficients.iter().zip(lowest..))
        };
        let numerator = polynomial(&self.fraction.numerator, self.first);
        notation.quotient(&numerator, &polynomial(&self.fraction.denominator, 0))
    }

    /// The keys that a formula and a guess share.
    pub fn to_json(&self) -> Value {
        json!({
            "recurrence": self.coefficients.iter().map(Integer::to_string).collect::<Value>(),
            "valid_from": self.valid_from(),
            "first_n": self.first,
            "initial": self.initial.iter().map(Natural::to_string).collect::<Value>(),
            "generating_function": self.generating_function(Notation::Plain),
            "closed_form": self.closed_form(Notation::Plain),
            "closed_form_from": self.closed_form.is_some().then(|| self.closed_form_from()),
            "growth": self.growth,
        })
    }
}
