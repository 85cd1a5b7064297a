//! Slitherlink, Masyu and Simple Loop as clauses. Each square between four cells is inside the loop or outside,
//! and the loop runs where that changes.
//!
//! Invariant: every solution satisfies the clauses. A model may have several loops, which is then ruled out.

use batsat::Lit;

use super::closing::Closing;
use super::{Clauses, Links, edge_variables, link, taken_edges};
use crate::base::UnionFind;
use crate::engine::search::{Effort, Searching, Stop};
use crate::model::{Grid, Need, Symmetry, ascending};
use crate::problem::{Form, Genre, Strands, WHITE, arm, borders};

const FIRST_TURN: u64 = 500_000;

pub struct LoopSolver {
    grid: Grid,
    genre: Genre,
    clues: Vec<(usize, u8)>,
    pub clauses: Clauses,
    pub links: Links,
    /// In the order of their variables, which are the first.
    edges: Vec<[usize; 2]>,
    turns: u32,
    /// By square.
    inside: Vec<Lit>,
    /// Whether it has clauses that a loop which satisfies the clues may fail.
    pub is_narrowed: bool,
}

impl LoopSolver {
    pub fn new(
        grid: &Grid,
        genre: Genre,
        clues: &[(usize, u8)],
        effort: &Effort,
    ) -> Searching<Self> {
        let mut clauses = Clauses::new(effort);
        let (links, never) = (edge_variables(grid, &mut clauses)?, !clauses.always()?);
        let taken =
            |edge: Option<[usize; 2]>| edge.and_then(|edge| link(&links, edge)).unwrap_or(never);
        for &(cell, clue) in clues {
            let [near, far] =
                [0, 1].map(|far| [0, 1, 2, 3].map(|at| taken(arm(grid, cell, at, far))));
            match genre {
                Genre::Slitherlink => {
                    let sides = crate::problem::sides(grid, cell).map(|edge| taken(Some(edge)));
                    exactly(clue.into(), sides, &mut clauses)
                }
                _ => pearl(clue == WHITE, near, far, &mut clauses),
            }
        }
        for cell in grid.open_cells() {
            let sides = Vec::from_iter(links[cell].iter().map(|link| link.1));
            clauses.none_or_two(&sides);
            if grid.sites[cell].cell == Need::Must {
                clauses.add(sides);
            }
        }
        // A solver is slow to see that a loop has equally many cells of each colour.
        let cells = |colour, is_it: fn(Need) -> bool| {
            grid.open_cells()
                .filter(|&at| grid.colour(at) == colour && is_it(grid.sites[at].cell))
                .count()
        };
        let can_balance = [1, -1]
            .iter()
            .all(|&own| cells(own, |need| need == Need::Must) <= cells(-own, |_| true));
        let mut inside =
            (1..grid.sites.len()).map(|_| clauses.variable()).collect::<Searching<Vec<_>>>()?;
        inside.push(never);
        for (edge, squares) in borders(grid) {
            let (line, [a, b]) = (taken(Some(edge)), squares.map(|square| inside[square]));
            for clause in [[!line, a, b], [!line, !a, !b], [line, !a, b], [line, a, !b]] {
                clauses.add(clause);
            }
        }
        clauses.add(grid.edges().filter(|_| can_balance).map(|edge| taken(Some(edge))));
        Ok(Self {
            grid: grid.clone(),
            genre,
            clues: clues.into(),
            clauses,
            links,
            edges: grid.edges().collect(),
            turns: 0,
            inside,
            is_narrowed: false,
        })
    }

    /// Keeps only the loops that a symmetry of the board keeps.
    pub fn tie(&mut self, symmetry: &Symmetry) {
        for edge in self.grid.edges() {
            let image = link(&self.links, edge.map(|cell| symmetry.apply(cell)));
            self.clauses.add(link(&self.links, edge).map(|own| !own).into_iter().chain(image));
        }
        self.is_narrowed = true;
    }

    /// Rules out a loop, alone or beside others.
    pub fn exclude(&mut self, cells: &[usize]) {
        let clause = self.not_all_of(cells);
        self.clauses.add(clause);
    }

    fn not_all_of(&self, cells: &[usize]) -> Vec<Lit> {
        steps(cells).filter_map(|edge| link(&self.links, edge)).map(|own| !own).collect()
    }

    /// To object to each loop as it closes is far quicker where clues are dense. To look only at whole models gives
    /// stronger clauses, which pays where they are sparse. So the two take turns, each twice as long as its last.
    pub fn next(&mut self, effort: &mut Effort) -> Searching<Option<Form>> {
        loop {
            let steps = FIRST_TURN << (self.turns / 2).min(40);
            let (is_last, mut share) =
                (effort.left() <= steps, effort.part(steps.min(effort.left())));
            match self.search(self.turns.is_multiple_of(2), &mut share) {
                Err(Stop::OutOfEffort) if !is_last => self.turns += 1,
                Err(stop) => return Err(stop),
                found => {
                    effort.take_back(share.left());
                    return found;
                }
            }
        }
    }

    fn has_model(&mut self, is_watched: bool, effort: &mut Effort) -> Searching<bool> {
        let is_answer = |cells: &[usize]| is_answer(&self.grid, self.genre, &self.clues, cells);
        match is_watched {
            true => self
                .clauses
                .solve_with(&mut Closing::new(&self.links, &self.edges, &is_answer), effort),
            false => self.clauses.solve(effort),
        }
    }

