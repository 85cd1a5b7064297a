//! The command line, and how it becomes a question. Nothing here reads or prints.

mod ask;
mod counting;
mod flags;
mod puzzles;
mod seeing;
mod values;

use std::ffi::OsString;

pub use ask::{Ask, Output, Resources, Saving, Sharing};
use clap::{Arg, Parser, Subcommand};
#[cfg(not(target_family = "wasm"))]
pub use counting::OeisArgs;
pub use counting::{
    CountArgs, Counting, FormulaArgs, GuessArgs, TableArgs, TableStyle, VerifyArgs,
};
pub use puzzles::{CensusArgs, GenerateArgs, GradeArgs, HintArgs, PuzzleFormat, PuzzleOutput};
pub use seeing::{
    BestArgs, ChanceArgs, DrawingArgs, HeatmapArgs, ListArgs, ProbabilityArgs, RankArgs,
    SampleArgs, SaveArgs, SolveArgs,
};

const EXAMPLES: &str = "\
Examples:
  gridcount count paths 9x9 --from top-left --to bottom-right
  gridcount count tours 4x10 --from top-left --to bottom-left
  gridcount count cycles 6x6 --by cells
  gridcount count locks 3x3 --dots 4..9
  gridcount count tours floor.txt --legend '0=open,1=blocked,2=start,3=end'
  gridcount count closed-tours 6x6 --moves knight
  gridcount count cycles 8x15 --moves honeycomb
  gridcount count matchings 3x3x1e10000 --perfect --mod 100000007
  gridcount count cuts 6x6 --parts 6 --equal
  gridcount count arrays 8x8 --rule 'x == 0 or sum(neighbours) == 0'
  gridcount count tilings 6x10 --tile pentominoes --each-once
  gridcount count closed-tours 8x8 --by 'total(up != down)'
  gridcount count paths roads.txt --format edges --from Leeds --to York
  gridcount count closed-tours 24x24 --memory 8G --checkpoint saved
  gridcount count cycles 24x24 --scheduler tcp://10.0.0.1:8786
  gridcount estimate closed-tours 22x22
  gridcount count tours 4x1e12 --from top-left --to bottom-left --mod 1e8
  gridcount table cycles 4xN --n 1..20
  gridcount table closed-tours NxN --moves triangular --where 'c <= r' --n 2..10
  gridcount table cuts NxN --parts N --equal --n 2..6
  gridcount table paths MxN --n 1..6 --style array
  gridcount formula trees pentagon.txt --layers N
  gridcount formula --guess b006253.txt
  gridcount formula tours 3xN --from 1,1 --to 1,-2 --certificate proof.json
  gridcount formula tilings 2xN --tile dominoes --claim 'a(n) = a(n-1) + a(n-2)'
  gridcount formula goishi 2xN --guess
  gridcount verify proof.json
  gridcount oeis A003763
  gridcount oeis king cycles
  gridcount oeis --check --checkpoint saved
  gridcount list cuts 3x4 --up-to-symmetry --output cuts.svg
  gridcount list tours 3x11 --from 1,1 --to 1,-2 --browse
  gridcount list locks 4x4 --skip 1e12 --limit 1 --json > pattern.json
  gridcount rank locks 4x4 --solution pattern.json
  gridcount sample closed-tours 10x10 --samples 3 --seed 1
  gridcount sample cuts counties.json --parts 3 --weights TOTPOP --tolerance 1% --samples 100 --csv
  gridcount solve tours 31x31 --from center
  gridcount solve numbrix puzzle.txt
  gridcount solve numberlink large.txt --time 10m
  gridcount solve slitherlink 'https://puzz.link/p?slither/4/4/dgdh2c71'
  gridcount best paths 5x5 --from 0,0 --to 4,4 --max --weights prizes.csv
  gridcount best paths roads.csv --from Leeds --to York --weights km --min --limit 10
  gridcount heatmap paths 9x9 --from 0,0 --to 8,8 --output heat.png
  gridcount probability subgraphs net.graphml --connect Lisbon --connect Helsinki --p 0.99
  gridcount probability subgraphs 8x8 --connected --p 0.9 --exact
  gridcount save paths 9x9 --from 0,0 --to 8,8 --via 1,7 --output some.set
  gridcount count paths 9x9 --from 0,0 --to 8,8 --except some.set
  gridcount solve goishi 'https://puzz.link/p?goishi/9/5/svtifilku'
  gridcount census goishi 4x5
  gridcount census goishi 3x4 --list --up-to-symmetry
  gridcount generate goishi 8x8 --stones 22 --count 6 --grade probe --output sheet.svg
  gridcount generate zip 7x7 --seed 1
  gridcount generate masyu 10x10 --count 12 --grade medium --symmetric --output book.pdf
  gridcount hint slitherlink puzzle.txt --moves-made '0,0:0,1:1,1 2,2x2,3'
  gridcount grade masyu puzzles.txt --output book.pdf --paper letter --title 'Week 1'
  gridcount hint goishi board.txt --moves-made '3,4 2,4 2,5'
  gridcount grade goishi board.txt";

const NOTATION: &str = "\
CELL is ROW,COL from 0 at the top left, with negatives counting from the far end, or top-left, \
top-right, bottom-left, bottom-right or center; in a box, A,B,C; on a graph, the name of a vertex; with --layers, any of those and @LAYER. RANGE is inclusive: 4..9, 4.., ..9 or 7. Numbers \
may be written 1_000_000, 1e6, 10^6 or 1e9+7.

Exit status: 0 an answer, 1 no solution to show, a certificate rejected or a claim refuted, 2 bad input or a \
failed cluster, 3 past the \
memory budget or a limit, 130 interrupted.";

