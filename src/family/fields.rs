//! States whose fields are only known with the question: some words, and where each field lies.

#[derive(Clone, Copy)]
pub struct Field {
    word: usize,
    shift: u32,
    mask: u64,
}

impl Field {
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
pub struct Layout {
    used: Vec<u32>,
}

impl Layout {
    /// A field for the numbers up to this.
    pub fn field(&mut self, greatest: u64) -> Field {
        let Some(bits) = greatest.checked_ilog2().map(|top| top + 1) else {
            return Field { word: 0, shift: 0, mask: 0 };
        };
        let word =
            self.used.iter().position(|used| used + bits <= u64::BITS).unwrap_or_else(|| {
                self.used.push(0);
                self.used.len() - 1
            });
        self.used[word] += bits;
        Field { word, shift: self.used[word] - bits, mask: u64::MAX >> (u64::BITS - bits) }
    }

    pub fn words(&self) -> usize {
        self.used.len()
    }
}
