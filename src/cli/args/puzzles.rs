//! The arguments of the verbs that make and judge puzzles.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum, ValueHint};

use super::Ask;
use super::values::one_of;
use crate::Cell;
use crate::base::Result;
use crate::family::Rung;
use crate::goishi::{Method, Mirror, Recipe};
use crate::model::{Inclusive, range, read_u64};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum PuzzleFormat {
    Map,
    Url,
    Pzprv3,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct PuzzleOutput {
    /// How to write each puzzle [default: map]
    #[arg(long = "as", value_name = "FORM", conflicts_with_all = ["json", "file"])]
    pub notation: Option<PuzzleFormat>,
    /// Draw the puzzles in FILE.svg or FILE.png instead, with their answers below them all
    #[arg(long = "output", short = 'o', value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Draw the answers in a file of their own
    #[arg(long, value_name = "FILE", requires = "file")]
    pub answers: Option<PathBuf>,
}

impl PuzzleOutput {
    pub fn is_for_puzz_link(&self) -> bool {
        matches!(self.notation, Some(PuzzleFormat::Url | PuzzleFormat::Pzprv3))
    }
}

#[derive(Args)]
#[command(mut_args(|arg| super::for_goishi(arg, &["up-to-symmetry"])))]
pub struct CensusArgs {
    /// Print the puzzles instead
    #[arg(long)]
    pub list: bool,
    /// List only the puzzles with so many stones
    #[arg(long, value_name = "RANGE", requires = "list", value_parser = range)]
    pub stones: Option<Inclusive>,
    #[command(flatten)]
    pub ask: Ask,
    #[command(flatten)]
    pub puzzle_output: PuzzleOutput,
}

#[derive(Args)]
#[command(mut_args(|arg| super::for_goishi(arg, &["wall", "moves", "wrap"])))]
pub struct GenerateArgs {
    /// The stones of each puzzle (goishi)
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = read_u64, required_if_eq("family", "goishi"))]
    stones: Option<u64>,
    /// The same seed gives the same puzzles everywhere [default: a new one, which is noted]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = read_u64)]
    pub seed: Option<u64>,
    /// How many to make, all different
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true, value_parser = read_u64)]
    pub count: u64,
    /// The first rung that forces every move (goishi)
    #[arg(long, value_name = "RUNG", value_parser = one_of::<Rung>(Rung::NAMES))]
    grade: Option<Rung>,
    /// Make symmetric boards, each with its first stone given (goishi) [default: left-right]
    #[arg(long, value_name = "KIND", num_args = 0..=1, default_missing_value = "left-right")]
    #[arg(value_parser = one_of::<Mirror>(Mirror::NAMES))]
    symmetric: Option<Mirror>,
    /// A map of the board's size, whose stones are the cells that may have one (goishi)
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub mask: Option<OsString>,
    /// How to look for them: random draws layouts until one is a puzzle (goishi) [default: climb]
    #[arg(long, value_parser = one_of::<Method>(Method::NAMES))]
    method: Option<Method>,
    /// Give up after so long, such as 30, 0.5s, 10m or 2h
    #[arg(long, value_name = "SECONDS", default_value = "60", allow_negative_numbers = true, value_parser = crate::base::units::parse_duration)]
    pub time: Duration,
    #[command(flatten)]
    pub ask: Ask,
    #[command(flatten)]
    pub puzzle_output: PuzzleOutput,
}

impl GenerateArgs {
    pub fn recipe(&self, seed: u64) -> Recipe {
        let recipe = Recipe::new(self.stones.unwrap_or(0).try_into().unwrap_or(usize::MAX), seed);
        let recipe = self.grade.into_iter().fold(recipe.count(self.count), Recipe::grade);
        let recipe = self.symmetric.into_iter().fold(recipe, Recipe::symmetric);
        self.method.into_iter().fold(recipe, Recipe::method)
    }

    /// A flag that is given, and is for goishi alone.
    pub fn flag_for_stones(&self) -> Option<&'static str> {
        let flags = [
            ("`--stones`", self.stones.is_some()),
            ("`--grade`", self.grade.is_some()),
            ("`--symmetric`", self.symmetric.is_some()),
            ("`--mask`", self.mask.is_some()),
            ("`--method`", self.method.is_some()),
            ("`--as` url or pzprv3", self.puzzle_output.is_for_puzz_link()),
        ];
        flags.into_iter().find(|flag| flag.1).map(|flag| flag.0)
    }
}

#[derive(Args)]
#[command(mut_args(|arg| super::for_goishi(arg, &["from", "to"])))]
pub struct HintArgs {
    /// All the picks so far, as in '3,4 2,4 2,5' [default: none]
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true, value_parser = cells)]
    pub moves_made: Option<std::vec::Vec<Cell>>,
    /// How far to look [default: the first rung that keeps at most one pick]
    #[arg(long, value_parser = one_of::<Rung>(Rung::NAMES))]
    pub rung: Option<Rung>,
    #[command(flatten)]
    pub ask: Ask,
    #[command(flatten)]
    pub drawing: super::DrawingArgs,
}

#[derive(Args)]
#[command(mut_args(|arg| super::for_goishi(arg, &["from", "to"])))]
pub struct GradeArgs {
    #[command(flatten)]
    pub ask: Ask,
}

/// Any marks may part the numbers, so that picks can be pasted from JSON or from prose.
fn cells(text: &str) -> Result<Vec<Cell>, String> {
    let words = text.split(|c: char| c.is_whitespace() || ",;()[]".contains(c));
    let (mut words, mut cells) = (words.filter(|word| !word.is_empty()), Vec::new());
    while let Some(word) = words.next() {
        let pair = |_| format!("{word},{}", words.next().unwrap_or("")).parse();
        let cell: Result<Cell> = word.parse().or_else(pair);
        cells.push(cell.map_err(|error| format!("pick {}: {error}", cells.len() + 1))?);
    }
    Ok(cells)
}
