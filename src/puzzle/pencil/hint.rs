//! The verb `hint`.

use std::fmt;

use super::grade::check_size;
use super::ladder::{Deduction, Grade, Ladder, Reason, Why, Words};
use super::review::shared;
use super::{Move, answers, failure, instance_of, steps_per_second};
use crate::base::{Result, error};
use crate::engine::{Effort, Searching, Stop};
use crate::io::{Pencilled, Scene, Solution};
use crate::problem::{Answer, Fact, Instance, NO_SIMPLE_REASON};
use crate::question::Question;
use crate::run::{Context, Options};

/// About how long the proof of uniqueness may take before a hint does without it, and how long the rest may.
const SECONDS: [u64; 2] = [10, 60];

/// The next deduction of a game, or where it went wrong. It prints as its reason.
#[derive(Clone, Debug)]
pub struct Hint {
    grade: Option<Grade>,
    moves: Vec<Move>,
    reason: Vec<String>,
    wrong_at: Option<usize>,
    is_solved: bool,
    game: Solution,
}

enum Finding {
    /// With whether it may take the board to be filled.
    Deduced(Deduction, bool),
    /// The first move that no answer has, with those before it.
    Wrong(usize),
    Solved,
    /// Several answers are left, and share nothing more.
    Open,
}

/// Gives the easiest deduction after some moves. It holds in every answer that agrees with them.
///
/// # Errors
/// If it is no puzzle or has no answer, if a move cannot be written on it, or if it is past a limit or cancelled.
pub fn hint(question: &Question, moves: &[Move], options: &Options) -> Result<Hint> {
    let (problem, instance) = instance_of(question, "hint")?;
    check_size(&instance)?;
    let mut facts: Vec<Fact> = moves.iter().map(|own| own.on(&instance)).collect::<Result<_>>()?;
    let (context, mut found, obstacle) = (Context::new(options), Vec::new(), problem.obstacle());
    let [mut proving, mut effort] =
        SECONDS.map(|own| Effort::new(own * steps_per_second(&instance), &context));
    let is_settled =
        match obstacle.is_none().then(|| answers(&instance, 2, &mut found, &mut proving)) {
            Some(Err(Stop::OutOfEffort)) if !found.is_empty() => false,
            Some(Err(stop)) => return Err(failure(stop, "for an answer")),
            _ => true,
        };
    if found.is_empty() {
        let why = obstacle.unwrap_or(NO_SIMPLE_REASON.into());
        return Err(error!(
            NoSolution,
            "the puzzle has no answer: {why}", "solve shows which clues conflict"
        ));
    }
    let is_unique = is_settled && found.len() == 1;
    let finding = find(&instance, &facts, found, is_unique, &mut effort)
        .map_err(|stop| failure(stop, "for a hint"))?;
    let (mut grade, mut new, mut wrong_at) = (None, Vec::new(), None);
    let reason = match &finding {
        Finding::Deduced(deduction, assumes_filled) => {
            (grade, new) = (Some(deduction.grade), deduction.facts.clone());
            Words { instance: &instance, assumes_filled: *assumes_filled }.of(deduction)
        }
        &Finding::Wrong(at) => {
            wrong_at = Some(at + 1);
            facts.truncate(at + 1);
            let with = if is_unique || at == 0 { "" } else { " with those before it" };
            vec![format!("Move {}, {}, is wrong: no answer has it{with}.", at + 1, moves[at])]
        }
        Finding::Solved => vec!["The puzzle is solved.".into()],
        Finding::Open => {
            vec!["Nothing more is forced: several answers agree with these moves.".into()]
        }
    };
    let moves = new.iter().map(|&fact| Move::of(fact, &instance.grid)).collect();
    let pencilled = Pencilled {
        new: new.len() + usize::from(wrong_at.is_some()),
        facts: [facts, new].concat(),
        shows_open: false,
    };
    let game = Solution::pencilled(&Scene::new(problem), pencilled);
    Ok(Hint { grade, moves, reason, wrong_at, is_solved: matches!(finding, Finding::Solved), game })
}

