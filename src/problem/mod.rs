//! A question checked against its board, once. Nothing downstream sees text or flags.

pub mod check;
mod check_sets;
mod clues;
mod districts;
mod form;
mod job;
mod order;
mod shape;
mod strands;
mod trace;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

pub use check::{checked, no_solution};
pub use check_sets::{check_cut, check_edges, check_region};
pub use clues::{Clues, Linking};
use dashu_int::UBig;
pub use districts::Districts;
pub use form::{Form, Part};
pub use job::Job;
pub use order::Order;
pub use shape::{Measures, Shape};
pub use strands::{Strands, UnionFind};
pub use trace::Trace;

use crate::base::{Error, Result};
use crate::io::{JsonNames, Plane};
use crate::model::{Cell, Grid, Mark, Need, Symmetry, ascending};
use crate::question::{Family, Measure, Question, Span, Weighed, fixed_end, flags, locate};

#[derive(Clone, Debug)]
pub struct Problem {
    pub family: Family,
    pub grid: Grid,
    pub shape: Shape,
    /// Those of a puzzle, even if they only fix the ends of a tour.
    pub clues: Option<Arc<Clues>>,
    /// The first cell and the last, where they are given.
    pub start: Option<usize>,
    pub end: Option<usize>,
    /// The sizes of a route or a sequence that count, in cells. Only the lack of an upper bound is
    /// `usize::MAX`.
    pub cells: RangeInclusive<usize>,
    /// The same as asked, for strips with more cells than a `usize` holds.
    pub asked_cells: Span,
    /// The same for any other solution, if anything is asked.
    pub measures: Option<Measures>,
    /// The routes of a single cell that count too. They hold no edge, so no engine meets them.
    pub lone_cells: Vec<usize>,
    /// How many answers each solution of `shape` stands for: 2 if it is counted each way round.
    pub ways: u8,
    /// The symmetries under which solutions are one, but for the identity.
    pub symmetries: Vec<Symmetry>,
    pub by: Option<Measure>,
    pub modulus: Option<UBig>,
    pub weighed: Option<Arc<Weighed>>,
    pub notes: Vec<String>,
    outline: OnceLock<Vec<usize>>,
    cell_names: OnceLock<JsonNames>,
    plane: OnceLock<Plane>,
}

impl Problem {
    pub fn new(question: &Question) -> Result<Self> {
        Self::weighed(question, false)
    }

    /// Only with `seeks_best` may the question have weights that are not the sizes of pieces.
    fn weighed(question: &Question, seeks_best: bool) -> Result<Self> {
        flags::refuse_idle_constraints(question)?;
        let modulus = question.modulus.as_ref().map(|modulus| modulus.0.clone());
        if modulus == Some(UBig::ZERO) {
            return Err(Error::bad_input(
                "--mod 0: a modulus is 1 or more; leave --mod out for the exact count",
            ));
        }
        let grid = crate::question::lay_out::lay_out(question)?;
        let mut problem = Self {
            family: question.family,
            start: fixed_end(&grid, question, "--from", question.start, Mark::Start)?,
            end: fixed_end(&grid, question, "--to", question.end, Mark::End)?,
            grid,
            shape: Shape::Cut,
            clues: None,
            cells: 1..=usize::MAX,
            asked_cells: Span::default(),
            measures: None,
            lone_cells: Vec::new(),
            ways: 1,
            symmetries: Vec::new(),
            by: question.by,
            modulus,
            weighed: None,
            notes: Vec::new(),
            outline: OnceLock::new(),
            cell_names: OnceLock::new(),
            plane: OnceLock::new(),
        };
        problem.take_shape(question)?;
        problem.weighed = Weighed::new(question, &mut problem, seeks_best)?.map(Arc::new);
        let of_cut = problem.weighed.as_ref().filter(|_| problem.family == Family::Cuts);
        match of_cut.map(|weighed| weighed.populations()).transpose()?.flatten() {
            Some(scale) => problem.shape = Districts::shape(question, &problem.grid, Some(scale))?,
            None if question.size_places > 0 => {
                return Err(Error::bad_input(
                    "--size counts cells here, as they have no weights; write whole numbers",
                ));
            }
            None => {}
        }
        problem.take_sizes(question)?;
        let sides = [problem.grid.rows, problem.grid.cols];
        problem.notes.extend(question.wrap.and_then(|wrap| wrap.note(sides)));
        if question.up_to_symmetry {
            problem.symmetries = problem.symmetries_of(question);
            if problem.symmetries.is_empty() && problem.grid.sites.len() > 1 {
                problem.notes.push(
                    "no rotation or reflection keeps the board and each constraint, so \
                     --up-to-symmetry changes nothing"
                        .into(),
                );
            }
        }
        Ok(problem)
    }

