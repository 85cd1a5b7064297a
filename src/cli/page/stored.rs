//! Answers from the stored solutions of a question. The last ones are kept, so that a step is quick.

use std::cell::RefCell;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{asked, games};
use crate::base::{Error, Result};
use crate::cli::gallery::caption;
use crate::cli::host::Terminal;
use crate::cli::see::none_from;
use crate::io::draw::{check_sheet, sheet};
use crate::plan::{Numbering, NumberingPlan};
use crate::problem::{Form, Problem, checked};
use crate::run::Context;
use crate::{List, Natural};

enum Kept {
    List(Box<List>),
    Patterns(Arc<Numbering>),
}

thread_local! {
    /// After the command line that it is for.
    static KEPT: RefCell<Option<(String, Kept)>> = const { RefCell::new(None) };
}

pub fn forget() {
    KEPT.take();
}

fn take(line: &str) -> Option<Kept> {
    KEPT.take().filter(|(own, _)| own == line).map(|(_, kept)| kept)
}

/// Some solutions from a place on: each by itself, and all on one sheet.
pub fn drawings(line: &str, skip: Natural, limit: usize) -> Result<Value> {
    let (question, options) = asked(line)?;
    let mut kept = if let Some(Kept::List(list)) = take(line) { Some(list) } else { None };
    if let Some(list) = &mut kept
        && !list.move_to(&skip.0)?
    {
        kept = None;
    }
    let mut list = match kept {
        Some(list) => list,
        None => crate::list(&question, skip.clone(), &options)?.into(),
    };
    Terminal::new(false).notes(list.notes());
    let mut found = Vec::new();
    for solution in list.by_ref().take(limit) {
        let solution = solution?;
        check_sheet(&solution, found.len() + 1)?;
        let caption = caption(&solution);
        found.push((solution, caption));
    }
    KEPT.set(Some((line.into(), Kept::List(list))));
    if found.is_empty() {
        return Err(none_from(&skip, &question));
    }
    let each = found.iter().map(|(solution, caption)| {
        let index = solution.index().map(ToString::to_string);
        json!({ "index": index, "caption": caption, "svg": solution.to_svg() })
    });
    Ok(json!({ "each": each.collect::<Value>(), "sheet": sheet(&found) }))
}

/// How many lock patterns begin with some dots, and the number of that pattern or why it is none.
pub fn pattern(line: &str, cells: &[[i64; 2]]) -> Result<Value> {
    let numbered = if let Some(Kept::Patterns(numbered)) = take(line) {
        numbered
    } else {
        let (question, options) = asked(line)?;
        let mut context = Context::new(&options);
        NumberingPlan::new(Problem::for_solutions(&question, "rank")?, &context)?
            .build(&mut context)?
    };
    KEPT.set(Some((line.into(), Kept::Patterns(numbered.clone()))));
    let no_lock = || crate::base::bad_input!("only a lock has patterns", "ask about locks");
    let (problem, counted) = (&numbered.problem, numbered.diagram().ok_or_else(no_lock)?);
    let form = Form::Cells(games::located(problem, cells)?);
    let beginning = match counted.total() {
        none if none.is_zero() => none,
        _ => counted.beginning_with(&counted.diagram.choices(&form)[..cells.len()]),
    };
    let index = checked(problem, form).map(|form| counted.rank(&form).to_string());
    let allowed = cells.len().min(*problem.cells.end()).max(*problem.cells.start());
    Ok(json!({
        "lacking": allowed as i64 - cells.len() as i64,
        "beginning": beginning.to_string(),
        "index": index.as_ref().ok(),
        "fault": index.as_ref().err().map(Error::to_json),
    }))
}
