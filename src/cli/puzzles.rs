//! The verbs that make and judge puzzles.

use std::ops::Bound::{Included, Unbounded};

use super::args::{Ask, CensusArgs, GenerateArgs, HintArgs, PuzzleFormat, PuzzleOutput};
use super::asking::Asking;
use super::failure::{Failure, NO_SOLUTION};
use super::gallery::Gallery;
use super::host::Terminal;
use super::output::print;
use super::puzzle_writer::{Printable, PuzzleWriter};
use super::see::noted_seed;
use super::{input, show_puzzles as show};
use crate::internal::duration;
use crate::puzzle::goishi;
use crate::{Board, ErrorKind, Family};

pub fn census(CensusArgs { list, stones, ask, puzzle_output }: &CensusArgs) -> Result<(), Failure> {
    if !list && !matches!(puzzle_output, PuzzleOutput { notation: None, file: None, .. }) {
        return Err(Failure::bad_input(
            "--as and --output are for the puzzles; add --list, or leave them out".into(),
        ));
    }
    let mut writer = PuzzleWriter::new(puzzle_output, ask, None)?;
    let (question, options, terminal) = Asking::one(ask, "census")?;
    if !list {
        let census = terminal.watching(|| goishi::census(&question, &options))?;
        return print(&show::census(&census, ask.output.json));
    }
    let stones = stones.unwrap_or((Unbounded, Unbounded));
    if matches!(stones, (Included(least), Included(most)) if least > most) {
        return Err(Failure::bad_input(
            "--stones: that range is empty; write the smaller number first".into(),
        ));
    }
    let mut puzzles = terminal.watching(|| goishi::puzzles(&question, stones, &options))?;
    let all = puzzles.len() as u64;
    if all == 0 {
        return Err(Failure {
            status: NO_SOLUTION,
            message: "the census finds no such puzzle".into(),
        });
    }
    note_the_rules(ask, puzzle_output, &terminal);
    puzzles.try_for_each(|puzzle| writer.write(&puzzle, all))?;
    writer.finish()?;
    terminal.note(&format!("{all} listed"));
    Ok(())
}

pub fn generate(generating: &GenerateArgs) -> Result<(), Failure> {
    let GenerateArgs { seed, count, mask, ask, puzzle_output, .. } = generating;
    if let Some(flag) = generating.flag_for_stones().filter(|_| ask.family.has_clues()) {
        return Err(Failure::bad_input(format!(
            "{flag} means nothing for {} (it is for goishi); leave it out",
            ask.family
        )));
    }
    let writer = PuzzleWriter::new(puzzle_output, ask, mask.as_deref())?;
    let asking = Asking::new(ask)?.alone_for(Some("generate"))?;
    let (mut board, terminal) = (asking.first_board().clone(), &asking.terminal);
    if let Some(name) = mask {
        let (source, text) = input::beside(ask, ("--mask", name), terminal)?;
        let masked =
            Board::from_stones(text, &Default::default()).and_then(|mask| mask.within(&board));
        board = masked.map_err(|error| Failure::from(error).within(&source))?;
    }
    let (question, options) = (asking.question(&board)?, &asking.options);
    let seed = noted_seed(*seed, terminal);
    if ask.family != Family::Goishi {
        let puzzles = crate::puzzles::generate(&question, seed, options)?;
        let wanted = puzzles.take((*count).try_into().unwrap_or(usize::MAX));
        return hand_out(generating, wanted, writer, "a smaller board", terminal, |_| {});
    }
    let puzzles = goishi::generate(&question, &generating.recipe(seed), options)?;
    note_the_rules(ask, puzzle_output, terminal);
    let easier = "another number of stones: about one and a half for each row and column is easy";
    hand_out(generating, puzzles, writer, easier, terminal, |puzzle| {
        if let Some((row, col)) = puzzle.given_start().filter(|_| is_for_puzz_link(puzzle_output)) {
            terminal
                .note(&format!("this board has two mirrored answers, and one from {row},{col}"));
        }
    })
}

/// Deals puzzles until they end, `--time` does, or Ctrl-C. `easier` is what to ask for then.
fn hand_out<P: Printable>(
    &GenerateArgs { time, count, .. }: &GenerateArgs,
    mut puzzles: impl Iterator<Item = Result<P, crate::Error>>,
    mut writer: PuzzleWriter,
    easier: &str,
    terminal: &Terminal,
    remark: impl Fn(&P),
) -> Result<(), Failure> {
    terminal.cancel_after(time);
    let mut write = |puzzle: Result<P, crate::Error>| {
        let found = format_args!("{} of {count}", writer.written);
        let puzzle = puzzle.map_err(|error| match error.kind() {
            ErrorKind::Cancelled if terminal.is_interrupted() => {
                Failure::interrupted(format_args!("the sheet has the first {found}"))
            }
            ErrorKind::Cancelled => Failure::too_large(format!(
                "--time ran out after {}, with {found} found; raise it, or ask for {easier}",
                duration(time.as_secs_f64()),
            )),
            _ => error.into(),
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

fn is_for_puzz_link(puzzle_output: &PuzzleOutput) -> bool {
    matches!(puzzle_output.notation, Some(PuzzleFormat::Url | PuzzleFormat::Pzprv3))
}

fn note_the_rules(ask: &Ask, puzzle_output: &PuzzleOutput, terminal: &Terminal) {
    if ask.allows_reversal() && is_for_puzz_link(puzzle_output) {
        terminal.note("puzz.link does not allow reversal, so these may have no answer there");
    }
}

pub fn hint(HintArgs { moves_made, rung, ask, drawing }: &HintArgs) -> Result<(), Failure> {
    let mut gallery = Gallery::new(drawing, ask)?;
    let (question, options, _) = Asking::one(ask, "hint")?;
    let picks = moves_made.as_deref().unwrap_or_default();
    let hint = goishi::hint(&question, picks, *rung, &options)?;
    gallery.draw(hint.game(), String::new)?;
    gallery.finish_with(&show::hint(&hint, ask.output.json))
}

pub fn grade(ask: &Ask) -> Result<(), Failure> {
    let (question, options, terminal) = Asking::one(ask, "grade")?;
    let grade = terminal.watching(|| goishi::grade(&question, &options))?;
    terminal.notes(grade.notes());
    print(&show::grade(&grade, ask.output.json))
}
