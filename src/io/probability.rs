//! A chance and its complement.

use std::fmt;

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use serde_json::{Value, json};

use crate::base::{Natural, Real, significant};

pub const DIGITS: usize = 12;

/// The answer to [`probability`](crate::probability). It prints to 12 significant digits, or as a fraction
/// if it is exact.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Probability {
    /// Of a solution, and of none: each as a fraction.
    sides: [[UBig; 2]; 2],
    is_exact: bool,
    notes: Vec<String>,
}

impl Probability {
    pub(crate) fn of_fraction(
        [above, below]: [UBig; 2],
        is_exact: bool,
        notes: Vec<String>,
    ) -> Self {
        let common = if is_exact { (&above).gcd(&below) } else { UBig::ONE };
        let (above, below) = (above / &common, below / common);
        Self { sides: [[above.clone(), below.clone()], [&below - above, below]], is_exact, notes }
            .with_note()
    }

    pub(crate) fn rounded(sides: [Real; 2], notes: Vec<String>) -> Self {
        let sides = sides.map(Real::fraction).map(|(above, places)| [above, UBig::ONE << places]);
        Self { sides, is_exact: false, notes }.with_note()
    }

    fn with_note(mut self) -> Self {
        if !self.is_exact && self.decimal() == "1" && !self.sides[1][0].is_zero() {
            self.notes.push(format!("it is short of 1 by {}", self.complement().decimal()));
        }
        self
    }

    /// The chance of no solution. It is as precise, however close to 1 this one is.
    #[must_use]
    pub fn complement(&self) -> Self {
        let [own, other] = self.sides.clone();
        Self { sides: [other, own], is_exact: self.is_exact, notes: Vec::new() }
    }

    /// To 12 significant digits, such as `0.972` or `1.5e-20`.
    pub fn decimal(&self) -> String {
        significant(&self.sides[0][0], &self.sides[0][1], DIGITS)
    }

    /// As a float, which is 0 below 1e-308 or so.
    pub fn to_f64(&self) -> f64 {
        significant(&self.sides[0][0], &self.sides[0][1], 17).parse().expect("it is a number")
    }

    /// Its numerator and its denominator in lowest terms, if it is exact.
    pub fn fraction(&self) -> Option<(Natural, Natural)> {
        self.is_exact.then(|| self.sides[0].clone().map(Natural).into())
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.sides[0][0].is_zero()
    }

    pub(crate) fn to_value(&self) -> Value {
        json!({ "probability": self.to_string(), "complement": self.complement().to_string() })
    }

    /// One line of JSON, without a line end, as `probability --json` prints it.
    pub fn to_json(&self) -> String {
        self.to_value().to_string()
    }

    /// Remarks on how the question was understood, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl fmt::Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.sides[0] {
            [above, below] if self.is_exact && !below.is_one() => write!(f, "{above}/{below}"),
            _ => f.write_str(&self.decimal()),
        }
    }
}
