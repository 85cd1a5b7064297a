//! Watches a solver's lines as it draws them, and objects as soon as they close a loop that is no answer.

use batsat::{Lit, Theory, TheoryArg};

use super::Links;

pub struct Closing<'a> {
    links: &'a Links,
    /// By the number of a variable, as far as those are edges.
    edges: &'a [[usize; 2]],
    is_answer: &'a dyn Fn(&[usize]) -> bool,
    /// For the end of a strand, its other end. A cell without a line is its own.
    mates: Vec<usize>,
    /// Each change to those, with the value before.
    changes: Vec<(usize, usize)>,
    /// The literals that have been seen.
    seen: usize,
    /// For each level of decision, the last two as it began.
    levels: Vec<(usize, usize)>,
}

impl<'a> Closing<'a> {
    pub fn new(
        links: &'a Links,
        edges: &'a [[usize; 2]],
        is_answer: &'a dyn Fn(&[usize]) -> bool,
    ) -> Self {
        let mates = (0..links.len()).collect();
        Self { links, edges, is_answer, mates, changes: Vec::new(), seen: 0, levels: Vec::new() }
    }

    /// The cells of the loop that has this edge, and the clause that rules it out.
    fn loop_of(&self, [first, second]: [usize; 2], solver: &TheoryArg) -> (Vec<usize>, Vec<Lit>) {
        let (mut cells, mut clause, mut before) = (vec![first], Vec::new(), second);
        loop {
            let at = cells[cells.len() - 1];
            let is_onward = |link: &&(usize, Lit)| {
                link.0 != before && solver.value(link.1.var()) == batsat::lbool::TRUE
            };
            let &(next, taken) = self.links[at].iter().find(is_onward).expect("the loop is closed");
            clause.push(!taken);
            if next == first {
                return (cells, clause);
            }
            cells.push(next);
            before = at;
        }
    }
}

impl Theory for Closing<'_> {
    /// No cell has three lines by now, as the clauses have had their say.
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        while let Some(&literal) = solver.model().get(self.seen) {
            self.seen += 1;
            let Some(&[a, b]) =
                self.edges.get(literal.var().idx() as usize).filter(|_| literal.sign())
            else {
                continue;
            };
            let ends = [self.mates[a], self.mates[b]];
            if ends[0] != b {
                self.changes.extend(ends.map(|end| (end, self.mates[end])));
                (self.mates[ends[0]], self.mates[ends[1]]) = (ends[1], ends[0]);
            } else if let (cells, clause) = self.loop_of([a, b], solver)
                && !(self.is_answer)(&cells)
            {
                return solver.raise_conflict(&clause, false);
            }
        }
    }

    fn final_check(&mut self, solver: &mut TheoryArg) {
        self.partial_check(solver);
    }

    fn create_level(&mut self) {
        self.levels.push((self.changes.len(), self.seen));
    }

    fn pop_levels(&mut self, levels: usize) {
        let Some((changes, seen)) = self.levels.drain(self.levels.len() - levels..).next() else {
            return;
        };
        self.changes.drain(changes..).rev().for_each(|(end, mate)| self.mates[end] = mate);
        self.seen = seen;
    }

    fn n_levels(&self) -> usize {
        self.levels.len()
    }

    fn explain_propagation(&mut self, _: Lit) -> &[Lit] {
        unreachable!("it draws no conclusions")
    }
}
