//! Every position of a board, a layer for each number of picks, with equal positions merged.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use dashu_int::UBig;
use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Counts, from_limbs};
use crate::base::{Error, Result, over_limit};
use crate::family::{Position, Stones, with_stones};
use crate::model::Symmetry;
use crate::problem::Problem;
use crate::run::{Context, Cost};

/// The positions of each layer that a forecast follows up.
const SAMPLE: usize = 2048;
/// A forecast can be this many times too high, so below that it is worth a try.
pub const FORECAST_DOUBT: f64 = 4.0;
/// A sample misses the merges with what it leaves out. This power makes up for that, as fitted on
/// full boards of 20 to 32 stones.
const MERGING: f64 = 0.76;
/// A forecast stops at a layer this wide.
const HOPELESS: f64 = 1e12;
/// Measured: the time for each position.
const SECONDS_PER_POSITION: f64 = 400e-9;
const POSITIONS_PER_REPORT: usize = 1 << 14;

pub struct Layers<'a, const N: usize> {
    stones: &'a Stones<N>,
    pub positions: Vec<Position<N>>,
}

impl<'a, const N: usize> Layers<'a, N> {
    pub fn new(stones: &'a Stones<N>) -> Self {
        Self { stones, positions: vec![stones.start()] }
    }

    /// Moves to the next layer, by the picks that `kept` gives a position for. `link` gets each
    /// position's number, its pick and the number of the next; `check` gets the positions that
    /// are done and the bytes that are held, from time to time.
    pub fn advance(
        &mut self,
        mut kept: impl FnMut(&Position<N>, usize) -> Option<Position<N>>,
        mut link: impl FnMut(usize, usize, usize),
        mut check: impl FnMut(usize, usize) -> Result<()>,
    ) -> Result<()> {
        let expected = self.positions.len();
        let mut next = Vec::<Position<N>>::with_capacity(expected);
        let mut numbers = HashTable::<u32>::with_capacity(expected + expected / 2);
        let hasher = DefaultHashBuilder::default();
        for (from, position) in self.positions.iter().enumerate() {
            if from.is_multiple_of(POSITIONS_PER_REPORT) {
                // Both may be about to double.
                let held = (self.positions.len() + 2 * next.len()) * size_of::<Position<N>>();
                check(from, held + 3 * numbers.allocation_size())?;
                if next.len() > i32::MAX as usize {
                    return Err(too_dense("2^31"));
                }
            }
            for stone in self.stones.picks(position).members() {
                let Some(reached) = kept(position, stone) else { continue };
                let is_same = |&number: &u32| next[number as usize].key() == reached.key();
                let hash = |&number: &u32| hasher.hash_one(next[number as usize].key());
                let entry = numbers.entry(hasher.hash_one(reached.key()), is_same, hash);
                let to = *entry.or_insert(next.len() as u32).get() as usize;
                if to == next.len() {
                    next.push(reached);
                }
                link(from, stone, to);
            }
        }
        self.positions = next;
        Ok(())
    }

    /// For each number of picks from 1, the games that long whose every pick is `kept`. Each counts as
    /// often as `copies` says of its first stone.
    pub fn games(
        mut self,
        copies: impl Fn(usize) -> u64,
        mut kept: impl FnMut(&Position<N>, usize) -> Option<Position<N>>,
        mut check: impl FnMut(usize, usize) -> Result<()>,
    ) -> Result<Vec<UBig>> {
        let (mut counts, mut games, mut done) = (Counts::one(), Vec::new(), 0);
        for picks in 0..self.stones.cells.len() {
            let (mut next, width) = (Counts::zeros(0, counts.limbs), self.positions.len());
            let link = |from: usize, stone, to: usize| {
                next.data.resize(next.data.len().max((to + 1) * next.limbs), 0);
                match picks {
                    0 => next.add(to, &[copies(stone)]),
                    _ => next.add(to, counts.get(from)),
                }
            };
            self.advance(&mut kept, link, |from, bytes| {
                check(done + from, bytes + 3 * counts.bytes())
            })?;
            let mut sum = Counts::zeros(1, next.limbs);
            (0..self.positions.len()).for_each(|at| sum.add(0, next.get(at)));
            games.push(from_limbs(sum.get(0)));
            (counts, done) = (next, done + width);
        }
        Ok(games)
    }

