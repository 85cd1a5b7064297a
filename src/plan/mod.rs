//! Turns a problem into runs of engines whose counts add up to its answer.

mod choose;
mod job;
mod simplify;
mod way;

use std::ops::RangeInclusive;

use dashu_int::UBig;

pub use choose::{Method, too_wide};
pub use job::Job;
pub use way::Way;

use crate::engine::{Context, Cost, subset};
use crate::error::{Error, Result};
use crate::grid::Need;
use crate::options::Engine;
use crate::problem::{Problem, Shape};
use crate::units;

#[derive(Debug)]
pub struct Run {
    pub method: Method,
    pub cost: Cost,
    pub sizes: Sizes,
    /// Whether its count is taken away from the others'.
    pub subtracted: bool,
}

impl Run {
    /// Its cost, as a refusal words it.
    pub fn need(&self) -> String {
        format!(
            "this count would need about {} of memory ({} states in the {} engine) and {}",
            units::bytes(self.cost.bytes),
            units::roughly(self.cost.states),
            self.method.engine(),
            units::duration(self.cost.seconds)
        )
    }
}

/// What the keys of a run's tally mean.
#[derive(Debug)]
pub enum Sizes {
    /// Sizes in cells, of which these are wanted.
    Apart(RangeInclusive<usize>),
    /// Nothing: its one count goes under this size, the true one if `--by` shows it.
    Together(usize),
}

#[derive(Debug, Default)]
pub struct Plan {
    pub runs: Vec<Run>,
    /// Solutions that were counted without an engine.
    pub known: usize,
}

struct Planner<'a> {
    problem: &'a Problem,
    context: &'a Context,
    plan: Plan,
}

impl Plan {
    pub fn new(problem: &Problem, context: &Context) -> Result<Self> {
        let forced = context.forced_engine();
        let is_lock = matches!(problem.shape, Shape::Lock { .. });
        if let Some(engine) = forced.filter(|&engine| (engine == Engine::Subset) != is_lock) {
            return Err(Error::bad_input(format!(
                "--engine {engine}: subset counts locks, and lattice and frontier count the other \
                 families; leave --engine out to have one chosen"
            )));
        }
        let mut planner = Planner { problem, context, plan: Plan::default() };
        match problem.shape {
            _ if problem.cells.is_empty() => {}
            Shape::Lock { first, last, passing } => {
                let longest = *problem.cells.end();
                if *problem.cells.start() <= problem.grid.open_cells().count() {
                    let plan = subset::Plan::new(&problem.grid, (first, last), passing, longest)?;
                    planner.push(Method::Subset(plan), Sizes::Apart(problem.cells.clone()), false);
                }
            }
            Shape::Cut => planner.cuts()?,
            Shape::Path { .. } | Shape::Cycle => planner.routes(problem.cells.clone(), false)?,
        }
        Ok(planner.plan)
    }
}

impl Planner<'_> {
    fn cuts(&mut self) -> Result<()> {
        if let Some(cuts) = simplify::obvious_cuts(&self.problem.grid) {
            self.plan.known = cuts;
            return Ok(());
        }
        let grid = self.problem.grid.cropped(&mut []);
        self.add(Job { grid, shape: Shape::Cut, cells: None, modulus: self.modulus() }, false)
    }

    fn routes(&mut self, wanted: RangeInclusive<usize>, subtracted: bool) -> Result<()> {
        let problem = self.problem;
        let shortest = if problem.shape == Shape::Cycle { 4 } else { 2 };
        if *wanted.end() < shortest {
            return Ok(());
        }
        let Some((grid, shape)) = simplify::route(&problem.grid, &problem.shape, *wanted.end())
        else {
            return Ok(());
        };
        let (least, most) =
            (shortest.max(grid.cells_that(Need::Must).count()), grid.open_cells().count());
        let (min, max) = (least.max(*wanted.start()), most.min(*wanted.end()));
        if min > max {
            return Ok(());
        }
        // Telling sizes apart costs a factor of their number. So with no upper bound, it is
        // cheaper to count all routes, and take away the few sizes that are too short.
        let together = least == most
            || problem.by.is_none()
                && !subtracted
                && max == most
                && min - least <= (most - least) / 2;
        let cells = (!together).then_some(min..=max);
        self.add(Job { grid, shape, cells, modulus: self.modulus() }, subtracted)?;
        if together && min > least {
            self.routes(least..=min - 1, true)?;
        }
        Ok(())
    }

    /// `--by` lists the sizes that have a solution, which a residue of 0 would not tell.
    fn modulus(&self) -> Option<UBig> {
        self.problem.modulus.clone().filter(|_| self.problem.by.is_none())
    }

    fn add(&mut self, job: Job, subtracted: bool) -> Result<()> {
        let method = choose::method(&job, self.context)?;
        let together = Sizes::Together(job.grid.open_cells().count());
        self.push(method, job.cells.map_or(together, Sizes::Apart), subtracted);
        Ok(())
    }

    fn push(&mut self, method: Method, sizes: Sizes, subtracted: bool) {
        let cost = method.cost(self.context);
        self.plan.runs.push(Run { method, cost, sizes, subtracted });
    }
}
