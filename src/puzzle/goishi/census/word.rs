//! The ways to finish, for 64 sets of stones at once.
//!
//! Six cells, the low ones, pick a bit of a word, and the high ones pick the word. Taking a high
//! stone leads to an earlier word, and taking a low one to a lower bit of the same word.

use std::ops::Add;

use bytemuck::Zeroable;

use crate::base::Bits;
use crate::family::Stones;

pub const LOW_CELLS: usize = 6;
/// By low cell: the bits of the sets that have its stone.
const HOLDING: [u64; LOW_CELLS] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];
/// Cells are numbered below this.
const CELLS: usize = 64;

/// 64 counts, each none, one or many.
#[derive(Clone, Copy, Default, Zeroable)]
#[repr(C, align(16))]
pub struct Ways {
    pub some: u64,
    pub many: u64,
}

impl Add for Ways {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { some: self.some | other.some, many: self.many | other.many | self.some & other.some }
    }
}

impl Ways {
    #[inline(always)]
    fn map(self, change: impl Fn(u64) -> u64) -> Self {
        Self { some: change(self.some), many: change(self.many) }
    }
}

/// From one square: the ways to finish whose next move has each heading.
pub type Onward = [Ways; 4];

/// What is the same for every word.
pub struct Slicing {
    pub low: Vec<usize>,
    pub high: Vec<usize>,
    allows_reversal: bool,
    /// Each row and column, with the heading that runs along it from its first cell.
    lines: Vec<(usize, Vec<u8>)>,
    /// The low cells in the order in which they are worked out, each with the cells that lie each
    /// way from it, the farthest first.
    schedule: Vec<(usize, [Vec<u8>; 4])>,
}

/// One word in the making. Its arrays are by cell.
#[repr(align(64))]
pub struct CensusWord {
    /// The ways to finish by taking the cell's stone next, for each heading that arrives.
    through: [Onward; CELLS],
    /// The sets without the cell's stone.
    lacking: [u64; CELLS],
    pub moves: [Onward; CELLS],
    /// The answers that begin with the cell's stone.
    pub starts: [Ways; CELLS],
}

impl Slicing {
    /// A low cell waits for the low cells in line with it, so as few as can be are in line.
    pub fn new(grid: &Stones<1>) -> Self {
        let (all, mut low) = (grid.start().left, Bits::EMPTY);
        let group =
            |cell: usize, low: Bits<1>| grid.reached(Bits::of([cell]), low, Bits::EMPTY).len();
        for _ in 0..LOW_CELLS.min(all.len()) {
            low = low | Bits::of((all - low).members().min_by_key(|&cell| group(cell, low)));
        }
        let listed = |cells: Bits<1>| cells.members().map(|cell| cell as u8).collect::<Vec<_>>();
        let rays = |cell: usize| {
            let mut rays = grid.rays[cell].map(listed);
            rays[2..].iter_mut().for_each(|ray| ray.reverse());
            rays
        };
        // A game takes at most a whole group in a row, and each round makes one more right.
        let rounds = (0..LOW_CELLS).flat_map(|round| {
            low.members().enumerate().filter(move |&(_, cell)| round < group(cell, low))
        });
        let schedule = rounds.map(|(bit, cell)| (bit, rays(cell))).collect();
        let firsts = all.members().flat_map(|cell| [(cell, 2), (cell, 3)]);
        let firsts = firsts.filter(|&(cell, heading)| grid.rays[cell][3 - heading].is_empty());
        let lines =
            firsts.map(|(cell, way)| (way, listed(grid.rays[cell][way].with(cell)))).collect();
        let (high, low) = ((all - low).members().collect(), low.members().collect());
        Self { low, high, allows_reversal: grid.allows_reversal, lines, schedule }
    }

    pub fn word(&self) -> CensusWord {
        let (moves, starts) = ([Onward::default(); CELLS], [Ways::default(); CELLS]);
        let mut word = CensusWord { through: moves, lacking: [0; CELLS], moves, starts };
        self.low.iter().zip(HOLDING).for_each(|(&cell, holding)| word.lacking[cell] = !holding);
        word
    }

    /// The ways on from a square for each heading that arrives, and for none. `done` has the sets
    /// in which no stone is left.
    #[inline(always)]
    fn onwards(&self, [up, left, right, down]: Onward, done: u64) -> (Onward, Ways) {
        let (mut level, mut upright) = (left + right, up + down);
        (level.some, upright.some) = (level.some | done, upright.some | done);
        let mut any = level + upright;
        any.many &= !done;
        match self.allows_reversal {
            true => ([any; 4], any),
            false => ([level + up, upright + left, upright + right, level + down], any),
        }
    }

    /// The word has this high stone. `moves` are those from its square in the word without it.
    #[inline(always)]
    pub fn lay(&self, word: &mut CensusWord, cell: usize, moves: Onward, is_only_one: bool) {
        let cell = cell % CELLS;
        (word.through[cell], word.starts[cell]) = self.onwards(moves, is_only_one.into());
        word.lacking[cell] = 0;
    }

    #[inline(always)]
    pub fn clear(&self, word: &mut CensusWord, cell: usize) {
        let cell = cell % CELLS;
        (word.through[cell], word.starts[cell], word.lacking[cell]) =
            (Onward::default(), Ways::default(), !0);
    }

    /// Works out the low cells and all the moves, once each high cell is laid or cleared.
    #[inline(always)]
    pub fn finish(&self, word: &mut CensusWord, has_no_high_stone: bool) {
        let CensusWord { through, lacking, moves, starts } = word;
        // Heading for a cell meets its stone, or else what lies beyond.
        let towards = |through: &[Onward; CELLS], cell: u8, heading: usize, beyond: Ways| {
            let (own, lacks) = (
                through[usize::from(cell) % CELLS][heading % 4],
                lacking[usize::from(cell) % CELLS],
            );
            Ways { some: own.some | beyond.some & lacks, many: own.many | beyond.many & lacks }
        };
        self.low.iter().for_each(|&cell| through[cell] = Onward::default());
        for (bit, rays) in &self.schedule {
            let along = |heading: usize| {
                rays[heading]
                    .iter()
                    .fold(Ways::default(), |ways, &cell| towards(through, cell, heading, ways))
            };
            let from_here = [along(0), along(1), along(2), along(3)];
            let (arrivals, any) = self.onwards(from_here, has_no_high_stone.into());
            let with_its_stone =
                |ways: Ways| ways.map(|plane| (plane & !HOLDING[*bit]) << (1 << bit));
            let cell = self.low[*bit];
            (through[cell], starts[cell]) = (arrivals.map(with_its_stone), with_its_stone(any));
        }
        for (heading, line) in &self.lines {
            let (mut back, mut ahead) = (Ways::default(), Ways::default());
            for (&near, &far) in line.iter().zip(line.iter().rev()) {
                moves[usize::from(near) % CELLS][(3 - heading) % 4] = back;
                moves[usize::from(far) % CELLS][heading % 4] = ahead;
                (back, ahead) = (
                    towards(through, near, 3 - heading, back),
                    towards(through, far, *heading, ahead),
                );
            }
        }
    }
}
