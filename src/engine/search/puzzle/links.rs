//! The answers of a Numberlink. Only the taut ones are searched for, and all others are detours from those.
//!
//! An answer is taut if no path runs beside itself or round an empty U, and none could turn at an empty cell of a
//! lesser number instead. Mending any of those changes one path, and shortens it or lowers its cells' numbers. So every
//! answer is some detours away from a taut one. A well-made answer, which fills the board too, is far quicker to find, and is
//! tried for first. Nothing is concluded from the lack of one.

use std::collections::VecDeque;
use std::sync::Arc;

use hashbrown::HashSet;

use super::detours::{Detours, Paths};
use super::{Clauses, Links, SatSolver, link, taken_edges, taut};
use crate::engine::search::{Effort, Searching, Stop};
use crate::model::{Grid, Need, ascending};
use crate::problem::{Clues, Form, Strands};

/// What the search for well-made answers may spend in all.
const WELL_MADE_STEPS: u64 = 10_000_000;
/// After so many answers that miss a cell or an edge which they must hold, plain clauses take over.
const MOST_REJECTED: usize = 50;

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
        Self {
            grid,
            clues,
            stage,
            encoding: None,
            seen,
            unblocked,
            unwalked,
            detours: None,
            rejected: 0,
        }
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
        let mut edges = Vec::from_iter(
            paths.iter().flat_map(|own| own.array_windows().copied().map(ascending)),
        );
        edges.sort_unstable();
        self.seen.insert(edges.clone()).then_some(())?;
        self.unblocked.push(edges.clone());
        self.unwalked.push_back(paths);
        Some(edges)
    }

    fn meets_needs(&self, edges: &[[usize; 2]]) -> bool {
        let (grid, cells) = (&self.grid, HashSet::<_>::from_iter(edges.iter().flatten()));
        grid.cells_that(Need::Must).all(|cell| cells.contains(&cell))
            && grid
                .edges()
                .all(|[a, b]| grid.edge(a, b) != Need::Must || edges.binary_search(&[a, b]).is_ok())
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
            none => none.insert(taut::encode(&self.grid, &self.clues, fills, effort)?),
        };
        for edges in self.unblocked.drain(..) {
            clauses.add(edges.into_iter().filter_map(|edge| link(links, edge)).map(|own| !own));
        }
        let edges = clauses.solve(effort)?.then(|| taken_edges(links, clauses));
        Ok(edges.map(|edges| self.paths(&edges)))
    }
}
