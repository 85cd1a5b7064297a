//! The verb `heatmap`.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::{Natural, Real, Result};
use crate::io::{Heatmap, Probability, Scene};
use dashu_int::UBig;

use super::probability::{self, Precision};
use crate::plan::diagram::chances_of_parts;
use crate::plan::{DensePlan, DiagramPlan, uses};
use crate::problem::{Part, Problem};
use crate::question::Question;
use crate::run::{Context, Options};

/// Counts, for each cell and edge, the solutions that hold it. With [chances](Question::chances), it gives the
/// chance that a random set holds it, given that the set is a solution.
///
/// # Errors
/// If the question does not fit its board, is past a limit or the memory budget, or is cancelled.
pub fn heatmap(question: &Question, options: &Options) -> Result<Heatmap> {
    let mut context = Context::new(options);
    if question.chances.is_some() {
        return of_chances(question, &mut context);
    }
    let problem = Arc::new(Problem::for_solutions(question, "heatmap")?);
    let mut plan = DiagramPlan::with_cells(&problem, &context)?;
    let (mut count, mut used) = Default::default();
    if let Some(plans) = DensePlan::for_heat(&plan, &context)? {
        (count, used) = DensePlan::heat(&plans, &context)?;
    } else if problem.obstacle().is_none() {
        plan.try_search(&context)?;
        let counted = context.part(0.0..0.6, |context| plan.counted(context))?;
        used = context.part(0.6..1.0, |context| uses(&counted, context))?;
        count = counted.total();
    }
    Ok(whole(problem, count, used, None))
}

fn of_chances(question: &Question, context: &mut Context) -> Result<Heatmap> {
    let (problem, odds) = question.with_odds("heatmap")?;
    let problem = Arc::new(problem);
    let chance = context
        .part(0.0..0.2, |context| probability::within(question, Precision::Rounded, context))?;
    if chance.is_zero() {
        return Ok(whole(problem, UBig::ZERO, BTreeMap::new(), Some(chance)));
    }
    let plan = DiagramPlan::with_cells(&problem, context)?;
    let (all, chances) = context.part(0.2..1.0, |context| {
        plan.build(size_of::<Real>() as f64, context, |diagram, context| {
            chances_of_parts(&*diagram, &odds, context)
        })
    })?;
    // As whole numbers, they are drawn as counts are.
    let places = chances.values().chain([&all]).map(|own| own.fraction().1).fold(0, usize::max);
    let scaled = |chance: Real| {
        let (mantissa, own) = chance.fraction();
        mantissa << (places - own)
    };
    let (count, nearly_all) = (scaled(all), scaled(all) - (scaled(all) >> 60));
    let share = |own: UBig| if own > nearly_all { count.clone() } else { own };
    let used = chances.into_iter().map(|(part, own)| (part, share(scaled(own)))).collect();
    Ok(whole(problem, count, used, Some(chance)))
}

/// With the parts that no solution holds.
fn whole(
    problem: Arc<Problem>,
    count: UBig,
    mut used: BTreeMap<Part, UBig>,
    probability: Option<Probability>,
) -> Heatmap {
    let grid = &problem.grid;
    let edges = grid.steps().filter(|_| !problem.shape.is_sequence() && problem.shape.has_edges());
    let at = |cell| match problem.shape.values() {
        Some(values) => values.clone().map(|value| Part::Value(cell, value)).collect(),
        None => vec![Part::Cell(cell)],
    };
    for part in grid.open_cells().flat_map(at).chain(edges.map(Part::Edge)) {
        used.entry(part).or_default();
    }
    let uses = used.into_iter().map(|(part, count)| (part, Natural(count))).collect();
    Heatmap { problem: Scene::new(problem), uses, count: Natural(count), probability }
}
