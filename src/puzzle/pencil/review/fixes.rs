//! The further clues that leave just one of several answers.

use std::fmt;

use serde_json::{Value, json};

use super::{Spot, answers_in_a_share};
use crate::base::Result;
use crate::engine::Effort;
use crate::model::{Graph, Need};
use crate::problem::{Answer, BLACK, Fact, Genre, Givens, Instance, WHITE, is_square};

/// New pairs are looked for in the empty cells of so many answers, and so many are tried.
const ANSWERS_WITH_PAIRS: usize = 8;
const MOST_PAIRS: usize = 24;

/// A further clue.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fix {
    /// A digit, a pearl or a number, as a map has it.
    Clue(Spot, String),
    /// Two equal labels of a Numberlink.
    Pair(Spot, Spot),
    /// As `--wall`.
    Wall(Spot, Spot),
    /// A line that is given, as by `--use`.
    Line(Spot, Spot),
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Clue(Genre, usize, u8),
    Fact(Fact),
    Pair([usize; 2]),
}

/// With whether all could be decided. `found` has at least two answers, and all if `has_all`.
pub fn all(
    instance: &Instance,
    mut found: Vec<Answer>,
    has_all: bool,
    effort: &mut Effort,
) -> Result<(Vec<Fix>, bool)> {
    let (mut fixes, mut is_complete) = (Vec::new(), true);
    // New pairs come last, as they are only some of all, and must not take the time of the others.
    let pairs = if instance.has_pairs() { pairs(instance, &found) } else { Vec::new() };
    for change in candidates(instance).into_iter().chain(pairs) {
        let is_pair = matches!(change, Change::Pair(_));
        let mut left = found.iter().filter(|own| change.holds(instance, own)).take(2).count();
        if left < 2 && (is_pair || !has_all) {
            let Some(changed) = change.made(instance) else { continue };
            let (mut more, is_decided) = answers_in_a_share(&changed, 2, 8, effort)?;
            is_complete &= is_decided || is_pair;
            left = if is_decided { more.len() } else { 0 };
            // An answer that is there twice would pass for two.
            more.retain(|own| !is_pair && found.iter().all(|other| other.form != own.form));
            found.append(&mut more);
        }
        if left == 1 {
            fixes.insert(if is_pair { 0 } else { fixes.len() }, change.fix(instance));
        }
    }
    Ok((fixes, is_complete))
}

/// One more block would leave a Simple Loop an odd number of cells, so its clues here are edges, like a Zip's.
fn candidates(instance: &Instance) -> Vec<Change> {
    let (grid, numbers) = (&instance.grid, instance.numbers());
    match &instance.givens {
        &Givens::Loop(genre @ (Genre::Slitherlink | Genre::Masyu), ref clues) => {
            let is_masyu = genre == Genre::Masyu;
            let is_free = |&cell: &usize| {
                (is_masyu || is_square(grid, cell))
                    && clues.binary_search_by_key(&cell, |own| own.0).is_err()
            };
            let of_cell = |cell| {
                (if is_masyu { WHITE..=BLACK } else { 0..=4 })
                    .map(move |clue| Change::Clue(genre, cell, clue))
            };
            grid.open_cells().filter(is_free).flat_map(of_cell).collect()
        }
        _ if instance.has_places() => {
            let places = Vec::from_iter(
                (0..grid.open_cells().count())
                    .filter(|place| numbers.iter().all(|own| own.0 != place + 1)),
            );
            let free = grid.open_cells().filter(|&cell| numbers.iter().all(|own| own.1 != cell));
            let graph = Graph::from_grid(grid);
            let near = |cell: usize| {
                let distances = graph.distances(cell);
                let can_reach = |place: &&usize| {
                    numbers
                        .iter()
                        .all(|own| distances[own.1] as usize <= own.0.abs_diff(**place + 1))
                };
                Vec::from_iter(
                    places
                        .iter()
                        .filter(can_reach)
                        .map(|&place| Change::Fact(Fact::Place(cell, place))),
                )
            };
            free.flat_map(near).collect()
        }
        _ => {
            let edges = || grid.edges().filter(|&[a, b]| grid.edge(a, b) == Need::May);
            [false, true]
                .into_iter()
                .flat_map(|is_line| {
                    edges().map(move |edge| Change::Fact(Fact::Edge(edge, is_line)))
                })
                .collect()
        }
    }
}

