//! The other answers of a Numberlink that differ from one in a single path.

use crate::engine::search::{Effort, Searching};
use crate::model::Grid;

/// For each pair, its cells from one label to the other.
pub type Paths = Vec<Vec<usize>>;

/// Walks every way for each path in turn through its own cells and the empty ones. It meets no dead end.
pub struct Detours {
    paths: Paths,
    /// The path whose turn it is, the cells of its way so far, and those to try after each.
    turn: usize,
    way: Vec<usize>,
    untried: Vec<Vec<usize>>,
    is_taken: Vec<bool>,
}

impl Detours {
    pub fn new(grid: &Grid, paths: Paths) -> Self {
        let mut is_taken = vec![false; grid.sites.len()];
        paths.iter().flatten().for_each(|&cell| is_taken[cell] = true);
        Self { paths, turn: 0, way: Vec::new(), untried: Vec::new(), is_taken }
    }

    pub fn next(&mut self, grid: &Grid, effort: &mut Effort) -> Searching<Option<Paths>> {
        while let Some(path) = self.paths.get(self.turn) {
            effort.spend(self.is_taken.len() / 4)?;
            let goal = path[path.len() - 1];
            match self.untried.last_mut().map(Vec::pop) {
                None => {
                    path.iter().for_each(|&cell| self.is_taken[cell] = false);
                    self.step(grid, path[0]);
                }
                Some(Some(cell)) if cell != goal => self.step(grid, cell),
                Some(Some(_)) if self.way == path[..path.len() - 1] => {}
                Some(Some(_)) => {
                    let mut paths = self.paths.clone();
                    paths[self.turn] = [&self.way[..], &[goal]].concat();
                    return Ok(Some(paths));
                }
                Some(None) => {
                    self.untried.pop();
                    self.way.pop().inspect(|&cell| self.is_taken[cell] = false);
                    if self.way.is_empty() {
                        path.iter().for_each(|&cell| self.is_taken[cell] = true);
                        self.turn += 1;
                    }
                }
            }
        }
        Ok(None)
    }

    fn step(&mut self, grid: &Grid, cell: usize) {
        let path = &self.paths[self.turn];
        self.is_taken[cell] = true;
        self.way.push(cell);
        let (mut distances, mut reached) =
            (vec![usize::MAX; self.is_taken.len()], vec![path[path.len() - 1]]);
        distances[reached[0]] = 0;
        let mut at = 0;
        while let Some(&from) = reached.get(at) {
            at += 1;
            for (to, _) in grid.neighbours(from) {
                if !self.is_taken[to] && distances[to] == usize::MAX {
                    distances[to] = distances[from] + 1;
                    reached.push(to);
                }
            }
        }
        let mut next = Vec::from_iter(
            grid.neighbours(cell).map(|link| link.0).filter(|&to| distances[to] < usize::MAX),
        );
        // The path's own step and then the shortest ways come first, so that the first detour is a small one.
        next.sort_unstable_by_key(|&to| {
            (path.get(self.way.len()) == Some(&to), !distances[to], to)
        });
        self.untried.push(next);
    }
}
