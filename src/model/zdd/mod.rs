//! A set of sets of variables, as a reduced zero-suppressed decision diagram that never changes.
//!
//! Invariant: a node's children stand before it and have greater variables, no yes leads to `NONE`, and no two
//! nodes are alike. Nodes stand in the order in which a search from the root finishes them, so equal sets
//! are equal lists.

mod algebra;
mod boolean;

pub use algebra::{Operation, Room, Table};
use dashu_int::UBig;

use crate::base::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ZddNode {
    pub variable: u32,
    /// Without the variable, and with it.
    pub children: [u32; 2],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zdd {
    pub nodes: Vec<ZddNode>,
    pub root: u32,
}

impl Zdd {
    /// The node of no set, and that of the empty set alone.
    pub const NONE: u32 = 0;
    pub const EMPTY_SET: u32 = 1;
    /// The first two nodes.
    pub const TERMINALS: [ZddNode; 2] = [ZddNode { variable: u32::MAX, children: [0; 2] }; 2];

    /// What a root reaches among some nodes that are reduced.
    pub fn below(root: u32, nodes: &[ZddNode]) -> Self {
        let (mut numbers, mut kept) = (vec![u32::MAX; nodes.len()], Self::TERMINALS.to_vec());
        numbers[..2].copy_from_slice(&[Self::NONE, Self::EMPTY_SET]);
        let mut open = Vec::from_iter((root > 1).then_some(root));
        while let Some(&node) = open.last() {
            let ZddNode { variable, children } = nodes[node as usize];
            match children.into_iter().find(|&child| numbers[child as usize] == u32::MAX) {
                Some(child) => open.push(child),
                None => {
                    numbers[node as usize] = kept.len() as u32;
                    kept.push(ZddNode {
                        variable,
                        children: children.map(|own| numbers[own as usize]),
                    });
                    open.pop();
                }
            }
        }
        kept.shrink_to_fit();
        Self { nodes: kept, root: numbers[root as usize] }
    }

    /// From its sets, each ascending.
    pub fn of_lists(mut lists: Vec<Vec<u32>>, variables: u32) -> Result<Self> {
        // In this order, each union goes down only one list.
        lists.sort_unstable_by(|a, b| b.cmp(a));
        Table::work(variables, Room::default(), |table| {
            Ok(lists.iter().fold(Self::NONE, |all, list| {
                let own = list
                    .iter()
                    .rfold(Self::EMPTY_SET, |yes, &own| table.node(own, Self::NONE, yes));
                table.union(all, own)
            }))
        })
    }

    /// The node that is left once a set says no to every variable before this one.
    #[inline(always)]
    pub fn skip_to(&self, mut node: u32, variable: u32) -> u32 {
        while self.nodes[node as usize].variable < variable {
            node = self.nodes[node as usize].children[0];
        }
        node
    }

    /// The same, once it also has this variable or has not.
    #[inline(always)]
    pub fn after(&self, node: u32, variable: u32, yes: bool) -> u32 {
        let node = self.skip_to(node, variable);
        match self.nodes[node as usize] {
            own if own.variable == variable => own.children[usize::from(yes)],
            _ if yes => Self::NONE,
            _ => node,
        }
    }

    /// The variables are ascending.
    pub fn contains(&self, variables: &[u32]) -> bool {
        let last = variables.iter().fold(self.root, |node, &own| self.after(node, own, true));
        self.skip_to(last, u32::MAX) == Self::EMPTY_SET
    }

    pub fn count(&self) -> UBig {
        let mut counts = Vec::with_capacity(self.nodes.len());
        counts.extend([UBig::ZERO, UBig::ONE]);
        for &ZddNode { children: [no, yes], .. } in &self.nodes[2..] {
            counts.push(&counts[no as usize] + &counts[yes as usize]);
        }
        counts.swap_remove(self.root as usize)
    }

    /// For a forecast.
    pub fn about_how_many(&self) -> f64 {
        let mut counts = vec![0.0, 1.0];
        for &ZddNode { children: [no, yes], .. } in &self.nodes[2..] {
            counts.push(counts[no as usize] + counts[yes as usize]);
        }
        counts[self.root as usize]
    }

    /// For each of so many variables: the nodes that a set may be at, once it has decided that one.
    pub fn widths(&self, variables: usize) -> Vec<f64> {
        let mut first = vec![u32::MAX; self.nodes.len()];
        for node in &self.nodes[2..] {
            for child in node.children {
                first[child as usize] = first[child as usize].min(node.variable);
            }
        }
        let mut changes = vec![0.0; variables];
        for (node, &first) in self.nodes.iter().zip(&first).filter(|own| own.0.variable != u32::MAX)
        {
            if first < node.variable {
                changes[first as usize] += 1.0;
                changes[node.variable as usize] -= 1.0;
            }
        }
        changes
            .into_iter()
            .scan(1.0, |width, change| Some(std::mem::replace(width, *width + change) + change))
            .collect()
    }
}
