//! What is asked, as the user put it. `problem` checks it against the board.

pub mod flags;
pub mod lay_out;
mod sequence;
mod weighed;

use std::fmt;
use std::ops::{Bound, RangeBounds};
use std::str::FromStr;

pub use lay_out::{fixed_end, locate, locate_open, small_sides};
pub use sequence::Sequence;
pub use weighed::{Scale, Weighed};

use crate::base::{Decimal, Error, Natural, Result, quoted};
use crate::model::{Board, Cell, Geometry, Moves, Weights, Wrap};

/// Gives an enum the names that the command line uses, for printing and parsing.
macro_rules! named {
    ($type:ident, $what:literal, { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl $type {
            #[doc(hidden)]
            pub const NAMES: &[&str] = &[$($name),+];
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $name),+ })
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                match text {
                    $($name => Ok(Self::$variant),)+
                    _ => Err(Error::bad_input(format!(
                        "{} is not {}; choose from {}",
                        quoted(text),
                        $what,
                        Self::NAMES.join(", ")
                    ))),
                }
            }
        }
    };
}
pub(crate) use named;

/// What one solution is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// A self-avoiding path of at least one step.
    Paths,
    /// A path through every open cell.
    Tours,
    /// A simple cycle.
    Cycles,
    /// A cycle through every open cell.
    ClosedTours,
    /// A split of the open cells into connected, non-empty, unlabelled pieces: two, unless
    /// [`Question::parts`] says otherwise.
    Cuts,
    /// A touch-screen pattern: distinct dots, where a stroke passes only over dots already used.
    Locks,
    /// An order that picks up every stone of Goishi Hiroi. The open cells are the stones: see
    /// [`Board::from_stones`].
    Goishi,
    /// Disjoint cycles that together pass through every open cell.
    LoopCovers,
    /// A non-empty connected set of cells.
    Regions,
    /// A spanning tree.
    Trees,
    /// A set of edges without a cycle, the empty one too.
    Forests,
    /// A set of edges that share no cell, the empty one too.
    Matchings,
    /// A tour that starts at the clue 1, meets the clues in rising order, and ends at the last.
    Zip,
    /// A numbering of the open cells along a tour, which agrees with the clues.
    Numbrix,
    /// The same by king's moves.
    Hidato,
    /// Disjoint paths that join each pair of equal labels.
    Numberlink,
}

named!(Family, "a family", {
    Paths => "paths",
    Tours => "tours",
    Cycles => "cycles",
    ClosedTours => "closed-tours",
    LoopCovers => "loop-covers",
    Cuts => "cuts",
    Regions => "regions",
    Trees => "trees",
    Forests => "forests",
    Matchings => "matchings",
    Locks => "locks",
    Goishi => "goishi",
    Zip => "zip",
    Numbrix => "numbrix",
    Hidato => "hidato",
    Numberlink => "numberlink",
});

impl Family {
    /// Whether a solution holds every open cell that is not optional, whatever the flags.
    pub(crate) fn visits_every_cell(self) -> bool {
        use Family::*;
        matches!(self, Tours | ClosedTours | Goishi | LoopCovers | Trees | Zip | Numbrix | Hidato)
    }

    #[doc(hidden)]
    pub fn has_clues(self) -> bool {
        matches!(self, Self::Zip | Self::Numbrix | Self::Hidato | Self::Numberlink)
    }

    /// Whether a solution is an order of cells that need not be neighbours. Its reverse is another.
    pub(crate) fn is_sequence(self) -> bool {
        matches!(self, Self::Locks | Self::Goishi)
    }
}

/// How the size of a solution is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// Its cells, or a lock pattern's dots.
    Cells,
    /// Its edges, or a lock pattern's strokes.
    Steps,
    /// The cycles of a loop cover.
    Loops,
}

named!(Measure, "a measure", { Cells => "cells", Steps => "steps", Loops => "loops" });

/// Which dots a stroke of a lock pattern passes over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Passing {
    /// Every dot on its segment.
    #[default]
    Exact,
    /// The same, but only if it runs along a row, a column or a 45° diagonal.
    Octagonal,
}

