//! The verb `generate`. Each genre makes an answer and its clues, and all share the tests that those must pass.

mod blocks;
mod links;
mod loops;
mod tours;
mod workshop;

use std::fmt;

use hashbrown::HashSet;
use tours::Tours;
use workshop::Workshop;

use super::grade::{deductions, highest};
use super::{Grade, Mirror, Puzzle};
use crate::base::{Result, over_limit, refuse_if, seeded, setters};
use crate::engine::{Effort, Searching, Stop};
use crate::family::Family;
use crate::io::{Scene, Solution};
use crate::model::{Board, Flag, Grid, Mark, Need};
use crate::problem::{Form, Genre, Givens, Instance, Problem};
use crate::question::Question;
use crate::run::{Context, Options};

const MAX_CELLS: usize = 400;
const MAX_CELLS_OF_LOOPS: usize = 1000;
/// After so many tries in a row that give nothing new, the board is taken to have no more.
const MAX_REPEATS: usize = 2000;

/// The puzzles that [`generate_with`] is to make. Each method is the command-line flag of its name.
#[derive(Clone, Debug)]
#[must_use]
pub struct Recipe {
    seed: u64,
    grade: Option<Grade>,
    mirror: Option<Mirror>,
}

impl Recipe {
    /// A seed gives the same puzzles on every platform.
    pub fn new(seed: u64) -> Self {
        Self { seed, grade: None, mirror: None }
    }

    setters! { |own|
        /// Makes only puzzles of this grade. A clue is then spare only if it can go without raising the grade.
        grade(grade: Grade) => own.grade = Some(grade);
        /// Places the clues symmetrically. A clue is then spare only if it can go with its image.
        symmetric(mirror: Mirror) => own.mirror = Some(mirror);
    }
}

/// The clues and the blocked cells.
type Layout = (Vec<(usize, String)>, Vec<usize>);

/// The puzzles of [`generate`], all different. After an error it ends.
pub struct Generator {
    /// Its board has the blocked cells and the walls, and no clues.
    question: Question,
    grid: Grid,
    /// For a numbered puzzle.
    tours: Option<Tours>,
    made: HashSet<Layout>,
    workshop: Option<Workshop>,
}

/// Makes puzzles of a question's family on its board, each with one answer and no spare clue.
///
/// # Errors
/// If the family has no such puzzles, or the board has clues, has no answer or is past the limit.
/// The iterator fails when it is cancelled, or finds no more.
pub fn generate(question: &Question, seed: u64, options: &Options) -> Result<Generator> {
    generate_with(question, &Recipe::new(seed), options)
}

/// The same with a grade or a symmetry.
///
/// # Errors
/// As [`generate`], or if the board lacks that symmetry.
pub fn generate_with(question: &Question, recipe: &Recipe, options: &Options) -> Result<Generator> {
    let (family, genre) = (question.family, question.family.profile().genre());
    refuse_if!(
        !family.profile().has_clues(),
        "generate is for goishi, slitherlink, masyu, simple-loop, numberlink, zip, numbrix and hidato, not for {family}"
    );
    refuse_if!(
        family == Family::Numberlink && recipe.mirror == Some(Mirror::Diagonal),
        "`--symmetric` diagonal: a Numberlink gets a symmetric answer, in which no path could end on the diagonal",
        "choose another symmetry"
    );
    let (grid, tours) = match family {
        Family::Zip | Family::Numbrix | Family::Hidato => {
            Tours::new(question, options).map(|(grid, own)| (grid, Some(own)))?
        }
        _ => (bare_grid(question)?, None),
    };
    let symmetry = recipe.mirror.map(|own| own.of((grid.rows, grid.cols))).transpose()?;
    let cells = grid.sites.len();
    let image = |cell: usize| match &symmetry {
        Some(own) if genre != Some(Genre::Slitherlink) => own.apply(cell),
        // A digit's corner is another of its square in the image.
        Some(own) if crate::problem::is_square(&grid, cell) => crate::problem::sides(&grid, cell)
            .as_flattened()
            .iter()
            .map(|&at| own.apply(at))
            .min()
            .unwrap_or(cell),
        _ => cell,
    };
    let images = Vec::from_iter((0..cells).map(image));
    let is_kept = |cell: usize| grid.is_open(cell) == grid.is_open(images[cell]);
    refuse_if!(
        !(0..cells).all(is_kept),
        "`--symmetric`: the board's blocked cells are not symmetric",
        "choose another symmetry"
    );
    let marks = (0..cells).map(|at| if grid.is_open(at) { Mark::Open } else { Mark::Blocked });
    let mut board = Board::marked([grid.rows, grid.cols], marks.collect());
    board.walls.clone_from(&question.board.walls);
    let effort = Effort::new(u64::MAX, &Context::new(options));
    let workshop = Some(Workshop {
        random: seeded(recipe.seed),
        effort,
        grade: recipe.grade,
        symmetry,
        images,
    });
    Ok(Generator {
        question: Question { board, ..question.clone() },
        grid,
        tours,
        made: HashSet::new(),
        workshop,
    })
}

