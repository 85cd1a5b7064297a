//! The SAT solver, within a search's effort, and the few kinds of constraint that it is given.

use std::cell::Cell;

use batsat::{Callbacks, EmptyTheory, Lit, Solver, SolverInterface, SolverOpts, Theory, lbool};

use crate::engine::search::{Effort, Searching, Stop};
use crate::run::{Budget, Cancel};

/// A decision takes about as long as so many looks at a cell.
const STEPS_PER_DECISION: u64 = 50;
/// Times the root of the number of clauses, as measured on puzzles with too few clues.
const SECONDS_PER_DECISION: f64 = 0.3e-6;
/// With their clauses, these take a few hundred megabytes.
const MAX_VARIABLES: u32 = 1_000_000;
/// As measured on Hidato of 20x20 with three clues.
const BYTES_PER_VARIABLE: usize = 150;
const BYTES_PER_CLAUSE: usize = 60;
/// A smaller solver is part of what the program itself takes.
const UNCOUNTED_BYTES: usize = 4_000_000;
/// Up to so many literals, saying that no two hold takes a clause for each pair.
const FEW: usize = 6;

struct Allowance {
    decisions: Cell<u64>,
    cancel: Cancel,
}

impl Callbacks for Allowance {
    fn stop(&self) -> bool {
        self.decisions.set(self.decisions.get().saturating_sub(1));
        self.decisions.get() == 0 || self.cancel.is_cancelled()
    }
}

pub struct Clauses {
    solver: Solver<Allowance>,
    clause: Vec<Lit>,
    budget: Budget,
}

impl Clauses {
    pub fn new(effort: &Effort) -> Self {
        let allowance = Allowance { decisions: 0.into(), cancel: effort.cancel().clone() };
        let solver = Solver::new(SolverOpts::default(), allowance);
        Self { solver, clause: Vec::new(), budget: effort.budget.like() }
    }

    /// Fails if they have outgrown the budget.
    pub fn admit(&self) -> Searching<()> {
        let bytes = self.solver.num_vars() as usize * BYTES_PER_VARIABLE
            + self.solver.num_clauses() as usize * BYTES_PER_CLAUSE;
        let admitted = if bytes <= UNCOUNTED_BYTES { Ok(()) } else { self.budget.admit(bytes) };
        admitted.map_err(Stop::Failed)
    }

    pub fn variable(&mut self) -> Searching<Lit> {
        self.admit()?;
        let has_room = self.solver.num_vars() < MAX_VARIABLES;
        has_room.then(|| Lit::new(self.solver.new_var_default(), true)).ok_or(Stop::OutOfEffort)
    }

    /// One that holds.
    pub fn always(&mut self) -> Searching<Lit> {
        self.variable().inspect(|&own| self.add([own]))
    }

    /// One of these must hold.
    pub fn add(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    pub fn implies(&mut self, premise: Lit, one_of: impl IntoIterator<Item = Lit>) {
        self.add(one_of.into_iter().chain([!premise]));
    }

    pub fn at_most_one(&mut self, literals: &[Lit]) -> Searching<()> {
        let mut group = Vec::new();
        for &literal in literals {
            if group.len() == FEW {
                // One literal stands for the group so far.
                let any = self.variable()?;
                group.drain(..).for_each(|member| self.implies(member, [any]));
                group.push(any);
            }
            group.iter().for_each(|&member| self.add([!member, !literal]));
            group.push(literal);
        }
        Ok(())
    }

    pub fn exactly_one(&mut self, literals: &[Lit]) -> Searching<()> {
        self.add(literals.iter().copied());
        self.at_most_one(literals)
    }

    /// So many new literals, of which just one holds.
    pub fn one_of(&mut self, len: usize) -> Searching<Vec<Lit>> {
        if len == 2 {
            return self.variable().map(|is_second| vec![!is_second, is_second]);
        }
        let literals = (0..len).map(|_| self.variable()).collect::<Searching<Vec<_>>>()?;
        self.exactly_one(&literals).map(|()| literals)
    }

    /// One that holds just if some of these does.
    pub fn any(&mut self, literals: &[Lit]) -> Searching<Lit> {
        if let &[only] = literals {
            return Ok(only);
        }
        let any = self.variable()?;
        literals.iter().for_each(|&own| self.implies(own, [any]));
        self.implies(any, literals.iter().copied());
        Ok(any)
    }

    pub fn none_or_two(&mut self, literals: &[Lit]) {
        for (first, &a) in literals.iter().enumerate() {
            self.implies(a, literals[..first].iter().chain(&literals[first + 1..]).copied());
            for (second, &b) in literals[..first].iter().enumerate() {
                literals[..second].iter().for_each(|&c| self.add([!a, !b, !c]));
            }
        }
    }

    /// Whether the clauses have a model.
    pub fn solve(&mut self, effort: &mut Effort) -> Searching<bool> {
        self.solve_with(&mut EmptyTheory::new(), effort)
    }

    /// Whether they have one to which a theory does not object.
    pub fn solve_with(&mut self, theory: &mut impl Theory, effort: &mut Effort) -> Searching<bool> {
        let allowed = effort.left() / STEPS_PER_DECISION;
        self.solver.cb().decisions.set(allowed);
        let verdict = self.solver.solve_limited_th(theory, &[]);
        let made = allowed - self.solver.cb().decisions.get();
        effort.spend((made * STEPS_PER_DECISION).try_into().unwrap_or(usize::MAX))?;
        if verdict == lbool::UNDEF { Err(Stop::OutOfEffort) } else { Ok(verdict == lbool::TRUE) }
    }

    /// A forecast. A decision takes longer among more clauses, as it has more consequences.
    pub fn seconds_per_step(&self) -> f64 {
        SECONDS_PER_DECISION * (self.solver.num_clauses().max(1) as f64).sqrt()
            / STEPS_PER_DECISION as f64
    }

    pub fn holds(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }
}