named!(Passing, "a passing rule", { Exact => "exact", Octagonal => "octagonal" });

/// An inclusive range. It matters to locks whether a lower end was given.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    pub min: Option<i128>,
    pub max: Option<i128>,
}

impl Span {
    pub fn new(range: impl RangeBounds<u64>) -> Self {
        let inclusive = |bound: Bound<&u64>, inward: i128| match bound {
            Bound::Included(&at) => Some(i128::from(at)),
            Bound::Excluded(&at) => Some(i128::from(at) + inward),
            Bound::Unbounded => None,
        };
        Self { min: inclusive(range.start_bound(), 1), max: inclusive(range.end_bound(), -1) }
    }

    /// What both allow.
    pub fn and(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.into_iter().chain(other.max).min() }
    }
}

/// A family of solutions on a board, with constraints.
///
/// Each method is the command-line flag that its documentation names. A constraint that means
/// nothing for the family, or that names a cell off the board, is refused by the verb.
#[derive(Clone, Debug)]
#[must_use]
pub struct Question {
    pub(crate) family: Family,
    pub(crate) board: Board,
    pub(crate) start: Option<Cell>,
    pub(crate) end: Option<Cell>,
    pub(crate) blocked: Vec<Cell>,
    pub(crate) via: Vec<Cell>,
    pub(crate) optional: Vec<Cell>,
    pub(crate) walls: Vec<(Cell, Cell)>,
    pub(crate) used: Vec<(Cell, Cell)>,
    pub(crate) cells: Option<Span>,
    pub(crate) steps: Option<Span>,
    pub(crate) by: Option<Measure>,
    pub(crate) directed: bool,
    pub(crate) up_to_symmetry: bool,
    pub(crate) allows_reversal: bool,
    pub(crate) passing: Option<Passing>,
    pub(crate) modulus: Option<Natural>,
    pub(crate) weights: Option<Weights>,
    pub(crate) default_weight: Option<Decimal>,
    pub(crate) moves: Option<Moves>,
    pub(crate) wrap: Option<Wrap>,
    pub(crate) parts: Option<u64>,
    /// In units of 10^-`size_places`.
    pub(crate) size: Option<Span>,
    pub(crate) size_places: u32,
    pub(crate) equal: bool,
    pub(crate) perfect: bool,
    pub(crate) fill: bool,
}

impl Question {
    /// Asks about every solution of `family` on `board`.
    pub fn new(family: Family, board: Board) -> Self {
        Self {
            family,
            fill: board.must_fill,
            board,
            start: None,
            end: None,
            blocked: Vec::new(),
            via: Vec::new(),
            optional: Vec::new(),
            walls: Vec::new(),
            used: Vec::new(),
            cells: None,
            steps: None,
            by: None,
            directed: false,
            up_to_symmetry: false,
            allows_reversal: false,
            passing: None,
            modulus: None,
            weights: None,
            default_weight: None,
            moves: None,
            wrap: None,
            parts: None,
            size: None,
            size_places: 0,
            equal: false,
            perfect: false,
        }
    }

    /// `--from`: one end of a path or tour, or the first cell of a sequence.
    pub fn start(mut self, cell: Cell) -> Self {
        self.start = Some(cell);
        self
    }

    /// `--to`: one end of a path or tour, or the last cell of a sequence.
    pub fn end(mut self, cell: Cell) -> Self {
        self.end = Some(cell);
        self
    }

    /// `--block`: removes a cell. Repeatable.
    pub fn block(mut self, cell: Cell) -> Self {
        self.blocked.push(cell);
        self
    }

    /// `--via`: a solution must hold this cell. Repeatable.
    pub fn via(mut self, cell: Cell) -> Self {
        self.via.push(cell);
        self
    }

    /// `--optional`: a tour, closed tour or loop cover may skip this cell. Repeatable.
    pub fn optional(mut self, cell: Cell) -> Self {
        self.optional.push(cell);
        self
    }

    /// `--wall`: removes the edge between two neighbours. Repeatable.
    pub fn wall(mut self, a: Cell, b: Cell) -> Self {
        self.walls.push((a, b));
        self
    }

