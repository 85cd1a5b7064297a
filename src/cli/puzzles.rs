//! The verbs that make and judge puzzles.

use std::ops::Bound::Unbounded;

use super::args::{Ask, CensusArgs, GenerateArgs, GradeArgs, HintArgs, PuzzleOutput};
use super::asking::Asking;
use super::gallery::Gallery;
use super::host::Terminal;
use super::puzzle_writer::{Printable, PuzzleWriter};
use super::see::noted_seed;
use super::{input, print, show_puzzles as show};
use crate::base::{Result, bad_input, error, over_limit, refuse_if, units};
use crate::model::Flag;
use crate::puzzle::{goishi, pencil};
use crate::{Board, ErrorKind, Family};

pub fn census(CensusArgs { list, stones, ask, puzzle_output }: &CensusArgs) -> Result<()> {
    refuse_if!(
        !list && !matches!(puzzle_output, PuzzleOutput { notation: None, file: None, .. }),
        "`--as` and `--output` are for the puzzles",
        "add `--list`, or leave them out"
    );
    let mut writer = PuzzleWriter::new(puzzle_output, ask, None)?;
    let (question, options, terminal) = Asking::one(ask, "census")?;
    if !list {
        let census = terminal.watching(|| goishi::census(&question, &options))?;
        return print(&show::census(&census, ask.output.json));
    }
    let stones = stones.unwrap_or((Unbounded, Unbounded));
    let mut puzzles = terminal.watching(|| goishi::puzzles(&question, stones, &options))?;
    let all = puzzles.len() as u64;
    if all == 0 {
        return Err(error!(NoSolution, "the census finds no such puzzle"));
    }
    note_the_rules(ask, puzzle_output, &terminal);
    puzzles.try_for_each(|puzzle| writer.write(&puzzle, all))?;
    writer.finish()?;
    terminal.note(&format!("{all} listed"));
    Ok(())
}

pub fn generate(generating: &GenerateArgs) -> Result<()> {
    let GenerateArgs { seed, count, mask, ask, puzzle_output, .. } = generating;
    let family = ask.family;
    if let Some(flag) = generating.flag_for_stones().filter(|_| family.profile().has_clues()) {
        return Err(bad_input!(
            "{flag} means nothing for {family} (it is for goishi)",
            "leave it out"
        ));
    }
    refuse_if!(
        puzzle_output.is_for_puzz_link()
            && matches!(family, Family::Zip | Family::Numbrix | Family::Hidato),
        "`--as` url or pzprv3 means nothing for {family}, which puzz.link does not have",
        "leave it out"
    );
    let writer = PuzzleWriter::new(puzzle_output, ask, mask.as_deref())?;
    let asking = Asking::new(ask)?.alone_for(Some("generate"))?;
    let (mut board, terminal) = (asking.boards[0].clone(), &asking.terminal);
    if let Some(name) = mask {
        let (source, text) = input::beside(ask, "`--mask`", name, terminal)?;
        let mask = Board::from_stones(text, &Default::default());
        board = mask.and_then(|mask| mask.within(&board)).map_err(|error| error.at(source))?;
    }
    let (question, options) = (asking.question(&board)?, &asking.options);
    let seed = noted_seed(*seed, terminal);
    if family != Family::Goishi {
        let puzzles = pencil::generate_with(&question, &generating.recipe(seed)?, options)?;
        let wanted = puzzles.take((*count).try_into().unwrap_or(usize::MAX));
        return hand_out(
            generating,
            wanted,
            writer,
            "a smaller board or another grade",
            terminal,
            |_| {},
        );
    }
    let puzzles = goishi::generate(&question, &generating.recipe_of_stones(seed)?, options)?;
    note_the_rules(ask, puzzle_output, terminal);
    let easier = "another number of stones: about one and a half for each row and column is easy";
    hand_out(generating, puzzles, writer, easier, terminal, |puzzle| {
        let start = puzzle.given_start().filter(|_| puzzle_output.is_for_puzz_link());
        if let Some((row, col)) = start {
            terminal
                .note(&format!("this board has two mirrored answers, and one from {row},{col}"));
        }
    })
}

