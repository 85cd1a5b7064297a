//! The values of the flags for one-way edges, costs and districts.

use std::fmt;
use std::str::FromStr;

use super::ranges::{Sizes, ends};
use super::{Edge, Value, read_u64};
use crate::base::{Decimal, Error, Place, Result, bad_input, quoted};
use crate::model::{Board, Cell, Symmetry};

/// An edge, from its first cell to its second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OneWay(pub Edge);

impl Value for OneWay {
    const NAME: &str = Edge::NAME;

    fn read(text: &str, board: &Board) -> Result<Self> {
        Edge::read(text, board).map(Self)
    }

    fn image(&self, symmetry: &Symmetry) -> Self {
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
