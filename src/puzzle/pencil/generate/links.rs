//! Makes Numberlink: the board is covered with a few long paths that never run beside themselves, and those are
//! cut where a second answer differs.

use super::Workshop;
use crate::engine::Searching;
use crate::model::{Grid, Need};
use crate::problem::{Clues, Form, Givens, Instance, Linking};
use crate::puzzle::pencil::Grade;

/// For each cell: how often an end is moved at first.
const STIRS: usize = 400;
/// By its cells, what a path costs. Few are better than many, and an empty cell or a short path is dull.
const COSTS: [isize; 5] = [0, 24, 14, 8, 5];
const NONE: usize = usize::MAX;

/// For each cell, those that it is joined to.
#[derive(Clone)]
struct Cover(Vec<[usize; 2]>);

pub fn attempt(grid: &Grid, workshop: &mut Workshop) -> Searching<Option<(Instance, Form)>> {
    let (cells, mut cover) =
        (Vec::from_iter(grid.open_cells()), Cover(vec![[NONE; 2]; grid.sites.len()]));
    let mut cost = cover.cost(grid).unwrap_or(0);
    // A hard puzzle has few labels, so its stirring goes on ever colder.
    let rounds = if workshop.grade > Some(Grade::Medium) { 3 } else { 1 };
    for turn in 0..rounds * STIRS * cells.len() {
        workshop.effort.spend(1)?;
        let coldness = 2 + (turn / (STIRS * cells.len())) as isize;
        if let Some((moved, own)) = cover.moved(grid, &cells, workshop)
            && workshop.accepts((own - cost) * coldness / 2)
        {
            (cover, cost) = (moved, own);
        }
    }
    let trouble = |cover: &Cover, workshop: &mut Workshop| match cover.puzzle(grid) {
        Some((instance, answer)) => workshop.trouble(&instance, &answer).map(Some),
        None => Ok(None),
    };
    loop {
        let Some(cells) = trouble(&cover, workshop)? else { return Ok(None) };
        let cut = |&cell: &usize| {
            cover.0[cell].map(|other| cover.changed(grid, Some([cell, other]), None, workshop))
        };
        let cuts = Vec::from_iter(cells.iter().flat_map(cut).flatten());
        let least = cuts.iter().map(|own| own.1).min();
        let best = Vec::from_iter((0..cuts.len()).filter(|&at| Some(cuts[at].1) == least));
        match (cells.is_empty(), best.is_empty()) {
            (true, _) => break,
            (_, true) => return Ok(None),
            _ => (cover, cost) = cuts[workshop.pick(&best)].clone(),
        }
    }
    // Cuts leave short paths, some of which can grow or join again.
    let mut checks = cells.len() / 2;
    for _ in 0..STIRS * cells.len() / 8 {
        let Some((moved, own)) =
            cover.moved(grid, &cells, workshop).filter(|own| own.1 <= cost && checks > 0)
        else {
            continue;
        };
        checks -= 1;
        if trouble(&moved, workshop)?.is_some_and(|own| own.is_empty()) {
            (cover, cost) = (moved, own);
        }
    }
    let Some((instance, answer)) = cover.puzzle(grid) else { return Ok(None) };
    Ok((!has_spare_pair(&instance, workshop)?).then_some((instance, answer)))
}