/// Deals puzzles until they end, `--time` does, or Ctrl-C. `easier` is what to ask for then.
fn hand_out<P: Printable>(
    &GenerateArgs { time, count, .. }: &GenerateArgs,
    mut puzzles: impl Iterator<Item = Result<P>>,
    mut writer: PuzzleWriter,
    easier: &str,
    terminal: &Terminal,
    remark: impl Fn(&P),
) -> Result<()> {
    let _timer = terminal.timer(time);
    let mut write = |puzzle: Result<P>| {
        let found = format_args!("{} of {count}", writer.written);
        let puzzle = puzzle.map_err(|error| match error.kind() {
            ErrorKind::Cancelled if terminal.is_interrupted() => {
                error!(Cancelled, "interrupted", "the sheet has the first {found}")
            }
            ErrorKind::Cancelled => over_limit!(
                "`--time` ran out after {}, with {found} found",
                "raise it, or ask for {easier}",
                units::duration(time.as_secs_f64())
            ),
            _ => error,
        })?;
        if writer.has_sheet() {
            terminal.hold_interrupts();
        }
        if writer.prints() {
            terminal.make_way();
        }
        writer.write(&puzzle, count)?;
        remark(&puzzle);
        terminal.found(writer.written, count);
        Ok(())
    };
    let written = terminal.watching(|| puzzles.try_for_each(&mut write));
    // The puzzles before a failure are still good.
    writer.finish().and(written)
}

fn note_the_rules(ask: &Ask, puzzle_output: &PuzzleOutput, terminal: &Terminal) {
    if ask.constraints.has(Flag::AllowReversal) && puzzle_output.is_for_puzz_link() {
        terminal.note("puzz.link does not allow reversal, so these may have no answer there");
    }
}

pub fn hint(asked @ HintArgs { rung, ask, drawing, .. }: &HintArgs) -> Result<()> {
    let (mut gallery, as_json) = (Gallery::new(drawing, ask)?, ask.output.json);
    let (question, options, terminal) = Asking::one(ask, "hint")?;
    let (game, words) = if ask.family == Family::Goishi {
        let hint = goishi::hint(&question, &asked.picks()?, *rung, &options)?;
        (hint.game().clone(), show::hint(&hint, as_json))
    } else {
        let hint = terminal.watching(|| pencil::hint(&question, &asked.moves()?, &options))?;
        (hint.game().clone(), if as_json { hint.to_json() } else { hint.to_string() })
    };
    gallery.draw(&game, String::new)?;
    gallery.finish_with(&words)
}

pub fn grade(GradeArgs { ask, puzzle_output }: &GradeArgs) -> Result<()> {
    let is_written = puzzle_output.notation.is_some() || puzzle_output.file.is_some();
    if ask.family == Family::Goishi {
        refuse_if!(
            is_written,
            "`--as` and `--output` mean nothing for grade goishi",
            "leave them out"
        );
        let (question, options, terminal) = Asking::one(ask, "grade")?;
        let grade = terminal.watching(|| goishi::grade(&question, &options))?;
        terminal.notes(grade.notes());
        return print(&show::grade(&grade, ask.output.json));
    }
    let (mut writer, asking) = (PuzzleWriter::new(puzzle_output, ask, None)?, Asking::new(ask)?);
    let graded = asking.each(!is_written, |question, options, terminal| {
        let grading = terminal.watching(|| pencil::grade(&question, options))?;
        match is_written {
            true => writer.write(grading.puzzle(), asking.boards.len() as u64),
            false => print(
                &(if ask.output.json { grading.to_json() } else { grading.to_string() } + "\n"),
            ),
        }
    });
    writer.finish().and(graded)
}
