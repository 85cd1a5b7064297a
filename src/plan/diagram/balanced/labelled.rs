//! The diagram of all cuts into so many pieces, in which each vertex chooses the number of its piece.
//!
//! Pieces are numbered as the sweep meets them, so a cut is one route.

use hashbrown::HashMap;

use super::{MOST_PIECES, MOST_SLOTS, NOWHERE};
use crate::base::Result;
use crate::model::Grid;

pub struct Layer {
    pub vertex: usize,
    /// Its neighbours that the sweep has met, in that order.
    pub earlier: Vec<usize>,
    pub nodes: Vec<Node>,
}

/// By piece: the next node, and a bit for each of the `earlier` vertices that is in another.
#[derive(Clone, Copy)]
pub struct Node {
    pub links: [u32; MOST_PIECES],
    pub severed: [u16; MOST_PIECES],
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    /// For each vertex on the frontier: its piece, plus four times the first slot that it is connected with.
    slots: [u8; MOST_SLOTS],
    begun: u8,
    /// A bit for each piece that has left the frontier.
    closed: u8,
}

/// After the last layer there is only node 0. `go_on` is told the bytes that are held.
pub fn layers(
    grid: &Grid,
    order: &[usize],
    pieces: usize,
    go_on: &dyn Fn(usize) -> Result<()>,
) -> Result<Vec<Layer>> {
    let mut waiting =
        Vec::from_iter((0..grid.sites.len()).map(|vertex| grid.neighbours(vertex).count()));
    let (mut frontier, mut states, mut layers, mut bytes) =
        (Vec::new(), vec![State::default()], Vec::new(), 0);
    for &vertex in order {
        let is_beside =
            |&slot: &usize| grid.neighbours(vertex).any(|link| link.0 == frontier[slot]);
        let beside = Vec::from_iter((0..frontier.len()).filter(is_beside));
        let earlier = Vec::from_iter(beside.iter().map(|&slot| frontier[slot]));
        earlier.iter().for_each(|&own| waiting[own] -= 1);
        waiting[vertex] -= earlier.len();
        frontier.push(vertex);
        let stays = Vec::from_iter(frontier.iter().map(|&own| waiting[own] > 0));
        frontier.retain(|&own| waiting[own] > 0);

        let (mut next, mut numbers, mut nodes) =
            (Vec::new(), HashMap::new(), Vec::with_capacity(states.len()));
        let left = order.len() - layers.len() - 1;
        for (at, state) in states.iter().enumerate() {
            if at % super::NODES_PER_TASK == 0 {
                go_on(bytes + 100 * (states.len() + next.len()))?;
            }
            let mut node = Node { links: [NOWHERE; MOST_PIECES], severed: [0; MOST_PIECES] };
            for piece in 0..pieces.min(usize::from(state.begun) + 1) {
                let after = state.after(piece as u8, &beside, &stays);
                let Some((after, severed)) =
                    after.filter(|own| usize::from(own.0.begun) + left >= pieces)
                else {
                    continue;
                };
                node.severed[piece] = severed;
                node.links[piece] = *numbers.entry(after).or_insert_with(|| {
                    next.push(after);
                    next.len() as u32 - 1
                });
            }
            nodes.push(node);
        }
        (bytes, states) = (bytes + size_of_val(&nodes[..]), next);
        layers.push(Layer { vertex, earlier, nodes });
    }
    Ok(layers)
}

impl State {
    /// A vertex takes the last slot, and joins a piece. Then only some slots stay.
    fn after(mut self, piece: u8, beside: &[usize], stays: &[bool]) -> Option<(Self, u16)> {
        (self.closed >> piece & 1 == 0).then_some(())?;
        let (last, mut severed, mut joined) = (stays.len() - 1, 0, 0_u32);
        for (bit, &slot) in beside.iter().enumerate() {
            match self.slots[slot] {
                own if own % 4 == piece => joined |= 1 << (own / 4),
                _ => severed |= 1 << bit,
            }
        }
        self.slots[last] = piece + 4 * last as u8;
        let mut next = Self { slots: [0; MOST_SLOTS], begun: self.begun.max(piece + 1), ..self };
        // By piece: its fragments, and those of them that stay.
        let (mut all, mut staying, mut names, mut slot) =
            ([0_u32; 4], [0_u32; 4], [0; MOST_SLOTS], 0);
        for (&own, &stays) in self.slots.iter().zip(stays) {
            let (piece, fragment) = (
                usize::from(own % 4),
                if joined >> (own / 4) & 1 == 1 { last } else { usize::from(own / 4) },
            );
            all[piece] |= 1 << fragment;
            if stays {
                if staying[piece] >> fragment & 1 == 0 {
                    names[fragment] = slot as u8;
                }
                staying[piece] |= 1 << fragment;
                next.slots[slot] = piece as u8 + 4 * names[fragment];
                slot += 1;
            }
        }
        for piece in (0..4).filter(|&piece| all[piece] != staying[piece]) {
            all[piece].is_power_of_two().then_some(())?;
            next.closed |= 1 << piece;
        }
        Some((next, severed))
    }
}
