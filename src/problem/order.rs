//! The order of a list, as `docs/solutions.md` promises it.
//!
//! It follows from one order of the cells, the sweep. Diagrams and searches make their choices in
//! that order, and so need no sorting; comparing is only for picking one solution of a class.

use super::{Form, Problem};
use crate::base::Arrange;
use crate::model::{Graph, Grid, ordering};
use crate::problem::Shape;

#[derive(Clone, Debug)]
pub struct Order {
    /// The sweep. It may leave out cells that no solution holds.
    pub cells: Vec<usize>,
    /// By the cell at whose turn they come, which stands first, and then by the other.
    pub edges: Vec<[usize; 2]>,
    /// By cell: its place in the sweep, and that of the first edge at its turn.
    places: Vec<(u32, u32)>,
    /// Whether an edge comes at the turn of its later cell, and not of its earlier one.
    pub is_by_later: bool,
}

impl Order {
    /// Slice by slice along the longest axis, the outermost if several are. A graph has none.
    /// A set that narrows the problem has its own.
    pub fn promised(problem: &Problem) -> Self {
        let Some(filter) = problem.filters.first() else {
            return Self::of_board(&problem.grid, &problem.shape);
        };
        let Self { cells, is_by_later, .. } = &filter.members.universe.order;
        let open = cells.iter().copied().filter(|&cell| problem.grid.is_open(cell));
        Self::along(&problem.grid, open.collect(), *is_by_later)
    }

    pub fn of_board(grid: &Grid, shape: &Shape) -> Self {
        let cells = if grid.network().is_some() {
            let [best, ..] = narrow_orders(&Graph::from_grid(grid), shape);
            best
        } else {
            grid.open_cells_along(grid.axes().longest())
        };
        Self::along(grid, cells, shape.chooses_cells())
    }

    pub fn new(Problem { grid, shape, .. }: &Problem, cells: Vec<usize>) -> Self {
        Self::along(grid, cells, shape.chooses_cells())
    }

    pub fn along(grid: &Grid, cells: Vec<usize>, is_by_later: bool) -> Self {
        let mut places = vec![(0, 0); grid.sites.len()];
        for (turn, &cell) in (1..).zip(&cells) {
            places[cell].0 = turn;
        }
        let mut edges = Vec::new();
        for &cell in &cells {
            let first = edges.len();
            let is_due = |other: usize| (places[other].0 > places[cell].0) != is_by_later;
            let due = grid.neighbours(cell).filter(|link| is_due(link.0));
            edges.extend(due.map(|(other, _)| [cell, other]));
            edges[first..].sort_unstable_by_key(|edge| places[edge[1]].0);
            places[cell].1 = first as u32;
        }
        Self { cells, edges, places, is_by_later }
    }

    /// The place of an edge that some solution holds.
    pub fn place_of(&self, [a, b]: [usize; 2]) -> usize {
        let edge =
            if (self.places[a].0 < self.places[b].0) != self.is_by_later { [a, b] } else { [b, a] };
        let mut onwards = self.places[edge[0]].1 as usize..self.edges.len();
        onwards.find(|&at| self.edges[at] == edge).expect("the sweep has every edge of a solution")
    }

    pub fn sort(&self, problem: &Problem, forms: &mut [Form]) {
        forms.arrange_by_key(|form| (self.key(problem, form), form.clone()));
    }

    /// Solutions are listed by these keys, and those with equal keys by their forms.
    fn key(&self, problem: &Problem, form: &Form) -> Vec<u64> {
        let bits = |len: usize, set: &mut dyn Iterator<Item = usize>| {
            let mut words = vec![0; len.div_ceil(64)];
            set.for_each(|at| words[at / 64] |= 1 << (63 - at % 64));
            words
        };
        match form {
            Form::Region(cells) => {
                bits(self.cells.len(), &mut cells.iter().map(|&at| self.places[at].0 as usize - 1))
            }
            Form::Parts(parts) if problem.shape.parts() == Some(2) => {
                let apart = |&at: &usize| parts[self.cells[at]] != parts[self.cells[0]];
                bits(self.cells.len(), &mut (0..self.cells.len()).filter(apart))
            }
            Form::Parts(parts) if problem.shape.tiling().is_some() => {
                let (mut tiles, mut key) = (form.pieces(), Vec::new());
                for &cell in &self.cells {
                    let tile = parts[cell].map(|part| std::mem::take(&mut tiles[part as usize]));
                    let first = key.len();
                    key.extend(
                        tile.iter().flatten().map(|&own| u64::from(self.places[own as usize].0)),
                    );
                    key[first..].sort_unstable();
                    key.push(0);
                }
                key
            }
            Form::Values(_) => {
                self.cells.iter().map(|&cell| form.value(cell).abs_diff(i32::MIN).into()).collect()
            }
            _ if problem.shape.is_sequence() => Vec::new(),
            _ => bits(self.edges.len(), &mut form.edges(problem).map(|edge| self.place_of(edge))),
        }
    }

    /// The images of a solution under the problem's symmetries that are listed before it.
    fn earlier_images(
        &self,
        problem: &Problem,
        form: &Form,
    ) -> impl Iterator<Item = (Vec<u64>, Form)> {
        let own = self.key(problem, form);
        let images = problem.symmetries.iter().map(|symmetry| form.image(problem, symmetry));
        images
            .map(|image| self.renamed(problem, image))
            .map(|image| (self.key(problem, &image), image))
            .filter(move |(key, image)| (key, image) < (&own, form))
    }

    /// Whether it stands for its class: it does if it is the first of them in the list of all.
    pub fn leads_its_class(&self, problem: &Problem, form: &Form) -> bool {
        problem.symmetries.is_empty() || self.earlier_images(problem, form).next().is_none()
    }

    pub fn leader_of(&self, problem: &Problem, form: &Form) -> Form {
        let form = self.renamed(problem, form.clone());
        self.earlier_images(problem, &form).min().map_or_else(|| form.clone(), |(_, image)| image)
    }

    /// Under `--up-to-renaming`: with its values brought in from the least, along the sweep.
    fn renamed(&self, problem: &Problem, mut form: Form) -> Form {
        if let (Form::Values(values), Some(range), true) =
            (&mut form, problem.shape.values(), problem.renames())
        {
            let (mut names, mut unused) = (vec![None; range.clone().count()], range.clone());
            for &cell in &self.cells {
                let name = &mut names
                    [values[cell].map_or(0, |value| value.abs_diff(*range.start()) as usize)];
                *name = name.or_else(|| unused.next());
                values[cell] = *name;
            }
        }
        form
    }
}

/// Orders that owe nothing to rows and columns, the most promising first.
pub fn narrow_orders(graph: &Graph, shape: &Shape) -> [Vec<usize>; ordering::CANDIDATES] {
    let mut orders = ordering::narrow(graph);
    if shape.chooses_cells() {
        orders.iter_mut().for_each(|order| order.reverse());
    }
    orders
}
