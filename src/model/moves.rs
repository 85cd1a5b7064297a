//! Which cells of a rectangle are joined.

use crate::base::named;

/// How a step leads from one cell to another. Steps may cross.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// To a cell that shares a side.
    #[default]
    Orthogonal,
    /// To a cell that shares a side or a corner.
    King,
    /// Two cells one way, and one the other.
    Knight,
}

named!(Moves, "a kind of move", { Orthogonal => "orthogonal", King => "king", Knight => "knight" });

impl Moves {
    /// The most rows or columns that a step spans.
    pub(crate) fn reach(self) -> usize {
        if self == Self::Knight { 2 } else { 1 }
    }

    fn steps(self) -> &'static [[isize; 2]] {
        match self {
            Self::Orthogonal => &[[0, 1], [1, 0]],
            Self::King => &[[0, 1], [1, -1], [1, 0], [1, 1]],
            Self::Knight => &[[1, -2], [1, 2], [2, -1], [2, 1]],
        }
    }
}

/// Which sides of the board are joined to their opposites. A side of 1 or 2 cells never is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The last row to the first.
    Rows,
    /// The last column to the first.
    Cols,
    /// Both: a torus.
    Both,
}

named!(Wrap, "a way to wrap", { Rows => "rows", Cols => "cols", Both => "both" });

impl Wrap {
    /// For the rows and for the columns.
    fn axes(self) -> [bool; 2] {
        [self != Self::Cols, self != Self::Rows]
    }

    /// What is to be said if one of these sides is too short to wrap.
    pub(crate) fn note(self, sides: [usize; 2]) -> Option<String> {
        (Geometry::new(sides, Moves::default(), Some(self)).wraps != self.axes()).then(|| {
            "a side of 1 or 2 cells does not wrap here; sources that give it loops or doubled \
             edges may have other counts"
                .into()
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    pub sides: [usize; 2],
    pub moves: Moves,
    /// For the rows and for the columns.
    pub wraps: [bool; 2],
}

impl Geometry {
    pub fn new(sides: [usize; 2], moves: Moves, wrap: Option<Wrap>) -> Self {
        let asked = wrap.map_or([false; 2], Wrap::axes);
        Self { sides, moves, wraps: [0, 1].map(|axis| asked[axis] && sides[axis] > 2) }
    }

    pub fn is_plain(self) -> bool {
        self.moves == Moves::Orthogonal && self.wraps == [false; 2]
    }

    /// Each step from a cell, with where it leads. On a short wrapped side, two may lead to one cell.
    pub fn steps_from(self, cell: usize) -> impl Iterator<Item = ([isize; 2], usize)> {
        let from = [cell / self.sides[1], cell % self.sides[1]];
        let both_ways = self.moves.steps().iter().flat_map(|&step| [step, step.map(|by| -by)]);
        both_ways.filter_map(move |step| {
            let [row, col] = [0, 1].map(|axis| {
                let (to, side) = (from[axis] as isize + step[axis], self.sides[axis] as isize);
                (self.wraps[axis] || (0..side).contains(&to)).then(|| to.rem_euclid(side) as usize)
            });
            Some((step, row? * self.sides[1] + col?))
        })
    }

    pub fn joins(self, a: usize, b: usize) -> bool {
        self.steps_from(a).any(|(_, to)| to == b)
    }

    /// The step from one cell to the other, if it has to leave the board and come in opposite.
    pub fn step_round(self, [a, b]: [usize; 2]) -> Option<[isize; 2]> {
        let within = Self { wraps: [false; 2], ..self }.joins(a, b);
        self.steps_from(a).find(|&(_, to)| to == b && !within).map(|(step, _)| step)
    }
}
