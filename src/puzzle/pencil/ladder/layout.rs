//! A puzzle that is drawn with lines, with its edges numbered. No deduction changes it.

use super::Why;
use crate::model::{Need, ascending};
use crate::problem::{Givens, Instance, Way, step};

pub struct Layout {
    pub instance: Instance,
    pub edges: Vec<[usize; 2]>,
    /// By cell: its neighbours, each with the edge to it.
    pub links: Vec<Vec<(usize, usize)>>,
    /// By cell: its clue among those of a Zip or a Numberlink.
    pub clue_at: Vec<Option<u32>>,
    pub is_needed: Vec<bool>,
    pub patterns: Vec<Pattern>,
    /// By edge: the patterns that speak of it.
    pub watchers: Vec<Vec<usize>>,
    /// Whether it is known that no path of the answer could run otherwise.
    pub is_taut: bool,
}

/// One of its ways must hold. Each says of some edges whether they are lines.
pub struct Pattern {
    pub why: Why,
    pub ways: Vec<Vec<(usize, bool)>>,
}

impl Layout {
    pub fn new(instance: &Instance, is_taut: bool, is_filled: bool) -> Self {
        let (grid, len) = (&instance.grid, instance.grid.sites.len());
        let (edges, mut links) = (Vec::from_iter(grid.edges()), vec![Vec::new(); len]);
        for (edge, &[a, b]) in edges.iter().enumerate() {
            links[a].push((b, edge));
            links[b].push((a, edge));
        }
        let clue_at = instance.clues().map_or(vec![None; len], |clues| clues.by_cell(len));
        let is_needed = |cell: usize| {
            grid.sites[cell].cell == Need::Must
                || clue_at[cell].is_some()
                || is_filled && grid.is_open(cell)
        };
        let mut own = Self {
            instance: instance.clone(),
            watchers: vec![Vec::new(); edges.len()],
            edges,
            links,
            is_needed: (0..len).map(is_needed).collect(),
            clue_at,
            patterns: Vec::new(),
            is_taut,
        };
        if let Givens::Loop(genre, clues) = &instance.givens {
            clues.iter().for_each(|&(cell, clue)| {
                own.add(Why::Clue(cell, clue), genre.ways(grid, cell, clue))
            });
        }
        for cell in grid.open_cells().filter(|_| is_taut && grid.is_plain()) {
            for diagonal in [[-1, -1], [-1, 1], [1, -1], [1, 1]] {
                own.add_turn(cell, diagonal);
            }
        }
        own
    }

    pub fn edge(&self, [a, b]: [usize; 2]) -> Option<usize> {
        self.links[a].iter().find(|link| link.0 == b).map(|link| link.1)
    }

    /// The lines of a cell that is visited.
    pub fn degree(&self, cell: usize) -> usize {
        let clue = self.instance.clues().zip(self.clue_at[cell]);
        2 - usize::from(clue.is_some_and(|(clues, at)| clues.is_end(at as usize)))
    }

    fn add(&mut self, why: Why, ways: Vec<Way>) {
        let numbered = |way: Way| {
            let is_there =
                |&(edge, is_line): &([usize; 2], bool)| is_line || self.edge(edge).is_some();
            way.into_iter()
                .filter(is_there)
                .map(|(edge, is_line)| Some((self.edge(edge)?, is_line)))
                .collect()
        };
        let ways: Vec<Vec<(usize, bool)>> = ways.into_iter().filter_map(numbered).collect();
        for &(edge, _) in ways.iter().flatten() {
            if self.watchers[edge].last() != Some(&self.patterns.len()) {
                self.watchers[edge].push(self.patterns.len());
            }
        }
        self.patterns.push(Pattern { why, ways });
    }

    /// The two edges of a cell on the sides of a diagonal.
    fn turn(&self, cell: usize, [down, right]: [isize; 2]) -> Option<[[usize; 2]; 2]> {
        let edge = |by| {
            Some(ascending([cell, step(&self.instance.grid, cell, by)?]))
                .filter(|&own| self.edge(own).is_some())
        };
        Some([edge([down, 0])?, edge([0, right])?])
    }

    /// The cell inside a turn, if it has no label and the path could as well run through it.
    fn inside(&self, cell: usize, diagonal: [isize; 2]) -> Option<usize> {
        let inner = step(&self.instance.grid, cell, diagonal)?;
        self.turn(inner, diagonal.map(|by| -by))
            .filter(|_| self.clue_at[inner].is_none())
            .map(|_| inner)
    }

    /// Such a cell is not empty, and is not joined to the turn. So it turns alike.
    fn add_turn(&mut self, cell: usize, diagonal: [isize; 2]) {
        let (Some([a, b]), Some(inner)) = (self.turn(cell, diagonal), self.inside(cell, diagonal))
        else {
            return;
        };
        let mut ray = std::iter::successors(Some(inner), |&own| self.inside(own, diagonal));
        let can_nest = ray.all(|own| self.turn(own, diagonal).is_some());
        let nested = self
            .turn(inner, diagonal)
            .filter(|_| can_nest)
            .map(|[c, d]| Vec::from([a, b, c, d].map(|own| (own, true))));
        let why = Why::Nested(cell, if can_nest { inner } else { cell });
        self.add(why, [vec![(a, false)], vec![(b, false)]].into_iter().chain(nested).collect());
    }
}
