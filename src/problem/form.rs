//! What a solution is made of, without its board.
//!
//! Invariant: once it is `settled`, a solution has just one form.

use super::{Problem, Shape, Trace};
use crate::base::UnionFind;
use crate::model::{Measure, Symmetry, ascending};
use crate::problem::Level;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form {
    /// A route or a sequence, in order.
    Cells(Vec<usize>),
    /// For each cell of the board, its piece or its tile: a number below that of the cells.
    Parts(Vec<Option<u32>>),
    /// For each cell of the board, its number.
    Values(Vec<Option<i32>>),
    /// Ascending.
    Region(Vec<usize>),
    /// Ascending, each as a [`Part`] has it.
    Edges(Vec<[usize; 2]>),
}

/// Something that a solution holds, and that can be weighed or counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Cell(usize),
    /// A step or a stroke, or an edge that a cut severs. Its lesser cell comes first, or on a
    /// directed board its tail.
    Edge([usize; 2]),
    /// A cell of an array, with its number.
    Value(usize, i32),
}

impl Part {
    pub fn edge(a: usize, b: usize) -> Self {
        Self::Edge(ascending([a, b]))
    }

    pub fn image(self, symmetry: &Symmetry) -> Self {
        match self {
            Self::Cell(cell) => Self::Cell(symmetry.apply(cell)),
            Self::Edge([a, b]) => Self::edge(symmetry.apply(a), symmetry.apply(b)),
            Self::Value(cell, value) => Self::Value(symmetry.apply(cell), value),
        }
    }
}

impl Form {
    /// A loop that goes from its first cell to the lesser of that cell's two neighbours.
    pub fn of_loop(mut cells: Vec<usize>) -> Self {
        if cells[1] > cells[cells.len() - 1] {
            cells[1..].reverse();
        }
        Self::Cells(cells)
    }

    /// The solution that makes these choices in a sweep, settled, and forwards if it is a route.
    pub fn of_choices<'a>(
        problem: &Problem,
        decided: impl Iterator<Item = (&'a Level, bool)>,
    ) -> Self {
        let ends = |level: &Level| match level.part() {
            Part::Cell(cell) | Part::Value(cell, _) => (None, cell),
            Part::Edge([a, b]) => (Some(a), b),
        };
        let (decided, cells) =
            (decided.map(|(level, yes)| (ends(level), yes)), problem.grid.sites.len());
        if problem.shape.is_cut() {
            let mut pieces = UnionFind::new(cells);
            for ((a, b), _) in decided.filter(|(_, is_severed)| !is_severed) {
                pieces.join([a.unwrap_or(b), b]);
            }
            let part = |cell| problem.grid.is_open(cell).then(|| pieces.first_of(cell) as u32);
            return Form::Parts((0..cells).map(part).collect()).settled(problem);
        }
        let held = decided.filter(|(_, yes)| *yes).map(|(ends, _)| ends);
        if problem.shape == Shape::Cells {
            return Form::Region(held.filter(|ends| ends.0.is_none()).map(|seed| seed.1).collect())
                .settled(problem);
        }
        let edges = held.filter_map(|(a, b)| Some([a?, b]));
        if problem.shape.is_edge_set() {
            return Form::Edges(edges.collect()).settled(problem);
        } else if problem.grid.is_directed() {
            return Self::along_arcs(cells, edges);
        }
        let mut trace = Trace::new(problem);
        edges.for_each(|edge| trace.set(edge, true));
        trace.route(problem)
    }

    /// The route that some arcs make among so many cells.
    fn along_arcs(cells: usize, arcs: impl Iterator<Item = [usize; 2]>) -> Self {
        let (mut next, mut is_entered) = (vec![None; cells], vec![false; cells]);
        arcs.for_each(|[tail, head]| (next[tail], is_entered[head]) = (Some(head), true));
        let tails = || (0..cells).filter(|&cell| next[cell].is_some());
        let first = tails().find(|&cell| !is_entered[cell]).or(tails().next());
        let onwards = |&cell: &usize| next[cell].filter(|&head| Some(head) != first);
        Form::Cells(std::iter::successors(first, onwards).collect())
    }

    /// All that it holds.
    pub fn parts(&self, problem: &Problem) -> Vec<Part> {
        let part = |cell| match self {
            Form::Values(_) => Part::Value(cell, self.value(cell)),
            _ => Part::Cell(cell),
        };
        let edges = self.edges(problem).map(|edge| Part::Edge(problem.grid.step(edge)));
        self.held(problem).into_iter().map(part).chain(edges).collect()
    }

    /// Its steps or strokes in order. Otherwise, ascending: its edges, those within a region or a
    /// tile, or those that a cut severs.
    pub fn edges<'a>(&'a self, problem: &'a Problem) -> Box<dyn Iterator<Item = [usize; 2]> + 'a> {
        let grid = &problem.grid;
        match self {
            Form::Cells(cells) => {
                let closing = cells.last().filter(|_| problem.shape == Shape::Cycle);
                let closing = closing.map(|&last| [last, cells[0]]);
                Box::new(cells.array_windows().copied().chain(closing))
            }
            Form::Parts(parts) if problem.shape.is_cut() => {
                Box::new(grid.edges().filter(|&[a, b]| parts[a] != parts[b]))
            }
            Form::Parts(parts) => {
                Box::new(grid.edges().filter(|&[a, b]| parts[a].is_some() && parts[a] == parts[b]))
            }
            Form::Values(_) => Box::new(std::iter::empty()),
            Form::Region(_) if !problem.shape.has_edges() => Box::new(std::iter::empty()),
            Form::Region(cells) => Box::new(
                grid.edges().filter(|edge| edge.iter().all(|at| cells.binary_search(at).is_ok())),
            ),
            Form::Edges(edges) => Box::new(edges.iter().copied()),
        }
    }

