//! Cuts a sweep into passes of a few cells each, and says which blocks are live between them.
//!
//! Invariant: a block that a boundary leaves out is all zero, or cannot lead to a solution.
//! Liveness follows from the board alone, so memory is known before any counting.

use std::ops::{Range, RangeInclusive};

use super::arithmetic::NARROW_HEADROOM;
use super::pattern::Pattern;
use super::step::BlockKey;
use super::sweep::{CellRule, Grade, Need, Sweep};
use super::words::{Class, Words};
use super::{step, tile};

/// A block between two rows, where none is deferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Block {
    pub class: Class,
    pub mask: u32,
}

impl Block {
    /// Where it stands, if it is deferred at a column or is not.
    #[inline(always)]
    pub fn addressed(self, deferred_at: Option<u32>) -> Addressed {
        let address = match deferred_at {
            Some(col) => tile::deferred_address(self.mask, col),
            None => tile::address(self.mask),
        };
        Addressed { class: self.class, address, len: self.len() }
    }

    pub fn len(self) -> usize {
        Words { plugs: self.mask.count_ones() as u8, class: self.class }.len() as usize
    }
}

/// Any block, as the store knows it.
#[derive(Clone, Copy)]
pub struct Addressed {
    pub class: Class,
    pub address: usize,
    pub len: usize,
}

/// The blocks that are stored between two passes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Boundary {
    /// The column of the current cell.
    pub col: u32,
    /// The columns that may hold a plug, and those that must.
    pub allowed: u32,
    pub required: u32,
    pub may_defer: bool,
    /// The columns whose next cell is black, and white. Both are 0 if colours are not followed.
    pub black: u32,
    pub white: u32,
    /// Each live class, with the balances that it can have.
    pub classes: Vec<(Class, RangeInclusive<i64>)>,
}

impl Boundary {
    /// The edges at black cells of the frontier, less those at white ones.
    pub fn balance(&self, mask: u32) -> i64 {
        i64::from((mask & self.black).count_ones()) - i64::from((mask & self.white).count_ones())
    }

    /// Whether a block is live.
    pub fn holds(&self, block: Block) -> bool {
        self.holds_with(block, 0)
    }

    /// The same with so much more balance than its plugs give.
    fn holds_with(&self, block: Block, more: i64) -> bool {
        block.mask & !self.allowed == 0
            && block.mask & self.required == self.required
            && self.allows(block.class, self.balance(block.mask) + more)
            && block.len() > 0
    }

    fn allows(&self, class: Class, balance: i64) -> bool {
        self.classes.iter().any(|(live, range)| *live == class && range.contains(&balance))
    }

