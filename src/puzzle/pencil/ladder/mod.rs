//! The deductions that a person would make, easiest first.
//!
//! Invariant: each holds in every answer that agrees with the position.
//! Checked by: `tests/suite/loops.rs`, against all the answers of small puzzles.

mod edges;
mod layout;
mod numbers;
mod regions;
mod strands;
mod words;

use edges::Edges;
use layout::Layout;
use numbers::Numbers;
pub use words::Words;

use crate::base::named;
use crate::engine::{Effort, LinkSolver, Searching};
use crate::problem::{Answer, Fact, Form, Givens, Instance};

/// The most steps of a supposition that can be followed in the head, with the contradiction.
const SHORT: usize = 3;

/// A rung of the ladder. A puzzle has the grade of the highest that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// What one clue, one cell or one line forces by itself.
    Easy,
    /// A supposition that fails within three easy steps, or one look at the whole board.
    Medium,
    /// A supposition that fails after any number of steps.
    Hard,
    /// Suppositions within suppositions.
    Expert,
}

named!(Grade, "a grade", { Easy => "easy", Medium => "medium", Hard => "hard", Expert => "expert" });

/// Without facts, it is a contradiction.
#[derive(Clone, Debug)]
pub struct Step {
    pub facts: Vec<Fact>,
    pub why: Why,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    /// The cell has all its lines.
    Full(usize),
    /// A line that has come to the cell must go on.
    GoesOn(usize),
    /// The cell must be visited.
    Needed(usize),
    DeadEnd(usize),
    Clue(usize, u8),
    /// The cell inside a turn at the first is the second.
    Nested(usize, usize),
    /// This and the next three are about the lines that are at two cells.
    Closes([usize; 2]),
    Mismatch([usize; 2]),
    Touches([usize; 2]),
    Meets([usize; 2]),
    /// The loop is whole.
    Finished,
    /// By the inside and the outside of the loop.
    Sides([usize; 2]),
    /// The one cannot reach the other.
    Apart([usize; 2]),
    /// The cells for a place of the tour: beside its neighbours, and within reach.
    Beside(usize),
    Reach(usize),
    /// The places for a cell.
    Reached(usize),
}

/// What is known of the answer.
trait Position {
    fn boxed(&self) -> Box<dyn Position>;

    fn enter(&mut self, fact: Fact);

    fn knows(&self, fact: Fact) -> bool;

    fn easy_step(&mut self) -> Option<Step>;

    /// One that takes a look at the whole board.
    fn wide_step(&self) -> Option<Step>;

    /// Of each, just one holds.
    fn choices(&self) -> Vec<Vec<Fact>>;

    /// Whether a step for this reason may have used a fact.
    fn rests_on(&self, why: Why, fact: Fact) -> bool;

    /// The cells at which something is still open.
    fn unsettled(&self) -> Vec<usize>;
}

pub struct Deduction {
    pub grade: Grade,
    pub facts: Vec<Fact>,
    pub reason: Reason,
}

pub enum Reason {
    Direct(Why),
    /// Each other choice, with the steps from it to a contradiction.
    Refuted(Vec<(Fact, Vec<Step>)>),
    Search,
}

pub struct Ladder {
    position: Box<dyn Position>,
    /// Whether the puzzle's only answer is known to use every cell, though its rules do not ask that.
    pub assumes_filled: bool,
    /// Suppositions begin where the last one paid, as those before it have just failed.
    cursor: usize,
    cells: usize,
}

impl Ladder {
    /// Where a Numberlink's `only` answer is known, it may use what players infer from there being just one.
    pub fn new(instance: &Instance, only: Option<&Answer>, effort: &mut Effort) -> Searching<Self> {
        let (mut is_taut, mut assumes_filled, cells) = (false, false, instance.grid.sites.len());
        if let (Givens::Linked(clues), Some(Answer { form: Form::Edges(edges), .. })) =
            (&instance.givens, only)
        {
            is_taut = !LinkSolver::new(&instance.grid, clues).has_detour(edges, effort)?;
            assumes_filled =
                edges.len() + clues.cells.len() / 2 == instance.grid.open_cells().count();
        }
        let position: Box<dyn Position> = match instance.has_places() {
            true => Box::new(Numbers::new(instance)),
            false => Box::new(Edges::new(Layout::new(instance, is_taut, assumes_filled))),
        };
        Ok(Self { position, assumes_filled, cursor: 0, cells })
    }

