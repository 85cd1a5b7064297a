//! What one step of the sweep does to a block: the linear terms, and a bound on their growth.
//!
//! The frontier has a bit for each column, set where the column's next cell has one edge so far.
//! The current cell alone can have two already; such a block is *deferred*. When a cell is left
//! with one edge, its edge downwards is taken, so a step decides only the edge to the right.

use super::sweep::{CellRule, Ends, Grade, Need};
use super::words::{Class, Move};

/// A block of one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BlockKey {
    /// The columns of the pass that hold a plug, its first column lowest.
    pub window: u32,
    pub deferred: bool,
    pub class: Class,
}

/// One block's share in a block after the step.
pub struct Share {
    pub to: BlockKey,
    /// `None` leaves every word as it is.
    pub change: Option<Move>,
    /// Whether it raises the degree by one.
    pub weighted: bool,
    /// What it adds to a score.
    pub score: u32,
}

/// What a step needs to know of the plugs outside the window.
#[derive(Clone, Copy)]
pub struct Surroundings {
    pub left_plugs: u8,
    pub right_plugs: u8,
    pub closes_loops: bool,
}

impl Surroundings {
    pub fn plugs(self, key: BlockKey) -> u8 {
        self.left_plugs + key.window.count_ones() as u8 + self.right_plugs
    }

    fn plugs_before(self, key: BlockKey, bit: u32) -> u8 {
        self.left_plugs + (key.window & ((1 << bit) - 1)).count_ones() as u8
    }

    fn end_terms(self, bit: u32, ends: Ends, from: BlockKey, emit: &mut impl FnMut(Share)) {
        let mut emit = |to, change| emit(Share { to, change, weighted: false, score: 0 });
        if ends.need.allows(false) {
            emit(from, None);
        }
        if from.deferred || from.class == Class::Done || from.class.ends() >= ends.limit {
            return;
        }
        let at = self.plugs_before(from, bit);
        let had_plug = from.window >> bit & 1 == 1;
        let class = from.class.with_end(ends.reach);
        let to = BlockKey { window: from.window ^ 1 << bit, deferred: had_plug, class };
        if !had_plug {
            emit(to, Some(Move::Start(at)));
        } else if self.plugs(from) == 1 {
            emit(BlockKey { class: Class::Done, ..to }, None);
        } else {
            emit(to, Some(Move::Finish(at)));
        }
    }

    fn cell_terms(self, bit: u32, rule: CellRule, from: BlockKey, emit: &mut impl FnMut(Share)) {
        let edges_here = (from.window >> bit & 1) + 2 * u32::from(from.deferred);
        let edges_next = from.window >> (bit + 1) & 1;
        for taken in [false, true] {
            let (here, next) = (edges_here + u32::from(taken), edges_next + u32::from(taken));
            let allowed = here <= 2
                && rule.site.right.allows(taken)
                && rule.site.down.allows(here == 1)
                && rule.site.cell.allows(here > 0)
                && !(taken && from.class == Class::Done);
            if !allowed {
                continue;
            }
            let window = from.window & !(3 << bit) | (here & 1) << bit | (next & 1) << (bit + 1);
            let mut to = BlockKey { window, deferred: next == 2, class: from.class };
            let at = self.plugs_before(from, bit);
            let change = match (taken, edges_here, edges_next) {
                (true, 0, 0) => Some(Move::Insert(at)),
                (true, 1, 1) if self.plugs(from) > 2 => Some(Move::Join(at)),
                (true, 1, 1) => {
                    // The last two plugs: `||` makes a path, and `()` a loop.
                    if from.class == Class::NO_ENDS && !self.closes_loops {
                        continue;
                    }
                    to.class = Class::Done;
                    None
                }
                _ => None,
            };
            let weighted = match rule.grade {
                Grade::Nothing => false,
                Grade::Used => here > 0,
                Grade::Enclosed => self.plugs_before(to, bit + 1) % 2 == 1,
            };
            let held = rule.scores.iter().zip([here > 0, taken, here == 1]).filter(|own| own.1);
            let score = held.fold(rule.bonus(), |sum, (&score, _)| sum.wrapping_add_signed(score));
            emit(Share { to, change, weighted, score });
        }
    }
}

#[derive(Clone, Copy)]
pub enum CellStep {
    /// Takes or leaves one phantom edge at the cell of this window bit.
    End(u32, Ends),
    /// Takes or leaves the cell's edge to the right, and moves on.
    Cell(u32, CellRule),
}

impl CellStep {
    /// The steps of cells in a row, the first of them at bit 0.
    pub fn all(rules: &[CellRule]) -> impl Iterator<Item = CellStep> {
        rules.iter().zip(0..).flat_map(|(&rule, bit)| {
            let ends = std::iter::repeat_n(CellStep::End(bit, rule.ends), rule.ends.count.into());
            ends.chain([CellStep::Cell(bit, rule)])
        })
    }

    /// The window bits that the step reads or changes.
    pub fn touched(self) -> u32 {
        match self {
            CellStep::End(bit, _) => 1 << bit,
            CellStep::Cell(bit, _) => 3 << bit,
        }
    }

    pub fn terms(self, from: BlockKey, around: Surroundings, emit: &mut impl FnMut(Share)) {
        match self {
            CellStep::End(bit, ends) => around.end_terms(bit, ends, from, emit),
            CellStep::Cell(bit, rule) => around.cell_terms(bit, rule, from, emit),
        }
    }
}

/// A factor by which no count grows over the steps of `rules`, at any moment.
///
/// The steps are linear with no negative term, so it is enough to follow upper bounds: one for
/// each number of edges at the current cell. A join has few ways to reach a given word: it is
/// undone by cutting one strand, an arc in at most one way and a strand to an end in two.
pub fn gain(rules: &[CellRule], width: usize, most_ends: u8) -> u64 {
    let ends = u64::from(most_ends);
    let joins = ((width as u64).saturating_sub(2 + ends) / 2 + 2 * ends).max(2);
    let (mut none, mut one, mut two, mut most) = (1_u64, 1_u64, 1_u64, 1);
    for step in CellStep::all(rules) {
        (none, one, two) = match step {
            CellStep::End(_, Ends { need: Need::Must, .. }) => (0, none, 2 * one),
            CellStep::End(..) => (none, one + none, two + 2 * one),
            CellStep::Cell(_, rule) => {
                let joined = if rule.site.right == Need::Never { 0 } else { none.max(joins * one) };
                ((none + two).max(one), none + one + two, joined)
            }
        };
        most = most.max(none).max(one).max(two);
    }
    most
}
