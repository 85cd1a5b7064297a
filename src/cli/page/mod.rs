//! The web page's side of the command line: it runs one as it is, or answers more about it.
//!
//! Checked by: `web/tests`, as this is built for WebAssembly alone.

mod games;
mod graph;
pub(super) mod host;
mod lattice;
mod line;
mod pencil;
mod reading;
mod stored;
mod typed;

use std::error::Error as _;
use std::ops::Bound::Included;

use clap::FromArgMatches;
use clap::error::ErrorKind as Usage;
pub use host::{Event, Page};
use serde::Deserialize;
use serde_json::Value;

use super::args::{Cli, Verb};
use super::asking::Asking;
use super::see::fresh_seed;
use crate::base::{Error, Result, bad_input, draw_index, error, seeded};
use crate::problem::NO_SIMPLE_REASON;
use crate::question::why_none;
use crate::{ErrorKind, Natural, Options, Question, catalogue};

type Cells = Vec<[i64; 2]>;

/// Each `line` is a command line. `web/src/engine/types.ts` has the answers.
#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Request {
    Grammar,
    Read { line: String },
    Run { line: String },
    Why { line: String },
    Graph { line: String },
    Check { flag: String, value: String },
    Locate { typed: String, text: String, at: usize },
    Shapes { tile: String, turns: Option<String> },
    Drawings { line: String, skip: String, limit: usize },
    Random { below: String },
    Strokes { line: String, cells: Cells },
    Pattern { line: String, cells: Cells },
    Game { line: String, cells: Cells },
    Board { line: String },
    Pencil { line: String },
    Won { line: String, moves: String },
    Cell { line: String, value: String },
    Catalogue { text: String },
    Search { words: String },
    Entries { line: String },
}

/// Answers a request in JSON. The last event is `Done` or `Fault`.
pub fn answer(request: &[u8], page: Page) {
    host::begin(page);
    let request = serde_json::from_slice(request)
        .map_err(|error| bad_input!("that text cannot be read: {error}"));
    host::tell(match request.and_then(reply) {
        Ok(value) => Event::Done(value),
        Err(error) => Event::Fault(error.to_json()),
    });
}

fn reply(request: Request) -> Result<Value> {
    match request {
        Request::Grammar => Ok(reading::grammar()),
        Request::Read { line } => reading::read(&line),
        Request::Run { line } => run(&line).map(|()| Value::Null),
        Request::Why { line } => match why_none(&asked(&line)?.0, "list") {
            Err(error) if error.kind() == ErrorKind::OverLimit => Ok(NO_SIMPLE_REASON.into()),
            reason => Ok(reason?.into()),
        },
        Request::Graph { line } => Ok(graph::drawn(&asked(&line)?.0.board)),
        Request::Check { flag, value } => reading::check(&flag, &value).map(|()| Value::Null),
        Request::Locate { typed, text, at } => Ok(typed::locate(&typed, &text, at).into()),
        Request::Shapes { tile, turns } => typed::shapes(&tile, turns.as_deref()),
        Request::Drawings { line, skip, limit } => stored::drawings(&line, skip.parse()?, limit),
        Request::Random { below } => {
            let total = below.parse::<Natural>()?.0.max(1_u8.into());
            Ok(draw_index(&total, &mut seeded(fresh_seed())).to_string().into())
        }
        Request::Strokes { line, cells } => games::strokes(&asked(&line)?.0, &cells),
        Request::Pattern { line, cells } => stored::pattern(&line, &cells),
        Request::Pencil { line } => Ok(pencil::board(&asked(&line)?.0)),
        Request::Won { line, moves } => pencil::is_won(&asked(&line)?.0, &moves),
        Request::Board { line } => Ok(lattice::picture(&asked(&line)?.0).into()),
        Request::Cell { line, value } => {
            reading::check_cell(&asked(&line)?.0, &value).map(|()| Value::Null)
        }
        Request::Catalogue { text } => Ok(catalogue::LOADED.set(text).is_ok().into()),
        Request::Search { words } => Ok(listed(&catalogue::search(&words))),
        Request::Entries { line } => Ok(listed(&catalogue::entries_of(&asked(&line)?.0))),
        Request::Game { line, cells } => games::game(&asked(&line)?.0, &cells),
    }
}

/// Each as a line of JSON.
fn listed(entries: &[catalogue::Entry]) -> Value {
    entries.iter().map(catalogue::Entry::to_json).collect()
}

fn misused(error: clap::Error) -> Error {
    let text = error.to_string();
    match (error.kind(), error.source().and_then(|own| own.downcast_ref::<Error>())) {
        (Usage::DisplayHelp | Usage::DisplayVersion, _) => error!(Done, "{text}"),
        (_, Some(own)) => own.clone(),
        _ => {
            bad_input!(
                "{}",
                text.trim_start_matches("error: ")
                    .split("\n\nUsage:")
                    .next()
                    .unwrap_or_default()
                    .trim_end()
            )
        }
    }
}

/// Reads a command line, and makes its here-document the standard input.
fn parsed(line: &str) -> Result<(Cli, clap::ArgMatches)> {
    let (words, input) = line::split(line)?;
    host::set_input(input);
    let matches = reading::with_grammar(|grammar| {
        grammar.try_get_matches_from_mut(super::args::routed(words))
    });
    let matches = matches.map_err(misused)?;
    Ok((Cli::from_arg_matches(&matches).map_err(misused)?, matches))
}

fn asked(line: &str) -> Result<(Question, Options)> {
    let verb = parsed(line)?.0.verb;
    let ask = verb.ask().ok_or_else(|| bad_input!("this verb has no board"))?;
    let (question, options, _) = Asking::one(ask, "this view")?;
    Ok((question, options))
}

fn run(line: &str) -> Result<()> {
    let (cli, matches) = match parsed(line) {
        Err(help) if help.kind() == ErrorKind::Done => return host::stream(&help.problem()),
        parsed => parsed?,
    };
    let given = matches.subcommand().map(|(_, given)| given);
    let has = |flag: &&str| given.is_some_and(|given| given.ids().any(|id| id == flag));
    if let Some(flag) = ["checkpoint", "scheduler"].into_iter().find(has) {
        return Err(bad_input!(
            "`--{flag}` does not work in a browser",
            "leave it out, or run the command in a terminal"
        ));
    }
    if let Verb::Table(super::args::TableArgs { n: Some((first, Included(last))), .. }) = &cli.verb
    {
        host::check_lines(last.saturating_sub(if let Included(first) = first {
            *first
        } else {
            1
        }))?;
    }
    stored::forget();
    super::run(cli.verb, None)
}
