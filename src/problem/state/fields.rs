//! States whose fields are only known with the question: some words, and where each field lies.

/// The widest frontier of such states. Any of them then fits [`Longest`].
pub const MAX_SLOTS_OF_FIELDS: usize = 56;

pub type Longest = [u64; 128];

#[derive(Clone, Copy, Debug, Default)]
pub struct BitField {
    word: usize,
    shift: u32,
    mask: u64,
}

impl BitField {
    #[inline(always)]
    pub fn get<const N: usize>(self, words: &[u64; N]) -> u64 {
        words[self.word % N] >> self.shift & self.mask
    }

    #[inline(always)]
    pub fn set<const N: usize>(self, words: &mut [u64; N], value: u64) {
        debug_assert!(value <= self.mask);
        words[self.word % N] ^= (self.get(words) ^ value) << self.shift;
    }

    /// The same two, for any number of words.
    #[inline(always)]
    pub fn of(self, words: &[u64]) -> u64 {
        words[self.word] >> self.shift & self.mask
    }

    #[inline(always)]
    pub fn put(self, words: &mut [u64], value: u64) {
        debug_assert!(value <= self.mask);
        words[self.word] ^= (self.of(words) ^ value) << self.shift;
    }

    /// Its word, and its bits there.
    pub fn bits(self) -> (usize, u64) {
        (self.word, self.mask << self.shift)
    }
}

/// Hands out fields, each in the first word that has room for it.
#[derive(Default)]
pub struct BitLayout {
    used: Vec<u64>,
}

impl BitLayout {
    /// A field for the numbers up to this.
    pub fn field(&mut self, greatest: u64) -> BitField {
        let Some(bits) = greatest.checked_ilog2().map(|top| top + 1) else {
            return BitField::default();
        };
        // The bits from which so many are free.
        let room = |used: u64| (0..bits).fold(u64::MAX, |room, more| room & !used >> more);
        let word =
            self.used.iter().position(|&used| used != u64::MAX && room(used) != 0).unwrap_or_else(
                || {
                    self.used.push(0);
                    self.used.len() - 1
                },
            );
        let field = BitField {
            word,
            shift: room(self.used[word]).trailing_zeros(),
            mask: u64::MAX >> (u64::BITS - bits),
        };
        self.used[word] |= field.bits().1;
        field
    }

    /// Lets later fields have its bits.
    pub fn release(&mut self, field: BitField) {
        self.used.get_mut(field.word).into_iter().for_each(|used| *used &= !field.bits().1);
    }

    pub fn words(&self) -> usize {
        self.used.len()
    }
}
