//! The verb `table`: the counts over a range of n, each given as soon as it is known.

use std::ops::RangeBounds;

use dashu_int::UBig;

use crate::count::need;
use crate::engine::Context;
use crate::error::{Error, Result};
use crate::natural::Natural;
use crate::options::{Engine, Options};
use crate::plan::Way;
use crate::problem::Problem;
use crate::question::{Question, Span};
use crate::sequence::Sequence;
use crate::strip::{Strip, Terms};

/// What it takes to plan and start one small count.
const SECONDS_PER_COUNT: f64 = 1e-3;
/// For each state and cell across a strip: to find it, and to take a short count through it.
const SECONDS_TO_FIND: f64 = 600e-9;
const SECONDS_PER_COLUMN: f64 = 60e-9;

/// The answer to [`table`]: an iterator over n and its count. It ends after an error.
pub struct Table {
    sequence: Sequence,
    /// Set if the long terms come from one sweep, and not from a count each.
    strip: Option<Strip>,
    sweep: Option<Box<dyn Terms>>,
    remaining: std::ops::RangeInclusive<u64>,
    notes: Vec<String>,
    context: Context,
}

/// Counts for each n in `range`, on a board with `N` in its size.
///
/// Without a lower end, the range starts at the least n at which every named cell exists. Progress
/// is reported for each term by itself.
///
/// ```
/// use gridcount::{Board, Family, Options, Question};
///
/// let question = Question::new(Family::Cycles, Board::from_size("2xN")?);
/// for term in gridcount::table(&question, 1..=5, &Options::default())? {
///     let (n, count) = term?;
///     assert_eq!(count.to_u64(), Some(n * (n - 1) / 2));
/// }
/// # Ok::<(), gridcount::Error>(())
/// ```
///
/// # Errors
/// If the question does not fit its boards, or the last term would not fit the memory budget.
pub fn table(
    question: &Question,
    range: impl RangeBounds<u64>,
    options: &Options,
) -> Result<Table> {
    let sequence = Sequence::new(question, "table")?;
    let Span { min, max } = Span::new(range);
    let first = min.unwrap_or(sequence.first.into());
    if first < sequence.first.into()
        || max.is_some_and(|last| last < first)
        || first > u64::MAX.into()
    {
        return Err(Error::bad_input(format!(
            "--n: write a rising range that starts at {0} or later, such as {0}..{1}; before that \
             the board, or a cell that is named, does not exist",
            sequence.first,
            sequence.first.saturating_add(9)
        )));
    }
    let (first, last) = (first as u64, max.map(|last| last as u64));
    let context = Context::new(options);
    let strip = Strip::new(sequence.clone());
    let notes = match &strip {
        Ok(strip) => strip.notes().to_vec(),
        Err(_) => check_on_a_roomy_board(&sequence)?,
    };
    // An endless table is planned for a hundred terms.
    let planned_last = last.unwrap_or(first.saturating_add(100));
    let apart = seconds_apart(&sequence, first, planned_last, &context);
    let may_sweep = matches!(context.forced_engine(), None | Some(Engine::Frontier));
    let strip = strip.ok().filter(|strip| {
        let states = strip.forecast_states() * strip.height as f64;
        let seconds = states * (SECONDS_TO_FIND + planned_last as f64 * SECONDS_PER_COLUMN);
        may_sweep
            && context.budget.holds(states * 100.0)
            && !apart.as_ref().is_ok_and(|&apart| apart < seconds)
    });
    if strip.is_none() && last.is_some() {
        apart?;
    }
    Ok(Table {
        sequence,
        strip,
        sweep: None,
        remaining: first..=last.unwrap_or(u64::MAX),
        notes,
        context,
    })
}

/// Refuses a faulty question, on a board where cells named from opposite ends do not meet.
fn check_on_a_roomy_board(sequence: &Sequence) -> Result<Vec<String>> {
    let (board, n) = (&sequence.question.board, sequence.first.saturating_mul(2).saturating_add(2));
    match Problem::new(&sequence.on(board.rows.at(n), board.cols.at(n))?) {
        Ok(problem) => Ok(problem.notes),
        Err(error) if error.kind() == crate::ErrorKind::BadInput => {
            Err(error.at(&format!("n = {n}")))
        }
        // The terms themselves may still be within the limit.
        Err(_) => Ok(Vec::new()),
    }
}

/// About how long a count for each term would take, if the last ones fit.
fn seconds_apart(sequence: &Sequence, first: u64, last: u64, context: &Context) -> Result<f64> {
    let mut longest = SECONDS_PER_COUNT;
    // Two, as colours may make one of them 0 at no cost.
    for n in first.max(last.saturating_sub(1))..=last {
        let Some(question) = sequence.at(n)? else { continue };
        let place = format!("n = {n}");
        let way = Way::choose(&question, context).map_err(|error| error.at(&place))?;
        if let Some(run) = way.hopeless_run(context) {
            let way_out =
                format!("{}. With --n {first}.. the table goes as far as it can", need(run));
            return Err(context.budget.refuse(&way_out).at(&place));
        }
        longest = longest.max(way.cost().seconds);
    }
    Ok(longest * ((last - first) as f64 + 1.0))
}

impl Table {
    /// Remarks on how the question was understood, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    fn term(&mut self, n: u64) -> Result<UBig> {
        let Some(strip) = self.strip.as_ref().filter(|strip| n >= strip.regular_from) else {
            return self.sequence.count_at(n, &mut self.context);
        };
        let sweep = match &mut self.sweep {
            Some(sweep) => sweep,
            none => {
                let modulus = self.sequence.question.modulus.as_ref().map(|modulus| &modulus.0);
                none.insert(strip.sweep(&strip.transfer(&self.context)?, n, modulus))
            }
        };
        sweep.next(&self.context)
    }
}

impl Iterator for Table {
    type Item = Result<(u64, Natural)>;

    fn next(&mut self) -> Option<Self::Item> {
        let n = self.remaining.next()?;
        let term = self.term(n);
        if term.is_err() {
            self.remaining = n.max(1)..=0;
        }
        Some(term.map(|count| (n, Natural(count))))
    }
}
