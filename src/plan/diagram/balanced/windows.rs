//! Keeps the cuts whose pieces weigh enough and not too much, by meeting in the middle.
//!
//! From the end, each node gets the list of what the rest of a cut can add to the pieces. From the start, it is
//! copied for each window that this must fall in. Where there is a list, a window shrinks to the sums in it, so
//! windows that hold the same sums are one. Either side has about the square root of the cuts.

use hashbrown::HashMap;

use super::labelled::Layer;
use super::{MOST_PIECES, NODES_PER_TASK, NOWHERE};
use crate::base::Result;

/// By piece.
pub type Sums = [i32; MOST_PIECES];

/// The least and the most.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Window(pub Sums, pub Sums);

/// A copy of a node of the labelled diagram.
pub struct Copied {
    pub node: u32,
    pub links: [u32; MOST_PIECES],
}

fn each(a: Sums, b: Sums, make: impl Fn(i32, i32) -> i32) -> Sums {
    std::array::from_fn(|piece| make(a[piece], b[piece]))
}

impl Window {
    const EMPTY: Self = Self([i32::MAX; MOST_PIECES], [-1; MOST_PIECES]);
    const ZERO: Self = Self([0; MOST_PIECES], [0; MOST_PIECES]);

    fn is_empty(self) -> bool {
        (0..MOST_PIECES).fold(false, |found, piece| found | (self.0[piece] > self.1[piece]))
    }

    fn holds(self, sums: Sums) -> bool {
        !self.within(Self(sums, sums)).is_empty()
    }

    fn within(self, other: Self) -> Self {
        Self(each(self.0, other.0, i32::max), each(self.1, other.1, i32::min))
    }

    fn with(self, other: Self) -> Self {
        Self(each(self.0, other.0, i32::min), each(self.1, other.1, i32::max))
    }

    fn moved(mut self, piece: usize, weight: i32) -> Self {
        (self.0[piece], self.1[piece]) = (self.0[piece] + weight, self.1[piece] + weight);
        self
    }

    /// What one piece does not take of a total, the others must.
    fn sharing(self, total: i32) -> Self {
        let [least, most] =
            [self.0, self.1].map(|sums| sums.iter().map(|&own| i64::from(own)).sum::<i64>());
        let rest = |all: i64, sums: Sums| {
            sums.map(|own| (i64::from(total) - all + i64::from(own)).clamp(-1, total.into()) as i32)
        };
        self.within(Self(rest(most, self.1), rest(least, self.0)))
    }
}

/// For each node of a layer: its sums, sorted by the piece in which they vary most.
struct Lists {
    sums: Vec<Sums>,
    starts: Vec<usize>,
    /// That piece, and whether at most one other varies.
    axes: Vec<(u8, bool)>,
}

impl Lists {
    fn of(&self, node: u32) -> &[Sums] {
        &self.sums[self.starts[node as usize]..self.starts[node as usize + 1]]
    }

    fn shrunk(&self, node: u32, window: Window) -> Window {
        let (sums, (axis, is_line)) = (self.of(node), self.axes[node as usize]);
        let axis = usize::from(axis);
        let sums = &sums[sums.partition_point(|own| own[axis] < window.0[axis])..];
        let mut held = sums[..sums.partition_point(|own| own[axis] <= window.1[axis])]
            .iter()
            .filter(|own| window.holds(**own));
        let around = |all: Window, &own: &Sums| all.with(Window(own, own));
        match is_line {
            true => {
                [held.next(), held.next_back()].into_iter().flatten().fold(Window::EMPTY, around)
            }
            false => held.fold(Window::EMPTY, around),
        }
    }

    /// Those of the layer before, as far as each of its nodes allows.
    fn before(
        &self,
        layer: &Layer,
        weight: i32,
        allowed: &[Window],
        go_on: &dyn Fn(usize) -> Result<()>,
    ) -> Result<Self> {
        let (mut lists, mut own, mut told) =
            (Self { sums: Vec::new(), starts: vec![0], axes: Vec::new() }, Vec::new(), 0);
        for (node, allowed) in layer.nodes.iter().zip(allowed) {
            own.clear();
            for (piece, &link) in node.links.iter().enumerate().filter(|link| *link.1 != NOWHERE) {
                let moved =
                    self.of(link).iter().map(|&sums| Window(sums, sums).moved(piece, weight).0);
                own.extend(moved.filter(|&sums| allowed.holds(sums)));
            }
            let Window(least, most) =
                own.iter().fold(Window::EMPTY, |all, &own| all.with(Window(own, own)));
            let spread = each(most, least, i32::saturating_sub);
            let axis = (0..MOST_PIECES).max_by_key(|&piece| spread[piece]).unwrap_or(0);
            own.sort_unstable_by(|a, b| a[axis].cmp(&b[axis]).then_with(|| a.cmp(b)));
            own.dedup();
            lists.sums.extend_from_slice(&own);
            lists.starts.push(lists.sums.len());
            lists.axes.push((axis as u8, spread.iter().filter(|&&own| own > 0).count() <= 2));
            if lists.sums.len() > told {
                told = lists.sums.len() + NODES_PER_TASK;
                go_on(2 * lists.bytes())?;
            }
        }
        lists.sums.shrink_to_fit();
        Ok(lists)
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.sums[..]) + 10 * self.starts.len()
    }
}

