//! What cells and edges weigh.

use hashbrown::HashMap;

use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::goishi::with_stones;
use crate::grid::{Grid, Need};
use crate::problem::{Problem, Shape, locate_open};
use crate::question::{Family, Question};
use crate::read;
use crate::solution::Part;
use crate::units::counted;

/// Whole weights of cells and edges, for [`best`](crate::best) and for the sizes of districts.
/// What is not given weighs 0.
#[derive(Clone, Debug, Default)]
pub struct Weights {
    /// Each row, with `None` where it has a mark for a blocked cell.
    pub(crate) matrix: Vec<Vec<Entry<Option<i64>>>>,
    pub(crate) named: Vec<Entry<(Cell, Option<Cell>, i64)>>,
    pub(crate) notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Entry<T> {
    pub value: T,
    /// Its line and column in a file, or zeros.
    pub place: (usize, usize),
}

impl<T> Entry<T> {
    fn blame(&self, error: Error) -> Error {
        match self.place {
            (0, _) => error.at("--weights"),
            (line, column) => error.at(format!("--weights, line {line}, column {column}")),
        }
    }
}

impl Weights {
    /// Reads a matrix of the board's shape, or lines `CELL W` and `CELL:CELL W`.
    ///
    /// # Errors
    /// If the text is neither, or a weight is not a whole number of 64 bits.
    pub fn from_text(text: impl AsRef<[u8]>) -> Result<Self> {
        read::weights(text.as_ref())
    }

    /// The same for a board that may be a graph, whose cells are named as its vertices are.
    ///
    /// # Errors
    /// As [`from_text`](Self::from_text).
    pub fn read(text: impl AsRef<[u8]>, board: &Board) -> Result<Self> {
        match board.network {
            Some(_) => read::weights_of_graph(text.as_ref(), board),
            None => Self::from_text(text),
        }
    }

    /// Gives a cell its weight.
    #[must_use]
    pub fn cell(mut self, cell: Cell, weight: i64) -> Self {
        self.named.push(Entry { value: (cell, None, weight), place: (0, 0) });
        self
    }

    /// Gives an edge, or a stroke of a lock pattern, its weight in both directions.
    #[must_use]
    pub fn edge(mut self, a: Cell, b: Cell, weight: i64) -> Self {
        self.named.push(Entry { value: (a, Some(b), weight), place: (0, 0) });
        self
    }

    /// The weight of each cell, where that is what the sizes of a cut's pieces speak of. Refuses
    /// weights that would be ignored.
    pub(crate) fn populations(
        &self,
        question: &Question,
        problem: &mut Problem,
        seeks_best: bool,
    ) -> Result<Option<Vec<i64>>> {
        let is_cut = question.family == Family::Cuts;
        let has_sizes = is_cut && (question.equal || question.size.is_some());
        if !has_sizes && !seeks_best {
            return Err(Error::bad_input(
                "--weights means nothing here (it is for best, and for cuts with --size or \
                 --equal); leave it out",
            ));
        }
        let (weights, notes) = self.of_parts(problem)?;
        problem.notes.extend(notes);
        let has_cells = weights.keys().any(|part| matches!(part, Part::Cell(_)));
        if !seeks_best && weights.keys().any(|part| matches!(part, Part::Edge(_))) {
            return Err(Error::bad_input(
                "--weights: the size of a piece is the weight of its cells, so the weights of \
                 edges mean nothing here (they are for best); leave them out",
            ));
        }
        if is_cut && has_cells && !has_sizes {
            return Err(Error::bad_input(
                "--weights: every cut holds every cell, so the weights of cells tell none apart \
                 without --size or --equal; weigh the edges that it severs, in lines such as \
                 '0,0:0,1 5'",
            ));
        }
        let weight = |cell| weights.get(&Part::Cell(cell)).copied().unwrap_or(0);
        Ok((is_cut && has_cells).then(|| (0..problem.grid.sites.len()).map(weight).collect()))
    }

    /// What `best` weighs by. The cells of a cut count only towards its sizes.
    pub(crate) fn scale(&self, problem: &Problem) -> Result<Scale> {
        let (mut weights, _) = self.of_parts(problem)?;
        let (is_cut, given) = (problem.shape.is_cut(), weights.len());
        weights.retain(|part, _| !is_cut || matches!(part, Part::Edge(_)));
        Ok(Scale((!weights.is_empty() || given == 0).then_some(weights)))
    }

