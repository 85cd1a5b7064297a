//! A formula as a report, and in the styles that people paste elsewhere.

use super::notation::Notation;
use super::{Formula, Recurrence};
use crate::base::named;
use crate::engine::Transfer;

/// Where a formula is going to be pasted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// The formula section of an entry in the OEIS.
    Oeis,
    /// An `align*` environment.
    Latex,
    /// A Python script that defines SymPy expressions.
    Sympy,
}

named!(Style, "a style", { Oeis => "oeis", Latex => "latex", Sympy => "sympy" });

/// The right-hand side of the recurrence.
fn recurrence(rule: &Recurrence, notation: Notation) -> String {
    let terms = rule.coefficients.iter().zip(1..).map(|(c, back)| (&c.0, format!("a(n-{back})")));
    notation.combination(terms).text()
}

fn initial(rule: &Recurrence, term: impl Fn(u64, String) -> String) -> String {
    let terms = rule.initial.iter().zip(rule.first..);
    terms.map(|(count, n)| term(n, count.to_string())).collect::<Vec<_>>().join(", ")
}

fn equation(n: u64, count: String) -> String {
    format!("a({n}) = {count}")
}

pub fn proof(formula: &Formula) -> String {
    let (matrices, regular_from) = (&formula.matrices, formula.regular_from);
    let bound = matrices.bound();
    if bound == 0 {
        return format!(
            "From n = {regular_from} on, no state between two columns can be completed, so a(n) = 0.\n\
             Each shorter board was counted by itself."
        );
    }
    let matrix = match matrices.only() {
        Some(Transfer { start, finish, right: Some(_), .. }) => {
            format!("{} x {} = {bound} pairs of column states", start.len(), finish.len())
        }
        _ if bound == 1 => "1 column state".into(),
        Some(_) => format!("{bound} column states"),
        None => format!("{bound} states in {} blocks", matrices.summands.len()),
    };
    format!(
        "From n = {regular_from} on, a(n) comes from powers of one matrix, on {matrix}.\n\
         By Cayley-Hamilton, a recurrence that holds there for {bound} n in a row holds for ever.\n\
         This one was checked in exact integers for every n from {} to {}.",
        formula.valid_from(),
        formula.checked_to
    )
}

/// Each with its label.
pub fn lines(rule: &Recurrence) -> Vec<(&'static str, String)> {
    let mut lines = Vec::new();
    if let Some(form) = rule.closed_form(Notation::Plain) {
        lines.push(("closed form", format!("a(n) = {form} for n >= {}", rule.closed_form_from())));
    }
    let right = recurrence(rule, Notation::Plain);
    lines.push(("recurrence", format!("a(n) = {right} for n >= {}", rule.valid_from())));
    lines.push(("order", rule.coefficients.len().to_string()));
    if !rule.initial.is_empty() {
        lines.push(("initial terms", initial(rule, equation)));
    }
    lines.push(("generating function", rule.generating_function(Notation::Plain)));
    lines.push(("growth rate", rule.growth.to_string()));
    lines
}

pub fn aligned(lines: Vec<(&str, String)>) -> String {
    let line = |(label, text): (&str, String)| {
        format!("{label:21}{}", text.replace('\n', &format!("\n{:21}", "")))
    };
    lines.into_iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn styled(rule: &Recurrence, style: Style) -> String {
    let (valid_from, closed_from) = (rule.valid_from(), rule.closed_form_from());
    let notation = match style {
        Style::Oeis => Notation::Plain,
        Style::Latex => Notation::Latex,
        Style::Sympy => Notation::Python,
    };
    let (right, function) = (recurrence(rule, notation), rule.generating_function(notation));
    let closed = rule.closed_form(notation);
    let start = (!rule.initial.is_empty()).then(|| initial(rule, equation));
    let lines = match style {
        Style::Oeis => vec![
            Some(format!(
                "a(n) = {right} for n >= {valid_from}{}.",
                start.map(|start| format!(", with {start}")).unwrap_or_default()
            )),
            Some(format!("G.f.: {function}.")),
            closed.map(|form| format!("a(n) = {form} for n >= {closed_from}.")),
        ],
        Style::Latex => vec![
            Some("\\begin{align*}".into()),
            closed.map(|form| format!("a(n) &= {form} \\quad (n \\ge {closed_from}) \\\\")),
            Some(format!("a(n) &= {right} \\quad (n \\ge {valid_from}) \\\\")),
            start.map(|start| format!("{} \\\\", start.replacen('=', "&=", 1))),
            Some(format!("\\sum_{{n \\ge {}}} a(n) x^n &= {function}", rule.first)),
            Some("\\end{align*}".into()),
        ],
        Style::Sympy => vec![
            Some("from sympy import Eq, Function, S, symbols\n".into()),
            Some("n = symbols(\"n\", integer=True)".into()),
            Some("x = symbols(\"x\")\na = Function(\"a\")".into()),
            Some(format!("recurrence = Eq(a(n), {right})  # for n >= {valid_from}")),
            Some(format!("initial = {{{}}}", initial(rule, |n, count| format!("a({n}): {count}")))),
            Some(format!("generating_function = S({function})")),
            closed.map(|form| format!("closed_form = S({form})  # for n >= {closed_from}")),
        ],
    };
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}
