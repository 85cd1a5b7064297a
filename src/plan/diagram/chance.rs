//! Chances on a sweep's diagram: each branch has a factor for each part that it says yes or no to.

use std::collections::BTreeMap;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use hashbrown::HashMap;

use super::{Diagram, END, Label, NODES_PER_TASK, total_nodes};
use crate::base::{Real, Result};
use crate::problem::{Elements, OddsByPart, Part};
use crate::run::Context;

/// The parts of a layer that are present by chance.
fn random(diagram: &dyn Diagram, layer: usize, odds: &OddsByPart) -> Vec<Part> {
    let decided = diagram.decided(layer).expect("it is a sweep's");
    decided.into_iter().filter(|part| odds.contains_key(part)).collect()
}

/// The chance of a branch, as a fraction.
fn factor(diagram: &dyn Diagram, layer: usize, label: Label, odds: &OddsByPart) -> [UBig; 2] {
    let mut held = Vec::new();
    diagram.parts(layer, label, &mut |part| held.push(Elements::Cells.among(part).unwrap_or(part)));
    random(diagram, layer, odds).iter().fold([UBig::ONE, UBig::ONE], |[above, below], part| {
        [above * &odds[part].0[usize::from(held.contains(part))], below * odds[part].total()]
    })
}

/// The chance of a solution, as a fraction.
pub fn exact_chance(
    diagram: &dyn Diagram,
    odds: &OddsByPart,
    context: &Context,
) -> Result<[UBig; 2]> {
    let (mut below, mut branches, mut undecided) = (Vec::<UBig>::new(), Vec::new(), odds.clone());
    let (mut denominator, mut done, total) = (UBig::ONE, 0, total_nodes(diagram));
    for layer in (0..diagram.layers()).rev() {
        for part in random(diagram, layer, odds) {
            denominator *= undecided.remove(&part).expect("a part is decided once").total();
        }
        let (nodes, mut factors) = (diagram.nodes(layer), HashMap::new());
        let each = size_of::<UBig>() + denominator.bit_len() / 8;
        context.budget.admit(diagram.bytes() + (nodes + below.len()) * each)?;
        let mut sums = vec![UBig::ZERO; nodes];
        for (node, sum) in sums.iter_mut().enumerate() {
            if node % NODES_PER_TASK == 0 {
                context.advance((done + node) as f64 / total)?;
            }
            diagram.branches(layer, node, &mut branches);
            for branch in &branches {
                let [own, _] = factors
                    .entry(branch.label)
                    .or_insert_with(|| factor(diagram, layer, branch.label, odds));
                *sum += &*own * below.get(branch.to).unwrap_or(&UBig::ONE);
            }
        }
        (below, done) = (sums, done + nodes);
    }
    // No solution holds what the sweep has left out.
    let absent =
        undecided.values().fold([below.swap_remove(0), denominator], |[above, below], odds| {
            [above * &odds.0[0], below * odds.total()]
        });
    Ok(absent)
}

/// The chance of a solution, and that of a solution with each part, but for one factor that they share.
pub fn chances_of_parts(
    diagram: &dyn Diagram,
    odds: &OddsByPart,
    context: &Context,
) -> Result<(Real, BTreeMap<Part, Real>)> {
    let (layers, total) = (diagram.layers(), total_nodes(diagram));
    let widest = (0..layers).map(|layer| diagram.nodes(layer)).max().unwrap_or(0);
    context.budget.admit(diagram.bytes() + (total as usize + 2 * widest) * size_of::<Real>())?;
    let (mut onwards, mut factors) = (vec![Vec::new(); layers + 1], vec![HashMap::new(); layers]);
    let (mut branches, mut done) = (Vec::new(), 0_usize);
    let mut report = || {
        done += 1;
        if done.is_multiple_of(NODES_PER_TASK) {
            context.advance(done as f64 / total / 2.0)
        } else {
            Ok(())
        }
    };
    for layer in (0..layers).rev() {
        let mut sums = vec![Real::ZERO; diagram.nodes(layer)];
        for (node, sum) in sums.iter_mut().enumerate() {
            report()?;
            diagram.branches(layer, node, &mut branches);
            for branch in &branches {
                let own = *factors[layer].entry(branch.label).or_insert_with(|| {
                    let [above, below] = factor(diagram, layer, branch.label, odds);
                    Real::of(&above, &below)
                });
                *sum += own * *onwards[layer + 1].get(branch.to).unwrap_or(&Real::ONE);
            }
        }
        onwards[layer] = sums;
    }
    let (mut chances, mut reaching) = (BTreeMap::new(), vec![Real::ONE]);
    for layer in 0..layers {
        let (mut next, mut through) =
            (vec![Real::ZERO; onwards[layer + 1].len()], HashMap::<Label, Real>::new());
        for (node, &so_far) in reaching.iter().enumerate() {
            report()?;
            diagram.branches(layer, node, &mut branches);
            for branch in &branches {
                let so_far = so_far * factors[layer][&branch.label];
                *through.entry(branch.label).or_default() +=
                    so_far * *onwards[layer + 1].get(branch.to).unwrap_or(&Real::ONE);
                if branch.to != END {
                    next[branch.to] += so_far;
                }
            }
        }
        for (label, chance) in through {
            diagram.parts(layer, label, &mut |part| *chances.entry(part).or_default() += chance);
        }
        reaching = next;
    }
    Ok((onwards[0][0], chances))
}
