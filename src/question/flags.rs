//! Which constraints a family takes. One that means nothing is refused, so none is ever ignored.

use super::{Family, Measure, Question, Span};
use crate::base::{Decimal, Error, Result};
use crate::model::Mark;

/// Each constraint, whether the question has it, and the families that take it.
pub fn constraints(question: &Question) -> Vec<(&'static str, bool, Vec<Family>)> {
    use Family::*;
    let board = &question.board;
    let marked = |mark| board.marks.contains(&mark);
    let network = board.network.as_deref();
    let routes = &[Paths, Tours, Cycles, ClosedTours][..];
    let sets = &[LoopCovers, Regions, Trees, Forests, Matchings, Numberlink][..];
    let with_ends = &[Paths, Tours, Locks, Goishi, Numbrix, Hidato][..];
    let choosy = &[routes, sets, &[Locks]].concat()[..];
    let sized = &[choosy, &[Goishi]].concat()[..];
    let with_steps = &[routes, sets, &[Zip, Numbrix, Hidato]].concat()[..];
    let moving = &[routes, sets, &[Cuts, Zip]].concat()[..];
    let with_edges = &[with_steps, &[Cuts]].concat()[..];
    let covering = &[Tours, ClosedTours, LoopCovers][..];
    let constraints = [
        ("--from", question.start.is_some(), with_ends),
        ("--to", question.end.is_some(), with_ends),
        ("--via", !question.via.is_empty(), choosy),
        ("--optional", !question.optional.is_empty(), covering),
        ("--wall", !question.walls.is_empty(), with_edges),
        ("--use", !question.used.is_empty(), with_steps),
        ("--cells", question.cells.is_some(), sized),
        ("--steps", question.steps.is_some(), sized),
        ("--by loops", question.by == Some(Measure::Loops), &[LoopCovers]),
        ("--by", question.by.is_some(), sized),
        ("--directed", question.directed, routes),
        ("--allow-reversal", question.allows_reversal, &[Goishi]),
        ("--passing", question.passing.is_some(), &[Locks]),
        ("--moves", question.moves.is_some(), moving),
        ("--wrap", question.wrap.is_some(), with_edges),
        ("--parts", question.parts.is_some(), &[Cuts]),
        ("--size", question.size.is_some(), &[Cuts]),
        ("--equal", question.equal, &[Cuts]),
        ("--perfect", question.perfect, &[Matchings]),
        ("--fill", question.fill, &[Numberlink]),
        ("the map's start (S)", marked(Mark::Start), with_ends),
        ("the map's end (E)", marked(Mark::End), with_ends),
        ("the map's via cell (!)", marked(Mark::Via), choosy),
        ("the map's optional cell (?)", marked(Mark::Optional), covering),
        ("a wall of the drawing", !board.walls.is_empty(), with_edges),
        ("a clue", !board.clues.is_empty(), &[Zip, Numbrix, Hidato, Numberlink]),
        ("the file's line t", network.is_some_and(|file| file.ends.is_some()), &[Paths, Tours]),
        ("the file's line l", network.is_some_and(|file| file.max_steps.is_some()), sized),
    ];
    constraints.map(|(name, given, takers)| (name, given, takers.to_vec())).into()
}

pub fn refuse_idle_constraints(question: &Question) -> Result<()> {
    refuse_on_graphs(question)?;
    let family = question.family;
    match constraints(question)
        .iter()
        .find(|(_, given, takers)| *given && !takers.contains(&family))
    {
        None => Ok(()),
        Some((name, _, takers)) => {
            let takers: Vec<String> = takers.iter().map(Family::to_string).collect();
            let way_out = match name.starts_with("the map's") {
                true => "take it off the map, or give its symbol another meaning with --legend",
                false => "leave it out",
            };
            Err(Error::bad_input(format!(
                "{name} means nothing for {family} (it is for {}); {way_out}",
                takers.join(", ")
            )))
        }
    }
}

fn refuse_on_graphs(question: &Question) -> Result<()> {
    let family = question.family;
    let idle = [
        (
            family.to_string(),
            family.is_sequence() || family.has_clues(),
            "ask about another family",
        ),
        ("--moves".into(), question.moves.is_some(), "leave it out"),
        ("--wrap".into(), question.wrap.is_some(), "leave it out"),
        ("--up-to-symmetry".into(), question.up_to_symmetry, "leave it out"),
    ];
    match idle.into_iter().find(|(_, given, _)| *given && question.board.network.is_some()) {
        None => Ok(()),
        Some((name, _, way_out)) => Err(Error::bad_input(format!(
            "{name} means nothing on a graph, which has no rows and columns; {way_out}"
        ))),
    }
}

/// A flag's range, or any number if it is not given. Its ends have `places` decimals.
pub fn not_empty(flag: &str, span: Option<Span>, places: u32) -> Result<Span> {
    match span.unwrap_or_default() {
        Span { min, max: Some(max) } if min.unwrap_or(0) > max => Err(Error::bad_input(format!(
            "{flag} {}..{}: that range is empty; write the smaller number first",
            Decimal::new(min.unwrap_or(0), places),
            Decimal::new(max, places)
        ))),
        span => Ok(span),
    }
}