    /// About how many positions each layer has. It is exact until a layer outgrows the sample.
    pub fn forecast(
        mut self,
        mut kept: impl FnMut(&Position<N>, usize) -> Option<Position<N>>,
    ) -> Vec<f64> {
        let (mut widths, mut scale) = (vec![1.0], 1.0);
        for _ in 0..self.stones.cells.len() {
            self.advance(&mut kept, |_, _, _| {}, |_, _| Ok(())).expect("a sample is small");
            widths.push(scale * self.positions.len() as f64);
            if scale * self.positions.len() as f64 > HOPELESS {
                break;
            } else if self.positions.len() > SAMPLE {
                // Positions with like stones left are those that merge.
                self.positions.sort_unstable_by_key(|position| position.left.0);
                scale *= (self.positions.len() as f64 / SAMPLE as f64).powf(MERGING);
                let first = (self.positions.len() - SAMPLE) / 2;
                self.positions = self.positions[first..first + SAMPLE].to_vec();
            }
        }
        widths
    }
}

pub fn too_dense(limit: &str) -> Error {
    over_limit!(
        "the board is too dense: it is past the limit of {limit} positions",
        "ask about one with fewer stones"
    )
}

/// The count of one board.
#[derive(Debug)]
pub struct StonesPlan {
    problem: Problem,
    /// Forecasts: the positions of all layers, and of the widest.
    pub positions: f64,
    widest: f64,
    position_bytes: usize,
}

impl StonesPlan {
    pub fn new(problem: &Problem) -> Result<Self> {
        let (widths, position_bytes) = with_stones!(problem, |stones| {
            let kept = |position: &_, stone| stones.alive_after(position, stone);
            (Layers::new(&stones).forecast(kept), size_of_val(&stones.start()))
        });
        let (positions, widest) = (widths.iter().sum(), widths.into_iter().fold(0.0, f64::max));
        Ok(Self { problem: problem.clone(), positions, widest, position_bytes })
    }

    pub fn cost(&self) -> Cost {
        let bytes = self.widest * (2 * self.position_bytes + 32) as f64;
        Cost { states: 2.0 * self.widest, bytes, seconds: self.positions * SECONDS_PER_POSITION }
    }

    pub fn count(&self, context: &Context) -> Result<UBig> {
        let check = |done: usize, bytes| {
            context.budget.admit(bytes)?;
            context.advance(done as f64 / self.positions)
        };
        let mut games = with_stones!(&self.problem, |stones| {
            let copies = copies(&self.problem, &stones.cells);
            let kept = |position: &Position<_>, stone: usize| {
                let is_copy = position.at().is_none() && copies[stone] == 0;
                stones.alive_after(position, stone).filter(|_| !is_copy)
            };
            Layers::new(&stones).games(|stone| copies[stone], kept, check)?
        });
        Ok(games.pop().unwrap_or_default())
    }
}

/// First stones that a symmetry exchanges have equally many answers, so one stands for them all.
fn copies(problem: &Problem, cells: &[usize]) -> Vec<u64> {
    let grid = &problem.grid;
    let keeps = |symmetry: &Symmetry| {
        cells.iter().all(|&cell| grid.is_open(symmetry.apply(cell)))
            && [problem.start, problem.end].into_iter().flatten().all(|end| symmetry.fixes(end))
    };
    let group: Vec<Symmetry> = Symmetry::of_rectangle(grid.rows, grid.cols).filter(keeps).collect();
    let copies = |&cell: &usize| {
        let orbit: BTreeSet<usize> =
            group.iter().map(|symmetry| symmetry.apply(cell)).chain([cell]).collect();
        if orbit.first() == Some(&cell) { orbit.len() as u64 } else { 0 }
    };
    cells.iter().map(copies).collect()
}
