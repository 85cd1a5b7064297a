//! The values of the flags for roots, one-way edges, costs and districts.

use std::fmt;
use std::str::FromStr;

use serde_json::Value as Json;

use super::ranges::{Sizes, ends};
use super::setting::{Setting, Syntax};
use super::{Edge, Value, read_u64};
use crate::base::{Decimal, Error, Place, Result, bad_input, quoted};
use crate::model::{Board, Cell, Symmetry};

/// The first cell of a route, or the roots of trees.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Starts(pub Vec<Cell>);

impl Starts {
    pub fn first(&self) -> Option<Cell> {
        self.0.first().copied()
    }
}

impl From<Option<Cell>> for Starts {
    fn from(start: Option<Cell>) -> Self {
        Self(start.into_iter().collect())
    }
}

impl Setting for Starts {
    fn syntax(&self) -> Option<Syntax> {
        self.0.syntax()
    }

    fn is_given(&self) -> bool {
        self.0.is_given()
    }

    fn add(&mut self, text: &str, board: &Board) -> Result<()> {
        self.0.add(text, board)
    }

    fn texts(&self) -> Vec<String> {
        self.0.texts()
    }

    /// One stands by itself.
    fn to_json(&self) -> Json {
        if self.0.len() > 1 { self.0.to_json() } else { self.first().to_json() }
    }

    fn read_json(&mut self, json: &Json, board: &Board) -> Option<()> {
        if json.is_array() {
            return self.0.read_json(json, board);
        }
        let mut start: Option<Cell> = None;
        start.read_json(json, board).map(|()| *self = start.into())
    }

    fn cells_mut(&mut self) -> Vec<&mut Cell> {
        self.0.iter_mut().collect()
    }

    fn image(&self, symmetry: Symmetry) -> Self {
        Self(self.0.image(symmetry))
    }
}

/// An edge, from its first cell to its second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OneWay(pub Edge);

impl Value for OneWay {
    const NAME: &str = Edge::NAME;

    fn read(text: &str, board: &Board) -> Result<Self> {
        Edge::read(text, board).map(Self)
    }

    fn image(&self, symmetry: Symmetry) -> Self {
        Self(Edge(self.0.0.map(|end| end.image(symmetry))))
    }

    fn cells_mut(&mut self) -> &mut [Cell] {
        self.0.cells_mut()
    }
}

impl fmt::Display for OneWay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A range of weights, which may be below 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Costs(pub Sizes);

impl FromStr for Costs {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let end = |text: &str| text.parse().ok().filter(|_| text.trim_matches('.') == text);
        ends(text, end, "numbers: 4..9, -2.5.., ..100 or 7").map(|ends| Self(Sizes(ends)))
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How many pieces a cut has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parts {
    pub least: u64,
    pub most: Option<u64>,
}

impl Parts {
    pub fn exactly(self) -> Option<u64> {
        self.most.filter(|&most| most == self.least)
    }
}

impl FromStr for Parts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if !text.contains("..") && !text.contains('-') {
            return read_u64(text).map(|least| Self { least, most: Some(least) });
        }
        let end = |text: &str| read_u64(text).ok().filter(|_| !text.contains('-'));
        let [least, most] = ends(text, end, "whole numbers: 2..4, 2.., ..4 or 3")?;
        Ok(Self { least: least.unwrap_or(1), most })
    }
}

impl fmt::Display for Parts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.exactly(), self.most) {
            (Some(parts), _) => write!(f, "{parts}"),
            (_, Some(most)) => write!(f, "{}..{most}", self.least),
            _ => write!(f, "{}..", self.least),
        }
    }
}

/// In per cent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance(pub Decimal);

impl Tolerance {
    pub fn check(self) -> Result<()> {
        match self.0.is_negative() {
            true => Err(bad_input!("a tolerance is 0 or more").at(Place::flag("tolerance", self))),
            false => Ok(()),
        }
    }
}

impl FromStr for Tolerance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let fault =
            |what: &str| bad_input!("{} {what}", "write it like 1%, or like 0.01", quoted(text));
        let number = text.trim().strip_suffix('%');
        let value: Decimal =
            number.unwrap_or(text).trim().parse().map_err(|_| fault("is no share"))?;
        match (number, value.scaled(value.places().max(2))) {
            (Some(_), _) => Ok(Self(value)),
            (None, Some(units)) if value < Decimal::from(1) => {
                Ok(Self(Decimal::new(units, value.places().saturating_sub(2))))
            }
            _ => Err(fault("could be a share or a percentage")),
        }
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}
