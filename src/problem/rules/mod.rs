//! The rules of a problem: those that were given, and those that make up its family.

mod choices;
mod compiled;
mod placements;

use choices::Choices;
pub use compiled::Compiled;
use placements::Placements;

use super::{Form, Job, Part, Problem, Shape};
use crate::base::{ErrorKind, Result, json};
use crate::model::rule::{Name, Op};
use crate::model::{Need, Rule, Symmetry};
use crate::rule::{
    Agreement, Along, Compiler, Model, Role, RuleBoard, Variables, agreement, endless,
};

#[derive(Clone, Debug)]
pub struct Rules {
    pub board: RuleBoard,
    pub given: Vec<Rule>,
    /// So many of those, at their end, say what the clues of a loop puzzle mean.
    pub of_clues: usize,
    /// The family's, and those that stand for flags. Every symmetry of the board keeps them.
    pub own: Vec<Rule>,
    pub key: Option<(Rule, Role)>,
    /// Whether solutions are one if they differ by a permutation of the values.
    pub renames: bool,
}

/// A change to a solution that rules may or may not notice.
#[derive(Clone, Copy)]
pub enum Change<'a> {
    None,
    Moved(&'a Symmetry),
    /// Each value, counted from the least, becomes that at its place.
    Renamed(&'a [usize]),
}

impl Rules {
    /// Variable k decides `parts[k]`. `turns` gives each cell one that is decided at its turn.
    pub fn compile(
        &self,
        job: &Job,
        parts: &[Part],
        turns: &[Option<u32>],
        steps: u64,
    ) -> Result<Compiled> {
        let choices = Choices::tied(self, job, parts, turns);
        let placements = job
            .shape
            .tiling()
            .map(|tiling| Placements::new(tiling, &choices, job.symmetry.as_ref()))
            .transpose()?;
        let variables: &dyn Variables = placements.as_ref().map_or(&choices, |own| own);
        let mut compiler = Compiler::new(&self.board, variables, job.along).within(steps);
        choices.restrict(&mut compiler)?;
        placements.iter().try_for_each(|own| own.cover(&mut compiler, job.is_strip))?;
        let first = job
            .shape
            .values()
            .map(|values| *values.start())
            .filter(|_| self.renames && job.renaming.is_none());
        // Of each class, just one brings in its values in order.
        let in_order = first.map(|first| Rule::own(&format!("_growth(x - {first} + 1) >= 0")));
        self.own.iter().chain(&in_order).try_for_each(|rule| compiler.add(rule, Role::Rule))?;
        let (model, longer) = self.add_given(compiler)?;
        if longer.is_some() {
            return Err(endless("the rules do not repeat along the strip"));
        }
        let values = |at: usize| {
            placements.as_ref().map_or(choices.values(), |own| own.options[at].len() + 1)
        };
        let values = (0..parts.len()).map(values).collect();
        Ok(Compiled { model, values, placements: placements.map_or(Vec::new(), |own| own.options) })
    }

    fn add_given(&self, mut compiler: Compiler) -> Result<(Model, Option<Along>)> {
        self.given.iter().try_for_each(|rule| compiler.add(rule, Role::Rule))?;
        self.key.iter().try_for_each(|(rule, role)| compiler.add(rule, *role))?;
        let longer = compiler.longer();
        Ok((compiler.finish(), longer))
    }

    /// The given rules, on a variable for each cell and edge, as they are and after each change.
    /// Then what a strip must be modelled with instead, if anything.
    fn surveys(
        &self,
        shape: &Shape,
        along: Option<Along>,
        changes: &[Change],
    ) -> Result<(Vec<Model>, Option<Along>)> {
        let grid = &self.board.grid;
        let survey = |axis: usize| {
            let order = grid.open_cells_along(axis);
            let (mut models, mut longer) = (Vec::new(), None);
            for &change in changes {
                let choices = Choices::free(self, shape, &order, change);
                let (model, own) = self.add_given(Compiler::new(&self.board, &choices, along))?;
                longer = longer.or(own);
                models.push(model);
            }
            Ok((models, longer))
        };
        let axis = along.map_or(grid.axes().longest(), |along| along.axis);
        let first: Result<_> = survey(axis);
        let names_line = |rule: &Rule| {
            rule.tree().find(&|part| matches!(part.op, Op::Name((Name::Line(_), _)))).is_some()
        };
        match first {
            Err(error)
                if error.kind() == ErrorKind::OverLimit && self.given.iter().any(names_line) =>
            {
                survey(usize::from(axis == 0))
            }
            first => first,
        }
    }

    /// Finds the faults of the given rules. With them, what a strip must be modelled with instead.
    pub fn survey(&self, shape: &Shape, along: Option<Along>) -> Result<(Model, Option<Along>)> {
        self.surveys(shape, along, &[Change::None])
            .map(|(mut models, longer)| (models.remove(0), longer))
    }

    /// In how far each change keeps what the given rules allow.
    pub fn agreements(
        &self,
        shape: &Shape,
        along: Option<Along>,
        changes: &[Change],
    ) -> Result<Vec<Agreement>> {
        let (models, _) = self.surveys(shape, along, &[&[Change::None], changes].concat())?;
        models[1..].iter().map(|changed| agreement(&models[0], changed)).collect()
    }

    /// The key of a form that is a solution but for the rules, or how it breaks them.
    pub fn judge(&self, problem: &Problem, form: &Form) -> Result<Result<i64, String>> {
        let choices = choices::Made::new(problem, form);
        let mut compiler = Compiler::new(&self.board, &choices, None);
        self.own.iter().try_for_each(|rule| compiler.add(rule, Role::Rule))?;
        let (model, _) = self.add_given(compiler)?;
        let failed = model.failed_condition(&|total| model.totals[total].value(0))?;
        Ok(match (&model.impossible, failed) {
            (Some(fault), _) => Err(fault.clone()),
            (_, Some(condition)) => Err(condition.source.failure()),
            _ => Ok(model.finish(&|_| 0)?.expect("no rule fails")),
        })
    }

    /// How many cells along an axis lie between the first and the last that one rule depends on,
    /// where a move goes `step` cells at most and a tile is so long.
    pub fn span(rules: &[&Rule], shape: &Shape, axis: usize, step: usize, tile: usize) -> usize {
        let step = step as i64;
        let of_edge = step + tile as i64;
        let of_cell = if shape.is_edge_set() || shape.is_route() { step } else { tile as i64 };
        let span = |rule: &&Rule| {
            let extent = |(name, offset): (Name, [i32; 2])| {
                let more = match name {
                    Name::Neighbours | Name::Later => step + of_cell,
                    Name::Degree | Name::Side(_) => of_edge,
                    _ => of_cell,
                };
                let offset = offset.get(axis).map_or(0, |&by| i64::from(by));
                [offset - more, offset + more]
            };
            let extents = rule.tree().references().into_iter().map(extent);
            let [first, last] =
                extents.fold([0, 0], |all, own| [all[0].min(own[0]), all[1].max(own[1])]);
            (last - first) as usize
        };
        rules.iter().map(span).fold(2 * tile, usize::max)
    }

    /// Whether a flag bounds a total.
    pub fn has_own_totals(&self) -> bool {
        self.own.iter().any(|rule| rule.tree().has_total())
    }

    /// What a checkpoint adds to the name of a job. The name of its question has the board.
    pub fn stored_name(&self) -> String {
        let rules = self.own.iter().chain(&self.given).chain(self.key.iter().map(|key| &key.0));
        json(&(rules.map(Rule::to_string).collect::<Vec<_>>(), self.renames))
    }

    fn must_hold(&self, cell: usize) -> bool {
        self.board.grid.sites[cell].cell == Need::Must
    }
}
