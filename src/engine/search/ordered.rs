//! Solutions in the order of their variables, no before yes.
//!
//! A choice is made only once some solution is known to agree with it, so none is taken back in
//! vain. That solution also answers for all the later variables that it says no to.

use super::Enumerator;
use super::backtrack::{Backtracker, Choice, Witness};
use super::effort::{Effort, Searching};
use crate::problem::Form;

pub struct Ordered {
    backtracker: Backtracker,
    /// The variables whose yes is still to come, each with the mark before its no.
    open: Vec<(usize, usize)>,
    has_begun: bool,
}

impl Ordered {
    pub fn new(backtracker: Backtracker) -> Self {
        Self { backtracker, open: Vec::new(), has_begun: false }
    }

    /// Goes back to the last no that can be a yes. Gives the variable after it, and a solution.
    fn next_fork(&mut self, effort: &mut Effort) -> Searching<Option<(usize, Witness)>> {
        if !std::mem::replace(&mut self.has_begun, true) {
            return Ok(self.backtracker.complete(effort)?.map(|witness| (0, witness)));
        }
        while let Some((variable, mark)) = self.open.pop() {
            self.backtracker.oracle.undo(mark);
            if let Some(witness) = self.with((variable, true), effort)? {
                return Ok(Some((variable + 1, witness)));
            }
        }
        Ok(None)
    }

    fn with(&mut self, choice: Choice, effort: &mut Effort) -> Searching<Option<Witness>> {
        let is_possible = self.backtracker.oracle.set(choice);
        if is_possible { self.backtracker.complete(effort) } else { Ok(None) }
    }
}

impl Enumerator for Ordered {
    fn next(&mut self, effort: &mut Effort) -> Searching<Option<Form>> {
        let Some((first, mut witness)) = self.next_fork(effort)? else { return Ok(None) };
        for variable in first..witness.len() {
            if self.backtracker.oracle.value(variable).is_some() {
                continue;
            }
            let mark = self.backtracker.oracle.mark();
            if !witness[variable] {
                self.backtracker.follow((variable, false));
            } else if let Some(without) = self.with((variable, false), effort)? {
                witness = without;
            } else {
                self.backtracker.oracle.undo(mark);
                self.backtracker.follow((variable, true));
                continue;
            }
            self.open.push((variable, mark));
        }
        Ok(Some(self.backtracker.oracle.form(&witness)))
    }
}
