//! The verb `best`, for one solution or for many.

use std::fmt;
use std::sync::Arc;

use dashu_int::UBig;

use crate::base::{Decimal, Natural, Result};
use crate::engine::search;
use crate::io::{Scene, Solution};
use crate::plan::diagram::{Diagram, Extremes, Label, Ranking, lightest, weight_of};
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

impl Goal {
    /// What makes the best weight the least.
    fn sign(self) -> i128 {
        if self == Self::Min { 1 } else { -1 }
    }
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
    let (scale, mut context) = (problem.scale()?, Context::new(options));
    let mut plan = DiagramPlan::cheapest(&problem, &context)?;
    if problem.obstacle().is_some() {
        return Ok(None);
    }
    let seeks_shortest =
        goal == Goal::Min && scale.is_none() && problem.shape.is_route() && problem.is_bare();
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
    let (sign, places) = (goal.sign(), places(&problem, &scale));
    let dense = DensePlan::for_best(&plan, &|part| -sign * scale.of(part), &context)?;
    let by_diagram = |diagram: Box<dyn Diagram>, context: &mut Context| {
        lightest(
            &*diagram,
            |layer, label| sign * weight(&problem, &scale, &*diagram, layer, label),
            context,
        )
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
        weight: Decimal::new(sign * weight, places),
        count: Natural(count),
        solution: Solution::new(&Scene::new(problem.clone()), form),
        notes: problem.notes.clone(),
    }))
}

fn weight(
    problem: &Problem,
    scale: &Scale,
    diagram: &dyn Diagram,
    layer: usize,
    label: Label,
) -> i128 {
    match problem.has_key() {
        true => diagram.weight(layer, label).into(),
        false => weight_of(diagram, layer, label, &|part| scale.of(part)),
    }
}

fn places(problem: &Problem, scale: &Scale) -> u32 {
    if problem.has_key() { 0 } else { scale.places }
}

/// The solutions of [`by_weight`], each after its weight. After an error it ends.
pub struct ByWeight {
    problem: Arc<Scene>,
    ranking: Option<Ranking>,
    goal: Goal,
    places: u32,
    context: Context,
}

/// All the solutions, from the best on. They are weighed as for [`best`], and the order of ties may change.
///
/// # Errors
/// As [`best`]. The last two can also come from the iterator.
pub fn by_weight(question: &Question, goal: Goal, options: &Options) -> Result<ByWeight> {
    let problem = Arc::new(Problem::for_solutions(question, "best")?);
    let (scale, mut context) =
        (problem.scale()?.unwrap_or_else(Scale::steps), Context::new(options));
    let (mut plan, mut ranking) = (DiagramPlan::cheapest(&problem, &context)?, None);
    if problem.obstacle().is_none() {
        plan.try_search(&context)?;
        ranking =
            Some(plan.build(size_of::<i128>() as f64, &mut context, |diagram, context| {
                let weight =
                    |layer, label| goal.sign() * weight(&problem, &scale, &*diagram, layer, label);
                let extremes = Extremes::new(&*diagram, &weight, false, context)?;
                Ok(Ranking::new(diagram, extremes))
            })?);
    }
    Ok(ByWeight {
        places: places(&problem, &scale),
        problem: Scene::new(problem),
        ranking,
        goal,
        context,
    })
}

impl ByWeight {
    /// Remarks on how the question was understood, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.problem.notes
    }
}

impl Iterator for ByWeight {
    type Item = Result<(Decimal, Solution)>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = self.ranking.as_mut()?.next(&self.context);
        self.ranking.take_if(|_| found.is_err());
        Some(found.transpose()?.map(|(weight, form)| {
            (
                Decimal::new(self.goal.sign() * weight, self.places),
                Solution::new(&self.problem, form),
            )
        }))
    }
}

impl fmt::Debug for ByWeight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ByWeight").finish_non_exhaustive()
    }
}
