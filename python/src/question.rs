//! A question with its options, and each verb on it.

use std::ops::Bound::Unbounded;
use std::path::PathBuf;
use std::sync::Arc;

use gridcount::goishi::{self, Recipe};
use gridcount::internal::command::{show, show_puzzles};
use gridcount::internal::{Inclusive, range, why_none};
use gridcount::puzzles::{self, Move};
use gridcount::{Chances, Claim, Decimal, Error, Goal, Options, Place, Precision, Weights};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::answers::{Formula, Heatmap, Puzzle, Rule, Solution};
use crate::board::Board;
use crate::cluster::Dask;
use crate::convert::{Outcome, Whole};
use crate::puzzles::{Solved, Solving, parts_of};
use crate::set::Set;
use crate::streams::{Item, Solutions, Stream};
use crate::watch::{Watch, work};

/// How the work is to be done.
#[pyclass(frozen, from_py_object, module = "gridcount._native")]
#[derive(Clone)]
pub struct Resources {
    pub options: Options,
    watch: Watch,
}

#[pymethods]
impl Resources {
    #[new]
    fn new(
        given: Vec<(String, String)>,
        watch: Watch,
        checkpoint: Option<PathBuf>,
        cluster: Option<(Py<PyAny>, Option<bool>)>,
    ) -> Outcome<Self> {
        let mut options = watch.over(Options::default());
        options = checkpoint.into_iter().fold(options, Options::checkpoint);
        options = given.iter().try_fold(options, |own, (name, text)| own.with(name, text))?;
        if let Some((cluster, split)) = cluster {
            options = options.cluster(Arc::new(Dask(cluster)), split);
        }
        Ok(Self { options, watch })
    }
}

fn bounds(flag: &'static str, text: Option<&str>) -> Result<Inclusive, Error> {
    text.map_or(Ok((Unbounded, Unbounded)), range)
        .map_err(|error| error.at(Place::Flag(flag, None)))
}

type Sizes = Option<Vec<(String, Whole)>>;
/// A chance and its complement, and its fraction if it is exact.
type Chance = ([f64; 2], Option<(Whole, Whole)>);
/// As JSON, as text, and as SVG.
type Hint = (String, String, String);

#[derive(FromPyObject)]
pub enum GivenWeights {
    File(PyBackedBytes),
    /// `steps`, or an attribute of the board's file.
    Word(String),
    /// A cell, or the two of an edge, with its weight.
    Named(Vec<(String, Option<String>, String)>),
}

impl GivenWeights {
    fn on(&self, board: &gridcount::Board) -> Result<Weights, Error> {
        match self {
            Self::File(text) => Weights::read(text, board),
            Self::Word(word) if word == "steps" => Ok(Weights::steps()),
            Self::Word(word) => Ok(Weights::attribute(word)),
            Self::Named(all) => {
                all.iter().try_fold(Weights::default(), |weights, (a, b, weight)| {
                    let weight: Decimal = weight.parse()?;
                    Ok(match b {
                        Some(b) => weights.edge(board.cell(a)?, board.cell(b)?, weight),
                        None => weights.cell(board.cell(a)?, weight),
                    })
                })
            }
        }
    }
}

#[derive(FromPyObject)]
pub enum Subject {
    Family(String),
    Set(Set),
}

#[pyclass(frozen, module = "gridcount._native")]
pub struct Question {
    question: gridcount::Question,
    options: Options,
    watch: Watch,
}

