//! A cell as a user names it.

use std::fmt;
use std::str::FromStr;

use crate::base::{Error, Place, Result, bad_input, number, quoted};
use crate::model::Grid;

/// A cell, named without knowing the board's size.
///
/// It parses from `ROW,COL`, `top-left`, `top-right`, `bottom-left`, `bottom-right` or `center`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(Spot);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Spot {
    At(i64, i64),
    Center,
}

const NAMED_CELLS: [(&str, Cell); 5] = [
    ("top-left", Cell::TOP_LEFT),
    ("top-right", Cell::TOP_RIGHT),
    ("bottom-left", Cell::BOTTOM_LEFT),
    ("bottom-right", Cell::BOTTOM_RIGHT),
    ("center", Cell::CENTER),
];

impl Cell {
    /// The cell `0,0`.
    pub const TOP_LEFT: Self = Self::new(0, 0);
    /// The cell `0,-1`.
    pub const TOP_RIGHT: Self = Self::new(0, -1);
    /// The cell `-1,0`.
    pub const BOTTOM_LEFT: Self = Self::new(-1, 0);
    /// The cell `-1,-1`.
    pub const BOTTOM_RIGHT: Self = Self::new(-1, -1);
    /// The middle cell of a board whose sides are both odd.
    pub const CENTER: Self = Self(Spot::Center);

    /// The cell at `row` and `col`, from 0 at the top left. Negatives count from the far end.
    pub const fn new(row: i64, col: i64) -> Self {
        Self(Spot::At(row, col))
    }

    /// The row and column as given, or `None` for the centre.
    pub(crate) fn coordinates(self) -> Option<[i64; 2]> {
        match self.0 {
            Spot::At(row, col) => Some([row, col]),
            Spot::Center => None,
        }
    }

    /// The cell's row and column on a board of this size, or why it has none.
    pub(crate) fn locate(self, rows: usize, cols: usize) -> Result<(usize, usize)> {
        let along = |at: i64, side: usize| {
            let from_start = if at < 0 { at + side as i64 } else { at };
            usize::try_from(from_start).ok().filter(|&at| at < side)
        };
        match self.0 {
            Spot::Center if rows % 2 == 1 && cols % 2 == 1 => Ok((rows / 2, cols / 2)),
            Spot::Center => Err(bad_input!("a {rows}x{cols} board has no middle cell")
                .advise(format!("name one as ROW,COL, such as {},{}", rows / 2, cols / 2))),
            Spot::At(row, col) => along(row, rows).zip(along(col, cols)).ok_or_else(|| {
                let advice = format!("cells are ROW,COL from 0,0 to {},{}", rows - 1, cols - 1);
                bad_input!("that cell is off the {rows}x{cols} board").advise(advice)
            }),
        }
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_ascii_lowercase().replace("centre", "center");
        if let Some((_, cell)) = NAMED_CELLS.iter().find(|(known, _)| *known == name) {
            return Ok(*cell);
        }
        let coordinate = |text: &str| {
            let text = text.trim();
            let (sign, digits) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
            Some(sign * i64::try_from(&number::parse(digits).ok()?).ok()?)
        };
        name.split_once(',')
            .and_then(|(row, col)| Some(Self::new(coordinate(row)?, coordinate(col)?)))
            .ok_or_else(|| {
                bad_input!(
                    "{} is not a cell",
                    "write ROW,COL from 0 (negatives count from the far end), top-left, \
                     top-right, bottom-left, bottom-right or center",
                    quoted(text)
                )
            })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Spot::At(row, col) => write!(f, "{row},{col}"),
            Spot::Center => f.write_str("center"),
        }
    }
}

impl Grid {
    pub fn locate(&self, cell: Cell, place: Place) -> Result<usize> {
        let (row, col) = cell.locate(self.rows, self.cols).map_err(|error| error.at(place))?;
        Ok(row * self.cols + col)
    }

    pub fn locate_open(&self, cell: Cell, place: Place) -> Result<usize> {
        let located = self.locate(cell, place.clone())?;
        if self.is_open(located) {
            return Ok(located);
        }
        let name = self.name(located);
        let hint = if self.network().is_some() { "" } else { " (cells are ROW,COL, from 0)" };
        Err(bad_input!("the cell {name} is blocked", "name an open one{hint}").at(place))
    }
}
