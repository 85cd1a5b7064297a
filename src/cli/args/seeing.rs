//! The arguments of the verbs that show solutions.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::{Ask, hidden};
use crate::io::Alphabet;
use crate::model::read_u64;
use crate::{Goal, Natural};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct DrawingArgs {
    /// Draw in plain text, without box-drawing lines
    #[arg(long, conflicts_with_all = ["json", "file"])]
    ascii: bool,
    /// Draw a sheet in FILE.svg or FILE.png instead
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
    #[arg(long, conflicts_with_all = ["json", "file", "limit"])]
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
    pub ask: Ask,
    /// Draw it in FILE.svg or FILE.png instead
    #[arg(long = "output", short = 'o', value_name = "FILE", help_heading = "Output")]
    pub file: Option<PathBuf>,
}
