//! One state of a sweep, which a single route is followed through.

use super::front::Front;
use super::pass::{Block, Boundary};
use super::step::{BlockKey, CellStep, Share, Surroundings};
use super::sweep::{CellRule, Need, Site, Sweep};
use super::table::Tables;
use super::words::{Class, Word, Words};

#[derive(Clone, Copy, Debug)]
pub struct State {
    /// Its window is the whole width.
    key: BlockKey,
    word: Word,
    /// What the route has scored so far.
    pub score: u64,
}

impl State {
    pub fn first(sweep: &Sweep) -> Self {
        let key = BlockKey { window: sweep.entries, deferred: false, class: sweep.first_class() };
        let words = Words { plugs: sweep.entries.count_ones() as u8, class: key.class };
        Self { key, word: words.list()[0], score: 0 }
    }

    /// After a cell, by whether the route takes its edge to the right, and then its edge down.
    pub fn next(self, sweep: &Sweep, cell: usize) -> [Option<Self>; 4] {
        let (rule, col) = (sweep.rules[cell], (cell % sweep.width) as u32);
        let around =
            Surroundings { left_plugs: 0, right_plugs: 0, closes_loops: sweep.closes_loops };
        let mut all = [None; 4];
        let mut go_on = |state: Self| {
            for right in [false, true].into_iter().filter(|&taken| rule.site.right.allows(taken)) {
                let site =
                    Site { right: if right { Need::Must } else { Need::Never }, ..rule.site };
                CellStep::Cell(col, CellRule { site, ..rule }).terms(
                    state.key,
                    around,
                    &mut |share| {
                        let down = share.to.window >> col & 1;
                        all[2 * usize::from(right) + down as usize] =
                            state.after(&share).or(all[2 * usize::from(right) + down as usize]);
                    },
                );
            }
        };
        match rule.ends.count {
            0 => go_on(self),
            _ => CellStep::End(col, rule.ends).terms(self.key, around, &mut |share| {
                self.after(&share).into_iter().for_each(&mut go_on)
            }),
        }
        all
    }

    fn after(self, share: &Share) -> Option<Self> {
        let word = match share.change {
            Some(change) => change.apply(self.word)?,
            None if share.to.class == Class::Done => 0,
            None => self.word,
        };
        Some(Self { key: share.to, word, score: self.score + u64::from(share.score) })
    }

    /// Its lane in each plane of a front, or none if it is not live there.
    pub fn lanes<'a>(
        self,
        front: &'a Front,
        boundary: &Boundary,
        tables: &Tables,
    ) -> impl DoubleEndedIterator<Item = u64> + use<'a> {
        let block = Block { class: self.key.class, mask: self.key.window };
        let place = boundary.address(block, self.key.deferred).and_then(|address| {
            let words = Words { plugs: block.mask.count_ones() as u8, class: block.class };
            let at = tables.list(words).binary_search(&self.word).ok()?;
            Some(front.store.place_at(address, 0..1).start + at)
        });
        place.into_iter().flat_map(move |at| {
            (0..front.store.limbs()).map(move |limb| front.store.plane::<u64>(limb)[at])
        })
    }
}
