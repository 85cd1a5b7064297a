//! The verb `solve`: an answer, then its proof, then what a setter can do about a puzzle that has none or several.

use std::time::Duration;

use serde_json::{Value, json};

use super::args::SolveArgs;
use super::gallery::Gallery;
use super::host::Terminal;
use super::{print, see, show, show_puzzles};
use crate::base::{Error, ErrorKind, Result, error, over_limit, units};
use crate::puzzle::{goishi, pencil};
use crate::{Family, Options, Question, Solved};

/// For the families whose search has no limit of its own.
const USUAL_TIME: Duration = Duration::from_secs(60);

pub fn solve(asked @ SolveArgs { ask, drawing, .. }: &SolveArgs) -> Result<()> {
    see::each(ask, drawing, |mut gallery, question, options, terminal| {
        let (solved, is_first_drawn) = in_time(asked, &mut gallery, &question, options, terminal)?;
        let captions = if solved.other().is_some() { ["first", "second"] } else { ["", ""] };
        let found = solved.solution().into_iter().chain(solved.other());
        for (solution, caption) in found.zip(captions).skip(is_first_drawn.into()) {
            gallery.draw(solution, || caption.into())?;
        }
        let is_faulty = solved.is_settled() && !solved.is_unique() && !question.is_weighed();
        // Only JSON has a place for it.
        let url = ask.output.json.then(|| pencil::to_url(&question).ok()).flatten();
        let keys = url.map_or(json!({}), |url| json!({ "url": url }));
        let shown = match ask.family {
            Family::Goishi if is_faulty => with_fixes(asked, gallery, &solved, || {
                terminal.watching(|| goishi::fixes(&question, options))
            }),
            _ if is_faulty && pencil::takes(&question) => {
                with_review(asked, gallery, &solved, keys, || {
                    terminal.watching(|| pencil::review(&question, options))
                })
            }
            _ => gallery.finish_with(&show::solved(&solved, &[keys], ask.output.json)),
        };
        // The verdict must reach the exit status even if nobody reads the answer.
        let is_told = shown.as_ref().err().is_none_or(|error| error.kind() == ErrorKind::Done);
        if is_told && solved.solution().is_none() { Err(error!(NoSolution, "")) } else { shown }
    })
}

/// What is known when the proof or the time ends, and whether its first solution has been drawn meanwhile.
fn in_time(
    SolveArgs { time, ask, .. }: &SolveArgs,
    gallery: &mut Gallery,
    question: &Question,
    options: &Options,
    terminal: &Terminal,
) -> Result<(Solved, bool)> {
    let is_endless = ask.family == Family::Numberlink || ask.family.profile().genre().is_some();
    let time = time.or(is_endless.then_some(USUAL_TIME));
    let timer = time.map(|time| terminal.timer(time));
    let limit = || units::duration(time.unwrap_or_default().as_secs_f64());
    let is_late =
        |error: &Error| error.kind() == ErrorKind::Cancelled && !terminal.is_interrupted();
    let mut solving = terminal.watching(|| crate::solving(question, options)).map_err(|error| {
        match is_late(&error) {
            true => over_limit!(
                "`--time` ran out after {}, and it is not known whether there is a solution",
                "raise it",
                limit()
            ),
            false => error,
        }
    })?;
    let known = solving.so_far();
    terminal.notes(known.notes());
    let Some(first) = known.solution().filter(|_| !known.is_settled()) else {
        return Ok((known, false));
    };
    let is_drawn = gallery.show_now(first)?;
    terminal.note(&format!(
        "a solution is found; the search for a second may take up to {} (`--time`)",
        limit()
    ));
    timer.as_ref().inspect(|own| own.show("proving"));
    match terminal.watching(|| solving.prove()) {
        Err(error) if is_late(&error) => Ok((solving.so_far(), is_drawn)),
        proved => Ok((proved?, is_drawn)),
    }
}

/// The fixes can take seconds, and in text the verdict need not wait for them.
fn with_fixes(
    asked: &SolveArgs,
    gallery: Gallery,
    solved: &Solved,
    fixes: impl Fn() -> Result<goishi::Fixes>,
) -> Result<()> {
    if asked.ask.output.json {
        return gallery.finish_with(&show::solved(
            solved,
            &[show_puzzles::fixes_keys(&fixes()?)],
            true,
        ));
    }
    gallery.finish_with(&show::solved(solved, &[], false))?;
    print(&(show_puzzles::fixes(&fixes()?) + "\n"))
}

fn with_review(
    asked: &SolveArgs,
    mut gallery: Gallery,
    solved: &Solved,
    keys: Value,
    review: impl Fn() -> Result<pencil::Review>,
) -> Result<()> {
    let (as_json, verdict) = (asked.ask.output.json, show::solved(solved, &[], false));
    let is_text = !as_json && asked.drawing.file.is_none() && !asked.drawing.csv;
    if is_text {
        gallery.finish_text()?;
        gallery.say(&verdict)?;
    }
    let review = review()?;
    if let Some((picture, caption)) =
        review.picture().filter(|_| is_text || gallery.file() == Some("sheet"))
    {
        gallery.draw(picture, || caption)?;
    }
    match (as_json, review.to_string()) {
        (true, _) => gallery.finish_with(&show::solved(solved, &[keys, review.keys()], true)),
        (_, words) if is_text && words.is_empty() => gallery.finish(),
        (_, words) if is_text => gallery.finish_with(&words),
        (_, words) => gallery.finish_with(format!("{verdict}\n{words}").trim_end()),
    }
}
