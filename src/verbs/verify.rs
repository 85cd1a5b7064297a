//! The verb `verify`. It shares the column states and their sweep with `formula`, and none of the
//! code that finds a recurrence: no primes, no fast products, only the definition.

use dashu_int::IBig;

use super::formula::{Claim, Counts, Verdict, sequence_over};
use crate::base::{Error, ErrorKind, Result, error, quoted};
use crate::io::{Certificate, ProvedClaim, damaged};
use crate::model::Span;
use crate::plan::Strip;
use crate::question::Question;
use crate::run::{Context, Options};

/// What a certificate was found to prove.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// The question, as arguments of the command line.
    pub question: String,
    /// The order of the recurrence.
    pub order: usize,
    /// The least n from which it holds.
    pub valid_from: u64,
    /// The n at which the counts begin.
    pub first_n: u64,
    /// The text of its [`Claim`], if it has one, and the least n from which that holds.
    pub claim: Option<(String, u64)>,
}

/// Checks a certificate from [`Formula::certificate`](crate::Formula::certificate).
///
/// # Errors
/// [`Rejected`](ErrorKind::Rejected) if it says something that is not so, and
/// [`BadInput`](ErrorKind::BadInput) if it cannot be read.
pub fn verify(certificate: impl AsRef<[u8]>, options: &Options) -> Result<Verified> {
    let saved = Certificate::read(certificate.as_ref())?;
    let question = Question::from_json(&saved.question).map_err(damaged)?;
    let (recurrence, initial) = (integers(&saved.recurrence)?, integers(&saved.initial)?);
    let (order, from, first) = (recurrence.len(), initial.len(), saved.first_n);
    let claim = saved.claim.as_ref().map(|own| own.text.parse::<Claim>()).transpose();
    let claim = claim.map_err(|error| damaged(format!("its claim: {}", error.problem())))?;

    let mut context = Context::new(options);
    // Version 1 always begins at the least n.
    let range = Span { min: (saved.version > 1).then_some(first.into()), max: None };
    let strip = sequence_over(&question, range).and_then(Strip::new);
    let strip = strip.map_err(|error| match error.kind() {
        ErrorKind::BadInput => rejected(format!("its question has no formula: {}", error.marked())),
        _ => error,
    })?;
    if first != strip.sequence.first {
        return Err(rejected(format!("the first n is {}, not {first}", strip.sequence.first)));
    }
    if saved.valid_from != first + from as u64 || order > from {
        let why = "the initial terms do not lead up to valid_from, or are fewer than the order";
        return Err(rejected(why));
    }
    if recurrence.last().is_some_and(IBig::is_zero) {
        return Err(rejected("the recurrence ends in a coefficient of 0"));
    }
    let matrices = strip.provable_matrices(&context)?;
    let states = matrices.bound();
    let stated = if saved.version == 1 { matrices.unmerged_bound() } else { states };
    if saved.states != stated as u64 {
        return Err(rejected(format!("the question has {stated} states, not {}", saved.states)));
    }

    // From `regular` on, residuals obey a recurrence whose order is the number of states. So if
    // that many in a row are 0, all later ones are.
    let regular = strip.regular_from.saturating_sub(first) as usize + order;
    let mut known = strip.known(&matrices, &mut context)?;
    for at in 0..from.max(regular) + states {
        let (terms, n) = (known.first(at + 1)?, first + at as u64);
        let term = IBig::from(terms[at].clone());
        let follows =
            || term == recurrence.iter().zip(terms[..at].iter().rev()).map(|(c, a)| c * a).sum();
        if at < from && term != initial[at] {
            return Err(rejected(format!("a({n}) is {term}, which is not the term given")));
        } else if at >= from && !follows() {
            return Err(rejected(format!("the recurrence fails at n = {n}")));
        } else if at + 1 == from && at >= order && follows() {
            let why = format!("valid_from is not the least: the recurrence holds at n = {n}");
            return Err(rejected(why));
        }
    }
    if let Some((claim, stated)) = claim.zip(saved.claim.as_ref()) {
        match claim.decide(Counts::new(first, initial, recurrence, &context))?.verdict {
            Verdict::Holds { from } if from == stated.from => {}
            Verdict::Holds { from } => {
                return Err(rejected(format!(
                    "its claim holds from n = {from}, not {}",
                    stated.from
                )));
            }
            refuted => return Err(rejected(format!("its claim is {refuted}"))),
        }
    }
    let claim = saved.claim.map(|ProvedClaim { text, from }| (text, from));
    let Question { family, board, given, .. } = &question;
    let board = match (board.names(), board.is_bare()) {
        (Some(names), _) => format!("(its graph of {} vertices)", names.len()),
        (_, false) => format!("(its map of {})", board.size()),
        _ => board.size(),
    };
    let question = format!("{family} {board}{}", given.arguments());
    Ok(Verified { question, order, valid_from: saved.valid_from, first_n: first, claim })
}

fn integers(texts: &[String]) -> Result<Vec<IBig>> {
    let integer = |text: &String| {
        text.parse().map_err(|_| damaged(format!("{} is not an integer", quoted(text))))
    };
    texts.iter().map(integer).collect()
}

fn rejected(why: impl std::fmt::Display) -> Error {
    error!(Rejected, "the certificate is rejected: {why}")
}
