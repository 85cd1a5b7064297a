//! Packed states: a small value for each frontier slot, and one for the state as a whole.

use std::hash::Hash;

/// A state as a checkpoint holds it: in so many bytes, the least significant first.
pub trait Packed: Copy + Eq + Hash + Send + Sync {
    const BYTES: usize;

    fn pack(self, bytes: &mut [u8]);

    fn unpack(bytes: &[u8]) -> Self;
}

macro_rules! packed_integers {
    ($($integer:ty),+) => {$(
        impl Packed for $integer {
            const BYTES: usize = size_of::<Self>();

            fn pack(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_le_bytes());
            }

            fn unpack(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().expect("it is given its own number of bytes"))
            }
        }
    )+};
}

packed_integers!(u8, u32, u64, u128);

impl<T: Packed, const N: usize> Packed for [T; N] {
    const BYTES: usize = N * T::BYTES;

    fn pack(self, bytes: &mut [u8]) {
        self.iter().zip(bytes.chunks_mut(T::BYTES)).for_each(|(item, bytes)| item.pack(bytes));
    }

    fn unpack(bytes: &[u8]) -> Self {
        std::array::from_fn(|at| T::unpack(&bytes[at * T::BYTES..][..T::BYTES]))
    }
}

impl<S: Packed, T: Packed> Packed for (S, T) {
    const BYTES: usize = S::BYTES + T::BYTES;

    fn pack(self, bytes: &mut [u8]) {
        self.0.pack(&mut bytes[..S::BYTES]);
        self.1.pack(&mut bytes[S::BYTES..]);
    }

    fn unpack(bytes: &[u8]) -> Self {
        (S::unpack(&bytes[..S::BYTES]), T::unpack(&bytes[S::BYTES..]))
    }
}

pub trait Slots: Packed {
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
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name($integer);

        impl Packed for $name {
            const BYTES: usize = size_of::<$integer>();

            fn pack(self, bytes: &mut [u8]) {
                self.0.pack(bytes);
            }

            fn unpack(bytes: &[u8]) -> Self {
                Self(Packed::unpack(bytes))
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
