//! The command line, and how it becomes a question. Nothing here reads or prints.

use std::ffi::OsString;
use std::fmt::Debug;
use std::ops::Bound;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, Parser, Subcommand};
use gridcount::{
    Board, Cell, Engine, Family, Legend, Measure, Natural, Options, Passing, Question, Style,
};

const EXAMPLES: &str = "\
Examples:
  gridcount count paths 9x9 --from top-left --to bottom-right
  gridcount count tours 4x10 --from top-left --to bottom-left
  gridcount count cycles 6x6 --by cells
  gridcount count locks 3x3 --dots 4..9
  gridcount count tours floor.txt --legend '0=open,1=blocked,2=start,3=end'
  gridcount estimate closed-tours 22x22
  gridcount count tours 4x1e12 --from top-left --to bottom-left --mod 1e8
  gridcount table cycles 4xN --n 1..20
  gridcount formula tours 3xN --from 1,1 --to 1,-2 --certificate proof.json
  gridcount verify proof.json";

const NOTATION: &str = "\
CELL is ROW,COL from 0 at the top left, with negatives counting from the far end, or top-left, \
top-right, bottom-left, bottom-right or center. RANGE is inclusive: 4..9, 4.., ..9 or 7. Numbers \
may be written 1_000_000, 1e6, 10^6 or 1e9+7.

Exit status: 0 an answer, 1 a certificate rejected, 2 bad input, 3 past the memory budget or a \
limit, 130 interrupted.";

/// Counts paths, tours, cycles, cuts and lock patterns on a grid, exactly.
#[derive(Parser)]
#[command(name = "gridcount", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub verb: Verb,
}

#[derive(Subcommand)]
pub enum Verb {
    /// Print how many solutions there are
    #[command(after_help = help_for("count"))]
    Count(Counting),
    /// Print the engine, states, memory and time that count would need
    #[command(after_help = help_for("estimate"))]
    Estimate(Counting),
    /// Print a line 'n count' for each n, on a board such as 4xN or NxN: an OEIS b-file
    #[command(after_help = help_for("table"), mut_arg("by", hidden), mut_arg("legend", hidden), mut_arg("board", varying))]
    Table {
        /// The values of n; with no upper end the table goes on [default: the first ten]
        #[arg(long, value_name = "RANGE", value_parser = range)]
        n: Option<Range>,
        #[command(flatten)]
        counting: Counting,
    },
    /// Find and prove the recurrence of the counts on a strip such as 4xN
    #[command(after_help = help_for("formula"), mut_arg("by", hidden), mut_arg("modulus", hidden))]
    #[command(mut_arg("legend", hidden), mut_arg("passing", hidden), mut_arg("board", varying))]
    Formula {
        /// Print it ready to paste
        #[arg(long, value_parser = one_of::<Style>(Style::NAMES), conflicts_with_all = ["json", "states"])]
        style: Option<Style>,
        /// Also print the column states, and the transitions between them
        #[arg(long)]
        states: bool,
        /// Save the proof, for verify
        #[arg(long, value_name = "FILE")]
        certificate: Option<PathBuf>,
        #[command(flatten)]
        counting: Counting,
    },
    /// Check a certificate that formula saved
    #[command(after_help = help_for("verify"))]
    Verify {
        /// The certificate, or - for standard input
        #[arg(value_hint = clap::ValueHint::FilePath)]
        file: OsString,
        #[command(flatten)]
        output: Output,
        #[command(flatten)]
        resources: Resources,
    },
    /// Print a script that completes gridcount's arguments in a shell
    Completions { shell: clap_complete::Shell },
}

/// For a flag that a verb takes only to say why it means nothing there.
fn hidden(arg: Arg) -> Arg {
    arg.hide(true)
}

fn varying(board: Arg) -> Arg {
    board.help("A size with a side of N, 2N or 2N+1, such as 4xN").long_help(None)
}

fn help_for(verb: &str) -> String {
    let examples =
        EXAMPLES.lines().filter(|line| line.starts_with(&format!("  gridcount {verb} ")));
    format!("{NOTATION}\n\nExamples:\n{}", examples.collect::<Vec<_>>().join("\n"))
}

/// A question whose answer is counts.
#[derive(Args)]
pub struct Counting {
    #[command(flatten)]
    pub ask: Ask,
    /// Print a line 'size count' for each size that has a solution
    #[arg(long, value_name = "MEASURE", help_heading = "Output", value_parser = one_of::<Measure>(Measure::NAMES))]
    by: Option<Measure>,
    /// Print the remainder on division by M
    #[arg(long = "mod", value_name = "M", help_heading = "Output", allow_negative_numbers = true)]
    modulus: Option<Natural>,
}

impl Counting {
    pub fn question(&self, board: Board) -> Question {
        let question = self.by.into_iter().fold(self.ask.question(board), Question::by);
        self.modulus.iter().cloned().fold(question, Question::modulo)
    }
}

#[derive(Args)]
pub struct Ask {
    /// What one solution is
    #[arg(value_parser = one_of::<Family>(Family::NAMES))]
    family: Family,
    /// ROWSxCOLS in cells, a file that holds a map, or - for standard input
    ///
    /// A map has a row a line: . open, # X * blocked, S start, E end, ! must be visited, ? may be
    /// skipped. Its cells touch, or are parted by spaces, tabs, commas or semicolons.
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub board: OsString,
    /// What a map's symbols mean, such as '0=open,-1=blocked,1=start,2=end'
    ///
    /// The meanings are open, blocked, start, end, via and optional. 'space=blocked' makes spaces
    /// holes.
    #[arg(long, allow_hyphen_values = true)]
    pub legend: Option<Legend>,
    #[command(flatten)]
    constraints: Constraints,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub resources: Resources,
}