    fn take_shape(&mut self, question: &Question) -> Result<()> {
        let mut linked = None;
        if self.family.has_clues() {
            let clues = Arc::new(Clues::new(question, &self.grid, [self.start, self.end])?);
            [self.start, self.end] = clues.as_ends().unwrap_or_default();
            linked = clues.as_ends().is_none().then(|| clues.clone());
            self.clues = Some(clues);
        }
        let ends: Vec<usize> = self.start.into_iter().chain(self.end).collect();
        for &cell in ends.iter().chain(linked.iter().flat_map(|clues| &clues.cells)) {
            self.grid.sites[cell].cell = Need::Must;
        }
        let both_ways = match &linked {
            Some(clues) => clues.is_reversible(),
            None => ends.is_empty() && (question.directed || self.family.has_clues()),
        };
        self.ways = 1 + u8::from(both_ways);
        self.shape = match self.family {
            Family::Paths | Family::Tours => Shape::Path { ends },
            Family::Cycles | Family::ClosedTours => Shape::Cycle,
            Family::Cuts => Districts::shape(question, &self.grid, None)?,
            Family::LoopCovers => Shape::LoopCover,
            Family::Regions => Shape::Region,
            Family::Trees => Shape::Tree,
            Family::Forests => Shape::Forest,
            Family::Matchings => Shape::Matching,
            Family::Zip | Family::Numbrix | Family::Hidato | Family::Numberlink => {
                linked.map_or(Shape::Path { ends }, Shape::Linked)
            }
            Family::Goishi => Shape::Stones { allows_reversal: question.allows_reversal },
            Family::Locks => Shape::Lock {
                first: self.start,
                last: self.end,
                passing: question.passing.unwrap_or_default(),
            },
        };
        Ok(())
    }

    fn take_sizes(&mut self, question: &Question) -> Result<()> {
        let in_file = self.grid.network().and_then(|network| network.max_steps);
        let cells = flags::not_empty("--cells", question.cells, 0)?;
        let steps = flags::not_empty("--steps", question.steps, 0)?
            .and(Span { min: None, max: in_file.map(i128::from) });
        let clamped = |size: i128| size.clamp(0, usize::MAX as i128 - 1) as usize;
        let range = |span: Span| span.min.map_or(0, clamped)..=span.max.map_or(usize::MAX, clamped);
        if !self.shape.is_route() && !self.family.is_sequence() {
            let measures = Measures { cells: range(cells), steps: range(steps), by: self.by };
            let is_asked =
                self.by.is_some() || measures.tells_cells() || measures.steps != Measures::ANY_SIZE;
            self.measures = is_asked.then_some(measures);
            return Ok(());
        }
        let more = self.shape.cells_over_steps() as i128;
        let [min, max] = [steps.min, steps.max].map(|steps| Some(steps? + more));
        self.asked_cells = cells.and(Span { min, max });
        let fewest =
            self.asked_cells.min.unwrap_or(if self.family == Family::Locks { 2 } else { 1 });
        self.cells = clamped(fewest).max(1)..=*range(self.asked_cells).end();
        let Shape::Path { ends } = &self.shape else { return Ok(()) };
        let one_cell = matches!(ends[..], [start, end] if start == end);
        if (one_cell || self.family != Family::Paths) && self.cells.contains(&1) {
            self.lone_cells = match self.grid.cells_that(Need::Must).count() {
                0 => self.grid.open_cells().collect(),
                1 => self.grid.cells_that(Need::Must).collect(),
                _ => Vec::new(),
            };
        }
        if one_cell {
            self.cells = *self.cells.start()..=1.min(*self.cells.end());
            self.notes.extend(self.clues.is_none().then(|| {
                "both ends are one cell, so the only route is that cell alone; for routes that \
                 return to it, count cycles with --via, or closed-tours"
                    .into()
            }));
        }
        Ok(())
    }

