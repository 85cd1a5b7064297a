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
