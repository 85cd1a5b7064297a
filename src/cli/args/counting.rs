//! The arguments of the verbs whose answers are counts or formulas.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, Args};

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
        "board" => arg.help("A size with a side of N, 2N or 2N+1, such as 4xN").long_help(None),
        name if [
            "by",
            "legend",
            "format",
            "header",
            "encoding",
            "arcs",
            "undirected",
            "within",
            "except",
            "cost",
        ]
        .contains(&name)
            || idle.contains(&name) =>
        {
            hidden(arg)
        }
        _ => arg,
    }
}

#[derive(Args)]
#[command(mut_args(|arg| for_strips(arg, &[])))]
pub struct TableArgs {
    /// The values of n; with no upper end the table goes on [default: the first ten]
    #[arg(long, value_name = "RANGE", value_parser = range)]
    pub n: Option<Inclusive>,
    #[command(flatten)]
    pub count: CountArgs,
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
    /// Only fit a recurrence to the first terms, as a conjecture: for questions without a proof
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
