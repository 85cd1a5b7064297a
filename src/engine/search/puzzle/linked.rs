//! A numbered puzzle or a Numberlink as clauses, of which every solution is a model. A model may also have
//! stray loops, which are then ruled out.

use std::sync::Arc;

use batsat::Lit;

use super::{Clauses, Links, edge_variables, legs, numbers};
use crate::engine::search::{Effort, Searching};
use crate::model::{Grid, Need};
use crate::problem::{Clues, Form, Linking, Strands};

pub struct SatSolver {
    clues: Arc<Clues>,
    pub clauses: Clauses,
    pub links: Links,
    /// Where clues are numbers: for each place of the tour, the cells that may have it.
    pub places: Links,
}

impl SatSolver {
    /// Only numbers may be none.
    pub fn new(grid: &Grid, own: Arc<Clues>, effort: &mut Effort) -> Searching<Self> {
        let (mut clauses, clues) = (Clauses::new(effort), &*own);
        let links = edge_variables(grid, &mut clauses)?;
        // Each cell's edges, and the ways in which it can be an end.
        let mut sides: Vec<Vec<Lit>> =
            links.iter().map(|own| own.iter().map(|link| link.1).collect()).collect();
        let mut places = Vec::new();
        if let Linking::Numbered { .. } = clues.linking {
            places = numbers::encode(grid, clues, &links, &mut clauses, effort)?;
            for &(cell, is_end) in places[0].iter().chain(&places[places.len() - 1]) {
                sides[cell].push(is_end);
            }
        } else {
            legs::encode(clues, &links, &mut clauses)?;
            let always = clauses.always()?;
            let ends = (0..clues.cells.len()).filter(|&clue| clues.is_end(clue));
            ends.for_each(|clue| sides[clues.cells[clue]].push(always));
        }
        for cell in grid.open_cells() {
            clauses.none_or_two(&sides[cell]);
            if grid.sites[cell].cell == Need::Must {
                clauses.add(sides[cell].iter().copied());
            }
        }
        Ok(Self { clues: own, clauses, links, places })
    }

    /// Rules out a solution, or just the tour of the same numbers.
    pub fn exclude(&mut self, form: &Form) {
        let literal = |options: &[(usize, Lit)], cell| {
            !options.iter().find(|option| option.0 == cell).expect("it is a solution").1
        };
        let edge = |&[a, b]: &[usize; 2]| literal(&self.links[a], b);
        let place = |(options, &cell): (&Vec<_>, &usize)| literal(options, cell);
        let clause: Vec<Lit> = match form {
            Form::Edges(edges) => edges.iter().map(edge).collect(),
            Form::Cells(cells) if self.places.is_empty() => {
                cells.array_windows().map(edge).collect()
            }
            Form::Cells(cells) => self.places.iter().zip(cells).map(place).collect(),
            _ => unreachable!("a puzzle's solution is paths"),
        };
        self.clauses.add(clause);
    }

    /// A solution that has not come before, in no particular order.
    pub fn next(&mut self, effort: &mut Effort) -> Searching<Option<Form>> {
        while self.clauses.solve(effort)? {
            effort.spend(self.links.len())?;
            if let Some(form) = self.model() {
                self.exclude(&form);
                return Ok(Some(form));
            }
        }
        Ok(None)
    }

    /// `None` if it has loops. A path that has an edge of one must then leave its cells.
    fn model(&mut self) -> Option<Form> {
        let chosen = |options: &[(usize, Lit)]| -> Vec<usize> {
            let held = options.iter().filter(|option| self.clauses.holds(option.1));
            held.map(|option| option.0).collect()
        };
        if !self.places.is_empty() {
            return Some(Form::Cells(self.places.iter().flat_map(|own| chosen(own)).collect()));
        }
        let taken = |(a, own): (usize, &Vec<_>)| chosen(own).into_iter().map(move |b| [a, b]);
        let edges: Vec<_> =
            self.links.iter().enumerate().flat_map(taken).filter(|[a, b]| a < b).collect();
        let mut strands = Strands::new(self.links.len(), &edges);
        let paths: Vec<_> = self.clues.cells.iter().map(|&clue| strands.take(clue)).collect();
        let others = (0..self.links.len()).map(|cell| strands.take(cell));
        let loops: Vec<_> = others.filter(|own| own.len() > 1).collect();
        for cells in &loops {
            let inside: hashbrown::HashSet<&usize> = cells.iter().collect();
            let links = cells.iter().flat_map(|&cell| &self.links[cell]);
            let exits = links.filter(|link| !inside.contains(&link.0)).map(|link| link.1);
            let first = self.links[cells[0]].iter().filter(|link| link.0 == cells[1]);
            let unless = first.filter(|_| self.clues.linking == Linking::Pairs).map(|link| !link.1);
            self.clauses.add(exits.chain(unless));
        }
        loops.is_empty().then(|| match self.clues.linking {
            Linking::Pairs => Form::Edges(edges),
            _ => Form::Cells(paths.into_iter().next().unwrap_or_default()),
        })
    }
}
