//! The answers of a Numberlink. Only the taut ones are searched for, and all others are detours from those.
//!
//! An answer is taut if no path runs beside itself, and none could turn at an empty cell of a lesser number
//! instead. Mending either changes one path and lowers the sum of the cells' numbers, so every answer is some
//! detours away from a taut one. A well-made answer, which fills the board too, is far quicker to find, and is
//! tried for first. Nothing is concluded from the lack of one.

use std::collections::VecDeque;
use std::sync::Arc;

use batsat::Lit;
use hashbrown::HashSet;

use super::detours::{Detours, Paths};
use super::{Clauses, Links, SatSolver, edge_variables, link, taken_edges};
use crate::engine::search::{Effort, Searching, Stop};
use crate::model::{Grid, Need, ascending};
use crate::problem::{Clues, Form, Strands};

/// What the search for well-made answers may spend in all.
const WELL_MADE_STEPS: u64 = 10_000_000;
/// After so many answers that miss a cell or an edge which they must hold, plain clauses take over.
const MOST_REJECTED: usize = 50;
/// Up to so many labels, a clause for each two is quicker than a ladder of further variables.
const FEW_LABELS: usize = 24;

pub struct LinkSolver {
    grid: Grid,
    clues: Arc<Clues>,
    stage: Stage,
    /// That of the stage, once it is needed.
    encoding: Option<(Clauses, Links)>,
    seen: HashSet<Vec<[usize; 2]>>,
    /// Those that the encoding does not yet rule out, and those whose detours are still to come.
    unblocked: Vec<Vec<[usize; 2]>>,
    unwalked: VecDeque<Paths>,
    detours: Option<Detours>,
    rejected: usize,
}

enum Stage {
    /// With the steps that it has left.
    WellMade(u64),
    Taut,
    Plain(Box<SatSolver>),
}

impl LinkSolver {
    pub fn new(grid: &Grid, clues: &Arc<Clues>) -> Self {
        let (seen, unblocked, unwalked) = Default::default();
        let (grid, clues, stage) = (grid.clone(), clues.clone(), Stage::WellMade(WELL_MADE_STEPS));
        Self { grid, clues, stage, encoding: None, seen, unblocked, unwalked, detours: None, rejected: 0 }
    }

    /// Whether no further answer differs from one that it has given in a single path.
    pub fn has_walked_all(&self) -> bool {
        !matches!(self.stage, Stage::Plain(_)) && self.detours.is_none() && self.unwalked.is_empty()
    }

    /// Whether some path of an answer could run otherwise, whatever the needs of cells and edges.
    pub fn has_detour(&self, edges: &[[usize; 2]], effort: &mut Effort) -> Searching<bool> {
        Ok(Detours::new(&self.grid, self.paths(edges)).next(&self.grid, effort)?.is_some())
    }

    /// Keeps an answer from being given. Others are still reached by way of it.
    pub fn exclude(&mut self, edges: &[[usize; 2]]) {
        self.admit(self.paths(edges));
    }

    pub fn next(&mut self, effort: &mut Effort) -> Searching<Option<Form>> {
        loop {
            if let Stage::Plain(solver) = &mut self.stage {
                return solver.next(effort);
            } else if self.rejected > MOST_REJECTED {
                let mut solver = SatSolver::new(&self.grid, self.clues.clone(), effort)?;
                let mut seen = Vec::from_iter(self.seen.iter().cloned());
                seen.sort_unstable();
                seen.into_iter().for_each(|edges| solver.exclude(&Form::Edges(edges)));
                self.stage = Stage::Plain(solver.into());
                continue;
            }
            let paths = match self.next_detour(effort)? {
                Some(paths) => Some(paths),
                None => self.next_taut(effort)?,
            };
            let Some(paths) = paths else { return Ok(None) };
            match self.admit(paths) {
                Some(edges) if self.meets_needs(&edges) => return Ok(Some(Form::Edges(edges))),
                new => self.rejected += usize::from(new.is_some()),
            }
        }
    }

    /// Its edges, if it is new.
    fn admit(&mut self, paths: Paths) -> Option<Vec<[usize; 2]>> {
        let mut edges = Vec::from_iter(paths.iter().flat_map(|own| own.array_windows().copied().map(ascending)));
        edges.sort_unstable();
        self.seen.insert(edges.clone()).then_some(())?;
        self.unblocked.push(edges.clone());
        self.unwalked.push_back(paths);
        Some(edges)
    }

    fn meets_needs(&self, edges: &[[usize; 2]]) -> bool {
        let (grid, cells) = (&self.grid, HashSet::<_>::from_iter(edges.iter().flatten()));
        grid.cells_that(Need::Must).all(|cell| cells.contains(&cell))
            && grid.edges().all(|[a, b]| grid.edge(a, b) != Need::Must || edges.binary_search(&[a, b]).is_ok())
    }

    /// Without any stray loops.
    fn paths(&self, edges: &[[usize; 2]]) -> Paths {
        let mut strands = Strands::new(self.grid.sites.len(), edges);
        self.clues.cells.iter().step_by(2).map(|&cell| strands.take(cell)).collect()
    }

