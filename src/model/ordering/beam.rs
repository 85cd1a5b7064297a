//! A beam search for an order: it keeps the beginnings with the narrowest frontiers.
//!
//! After each window of turns only the best beginning stays, so a turn costs the same on a graph
//! of any length.

use hashbrown::HashSet;

use super::{Rating, Subgraph, score_of, states_of};

const WINDOW: usize = 256;
/// The search takes about one step for so many states that the count will meet, and no more than
/// so many steps, about a second's worth.
const STATES_PER_STEP: f64 = 16.0;
const MOST_STEPS: f64 = 1e8;
const WIDEST_BEAM: usize = 1024;
/// A wider frontier is of no use to any engine.
const HOPELESS: usize = 160;
/// A vertex with so many edges undecided may be better off if its neighbours come first.
const HUB: usize = 4;
const NONE: u32 = u32::MAX;

#[derive(Clone, Default)]
struct Beginning {
    /// Each vertex of the frontier, with its edges that are decided.
    frontier: Vec<(u32, u32)>,
    score: u32,
    states: f64,
    /// The sum of the keys of its vertices.
    key: u64,
    /// Its vertices in this window, as bits by their tickets.
    recent: Vec<u64>,
    /// Where its last vertex stands in the trail, counted from 1.
    last: usize,
}

struct Search<'a> {
    piece: &'a Subgraph,
    /// The order up to this window.
    order: Vec<u32>,
    is_placed: Vec<bool>,
    /// By vertex: how many of its first neighbours are placed.
    passed: Vec<usize>,
    /// By vertex: a small number, if some beginning has taken it in this window.
    tickets: Vec<u32>,
    tickets_given: u32,
    /// Each vertex that was taken in this window, with where the one before it stands.
    trail: Vec<(u32, usize)>,
    /// By vertex: its decided edges, in the beginning at hand.
    edges: Vec<u32>,
}

/// `known` is the best order so far, which says how much effort the search is worth.
pub fn search(piece: &Subgraph, firsts: &[u32], known: Rating) -> Option<Vec<u32>> {
    let links: usize = piece.0.iter().map(Vec::len).sum();
    let steps_each = links as f64 * known.width.clamp(1, HOPELESS) as f64;
    let beam = ((known.states / STATES_PER_STEP).min(MOST_STEPS) / steps_each) as usize;
    let mut search = Search {
        piece,
        order: Vec::new(),
        is_placed: vec![false; piece.len()],
        passed: vec![0; piece.len()],
        tickets: vec![NONE; piece.len()],
        tickets_given: 0,
        trail: Vec::new(),
        edges: vec![0; piece.len()],
    };
    let mut kept: Vec<_> =
        firsts.iter().map(|&first| search.after(&Beginning::default(), first)).collect();
    for turn in 1..piece.len() {
        if turn % WINDOW == 0 {
            kept = vec![search.settle(kept)];
        }
        kept = search.turn(&kept, beam.clamp(1, WIDEST_BEAM));
        kept.first()?;
    }
    search.settle(kept);
    Some(search.order)
}

fn key_of(vertex: u32) -> u64 {
    let mixed = (u64::from(vertex) + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9).rotate_left(31)
}

