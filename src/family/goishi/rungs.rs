//! Five ever stronger ways to reject a pick, and their reasons in words.
//!
//! Invariant: no rung rejects a pick that can finish, and each rejects what those before it do.
//! Checked by: `tests/suite/goishi.rs`, against a brute force.

use super::stones::{HEADINGS, Position, Stones};
use crate::base::{Bits, counted, named};
use crate::model::Grid;

/// How far ahead a player looks. Each rung judges a pick by the position after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rung {
    /// Keeps every legal pick.
    Line,
    /// Rejects a pick that leaves no move, or leaves the stones unconnected.
    Reach,
    /// Also rejects one that leaves more stones that must come next or last than can.
    Dead,
    /// Also rejects one after which the moves that `Dead` forces run out too soon.
    Probe,
    /// Keeps just the picks that can finish.
    Search,
}

named!(Rung, "a rung", {
    Line => "line", Reach => "reach", Dead => "dead", Probe => "probe", Search => "search",
});

impl Rung {
    /// From the weakest to the strongest.
    pub const ALL: [Self; 5] = [Self::Line, Self::Reach, Self::Dead, Self::Probe, Self::Search];
}

/// What is wrong with a position.
pub enum Flaw<const N: usize> {
    Stuck,
    /// The smaller of two groups of stones that share no line.
    Split(Bits<N>),
    Ends,
    /// The picks that were forced, and the position that they led to.
    Forced(Vec<usize>, Position<N>),
    NoWay,
}

impl<const N: usize> Flaw<N> {
    /// The first rung that sees it.
    pub fn rung(&self) -> Rung {
        match self {
            Flaw::Stuck | Flaw::Split(_) => Rung::Reach,
            Flaw::Ends => Rung::Dead,
            Flaw::Forced(..) => Rung::Probe,
            Flaw::NoWay => Rung::Search,
        }
    }
}

impl<const N: usize> Stones<N> {
    /// What `rung` sees wrong with the position after a pick, as far as `Probe` can tell.
    pub fn plain_flaw(&self, position: &Position<N>, rung: Rung) -> Option<Flaw<N>> {
        let (left, picks) = (position.left, self.picks(position));
        if left.is_empty() || rung == Rung::Line {
            return None;
        } else if picks.is_empty() {
            return Some(Flaw::Stuck);
        }
        if let Some(group) = self.stray_group(left) {
            return Some(Flaw::Split(group));
        } else if rung >= Rung::Dead && self.has_too_many_ends(position, picks) {
            return Some(Flaw::Ends);
        }
        let (mut forced, mut position) = (Vec::new(), *position);
        while rung >= Rung::Probe && !position.left.is_empty() {
            let after = self.picks(&position).members().map(|stone| self.after(&position, stone));
            let mut kept = after.filter(|next| self.plain_flaw(next, Rung::Dead).is_none());
            let next = match (kept.next(), kept.next()) {
                (None, _) => return Some(Flaw::Forced(forced, position)),
                (Some(only), None) => only,
                _ => break,
            };
            drop(kept);
            forced.extend(next.at());
            position = next;
        }
        None
    }

    /// If some stones are not connected through mates, the smaller of two groups that share no line.
    fn stray_group(&self, left: Bits<N>) -> Option<Bits<N>> {
        let group = self.reached(left.least(), left, Bits::EMPTY);
        (group != left).then(|| if 2 * group.len() <= left.len() { group } else { left - group })
    }

    /// For each rung, the moves of the only answer at which it keeps just one.
    pub fn forced_moves(&self, answer: &[usize]) -> [usize; 5] {
        let (mut forced, mut position) = ([0; 5], self.after(&self.start(), answer[0]));
        for &stone in &answer[1..] {
            let rivals = self.picks(&position).without(stone).members();
            let rejecter = |rival| {
                self.plain_flaw(&self.after(&position, rival), Rung::Probe)
                    .map_or(Rung::Search, |flaw| flaw.rung())
            };
            let needed = rivals.map(rejecter).max().unwrap_or(Rung::Line);
            forced[needed as usize..].iter_mut().for_each(|moves| *moves += 1);
            position = self.after(&position, stone);
        }
        forced
    }

    /// The first few stones, as in `0,0 and 1,2`.
    fn names(&self, grid: &Grid, stones: Bits<N>) -> String {
        grid.names(stones.members().map(|stone| self.cells[stone]).collect::<Vec<_>>().into_iter())
    }

