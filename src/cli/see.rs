//! The verbs that show solutions.

use super::args::{Ask, BestArgs, DrawingArgs, HeatmapArgs, ListArgs, RankArgs, SampleArgs};
use super::asking::Asking;
use super::gallery::Gallery;
use super::host::{self, Terminal};
use super::{Picture, input, print, show};
use crate::base::{Error, Place, Result, error};
use crate::question::why_none;
use crate::{ByWeight, Natural, Options, Question, Solution};

/// Answers for each board, with a gallery for its drawings.
pub fn each(
    ask: &Ask,
    drawing: &DrawingArgs,
    mut answer: impl FnMut(Gallery, Question, &Options, &Terminal) -> Result<()>,
) -> Result<()> {
    let gallery = || Gallery::new(drawing, ask);
    // A file that will not do is refused before a board is typed.
    gallery()?;
    let asking = Asking::new(ask)?.alone_for(drawing.file.as_ref().map(|_| "`--output`"))?;
    let asking = asking.alone_for(drawing.csv.then_some("`--csv`"))?;
    asking.each(true, |question, options, terminal| answer(gallery()?, question, options, terminal))
}

pub fn list(listing: &ListArgs) -> Result<()> {
    #[cfg(not(target_family = "wasm"))]
    if listing.browse {
        return browse(listing);
    }
    each(&listing.ask, &listing.drawing, |gallery, question, options, terminal| {
        list_one(listing, gallery, question, options, terminal)
    })
}

fn list_one(
    ListArgs { skip, limit, .. }: &ListArgs,
    mut gallery: Gallery,
    question: Question,
    options: &Options,
    terminal: &Terminal,
) -> Result<()> {
    let mut list = terminal.watching(|| crate::list(&question, skip.clone(), options))?;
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
            Some(Err(_)) if terminal.is_interrupted() => {
                let file = gallery.file().unwrap_or_default();
                let saved = error!(Cancelled, "interrupted", "the {file} has the first {listed}");
                return gallery.finish().and(Err(saved));
            }
            Some(Err(error)) => return gallery.finish_text().and(Err(error)),
            None if listed == 0 => return Err(none_from(skip, &question)),
            None => break,
        };
        gallery.add(&solution)?;
        if gallery.file().is_some() {
            terminal.hold_interrupts();
        }
        closed = solution.is_closed().map(|is_closed| closed.unwrap_or(0) + u64::from(is_closed));
        listed += 1;
    }
    gallery.finish()?;
    if let Some(closed) = closed {
        let open = listed - closed;
        terminal.note(&format!("{listed} listed: {closed} closed, {open} from edge to edge"));
    }
    Ok(())
}

#[cfg(not(target_family = "wasm"))]
fn browse(ListArgs { skip, ask, drawing, .. }: &ListArgs) -> Result<()> {
    host::browse::check_terminal()?;
    let (question, options, terminal) = Asking::one(ask, "`--browse`")?;
    let solutions = terminal.watching(|| crate::solutions(&question, &options))?;
    terminal.notes(solutions.notes());
    let first = terminal.watching(|| solutions.get(skip.clone()))?;
    let first = first.ok_or_else(|| none_from(skip, &question))?;
    host::browse::browse(&solutions, first, fresh_seed(), drawing.alphabet(), &terminal)
}

pub fn none_from(skip: &Natural, question: &Question) -> Error {
    if skip.to_u64() == Some(0) {
        return none(question, "list");
    }
    error!(NoSolution, "the list ends before this place", "count says how long it is")
        .at(Place::flag("skip", skip))
}

fn none(question: &Question, verb: &str) -> Error {
    why_none(question, verb)
        .map_or_else(|error| error, |reason| error!(NoSolution, "there is no solution: {reason}"))
}

/// Short enough to type again.
pub fn fresh_seed() -> u64 {
    host::entropy() % 1_000_000_000_000
}

