//! The weights of all pieces at once: windows of them, and lists in which a window finds its own.

use super::labelled::Layer;
use super::{MOST_PIECES, NODES_PER_TASK, NOWHERE};
use crate::base::Result;

/// So many sums are looked at one by one.
const LEAF: usize = 16;

/// By piece.
pub type Sums = [i32; MOST_PIECES];

/// The least and the most.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Window(pub Sums, pub Sums);

fn each(a: Sums, b: Sums, make: impl Fn(i32, i32) -> i32) -> Sums {
    std::array::from_fn(|piece| make(a[piece], b[piece]))
}

impl Window {
    pub const EMPTY: Self = Self([i32::MAX; MOST_PIECES], [-1; MOST_PIECES]);
    pub const ZERO: Self = Self([0; MOST_PIECES], [0; MOST_PIECES]);

    pub fn is_empty(self) -> bool {
        (0..MOST_PIECES).fold(false, |found, piece| found | (self.0[piece] > self.1[piece]))
    }

    pub fn holds(self, sums: Sums) -> bool {
        !self.within(Self(sums, sums)).is_empty()
    }

    pub fn within(self, other: Self) -> Self {
        Self(each(self.0, other.0, i32::max), each(self.1, other.1, i32::min))
    }

    pub fn with(self, other: Self) -> Self {
        Self(each(self.0, other.0, i32::min), each(self.1, other.1, i32::max))
    }

    pub fn moved(mut self, piece: usize, weight: i32) -> Self {
        (self.0[piece], self.1[piece]) = (self.0[piece] + weight, self.1[piece] + weight);
        self
    }

    /// What one piece does not take of a total, the others must.
    pub fn sharing(self, total: i32) -> Self {
        let [least, most] =
            [self.0, self.1].map(|sums| sums.iter().map(|&own| i64::from(own)).sum::<i64>());
        let rest = |all: i64, sums: Sums| {
            sums.map(|own| (i64::from(total) - all + i64::from(own)).clamp(-1, total.into()) as i32)
        };
        self.within(Self(rest(most, self.1), rest(least, self.0)))
    }
}

/// For each node of a layer: its sums, as a k-d tree.
#[derive(Default)]
pub struct Lists {
    sums: Vec<Sums>,
    /// Round the sums of each branch of a tree, in the order of a heap.
    windows: Vec<Window>,
    /// Where the sums and the windows of each node end.
    ends: Vec<[usize; 2]>,
}

impl Lists {
    /// After the last layer.
    pub fn last() -> Self {
        Self { sums: vec![Window::ZERO.0], windows: vec![Window::ZERO], ends: vec![[1, 1]] }
    }

    pub fn len(&self) -> usize {
        self.sums.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.sums[..]) + size_of_val(&self.windows[..]) + size_of_val(&self.ends[..])
    }

    fn of(&self, node: u32) -> (&[Sums], &[Window]) {
        let [start, end] = [
            node.checked_sub(1).map_or([0; 2], |own| self.ends[own as usize]),
            self.ends[node as usize],
        ];
        (&self.sums[start[0]..end[0]], &self.windows[start[1]..end[1]])
    }

    /// The least window that holds the same sums of a node.
    pub fn shrunk(&self, node: u32, window: Window) -> Window {
        let (sums, windows) = self.of(node);
        widened(Window::EMPTY, window, sums, windows, 0)
    }

    /// Those of the layer before, as far as each of its nodes allows.
    pub fn before(
        &self,
        layer: &Layer,
        weight: i32,
        allowed: &[Window],
        go_on: &dyn Fn(usize) -> Result<()>,
    ) -> Result<Self> {
        let (mut lists, mut own, mut told) = (Self::default(), Vec::new(), 0);
        for (node, allowed) in layer.nodes.iter().zip(allowed) {
            own.clear();
            for (piece, &link) in node.links.iter().enumerate().filter(|link| *link.1 != NOWHERE) {
                let moved =
                    self.of(link).0.iter().map(|&sums| Window(sums, sums).moved(piece, weight).0);
                own.extend(moved.filter(|&sums| allowed.holds(sums)));
            }
            own.sort_unstable_by_key(|&sums| bytemuck::cast::<Sums, u128>(sums));
            own.dedup();
            let first = lists.windows.len();
            lists.windows.resize(
                first + 2 * own.len().div_ceil(LEAF).next_power_of_two() - 1,
                Window::EMPTY,
            );
            arrange(&mut own, &mut lists.windows[first..], 0);
            lists.sums.extend_from_slice(&own);
            lists.ends.push([lists.sums.len(), lists.windows.len()]);
            if lists.len() > told {
                told = lists.len() + NODES_PER_TASK;
                go_on(2 * lists.bytes())?;
            }
        }
        lists.sums.shrink_to_fit();
        lists.windows.shrink_to_fit();
        Ok(lists)
    }
}

/// Halves the sums by the piece in which they vary most.
fn arrange(sums: &mut [Sums], windows: &mut [Window], at: usize) {
    windows[at] = sums.iter().fold(Window::EMPTY, |all, &own| all.with(Window(own, own)));
    if sums.len() > LEAF {
        let (Window(least, most), half) = (windows[at], sums.len() / 2);
        let axis = (0..MOST_PIECES).max_by_key(|&piece| most[piece] - least[piece]).unwrap_or(0);
        sums.select_nth_unstable_by_key(half, |own| own[axis]);
        arrange(&mut sums[..half], windows, 2 * at + 1);
        arrange(&mut sums[half..], windows, 2 * at + 2);
    }
}

/// What is found so far, with the sums of a branch that are wanted.
fn widened(found: Window, wanted: Window, sums: &[Sums], windows: &[Window], at: usize) -> Window {
    let shared = windows[at].within(wanted);
    if shared.is_empty() || found.with(shared) == found {
        found
    } else if shared == windows[at] {
        found.with(shared)
    } else if sums.len() <= LEAF {
        sums.iter()
            .filter(|own| wanted.holds(**own))
            .fold(found, |all, &own| all.with(Window(own, own)))
    } else {
        let (low, high) = sums.split_at(sums.len() / 2);
        widened(widened(found, wanted, low, windows, 2 * at + 1), wanted, high, windows, 2 * at + 2)
    }
}
