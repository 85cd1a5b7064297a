//! What one level does to the automata of a state.
//!
//! Those with two nodes are one bit each, and all of them move at once, by a few masks. Each other
//! takes a look-up in its table.

use super::Automata;
use crate::model::rule::Fold;
use crate::problem::{Batch, BitField, Tag};
use crate::rule::{DEAD, Layer, Total};

/// What one value does to one word: the bits `tested` must be as in `wanted`.
#[derive(Clone, Copy)]
struct Masks {
    tested: u64,
    wanted: u64,
    kept: u64,
    flipped: u64,
}

impl Masks {
    const IDLE: Self = Self { tested: 0, wanted: 0, kept: u64::MAX, flipped: 0 };

    /// Takes in an automaton whose nodes 0 and 1 lead to `next`.
    fn add(&mut self, bit: u64, next: [u32; 2]) {
        let (kept, flipped) = match next {
            [DEAD, DEAD] => return *self = Self { tested: 0, wanted: 1, ..*self },
            [DEAD, only] | [only, DEAD] => (false, only == 1),
            [zero, one] => (zero != one, zero == 1),
        };
        if self.wanted & !self.tested == 0 && next.contains(&DEAD) {
            self.tested |= bit;
            self.wanted |= bit * u64::from(next[0] == DEAD);
        }
        self.kept &= !(bit * u64::from(!kept));
        self.flipped |= bit * u64::from(flipped);
    }

    #[inline(always)]
    fn allow(self, word: u64) -> bool {
        word & self.tested == self.wanted
    }

    #[inline(always)]
    fn apply(self, word: u64) -> u64 {
        word & self.kept ^ self.flipped
    }
}

/// The terms of one total that read a level.
struct Feed<'a> {
    total: &'a Total,
    field: BitField,
    terms: Vec<(BitField, &'a Layer)>,
    extra: u64,
    /// Below this, later levels cannot make the tally enough.
    least: u64,
}

pub struct Step<'a> {
    values: usize,
    /// The words that have bits to move, and their masks by value.
    words: Vec<usize>,
    masks: Vec<Masks>,
    /// What all values but the first ask of those words. Most cells of a tiling fail it.
    common: Vec<Masks>,
    lookups: Vec<(BitField, &'a [u32])>,
    feeds: Vec<Feed<'a>>,
}

impl<'a> Step<'a> {
    pub fn new(automata: &'a Automata, level: usize) -> Self {
        let values = automata.compiled.values[level];
        let feed = |&(number, to_come): &(usize, u64)| {
            let total = &automata.model().totals[number];
            let least = if total.fold == Fold::Sum {
                total.wanted.start().saturating_sub(to_come)
            } else {
                0
            };
            Feed { total, field: automata.tallies[number], terms: Vec::new(), extra: 0, least }
        };
        let mut feeds: Vec<Feed> = automata.to_come[level].iter().map(feed).collect();
        let (mut words, mut bits, mut lookups) = (Vec::new(), Vec::new(), Vec::new());
        for &read in &automata.reads[level] {
            let ((constraint, layer), field) =
                (automata.read(read), automata.fields[read[0] as usize]);
            if let Some((total, extra)) = constraint.feeds {
                let feed = &mut feeds[automata.to_come[level]
                    .iter()
                    .position(|own| own.0 == total)
                    .expect("it is fed")];
                feed.terms.push((field, layer));
                feed.extra += extra * u64::from(read[1] as usize + 1 == constraint.variables.len());
            } else if field.bits().1.count_ones() > 1 {
                lookups.push((field, &layer.next[..]));
            } else {
                words.push(field.bits().0);
                bits.push((field.bits(), layer));
            }
        }
        words.extend(words.is_empty().then_some(0));
        words.sort_unstable();
        words.dedup();
        let mut masks = vec![Masks::IDLE; values * words.len()];
        for ((word, bit), layer) in bits {
            let own = masks[words.partition_point(|&other| other < word)..]
                .iter_mut()
                .step_by(words.len());
            let last = layer.next.len() - values;
            own.enumerate().for_each(|(value, masks)| {
                masks.add(bit, [layer.next[value], layer.next[last + value]])
            });
        }
        let common = |word: usize| {
            let possible = masks
                .iter()
                .skip(words.len() + word)
                .step_by(words.len())
                .filter(|own| own.wanted & !own.tested == 0);
            let tested = possible.fold(u64::MAX, |all, own| all & own.tested & !own.wanted);
            Masks { tested, ..Masks::IDLE }
        };
        Self {
            values,
            common: (0..words.len()).map(common).collect(),
            words,
            masks,
            lookups,
            feeds,
        }
    }

