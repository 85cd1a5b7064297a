//! The verb `save`: a question's solutions as a set, and the algebra of sets.

use std::sync::Arc;

use crate::base::Result;
use crate::family::Family;
use crate::model::{Cell, Operation, Parts, Room, Zdd};
use crate::plan::DiagramPlan;
use crate::plan::diagram::{Diagram, reduced};
use crate::problem::{Members, Order, Problem, Universe};
use crate::question::{Question, Set, elements_of_own};
use crate::run::{Context, Options};

/// Stores the solutions as a [`Set`].
///
/// ```
/// use gridcount::{Board, Cell, Family, Options, Question};
///
/// let (paths, options) = (Question::new(Family::Paths, Board::new(3, 3)?).start(Cell::TOP_LEFT), Options::default());
/// let across = gridcount::set(&paths.clone().end(Cell::BOTTOM_RIGHT), &options)?;
/// let halfway = gridcount::set(&paths.end(Cell::CENTER), &options)?;
/// assert_eq!(across.including(&halfway, &options)?.count().to_u64(), Some(10));
/// # Ok::<(), gridcount::Error>(())
/// ```
///
/// # Errors
/// If they are no sets of edges or cells, as tilings are not. Also as [`solutions`](crate::solutions).
pub fn set(question: &Question, options: &Options) -> Result<Set> {
    from(question, None, &mut Context::new(options))
}

/// A diagram that is `stored` is used if its order will do.
pub(super) fn from(
    question: &Question,
    stored: Option<&dyn Diagram>,
    context: &mut Context,
) -> Result<Set> {
    let problem = Arc::new(Problem::for_solutions(question, "save")?);
    let kind = elements_of_own(&problem, "a set")?;
    let universe = match problem.filters.first() {
        Some(filter) => filter.members.universe.clone(),
        None => {
            let grid = question.bare_grid(kind)?;
            Arc::new(Universe::new(&grid, kind, Order::of_board(&grid, &problem.shape)))
        }
    };
    let zdd = match stored.map(|own| reduced(own, &universe, context)).transpose()?.flatten() {
        Some(zdd) => zdd,
        None => {
            let plan = DiagramPlan::along(&problem, &universe.order, context)?;
            let zdd = plan.build(size_of::<u64>() as f64, context, |diagram, context| {
                reduced(&*diagram, &universe, context)
            })?;
            zdd.expect("the sweep is in the order of the universe")
        }
    };
    let mut view = question.view(&problem);
    view.board.notes.clone_from(&problem.notes);
    Ok(Set { view: view.into(), members: Members { universe, zdd: zdd.into() } })
}

/// What the members of a result are written and drawn as.
#[derive(Clone, Copy)]
enum Kept {
    /// They are members of the first set.
    First,
    Either,
    /// They are only some edges or cells.
    Neither,
}

macro_rules! operations {
    ($($(#[doc = $doc:literal])+ $name:ident($($other:ident)?) => $operation:ident, $kept:ident;)+) => {$(
        $(#[doc = $doc])+
        ///
        /// # Errors
        /// If two sets are over different boards, or the work is past the memory budget or is cancelled.
        pub fn $name(&self, $($other: &Self,)? options: &Options) -> Result<Self> {
            self.apply(Operation::$operation, None$(.or(Some($other)))?, Kept::$kept, options)
        }
    )+};
}

impl Set {
    operations! {
        /// The members of either.
        union(other) => Union, Either;
        /// The members of both.
        intersection(other) => Intersection, First;
        /// Its members that the other lacks.
        difference(other) => Difference, First;
        /// The members of just one.
        symmetric_difference(other) => SymmetricDifference, Either;
        /// Its members that include some member of the other.
        including(other) => Including, First;
        /// Its members that include none.
        excluding(other) => Excluding, First;
        /// Its members that some member of the other includes.
        included(other) => Included, First;
        /// The union of each member with each of the other.
        join(other) => Join, Neither;
        /// The intersection of each member with each of the other.
        meet(other) => Meet, Neither;
        /// Its members that include no other.
        minimal() => Minimal, First;
        /// Its members that no other includes.
        maximal() => Maximal, First;
        /// All sets of the board's edges, or cells, that share one with every member.
        blocking() => Blocking, Neither;
        /// For each member, the board's edges or cells that it lacks.
        complement() => Complement, Neither;
        /// All sets of the board's edges, or cells, that are no members.
        others() => Others, Neither;
    }

    /// A set over the same board, with these members. An element is the two ends of an edge, or a cell twice.
    /// Among edges, a cell by itself stands for any one edge at it.
    ///
    /// # Errors
    /// If the board has no such edge or cell.
    pub fn with_members(&self, members: &[Vec<[Cell; 2]>]) -> Result<Self> {
        let universe = &self.members.universe;
        let lists = universe.listed(&self.view.bare_grid(universe.kind)?, members)?;
        Ok(self.with(Zdd::of_lists(lists, universe.parts.len() as u32)?, self.plainest()))
    }

    fn with(&self, zdd: Zdd, view: Arc<Question>) -> Self {
        Self { view, members: Members { universe: self.members.universe.clone(), zdd: zdd.into() } }
    }

    fn plainest(&self) -> Arc<Question> {
        self.view.bare(if self.is_of_cells() { Family::Subsets } else { Family::Subgraphs }).into()
    }

    /// What the members of both have in common.
    fn common_view(&self, other: &Self) -> Arc<Question> {
        let (own, theirs) = (&self.view.given, &other.view.given);
        if self.view.family != other.view.family {
            return self.plainest();
        }
        let mut view = self.view.bare(self.view.family);
        if [own.start.first(), own.end].map(|end| self.name(end))
            == [theirs.start.first(), theirs.end].map(|end| other.name(end))
        {
            (view.given.start, view.given.end) = (own.start.clone(), own.end);
        }
        let both = |(a, b): (Parts, Parts)| Parts {
            least: a.least.min(b.least),
            most: a.most.zip(b.most).map(|(a, b)| a.max(b)),
        };
        view.given.parts = own.parts.zip(theirs.parts).map(both);
        view.into()
    }

    fn name(&self, cell: Option<Cell>) -> Option<String> {
        let [_, col] = cell?.coordinates()?;
        let vertex =
            |names: &[String]| format!("{}@{:?}", names[col as usize], cell.and_then(Cell::layer));
        Some(self.board().names().map_or(cell?.to_string(), vertex))
    }

    fn apply(
        &self,
        operation: Operation,
        other: Option<&Self>,
        kept: Kept,
        options: &Options,
    ) -> Result<Self> {
        let (context, Members { universe, zdd }) = (Context::new(options), &self.members);
        let go_on = |bytes: usize| context.budget.admit(bytes).and_then(|()| context.go_on());
        let room = Room { go_on: &go_on };
        let second = match other {
            None => zdd.clone(),
            Some(other) if Arc::ptr_eq(&other.members.universe, universe) => {
                other.members.zdd.clone()
            }
            Some(other) => {
                other
                    .on(&self.view.bare_grid(universe.kind)?, universe.kind)?
                    .in_order_of(universe, room)?
                    .zdd
            }
        };
        let view = match (kept, other) {
            (Kept::Either, Some(other))
                if self.is_empty() && self.board().names() == other.board().names() =>
            {
                other.view.clone()
            }
            (Kept::Either, Some(other)) if !other.is_empty() => self.common_view(other),
            (Kept::Neither, _) => self.plainest(),
            _ => self.view.clone(),
        };
        Ok(self.with(zdd.apply(operation, &second, universe.parts.len() as u32, room)?, view))
    }
}
