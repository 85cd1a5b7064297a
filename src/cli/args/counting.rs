//! The arguments of the verbs whose answers are counts or formulas.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, Args, ValueEnum};

use super::flags::FlagArgs;
use super::values::one_of;
use super::{Ask, Output, Resources, Saving, Sharing, hidden};
use crate::Style;
use crate::model::{Inclusive, range};

#[derive(Args)]
pub struct Counting {
    #[command(flatten)]
    pub ask: Ask,
    #[command(flatten)]
    pub flags: FlagArgs<true>,
}

#[derive(Args)]
pub struct CountArgs {
    #[command(flatten)]
    pub counting: Counting,
    #[command(flatten)]
    pub saving: Saving,
    #[command(flatten)]
    pub sharing: Sharing,
}

fn for_strips(arg: Arg, idle: &[&str]) -> Arg {
    match arg.get_id().as_str() {
        "board" => arg.help("A size with a side of N, 2N or 2N+1, such as 4xN or 2x3xN; or any board, with N in a flag such as --layers").long_help(None),
        name if ["by", "within", "except", "cost"].contains(&name) || idle.contains(&name) => hidden(arg),
        _ => arg,
    }
}

#[derive(Args)]
#[command(mut_args(|arg| for_strips(arg, &[])))]
pub struct TableArgs {
    /// The values of n, or on a size such as MxN those of M and of N; with no upper end the table goes on
    /// [default: the first ten terms]
    #[arg(long, value_name = "RANGE", value_parser = range)]
    pub n: Option<Inclusive>,
    /// A b-file reads MxN by antidiagonals, and an array prints it as a square
    #[arg(long, value_enum, default_value = "b-file")]
    pub style: TableStyle,
    #[command(flatten)]
    pub count: CountArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TableStyle {
    BFile,
    Array,
}

#[derive(Args)]
pub struct GuessArgs {
    /// A b-file or a file of terms parted by commas, - for standard input, or the terms themselves
    #[arg(long, value_name = "FILE", allow_hyphen_values = true, value_hint = clap::ValueHint::FilePath)]
    pub guess: OsString,
    /// The first n, as in 0.. [default: that of a b-file, or 1]
    #[arg(long, value_name = "FIRST..", value_parser = range)]
    pub n: Option<Inclusive>,
    /// Print it ready to paste
    #[arg(long, value_parser = one_of::<Style>(Style::NAMES), conflicts_with = "json")]
    pub style: Option<Style>,
    #[command(flatten)]
    pub output: Output,
}

#[cfg(not(target_family = "wasm"))]
#[derive(Args)]
#[command(mut_arg("engine", hidden))]
pub struct OeisArgs {
    /// A-numbers, or words to search for: of what is counted, of a question, proved, refuted, differs or extended;
    /// or terms parted by commas [default: every entry]
    pub words: Vec<String>,
    /// Count their terms and settle their claims again
    #[arg(long)]
    pub check: bool,
    /// Check only what takes an instant
    #[arg(long, requires = "check")]
    pub quick: bool,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub resources: Resources,
    #[command(flatten)]
    pub saving: Saving,
}

#[derive(Args)]
#[command(mut_args(|arg| for_strips(arg, &["mod", "passing"])))]
pub struct FormulaArgs {
    /// Prove or refute a recurrence, a closed form or a generating function, as the OEIS writes it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub claim: Option<String>,
    /// The first n, as in 3.. [default: the least at which the board exists]
    #[arg(long, value_name = "FIRST..", value_parser = range)]
    pub n: Option<Inclusive>,
    /// Print it ready to paste
    #[arg(long, value_parser = one_of::<Style>(Style::NAMES), conflicts_with_all = ["json", "states"])]
    pub style: Option<Style>,
    /// Also print the column states, and the transitions between them
    #[arg(long)]
    pub states: bool,
    /// Save the proof, for verify
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
    /// Only fit a recurrence to the first terms, as a conjecture: for questions without a proof.
    /// Without a family and a board, --guess FILE fits one to a b-file or to terms parted by commas
    #[arg(long, conflicts_with_all = ["states", "certificate", "claim"])]
    pub guess: bool,
    #[command(flatten)]
    pub counting: Counting,
}

#[derive(Args)]
pub struct VerifyArgs {
    /// The certificate, or - for standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub file: OsString,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub resources: Resources,
}
