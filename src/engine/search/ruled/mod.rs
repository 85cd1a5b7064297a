//! The solutions of a problem with rules, from a SAT solver: for boards that no sweep can cross.
//!
//! Invariant: every solution satisfies the clauses, so "there is no other" is a proof. A model may
//! also fall into pieces, or fail a condition on its totals, which is then ruled out.
//! Checked by: `tests/suite/rules_search.rs`, against sweeps.

mod automata;

use automata::Tallies;
use batsat::Lit;

use super::clauses::Clauses;
use super::{Effort, Searching, Stop};
use crate::base::{ErrorKind, UnionFind};
use crate::model::{Need, Rule};
use crate::problem::{
    Compiled, Form, Job, Measures, Order, Part, Problem, Relaxation, Rules, Shape, Trace,
};

pub struct RuleSolver<'a> {
    problem: &'a Problem,
    compiled: Compiled,
    pub(super) clauses: Clauses,
    /// By variable: its cell or edge, and whether it has each value.
    parts: Vec<Part>,
    values: Vec<Vec<Lit>>,
    tallies: Tallies,
    is_connected: bool,
}

/// Whether the solver takes a problem.
pub fn serves(problem: &Problem) -> bool {
    let is_known = !problem.is_narrowed() && !problem.grid.is_directed();
    is_known && problem.rules.is_some() && problem.definition.relaxation(&problem.shape).is_some()
}

impl<'a> RuleSolver<'a> {
    pub fn new(problem: &'a Problem, effort: &mut Effort) -> Searching<Self> {
        let (Problem { grid, shape, .. }, order) = (problem, Order::promised(problem));
        let Relaxation { rule, is_connected } =
            problem.definition.relaxation(shape).expect("it is served");
        let mut rules =
            Rules { key: None, ..Rules::clone(problem.rules.as_ref().expect("it is served")) };
        let of_route =
            Measures { cells: problem.cells.clone(), steps: Measures::ANY_SIZE, by: None };
        let sizes =
            problem.measures.as_ref().or((problem.cells != (1..=usize::MAX)).then_some(&of_route));
        rules.own.extend(sizes.into_iter().flat_map(Measures::as_rules).chain([Rule::own(rule)]));
        let parts: Vec<Part> = match shape.chooses_cells() {
            true => order.cells.iter().map(|&cell| Part::Cell(cell)).collect(),
            false => order.edges.iter().map(|&[a, b]| Part::edge(a, b)).collect(),
        };
        let compiled = rules.compile(&Job::of(problem, grid.clone()), &parts, &[], u64::MAX);
        let compiled = compiled.map_err(|error| {
            if error.kind() == ErrorKind::OverLimit {
                Stop::OutOfEffort
            } else {
                Stop::Failed(error)
            }
        })?;
        let mut clauses = Clauses::new(effort);
        let values = compiled
            .values
            .iter()
            .map(|&values| clauses.one_of(values))
            .collect::<Searching<Vec<_>>>()?;
        let tallies = automata::encode(&compiled.model, &values, &mut clauses, effort)?;
        let mut solver = Self { problem, compiled, clauses, parts, values, tallies, is_connected };
        if !shape.is_chosen_by_rules() {
            solver.add_needs()?;
        }
        Ok(solver)
    }

    /// The cells and edges that are held, each with whether it is.
    fn held(&self) -> impl Iterator<Item = ([usize; 2], Lit)> {
        let cells = |part: &Part| match *part {
            Part::Edge(edge) => edge,
            Part::Cell(cell) | Part::Value(cell, _) => [cell; 2],
        };
        self.parts.iter().map(cells).zip(self.values.iter().map(|values| values[1]))
    }

