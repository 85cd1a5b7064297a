//! What is asked, as the user put it. `check` turns it into a problem.

mod check;
pub mod flags;
mod lay_out;
mod sequence;
mod stored;
mod symmetries;
mod weighed;

use std::ops::RangeBounds;

pub use check::why_none;
pub use sequence::Sequence;

use crate::base::{Decimal, Natural, Result};
use crate::family::Family;
use crate::model::{
    Board, Cell, Constraints, Edge, Flag, Geometry, Measure, Moves, Passing, Sizes, Span, Weights,
    Wrap,
};
use crate::problem::Problem;

/// A family of solutions on a board, with constraints.
///
/// Each method is the command-line flag that its documentation names. A constraint that means
/// nothing for the family, or that names a cell off the board, is refused by the verb.
#[derive(Clone, Debug)]
#[must_use]
pub struct Question {
    pub(crate) family: Family,
    pub(crate) board: Board,
    pub(crate) weights: Option<Weights>,
    pub(crate) given: Constraints,
}

impl Question {
    /// Asks about every solution of `family` on `board`.
    pub fn new(family: Family, board: Board) -> Self {
        let given = Constraints { fill: board.must_fill, ..Constraints::default() };
        Self { family, board, weights: None, given }
    }

    /// Gives a flag as the command line writes it. A switch takes no text.
    #[doc(hidden)]
    pub fn set(&mut self, flag: Flag, text: &str) -> Result<()> {
        self.given.get_mut(flag).add(text, &self.board).map_err(|error| error.at_flag(flag.name()))
    }

    /// `--from`: one end of a path or tour, or the first cell of a sequence.
    pub fn start(mut self, cell: Cell) -> Self {
        self.given.start = Some(cell);
        self
    }

    /// `--to`: one end of a path or tour, or the last cell of a sequence.
    pub fn end(mut self, cell: Cell) -> Self {
        self.given.end = Some(cell);
        self
    }

    /// `--block`: removes a cell. Repeatable.
    pub fn block(mut self, cell: Cell) -> Self {
        self.given.blocked.push(cell);
        self
    }

    /// `--via`: a solution must hold this cell. Repeatable.
    pub fn via(mut self, cell: Cell) -> Self {
        self.given.via.push(cell);
        self
    }

    /// `--optional`: a tour, closed tour or loop cover may skip this cell. Repeatable.
    pub fn optional(mut self, cell: Cell) -> Self {
        self.given.optional.push(cell);
        self
    }

    /// `--wall`: removes the edge between two neighbours. Repeatable.
    pub fn wall(mut self, a: Cell, b: Cell) -> Self {
        self.given.walls.push(Edge([a, b]));
        self
    }

    /// `--use`: a solution must hold the edge between two neighbours. Repeatable.
    pub fn use_edge(mut self, a: Cell, b: Cell) -> Self {
        self.given.used.push(Edge([a, b]));
        self
    }

    /// `--cells`: bounds a solution's cells, or a lock pattern's dots.
    pub fn cells(mut self, range: impl RangeBounds<u64>) -> Self {
        self.given.cells = Some(Span::new(range));
        self
    }

    /// `--steps`: bounds a solution's edges, or a lock pattern's strokes.
    pub fn steps(mut self, range: impl RangeBounds<u64>) -> Self {
        self.given.steps = Some(Span::new(range));
        self
    }

    /// `--by`: also counts each size apart. See [`Count::by`](crate::Count::by).
    pub fn by(mut self, measure: Measure) -> Self {
        self.given.by = Some(measure);
        self
    }

    /// `--directed`: counts a route once for each way round it.
    pub fn directed(mut self) -> Self {
        self.given.directed = true;
        self
    }

    /// `--up-to-symmetry`: counts, or lists one of, each class of solutions under the rotations and
    /// reflections that keep the board and each constraint.
    pub fn up_to_symmetry(mut self) -> Self {
        self.given.up_to_symmetry = true;
        self
    }

    /// `--allow-reversal`: a move of Goishi Hiroi may head opposite to the one before.
    pub fn allow_reversal(mut self) -> Self {
        self.given.allows_reversal = true;
        self
    }

    /// `--passing`: which dots a stroke of a lock pattern passes over.
    pub fn passing(mut self, rule: Passing) -> Self {
        self.given.passing = Some(rule);
        self
    }

    /// `--mod`: asks only for the remainder on division by `modulus`, which is 1 or more.
    pub fn modulo(mut self, modulus: impl Into<Natural>) -> Self {
        self.given.modulus = Some(modulus.into());
        self
    }

    /// `--weights`: what [`best`](crate::verbs::best) weighs a solution by, in place of its steps. For
    /// cuts, the weights of cells are what [`size`](Self::size) and [`equal`](Self::equal) speak of.
    pub fn weights(mut self, weights: Weights) -> Self {
        self.weights = Some(weights);
        self
    }

    /// `--default-weight`: what a cell or an edge weighs that has no weight while others have.
    pub fn default_weight(mut self, weight: impl Into<Decimal>) -> Self {
        self.given.default_weight = Some(weight.into());
        self
    }

    /// `--moves`: which cells are a step apart.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.given.moves = Some(moves);
        self
    }

    /// `--wrap`: joins sides of the board to their opposites.
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.given.wrap = Some(wrap);
        self
    }

    /// `--parts`: the pieces of a cut, 1 or more.
    pub fn parts(mut self, parts: u64) -> Self {
        self.given.parts = Some(parts);
        self
    }

    /// `--size`: bounds the cells of each piece of a cut, or their weight.
    pub fn size(mut self, range: impl RangeBounds<u64>) -> Self {
        self.given.size = Some(Span::new(range).into());
        self
    }

    /// The same for weights that are not whole. Both ends are included.
    pub fn size_between(mut self, min: Option<Decimal>, max: Option<Decimal>) -> Self {
        self.given.size = Some(Sizes([min, max]));
        self
    }

    /// `--equal`: the pieces of a cut are all of one size.
    pub fn equal(mut self) -> Self {
        self.given.equal = true;
        self
    }

    /// `--perfect`: a matching holds every open cell.
    pub fn perfect(mut self) -> Self {
        self.given.perfect = true;
        self
    }

    /// `--fill`: the paths of a Numberlink use every open cell.
    pub fn fill(mut self) -> Self {
        self.given.fill = true;
        self
    }

    /// How a solution is written: `path`, `cycle`, `cells`, `edges` or `cut`.
    #[doc(hidden)]
    pub fn shape(&self) -> Result<&'static str> {
        Ok(Problem::for_solutions(self, "rank")?.shape.name())
    }

    pub(crate) fn holds_every_cell(&self) -> bool {
        self.family.profile().holds_every_cell || self.given.perfect || self.given.fill
    }

    pub(crate) fn geometry(&self, sides: [usize; 2]) -> Geometry {
        Geometry::new(
            sides,
            self.given.moves.unwrap_or(self.family.profile().moves),
            self.given.wrap,
        )
    }
}
