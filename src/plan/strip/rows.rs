//! A strip's table from one sweep of the lattice engine, whose answer is read after each row.
//!
//! That is far faster on a tall strip than a transfer matrix, but nothing can wait for the sweep
//! at the far end, except the ends of a path in the last row.

use dashu_int::UBig;

use super::Strip;
use crate::base::Result;
use crate::engine::lattice;
use crate::model::{Cell, Constraints, Side};
use crate::problem::{Job, Problem};
use crate::question::Question;
use crate::run::{Context, Cost};

pub struct RowSweep {
    plan: lattice::OpenEnded,
    run: Option<lattice::SweepRun>,
    length: Side,
    ways: u8,
    modulus: Option<UBig>,
}

impl RowSweep {
    /// For the strip's regular terms up to `last`, if the lattice engine can give them.
    pub fn new(strip: &Strip, last: u64) -> Option<Self> {
        let sequence = &strip.sequence;
        let is_dense = strip.model.grid.is_plain()
            && strip.model.shape.is_route()
            && strip.model.is_bare()
            && !strip.model.grid.is_shaped
            && !sequence.question.given.up_to_symmetry;
        if !is_dense || sequence.has_center || strip.sizing().is_some() || last < strip.regular_from
        {
            return None;
        }
        let question = &sequence.question;
        let is_plain = |&backwards: &bool| ends_plainly(question, strip.axis, backwards);
        let backwards = [false, true].into_iter().find(is_plain)?;
        let Problem { mut grid, mut shape, definition, ways, modulus, .. } =
            Problem::new(&sequence.at(last).ok()??).ok()?;
        if strip.axis == 1 {
            grid = grid.transposed(shape.ends_mut());
        }
        if backwards {
            grid = grid.upside_down(shape.ends_mut());
        }
        let job = Job { modulus: modulus.clone(), ..Job::new(grid, shape, definition) };
        let plan = lattice::OpenEnded::new(&job)?;
        let length = [&question.board.rows, &question.board.cols][strip.axis].clone();
        Some(Self { plan, run: None, length, ways, modulus })
    }

    pub fn cost(&self, context: &Context) -> Cost {
        self.plan.cost(context)
    }

    /// The term at n, which must rise from call to call.
    pub fn term(&mut self, n: u64, context: &Context) -> Result<UBig> {
        let run = match &mut self.run {
            Some(run) => run,
            none => none.insert(self.plan.start()?),
        };
        let rows = usize::try_from(self.length.at([n; 2])).expect("the board was laid out");
        let count = run.count_to(rows, context)?.into_values().sum::<UBig>() * self.ways;
        Ok(match &self.modulus {
            Some(modulus) => count % modulus,
            None => count,
        })
    }
}

/// Whether all that is named from the end at which a sweep finishes is the ends of a path, in the
/// very last row, neither of which is free.
fn ends_plainly(question: &Question, axis: usize, backwards: bool) -> bool {
    let rows_before_finish = |cell: Cell| {
        let at = cell.coordinates()?[axis];
        u64::try_from(if backwards { at } else { -(at + 1) }).ok()
    };
    let ends: Vec<Cell> =
        question.given.start.first().into_iter().chain(question.given.end).collect();
    let mut far_ends = ends.iter().filter_map(|&end| rows_before_finish(end));
    let mut others = Constraints { start: None.into(), end: None, ..question.given.clone() };
    others.cells_mut().all(|cell| rows_before_finish(*cell).is_none())
        && far_ends.all(|rows| rows == 0 && ends.len() == 2)
}
