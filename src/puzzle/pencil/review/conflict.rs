//! A least set of clues that has no answer.
//!
//! To leave a clue out must never take an answer away. So a block of a Simple Loop becomes a cell that may be
//! skipped, a Zip keeps its two ends, and a Numberlink need not fill its board.

use super::{Spot, answers_in_a_share};
use crate::base::Result;
use crate::engine::Effort;
use crate::model::Need;
use crate::problem::{Clues, Genre, Givens, Instance, Linking};

/// With whether none can be left out. It is empty if the clues are not to blame.
pub fn least(instance: &Instance, effort: &mut Effort) -> Result<(Vec<(Spot, String)>, bool)> {
    let mut has_none = |kept: &[usize], shares: u64| -> Result<Option<bool>> {
        let (found, is_decided) =
            answers_in_a_share(&with_only(instance, kept), 1, shares, effort)?;
        Ok(is_decided.then_some(found.is_empty()))
    };
    let (mut kept, mut is_least) = (removable(instance), true);
    if instance.has_pairs() && has_none(&kept, 2)? != Some(true) {
        return Ok((Vec::new(), false));
    }
    // Most clues have no part in it, so they go in runs that halve.
    let mut run = kept.len();
    while run > 0 {
        let mut first = 0;
        while first < kept.len() {
            let fewer = [&kept[..first], &kept[kept.len().min(first + run)..]].concat();
            // What is left open of a run comes up again clue by clue.
            match has_none(&fewer, if run > 1 { 32 } else { 4 })? {
                Some(true) => kept = fewer,
                verdict => {
                    (first, is_least) = (first + run, is_least && (verdict.is_some() || run > 1))
                }
            }
        }
        run = if run == 1 { 0 } else { run.min(kept.len().max(2)).div_ceil(2) };
    }
    let own = with_only(instance, &kept);
    let clues: Vec<(usize, String)> = match &own.givens {
        Givens::Loop(Genre::SimpleLoop, _) => {
            kept.into_iter().map(|cell| (cell, "#".into())).collect()
        }
        Givens::Loop(genre, clues) => {
            clues.iter().map(|&(cell, clue)| (cell, genre.symbol(clue).into())).collect()
        }
        Givens::Linked(clues) => {
            clues.cells.iter().copied().zip(clues.texts.iter().cloned()).collect()
        }
    };
    Ok((clues.into_iter().map(|(cell, text)| (own.grid.row_col(cell), text)).collect(), is_least))
}

/// Each clue that can be left out, by its cell. A pair goes by its first.
fn removable(instance: &Instance) -> Vec<usize> {
    match &instance.givens {
        Givens::Loop(Genre::SimpleLoop, _) => instance.grid.cells_that(Need::Never).collect(),
        Givens::Loop(_, clues) => clues.iter().map(|own| own.0).collect(),
        Givens::Linked(clues) => match clues.linking {
            Linking::Pairs => clues.cells.iter().copied().step_by(2).collect(),
            Linking::InOrder => clues.cells[1..clues.cells.len() - 1].to_vec(),
            Linking::Numbered { .. } => clues.cells.clone(),
        },
    }
}

fn with_only(instance: &Instance, kept: &[usize]) -> Instance {
    let gone = hashbrown::HashSet::<_>::from_iter(
        removable(instance).into_iter().filter(|cell| !kept.contains(cell)),
    );
    let mut own = instance.clone();
    match &mut own.givens {
        Givens::Loop(genre, clues) => {
            clues.retain(|clue| !gone.contains(&clue.0));
            gone.iter()
                .filter(|_| *genre != Genre::Slitherlink)
                .for_each(|&cell| own.grid.sites[cell].cell = Need::May);
            for &cell in gone.iter().filter(|_| *genre == Genre::SimpleLoop) {
                for other in
                    Vec::from_iter(own.grid.beside(cell).filter(|&other| own.grid.is_open(other)))
                {
                    own.grid.set_edge(cell, other, Need::May);
                }
            }
        }
        Givens::Linked(_) if instance.has_places() => {
            return own.with_numbers(
                instance.numbers().into_iter().filter(|own| !gone.contains(&own.1)).collect(),
            );
        }
        Givens::Linked(clues) => {
            let is_kept = |at: &usize| {
                !gone.contains(&clues.cells[if instance.has_pairs() { at & !1 } else { *at }])
            };
            let (cells, texts) = (0..clues.cells.len())
                .filter(is_kept)
                .map(|at| (clues.cells[at], clues.texts[at].clone()))
                .unzip();
            *clues = Clues { cells, texts, linking: clues.linking.clone() }.into();
            for cell in instance.grid.open_cells().filter(|_| instance.has_pairs()) {
                own.grid.sites[cell].cell = Need::May;
            }
        }
    }
    own
}
