//! One-way edges. A directed board has the edges of an undirected one, and says which ways each may be taken.
//!
//! Invariant: an edge that may be taken neither way is `Never`.

use std::sync::Arc;

use hashbrown::HashMap;

use super::{Grid, Need, Network, ascending};

/// By edge, with its lesser cell first. One that is not here may be taken either way.
pub type Arcs = HashMap<[usize; 2], Ways>;

#[derive(Clone, Copy, Debug)]
pub struct Ways {
    /// From the lesser cell, and to it.
    needs: [Need; 2],
    /// Whether they are two arcs, and so may both be taken.
    are_separate: bool,
}

const EITHER: Ways = Ways { needs: [Need::May; 2], are_separate: false };

pub(super) fn of_network(network: &Network) -> Option<Arc<Arcs>> {
    let listing = Some(&network.listing).filter(|own| own.is_directed)?;
    let ways = |&[a, b]: &[u32; 2]| {
        let need = |arc| if listing.times(arc) > 0 { Need::May } else { Need::Never };
        ([a as usize, b as usize], Ways { needs: [[a, b], [b, a]].map(need), are_separate: true })
    };
    let separate = network.edges.iter().filter(|&&edge| listing.has_arcs_at(edge));
    Some(Arc::new(separate.map(ways).collect()))
}

impl Grid {
    /// Whether each step of a solution has a direction.
    pub fn is_directed(&self) -> bool {
        self.arcs.is_some()
    }

    pub fn make_directed(&mut self) -> &mut Arcs {
        Arc::make_mut(self.arcs.get_or_insert_default())
    }

    /// Lets a solution take every two-way edge both ways.
    pub fn separate_arcs(&mut self) {
        for edge in Vec::from_iter(self.edges()) {
            self.make_directed().entry(edge).or_insert(EITHER).are_separate = true;
        }
    }

    fn ways(&self, edge: [usize; 2]) -> Ways {
        *self.arcs.as_ref().and_then(|arcs| arcs.get(&ascending(edge))).unwrap_or(&EITHER)
    }

    /// Whether the two directions of an edge are arcs of their own, each with its need and its weight.
    pub fn has_arcs_at(&self, edge: [usize; 2]) -> bool {
        self.ways(edge).are_separate
    }

    /// What a solution may do from one cell to another.
    pub fn arc(&self, from: usize, to: usize) -> Need {
        let (edge, Ways { needs, are_separate }) = (self.edge(from, to), self.ways([from, to]));
        let [own, opposite] = if from < to { needs } else { [needs[1], needs[0]] };
        match edge {
            _ if !self.is_directed() => edge,
            Need::Never => Need::Never,
            Need::Must if !are_separate && opposite == Need::Never => edge,
            _ => own,
        }
    }

    /// Gives the need that the arc had.
    pub fn set_arc(&mut self, [from, to]: [usize; 2], need: Need) -> Need {
        let ways = self.make_directed().entry(ascending([from, to])).or_insert(EITHER);
        let before = std::mem::replace(&mut ways.needs[usize::from(from > to)], need);
        if ways.needs == [Need::Never; 2] {
            self.set_edge(from, to, Need::Never);
        }
        before
    }

    /// Its edges, or if it is directed its arcs.
    pub fn steps(&self) -> impl Iterator<Item = [usize; 2]> {
        let both = self.edges().flat_map(|[a, b]| [[a, b], [b, a]]);
        both.filter(
            |&[a, b]| if self.is_directed() { self.arc(a, b) != Need::Never } else { a < b },
        )
    }

    /// A step as a solution holds it: with its lesser cell first, unless the board is directed.
    pub fn step(&self, ends: [usize; 2]) -> [usize; 2] {
        if self.is_directed() { ends } else { ascending(ends) }
    }

    /// Whether two cells can make a cycle.
    pub fn has_two_cycles(&self) -> bool {
        let is_one = |ways: &Ways| ways.are_separate && !ways.needs.contains(&Need::Never);
        self.arcs.as_ref().is_some_and(|arcs| arcs.values().any(is_one))
    }

    /// By cell: whether some arcs lead there from one of these.
    pub fn reached_from(&self, cells: &[usize]) -> Vec<bool> {
        let (mut reached, mut open) = (vec![false; self.sites.len()], cells.to_vec());
        while let Some(cell) = open.pop() {
            if !std::mem::replace(&mut reached[cell], true) {
                let others = self.neighbours(cell).map(|link| link.0);
                open.extend(others.filter(|&other| self.arc(cell, other) != Need::Never));
            }
        }
        reached
    }
}