    /// The live blocks between two rows, in ascending order of masks within each class.
    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        self.classes.iter().flat_map(|(class, _)| self.blocks_of(*class))
    }

    pub fn blocks_of(&self, class: Class) -> impl Iterator<Item = Block> {
        let free = if class == Class::Done { 0 } else { self.allowed & !self.required };
        let next = move |&part: &u32| (part != free).then(|| part.wrapping_sub(free) & free);
        let masks = std::iter::successors(Some(0), next).map(|part| part | self.required);
        masks.map(move |mask| Block { class, mask }).filter(|&block| self.holds(block))
    }

    /// By plugs, how many masks the colours allow a class, found without listing them.
    pub fn masks_by_plugs(&self, class: Class) -> Vec<f64> {
        let free = self.allowed & !self.required;
        let [black, other] = [free & self.black, free & !self.black].map(u32::count_ones);
        let choices = |columns: u32| {
            (0..=columns).scan(1.0, move |ways, plugs| {
                let more = *ways * f64::from(columns - plugs) / f64::from(plugs + 1);
                Some((plugs, std::mem::replace(ways, more)))
            })
        };
        let mut masks = vec![0.0; self.allowed.count_ones() as usize + 1];
        for (on_black, ways) in choices(black) {
            for (on_other, other_ways) in choices(other) {
                let on_white = if self.white == 0 { 0 } else { on_other };
                let balance =
                    self.balance(self.required) + i64::from(on_black) - i64::from(on_white);
                if self.allows(class, balance) {
                    let plugs = self.required.count_ones() + on_black + on_other;
                    masks[plugs as usize] += ways * other_ways;
                }
            }
        }
        masks
    }

    /// The words of all live blocks between two rows.
    pub fn words(&self) -> u64 {
        let of_class = |&(class, _): &(Class, _)| {
            let masks = self.masks_by_plugs(class).into_iter().zip(0..);
            masks.map(move |(masks, plugs)| masks as u64 * Words { plugs, class }.len())
        };
        self.classes.iter().flat_map(of_class).sum()
    }

    /// Only the blocks of a pattern, which must leave the current column open.
    pub fn narrowed(&self, Pattern { columns, plugs }: Pattern) -> Self {
        let (allowed, required) = (self.allowed & (!columns | plugs), self.required | plugs);
        let classes = if required & !allowed == 0 { self.classes.clone() } else { Vec::new() };
        Self { allowed, required, classes, ..*self }
    }

    /// The deferred blocks, as if they were plain ones.
    pub fn deferred(&self) -> Option<Self> {
        self.may_defer.then(|| {
            let shift = 2 * self.balance(1 << self.col);
            let shifted = |(class, balances): &(Class, RangeInclusive<i64>)| {
                (*class, balances.start() - shift..=balances.end() - shift)
            };
            let classes = self.classes.iter().map(shifted).collect();
            Self { allowed: self.allowed & !(1 << self.col), may_defer: false, classes, ..*self }
        })
    }

    /// Each live block, the deferred ones last.
    pub fn addressed_blocks(&self) -> Vec<Addressed> {
        let mut all = Vec::from_iter(self.blocks().map(|block| block.addressed(None)));
        if let Some(deferred) = self.deferred() {
            all.extend(deferred.blocks().map(|block| block.addressed(Some(self.col))));
        }
        all
    }

    /// Where a block stands, if it is live.
    pub fn address(&self, block: Block, is_deferred: bool) -> Option<Addressed> {
        // Two edges at the current cell weigh as two plugs there.
        let more = 2 * self.balance(u32::from(is_deferred) << self.col);
        let is_live = (self.may_defer || !is_deferred) && self.holds_with(block, more);
        is_live.then(|| block.addressed(is_deferred.then_some(self.col)))
    }

    /// The words of all live blocks, the deferred ones too.
    pub fn all_words(&self) -> u64 {
        self.words() + self.deferred().map_or(0, |deferred| deferred.words())
    }

    /// The live blocks of a tile, in ascending order, as far as masks and colours can tell.
    pub fn keys(&self, first: u32, bits: u32, balance_outside: i64) -> Vec<BlockKey> {
        let inside = (1 << bits) - 1;
        let (allowed, required) = (self.allowed >> first & inside, self.required >> first & inside);
        let mut keys = Vec::new();
        for window in (0..=inside).filter(|w| w & !allowed == 0 && w & required == required) {
            let may_defer = self.may_defer && (window << first) >> self.col & 1 == 0;
            for deferred in [false, true].into_iter().take(1 + usize::from(may_defer)) {
                let balance = balance_outside
                    + self.balance(window << first)
                    + 2 * self.balance(u32::from(deferred) << self.col);
                let live = self.classes.iter().filter(|(_, range)| range.contains(&balance));
                keys.extend(live.map(|&(class, _)| BlockKey { window, deferred, class }));
            }
        }
        keys
    }
}

/// Some consecutive cells of one row. Equal passes do equal work, wherever on the board they are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pass {
    pub rules: Vec<CellRule>,
    /// How many columns it touches, from `before.col` on.
    pub bits: u32,
    pub before: Boundary,
    pub after: Boundary,
}

/// How the first rows of a sweep are cut into passes.
#[derive(Debug)]
pub struct PassSchedule {
    pub sweep: Sweep,
    pub rows: usize,
    /// It ends before this cell, which may lie within its last row.
    end: usize,
    /// The first column of each pass of a row, then the width.
    starts: Vec<usize>,
    /// No pass multiplies the largest count by more.
    pub gain: u64,
}

/// Longer passes would spend too much of each limb on headroom.
const MAX_GAIN: u64 = 1 << NARROW_HEADROOM;

