//! The arguments that all questions share.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{BoolishValueParser, PossibleValuesParser};

use super::flags::FlagArgs;
use super::values::{no_length, one_of};
use crate::base::Result;
use crate::{Board, Encoding, Engine, Family, Format, Legend, Options, Question};

#[derive(Args)]
pub struct Ask {
    /// What one solution is
    #[arg(value_parser = one_of::<Family>(Family::NAMES))]
    pub family: Family,
    /// ROWSxCOLS in cells, a box AxBxC, a file that holds a map, a drawing or a graph, or - for standard input
    ///
    /// A map has a row a line: . open, # X * blocked, S start, E end, ! must be visited, ? may be
    /// skipped. Its cells touch, or are parted by spaces, tabs, commas or semicolons. In a numbered
    /// puzzle, and where a rule names clue, numbers are clues. For goishi, o is a stone and . is empty. A Masyu has w and b. For those and
    /// numberlink, slitherlink and simple-loop, a puzz.link URL or a pzprv3 file is a board too.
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
    /// Read each edge of a graph's file as one-way [default: if the file says that it is directed]
    #[arg(long, conflicts_with = "undirected")]
    pub arcs: bool,
    /// Read each as two-way, whatever the file says
    #[arg(long)]
    pub undirected: bool,
    /// How the files spell their characters, such as windows-1252 or shift_jis [default: utf-8, or what a byte-order mark says]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
    #[command(flatten)]
    pub constraints: FlagArgs<false>,

    /// For best, --cost, and the sizes of a cut's pieces: a file with a matrix or with lines 'CELL W'
    /// and 'CELL:CELL W', an attribute or a column of the graph's own file, or steps
    #[arg(long, value_name = "FILE|NAME", help_heading = "Constraints", value_hint = clap::ValueHint::FilePath)]
    pub weights: Option<OsString>,
    /// Keep only the solutions in a set that save wrote (repeatable)
    #[arg(long, value_name = "FILE", help_heading = "Constraints", value_hint = clap::ValueHint::FilePath)]
    pub within: Vec<OsString>,
    /// Leave those out (repeatable)
    #[arg(long, value_name = "FILE", help_heading = "Constraints", value_hint = clap::ValueHint::FilePath)]
    pub except: Vec<OsString>,

    #[arg(long, hide = true, value_name = "RANGE", value_parser = no_length)]
    length: Option<String>,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub resources: Resources,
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
    #[arg(long, value_name = "BYTES")]
    memory: Option<String>,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// How to count
    #[arg(long, default_value = "auto", value_parser = PossibleValuesParser::new(["auto"].iter().chain(Engine::NAMES)))]
    engine: String,
}

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct Saving {
    /// Save the work in this folder, and go on from what is there
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub checkpoint: Option<PathBuf>,
    /// Save it this often, such as 30s or 10m [default: as often as 4% of the time allows, and at Ctrl-C]
    #[arg(long, value_name = "SECONDS", requires = "checkpoint", allow_negative_numbers = true, value_parser = crate::base::units::parse_duration)]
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
    /// The question but for its weights and its sets, which are in files.
    pub fn question(&self, board: &Board) -> Result<Question> {
        self.constraints.added_to(Question::new(self.family, board.clone()))
    }
}

impl Resources {
    pub fn options(&self) -> Result<Options> {
        let with = |options: Options, name, text: &Option<String>| {
            text.iter().try_fold(options, |options, text| options.with(name, text))
        };
        let options = with(Options::default(), "memory", &self.memory)?;
        with(options, "threads", &self.threads)?.with("engine", &self.engine)
    }
}