    /// For a verb whose answer is solutions, and not a count.
    pub fn for_solutions(question: &Question, verb: &str) -> Result<Self> {
        let has_classes = matches!(verb, "list" | "rank");
        let idle = [
            ("--mod", question.modulus.is_some(), "count"),
            ("--by", question.by.is_some(), "count"),
            (
                "--up-to-symmetry",
                question.up_to_symmetry && !has_classes,
                "count, estimate, table, list, rank and sample",
            ),
        ];
        match idle.into_iter().find(|(_, given, _)| *given) {
            None => Self::weighed(question, verb == "best"),
            Some((flag, _, takers)) => Err(Error::bad_input(format!(
                "{flag} means nothing for {verb} (it is for {takers}); leave it out"
            ))),
        }
    }

    /// See [`Grid::outline`].
    pub fn outline(&self) -> &[usize] {
        self.outline.get_or_init(|| self.grid.outline())
    }

    pub fn cell_names(&self) -> &JsonNames {
        self.cell_names.get_or_init(|| JsonNames::new(&self.grid))
    }

    pub fn plane(&self) -> &Plane {
        self.plane.get_or_init(|| Plane::new(&self.grid))
    }

    /// The symmetries that keep each kind of constraint by itself, even one that the others imply.
    fn symmetries_of(&self, question: &Question) -> Vec<Symmetry> {
        let grid = &self.grid;
        let at = |cell: Cell| locate(grid, cell, "").expect("`lay_out` has found every named cell");
        let set = |cells: &[usize]| cells.iter().map(|&cell| [cell; 2]).collect();
        let cells = |named: &[Cell], mark: Mark| {
            let marked = (0..).zip(&question.board.marks).filter(|(_, found)| **found == mark);
            let all = named.iter().map(|&cell| at(cell)).chain(marked.map(|(cell, _)| cell));
            all.map(|cell| [cell; 2]).collect()
        };
        let edges = |named: &[(Cell, Cell)], drawn: &[[usize; 2]]| {
            named.iter().map(|&(a, b)| ascending([at(a), at(b)])).chain(drawn.to_vec()).collect()
        };
        let ends: Vec<usize> = self.start.into_iter().chain(self.end).collect();
        let mut sets: Vec<BTreeSet<[usize; 2]>> = vec![
            cells(&question.blocked, Mark::Blocked),
            cells(&question.via, Mark::Via),
            cells(&question.optional, Mark::Optional),
            edges(&question.walls, &question.board.walls),
            edges(&question.used, &[]),
            set(&ends),
        ];
        if question.directed || self.family.is_sequence() {
            sets.extend(ends.chunks(1).map(set));
        }
        if let Some(clues) = &self.clues {
            sets.extend(
                clues.cells.chunks(1 + usize::from(clues.linking == Linking::Pairs)).map(set),
            );
        }
        let keeps_weights = |symmetry: &Symmetry| match &self.shape {
            Shape::Districts(districts) => grid
                .open_cells()
                .all(|at| districts.weight(at) == districts.weight(symmetry.apply(at))),
            _ => true,
        };
        let [wraps_rows, wraps_cols] = question.geometry([grid.rows, grid.cols]).wraps;
        Symmetry::of_rectangle(grid.rows, grid.cols)
            .filter(|symmetry| wraps_rows == wraps_cols || !symmetry.transposes())
            .filter(|symmetry| sets.iter().all(|set| symmetry.keeps(set)))
            .filter(keeps_weights)
            .collect()
    }
}