impl PassSchedule {
    pub fn new(sweep: Sweep, end: usize, most_steps: usize) -> Self {
        let (edges, rows) = (sweep.width - 1, end.div_ceil(sweep.width));
        let most_ends = sweep.most_ends();
        let mut passes = edges.div_ceil(most_steps).max(1);
        loop {
            let mut steps = edges.div_ceil(passes).max(1);
            if sweep.covering && steps > 1 {
                // Over as many black cells as white, a tile keeps its size, so no slot lies idle.
                steps = steps.next_multiple_of(2);
            }
            let starts: Vec<usize> =
                (0..edges.max(1)).step_by(steps).chain([sweep.width]).collect();
            let gain = (sweep.rules.chunks(sweep.width).take(rows))
                .flat_map(|row| starts.windows(2).map(move |cols| &row[cols[0]..cols[1]]))
                .map(|rules| step::gain(rules, sweep.width, most_ends))
                .fold(1, u64::max);
            if gain < MAX_GAIN || steps == 1 {
                return Self { sweep, rows, end, starts, gain };
            }
            passes += 1;
        }
    }

    pub fn passes_per_row(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn len(&self) -> usize {
        self.passes_before(self.end)
    }

    /// The cells in so many of its rows.
    pub fn cells_in(&self, rows: usize) -> usize {
        self.end.min(rows * self.sweep.width)
    }

    pub fn passes_in(&self, rows: usize) -> usize {
        self.passes_before(self.cells_in(rows))
    }

    /// The cells of a pass, which are counted over all rows.
    pub fn cells_of(&self, pass: usize) -> Range<usize> {
        let (row, at) = (pass / self.passes_per_row(), pass % self.passes_per_row());
        row * self.sweep.width + self.starts[at]..row * self.sweep.width + self.starts[at + 1]
    }

    /// How many passes begin before a cell.
    pub fn passes_before(&self, cell: usize) -> usize {
        let (row, col) = (cell / self.sweep.width, cell % self.sweep.width);
        row * self.passes_per_row() + self.starts.partition_point(|&start| start < col)
    }

    pub fn passes(&self) -> Vec<Pass> {
        let mut position = Totals::start(&self.sweep);
        (0..self.len()).map(|_| self.next(&mut position)).collect()
    }

    pub fn position_at(&self, cell: usize) -> Totals {
        let (sweep, mut position) = (&self.sweep, Totals::start(&self.sweep));
        sweep.rules[..cell].iter().for_each(|rule| position.advance(sweep, rule));
        position
    }

    pub fn boundary(&self, rows: usize) -> Boundary {
        self.position_at(self.cells_in(rows)).boundary(&self.sweep)
    }

    /// The pass that starts at `position`, which it moves on.
    pub fn next(&self, position: &mut Totals) -> Pass {
        let sweep = &self.sweep;
        let first = position.cell % sweep.width;
        let end = self.starts[self.starts.partition_point(|&start| start <= first)];
        let end = end.min(self.end - position.cell + first);
        let rules = sweep.rules[position.cell..][..end - first].to_vec();
        let before = position.boundary(sweep);
        rules.iter().for_each(|rule| position.advance(sweep, rule));
        let bits = (rules.len() + usize::from(end < sweep.width)) as u32;
        Pass { rules, bits, before, after: position.boundary(sweep) }
    }
}

/// The least and the most that some cells add to the balance.
#[derive(Clone, Copy, Default)]
struct Swing {
    low: i64,
    high: i64,
}

impl Swing {
    /// Every edge joins a black cell to a white one, so a finished cell's real edges, by its
    /// colour, are what the frontier must make up for.
    fn add(&mut self, rule: &CellRule, colour: i64) {
        let fixed_end = if rule.ends.need == Need::Must { colour } else { 0 };
        let (least, most) = match rule.site.cell {
            Need::Never => (0, 0),
            Need::May => (0, -2 * colour),
            Need::Must => (-2 * colour, -2 * colour),
        };
        self.low += fixed_end + least.min(most);
        self.high += fixed_end + least.max(most);
    }
}

/// Running totals over the cells swept so far.
pub struct Totals {
    pub cell: usize,
    weighted: usize,
    /// The class of a route that has its fixed ends so far, and no free one.
    fixed: Class,
    fixed_to_come: usize,
    swept: Swing,
    whole: Swing,
}

impl Totals {
    pub fn start(sweep: &Sweep) -> Self {
        let mut whole = Swing::default();
        for (cell, rule) in sweep.rules.iter().enumerate() {
            whole.add(rule, colour(cell / sweep.width, cell % sweep.width));
        }
        let fixed_to_come = sweep.rules.iter().filter(|rule| rule.ends.need == Need::Must).count();
        let fixed = sweep.first_class();
        Self { cell: 0, weighted: 0, fixed, fixed_to_come, swept: Swing::default(), whole }
    }

