//! States whose fields are only known with the question: some words, and where each field lies.

/// The widest frontier of such states. Any of them then fits [`Longest`].
pub const MAX_SLOTS_OF_FIELDS: usize = 56;

pub type Longest = [u64; 128];

#[derive(Clone, Copy)]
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
}

/// Hands out fields, each in the first word that has room for it.
#[derive(Default)]
pub struct BitLayout {
    used: Vec<u32>,
}

impl BitLayout {
    /// A field for the numbers up to this.
    pub fn field(&mut self, greatest: u64) -> BitField {
        let Some(bits) = greatest.checked_ilog2().map(|top| top + 1) else {
            return BitField { word: 0, shift: 0, mask: 0 };
        };
        let word =
            self.used.iter().position(|used| used + bits <= u64::BITS).unwrap_or_else(|| {
                self.used.push(0);
                self.used.len() - 1
            });
        self.used[word] += bits;
        BitField { word, shift: self.used[word] - bits, mask: u64::MAX >> (u64::BITS - bits) }
    }

    pub fn words(&self) -> usize {
        self.used.len()
    }
}
