//! Lock patterns. A state is the set of dots used and the last of them.
//!
//! A stroke is legal if every dot that it passes over is in the set.

use std::sync::Arc;

use crate::base::Bits;
use crate::model::{Flag, Grid, Need, Passing};
use crate::problem::{
    Definition, ENDS, Form, Premises, Problem, Profile, Shape, Swept, Verdict, check, obstacle,
    spaced,
};

pub const LOCKS: Profile = Profile {
    flags: &[ENDS, &[Flag::Via, Flag::Passing]],
    one_grid: Some(
        "a stroke of a lock pattern can span the whole board, so no fixed set of states lies \
         between two columns",
    ),
    ..Profile::new("locks", |&mut Premises { given, ends: [first, last], .. }| {
        let passing = given.passing.unwrap_or_default();
        Ok((Shape::Lock { first, last, passing }, Arc::new(Locks)))
    })
};

#[derive(Debug)]
struct Locks;

impl Definition for Locks {
    fn stored_name(&self, shape: &Shape) -> String {
        let Shape::Lock { first, last, passing } = shape else { unreachable!("it is a lock") };
        format!("lock {passing} from{} to{}", spaced(first.as_slice()), spaced(last.as_slice()))
    }

    fn check(&self, problem: &Problem, form: &Form) -> Verdict {
        check_strokes(problem, form.cells())?;
        check::visits(problem, form.cells())
    }

    fn obstacle(&self, problem: &Problem) -> Option<String> {
        obstacle::none_open(&problem.grid, "open cell").or_else(|| obstacle::size(problem, "dot"))
    }

    fn swept(&self) -> Option<&dyn Swept> {
        None
    }
}

/// Checks a pattern that may be unfinished.
pub fn check_strokes(Problem { grid, shape, .. }: &Problem, dots: &[usize]) -> Verdict {
    let (places, &Shape::Lock { passing, .. }) = (check::places(grid, dots)?, shape) else {
        return Err("only a lock pattern has strokes".into());
    };
    dots.array_windows().try_for_each(|&[a, b]| {
        let is_unused = |&cell: &usize| grid.is_open(cell) && places[cell] > places[a];
        check::refuse(cells_between(grid, a, b, passing).find(is_unused), |dot| {
            let [a, b, dot] = [a, b, dot].map(|cell| grid.name(cell));
            format!("the stroke from {a} to {b} passes over {dot}, which is not yet used")
        })
    })
}

/// Dots are numbered by their open cells, row by row.
pub struct Lock<const N: usize> {
    /// By dot.
    pub cells: Vec<usize>,
    /// For each pair of dots, those that a stroke between them passes over.
    passed: Vec<Bits<N>>,
    required: Bits<N>,
    first: Option<usize>,
    last: Option<usize>,
}

impl<const N: usize> Lock<N> {
    pub fn new(grid: &Grid, first: Option<usize>, last: Option<usize>, passing: Passing) -> Self {
        let cells: Vec<usize> = grid.open_cells().collect();
        assert!(cells.len() <= 64 * N);
        let dot = |cell: usize| cells.binary_search(&cell).ok();
        let stroke =
            |a: usize, b: usize| Bits::of(cells_between(grid, a, b, passing).filter_map(dot));
        Self {
            passed: cells.iter().flat_map(|&a| cells.iter().map(move |&b| stroke(a, b))).collect(),
            required: Bits::of(grid.cells_that(Need::Must).filter_map(dot)),
            first: first.and_then(dot),
            last: last.and_then(dot),
            cells,
        }
    }

    #[inline(always)]
    pub fn dots(&self) -> usize {
        self.cells.len()
    }

    /// Whether an unused dot may come after `last`, or come first.
    #[inline(always)]
    pub fn may_follow(&self, used: &Bits<N>, last: Option<usize>, dot: usize) -> bool {
        match last {
            Some(last) => used.contains_all(&self.strokes_to(last)[dot]),
            None => self.may_start(dot),
        }
    }

    pub fn may_start(&self, dot: usize) -> bool {
        self.first.is_none_or(|first| first == dot)
    }

    /// By the dot that it comes from, what a stroke to `dot` passes over.
    #[inline(always)]
    pub fn strokes_to(&self, dot: usize) -> &[Bits<N>] {
        &self.passed[dot * self.dots()..][..self.dots()]
    }

    #[inline(always)]
    pub fn accepts(&self, used: &Bits<N>, dot: usize) -> bool {
        used.contains_all(&self.required) && self.last.is_none_or(|last| last == dot)
    }
}

/// The cells whose centres lie strictly inside a stroke, if it is of a kind that passes over dots.
pub fn cells_between(
    grid: &Grid,
    a: usize,
    b: usize,
    passing: Passing,
) -> impl Iterator<Item = usize> {
    let ((row_a, col_a), (row_b, col_b)) = (grid.row_col(a), grid.row_col(b));
    let (down, across) = (row_a.abs_diff(row_b), col_a.abs_diff(col_b));
    let passes = passing == Passing::Exact || down == 0 || across == 0 || down == across;
    let hops = if passes { gcd(down, across) } else { 1 };
    (1..hops).map(move |hop| a.min(b) + a.abs_diff(b) / hops * hop)
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Whether a stroke or a move passes over a dot, or over a square that had a stone.
pub fn flies_over(grid: &Grid, [from, to]: [usize; 2]) -> bool {
    cells_between(grid, from, to, Passing::Exact).any(|cell| grid.is_open(cell))
}
