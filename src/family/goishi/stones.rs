//! The rules: which stones may be picked next, and when those that are left cannot all be.
//!
//! Stones are numbered in reading order, so the first one met going up or left is the greatest of
//! those that way, and going right or down the least.

use super::layout::Layout;
use crate::base::{Bits, Result, over_limit};
use crate::problem::{Problem, Shape};

/// The most stones on a board.
pub const MAX_STONES: usize = 512;

/// A heading is a place in this list. Its opposite is at the mirrored place.
pub(super) const HEADINGS: [&str; 4] = ["up", "left", "right", "down"];
const NO_HEADING: u8 = 4;
const NOWHERE: u16 = u16::MAX;

/// Runs an expression on a problem's stones, in the narrowest sets that hold them. It returns from
/// the enclosing function if there are too many.
macro_rules! with_stones {
    ($problem:expr, |$stones:ident| $body:expr) => {
        if $crate::family::goishi::count_stones(&$problem.grid)? <= 64 {
            let $stones = $crate::family::goishi::Stones::<1>::of($problem);
            $body
        } else {
            let $stones = $crate::family::goishi::Stones::of_any($problem)?;
            $body
        }
    };
}
pub(crate) use with_stones;

pub fn count_stones(grid: &crate::model::Grid) -> Result<usize> {
    match grid.open_cells().count() {
        stones @ ..=MAX_STONES => Ok(stones),
        stones => Err(over_limit!(
            "the board has {stones} stones, past the limit of {MAX_STONES}",
            "ask about one with fewer"
        )),
    }
}

pub struct Stones<const N: usize> {
    /// By stone.
    pub cells: Vec<usize>,
    /// By stone and heading: all the stones that way.
    pub rays: Vec<[Bits<N>; 4]>,
    pub allows_reversal: bool,
    /// Those that may be picked first, and the one that must be last, if any.
    firsts: Bits<N>,
    last: Bits<N>,
    /// Whether they are all connected through mates.
    is_whole: bool,
}

/// All that the rest of a game depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position<const N: usize> {
    pub left: Bits<N>,
    /// Those of `left` that no answer can pass through, and so come next or last.
    pub ends: Bits<N>,
    at: u16,
    /// The heading that would reverse, if there is a stone that way.
    barred: u8,
}

impl<const N: usize> Position<N> {
    /// The stone that was picked last.
    pub fn at(&self) -> Option<usize> {
        (self.at != NOWHERE).then_some(self.at.into())
    }

    /// It less what follows from the rest.
    #[inline(always)]
    pub fn key(&self) -> (Bits<N>, u32) {
        (self.left, u32::from(self.at) << 8 | u32::from(self.barred))
    }
}

impl Stones<{ MAX_STONES / 64 }> {
    /// In the widest sets, for where speed does not matter.
    pub fn of_any(problem: &Problem) -> Result<Self> {
        count_stones(&problem.grid).map(|_| Self::of(problem))
    }
}

impl<const N: usize> Stones<N> {
    pub fn of(problem: &Problem) -> Self {
        Self::under(problem, &Layout::of(&problem.grid))
    }

    /// Other stones under a problem's rules.
    pub fn under(problem: &Problem, layout: &Layout) -> Self {
        let stones = Self::new(layout, problem.shape == Shape::Stones { allows_reversal: true });
        let stone = |cell: Option<usize>| Some(Bits::of(stones.number_of(cell?)));
        let mut firsts = stone(problem.start).unwrap_or(stones.firsts);
        if !problem.cells.contains(&stones.cells.len()) {
            firsts = Bits::EMPTY;
        }
        Self { firsts, last: stone(problem.end).unwrap_or(Bits::EMPTY), ..stones }
    }

    pub fn new(layout: &Layout, allows_reversal: bool) -> Self {
        assert!(layout.stones.len() <= 64 * N);
        let lines = |cell: usize| [cell / layout.cols, layout.rows + cell % layout.cols];
        let mut on_line = vec![Bits::<N>::EMPTY; layout.rows + layout.cols];
        for (stone, &cell) in layout.stones.iter().enumerate() {
            lines(cell).into_iter().for_each(|line| on_line[line] = on_line[line].with(stone));
        }
        let mut before = Bits::EMPTY;
        let rays = layout.stones.iter().enumerate().map(|(stone, &cell)| {
            let [row, col] = lines(cell).map(|line| on_line[line].without(stone));
            before = before.with(stone);
            [col & before, row & before, row - before, col - before]
        });
        let (rays, cells) = (rays.collect(), layout.stones.clone());
        let stones = Self {
            cells,
            rays,
            allows_reversal,
            firsts: before,
            last: Bits::EMPTY,
            is_whole: true,
        };
        Self { is_whole: stones.reached(before.least(), before, Bits::EMPTY) == before, ..stones }
    }

    pub fn number_of(&self, cell: usize) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    pub fn numbers_of(&self, cells: &[usize]) -> Vec<usize> {
        cells.iter().filter_map(|&cell| self.number_of(cell)).collect()
    }

