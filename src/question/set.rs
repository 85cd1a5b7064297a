//! A set of solutions, with the board that it is over, and how it narrows a question.

use std::fmt;
use std::sync::Arc;

use super::Question;
use super::lay_out::lay_out;
use crate::base::{Natural, Result, bad_input, refuse_if};
use crate::family::Family;
use crate::model::{Board, Constraints, Grid, Mark, Moves, Parts, Room, Several};
use crate::problem::{Elements, Filter, Members, Order, Part, Problem, Shape, Universe};

/// Solutions as sets of a board's edges, arcs or cells, held as a reduced ZDD. It never changes, and a clone
/// is cheap. A cut is the edges that it severs.
///
/// [`set`](crate::set) makes one. Any verb takes it, as [`question`](Self::question), or in
/// [`Question::within`] and [`Question::except`].
#[derive(Clone)]
pub struct Set {
    /// Its bare board, and the plainest family that writes and draws its members as what they are.
    pub(crate) view: Arc<Question>,
    pub(crate) members: Members,
}

impl Set {
    /// The number of its members.
    pub fn count(&self) -> Natural {
        Natural(self.members.zdd.count())
    }

    /// Whether it has no member.
    pub fn is_empty(&self) -> bool {
        self.members.zdd.root == crate::model::Zdd::NONE
    }

    /// The nodes of its ZDD, but for the two terminals.
    pub fn nodes(&self) -> usize {
        self.members.zdd.nodes.len() - 2
    }

    /// Whether its members are sets of cells, and not of edges or arcs.
    pub fn is_of_cells(&self) -> bool {
        self.members.universe.kind == Elements::Cells
    }

    /// Whether it is over copies of its [`board`](Self::board), as [`Question::layers`] makes them.
    pub fn has_layers(&self) -> bool {
        self.view.given.layers.is_some()
    }

    /// The board that it is over.
    pub fn board(&self) -> &Board {
        &self.view.board
    }

    /// The question whose solutions are its members.
    pub fn question(&self) -> Question {
        Question::clone(&self.view).within(self.clone())
    }

    /// The same on its own board with other attributes.
    #[doc(hidden)]
    pub fn question_on(&self, board: Board) -> Question {
        Question { board, ..self.question() }
    }

    /// Its members on an equal board, whose vertices may be in another order.
    pub(crate) fn on(&self, grid: &Grid, kind: Elements) -> Result<Members> {
        let (Members { universe, zdd }, own) =
            (&self.members, self.view.bare_grid(self.members.universe.kind)?);
        refuse_if!(
            universe.kind != kind,
            "a set of {} does not go with one of {}",
            "make both from one kind of solution",
            universe.kind.name(),
            kind.name()
        );
        let moved = |cell: usize| match (own.network(), grid.network()) {
            (Some(from), Some(to)) => to.number_of(&from.names[cell]),
            _ => Some(cell),
        };
        let sides = |grid: &Grid| {
            (grid.rows, grid.cols, grid.network().is_some(), grid.open_cells().count())
        };
        let cells =
            universe.order.cells.iter().map(|&cell| moved(cell).filter(|&own| grid.is_open(own)));
        let cells =
            (sides(&own) == sides(grid)).then(|| cells.collect::<Option<Vec<_>>>()).flatten();
        let same = cells.map(|cells| {
            Universe::new(grid, kind, Order::along(grid, cells, universe.order.is_by_later))
        });
        let is_same = |same: &Universe| {
            let edges = universe.order.edges.iter().map(|edge| edge.map(moved));
            let arcs = universe.parts.iter().zip(&same.parts).filter(|_| kind == Elements::Arcs);
            edges.eq(same.order.edges.iter().map(|edge| edge.map(Some)))
                && universe.parts.len() == same.parts.len()
                && arcs.into_iter().all(|pair| matches!(pair, (Part::Edge(a), Part::Edge(b)) if a.map(moved) == b.map(Some)))
        };
        let same = same.filter(is_same).ok_or_else(|| {
            let [own, other] = [&own, grid].map(described);
            let other = if own == other { "another of that size".into() } else { other };
            bad_input!(
                "the set is over a different board: {own}, and not {other}",
                "make both on one board, where `--block` and `--wall` may differ"
            )
        })?;
        Ok(Members { universe: same.into(), zdd: zdd.clone() })
    }
}

fn described(grid: &Grid) -> String {
    let (cells, edges) = (grid.open_cells().count(), grid.steps().count());
    let edges = crate::base::counted(edges, if grid.is_directed() { "arc" } else { "edge" });
    match grid.network() {
        Some(_) => format!("a graph of {cells} vertices and {edges}"),
        None => format!("{} with {cells} open cells and {edges}", grid.axes()),
    }
}

