//! The `gridcount` command: builds a question, and shows its answer.

mod args;
mod asking;
mod destination;
mod gallery;
mod input;
mod output;
#[cfg(target_family = "wasm")]
pub mod page;
mod picture;
mod puzzle_writer;
mod puzzles;
mod see;
pub mod show;
pub mod show_puzzles;
#[cfg(not(target_family = "wasm"))]
mod system;

use std::ffi::{OsStr, OsString};
use std::ops::Bound;
use std::path::Path;
use std::sync::Arc;

use args::{Cli, CountArgs, Output, Resources, Saving, Sharing, Verb};
use asking::Asking;
use clap::Parser;
use destination::{Destination, FileKind, inputs};
use host::Terminal;
use output::print;
#[cfg(target_family = "wasm")]
use page::host;
pub use picture::Picture;
#[cfg(not(target_family = "wasm"))]
use system as host;

use crate::base::{Error, ErrorKind, Result, bad_input};
use crate::io::MAX_CERTIFICATE_BYTES;
use crate::model::{Flag, Inclusive};
use crate::run::Cluster;
use crate::{Options, Style};

const INTERRUPTED: u8 = 130;
const DEFAULT_TERMS: usize = 10;
/// The longest line that the OEIS takes in a b-file.
const B_FILE_LINE: usize = 1000;

/// Gives the cluster whose scheduler has an address.
pub type Connect<'a> = &'a dyn Fn(&str) -> Result<Arc<dyn Cluster>>;

/// Runs a command line, and gives its exit status. Help, bad usage and Ctrl-C end the process.
pub fn main(words: impl IntoIterator<Item = OsString>, connect: Option<Connect>) -> u8 {
    let Err(error) = run(Cli::parse_from(words).verb, connect) else { return 0 };
    report(&error);
    match error.kind() {
        ErrorKind::Done => 0,
        ErrorKind::NoSolution | ErrorKind::Rejected => 1,
        ErrorKind::BadInput | ErrorKind::Cluster => 2,
        ErrorKind::OverBudget | ErrorKind::OverLimit => 3,
        ErrorKind::Cancelled => INTERRUPTED,
    }
}

/// An error without a problem needs no more words than the output has.
fn report(error: &Error) {
    match error.kind() {
        _ if error.problem().is_empty() => {}
        ErrorKind::Cancelled => host::say(&error.marked()),
        _ => host::say(&format!("error: {}", error.marked())),
    }
}

fn run(verb: Verb, connect: Option<Connect>) -> Result<()> {
    match verb {
        Verb::Count { counting, saving, sharing } => count(&counting, &saving, (&sharing, connect)),
        Verb::Estimate(counting) => {
            Asking::new(&counting.ask)?.each(true, |question, options, _| {
                let estimate = crate::estimate(&counting.flags.added_to(question)?, options)?;
                print(&show::estimate(&estimate, counting.ask.output.json))
            })
        }
        Verb::Table { n, counting, saving, sharing } => {
            table(&counting, n, &saving, (&sharing, connect))
        }
        Verb::Formula { style, guess: true, counting, .. } => {
            let (question, options, terminal) = Asking::one(&counting.ask, "formula")?;
            let question = counting.flags.added_to(question)?;
            let guess = terminal.watching(|| crate::guess(&question, &options))?;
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
        #[cfg(not(target_family = "wasm"))]
        Verb::Completions { shell } => {
            let mut script = Vec::new();
            let mut grammar = <Cli as clap::CommandFactory>::command();
            clap_complete::generate(shell, &mut grammar, "gridcount", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
    }
}

type Shared<'a> = (&'a Sharing, Option<Connect<'a>>);

/// Options that use the cluster, if one is named.
fn on_cluster((sharing, connect): Shared, options: Options) -> Result<Options> {
    let Some(address) = &sharing.scheduler else { return Ok(options) };
    let connect = connect.ok_or_else(|| {
        let way_out = "install it with pip install 'gridcount[dask]', and run python -m gridcount";
        bad_input!("`--scheduler` needs the command of the Python package", "{way_out}")
    })?;
    Ok(options.cluster(connect(address)?, sharing.split))
}

fn count(counting: &CountArgs, saving: &Saving, shared: Shared) -> Result<()> {
    let mut asking = Asking::new(&counting.ask)?
        .alone_for(saving.checkpoint.as_ref().map(|_| "`--checkpoint`"))?;
    asking.options = saving.options(on_cluster(shared, asking.options.clone())?);
    asking.each(counting.flags.has(Flag::By), |question, options, terminal| {
        let count = terminal
            .watching(|| crate::verbs::count(&counting.flags.added_to(question)?, options))?;
        terminal.notes(count.notes());
        print(&show::count(&count, counting.ask.output.json))
    })
}

fn table(
    counting: &CountArgs,
    n: Option<Inclusive>,
    saving: &Saving,
    shared: Shared,
) -> Result<()> {
    let (question, options, terminal) = Asking::one(&counting.ask, "table")?;
    let options = saving.options(on_cluster(shared, options)?);
    let range = n.unwrap_or((Bound::Unbounded, Bound::Unbounded));
    let table = crate::verbs::table(&counting.flags.added_to(question)?, range, &options)?;
    terminal.notes(table.notes());
    let mut terms = table.take(if n.is_some() { usize::MAX } else { DEFAULT_TERMS });
    let (as_json, mut begun, mut outcome) = (counting.ask.output.json, false, Ok(()));
    let mut is_b_file = !as_json;
    while let Some(term) = terminal.watching(|| terms.next()) {
        match term {
            Ok((n, count)) => {
                let line = show::term(n, &count, !begun, as_json);
                print(&line)?;
                if line.trim_end().len() > B_FILE_LINE && std::mem::take(&mut is_b_file) {
                    terminal.note(&format!(
                        "the line for n = {n} is past the {B_FILE_LINE} characters that the OEIS \
                         allows in a b-file; end one before it"
                    ));
                }
            }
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
    counting: &CountArgs,
    style: Option<Style>,
    states: bool,
    certificate: Option<&Path>,
) -> Result<()> {
    let checked = |path| Destination::new(path, FileKind::Certificate, &inputs(&counting.ask));
    let certificate = certificate.map(checked).transpose()?;
    let (question, options, terminal) = Asking::one(&counting.ask, "formula")?;
    let formula = terminal
        .watching(|| crate::verbs::formula(&counting.flags.added_to(question)?, &options))?;
    terminal.notes(formula.notes());
    let saved = certificate.map(|file| file.save(&formula.certificate())).transpose();
    let printed = print(&match style {
        Some(style) => formula.styled(style) + "\n",
        None => show::formula(&formula, states, counting.ask.output.json),
    });
    saved.and(printed)
}

fn verify(file: &OsStr, output: &Output, resources: &Resources) -> Result<()> {
    let terminal = Terminal::new(output.quiet);
    let way_out = "name a file that formula --certificate wrote";
    let (source, bytes) = input::read(file, MAX_CERTIFICATE_BYTES, way_out, &terminal)?;
    let options = terminal.watched(resources.options()?);
    match terminal.watching(|| crate::verbs::verify(bytes, &options)) {
        Ok(verified) => print(&show::verified(&verified, output.json)),
        Err(error) => {
            if output.json && error.kind() == crate::ErrorKind::Rejected {
                // The verdict must reach the exit status even if nobody reads this.
                let _ = print(&show::rejection(&error));
            }
            Err(error.at(source))
        }
    }
}
