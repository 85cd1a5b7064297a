//! A solution's cells and edges in terms of variables.

use hashbrown::{HashMap, HashSet};

use super::{Change, Rules};
use crate::base::Result;
use crate::problem::{Form, Job, Part, Problem, Shape};
use crate::rule::{Compiler, Input, Table, Variables};

/// A variable for each cell or edge. One that has none is in no solution.
pub struct Choices<'a> {
    pub rules: &'a Rules,
    shape: &'a Shape,
    /// With the table that gives its value.
    variables: HashMap<Part, (u32, usize)>,
    tables: Vec<Table>,
    pub parts: &'a [Part],
    turns: &'a [Option<u32>],
    /// Variables that a symmetry takes back to their own cell, with the table that it has by then.
    returns: Vec<(u32, usize)>,
}

impl<'a> Choices<'a> {
    fn new(rules: &'a Rules, shape: &'a Shape) -> Self {
        let table = match shape.values() {
            Some(values) => values.clone().map(i64::from).collect(),
            None if shape.is_cut() => Table::from([1, 0]),
            None => Table::from([0, 1]),
        };
        Self {
            rules,
            shape,
            variables: HashMap::new(),
            tables: vec![table],
            parts: &[],
            turns: &[],
            returns: Vec::new(),
        }
    }

    /// Those of a sweep. The images of a part under the job's symmetry share its variable.
    pub fn tied(
        rules: &'a Rules,
        job: &'a Job,
        parts: &'a [Part],
        turns: &'a [Option<u32>],
    ) -> Self {
        let mut own = Self { parts, turns, ..Self::new(rules, &job.shape) };
        for power in 0..job.copies() {
            let last = &own.tables[power];
            let next = job
                .renaming
                .as_ref()
                .map(|renaming| renaming.iter().map(|&value| last[value]).collect());
            own.tables.push(next.unwrap_or(last.clone()));
        }
        for (variable, &part) in (0..).zip(parts) {
            let (mut image, mut power) = (part, 0);
            while own.variables.try_insert(image, (variable, power)).is_ok() {
                (image, power) = (
                    job.symmetry.as_ref().map_or(image, |symmetry| image.image(symmetry)),
                    power + 1,
                );
            }
            own.returns.extend(job.renaming.is_some().then_some((variable, power)));
        }
        own
    }

    /// One for each cell in turn, and for each of its edges to later ones.
    pub fn free(rules: &'a Rules, shape: &'a Shape, order: &[usize], change: Change) -> Self {
        let mut own = Self::new(rules, shape);
        if let Change::Renamed(renaming) = change {
            own.tables[0] = renaming.iter().map(|&value| own.tables[0][value]).collect();
        }
        for &cell in order {
            let edges = rules.board.grid.neighbours(cell).map(|link| Part::edge(cell, link.0));
            for part in [Part::Cell(cell)].into_iter().chain(edges.filter(|_| shape.has_edges())) {
                let part =
                    if let Change::Moved(symmetry) = change { part.image(symmetry) } else { part };
                let next = own.variables.len() as u32;
                own.variables.entry(part).or_insert((next, 0));
            }
        }
        own
    }

    pub fn values(&self) -> usize {
        self.tables[0].len()
    }

    pub fn variable(&self, cell: usize) -> u32 {
        self.variables[&Part::Cell(cell)].0
    }

    fn read(&self, part: Part) -> Input {
        let read =
            |&(variable, table): &(u32, usize)| Input::Read(variable, self.tables[table].clone());
        self.variables.get(&part).map_or(Input::Number(0), read)
    }

    /// Adds what the needs of cells and a renaming ask of single variables.
    pub fn restrict(&self, compiler: &mut Compiler) -> Result<()> {
        let cells = self.rules.board.grid.open_cells().filter(|_| *self.shape == Shape::Set);
        for cell in cells.filter(|&cell| self.rules.must_hold(cell)) {
            compiler.once(vec![(self.variable(cell), self.tables[0].clone())], false)?;
        }
        self.returns.iter().try_for_each(|&(variable, power)| {
            let is_kept =
                self.tables[0].iter().zip(&*self.tables[power]).map(|(a, b)| i64::from(a == b));
            compiler.once(vec![(variable, is_kept.collect())], false)
        })
    }
}

impl Variables for Choices<'_> {
    fn cell(&self, cell: usize) -> Input {
        match self.shape {
            Shape::Values(_) | Shape::Set => self.read(Part::Cell(cell)),
            _ if self.shape.spans() || self.rules.must_hold(cell) => Input::Number(1),
            Shape::Cells | Shape::Tiles(_) => self.read(Part::Cell(cell)),
            _ => Input::Any(
                self.rules
                    .board
                    .grid
                    .neighbours(cell)
                    .map(|link| self.edge([cell, link.0]))
                    .collect(),
            ),
        }
    }

    fn edge(&self, [a, b]: [usize; 2]) -> Input {
        match self.shape {
            Shape::Cells => Input::All(vec![self.cell(a), self.cell(b)]),
            _ if self.rules.board.grid.is_directed() => {
                Input::Any(vec![self.read(Part::Edge([a, b])), self.read(Part::Edge([b, a]))])
            }
            _ => self.read(Part::edge(a, b)),
        }
    }

    fn at_turn(&self, cell: usize) -> Option<(u32, usize)> {
        let own = || self.variables.get(&Part::Cell(cell)).map(|own| own.0);
        Some((self.turns.get(cell).copied().flatten().or_else(own)?, self.values()))
    }
}

/// The same for one solution, which needs no variable.
pub struct Made {
    values: Vec<i64>,
    edges: HashSet<Part>,
    is_cut: bool,
    /// The first cell of each tile.
    firsts: HashSet<usize>,
}

impl Made {
    pub fn new(problem: &Problem, form: &Form) -> Self {
        let mut values = vec![0; problem.grid.sites.len()];
        form.held(problem).into_iter().for_each(|cell| values[cell] = form.value(cell).into());
        let edges = form.edges(problem).map(|[a, b]| Part::edge(a, b)).collect();
        let firsts = form.pieces().iter().map(|cells| cells[0] as usize).collect();
        Self { values, edges, is_cut: problem.shape.is_cut(), firsts }
    }
}

impl Variables for Made {
    fn cell(&self, cell: usize) -> Input {
        Input::Number(self.values[cell])
    }

    fn edge(&self, [a, b]: [usize; 2]) -> Input {
        Input::Number((self.edges.contains(&Part::edge(a, b)) != self.is_cut).into())
    }

    fn at_turn(&self, _: usize) -> Option<(u32, usize)> {
        None
    }

    fn tiles(&self, cell: usize, _: Option<u32>) -> Input {
        Input::Number(self.firsts.contains(&cell).into())
    }
}