/// By layer and node: what the rest of a cut can add, and what it may add, as far as bounds tell.
fn bounds(layers: &[Layer], weights: &[i32], wanted: Window) -> Vec<Vec<Window>> {
    let of_size = |nodes: usize| vec![Window::EMPTY; nodes];
    let mut rest = Vec::from_iter(
        layers.iter().map(|own| of_size(own.nodes.len())).chain([vec![Window::ZERO]]),
    );
    let links = |at: usize| {
        let nodes = layers[at].nodes.iter().enumerate();
        let all = nodes.flat_map(|(node, own)| {
            own.links.into_iter().enumerate().map(move |(piece, to)| (node, piece, to))
        });
        all.filter(|link| link.2 != NOWHERE).map(|(node, piece, to)| (node, piece, to as usize))
    };
    for at in (0..layers.len()).rev() {
        for (node, piece, to) in links(at) {
            if !rest[at + 1][to].is_empty() {
                rest[at][node] = rest[at][node].with(rest[at + 1][to].moved(piece, weights[at]));
            }
        }
    }
    rest[0][0] = rest[0][0].within(wanted);
    for at in 0..layers.len() {
        let (mut allowed, total) = (of_size(rest[at + 1].len()), weights[at + 1..].iter().sum());
        for (node, piece, to) in links(at).filter(|link| !rest[at][link.0].is_empty()) {
            let own =
                rest[at][node].moved(piece, -weights[at]).within(rest[at + 1][to]).sharing(total);
            allowed[to] = if own.is_empty() { allowed[to] } else { allowed[to].with(own) };
        }
        rest[at + 1] = allowed;
    }
    rest
}

/// The copies of each layer. `go_on` is told the bytes that are held, and the layers that are done.
pub fn copies(
    layers: &[Layer],
    weights: &[i32],
    wanted: Window,
    go_on: &dyn Fn(usize, usize) -> Result<()>,
) -> Result<Vec<Vec<Copied>>> {
    let mut bytes = layers.iter().map(|own| own.nodes.len()).sum::<usize>() * size_of::<Window>();
    go_on(bytes, 0)?;
    let allowed = bounds(layers, weights, wanted);
    // Those of the last layers, from the end.
    let mut lists =
        vec![Lists { sums: vec![Window::ZERO.0], starts: vec![0, 1], axes: vec![(0, true)] }];
    let (mut states, mut made) = (vec![(0, allowed[0][0])], Vec::new());
    for (at, layer) in layers.iter().enumerate() {
        // A sum costs less than a copy.
        while let Some(last) = lists
            .last()
            .filter(|last| at + lists.len() < layers.len() && last.sums.len() < 2 * states.len())
        {
            let earlier = layers.len() - lists.len();
            let more =
                last.before(&layers[earlier], weights[earlier], &allowed[earlier], &|own| {
                    go_on(bytes + own, at)
                })?;
            bytes += more.bytes();
            lists.push(more);
        }
        let listed = (at + lists.len() == layers.len()).then(|| lists.pop()).flatten();
        let (mut next, mut numbers, mut copies) =
            (Vec::new(), HashMap::new(), Vec::with_capacity(states.len()));
        let total = weights[at + 1..].iter().sum();
        for &(node, window) in &states {
            if copies.len() % NODES_PER_TASK == 0 {
                go_on(bytes + 60 * states.len() + 200 * next.len(), at)?;
            }
            let link = |piece: usize| {
                let to = Some(layer.nodes[node as usize].links[piece])
                    .filter(|&to| to != NOWHERE && !window.is_empty())?;
                let left = window
                    .moved(piece, -weights[at])
                    .within(allowed[at + 1][to as usize])
                    .sharing(total);
                let left = listed
                    .as_ref()
                    .filter(|_| !left.is_empty())
                    .map_or(left, |lists| lists.shrunk(to, left));
                (!left.is_empty()).then(|| {
                    *numbers.entry((to, left)).or_insert_with(|| {
                        next.push((to, left));
                        next.len() as u32 - 1
                    })
                })
            };
            copies.push(Copied {
                node,
                links: std::array::from_fn(link).map(|to| to.unwrap_or(NOWHERE)),
            });
        }
        bytes =
            bytes + size_of_val(&copies[..]) - listed.as_ref().map_or(0, Lists::bytes).min(bytes);
        made.push(copies);
        states = next;
    }
    Ok(made)
}
