//! Goishi Hiroi: whether a position has no, one or a few answers, by a pruned search that remembers.

use hashbrown::HashMap;

use super::{Effort, Enumerator, Searching};
use crate::base::Bits;
use crate::family::{Flaw, Position, Rung, Stones};
use crate::problem::Form;

/// Past this many bytes of remembered positions, they are forgotten.
const MAX_MEMO_BYTES: usize = 100 << 20;
/// With fewer stones left, searching again is quicker than looking up.
const FEWEST_TO_REMEMBER: usize = 8;

/// It serves one board between calls of `forget`.
#[derive(Default)]
pub struct StonesSolver<const N: usize> {
    /// The exact number of answers, for positions that were searched to their end.
    memo: HashMap<(Bits<N>, u32), u32>,
}

impl<const N: usize> StonesSolver<N> {
    pub fn forget(&mut self) {
        self.memo.clear();
    }

    /// The answers of a new board, or `cap` if there are more.
    pub fn answers(&mut self, stones: &Stones<N>, cap: u32, effort: &mut Effort) -> Searching<u32> {
        self.forget();
        let start = stones.start();
        if stones.cells.is_empty() { Ok(0) } else { self.ways_on(stones, &start, cap, effort) }
    }

    /// The ways to finish from a position that `dead` keeps, or `cap` if there are more.
    pub fn ways_on(
        &mut self,
        stones: &Stones<N>,
        position: &Position<N>,
        cap: u32,
        effort: &mut Effort,
    ) -> Searching<u32> {
        if position.left.is_empty() {
            return Ok(1);
        }
        effort.spend(N)?;
        let picks = stones.picks(position);
        let is_worth_remembering = picks.has_several() && position.left.len() >= FEWEST_TO_REMEMBER;
        if is_worth_remembering && let Some(&known) = self.memo.get(&position.key()) {
            return Ok(known.min(cap));
        }
        let mut ways = 0;
        for stone in picks.members() {
            if let Some(next) = stones.alive_after(position, stone) {
                ways += self.ways_on(stones, &next, cap - ways, effort)?;
                if ways == cap {
                    return Ok(cap);
                }
            }
        }
        if is_worth_remembering {
            if self.memo.len() * size_of::<(Bits<N>, u64)>() > MAX_MEMO_BYTES {
                self.forget();
            }
            self.memo.insert(position.key(), ways);
        }
        Ok(ways)
    }
}

impl<const N: usize> Stones<N> {
    /// What any rung sees wrong with the position after a pick.
    pub fn flaw(
        &self,
        position: &Position<N>,
        solver: &mut StonesSolver<N>,
        effort: &mut Effort,
    ) -> Searching<Option<Flaw<N>>> {
        Ok(match self.plain_flaw(position, Rung::Probe) {
            None => (solver.ways_on(self, position, 1, effort)? == 0).then_some(Flaw::NoWay),
            flaw => flaw,
        })
    }
}

/// The answers in dictionary order. A pick is made only if it can finish.
pub struct Answers<const N: usize> {
    stones: Stones<N>,
    solver: StonesSolver<N>,
    /// The positions so far, each with the picks that are still to be tried.
    path: Vec<(Position<N>, Bits<N>)>,
}

impl<const N: usize> Answers<N> {
    pub fn new(stones: Stones<N>) -> Self {
        let start = stones.start();
        Self { path: vec![(start, stones.picks(&start))], stones, solver: StonesSolver::default() }
    }
}

impl<const N: usize> Enumerator for Answers<N> {
    fn next(&mut self, effort: &mut Effort) -> Searching<Option<Form>> {
        while let Some((position, picks)) = self.path.last_mut() {
            let Some(stone) = picks.members().next() else {
                self.path.pop();
                continue;
            };
            *picks = picks.without(stone);
            let Some(next) = self.stones.alive_after(position, stone) else { continue };
            if next.left.is_empty() {
                let picked = self.path.iter().filter_map(|(position, _)| position.at());
                let cells = picked.chain([stone]).map(|stone| self.stones.cells[stone]);
                return Ok(Some(Form::Cells(cells.collect())));
            }
            if self.solver.ways_on(&self.stones, &next, 1, effort)? > 0 {
                self.path.push((next, self.stones.picks(&next)));
            }
        }
        Ok(None)
    }
}