/// In each piece of some answers' empty cells, two that are far apart.
fn pairs(instance: &Instance, found: &[Answer]) -> Vec<Change> {
    let (grid, mut pairs) = (&instance.grid, Vec::new());
    for answer in found.iter().take(ANSWERS_WITH_PAIRS) {
        let is_empty = |cell: usize| {
            grid.neighbours(cell).all(|link| !answer.has(crate::model::ascending([cell, link.0])))
        };
        let piece = |first: usize| {
            let (mut cells, mut at) = (vec![first], 0);
            while let Some(&cell) = cells.get(at) {
                let more = Vec::from_iter(
                    grid.neighbours(cell)
                        .map(|link| link.0)
                        .filter(|own| is_empty(*own) && !cells.contains(own)),
                );
                cells.extend(more);
                at += 1;
            }
            cells
        };
        let mut rest = Vec::from_iter(grid.open_cells().filter(|&cell| is_empty(cell)));
        while let Some(first) = rest.pop() {
            let cells = piece(piece(first).pop().unwrap_or(first));
            rest.retain(|cell| !cells.contains(cell));
            let pair = Change::Pair(crate::model::ascending([cells[0], cells[cells.len() - 1]]));
            pairs.extend((cells.len() > 1 && !pairs.contains(&pair)).then_some(pair));
        }
    }
    pairs.truncate(MOST_PAIRS);
    pairs
}

impl Change {
    /// Whether an answer would still be one.
    fn holds(self, instance: &Instance, answer: &Answer) -> bool {
        match self {
            Self::Clue(genre, cell, clue) => {
                genre.clue_of(&instance.grid, cell, &|edge| answer.has(edge)) == Some(clue)
            }
            Self::Fact(fact) => answer.holds(fact),
            Self::Pair(_) => false,
        }
    }

    fn made(self, instance: &Instance) -> Option<Instance> {
        let mut own = instance.clone();
        match (self, &mut own.givens) {
            (Self::Clue(genre, cell, clue), Givens::Loop(_, clues)) => {
                clues.push((cell, clue));
                if genre == Genre::Masyu {
                    own.grid.sites[cell].cell = Need::Must;
                }
            }
            (Self::Pair(cells), Givens::Linked(clues)) => {
                let clues = std::sync::Arc::make_mut(clues);
                clues.cells.extend(cells);
                clues.texts.extend([String::new(), String::new()]);
                cells.into_iter().for_each(|cell| own.grid.sites[cell].cell = Need::Must);
            }
            (Self::Fact(fact), _) => return instance.with(&[fact]),
            _ => return None,
        }
        Some(own)
    }

    fn fix(self, instance: &Instance) -> Fix {
        let spot = |cell| instance.grid.row_col(cell);
        match self {
            Self::Clue(genre, cell, clue) => Fix::Clue(spot(cell), genre.symbol(clue).into()),
            Self::Fact(Fact::Place(cell, place)) => Fix::Clue(spot(cell), (place + 1).to_string()),
            Self::Fact(Fact::Edge([a, b], true)) => Fix::Line(spot(a), spot(b)),
            Self::Fact(Fact::Edge([a, b], false)) => Fix::Wall(spot(a), spot(b)),
            Self::Pair([a, b]) => Fix::Pair(spot(a), spot(b)),
        }
    }
}

impl Fix {
    pub(super) fn to_json(&self) -> Value {
        match self {
            Self::Clue(cell, clue) => json!({ "kind": "clue", "cells": [cell], "clue": clue }),
            Self::Pair(a, b) => json!({ "kind": "pair", "cells": [a, b] }),
            Self::Wall(a, b) => json!({ "kind": "wall", "cells": [a, b] }),
            Self::Line(a, b) => json!({ "kind": "line", "cells": [a, b] }),
        }
    }
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clue((row, col), clue) => write!(f, "{clue} at {row},{col}"),
            Self::Pair((a, b), (c, d)) => write!(f, "a new label at {a},{b} and {c},{d}"),
            Self::Wall((a, b), (c, d)) => write!(f, "a wall at {a},{b}:{c},{d}"),
            Self::Line((a, b), (c, d)) => write!(f, "a given line at {a},{b}:{c},{d}"),
        }
    }
}