pub type Range = (Bound<u64>, Bound<u64>);

#[derive(Args)]
#[command(next_help_heading = "Constraints")]
struct Constraints {
    /// One end of a path or tour, or the first dot of a lock pattern
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    from: Option<Cell>,
    /// The other end, or the last dot
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    to: Option<Cell>,
    /// Remove a cell (repeatable)
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    block: Vec<Cell>,
    /// Remove an edge (repeatable)
    #[arg(long, value_name = "CELL:CELL", allow_hyphen_values = true, value_parser = edge)]
    wall: Vec<(Cell, Cell)>,
    /// A solution must hold this cell (repeatable)
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    via: Vec<Cell>,
    /// A solution must hold this edge (repeatable)
    #[arg(long = "use", value_name = "CELL:CELL", allow_hyphen_values = true, value_parser = edge)]
    used: Vec<(Cell, Cell)>,
    /// A tour or closed tour may skip this cell (repeatable)
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    optional: Vec<Cell>,
    /// The size of a solution in cells, or dots
    #[arg(long, visible_alias = "dots", value_name = "RANGE", value_parser = range)]
    cells: Option<Range>,
    /// The size of a solution in edges, or strokes
    #[arg(long, value_name = "RANGE", value_parser = range)]
    steps: Option<Range>,
    #[arg(long, hide = true, value_name = "RANGE", value_parser = no_length)]
    length: Option<Range>,
    /// Count a route once for each way round it
    #[arg(long)]
    directed: bool,
    /// Which strokes of a lock pattern pass over dots: all (exact, the default), or those along a
    /// row, a column or a 45° diagonal
    #[arg(long, value_name = "RULE", value_parser = one_of::<Passing>(Passing::NAMES))]
    passing: Option<Passing>,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print JSON, with every count as a decimal string
    #[arg(long)]
    pub json: bool,
    /// Show no progress and no notes
    #[arg(long, short)]
    pub quiet: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct Resources {
    /// The memory budget, such as 500M or 4G [default: most of what is free]
    #[arg(long, value_name = "BYTES", value_parser = gridcount::internal::parse_bytes)]
    memory: Option<u64>,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<usize>,
    /// How to count
    #[arg(long, default_value = "auto", value_parser = engines())]
    engine: std::option::Option<Engine>,
}

impl Ask {
    pub fn question(&self, board: Board) -> Question {
        let given = &self.constraints;
        let mut question = Question::new(self.family, board);
        question = given.from.into_iter().fold(question, Question::start);
        question = given.to.into_iter().fold(question, Question::end);
        question = given.block.iter().copied().fold(question, Question::block);
        question = given.via.iter().copied().fold(question, Question::via);
        question = given.optional.iter().copied().fold(question, Question::optional);
        question = given.wall.iter().fold(question, |question, &(a, b)| question.wall(a, b));
        question = given.used.iter().fold(question, |question, &(a, b)| question.use_edge(a, b));
        question = given.cells.into_iter().fold(question, Question::cells);
        question = given.steps.into_iter().fold(question, Question::steps);
        question = given.passing.into_iter().fold(question, Question::passing);

        if given.directed { question.directed() } else { question }
    }
}

impl Resources {
    pub fn options(&self) -> Options {
        let Resources { memory, threads, engine } = *self;
        let options = memory.into_iter().fold(Options::default(), Options::memory);
        engine.into_iter().fold(options, Options::engine).threads(threads.unwrap_or(0))
    }
}

/// Lists the names in help and completions, and suggests one for a typo.
fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = gridcount::Error> + Clone + Debug + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

fn engines() -> impl TypedValueParser<Value = Option<Engine>> {
    PossibleValuesParser::new(["auto"].iter().chain(Engine::NAMES)).map(|name| name.parse().ok())
}

fn edge(text: &str) -> Result<(Cell, Cell), String> {
    let (a, b) = text.split_once(':').ok_or("write an edge as CELL:CELL, such as 0,0:0,1")?;
    let cell = |text: &str| text.parse::<Cell>().map_err(|error| error.to_string());
    Ok((cell(a)?, cell(b)?))
}

fn small(text: &str) -> Option<u64> {
    text.parse::<Natural>().ok()?.to_u64()
}

fn range(text: &str) -> Result<Range, &'static str> {
    let bound = |text: &str| match text.trim() {
        "" => Some(Bound::Unbounded),
        // 4-9 is meant as a range, and must not be read as a subtraction.
        text if text.contains('-') => None,
        text => small(text).map(Bound::Included),
    };
    let (min, max) = text.split_once("..").unwrap_or((text, text));
    (bound(min).zip(bound(max)).filter(|&range| range != (Bound::Unbounded, Bound::Unbounded)))
        .ok_or("write an inclusive range of whole numbers below 2^64: 4..9, 4.., ..9 or 7")
}

fn no_length(_: &str) -> Result<Range, &'static str> {
    Err("a length could mean cells or edges; write --cells or --steps")
}

fn threads(text: &str) -> Result<usize, &'static str> {
    let threads = small(text).filter(|&threads| threads > 0);
    threads
        .map(|threads| threads.try_into().unwrap_or(usize::MAX))
        .ok_or("write a whole number, 1 or more")
}
