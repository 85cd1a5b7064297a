//! The verb `table`: the counts over a range of n, each given as soon as it is known.

use std::ops::RangeBounds;

use dashu_int::UBig;

use super::catalogue;
use crate::base::{ErrorKind, Natural, Place, Result, bad_input, refuse_if};
use crate::model::{MAX_CELLS, Span};
use crate::plan::{RowSweep, Strategy, Strip, TermTasks, Terms};
use crate::problem::Problem;
use crate::question::{Question, Sequence, TermOrder};
use crate::run::{Context, Engine, LONG_SECONDS, Options};

/// What it takes to plan and start one small count.
const SECONDS_PER_COUNT: f64 = 1e-3;
/// For each state and cell across a strip: to take a short count through it, and to hold it.
const SECONDS_PER_COLUMN: f64 = 60e-9;
const BYTES_PER_STATE: f64 = 100.0;
/// Up to this height a transfer matrix is so small that nothing else is worth planning.
const NARROW: usize = 4;
const FIRST_STRETCH: u64 = 64;

enum TermSource {
    /// A count for each term.
    Apart,
    /// One sweep of the transfer matrix, once it has begun.
    Transfer(Option<Box<dyn Terms>>),
    /// One sweep of the lattice engine.
    Rows(Box<RowSweep>),
}

/// The answer to [`table`]: an iterator over n and its count. It ends after an error.
pub struct Table {
    sequence: Sequence,
    strip: Option<Strip>,
    /// Where the strip's regular terms come from, and the last n that this was chosen for.
    source: TermSource,
    planned_to: u64,
    remaining: std::ops::RangeInclusive<u64>,
    tasks: TermTasks,
    notes: Vec<String>,
    context: Context,
}

/// Counts for each n in `range`, on a board with `N` in its size or its flags.
///
/// With `M` too, the range is that of both, and the array is read by whole antidiagonals, with M rising along
/// each. Its terms are then numbered from 1.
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
    terms(Sequence::new(question, "table")?, Span::new(range), false, options)
}

/// The whole square array of a question with M and N, row by row: M rises slowly, and N quickly, both over `range`.
/// The terms are numbered from 1, and [`Table::index`] gives the M and N of each.
///
/// # Errors
/// If the question lacks M, or the range has no upper end, or as [`table`].
pub fn array(
    question: &Question,
    range: impl RangeBounds<u64>,
    options: &Options,
) -> Result<Table> {
    let (sequence, range) = (Sequence::new(question, "table")?, Span::new(range));
    refuse_if!(
        !sequence.is_array,
        "an array has two indices, and this has only N",
        "write a size such as MxN"
    );
    refuse_if!(range.max.is_none(), "an array needs a last n", "give `--n` a range such as 1..8");
    terms(sequence, range, true, options)
}

fn terms(
    mut sequence: Sequence,
    Span { min, max }: Span,
    by_rows: bool,
    options: &Options,
) -> Result<Table> {
    let first = min.unwrap_or(sequence.first.into());
    if min.is_some() && max.is_some_and(|last| last < first) || first > u64::MAX.into() {
        let fault = bad_input!("that range is empty", "write the smaller number first");
        return Err(fault.at_flag("n"));
    }
    if first.min(max.unwrap_or(first)) < sequence.first.into() {
        let (least, later) = (sequence.first, sequence.first.saturating_add(9));
        return Err(bad_input!(
            "the board, or a cell that is named, does not exist before n = {least}",
            "write a range such as {least}..{later}"
        )
        .at_flag("n"));
    }
    let (first, last) = (first as u64, max.map(|last| last as u64));
    let mut context = Context::new(options);
    let strip = Strip::new(sequence.clone());
    let notes = match &strip {
        Ok(strip) => strip.model.notes.clone(),
        Err(_) => check_on_a_roomy_board(&sequence)?,
    };
    let mut notes = sequence.notes_from(first, last.unwrap_or(u64::MAX), notes);
    notes.extend(catalogue::notes(&sequence.question));
    let end = last.filter(|_| by_rows).map_or(String::new(), |last| last.to_string());
    context.open_checkpoint(|| {
        format!("{} --n {first}..{end}", sequence.question.stored_name("table"))
    })?;
    let (first, last) = if sequence.is_array {
        let len = last.map(|last| (last - first).saturating_add(1).min(MAX_CELLS as u64));
        sequence.order = len
            .filter(|_| by_rows)
            .map_or(TermOrder::Antidiagonals(first), |len| TermOrder::Rows(first, len));
        (1, len.map(|len| if by_rows { len * len } else { len * (len + 1) / 2 }))
    } else {
        (first, last)
    };
    let remaining = first..=last.unwrap_or(u64::MAX);
    let (strip, source, tasks) = (strip.ok(), TermSource::Apart, TermTasks::default());
    let mut table =
        Table { sequence, strip, source, planned_to: 0, remaining, tasks, notes, context };
    match last {
        Some(last) => {
            let seconds = table.plan(first, last)?;
            table.announce(first, last, seconds);
        }
        None => table.plan_ahead(first),
    }
    let is_one_sweep = !matches!(table.source, TermSource::Apart);
    let note = |limit| format!("this table comes from one sweep, which {limit}");
    if is_one_sweep && options.checkpoint.is_some() {
        table.notes.push(note("a checkpoint cannot hold"));
    }
    if is_one_sweep && options.cluster.is_some() {
        table.notes.push(note("runs here and not on the cluster"));
    }
    Ok(table)
}

