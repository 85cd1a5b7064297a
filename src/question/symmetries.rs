//! Which rotations and reflections keep a question as it is.

use super::Question;
use crate::base::{Result, refuse_if};
use crate::model::{Constraints, Several, Symmetry};
use crate::problem::{Change, Linking, Problem, Shape};
use crate::question::{flags, ruled};
use crate::rule::Along;

/// Those that keep each kind of constraint by itself, even one that the others imply.
pub fn keeping(question: &Question, problem: &Problem) -> Vec<Symmetry> {
    let Problem { grid, shape, clues, .. } = problem;
    let mut given = flags::with_board(question, grid.axes());
    let [start, end] = [problem.start, problem.end].map(|end| end.map(|cell| grid.cell(cell)));
    let roots = problem.definition.roots().iter().filter(|_| given.terminals.is_empty());
    (given.start, given.end) =
        (Several(roots.map(|&root| grid.cell(root)).chain(start).collect()), end);
    let own = given.image(&Symmetry::identity(grid.axes()));
    let is_undirected = !given.directed && !shape.is_sequence();
    let reversed = is_undirected.then(|| Constraints {
        start: own.end.into(),
        end: own.start.first(),
        ..own.clone()
    });

    let keeps_constraints = |symmetry: &Symmetry| {
        let image = own.image(symmetry);
        image == own || Some(image) == reversed
    };
    let keeps_clues = |symmetry: &Symmetry| {
        clues.as_ref().is_none_or(|clues| {
            let mut alike = clues.cells.chunks(1 + usize::from(clues.linking == Linking::Pairs));
            alike.all(|cells| cells.iter().all(|&cell| cells.contains(&symmetry.apply(cell))))
        })
    };
    let keeps_weights = |symmetry: &Symmetry| {
        let Shape::Districts(districts) = shape else { return true };
        grid.open_cells().all(|at| districts.weight(at) == districts.weight(symmetry.apply(at)))
    };
    let all = Symmetry::of_board(&question.geometry(grid.axes()), grid).into_iter();
    all.filter(keeps_constraints).filter(keeps_clues).filter(keeps_weights).collect()
}

/// Drops the symmetries that the rules or the tiles rule out, and notes which they are.
pub fn keep_rules(problem: &mut Problem) -> Result<()> {
    let Some(rules) = problem.rules.clone() else { return Ok(()) };
    let mut note = |dropped: Vec<Symmetry>, culprit: &str| {
        let mut names = Vec::new();
        for name in dropped.iter().map(Symmetry::name) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        problem.notes.extend(
            (!names.is_empty()).then(|| format!("the {culprit} rule out {}", names.join(", "))),
        );
    };
    let is_kept = |symmetry: &Symmetry| {
        problem.shape.tiling().is_none_or(|tiling| tiling.is_kept_by(symmetry))
    };
    let (mut kept, dropped): (Vec<_>, _) = problem.symmetries.iter().cloned().partition(is_kept);
    note(dropped, "tiles");
    if !rules.given.is_empty() || rules.key.is_some() && problem.by.is_none() {
        let changes: Vec<Change> = kept.iter().map(Change::Moved).collect();
        let (agreements, mut dropped) =
            (rules.agreements(&problem.shape, None, &changes)?, Vec::new());
        for (symmetry, own) in std::mem::take(&mut kept).into_iter().zip(agreements) {
            let is_kept = own.local && own.totals;
            refuse_if!(
                is_kept && !own.key && problem.by.is_none(),
                "`--by`: {} can change this expression, so a class has no one value of it",
                "write it so that it treats all directions alike, or leave `--up-to-symmetry` out",
                symmetry.name()
            );
            if is_kept { kept.push(symmetry) } else { dropped.push(symmetry) }
        }
        note(dropped, "rules");
    }
    problem.symmetries = kept;
    Ok(())
}

/// Refuses a strip unless what its rules keep on this model, they keep at every length like it.
///
/// A total can treat the two ends alike at one length alone, as `total(x == c % 2) == 6` does.
pub fn check_along(question: &Question, problem: &Problem, along: Along) -> Result<()> {
    let Some(rules) = problem.rules.as_ref().filter(|rules| !rules.given.is_empty()) else {
        return Ok(());
    };
    ruled::check_renaming(rules, &problem.shape, Some(along))?;
    if !question.given.up_to_symmetry {
        return Ok(());
    }
    let mut all = keeping(&*question.expanded()?, problem);
    all.retain(|symmetry| problem.shape.tiling().is_none_or(|tiling| tiling.is_kept_by(symmetry)));
    let changes: Vec<Change> = all.iter().map(Change::Moved).collect();
    for (symmetry, own) in
        all.iter().zip(rules.agreements(&problem.shape, Some(along), &changes)?)
    {
        let is_sure = if problem.symmetries.contains(symmetry) {
            own.local && own.totals
        } else {
            !own.local
        };
        refuse_if!(
            !is_sure,
            "`--up-to-symmetry`: whether {} keeps these totals or lines may depend on the strip's length",
            "table judges each board by itself, and `--guess` fits a conjecture to the terms",
            symmetry.name()
        );
    }
    Ok(())
}
