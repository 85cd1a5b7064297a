//! What a solution is made of, without its board.
//!
//! Invariant: once it is `settled`, a solution has just one form.

use crate::problem::{Problem, Shape};
use crate::symmetry::{Symmetry, ascending};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form {
    /// A route or a sequence, in order.
    Cells(Vec<usize>),
    /// For each cell of the board, its piece.
    Parts(Vec<Option<u32>>),
}

/// Something that a solution holds, and that can be weighed or counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Cell(usize),
    /// A step or a stroke, or an edge that a cut severs. Its lesser cell comes first.
    Edge([usize; 2]),
}

impl Part {
    pub fn edge(a: usize, b: usize) -> Self {
        Self::Edge(ascending([a, b]))
    }
}

impl Form {
    /// Its steps or strokes in order, or the edges that it severs.
    pub fn edges<'a>(&'a self, problem: &'a Problem) -> impl Iterator<Item = [usize; 2]> + 'a {
        let (cells, parts) = match self {
            Form::Cells(cells) => (&cells[..], None),
            Form::Parts(parts) => (&[][..], Some(parts)),
        };
        let closing = cells.last().filter(|_| problem.shape == Shape::Cycle);
        let severed = parts
            .into_iter()
            .flat_map(|parts| problem.grid.edges().filter(|&[a, b]| parts[a] != parts[b]));
        (cells.array_windows().copied()).chain(closing.map(|&last| [last, cells[0]])).chain(severed)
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
            (Shape::Cycle, [_, second, .., last]) => second > last,
            (Shape::Path { .. }, &[first, .., last]) => match (problem.start, problem.end) {
                (Some(start), _) => first != start,
                (_, Some(end)) => last != end,
                _ => first > last,
            },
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
            Form::Cells(_) => {}
            Form::Parts(parts) => {
                let mut met = Vec::new();
                for part in parts.iter_mut().flatten() {
                    let known = met.iter().position(|name| name == part);
                    met.extend(known.is_none().then_some(*part));
                    *part = known.unwrap_or(met.len() - 1) as u32;
                }
            }
        }
    }

    /// What a symmetry of the problem makes of it.
    pub fn image(&self, problem: &Problem, symmetry: Symmetry) -> Self {
        let image = match self {
            Form::Cells(cells) => Form::Cells(cells.iter().map(|&at| symmetry.apply(at)).collect()),
            Form::Parts(parts) => {
                let mut moved = vec![None; parts.len()];
                (0..parts.len()).for_each(|cell| moved[symmetry.apply(cell)] = parts[cell]);
                Form::Parts(moved)
            }
        };
        image.settled(problem)
    }
}
