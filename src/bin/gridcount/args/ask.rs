//! The arguments that all questions share.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use gridcount::{Board, Cell, Engine, Family, Legend, Options, Passing, Question};

use super::values::{Range, duration, edge, engines, no_length, one_of, range, threads};

#[derive(Args)]
pub struct Ask {
    /// What one solution is
    #[arg(value_parser = one_of::<Family>(Family::NAMES))]
    pub family: Family,
    /// ROWSxCOLS in cells, a file that holds a map, or - for standard input
    ///
    /// A map has a row a line: . open, # X * blocked, S start, E end, ! must be visited, ? may be
    /// skipped. Its cells touch, or are parted by spaces, tabs, commas or semicolons. For goishi, o is a
    /// stone and . is empty, and a puzz.link URL or a pzprv3 file is a board too.
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub board: OsString,
    /// What a map's symbols mean, such as '0=open,-1=blocked,1=start,2=end'
    ///
    /// The meanings are open, blocked, start, end, via and optional, and for goishi stone and empty.
    /// 'space=blocked' makes spaces holes.
    #[arg(long, allow_hyphen_values = true)]
    pub legend: Option<Legend>,
    #[command(flatten)]
    constraints: Constraints,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub resources: Resources,
}

#[derive(Args)]
#[command(next_help_heading = "Constraints")]
struct Constraints {
    /// One end of a path or tour, or the first dot or stone
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    from: Option<Cell>,
    /// The other end, or the last dot or stone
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
    /// Take solutions as one if a rotation or reflection maps one onto the other
    #[arg(long)]
    up_to_symmetry: bool,
    /// Let a move of goishi head opposite to the one before
    #[arg(long)]
    allow_reversal: bool,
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

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct Saving {
    /// Save the work in this folder, and go on from what is there
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub checkpoint: Option<PathBuf>,
    /// Save it this often, such as 30s or 10m [default: as often as 4% of the time allows, and at Ctrl-C]
    #[arg(long, value_name = "SECONDS", requires = "checkpoint", allow_negative_numbers = true, value_parser = duration)]
    checkpoint_every: Option<Duration>,
}

impl Saving {
    pub fn options(&self, options: Options) -> Options {
        let options = self.checkpoint.iter().fold(options, Options::checkpoint);
        self.checkpoint_every.into_iter().fold(options, Options::checkpoint_every)
    }
}

impl Ask {
    pub fn allows_reversal(&self) -> bool {
        self.constraints.allow_reversal
    }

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
        if given.directed {
            question = question.directed();
        }
        if given.allow_reversal {
            question = question.allow_reversal();
        }
        if given.up_to_symmetry {
            question = question.up_to_symmetry();
        }
        question
    }
}

impl Resources {
    pub fn options(&self) -> Options {
        let Resources { memory, threads, engine } = *self;
        let options = memory.into_iter().fold(Options::default(), Options::memory);
        engine.into_iter().fold(options, Options::engine).threads(threads.unwrap_or(0))
    }
}