#[pymethods]
impl Question {
    #[new]
    fn new(
        subject: Subject,
        board: &Board,
        flags: Vec<(String, String)>,
        weights: Option<GivenWeights>,
        chances: (Option<GivenWeights>, Option<String>),
        sets: Vec<(Set, bool)>,
        options: Resources,
    ) -> Outcome<Self> {
        let mut question = match subject {
            Subject::Family(family) => gridcount::Question::new(family.parse()?, board.0.clone()),
            Subject::Set(set) => set.0.question_on(board.0.clone()),
        };
        for (Set(set), is_within) in sets {
            question = if is_within { question.within(set) } else { question.except(set) };
        }
        let placed = |error: Error| error.of_flag("weights", "p").at(Place::Flag("p", None));
        let each =
            chances.0.map(|own| own.on(&board.0)).transpose().map_err(placed)?.map(Chances::each);
        let chances = match (each, chances.1.map(|own| own.parse()).transpose().map_err(placed)?) {
            (Some(each), Some(default)) => Some(each.or(default)),
            (each, default) => each.or(default.map(Chances::all)),
        };
        question = chances.into_iter().fold(question, gridcount::Question::chances);
        flags.iter().try_for_each(|(flag, text)| question.set(flag.parse()?, text))?;
        if let Some(weights) = weights {
            let placed = |error: Error| error.at(Place::Flag("weights", None));
            question = question.weights(weights.on(&board.0).map_err(placed)?);
        }
        let Resources { options, watch } = options;
        watch.note(board.0.notes());
        Ok(Self { question, options, watch })
    }

