//! Connected sets of cells. A seed's choice is whether its vertex is held, and an edge says yes
//! just if both its ends are.
//!
//! Invariant: the slots that are held have labels. The header says whether a piece has left the
//! frontier, and so is the region.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::base::UnionFind;
use crate::model::Graph;
use crate::problem::state::labels::{self, NONE};
use crate::problem::{
    BatchStates, Bits64, Bits128, Definition, Form, Growth, Job, Labels, Level, Linkings, Problem,
    Profile, Relaxation, Shape, Slots, States, Step, SweepSpec, Swept, Touch, Verdict, View,
    Widest, bit_each, check, obstacle, smallest,
};

pub const REGIONS: Profile = Profile::new("regions", |_| Ok((Shape::Cells, Arc::new(Regions))));

#[derive(Debug)]
struct Regions;

impl Definition for Regions {
    fn stored_name(&self, _: &Shape) -> String {
        "region".into()
    }

    fn check(&self, problem: &Problem, form: &Form) -> Verdict {
        let &first = form.cells().first().ok_or("it has no cells")?;
        let mut pieces = UnionFind::new(problem.grid.sites.len());
        for edge in form.edges(problem) {
            pieces.join(edge);
        }
        check::connects(&problem.grid, pieces, form.cells().iter().map(|&cell| [first, cell]))
    }

    fn obstacle(&self, problem: &Problem) -> Option<String> {
        obstacle::none_open(&problem.grid, "open cell").or_else(|| obstacle::cut_off(&problem.grid))
    }

    fn relaxation(&self, _: &Shape) -> Option<Relaxation> {
        Some(Relaxation { is_connected: true, ..Relaxation::FREE })
    }

    fn swept(&self) -> Option<&dyn Swept> {
        Some(self)
    }
}

impl Swept for Regions {
    fn states<'a>(&self, sweep: SweepSpec<'a>) -> Option<Box<dyn BatchStates + 'a>> {
        smallest!(S in [Bits64, Bits128, Widest] => Region::<S>::new(sweep))
    }

    fn growth(&self, job: &Job, _: usize) -> Growth {
        let unlinked = Growth::unlinked(job);
        Growth { linkings: Linkings::Areas, factor: 3.0, sizes_vary: true, pace: 3.0, ..unlinked }
    }
}

struct Region<'a, S> {
    graph: &'a Graph,
    labels: Labels,
    packing: PhantomData<S>,
}

impl<'a, S: Slots> Region<'a, S> {
    fn new(SweepSpec { graph, width, .. }: SweepSpec<'a>) -> Option<Self> {
        let labels = Labels { width: width as u8 };
        Labels::fit::<S>(width).then_some(Self { graph, labels, packing: PhantomData })
    }

    #[inline(always)]
    fn leave(&self, mut state: S, Touch { slot, leaves, .. }: Touch) -> Option<S> {
        if !leaves || state.get(slot) == NONE || self.labels.release(&mut state, slot).1 > 0 {
            return Some(state);
        }
        state.set(S::HEADER, 1);
        self.labels.are_clear(state).then_some(state)
    }
}

impl<S: Slots> States for Region<'_, S> {
    type State = S;
    type Rule = Step;

    const LEGEND: &'static str = "A state has a symbol for each cell across the strip: . is outside the region, and cells\n\
         with one letter are connected so far.";

    fn rule(&self, level: Level, _: View) -> Step {
        Step::new(level, self.graph)
    }

    #[inline(always)]
    fn step(&self, &Step { a, b, .. }: &Step, mut state: S, yes: bool) -> Option<S> {
        match a {
            None if yes => {
                (state.get(S::HEADER) == 0).then_some(())?;
                state.set(b.touch.slot, labels::own(b.touch.slot));
            }
            None => b.may_skip.then_some(())?,
            Some(a) => {
                let [first, second] = [a, b].map(|visit| state.get(visit.touch.slot));
                (yes == (first != NONE && second != NONE)).then_some(())?;
                if yes && first != second {
                    self.labels.join(&mut state, first, second);
                }
                state = self.leave(state, a.touch)?;
            }
        }
        self.leave(state, b.touch)
    }

    #[inline(always)]
    fn gains(&self, rule: &Step, _: S) -> u8 {
        rule.gains(|_| rule.a.is_none())
    }

    #[inline(always)]
    fn shard_key(&self, state: S, slots: &[u8]) -> u64 {
        bit_each(slots, |slot| state.get(slot) == NONE)
    }

    fn accepts(&self, state: S) -> bool {
        state.get(S::HEADER) == 1
    }

    fn remap_slots(&self, state: S, moves: &[(u8, u8)]) -> S {
        labels::remap_slots(state, moves)
    }

    fn describe(&self, state: S, slots: u8) -> String {
        labels::describe(state, slots)
    }
}