/// Counts, lists and draws arrays, tilings, paths, tours, cycles, cuts, trees, lock patterns and the answers of puzzles, on a grid or a graph, exactly.
#[derive(Parser)]
#[command(name = "gridcount", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(mut_subcommands(with_examples))]
pub struct Cli {
    #[command(subcommand)]
    pub verb: Verb,
}

// A verb's arguments are built only once it is chosen. A doc comment on them would replace its own.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Print how many solutions there are
    Count(CountArgs),
    /// Print the engine, states, memory and time that count would need
    Estimate(Counting),
    /// Print a line 'n count' for each n, on a board such as 4xN or NxN: an OEIS b-file
    Table(TableArgs),
    /// Find and prove the recurrence of the counts on a strip such as 4xN
    Formula(FormulaArgs),
    #[command(hide = true, override_usage = "gridcount formula --guess <FILE> [OPTIONS]")]
    GuessTerms(GuessArgs),
    /// Check a certificate that formula saved
    Verify(VerifyArgs),
    /// Show, search or check the catalogue of OEIS entries that gridcount reproduces
    #[cfg(not(target_family = "wasm"))]
    Oeis(OeisArgs),
    /// Draw every solution, in a fixed order
    List(ListArgs),
    /// Print the place of a solution in that order, from 0
    Rank(RankArgs),
    /// Draw solutions at random, each exactly as likely as any other
    Sample(SampleArgs),
    /// Draw a solution and say whether it is the only one, or say why there is none
    Solve(SolveArgs),
    /// Draw a lightest or a heaviest solution, with its weight and the number that tie
    Best(BestArgs),
    /// Print how many solutions use each cell and each edge
    Heatmap(HeatmapArgs),
    /// Print the chance that a random set of edges is a solution, such as a network's reliability
    Probability(ProbabilityArgs),
    /// Save the solutions as a set, for --within and --except
    Save(SaveArgs),
    /// Count the layouts of a grid that can be cleared, and those that are puzzles (goishi)
    Census(CensusArgs),
    /// Make puzzles, each proved to have one answer
    Generate(GenerateArgs),
    /// Give a puzzle's next deduction with its reason, or say where a game went wrong
    Hint(HintArgs),
    /// Print how hard a puzzle is, or write it in another form
    Grade(GradeArgs),
    /// Print a script that completes gridcount's arguments in a shell
    #[cfg(not(target_family = "wasm"))]
    Completions { shell: clap_complete::Shell },
}

/// `formula --guess` without a family has a grammar of its own.
pub fn routed(words: impl IntoIterator<Item = impl Into<OsString>>) -> Vec<OsString> {
    let mut words = Vec::from_iter(words.into_iter().map(Into::into));
    let has =
        |is_it: &dyn Fn(&str) -> bool| words.iter().filter_map(|word| word.to_str()).any(is_it);
    if words.get(1).is_some_and(|verb| verb == "formula")
        && has(&|word| word.split('=').next() == Some("--guess"))
        && !has(&|word| {
            word.parse::<crate::Family>().is_ok() || crate::model::looks_like_size(word)
        })
    {
        words[1] = "guess-terms".into();
    }
    words
}

/// For a flag that a verb takes only to say why it means nothing there.
fn hidden(arg: Arg) -> Arg {
    arg.hide(true)
}

/// Hides the flags that mean nothing for a verb on puzzles, but for those that it `takes`.
fn for_puzzles(arg: Arg, takes: &[&str]) -> Arg {
    const BOARD: &str = "ROWSxCOLS, a puzz.link URL, or a file (- for standard input): pzprv3, or \
                         a map with the clues, or with o for a stone";
    let name = arg.get_id().as_str();
    let is_constraint = arg.get_help_heading() == Some("Constraints");
    let is_idle =
        is_constraint && !["block", "allow-reversal"].contains(&name) && !takes.contains(&name);
    match name {
        "board" => arg.help(BOARD).long_help(None),
        _ if is_idle || ["engine", "format", "header", "arcs", "undirected"].contains(&name) => {
            hidden(arg)
        }
        _ => arg,
    }
}

fn with_examples(verb: clap::Command) -> clap::Command {
    let start = format!("  gridcount {} ", verb.get_name());
    let own: Vec<_> = EXAMPLES.lines().filter(|line| line.starts_with(&start)).collect();
    let help = format!("{NOTATION}\n\nExamples:\n{}", own.join("\n"));
    if own.is_empty() { verb } else { verb.after_help(help) }
}

impl Verb {
    /// Its question, if it has one.
    #[cfg(target_family = "wasm")]
    pub fn ask(&self) -> Option<&Ask> {
        match self {
            Verb::Count(CountArgs { counting, .. })
            | Verb::Estimate(counting)
            | Verb::Table(TableArgs { count: CountArgs { counting, .. }, .. })
            | Verb::Formula(FormulaArgs { counting, .. }) => Some(&counting.ask),
            Verb::List(ListArgs { ask, .. })
            | Verb::Rank(RankArgs { ask, .. })
            | Verb::Sample(SampleArgs { ask, .. })
            | Verb::Solve(SolveArgs { ask, .. })
            | Verb::Best(BestArgs { ask, .. })
            | Verb::Heatmap(HeatmapArgs { ask, .. })
            | Verb::Probability(ProbabilityArgs { ask, .. })
            | Verb::Save(SaveArgs { ask, .. })
            | Verb::Census(CensusArgs { ask, .. })
            | Verb::Generate(GenerateArgs { ask, .. })
            | Verb::Hint(HintArgs { ask, .. })
            | Verb::Grade(GradeArgs { ask, .. }) => Some(ask),
            Verb::Verify(_) | Verb::GuessTerms(_) => None,
        }
    }
}
