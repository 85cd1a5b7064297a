//! The verb `table`: a b-file, or a square array.

use std::ops::Bound;

use super::args::{Counting, TableArgs, TableStyle};
use super::asking::Asking;
use super::host::Terminal;
use super::{Connect, print, resourced, show};
use crate::base::Result;
use crate::{Natural, Table};

const DEFAULT_TERMS: usize = 10;
const DEFAULT_ROWS: u64 = 6;
/// The longest line that the OEIS takes in a b-file.
const B_FILE_LINE: usize = 1000;

pub fn table(TableArgs { n, style, count }: &TableArgs, connect: Option<Connect>) -> Result<()> {
    let Counting { ask, flags } = &count.counting;
    let (question, options, terminal) = Asking::one(ask, "table")?;
    let (question, options) = (flags.added_to(question)?, resourced(count, options, connect)?);
    if *style == TableStyle::Array {
        let range = n.unwrap_or((Bound::Unbounded, Bound::Included(DEFAULT_ROWS)));
        return square(crate::array(&question, range, &options)?, ask.output.json, &terminal);
    }
    let table =
        crate::table(&question, n.unwrap_or((Bound::Unbounded, Bound::Unbounded)), &options)?;
    b_file(table, if n.is_some() { usize::MAX } else { DEFAULT_TERMS }, ask.output.json, &terminal)
}

fn b_file(mut table: Table, most: usize, as_json: bool, terminal: &Terminal) -> Result<()> {
    terminal.notes(table.notes());
    let (mut begun, mut outcome, mut is_b_file) = (false, Ok(()), !as_json);
    for _ in 0..most {
        match terminal.watching(|| table.next()) {
            None => break,
            Some(Ok((n, count))) => {
                let line = show::term(n, table.index(n), &count, !begun, as_json);
                print(&line)?;
                if line.trim_end().len() > B_FILE_LINE && std::mem::take(&mut is_b_file) {
                    terminal.note(&format!(
                        "the line for n = {n} is past the {B_FILE_LINE} characters that the OEIS \
                         allows in a b-file; end one before it"
                    ));
                }
            }
            Some(Err(error)) => outcome = Err(error),
        }
        begun |= outcome.is_ok();
    }
    // The terms before a failure are still good, so they are left as whole JSON.
    if as_json && begun {
        print(show::TABLE_END)?;
    }
    outcome
}

/// The terms before a failure are printed too.
fn square(mut table: Table, as_json: bool, terminal: &Terminal) -> Result<()> {
    terminal.notes(table.notes());
    let (mut rows, mut outcome): (Vec<Vec<Natural>>, _) = (Vec::new(), Ok(()));
    while let Some(term) = terminal.watching(|| table.next()) {
        outcome = term.map(|(n, count)| {
            let column = |n| table.index(n).map(|(_, own)| own);
            rows.extend((column(n) == column(1)).then(Vec::new));
            rows.last_mut().expect("the first term begins a row").push(count);
        });
    }
    print(&show::square(&rows, as_json)).and(outcome)
}