pub fn noted_seed(given: Option<u64>, terminal: &Terminal) -> u64 {
    given.unwrap_or_else(|| {
        let seed = fresh_seed();
        terminal.note(&format!("`--seed` {seed} gives these again"));
        seed
    })
}

pub fn rank(RankArgs { solution, ask }: &RankArgs) -> Result<()> {
    let (question, options, terminal) = Asking::one(ask, "rank")?;
    // A fault in the question must not be laid to the file.
    why_none(&question, "rank")?;
    let (source, text) = input::beside(ask, "`--solution`", solution, &terminal)?;
    let given = Solution::read(&question, text).map_err(|error| error.at(source))?;
    let solutions = terminal.watching(|| crate::solutions(&question, &options))?;
    terminal.notes(solutions.notes());
    given.iter().try_for_each(|solution| {
        print(&show::rank(&terminal.watching(|| solutions.rank(solution))?, ask.output.json))
    })
}

pub fn sample(SampleArgs { samples, seed, ask, drawing }: &SampleArgs) -> Result<()> {
    let mut given = *seed;
    each(ask, drawing, |mut gallery, question, options, terminal| {
        let solutions = terminal.watching(|| crate::solutions(&question, options))?;
        terminal.notes(solutions.notes());
        let first = solutions.get(0)?.ok_or_else(|| none(&question, "list"))?;
        gallery.admit(&first, *samples)?;
        let seed = noted_seed(given, terminal);
        given = Some(seed);
        let mut draws = solutions.sample(seed);
        for _ in 0..*samples {
            gallery.add(&draws.next().ok_or_else(|| draws.failure())?)?;
        }
        // The sheet needs their memory.
        drop(solutions);
        gallery.finish()
    })
}

pub fn best(optimising: &BestArgs) -> Result<()> {
    let BestArgs { ask, drawing, limit, .. } = optimising;
    each(ask, drawing, |mut gallery, question, options, terminal| {
        if let Some(limit) = limit {
            let ranked =
                terminal.watching(|| crate::by_weight(&question, optimising.goal(), options))?;
            terminal.notes(ranked.notes());
            return in_order(ranked, limit, gallery, &question);
        }
        let best = terminal.watching(|| crate::best(&question, optimising.goal(), options))?;
        let Some(best) = best else {
            if ask.output.json {
                let _ = print(show::NO_BEST);
            }
            return Err(none(&question, "best"));
        };
        terminal.notes(best.notes());
        gallery.draw(best.solution(), String::new)?;
        gallery.finish_with(&show::best(&best, ask.output.json))
    })
}

fn in_order(
    mut ranked: ByWeight,
    limit: &Natural,
    mut gallery: Gallery,
    question: &Question,
) -> Result<()> {
    for shown in 0..limit.to_u64().unwrap_or(u64::MAX) {
        match ranked.next() {
            Some(Ok((weight, solution))) => gallery.add_weighed(&solution, weight)?,
            Some(Err(error)) => return gallery.finish_text().and(Err(error)),
            None if shown == 0 => return Err(none(question, "best")),
            None => break,
        }
    }
    gallery.finish()
}

pub fn heatmap(HeatmapArgs { chances, ask, file }: &HeatmapArgs) -> Result<()> {
    let picture = Picture::asked(file.as_deref(), ask, chances.p.as_deref())?;
    let asking =
        Asking::new(ask)?.with_chances(chances)?.alone_for(file.as_ref().map(|_| "`--output`"))?;
    asking.each(true, |question, options, terminal| {
        let map = terminal.watching(|| crate::heatmap(&question, options))?;
        terminal.notes(map.notes());
        let saved = picture.as_ref().map_or(Ok(()), |picture| picture.save(&map.to_svg()));
        if picture.is_some() && saved.is_ok() && !ask.output.json {
            return Ok(());
        }
        saved.and(print(&show::heatmap(&map, ask.output.json)))
    })
}