    pub fn explain(&self, grid: &Grid, position: &Position<N>, flaw: &Flaw<N>) -> String {
        let left = position.left.len();
        match flaw {
            Flaw::Stuck => {
                format!("no move is legal from there, with {} left", counted(left, "stone"))
            }
            Flaw::Split(group) => {
                format!(
                    "{} would share no row or column with the other stones",
                    self.names(grid, *group)
                )
            }
            Flaw::Ends => format!(
                "{} could each only come next or last, having {}, {}",
                self.names(grid, position.ends),
                if self.allows_reversal {
                    "one other stone in line"
                } else {
                    "stones in one direction only"
                },
                if position.ends.len() == 2 {
                    "and neither can come next"
                } else {
                    "and that is too many"
                }
            ),
            Flaw::Forced(forced, end) => {
                let name = |stone: usize| grid.name(self.cells[stone]);
                let mut words = match &forced[..] {
                    [] => "every move from there fails".into(),
                    _ => {
                        let picks: Vec<_> =
                            forced.iter().map(|&stone| name(stone).to_string()).collect();
                        format!("it forces {}, and then every move fails", picks.join(" "))
                    }
                };
                for (at, stone) in self.picks(end).members().enumerate() {
                    let next = self.after(end, stone);
                    let flaw =
                        self.plain_flaw(&next, Rung::Dead).expect("the probe found none kept");
                    let why = self.explain(grid, &next, &flaw);
                    words += &format!(
                        "{} after {}, {why}",
                        if at == 0 { ":" } else { ";" },
                        name(stone)
                    );
                }
                words
            }
            Flaw::NoWay => format!("a full search finds no way to take the other {left} stones"),
        }
    }

    /// Plays some picks, given by their cells. An illegal one fails with the reason.
    pub fn play(&self, grid: &Grid, cells: &[usize]) -> Result<Vec<Position<N>>, String> {
        let mut positions = vec![self.start()];
        for (turn, &cell) in cells.iter().enumerate() {
            let refuse = |why: String| {
                format!("pick {}, at {}, is not legal: {why}", turn + 1, grid.name(cell))
            };
            let stone = self.number_of(cell).ok_or_else(|| refuse("there is no stone".into()))?;
            if !self.picks(&positions[turn]).contains(stone) {
                let before = turn.checked_sub(1).and_then(|turn| positions[turn].at());
                return Err(refuse(self.why_illegal(grid, before, &positions[turn], stone)));
            }
            positions.push(self.after(&positions[turn], stone));
        }
        Ok(positions)
    }

    fn why_illegal(
        &self,
        grid: &Grid,
        before: Option<usize>,
        position: &Position<N>,
        stone: usize,
    ) -> String {
        let Some(at) = position.at() else {
            return match self.picks(position).members().collect::<Vec<_>>()[..] {
                [first] => format!("the game must begin at {}", grid.name(self.cells[first])),
                _ => "the question does not let a game begin there".into(),
            };
        };
        let here = grid.name(self.cells[at]);
        if !position.left.contains(stone) {
            return "that stone is taken already".into();
        }
        let Some(way) = self.heading(at, stone) else {
            return format!("it is in neither the row nor the column of {here}");
        };
        let first = self.nearest(at, position.left)[way];
        if !self.allows_reversal
            && before.is_some_and(|before| self.heading(at, before) == Some(way))
        {
            format!(
                "the last move headed {}, so this one may not head {}",
                HEADINGS[3 - way],
                HEADINGS[way]
            )
        } else if !first.contains(stone) {
            format!(
                "heading {} from {here}, the stone at {} comes first",
                HEADINGS[way],
                self.names(grid, first)
            )
        } else {
            "that stone must be the last".into()
        }
    }

    /// A simple reason for which the whole board has no answer.
    pub fn obstacle(&self, grid: &Grid) -> Option<String> {
        let Position { left, ends, .. } = self.start();
        if let Some(smaller) = self.stray_group(left) {
            return Some(format!(
                "no row or column joins {} to the other stones",
                self.names(grid, smaller)
            ));
        }
        (ends.len() > 2).then(|| {
            format!(
                "no answer can pass through {}: each could only be first or last, and that is too \
                 many",
                self.names(grid, ends)
            )
        })
    }
}
