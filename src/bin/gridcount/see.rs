//! The verbs that show solutions.

use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};

use gridcount::internal::{MAX_FILE_BYTES, check_sheet, why_none};
use gridcount::{Family, Natural, Question, Solution, Weights, goishi};

use crate::args::{Ask, Listing, Mapping, Optimising, Ranking, Sampling, Solving};
use crate::failure::{Failure, NO_SOLUTION};
use crate::gallery::Gallery;
use crate::output::print;
use crate::picture::Picture;
use crate::terminal::Terminal;
use crate::{browse, input, prepare, show, show_puzzles};

pub fn list(listing: &Listing) -> Result<(), Failure> {
    let Listing { skip, limit, ask, drawing, .. } = listing;
    if listing.browse {
        return browse(listing);
    }
    let mut gallery = Gallery::new(drawing, ask.output.json)?;
    let (board, options, terminal) = prepare(ask)?;
    let question = ask.question(board);
    let mut list = terminal.watching(|| gridcount::list(&question, skip.clone(), &options))?;
    terminal.notes(list.notes());
    let limit = limit.as_ref().and_then(Natural::to_u64).unwrap_or(u64::MAX);
    let (mut listed, mut closed) = (0, None);
    while listed < limit {
        let next = match list.may_pause() {
            true => gallery.flush().map(|()| terminal.watching(|| list.next()))?,
            false => list.next(),
        };
        let solution = match next {
            Some(Ok(solution)) => solution,
            Some(Err(error)) => return gallery.finish_text().and(Err(error.into())),
            None if listed == 0 => return Err(none_from(skip, &question)),
            None => break,
        };
        gallery.add(&solution)?;
        closed = solution.is_closed().map(|is_closed| closed.unwrap_or(0) + u64::from(is_closed));
        listed += 1;
    }
    gallery.finish()?;
    if let Some(closed) = closed {
        terminal.note(&format!(
            "{listed} listed: {closed} closed, {} from edge to edge",
            listed - closed
        ));
    }
    Ok(())
}

fn browse(Listing { skip, ask, drawing, .. }: &Listing) -> Result<(), Failure> {
    browse::check_terminal()?;
    let (board, options, terminal) = prepare(ask)?;
    let question = ask.question(board);
    let solutions = terminal.watching(|| gridcount::solutions(&question, &options))?;
    terminal.notes(solutions.notes());
    let first = terminal.watching(|| solutions.get(skip.clone()))?;
    let first = first.ok_or_else(|| none_from(skip, &question))?;
    browse::browse(&solutions, first, fresh_seed(), drawing.alphabet(), &terminal)
}

fn none_from(skip: &Natural, question: &Question) -> Failure {
    if skip.to_u64() == Some(0) {
        return none(question);
    }
    let message =
        format!("--skip {skip}: the list ends before this place; count says how long it is");
    Failure { status: NO_SOLUTION, message }
}

fn none(question: &Question) -> Failure {
    match why_none(question) {
        Ok(reason) => {
            Failure { status: NO_SOLUTION, message: format!("there is no solution: {reason}") }
        }
        Err(error) => error.into(),
    }
}

/// Short enough to type again.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000_000
}

pub fn noted_seed(given: Option<u64>, terminal: &Terminal) -> u64 {
    given.unwrap_or_else(|| {
        let seed = fresh_seed();
        terminal.note(&format!("--seed {seed} gives these again"));
        seed
    })
}

/// Reads the file of a flag, of which standard input can be only one.
pub fn read_beside<T>(
    ask: &Ask,
    (flag, name): (&str, &OsStr),
    terminal: &Terminal,
    parse: impl FnOnce(Vec<u8>) -> Result<T, gridcount::Error>,
) -> Result<T, Failure> {
    if name == "-" && ask.board == "-" {
        return Err(Failure::bad_input(format!(
            "{flag} -: standard input holds the board already; put one of them in a file"
        )));
    }
    let way_out = format!("{flag} takes a file, or - for standard input");
    let (source, bytes) = input::read(name, MAX_FILE_BYTES, &way_out, terminal)?;
    parse(bytes).map_err(|error| Failure::from(error).within(&source))
}

