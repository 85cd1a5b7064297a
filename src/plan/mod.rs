//! Turns a problem into runs of engines whose counts add up to its answer.

mod burnside;
mod choose;
mod count;
mod dense;
pub mod diagram;
mod numbering;
mod simplify;
mod strategy;
pub mod strip;
mod term_tasks;
mod weighed_count;
mod worker;

use std::ops::RangeInclusive;

use burnside::BurnsideTerm;
pub use choose::{EnginePlan, frontier, sweep, too_wide};
pub use count::{Count, count_within};
use dashu_int::UBig;
pub use dense::DensePlan;
pub use diagram::{Counted, Cursor, DiagramPlan, uses};
pub use numbering::{Bookmark, Numbering, NumberingPlan};
pub use strategy::Strategy;
pub use strip::{Fraction, Known, Matrices, Powering, RowSweep, Strip, Terms};
pub use term_tasks::TermTasks;
#[cfg(test)]
pub use worker::runner;
pub use worker::start_worker;

use crate::base::{Place, Result, bad_input, units};
use crate::engine::StonesPlan;
use crate::engine::search::few;
use crate::engine::subset::SubsetPlan;
use crate::model::{Grid, Measure};
use crate::problem::{Job, Order, Problem, Shape};
use crate::run::{Budget, Context, Cost, Engine, SavedState, Tally};

#[derive(Debug)]
pub struct EngineRun {
    pub method: EnginePlan,
    pub cost: Cost,
    pub sizes: TallyKeys,
    /// How many times its count goes into the sum. Below 0, it is taken away.
    pub factor: isize,
    /// What a checkpoint calls its job, if there is a checkpoint.
    pub name: Option<String>,
}

impl EngineRun {
    /// Its cost, as a refusal words it.
    pub fn need(&self) -> String {
        format!(
            "this count would need about {} of memory ({} states in the {} engine{}) and {}",
            units::bytes(Budget::peak(self.cost.bytes)),
            units::roughly(self.cost.states),
            self.method.engine().unwrap_or(Engine::Frontier),
            self.method.width().map_or(String::new(), |width| format!(", at a width of {width}")),
            units::duration(self.cost.seconds)
        )
    }

    pub fn count(&self, context: &Context) -> Result<Tally> {
        let work = || self.method.count(context);
        match context.checkpoint().zip(self.name.as_ref()) {
            Some((checkpoint, name)) => checkpoint.run(name, self.method.can_be_saved(), work),
            None => work(),
        }
    }

    /// Whether it has to be run, and is too far past the budget to be started.
    pub fn is_hopeless(&self, context: &Context) -> bool {
        !self.method.is_worth_starting(self.cost, context) && !self.is_done(context)
    }

    fn is_done(&self, context: &Context) -> bool {
        let saved = context.checkpoint().zip(self.name.as_ref());
        saved.is_some_and(|(checkpoint, name)| checkpoint.result_of(name).is_some())
    }
}

/// What the keys of a run's tally mean.
#[derive(Debug)]
pub enum TallyKeys {
    /// Sizes in cells, of which these are wanted.
    Apart(RangeInclusive<usize>),
    /// What `--by` shows, if it is given.
    AsKeyed,
    /// Nothing: its one count goes under this size, the true one if `--by` shows it.
    Together(usize),
}

#[derive(Debug)]
pub struct CountPlan {
    pub runs: Vec<EngineRun>,
    /// The part of the sum that needed no engine. If it has a size, that is one cell.
    pub known: usize,
    /// The answer is the sum divided by this.
    pub divisor: usize,
}

struct Planner<'a> {
    problem: &'a Problem,
    context: &'a Context,
    plan: CountPlan,
}

impl CountPlan {
    pub fn new(problem: &Problem, context: &Context) -> Result<Self> {
        let forced = context.forced_engine();
        let is_sequence = problem.shape.is_sequence();
        if let Some(engine) = forced.filter(|&engine| (engine == Engine::Subset) != is_sequence) {
            return Err(bad_input!(
                "subset counts locks and goishi, and no other engine does",
                "leave `--engine` out to have one chosen"
            )
            .at(Place::flag("engine", engine)));
        }
        let (terms, divisor) = burnside::terms(problem)?;
        let mut planner =
            Planner { problem, context, plan: CountPlan { runs: Vec::new(), known: 0, divisor } };
        let has_own_checks = (problem.shape.is_route() || problem.shape == Shape::Cut)
            && problem.is_bare()
            && problem.measures.is_none()
            || is_sequence;
        if problem.broken_rule.is_some()
            || !has_own_checks && problem.obstacle().is_some()
            || planner.search()?
        {
            return Ok(planner.plan);
        }
        planner.lone_cells();
        terms.iter().try_for_each(|term| planner.term(term))?;
        Ok(planner.plan)
    }

