//! The verb `heatmap`.

use std::sync::Arc;

use crate::base::{Natural, Result};
use crate::io::{Heatmap, Scene};
use crate::plan::{DensePlan, DiagramPlan, uses};
use crate::problem::{Part, Problem};
use crate::question::Question;
use crate::run::{Context, Options};

/// Counts, for each cell and edge, the solutions that hold it.
///
/// # Errors
/// If the question does not fit its board, is past a limit or the memory budget, or is cancelled.
pub fn heatmap(question: &Question, options: &Options) -> Result<Heatmap> {
    let problem = Arc::new(Problem::for_solutions(question, "heatmap")?);
    let mut context = Context::new(options);
    let mut plan = DiagramPlan::cheapest(&problem, &context)?;
    let (mut count, mut used) = Default::default();
    if let Some(plans) = DensePlan::for_heat(&plan, &context)? {
        (count, used) = DensePlan::heat(&plans, &context)?;
    } else if problem.obstacle().is_none() {
        plan.try_search(&context)?;
        let counted = context.part(0.0..0.6, |context| plan.counted(context))?;
        used = context.part(0.6..1.0, |context| uses(&counted, context))?;
        count = counted.total();
    }
    let grid = &problem.grid;
    let edges = grid.edges().filter(|_| !problem.shape.is_sequence() && problem.shape.has_edges());
    let at = |cell| match problem.shape.values() {
        Some(values) => values.clone().map(|value| Part::Value(cell, value)).collect(),
        None => vec![Part::Cell(cell)],
    };
    for part in grid.open_cells().flat_map(at).chain(edges.map(Part::Edge)) {
        used.entry(part).or_default();
    }
    let uses = used.into_iter().map(|(part, count)| (part, Natural(count))).collect();
    Ok(Heatmap { problem: Scene::new(problem), uses, count: Natural(count) })
}
