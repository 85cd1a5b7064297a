//! The terms of a table that rest on a convention, where other sources often differ.

use super::{Question, Sequence};
use crate::family::Family;
use crate::model::{Mark, Moves, ascending};

/// No convention bears on a later term alone.
const TERMS_LOOKED_AT: u64 = 8;
const MOST_CELLS_LOOKED_AT: usize = 10_000;

const ONE_EDGE: &str = "two steps round the board lead to one cell here, and count as one edge";
const ONE_CELL: &str =
    "the board is one cell, which is a tour by itself, but no cycle and no path of a step";

impl Question {
    fn conventions(&self) -> Vec<String> {
        let geometry = self.geometry_with(3);
        let mut notes = Vec::from_iter(geometry.note());
        let is_small = self.axes().is_some_and(|axes| axes.cells() <= MOST_CELLS_LOOKED_AT);
        let Some(expanded) = is_small.then(|| self.expanded().ok()).flatten() else { return notes };
        if geometry.wraps.contains(&true)
            && geometry.lattice().is_some_and(|own| !Moves::rides(own))
        {
            let mut edges = Vec::from_iter(geometry.edges().map(ascending));
            edges.sort_unstable();
            notes.extend(edges.array_windows().any(|[a, b]| a == b).then(|| ONE_EDGE.into()));
        }
        let blocked = expanded.board.marks.iter().filter(|mark| **mark == Mark::Blocked).count();
        let is_route = matches!(
            self.family,
            Family::Paths | Family::Tours | Family::Cycles | Family::ClosedTours
        );
        notes.extend((is_route && geometry.axes.cells() - blocked == 1).then(|| ONE_CELL.into()));
        notes
    }
}

impl Sequence {
    /// Adds what is to be said of the small boards from `first` to `last` to the notes on a large one.
    pub fn notes_from(&self, first: u64, last: u64, mut notes: Vec<String>) -> Vec<String> {
        let (mut found, looked_to) =
            (Vec::<(String, Vec<u64>)>::new(), first.saturating_add(TERMS_LOOKED_AT));
        for n in first..=last.min(looked_to) {
            // In an array, the other index is taken past all conventions, and then the same.
            let indices = [[n, n], [n, looked_to], [looked_to, n]];
            let questions = indices[..if self.is_array { 3 } else { 1 }].iter();
            for note in questions.flat_map(|&own| self.on(own)).flat_map(|own| own.conventions()) {
                match found.iter_mut().find(|own| own.0 == note) {
                    Some((_, terms)) => terms.extend((terms.last() != Some(&n)).then_some(n)),
                    None => found.push((note, vec![n])),
                }
            }
        }
        found.retain(|(note, _)| !notes.contains(note));
        notes.extend(found.into_iter().map(|(note, terms)| {
            let index = match self.is_array {
                true if note == ONE_CELL => "M = N",
                true => "M or N",
                false => "n",
            };
            match terms.last() == Some(&looked_to) {
                true => note,
                false => format!(
                    "at {index} = {}, {note}",
                    Vec::from_iter(terms.iter().map(u64::to_string)).join(", ")
                ),
            }
        }));
        notes
    }
}
