//! Finds single routes by the ways to finish them: by their place in the list, or by their score.
//!
//! Within a pass, a route's choices are tried in the order of the list, and each is looked up after it.

use std::ops::{ControlFlow, Range};

use dashu_int::UBig;
use gridcount_kernel::front::Front;
use gridcount_kernel::state::State;
use gridcount_kernel::sweep::Sweep;

use super::completions::Completions;
use crate::base::Result;
use crate::run::Context;

/// For each cell: 2 if the route takes its edge to the right, and 1 more for its edge down.
pub type Choices = Vec<u8>;

struct Walker {
    state: State,
    choices: Choices,
    /// The routes that are still to be passed, or that have been.
    index: UBig,
}

impl Completions {
    fn sweep(&self) -> &Sweep {
        &self.plan.half.schedule.sweep
    }

    /// The best score of the routes through a state, and how many have it.
    fn through(&self, state: State, at: usize, front: &Front) -> (u64, UBig) {
        let (arithmetic, mut score) = (self.plan.arithmetic, 0);
        let limbs = state.lanes(front, self.plan.boundary(at), &self.tables).map(|lane| {
            let [own, limb] = arithmetic.parted(lane);
            score = score.max(own);
            UBig::from(limb)
        });
        let count = arithmetic.value(limbs);
        (state.score + score, count)
    }

    /// The same for all routes.
    pub fn all(&self) -> (u64, UBig) {
        self.through(State::first(self.sweep()), 0, self.first())
    }

    /// The routes at these places, among those with the best score.
    pub fn routes(&self, indices: Vec<UBig>, context: &Context) -> Result<Vec<Choices>> {
        let (state, best) = (State::first(self.sweep()), self.all().0);
        let mut walkers = Vec::from_iter(indices.into_iter().map(|index| Walker {
            state,
            choices: Vec::new(),
            index,
        }));
        self.each(context, &mut |at, front| {
            let cells = self.plan.half.schedule.cells_of(at - 1);
            context.for_each(&mut walkers, |Walker { state, choices, index }| {
                let found = self.fill(*state, cells.clone(), choices, &mut |state, _| {
                    let (score, count) = self.through(state, at, front);
                    let is_it = score == best && *index < count;
                    *index -= if is_it || score != best { UBig::ZERO } else { count };
                    is_it
                });
                *state = found.break_value().expect("the index is below the count");
                Ok(())
            })
        })?;
        Ok(walkers.into_iter().map(|walker| walker.choices).collect())
    }

    /// The place of a route.
    pub fn rank(&self, wanted: &[u8], context: &Context) -> Result<UBig> {
        let mut own =
            Walker { state: State::first(self.sweep()), choices: Vec::new(), index: UBig::ZERO };
        self.each(context, &mut |at, front| {
            let cells = self.plan.half.schedule.cells_of(at - 1);
            let found =
                self.fill(own.state, cells.clone(), &mut own.choices, &mut |state, choices| {
                    let is_it = choices[cells.clone()] == wanted[cells.clone()];
                    own.index += if is_it { UBig::ZERO } else { self.through(state, at, front).1 };
                    is_it
                });
            own.state = found.break_value().expect("it is a route");
            Ok(())
        })?;
        Ok(own.index)
    }

    /// Tries the choices at some cells in order, until `is_it` picks the state after them.
    fn fill(
        &self,
        state: State,
        mut cells: Range<usize>,
        choices: &mut Choices,
        is_it: &mut dyn FnMut(State, &[u8]) -> bool,
    ) -> ControlFlow<State> {
        let Some(cell) = cells.next() else {
            return if is_it(state, choices) {
                ControlFlow::Break(state)
            } else {
                ControlFlow::Continue(())
            };
        };
        for (choice, next) in (0..).zip(state.next(self.sweep(), cell)) {
            let Some(next) = next else { continue };
            choices.push(choice);
            self.fill(next, cells.clone(), choices, is_it)?;
            choices.pop();
        }
        ControlFlow::Continue(())
    }
}
