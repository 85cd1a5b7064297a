//! The verbs that make and judge puzzles.

use std::ops::Bound::{Included, Unbounded};

use gridcount::internal::duration;
use gridcount::{Board, Cancel, ErrorKind, goishi};

use crate::args::{Ask, Generating, Handout, Hinting, Notation, Surveying};
use crate::failure::{Failure, NO_SOLUTION};
use crate::gallery::Gallery;
use crate::handout::Dealer;
use crate::output::print;
use crate::see::{noted_seed, read_beside};
use crate::terminal::Terminal;
use crate::{prepare, show_puzzles as show};

pub fn census(Surveying { list, stones, ask, handout }: &Surveying) -> Result<(), Failure> {
    if !list && !matches!(handout, Handout { notation: None, file: None, .. }) {
        return Err(Failure::bad_input(
            "--as and --output are for the puzzles; add --list, or leave them out".into(),
        ));
    }
    let mut dealer = Dealer::new(handout, ask.output.json)?;
    let (board, options, terminal) = prepare(ask)?;
    let question = ask.question(board);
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
    note_the_rules(ask, handout, &terminal);
    puzzles.try_for_each(|puzzle| dealer.deal(&puzzle, all))?;
    dealer.finish()?;
    terminal.note(&format!("{all} listed"));
    Ok(())
}

pub fn generate(generating: &Generating) -> Result<(), Failure> {
    let Generating { seed, count, mask, time, ask, handout, .. } = generating;
    let mut dealer = Dealer::new(handout, ask.output.json)?;
    let (mut board, options, terminal) = prepare(ask)?;
    if let Some(name) = mask {
        let read = |text| Board::from_stones(text, &Default::default())?.within(&board);
        board = read_beside(ask, ("--mask", name), &terminal, read)?;
    }
    let (cancel, recipe) = (Cancel::default(), generating.recipe(noted_seed(*seed, &terminal)));
    let mut puzzles =
        goishi::generate(&ask.question(board), &recipe, &options.cancel(cancel.clone()))?;
    note_the_rules(ask, handout, &terminal);
    let time = *time;
    std::thread::spawn(move || {
        std::thread::sleep(time);
        cancel.cancel();
    });
    while let Some(puzzle) = terminal.watching(|| puzzles.next()) {
        let failure = match puzzle {
            Ok(puzzle) => {
                dealer.deal(&puzzle, *count)?;

                if let Some((row, col)) = puzzle.given_start().filter(|_| is_for_puzz_link(handout))
                {
                    terminal.note(&format!(
                        "this board has two mirrored answers, and one from {row},{col}"
                    ));
                }
                continue;
            }
            Err(error) if error.kind() == ErrorKind::Cancelled => Failure::too_large(format!(
                "--time ran out after {}, with {} of {count} found; raise it, or ask for \
                 another number of stones: about one and a half for each row and column is easy",
                duration(time.as_secs_f64()),
                dealer.dealt
            )),
            Err(error) => error.into(),
        };
        // The puzzles before a failure are still good.
        return dealer.finish().and(Err(failure));
    }
    dealer.finish()
}

fn is_for_puzz_link(handout: &Handout) -> bool {
    matches!(handout.notation, Some(Notation::Url | Notation::Pzprv3))
}

fn note_the_rules(ask: &Ask, handout: &Handout, terminal: &Terminal) {
    if ask.allows_reversal() && is_for_puzz_link(handout) {
        terminal.note("puzz.link does not allow reversal, so these may have no answer there");
    }
}

pub fn hint(Hinting { moves_made, rung, ask, drawing }: &Hinting) -> Result<(), Failure> {
    let mut gallery = Gallery::new(drawing, ask.output.json)?;
    let (board, options, _) = prepare(ask)?;
    let picks = moves_made.as_deref().unwrap_or_default();
    let hint = goishi::hint(&ask.question(board), picks, *rung, &options)?;
    gallery.draw(hint.game(), String::new)?;
    gallery.finish_with(&show::hint(&hint, ask.output.json))
}

pub fn grade(ask: &Ask) -> Result<(), Failure> {
    let (board, options, terminal) = prepare(ask)?;
    let grade = terminal.watching(|| goishi::grade(&ask.question(board), &options))?;
    terminal.notes(grade.notes());
    print(&show::grade(&grade, ask.output.json))
}