    pub fn enter(&mut self, facts: &[Fact]) {
        facts.iter().for_each(|&fact| self.position.enter(fact));
    }

    pub fn knows(&self, fact: Fact) -> bool {
        self.position.knows(fact)
    }

    pub fn unsettled(&self) -> Vec<usize> {
        self.position.unsettled()
    }

    /// Makes every deduction up to a grade, and counts them by grade. The position must have an answer.
    pub fn climb(
        &mut self,
        highest: Grade,
        counts: &mut [usize; 4],
        effort: &mut Effort,
    ) -> Searching<()> {
        while let Some(deduction) = self.next(highest, effort)? {
            counts[deduction.grade as usize] += 1;
        }
        Ok(())
    }

    /// Makes the easiest deduction that there is, up to a grade.
    pub fn next(&mut self, highest: Grade, effort: &mut Effort) -> Searching<Option<Deduction>> {
        let direct =
            |grade, Step { facts, why }| Deduction { grade, facts, reason: Reason::Direct(why) };
        let mut found = self.position.easy_step().map(|step| direct(Grade::Easy, step));
        if found.is_none() && highest > Grade::Easy {
            found = self.position.wide_step().map(|step| direct(Grade::Medium, step));
        }
        for (is_wide, lowest) in [(false, Grade::Medium), (true, Grade::Hard)] {
            if found.is_none() && highest >= lowest {
                found = self.suppose(is_wide, effort)?.filter(|own| own.grade <= highest);
            }
        }
        let found = found.filter(|own| !own.facts.is_empty());
        Ok(found.inspect(|own| self.enter(&own.facts)))
    }

    /// The first short supposition that settles a choice, or else the shortest.
    fn suppose(&mut self, is_wide: bool, effort: &mut Effort) -> Searching<Option<Deduction>> {
        let (choices, mut best) = (self.position.choices(), None);
        for at in (0..choices.len()).map(|turn| (self.cursor + turn) % choices.len()) {
            let (mut refuted, mut left) = (Vec::new(), Vec::new());
            for &fact in &choices[at] {
                let is_last = refuted.len() + 1 == choices[at].len();
                match if is_last || left.len() > 1 {
                    None
                } else {
                    self.refute(fact, is_wide, effort)?
                } {
                    Some(steps) => refuted.push((fact, steps)),
                    None => left.push(fact),
                }
            }
            // That a cell with all its lines takes no more is seen without a thought.
            let counts = |step: &&Step| step.facts.is_empty() || !matches!(step.why, Why::Full(_));
            let len = refuted.iter().flat_map(|own| &own.1).filter(counts).count();
            if left.len() == 1 && best.as_ref().is_none_or(|&(least, _, _, _)| len < least) {
                best = Some((len, at, left, refuted));
                if len <= SHORT || is_wide {
                    break;
                }
            }
        }
        Ok(best.map(|(len, at, facts, refuted)| {
            self.cursor = at;
            let grade = if len <= SHORT && !is_wide { Grade::Medium } else { Grade::Hard };
            Deduction { grade, facts, reason: Reason::Refuted(refuted) }
        }))
    }

    /// The steps from a fact to a contradiction, without those that it does not need.
    fn refute(
        &self,
        fact: Fact,
        is_wide: bool,
        effort: &mut Effort,
    ) -> Searching<Option<Vec<Step>>> {
        let (mut position, mut steps) = (self.position.boxed(), Vec::new());
        position.enter(fact);
        let last = loop {
            effort.spend(if is_wide { self.cells / 16 } else { 1 })?;
            match position.easy_step().or_else(|| is_wide.then(|| position.wide_step())?) {
                None => return Ok(None),
                Some(step) if step.facts.is_empty() => break step,
                Some(step) => {
                    step.facts.iter().for_each(|&fact| position.enter(fact));
                    steps.push(step);
                }
            }
        };
        let mut needed = vec![last];
        for mut step in steps.into_iter().rev() {
            step.facts
                .retain(|&fact| needed.iter().any(|later| position.rests_on(later.why, fact)));
            needed.extend((!step.facts.is_empty()).then_some(step));
        }
        needed.reverse();
        Ok(Some(needed))
    }
}
