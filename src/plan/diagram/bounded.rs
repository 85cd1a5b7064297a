//! The diagram of the solutions whose weight is in a range.
//!
//! A node is entered with some weight so far. All weights of one interval leave the same solutions below it,
//! and share one copy of it. Where they leave all, the node itself serves.
//! Source: Minato, Kawahara, Banbara, Horiyama, Takigawa and Yamaguchi, interval-memoized backtracking (2022).

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Branch, Diagram, Extremes, Label, Last, NODES_PER_TASK, weight_of};
use crate::base::Result;
use crate::problem::{Form, Part, Scale};
use crate::run::Context;

/// Further from 0 than any weight, and than any bound less a weight.
const FAR: i128 = 1 << 126;
/// In a tree whose leaves are partly empty.
const BYTES_PER_INTERVAL: usize = 110;

/// By node and the start of an interval: its end, and its copy.
type Intervals = BTreeMap<(usize, i128), (i128, Option<usize>)>;

struct Bounded {
    all: Box<dyn Diagram>,
    layers: Vec<Copies>,
}

/// The copies in one layer, which are numbered after its own nodes.
#[derive(Default)]
struct Copies {
    first: usize,
    ends: Vec<usize>,
    branches: Vec<Branch>,
}

/// The node that stands for another over an interval of weights so far, unless they leave no solution.
#[derive(Clone, Copy)]
struct Outcome {
    node: Option<usize>,
    interval: [i128; 2],
}

/// A node whose copy is being made.
struct Visit {
    node: usize,
    so_far: i128,
    interval: [i128; 2],
    /// Where its branches begin, among those still to be followed and among those that are kept.
    untried: usize,
    kept: usize,
}

pub fn bounded(
    all: Box<dyn Diagram>,
    scale: &Scale,
    range: RangeInclusive<i128>,
    context: &Context,
) -> Result<Box<dyn Diagram>> {
    let weight = |layer, label| weight_of(&*all, layer, label, &|part| scale.of(part));
    let (extremes, (min, max)) =
        (Extremes::new(&*all, &weight, true, context)?, range.into_inner());
    let mut layers = Vec::from_iter(
        (0..all.layers()).map(|at| Copies { first: all.nodes(at), ..Copies::default() }),
    );
    let mut known: Vec<Intervals> = vec![BTreeMap::new(); all.layers() + 1];
    let look_up = |known: &Intervals, layer, node, so_far: i128| {
        let (least, most) =
            (extremes.least(layer, node).expect("it is live"), extremes.most(layer, node));
        let (node, interval) = match () {
            _ if so_far + least > max => (None, [max - least + 1, FAR]),
            _ if so_far + most < min => (None, [-FAR, min - most - 1]),
            _ if so_far + least >= min && so_far + most <= max => {
                (Some(node), [min - least, max - most])
            }
            _ => {
                let (&(own, start), &(end, copy)) = known.range(..=(node, so_far)).next_back()?;
                (own == node && so_far <= end).then_some((copy, [start, end]))?
            }
        };
        Some(Outcome { node, interval })
    };
    let (mut untried, mut kept, mut branches, mut made) = (Vec::new(), Vec::new(), Vec::new(), 0);
    let mut enter =
        |layer: usize, node: usize, so_far: i128, untried: &mut Vec<Branch>, kept: usize| {
            let visit = Visit { node, so_far, interval: [-FAR, FAR], untried: untried.len(), kept };
            all.branches(layer, node, &mut branches);
            untried.extend(
                branches.iter().rev().filter(|own| extremes.least(layer + 1, own.to).is_some()),
            );
            visit
        };
    let (mut path, mut bytes) = (vec![enter(0, 0, 0, &mut untried, 0)], extremes.bytes);
    while let Some(visit) = path.last_mut() {
        let Some(&branch) = untried[visit.untried..].last() else {
            let Visit { node, interval: [start, end], kept: first, .. } =
                path.pop().expect("it is there");
            let copies = &mut layers[path.len()];
            let copy = (kept.len() > first).then(|| copies.first + copies.ends.len());
            bytes += BYTES_PER_INTERVAL + 2 * (kept.len() - first) * size_of::<Branch>();
            copies.branches.extend(kept.drain(first..));
            copies.ends.extend(copy.map(|_| copies.branches.len()));
            known[path.len()].insert((node, start), (end, copy));
            made += 1;
            if made % NODES_PER_TASK == 0 {
                context.budget.admit(bytes).map_err(|error| error.at_flag("cost"))?;
                context.go_on()?;
            }
            continue;
        };
        let (visit_at, so_far) = (path.len() - 1, path[path.len() - 1].so_far);
        let [weight, _] = extremes.through(visit_at, &branch).expect("it is live");
        match look_up(&known[visit_at + 1], visit_at + 1, branch.to, so_far + weight) {
            None => {
                path.push(enter(visit_at + 1, branch.to, so_far + weight, &mut untried, kept.len()))
            }
            Some(Outcome { node, interval: [start, end] }) => {
                let own = &mut path[visit_at].interval;
                *own = [own[0].max(start - weight), own[1].min(end - weight)];
                kept.extend(node.map(|to| Branch { to, ..branch }));
                untried.pop();
            }
        }
    }
    drop((extremes, known));
    layers.iter_mut().for_each(|own| own.branches.shrink_to_fit());
    Ok(Box::new(Bounded { all, layers }))
}

impl Diagram for Bounded {
    fn layers(&self) -> usize {
        self.layers.len()
    }

    fn nodes(&self, layer: usize) -> usize {
        if layer == 0 { 1 } else { self.layers[layer].first + self.layers[layer].ends.len() }
    }

    fn bytes(&self) -> usize {
        let of_layer = |own: &Copies| size_of_val(&own.ends[..]) + size_of_val(&own.branches[..]);
        self.all.bytes() + self.layers.iter().map(of_layer).sum::<usize>()
    }

    fn branches(&self, layer: usize, node: usize, branches: &mut Vec<Branch>) {
        let copies = &self.layers[layer];
        let own = match node.checked_sub(copies.first) {
            _ if layer == 0 => &copies.branches[..],
            None => return self.all.branches(layer, node, branches),
            Some(copy) => {
                &copies.branches
                    [copy.checked_sub(1).map_or(0, |before| copies.ends[before])..copies.ends[copy]]
            }
        };
        branches.clear();
        branches.extend_from_slice(own);
    }

    fn parts(&self, layer: usize, label: Label, visit: &mut dyn FnMut(Part)) {
        self.all.parts(layer, label, visit);
    }

    fn weight(&self, layer: usize, label: Label) -> i64 {
        self.all.weight(layer, label)
    }

    fn decided(&self, layer: usize) -> Option<Vec<Part>> {
        self.all.decided(layer)
    }

    fn form(&self, choices: &[u32], last: &mut Last) -> Form {
        self.all.form(choices, last)
    }

    fn choices(&self, form: &Form) -> Vec<u32> {
        self.all.choices(form)
    }
}
