//! The `gridcount` command: builds a question, and shows its answer.

mod args;
mod asking;
mod destination;
mod gallery;
mod input;
#[cfg(not(target_family = "wasm"))]
mod oeis;
#[cfg(target_family = "wasm")]
pub mod page;
mod picture;
mod puzzle_writer;
mod puzzles;
mod see;
pub mod show;
pub mod show_puzzles;
mod solve;
#[cfg(not(target_family = "wasm"))]
mod system;
mod table;
mod table_file;

use std::ffi::OsString;
use std::ops::Bound;
use std::path::Path;
use std::sync::Arc;

use args::{
    Cli, CountArgs, Counting, FormulaArgs, GuessArgs, ProbabilityArgs, SaveArgs, Verb, VerifyArgs,
};
use asking::Asking;
use clap::Parser;
use destination::{FileKind, inputs};
use host::Terminal;
#[cfg(target_family = "wasm")]
use page::host;
pub use picture::Picture;
#[cfg(not(target_family = "wasm"))]
use system as host;
pub use table_file::save_table;

use crate::base::{Error, ErrorKind, Place, Result, bad_input};
use crate::io::{MAX_CERTIFICATE_BYTES, MAX_FILE_BYTES};
use crate::model::Flag;
use crate::run::Cluster;
use crate::{Claim, Options, Precision, Set, Verdict};

const INTERRUPTED: u8 = 130;

/// Gives the cluster whose scheduler has an address.
pub type Connect<'a> = &'a dyn Fn(&str) -> Result<Arc<dyn Cluster>>;

