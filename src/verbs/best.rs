//! The verb `best`.

use std::sync::Arc;

use dashu_int::UBig;

use crate::base::{Decimal, Natural, Result};
use crate::engine::search;
use crate::io::{Scene, Solution};
use crate::plan::diagram::{Diagram, lightest};
use crate::plan::{DensePlan, DiagramPlan};
use crate::problem::{Problem, Scale};
use crate::question::Question;
use crate::run::{Context, Options};

/// Which weight [`best`] seeks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// The least.
    Min,
    /// The greatest.
    Max,
}

/// The answer to [`best`].
#[derive(Clone, Debug)]
pub struct Best {
    weight: Decimal,
    count: Natural,
    solution: Solution,
    notes: Vec<String>,
}

impl Best {
    /// The least or the greatest weight.
    pub fn weight(&self) -> &Decimal {
        &self.weight
    }

    /// How many solutions have that weight.
    pub fn count(&self) -> &Natural {
        &self.count
    }

    /// One of them. Which one may change from release to release.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// Remarks on how the question was understood, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// Finds the lightest or the heaviest solutions, or `None` if there is no solution.
///
/// A solution weighs the value of [`Question::of`], or the sum of its [`Question::weights`]. Without
/// either, an array or a set weighs `total(x)`, and a tiling its tiles. Others are weighed by the
/// attribute `weight` of a graph's file, or else by their steps or the edges that they sever.
///
/// # Errors
/// If the question does not fit its board, is past a limit or the memory budget, or is cancelled.
pub fn best(question: &Question, goal: Goal, options: &Options) -> Result<Option<Best>> {
    let mut problem = Arc::new(Problem::for_solutions(question, "best")?);
    let (weighed, mut context) = (problem.weighed.clone(), Context::new(options));
    let scale = weighed.map(|own| own.scale(problem.shape.is_cut())).transpose()?.flatten();
    let mut plan = DiagramPlan::cheapest(&problem, &context)?;
    if problem.obstacle().is_some() {
        return Ok(None);
    }
    let seeks_shortest =
        goal == Goal::Min && scale.is_none() && problem.shape.is_route() && problem.rules.is_none();
    // Any route bounds the shortest, and a sweep drops the states that are past a bound.
    if seeks_shortest
        && plan.is_worth_searching(&context)
        && let Some(cells) = search::few_cells(&problem, &mut plan.effort(&context))?
    {
        Arc::make_mut(&mut problem).cells = *problem.cells.start()..=cells;
        plan = DiagramPlan::cheapest(&problem, &context)?;
    }
    plan.try_search(&context)?;
    let scale = scale.unwrap_or_else(Scale::steps);
    problem.shape.values().map_or(Ok(()), |values| scale.admit_values(values))?;
    let sign = if goal == Goal::Min { 1 } else { -1 };
    let dense = DensePlan::for_best(&plan, &|part| -sign * scale.of(part), &context)?;
    let by_diagram = |diagram: Box<dyn Diagram>, context: &mut Context| {
        let weight = |layer, label| {
            let mut sum = i128::from(diagram.weight(layer, label));
            if !problem.has_key() {
                diagram.parts(layer, label, &mut |part| sum += scale.of(part));
            }
            sign * sum
        };
        lightest(&*diagram, weight, context)
    };
    let found = match dense.map(|dense| dense.build(&context)).transpose()? {
        Some(routes) if routes.total().is_zero() => None,
        Some(routes) => Some((
            -routes.best_score(),
            routes.total(),
            routes.forms(&[UBig::ZERO], &context)?.remove(0),
        )),
        None => plan.build(size_of::<u32>() as f64, &mut context, by_diagram)?,
    };
    Ok(found.map(|(weight, count, form)| Best {
        weight: Decimal::new(sign * weight, scale.places),
        count: Natural(count),
        solution: Solution::new(&Scene::new(problem.clone()), form),
        notes: problem.notes.clone(),
    }))
}
