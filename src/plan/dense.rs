//! The verbs that show routes, by the lattice engine. It takes far less time and memory than a diagram,
//! but longer for each route.

use std::collections::BTreeMap;
use std::sync::Arc;

use dashu_int::UBig;
use gridcount_kernel::sweep::CellRule;
use hashbrown::HashSet;

use super::diagram::{DiagramPlan, job};
use crate::base::{Place, Result, bad_input, units};
use crate::engine::lattice::{Completions, CompletionsPlan, MAX_WIDTH, sweep_of};
use crate::model::Need;
use crate::problem::{Form, Job, Part, Problem, Shape, Trace};
use crate::run::{Budget, Context, Cost, Engine, Progress};

/// A diagram that takes less is worth that, as it then lists solutions a hundred times as fast.
const SECONDS_WORTH_A_DIAGRAM: f64 = 1.0;

/// One sweep of a problem's routes.
#[derive(Clone)]
pub struct DensePlan {
    problem: Arc<Problem>,
    is_transposed: bool,
    plan: CompletionsPlan,
    /// What every route scores besides its weight.
    bonus: u64,
}

pub struct DenseRoutes {
    plan: DensePlan,
    completions: Completions,
}

fn served(problem: &Problem) -> Option<Job> {
    let is_plain = problem.grid.is_plain() && problem.is_bare() && problem.lone_cells.is_empty();
    (is_plain && problem.shape.is_route()).then(|| job(problem))?.filter(|job| job.cells.is_none())
}

/// Some plans, if they are to be taken instead of a diagram.
fn chosen<T: AsRef<[DensePlan]>>(
    diagram: &DiagramPlan,
    is_for_list: bool,
    context: &Context,
    plans: impl FnOnce(&Job) -> Option<T>,
) -> Result<Option<T>> {
    let least = if is_for_list { SECONDS_WORTH_A_DIAGRAM } else { super::choose::QUICK_ENOUGH };
    let (seconds, fits) = (diagram.seconds(), diagram.should_fit(context));
    let forced = context.forced_engine();
    if forced.map_or(seconds < least && fits, |engine| engine != Engine::Lattice) {
        return Ok(None);
    }
    let plans = served(&diagram.problem).and_then(|job| plans(&job));
    if forced.is_some() && plans.is_none() && diagram.problem.obstacle().is_none() {
        return Err(bad_input!("lattice cannot store these solutions", "leave `--engine` out")
            .at(Place::flag("engine", Engine::Lattice)));
    }
    let is_better = |plans: &T| {
        let cost = plans
            .as_ref()
            .iter()
            .map(|own| own.plan.cost(context))
            .fold(Cost::default(), Cost::then);
        if context.budget.holds(cost.bytes) {
            !fits || cost.seconds < seconds
        } else {
            !diagram.may_fit(context) && cost.bytes < diagram.least_bytes()
        }
    };
    Ok(plans.filter(|plans| forced.is_some() || is_better(plans)))
}

impl DensePlan {
    /// In the promised order.
    pub fn for_list(diagram: &DiagramPlan, context: &Context) -> Result<Option<Self>> {
        Self::along(diagram, None, context)
    }

    /// For the routes whose parts have the greatest sum of these scores.
    pub fn for_best(
        diagram: &DiagramPlan,
        score: &dyn Fn(Part) -> i128,
        context: &Context,
    ) -> Result<Option<Self>> {
        Self::along(diagram, Some(score), context)
    }

    fn along(
        diagram: &DiagramPlan,
        score: Option<&dyn Fn(Part) -> i128>,
        context: &Context,
    ) -> Result<Option<Self>> {
        let plan = |job: &Job| {
            let is_transposed = job.grid.cols > job.grid.rows;
            Some([Self::new(&diagram.problem, job, is_transposed, false, score, context)?])
        };
        Ok(chosen(diagram, score.is_none(), context, plan)?.map(|[plan]| plan))
    }