/// Runs a command line, and gives its exit status. Help, bad usage and Ctrl-C end the process.
pub fn main(words: impl IntoIterator<Item = OsString>, connect: Option<Connect>) -> u8 {
    let Err(error) = run(Cli::parse_from(args::routed(words)).verb, connect) else { return 0 };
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

/// Prints a whole answer. If it cannot be written, it is kept in the message.
fn print(answer: &str) -> Result<()> {
    host::stream(answer).map_err(|error| match error.kind() {
        ErrorKind::Done => error,
        _ => error.advise(format!("the answer was\n{}", answer.trim_end())),
    })
}

fn run(verb: Verb, connect: Option<Connect>) -> Result<()> {
    match verb {
        Verb::Count(asked) => count(&asked, connect),
        Verb::Estimate(Counting { ask, flags }) => {
            Asking::new(&ask)?.each(true, |question, options, _| {
                let estimate = crate::estimate(&flags.added_to(question)?, options)?;
                print(&show::estimate(&estimate, ask.output.json))
            })
        }
        Verb::Table(asked) => table::table(&asked, connect),
        Verb::GuessTerms(asked) => guess_terms(&asked),
        #[cfg(not(target_family = "wasm"))]
        Verb::Oeis(asked) => oeis::oeis(&asked),
        Verb::Formula(asked) => formula(&asked),
        Verb::Verify(asked) => verify(&asked),
        Verb::List(listing) => see::list(&listing),
        Verb::Rank(ranking) => see::rank(&ranking),
        Verb::Sample(sampling) => see::sample(&sampling),
        Verb::Solve(solving) => solve::solve(&solving),
        Verb::Best(optimising) => see::best(&optimising),
        Verb::Heatmap(mapping) => see::heatmap(&mapping),
        Verb::Probability(asked) => probability(&asked),
        Verb::Save(asked) => save(&asked),
        Verb::Census(surveying) => puzzles::census(&surveying),
        Verb::Generate(generating) => puzzles::generate(&generating),
        Verb::Hint(hinting) => puzzles::hint(&hinting),
        Verb::Grade(grading) => puzzles::grade(&grading),
        #[cfg(not(target_family = "wasm"))]
        Verb::Completions { shell } => {
            let mut script = Vec::new();
            let mut grammar = <Cli as clap::CommandFactory>::command();
            clap_complete::generate(shell, &mut grammar, "gridcount", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
    }
}

/// Options that use the checkpoint and the cluster, if they are named.
fn resourced(asked: &CountArgs, options: Options, connect: Option<Connect>) -> Result<Options> {
    let (sharing, options) = (&asked.sharing, asked.saving.options(options));
    let Some(address) = &sharing.scheduler else { return Ok(options) };
    let connect = connect.ok_or_else(|| {
        let way_out = "install it with pip install 'gridcount[dask]', and run python -m gridcount";
        bad_input!("`--scheduler` needs the command of the Python package", "{way_out}")
    })?;
    Ok(options.cluster(connect(address)?, sharing.split))
}

fn count(asked: &CountArgs, connect: Option<Connect>) -> Result<()> {
    let CountArgs { counting: Counting { ask, flags }, saving, .. } = asked;
    let taker = saving.checkpoint.as_ref().map(|_| "`--checkpoint`");
    let mut asking = Asking::new(ask)?.alone_for(taker)?;
    asking.options = resourced(asked, asking.options.clone(), connect)?;
    asking.each(flags.has(Flag::By), |question, options, terminal| {
        let count = terminal.watching(|| crate::count(&flags.added_to(question)?, options))?;
        terminal.notes(count.notes());
        print(&show::count(&count, ask.output.json))
    })
}

/// A list that stands in the place of a file's name is read as it is.
fn guess_terms(GuessArgs { guess, n, style, output }: &GuessArgs) -> Result<()> {
    let terminal = Terminal::new(output.quiet);
    let is_list = |text: &&str| text.contains(',') && !text.contains(char::is_alphabetic);
    let (source, text) = match guess.to_str().filter(is_list) {
        Some(list) => (Place::Flag("guess", None), list.into()),
        None => input::read(
            guess,
            MAX_FILE_BYTES,
            "give a b-file, or terms parted by commas",
            &terminal,
        )?,
    };
    let first = match n {
        Some((Bound::Included(first), Bound::Unbounded)) => Some(*first),
        Some(_) => {
            return Err(bad_input!(
                "a formula has a first n, and no last",
                "write a range such as 1.."
            )
            .at_flag("n"));
        }
        None => None,
    };
    let options = terminal.watched(Options::default());
    let guess = terminal.watching(|| crate::guess_terms(text, first, &options));
    print(&show::guess(&guess.map_err(|error| error.at(source))?, *style, output.json))
}

fn formula(asked: &FormulaArgs) -> Result<()> {
    let FormulaArgs { claim, n, style, states, certificate, guess, counting } = asked;
    let (Counting { ask, flags }, range) =
        (counting, n.unwrap_or((Bound::Unbounded, Bound::Unbounded)));
    let claim = claim.as_deref().map(str::parse::<Claim>).transpose()?;
    let (certificate, kind) = (certificate.as_deref(), FileKind::Certificate);
    certificate.map_or(Ok(()), |path| host::check(path, kind, &inputs(ask)))?;
    let (question, options, terminal) = Asking::one(ask, "formula")?;
    let (question, json) = (flags.added_to(question)?, ask.output.json);
    if *guess {
        let guess = terminal.watching(|| crate::guess_over(&question, range, &options))?;
        return print(&show::guess(&guess, *style, json));
    }
    let mut formula = terminal.watching(|| crate::formula_over(&question, range, &options))?;
    if let Some(claim) = claim {
        formula = terminal.watching(|| formula.with_claim(claim, &options))?;
    }
    terminal.notes(formula.notes());
    let saved = certificate
        .map(|path| host::save(path, kind, formula.certificate().as_bytes()))
        .transpose();
    let styled = style.map(|style| formula.styled(style) + "\n");
    let printed = print(&styled.unwrap_or_else(|| show::formula(&formula, *states, json)));
    // Text to paste has no place for the verdict.
    let untold =
        formula.verdict().filter(|_| style.is_some()).map(|own| format!("the claim is {own}"));
    if let Some(Verdict::Refuted { .. }) = formula.verdict() {
        // The verdict must reach the exit status even if nobody reads the answer.
        let printed = printed
            .or_else(|error| if error.kind() == ErrorKind::Done { Ok(()) } else { Err(error) });
        return saved
            .and(printed)
            .and(Err(Error::new(ErrorKind::Rejected, untold.unwrap_or_default())));
    }
    terminal.notes(untold.as_slice());
    saved.and(printed)
}

fn probability(ProbabilityArgs { chances, exact, ask }: &ProbabilityArgs) -> Result<()> {
    let precision = if *exact { Precision::Exact } else { Precision::Rounded };
    Asking::new(ask)?.with_chances(chances)?.each(false, |question, options, terminal| {
        let chance = terminal.watching(|| crate::probability(&question, precision, options))?;
        terminal.notes(chance.notes());
        print(&(if ask.output.json { chance.to_json() } else { chance.to_string() } + "\n"))
    })
}

/// It writes over nothing but a saved set.
pub fn save_set(path: &Path, set: &Set) -> Result<()> {
    host::save(path, FileKind::Set, &set.to_bytes())
}

fn save(SaveArgs { file, ask }: &SaveArgs) -> Result<()> {
    input::refuse_sets_on_a_page()?;
    host::check(file, FileKind::Set, &inputs(ask))?;
    let (question, options, terminal) = Asking::one(ask, "save")?;
    let set = terminal.watching(|| crate::set(&question, &options))?;
    terminal.notes(set.board().notes());
    save_set(file, &set)?;
    print(&show::saved(&set, ask.output.json))
}

fn verify(VerifyArgs { file, output, resources }: &VerifyArgs) -> Result<()> {
    let terminal = Terminal::new(output.quiet);
    let way_out = "name a file that formula --certificate wrote";
    let (source, bytes) = input::read(file, MAX_CERTIFICATE_BYTES, way_out, &terminal)?;
    let options = terminal.watched(resources.options()?);
    match terminal.watching(|| crate::verify(bytes, &options)) {
        Ok(verified) => print(&show::verified(&verified, output.json)),
        Err(error) => {
            if output.json && error.kind() == ErrorKind::Rejected {
                // The verdict must reach the exit status even if nobody reads this.
                let _ = print(&show::rejection(&error));
            }
            Err(error.at(source))
        }
    }
}
