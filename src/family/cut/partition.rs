//! Cuts into any number of pieces of bounded weight. A choice is whether an edge is severed.
//!
//! Invariant: slots have the labels of the pieces so far. The lowest slot of a piece holds its
//! weight, and a bit for each piece that a severed edge keeps apart from it. A slot of a piece that
//! is complete has no label.
//! Source: the frontier states of Kawahara, Horiyama, Hotta and Minato (2017). Here a piece is
//! complete once it is too heavy to grow, and pieces too heavy to be joined are not marked apart.

use crate::model::Measure;
use crate::problem::state::labels::{self, NONE};
use crate::problem::{BitField, BitLayout, Districts, Level, States, SweepSpec, Touch, View};

struct Slot {
    label: BitField,
    weight: BitField,
    apart: BitField,
}

/// The sweep after a level.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// Whether every edge between the vertices so far is decided.
    is_settled: bool,
    /// The vertices that are still to enter, and their weight. A strip does not look ahead.
    to_come: Option<(u64, u64)>,
}

pub struct Partition<'a, const N: usize> {
    districts: &'a Districts,
    slots: Vec<Slot>,
    complete: BitField,
    /// Without an upper bound, and unless cuts are counted by them, complete pieces past this are not told.
    most_told: u64,
    is_by_parts: bool,
    outlooks: Vec<Outlook>,
    min: u64,
    max: u64,
    /// Without an upper bound, all weights past the lower one are alike.
    ceiling: u64,
    lightest: u64,
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

impl<'a, const N: usize> Partition<'a, N> {
    pub fn new(
        districts: &'a Districts,
        SweepSpec { job, graph, levels, width }: SweepSpec,
    ) -> Option<Self> {
        let (grid, looks_ahead) = (&job.grid, !job.is_strip);
        let sizes =
            if looks_ahead { districts.binding_sizes(grid) } else { districts.sizes.clone() };
        let (min, max) = sizes.into_inner();
        let (ceiling, mut layout) = (if max == u64::MAX { min } else { max }, BitLayout::default());
        let is_by_parts = job.is_by(Measure::Parts);
        let most_told = match districts.most_parts {
            usize::MAX if is_by_parts => graph.needs.len(),
            usize::MAX => districts.parts,
            most => most,
        } as u64;
        let complete = layout.field(most_told);
        let slot = |_| Slot {
            apart: layout.field((1 << width) - 1),
            weight: layout.field(ceiling),
            label: layout.field(width as u64),
        };
        let slots = (0..width).map(slot).collect();
        (layout.words() <= N).then_some(())?;

        let mut has_entered = vec![false; graph.needs.len()];
        let (mut undecided, mut cells, mut weight) =
            (0, grid.open_cells().count() as u64, districts.total(grid));
        let outlook = |level: &Level| {
            if let Some(vertex) = level.entering() {
                has_entered[vertex] = true;
                undecided += graph.neighbours(vertex).filter(|link| has_entered[link.0]).count();
                (cells, weight) = (cells - 1, weight - districts.weight(vertex));
            }
            undecided -= usize::from(matches!(level, Level::Edge(..)));
            Outlook { is_settled: undecided == 0, to_come: looks_ahead.then_some((cells, weight)) }
        };
        let (outlooks, lightest) = (levels.iter().map(outlook).collect(), districts.lightest(grid));
        Some(Self {
            districts,
            slots,
            complete,
            most_told,
            is_by_parts,
            outlooks,
            min,
            max,
            ceiling,
            lightest,
        })
    }

    #[inline(always)]
    fn label(&self, state: &[u64; N], slot: u8) -> u8 {
        self.slots[usize::from(slot)].label.get(state) as u8
    }

    /// The lowest slot of the piece of a slot, unless that piece is complete.
    #[inline(always)]
    fn root(&self, state: &[u64; N], slot: u8) -> Option<usize> {
        usize::from(self.label(state, slot)).checked_sub(1)
    }

