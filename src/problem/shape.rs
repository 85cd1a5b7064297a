//! What a solution consists of. That settles how it is written, listed and drawn, and which engines
//! besides the frontier may serve it. Which such things are solutions is for its family to say.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Clues, Districts, Linking, Tiling};
use crate::model::{Grid, Measure, Passing, Rule};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// An undirected path of at least one step, with none, one or both of its ends fixed.
    Path {
        ends: Vec<usize>,
    },
    Cycle,
    /// Into two pieces of any sizes.
    Cut,
    /// Any other cut.
    Districts(Arc<Districts>),
    /// A set of cells, with the edges between them.
    Cells,
    /// A set of edges. If it `spans`, it holds every open cell, even one that has no edge.
    Edges {
        spans: bool,
    },
    /// A set of cells, without edges.
    Set,
    /// One of these numbers in each open cell.
    Values(RangeInclusive<i32>),
    Tiles(Arc<Tiling>),
    /// Paths from clue to clue.
    Linked(Arc<Clues>),
    Lock {
        first: Option<usize>,
        last: Option<usize>,
        passing: Passing,
    },
    /// Goishi Hiroi.
    Stones {
        allows_reversal: bool,
    },
}

impl Shape {
    pub fn ends(&self) -> &[usize] {
        match self {
            Shape::Path { ends } => ends,
            _ => &[],
        }
    }

    pub fn ends_mut(&mut self) -> &mut [usize] {
        match self {
            Shape::Path { ends } => ends,
            _ => &mut [],
        }
    }

    /// What front ends call the way in which a solution is written.
    pub fn name(&self) -> &'static str {
        match self {
            Shape::Cycle => "cycle",
            Shape::Cells => "cells",
            Shape::Set => "set",
            Shape::Values(_) => "values",
            Shape::Tiles(_) => "tiles",
            Shape::Cut | Shape::Districts(_) => "cut",
            Shape::Edges { .. } => "edges",
            Shape::Linked(_) if self.is_edge_set() => "edges",
            Shape::Path { .. } | Shape::Linked(_) | Shape::Lock { .. } | Shape::Stones { .. } => {
                "path"
            }
        }
    }

    pub fn is_route(&self) -> bool {
        matches!(self, Shape::Path { .. } | Shape::Cycle)
    }

    /// Whether it is an order of cells that need not be neighbours. Its reverse is another.
    pub fn is_sequence(&self) -> bool {
        matches!(self, Shape::Lock { .. } | Shape::Stones { .. })
    }

    /// Whether it holds every open cell, whatever its edges.
    pub fn spans(&self) -> bool {
        self.is_cut() || *self == Shape::Edges { spans: true }
    }

    pub fn is_cut(&self) -> bool {
        matches!(self, Shape::Cut | Shape::Districts(_))
    }

    /// The pieces of a cut, if all have equally many.
    pub fn parts(&self) -> Option<usize> {
        match self {
            Shape::Cut => Some(2),
            Shape::Districts(districts) => {
                Some(districts.parts).filter(|&own| own == districts.most_parts)
            }
            _ => None,
        }
    }

    /// Whether a solution is written as its edges, and not as cells.
    pub fn is_edge_set(&self) -> bool {
        match self {
            Shape::Edges { .. } => true,
            Shape::Linked(clues) => clues.linking == Linking::Pairs,
            _ => false,
        }
    }

    /// Whether it is cells that a solution chooses, so that a sweep takes each with its edges to
    /// earlier ones.
    pub fn chooses_cells(&self) -> bool {
        self.is_cut() || *self == Shape::Cells || self.is_chosen_by_rules()
    }

    /// Whether a sweep makes one choice at each cell, and keeps only the states of automata.
    pub fn is_chosen_by_rules(&self) -> bool {
        matches!(self, Shape::Set | Shape::Values(_) | Shape::Tiles(_))
    }

    /// Whether a solution is written as the cells that it holds, in no order.
    pub fn is_cell_set(&self) -> bool {
        matches!(self, Shape::Cells | Shape::Set)
    }

    pub fn has_edges(&self) -> bool {
        !matches!(self, Shape::Set | Shape::Values(_))
    }

    pub fn values(&self) -> Option<&RangeInclusive<i32>> {
        if let Shape::Values(values) = self { Some(values) } else { None }
    }

    pub fn tiling(&self) -> Option<&Tiling> {
        if let Shape::Tiles(tiling) = self { Some(tiling) } else { None }
    }

    /// The fewest cells of a route that has an edge.
    pub fn fewest_cells(&self, grid: &Grid) -> usize {
        if *self == Shape::Cycle && !grid.has_two_cycles() {
            3 + usize::from(grid.has_two_colours())
        } else {
            2
        }
    }

    /// By how much the cells of a route or a sequence outnumber its steps. For others, 0.
    pub fn cells_over_steps(&self) -> usize {
        usize::from(matches!(self, Shape::Path { .. }) || self.is_sequence())
    }
}

/// What is asked of the size of a solution whose cells do not tell its steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Measures {
    /// Only the lack of an upper bound is `usize::MAX`.
    pub cells: RangeInclusive<usize>,
    pub steps: RangeInclusive<usize>,
    pub by: Option<Measure>,
}

impl Measures {
    pub const ANY_SIZE: RangeInclusive<usize> = 0..=usize::MAX;

    pub fn tells_cells(&self) -> bool {
        self.cells != Self::ANY_SIZE || self.by == Some(Measure::Cells)
    }

    /// Its bounds.
    pub fn as_rules(&self) -> Vec<Rule> {
        let bound = |(measure, range): (Measure, &RangeInclusive<usize>)| {
            let most = (*range.end() < usize::MAX).then(|| format!(" <= {}", range.end()));
            Rule::own(&format!(
                "{} <= {}{}",
                range.start(),
                measure.total(),
                most.unwrap_or_default()
            ))
        };
        let asked = [(Measure::Cells, &self.cells), (Measure::Steps, &self.steps)];
        asked.into_iter().filter(|own| *own.1 != Self::ANY_SIZE).map(bound).collect()
    }

    /// The greatest number that a bound names.
    pub fn greatest_bound(&self) -> usize {
        let ends = [&self.cells, &self.steps].map(|range| [*range.start(), *range.end()]);
        ends.into_iter().flatten().filter(|&end| end < usize::MAX).fold(0, usize::max)
    }
}
