//! Lays out the short boards that stand for a strip of any length.
//!
//! A strip's count is a sum, over the terms of Burnside's lemma and over the remainders of its
//! length that the rules or a symmetry can tell apart. Most strips have one summand.
//!
//! Invariant: no rule or edge that touches a repeated column can see an end of the strip or a named
//! cell. So repeating those columns gives just the longer boards.

use dashu_int::ops::Gcd;

use super::{Lengths, no_formula};
use crate::base::{Arrange, Result};
use crate::engine::{Columns, frontier, too_many_column_states};
use crate::model::tile::Shapes;
use crate::model::{AXES, Geometry, Graph, Moves, ROWS, Symmetry};
use crate::plan::{self, BurnsideTerm, burnside};
use crate::problem::{Job, Problem, Rules, Shape};
use crate::question::{Question, Sequence, check_along};
use crate::rule::{Along, Pattern};

/// The plain columns between a named cell, or an end of the strip, and a column that is repeated.
/// That is for steps of one cell. A column's levels depend on the edges at the vertices that its own edges reach.
const MARGIN: usize = 2;

pub struct Summand {
    pub lengths: Lengths,
    pub plan: frontier::FrontierPlan,
    pub columns: Columns,
    /// Its count goes into the sum so many times, over so many.
    pub factor: usize,
    pub divisor: usize,
    /// About how many states lie between two columns, but for the size of a route.
    pub across: f64,
}

/// The size of a strip. Its length is `times · n + plus`.
#[derive(Clone, Copy)]
pub struct Extent {
    pub height: usize,
    /// The one whose side varies.
    pub axis: usize,
    pub times: usize,
    pub plus: isize,
}

pub struct Layout<'a> {
    sequence: &'a Sequence,
    extent: Extent,
    along: Along,
    /// The most columns that a rule or a tile spans.
    span: usize,
    /// The same for a step.
    reach: usize,
    /// How far from an end `--where` can tell one column from another of its period.
    shaped_ends: u64,
    geometry: Geometry,
}

/// A board with one period of plain columns in each run.
struct Model {
    problem: Problem,
    lengths: Lengths,
    /// Whether it is for the symmetries that exchange the ends, and so is swept from both at once.
    is_folded: bool,
}

impl<'a> Layout<'a> {
    pub fn new(sequence: &'a Sequence, extent: Extent) -> Result<Self> {
        let (Extent { height, axis, times, plus }, question) = (extent, &sequence.question);
        let geometry = question.geometry_with(3);
        let reach = geometry
            .reach(axis)
            .ok_or_else(|| no_formula("one step can be as long as the strip"))?;
        let alternates = axis < 2 && geometry.has(|own| own == Moves::Honeycomb);
        let mut pattern =
            Pattern { axis, height, times, plus, margin: 0, period: 1 + u64::from(alternates) };
        question.given.shape.iter().try_for_each(|shape| pattern.add(shape))?;
        let along = Along { axis, start: 0, period: pattern.period };
        Ok(Self { sequence, extent, along, span: 0, reach, shaped_ends: pattern.margin, geometry })
    }

    /// The summands, and the board of the first.
    pub fn summands(&mut self) -> Result<(Vec<Summand>, Problem)> {
        let mut models = loop {
            if let Some(models) = self.models()? {
                break models;
            }
        };
        let mut summands = Vec::new();
        for model in &models {
            let problem = &model.problem;
            if problem
                .measures
                .as_ref()
                .is_some_and(|own| own.greatest_bound() > frontier::MAX_BOUND)
            {
                return Err(too_many_column_states());
            }
            check_along(
                &self.question(problem.grid.sites.len() / self.extent.height)?,
                problem,
                self.along,
            )?;
            let (terms, divisor) = burnside::terms(problem)?;
            self.check_shape(problem)?;
            for term in terms {
                let flips = |own: &Symmetry| own.flips(self.extent.axis, &problem.grid);
                let flips = term.origin.as_ref().map_or(Some(false), flips).ok_or_else(|| {
                    no_formula("a symmetry of this shape does not map columns onto columns")
                })?;
                if (flips || self.is_always_folded()) == model.is_folded
                    && (term.origin.is_none() || term.grid.open_cells().next().is_some())
                {
                    summands.push(self.summand(model, term, divisor)?);
                }
            }
        }
        Ok((summands, models.swap_remove(0).problem))
    }

