//! Writes sums, products and powers as plain text, as Python or as LaTeX.

use std::fmt::Display;

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Plain,
    Python,
    Latex,
}

/// Signed terms: each is whether it is subtracted, and its text.
#[derive(Default)]
pub struct Sum(pub Vec<(bool, String)>);

impl Sum {
    pub fn text(&self) -> String {
        let signed = |(at, (negative, term)): (usize, &(bool, String))| match (at, negative) {
            (0, false) => term.clone(),
            (0, true) => format!("-{term}"),
            (_, false) => format!(" + {term}"),
            (_, true) => format!(" - {term}"),
        };
        if self.0.is_empty() { "0".into() } else { self.0.iter().enumerate().map(signed).collect() }
    }

    /// The text, fit to be a factor.
    pub fn grouped(&self) -> String {
        if self.0.len() > 1 { format!("({})", self.text()) } else { self.text() }
    }
}

impl Notation {
    pub fn power(self, base: impl Display, exponent: &str) -> String {
        let is_simple = exponent.chars().all(|c| c.is_ascii_alphanumeric());
        match self {
            Self::Latex => format!("{base}^{{{exponent}}}"),
            Self::Plain if is_simple => format!("{base}^{exponent}"),
            Self::Plain => format!("{base}^({exponent})"),
            Self::Python if is_simple => format!("{base}**{exponent}"),
            Self::Python => format!("{base}**({exponent})"),
        }
    }

    /// Either factor may be empty, and then stands for 1.
    pub fn times(self, left: &str, right: &str) -> String {
        match self {
            _ if left.is_empty() || right.is_empty() => format!("{left}{right}"),
            Self::Latex if right.starts_with(|c: char| c.is_ascii_digit()) => {
                format!("{left} \\cdot {right}")
            }
            Self::Latex => format!("{left} {right}"),
            _ => format!("{left}*{right}"),
        }
    }

    /// The sum of each coefficient times its factor. An empty factor stands for 1.
    pub fn combination<'a>(self, terms: impl Iterator<Item = (&'a IBig, String)>) -> Sum {
        let term = |(coefficient, factor): (&IBig, String)| {
            let size = coefficient.unsigned_abs();
            let shown =
                if size.is_one() && !factor.is_empty() { String::new() } else { size.to_string() };
            (*coefficient < IBig::ZERO, self.times(&shown, &factor))
        };
        Sum(terms.filter(|(coefficient, _)| !coefficient.is_zero()).map(term).collect())
    }

    /// In the variable of this name, from coefficients, each with its degree.
    pub fn polynomial<'a>(self, name: &str, terms: impl Iterator<Item = (&'a IBig, u64)>) -> Sum {
        let monomial = |degree: u64| match degree {
            0 => String::new(),
            1 => name.into(),
            _ => self.power(name, &degree.to_string()),
        };
        self.combination(terms.map(|(coefficient, degree)| (coefficient, monomial(degree))))
    }

    pub fn quotient(self, above: &Sum, below: &Sum) -> String {
        match self {
            _ if below.text() == "1" => above.text(),
            Self::Latex => format!("\\frac{{{}}}{{{}}}", above.text(), below.text()),
            _ => format!("{}/{}", above.grouped(), below.grouped()),
        }
    }
}
