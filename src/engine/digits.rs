//! A vector of long numbers that a circuit is applied to again and again.
//!
//! A word holds one digit, with room above it for the sum of a whole row. So the additions of a
//! column need no carry, and take a few digits of every number at a time, which stay in the cache.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::Circuit;

/// The digits of one number that are added together.
type Block = [u64; BLOCK];
const BLOCK: usize = 8;
/// With less, a carry might not fit a new block.
const MIN_DIGIT_BYTES: usize = 1;

pub struct Digits {
    digit_bytes: usize,
    len: usize,
    /// The lowest block of each number, then the next of each, and so on.
    blocks: Vec<Block>,
    values: Vec<Block>,
}

impl Digits {
    /// `None` if there are no numbers, or a row of the circuit leaves no room for a digit.
    pub fn new(numbers: &[UBig], circuit: &Circuit) -> Option<Self> {
        let room = circuit.heaviest_row().bit_len().max(1).div_ceil(8);
        let digit_bytes = 8_usize.checked_sub(room).filter(|&bytes| bytes >= MIN_DIGIT_BYTES)?;
        let (len, longest) = (numbers.len(), numbers.iter().map(BitTest::bit_len).max()?);
        let mut blocks = vec![Block::default(); len * longest.div_ceil(8 * digit_bytes * BLOCK)];
        for (at, number) in numbers.iter().enumerate() {
            for (place, bytes) in number.to_le_bytes().chunks(digit_bytes).enumerate() {
                let digit = bytes.iter().rev().fold(0, |digit, &byte| digit << 8 | u64::from(byte));
                blocks[place / BLOCK * len + at][place % BLOCK] = digit;
            }
        }
        Some(Self { digit_bytes, len, blocks, values: vec![Block::default(); circuit.values()] })
    }

    pub fn bytes(&self) -> usize {
        (self.blocks.capacity() + self.values.capacity()) * size_of::<Block>()
    }

    /// Replaces the vector by the matrix times it.
    pub fn apply(&mut self, circuit: &Circuit) {
        let bits = 8 * self.digit_bytes;
        let carried = |sums: &Block, carry: &mut u64| {
            let mut digits = *sums;
            for digit in &mut digits {
                let sum = *digit + *carry;
                (*digit, *carry) = (sum & ((1 << bits) - 1), sum >> bits);
            }
            digits
        };
        let mut carries = vec![0; self.len];
        for blocks in self.blocks.chunks_exact_mut(self.len) {
            self.values[..self.len].copy_from_slice(blocks);
            // Only a value that no row uses can wrap.
            circuit
                .run(&mut self.values, |a, b| std::array::from_fn(|at| a[at].wrapping_add(b[at])));
            for ((block, carry), &at) in blocks.iter_mut().zip(&mut carries).zip(&circuit.outputs) {
                *block = carried(&self.values[at as usize], carry);
            }
        }
        if carries.iter().any(|&carry| carry != 0) {
            self.blocks.extend(carries.iter_mut().map(|carry| carried(&Block::default(), carry)));
        }
    }

    /// The sum of some of the numbers, each by its place and with its factor.
    pub fn combination(&self, factors: &[(u32, u32)]) -> UBig {
        let (mut bytes, mut carry) = (Vec::new(), 0_u128);
        for blocks in self.blocks.chunks_exact(self.len) {
            let mut sums = [0_u128; BLOCK];
            for &(at, factor) in factors {
                for (sum, &digit) in sums.iter_mut().zip(&blocks[at as usize]) {
                    *sum += u128::from(digit) * u128::from(factor);
                }
            }
            for sum in sums {
                carry += sum;
                bytes.extend_from_slice(&carry.to_le_bytes()[..self.digit_bytes]);
                carry >>= 8 * self.digit_bytes;
            }
        }
        bytes.extend(carry.to_le_bytes());
        UBig::from_le_bytes(&bytes)
    }
}