    fn search(&mut self, is_watched: bool, effort: &mut Effort) -> Searching<Option<Form>> {
        while self.has_model(is_watched, effort)? {
            effort.spend(20 * self.links.len())?;
            let mut strands =
                Strands::new(self.links.len(), &taken_edges(&self.links, &self.clauses));
            let all = (0..self.links.len()).map(|cell| strands.take(cell));
            let mut loops = Vec::from_iter(all.filter(|cells| cells.len() > 1));
            let whole = loops.iter().position(|cells| {
                loops.len() == 1 || is_answer(&self.grid, self.genre, &self.clues, cells)
            });
            if let Some(at) = whole.filter(|_| loops.len() == 1 || !self.is_narrowed) {
                let cells = loops.swap_remove(at);
                self.exclude(&cells);
                return Ok(Some(Form::of_loop(cells)));
            }
            let mut cuts = self.cuts_of_squares();
            for (at, cells) in loops.iter().enumerate() {
                let other = &loops[(at + 1) % loops.len()];
                let beside = link(&self.links, [other[0], other[1]]).filter(|_| whole.is_some());
                cuts.push(
                    self.not_all_of(cells).into_iter().chain(beside.map(|own| !own)).collect(),
                );
                cuts.extend(self.cut_round(cells));
            }
            cuts.into_iter().for_each(|cut| self.clauses.add(cut));
        }
        Ok(None)
    }

    /// If the loop must visit some of these cells and some others, an edge leads out of them.
    fn cut_round(&self, cells: &[usize]) -> Option<Vec<Lit>> {
        (1..self.grid.cells_that(Need::Must).count())
            .contains(&needed_among(&self.grid, cells))
            .then_some(())?;
        let own = hashbrown::HashSet::<_>::from_iter(cells);
        let links = cells.iter().flat_map(|&cell| &self.links[cell]);
        Some(links.filter(|link| !own.contains(&link.0)).map(|link| link.1).collect())
    }

    /// The inside of a loop is in one piece, and so is the outside. So a piece must grow to reach the main one.
    fn cuts_of_squares(&self) -> Vec<Vec<Lit>> {
        let (len, is_in) =
            (self.inside.len(), |square: usize| self.clauses.holds(self.inside[square]));
        let mut pieces = UnionFind::new(len);
        for (_, [a, b]) in borders(&self.grid).filter(|(_, [a, b])| is_in(*a) == is_in(*b)) {
            pieces.join([a, b]);
        }
        let mut rims = vec![Vec::new(); len];
        for (_, [a, b]) in borders(&self.grid).filter(|(_, [a, b])| is_in(*a) != is_in(*b)) {
            rims[pieces.first_of(a)].push(b);
            rims[pieces.first_of(b)].push(a);
        }
        let firsts = || (0..len).filter(|&square| !rims[square].is_empty());
        let largest = firsts().filter(|&own| is_in(own)).max_by_key(|&own| rims[own].len());
        let mains = [pieces.first_of(len - 1), largest.unwrap_or(0)];
        let cut = |first: usize| {
            let like = |square: usize| self.inside[square] ^ !is_in(first);
            let main = if is_in(first) { mains[1] } else { len - 1 };
            rims[first]
                .iter()
                .map(|&square| like(square))
                .chain([!like(first), !like(main)])
                .collect()
        };
        firsts().filter(|first| !mains.contains(first)).map(cut).collect()
    }
}

fn needed_among(grid: &Grid, cells: &[usize]) -> usize {
    cells.iter().filter(|&&cell| grid.sites[cell].cell == Need::Must).count()
}

/// Whether a loop satisfies the clues, and the needs of cells and edges.
fn is_answer(grid: &Grid, genre: Genre, clues: &[(usize, u8)], cells: &[usize]) -> bool {
    let lines = hashbrown::HashSet::<_>::from_iter(steps(cells));
    let has = |edge| lines.contains(&edge);
    clues.iter().all(|&(cell, clue)| genre.clue_of(grid, cell, &has) == Some(clue))
        && needed_among(grid, cells) == grid.cells_that(Need::Must).count()
        && grid.edges().all(|[a, b]| grid.edge(a, b) != Need::Must || has([a, b]))
}

fn steps(cells: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    cells.array_windows().copied().chain([[cells[0], cells[cells.len() - 1]]]).map(ascending)
}

/// Of any one more than that, one fails. Of any one more than the rest, one holds.
fn exactly(count: u32, sides: [Lit; 4], clauses: &mut Clauses) {
    for set in 0..16_u32 {
        let members = (0..4).filter(|at| set >> at & 1 == 1).map(|at| sides[at]);
        if set.count_ones() == count + 1 {
            clauses.add(members.clone().map(|own| !own));
        }
        if set.count_ones() + count == 5 {
            clauses.add(members);
        }
    }
}

/// From the first and the second edge along each heading. That the loop comes here is a need of the cell.
fn pearl(is_white: bool, near: [Lit; 4], far: [Lit; 4], clauses: &mut Clauses) {
    for at in 0..4 {
        let (opposite, next) = ((at + 2) % 4, (at + 1) % 4);
        if is_white {
            clauses.implies(near[at], [near[opposite]]);
            clauses.implies(near[at], [!far[at], !far[opposite]]);
            clauses.add([near[at], near[next]]);
        } else {
            clauses.implies(near[at], [!near[opposite]]);
            clauses.implies(near[at], [far[at]]);
            clauses.add([near[at], near[opposite]]);
        }
    }
}