fn find(
    instance: &Instance,
    facts: &[Fact],
    mut found: Vec<Answer>,
    is_unique: bool,
    effort: &mut Effort,
) -> Searching<Finding> {
    // Each answer that is found agrees with more of the moves, until none does.
    let answer = loop {
        let agreed = |own: &Answer| facts.iter().take_while(|&&fact| own.holds(fact)).count();
        let best =
            (0..found.len()).max_by_key(|&at| agreed(&found[at])).expect("there is an answer");
        let answer = std::mem::take(&mut found).swap_remove(best);
        let agreed = agreed(&answer);
        if agreed == facts.len() {
            break answer;
        }
        for end in [facts.len(), agreed + 1] {
            if let Some(narrowed) =
                instance.with(&facts[..end]).filter(|_| !is_unique && found.is_empty())
            {
                answers(&narrowed, 1, &mut found, effort)?;
            }
        }
        if found.is_empty() {
            return Ok(Finding::Wrong(agreed));
        }
    };
    let mut ladder = Ladder::new(instance, is_unique.then_some(&answer), effort)?;
    ladder.enter(facts);
    let all = instance.facts(&answer);
    let is_written = |fact: &Fact| !matches!(fact, Fact::Edge(_, false));
    if all.iter().filter(|own| is_written(own)).all(|&fact| ladder.knows(fact)) {
        return Ok(Finding::Solved);
    }
    while let Some(deduction) = ladder.next(Grade::Hard, effort)? {
        // Few players cross out the edges beside a cell that has its lines.
        if !matches!(deduction.reason, Reason::Direct(Why::Full(_))) {
            return Ok(Finding::Deduced(deduction, ladder.assumes_filled));
        }
    }
    let mut forced = all;
    if !is_unique {
        let narrowed = instance.with(facts).expect("an answer agrees with them");
        forced = shared(&narrowed, &mut vec![answer], effort)?;
    }
    forced.retain(|&fact| !ladder.knows(fact));
    let fact = forced.iter().copied().find(is_written).or(forced.first().copied());
    let searched =
        |fact| Deduction { grade: Grade::Expert, facts: vec![fact], reason: Reason::Search };
    Ok(fact.map_or(Finding::Open, |fact| Finding::Deduced(searched(fact), false)))
}

impl Hint {
    /// That of its deduction, if it has one.
    pub fn grade(&self) -> Option<Grade> {
        self.grade
    }

    /// What follows. There is nothing if the game is wrong or solved, or if nothing more is forced.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Why, as a sentence for each step.
    pub fn reason(&self) -> &[String] {
        &self.reason
    }

    /// The move, from 1, after which the game had no answer.
    pub fn wrong_at(&self) -> Option<usize> {
        self.wrong_at
    }

    /// Whether the moves hold a whole answer.
    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    /// One line of JSON, without a line end, as `hint --json` prints it.
    pub fn to_json(&self) -> String {
        let (grade, moves) = (
            self.grade.map(|own| own.to_string()),
            Vec::from_iter(self.moves.iter().map(Move::to_string)),
        );
        let Self { reason, wrong_at, is_solved, .. } = self;
        serde_json::json!({ "grade": grade, "moves": moves, "reason": reason, "wrong_at": wrong_at, "solved": is_solved }).to_string()
    }

    /// The game with what follows, as an SVG document.
    pub fn to_svg(&self) -> String {
        self.game.to_svg()
    }

    #[doc(hidden)]
    pub fn game(&self) -> &Solution {
        &self.game
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(grade) = self.grade {
            writeln!(
                f,
                "{grade}: {}",
                Vec::from_iter(self.moves.iter().map(Move::to_string)).join(" ")
            )?;
        }
        f.write_str(&self.reason.join("\n"))
    }
}