impl fmt::Debug for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Set").field("nodes", &self.nodes()).finish_non_exhaustive()
    }
}

impl Question {
    pub(crate) fn is_within_arcs(&self) -> bool {
        self.sets
            .iter()
            .any(|(set, is_within)| *is_within && set.members.universe.kind == Elements::Arcs)
    }

    /// All the solutions of a family on its board, with its holes, its walls and its moves, and nothing else.
    pub(crate) fn bare(&self, family: Family) -> Self {
        let mut board =
            Board { clues: Vec::new(), must_fill: false, notes: Vec::new(), ..self.board.clone() };
        board
            .marks
            .iter_mut()
            .filter(|mark| **mark != Mark::Blocked)
            .for_each(|mark| *mark = Mark::Open);
        if let Some(network) =
            board.network.as_mut().filter(|own| own.ends.is_some() || own.max_steps.is_some())
        {
            let network = Arc::make_mut(network);
            (network.ends, network.max_steps) = (None, None);
        }
        let Constraints { wrap, layers, shape, .. } = self.given.clone();
        let moves = Several(self.moves_given().into());
        let moves = if moves.0 == [Moves::Orthogonal] { Several::default() } else { moves };
        Self {
            given: Constraints { moves, wrap, layers, shape, ..Constraints::default() },
            ..Self::new(family, board)
        }
    }

    pub(crate) fn bare_grid(&self, kind: Elements) -> Result<Grid> {
        lay_out(&Self { is_directed: kind == Elements::Arcs, ..self.bare(Family::Subgraphs) })
    }

    /// What a set of its solutions keeps of it.
    pub(crate) fn view(&self, problem: &Problem) -> Self {
        let cell = |end: Option<usize>| end.map(|cell| problem.grid.cell(cell));
        let mut view = self.bare(match &problem.shape {
            Shape::Cycle => Family::Cycles,
            Shape::Cut | Shape::Districts(_) => Family::Cuts,
            Shape::Cells => Family::Regions,
            Shape::Set => Family::Subsets,
            Shape::Values(_) => Family::Arrays,
            _ if self.family == Family::Matchings => Family::Matchings,
            shape if shape.is_edge_set() => Family::Subgraphs,
            _ => Family::Paths,
        });
        (view.given.start, view.given.end) = (cell(problem.start).into(), cell(problem.end));
        view.given.parts = problem
            .shape
            .is_cut()
            .then_some(self.given.parts.unwrap_or(Parts { least: 2, most: Some(2) }));
        view
    }
}

/// What its solutions are sets of. `use_of_it` is for the message if they are none.
pub fn elements(problem: &Problem, use_of_it: &str) -> Result<Elements> {
    Ok(match &problem.shape {
        Shape::Cells | Shape::Set => Elements::Cells,
        Shape::Values(values) if *values == (0..=1) && !problem.renames() => Elements::Cells,
        Shape::Values(_) | Shape::Tiles(_) | Shape::Lock { .. } | Shape::Stones { .. } => {
            return Err(bad_input!(
                "these {} are no sets of edges or of cells, so {use_of_it} of those cannot stand for them",
                "ask about another family",
                problem.profile.name
            ));
        }
        _ if problem.grid.is_directed() => Elements::Arcs,
        _ => Elements::Edges,
    })
}

/// The same, if no two solutions are the same set.
pub fn elements_of_own(problem: &Problem, use_of_it: &str) -> Result<Elements> {
    let kind = elements(problem, use_of_it)?;
    refuse_if!(
        problem.ways > 1,
        "a route and its reverse have the same edges, so {use_of_it} of edges cannot tell them apart",
        "leave `--directed` out, or fix an end with `--from`"
    );
    refuse_if!(
        !problem.lone_cells.is_empty(),
        "a route of one cell has no edge, so {use_of_it} of edges cannot stand for it",
        "add `--steps` 1.."
    );
    Ok(kind)
}

pub fn add_filters(question: &Question, problem: &mut Problem) -> Result<()> {
    for (set, is_within) in &question.sets {
        let flag = if *is_within { "within" } else { "except" };
        let found =
            elements(problem, "a set").and_then(|kind| set.on(&question.bare_grid(kind)?, kind));
        let mut members = found.map_err(|error| error.at_flag(flag))?;
        if let Some(first) = problem.filters.first() {
            members = members.in_order_of(&first.members.universe, Room::default())?;
        }
        let filter = Filter { members, is_within: *is_within };
        // Routes of one cell all have the same edges: none.
        if filter.members.zdd.contains(&[]) != *is_within {
            (problem.lone_cells, problem.lone_keys) = Default::default();
        }
        problem.filters.push(filter);
    }
    Ok(())
}