    /// Checks them against a problem's board, and gives notes too.
    fn of_parts(&self, problem: &Problem) -> Result<(HashMap<Part, i64>, Vec<String>)> {
        let grid = &problem.grid;
        let mut weights = self.of_matrix(grid)?;
        for entry in &self.named {
            let (a, b, weight) = entry.value;
            let part = part(problem, a, b).map_err(|error| entry.blame(error))?;
            if weights.insert(part, weight).is_some() {
                let cells: Vec<_> = [a].into_iter().chain(b).map(|at| grid.written(at)).collect();
                let name = cells.join(":");
                let error = format!("{name} has a weight already; keep one of them");
                return Err(entry.blame(Error::bad_input(error)));
            }
        }
        let cells = weights.keys().filter(|part| matches!(part, Part::Cell(_))).count();
        let mut notes = self.notes.clone();
        let open = grid.open_cells().count();
        let edges = match problem.shape {
            Shape::Lock { .. } => open * open.saturating_sub(1) / 2,
            Shape::Stones { .. } => with_stones!(problem, |stones| (0..open)
                .map(|at| stones.mates(at).len())
                .sum::<usize>()
                / 2),
            _ => grid.edge_count(),
        };
        for (given, all, noun) in [(cells, open, "cell"), (weights.len() - cells, edges, "edge")] {
            if (1..all).contains(&given) {
                let missing = counted(all - given, noun);
                notes.push(format!("no weight is given for {missing}, so 0 is taken"));
            }
        }
        Ok((weights, notes))
    }

    fn of_matrix(&self, grid: &Grid) -> Result<HashMap<Part, i64>> {
        let mut weights = HashMap::new();
        let Some(first) = self.matrix.first() else { return Ok(weights) };
        // A spreadsheet's empty margins are dropped, unless they are the board's blocked cells.
        let is_empty = |col: &usize| self.matrix.iter().all(|row| row[*col].value.is_none());
        let mut cols = 0..first.len();
        while cols.len() > grid.cols && is_empty(&(cols.end - 1)) {
            cols.end -= 1;
        }
        while cols.len() > grid.cols && is_empty(&cols.start) {
            cols.start += 1;
        }
        if (self.matrix.len(), cols.len()) != (grid.rows, grid.cols) {
            return Err(Error::bad_input(format!(
                "--weights: the matrix is {}x{}, but the board is {}x{}; give a number for each \
                 cell, or lines such as '0,1 5' with a space before the weight",
                self.matrix.len(),
                cols.len(),
                grid.rows,
                grid.cols
            )));
        }
        let entries = self.matrix.iter().flat_map(|row| &row[cols.clone()]).enumerate();
        for (cell, entry) in entries.filter(|&(cell, _)| grid.is_open(cell)) {
            let missing = || format!("the cell {} is open; give it a number", grid.name(cell));
            let weight = entry.value.ok_or_else(|| entry.blame(Error::bad_input(missing())))?;
            weights.insert(Part::Cell(cell), weight);
        }
        Ok(weights)
    }
}

fn part(problem: &Problem, a: Cell, b: Option<Cell>) -> Result<Part> {
    let locate = |cell: Cell| locate_open(&problem.grid, cell, &problem.grid.written(cell));
    let Some(b) = b else { return locate(a).map(Part::Cell) };
    let (from, to) = (locate(a)?, locate(b)?);
    let exists = match problem.shape {
        Shape::Lock { .. } => from != to,
        Shape::Stones { .. } => {
            let [(row, col), other] = [from, to].map(|cell| problem.grid.row_col(cell));
            (row == other.0) != (col == other.1)
        }
        _ => problem.grid.edge(from, to) != Need::Never,
    };
    if exists {
        return Ok(Part::edge(from, to));
    }
    let [a, b] = [from, to].map(|cell| problem.grid.name(cell));
    Err(Error::bad_input(format!("no edge joins {a} and {b}; leave this weight out")))
}

/// The weight of each part of a solution. Without weights, each edge weighs 1.
#[derive(Default)]
pub struct Scale(Option<HashMap<Part, i64>>);

impl Scale {
    pub fn of(&self, part: Part) -> i64 {
        match &self.0 {
            Some(weights) => weights.get(&part).copied().unwrap_or(0),
            None => i64::from(matches!(part, Part::Edge(_))),
        }
    }
}
