//! The arguments of the verbs that show solutions.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::{Ask, hidden};
use crate::io::Alphabet;
use crate::model::read_u64;
use crate::{Decimal, Goal, Natural};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct DrawingArgs {
    /// Draw in plain text, without box-drawing lines
    #[arg(long, conflicts_with_all = ["json", "file"])]
    ascii: bool,
    /// Print a table instead, with a row for each cell or edge of each solution
    #[arg(long, conflicts_with_all = ["json", "file", "ascii"])]
    pub csv: bool,
    /// Draw a sheet in FILE.svg, FILE.png or FILE.pdf instead, or write that table in FILE.csv or FILE.json
    #[arg(long = "output", short = 'o', value_name = "FILE")]
    pub file: Option<PathBuf>,
}

impl DrawingArgs {
    pub fn alphabet(&self) -> Alphabet {
        if self.ascii { Alphabet::Ascii } else { Alphabet::Unicode }
    }
}

#[derive(Args)]
pub struct ListArgs {
    /// Begin at this place, from 0
    #[arg(long, value_name = "K", default_value = "0", allow_negative_numbers = true)]
    pub skip: Natural,
    /// Stop after so many
    #[arg(long, value_name = "L", allow_negative_numbers = true)]
    pub limit: Option<Natural>,
    /// Show one at a time, with keys to move about
    #[arg(long, conflicts_with_all = ["json", "csv", "file", "limit"])]
    pub browse: bool,
    #[command(flatten)]
    pub ask: Ask,
    #[command(flatten)]
    pub drawing: DrawingArgs,
}

#[derive(Args)]
pub struct RankArgs {
    /// Lines that list --json printed, or a drawn cut; - for standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub solution: OsString,
    #[command(flatten)]
    pub ask: Ask,
}

#[derive(Args)]
pub struct SampleArgs {
    /// How many to draw
    #[arg(long, value_name = "K", default_value = "1", allow_negative_numbers = true, value_parser = read_u64)]
    pub samples: u64,
    /// The same seed gives the same draws everywhere [default: a new one, which is noted]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = read_u64)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub ask: Ask,
    #[command(flatten)]
    pub drawing: DrawingArgs,
}

#[derive(Args)]
#[command(mut_arg("up-to-symmetry", hidden))]
pub struct SolveArgs {
    /// Stop after so long, such as 30, 0.5s or 10m, and say what is proved [default: 60 for numberlink and the loop puzzles]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = crate::base::units::parse_duration)]
    pub time: Option<std::time::Duration>,
    #[command(flatten)]
    pub ask: Ask,
    #[command(flatten)]
    pub drawing: DrawingArgs,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("goal").required(true))]
#[command(mut_arg("up-to-symmetry", hidden))]
pub struct BestArgs {
    /// Seek the least weight: of --weights, or else 1 for each step or severed edge
    #[arg(long, group = "goal")]
    min: bool,
    /// Seek the greatest weight
    #[arg(long, group = "goal")]
    max: bool,
    /// Show the K best, in order
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub limit: Option<Natural>,
    #[command(flatten)]
    pub ask: Ask,
    #[command(flatten)]
    pub drawing: DrawingArgs,
}

impl BestArgs {
    pub fn goal(&self) -> Goal {
        if self.max { Goal::Max } else { Goal::Min }
    }
}

#[derive(Args)]
#[command(mut_arg("up-to-symmetry", hidden))]
pub struct HeatmapArgs {
    #[command(flatten)]
    pub chances: ChanceArgs,
    #[command(flatten)]
    pub ask: Ask,
    /// Draw it in FILE.svg, FILE.png or FILE.pdf instead
    #[arg(long = "output", short = 'o', value_name = "FILE", help_heading = "Output")]
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub struct ChanceArgs {
    /// The chance that each edge, or each cell, is present: a number, a file like one of weights, or an attribute
    #[arg(long, value_name = "P|FILE|NAME", allow_negative_numbers = true, value_hint = ValueHint::FilePath)]
    pub p: Option<OsString>,
    /// The chance of those that the file or the attribute leaves out
    #[arg(long, value_name = "P", requires = "p", allow_negative_numbers = true)]
    pub default_p: Option<Decimal>,
}

#[derive(Args)]
#[command(mut_arg("up-to-symmetry", hidden))]
pub struct ProbabilityArgs {
    #[command(flatten)]
    pub chances: ChanceArgs,
    /// Print a fraction in lowest terms
    #[arg(long)]
    pub exact: bool,
    #[command(flatten)]
    pub ask: Ask,
}

#[derive(Args)]
pub struct SaveArgs {
    /// The file to write
    #[arg(long = "output", short = 'o', value_name = "FILE")]
    pub file: PathBuf,
    #[command(flatten)]
    pub ask: Ask,
}
