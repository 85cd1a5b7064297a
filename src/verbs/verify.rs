//! The verb `verify`. It shares the column states and their sweep with `formula`, and none of the
//! code that finds a recurrence: no primes, no fast products, only the definition.

use dashu_int::IBig;

use crate::base::{Error, ErrorKind, Result, error, quoted};
use crate::io::{Certificate, damaged};
use crate::plan::Strip;
use crate::question::{Question, Sequence};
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
}

/// Checks a certificate from [`Formula::certificate`](crate::Formula::certificate).
///
/// # Errors
/// [`Rejected`](ErrorKind::Rejected) if it says something that is not so, and
/// [`BadInput`](ErrorKind::BadInput) if it cannot be read.
pub fn verify(certificate: impl AsRef<[u8]>, options: &Options) -> Result<Verified> {
    let claim = Certificate::read(certificate.as_ref())?;
    let question = Question::from_json(&claim.question).map_err(damaged)?;
    let (recurrence, initial) = (integers(&claim.recurrence)?, integers(&claim.initial)?);
    let (order, from, first) = (recurrence.len(), initial.len(), claim.first_n);

    let mut context = Context::new(options);
    let strip = Sequence::exact(&question).and_then(Strip::new);
    let strip = strip.map_err(|error| match error.kind() {
        ErrorKind::BadInput => rejected(format!("its question has no formula: {}", error.marked())),
        _ => error,
    })?;
    if first != strip.sequence.first {
        return Err(rejected(format!("the first n is {}, not {first}", strip.sequence.first)));
    }
    if claim.valid_from != first + from as u64 || order > from {
        let why = "the initial terms do not lead up to valid_from, or are fewer than the order";
        return Err(rejected(why));
    }
    if recurrence.last().is_some_and(IBig::is_zero) {
        return Err(rejected("the recurrence ends in a coefficient of 0"));
    }
    let transfer = strip.provable_transfer(&context)?;
    let states = transfer.bound();
    let stated = if claim.version == 1 { transfer.unmerged_bound() } else { states };
    if claim.states != stated as u64 {
        return Err(rejected(format!("the question has {stated} states, not {}", claim.states)));
    }

    // From `regular` on, residuals obey a recurrence whose order is the number of states. So if
    // that many in a row are 0, all later ones are.
    let regular = (strip.regular_from - first) as usize + order;
    let mut known = strip.known(&transfer, &mut context)?;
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
    let Question { family, board, given, .. } = &question;
    let question = format!("{family} {}{}", board.size(), given.arguments());
    Ok(Verified { question, order, valid_from: claim.valid_from })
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