pub fn rank(Ranking { solution, ask }: &Ranking) -> Result<(), Failure> {
    let (board, options, terminal) = prepare(ask)?;
    let question = ask.question(board);
    // A fault in the question must not be laid to the file.
    why_none(&question)?;
    let given = read_beside(ask, ("--solution", solution), &terminal, |text| {
        Solution::read(&question, text)
    })?;
    let solutions = terminal.watching(|| gridcount::solutions(&question, &options))?;
    terminal.notes(solutions.notes());
    given.iter().try_for_each(|solution| {
        print(&show::rank(&terminal.watching(|| solutions.rank(solution))?, ask.output.json))
    })
}

pub fn sample(Sampling { samples, seed, ask, drawing }: &Sampling) -> Result<(), Failure> {
    let mut gallery = Gallery::new(drawing, ask.output.json)?;
    let (board, options, terminal) = prepare(ask)?;
    let question = ask.question(board);
    let solutions = terminal.watching(|| gridcount::solutions(&question, &options))?;
    terminal.notes(solutions.notes());
    let first = solutions.get(0)?.ok_or_else(|| none(&question))?;
    if drawing.file.is_some() {
        check_sheet(&first, (*samples).try_into().unwrap_or(usize::MAX))?;
    }
    let seed = noted_seed(*seed, &terminal);
    for (_, solution) in (0..*samples).zip(solutions.sample(seed)) {
        gallery.add(&solution)?;
    }
    gallery.finish()
}

pub fn solve(Solving { ask, drawing }: &Solving) -> Result<(), Failure> {
    let mut gallery = Gallery::new(drawing, ask.output.json)?;
    let (board, options, terminal) = prepare(ask)?;
    let question = ask.question(board);
    let solved = terminal.watching(|| gridcount::solve(&question, &options))?;
    terminal.notes(solved.notes());
    let wants_mending = ask.family == Family::Goishi && !solved.is_unique();
    let mend = || terminal.watching(|| goishi::fixes(&question, &options));
    let fixes = (wants_mending && ask.output.json).then(mend).transpose()?;
    let captions = if solved.is_unique() { ["", ""] } else { ["first", "second"] };
    for (solution, caption) in solved.solution().into_iter().chain(solved.other()).zip(captions) {
        gallery.draw(solution, || caption.into())?;
    }
    let mut shown = gallery.finish_with(&show::solved(&solved, fixes.as_ref(), ask.output.json));
    // The fixes can take seconds, and in text the verdict need not wait for them.
    if wants_mending && !ask.output.json {
        shown = shown.and_then(|()| print(&(show_puzzles::fixes(&mend()?) + "\n")));
    }
    match (solved.solution(), shown) {
        // The verdict must reach the exit status even if nobody reads the answer.
        (None, Ok(()) | Err(Failure { status: 0, .. })) => Err(Failure::silent(NO_SOLUTION)),
        (_, shown) => shown,
    }
}

pub fn best(optimising: &Optimising) -> Result<(), Failure> {
    let Optimising { weights, ask, drawing, .. } = optimising;
    let mut gallery = Gallery::new(drawing, ask.output.json)?;
    let (board, options, terminal) = prepare(ask)?;
    let mut question = ask.question(board);
    if let Some(name) = weights {
        question =
            question.weights(read_beside(ask, ("--weights", name), &terminal, Weights::from_text)?);
    }
    let best = terminal.watching(|| gridcount::best(&question, optimising.goal(), &options))?;
    let Some(best) = best else {
        if ask.output.json {
            let _ = print(show::NO_BEST);
        }
        return Err(none(&question));
    };
    terminal.notes(best.notes());
    gallery.draw(best.solution(), String::new)?;
    gallery.finish_with(&show::best(&best, ask.output.json))
}

pub fn heatmap(Mapping { ask, file }: &Mapping) -> Result<(), Failure> {
    let picture = file.as_deref().map(Picture::new).transpose()?;
    let (board, options, terminal) = prepare(ask)?;
    let map = terminal.watching(|| gridcount::heatmap(&ask.question(board), &options))?;
    terminal.notes(map.notes());
    let saved = picture.as_ref().map_or(Ok(()), |picture| picture.save(&map.to_svg()));
    if picture.is_some() && saved.is_ok() && !ask.output.json {
        return Ok(());
    }
    saved.and(print(&show::heatmap(&map, ask.output.json)))
}
