//! Counts the catalogue's terms and settles its claims again.

use std::sync::Arc;

use super::{Conjecture, Entry};
use crate::base::{ErrorKind, Natural, Place, Result, digest_of, error};
use crate::question::{Sequence, TermOrder};
use crate::run::{Context, Options, Tally};
use crate::verbs::{Verdict, formula_over, table, verify};

/// What took less when the catalogue was made is quick.
const QUICK_SECONDS: f64 = 0.05;

/// How much of each entry [`check`] goes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// The tables and claims that take an instant, and the first three terms of entries without claims.
    Quick,
    /// All of it.
    Whole,
}

/// The outcome for one entry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// Its A-number.
    pub id: String,
    /// What came out otherwise than the catalogue says, if anything.
    pub fault: Option<String>,
}

/// The answer to [`check`]: an iterator over the entries' outcomes. It ends after an error.
pub struct Checking {
    entries: std::vec::IntoIter<Entry>,
    depth: Depth,
    /// For each table and proof, which have no checkpoint and no progress of their own.
    options: Options,
    progress: Option<Arc<dyn Fn(f64) + Send + Sync>>,
    /// In the seconds that the catalogue records: so far, and of all.
    done: [f64; 2],
    context: Context,
}

/// Counts the terms of some entries again, proves or refutes their claims, and verifies each certificate.
///
/// Progress is that of the whole. A checkpoint in `options` keeps which entries have passed.
///
/// # Errors
/// If the checkpoint cannot be used. The iterator fails when it is cancelled, or past the memory budget.
pub fn check(entries: Vec<Entry>, depth: Depth, options: &Options) -> Result<Checking> {
    let mut context = Context::new(options);
    context.open_checkpoint(|| "oeis --check".into())?;
    context.checkpoint().inspect(|_| context.cancel().ask_for_time());
    let (all, mut options) = (entries.iter().map(|own| own.work(depth)).sum(), options.clone());
    let progress = options.progress.take();
    options.checkpoint = None;
    Ok(Checking {
        entries: entries.into_iter(),
        depth,
        options,
        progress,
        done: [0.0, all],
        context,
    })
}

impl Depth {
    fn takes(self, seconds: f64) -> bool {
        self == Self::Whole || seconds <= QUICK_SECONDS
    }
}

impl Entry {
    fn work(&self, depth: Depth) -> f64 {
        let claims = self.claims.iter().map(|own| own.seconds);
        let all = claims.chain(self.further.iter().map(|own| own.seconds)).chain([self.seconds]);
        all.filter(|&seconds| depth.takes(seconds)).sum::<f64>() + QUICK_SECONDS / 5.0
    }

    fn check(&self, depth: Depth, options: &Options) -> Result<()> {
        let terms = self.terms();
        // Where there are claims, the rules are mostly large, and even the first terms slow.
        let len = if depth.takes(self.seconds) {
            terms.len()
        } else if self.claims.is_empty() {
            3
        } else {
            0
        };
        self.check_terms(&terms[..len.min(terms.len())], options)?;
        if self.further.iter().all(|own| depth.takes(own.seconds)) {
            self.check_terms(&self.further_terms(), options)?;
        }
        self.claims
            .iter()
            .filter(|own| depth.takes(own.seconds))
            .try_for_each(|own| self.check_claim(own, options))
    }

    fn check_terms(&self, terms: &[(u64, &str)], options: &Options) -> Result<()> {
        let Some((first, last)) = terms.first().zip(terms.last()) else { return Ok(()) };
        let counted: Box<dyn Iterator<Item = Result<Natural>>> = if self.is_array() {
            // A table would plan for the whole of the last antidiagonal.
            let order = TermOrder::Antidiagonals(self.first());
            let sequence = Sequence { order, ..Sequence::new(&self.question()?, "table")? };
            Box::new(
                (1..).map(move |n| sequence.count_at(n, &mut Context::new(options)).map(Natural)),
            )
        } else {
            Box::new(table(&self.question()?, first.0..=last.0, options)?.map(|term| Ok(term?.1)))
        };
        for (&(n, stored), count) in terms.iter().zip(counted) {
            let count = count?;
            if count.to_string() != stored {
                return Err(error!(Rejected, "a({n}) is {count}, and the catalogue has {stored}"));
            }
        }
        Ok(())
    }

    fn check_claim(&self, claim: &Conjecture, options: &Options) -> Result<()> {
        let formula =
            formula_over(&self.question_on(claim.board.as_deref())?, self.first().., options)?;
        let formula = formula.with_claim(claim.text().parse()?, options)?;
        match formula.verdict().expect("it has a claim") {
            Verdict::Holds { from } if Some(*from) == claim.holds_from => {
                verify(formula.certificate(), options).map(drop)
            }
            Verdict::Refuted { fails_at, value, .. }
                if (Some(*fails_at), Some(value.to_string()))
                    == (claim.fails_at, claim.value.clone()) =>
            {
                Ok(())
            }
            other => Err(error!(Rejected, "a claim is {other}, and the catalogue says otherwise")),
        }
    }
}

impl Checking {
    fn checked(&self, entry: &Entry) -> Result<Checked> {
        let name = format!("{} {:?} {}", entry.id, self.depth, digest_of(entry));
        let (saver, id) = (self.context.checkpoint(), entry.id.clone());
        if saver.is_some_and(|saver| saver.result_of(&name).is_some()) {
            return Ok(Checked { id, fault: None });
        }
        self.context.go_on()?;
        match entry.check(self.depth, &self.options) {
            Ok(()) => saver.map_or(Ok(()), |saver| saver.add_result(&name, &Tally::new()))?,
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) if error.kind() == ErrorKind::OverBudget => {
                return Err(error.at(Place::Other(id)));
            }
            Err(error) => return Ok(Checked { id, fault: Some(error.to_string()) }),
        }
        Ok(Checked { id, fault: None })
    }
}

impl Iterator for Checking {
    type Item = Result<Checked>;

    fn next(&mut self) -> Option<Self::Item> {
        let entry = self.entries.next()?;
        let checked = self.checked(&entry);
        self.done[0] += entry.work(self.depth);
        self.progress.iter().for_each(|report| report((self.done[0] / self.done[1]).min(1.0)));
        if checked.is_err() {
            self.entries = Vec::new().into_iter();
        }
        if self.entries.len() == 0 {
            self.context.save_results();
        }
        Some(checked.map_err(|error| self.context.with_what_is_saved(error)))
    }
}

impl std::fmt::Debug for Checking {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Checking").field("left", &self.entries.len()).finish_non_exhaustive()
    }
}
