//! What a look at the whole board shows: the two sides of a loop, and what is cut off.

use super::edges::Edges;
use super::{Step, Why};
use crate::base::UnionFind;
use crate::problem::borders;

impl Edges {
    pub fn of_regions(&self) -> Option<Step> {
        match self.layout.instance.clues().filter(|_| self.layout.instance.has_pairs()) {
            Some(clues) => {
                clues.cells.as_chunks().0.iter().find_map(|&pair| self.of_pair(pair, &clues.cells))
            }
            None => self
                .of_pieces()
                .or_else(|| self.layout.instance.genre().and_then(|_| self.of_sides())),
        }
    }

    /// The cells that can be reached without passing a cross or one that is barred.
    fn reach(&self, from: usize, mut is_met: Vec<bool>) -> Vec<bool> {
        let mut rest = vec![from];
        is_met[from] = true;
        while let Some(cell) = rest.pop() {
            let links =
                self.layout.links[cell].iter().filter(|link| self.state[link.1] != Some(false));
            rest.extend(
                links
                    .map(|link| link.0)
                    .filter(|&other| !std::mem::replace(&mut is_met[other], true)),
            );
        }
        is_met
    }

    fn of_pair(&self, pair: [usize; 2], labelled: &[usize]) -> Option<Step> {
        let mut is_barred = vec![false; self.layout.links.len()];
        for &other in labelled.iter().filter(|cell| !pair.contains(cell)) {
            self.strand(other)?.cells.into_iter().for_each(|cell| is_barred[cell] = true);
        }
        (!self.reach(pair[0], is_barred)[pair[1]])
            .then(|| Step { facts: Vec::new(), why: Why::Apart(pair) })
    }

    /// One line runs through all that must be visited.
    fn of_pieces(&self) -> Option<Step> {
        let len = self.layout.links.len();
        let mut visited = (0..len).filter(|&cell| {
            self.layout.is_needed[cell] || self.links(cell, Some(true)).next().is_some()
        });
        let first = visited.next()?;
        let is_met = self.reach(first, vec![false; len]);
        if let Some(lost) = visited.find(|&cell| !is_met[cell]) {
            return Some(Step { facts: Vec::new(), why: Why::Apart([first, lost]) });
        }
        let lost =
            Vec::from_iter(self.open_edges().filter(|&edge| !is_met[self.layout.edges[edge][0]]));
        let why = Why::Apart([first, self.layout.edges[*lost.first()?][0]]);
        Some(Step { facts: lost.into_iter().map(|edge| self.fact(edge, false)).collect(), why })
    }

    /// To pass a line changes sides, and to pass a cross does not. Each square is here twice, once for each side.
    fn of_sides(&self) -> Option<Step> {
        let grid = &self.layout.instance.grid;
        let (mut alike, mut open) = (UnionFind::new(2 * grid.sites.len()), Vec::new());
        for (cells, squares) in borders(grid) {
            let [a, b] = squares.map(|own| 2 * own);
            let Some(is_line) =
                self.layout.edge(cells).map_or(Some(false), |edge| self.state[edge])
            else {
                open.push((cells, a, b));
                continue;
            };
            alike.join([a, b + usize::from(is_line)]);
            alike.join([a + 1, b + usize::from(!is_line)]);
            if alike.first_of(a) == alike.first_of(a + 1) {
                return Some(Step { facts: Vec::new(), why: Why::Sides(cells) });
            }
        }
        open.into_iter().find_map(|(cells, a, b)| {
            let is_line = [false, true]
                .into_iter()
                .find(|&own| alike.first_of(a) == alike.first_of(b + usize::from(own)))?;
            Some(Step {
                facts: vec![self.fact(self.layout.edge(cells)?, is_line)],
                why: Why::Sides(cells),
            })
        })
    }
}
