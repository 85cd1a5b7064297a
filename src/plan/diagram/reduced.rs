//! A sweep's diagram as a reduced ZDD.

use hashbrown::HashMap;

use super::{Diagram, END, Label, NODES_PER_TASK, total_nodes};
use crate::base::{Result, over_limit};
use crate::model::{Zdd, ZddNode};
use crate::problem::Universe;
use crate::run::Context;

/// `None` unless the diagram decides the elements in the order of the universe. No two of its solutions
/// may be the same set.
pub fn reduced(
    diagram: &dyn Diagram,
    universe: &Universe,
    context: &Context,
) -> Result<Option<Zdd>> {
    let variables = |layer| {
        Some(Vec::from_iter(
            diagram.decided(layer)?.into_iter().filter_map(|own| universe.variable(own)),
        ))
    };
    let layers: Option<Vec<Vec<u32>>> = (0..diagram.layers()).map(variables).collect();
    let Some(layers) = layers.filter(|layers| layers.iter().flatten().is_sorted()) else {
        return Ok(None);
    };
    let (mut nodes, mut below, mut branches) = (Zdd::TERMINALS.to_vec(), Vec::new(), Vec::new());
    let (mut done, total) = (0, total_nodes(diagram));
    for (layer, variables) in layers.iter().enumerate().rev() {
        // All nodes of a variable are made in one layer, so each has a small table.
        let mut unique: Vec<HashMap<[u32; 2], u32>> = vec![HashMap::new(); variables.len()];
        let (mut runs, mut own) =
            (HashMap::<Label, usize>::new(), Vec::with_capacity(diagram.nodes(layer)));
        let mut children = vec![Zdd::NONE; 1 << variables.len()];
        for node in 0..diagram.nodes(layer) {
            if node % NODES_PER_TASK == 0 {
                context.budget.admit(diagram.bytes() + 3 * size_of_val(&nodes[..]))?;
                context.advance((done + node) as f64 / total)?;
                if nodes.len() > i32::MAX as usize {
                    return Err(over_limit!("the set is past the limit of 2^31 nodes"));
                }
            }
            diagram.branches(layer, node, &mut branches);
            children.fill(Zdd::NONE);
            for branch in &branches {
                let run = *runs.entry(branch.label).or_insert_with(|| {
                    let mut run = 0;
                    diagram.parts(layer, branch.label, &mut |part| {
                        let place = universe
                            .variable(part)
                            .and_then(|own| variables.binary_search(&own).ok());
                        run |= place.map_or(0, |place| 1 << place);
                    });
                    run
                });
                // Only one of two branches with the same elements leads on.
                children[run] |= if branch.to == END { Zdd::EMPTY_SET } else { below[branch.to] };
            }
            for (place, (&variable, unique)) in variables.iter().zip(&mut unique).enumerate().rev()
            {
                for run in 0..1 << place {
                    let pair = [children[run], children[run | 1 << place]];
                    if pair[1] != Zdd::NONE {
                        children[run] = *unique.entry(pair).or_insert_with(|| {
                            nodes.push(ZddNode { variable, children: pair });
                            nodes.len() as u32 - 1
                        });
                    }
                }
            }
            own.push(children[0]);
        }
        (done, below) = (done + own.len(), own);
    }
    Ok(Some(Zdd::below(below[0], &nodes)))
}