    fn add_needs(&mut self) -> Searching<()> {
        let (grid, held) = (&self.problem.grid, self.held().collect::<Vec<_>>());
        let mut at = vec![Vec::new(); grid.sites.len()];
        for &([a, b], is_held) in &held {
            at[a].push(is_held);
            at[b].extend((a != b).then_some(is_held));
            if a != b && grid.edge(a, b) == Need::Must {
                self.clauses.add([is_held]);
            }
        }
        grid.cells_that(Need::Must).for_each(|cell| self.clauses.add(at[cell].iter().copied()));
        if self.is_connected {
            self.clauses.add(held.iter().map(|own| own.1));
        }
        self.problem.shape.ends().iter().try_for_each(|&end| self.clauses.at_most_one(&at[end]))?;
        // A route from a cell to itself has no edge.
        if matches!(*self.problem.shape.ends(), [a, b] if a == b) {
            self.clauses.add([]);
        }
        Ok(())
    }

    /// A solution that has not come before, in no particular order. A route comes one way round, and
    /// has an edge.
    pub fn next(&mut self, effort: &mut Effort) -> Searching<Option<Form>> {
        while self.clauses.solve(effort)? {
            effort.spend(self.parts.len())?;
            let chosen = |options: &Vec<Lit>| {
                options.iter().position(|&own| self.clauses.holds(own)).unwrap_or(0)
            };
            let choices: Vec<usize> = self.values.iter().map(chosen).collect();
            let mut faults =
                self.tallies.faults(&self.compiled.model, &self.clauses).map_err(Stop::Failed)?;
            faults.extend(if self.is_connected { self.bridges() } else { Vec::new() });
            if faults.is_empty() {
                self.clauses
                    .add(self.values.iter().zip(&choices).map(|(values, &value)| !values[value]));
                return Ok(Some(self.form(&choices)));
            }
            faults.into_iter().for_each(|clause| self.clauses.add(clause));
        }
        Ok(None)
    }

    /// If the model is in pieces, a clause for each: to be held with another, it must reach outside.
    fn bridges(&self) -> Vec<Vec<Lit>> {
        let grid = &self.problem.grid;
        let (mut pieces, mut of_cell) =
            (UnionFind::new(grid.sites.len()), vec![None; grid.sites.len()]);
        self.held()
            .filter(|own| own.0[0] == own.0[1])
            .for_each(|([cell, _], is_held)| of_cell[cell] = Some(is_held));
        // Each edge, with what must be held to cross it from either end.
        let edges: Vec<([usize; 2], [Lit; 2])> = match self.problem.shape {
            Shape::Cells => grid
                .edges()
                .filter_map(|[a, b]| Some(([a, b], [of_cell[b]?, of_cell[a]?])))
                .collect(),
            _ => self.held().map(|(edge, is_held)| (edge, [is_held; 2])).collect(),
        };
        for (edge, _) in
            edges.iter().filter(|own| own.1.iter().all(|&is_held| self.clauses.holds(is_held)))
        {
            pieces.join(*edge);
        }
        let mut clauses = std::collections::BTreeMap::new();
        for ([cell, _], is_held) in self.held().filter(|own| self.clauses.holds(own.1)) {
            clauses.entry(pieces.first_of(cell)).or_insert(vec![!is_held]);
        }
        let firsts: Vec<Lit> = clauses.values().map(|clause| clause[0]).collect();
        clauses
            .values_mut()
            .zip(firsts.iter().cycle().skip(1))
            .for_each(|(clause, &other)| clause.push(other));
        for (edge, exits) in edges {
            let ends = edge.map(|cell| pieces.first_of(cell));
            for (piece, exit) in ends.into_iter().zip(exits).filter(|_| ends[0] != ends[1]) {
                clauses.entry(piece).and_modify(|clause| clause.push(exit));
            }
        }
        clauses.into_values().filter(|_| firsts.len() > 1).collect()
    }

    fn form(&self, choices: &[usize]) -> Form {
        let problem = self.problem;
        if problem.shape.chooses_cells() {
            return self
                .compiled
                .form(problem, self.parts.iter().copied().zip(choices.iter().copied()));
        }
        let edges = self.held().zip(choices).filter(|own| *own.1 == 1).map(|own| own.0.0);
        if problem.shape.is_edge_set() {
            return Form::Edges(edges.collect()).settled(problem);
        }
        let mut trace = Trace::new(problem);
        edges.for_each(|edge| trace.set(edge, true));
        trace.route(problem)
    }
}
