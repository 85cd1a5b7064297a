//! One attempt at a puzzle.
//!
//! A walk lays the first few stones. The climb then moves stones while the answers get no more,
//! and adds one whenever they are few. So no board on the way has many answers, and each count
//! stops at the first answer too many. It also keeps to boards whose search is short: those are
//! quick to count, and rigid enough to take more stones.
//!
//! Everything here is in whole numbers, so that a seed means the same on every platform.

use super::changes::Dice;
use super::{Method, Target};
use crate::base::Result;
use crate::engine::{Effort, StonesSolver, Stop};
use crate::family::{Layout, Rung, Stones};
use crate::run::Context;

/// The changes in a short attempt. Every second group of attempts is twice as long, every fourth
/// four times, and so on.
const CHANGES: u64 = 4096;
const ATTEMPTS_PER_GROUP: u64 = 4;
const WALKED_STONES: usize = 14;
/// Early in an attempt a search may always be this long, so that puzzles do not come out easy.
const FREE_STEPS: u64 = 2000;
/// What setting a board up costs, in steps.
const SETUP_STEPS: u64 = 50;
/// For a board that is not compared with another.
const MAX_STEPS: u64 = 10_000_000;
const MAX_ANSWERS: u32 = 10_000;
/// One change in so many may make things a little worse.
const LENIENCE: usize = 64;

pub struct Climber<'a> {
    request: &'a Target,
    context: &'a Context,
    dice: Dice<'a>,
    solver: StonesSolver<1>,
    changes: u64,
    pub steps: u64,
}

/// A board that can be cleared.
struct Foothold {
    layout: Layout,
    /// A mirrored pair counts as one.
    answers: u32,
    steps: u64,
    /// The moves that the wanted grade does not force, when there last was one answer.
    unforced: usize,
}

impl<'a> Climber<'a> {
    pub fn new(request: &'a Target, attempt: u64, context: &'a Context) -> Self {
        let changes = CHANGES << (attempt / ATTEMPTS_PER_GROUP + 1).trailing_zeros();
        let (dice, solver) = (Dice::new(request, attempt), StonesSolver::default());
        Self { request, context, dice, solver, changes, steps: 0 }
    }

    pub fn attempt(&mut self) -> Result<Option<Layout>> {
        let mut best: Option<Foothold> = None;
        let climbs = self.request.recipe.method == Method::Climb;
        for change in 0..self.changes {
            let next = match &best {
                Some(best) if climbs => self.change(best, change)?,
                _ => self.begin()?,
            };
            match next {
                Some(next) if self.is_wanted(&next) => return Ok(Some(next.layout)),
                next => best = next.or(best),
            }
        }
        Ok(None)
    }

    fn begin(&mut self) -> Result<Option<Foothold>> {
        let Target { recipe, symmetry, .. } = self.request;
        let walked = recipe.stones.min(WALKED_STONES);
        let (layout, most) = match (recipe.method, symmetry) {
            (Method::Random, _) => (self.dice.scattered(recipe.stones), 1),
            (_, None) => (self.dice.walked(walked), MAX_ANSWERS),
            (_, Some(_)) => (self.dice.walked(walked.div_ceil(2)), MAX_ANSWERS),
        };
        let fits = layout.stones.len() <= recipe.stones;
        let unforced = recipe.grade.map_or(0, |_| recipe.stones);
        if fits { self.count(layout, most, MAX_STEPS, unforced) } else { Ok(None) }
    }

    fn change(&mut self, from: &Foothold, change: u64) -> Result<Option<Foothold>> {
        let (dice, stones) = (&mut self.dice, from.layout.stones.len());
        let may_grow =
            from.answers <= 2 && from.unforced == 0 && stones < self.request.recipe.stones;
        let changed = match dice.below(20) {
            0..5 if may_grow => dice.with_one_more(&from.layout),
            5 => dice.with_one_fewer(&from.layout),
            6..10 => dice.with_lines_exchanged(&from.layout),
            _ => dice.with_one_moved(&from.layout),
        };
        let Some(layout) = changed else { return Ok(None) };
        // A stone more is worth twice the answers, and two thirds more search.
        let (most, mut patience) = match layout.stones.len().cmp(&stones) {
            std::cmp::Ordering::Greater => (2 * from.answers, from.steps * 5 / 3),
            std::cmp::Ordering::Equal => (from.answers, from.steps),
            std::cmp::Ordering::Less => (from.answers / 2, from.steps * 3 / 5),
        };
        while dice.one_in(2) {
            patience += patience / 12;
        }
        let patience = patience.clamp(if change < CHANGES { FREE_STEPS } else { 0 }, MAX_STEPS);
        let most = MAX_ANSWERS.min(most + u32::from(dice.one_in(LENIENCE)));
        let most_unforced = from.unforced + usize::from(dice.one_in(LENIENCE));
        let next = self.count(layout, most, patience, from.unforced)?;
        Ok(next.filter(|next| next.unforced <= most_unforced))
    }

    /// `None` unless it has from 1 to `most` answers, and that is proved within `patience`.
    fn count(
        &mut self,
        layout: Layout,
        most: u32,
        patience: u64,
        unforced: usize,
    ) -> Result<Option<Foothold>> {
        let Target { recipe, symmetry, allows_reversal, .. } = self.request;
        let allowed = patience.saturating_sub(SETUP_STEPS);
        let (stones, mut effort) =
            (Stones::new(&layout, *allows_reversal), Effort::new(allowed, self.context));
        let copies = if symmetry.is_some() { 2 } else { 1 };
        let answers = match self.solver.answers(&stones, copies * most + 1, &mut effort) {
            Ok(answers) => answers.div_ceil(copies),
            Err(Stop::OutOfEffort) => 0,
            Err(Stop::Failed(error)) => return Err(error),
        };
        let steps = SETUP_STEPS + allowed - effort.left();
        self.steps += steps;
        Ok((1..=most).contains(&answers).then(|| {
            let unforced = match recipe.grade {
                Some(grade) if answers == 1 => {
                    let forced = self.request.puzzle(layout.clone()).forced_moves();
                    forced[Rung::Search as usize] - forced[grade as usize]
                }
                _ => unforced,
            };
            Foothold { layout, answers, steps, unforced }
        }))
    }

    fn is_wanted(&self, &Foothold { ref layout, answers, .. }: &Foothold) -> bool {
        let Target { recipe, symmetry, .. } = self.request;
        if answers > 1 || layout.stones.len() != recipe.stones {
            return false;
        }
        let puzzle = self.request.puzzle(layout.clone());
        // Both answers of a pair begin at a stone on the axis, so giving it would not choose one.
        let first = puzzle.given_start().map(|(row, col)| row * layout.cols + col);
        symmetry.as_ref().zip(first).is_none_or(|(symmetry, first)| !symmetry.fixes(first))
            && recipe.grade.is_none_or(|grade| puzzle.grade() == grade)
    }
}