/// Refuses a faulty question, on a board where cells named from opposite ends do not meet.
fn check_on_a_roomy_board(sequence: &Sequence) -> Result<Vec<String>> {
    let n = sequence.first.saturating_mul(2).saturating_add(2);
    match Problem::new(&sequence.on([n; 2])?) {
        Ok(problem) => Ok(problem.notes),
        // A flag that moves with n need make sense only at the n that are asked for.
        Err(_) if !sequence.question.moving.is_empty() => Ok(Vec::new()),
        Err(error) if error.kind() == ErrorKind::BadInput => {
            Err(error.at(Place::Other("a constraint must make sense on all long boards".into())))
        }
        // The terms themselves may still be within the limit.
        Err(_) => Ok(Vec::new()),
    }
}

/// About how long the longer of the last two terms would take by itself, if they fit. Two, as
/// colours may make one of them 0 at no cost.
fn seconds_of_last(
    sequence: &Sequence,
    first: u64,
    last: u64,
    context: &mut Context,
) -> Result<f64> {
    // A plan may search for the solutions themselves, which only a refusal is worth waiting for.
    context.is_estimating = true;
    let hasty = seconds_of_planned(sequence, first, last, context);
    context.is_estimating = false;
    hasty.or_else(|_| seconds_of_planned(sequence, first, last, context))
}

fn seconds_of_planned(
    sequence: &Sequence,
    first: u64,
    last: u64,
    context: &Context,
) -> Result<f64> {
    let mut longest = SECONDS_PER_COUNT;
    // The longest of an antidiagonal is its middle.
    let is_diagonal = matches!(sequence.order, TermOrder::Antidiagonals(_));
    let [m, n] = sequence.index(last);
    let last = if is_diagonal { last - m.saturating_sub(n) / 2 } else { last };
    for n in first.max(last.saturating_sub(1))..=last {
        let Some(question) = sequence.at(n)? else { continue };
        let strategy =
            Strategy::choose(&question, context).map_err(|error| sequence.blame(n, error))?;
        if let Some(run) = strategy.hopeless_run(context) {
            let mut way_out = run.need();
            if n > first && !sequence.is_array {
                way_out += &format!(". With `--n` {first}.. the table goes as far as it can");
            }
            return Err(sequence.blame(n, context.budget.refuse(&way_out)));
        }
        longest = longest.max(strategy.seconds_left(context));
    }
    Ok(longest)
}

impl Table {
    /// Remarks on how the question was understood, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// For a table of two indices: the M and the N of a term.
    pub fn index(&self, n: u64) -> Option<(u64, u64)> {
        (self.sequence.is_array && n > 0).then(|| self.sequence.index(n).into())
    }

