//! A diagram with the number of solutions below each node, which numbers them all.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use dashu_int::UBig;
use gridcount_kernel::pages;

use super::{Branch, Diagram, END, Last, NODES_PER_TASK, total_nodes};
use crate::base::Result;
use crate::engine::{Counts, add_limbs, from_limbs, is_zero, take_limbs, to_limbs};
use crate::problem::Form;
use crate::run::Context;

pub struct Counted {
    pub diagram: Box<dyn Diagram>,
    /// By layer, and an empty one after the last.
    counts: Vec<Counts>,
    pub bytes: usize,
}

impl Counted {
    pub fn new(diagram: Box<dyn Diagram>, context: &Context) -> Result<Self> {
        let counts = vec![Counts::default(); diagram.layers() + 1];
        let bytes = diagram.bytes() + size_of_val(&counts[..]);
        let mut counted = Self { diagram, counts, bytes };
        let total = total_nodes(&*counted.diagram);
        let (mut limbs, mut done) = (1, 0);
        for layer in (0..counted.diagram.layers()).rev() {
            let nodes = counted.diagram.nodes(layer);
            // A layer's counts outgrow those below once in 64 bits, and it is then summed again.
            let counts = loop {
                // No layer above has shorter counts.
                let to_come = (total as usize - done).saturating_mul(limbs * size_of::<u64>());
                context.budget.admit(counted.bytes.saturating_add(to_come))?;
                let report = |nodes: usize| context.advance((done + nodes) as f64 / total);
                match counted.sum_layer(layer, limbs, context, report)? {
                    Some(counts) => break counts,
                    None => limbs += 1,
                }
            };
            (counted.bytes, done) = (counted.bytes + counts.bytes(), done + nodes);
            counted.counts[layer] = counts;
        }
        Ok(counted)
    }

    /// `None` if a count does not fit so many limbs.
    fn sum_layer(
        &self,
        layer: usize,
        limbs: usize,
        context: &Context,
        report: impl Fn(usize) -> Result<()> + Sync,
    ) -> Result<Option<Counts>> {
        let mut data = pages::zeroed(self.diagram.nodes(layer) * limbs)?.into_vec();
        let mut tasks: Vec<_> = data.chunks_mut(NODES_PER_TASK * limbs).enumerate().collect();
        let (overflowed, done) = (AtomicBool::new(false), AtomicUsize::new(0));
        context.for_each(&mut tasks, |(task, sums)| {
            let mut branches = Vec::new();
            for (node, sum) in (*task * NODES_PER_TASK..).zip(sums.chunks_mut(limbs)) {
                self.diagram.branches(layer, node, &mut branches);
                if branches.iter().any(|branch| add_limbs(sum, self.below(layer, branch))) {
                    overflowed.store(true, Relaxed);
                }
                if overflowed.load(Relaxed) {
                    return Ok(());
                }
            }
            report(done.fetch_add(sums.len() / limbs, Relaxed))
        })?;
        Ok((!overflowed.into_inner()).then_some(Counts { data, limbs }))
    }

    /// The solutions that a branch leads to.
    #[inline(always)]
    pub fn below(&self, layer: usize, branch: &Branch) -> &[u64] {
        if branch.to == END { &[1] } else { self.counts[layer + 1].get(branch.to) }
    }

    pub fn total_limbs(&self) -> &[u64] {
        self.counts[0].get(0)
    }

    pub fn total(&self) -> UBig {
        from_limbs(self.total_limbs())
    }

    /// How many solutions make these first choices.
    #[cfg(all(target_family = "wasm", feature = "cli"))]
    pub fn beginning_with(&self, choices: &[u32]) -> UBig {
        let (mut below, mut branches, mut node) = (self.total_limbs(), Vec::new(), 0);
        for (layer, &choice) in choices.iter().enumerate() {
            if node == END {
                return UBig::ZERO;
            }
            self.diagram.branches(layer, node, &mut branches);
            let taken = branches.iter().find(|branch| branch.label.choice == choice);
            let Some(taken) = taken else { return UBig::ZERO };
            (below, node) = (self.below(layer, taken), taken.to);
        }
        from_limbs(below)
    }

    /// The place of a solution in the list.
    pub fn rank(&self, form: &Form) -> UBig {
        let (mut rank, mut branches, mut node) = (vec![0; self.counts[0].limbs], Vec::new(), 0);
        for (layer, choice) in self.diagram.choices(form).into_iter().enumerate() {
            self.diagram.branches(layer, node, &mut branches);
            let taken = branches.iter().position(|branch| branch.label.choice == choice);
            let taken = taken.expect("the diagram holds every solution");
            for earlier in &branches[..taken] {
                add_limbs(&mut rank, self.below(layer, earlier));
            }
            node = branches[taken].to;
            if node == END {
                break;
            }
        }
        from_limbs(&rank)
    }
}

/// A place in the list. It holds the branches not yet taken, and so needs no more memory for the
/// millionth solution than for the first.
#[derive(Default)]
pub struct Cursor {
    /// Each with its layer, and the next to take on top.
    pending: Vec<(usize, Branch)>,
    choices: Vec<u32>,
    branches: Vec<Branch>,
    last: Last,
}

impl Cursor {
    /// Just before the solution of this index. Past the last, it is at the end.
    pub fn at(counted: &Counted, index: &UBig) -> Self {
        let (mut cursor, mut rest, mut node) = (Self::default(), to_limbs(index), 0);
        for layer in 0.. {
            counted.diagram.branches(layer, node, &mut cursor.branches);
            let holds_it = |branch: &Branch| !take_limbs(&mut rest, counted.below(layer, branch));
            let Some(taken) = cursor.branches.iter().position(holds_it) else { break };
            let branch = cursor.branches[taken];
            if branch.to == END {
                cursor.postpone(counted, layer, taken);
                break;
            }
            cursor.postpone(counted, layer, taken + 1);
            cursor.choices.push(branch.label.choice);
            node = branch.to;
        }
        cursor
    }

    /// Keeps the current branches from `first` on, if they lead to a solution.
    fn postpone(&mut self, counted: &Counted, layer: usize, first: usize) {
        let later = self.branches[first..].iter().rev();
        let live = later.filter(|branch| !is_zero(counted.below(layer, branch)));
        self.pending.extend(live.map(|&branch| (layer, branch)));
    }

    pub fn next(&mut self, counted: &Counted) -> Option<Form> {
        let (mut layer, mut branch) = self.pending.pop()?;
        self.choices.truncate(layer);
        self.choices.push(branch.label.choice);
        while branch.to != END {
            layer += 1;
            counted.diagram.branches(layer, branch.to, &mut self.branches);
            // Some branch leads to a solution, so an only one needs no look at its count.
            branch = match self.branches[..] {
                [only] => only,
                _ => {
                    self.postpone(counted, layer, 0);
                    self.pending.pop()?.1
                }
            };
            self.choices.push(branch.label.choice);
        }
        Some(counted.diagram.form(&self.choices, &mut self.last))
    }
}
