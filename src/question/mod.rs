//! What is asked, as the user put it. `check` turns it into a problem.

mod chances;
mod check;
mod conventions;
pub mod flags;
mod lattice;
mod lay_out;
mod moving;
mod ruled;
mod sequence;
mod set;
mod stored;
mod stored_board;
mod symmetries;
mod weighed;

use std::ops::{RangeBounds, RangeInclusive};

pub use check::why_none;
pub use sequence::{Sequence, TermOrder};
pub use set::{Set, elements_of_own};
pub use symmetries::check_along;

use crate::base::{Decimal, Natural, Result, setters};
use crate::family::Family;
use crate::model::{
    Board, By, Cell, Chances, Clue, Constraints, Costs, Edge, Index, Layers, Measure, Moves,
    OneWay, Parts, Passing, Rule, Sizes, Span, Tile, Tolerance, Turns, Values, Weights, Where,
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
    pub(crate) chances: Option<Chances>,
    /// Each with whether a solution must be in it.
    pub(crate) sets: Vec<(Set, bool)>,
    /// Whether it has one-way edges, even if this board has lost them all.
    pub(crate) is_directed: bool,
    pub(crate) given: Constraints,
    pub(crate) moving: Vec<moving::Moving>,
    /// The values of M and N, if it is a term of a table.
    pub(crate) index: Option<Index>,
}

impl Question {
    /// Asks about every solution of `family` on `board`.
    ///
    /// The cells of a Slitherlink's loop are the corners of the board's squares.
    pub fn new(family: Family, board: Board) -> Self {
        let board = if family == Family::Slitherlink { board.corners() } else { board };
        let given = Constraints { fill: board.must_fill, ..Constraints::default() };
        Self {
            family,
            board,
            weights: None,
            chances: None,
            sets: Vec::new(),
            is_directed: false,
            given,
            moving: Vec::new(),
            index: None,
        }
    }

