//! The `gridcount` command: builds a question, and shows its answer.

mod args;
mod browse;
mod failure;
mod gallery;
mod handout;
mod input;
mod output;
mod picture;
mod puzzles;
mod see;
mod show;
mod show_puzzles;
mod terminal;

use std::ffi::OsStr;
use std::ops::Bound;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use gridcount::internal::MAX_CERTIFICATE_BYTES;
use gridcount::{Board, Options, Style};

use args::{Ask, Cli, Counting, Output, Range, Resources, Saving, Verb};
use failure::Failure;
use output::print;
use terminal::Terminal;

const DEFAULT_TERMS: usize = 10;

fn main() -> ExitCode {
    match run(Cli::parse().verb) {
        Ok(()) | Err(Failure { status: 0, .. }) => ExitCode::SUCCESS,
        Err(Failure { status, message }) => {
            if status == failure::INTERRUPTED {
                terminal::say("interrupted; the same command goes on from the checkpoint");
            } else if !message.is_empty() {
                terminal::say(&format!("error: {message}"));
            }
            status.into()
        }
    }
}

fn run(verb: Verb) -> Result<(), Failure> {
    match verb {
        Verb::Count { counting, saving } => {
            let (board, options, terminal) = prepare(&counting.ask)?;
            let options = terminal.saving(&saving, options);
            let count =
                terminal.watching(|| gridcount::count(&counting.question(board), &options))?;
            terminal.notes(count.notes());
            print(&show::count(&count, counting.ask.output.json))
        }
        Verb::Estimate(counting) => {
            let (board, options, _) = prepare(&counting.ask)?;
            let estimate = gridcount::estimate(&counting.question(board), &options)?;
            print(&show::estimate(&estimate, counting.ask.output.json))
        }
        Verb::Table { n, counting, saving } => table(&counting, n, &saving),
        Verb::Formula { style, guess: true, counting, .. } => {
            let (board, options, terminal) = prepare(&counting.ask)?;
            let guess =
                terminal.watching(|| gridcount::guess(&counting.question(board), &options))?;
            print(&match style {
                Some(style) => guess.styled(style) + "\n",
                None => show::guess(&guess, counting.ask.output.json),
            })
        }
        Verb::Formula { style, states, certificate, counting, .. } => {
            formula(&counting, style, states, certificate.as_deref())
        }
        Verb::Verify { file, output, resources } => verify(&file, &output, &resources),
        Verb::List(listing) => see::list(&listing),
        Verb::Rank(ranking) => see::rank(&ranking),
        Verb::Sample(sampling) => see::sample(&sampling),
        Verb::Solve(solving) => see::solve(&solving),
        Verb::Best(optimising) => see::best(&optimising),
        Verb::Heatmap(mapping) => see::heatmap(&mapping),
        Verb::Census(surveying) => puzzles::census(&surveying),
        Verb::Generate(generating) => puzzles::generate(&generating),
        Verb::Hint(hinting) => puzzles::hint(&hinting),
        Verb::Grade(ask) => puzzles::grade(&ask),
        Verb::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridcount", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
    }
}

fn prepare(ask: &Ask) -> Result<(Board, Options, Terminal), Failure> {
    let terminal = Terminal::new(ask.output.quiet);
    let board = input::board(ask.family, &ask.board, ask.legend.as_ref(), &terminal)?;
    terminal.notes(board.notes());
    Ok((board, terminal.watched(ask.resources.options()), terminal))
}

fn table(counting: &Counting, n: Option<Range>, saving: &Saving) -> Result<(), Failure> {
    let (board, options, terminal) = prepare(&counting.ask)?;
    let options = terminal.saving(saving, options);
    let range = n.unwrap_or((Bound::Unbounded, Bound::Unbounded));
    let table = gridcount::table(&counting.question(board), range, &options)?;
    terminal.notes(table.notes());
    let mut terms = table.take(if n.is_some() { usize::MAX } else { DEFAULT_TERMS });
    let (as_json, mut begun, mut outcome) = (counting.ask.output.json, false, Ok(()));
    while let Some(term) = terminal.watching(|| terms.next()) {
        match term {
            Ok((n, count)) => print(&show::term(n, &count, !begun, as_json))?,
            Err(error) => outcome = Err(error.into()),
        }
        begun |= outcome.is_ok();
    }
    // The terms before a failure are still good, so they are left as whole JSON.
    if as_json && begun {
        print(show::TABLE_END)?;
    }
    outcome
}

fn formula(
    counting: &Counting,
    style: Option<Style>,
    states: bool,
    certificate: Option<&Path>,
) -> Result<(), Failure> {
    let (board, options, terminal) = prepare(&counting.ask)?;
    certificate.map(output::check_folder).transpose()?;
    let formula = terminal.watching(|| gridcount::formula(&counting.question(board), &options))?;
    terminal.notes(formula.notes());
    let saved = certificate.map(|path| output::save(path, formula.certificate())).transpose();
    let printed = print(&match style {
        Some(style) => formula.styled(style) + "\n",
        None => show::formula(&formula, states, counting.ask.output.json),
    });
    saved.and(printed)
}

fn verify(file: &OsStr, output: &Output, resources: &Resources) -> Result<(), Failure> {
    let terminal = Terminal::new(output.quiet);
    let way_out = "name a file that formula --certificate wrote";
    let (source, bytes) = input::read(file, MAX_CERTIFICATE_BYTES, way_out, &terminal)?;
    let options = terminal.watched(resources.options());
    match terminal.watching(|| gridcount::verify(bytes, &options)) {
        Ok(verified) => print(&show::verified(&verified, output.json)),
        Err(error) => {
            if output.json && error.kind() == gridcount::ErrorKind::Rejected {
                // The verdict must reach the exit status even if nobody reads this.
                let _ = print(&show::rejection(&error));
            }
            Err(Failure::from(error).within(&source))
        }
    }
}
