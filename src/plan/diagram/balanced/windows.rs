//! Keeps the cuts whose pieces weigh enough and not too much, by meeting in the middle.
//!
//! From the end, each node gets the list of what the rest of a cut can add to the pieces. From the start, it is
//! copied for each window that this must fall in. Where there is a list, a window shrinks to the sums in it, so
//! windows that hold the same sums are one. Either side has about the square root of the cuts.

use hashbrown::HashMap;

use super::labelled::Layer;
use super::sums::{Lists, Window};
use super::{MOST_PIECES, NODES_PER_TASK, NOWHERE};
use crate::base::Result;

/// A copy of a node of the labelled diagram.
pub struct Copied {
    pub node: u32,
    pub links: [u32; MOST_PIECES],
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
    let mut lists = vec![Lists::last()];
    let (mut states, mut made) = (vec![(0, allowed[0][0])], Vec::new());
    for (at, layer) in layers.iter().enumerate() {
        // A sum costs less than a copy.
        while let Some(last) = lists
            .last()
            .filter(|last| at + lists.len() < layers.len() && last.len() < 2 * states.len())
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
