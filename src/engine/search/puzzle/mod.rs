//! The solutions of a puzzle, from a SAT solver. What it learns from each dead end prunes far more than a
//! sweep can, where clues leave few solutions.
//!
//! Invariant: "there is no other" is a proof.
//! Checked by: `tests/suite/puzzles.rs` and `loops.rs`, against a brute force and the frontier.

mod closing;
mod detours;
mod legs;
mod linked;
mod links;
mod loops;
mod numbers;
mod taut;

use batsat::Lit;
pub use linked::SatSolver;
pub use links::LinkSolver;
pub use loops::LoopSolver;

use super::clauses::Clauses;
use super::{Effort, Searching};
use crate::model::{Grid, Need};
use crate::problem::{Fact, Form, Givens, Instance, Problem, Shape};

/// For each cell: its neighbours, each with whether the edge to it is taken.
type Links = Vec<Vec<(usize, Lit)>>;

/// A Numberlink's decision has about so many times the consequences of a small puzzle's.
const SECONDS_PER_STEP_OF_PAIRS: f64 = 1e-6;

pub enum PuzzleSolver {
    Loop(Box<LoopSolver>),
    Pairs(Box<LinkSolver>),
    Linked(Box<SatSolver>),
}

impl PuzzleSolver {
    pub fn new(instance: &Instance, effort: &mut Effort) -> Searching<Self> {
        match &instance.givens {
            Givens::Linked(clues) if instance.has_pairs() => {
                Ok(Self::Pairs(LinkSolver::new(&instance.grid, clues).into()))
            }
            _ => Self::of_clauses(instance, effort),
        }
    }

    /// One whose models are all the solutions, so that it can be told to `differ`.
    pub fn of_clauses(
        Instance { grid, givens }: &Instance,
        effort: &mut Effort,
    ) -> Searching<Self> {
        Ok(match givens {
            Givens::Loop(genre, clues) => {
                Self::Loop(LoopSolver::new(grid, *genre, clues, effort)?.into())
            }
            Givens::Linked(clues) => {
                Self::Linked(SatSolver::new(grid, clues.clone(), effort)?.into())
            }
        })
    }

    /// A settled solution that has not come before, in no particular order. If it tires, it can go on later.
    pub fn next(&mut self, effort: &mut Effort) -> Searching<Option<Form>> {
        match self {
            Self::Loop(own) => own.next(effort),
            Self::Pairs(own) => own.next(effort),
            Self::Linked(own) => own.next(effort),
        }
    }

    /// Keeps a solution from coming. It is for a solver that has not begun.
    pub fn exclude(&mut self, form: &Form) {
        match (self, form) {
            (Self::Loop(own), _) => own.exclude(form.cells()),
            (Self::Pairs(own), Form::Edges(edges)) => own.exclude(edges),
            (Self::Pairs(_), _) => unreachable!("a Numberlink's solution is edges"),
            (Self::Linked(own), _) => own.exclude(form),
        }
    }

    /// Keeps only the solutions in which one of these fails. All hold in some solution.
    pub fn differ(&mut self, facts: &[Fact]) {
        let (clauses, links, places) = match self {
            Self::Loop(own) => {
                own.is_narrowed = true;
                (&mut own.clauses, &own.links, &own.links)
            }
            Self::Linked(own) => (&mut own.clauses, &own.links, &own.places),
            Self::Pairs(_) => unreachable!("its models are not all the solutions"),
        };
        clauses.add(facts.iter().filter_map(|&fact| match fact {
            Fact::Edge(edge, is_line) => Some(link(links, edge)? ^ is_line),
            Fact::Place(cell, place) => Some(!link(places, [place, cell])?),
        }));
    }

    /// A forecast.
    pub fn seconds_per_step(&self) -> f64 {
        match self {
            Self::Loop(own) => own.clauses.seconds_per_step(),
            Self::Pairs(_) => SECONDS_PER_STEP_OF_PAIRS,
            Self::Linked(own) => own.clauses.seconds_per_step(),
        }
    }
}

/// The puzzle of a problem, if the solver takes it and it has clues that a sweep would be slow with.
pub fn instance_of(problem: &Problem) -> Option<Instance> {
    let has_clues = match problem.profile.genre() {
        Some(_) => {
            let is_holed = problem.profile.holds_every_cell
                && problem.grid.cells_that(Need::Never).next().is_some();
            is_holed || problem.rules.as_ref().is_some_and(|own| own.of_clues > 0)
        }
        None => matches!(problem.shape, Shape::Linked(_)),
    };
    has_clues.then(|| Instance::of(problem))?
}

fn edge_variables(grid: &Grid, clauses: &mut Clauses) -> Searching<Links> {
    let mut links = vec![Vec::new(); grid.sites.len()];
    for [a, b] in grid.edges() {
        let taken = clauses.variable()?;
        links[a].push((b, taken));
        links[b].push((a, taken));
        if grid.edge(a, b) == Need::Must {
            clauses.add([taken]);
        }
    }
    Ok(links)
}

fn link(links: &Links, [a, b]: [usize; 2]) -> Option<Lit> {
    links[a].iter().find(|link| link.0 == b).map(|link| link.1)
}

/// Those of the model, ascending.
fn taken_edges(links: &Links, clauses: &Clauses) -> Vec<[usize; 2]> {
    let later = |a: usize| {
        links[a]
            .iter()
            .filter(move |link| link.0 > a && clauses.holds(link.1))
            .map(move |link| [a, link.0])
    };
    (0..links.len()).flat_map(later).collect()
}
