//! The values that flags take.

use std::fmt;

use serde_json::Value as Json;

use super::networks::{Costs, Parts, Tolerance};
use super::ranges::{Sizes, Span, range, sizes};
use crate::base::{Decimal, Natural, Result, bad_input, named, quoted};
use crate::model::{
    Board, By, Cell, Layers, Moves, Rule, Symmetry, Tile, Turns, Values, Where, Wrap,
};

/// It prints as the command line takes it.
pub trait Value: Clone + fmt::Display {
    /// What help calls it, and the words that it can be if they are few.
    const NAME: &str;
    const WORDS: &[&str] = &[];

    fn read(text: &str, board: &Board) -> Result<Self>;

    /// What it becomes when the board is moved. Its cells are on the board.
    fn image(&self, symmetry: &Symmetry) -> Self;

    fn cells_mut(&mut self) -> &mut [Cell];

    /// As a shell takes it.
    fn argument(&self) -> String {
        let text = self.to_string();
        let is_plain = |c: char| c.is_alphanumeric() || ",.:-=%@".contains(c);
        if text.chars().all(is_plain) { text } else { format!("'{}'", text.replace('\n', " ")) }
    }

    /// As certificates store it.
    fn to_json(&self) -> Json {
        self.to_string().into()
    }

    fn from_json(json: &Json, board: &Board) -> Option<Self> {
        Self::read(json.as_str()?, board).ok()
    }
}

/// For values that name no cell and no direction.
macro_rules! placeless {
    ($($type:ty: $name:literal, $read:expr, { $($more:item)* })+) => {$(
        impl Value for $type {
            const NAME: &str = $name;

            fn read(text: &str, _: &Board) -> Result<Self> {
                $read(text)
            }

            fn image(&self, _: &Symmetry) -> Self {
                Clone::clone(self)
            }

            fn cells_mut(&mut self) -> &mut [Cell] {
                &mut []
            }

            $($more)*
        }
    )+};
}

placeless! {
    Natural: "M", str::parse, {}
    Decimal: "W", str::parse, {}
    By: "MEASURE|EXPR", str::parse, {}
    Values: "RANGE", str::parse, {}
    Costs: "RANGE", str::parse, {}
    Tolerance: "SHARE", str::parse, {}
    Parts: "K|RANGE", str::parse, {
        fn to_json(&self) -> Json { self.exactly().map_or(self.to_string().into(), Json::from) }
        fn from_json(json: &Json, _: &Board) -> Option<Self> {
            json.as_str().map_or(json.to_string().parse(), str::parse).ok()
        }
    }
    // What a symmetry makes of these is judged by what they allow.
    Rule: "EXPR", str::parse, {}
    Tile: "TILE", str::parse, {}
    Turns: "TURNS", str::parse, { const WORDS: &[&str] = Self::NAMES; }
    Passing: "RULE", str::parse, { const WORDS: &[&str] = Self::NAMES; }
    // And of these, by the cells and edges that they make.
    Moves: "MOVES", str::parse, { const WORDS: &[&str] = Self::NAMES; }
    Wrap: "SIDES", str::parse, { const WORDS: &[&str] = Self::NAMES; }
    Layers: "K", str::parse, {}
    Where: "EXPR", str::parse, {}
    u64: "K", read_u64, {
        fn to_json(&self) -> Json { (*self).into() }
        fn from_json(json: &Json, _: &Board) -> Option<Self> { json.as_u64() }
    }
    Span: "RANGE", |text| range(text).map(Span::new), {
        fn to_json(&self) -> Json { Sizes::from(*self).to_json() }
        fn from_json(json: &Json, board: &Board) -> Option<Self> {
            let sizes = Sizes::from_json(json, board).filter(|sizes| sizes.are_whole())?;
            let [min, max] = sizes.0.map(|end| end?.scaled(0));
            Some(Self { min, max })
        }
    }
    Sizes: "RANGE", sizes, {
        fn to_json(&self) -> Json {
            let end = |end: Decimal| {
                let whole = end.scaled(0).and_then(|whole| u64::try_from(whole).ok());
                whole.map_or(end.to_string().into(), Json::from)
            };
            self.0.iter().map(|own| own.map(end)).collect()
        }
        fn from_json(json: &Json, _: &Board) -> Option<Self> {
            let end = |end: &Json| match end {
                Json::Null => Some(None),
                Json::String(text) => text.parse().ok().map(Some),
                number => Some(Some(Decimal::new(number.as_u64()?.into(), 0))),
            };
            let [min, max] = &json.as_array()?[..] else { return None };
            Some(Self([end(min)?, end(max)?]))
        }
    }
}

impl Value for Cell {
    const NAME: &str = "CELL";

    fn read(text: &str, board: &Board) -> Result<Self> {
        board.cell(text)
    }

    fn image(&self, symmetry: &Symmetry) -> Self {
        symmetry.of_cell(*self)
    }

    fn cells_mut(&mut self) -> &mut [Cell] {
        std::slice::from_mut(self)
    }
}

/// Its ends, as they were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge(pub [Cell; 2]);

impl Value for Edge {
    const NAME: &str = "CELL:CELL";

    fn read(text: &str, board: &Board) -> Result<Self> {
        board.edge(text).map(|ends| Self(ends.into()))
    }

    fn image(&self, symmetry: &Symmetry) -> Self {
        let [a, b] = self.0.map(|end| end.image(symmetry));
        Self([a.min(b), a.max(b)])
    }

    fn cells_mut(&mut self) -> &mut [Cell] {
        &mut self.0
    }

    fn to_json(&self) -> Json {
        self.0.iter().map(Cell::to_json).collect()
    }

    fn from_json(json: &Json, board: &Board) -> Option<Self> {
        let [a, b] = &json.as_array()?[..] else { return None };
        Some(Self([Cell::from_json(a, board)?, Cell::from_json(b, board)?]))
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.0[0], self.0[1])
    }
}

pub fn read_u64(text: &str) -> Result<u64> {
    text.parse::<Natural>()?.to_u64().ok_or_else(|| {
        bad_input!("{} is too large", "write a whole number below 2^64", quoted(text))
    })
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
    /// The tiles of a tiling.
    Tiles,
    /// What [`best`](crate::best) weighs it by. See [`Count::by_weight`](crate::Count::by_weight).
    Weight,
    /// The edges that a cut severs.
    Severed,
    /// The pieces of a cut.
    Parts,
}

impl Measure {
    /// As a rule says it.
    pub(crate) fn total(self) -> &'static str {
        match self {
            Self::Cells => "total(x)",
            Self::Steps => "total(degree) // 2",
            Self::Tiles => "total(_tiles)",
            _ => unreachable!("no family that is made of rules has {self}"),
        }
    }
}

named!(Measure, "a measure", { Cells => "cells", Steps => "steps", Loops => "loops", Tiles => "tiles", Weight => "weight", Severed => "severed", Parts => "parts" });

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
