//! Counts that depend on what solutions weigh, from their diagram.

use super::diagram::{Counted, Diagram, Extremes, Label, by_weight, weight_of};
use super::{Count, DiagramPlan};
use crate::base::{Decimal, Result};
use crate::model::Measure;
use crate::problem::{Part, Scale};
use crate::question::Question;
use crate::run::Context;

pub fn count(question: &Question, plan: &DiagramPlan, context: &mut Context) -> Result<Count> {
    let (problem, by) = (&plan.problem, question.given.measure());
    let scale = problem.scale()?.unwrap_or_else(Scale::steps);
    let is_sized_by_parts = problem.shape.is_route() || problem.shape.is_sequence();
    let pass = |diagram: Box<dyn Diagram>, context: &mut Context| {
        let parts = problem.shape.parts().filter(|_| by == Some(Measure::Parts));
        if question.given.by.is_none() || parts.is_some() {
            let total =
                Some(Counted::new(diagram, context)?.total()).filter(|total| !total.is_zero());
            return Ok(Vec::from_iter(total.map(|total| (parts.unwrap_or(0) as i128, total))));
        }
        let key = |layer: usize, label: Label| match by {
            Some(Measure::Weight) => weight_of(&*diagram, layer, label, &|part| scale.of(part)),
            Some(by) if is_sized_by_parts => {
                let counts = |part| matches!(part, Part::Cell(_)) == (by == Measure::Cells);
                weight_of(&*diagram, layer, label, &|part| counts(part).into())
            }
            _ => diagram.weight(layer, label).into(),
        };
        by_weight(&*diagram, &Extremes::new(&*diagram, &key, false, context)?, context)
    };
    let found = match problem.obstacle() {
        Some(_) => Vec::new(),
        None => plan.build(size_of::<i128>() as f64, context, pass)?,
    };
    let places = if by == Some(Measure::Weight) { scale.places } else { 0 };
    let found = found.into_iter().map(|(key, count)| (Decimal::new(key, places), count));
    Ok(Count::of_weighed(question, found.collect(), problem.notes.clone()))
}