    fn next_detour(&mut self, effort: &mut Effort) -> Searching<Option<Paths>> {
        loop {
            if let Some(detours) = &mut self.detours
                && let Some(paths) = detours.next(&self.grid, effort)?
            {
                return Ok(Some(paths));
            }
            self.detours = self.unwalked.pop_front().map(|paths| Detours::new(&self.grid, paths));
            if self.detours.is_none() {
                return Ok(None);
            }
        }
    }

    fn next_taut(&mut self, effort: &mut Effort) -> Searching<Option<Paths>> {
        if let Stage::WellMade(left) = self.stage {
            let mut share = effort.part(left.min(effort.left()));
            let (allowed, found) = (share.left(), self.model(&mut share));
            let is_tired = matches!(found, Err(Stop::OutOfEffort));
            self.stage = Stage::WellMade(left - allowed + if is_tired { 0 } else { share.left() });
            effort.take_back(share.left() * u64::from(!is_tired));
            if !matches!(found, Ok(None)) && (!is_tired || allowed < left) {
                return found;
            }
            (self.stage, self.encoding) = (Stage::Taut, None);
            self.unblocked = self.seen.iter().cloned().collect();
            self.unblocked.sort_unstable();
        }
        self.model(effort)
    }

    fn model(&mut self, effort: &mut Effort) -> Searching<Option<Paths>> {
        let fills = matches!(self.stage, Stage::WellMade(_));
        let (clauses, links) = match &mut self.encoding {
            Some(encoding) => encoding,
            none => none.insert(encode(&self.grid, &self.clues, fills, effort)?),
        };
        for edges in self.unblocked.drain(..) {
            clauses.add(edges.into_iter().filter_map(|edge| link(links, edge)).map(|own| !own));
        }
        let edges = clauses.solve(effort)?.then(|| taken_edges(links, clauses));
        Ok(edges.map(|edges| self.paths(&edges)))
    }
}

/// The taut answers, with or without stray loops. With `fills`, those that leave no cell empty.
fn encode(grid: &Grid, clues: &Clues, fills: bool, effort: &Effort) -> Searching<(Clauses, Links)> {
    let (mut clauses, mut free) = (Clauses::new(effort), grid.clone());
    grid.edges().for_each(|[a, b]| _ = free.set_edge(a, b, Need::May));
    let (links, always) = (edge_variables(&free, &mut clauses)?, clauses.always()?);
    let (by_cell, pairs) = (clues.by_cell(links.len()), clues.cells.len() / 2);
    // By cell: whether it is used, and whether it has each label.
    let (mut used, mut labels) = (vec![always; links.len()], vec![Vec::new(); links.len()]);
    for cell in grid.open_cells() {
        let sides = Vec::from_iter(links[cell].iter().map(|link| link.1));
        if let Some(clue) = by_cell[cell] {
            labels[cell] = (0..pairs).map(|pair| always ^ (pair != clue as usize / 2)).collect();
            clauses.exactly_one(&sides)?;
            continue;
        }
        used[cell] = if fills { always } else { clauses.variable()? };
        labels[cell] = (0..pairs).map(|_| clauses.variable()).collect::<Searching<_>>()?;
        clauses.none_or_two(&sides);
        clauses.implies(used[cell], sides.iter().copied());
        sides.iter().chain(&labels[cell]).for_each(|&own| clauses.implies(own, [used[cell]]));
        if pairs > FEW_LABELS {
            clauses.at_most_one(&labels[cell])?;
        }
        for (at, &label) in labels[cell].iter().enumerate().filter(|_| pairs <= FEW_LABELS) {
            labels[cell][..at].iter().for_each(|&other| clauses.add([!label, !other]));
        }
    }
    for (cell, own) in links.iter().enumerate() {
        clauses.admit()?;
        for (at, &(a, to_a)) in own.iter().enumerate() {
            for (&here, &there) in labels[cell].iter().zip(&labels[a]) {
                clauses.add([!to_a, !here, there]);
                if cell < a {
                    clauses.add([to_a, !here, !there]);
                }
            }
            for &(b, to_b) in &own[..at] {
                // A turn at `cell`, and each other cell that is beside both of its neighbours.
                for (inner, from_a, from_b) in beside_both(&links, [a, b]).filter(|own| own.0 != cell) {
                    clauses.add([!to_a, !to_b, !from_a]);
                    clauses.add([!to_a, !to_b, !from_b]);
                    if inner < cell {
                        clauses.add([!to_a, !to_b, used[inner]]);
                    }
                }
            }
        }
    }
    Ok((clauses, links))
}

/// Each with its edges to the two.
fn beside_both(links: &Links, [a, b]: [usize; 2]) -> impl Iterator<Item = (usize, Lit, Lit)> {
    links[a].iter().filter_map(move |&(cell, from_a)| Some((cell, from_a, link(links, [b, cell])?)))
}