    /// `--use`: a solution must hold the edge between two neighbours. Repeatable.
    pub fn use_edge(mut self, a: Cell, b: Cell) -> Self {
        self.used.push((a, b));
        self
    }

    /// `--cells`: bounds a solution's cells, or a lock pattern's dots.
    pub fn cells(mut self, range: impl RangeBounds<u64>) -> Self {
        self.cells = Some(Span::new(range));
        self
    }

    /// `--steps`: bounds a solution's edges, or a lock pattern's strokes.
    pub fn steps(mut self, range: impl RangeBounds<u64>) -> Self {
        self.steps = Some(Span::new(range));
        self
    }

    /// `--by`: also counts each size apart. See [`Count::by`](crate::Count::by).
    pub fn by(mut self, measure: Measure) -> Self {
        self.by = Some(measure);
        self
    }

    /// `--directed`: counts a route once for each way round it.
    pub fn directed(mut self) -> Self {
        self.directed = true;
        self
    }

    /// `--up-to-symmetry`: counts, or lists one of, each class of solutions under the rotations and
    /// reflections that keep the board and each constraint.
    pub fn up_to_symmetry(mut self) -> Self {
        self.up_to_symmetry = true;
        self
    }

    /// `--allow-reversal`: a move of Goishi Hiroi may head opposite to the one before.
    pub fn allow_reversal(mut self) -> Self {
        self.allows_reversal = true;
        self
    }

    /// `--passing`: which dots a stroke of a lock pattern passes over.
    pub fn passing(mut self, rule: Passing) -> Self {
        self.passing = Some(rule);
        self
    }

    /// `--mod`: asks only for the remainder on division by `modulus`, which is 1 or more.
    pub fn modulo(mut self, modulus: impl Into<Natural>) -> Self {
        self.modulus = Some(modulus.into());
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
        self.default_weight = Some(weight.into());
        self
    }

    /// `--moves`: which cells are a step apart.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.moves = Some(moves);
        self
    }

    /// `--wrap`: joins sides of the board to their opposites.
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.wrap = Some(wrap);
        self
    }

    /// `--parts`: the pieces of a cut, 1 or more.
    pub fn parts(mut self, parts: u64) -> Self {
        self.parts = Some(parts);
        self
    }

    /// `--size`: bounds the cells of each piece of a cut, or their weight.
    pub fn size(mut self, range: impl RangeBounds<u64>) -> Self {
        (self.size, self.size_places) = (Some(Span::new(range)), 0);
        self
    }

    /// The same for weights that are not whole. Both ends are included.
    pub fn size_between(mut self, min: Option<Decimal>, max: Option<Decimal>) -> Self {
        self.size_places = min.iter().chain(&max).map(Decimal::places).max().unwrap_or(0);
        let [min, max] = [min, max].map(|end| Some(end?.rounded(self.size_places)[0]));
        self.size = Some(Span { min, max });
        self
    }

    /// `--equal`: the pieces of a cut are all of one size.
    pub fn equal(mut self) -> Self {
        self.equal = true;
        self
    }

    /// `--perfect`: a matching holds every open cell.
    pub fn perfect(mut self) -> Self {
        self.perfect = true;
        self
    }

    /// `--fill`: the paths of a Numberlink use every open cell.
    pub fn fill(mut self) -> Self {
        self.fill = true;
        self
    }

    pub(crate) fn holds_every_cell(&self) -> bool {
        self.family.visits_every_cell() || self.perfect || self.fill
    }

    pub(crate) fn geometry(&self, sides: [usize; 2]) -> Geometry {
        let own = if self.family == Family::Hidato { Moves::King } else { Moves::Orthogonal };
        Geometry::new(sides, self.moves.unwrap_or(own), self.wrap)
    }

    /// Every cell that a constraint names.
    pub(crate) fn named_cells(&mut self) -> impl Iterator<Item = &mut Cell> {
        let singles = [&mut self.blocked, &mut self.via, &mut self.optional].into_iter().flatten();
        let edges = self.walls.iter_mut().chain(&mut self.used).flat_map(|(a, b)| [a, b]);
        self.start.iter_mut().chain(&mut self.end).chain(singles).chain(edges)
    }
}