    /// The cells of a route, a sequence or a set of cells. Others have none.
    pub fn cells(&self) -> &[usize] {
        if let Form::Cells(cells) | Form::Region(cells) = self { cells } else { &[] }
    }

    /// The number in a cell of an array, or whether a set of cells has it. For others, 1.
    pub fn value(&self, cell: usize) -> i32 {
        match self {
            Form::Values(values) => values[cell].unwrap_or(0),
            Form::Region(cells) => cells.binary_search(&cell).is_ok().into(),
            _ => 1,
        }
    }

    /// The cells of each piece or tile, ascending. Others have none.
    pub fn pieces(&self) -> Vec<Vec<u32>> {
        let Form::Parts(parts) = self else { return Vec::new() };
        let mut pieces =
            vec![Vec::new(); parts.iter().flatten().max().map_or(0, |&last| last as usize + 1)];
        (0..).zip(parts).for_each(|(cell, part)| {
            part.iter().for_each(|&part| pieces[part as usize].push(cell))
        });
        pieces
    }

    /// The cells that it holds, ascending.
    pub fn held(&self, problem: &Problem) -> Vec<usize> {
        let mut cells = match self {
            Form::Cells(cells) | Form::Region(cells) => cells.clone(),
            Form::Edges(edges) if !problem.shape.spans() => edges.concat(),
            Form::Parts(parts) => (0..parts.len()).filter(|&cell| parts[cell].is_some()).collect(),
            _ => problem.grid.open_cells().collect(),
        };
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Its cells or its steps. By anything else, 0.
    pub fn size(&self, problem: &Problem, measure: Option<Measure>) -> usize {
        match measure {
            Some(Measure::Cells) => self.held(problem).len(),
            Some(Measure::Steps) => self.edges(problem).count(),
            _ => 0,
        }
    }

    /// The same route the other way round.
    pub fn reversed(mut self, problem: &Problem) -> Self {
        if let Form::Cells(cells) = &mut self {
            cells[usize::from(problem.shape == Shape::Cycle)..].reverse();
        }
        self
    }

    /// Whether a settled route is the second of the two ways round it.
    pub fn is_backwards(&self, problem: &Problem) -> bool {
        let Form::Cells(cells) = self else { return false };
        match (&problem.shape, &cells[..]) {
            _ if problem.grid.is_directed() => false,
            (Shape::Cycle, [_, second, .., last]) => second > last,
            (Shape::Linked(clues), _) if problem.ways == 1 => clues.first_missed(cells).is_some(),
            (Shape::Path { .. } | Shape::Linked(_), &[first, .., last]) => {
                match (problem.start, problem.end) {
                    (Some(start), _) => first != start,
                    (_, Some(end)) => last != end,
                    _ => first > last,
                }
            }
            _ => false,
        }
    }

    /// Makes the choices that a solution leaves open: where a cycle begins, which way an undirected
    /// route runs, and what the pieces are called.
    pub fn settled(mut self, problem: &Problem) -> Self {
        self.begin_at_the_top_left(problem);
        if problem.ways == 1 && self.is_backwards(problem) { self.reversed(problem) } else { self }
    }

    fn begin_at_the_top_left(&mut self, problem: &Problem) {
        match self {
            Form::Cells(cells) if problem.shape == Shape::Cycle => {
                let least = (0..cells.len()).min_by_key(|&at| cells[at]);
                cells.rotate_left(least.unwrap_or(0));
            }
            Form::Cells(_) | Form::Values(_) => {}
            Form::Region(cells) => cells.sort_unstable(),
            Form::Edges(edges) => {
                edges.iter_mut().for_each(|edge| *edge = problem.grid.step(*edge));
                edges.sort_unstable();
            }
            Form::Parts(parts) => {
                let (mut names, mut met) = (vec![None; parts.len()], 0..);
                for part in parts.iter_mut().flatten() {
                    *part = *names[*part as usize].get_or_insert_with(|| met.next().unwrap_or(0));
                }
            }
        }
    }

    /// What a symmetry of the problem makes of it.
    pub fn image(&self, problem: &Problem, symmetry: &Symmetry) -> Self {
        let moved = |cells: &[usize]| cells.iter().map(|&at| symmetry.apply(at)).collect();
        let image = match self {
            Form::Cells(cells) => Form::Cells(moved(cells)),
            Form::Region(cells) => Form::Region(moved(cells)),
            Form::Edges(edges) => {
                Form::Edges(edges.iter().map(|edge| edge.map(|at| symmetry.apply(at))).collect())
            }
            Form::Parts(parts) => Form::Parts(moved_matrix(parts, symmetry)),
            Form::Values(values) => Form::Values(moved_matrix(values, symmetry)),
        };
        image.settled(problem)
    }
}

fn moved_matrix<T: Copy>(entries: &[Option<T>], symmetry: &Symmetry) -> Vec<Option<T>> {
    let mut moved = vec![None; entries.len()];
    (0..entries.len()).for_each(|cell| moved[symmetry.apply(cell)] = entries[cell]);
    moved
}
