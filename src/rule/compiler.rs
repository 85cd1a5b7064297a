//! Turns rules into a model, cell by cell.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};

use super::automaton::{Automaton, Output};
use super::diagram::MISSING;
use super::evaluate::Evaluator;
use super::inputs::{Along, Input, RuleBoard, Table, Variables};
use super::lines;
use super::model::{Constraint, Model, Source, too_long};
use super::number::{Proviso, endless};
use crate::base::{Result, over_limit};
use crate::model::Rule;
use crate::model::rule::{Expr, Fault, Name};

/// For a rule at one cell. All rules together get as many, and some more for each cell.
pub const MAX_STEPS: u64 = 8_000_000;
const STEPS_PER_CELL: u64 = 2_000;
/// The most variables that a rule reads from one cell.
const MAX_VARIABLES: usize = 2_000;
/// A longer line is taken as a total where it can be, since its automaton would be large.
const LONG_LINE: usize = 64;
/// Of a rule that names the position along a strip.
const MAX_START: u64 = 1_000;
const MAX_PERIOD: u64 = 60;

/// What an expression is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Rule,
    /// `--by`
    Key,
    /// `--of`
    Weight,
}

/// An expression in some surroundings.
#[derive(Clone)]
pub(super) enum Instance {
    Missing,
    Never,
    /// An automaton, and its variables.
    Reads(u32, Vec<u32>),
}

pub struct Compiler<'a> {
    pub(super) board: &'a RuleBoard,
    pub(super) variables: &'a dyn Variables,
    pub(super) along: Option<Along>,
    pub(super) model: Model,
    automata: HashMap<Automaton, u32>,
    known: HashSet<Constraint>,
    steps_left: u64,
    /// If it is not `NONE`, the model is worthless, and `along` must allow for it.
    pub proviso: Proviso,
    /// By automaton: its least value, and the most that it gains.
    pub(super) bounds: Vec<(i64, u64)>,
}

impl<'a> Compiler<'a> {
    pub fn new(board: &'a RuleBoard, variables: &'a dyn Variables, along: Option<Along>) -> Self {
        let steps_left = MAX_STEPS + STEPS_PER_CELL * board.grid.sites.len() as u64;
        let (model, automata, known, bounds) = Default::default();
        Self {
            board,
            variables,
            along,
            model,
            automata,
            known,
            steps_left,
            proviso: Proviso::NONE,
            bounds,
        }
    }

    /// Gives up sooner than the limit would.
    pub fn within(self, steps: u64) -> Self {
        Self { steps_left: self.steps_left.min(steps), ..self }
    }

    pub fn finish(self) -> Model {
        let automata: BTreeMap<u32, Automaton> =
            self.automata.into_iter().map(|(own, at)| (at, own)).collect();
        Model { automata: automata.into_values().collect(), ..self.model }
    }

    /// What a strip must be modelled with instead, if anything.
    pub fn longer(&self) -> Option<Along> {
        let along = self.along.filter(|_| self.proviso != Proviso::NONE)?;
        let [start, period] = self.proviso.applied([along.start, along.period]);
        Some(Along { start, period, ..along })
    }

    pub fn add(&mut self, rule: &Rule, role: Role) -> Result<()> {
        let source = Source { rule: rule.clone(), flag: ["rule", "by", "of"][role as usize] };
        let names_line =
            |axis| rule.tree().references().iter().any(|own| own.0 == Name::Line(axis));
        // A total for each line across a strip would be ever more totals.
        let is_long = |axis: &usize| {
            self.along.is_none() && self.board.sides()[*axis] > LONG_LINE && names_line(*axis)
        };
        let strip = self.along.map(|along| along.axis).filter(|&axis| names_line(axis));
        if let Some(axis) = strip.or((0..2).find(is_long)).filter(|_| role == Role::Rule) {
            match lines::as_totals(rule.tree(), axis, self.board) {
                Ok(trees) => {
                    self.model.unchecked.extend(trees.is_empty().then(|| rule.clone()));
                    let line = |head| self.board.line(axis, head).collect::<Vec<_>>();
                    let trees: Vec<_> =
                        trees.into_iter().map(|(head, tree)| (line(head), tree)).collect();
                    return trees
                        .iter()
                        .try_for_each(|(cells, tree)| self.add_totals(&source, tree, cells, role));
                }
                Err(fault) if strip.is_some() => return Err(source.blame(fault)),
                Err(_) => {}
            }
        }
        let cells: Vec<usize> = self.board.grid.open_cells().collect();
        if role != Role::Rule || rule.tree().has_total() {
            return self.add_totals(&source, rule.tree(), &cells, role);
        }
        let instances = self
            .instances(rule.tree(), &cells, Output::Truth)
            .map_err(|fault| source.blame(fault))?;
        if instances.iter().all(|own| matches!(own, Instance::Missing)) && !cells.is_empty() {
            self.model.unchecked.push(rule.clone());
        }
        for (instance, cell) in instances.into_iter().zip(cells) {
            match instance {
                Instance::Missing => {}
                Instance::Never => {
                    let name = self.board.grid.name(cell);
                    self.forbid(|| format!("{} at {name}", source.failure()));
                }
                Instance::Reads(automaton, variables) => self.constrain(automaton, variables),
            }
        }
        Ok(())
    }

