//! What a setter needs to know of a puzzle that has several answers, or none.

mod conflict;
mod fixes;

use std::fmt;

pub use fixes::Fix;
use serde_json::{Value, json};

use super::ladder::{Grade, Ladder};
use super::{Move, answers, instance_of, steps_per_second};
use crate::base::{Result, counted};
use crate::engine::{Effort, PuzzleSolver, Searching, unless_tired};
use crate::io::{Pencilled, Scene, Solution};
use crate::problem::{Answer, Fact, Instance};
use crate::question::Question;
use crate::run::{Context, Options};

/// With no more answers than this, all are found, and the rest is counting.
const FEW_ANSWERS: usize = 100;
/// About how long each of its searches may take.
const SECONDS: u64 = 2;
/// The fixes that are named in text.
const NAMED: usize = 8;

type Spot = (usize, usize);

/// The answer to [`review`]. It prints as what it has to say, which is nothing of a puzzle with one answer.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Review {
    /// The number of answers, if it was found. It is, if they are few.
    pub answers: Option<usize>,
    /// With several answers: what is proved to hold in all of them.
    pub shared: Vec<Move>,
    /// Whether they share nothing else.
    pub is_shared_complete: bool,
    /// With several answers: each leaves just one.
    pub fixes: Vec<Fix>,
    /// Whether every digit, pearl, number, wall and line that it looks at could be decided.
    pub are_fixes_complete: bool,
    /// With no answer: clues that have none even without the others, each after its cell.
    pub conflict: Vec<(Spot, String)>,
    /// Whether it is proved that none of those can be left out.
    pub is_conflict_least: bool,
    picture: Option<Solution>,
}

/// For a puzzle with several answers: what they all share, and each further clue that leaves just one. For one with
/// none: a least set of clues that conflict. Each search has a few seconds, and what it leaves open is marked.
///
/// # Errors
/// If it is no puzzle, or is cancelled.
pub fn review(question: &Question, options: &Options) -> Result<Review> {
    let ((problem, instance), context) = (instance_of(question, "review")?, Context::new(options));
    let effort = || Effort::new(SECONDS * steps_per_second(&instance), &context);
    let mut found = Vec::new();
    let has_all = problem.obstacle().is_some()
        || unless_tired(answers(&instance, FEW_ANSWERS + 1, &mut found, &mut effort()))?.is_some()
            && found.len() <= FEW_ANSWERS;
    let mut review = Review { answers: has_all.then_some(found.len()), ..Review::default() };
    if found.is_empty() && has_all {
        (review.conflict, review.is_conflict_least) = conflict::least(&instance, &mut effort())?;
    } else if found.len() > 1 {
        let all = if has_all {
            Some(in_all(&instance, &found))
        } else {
            unless_tired(shared(&instance, &mut found, &mut effort()))?
        };
        review.is_shared_complete = all.is_some();
        let facts = match all {
            Some(facts) => facts,
            None => unless_tired(deduced(&instance, &found, &mut effort()))?.unwrap_or_default(),
        };
        (review.fixes, review.are_fixes_complete) =
            fixes::all(&instance, found, has_all, &mut effort())?;
        review.shared = facts.iter().map(|&fact| Move::of(fact, &instance.grid)).collect();
        review.picture = Some(Solution::pencilled(
            &Scene::new(problem),
            Pencilled { facts, new: 0, shows_open: true },
        ));
    }
    Ok(review)
}

/// Up to so many answers, and whether the search ended. It takes one of so many shares of the effort that is left,
/// and gives back the rest of that if it ends.
fn answers_in_a_share(
    instance: &Instance,
    most: usize,
    shares: u64,
    effort: &mut Effort,
) -> Result<(Vec<Answer>, bool)> {
    let (mut share, mut found) = (effort.part(effort.left() / shares), Vec::new());
    let is_decided = unless_tired(answers(instance, most, &mut found, &mut share))?.is_some();
    effort.take_back(if is_decided { share.left() } else { 0 });
    Ok((found, is_decided))
}

