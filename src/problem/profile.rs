//! What is known of a family before any board is: its name, its flags, and how it is written.

use std::sync::Arc;

use crate::base::Result;
use crate::model::{Board, Constraints, Flag, Geometry, Grid, Measure, Moves, Rule};
use crate::problem::{Clues, Definition, Genre, Scale, Shape};

#[derive(Debug)]
pub struct Profile {
    pub name: &'static str,
    /// The flags that it takes, besides [`EVERY_FAMILY`]. It refuses all others.
    pub flags: &'static [&'static [Flag]],
    /// What `--by` can be, besides weight. With cells or steps, it also takes that flag.
    pub measures: &'static [Measure],
    /// Whether a solution holds every open cell that is not optional, whatever the flags.
    pub holds_every_cell: bool,
    /// Its steps, unless the question says otherwise.
    pub moves: Moves,
    pub dialect: Dialect,
    pub stroke: Stroke,
    /// For a family that belongs to one grid: why it has no strips. It has no graphs either.
    pub one_grid: Option<&'static str>,
    /// What a solution is on one board.
    pub define: Define,
}

pub type Define = fn(&mut Premises) -> Result<(Shape, Arc<dyn Definition>)>;

const EVERY_FAMILY: &[Flag] = &[
    Flag::Block,
    Flag::Mod,
    Flag::UpToSymmetry,
    Flag::DefaultWeight,
    Flag::Cost,
    Flag::By,
    Flag::Where,
];
pub const ENDS: &[Flag] = &[Flag::From, Flag::To];
/// The flags that say which edges the board has.
pub const BOARD_EDGES: &[Flag] = &[Flag::Wall, Flag::Wrap, Flag::Moves];
/// Those that say what a solution must hold.
pub const HELD: &[Flag] = &[Flag::Via, Flag::Use];
/// Those of a family that takes rules. It can be counted by an expression, too.
pub const RULES: &[Flag] = &[Flag::Rule, Flag::Clue, Flag::Of];

impl Profile {
    /// A family of sets of edges, on any board. Others say where they differ.
    pub const fn new(name: &'static str, define: Define) -> Self {
        Self {
            name,
            flags: &[BOARD_EDGES, HELD, RULES],
            measures: &[Measure::Cells, Measure::Steps],
            holds_every_cell: false,
            moves: Moves::Orthogonal,
            dialect: Dialect::Map,
            stroke: Stroke::Line,
            one_grid: None,
            define,
        }
    }

    pub fn takes(&self, flag: Flag) -> bool {
        match flag {
            Flag::Layers => self.takes_graphs(),
            Flag::Block | Flag::Where if self.genre() == Some(Genre::Slitherlink) => false,
            Flag::Cells => self.measures.contains(&Measure::Cells),
            Flag::Steps => self.measures.contains(&Measure::Steps),
            _ => self.flags.iter().chain([&EVERY_FAMILY]).any(|flags| flags.contains(&flag)),
        }
    }

    pub fn has_clues(&self) -> bool {
        matches!(self.dialect, Dialect::Numbers | Dialect::Labels | Dialect::Loop(_))
    }

    pub fn takes_graphs(&self) -> bool {
        self.one_grid.is_none() && self.genre().is_none()
    }

    pub fn genre(&self) -> Option<Genre> {
        self.dialect.genre()
    }
}

/// What a family is defined from.
pub struct Premises<'a> {
    pub board: &'a Board,
    pub given: &'a Constraints,
    /// It has every constraint on a cell or an edge.
    pub grid: &'a mut Grid,
    /// The first cell and the last, where they are given. A puzzle replaces them by its clues.
    pub ends: [Option<usize>; 2],
    pub clues: Option<Arc<Clues>>,
    /// The weights of cells, if the sizes of a cut's pieces speak of them.
    pub populations: Option<Scale>,
    pub geometry: &'a Geometry,
    /// Where a family puts the rules that it is made of.
    pub rules: Vec<Rule>,
    pub notes: Vec<String>,
}

/// How a solution's edges are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Line,
    /// Thin, with a dot at each cell.
    Branching,
    Domino,
}

/// What the symbols of a map mean, unless a legend says otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Map,
    Stones,
    /// Numbers are clues.
    Numbers,
    /// Numbers and letters are clues.
    Labels,
    Loop(Genre),
}

impl Dialect {
    pub fn genre(self) -> Option<Genre> {
        if let Self::Loop(genre) = self { Some(genre) } else { None }
    }
}
