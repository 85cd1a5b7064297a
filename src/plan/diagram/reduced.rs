//! A sweep's diagram as a reduced ZDD.

use hashbrown::HashMap;

use super::{Diagram, END, Label, NODES_PER_TASK, total_nodes};
use crate::base::Result;
use crate::model::{Room, Table, Zdd};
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
    let go_on = |bytes: usize| context.budget.admit(diagram.bytes() + bytes);
    let root = |table: &mut Table| {
        let (mut below, mut branches) = (Vec::new(), Vec::new());
        let (mut done, total) = (0, total_nodes(diagram));
        for (layer, variables) in layers.iter().enumerate().rev() {
            let (mut runs, mut own) =
                (HashMap::<Label, usize>::new(), Vec::with_capacity(diagram.nodes(layer)));
            let mut children = vec![Zdd::NONE; 1 << variables.len()];
            for node in 0..diagram.nodes(layer) {
                if node % NODES_PER_TASK == 0 {
                    table.admit(0)?;
                    context.advance((done + node) as f64 / total)?;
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
                    // Two branches may have the same elements, as where a cut chooses a side.
                    children[run] = table.union(
                        children[run],
                        if branch.to == END { Zdd::EMPTY_SET } else { below[branch.to] },
                    );
                }
                for (place, &variable) in variables.iter().enumerate().rev() {
                    for run in 0..1 << place {
                        children[run] =
                            table.node(variable, children[run], children[run | 1 << place]);
                    }
                }
                own.push(children[0]);
            }
            (done, below) = (done + own.len(), own);
        }
        Ok(below[0])
    };
    Table::work(universe.parts.len() as u32, Room { go_on: &go_on }, root).map(Some)
}