    /// The least n whose board is long enough.
    pub fn regular_from(&self) -> u64 {
        self.shortest().saturating_add_signed(-self.extent.plus).div_ceil(self.extent.times) as u64
    }

    /// Routes of one cell are met by no matrix, and where few cells are left they come at any length.
    fn check_shape(&self, Problem { grid, lone_cells, rules, .. }: &Problem) -> Result<()> {
        let [repeated, _] = self.ends();
        let run = repeated..repeated + self.along.period as usize;
        let is_repeated = |cell: usize| run.contains(&grid.axes().place(cell)[self.extent.axis]);
        if grid.is_shaped && (!lone_cells.is_empty() || !grid.open_cells().any(is_repeated)) {
            return Err(no_formula("`--where` leaves too few cells for a strip"));
        } else if self.is_always_folded() && rules.as_ref().is_some_and(|own| !own.given.is_empty())
        {
            return Err(no_formula(
                "rules would look across the twist, from one end of the strip to the other",
            ));
        }
        Ok(())
    }

    /// Along the rows of a Möbius strip, each is joined to its mirror image.
    fn is_always_folded(&self) -> bool {
        self.geometry.is_twisted && self.extent.axis == ROWS
    }

    fn margin(&self) -> usize {
        // Rules that reach round a ring must begin before any that a repeated column reads.
        (MARGIN * self.reach).max(self.span << u8::from(self.is_ring()))
    }

    fn is_ring(&self) -> bool {
        self.geometry.wraps[self.extent.axis]
    }

    /// Whether the two ends are laid out alike, with a margin round the middle.
    fn is_mirrored(&self) -> bool {
        self.sequence.has_center
            || self.sequence.question.given.up_to_symmetry
            || self.is_always_folded()
    }

    /// The columns before those that are repeated, and after them.
    fn ends(&self) -> [usize; 2] {
        let (near, far) = self.sequence.reach[self.extent.axis];
        // Even the shortest board has every position, as a rule may fail at just one.
        let near = near.max(self.along.start).max(self.shaped_ends) + self.along.period - 1;
        let ends = [near, far.max(self.shaped_ends)].map(|end| end as usize + self.margin());
        if self.is_mirrored() { [ends[0].max(ends[1]); 2] } else { ends }
    }

    /// The length with no repeated column.
    fn shortest(&self) -> usize {
        let [prefix, suffix] = self.ends();
        let middle = if self.is_mirrored() { 2 * self.margin() + 1 } else { 0 };
        // A square has more symmetries, and so can any short shape.
        let across = (0..AXES).filter(|&axis| axis != self.extent.axis);
        let widest = across.map(|axis| self.geometry.axes.sides[axis]).fold(1, usize::max);
        let is_free =
            self.geometry.is_hexagonal() || !self.sequence.question.given.shape.is_empty();
        let long = if is_free {
            prefix + suffix + 4 * widest + 2 * self.along.period as usize
        } else {
            widest + 1
        } | 1;
        (prefix + middle + suffix)
            .max(long * usize::from(self.sequence.question.given.up_to_symmetry))
    }

    fn question(&self, len: usize) -> Result<Question> {
        // Where `--where` names N, the period makes this division exact.
        let n = len.saturating_add_signed(-self.extent.plus) / self.extent.times;
        self.sequence.with_lengths([n as u64; 2], |_| len.into())
    }

