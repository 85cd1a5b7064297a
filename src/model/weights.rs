//! What cells and edges weigh.

use super::Cell;
use crate::base::{Decimal, Error, Place};

/// Exact weights of cells and edges, for [`best`](crate::best) and for the sizes of districts.
///
/// On a graph, every vertex needs one if any has, and so does every edge, unless the question has a
/// [`default_weight`](crate::Question::default_weight). On a grid, what is not given weighs 0.
#[derive(Clone, Debug, Default)]
pub struct Weights {
    /// Each row, with `None` where it has a mark for a blocked cell.
    pub(crate) matrix: Vec<Vec<Located<Option<Decimal>>>>,
    pub(crate) named: Vec<Located<(Cell, Option<Cell>, Decimal)>>,
    pub(crate) notes: Vec<String>,
    pub(crate) source: WeightSource,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum WeightSource {
    #[default]
    Given,
    Attribute(String),
    Steps,
}

#[derive(Clone, Debug)]
pub struct Located<T> {
    pub value: T,
    /// Its line and column in a file, or zeros.
    pub place: (usize, usize),
}

impl<T> Located<T> {
    pub(crate) fn blame(&self, error: Error) -> Error {
        let (line, column) = self.place;
        if line == 0 { error } else { error.at(Place::Line(line, Some(column))) }.at_flag("weights")
    }
}

impl Weights {
    /// `--weights NAME`: a column or an attribute of the graph's own file. See
    /// [`Board::attributes`](crate::Board::attributes).
    pub fn attribute(name: impl Into<String>) -> Self {
        Self { source: WeightSource::Attribute(name.into()), ..Self::default() }
    }

    /// `--weights steps`: each step weighs 1, even where the graph's file has weights.
    pub fn steps() -> Self {
        Self { source: WeightSource::Steps, ..Self::default() }
    }

    /// What a word after `--weights` stands for, unless it is the name of a file.
    #[doc(hidden)]
    pub fn named<'a>(word: &str, mut attributes: impl Iterator<Item = &'a str>) -> Option<Self> {
        if word == "steps" {
            return Some(Self::steps());
        }
        attributes.any(|own| own.eq_ignore_ascii_case(word)).then(|| Self::attribute(word))
    }

    /// Gives a cell its weight, in place of any attribute or steps.
    #[must_use]
    pub fn cell(self, cell: Cell, weight: impl Into<Decimal>) -> Self {
        self.with((cell, None, weight.into()))
    }

    /// The same for an edge, or a stroke of a lock pattern, in both directions.
    #[must_use]
    pub fn edge(self, a: Cell, b: Cell, weight: impl Into<Decimal>) -> Self {
        self.with((a, Some(b), weight.into()))
    }

    fn with(mut self, value: (Cell, Option<Cell>, Decimal)) -> Self {
        self.named.push(Located { value, place: (0, 0) });
        Self { source: WeightSource::Given, ..self }
    }
}

/// The chance that each edge is present, or for a family of cells each cell. Each is within 0..1.
#[derive(Clone, Debug)]
pub struct Chances {
    pub(crate) given: Option<Weights>,
    pub(crate) default: Option<Decimal>,
}

impl Chances {
    /// One chance for all.
    pub fn all(chance: Decimal) -> Self {
        Self { given: None, default: Some(chance) }
    }

    /// One for each, in any form that weights have.
    pub fn each(chances: Weights) -> Self {
        Self { given: Some(chances), default: None }
    }

    /// `--default-p`: the chance of those that have none.
    #[must_use]
    pub fn or(self, chance: Decimal) -> Self {
        Self { default: self.default.or(Some(chance)), ..self }
    }
}
