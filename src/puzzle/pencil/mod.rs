//! What setters and players need of Slitherlink, Masyu, Simple Loop, Numberlink, Zip, Numbrix and Hidato.
//! The other verbs take them as they take any family.
//!
//! ```
//! use gridcount::puzzles::{self, Grade, Recipe};
//! use gridcount::{Board, Family, Options, Question};
//!
//! let (question, options) = (Question::new(Family::Masyu, Board::new(6, 6)?), Options::default());
//! for puzzle in puzzles::generate_with(&question, &Recipe::new(1).grade(Grade::Medium), &options)?.take(2) {
//!     let question = puzzle?.question();
//!     assert!(gridcount::solve(&question, &options)?.is_unique());
//!     println!("{}", puzzles::hint(&question, &[], &options)?);
//! }
//! # Ok::<(), gridcount::Error>(())
//! ```

mod generate;
mod grade;
mod hint;
mod ladder;
mod moves;
mod puzzle;
mod review;

pub use generate::{Generator, Recipe, generate, generate_with};
pub use grade::{Grading, grade};
pub use hint::{Hint, hint};
pub use ladder::Grade;
pub use moves::Move;
pub use puzzle::{Puzzle, to_pzprv3, to_url};
pub use review::{Fix, Review, review};

use crate::base::{Error, Result, bad_input, over_limit, refuse_if};
use crate::engine::{Effort, PuzzleSolver, Searching, Stop};
pub use crate::io::{Book, Paper};
use crate::problem::{Answer, Instance, Problem};
pub use crate::puzzle::mirror::Mirror;
use crate::question::Question;

/// Whether it is a puzzle by its own rules alone.
pub(crate) fn takes(question: &Question) -> bool {
    instance_of(question, "review").is_ok()
}

fn instance_of(question: &Question, verb: &str) -> Result<(Problem, Instance)> {
    refuse_if!(
        !question.family.profile().has_clues(),
        "{verb} is for puzzles, not for {}",
        "ask about slitherlink, masyu, simple-loop, numberlink, zip, numbrix, hidato or goishi",
        question.family
    );
    let problem = Problem::for_solutions(question, verb)?;
    refuse_if!(
        Instance::of_clues(&problem).is_none(),
        "a zip needs a clue 2, where it ends",
        "add one"
    );
    let instance = Instance::of(&problem).ok_or_else(|| {
        bad_input!(
            "{verb} takes a puzzle by its own rules alone",
            "leave out `--rule`, `--cells` and `--steps`"
        )
    })?;
    Ok((problem, instance))
}

/// Adds answers until there are so many or no more. Those that are found stay if it tires.
fn answers(
    instance: &Instance,
    most: usize,
    found: &mut Vec<Answer>,
    effort: &mut Effort,
) -> Searching<()> {
    // The clauses take time to write, even if no search follows.
    effort.spend(20 * instance.grid.sites.len())?;
    let mut solver = PuzzleSolver::new(instance, effort)?;
    while found.len() < most
        && let Some(form) = solver.next(effort)?
    {
        found.push(instance.answer(form));
    }
    Ok(())
}

/// About as many steps as take a second. With labels or numbers, a step takes longer on a larger board.
fn steps_per_second(instance: &Instance) -> u64 {
    if instance.genre().is_some() {
        20_000_000
    } else {
        200_000_000 / instance.grid.sites.len().max(130) as u64
    }
}

fn failure(stop: Stop, search: &str) -> Error {
    match stop {
        Stop::Failed(error) => error,
        Stop::OutOfEffort => {
            over_limit!("the search {search} reached its limit", "ask about a smaller puzzle")
        }
    }
}