    /// `None` if the rules turn out to need longer ones, which this layout then gives.
    fn models(&mut self) -> Result<Option<Vec<Model>>> {
        let (Extent { times, plus, .. }, mut models) = (self.extent, Vec::new());
        let folds = self.sequence.question.given.up_to_symmetry || self.is_always_folded();
        let plain = (!self.is_always_folded()).then_some(false);
        for is_folded in plain.into_iter().chain(folds.then_some(true)) {
            let unit =
                (self.along.period as usize) << u8::from(is_folded || self.sequence.has_center);
            let step = unit / unit.gcd(times);
            for first in (self.regular_from()..).take(step) {
                let more = (times * first as usize).saturating_add_signed(plus) - self.shortest();
                let problem = Problem::new(&self.question(self.shortest() + more % unit + unit)?)?;
                if self.lengthen(&problem)? {
                    return Ok(None);
                }
                let [step, gap, stride] =
                    [step, more / unit, times * step / unit].map(|own| own as u64);
                let lengths = Lengths { first, step, gap, stride, origin: None };
                models.push(Model { problem, lengths, is_folded });
            }
        }
        Ok(Some(models))
    }

    /// Makes room for what the rules and the tiles need, and says whether any was lacking.
    fn lengthen(&mut self, problem: &Problem) -> Result<bool> {
        let (Some(rules), given) = (&problem.rules, &self.sequence.question.given) else {
            return Ok(false);
        };
        if matches!(&problem.shape, Shape::Path { ends } if ends.len() == 2 && ends[0] == ends[1]) {
            return Err(no_formula(
                "the only route is one cell, whose rules are judged board by board",
            ));
        }
        let mut tile = 0;
        for own in &given.tiles {
            tile = tile.max(match &own.shapes {
                Shapes::Listed(outlines) => {
                    outlines.iter().flatten().flatten().max().map_or(0, |&last| last as usize + 1)
                }
                Shapes::Squares => self.extent.height,
                Shapes::Rectangles => {
                    return Err(no_formula("rectangles can be as long as the strip"));
                }
            });
        }
        let all: Vec<_> = rules.own.iter().chain(&rules.given).collect();
        let span = Rules::span(&all, &problem.shape, self.extent.axis, self.reach, tile);
        if span > self.span {
            self.span = span;
            return Ok(true);
        }
        let longer = rules.survey(&problem.shape, Some(self.along))?.1;
        self.along = longer.unwrap_or(self.along);
        Ok(longer.is_some())
    }

    fn summand(&self, model: &Model, term: BurnsideTerm, divisor: usize) -> Result<Summand> {
        let (Extent { height, axis, .. }, problem) = (self.extent, &model.problem);
        let (sides, period) = (problem.grid.axes().sides, self.along.period as usize);
        let column = |cell: usize| {
            let at = problem.grid.axes().place(cell)[axis];
            if model.is_folded { at.min(sides[axis] - 1 - at) as u32 } else { at as u32 }
        };
        let column_of: Vec<u32> = (0..problem.grid.sites.len()).map(column).collect();
        let mut order: Vec<usize> = term.grid.open_cells().collect();
        order.arrange_by_key(|&cell| column_of[cell]);
        let job = Job {
            is_strip: true,
            along: Some(self.along),
            symmetry: term.symmetry,
            renaming: term.renaming,
            ..Job::of(problem, term.grid.into_owned())
        };
        let plan = plan::sweep(&job, Graph::from_grid(&job.grid), &[order])?;
        let width = ((height * self.reach) << u8::from(self.is_ring() || self.is_always_folded()))
            .min(plan.width());
        let across = if job.rules.is_some() {
            plan.peak_states()
        } else {
            frontier::states_across(&job, width)
        };
        let len = if model.is_folded { sides[axis].div_ceil(2) } else { sides[axis] };
        let [repeated, _] = self.ends();
        let has_two_runs = self.sequence.has_center && !model.is_folded;
        let repeated_too = has_two_runs.then(|| len - repeated - period);
        Ok(Summand {
            lengths: Lengths { origin: term.origin.map(|own| own.name()), ..model.lengths },
            plan,
            columns: Columns { column_of, len, period, repeated, repeated_too },
            factor: term.factor.unsigned_abs(),
            divisor,
            across,
        })
    }
}
