//! Checks a question's rules against its board, and states as rules the flags that are such.

use std::sync::Arc;

use hashbrown::HashMap;

use super::Question;
use crate::base::{Place, Result, bad_input, quoted, refuse_if};
use crate::model::rule::{Expr, Name, Op};
use crate::model::{By, Clue, Grid, Measure, Rule};
use crate::problem::{Change, Form, Genre, Measures, Problem, Rules, Shape};
use crate::rule::{Along, Role, RuleBoard, split};

/// `own` are the rules of the family.
pub fn add_rules(
    question: &Question,
    problem: &mut Problem,
    mut own: Vec<Rule>,
    seeks_best: bool,
) -> Result<()> {
    let given = &question.given;
    refuse_if!(
        given.objective.is_some() && !seeks_best,
        "`--of` means nothing here (it is for best)",
        "leave it out"
    );
    refuse_if!(
        given.objective.is_some() && question.weights.is_some() && given.cost.is_none(),
        "`--of` and `--weights` both say what to optimise",
        "keep one of the two"
    );
    let is_stated = given.expressions().next().is_some();
    let genre = problem.profile.genre().filter(|_| !question.board.clues.is_empty());
    if !is_stated && genre.is_none() && !problem.shape.is_chosen_by_rules() {
        return Ok(());
    }
    for (flag, rule) in given.expressions() {
        check_names(rule, problem).map_err(|error| error.at_flag(flag.name()))?;
    }
    let mut key = match (&given.by, &given.objective) {
        (Some(By::Value(rule)), _) => Some((rule.clone(), Role::Key)),
        (_, objective) => objective.clone().map(|rule| (rule, Role::Weight)),
    };
    if problem.shape.is_chosen_by_rules() {
        let measures = problem.measures.take();
        own.extend(measures.iter().flat_map(Measures::as_rules));
        let weighs = seeks_best && problem.weighed.is_none() && key.is_none();
        let steps = question.weights.is_some().then_some(Measure::Steps);
        let usual = if problem.shape.has_edges() {
            steps.unwrap_or(Measure::Tiles)
        } else {
            Measure::Cells
        };
        let measure =
            problem.by.map(|by| (by, Role::Key)).or(weighs.then_some((usual, Role::Weight)));
        key = key.or(measure.map(|(measure, role)| (Rule::own(measure.total()), role)));
        refuse_if!(
            !problem.shape.has_edges()
                && question.weights.is_some()
                && problem.weighed.as_ref().is_none_or(|own| own.kinds[1].is_weighed),
            "`--weights`: {} have no edges to weigh",
            "weigh their cells",
            question.family
        );
    }
    let (grid, geometry) = (problem.grid.clone(), question.geometry(problem.grid.axes()));
    let values = problem.shape.values().cloned().unwrap_or(0..=1);
    let mut parts =
        Vec::from_iter(given.rules.iter().flat_map(|rule| split(rule, &grid, values.clone())));
    let stated = parts.len();
    parts.extend(genre.into_iter().flat_map(Genre::rules));
    let of_clues = parts.len() - stated;
    let board = RuleBoard { clues: clues(question, &grid)?, grid, geometry };
    let rules =
        Arc::new(Rules { board, given: parts, of_clues, own, key, renames: given.up_to_renaming });
    if is_stated {
        let (model, _) = rules.survey(&problem.shape, None)?;
        let note = |rule: &Rule| {
            format!(
                "the rule {} is missing at every cell, so it is checked nowhere",
                quoted(&rule.to_string())
            )
        };
        problem
            .notes
            .extend(given.rules.iter().filter(|rule| model.unchecked.contains(rule)).map(note));
        problem.broken_rule = model.impossible.map(|fault| fault + ", whatever the solution");
    }
    check_renaming(&rules, &problem.shape, None)?;
    for cell in std::mem::take(&mut problem.lone_cells) {
        if let Ok(key) = rules.judge(problem, &Form::Cells(vec![cell]))? {
            problem.lone_cells.push(cell);
            problem.lone_keys.push(key);
        }
    }
    problem.rules = Some(rules);
    Ok(())
}

/// Refuses the names that mean nothing for a family or a board.
fn check_names(rule: &Rule, problem: &Problem) -> Result<()> {
    let is_graph = problem.grid.network().is_some();
    let fault = |part: &Expr| {
        let Op::Name((name, offset)) = part.op else { return None };
        let (word, family) = (name.word(), problem.profile.name);
        Some(match name {
            Name::Degree | Name::Side(_) if !problem.shape.has_edges() => bad_input!(
                "{word} speaks of a solution's edges, and {family} have none",
                "for the cells beside this one, write x[DR,DC] or neighbours"
            ),
            Name::Side(_) | Name::Line(_) | Name::Coordinate(_) if is_graph => bad_input!(
                "{word} means nothing on a graph, which has no directions, rows or columns",
                "speak of neighbours or degree"
            ),
            _ if is_graph && offset != [0, 0] => {
                bad_input!("an offset means nothing on a graph", "speak of neighbours")
            }
            _ => None?,
        })
    };
    let found = rule.tree().find(&|part| fault(part).is_some());
    found.and_then(|part| Some(rule.blame((part.at, fault(part)?)))).map_or(Ok(()), Err)
}

fn clues(Question { board, given, .. }: &Question, grid: &Grid) -> Result<HashMap<usize, i64>> {
    let mut clues = HashMap::new();
    for (cell, text) in &board.clues {
        let number = text.parse().map_err(|_| {
            bad_input!(
                "the clue {} at {} is not a whole number below 2^63",
                "correct it",
                quoted(text),
                grid.name(*cell)
            )
        })?;
        clues.insert(*cell, number);
    }
    for &Clue(cell, number) in &given.clues {
        let place = Place::flag("clue", format!("{}={number}", grid.written(cell)));
        if let Some(other) = clues
            .insert(grid.locate_open(cell, place.clone())?, number)
            .filter(|&own| own != number)
        {
            return Err(bad_input!(
                "that cell has the clue {other} already",
                "keep one of the two"
            )
            .at(place));
        }
    }
    Ok(clues)
}

/// Refuses `--up-to-renaming` unless every permutation of the values keeps what the rules allow.
pub fn check_renaming(rules: &Rules, shape: &Shape, along: Option<Along>) -> Result<()> {
    let values = shape.values().map_or(0, |values| values.clone().count());
    if !rules.renames || values < 2 || rules.given.is_empty() && rules.key.is_none() {
        return Ok(());
    }
    // These two make all others.
    let (mut exchange, mut rotation): (Vec<usize>, Vec<usize>) =
        ((0..values).collect(), (0..values).collect());
    exchange.swap(0, 1);
    rotation.rotate_left(1);
    let agreements = rules.agreements(
        shape,
        along,
        &[Change::Renamed(&exchange), Change::Renamed(&rotation)],
    )?;
    let what = match () {
        _ if !agreements.iter().all(|own| own.local && own.totals) => "what the rules allow",
        _ if !agreements.iter().all(|own| own.key) => "the value that is asked for",
        _ => return Ok(()),
    };
    Err(bad_input!("a permutation of the values changes {what}", "leave it out")
        .at_flag("up-to-renaming"))
}
