//! The verb `solve`.

use std::collections::BTreeSet;
use std::sync::Arc;

use dashu_int::UBig;

use crate::base::{Result, counted};
use crate::engine::{Stop, search};
use crate::io::{Scene, Solution};
use crate::model::ascending;
use crate::plan::{Cursor, DiagramPlan};
use crate::problem::{Form, NO_SIMPLE_REASON, Problem, Shape};
use crate::question::Question;
use crate::run::{Context, Options};

/// The answer to [`solve`].
#[derive(Clone, Debug)]
pub struct Solved {
    /// All the solutions, or two of them.
    found: Vec<Solution>,
    reason: Option<String>,
    notes: Vec<String>,
}

impl Solved {
    /// A solution, if there is one. Which one may change from release to release.
    pub fn solution(&self) -> Option<&Solution> {
        self.found.first()
    }

    /// A second solution, if there is one.
    pub fn other(&self) -> Option<&Solution> {
        self.found.get(1)
    }

    /// Whether there is exactly one solution.
    pub fn is_unique(&self) -> bool {
        self.found.len() == 1
    }

    /// If there is no solution, why not, in plain words.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// If there are two solutions, where they differ, in plain words.
    pub fn difference(&self) -> Option<String> {
        let [first, second] = &self.found[..] else { return None };
        Some(difference(&first.problem, &first.form, &second.form))
    }

    /// Remarks on how the question was understood, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// Finds a solution and decides whether it is the only one, or says why there is none.
///
/// It searches first, and so reaches boards far too large to count.
///
/// # Errors
/// If the question does not fit its board or is cancelled, or if the search does not settle it
/// within its limit, and storing all the solutions is past a limit or the memory budget.
pub fn solve(question: &Question, options: &Options) -> Result<Solved> {
    let problem = Arc::new(Problem::for_solutions(question, "solve")?);
    let mut context = Context::new(options);
    let plan = DiagramPlan::cheapest(&problem, &context)?;
    let (forms, reason) = match problem.obstacle() {
        Some(reason) => (Vec::new(), reason),
        None => (up_to_two(&plan, &mut context)?, NO_SIMPLE_REASON.into()),
    };
    let problem = Scene::new(problem);
    Ok(Solved {
        reason: forms.is_empty().then_some(reason),
        found: forms.into_iter().map(|form| Solution::new(&problem, form)).collect(),
        notes: problem.notes.clone(),
    })
}

fn up_to_two(plan: &DiagramPlan, context: &mut Context) -> Result<Vec<Form>> {
    let (problem, mut found) = (&plan.problem, Vec::new());
    let searched = plan.is_worth_searching(context);
    if searched {
        match search::up_to_two(problem, &|| plan.walk(), &mut found, &mut plan.effort(context)) {
            Ok(()) => return Ok(found),
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::OutOfEffort) => {}
        }
    }
    let tired = match found[..] {
        [] => "the search for a solution reached its limit",
        _ => "there is a solution, but the search for a second reached its limit",
    };
    let explained = |error| if searched { search::in_vain(error, tired) } else { error };
    let counted = plan.counted(context).map_err(explained)?;
    let mut cursor = Cursor::at(&counted, &UBig::ZERO);
    Ok(std::iter::from_fn(|| cursor.next(&counted)).take(2).collect())
}

fn difference(problem: &Problem, first: &Form, second: &Form) -> String {
    const NAMED: usize = 4;
    let name = |cell: usize| problem.grid.name(cell);
    if let (Form::Cells(a), Form::Cells(b), true) = (first, second, problem.shape.is_sequence()) {
        let noun = if matches!(problem.shape, Shape::Lock { .. }) { "dot" } else { "pick" };
        let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
        let next = |dots: &[usize]| match dots.get(same) {
            Some(&dot) => format!("has {}", name(dot)),
            None => "has ended".into(),
        };
        return format!("at {noun} {} the first {}, and the second {}", same + 1, next(a), next(b));
    }
    if let (Form::Region(a), Form::Region(b)) = (first, second) {
        let only = |(which, own, other): (&str, &Vec<usize>, &Vec<usize>)| {
            let is_own = |at: &usize| other.binary_search(at).is_err();
            let cells = own.iter().copied().filter(is_own).collect::<Vec<_>>();
            let names = (!cells.is_empty()).then(|| problem.grid.names(cells.into_iter()))?;
            Some(format!("only the {which} holds {names}"))
        };
        let clauses = [("first", a, b), ("second", b, a)].into_iter().filter_map(only);
        return clauses.collect::<Vec<_>>().join("; ");
    }
    if let Form::Values(_) = first {
        let differ =
            problem.grid.open_cells().filter(|&cell| first.value(cell) != second.value(cell));
        return format!(
            "they differ at {}",
            problem.grid.names(differ.collect::<Vec<_>>().into_iter())
        );
    } else if problem.shape.tiling().is_some() {
        let [a, b] = [first, second].map(|form| form.pieces().into_iter().collect::<BTreeSet<_>>());
        let cells: BTreeSet<usize> =
            a.symmetric_difference(&b).flatten().map(|&cell| cell as usize).collect();
        return format!("their tiles differ at {}", problem.grid.names(cells.into_iter()));
    }
    let edges = |form: &Form| form.edges(problem).map(ascending).collect::<BTreeSet<_>>();
    let (a, b) = (edges(first), edges(second));
    let verb = if problem.shape.is_cut() { "severs" } else { "uses" };
    let only = |(which, own, other): (&str, &BTreeSet<[usize; 2]>, _)| {
        let mut edges = own.difference(other).map(|&[a, b]| format!("{}:{}", name(a), name(b)));
        let named = edges.by_ref().take(NAMED).collect::<Vec<_>>().join(" ");
        let more = match edges.count() {
            0 => String::new(),
            more => format!(" and {}", counted(more, "more edge")),
        };
        (!named.is_empty()).then(|| format!("only the {which} {verb} {named}{more}"))
    };
    let clauses: Vec<_> =
        [("first", &a, &b), ("second", &b, &a)].into_iter().filter_map(only).collect();
    match (first, second) {
        _ if !clauses.is_empty() => clauses.join("; "),
        (Form::Cells(a), Form::Cells(b)) if a.len() == 1 => {
            format!("the first is the cell {}, and the second {}", name(a[0]), name(b[0]))
        }
        _ => "the second is the first the other way round".into(),
    }
}