    #[inline(always)]
    fn allow(&self, masks: &[Masks], state: &[u64]) -> bool {
        masks.iter().zip(&self.words).all(|(masks, &word)| masks.allow(state[word]))
    }

    /// Makes a choice in the automata's words of a state. They are worthless if it is not allowed.
    #[inline(always)]
    fn advance(&self, state: &mut [u64], value: usize) -> bool {
        for (masks, &word) in self.masks[value * self.words.len()..].iter().zip(&self.words) {
            if !masks.allow(state[word]) {
                return false;
            }
            state[word] = masks.apply(state[word]);
        }
        self.look_up(state, value)
    }

    #[inline(always)]
    fn look_up(&self, state: &mut [u64], value: usize) -> bool {
        for &(field, table) in &self.lookups {
            let next = table[field.of(state) as usize * self.values + value];
            if next == DEAD {
                return false;
            }
            field.put(state, next.into());
        }
        for Feed { total, field, terms, extra, least } in &self.feeds {
            let mut gain = *extra;
            for &(field, layer) in terms {
                let at = field.of(state) as usize * self.values + value;
                field.put(state, layer.next[at].into());
                gain += layer.gains[at];
            }
            let Some(tally) = total.add(field.of(state), gain).filter(|tally| tally >= least)
            else {
                return false;
            };
            field.put(state, tally);
        }
        true
    }

    /// Fills `to` with the successors of each state in turn, for each value.
    pub fn branch(&self, from: &Batch, to: &mut Batch) {
        to.resize(self.values * from.len, from.stride);
        let (words, tags) = (&mut to.words[..], &mut to.tags[..]);
        to.len = match (from.stride, self.lookups.is_empty() && self.feeds.is_empty()) {
            (1, true) => self.branch_word(from, words, tags, |_, _| true),
            (1, false) => {
                self.branch_word(from, words, tags, |word, value| self.look_up(word, value))
            }
            _ => self.branch_words(from, words, tags),
        };
    }

    fn branch_word(
        &self,
        from: &Batch,
        words: &mut [u64],
        tags: &mut [Tag],
        rest: impl Fn(&mut [u64; 1], usize) -> bool,
    ) -> usize {
        let (mut len, common) = (0, self.common[0]);
        for (tag, &state) in from.tags().iter().zip(&from.words) {
            let tried = if self.values <= 2 || common.allow(state) { self.values } else { 1 };
            for (value, masks) in self.masks[..tried].iter().enumerate() {
                let mut next = [masks.apply(state)];
                let is_allowed = masks.allow(state) && rest(&mut next, value);
                (words[len], tags[len]) = (next[0], tag.with_value(value));
                len += usize::from(is_allowed);
            }
        }
        len
    }

    fn branch_words(&self, from: &Batch, words: &mut [u64], tags: &mut [Tag]) -> usize {
        let (mut len, stride) = (0, from.stride);
        for (tag, state) in from.tags().iter().zip(from.words.chunks_exact(stride)) {
            let tried = if self.allow(&self.common, state) { self.values } else { 1 };
            for (value, masks) in self.masks.chunks_exact(self.words.len()).take(tried).enumerate()
            {
                if self.allow(masks, state) {
                    let next = &mut words[len * stride..][..stride];
                    next.iter_mut().zip(state).for_each(|(word, &own)| *word = own);
                    tags[len] = tag.with_value(value);
                    len += usize::from(self.advance(next, value));
                }
            }
        }
        len
    }

    /// Keeps those of a family's successors that the automata allow. Their words begin at `first`.
    pub fn follow(&self, parents: &Batch, batch: &mut Batch, first: usize) {
        let (mut kept, stride) = (0, batch.stride);
        for at in 0..batch.len {
            let tag = batch.tags[at];
            (0..first)
                .for_each(|own| batch.words[kept * stride + own] = batch.words[at * stride + own]);
            let words = &mut batch.words[kept * stride + first..(kept + 1) * stride];
            words
                .iter_mut()
                .zip(&parents.words[tag.parent() * stride + first..])
                .for_each(|(word, &own)| *word = own);
            batch.tags[kept] = tag;
            kept += usize::from(self.advance(words, tag.said_yes().into()));
        }
        batch.len = kept;
    }
}
