//! The verb `probability`.

use std::sync::Arc;

use crate::base::{Place, Result, bad_input, units};
use crate::io::Probability;
use crate::plan::diagram::exact_chance;
use crate::plan::{self, DiagramPlan};
use crate::problem::Job;
use crate::question::Question;
use crate::run::{Budget, Context, Engine, Options, pace};

/// How [`probability`] answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Precision {
    /// To 12 significant digits, and its complement too.
    Rounded,
    /// As a fraction, which takes longer.
    Exact,
}

/// The chance that a random set of edges is a solution, where each is present by itself with its
/// [chance](Question::chances). For a family of cells, it is a random set of cells.
///
/// ```
/// use gridcount::{Board, Chances, Family, Options, Precision, Question};
///
/// let ring = Board::from_edges([], [("a", "b"), ("b", "c"), ("c", "a")])?;
/// let question = Question::new(Family::Subgraphs, ring).connected().chances(Chances::all("0.9".parse()?));
/// let chance = gridcount::probability(&question, Precision::Exact, &Options::default())?;
/// assert_eq!(chance.to_string(), "243/250");
/// # Ok::<(), gridcount::Error>(())
/// ```
///
/// # Errors
/// If the question does not fit its board, is past a limit or the memory budget, or is cancelled.
pub fn probability(
    question: &Question,
    precision: Precision,
    options: &Options,
) -> Result<Probability> {
    within(question, precision, &mut Context::new(options))
}

pub(super) fn within(
    question: &Question,
    precision: Precision,
    context: &mut Context,
) -> Result<Probability> {
    let (problem, odds) = question.with_odds("probability")?;
    if let Some(engine) = context.forced_engine().filter(|&engine| engine != Engine::Frontier) {
        return Err(bad_input!("only frontier finds chances", "leave `--engine` out")
            .at(Place::flag("engine", engine)));
    }
    let notes = problem.notes.clone();
    let exact =
        |fraction| Probability::of_fraction(fraction, precision == Precision::Exact, notes.clone());
    if problem.cells.is_empty() || problem.obstacle().is_some() {
        return Ok(exact([0_u8.into(), 1_u8.into()]));
    } else if problem.cost.is_some() {
        let plan = DiagramPlan::cheapest(&Arc::new(problem), context)?;
        return plan
            .build(0.0, context, |diagram, context| exact_chance(&*diagram, &odds, context))
            .map(exact);
    }
    // Edges that no route can use must still be absent, so none is trimmed.
    let cells = Some(problem.cells.clone()).filter(|cells| *cells != (1..=usize::MAX));
    let cells = cells.map(|cells| *cells.start()..=problem.grid.sites.len().min(*cells.end()));
    let plan = plan::frontier(&Job { cells, ..Job::of(&problem, problem.grid.clone()) }, context)?;
    let cost = plan.cost(|| context.threads());
    if !context.budget.holds(cost.bytes / plan.doubt()) {
        let (bytes, states) = (units::bytes(Budget::peak(cost.bytes)), units::roughly(cost.states));
        let need = format!(
            "this would need about {bytes} of memory ({states} states, at a width of {})",
            plan.width()
        );
        return Err(context.budget.refuse(&need));
    }
    context.announce_at(pace::FRONTIER, "this", cost.seconds, "");
    // A cut's sweep also chooses sides, which chance does not.
    match precision == Precision::Exact || problem.shape.is_cut() {
        true => plan.exact_chance(&odds, context).map(exact),
        false => Ok(Probability::rounded(plan.rounded_chance(&odds, context)?, notes)),
    }
}
