//! A rule at a cell as an automaton: it reads its variables in order, with a layer of nodes for each.
//!
//! Invariant: it starts at node 0 and ends at node 0, and no two nodes of a layer have the same future.
//! A term of a total gives out its value in *gains*, each as early as it is certain, so that a node
//! need not remember them.

use hashbrown::HashMap;

use super::diagram::{Diagrams, Id, Leaf, ONE, ZERO};
use super::inputs::Table;
use super::number::Flaw;
use crate::base::over_limit;
use crate::model::rule::Fault;

/// Where a value leads that the rule does not allow.
pub const DEAD: u32 = u32::MAX;
/// Of a term, and of a total.
pub const MAX_TOTAL: u64 = 1 << 60;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Layer {
    pub values: usize,
    /// By node and then by value. Only a term has gains.
    pub next: Vec<u32>,
    pub gains: Vec<u64>,
    /// The most that can be gained from here on.
    pub most: u64,
}

impl Layer {
    pub fn nodes(&self) -> usize {
        self.next.len() / self.values
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Automaton {
    pub layers: Vec<Layer>,
    /// The least value of a term, to which its gains are added.
    pub least: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    Truth,
    /// A term, given out early or only at its end.
    Early,
    Late,
}

impl Automaton {
    /// With the variables that it reads. `None` if it allows nothing.
    pub fn new(
        all: &mut Diagrams,
        root: Id,
        output: Output,
    ) -> Result<Option<(Self, Vec<u32>)>, Fault> {
        let (mut ids, mut layers, mut variables) = (vec![root], Vec::new(), Vec::new());
        while let Some((variable, values)) =
            ids.iter().filter_map(|&id| all.branches(id).map(|own| (own.0, own.1.len()))).min()
            && all.spend(ids.len() * values)
        {
            let (mut numbers, mut below, mut next) = (HashMap::new(), Vec::new(), Vec::new());
            for &id in &ids {
                let children = all.branches(id).filter(|own| own.0 == variable).map(|own| own.1);
                for child in (0..values).map(|value| children.map_or(id, |own| own[value])) {
                    next.push(*numbers.entry(child).or_insert_with(|| {
                        below.push(child);
                        below.len() as u32 - 1
                    }));
                }
            }
            layers.push(Layer { values, next, gains: Vec::new(), most: 0 });
            variables.push(variable);
            ids = below;
        }
        // For each node of the layer below: its new number, and the least and the most that it leads to.
        let mut below =
            ids.iter().map(|&id| end(all.leaf(id), output)).collect::<Result<Vec<_>, _>>()?;
        let least = below.iter().map(|own| own.1).min().unwrap_or(0);
        for (at, layer) in layers.iter_mut().rev().enumerate() {
            below =
                layer.merge(&below, output, (output == Output::Late && at == 0).then_some(least));
        }
        Ok((below[0].0 != DEAD).then(|| (Self { layers, least: below[0].1 }, variables)))
    }

    /// Allows the values of some variables whose entries add up to 1, or with `may_lack` to 0.
    pub fn once(tables: &[Table], may_lack: bool) -> Self {
        let layer = |(at, table): (usize, &Table)| {
            let next = |sum: i64| match sum {
                0 | 1 if at + 1 < tables.len() => sum as u32,
                1 => 0,
                0 if may_lack => 0,
                _ => DEAD,
            };
            let sums =
                (0..=i64::from(at > 0)).flat_map(|node| table.iter().map(move |own| node + own));
            Layer {
                values: table.len(),
                next: sums.map(next).collect(),
                gains: Vec::new(),
                most: 0,
            }
        };
        Self { layers: tables.iter().enumerate().map(layer).collect(), least: 0 }
    }

    /// The most that it can gain.
    pub fn span(&self) -> u64 {
        self.layers.first().map_or(0, |layer| layer.most)
    }

    /// The most nodes in a layer.
    pub fn width(&self) -> usize {
        self.layers.iter().map(Layer::nodes).fold(1, usize::max)
    }

    /// What it allows, as a diagram on these variables.
    pub fn diagram(&self, all: &mut Diagrams, variables: &[u32]) -> Id {
        self.layers.iter().zip(variables).rev().fold(vec![ONE], |below, (layer, &variable)| {
            all.spend(layer.next.len());
            let child = |&next: &u32| below.get(next as usize).copied().unwrap_or(ZERO);
            let node =
                |next: &[u32]| all.node(variable, &next.iter().map(child).collect::<Vec<_>>());
            layer.next.chunks(layer.values).map(node).collect()
        })[0]
    }
}

type Outlook = (u32, i64, i64);

fn end(leaf: Option<&Leaf>, output: Output) -> Result<Outlook, Fault> {
    let number = match leaf {
        Some(&Leaf::Flaw(flaw, at)) => return Err((at, flaw.error())),
        Some(Leaf::Number(number)) => number.fixed().ok_or_else(|| (0, Flaw::Grows.error()))?,
        _ => return Ok((0, 0, 0)),
    };
    if output == Output::Truth {
        return Ok((if number.is_zero() { DEAD } else { 0 }, 0, 0));
    }
    let term = i64::try_from(number).ok().filter(|term| term.unsigned_abs() <= MAX_TOTAL);
    term.map(|term| (0, term, term)).ok_or_else(too_large)
}

pub fn too_large() -> Fault {
    (0, over_limit!("a total is past the limit of 2^60", "scale its terms down"))
}

impl Layer {
    /// Merges the nodes that have the same future. With a `floor`, all above it is gained here.
    fn merge(&mut self, below: &[Outlook], output: Output, floor: Option<i64>) -> Vec<Outlook> {
        let mut numbers: HashMap<Vec<(u32, u64)>, u32> = HashMap::new();
        let old = std::mem::take(&mut self.next);
        let outlook = |children: &[u32]| {
            let children = || children.iter().map(|&child| below[child as usize]);
            if children().all(|child| child.0 == DEAD) {
                return (DEAD, 0, 0);
            }
            let least = floor.or(children().map(|child| child.1).min()).unwrap_or(0);
            let most = children().map(|child| child.2).fold(least, i64::max);
            let row = children().map(|child| (child.0, child.1.abs_diff(least))).collect();
            self.most = self.most.max(most.abs_diff(least));
            let new = numbers.len() as u32;
            let number = *numbers.entry(row).or_insert_with_key(|row| {
                self.next.extend(row.iter().map(|own| own.0));
                self.gains.extend(row.iter().filter(|_| output != Output::Truth).map(|own| own.1));
                new
            });
            (number, least, most)
        };
        old.chunks(self.values).map(outlook).collect()
    }
}
