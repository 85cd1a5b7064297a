//! Checks a question against its board, once.

use std::sync::Arc;

use super::Question;
use super::lay_out::{fixed_end, lay_out};
use crate::base::{Result, bad_input, refuse_if};
use crate::family::Family;
use crate::model::{Flag, Measure, Need, Span};
use crate::problem::{Measures, Premises, Problem, Shape, Weighed, obstacle};
use crate::question::{flags, ruled, set, symmetries};

impl Problem {
    pub fn new(question: &Question) -> Result<Self> {
        refuse_if!(
            question.chances.is_some(),
            "`--p` means nothing for a count (it is for probability and heatmap)",
            "leave it out"
        );
        Self::weighed(question, false)
    }

    /// Only with `seeks_best`, or a cost, may the question have weights that are not the sizes of pieces.
    fn weighed(question: &Question, seeks_best: bool) -> Result<Self> {
        flags::refuse_idle_constraints(question)?;
        let question = &*question.expanded()?;
        let (Question { board, given, .. }, profile) = (question, question.family.profile());
        let modulus = given.modulus.as_ref().map(|modulus| modulus.0.clone());
        let mut grid = lay_out(question)?;
        let ends = [fixed_end(&grid, question, Flag::From)?, fixed_end(&grid, question, Flag::To)?];
        let (geometry, rules) = (&question.geometry(grid.axes()), Vec::new());
        let mut premises = Premises {
            board,
            given,
            grid: &mut grid,
            ends,
            clues: None,
            populations: None,
            geometry,
            rules,
            notes: Vec::new(),
        };
        let (shape, definition) = (profile.define)(&mut premises)?;
        let Premises { ends: [start, end], clues, rules, notes, .. } = premises;
        start.into_iter().chain(end).for_each(|cell| grid.sites[cell].cell = Need::Must);
        let both_ways = match &shape {
            Shape::Linked(clues) => clues.is_reversible(),
            _ if grid.is_directed() => false,
            _ => start.or(end).is_none() && (given.directed || clues.is_some()),
        };
        let mut problem = Self {
            profile,
            definition,
            grid,
            shape,
            clues,
            start,
            end,
            cells: 1..=usize::MAX,
            asked_cells: Span::default(),
            measures: None,
            lone_cells: Vec::new(),
            lone_keys: Vec::new(),
            rules: None,
            broken_rule: None,
            ways: 1 + u8::from(both_ways),
            symmetries: Vec::new(),
            by: given.measure().filter(|&by| by != Measure::Weight),
            modulus,
            weighed: None,
            cost: given.cost,
            filters: Vec::new(),
            notes,
        };
        let weighs = seeks_best && given.objective.is_none() || question.is_weighed();
        problem.weighed = Weighed::new(question, &mut problem, weighs)?.map(Arc::new);
        refuse_if!(
            question.is_weighed() && problem.weighed.is_none() && !problem.shape.has_edges(),
            "`--cost` and `--by` weight need weights here, as {} have no steps",
            "add `--weights`, or speak of total(x) in `--rule` or `--by`",
            question.family
        );
        let of_cut = problem.weighed.as_ref().filter(|_| problem.shape.is_cut());
        let populations = of_cut.map(|weighed| weighed.populations()).transpose()?.flatten();
        if populations.is_some() {
            let grid = &mut problem.grid;
            let mut premises = Premises {
                board,
                given,
                grid,
                ends,
                clues: None,
                populations,
                geometry,
                rules: Vec::new(),
                notes: Vec::new(),
            };
            (problem.shape, _) = (profile.define)(&mut premises)?;
        } else if given.size.is_some_and(|size| !size.are_whole()) {
            return Err(bad_input!(
                "`--size` counts cells here, as they have no weights",
                "write whole numbers"
            ));
        }
        problem.take_sizes(question)?;
        ruled::add_rules(question, &mut problem, rules, seeks_best)?;
        set::add_filters(question, &mut problem)?;
        problem.notes.extend(geometry.note());
        if question.given.up_to_symmetry {
            refuse_if!(
                problem.grid.is_directed() || problem.is_narrowed() || question.is_weighed(),
                "`--up-to-symmetry` does not go with one-way edges, costs or sets",
                "leave it out"
            );
            problem.symmetries = symmetries::keeping(question, &problem);
            symmetries::keep_rules(&mut problem)?;
            if problem.symmetries.is_empty() && problem.grid.sites.len() > 1 {
                problem.notes.push(
                    "no rotation or reflection keeps the board and each constraint, so \
                     `--up-to-symmetry` changes nothing"
                        .into(),
                );
            }
        }
        Ok(problem)
    }

