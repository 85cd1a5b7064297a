//! The verb `grade`.

use std::fmt;

use super::ladder::{Grade, Ladder};
use super::{Puzzle, answers, failure, instance_of, steps_per_second};
use crate::base::{Result, error, over_limit};
use crate::engine::{Effort, Searching};
use crate::io::{Scene, Solution};
use crate::problem::{Answer, Fact, Instance, NO_SIMPLE_REASON};
use crate::question::Question;
use crate::run::{Context, Options};

/// The ladder takes time with the square of the cells, and for numbers with a higher power.
const MAX_CELLS: usize = 4000;
const MAX_NUMBERS: usize = 900;
/// About how long the proof of uniqueness may take.
const SECONDS: u64 = 60;

/// How hard a puzzle is.
#[derive(Clone, Debug)]
pub struct Grading {
    puzzle: Puzzle,
    deductions: [usize; 4],
}

/// Solves a puzzle by always making the easiest deduction that there is, and grades it by the hardest of them.
///
/// # Errors
/// If it is no puzzle, has no answer or several, is past a limit, or is cancelled.
pub fn grade(question: &Question, options: &Options) -> Result<Grading> {
    let (problem, instance) = instance_of(question, "grade")?;
    check_size(&instance)?;
    let (context, mut found, obstacle) = (Context::new(options), Vec::new(), problem.obstacle());
    if obstacle.is_none() {
        let effort = &mut Effort::new(SECONDS * steps_per_second(&instance), &context);
        answers(&instance, 2, &mut found, effort)
            .map_err(|stop| failure(stop, "for a second answer"))?;
    }
    let answer = match &found[..] {
        [only] => only,
        [] => Err(error!(
            NoSolution,
            "the puzzle has no answer, and so no grade: {}",
            obstacle.unwrap_or(NO_SIMPLE_REASON.into())
        ))?,
        _ => Err(error!(
            NoSolution,
            "the puzzle has several answers, and so no grade", "solve shows how to mend it"
        ))?,
    };
    let deductions = deductions(&instance, answer, true, &mut Effort::new(u64::MAX, &context));
    let deductions = deductions.map_err(|stop| failure(stop, "for a grade"))?;
    let answer = Solution::new(&Scene::new(problem), answer.form.clone());
    Ok(Grading {
        puzzle: Puzzle::new(question.clone(), answer, Some(highest(deductions))),
        deductions,
    })
}

pub fn check_size(instance: &Instance) -> Result<()> {
    let most = if instance.has_places() { MAX_NUMBERS } else { MAX_CELLS };
    if instance.grid.open_cells().count() <= most {
        return Ok(());
    }
    Err(over_limit!(
        "the puzzle is past the limit of {most} cells for hints and grades",
        "ask about a smaller one"
    ))
}

/// By grade. Unless `counts_all`, it stops at the first that needs a search.
pub fn deductions(
    instance: &Instance,
    only: &Answer,
    counts_all: bool,
    effort: &mut Effort,
) -> Searching<[usize; 4]> {
    let (mut ladder, mut counts) = (Ladder::new(instance, Some(only), effort)?, [0; 4]);
    let mut facts = instance.facts(only);
    facts.retain(|fact| !matches!(fact, Fact::Edge(_, false)));
    while counts_all || counts[Grade::Expert as usize] == 0 {
        ladder.climb(Grade::Hard, &mut counts, effort)?;
        let Some(&found) = facts.iter().find(|&&fact| !ladder.knows(fact)) else { break };
        ladder.enter(&[found]);
        counts[Grade::Expert as usize] += 1;
    }
    Ok(counts)
}

pub fn highest(deductions: [usize; 4]) -> Grade {
    GRADES.into_iter().rfind(|&own| deductions[own as usize] > 0).unwrap_or(Grade::Easy)
}

const GRADES: [Grade; 4] = [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert];

impl Grading {
    /// That of its hardest deduction.
    pub fn grade(&self) -> Grade {
        highest(self.deductions)
    }

    /// How many deductions of a grade it took.
    pub fn deductions(&self, grade: Grade) -> usize {
        self.deductions[grade as usize]
    }

    /// The puzzle with its answer, to be written or printed.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// One line of JSON, without a line end, as `grade --json` prints it.
    pub fn to_json(&self) -> String {
        let counts = GRADES.map(|own| (own.to_string(), self.deductions(own).into()));
        serde_json::json!({ "grade": self.grade().to_string(), "deductions": serde_json::Map::from_iter(counts) }).to_string()
    }
}

impl fmt::Display for Grading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = GRADES.map(|own| format!("{} {own}", self.deductions(own)));
        write!(f, "grade       {}\ndeductions  {}", self.grade(), counts.join(", "))
    }
}
