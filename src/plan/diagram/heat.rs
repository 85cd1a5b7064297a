//! How many solutions hold each part: the ways to reach a branch, times the ways on from it.

use std::collections::BTreeMap;

use dashu_int::UBig;
use hashbrown::HashMap;

use super::{Counted, END, Label, NODES_PER_TASK, total_nodes};
use crate::base::Result;
use crate::engine::{Counts, add_product, from_limbs, is_zero};
use crate::problem::Part;
use crate::run::Context;

/// Parts that no solution holds are left out.
pub fn uses(counted: &Counted, context: &Context) -> Result<BTreeMap<Part, UBig>> {
    let diagram = &*counted.diagram;
    // Only branches that lead to a solution are followed, so no number here passes the total.
    let most_limbs = counted.total_limbs().len();
    let (mut uses, mut reaching, mut branches) = (BTreeMap::new(), Counts::one(), Vec::new());
    let (mut done, total) = (0, total_nodes(diagram));
    for layer in 0..diagram.layers() {
        let below = if layer + 1 < diagram.layers() { diagram.nodes(layer + 1) } else { 0 };
        let next_bytes = below * (reaching.limbs + 1) * size_of::<u64>();
        context.budget.admit(counted.bytes + reaching.bytes() + next_bytes)?;
        let mut next = Counts::zeros(below, reaching.limbs);
        let mut through: HashMap<Label, Vec<u64>> = HashMap::new();
        for node in 0..diagram.nodes(layer) {
            if node % NODES_PER_TASK == 0 {
                context.advance((done + node) as f64 / total)?;
            }
            let ways = reaching.get(node);
            if is_zero(ways) {
                continue;
            }
            diagram.branches(layer, node, &mut branches);
            for branch in branches.iter().filter(|branch| !is_zero(counted.below(layer, branch))) {
                let sum = through.entry(branch.label).or_insert_with(|| vec![0; most_limbs]);
                add_product(sum, ways, counted.below(layer, branch));
                if branch.to != END {
                    next.add(branch.to, ways);
                }
            }
        }
        for (label, sum) in through {
            let sum = from_limbs(&sum);
            diagram.parts(layer, label, &mut |part| *uses.entry(part).or_default() += &sum);
        }
        (reaching, done) = (next, done + diagram.nodes(layer));
    }
    Ok(uses)
}