    #[inline(always)]
    fn add_weight(&self, state: &mut [u64; N], root: usize, more: u64) -> Option<()> {
        let weight = self.slots[root].weight.get(state) + more;
        (weight <= self.max).then(|| self.slots[root].weight.set(state, weight.min(self.ceiling)))
    }

    #[inline(always)]
    fn mark_apart(&self, state: &mut [u64; N], [a, b]: [usize; 2], are_apart: bool) {
        for (own, other) in [(self.slots[a].apart, b), (self.slots[b].apart, a)] {
            own.set(state, own.get(state) & !(1 << other) | u64::from(are_apart) << other);
        }
    }

    /// Hands all that a root holds to another slot, or to none if its piece is complete.
    fn hand_over(&self, state: &mut [u64; N], root: usize, heir: Option<usize>) -> Option<()> {
        let weight = self.slots[root].weight.get(state);
        self.slots[root].weight.set(state, 0);
        for other in members(self.slots[root].apart.get(state)) {
            self.mark_apart(state, [root, other], false);
            heir.inspect(|&heir| self.mark_apart(state, [heir, other], true));
        }
        for Slot { label, .. } in &self.slots[root..] {
            if label.get(state) == root as u64 + 1 {
                label.set(state, heir.map_or(0, |heir| heir as u64 + 1));
            }
        }
        let Some(heir) = heir else {
            let complete = self.complete.get(state) + 1;
            let may_end = weight >= self.min && complete <= self.districts.most_parts as u64;
            return may_end.then(|| self.complete.set(state, complete.min(self.most_told)));
        };
        self.add_weight(state, heir, weight)
    }

    #[inline(always)]
    fn decide(&self, state: &mut [u64; N], slots: [u8; 2], is_severed: bool) -> Option<()> {
        let [Some(a), Some(b)] = slots.map(|slot| self.root(state, slot)) else {
            return is_severed.then_some(());
        };
        match (is_severed, a == b) {
            (true, false) => self.mark_apart(state, [a, b], true),
            (true, true) => return None,
            (false, false) if self.slots[a].apart.get(state) >> b & 1 == 1 => return None,
            (false, false) => self.hand_over(state, a.max(b), Some(a.min(b)))?,
            (false, true) => {}
        }
        Some(())
    }

    #[inline(always)]
    fn leave(&self, state: &mut [u64; N], Touch { slot, leaves, .. }: Touch) -> Option<()> {
        let (root, slot) = (self.root(state, slot), usize::from(slot));
        if leaves {
            self.slots[slot].label.set(state, NONE.into());
        }
        if !leaves || root != Some(slot) {
            return Some(());
        }
        let is_heir = |&other: &usize| self.slots[other].label.get(state) == slot as u64 + 1;
        let heir = (slot..self.slots.len()).find(is_heir);
        self.hand_over(state, slot, heir)
    }

    /// Forgets what cannot matter, as two pieces can now be joined only through a further vertex.
    /// Then checks that the right number of pieces can still come about.
    #[inline(always)]
    fn settle(&self, state: &mut [u64; N], to_come: Option<(u64, u64)>) -> Option<()> {
        let (mut open, mut open_weight, mut at_least) = (0, 0, 0);
        for (root, slot) in self.slots.iter().enumerate() {
            if slot.label.get(state) != root as u64 + 1 {
                continue;
            }
            let weight = slot.weight.get(state);
            if weight + self.lightest > self.max {
                self.hand_over(state, root, None)?;
                continue;
            }
            (open, open_weight, at_least) = (open + 1, open_weight + weight, at_least.max(1));
            for other in members(slot.apart.get(state) & ((1 << root) - 1)) {
                at_least = 2;
                if weight + self.slots[other].weight.get(state) + self.lightest > self.max {
                    self.mark_apart(state, [root, other], false);
                }
            }
        }
        let [fewest, most] = [self.districts.parts, self.districts.most_parts]
            .map(|parts| (parts as u64).saturating_sub(self.complete.get(state)));
        let fewest = Some(fewest.max(at_least)).filter(|&fewest| fewest <= most)?;
        let Some((cells, weight)) = to_come else { return Some(()) };
        let (weight, is_exact) = (weight + open_weight, self.max < u64::MAX);
        let fits =
            fewest.saturating_mul(self.min) <= weight && weight <= most.saturating_mul(self.max);
        (open + cells >= fewest && (fits || !is_exact)).then_some(())
    }
}