    fn shape(&self, py: Python) -> Outcome<&'static str> {
        self.run(py, |question, _| question.shape())
    }

    fn count(&self, py: Python) -> Outcome<(Whole, Sizes)> {
        let count = self.run(py, gridcount::count)?;
        self.watch.note(count.notes());
        let sizes = show::by_key(&count)
            .map(|by| by.into_iter().map(|(key, own)| (key, own.into())).collect());
        Ok((count.total().into(), sizes))
    }

    /// As JSON.
    fn estimate(&self, py: Python) -> Outcome<String> {
        Ok(show::estimate(&self.run(py, gridcount::estimate)?, true))
    }

    /// That of an entry of the catalogue.
    #[staticmethod]
    fn of_entry(id: &str, resources: Resources) -> Outcome<Option<Self>> {
        let Resources { options, watch } = resources;
        let question =
            gridcount::catalogue::search(id).first().map(|own| own.question()).transpose()?;
        Ok(question.map(|question| Self { question, options, watch }))
    }

    fn table(&self, py: Python, n: Option<&str>, by_rows: bool) -> Outcome<Stream> {
        let range = bounds("n", n)?;
        let verb = if by_rows { gridcount::array } else { gridcount::table };
        let table = self.run(py, |question, options| verb(question, range, options))?;
        self.watch.note(table.notes());
        Ok(Stream::slow(table.map(|term| term.map(|(n, count)| Item::Term((n, Whole(count)))))))
    }

    fn formula(&self, py: Python, n: Option<&str>, claim: Option<&str>) -> Outcome<Formula> {
        let range = bounds("n", n)?;
        let formula = self.run(py, |question, options| {
            let claim = claim.map(str::parse::<Claim>).transpose()?;
            let formula = gridcount::formula_over(question, range, options)?;
            claim.into_iter().try_fold(formula, |formula, claim| formula.with_claim(claim, options))
        })?;
        self.watch.note(formula.notes());
        Ok(Formula(Rule::Proved(formula.into())))
    }

    fn guess(&self, py: Python, n: Option<&str>) -> Outcome<Formula> {
        let range = bounds("n", n)?;
        let guess =
            self.run(py, |question, options| gridcount::guess_over(question, range, options))?;
        Ok(Formula(Rule::Guessed(guess.into())))
    }

    fn listing(&self, py: Python, skip: Whole) -> Outcome<Stream> {
        let list = self.run(py, |question, options| gridcount::list(question, skip.0, options))?;
        self.watch.note(list.notes());
        Ok(Stream::listed(list))
    }

    fn solutions(&self, py: Python) -> Outcome<Solutions> {
        let solutions = self.run(py, gridcount::solutions)?;
        self.watch.note(solutions.notes());
        Ok(Solutions(solutions))
    }

    /// The solutions that a text holds.
    fn read(&self, py: Python, text: &[u8]) -> Outcome<Vec<Solution>> {
        let read = self.run(py, |question, _| gridcount::Solution::read(question, text))?;
        Ok(read.into_iter().map(Solution).collect())
    }

    /// For a question that has no solution.
    fn why_none(&self, py: Python) -> Outcome<String> {
        self.run(py, |question, _| why_none(question, "list"))
    }

    fn solve(&self, py: Python) -> Outcome<Solved> {
        let solved = self.run(py, gridcount::solve)?;
        self.watch.note(solved.notes());
        Ok(parts_of(&solved))
    }

    fn solving(&self, py: Python) -> Outcome<Solving> {
        let solving = self.run(py, gridcount::solving)?;
        self.watch.note(solving.so_far().notes());
        Ok(Solving(solving.into()))
    }

    fn best(&self, py: Python, is_max: bool) -> Outcome<Option<(String, Whole, Solution)>> {
        let goal = if is_max { Goal::Max } else { Goal::Min };
        let best = self.run(py, |question, options| gridcount::best(question, goal, options))?;
        Ok(best.map(|best| {
            self.watch.note(best.notes());
            (best.weight().to_string(), best.count().into(), Solution(best.solution().clone()))
        }))
    }

    fn by_weight(&self, py: Python, is_max: bool) -> Outcome<Stream> {
        let goal = if is_max { Goal::Max } else { Goal::Min };
        let ranked =
            self.run(py, |question, options| gridcount::by_weight(question, goal, options))?;
        self.watch.note(ranked.notes());
        let item = |(weight, solution): (Decimal, _)| {
            Item::Weighed((weight.to_string(), Solution(solution)))
        };
        Ok(Stream::growing(ranked.map(move |found| found.map(item))))
    }

    fn probability(&self, py: Python, is_exact: bool) -> Outcome<Chance> {
        let precision = if is_exact { Precision::Exact } else { Precision::Rounded };
        let chance =
            self.run(py, |question, options| gridcount::probability(question, precision, options))?;
        self.watch.note(chance.notes());
        let fraction = chance.fraction().map(|(above, below)| (Whole(above), Whole(below)));
        Ok(([chance.to_f64(), chance.complement().to_f64()], fraction))
    }

    fn as_set(&self, py: Python) -> Outcome<Set> {
        self.run(py, gridcount::set).map(Set)
    }

    fn heatmap(&self, py: Python) -> Outcome<Heatmap> {
        let map = self.run(py, gridcount::heatmap)?;
        self.watch.note(map.notes());
        Ok(Heatmap(map))
    }

    /// As JSON.
    fn census(&self, py: Python) -> Outcome<String> {
        Ok(show_puzzles::census(&self.run(py, goishi::census)?, true))
    }

    fn puzzles(&self, py: Python, stones: Option<&str>) -> Outcome<Stream> {
        let range = bounds("stones", stones)?;
        let puzzles =
            self.run(py, |question, options| goishi::puzzles(question, range, options))?;
        Ok(Stream::quick(puzzles.map(|puzzle| Item::Puzzle(Puzzle::of_stones(&puzzle)))))
    }

    /// The names are those of a grade and a symmetry.
    fn generate_pencil(
        &self,
        py: Python,
        seed: u64,
        names: [Option<String>; 2],
    ) -> Outcome<Stream> {
        let [grade, symmetric] = names;
        let grade = grade.map(|name| name.parse()).transpose()?;
        let symmetric = symmetric.map(|name| name.parse()).transpose()?;
        let recipe = grade.into_iter().fold(puzzles::Recipe::new(seed), puzzles::Recipe::grade);
        let recipe = symmetric.into_iter().fold(recipe, puzzles::Recipe::symmetric);
        let made =
            self.run(py, |question, options| puzzles::generate_with(question, &recipe, options))?;
        Ok(Stream::slow(made.map(|puzzle| puzzle.map(|own| Item::Puzzle(Puzzle::of_pencil(&own))))))
    }

    /// The names are those of a grade, a symmetry and a method.
    fn generate_stones(
        &self,
        py: Python,
        seed: u64,
        count: u64,
        stones: usize,
        names: [Option<String>; 3],
    ) -> Outcome<Stream> {
        let [grade, symmetric, method] = names;
        let grade = grade.map(|name| name.parse()).transpose()?;
        let symmetric = symmetric.map(|name| name.parse()).transpose()?;
        let method = method.map(|name| name.parse()).transpose()?;
        let recipe = grade.into_iter().fold(Recipe::new(stones, seed).count(count), Recipe::grade);
        let recipe = symmetric.into_iter().fold(recipe, Recipe::symmetric);
        let recipe = method.into_iter().fold(recipe, Recipe::method);
        let made =
            self.run(py, |question, options| goishi::generate(question, &recipe, options))?;
        Ok(Stream::slow(made.map(|puzzle| puzzle.map(|own| Item::Puzzle(Puzzle::of_stones(&own))))))
    }

    fn hint(&self, py: Python, picks: Vec<String>, rung: Option<&str>) -> Outcome<Hint> {
        let picks = picks.iter().map(|pick| pick.parse()).collect::<Result<Vec<_>, _>>()?;
        let rung = rung.map(str::parse).transpose()?;
        let hint =
            self.run(py, |question, options| goishi::hint(question, &picks, rung, options))?;
        Ok((show_puzzles::hint(&hint, true), hint.to_string(), hint.game().to_svg()))
    }

    /// As JSON.
    fn grade(&self, py: Python) -> Outcome<String> {
        let grade = self.run(py, goishi::grade)?;
        self.watch.note(grade.notes());
        Ok(show_puzzles::grade(&grade, true))
    }

    fn deduce(&self, py: Python, moves: &str) -> Outcome<Hint> {
        let moves = Move::read_all(moves)?;
        let hint = self.run(py, |question, options| puzzles::hint(question, &moves, options))?;
        Ok((hint.to_json(), hint.to_string(), hint.to_svg()))
    }

    /// As JSON, with the puzzle.
    fn grade_pencil(&self, py: Python) -> Outcome<(String, Puzzle)> {
        let grading = self.run(py, puzzles::grade)?;
        Ok((grading.to_json(), Puzzle::of_pencil(grading.puzzle())))
    }

    /// As JSON, as text, and perhaps as SVG.
    fn review(&self, py: Python) -> Outcome<(String, String, Option<String>)> {
        let review = self.run(py, puzzles::review)?;
        Ok((review.to_json(), review.to_string(), review.to_svg()))
    }

    fn for_puzz_link(&self, py: Python, as_url: bool) -> Outcome<String> {
        self.run(
            py,
            |question, _| {
                if as_url { puzzles::to_url(question) } else { puzzles::to_pzprv3(question) }
            },
        )
    }

    /// As JSON, and whether every change could be decided.
    fn fixes(&self, py: Python) -> Outcome<(String, bool)> {
        let fixes = self.run(py, goishi::fixes)?;
        Ok((show_puzzles::fixes_json(&fixes).to_string(), fixes.is_complete))
    }
}

impl Question {
    fn run<'a, T: Send>(
        &'a self,
        py: Python,
        verb: impl FnOnce(&'a gridcount::Question, &'a Options) -> Result<T, Error> + Send,
    ) -> Outcome<T> {
        work(py, || Ok(verb(&self.question, &self.options)?))
    }
}

/// Fits a recurrence to the terms in a text.
#[pyfunction]
pub fn guess_terms(
    py: Python,
    text: &[u8],
    first: Option<u64>,
    resources: Resources,
) -> Outcome<Formula> {
    let guess = work(py, || Ok(gridcount::guess_terms(text, first, &resources.options)?))?;
    Ok(Formula(Rule::Guessed(guess.into())))
}

/// Gives what a certificate proves, as JSON.
#[pyfunction]
pub fn verify(py: Python, text: &[u8], resources: Resources) -> Outcome<String> {
    let verified = work(py, || Ok(gridcount::verify(text, &resources.options)?))?;
    Ok(show::verified(&verified, true))
}