    /// The forecast for the runs that no checkpoint has the result of.
    pub fn seconds_left(&self, context: &Context) -> f64 {
        self.runs.iter().filter(|run| !run.is_done(context)).map(|run| run.cost.seconds).sum()
    }
}

impl Planner<'_> {
    /// Counts the solutions one by one, if that is quicker than a sweep. Says whether it was.
    fn search(&mut self) -> Result<bool> {
        let problem = self.problem;
        if !few::may_have_few(problem) || problem.by == Some(Measure::Loops) {
            return Ok(false);
        }
        let sweep = frontier(&Job::of(problem, problem.grid.clone()), self.context);
        let states = sweep.map_or(f64::INFINITY, |plan| plan.stored_states());
        let Some(forms) = few::all(problem, states, self.context)? else {
            return Ok(false);
        };
        let (order, mut tally) = (Order::promised(problem), Tally::new());
        for form in forms.iter().filter(|form| order.leads_its_class(problem, form)) {
            let size = form.size(problem, problem.by)
                + usize::from(problem.by == Some(Measure::Steps))
                    * problem.shape.cells_over_steps();
            let key = if problem.has_key() { problem.key_of(form)? as usize } else { size };
            *tally.entry(key).or_default() += 1_u8;
        }
        self.push(EnginePlan::Known(tally), TallyKeys::AsKeyed, self.plan.divisor as isize, None);
        Ok(true)
    }

    fn lone_cells(&mut self) {
        let Problem { lone_cells, lone_keys, symmetries, .. } = self.problem;
        let keepers =
            |&cell: &usize| 1 + symmetries.iter().filter(|symmetry| symmetry.fixes(cell)).count();
        if !self.problem.has_key() {
            self.plan.known += lone_cells.iter().map(keepers).sum::<usize>();
        } else if !lone_cells.is_empty() {
            let mut tally = Tally::new();
            lone_cells
                .iter()
                .zip(lone_keys)
                .for_each(|(cell, &key)| *tally.entry(key as usize).or_default() += keepers(cell));
            self.push(EnginePlan::Known(tally), TallyKeys::AsKeyed, 1, None);
        }
    }

    fn term(&mut self, term: &BurnsideTerm) -> Result<()> {
        let (cells, open) = (self.problem.cells.clone(), || term.grid.open_cells().count());
        match self.problem.shape {
            _ if cells.is_empty() => Ok(()),
            Shape::Lock { .. } if *cells.start() > open() => Ok(()),
            Shape::Lock { first, last, passing } => {
                let mut plan = SubsetPlan::new(&term.grid, (first, last), passing, *cells.end())?;
                let (name, place) = self.saved(&self.whole_job(term));
                plan.place = place.and_then(|place| place.read());
                let method = EnginePlan::Subset(plan.into());
                self.push(method, TallyKeys::Apart(cells), term.factor, name);
                Ok(())
            }
            Shape::Stones { .. } => {
                // A symmetry keeps an answer only if it keeps every stone, so the grid is the problem's.
                let method = EnginePlan::Stones(StonesPlan::new(self.problem)?.into());
                let (name, _) = self.saved(&self.whole_job(term));
                self.push(method, TallyKeys::Together(open()), term.factor, name);
                Ok(())
            }
            Shape::Cut
                if self.problem.is_bare()
                    && self.problem.by.is_none()
                    && let Some(cuts) =
                        simplify::obvious_cuts(&term.grid, term.symmetry.as_ref()) =>
            {
                self.plan.known += cuts * term.factor.unsigned_abs();
                Ok(())
            }
            Shape::Path { .. } | Shape::Cycle => self.routes(term, cells),
            Shape::Cut
            | Shape::Districts(_)
            | Shape::Linked(_)
            | Shape::Cells
            | Shape::Set
            | Shape::Values(_)
            | Shape::Tiles(_)
            | Shape::Edges { .. } => self.add(Job::of(self.problem, Grid::clone(&term.grid)), term),
        }
    }

    fn routes(&mut self, term: &BurnsideTerm, wanted: RangeInclusive<usize>) -> Result<()> {
        let Problem { shape, by, .. } = self.problem;
        let Some((grid, sizes)) =
            simplify::route(&term.grid, shape, &wanted, term.symmetry.as_ref())
        else {
            return Ok(());
        };
        let (least, most) = simplify::possible_sizes(&grid, shape).into_inner();
        let (min, max) = sizes.into_inner();
        // Telling sizes apart costs a factor of their number. So with no upper bound, it is
        // cheaper to count all routes, and take away the few sizes that are too short.
        let together = least == most
            || by.is_none() && term.factor > 0 && max == most && min - least <= (most - least) / 2;
        let cells = (!together).then_some(min..=max);
        self.add(Job { cells, ..Job::of(self.problem, grid) }, term)?;
        if together && min > least {
            self.routes(&BurnsideTerm { factor: -term.factor, ..term.clone() }, least..=min - 1)?;
        }
        Ok(())
    }

    /// `--by` lists the sizes that have a solution, which a residue of 0 would not tell.
    fn modulus(&self) -> Option<UBig> {
        let modulus = self
            .problem
            .modulus
            .as_ref()
            .filter(|_| self.problem.by.is_none() && !self.problem.has_key());
        modulus.map(|modulus| modulus * self.plan.divisor)
    }

    fn add(&mut self, mut job: Job, term: &BurnsideTerm) -> Result<()> {
        (job.modulus, job.symmetry, job.renaming) =
            (self.modulus(), term.symmetry.clone(), term.renaming.clone());
        let may_be_dense =
            job.shape.is_route() || job.shape == Shape::Cut && job.measures.is_none();
        if job.symmetry.is_none() && job.grid.is_plain() && may_be_dense && job.is_bare() {
            job.grid = job.grid.cropped(job.shape.ends_mut());
        }
        let (mut name, mut place) = self.saved(&job);
        let mut chosen = None;
        if place.is_none()
            && let Some((flat, method)) = self.on_a_grid(&job)
        {
            ((name, place), job, chosen) = (self.saved(&flat), flat, Some(method));
        }
        let method = match place.zip(self.context.checkpoint()) {
            Some((place, checkpoint)) => {
                choose::resumed(&job, &place, self.context)?.ok_or_else(|| checkpoint.misfit())?
            }
            None if job.symmetry.is_some() => {
                EnginePlan::Frontier(frontier(&job, self.context)?.into())
            }
            None => chosen
                .filter(|_| self.context.cluster().is_none())
                .map_or_else(|| choose::method(&job, self.context), Ok)?,
        };
        let open = job.grid.open_cells().count();
        let together = match job.shape.parts() {
            Some(parts) if self.problem.by == Some(Measure::Parts) => TallyKeys::Together(parts),
            _ if may_be_dense => TallyKeys::Together(open),
            _ => TallyKeys::AsKeyed,
        };
        let keys = if job.has_key() {
            TallyKeys::AsKeyed
        } else {
            job.cells.map_or(together, TallyKeys::Apart)
        };
        self.push(method, keys, term.factor, name);
        Ok(())
    }

    /// A graph's job on a plain board, where that is quicker.
    fn on_a_grid(&self, job: &Job) -> Option<(Job, EnginePlan)> {
        let (flat, method) = choose::on_a_grid(job, self.context)?;
        let (seconds, (name, _)) = (method.cost(self.context).seconds, self.saved(job));
        let is_done = self
            .context
            .checkpoint()
            .zip(name)
            .is_some_and(|(saved, name)| saved.result_of(&name).is_some());
        let is_beaten = || {
            choose::method(job, self.context).is_ok_and(|own| {
                let cost = own.cost(self.context);
                cost.seconds < seconds && self.context.budget.holds(cost.bytes)
            })
        };
        (!is_done && (seconds < choose::QUICK_ENOUGH || !is_beaten())).then_some((flat, method))
    }

    /// Stands for a term whose engine takes no job, to give it a name.
    fn whole_job(&self, term: &BurnsideTerm) -> Job {
        let cells = Some(self.problem.cells.clone());
        Job { cells, ..Job::of(self.problem, Grid::clone(&term.grid)) }
    }

    /// What the checkpoint calls a job, and where it had come to.
    fn saved(&self, job: &Job) -> (Option<String>, Option<SavedState>) {
        let Some(checkpoint) = self.context.checkpoint() else { return (None, None) };
        let name = job.stored_name();
        let place = checkpoint.place_of(&name);
        (Some(name), place)
    }

    fn push(&mut self, method: EnginePlan, sizes: TallyKeys, factor: isize, name: Option<String>) {
        let cost = method.cost(self.context);
        self.plan.runs.push(EngineRun { method, cost, sizes, factor, name });
    }
}