    /// The coefficients that can be non-zero so far.
    pub fn degrees(&self, sweep: &Sweep) -> usize {
        sweep.grading.degrees.min(self.weighted + 1)
    }

    fn advance(&mut self, sweep: &Sweep, rule: &CellRule) {
        self.swept.add(rule, colour(self.cell / sweep.width, self.cell % sweep.width));
        if rule.ends.need == Need::Must {
            self.fixed = self.fixed.with_end(rule.ends.reach);
            self.fixed_to_come -= 1;
        }
        self.weighted += usize::from(rule.grade != Grade::Nothing);
        self.cell += 1;
    }

    pub fn boundary(&self, sweep: &Sweep) -> Boundary {
        let (row, col) = (self.cell / sweep.width, self.cell % sweep.width);
        let passed = (1 << col) - 1;
        let edges = |wanted: fn(Need) -> bool| {
            let below = if col > 0 { sweep.edges_into(row + 1, wanted) } else { 0 };
            below & passed | sweep.edges_into(row, wanted) & !passed
        };
        let (allowed, required) = (edges(|need| need != Need::Never), edges(|n| n == Need::Must));
        let from_left = col > 0 && sweep.rules[self.cell - 1].site.right != Need::Never;
        let current = u32::from(from_left) << col;
        let all = u32::MAX >> (32 - sweep.width);
        let black = (black_columns(row) ^ passed) & all;
        let (black, white) = if sweep.covering { (black, all ^ black) } else { (0, 0) };
        let (may_defer, classes) = (allowed & current != 0, self.classes(sweep));
        let (allowed, required) = (allowed | current, required & !current);
        Boundary { col: col as u32, allowed, required, may_defer, black, white, classes }
    }

    fn classes(&self, sweep: &Sweep) -> Vec<(Class, RangeInclusive<i64>)> {
        if self.cell == 0 {
            return vec![(sweep.first_class(), i64::MIN..=i64::MAX)];
        }
        let mut classes = Vec::new();
        let mut class = self.fixed;
        for placed in 0..=sweep.free_ends {
            classes.push((class, self.balances(sweep, placed)));
            class = class.with_end(sweep.free_reach);
        }
        if sweep.exits == 0 && self.fixed_to_come == 0 {
            classes.push((Class::Done, self.balances(sweep, sweep.free_ends)));
        }
        classes
    }

    /// The balances that the swept cells can leave, and that the others can still make up for.
    fn balances(&self, sweep: &Sweep, free_placed: u8) -> RangeInclusive<i64> {
        if !sweep.covering {
            return 0..=0;
        }
        let by_colour = |mask: u32, row: usize| {
            2 * i64::from((mask & black_columns(row)).count_ones()) - i64::from(mask.count_ones())
        };
        let (first, last) = (by_colour(sweep.entries, 0), by_colour(sweep.exits, sweep.rows()));
        let (placed, to_place) = (i64::from(free_placed), i64::from(sweep.free_ends - free_placed));
        let low = first + self.swept.low - placed;
        let high = first + self.swept.high + placed;
        if sweep.open_ended {
            return low..=high;
        }
        let rest_low = self.whole.low - self.swept.low - to_place;
        let rest_high = self.whole.high - self.swept.high + to_place;
        low.max(last - rest_high)..=high.min(last - rest_low)
    }
}

fn colour(row: usize, col: usize) -> i64 {
    if black_columns(row) >> col & 1 == 1 { 1 } else { -1 }
}

fn black_columns(row: usize) -> u32 {
    0x5555_5555 << (row % 2)
}