    /// Asks that the entries of some tables add up to 1, or with `may_lack` to 0. Variables ascend.
    pub fn once(&mut self, reads: Vec<(u32, Table)>, may_lack: bool) -> Result<()> {
        let (variables, tables): (Vec<u32>, Vec<Table>) = reads.into_iter().unzip();
        if tables.is_empty() && !may_lack {
            self.forbid(|| "a cell or a shape has no tile that fits".into());
        }
        self.spend(tables.iter().map(|table| table.len() / 8 + 1).sum()).map_err(|_| {
            over_limit!(
                "the tiles can lie in too many ways to be compiled",
                "ask about a smaller board, or fewer tiles"
            )
        })?;
        let automaton = self.intern(Automaton::once(&tables, may_lack));
        self.constrain(automaton, variables);
        Ok(())
    }

    pub(super) fn forbid(&mut self, why: impl FnOnce() -> String) {
        self.model.impossible.get_or_insert_with(why);
    }

    fn constrain(&mut self, automaton: u32, variables: Vec<u32>) {
        let constraint = Constraint { automaton, variables, feeds: None };
        if !constraint.variables.is_empty() && self.known.insert(constraint.clone()) {
            self.model.constraints.push(constraint);
        }
    }

    pub(super) fn intern(&mut self, automaton: Automaton) -> u32 {
        *self.automata.entry(automaton).or_insert_with_key(|automaton| {
            self.bounds.push((automaton.least, automaton.span()));
            self.bounds.len() as u32 - 1
        })
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Fault> {
        self.model.steps += steps as u64;
        self.steps_left =
            self.steps_left.checked_sub(steps as u64).ok_or_else(|| (0, too_long()))?;
        Ok(())
    }

    /// An expression at each of some cells.
    pub(super) fn instances(
        &mut self,
        tree: &Expr,
        cells: &[usize],
        output: Output,
    ) -> Result<Vec<Instance>, Fault> {
        let references = tree.references();
        let mut templates: HashMap<Vec<Input>, Instance> = HashMap::new();
        // All the cells of a line have the same rule, if it names only such lines.
        let axis = (0..2).find(|&axis| references.iter().all(|own| own.0 == Name::Line(axis)));
        let mut lines = HashSet::new();
        let mut instances = Vec::new();
        for &cell in cells {
            let is_whole = || references.iter().all(|own| self.board.beside(cell, own.1).is_some());
            if let Some(axis) = axis.filter(|_| output == Output::Truth)
                && is_whole()
                && !lines.insert(self.board.head(axis, cell))
            {
                instances.push(Instance::Missing);
                continue;
            }
            let input = |&reference| self.board.input(reference, cell, self.variables, self.along);
            let mut inputs: Vec<Input> = references.iter().map(input).collect();
            let (mut variables, mut size) = (Vec::new(), inputs.len());
            for input in &mut inputs {
                input.reads(&mut |variable, table| {
                    variables.push(*variable);
                    size += 2 + table.len() / 8;
                });
            }
            self.spend(size)?;
            variables.sort_unstable();
            variables.dedup();
            if variables.len() > MAX_VARIABLES {
                let limit = over_limit!(
                    "from one cell it reads more than the limit of {MAX_VARIABLES} cells or edges"
                );
                return Err((0, limit.advise("let it name fewer, or use a total")));
            }
            let rank = |variable: u32| variables.partition_point(|&other| other < variable) as u32;
            inputs
                .iter_mut()
                .for_each(|input| input.reads(&mut |variable, _| *variable = rank(*variable)));
            let mut instance = match templates.get(&inputs) {
                Some(template) => template.clone(),
                None => {
                    let mut evaluator = Evaluator::new(self.steps_left.min(MAX_STEPS));
                    references
                        .iter()
                        .zip(&inputs)
                        .for_each(|(&name, input)| evaluator.define(name, input));
                    let template = self.template(tree, evaluator, output)?;
                    templates.entry(inputs).or_insert(template).clone()
                }
            };
            if let Instance::Reads(_, ranks) = &mut instance {
                ranks.iter_mut().for_each(|rank| *rank = variables[*rank as usize]);
            }
            instances.push(instance);
        }
        Ok(instances)
    }

    fn template(
        &mut self,
        tree: &Expr,
        mut evaluator: Evaluator,
        output: Output,
    ) -> Result<Instance, Fault> {
        let whole = evaluator.whole(tree, output == Output::Truth);
        let all = &mut evaluator.all;
        let automaton = whole.clone().and_then(|root| Automaton::new(all, root, output));
        if all.steps_left == 0 {
            return Err((0, too_long()));
        }
        self.spend((self.steps_left.min(MAX_STEPS) - all.steps_left) as usize + 50)?;
        if let Some(Along { start, period, .. }) =
            self.along.filter(|_| all.proviso != Proviso::NONE)
        {
            let [start, period] = all.proviso.applied([start, period]);
            if start > MAX_START || period > MAX_PERIOD {
                let why = format!(
                    "it does not repeat along the strip within {MAX_PERIOD} cells, from cell {MAX_START} on"
                );
                return Err((0, endless(&why)));
            }
            self.proviso = all.proviso;
            return Ok(Instance::Missing);
        }
        Ok(match automaton? {
            _ if whole == Ok(MISSING) => Instance::Missing,
            Some((automaton, ranks)) => Instance::Reads(self.intern(automaton), ranks),
            None => Instance::Never,
        })
    }
}
