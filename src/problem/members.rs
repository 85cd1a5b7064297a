//! Solutions as sets: of which elements, in which order, and the diagram of some of them.

use std::sync::Arc;

use hashbrown::HashMap;

use super::{Form, Order, Part, Problem};
use crate::base::{Place, Result, bad_input, digest, digest_of};
use crate::model::{Cell, Grid, Need, Room, Zdd};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Elements {
    Cells,
    Edges,
    Arcs,
}

impl Elements {
    pub fn name(self) -> &'static str {
        ["cells", "edges", "arcs"][self as usize]
    }

    /// What a solution's part is as one of these, if it is one.
    pub fn among(self, part: Part) -> Option<Part> {
        match (self, part) {
            (Self::Cells, Part::Cell(cell) | Part::Value(cell, 1)) => Some(Part::Cell(cell)),
            (Self::Edges | Self::Arcs, Part::Edge(_)) => Some(part),
            _ => None,
        }
    }
}

/// All the elements of a board, numbered as a sweep meets them. Saved sets rely on that numbering.
#[derive(Debug)]
pub struct Universe {
    pub kind: Elements,
    pub order: Order,
    pub parts: Vec<Part>,
    pub variables: HashMap<Part, u32>,
}

impl Universe {
    /// Of two opposite arcs, the one from the cell that the sweep has first comes first.
    pub fn new(grid: &Grid, kind: Elements, order: Order) -> Self {
        let edges =
            order.edges.iter().map(|&[a, b]| if order.is_by_later { [b, a] } else { [a, b] });
        let parts: Vec<Part> = match kind {
            Elements::Cells => order.cells.iter().copied().map(Part::Cell).collect(),
            Elements::Edges => edges.map(|[a, b]| Part::edge(a, b)).collect(),
            Elements::Arcs => {
                let arcs = edges.flat_map(|[a, b]| [[a, b], [b, a]]);
                arcs.filter(|&[a, b]| grid.arc(a, b) != Need::Never).map(Part::Edge).collect()
            }
        };
        Self { kind, order, variables: parts.iter().copied().zip(0..).collect(), parts }
    }

    /// Members as ascending lists of variables. See [`Set::with_members`](crate::Set::with_members).
    pub fn listed(&self, grid: &Grid, members: &[Vec<[Cell; 2]>]) -> Result<Vec<Vec<u32>>> {
        let locate = |cell: Cell| grid.locate_open(cell, Place::Other(grid.written(cell)));
        let variable = |&[a, b]: &[Cell; 2]| {
            let ends = [locate(a)?, locate(b)?];
            let is_cell = ends[0] == ends[1];
            let part = if is_cell { Part::Cell(ends[0]) } else { Part::Edge(grid.step(ends)) };
            self.variable(part).ok_or_else(|| match is_cell {
                true => bad_input!(
                    "{} is a cell, and this is a set of {}",
                    grid.name(ends[0]),
                    self.kind.name()
                ),
                false => bad_input!(
                    "{} is not among the board's {}",
                    grid.edge_name(ends),
                    self.kind.name()
                ),
            })
        };
        let mut lists = Vec::new();
        for member in members {
            if let [[a, b]] = member[..]
                && self.kind != Elements::Cells
                && locate(a)? == locate(b)?
            {
                let cell = locate(a)?;
                let at_it = (0..)
                    .zip(&self.parts)
                    .filter(|own| matches!(own.1, Part::Edge(ends) if ends.contains(&cell)));
                lists.extend(at_it.map(|(variable, _)| vec![variable]));
                continue;
            }
            let mut list = member.iter().map(variable).collect::<Result<Vec<_>>>()?;
            list.sort_unstable();
            list.dedup();
            lists.push(list);
        }
        Ok(lists)
    }

    pub fn variable(&self, part: Part) -> Option<u32> {
        self.variables.get(&self.kind.among(part)?).copied()
    }
}

#[derive(Clone, Debug)]
pub struct Members {
    pub universe: Arc<Universe>,
    pub zdd: Arc<Zdd>,
}

impl Members {
    /// The same sets, with their elements numbered as in another universe of the same board.
    pub fn in_order_of(self, universe: &Arc<Universe>, room: Room) -> Result<Self> {
        if self.universe.parts == universe.parts {
            return Ok(Self { universe: universe.clone(), ..self });
        }
        let old = Vec::from_iter(universe.parts.iter().map(|part| self.universe.variables[part]));
        Ok(Self { universe: universe.clone(), zdd: self.zdd.reordered(&old, room)?.into() })
    }

    /// Each node but the terminals: its variable and its two children, in 32 bits each, the lowest byte first.
    pub fn node_bytes(&self) -> impl Iterator<Item = u8> {
        let numbers = self.zdd.nodes[2..]
            .iter()
            .flat_map(|own| [own.variable, own.children[0], own.children[1]]);
        numbers.flat_map(u32::to_le_bytes)
    }

    /// What a checkpoint calls it.
    pub fn digest(&self) -> String {
        let (Order { cells, is_by_later, .. }, root) = (&self.universe.order, self.zdd.root);
        digest_of(&(cells, is_by_later, root, digest(&Vec::from_iter(self.node_bytes()))))
    }
}

/// A set that a solution must be in, or must not.
#[derive(Clone, Debug)]
pub struct Filter {
    pub members: Members,
    pub is_within: bool,
}

impl Filter {
    pub fn allows(&self, problem: &Problem, form: &Form) -> bool {
        let Members { universe, zdd } = &self.members;
        let parts = form.parts(problem).into_iter();
        let mut variables = Vec::from_iter(parts.filter_map(|part| universe.variable(part)));
        variables.sort_unstable();
        zdd.contains(&variables) == self.is_within
    }
}
