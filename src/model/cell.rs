//! A cell as a user names it.

use std::fmt;
use std::str::FromStr;

use super::{AXES, Axes, COLS, DEPTH, Grid, LAYERS, ROWS};
use crate::base::{Error, Place, Result, bad_input, number, quoted, refuse_if};

/// A cell, named without knowing the board's size.
///
/// It parses from `ROW,COL`, `top-left`, `top-right`, `bottom-left`, `bottom-right` or `center`; in a box
/// from `A,B,C`; and with layers from any of those and `@LAYER`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell([Coordinate; AXES]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Coordinate {
    Absent,
    At(i64),
    Middle,
}

use Coordinate::{Absent, At, Middle};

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
    /// The middle cell of a board whose sides are all odd.
    pub const CENTER: Self = Self([Middle, Middle, Absent, Absent]);

    /// The cell at `row` and `col`, from 0 at the top left. Negatives count from the far end.
    pub const fn new(row: i64, col: i64) -> Self {
        Self([At(row), At(col), Absent, Absent])
    }

    /// The cell `A,B,C` of a box.
    pub const fn in_box(a: i64, b: i64, c: i64) -> Self {
        Self([At(b), At(c), At(a), Absent])
    }

    /// Its copy in a layer, from 0. Negatives count from the far end.
    #[must_use]
    pub const fn in_layer(mut self, layer: i64) -> Self {
        self.0[LAYERS] = At(layer);
        self
    }

    /// The inverse of [`along`](Self::along).
    pub(crate) fn at(place: [Option<i64>; AXES], has: [bool; AXES]) -> Self {
        let own = |axis: usize| if has[axis] { place[axis].map_or(Middle, At) } else { Absent };
        Self(std::array::from_fn(own))
    }

    /// The row and column as given, or `None` for the centre.
    pub(crate) fn coordinates(self) -> Option<[i64; 2]> {
        if let [At(row), At(col), ..] = self.0 { Some([row, col]) } else { None }
    }

    pub(crate) fn layer(self) -> Option<i64> {
        if let At(layer) = self.0[LAYERS] { Some(layer) } else { None }
    }

    /// Its coordinates on a board with these axes. `None` is the middle.
    pub(crate) fn along(self, has: [bool; AXES]) -> Result<[Option<i64>; AXES]> {
        let mut own = self.0;
        // With three axes, the third may be written either way.
        let [had, lacked] = if has[DEPTH] { [DEPTH, LAYERS] } else { [LAYERS, DEPTH] };
        if has[had] && !has[lacked] && own[had] == Absent {
            own.swap(had, lacked);
        }
        let form = match [has[DEPTH], has[LAYERS]] {
            [false, false] => "ROW,COL",
            [true, false] => "A,B,C",
            [false, true] => "NAME@LAYER, with @0 for the first layer and @-1 for the last",
            [true, true] => "A,B,C@LAYER",
        };
        let mut place = [Some(0); AXES];
        for axis in 0..AXES {
            refuse_if!(
                own[axis] != Absent && !has[axis],
                "that cell names a layer that the board lacks",
                "cells here are {form}"
            );
            refuse_if!(
                own[axis] == Absent && has[axis] && own[ROWS] != Middle,
                "that cell does not say which layer it is in",
                "cells here are {form}"
            );
            if has[axis] {
                place[axis] = if let At(at) = own[axis] { Some(at) } else { None };
            }
        }
        Ok(place)
    }

    /// The cell's number on a board, or why it has none.
    pub(crate) fn locate(self, axes: Axes) -> Result<usize> {
        let (given, sides) = (self.along(axes.has)?, axes.sides.map(|side| side as i64));
        let form = if axes.is_stacked() { "" } else { "ROW,COL " };
        if (0..AXES).any(|axis| given[axis].is_none() && sides[axis] % 2 == 0) {
            let middle = axes.cell(axes.number(axes.sides.map(|side| side / 2)));
            let form = if axes.is_stacked() { "" } else { " as ROW,COL" };
            return Err(bad_input!(
                "a {axes} board has no middle cell",
                "name one{form}, such as {middle}"
            ));
        }
        let from_start = |axis: usize| match given[axis] {
            Some(at) if at < 0 => at + sides[axis],
            at => at.unwrap_or(sides[axis] / 2),
        };
        axes.find(std::array::from_fn(from_start)).ok_or_else(|| {
            let [first, last] = [0, axes.cells() - 1].map(|cell| axes.cell(cell));
            bad_input!(
                "that cell is off the {axes} board",
                "cells are {form}from {first} to {last}"
            )
        })
    }
}

pub(super) fn coordinate(text: &str) -> Option<i64> {
    let text = text.trim();
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    Some(sign * i64::try_from(&number::parse(digits).ok()?).ok()?)
}

fn without_layer(text: &str) -> Option<Cell> {
    if let Some((_, cell)) = NAMED_CELLS.iter().find(|(known, _)| *known == text.trim()) {
        return Some(*cell);
    }
    match text.splitn(5, ',').map(coordinate).collect::<Option<Vec<_>>>()?[..] {
        [row, col] => Some(Cell::new(row, col)),
        [a, b, c] => Some(Cell::in_box(a, b, c)),
        [layer, a, b, c] => Some(Cell::in_box(a, b, c).in_layer(layer)),
        _ => None,
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.to_ascii_lowercase().replace("centre", "center");
        let cell = match name.split_once('@') {
            None => without_layer(&name),
            Some((name, layer)) => without_layer(name)
                .filter(|cell| cell.layer().is_none())
                .zip(coordinate(layer))
                .map(|(cell, layer)| cell.in_layer(layer)),
        };
        cell.ok_or_else(|| {
            bad_input!(
                "{} is not a cell",
                "write ROW,COL from 0 (negatives count from the far end), top-left, top-right, \
                 bottom-left, bottom-right or center; in a box A,B,C; with layers add @LAYER",
                quoted(text)
            )
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match [self.0[DEPTH], self.0[ROWS], self.0[COLS]] {
            [At(a), At(b), At(c)] => write!(f, "{a},{b},{c}")?,
            [_, At(row), At(col)] => write!(f, "{row},{col}")?,
            _ => f.write_str("center")?,
        }
        self.layer().map_or(Ok(()), |layer| write!(f, "@{layer}"))
    }
}

impl Grid {
    pub fn locate(&self, cell: Cell, place: Place) -> Result<usize> {
        let (axes, layer) = (self.axes(), cell.layer());
        let layers = axes.sides[LAYERS] as i64;
        let fault = |error| match layer {
            Some(at) if axes.has[LAYERS] && !(-layers..layers).contains(&at) => {
                bad_input!("there is no layer {at}").advise(format!("they are 0 to {}", layers - 1))
            }
            _ => error,
        };
        cell.locate(axes).map_err(|error| fault(error).at(place))
    }

    pub fn locate_open(&self, cell: Cell, place: Place) -> Result<usize> {
        let located = self.locate(cell, place.clone())?;
        if self.is_open(located) {
            return Ok(located);
        }
        let name = self.name(located);
        let is_flat = self.network().is_none() && !self.axes().is_stacked();
        let hint = if is_flat { " (cells are ROW,COL, from 0)" } else { "" };
        Err(bad_input!("the cell {name} is blocked", "name an open one{hint}").at(place))
    }
}