impl Search<'_> {
    fn has(&self, beginning: &Beginning, vertex: u32) -> bool {
        let ticket = self.tickets[vertex as usize] as usize;
        self.is_placed[vertex as usize]
            || beginning.recent.get(ticket / 64).is_some_and(|word| word >> (ticket % 64) & 1 == 1)
    }

    fn turn(&mut self, kept: &[Beginning], beam: usize) -> Vec<Beginning> {
        let mut options = Vec::new();
        for (at, beginning) in kept.iter().enumerate() {
            for &(vertex, edges) in &beginning.frontier {
                self.edges[vertex as usize] = edges;
            }
            // Among equals, the latest to join the frontier comes first, which suits trees.
            for &(vertex, edges) in beginning.frontier.iter().rev() {
                let undecided = self.piece.neighbours(vertex).len() - edges as usize;
                let beside = (undecided >= HUB).then(|| self.fresh_neighbour(beginning, vertex));
                let own = (undecided <= HOPELESS).then_some(vertex);
                for vertex in own.into_iter().chain(beside.flatten()) {
                    options.push((self.score_after(beginning, vertex), at, options.len(), vertex));
                }
            }
            beginning.frontier.iter().for_each(|&(vertex, _)| self.edges[vertex as usize] = 0);
        }
        let rank = |option: &(u32, usize, usize, u32)| {
            (option.0, kept[option.1].states.to_bits(), option.2)
        };
        if options.len() > 4 * beam {
            options.select_nth_unstable_by_key(4 * beam, rank);
            options.truncate(4 * beam);
        }
        options.sort_unstable_by_key(rank);
        let mut met = HashSet::new();
        options.retain(|&(_, at, _, vertex)| met.insert(kept[at].key.wrapping_add(key_of(vertex))));
        let next =
            options.iter().take(beam).map(|&(_, at, _, vertex)| self.after(&kept[at], vertex));
        next.filter(|beginning| beginning.frontier.len() <= HOPELESS).collect()
    }

    /// A neighbour that is neither taken nor on the frontier.
    fn fresh_neighbour(&mut self, beginning: &Beginning, hub: u32) -> Option<u32> {
        let (neighbours, passed) = (self.piece.neighbours(hub), &mut self.passed[hub as usize]);
        *passed +=
            neighbours[*passed..].iter().take_while(|&&at| self.is_placed[at as usize]).count();
        let mut rest = neighbours[*passed..].iter().copied().take(2 * WINDOW + HOPELESS);
        rest.find(|&at| {
            self.edges[at as usize] == 0
                && !self.has(beginning, at)
                && self.piece.neighbours(at).len() <= HOPELESS
        })
    }

    /// The neighbours that a beginning has not taken.
    fn still_to_come(&self, beginning: &Beginning, vertex: u32) -> impl Iterator<Item = u32> {
        self.piece.neighbours(vertex).iter().copied().filter(|&other| !self.has(beginning, other))
    }

    fn score_after(&self, beginning: &Beginning, vertex: u32) -> u32 {
        let edges = self.still_to_come(beginning, vertex).map(|other| self.edges[other as usize]);
        let added: u32 = edges.map(|edges| score_of(edges + 1) - score_of(edges)).sum();
        beginning.score + added - score_of(self.edges[vertex as usize])
    }

    fn after(&mut self, before: &Beginning, vertex: u32) -> Beginning {
        let mut frontier = before.frontier.clone();
        frontier.retain(|seat| seat.0 != vertex);
        for other in self.still_to_come(before, vertex) {
            match frontier.iter_mut().take(2 * HOPELESS).find(|seat| seat.0 == other) {
                Some(seat) => seat.1 += 1,
                None => frontier.push((other, 1)),
            }
        }
        if self.tickets[vertex as usize] == NONE {
            self.tickets[vertex as usize] = self.tickets_given;
            self.tickets_given += 1;
        }
        let (ticket, mut recent) = (self.tickets[vertex as usize] as usize, before.recent.clone());
        recent.resize(recent.len().max(ticket / 64 + 1), 0);
        recent[ticket / 64] |= 1 << (ticket % 64);
        self.trail.push((vertex, before.last));
        let score = frontier.iter().map(|seat| score_of(seat.1)).sum();
        let (states, key) =
            (before.states + states_of(score), before.key.wrapping_add(key_of(vertex)));
        Beginning { frontier, score, states, key, recent, last: self.trail.len() }
    }

    /// Makes the first of the beginnings final.
    fn settle(&mut self, mut kept: Vec<Beginning>) -> Beginning {
        let (mut best, start) = (kept.swap_remove(0), self.order.len());
        while let Some(at) = best.last.checked_sub(1) {
            let vertex;
            (vertex, best.last) = self.trail[at];
            self.is_placed[vertex as usize] = true;
            self.order.push(vertex);
        }
        self.order[start..].reverse();
        self.trail.drain(..).for_each(|(vertex, _)| self.tickets[vertex as usize] = NONE);
        self.tickets_given = 0;
        Beginning { recent: Vec::new(), states: 0.0, ..best }
    }
}
