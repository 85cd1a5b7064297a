//! What the names of a rule stand for at one cell.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::base::Arrange;
use crate::model::rule::{Name, Reference};
use crate::model::{AXES, Geometry, Grid, Need};

/// A number for each value of a variable.
pub type Table = Arc<[i64]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    Missing,
    Number(i64),
    /// A position far along a strip: `base + slope · t`.
    Far {
        base: i64,
        slope: u64,
    },
    Read(u32, Table),
    /// The parts of these two are 0 or 1.
    Any(Vec<Input>),
    All(Vec<Input>),
    Sum(Vec<Input>),
    List(Vec<Input>),
}

impl Input {
    /// Visits each variable with its table.
    pub fn reads(&mut self, visit: &mut dyn FnMut(&mut u32, &Table)) {
        match self {
            Self::Read(variable, table) => visit(variable, table),
            Self::Any(parts) | Self::All(parts) | Self::Sum(parts) | Self::List(parts) => {
                parts.iter_mut().for_each(|part| part.reads(visit));
            }
            Self::Missing | Self::Number(_) | Self::Far { .. } => {}
        }
    }

    fn variable(&self) -> u32 {
        if let Self::Read(variable, _) = self { *variable } else { 0 }
    }
}

/// A solution in terms of variables.
pub trait Variables {
    /// The `x` of an open cell.
    fn cell(&self, cell: usize) -> Input;

    /// Whether it has an edge of the board.
    fn edge(&self, edge: [usize; 2]) -> Input;

    /// A variable that is decided at this cell's turn, with its number of values.
    fn at_turn(&self, cell: usize) -> Option<(u32, usize)>;

    /// See [`Name::Tiles`].
    fn tiles(&self, _cell: usize, _shape: Option<u32>) -> Input {
        Input::Number(0)
    }
}

/// For a model of a strip of any length: from `start` on, positions along `axis` are told apart only
/// modulo `period`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Along {
    pub axis: usize,
    pub start: u64,
    pub period: u64,
}

/// The board as it was asked about. A job's may lack the cells that no solution holds.
#[derive(Clone, Debug)]
pub struct RuleBoard {
    pub grid: Grid,
    pub geometry: Geometry,
    pub clues: HashMap<usize, i64>,
}

/// Offsets, rows and columns stay within a layer.
impl RuleBoard {
    pub fn sides(&self) -> [usize; AXES] {
        self.geometry.axes.sides
    }

    pub fn place(&self, cell: usize) -> [usize; AXES] {
        self.geometry.axes.place(cell)
    }

    /// The open cell at an offset.
    pub fn beside(&self, cell: usize, [down, right]: [i32; 2]) -> Option<usize> {
        let shifted = self.geometry.shifted(cell, [down as isize, right as isize, 0, 0]);
        shifted.filter(|&cell| self.grid.is_open(cell))
    }

    /// The first cell, open or not, of the line along an axis through a cell.
    pub fn head(&self, axis: usize, cell: usize) -> usize {
        cell - self.place(cell)[axis] * [self.grid.cols, 1][axis]
    }

    /// The open cells of that line.
    pub fn line(&self, axis: usize, cell: usize) -> impl Iterator<Item = usize> {
        let cells = (self.head(axis, cell)..).step_by([self.grid.cols, 1][axis]);
        cells.take(self.sides()[axis]).filter(|&cell| self.grid.is_open(cell))
    }

    pub fn input(
        &self,
        (name, offset): Reference,
        from: usize,
        variables: &dyn Variables,
        along: Option<Along>,
    ) -> Input {
        let (Some(cell), grid) = (self.beside(from, offset), &self.grid) else {
            return Input::Missing;
        };
        let neighbours = || grid.neighbours(cell).map(|link| link.0);
        let cells = |cells: &mut dyn Iterator<Item = usize>| {
            cells.map(|at| variables.cell(at)).collect::<Vec<_>>()
        };
        match name {
            Name::X => variables.cell(cell),
            Name::Neighbours => Input::List(cells(&mut neighbours())),
            Name::Later => {
                let (own, mut later) = (variables.cell(cell).variable(), cells(&mut neighbours()));
                later.retain(|other| other.variable() >= own);
                later.arrange_by_key(Input::variable);
                Input::List(later)
            }
            Name::Line(axis) => Input::List(cells(&mut self.line(axis, cell))),
            Name::Degree => {
                Input::Sum(neighbours().map(|other| variables.edge([cell, other])).collect())
            }
            Name::Side(step) => {
                let other = self.beside(cell, step.map(i32::from));
                let other = other.filter(|&other| grid.edge(cell, other) != Need::Never);
                other.map_or(Input::Number(0), |other| variables.edge([cell, other]))
            }
            Name::Coordinate(axis) => {
                let [from, to] = [from, cell].map(|cell| self.place(cell)[axis] as i64);
                position(from, to, offset[axis].into(), along.filter(|along| along.axis == axis))
            }
            Name::Clue => self.clues.get(&cell).map_or(Input::Missing, |&clue| Input::Number(clue)),
            Name::Tiles(shape) => variables.tiles(cell, shape),
        }
    }
}

/// Across a wrap, the near end of a strip has its own positions, and the far end those of any length.
fn position(from: i64, to: i64, offset: i64, along: Option<Along>) -> Input {
    let Some(Along { start, period, .. }) = along else { return Input::Number(to) };
    let least = |at: i64| start as i64 + (at - start as i64).rem_euclid(period as i64);
    match to.cmp(&(from + offset)) {
        std::cmp::Ordering::Equal if from >= start as i64 => {
            Input::Far { base: least(from) + offset, slope: period }
        }
        std::cmp::Ordering::Greater => Input::Far { base: least(to), slope: period },
        _ => Input::Number(to),
    }
}