impl<const N: usize> States for Partition<'_, N> {
    type State = [u64; N];
    /// With the weight that enters.
    type Rule = (Level, u64, Outlook);

    const LEGEND: &'static str = "A state has a symbol for each cell across the strip: cells with one letter are connected\n\
         so far, and . is in a complete piece. a=2 gives a size, and a|b says two must stay apart.";

    fn rule(&self, level: Level, view: View) -> Self::Rule {
        let weight = level.entering().map_or(0, |vertex| self.districts.weight(vertex));
        (level, weight, self.outlooks[view.level])
    }

    #[inline(never)]
    fn step(
        &self,
        &(level, weight, outlook): &Self::Rule,
        mut words: [u64; N],
        yes: bool,
    ) -> Option<[u64; N]> {
        let (state, Level::Seed(b) | Level::Edge(_, b, _)) = (&mut words, level);
        if b.enters {
            self.slots[usize::from(b.slot)].label.set(state, labels::own(b.slot).into());
            self.add_weight(state, b.slot.into(), weight)?;
        }
        if let Level::Edge(a, ..) = level {
            self.decide(state, [a.slot, b.slot], yes)?;
            self.leave(state, a)?;
        } else if yes {
            return None;
        }
        self.leave(state, b)?;
        if outlook.is_settled {
            self.settle(state, outlook.to_come)?;
        }
        Some(words)
    }

    #[inline(always)]
    fn gains(&self, _: &Self::Rule, _: Self::State) -> u8 {
        0
    }

    #[inline(always)]
    fn shard_key(&self, state: [u64; N], slots: &[u8]) -> u64 {
        labels::shard_key(slots, |slot| self.label(&state, slot))
    }

    fn accepts(&self, state: [u64; N]) -> bool {
        self.complete.get(&state) >= self.districts.parts as u64
    }

    fn key(&self, state: [u64; N]) -> usize {
        if self.is_by_parts { self.complete.get(&state) as usize } else { 0 }
    }

    fn remap_slots(&self, state: [u64; N], moves: &[(u8, u8)]) -> [u64; N] {
        let (mut moved, mut roots) = ([0; N], [0; u64::BITS as usize]);
        self.complete.set(&mut moved, self.complete.get(&state));
        for &(old, new) in moves {
            let label = labels::moved(old, moves, |slot| self.label(&state, slot));
            self.slots[usize::from(new)].label.set(&mut moved, label.into());
            roots[usize::from(old)] = usize::from(label.saturating_sub(1));
        }
        for (old, Slot { label, weight, apart }) in self.slots.iter().enumerate() {
            if label.get(&state) == old as u64 + 1 {
                let new = &self.slots[roots[old]];
                new.weight.set(&mut moved, weight.get(&state));
                new.apart
                    .set(&mut moved, members(apart.get(&state)).map(|at| 1 << roots[at]).sum());
            }
        }
        moved
    }

    fn describe(&self, state: [u64; N], slots: u8) -> String {
        let mut text: String =
            (0..slots).map(|slot| labels::letter(self.label(&state, slot))).collect();
        let letter = |root: usize| labels::letter(labels::own(root as u8));
        for (root, Slot { weight, apart, .. }) in self.slots.iter().enumerate() {
            let (weight, own) = (weight.get(&state), letter(root));
            text.extend((weight > 0).then(|| format!(" {own}={weight}")));
            let later = members(apart.get(&state)).filter(|&other| other > root);
            text.extend(later.map(|other| format!(" {own}|{}", letter(other))));
        }
        format!("{text}, {} complete", self.complete.get(&state))
    }
}