    fn take_sizes(&mut self, question: &Question) -> Result<()> {
        let in_file = self.grid.network().and_then(|network| network.max_steps);
        let cells = question.given.cells.unwrap_or_default();
        let in_file = Span { min: None, max: in_file.map(i128::from) };
        let steps = question.given.steps.unwrap_or_default().and(in_file);
        let clamped = |size: i128| size.clamp(0, usize::MAX as i128 - 1) as usize;
        let range = |span: Span| span.min.map_or(0, clamped)..=span.max.map_or(usize::MAX, clamped);
        if !self.shape.is_route() && !self.shape.is_sequence() {
            // One number of pieces needs no counter.
            let by = self.by.filter(|&by| by != Measure::Parts || self.shape.parts().is_none());
            let measures = Measures { cells: range(cells), steps: range(steps), by };
            let is_asked =
                by.is_some() || measures.tells_cells() || measures.steps != Measures::ANY_SIZE;
            self.measures = is_asked.then_some(measures);
            return Ok(());
        }
        let more = self.shape.cells_over_steps() as i128;
        let [min, max] = [steps.min, steps.max].map(|steps| Some(steps? + more));
        self.asked_cells = cells.and(Span { min, max });
        let fewest =
            self.asked_cells.min.unwrap_or(if question.family == Family::Locks { 2 } else { 1 });
        self.cells = clamped(fewest).max(1)..=*range(self.asked_cells).end();
        let Shape::Path { ends } = &self.shape else { return Ok(()) };
        let one_cell = matches!(ends[..], [start, end] if start == end);
        if (one_cell || self.profile.holds_every_cell) && self.cells.contains(&1) {
            self.lone_cells = match self.grid.cells_that(Need::Must).count() {
                0 => self.grid.open_cells().collect(),
                1 => self.grid.cells_that(Need::Must).collect(),
                _ => Vec::new(),
            };
        }
        if one_cell {
            self.cells = *self.cells.start()..=1.min(*self.cells.end());
            self.notes.extend(self.clues.is_none().then(|| {
                "both ends are one cell, so the only route is that cell alone; for routes that \
                 return to it, count cycles with `--via`, or closed-tours"
                    .into()
            }));
        }
        Ok(())
    }

    /// For a verb whose answer is solutions, and not a count.
    pub fn for_solutions(question: &Question, verb: &str) -> Result<Self> {
        let (given, has_classes) = (&question.given, matches!(verb, "list" | "rank"));
        let take_classes = "count, estimate, table, formula, list, rank and sample";
        let is_of_all = matches!(verb, "heatmap" | "probability" | "save");
        let is_of_puzzles = matches!(verb, "census" | "generate" | "hint" | "grade" | "fixes");
        let takes_chances = matches!(verb, "heatmap" | "probability");
        let idle = [
            ("`--p`", question.chances.is_some() && !takes_chances, "probability and heatmap"),
            ("`--cost`", given.cost.is_some() && is_of_puzzles, "the verbs on solutions"),
            ("a set", !question.sets.is_empty() && is_of_puzzles, "the verbs on solutions"),
            ("`--mod`", given.modulus.is_some(), "count"),
            ("`--by`", given.by.is_some(), "count"),
            ("`--up-to-symmetry`", given.up_to_symmetry && !has_classes, take_classes),
            ("`--up-to-renaming`", given.up_to_renaming && is_of_all, "the other verbs"),
        ];
        if let Some((flag, _, takers)) = idle.into_iter().find(|(_, given, _)| *given) {
            let error = bad_input!("{flag} means nothing for {verb} (it is for {takers})");
            return Err(error.advise("leave it out"));
        }
        Self::weighed(question, verb == "best")
    }
}

/// Why a question that is known to have no solution has none. `verb` is what asked it.
pub fn why_none(question: &Question, verb: &str) -> Result<String> {
    let problem = Problem::for_solutions(question, verb)?;
    Ok(problem.obstacle().unwrap_or(obstacle::NO_SIMPLE_REASON.into()))
}
