//! A position of lines and crosses, and what one cell or one clue forces in it.

use std::collections::VecDeque;
use std::rc::Rc;

use super::layout::Layout;
use super::{Position, Step, Why};
use crate::model::Need;
use crate::problem::Fact;

#[derive(Clone)]
pub struct Edges {
    pub layout: Rc<Layout>,
    /// By edge: whether it is a line.
    pub state: Vec<Option<bool>>,
    pub lines: usize,
    /// Where something has changed, oldest first, so that the short way to a contradiction is met first.
    unseen: VecDeque<Site>,
}

#[derive(Clone, Copy)]
enum Site {
    Cell(usize),
    Pattern(usize),
    Strand(usize),
}

impl Edges {
    pub fn new(layout: Layout) -> Self {
        let layout = Rc::new(layout);
        let (grid, state) = (&layout.instance.grid, vec![None; layout.edges.len()]);
        let strands =
            grid.open_cells().filter(|&cell| layout.clue_at[cell].is_some()).map(Site::Strand);
        let patterns = (0..layout.patterns.len()).map(Site::Pattern);
        let unseen = grid.open_cells().map(Site::Cell).chain(strands).chain(patterns).collect();
        let mut own = Self { layout: layout.clone(), state, lines: 0, unseen };
        grid.edges()
            .filter(|&[a, b]| grid.edge(a, b) == Need::Must)
            .for_each(|edge| own.enter(Fact::Edge(edge, true)));
        own
    }

    /// The neighbours of a cell whose edges to it are in this state, each with its edge.
    pub fn links(&self, cell: usize, state: Option<bool>) -> impl Iterator<Item = (usize, usize)> {
        self.layout.links[cell].iter().copied().filter(move |link| self.state[link.1] == state)
    }

    pub fn fact(&self, edge: usize, is_line: bool) -> Fact {
        Fact::Edge(self.layout.edges[edge], is_line)
    }

    pub fn open_edges(&self) -> impl Iterator<Item = usize> {
        (0..self.state.len()).filter(|&edge| self.state[edge].is_none())
    }

    fn at_cell(&self, cell: usize) -> Option<Step> {
        let (lines, open) = (self.links(cell, Some(true)).count(), self.links(cell, None).count());
        let (degree, is_visited) =
            (self.layout.degree(cell), lines > 0 || self.layout.is_needed[cell]);
        let visit = if lines > 0 { Why::GoesOn(cell) } else { Why::Needed(cell) };
        let (why, are_lines) = match () {
            _ if lines > degree => return Some(Step { facts: Vec::new(), why: Why::Full(cell) }),
            _ if is_visited && lines + open < degree => {
                return Some(Step { facts: Vec::new(), why: visit });
            }
            _ if open == 0 => return None,
            _ if lines == degree => (Why::Full(cell), false),
            _ if is_visited && lines + open == degree => (visit, true),
            _ if !is_visited && open == 1 => (Why::DeadEnd(cell), false),
            _ => return None,
        };
        Some(Step {
            facts: self.links(cell, None).map(|link| self.fact(link.1, are_lines)).collect(),
            why,
        })
    }

    /// What all the ways that are left have in common.
    fn of_pattern(&self, at: usize) -> Option<Step> {
        let pattern = &self.layout.patterns[at];
        let is_left = |way: &&Vec<(usize, bool)>| {
            way.iter().all(|&(edge, is_line)| self.state[edge] != Some(!is_line))
        };
        let mut ways = pattern.ways.iter().filter(is_left);
        let Some(first) = ways.next() else {
            return Some(Step { facts: Vec::new(), why: pattern.why });
        };
        let shared = first
            .iter()
            .filter(|own| self.state[own.0].is_none() && ways.clone().all(|way| way.contains(own)));
        let facts = Vec::from_iter(shared.map(|&(edge, is_line)| self.fact(edge, is_line)));
        (!facts.is_empty()).then_some(Step { facts, why: pattern.why })
    }
}

impl Position for Edges {
    fn boxed(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }

    fn enter(&mut self, fact: Fact) {
        let Fact::Edge(cells, is_line) = fact else { return };
        let Some(edge) = self.layout.edge(cells).filter(|&edge| self.state[edge].is_none()) else {
            return;
        };
        self.state[edge] = Some(is_line);
        self.lines += usize::from(is_line);
        self.unseen.extend(cells.map(Site::Cell));
        self.unseen.extend(self.layout.watchers[edge].iter().copied().map(Site::Pattern));
        self.unseen.extend((is_line || self.layout.is_taut).then_some(Site::Strand(cells[0])));
    }

    fn knows(&self, fact: Fact) -> bool {
        matches!(fact, Fact::Edge(cells, is_line) if self.layout.edge(cells).is_some_and(|edge| self.state[edge] == Some(is_line)))
    }

    fn easy_step(&mut self) -> Option<Step> {
        while let Some(site) = self.unseen.pop_front() {
            let step = match site {
                Site::Cell(cell) => self.at_cell(cell),
                Site::Pattern(at) => self.of_pattern(at),
                // It may have more to say at its other end.
                Site::Strand(cell) => self.of_strand(cell).inspect(|_| self.unseen.push_back(site)),
            };
            if step.is_some() {
                return step;
            }
        }
        None
    }

    fn wide_step(&self) -> Option<Step> {
        self.of_regions()
    }

    fn choices(&self) -> Vec<Vec<Fact>> {
        self.open_edges().map(|edge| vec![self.fact(edge, true), self.fact(edge, false)]).collect()
    }

    fn rests_on(&self, why: Why, fact: Fact) -> bool {
        let (Fact::Edge(cells, is_line), layout) = (fact, &self.layout) else { return false };
        match why {
            Why::Full(cell) => is_line && cells.contains(&cell),
            Why::GoesOn(cell) | Why::Needed(cell) | Why::DeadEnd(cell) => cells.contains(&cell),
            Why::Clue(..) | Why::Nested(..) => layout.edge(cells).is_some_and(|edge| {
                layout.watchers[edge].iter().any(|&at| layout.patterns[at].why == why)
            }),
            Why::Closes(ends) | Why::Mismatch(ends) | Why::Touches(ends) | Why::Meets(ends)
                if is_line =>
            {
                ends.iter()
                    .any(|&end| self.strand(end).is_none_or(|own| own.cells.contains(&cells[0])))
            }
            Why::Closes(ends) | Why::Mismatch(ends) | Why::Touches(ends) | Why::Meets(ends) => {
                ends.iter().all(|end| cells.contains(end))
            }
            _ => true,
        }
    }

    fn unsettled(&self) -> Vec<usize> {
        (0..self.layout.links.len())
            .filter(|&cell| self.links(cell, None).next().is_some())
            .collect()
    }
}
