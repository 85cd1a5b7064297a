//! The guess where few cells are needed: the shortest way from a loose end to another.

use std::collections::VecDeque;

use super::state::SearchState;
use crate::engine::search::backtrack::{Guidance, Random};
use crate::engine::search::effort::{Effort, Searching};

const UNSEEN: usize = usize::MAX;

pub fn guess(state: &SearchState, random: &mut Random, effort: &mut Effort) -> Searching<Guidance> {
    let net = &state.net;
    effort.spend(2 * net.vertices())?;
    let loose: Vec<usize> = (0..net.vertices()).filter(|&at| state.lack(at) > 0).collect();
    let lengths = state.lengths();
    if state.is_capped() && state.used() + fewest_to_add(state, &loose) > *lengths.end() {
        return Ok(Guidance::Dead);
    }
    let ends = loose.iter().copied().filter(|&end| state.lack(end) == 1 && !net.is_hub(end));
    let ends: Vec<usize> = ends.collect();
    let source = if ends.is_empty() { loose[0] } else { ends[random.below(ends.len())] };
    let Some(mut way) = shortest_way(state, source) else { return Ok(Guidance::Dead) };
    if state.barred_mate(source).is_none() {
        let length = state.used() + way.len() - 1;
        way = with_detours(state, way, lengths.start().saturating_sub(length));
    }
    Ok(Guidance::Try(way.into_iter().map(|edge| (edge, true)).collect()))
}

/// A lower bound: each edge that is lacking begins a way to some other loose vertex.
fn fewest_to_add(state: &SearchState, loose: &[usize]) -> usize {
    // By vertex: the nearest of `loose`, and the steps from it.
    let mut nearest = vec![(UNSEEN, 0); state.net.vertices()];
    loose.iter().enumerate().for_each(|(owner, &vertex)| nearest[vertex] = (owner, 0));
    let (mut gaps, mut queue) =
        (vec![state.net.vertices(); loose.len()], VecDeque::from(loose.to_vec()));
    while let Some(vertex) = queue.pop_front() {
        let (owner, steps) = nearest[vertex];
        for link in state.free_links(vertex) {
            match nearest[link.to] {
                (UNSEEN, _) => {
                    nearest[link.to] = (owner, steps + 1);
                    queue.push_back(link.to);
                }
                (other, more) if other != owner => gaps[owner] = gaps[owner].min(steps + more),
                _ => {}
            }
        }
    }
    let halves =
        loose.iter().zip(gaps).map(|(&vertex, gap)| state.lack(vertex) as u64 * gap as u64);
    halves.sum::<u64>().div_ceil(2).min(state.net.vertices() as u64) as usize
}

/// The edges from `source` to the nearest loose vertex. A hub is near to all, so it comes last.
fn shortest_way(state: &SearchState, source: usize) -> Option<Vec<usize>> {
    let (net, barred) = (&state.net, state.barred_mate(source));
    let (mut back, mut queue) = (vec![UNSEEN; net.vertices()], VecDeque::from([source]));
    let mut target = None;
    'spread: while let Some(vertex) = queue.pop_front() {
        for link in state.free_links(vertex) {
            if link.to == source || back[link.to] != UNSEEN || Some(link.to) == barred {
                continue;
            }
            back[link.to] = link.edge;
            if state.lack(link.to) == 0 {
                queue.push_back(link.to);
            } else if net.is_hub(link.to) {
                target = target.or(Some(link.to));
            } else {
                target = Some(link.to);
                break 'spread;
            }
        }
    }
    let (mut way, mut vertex) = (Vec::new(), target?);
    while vertex != source {
        way.push(back[vertex]);
        let [a, b] = net.ends_of(back[vertex]);
        vertex ^= a ^ b;
    }
    way.reverse();
    Some(way)
}

/// Lengthens a way by up to `wanted` vertices, replacing edges by the other three of a square.
fn with_detours(state: &SearchState, mut pending: Vec<usize>, mut wanted: usize) -> Vec<usize> {
    let (net, mut way) = (&state.net, Vec::new());
    let mut is_taken = vec![false; net.vertices()];
    pending.iter().flat_map(|&edge| net.ends_of(edge)).for_each(|vertex| is_taken[vertex] = true);
    pending.reverse();
    while let Some(edge) = pending.pop() {
        let is_spare = |vertex: usize| !is_taken[vertex] && state.is_used(vertex).is_none();
        let is_open = |square: &[usize; 3]| {
            square.iter().all(|&edge| state.value(edge).is_none())
                && net.ends_of(square[1]).into_iter().all(is_spare)
        };
        match net.squares(edge).take_while(|_| wanted > 0).find(is_open) {
            Some([out, across, back]) => {
                net.ends_of(across).into_iter().for_each(|vertex| is_taken[vertex] = true);
                // Going straight on first leaves long sides, and those leave no cell behind.
                pending.extend([out, back, across]);
                wanted = wanted.saturating_sub(2);
            }
            None => way.push(edge),
        }
    }
    way
}