    /// A sweep gives the edges that cross its rows, so there is one each way. The edges give the cells,
    /// unless one may or may not be an end.
    pub fn for_heat(diagram: &DiagramPlan, context: &Context) -> Result<Option<[Self; 2]>> {
        chosen(diagram, false, context, |job| {
            let has_free_end = job.shape != Shape::Cycle && job.shape.ends().len() < 2;
            (!has_free_end || job.grid.cells_that(Need::May).next().is_none()).then_some(())?;
            let plan = |is_transposed| {
                Self::new(&diagram.problem, job, is_transposed, true, None, context)
            };
            Some([plan(false)?, plan(true)?])
        })
    }

    fn new(
        problem: &Arc<Problem>,
        job: &Job,
        is_transposed: bool,
        by_rows: bool,
        score: Option<&dyn Fn(Part) -> i128>,
        context: &Context,
    ) -> Option<Self> {
        ((if is_transposed { job.grid.rows } else { job.grid.cols }) <= MAX_WIDTH).then_some(())?;
        let mut sweep = sweep_of(job, [is_transposed, false, false], false);
        let (mut most, mut bonus) = (1, 1);
        for (at, rule) in sweep.rules.iter_mut().enumerate() {
            let Some(score) = score else { break };
            let (cell, edges) = parts_at(problem, is_transposed, at);
            let parts =
                [Some(Part::Cell(cell)), edges[0].map(Part::Edge), edges[1].map(Part::Edge)];
            let is_there = |part: &Part| {
                !matches!(*part, Part::Edge([a, b]) if job.grid.edge(a, b) == Need::Never)
                    && job.grid.is_open(cell)
            };
            for (own, part) in rule.scores.iter_mut().zip(parts) {
                *own = i32::try_from(part.filter(is_there).map_or(0, score))
                    .ok()
                    .filter(|own| own.unsigned_abs() < 1 << 30)?;
                most += u64::from(own.unsigned_abs());
            }
            bonus += u64::from(rule.bonus());
        }
        // Few routes tie for the best.
        let bits = job.bits() / if score.is_some() { 4.0 } else { 1.0 };
        let plan = CompletionsPlan::new(sweep, bits, by_rows, score.map(|_| most), context)?;
        Some(Self { problem: problem.clone(), is_transposed, plan, bonus })
    }

    pub fn fits(&self, context: &Context) -> bool {
        context.budget.holds(self.plan.cost(context).bytes)
    }

    fn check(plans: &[Self], context: &Context) -> Result<()> {
        let cost = plans.iter().map(|own| own.plan.cost(context)).fold(Cost::default(), Cost::then);
        if !context.budget.holds(cost.bytes) {
            let (bytes, states) =
                (units::bytes(Budget::peak(cost.bytes)), units::roughly(cost.states));
            return Err(context.budget.refuse(&format!("storing all these solutions would need about {bytes} of memory ({states} states in the lattice engine)")));
        }
        context.announce("storing all these solutions", cost.seconds, "");
        Ok(())
    }

    pub fn build(&self, context: &Context) -> Result<DenseRoutes> {
        Self::check(std::slice::from_ref(self), context)?;
        let completions = self.plan.build(&mut Progress::new(self.plan.effort()), context)?;
        Ok(DenseRoutes { plan: self.clone(), completions })
    }

