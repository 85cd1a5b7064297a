//! The loop over stages, for any family.

use super::Plan;
use super::layer::Merger;
use crate::engine::{Context, Tally};
use crate::error::Result;
use crate::family::{Family, View};

/// States go through a stage this many at a time: their successors stay in the nearest cache.
const BATCH: usize = 256;
const STATES_BETWEEN_REPORTS: usize = 1 << 16;

pub fn count<F: Family>(family: &F, plan: &Plan, context: &Context) -> Result<Tally> {
    let mut merger = Merger::new(family.start(), plan.job.modulus.as_ref(), &context.budget);
    let mut vertices = vec![plan.first_vertex(); plan.schedule.width];
    let mut entered = vec![false; plan.graph.needs.len()];
    let (mut batch, mut successors, mut rules) = (Vec::new(), Vec::new(), Vec::new());
    let (mut done, mut unreported) = (0.0, 0);
    for (stage, &share) in plan.schedule.stages().zip(&plan.forecast.shares) {
        rules.clear();
        for &level in stage {
            for touch in level.touches() {
                vertices[usize::from(touch.slot)] = touch.vertex;
                entered[touch.vertex as usize] = true;
            }
            rules.push(family.rule(level, View { vertices: &vertices, entered: &entered }));
        }
        let len = merger.current.states.len();
        for start in (0..len).step_by(BATCH) {
            let states = &merger.current.states[start..len.min(start + BATCH)];
            batch.clear();
            batch.extend(states.iter().copied().zip(start as u32..));
            unreported += batch.len();
            for rule in &rules {
                branch(family, rule, &batch, &mut successors);
                std::mem::swap(&mut batch, &mut successors);
            }
            merger.add(&batch)?;
            if unreported >= STATES_BETWEEN_REPORTS {
                unreported = 0;
                context.advance(done + share * start as f64 / len as f64)?;
            }
        }
        merger.turn();
        done += share;
    }
    context.advance(1.0)?;
    let mut tally = Tally::new();
    for (at, &state) in merger.current.states.iter().enumerate() {
        if let Some(key) = family.finish(state) {
            *tally.entry(key).or_default() += merger.current.count(at);
        }
    }
    Ok(tally)
}

/// Makes both choices for each state, keeping with every successor the place of its origin.
fn branch<F: Family>(
    family: &F,
    rule: &F::Rule,
    states: &[(F::State, u32)],
    successors: &mut Vec<(F::State, u32)>,
) {
    successors.clear();
    for &(state, origin) in states {
        if let Some(next) = family.step(rule, state, false) {
            successors.push((next, origin));
        }
        if let Some(next) = family.step(rule, state, true) {
            successors.push((next, origin));
        }
    }
}
