//! The arguments of the verbs that make and judge puzzles.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint};

use super::Ask;
use super::values::one_of;
use crate::Cell;
use crate::base::{Result, bad_input, refuse_if};
use crate::family::Rung;
use crate::goishi::{Method, Mirror, Recipe};
use crate::model::{Inclusive, range, read_u64};
use crate::puzzles::{self, Book, Grade, Move, Paper};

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
    /// Print the puzzles in FILE.pdf instead, or draw them in FILE.svg or FILE.png, with their answers after them all
    #[arg(long = "output", short = 'o', value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Draw the answers in a file of their own
    #[arg(long, value_name = "FILE", requires = "file")]
    pub answers: Option<PathBuf>,
    /// What heads each page of a PDF [default: the name of the genre]
    #[arg(long, value_name = "TEXT", requires = "file", allow_hyphen_values = true)]
    title: Option<String>,
    /// Its size of paper [default: a4]
    #[arg(long, requires = "file", ignore_case = true, value_parser = paper())]
    paper: Option<Paper>,
    /// Its puzzles on a page [default: as many as can be written in]
    #[arg(long, value_name = "K", requires = "file", allow_negative_numbers = true, value_parser = read_u64)]
    per_page: Option<u64>,
}

fn paper() -> impl TypedValueParser<Value = Paper> {
    PossibleValuesParser::new(Paper::NAMES).try_map(|name| name.to_lowercase().parse::<Paper>())
}

impl PuzzleOutput {
    /// Without puzzles.
    pub fn book(&self) -> Book {
        let book = self
            .title
            .iter()
            .fold(Book::default().paper(self.paper.unwrap_or_default()), Book::title);
        self.per_page
            .iter()
            .fold(book, |book, &own| book.per_page(own.try_into().unwrap_or(usize::MAX)))
    }

    pub fn has_book_flags(&self) -> bool {
        self.title.is_some() || self.paper.is_some() || self.per_page.is_some()
    }

    pub fn is_for_puzz_link(&self) -> bool {
        matches!(self.notation, Some(PuzzleFormat::Url | PuzzleFormat::Pzprv3))
    }
}

#[derive(Args)]
#[command(mut_args(|arg| super::for_puzzles(arg, &["up-to-symmetry"])))]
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
#[command(mut_args(|arg| super::for_puzzles(arg, &["wall", "moves", "wrap", "fill"])))]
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
    /// How hard: easy to expert, or for goishi the first rung that forces every move
    #[arg(long, value_parser = PossibleValuesParser::new(Grade::NAMES.iter().chain(Rung::NAMES)))]
    grade: Option<String>,
    /// Place the clues or the stones symmetrically [default: turn, or for goishi left-right]
    #[arg(long, value_name = "KIND", num_args = 0..=1, value_parser = one_of::<Mirror>(Mirror::NAMES))]
    symmetric: Option<Option<Mirror>>,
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
    pub fn recipe_of_stones(&self, seed: u64) -> Result<Recipe> {
        let recipe = Recipe::new(self.stones.unwrap_or(0).try_into().unwrap_or(usize::MAX), seed);
        let recipe = self.grade()?.into_iter().fold(recipe.count(self.count), Recipe::grade);
        let recipe = self.mirror(Mirror::LeftRight).into_iter().fold(recipe, Recipe::symmetric);
        Ok(self.method.into_iter().fold(recipe, Recipe::method))
    }

    pub fn recipe(&self, seed: u64) -> Result<puzzles::Recipe> {
        let recipe =
            self.grade()?.into_iter().fold(puzzles::Recipe::new(seed), puzzles::Recipe::grade);
        Ok(self.mirror(Mirror::Turn).into_iter().fold(recipe, puzzles::Recipe::symmetric))
    }

    fn grade<G: std::str::FromStr<Err = crate::Error>>(&self) -> Result<Option<G>> {
        self.grade
            .as_deref()
            .map(str::parse)
            .transpose()
            .map_err(|error: crate::Error| error.at_flag("grade"))
    }

    fn mirror(&self, usual: Mirror) -> Option<Mirror> {
        self.symmetric.map(|own| own.unwrap_or(usual))
    }

    /// A flag that is given, and is for goishi alone.
    pub fn flag_for_stones(&self) -> Option<&'static str> {
        let flags = [
            ("`--stones`", self.stones.is_some()),
            ("`--mask`", self.mask.is_some()),
            ("`--method`", self.method.is_some()),
        ];
        flags.into_iter().find(|flag| flag.1).map(|flag| flag.0)
    }
}

#[derive(Args)]
#[command(mut_args(|arg| super::for_puzzles(arg, &["from", "to", "wall", "use", "fill"])))]
pub struct HintArgs {
    /// All the moves so far: lines 0,0:0,1, crosses 0,0x1,0 and numbers 0,0=7, or for goishi picks '3,4 2,4 2,5'
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    moves_made: Option<String>,
    /// How far to look (goishi) [default: the first rung that keeps at most one pick]
    #[arg(long, value_parser = one_of::<Rung>(Rung::NAMES))]
    pub rung: Option<Rung>,
    #[command(flatten)]
    pub ask: Ask,
    #[command(flatten)]
    pub drawing: super::DrawingArgs,
}

#[derive(Args)]
#[command(mut_args(|arg| super::for_puzzles(arg, &["from", "to", "wall", "use", "fill"])))]
pub struct GradeArgs {
    #[command(flatten)]
    pub ask: Ask,
    #[command(flatten)]
    pub puzzle_output: PuzzleOutput,
}

impl HintArgs {
    pub fn picks(&self) -> Result<Vec<Cell>> {
        cells(self.moves_made.as_deref().unwrap_or_default())
            .map_err(|fault| bad_input!("{fault}").at_flag("moves-made"))
    }

    pub fn moves(&self) -> Result<Vec<Move>> {
        refuse_if!(
            self.rung.is_some(),
            "`--rung` means nothing for {} (it is for goishi)",
            "leave it out",
            self.ask.family
        );
        Move::read_all(self.moves_made.as_deref().unwrap_or_default())
            .map_err(|error| error.at_flag("moves-made"))
    }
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