    setters! { |own|
        /// `--from`: one end of a path or tour, or the first cell of a sequence.
        start(cell: Cell) => own.given.start = Some(cell).into();
        /// `--from` for trees: a root. With several, a solution is a forest with one in each tree. Repeatable.
        root(cell: Cell) => own.given.start.0.push(cell);
        /// `--to`: one end of a path or tour, or the last cell of a sequence.
        end(cell: Cell) => own.given.end = Some(cell);
        /// `--block`: removes a cell. Repeatable.
        block(cell: Cell) => own.given.blocked.push(cell);
        /// `--via`: a solution must hold this cell. Repeatable.
        via(cell: Cell) => own.given.via.push(cell);
        /// `--optional`: a tour, closed tour, loop cover, tree or tiling may skip this cell. Repeatable.
        optional(cell: Cell) => own.given.optional.push(cell);
        /// `--wall`: removes the edge between two neighbours. Repeatable.
        wall(a: Cell, b: Cell) => own.given.walls.push(Edge([a, b]));
        /// `--use`: a solution must hold the edge between two neighbours. Repeatable.
        use_edge(a: Cell, b: Cell) => own.given.used.push(Edge([a, b]));
        /// `--cells`: bounds a solution's cells, or a lock pattern's dots.
        cells(range: impl RangeBounds<u64>) => own.given.cells = Some(Span::new(range));
        /// `--steps`: bounds a solution's edges, or a lock pattern's strokes.
        steps(range: impl RangeBounds<u64>) => own.given.steps = Some(Span::new(range));
        /// `--by`: also counts each size apart. See [`Count::by`](crate::Count::by).
        by(measure: Measure) => own.given.by = Some(By::Measure(measure));
        /// `--by` with an expression of totals. See [`Count::by_value`](crate::Count::by_value).
        by_value(expression: Rule) => own.given.by = Some(By::Value(expression));
        /// `--directed`: counts a route, or each loop of a cover, once for each way round it.
        directed() => own.given.directed = true;
        /// `--up-to-symmetry`: counts, or lists one of, each class of solutions under the rotations and
        /// reflections that keep the board and each constraint.
        up_to_symmetry() => own.given.up_to_symmetry = true;
        /// `--allow-reversal`: a move of Goishi Hiroi may head opposite to the one before.
        allow_reversal() => own.given.allows_reversal = true;
        /// `--passing`: which dots a stroke of a lock pattern passes over.
        passing(rule: Passing) => own.given.passing = Some(rule);
        /// `--mod`: asks only for the remainder on division by `modulus`, which is 1 or more.
        modulo(modulus: impl Into<Natural>) => own.given.modulus = Some(modulus.into());
        /// `--weights`: what [`best`](crate::best) weighs a solution by, in place of its steps. For
        /// cuts, the weights of cells are what [`size`](Self::size) and [`equal`](Self::equal) speak of.
        weights(weights: Weights) => own.weights = Some(weights);
        /// `--default-weight`: what a cell or an edge weighs that has no weight while others have.
        default_weight(weight: impl Into<Decimal>) =>
            own.given.default_weight = Some(weight.into());
        /// `--moves`: which cells are a step apart.
        moves(moves: Moves) => own.given.moves = Some(moves).into();
        /// `--moves` once more: adds these steps to those that were given.
        also_moves(moves: Moves) => own.given.moves.0.push(moves);
        /// `--wrap`: joins sides of the board to their opposites.
        wrap(wrap: Wrap) => own.given.wrap = Some(wrap).into();
        /// `--wrap` once more: joins these sides too.
        also_wrap(wrap: Wrap) => own.given.wrap.0.push(wrap);
        /// `--layers`: stacks copies of the board, each cell joined to its twin in the next.
        layers(layers: impl Into<Layers>) => own.given.layers = Some(layers.into());
        /// `--where`: keeps only the cells at which an expression holds. Repeatable.
        only_where(shape: Where) => own.given.shape.push(shape);
        /// `--parts`: the pieces of a cut, 1 or more.
        parts(parts: u64) => own.given.parts = Some(Parts { least: parts, most: Some(parts) });
        /// The same for a range of them. Both ends are included.
        parts_between(least: u64, most: Option<u64>) => own.given.parts = Some(Parts { least, most });
        /// `--tolerance`: each piece of a cut is within so many per cent of the mean size or weight.
        tolerance(percent: impl Into<Decimal>) => own.given.tolerance = Some(Tolerance(percent.into()));
        /// `--size`: bounds the cells of each piece of a cut, or their weight.
        size(range: impl RangeBounds<u64>) => own.given.size = Some(Span::new(range).into());
        /// The same for weights that are not whole. Both ends are included.
        size_between(min: Option<Decimal>, max: Option<Decimal>) =>
            own.given.size = Some(Sizes([min, max]));
        /// `--equal`: the pieces of a cut are all of one size.
        equal() => own.given.equal = true;
        /// `--perfect`: a matching holds every open cell.
        perfect() => own.given.perfect = true;
        /// `--fill`: the paths of a Numberlink use every open cell.
        fill() => own.given.fill = true;
        /// `--rule`: what must hold at each open cell, or once if it has totals. Repeatable.
        rule(rule: Rule) => own.given.rules.push(rule);
        /// `--clue`: gives a cell the number that rules call `clue`. Repeatable.
        clue(cell: Cell, number: i64) => own.given.clues.push(Clue(cell, number));
        /// `--values`: the numbers that a cell of an array can hold.
        values(range: RangeInclusive<i64>) => own.given.values = Some(Values(range.into_inner().into()));
        /// `--colours`: the colours of a colouring, 1 or more.
        colours(colours: u64) => own.given.colours = Some(colours);
        /// The same, as Americans spell it.
        colors(colors: u64) => own.given.colours = Some(colors);
        /// `--tile`: a shape that a tiling may use. Repeatable.
        tile(tile: Tile) => own.given.tiles.push(tile);
        /// `--turns`: how a tile may be placed.
        turns(turns: Turns) => own.given.turns = Some(turns);
        /// `--each-once`: a tiling uses each shape exactly once.
        each_once() => own.given.each_once = true;
        /// `--up-to-renaming`: takes arrays or colourings as one if they differ by a permutation of
        /// the values.
        up_to_renaming() => own.given.up_to_renaming = true;
        /// `--of`: an expression of totals for [`best`](crate::best) to optimise.
        of(expression: Rule) => own.given.objective = Some(expression);
        /// `--one-way`: allows an edge only from its first cell to its second. Repeatable.
        one_way(from: Cell, to: Cell) => own.given.one_way.push(OneWay(Edge([from, to])));
        /// `--cost`: bounds what [`best`](crate::best) weighs a solution by. Both ends are included.
        cost(min: Option<Decimal>, max: Option<Decimal>) => own.given.cost = Some(Costs(Sizes([min, max])));
        /// `--connect`: a subgraph connects this cell with the others that are named. Repeatable.
        connect(cell: Cell) => own.given.terminals.push(cell);
        /// `--connected`: a subgraph connects all open cells.
        connected() => own.given.connected = true;
        /// `--p`: for [`probability`](crate::probability) and [`heatmap`](crate::heatmap).
        chances(chances: Chances) => own.chances = Some(chances);
        /// `--within`: a solution must be in this set. Repeatable.
        within(set: Set) => own.sets.push((set, true));
        /// `--except`: a solution must not be in this set. Repeatable.
        except(set: Set) => own.sets.push((set, false));
    }

    /// How a solution is written: `path`, `cycle`, `cells`, `edges`, `cut`, `set`, `values` or `tiles`.
    #[doc(hidden)]
    pub fn shape(&self) -> Result<&'static str> {
        Ok(Problem::for_solutions(self, "rank")?.shape.name())
    }

    /// Whether even its count depends on what solutions weigh.
    pub(crate) fn is_weighed(&self) -> bool {
        self.given.cost.is_some() || self.given.measure() == Some(Measure::Weight)
    }

    pub(crate) fn holds_every_cell(&self) -> bool {
        self.family.profile().holds_every_cell || self.given.perfect || self.given.fill
    }
}
