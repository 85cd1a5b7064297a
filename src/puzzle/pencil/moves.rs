//! What a player writes on a puzzle, and how that is typed.

use std::fmt;

use crate::base::{Place, Result, bad_input, plain, quoted, refuse_if};
use crate::model::{Cell, Grid, Need, ascending};
use crate::problem::{Fact, Instance};

type Spot = (usize, usize);

/// One mark of a player. Each cell is a row and a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// `0,0:0,1`: the answer has this edge.
    Line(Spot, Spot),
    /// `0,0x0,1`: it does not.
    Cross(Spot, Spot),
    /// `0,0=7`: this cell of a Numbrix or a Hidato has that number.
    Number(Spot, usize),
}

impl Move {
    /// Reads moves that are parted by spaces or semicolons. A line may go on, as in `0,0:0,1:1,1`.
    ///
    /// # Errors
    /// If one is malformed.
    pub fn read_all(text: &str) -> Result<Vec<Self>> {
        let text = String::from_iter(text.chars().filter_map(plain)).replace(['X', '×'], "x");
        let words = text.split(|mark: char| mark.is_whitespace() || ";[]\"".contains(mark));
        let mut moves = Vec::new();
        for word in words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()) {
            moves.extend(Self::of_word(word).ok_or_else(|| {
                bad_input!(
                    "{} is not a move",
                    "write a line as 0,0:0,1, a cross as 0,0x0,1, and a number as 0,0=7, with no space inside",
                    quoted(word)
                )
            })?);
        }
        Ok(moves)
    }

    fn of_word(word: &str) -> Option<Vec<Self>> {
        let spot = |text: &str| {
            text.split_once(',').and_then(|(row, col)| row.parse().ok().zip(col.parse().ok()))
        };
        if let Some((cell, number)) = word.split_once('=') {
            return Some(vec![Self::Number(spot(cell)?, number.parse().ok()?)]);
        } else if let Some((a, b)) = word.split_once('x') {
            return Some(vec![Self::Cross(spot(a)?, spot(b)?)]);
        }
        let spots: Vec<Spot> = word.split(':').map(spot).collect::<Option<_>>()?;
        (spots.len() > 1).then(|| spots.array_windows().map(|&[a, b]| Self::Line(a, b)).collect())
    }

    pub(crate) fn of(fact: Fact, grid: &Grid) -> Self {
        match fact {
            Fact::Edge([a, b], true) => Self::Line(grid.row_col(a), grid.row_col(b)),
            Fact::Edge([a, b], false) => Self::Cross(grid.row_col(a), grid.row_col(b)),
            Fact::Place(cell, place) => Self::Number(grid.row_col(cell), place + 1),
        }
    }

    /// Refuses one that could not be written on this puzzle.
    pub(crate) fn on(self, instance: &Instance) -> Result<Fact> {
        let (grid, place) = (&instance.grid, Place::Other(format!("the move {self}")));
        let coordinate = |at: usize| at.try_into().unwrap_or(i64::MAX);
        let cell = |(row, col): Spot| {
            grid.locate_open(Cell::new(coordinate(row), coordinate(col)), place.clone())
        };
        let fault = match (self, instance.has_places()) {
            (Self::Line(a, b) | Self::Cross(a, b), false) => {
                let edge @ [a, b] = ascending([cell(a)?, cell(b)?]);
                if grid.edge(a, b) != Need::Never {
                    return Ok(Fact::Edge(edge, matches!(self, Self::Line(..))));
                }
                bad_input!("no edge joins those cells", "name two that are a step apart")
            }
            (Self::Number(spot, number), true) => {
                let cells = grid.open_cells().count();
                if (1..=cells).contains(&number) {
                    return Ok(Fact::Place(cell(spot)?, number - 1));
                }
                bad_input!("the numbers are 1 to {cells}", "correct it")
            }
            (_, true) => bad_input!("this puzzle is filled in with numbers", "write one as 0,0=7"),
            (_, false) => bad_input!("this puzzle is drawn with lines", "write one as 0,0:0,1"),
        };
        Err(fault.at(place))
    }
}

impl std::str::FromStr for Move {
    type Err = crate::base::Error;

    fn from_str(text: &str) -> Result<Self> {
        let moves = Self::read_all(text)?;
        refuse_if!(moves.len() != 1, "{} is not one move", "write one like 0,0:0,1", quoted(text));
        Ok(moves[0])
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line((a, b), (c, d)) => write!(f, "{a},{b}:{c},{d}"),
            Self::Cross((a, b), (c, d)) => write!(f, "{a},{b}x{c},{d}"),
            Self::Number((row, col), number) => write!(f, "{row},{col}={number}"),
        }
    }
}
