//! Takes states through one stage, for any family.

use super::FrontierPlan;
use crate::family::{Family, Level, View};

/// States go through a stage this many at a time: their successors stay in the nearest cache.
pub const BATCH: usize = 256;

/// The rules of the levels that make one choice together.
pub struct Choice<R> {
    pub rule: R,
    tied: Vec<R>,
}

/// Follows which vertex is in which slot as the levels go by.
pub struct Seats<'a> {
    vertices: Vec<u32>,
    entered: Vec<bool>,
    taken: u128,
    level: usize,
    tied: std::slice::Iter<'a, bool>,
}

impl<'a> Seats<'a> {
    pub fn new(plan: &'a FrontierPlan) -> Self {
        let vertices = vec![plan.first_vertex(); plan.schedule.width];
        let entered = vec![false; plan.graph.needs.len()];
        Self { vertices, entered, taken: 0, level: 0, tied: plan.schedule.tied.iter() }
    }

    /// Moves past a stage, and returns the family's rules for it.
    pub fn rules<F: Family>(&mut self, family: &F, stage: &[Level]) -> Vec<Choice<F::Rule>> {
        let mut choices: Vec<Choice<F::Rule>> = Vec::new();
        for (&level, &tied) in stage.iter().zip(&mut self.tied) {
            for touch in level.touches() {
                self.vertices[usize::from(touch.slot)] = touch.vertex;
                self.entered[touch.vertex as usize] = true;
                self.taken =
                    self.taken & !(1 << touch.slot) | u128::from(!touch.leaves) << touch.slot;
            }
            let view = View { vertices: &self.vertices, entered: &self.entered, level: self.level };
            let rule = family.rule(level, view);
            self.level += 1;
            match choices.last_mut() {
                Some(choice) if tied => choice.tied.push(rule),
                _ => choices.push(Choice { rule, tied: Vec::new() }),
            }
        }
        choices
    }

    /// The frontier's slots.
    pub fn taken(&self) -> u128 {
        self.taken
    }

    /// The frontier's vertices, each with its slot.
    pub fn frontier(&self) -> impl Iterator<Item = (usize, u8)> {
        let seats = self.vertices.iter().map(|&vertex| vertex as usize).zip(0..);
        seats.filter(|(_, slot)| self.taken >> slot & 1 == 1)
    }
}

/// Replaces each state by its successors under all the choices. They keep its number.
pub fn branch<F: Family>(
    family: &F,
    choices: &[Choice<F::Rule>],
    states: &mut Vec<(F::State, u32)>,
    spare: &mut Vec<(F::State, u32)>,
) {
    for Choice { rule, tied } in choices {
        spare.clear();
        if tied.is_empty() {
            for &(state, origin) in states.iter() {
                if let Some(next) = family.step(rule, state, false) {
                    spare.push((next, origin));
                }
                if let Some(next) = family.step(rule, state, true) {
                    spare.push((next, origin));
                }
            }
        } else {
            for yes in [false, true] {
                spare.extend(states.iter().filter_map(|&(state, origin)| {
                    let mut rules = std::iter::once(rule).chain(tied);
                    Some((
                        rules.try_fold(state, |state, rule| family.step(rule, state, yes))?,
                        origin,
                    ))
                }));
            }
        }
        std::mem::swap(states, spare);
    }
}