    /// The number of routes, and how many hold each part.
    pub fn heat(plans: &[Self; 2], context: &Context) -> Result<(UBig, BTreeMap<Part, UBig>)> {
        Self::check(plans, context)?;
        let (problem, mut uses, mut total) =
            (&plans[0].problem, BTreeMap::<Part, UBig>::new(), UBig::ZERO);
        let mut progress = Progress::new(2.0 * (plans[0].plan.effort() + plans[1].plan.effort()));
        for own in plans {
            let completions = own.plan.build(&mut progress, context)?;
            total = completions.all().1 * problem.ways;
            for (at, count) in
                completions.crossings(&mut progress, context)?.into_iter().enumerate()
            {
                if let (_, [_, Some(edge)]) = parts_at(problem, own.is_transposed, at)
                    && !count.is_zero()
                {
                    let count = count * problem.ways;
                    edge.into_iter()
                        .for_each(|cell| *uses.entry(Part::Cell(cell)).or_default() += &count);
                    uses.insert(Part::Edge(edge), count);
                }
            }
        }
        for cell in problem.grid.open_cells() {
            let count = uses.entry(Part::Cell(cell)).or_default();
            *count = if problem.grid.sites[cell].cell == Need::Must {
                total.clone()
            } else {
                &*count >> 1
            };
        }
        Ok((total, uses))
    }
}

/// The board's cell at a place of the sweep, and its edges to the next cell and to the next row.
fn parts_at(
    Problem { grid, .. }: &Problem,
    is_transposed: bool,
    at: usize,
) -> (usize, [Option<[usize; 2]>; 2]) {
    let ([width, rows], steps) = if is_transposed {
        ([grid.rows, grid.cols], [grid.cols, 1])
    } else {
        ([grid.cols, grid.rows], [1, grid.cols])
    };
    let (row, col) = (at / width, at % width);
    let cell = col * steps[0] + row * steps[1];
    (
        cell,
        [
            (col + 1 < width).then(|| [cell, cell + steps[0]]),
            (row + 1 < rows).then(|| [cell, cell + steps[1]]),
        ],
    )
}

impl DenseRoutes {
    pub fn total(&self) -> UBig {
        self.completions.all().1 * self.plan.problem.ways
    }

    pub fn best_score(&self) -> i128 {
        i128::from(self.completions.all().0) - i128::from(self.plan.bonus)
    }

    /// How many routes are best found together.
    pub fn batch(&self) -> usize {
        if self.plan.plan.keeps_all() { 64 } else { 4096 }
    }

    /// Those at some places, each below the total.
    pub fn forms(&self, indices: &[UBig], context: &Context) -> Result<Vec<Form>> {
        let DensePlan { problem, is_transposed, .. } = &self.plan;
        let routes = self
            .completions
            .routes(indices.iter().map(|index| index / problem.ways).collect(), context)?;
        let form = |(choices, index): (Vec<u8>, &UBig)| {
            let mut trace = Trace::new(problem);
            for (at, choice) in choices.into_iter().enumerate() {
                let edges = parts_at(problem, *is_transposed, at).1.into_iter().zip([2, 1]);
                edges
                    .filter_map(|(edge, bit)| edge.filter(|_| choice & bit != 0))
                    .for_each(|edge| trace.set(edge, true));
            }
            let route = trace.route(problem);
            if index % problem.ways == 1 { route.reversed(problem) } else { route }
        };
        Ok(routes.into_iter().zip(indices).map(form).collect())
    }

    pub fn rank(&self, form: &Form, context: &Context) -> Result<UBig> {
        let DensePlan { problem, is_transposed, plan, .. } = &self.plan;
        let held: HashSet<Part> = form.edges(problem).map(|[a, b]| Part::edge(a, b)).collect();
        let choice = |(at, rule): (usize, &CellRule)| {
            let [right, down] = parts_at(problem, *is_transposed, at)
                .1
                .map(|edge| edge.map(|edge| held.contains(&Part::Edge(edge))));
            // An end in the last row has an edge out of the board.
            2 * u8::from(right == Some(true))
                + u8::from(down.unwrap_or(rule.site.down == Need::Must))
        };
        let choices = Vec::from_iter(plan.half.schedule.sweep.rules.iter().enumerate().map(choice));
        Ok(self.completions.rank(&choices, context)? * problem.ways
            + u8::from(problem.ways > 1 && form.is_backwards(problem)))
    }
}
