//! A puzzle as its board and its clues alone. It is cheap to change, so a setter's tools try many.

use std::sync::Arc;

use hashbrown::HashSet;

use super::{Clues, Form, Genre, Linking, Measures, Problem};
use crate::model::{Grid, Need, ascending};

#[derive(Clone, Debug)]
pub struct Instance {
    pub grid: Grid,
    pub givens: Givens,
}

#[derive(Clone, Debug)]
pub enum Givens {
    /// Each digit or pearl after its cell, ascending.
    Loop(Genre, Vec<(usize, u8)>),
    Linked(Arc<Clues>),
}

/// What a player writes in. An edge has its lesser cell first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fact {
    /// A line, or else a cross.
    Edge([usize; 2], bool),
    /// A cell with its place in the tour, from 0.
    Place(usize, usize),
}

/// A solution, in which any fact can be looked up.
pub struct Answer {
    pub form: Form,
    lines: HashSet<[usize; 2]>,
}

impl Answer {
    pub fn has(&self, edge: [usize; 2]) -> bool {
        self.lines.contains(&edge)
    }

    pub fn holds(&self, fact: Fact) -> bool {
        match fact {
            Fact::Edge(edge, is_line) => self.has(edge) == is_line,
            Fact::Place(cell, place) => self.form.cells().get(place) == Some(&cell),
        }
    }
}

impl Instance {
    /// `None` if it is no puzzle, or asks more than its clues, cells and edges say.
    pub fn of(problem: &Problem) -> Option<Self> {
        let is_free = |own: &Measures| [&own.cells, &own.steps] == [&Measures::ANY_SIZE; 2];
        let rules = problem.rules.as_deref();
        let is_plain = !problem.is_narrowed()
            && problem.measures.as_ref().is_none_or(is_free)
            && problem.cells == (1..=usize::MAX)
            && rules.is_none_or(|own| own.given.len() == own.of_clues);
        is_plain.then(|| Self::of_clues(problem))?
    }

    /// The same, whatever else it asks.
    pub fn of_clues(problem: &Problem) -> Option<Self> {
        let givens = match (problem.profile.genre(), &problem.clues) {
            (Some(genre), _) => Givens::Loop(genre, problem.loop_clues()),
            // A zip whose only clue is its start has no leg.
            (_, Some(own)) if own.linking == Linking::InOrder && own.cells.len() < 2 => None?,
            (_, clues) => Givens::Linked(clues.clone()?),
        };
        Some(Self { grid: problem.grid.clone(), givens })
    }

    pub fn clues(&self) -> Option<&Clues> {
        if let Givens::Linked(clues) = &self.givens { Some(clues) } else { None }
    }

    pub fn genre(&self) -> Option<Genre> {
        if let Givens::Loop(genre, _) = self.givens { Some(genre) } else { None }
    }

    pub fn has_pairs(&self) -> bool {
        self.clues().is_some_and(|own| own.linking == Linking::Pairs)
    }

    /// Whether a player writes numbers, and no lines.
    pub fn has_places(&self) -> bool {
        self.clues().is_some_and(|own| matches!(own.linking, Linking::Numbered { .. }))
    }

    pub fn answer(&self, form: Form) -> Answer {
        let lines = match &form {
            Form::Edges(edges) => edges.iter().copied().collect(),
            _ => {
                let cells = form.cells();
                let closing = self.genre().map(|_| [cells[0], cells[cells.len() - 1]]);
                cells.array_windows().copied().chain(closing).map(ascending).collect()
            }
        };
        Answer { form, lines }
    }

    /// All that a player could write of an answer.
    pub fn facts(&self, answer: &Answer) -> Vec<Fact> {
        if self.has_places() {
            return answer
                .form
                .cells()
                .iter()
                .zip(0..)
                .map(|(&cell, at)| Fact::Place(cell, at))
                .collect();
        }
        self.grid.edges().map(|edge| Fact::Edge(edge, answer.has(edge))).collect()
    }

    /// With these facts as further clues. `None` if one plainly goes against another.
    pub fn with(&self, facts: &[Fact]) -> Option<Self> {
        let (mut own, mut numbers) = (self.clone(), self.numbers());
        for &fact in facts {
            match fact {
                Fact::Edge([a, b], is_line) => {
                    let need = if is_line { Need::Must } else { Need::Never };
                    let before = own.grid.set_edge(a, b, need)?;
                    (before == need || before == Need::May).then_some(())?;
                    for cell in [a, b].into_iter().filter(|_| is_line) {
                        own.grid.sites[cell].cell = Need::Must;
                    }
                }
                Fact::Place(cell, place) if numbers.contains(&(place + 1, cell)) => {}
                Fact::Place(cell, place) => {
                    numbers.iter().all(|own| own.0 != place + 1 && own.1 != cell).then_some(())?;
                    numbers.push((place + 1, cell));
                }
            }
        }
        Some(if self.has_places() { own.with_numbers(numbers) } else { own })
    }

    /// Where a player writes numbers: those that are given, each with its cell.
    pub fn numbers(&self) -> Vec<(usize, usize)> {
        match self.clues() {
            Some(Clues { cells, linking: Linking::Numbered { places, .. }, .. }) => {
                places.iter().map(|place| place + 1).zip(cells.iter().copied()).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn with_numbers(self, mut numbers: Vec<(usize, usize)>) -> Self {
        numbers.sort_unstable();
        let clues = Clues::numbers(&numbers, Some(self.grid.open_cells().count()));
        Self { givens: Givens::Linked(clues.into()), ..self }
    }
}

impl Problem {
    /// The digits or the pearls of a loop puzzle, each after its cell, ascending.
    pub fn loop_clues(&self) -> Vec<(usize, u8)> {
        let rules = self.rules.iter().filter(|_| self.profile.genre().is_some());
        let mut clues = Vec::from_iter(
            rules.flat_map(|own| &own.board.clues).map(|(&cell, &clue)| (cell, clue as u8)),
        );
        clues.sort_unstable();
        clues
    }
}
