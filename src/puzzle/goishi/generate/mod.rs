//! The verb `generate`.

mod changes;
mod climb;
mod impossible;

use std::collections::HashSet;
use std::fmt;

use climb::Climber;

use super::Puzzle;
use super::census::grid_of;
use crate::base::{Place, Result, named, over_limit, setters};
use crate::family::{Layout, Rung};
use crate::model::Symmetry;
use crate::puzzle::mirror::Mirror;
use crate::question::Question;
use crate::run::{Context, Options};

/// The most stones of a puzzle that is generated.
const MAX_STONES: usize = 64;
/// The search steps after which a census is asked whether there is any such puzzle at all.
const STEPS_BEFORE_DOUBT: u64 = 100_000;

/// How [`generate`] looks for puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Lays stones along a random walk, then moves and adds stones while the answers stay few.
    #[default]
    Climb,
    /// Draws layouts until one is a puzzle. That is uniform over puzzles, and far slower.
    Random,
}

named!(Method, "a method", { Climb => "climb", Random => "random" });

/// The puzzles that [`generate`] is to make. Each method is the command-line flag of its name.
#[derive(Clone, Debug)]
#[must_use]
pub struct Recipe {
    stones: usize,
    seed: u64,
    count: u64,
    grade: Option<Rung>,
    mirror: Option<Mirror>,
    method: Method,
}

impl Recipe {
    /// One puzzle of so many stones. Within a release, a seed gives the same puzzles on every
    /// platform and with any number of threads.
    pub fn new(stones: usize, seed: u64) -> Self {
        Self { stones, seed, count: 1, grade: None, mirror: None, method: Method::default() }
    }

    setters! { |own|
        /// So many puzzles, all different.
        count(count: u64) => own.count = count;
        /// Only puzzles of this grade.
        grade(grade: Rung) => own.grade = Some(grade);
        /// Symmetric boards. Their answers come in pairs, so each has its first stone given.
        symmetric(mirror: Mirror) => own.mirror = Some(mirror);
        /// How to look for them.
        method(method: Method) => own.method = method;
    }
}

/// A recipe, checked against its board.
struct Target {
    recipe: Recipe,
    /// The cells on which a stone may lie, each with its image if there is a symmetry.
    grid: Layout,
    symmetry: Option<Symmetry>,
    allows_reversal: bool,
}

impl Target {
    fn puzzle(&self, layout: Layout) -> Puzzle {
        Puzzle::new(layout, self.allows_reversal, self.symmetry.is_some())
    }
}

/// The puzzles of [`generate`]. After an error it ends.
pub struct Generator {
    request: Target,
    context: Context,
    given: HashSet<Layout>,
    /// The attempts so far. Each has a stream of random numbers to itself.
    attempts: u64,
    /// Puzzles that other threads found ahead, the next one last.
    ready: Vec<Layout>,
    steps: u64,
    has_doubted: bool,
}

/// Makes puzzles on the open cells of the question's board, each proved to have one answer.
///
/// It goes on until it has them all, which a hard recipe may never allow: cancel it to stop.
///
/// # Errors
/// If there provably are no such puzzles, which the iterator may also find out: the message says
/// why. Also if the question has a constraint that means nothing here, or is cancelled.
pub fn generate(question: &Question, recipe: &Recipe, options: &Options) -> Result<Generator> {
    super::problem_of(question, "generate")?;
    let mut grid = Layout::of(&grid_of(question, "generate")?.grid);
    let symmetry = recipe.mirror.map(|mirror| mirror.of((grid.rows, grid.cols))).transpose()?;
    if let Some(symmetry) = &symmetry {
        grid.stones =
            grid.stones.iter().copied().filter(|&cell| grid.has(symmetry.apply(cell))).collect();
    }
    let allows_reversal = question.given.allows_reversal;
    let request = Target { recipe: recipe.clone(), grid, symmetry, allows_reversal };
    impossible::plainly(&request)?;
    if recipe.stones > MAX_STONES {
        return Err(over_limit!("the limit is {MAX_STONES}", "ask for fewer")
            .at(Place::flag("stones", recipe.stones)));
    }
    let (context, given, ready) = (Context::new(options), HashSet::new(), Vec::new());
    Ok(Generator { request, context, given, attempts: 0, ready, steps: 0, has_doubted: false })
}

impl Generator {
    fn next_puzzle(&mut self) -> Result<Puzzle> {
        loop {
            if let Some(layout) = self.ready.pop() {
                if self.given.insert(layout.clone()) {
                    return Ok(self.request.puzzle(layout));
                }
                continue;
            }
            // Several puzzles are handed out as they come, so it must first be known that there are enough.
            let is_in_doubt = self.steps > STEPS_BEFORE_DOUBT || self.request.recipe.count > 1;
            if is_in_doubt && !std::mem::replace(&mut self.has_doubted, true) {
                self.context
                    .part(0.0..0.0, |context| impossible::by_census(&self.request, context))?;
            }
            self.context.advance(self.given.len() as f64 / self.request.recipe.count as f64)?;
            // A first attempt is often the last, and then is not worth starting threads for.
            let wanted = self.request.recipe.count - self.given.len() as u64;
            let batch = wanted.max(self.attempts).min(self.context.threads() as u64);
            let mut attempts: Vec<_> =
                (self.attempts..).take(batch as usize).map(|at| (at, None, 0)).collect();
            self.context.for_each(&mut attempts, |(attempt, found, steps)| {
                let mut climber = Climber::new(&self.request, *attempt, &self.context);
                (*found, *steps) = (climber.attempt()?, climber.steps);
                Ok(())
            })?;
            self.attempts += batch;
            self.steps += attempts.iter().map(|attempt| attempt.2).sum::<u64>();
            self.ready = attempts.into_iter().rev().filter_map(|attempt| attempt.1).collect();
        }
    }
}

impl Iterator for Generator {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Result<Puzzle>> {
        let puzzle =
            ((self.given.len() as u64) < self.request.recipe.count).then(|| self.next_puzzle())?;
        if puzzle.is_err() {
            self.request.recipe.count = 0;
        }
        Some(puzzle)
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("recipe", &self.request.recipe).finish_non_exhaustive()
    }
}