    /// Chooses the quickest source for these terms, and gives its time, roughly. It fails if none fits.
    fn plan(&mut self, first: u64, last: u64) -> Result<f64> {
        (self.source, self.planned_to) = (TermSource::Apart, last);
        let (terms, forced) = ((last - first) as f64 + 1.0, self.context.forced_engine());
        let mut best = seconds_of_last(&self.sequence, first, last, &mut self.context)
            .map(|longest| longest * terms);
        let context = &self.context;
        // No other source makes a term any shorter.
        let is_past_limit = best.as_ref().is_err_and(|error| error.kind() == ErrorKind::OverLimit);
        let is_far = last > MAX_CELLS as u64;
        let Some(strip) = self.strip.as_ref().filter(|_| !(is_past_limit && is_far)) else {
            return best;
        };
        let mut consider = |source, seconds: f64, bytes: f64| {
            if context.budget.holds(bytes) && !best.as_ref().is_ok_and(|&best| best < seconds) {
                (self.source, best) = (source, Ok(seconds));
            }
        };
        let states = strip.forecast_states() * strip.height as f64;
        let seconds = strip.seconds_to_find_states() + states * last as f64 * SECONDS_PER_COLUMN;
        if matches!(forced, None | Some(Engine::Frontier)) {
            consider(TermSource::Transfer(None), seconds, states * BYTES_PER_STATE);
        }
        if (forced == Some(Engine::Lattice) || forced.is_none() && strip.height > NARROW)
            && let Some(rows) = RowSweep::new(strip, last)
        {
            let cost = rows.cost(context);
            consider(TermSource::Rows(rows.into()), cost.seconds, cost.bytes);
        }
        best
    }

    /// Announces these terms if they take long. `planned` is the time that their source was chosen by.
    fn announce(&mut self, first: u64, last: u64, planned: f64) {
        let (context, terms) = (&mut self.context, (last - first) as f64 + 1.0);
        let (seconds, advice) = match (&self.source, &self.strip) {
            (TermSource::Transfer(_), Some(strip)) => {
                let in_residues = self.sequence.question.given.modulus.is_some();
                (strip.cost_of_terms(last as f64, None, in_residues).seconds, "")
            }
            (TermSource::Apart, _) if planned > LONG_SECONDS => {
                // The times are taken to rise by one ratio, which the term halfway gives.
                let (longest, back) = (planned / terms, (last - first).div_ceil(2));
                let halfway = seconds_of_last(&self.sequence, first, last - back, context);
                let ratio = (halfway.unwrap_or(longest) / longest).powf(1.0 / back.max(1) as f64);
                let sum =
                    if ratio < 1.0 { (1.0 - ratio.powf(terms)) / (1.0 - ratio) } else { terms };
                (longest * sum, context.advice_to_save())
            }
            _ => (planned, ""),
        };
        context.announce(&format!("the table up to n = {last}"), seconds, advice);
    }

    /// An endless table is planned in stretches that double, which at most doubles its work.
    fn plan_ahead(&mut self, n: u64) {
        // If the stretch does not fit, its terms are counted apart for as long as each does.
        let last = n.saturating_mul(2).saturating_add(FIRST_STRETCH);
        // A term that is counted apart announces itself, and a sweep starts from the first row.
        if self.strip.is_none() {
            self.planned_to = last;
        } else if let Ok(seconds) = self.plan(n, last)
            && !matches!(self.source, TermSource::Apart)
        {
            self.announce(n, n, seconds * n as f64 / last as f64);
        }
    }

    fn term(&mut self, n: u64) -> Result<UBig> {
        if n > self.planned_to && !matches!(self.source, TermSource::Transfer(_)) {
            self.plan_ahead(n);
        }
        let strip = self.strip.as_ref().filter(|strip| n >= strip.regular_from);
        let modulus = self.sequence.question.given.modulus.as_ref().map(|modulus| &modulus.0);
        match (&mut self.source, strip) {
            (TermSource::Apart, _) => {
                self.context.checkpoint().inspect(|_| self.context.cancel().ask_for_time());
                let ahead = [n, self.planned_to.max(n)];
                let task = self.tasks.term(&self.sequence, ahead, &self.context)?;
                task.map_or_else(|| self.sequence.count_at(n, &mut self.context), Ok)
            }
            (_, None) => self.sequence.count_at(n, &mut self.context),
            (TermSource::Rows(rows), _) => rows.term(n, &self.context),
            (TermSource::Transfer(Some(sweep)), _) => sweep.next(&self.context),
            (TermSource::Transfer(sweep), Some(strip)) => {
                let matrices = strip.matrices(&self.context)?;
                sweep.insert(matrices.sweep(n, modulus)).next(&self.context)
            }
        }
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Table").field("remaining", &self.remaining).finish_non_exhaustive()
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        self.tasks.end(&self.context);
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
        if self.remaining.is_empty() {
            self.tasks.end(&self.context);
            self.context.save_results();
        }
        let term = term.map_err(|error| self.context.with_what_is_saved(error));
        Some(term.map(|count| (n, Natural(count))))
    }
}
