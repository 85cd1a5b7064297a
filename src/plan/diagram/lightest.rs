//! The solutions of least weight: a min-plus pass from the end, which also counts the ties.
//!
//! Weights and counts are held for two layers. Of the others, only each node's best branch is.

use dashu_int::UBig;
use gridcount_kernel::pages;
use hashbrown::HashMap;

use super::{Diagram, END, Label, Last, NODES_PER_TASK, total_nodes};
use crate::base::Result;
use crate::engine::{Counts, from_limbs};
use crate::problem::Form;
use crate::run::Context;

/// The weight of a node that leads to no solution.
const DEAD: i128 = i128::MAX;

/// The least weight, how many solutions have it, and one of them. Sums cannot overflow, as a part
/// weighs less than 2^100 and a solution has fewer than 2^25 parts.
pub fn lightest(
    diagram: &dyn Diagram,
    weight_of: impl Fn(usize, Label) -> i128,
    context: &Context,
) -> Result<Option<(i128, UBig, Form)>> {
    let total = total_nodes(diagram);
    let kept_bytes =
        diagram.bytes().saturating_add((total as usize).saturating_mul(size_of::<u32>()));
    let mut best_branches: Vec<Box<[u32]>> = Vec::new();
    let (mut weights_below, mut ties_below) = (Vec::new(), Counts::zeros(0, 1));
    let (mut done, mut branches) = (0, Vec::new());
    for layer in (0..diagram.layers()).rev() {
        let nodes = diagram.nodes(layer);
        let node_bytes = size_of::<i128>() + (ties_below.limbs + 1) * size_of::<u64>();
        let working = nodes.saturating_add(weights_below.len()).saturating_mul(node_bytes);
        context.budget.admit(kept_bytes.saturating_add(working))?;
        let (mut weights, mut ties) = (vec![DEAD; nodes], Counts::zeros(nodes, ties_below.limbs));
        let mut best = pages::zeroed(nodes)?;
        let mut added: HashMap<Label, i128> = HashMap::new();
        for node in 0..nodes {
            if node % NODES_PER_TASK == 0 {
                context.advance((done + node) as f64 / total)?;
            }
            diagram.branches(layer, node, &mut branches);
            for (at, branch) in (0..).zip(&branches) {
                let (rest, ways) = match branch.to {
                    END => (0, &[1][..]),
                    to if weights_below[to] == DEAD => continue,
                    to => (weights_below[to], ties_below.get(to)),
                };
                let own =
                    added.entry(branch.label).or_insert_with(|| weight_of(layer, branch.label));
                if rest + *own < weights[node] {
                    (weights[node], best[node]) = (rest + *own, at);
                    ties.get_mut(node).fill(0);
                }
                if rest + *own == weights[node] {
                    ties.add(node, ways);
                }
            }
        }
        best_branches.push(best);
        (weights_below, ties_below, done) = (weights, ties, done + nodes);
    }
    if weights_below[0] == DEAD {
        return Ok(None);
    }
    let mut node = 0;
    let choices = best_branches.iter().rev().enumerate().map_while(|(layer, best)| {
        let best = *best.get(node)?;
        diagram.branches(layer, node, &mut branches);
        node = branches[best as usize].to;
        Some(branches[best as usize].label.choice)
    });
    let form = diagram.form(&choices.collect::<Vec<_>>(), &mut Last::default());
    Ok(Some((weights_below[0], from_limbs(ties_below.get(0)), form)))
}