/// Without a pair, the others may have to run otherwise, so any answer will do.
fn has_spare_pair(instance: &Instance, workshop: &mut Workshop) -> Searching<bool> {
    let pairs = instance.clues().map_or(&[][..], |own| own.cells.as_chunks::<2>().0);
    for pair in pairs {
        let is_gone = |own: &[usize; 2]| own == pair || own.contains(&workshop.images[pair[0]]);
        let cells = Vec::from_iter(pairs.iter().filter(|own| !is_gone(own)).flatten().copied());
        let (fewer, mut found) = (with_pairs(&instance.grid, cells), Vec::new());
        if fewer.clues().is_some_and(|own| !own.cells.is_empty()) {
            crate::puzzle::pencil::answers(&fewer, 2, &mut found, &mut workshop.effort)?;
        }
        if found.len() == 1 && workshop.trouble(&fewer, &found[0].form)?.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The grid keeps its needs: a solver knows that a label's cell is used.
fn with_pairs(grid: &Grid, cells: Vec<usize>) -> Instance {
    let texts = (0..cells.len()).map(|at| (at / 2 + 1).to_string()).collect();
    Instance {
        grid: grid.clone(),
        givens: Givens::Linked(Clues { cells, texts, linking: Linking::Pairs }.into()),
    }
}

impl Cover {
    fn degree(&self, cell: usize) -> usize {
        self.0[cell].iter().filter(|&&own| own != NONE).count()
    }

    /// From the cell at one end.
    fn path(&self, first: usize) -> impl Iterator<Item = usize> {
        let onward = |&(at, before): &(usize, usize)| {
            self.0[at].into_iter().find(|&own| own != NONE && own != before).map(|next| (next, at))
        };
        std::iter::successors(Some((first, NONE)), onward).map(|own| own.0)
    }

    /// `None` if it has a loop, or a path that runs beside itself.
    fn cost(&self, grid: &Grid) -> Option<isize> {
        let (mut paths, mut cost) = (vec![NONE; self.0.len()], 0);
        for first in grid.open_cells().filter(|&cell| self.degree(cell) < 2) {
            if paths[first] == NONE {
                cost += COSTS
                    [self.path(first).map(|cell| paths[cell] = first).count().min(COSTS.len() - 1)];
            }
        }
        let is_taut = |cell: usize| {
            grid.neighbours(cell)
                .all(|(other, _)| paths[other] != paths[cell] || self.0[cell].contains(&other))
        };
        grid.open_cells().all(|cell| paths[cell] != NONE && is_taut(cell)).then_some(cost)
    }

    /// Without one edge and with another, and likewise their images. It comes with its cost.
    fn changed(
        &self,
        grid: &Grid,
        cut: Option<[usize; 2]>,
        joined: Option<[usize; 2]>,
        workshop: &Workshop,
    ) -> Option<(Self, isize)> {
        let mut own = self.clone();
        let images = |edge: [usize; 2]| [edge, edge.map(|cell| workshop.images[cell])];
        cut.is_none_or(|edge| edge[1] != NONE).then_some(())?;
        for [a, b] in cut.into_iter().flat_map(images).flat_map(|[a, b]| [[a, b], [b, a]]) {
            own.0[a] = own.0[a].map(|mate| if mate == b { NONE } else { mate });
        }
        for [a, b] in joined.into_iter().flat_map(images).flat_map(|[a, b]| [[a, b], [b, a]]) {
            (grid.edge(a, b) != Need::Never).then_some(())?;
            if !own.0[a].contains(&b) {
                *own.0[a].iter_mut().find(|mate| **mate == NONE)? = b;
            }
        }
        own.cost(grid).map(|cost| (own, cost))
    }

    /// An end steps to a neighbour, which may leave its own path for that. Now and then a path is cut.
    fn moved(
        &self,
        grid: &Grid,
        cells: &[usize],
        workshop: &mut Workshop,
    ) -> Option<(Self, isize)> {
        let end = (0..8).map(|_| workshop.pick(cells)).find(|&cell| self.degree(cell) < 2)?;
        let (next, _) = grid.neighbours(end).nth(workshop.below(4))?;
        let cut = Some([next, self.0[next][workshop.below(2)]]).filter(|edge| edge[1] != NONE);
        let joined = Some([end, next]).filter(|_| !self.0[end].contains(&next));
        self.changed(grid, cut, joined, workshop)
    }

    /// `None` if it has no path, or leaves a cell empty that must be used.
    fn puzzle(&self, grid: &Grid) -> Option<(Instance, Form)> {
        let ends = grid.open_cells().filter(|&cell| self.degree(cell) == 1);
        let pairs =
            ends.filter_map(|first| Some([first, self.path(first).last()?])).filter(|[a, b]| a < b);
        let cells = Vec::from_iter(pairs.flatten());
        let edges = grid.edges().filter(|&[a, b]| self.0[a].contains(&b)).collect();
        (!cells.is_empty() && grid.cells_that(Need::Must).all(|cell| self.degree(cell) > 0))
            .then(|| (with_pairs(grid, cells), Form::Edges(edges)))
    }
}
