//! What a line forces by where it has run: no early loop, no wrong label, no number out of turn.

use super::edges::Edges;
use super::{Step, Why};
use crate::model::ascending;
use crate::problem::{Clues, Givens, Linking};

/// Lines that are joined, from one end to the other.
pub struct Strand {
    pub cells: Vec<usize>,
    is_closed: bool,
}

impl Edges {
    /// `None` if it branches.
    pub fn strand(&self, cell: usize) -> Option<Strand> {
        let mut cells = vec![cell];
        for _ in 0..2 {
            cells.reverse();
            loop {
                let (at, before) =
                    (cells[cells.len() - 1], cells.len().checked_sub(2).map(|at| cells[at]));
                self.links(at, Some(true)).nth(2).is_none().then_some(())?;
                match self.links(at, Some(true)).find(|link| Some(link.0) != before) {
                    None => break,
                    Some((next, _)) if next == cells[0] => {
                        return Some(Strand { cells, is_closed: true });
                    }
                    Some((next, _)) => cells.push(next),
                }
            }
        }
        Some(Strand { cells, is_closed: false })
    }

    pub fn of_strand(&self, cell: usize) -> Option<Step> {
        let Strand { mut cells, is_closed } = self.strand(cell)?;
        let ends = ascending([cells[0], cells[cells.len() - 1]]);
        let step = |edge: Option<usize>, is_line, why| {
            Some(Step { facts: Vec::from_iter(edge.map(|own| self.fact(own, is_line))), why })
        };
        let Some(clues) = self.layout.instance.clues() else {
            let closing =
                self.layout.edge(ends).filter(|&edge| is_closed || self.state[edge].is_none())?;
            if !self.is_whole(&cells, closing) {
                return step((!is_closed).then_some(closing), false, Why::Closes(ends));
            }
            let facts = Vec::from_iter(
                self.open_edges().filter(|_| is_closed).map(|edge| self.fact(edge, false)),
            );
            return (!facts.is_empty()).then_some(Step { facts, why: Why::Finished });
        };
        if let Some(why) =
            is_closed.then_some(Why::Closes(ends)).or_else(|| self.fault(clues, &cells))
        {
            return step(None, false, why);
        }
        for _ in 0..2 {
            cells.reverse();
            let end = cells[cells.len() - 1];
            for (next, edge) in self.links(end, None) {
                if cells.contains(&next) {
                    return step(Some(edge), false, Why::Closes([end, next]));
                }
                let mut other = self.strand(next)?.cells;
                if other[0] != next {
                    other.reverse();
                }
                let joined = [&cells[..], &other].concat();
                let has_labels = [joined[0], joined[joined.len() - 1]]
                    .iter()
                    .all(|&own| self.layout.clue_at[own].is_some());
                match self.fault(clues, &joined) {
                    _ if other[0] != next => {}
                    Some(Why::Touches(_)) => {
                        return step(Some(edge), false, Why::Touches([end, next]));
                    }
                    Some(why) => return step(Some(edge), false, why),
                    None if has_labels && self.layout.is_taut => {
                        return step(Some(edge), true, Why::Meets([end, next]));
                    }
                    None => {}
                }
            }
        }
        None
    }

    /// Whether a strand, with the edge that closes it, is an answer of a loop puzzle.
    fn is_whole(&self, cells: &[usize], closing: usize) -> bool {
        let (layout, grid) = (&self.layout, &self.layout.instance.grid);
        let Givens::Loop(genre, clues) = &layout.instance.givens else { return false };
        let has = |edge| {
            layout.edge(edge).is_some_and(|own| own == closing || self.state[own] == Some(true))
        };
        self.lines + usize::from(self.state[closing].is_none()) == cells.len()
            && grid.open_cells().all(|cell| !layout.is_needed[cell] || cells.contains(&cell))
            && clues.iter().all(|&(cell, clue)| genre.clue_of(grid, cell, &has) == Some(clue))
    }

    /// Why no path of a Zip or a Numberlink can run along these cells.
    fn fault(&self, clues: &Clues, cells: &[usize]) -> Option<Why> {
        let met = Vec::from_iter(
            cells.iter().filter_map(|&cell| Some(self.layout.clue_at[cell]? as usize)),
        );
        let mismatch = |[a, b]: [usize; 2]| Why::Mismatch([clues.cells[a], clues.cells[b]]);
        if clues.linking != Linking::Pairs {
            let is_early = met.len() == clues.cells.len()
                && cells.len() < self.layout.instance.grid.open_cells().count();
            let skip = met.array_windows().copied().find(|[a, b]| a.abs_diff(*b) != 1);
            return skip.or(is_early.then(|| [0, met.len() - 1])).map(mismatch);
        } else if let Some(&pair) = met.array_windows().find(|[a, b]| a / 2 != b / 2) {
            return Some(mismatch(pair));
        }
        self.layout.is_taut.then_some(())?;
        // The rest of its path ends with the strand at the other label.
        let twin = if let [only] = met[..] {
            self.strand(clues.cells[only ^ 1])?.cells
        } else {
            Vec::new()
        };
        let mut places = vec![usize::MAX; self.layout.links.len()];
        cells.iter().chain(&twin).enumerate().for_each(|(place, &cell)| places[cell] = place);
        let is_free_end =
            |cell: usize| self.links(cell, Some(true)).count() < self.layout.degree(cell);
        let touch = |(place, &cell): (usize, &usize)| {
            let is_touch = |&&(other, edge): &&(usize, usize)| match places[other] {
                usize::MAX => false,
                own if own < cells.len() => own.abs_diff(place) > 1,
                _ => self.state[edge].is_some() || !is_free_end(cell) || !is_free_end(other),
            };
            self.layout.links[cell].iter().find(is_touch).map(|link| Why::Touches([cell, link.0]))
        };
        cells.iter().enumerate().find_map(touch)
    }
}
