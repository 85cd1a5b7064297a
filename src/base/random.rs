//! Seeded random numbers that are the same on every platform.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use dashu_int::UBig;
use dashu_int::ops::BitTest;

pub fn seeded(seed: u64) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    ChaCha8Rng::from_seed(key)
}

/// Numbers of as many bits as the last index are drawn until one is an index. `total` is not 0.
pub fn draw_index(total: &UBig, random: &mut ChaCha8Rng) -> UBig {
    let bits = (total - 1_u8).bit_len();
    loop {
        let words = (0..bits.div_ceil(64)).map(|_| random.next_u64().to_le_bytes());
        let mut index = UBig::from_le_bytes(&words.flatten().collect::<Vec<_>>());
        index.clear_high_bits(bits);
        if index < *total {
            return index;
        }
    }
}
