//! The arguments that all questions share.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::BoolishValueParser;

use super::values::{Range, duration, engines, no_length, one_of, range, sizes, threads, whole};
use crate::{
    Board, Decimal, Encoding, Engine, Family, Format, Legend, Moves, Options, Passing, Question,
    Wrap,
};

#[derive(Args)]
pub struct Ask {
    /// What one solution is
    #[arg(value_parser = one_of::<Family>(Family::NAMES))]
    pub family: Family,
    /// ROWSxCOLS in cells, a file that holds a map, a drawing or a graph, or - for standard input
    ///
    /// A map has a row a line: . open, # X * blocked, S start, E end, ! must be visited, ? may be
    /// skipped. Its cells touch, or are parted by spaces, tabs, commas or semicolons. In a numbered
    /// puzzle, numbers are clues. For goishi, o is a stone and . is empty. For goishi and numberlink,
    /// a puzz.link URL or a pzprv3 file is a board too.
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub board: OsString,
    /// What a map's symbols mean, such as '0=open,-1=blocked,1=start,2=end'
    ///
    /// The meanings are open, blocked, start, end, via and optional, and for goishi stone and empty.
    /// 'space=blocked' makes spaces holes.
    #[arg(long, allow_hyphen_values = true)]
    pub legend: Option<Legend>,
    /// How the file gives the board [default: found from its name and its content]
    #[arg(long, value_parser = one_of::<Format>(Format::NAMES))]
    pub format: Option<Format>,
    /// Whether the first line of an edge list is headings or a title [default: refused unless that is certain]
    #[arg(long, value_name = "YES|NO", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub header: Option<bool>,
    /// How the files spell their characters, such as windows-1252 or shift_jis [default: utf-8, or what a byte-order mark says]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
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
    from: Option<String>,
    /// The other end, or the last dot or stone
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    to: Option<String>,
    /// Remove a cell (repeatable)
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    block: Vec<String>,
    /// Remove an edge (repeatable)
    #[arg(long, value_name = "CELL:CELL", allow_hyphen_values = true)]
    wall: Vec<String>,
    /// A solution must hold this cell (repeatable)
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    via: Vec<String>,
    /// A solution must hold this edge (repeatable)
    #[arg(long = "use", value_name = "CELL:CELL", allow_hyphen_values = true)]
    used: Vec<String>,
    /// A tour, closed tour or loop cover may skip this cell (repeatable)
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    optional: Vec<String>,
    /// The size of a solution in cells, or dots
    #[arg(long, visible_alias = "dots", value_name = "RANGE", value_parser = range)]
    cells: Option<Range>,
    /// The size of a solution in edges, or strokes
    #[arg(long, value_name = "RANGE", value_parser = range)]
    steps: Option<Range>,
    #[arg(long, hide = true, value_name = "RANGE", value_parser = no_length)]
    length: Option<Range>,
    /// Which cells are a step apart [default: orthogonal]
    #[arg(long, value_parser = one_of::<Moves>(Moves::NAMES))]
    moves: Option<Moves>,
    /// Join the last row, or the last column, to the first
    #[arg(long, value_name = "SIDES", value_parser = one_of::<Wrap>(Wrap::NAMES))]
    wrap: Option<Wrap>,
    /// The pieces of a cut [default: 2]
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = whole)]
    parts: Option<u64>,
    /// The cells of each piece of a cut, or their weight
    #[arg(long, value_name = "RANGE", value_parser = sizes)]
    size: Option<[Option<Decimal>; 2]>,
    /// The pieces of a cut are all of one size
    #[arg(long)]
    equal: bool,
    /// For best, and for the sizes of a cut's pieces: a file with a matrix or with lines 'CELL W'
    /// and 'CELL:CELL W', an attribute or a column of the graph's own file, or steps
    #[arg(long, value_name = "FILE|NAME", value_hint = clap::ValueHint::FilePath)]
    weights: Option<OsString>,
    /// What a cell or an edge weighs that the weights leave out
    #[arg(long, value_name = "W", allow_hyphen_values = true)]
    default_weight: Option<Decimal>,
    /// A matching holds every open cell: a domino tiling
    #[arg(long)]
    perfect: bool,
    /// The paths of a numberlink use every open cell
    #[arg(long)]
    fill: bool,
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
    #[arg(long, value_name = "BYTES", value_parser = crate::internal::parse_bytes)]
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

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct Sharing {
    /// Count on the Dask cluster at this address (needs the Python package)
    #[arg(long, value_name = "ADDRESS")]
    pub scheduler: Option<String>,
    /// Whether to split the state among the workers [default: where that is quicker, or the only way]
    #[arg(long, value_name = "YES|NO", requires = "scheduler", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub split: Option<bool>,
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

    pub fn weights(&self) -> Option<&OsStr> {
        self.constraints.weights.as_deref()
    }

    /// The question but for its weights, which are in a file.
    pub fn question(&self, board: &Board) -> Result<Question, String> {
        let given = &self.constraints;
        let mut question = Question::new(self.family, board.clone());
        let cells: [(_, _, fn(_, _) -> _); _] = [
            ("from", given.from.as_slice(), Question::start),
            ("to", given.to.as_slice(), Question::end),
            ("block", &given.block, Question::block),
            ("via", &given.via, Question::via),
            ("optional", &given.optional, Question::optional),
        ];
        for (flag, texts, add) in cells {
            for text in texts {
                question =
                    add(question, board.cell(text).map_err(|error| format!("--{flag}: {error}"))?);
            }
        }
        let edges: [(_, _, fn(_, _, _) -> _); _] =
            [("wall", &given.wall, Question::wall), ("use", &given.used, Question::use_edge)];
        for (flag, texts, add) in edges {
            for text in texts {
                let (a, b) = board.edge(text).map_err(|error| format!("--{flag}: {error}"))?;
                question = add(question, a, b);
            }
        }
        question = given.cells.into_iter().fold(question, Question::cells);
        question = given.steps.into_iter().fold(question, Question::steps);
        question = given.passing.into_iter().fold(question, Question::passing);
        question = given.moves.into_iter().fold(question, Question::moves);
        question = given.wrap.into_iter().fold(question, Question::wrap);
        question = given.parts.into_iter().fold(question, Question::parts);
        question =
            given.size.into_iter().fold(question, |own, [min, max]| own.size_between(min, max));
        question = given.default_weight.into_iter().fold(question, Question::default_weight);
        let switches: [(_, fn(_) -> _); _] = [
            (given.directed, Question::directed),
            (given.allow_reversal, Question::allow_reversal),
            (given.up_to_symmetry, Question::up_to_symmetry),
            (given.equal, Question::equal),
            (given.perfect, Question::perfect),
            (given.fill, Question::fill),
        ];
        Ok(switches
            .into_iter()
            .filter(|switch| switch.0)
            .fold(question, |question, switch| switch.1(question)))
    }
}

impl Resources {
    pub fn options(&self) -> Options {
        let Resources { memory, threads, engine } = *self;
        let options = memory.into_iter().fold(Options::default(), Options::memory);
        engine.into_iter().fold(options, Options::engine).threads(threads.unwrap_or(0))
    }
}