fn check_size(grid: &Grid, most: usize) -> Result<()> {
    if grid.open_cells().count() <= most {
        return Ok(());
    }
    Err(over_limit!(
        "the board is past the limit of {most} cells for generate",
        "ask for a smaller one"
    ))
}

/// That of a loop puzzle or a Numberlink.
fn bare_grid(question: &Question) -> Result<Grid> {
    let Question { family, board, given, .. } = question;
    let takes: &[Flag] =
        if *family == Family::Numberlink { &[Flag::Block, Flag::Wall, Flag::Fill] } else { &[] };
    let is_bare = *family == Family::Numberlink
        || board.walls.is_empty() && !board.marks.contains(&Mark::Blocked);
    let idle = given.flags().find(|flag| !takes.contains(flag));
    refuse_if!(
        idle.is_some(),
        "`--{}` means nothing for generate {family}",
        "leave it out",
        idle.map_or("", |own| own.name())
    );
    refuse_if!(
        !board.clues.is_empty() || !is_bare,
        "generate picks all the clues itself",
        "give a size"
    );
    let mut plain = question.clone();
    if *family == Family::Numberlink {
        (plain.family, plain.given.fill) =
            (if given.fill { Family::Tours } else { Family::Paths }, false);
    }
    let grid = Problem::for_solutions(&plain, "generate")?.grid;
    refuse_if!(
        grid.network().is_some() || plain.is_stacked(),
        "generate needs a board with rows and columns",
        "give a size such as 10x10"
    );
    check_size(&grid, if *family == Family::Numberlink { MAX_CELLS } else { MAX_CELLS_OF_LOOPS })?;
    refuse_if!(
        *family != Family::Numberlink && grid.rows.min(grid.cols) < 2,
        "the board has no room for a loop",
        "give a larger one"
    );
    Ok(grid)
}

impl Generator {
    /// A new puzzle of the grade, if this try gives one.
    fn attempt(&mut self, workshop: &mut Workshop) -> Searching<Option<(Form, Board)>> {
        let made = match (&mut self.tours, self.question.family.profile().genre()) {
            (Some(tours), _) => tours.attempt(&self.grid, workshop)?,
            (_, Some(Genre::SimpleLoop)) => blocks::attempt(&self.grid, workshop)?,
            (_, Some(genre)) => loops::attempt(&self.grid, genre, workshop)?,
            _ => links::attempt(&self.grid, workshop)?,
        };
        let Some((instance, form)) = made else { return Ok(None) };
        let mut board = self.question.board.clone();
        board.clues = match &instance.givens {
            Givens::Loop(_, clues) => {
                clues.iter().map(|&(cell, clue)| (cell, clue.to_string())).collect()
            }
            Givens::Linked(clues) => {
                clues.cells.iter().copied().zip(clues.texts.iter().cloned()).collect()
            }
        };
        let blocked = Vec::from_iter(instance.grid.cells_that(Need::Never));
        blocked.iter().for_each(|&cell| board.marks[cell] = Mark::Blocked);
        let is_new = self.made.insert((board.clues.clone(), blocked));
        let mut grade_of = |own: &Instance| {
            deductions(own, &own.answer(form.clone()), false, &mut workshop.effort).map(highest)
        };
        let is_wanted =
            is_new && (workshop.grade.is_none() || workshop.grade == Some(grade_of(&instance)?));
        Ok(is_wanted.then_some((form, board)))
    }

    fn puzzle(&mut self, workshop: &mut Workshop) -> Result<Puzzle> {
        let grade = workshop.grade;
        let (form, board) = match (0..MAX_REPEATS).find_map(|_| self.attempt(workshop).transpose())
        {
            Some(Ok(made)) => made,
            Some(Err(Stop::Failed(error))) => return Err(error),
            _ if grade.is_some() || workshop.symmetry.is_some() => {
                let way_out = "ask for another grade, symmetry or size";
                return Err(over_limit!(
                    "no further such puzzle was found on this board",
                    "{way_out}"
                ));
            }
            _ => {
                let made = self.made.len();
                return Err(over_limit!(
                    "no more than {made} different puzzles were found on this board",
                    "ask for fewer, or for a larger board"
                ));
            }
        };
        let question = Question { board, ..self.question.clone() };
        let answer = Solution::new(&Scene::new(Problem::new(&question)?), form);
        Ok(Puzzle::new(question, answer, grade))
    }
}

impl Iterator for Generator {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Result<Puzzle>> {
        let mut workshop = self.workshop.take()?;
        let puzzle = self.puzzle(&mut workshop);
        self.workshop = puzzle.is_ok().then_some(workshop);
        Some(puzzle)
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").finish_non_exhaustive()
    }
}
