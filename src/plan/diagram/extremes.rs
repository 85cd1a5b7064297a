//! The least and the greatest weight that is still to come at each node, and the solutions by weight.

use dashu_int::UBig;
use gridcount_kernel::pages;
use hashbrown::HashMap;

use super::{Branch, Diagram, END, Label, NODES_PER_TASK, total_nodes};
use crate::base::Result;
use crate::run::Context;

/// The weight to come at a node that leads to no solution.
const DEAD: i128 = i128::MAX;
/// A node, a weight and a count, in a table that has just doubled.
const BYTES_PER_SUM: usize = 150;

/// Sums cannot overflow, as a part weighs less than 2^100 and a solution has fewer than 2^25 parts.
pub struct Extremes {
    /// By layer.
    weights: Vec<HashMap<Label, i128>>,
    least: Vec<Box<[i128]>>,
    /// Only if they were asked for.
    most: Vec<Box<[i128]>>,
    /// With those of the diagram.
    pub bytes: usize,
}

impl Extremes {
    pub fn new(
        diagram: &dyn Diagram,
        weight_of: &dyn Fn(usize, Label) -> i128,
        with_most: bool,
        context: &Context,
    ) -> Result<Self> {
        let (total, layers) = (total_nodes(diagram), diagram.layers());
        let bytes = (total as usize)
            .saturating_mul(size_of::<i128>() << u8::from(with_most))
            .saturating_add(diagram.bytes());
        context.budget.admit(bytes)?;
        let tables = || vec![Box::default(); layers + 1];
        let mut own =
            Self { weights: vec![HashMap::new(); layers], least: tables(), most: tables(), bytes };
        let (mut done, mut branches) = (0, Vec::new());
        for layer in (0..layers).rev() {
            let nodes = diagram.nodes(layer);
            let (mut least, mut most) =
                (pages::zeroed(nodes)?, pages::zeroed(nodes * usize::from(with_most))?);
            for node in 0..nodes {
                if node % NODES_PER_TASK == 0 {
                    context.advance((done + node) as f64 / total)?;
                }
                diagram.branches(layer, node, &mut branches);
                let mut range = [DEAD, -DEAD];
                for branch in &branches {
                    let Some(rest) = own.least(layer + 1, branch.to) else { continue };
                    let weight = *own.weights[layer]
                        .entry(branch.label)
                        .or_insert_with(|| weight_of(layer, branch.label));
                    range[0] = range[0].min(rest + weight);
                    if with_most {
                        range[1] = range[1].max(own.most(layer + 1, branch.to) + weight);
                    }
                }
                least[node] = range[0];
                most.get_mut(node).into_iter().for_each(|most| *most = range[1]);
            }
            (own.least[layer], own.most[layer], done) = (least, most, done + nodes);
        }
        Ok(own)
    }

    /// `None` if the node leads to no solution.
    #[inline(always)]
    pub fn least(&self, layer: usize, node: usize) -> Option<i128> {
        Some(if node == END { 0 } else { self.least[layer][node] }).filter(|&own| own != DEAD)
    }

    #[inline(always)]
    pub fn most(&self, layer: usize, node: usize) -> i128 {
        if node == END { 0 } else { self.most[layer][node] }
    }

    /// What a branch weighs, and the least that comes after it, if it leads to a solution.
    #[inline(always)]
    pub fn through(&self, layer: usize, branch: &Branch) -> Option<[i128; 2]> {
        self.least(layer + 1, branch.to).map(|rest| [self.weights[layer][&branch.label], rest])
    }
}

/// Each weight that a solution has, ascending, with the number that have it.
pub fn by_weight(
    diagram: &dyn Diagram,
    extremes: &Extremes,
    context: &Context,
) -> Result<Vec<(i128, UBig)>> {
    let (mut reached, mut branches) = (vec![((0, 0), UBig::ONE)], Vec::new());
    let mut whole: HashMap<i128, UBig> = HashMap::new();
    for layer in 0..diagram.layers() {
        let mut next: HashMap<(usize, i128), UBig> = HashMap::new();
        for (at, ((node, weight), ways)) in reached.iter().enumerate() {
            if at % NODES_PER_TASK == 0 {
                context.budget.admit(
                    extremes.bytes + (reached.len() / 2 + next.len() + whole.len()) * BYTES_PER_SUM,
                )?;
                context.advance(layer as f64 / diagram.layers() as f64)?;
            }
            diagram.branches(layer, *node, &mut branches);
            for branch in &branches {
                match extremes.through(layer, branch) {
                    Some([more, _]) if branch.to == END => {
                        *whole.entry(weight + more).or_default() += ways
                    }
                    Some([more, _]) => *next.entry((branch.to, weight + more)).or_default() += ways,
                    None => {}
                }
            }
        }
        reached = next.into_iter().collect();
    }
    let mut whole = Vec::from_iter(whole);
    whole.sort_unstable_by_key(|own| own.0);
    Ok(whole)
}
