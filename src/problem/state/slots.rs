//! Packed states: a small value for each frontier slot, and one for the state as a whole.

/// The most slots: a cut's label for the last of them must fit a byte.
pub const MAX_SLOTS: usize = 127;

pub type Widest = [u8; MAX_SLOTS + 1];

/// A state as engines and checkpoints hold it: in so many words, the least significant first.
pub trait Packed: Copy {
    const WORDS: usize;

    /// These use the first words of the slice.
    fn read(words: &[u64]) -> Self;

    fn write(self, words: &mut [u64]);
}

impl Packed for u64 {
    const WORDS: usize = 1;

    #[inline(always)]
    fn read(words: &[u64]) -> Self {
        words[0]
    }

    #[inline(always)]
    fn write(self, words: &mut [u64]) {
        words[0] = self;
    }
}

impl Packed for u128 {
    const WORDS: usize = 2;

    #[inline(always)]
    fn read(words: &[u64]) -> Self {
        Self::from(words[1]) << 64 | Self::from(words[0])
    }

    #[inline(always)]
    fn write(self, words: &mut [u64]) {
        [self as u64, (self >> 64) as u64].write(words);
    }
}

impl<const N: usize> Packed for [u64; N] {
    const WORDS: usize = N;

    #[inline(always)]
    fn read(words: &[u64]) -> Self {
        *words.first_chunk().expect("a state has its words")
    }

    #[inline(always)]
    fn write(self, words: &mut [u64]) {
        *words.first_chunk_mut().expect("a state has its words") = self;
    }
}

impl<const N: usize> Packed for [u8; N] {
    const WORDS: usize = N / 8;

    #[inline(always)]
    fn read(words: &[u64]) -> Self {
        let mut bytes = [0; N];
        let eights = bytes.as_chunks_mut().0.iter_mut().zip(&words[..N / 8]);
        eights.for_each(|(bytes, word)| *bytes = word.to_le_bytes());
        bytes
    }

    #[inline(always)]
    fn write(self, words: &mut [u64]) {
        let eights = words[..N / 8].iter_mut().zip(self.as_chunks().0);
        eights.for_each(|(word, &bytes)| *word = u64::from_le_bytes(bytes));
    }
}

impl<S: Packed, T: Packed> Packed for (S, T) {
    const WORDS: usize = S::WORDS + T::WORDS;

    #[inline(always)]
    fn read(words: &[u64]) -> Self {
        (S::read(words), T::read(&words[S::WORDS..]))
    }

    #[inline(always)]
    fn write(self, words: &mut [u64]) {
        self.0.write(words);
        self.1.write(&mut words[S::WORDS..]);
    }
}

pub trait Slots: Packed + Sync {
    const EMPTY: Self;
    /// The number of slots, which is also where the value of the whole state is kept.
    const HEADER: u8;
    const MAX_VALUE: u8;

    fn get(&self, slot: u8) -> u8;

    fn set(&mut self, slot: u8, value: u8);

    /// The lowest of the first `width` slots that holds a value, and how many of them do. The
    /// value is not 0, which all the slots after those hold.
    #[inline(always)]
    fn find(&self, value: u8, width: u8) -> (u8, u8) {
        let holders = || (0..width).filter(|&slot| self.get(slot) == value);
        (holders().next().unwrap_or(0), holders().count() as u8)
    }

    /// Gives another value to those slots.
    #[inline(always)]
    fn replace(&mut self, old: u8, new: u8, width: u8) {
        (0..width).for_each(|slot| {
            self.set(slot, if self.get(slot) == old { new } else { self.get(slot) })
        });
    }

    fn holds(width: usize, max_value: usize) -> bool {
        width <= Self::HEADER.into() && max_value <= Self::MAX_VALUE.into()
    }
}

macro_rules! bit_fields {
    ($name:ident, $integer:ty, $bits:literal) => {
        #[derive(Clone, Copy)]
        pub struct $name($integer);

        impl Packed for $name {
            const WORDS: usize = <$integer>::WORDS;

            #[inline(always)]
            fn read(words: &[u64]) -> Self {
                Self(Packed::read(words))
            }

            #[inline(always)]
            fn write(self, words: &mut [u64]) {
                self.0.write(words);
            }
        }

        impl $name {
            /// The lowest bit of each slot that holds this value.
            #[inline(always)]
            fn holders(self, value: u8) -> $integer {
                const ONES: $integer =
                    ((1 << ($bits * $name::HEADER)) - 1) / $name::MAX_VALUE as $integer;
                const LOW: $integer = ONES * ($name::MAX_VALUE >> 1) as $integer;
                let differences = self.0 ^ ONES * <$integer>::from(value);
                !(((differences & LOW) + LOW) | differences) >> ($bits - 1) & ONES
            }
        }

        impl Slots for $name {
            const EMPTY: Self = Self(0);
            const HEADER: u8 = (<$integer>::BITS / $bits - 1) as u8;
            const MAX_VALUE: u8 = (1 << $bits) - 1;

            #[inline(always)]
            fn get(&self, slot: u8) -> u8 {
                (self.0 >> ($bits * slot)) as u8 & Self::MAX_VALUE
            }

            #[inline(always)]
            fn set(&mut self, slot: u8, value: u8) {
                debug_assert!(value <= Self::MAX_VALUE);
                self.0 ^= <$integer>::from(self.get(slot) ^ value) << ($bits * slot);
            }

            #[inline(always)]
            fn find(&self, value: u8, _: u8) -> (u8, u8) {
                let holders = self.holders(value);
                ((holders.trailing_zeros() / $bits) as u8, holders.count_ones() as u8)
            }

            #[inline(always)]
            fn replace(&mut self, old: u8, new: u8, _: u8) {
                self.0 ^= self.holders(old) * <$integer>::from(old ^ new);
            }
        }
    };
}

bit_fields!(Bits64, u64, 4);
bit_fields!(Bits128, u128, 5);

impl<const N: usize> Slots for [u8; N] {
    const EMPTY: Self = [0; N];
    const HEADER: u8 = (N - 1) as u8;
    const MAX_VALUE: u8 = u8::MAX;

    #[inline(always)]
    fn get(&self, slot: u8) -> u8 {
        self[usize::from(slot)]
    }

    #[inline(always)]
    fn set(&mut self, slot: u8, value: u8) {
        self[usize::from(slot)] = value;
    }
}