/// But for the numbers that are given.
fn in_all(instance: &Instance, answers: &[Answer]) -> Vec<Fact> {
    let (mut facts, given) = (instance.facts(&answers[0]), instance.numbers());
    facts.retain(|&fact| answers.iter().all(|own| own.holds(fact)));
    facts.retain(
        |&fact| !matches!(fact, Fact::Place(cell, place) if given.contains(&(place + 1, cell))),
    );
    facts
}

/// What every answer has. It asks for one that lacks some of what those so far share, until there is none.
pub fn shared(
    instance: &Instance,
    found: &mut Vec<Answer>,
    effort: &mut Effort,
) -> Searching<Vec<Fact>> {
    let (mut solver, mut facts) =
        (PuzzleSolver::of_clauses(instance, effort)?, in_all(instance, found));
    loop {
        solver.differ(&facts);
        let Some(form) = solver.next(effort)? else { return Ok(facts) };
        let answer = instance.answer(form);
        facts.retain(|&fact| answer.holds(fact));
        found.push(answer);
    }
}

/// The part of that which simple deductions prove.
fn deduced(instance: &Instance, found: &[Answer], effort: &mut Effort) -> Searching<Vec<Fact>> {
    let mut ladder = Ladder::new(instance, None, effort)?;
    if super::grade::check_size(instance).is_ok() {
        ladder.climb(Grade::Medium, &mut [0; 4], effort)?;
    }
    Ok(in_all(instance, found).into_iter().filter(|&fact| ladder.knows(fact)).collect())
}

impl Review {
    /// What the answers share, as an SVG document.
    pub fn to_svg(&self) -> Option<String> {
        self.picture.as_ref().map(Solution::to_svg)
    }

    /// The keys that it adds to what `solve --json` prints, as one line of JSON.
    pub fn to_json(&self) -> String {
        self.keys().to_string()
    }

    pub(crate) fn keys(&self) -> Value {
        let clue = |(cell, clue): &(Spot, String)| json!({ "cell": cell, "clue": clue });
        json!({
            "answers": self.answers.map(|own| own.to_string()),
            "shared": Value::from_iter(self.shared.iter().map(Move::to_string)),
            "shared_complete": self.is_shared_complete,
            "fixes": Value::from_iter(self.fixes.iter().map(Fix::to_json)),
            "fixes_complete": self.are_fixes_complete,
            "conflict": Value::from_iter(self.conflict.iter().map(clue)),
            "conflict_least": self.is_conflict_least,
        })
    }

    /// What the answers share, to be drawn, with its caption.
    pub(crate) fn picture(&self) -> Option<(&Solution, String)> {
        let all = self.answers.map_or("all".into(), |own| format!("all {own}"));
        let caption =
            if self.is_shared_complete { format!("in {all}") } else { "proved in all".into() };
        self.picture.as_ref().map(|own| (own, caption))
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.conflict.is_empty() {
            let clues = Vec::from_iter(
                self.conflict.iter().map(|((row, col), clue)| format!("{clue} at {row},{col}")),
            );
            let what = match (clues.len(), self.is_conflict_least) {
                (1, _) => "this clue cannot be satisfied, even without the others".into(),
                (all, true) => format!("these {all} clues conflict, and none can be left out"),
                (all, false) => format!("these {all} clues conflict, though fewer may"),
            };
            return write!(f, "{what}: {}", clues.join("; "));
        } else if self.picture.is_none() {
            return Ok(());
        }
        match (self.fixes.len(), self.are_fixes_complete) {
            (0, true) => f.write_str("no one clue makes it unique")?,
            (0, false) => f.write_str(
                "no one clue was found to make it unique, though not all could be decided",
            )?,
            (1, true) => f.write_str("one clue makes it unique:")?,
            (all, true) => write!(f, "any one of {all} clues makes it unique:")?,
            (all, false) => write!(
                f,
                "any one of these makes it unique ({} found, and not all could be decided):",
                counted(all, "clue")
            )?,
        }
        self.fixes.iter().take(NAMED).try_for_each(|fix| write!(f, "\n  {fix}"))?;
        match self.fixes.len().saturating_sub(NAMED) {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more, which --json lists"),
        }
    }
}