    pub fn start(&self) -> Position<N> {
        let left = Bits::of(0..self.cells.len());
        Position { left, ends: self.ends_among(left, left), at: NOWHERE, barred: NO_HEADING }
    }

    /// The first of `among` that lies each way from a stone.
    #[inline(always)]
    pub fn nearest(&self, stone: usize, among: Bits<N>) -> [Bits<N>; 4] {
        let [up, left, right, down] = self.rays[stone];
        [
            (up & among).greatest(),
            (left & among).greatest(),
            (right & among).least(),
            (down & among).least(),
        ]
    }

    #[inline(always)]
    pub fn mates(&self, stone: usize) -> Bits<N> {
        let [up, left, right, down] = self.rays[stone];
        up | left | right | down
    }

    /// The same in words.
    #[cfg(all(target_family = "wasm", feature = "cli"))]
    pub fn heading_name(&self, from: usize, to: usize) -> Option<&'static str> {
        self.heading(from, to).map(|heading| HEADINGS[heading])
    }

    pub fn heading(&self, from: usize, to: usize) -> Option<usize> {
        self.rays[from].iter().position(|ray| ray.contains(to))
    }

    /// The legal picks.
    #[inline(always)]
    pub fn picks(&self, position: &Position<N>) -> Bits<N> {
        let picks = position.at().map_or(self.firsts, |at| {
            let [up, left, right, down] = self.nearest(at, position.left);
            (up | left | right | down)
                - self.rays[at].get(usize::from(position.barred)).copied().unwrap_or(Bits::EMPTY)
        });
        if position.left == self.last { picks } else { picks - self.last }
    }

    /// The position after a legal pick.
    #[inline(always)]
    pub fn after(&self, position: &Position<N>, stone: usize) -> Position<N> {
        let left = position.left.without(stone);
        let [up, leftwards, right, down] = self.rays[stone].map(|ray| ray & left);
        // Only a stone that has just lost a direction, or all but one of its mates, can be a new end.
        let suspects = |before: Bits<N>, beyond: Bits<N>| match self.allows_reversal {
            true if (before | beyond).len() <= 2 => before | beyond,
            false if beyond.is_empty() => before.greatest(),
            false if before.is_empty() => beyond.least(),
            _ => Bits::EMPTY,
        };
        let suspects = suspects(up, down) | suspects(leftwards, right);
        let back =
            position.at().filter(|_| !self.allows_reversal).and_then(|at| self.heading(stone, at));
        let barred = back.filter(|&back| !(self.rays[stone][back] & left).is_empty());
        Position {
            left,
            ends: position.ends & left | self.ends_among(suspects, left),
            at: stone as u16,
            barred: barred.map_or(NO_HEADING, |back| back as u8),
        }
    }

    #[inline(always)]
    fn ends_among(&self, suspects: Bits<N>, left: Bits<N>) -> Bits<N> {
        Bits::of(suspects.members().filter(|&stone| match self.allows_reversal {
            true => !(self.mates(stone) & left).has_several(),
            false => self.rays[stone].iter().filter(|&&ray| !(ray & left).is_empty()).count() < 2,
        }))
    }

    /// What `from` reaches through mates within `among`. It stops on meeting one of `goal`.
    #[inline(always)]
    pub fn reached(&self, from: Bits<N>, among: Bits<N>, goal: Bits<N>) -> Bits<N> {
        let (mut reached, mut fresh) = (from, from);
        while !fresh.is_empty() && (reached & goal).is_empty() {
            let mates = fresh.members().fold(Bits::EMPTY, |mates, stone| mates | self.mates(stone));
            fresh = (mates & among) - reached;
            reached = reached | fresh;
        }
        reached
    }

    /// Whether there are more ends than can come next and last.
    #[inline(always)]
    pub fn has_too_many_ends(&self, position: &Position<N>, picks: Bits<N>) -> bool {
        let ends = position.ends;
        ends.has_several() && ((ends - ends.least()).has_several() || (ends & picks).is_empty())
    }

    /// The position after a legal pick, unless it is plainly hopeless: what the rung `dead` rejects,
    /// but sooner. `position` is the start, or one that `dead` keeps.
    #[inline(always)]
    pub fn alive_after(&self, position: &Position<N>, stone: usize) -> Option<Position<N>> {
        if position.ends.has_several() && !position.ends.contains(stone) {
            return None;
        }
        let next = self.after(position, stone);
        let picks = self.picks(&next);
        if next.left.is_empty()
            || !self.is_whole
            || picks.is_empty()
            || self.has_too_many_ends(&next, picks)
        {
            return next.left.is_empty().then_some(next);
        }
        // All that the stone held together is its row and its column.
        let [up, left, right, down] = self.rays[stone].map(|ray| ray & next.left);
        let (row, col) = (left | right, up | down);
        let holds = row.is_empty()
            || col.is_empty()
            || !(self.reached(row, next.left, col) & col).is_empty();
        holds.then_some(next)
    }
}
