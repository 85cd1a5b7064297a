//! The ways in which the cells of a board can be joined, as a user names them.

use std::fmt;
use std::str::FromStr;

use crate::base::{Error, Result, bad_input, named, over_limit, plain, quoted, refuse_if};

const LONGEST_LEAP: u32 = 1000;

/// How a step leads from one cell to another. Steps may cross.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// To a cell that shares a side.
    #[default]
    Orthogonal,
    /// To a cell that shares a side or a corner.
    King,
    /// Two cells one way, and one the other.
    Knight,
    /// Orthogonal steps, and those between `r,c` and `r+1,c+1`: six neighbours.
    Triangular,
    /// The same, with the cells drawn as hexagons.
    Hex,
    /// Along a row, and between `r,c` and `r+1,c` where r + c is even: three neighbours.
    Honeycomb,
    /// To any cell of the row or the column, whatever lies between.
    Rook,
    /// The same along the diagonals.
    Bishop,
    /// Both.
    Queen,
    /// So many cells one way, and so many the other. It parses from `A,B`.
    Leaper(u32, u32),
}

impl Moves {
    #[doc(hidden)]
    pub const NAMES: &[&str] = &[
        "orthogonal",
        "king",
        "knight",
        "triangular",
        "hex",
        "honeycomb",
        "rook",
        "bishop",
        "queen",
    ];
    const NAMED: [Self; 9] = {
        use Moves::*;
        [Orthogonal, King, Knight, Triangular, Hex, Honeycomb, Rook, Bishop, Queen]
    };

    /// Refuses a leaper that no board could take.
    pub(crate) fn check(self) -> Result<()> {
        refuse_if!(self == Self::Leaper(0, 0), "a leap of 0,0 goes nowhere", "write one like 1,2");
        match self {
            Self::Leaper(a, b) if a.max(b) > LONGEST_LEAP => {
                Err(over_limit!("that leap is past the limit of {LONGEST_LEAP} cells"))
            }
            _ => Ok(()),
        }
    }

    /// By its name, if it has one.
    pub(crate) fn simplest(self) -> Self {
        match self {
            Self::Leaper(0, 1) | Self::Leaper(1, 0) => Self::Orthogonal,
            Self::Leaper(1, 2) | Self::Leaper(2, 1) => Self::Knight,
            other => other,
        }
    }

    /// Whether its symmetries are those of a hexagon, and not of a square.
    pub(crate) fn is_hexagonal(self) -> bool {
        matches!(self, Self::Triangular | Self::Hex | Self::Honeycomb)
    }

    /// Whether it repeats a step for as far as the board goes.
    pub(crate) fn rides(self) -> bool {
        matches!(self, Self::Rook | Self::Bishop | Self::Queen)
    }

    /// Down and to the right. Of two opposite steps, it has the one to the right, or else downwards.
    pub(super) fn steps(self) -> Vec<[isize; 2]> {
        match self {
            Self::Orthogonal | Self::Honeycomb | Self::Rook => vec![[0, 1], [1, 0]],
            Self::King | Self::Queen => vec![[0, 1], [1, 0], [1, 1], [-1, 1]],
            Self::Triangular | Self::Hex => vec![[0, 1], [1, 0], [1, 1]],
            Self::Bishop => vec![[1, 1], [-1, 1]],
            Self::Knight => Self::Leaper(1, 2).steps(),
            Self::Leaper(a, b) => {
                let [a, b] = [a as isize, b as isize];
                let steps = [[a, b], [-a, b], [b, a], [-b, a]].into_iter();
                steps.filter(|&[down, right]| right > 0 || down > 0).collect()
            }
        }
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, Self::NAMED.iter().position(|own| own == self)) {
            (Self::Leaper(a, b), _) => write!(f, "{a},{b}"),
            (_, at) => f.pad(Self::NAMES[at.unwrap_or(0)]),
        }
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let typed = String::from_iter(text.chars().filter_map(plain)).to_lowercase();
        let typed = typed.trim().trim_start_matches('(').trim_end_matches(')');
        let named = Self::NAMES.iter().position(|name| *name == typed).map(|at| Self::NAMED[at]);
        let leaper = || {
            let (a, b) = typed.split_once(',')?;
            Some(Self::Leaper(a.trim().parse().ok()?, b.trim().parse().ok()?))
        };
        let moves = named.or_else(leaper).ok_or_else(|| {
            let names = Self::NAMES.join(", ");
            bad_input!(
                "{} is not a kind of move",
                "choose from {names}, or write a leaper as A,B",
                quoted(text)
            )
        })?;
        moves.check().map(|()| moves)
    }
}

/// Which sides of the board are joined to their opposites. A side of 1 or 2 cells never is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The last row to the first.
    Rows,
    /// The last column to the first.
    Cols,
    /// Both: a torus.
    Both,
    /// The last column to the first, upside down: a Möbius strip.
    Mobius,
    /// The last layer to the first. Without `--layers`, those of a box.
    Layers,
}

named!(Wrap, "a way to wrap", { Rows => "rows", Cols => "cols", Both => "both", Mobius => "mobius", Layers => "layers" });
