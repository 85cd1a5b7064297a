//! Messages: the blocks that one piece hands to another. Checkpoints store them too.
//!
//! A message is some segments and a checksum. A segment has the blocks that lie in one pattern of the
//! sender and one of the receiver, limb by limb. A block is a byte that says how long its numbers
//! are, and then those, little-endian. Most are far shorter than the longest.

use std::ops::Range;

use gridcount_kernel::arithmetic::{Limb, with_stored};
use gridcount_kernel::front::Front;
use gridcount_kernel::pages;
use gridcount_kernel::pass::Boundary;
use gridcount_kernel::pattern::{Pattern, Shards};
use twox_hash::XxHash3_128;

use crate::base::{Error, Result, error};
use crate::run::Buffer;

/// The two patterns as two numbers each, the limbs, the bits of the top ones, and the length.
const HEAD_NUMBERS: usize = 7;
const HEAD_BYTES: usize = 8 * HEAD_NUMBERS;
const CHECKSUM_BYTES: usize = 16;
/// Blocks lie anywhere in the store, so the start of one that is to come is fetched early.
const BLOCKS_AHEAD: usize = 4;
const LINES_AHEAD: usize = 16;

/// Evaluates `$body` with the constant `$name` as a number of bytes from 0 to 8.
macro_rules! with_length {
    ($bytes:expr, $name:ident => $body:expr) => {
        with_length!($bytes, $name => $body; 1 2 3 4 5 6 7 8)
    };
    ($bytes:expr, $name:ident => $body:expr; $($length:literal)+) => {
        match $bytes {
            $($length => { const $name: usize = $length; $body })+
            _ => {}
        }
    };
}

/// The messages of one sender, while they are filled.
pub struct Packer<'a> {
    boundary: &'a Boundary,
    to: &'a Shards,
    messages: Vec<Buffer>,
}

impl<'a> Packer<'a> {
    /// For the fronts of some patterns. `buffer` gives one for so many words.
    pub fn new(
        boundary: &'a Boundary,
        from: &[Pattern],
        to: &'a Shards,
        buffer: impl Fn(usize) -> Result<Buffer>,
    ) -> Result<Self> {
        let narrowed: Vec<Boundary> = from.iter().map(|&from| boundary.narrowed(from)).collect();
        let words =
            |to: &Pattern| narrowed.iter().map(|from| from.narrowed(*to).all_words()).sum::<u64>();
        let room = |piece: &Vec<Pattern>| buffer(piece.iter().map(words).sum::<u64>() as usize);
        Ok(Self { boundary, to, messages: to.iter().map(room).collect::<Result<_>>()? })
    }

    pub fn bytes(&self) -> usize {
        self.messages.iter().map(|message| message.bytes.len()).sum()
    }

    pub fn pack(&mut self, front: &Front, from: Pattern) -> Result<()> {
        let (own, store) = (self.boundary.narrowed(from), &front.store);
        for (piece, Buffer { bytes: message, .. }) in self.to.iter().zip(&mut self.messages) {
            for &to in piece {
                let (blocks, start) = (own.narrowed(to).addressed_blocks(), message.len());
                if blocks.is_empty() {
                    continue;
                }
                pages::extend(message, HEAD_BYTES)?;
                // All look-ups at once, so that their cache misses overlap.
                let places =
                    Vec::from_iter(blocks.iter().map(|&own| store.place_at(own, 0..front.degrees)));
                for limb in 0..store.limbs() {
                    with_stored!(store.room.width, T => pack_all::<T>(store.plane(limb), &places, message))?;
                }
                let [a, b, c, d] = [from.columns, from.plugs, to.columns, to.plugs].map(u64::from);
                let len = message.len() - start - HEAD_BYTES;
                let head = [a, b, c, d, store.limbs() as u64, front.top_bits, len as u64];
                message[start..][..HEAD_BYTES]
                    .copy_from_slice(head.map(u64::to_le_bytes).as_flattened());
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<Buffer>> {
        for Buffer { bytes: message, .. } in &mut self.messages {
            let sum = XxHash3_128::oneshot(message).to_le_bytes();
            pages::extend(message, CHECKSUM_BYTES)?.copy_from_slice(&sum);
        }
        self.messages.iter_mut().for_each(Buffer::trim);
        Ok(self.messages)
    }
}

fn pack_all<T: Limb>(plane: &[T], places: &[Range<usize>], message: &mut Vec<u8>) -> Result<()> {
    for (at, place) in places.iter().enumerate() {
        if let Some(later) = places.get(at + BLOCKS_AHEAD) {
            let bytes: &[u8] = bytemuck::cast_slice(&plane[later.clone()]);
            bytes.chunks(64).take(LINES_AHEAD).for_each(|line| pages::prefetch(line.as_ptr()));
        }
        pack(&plane[place.clone()], message)?;
    }
    Ok(())
}

fn pack<T: Limb>(numbers: &[T], message: &mut Vec<u8>) -> Result<()> {
    let union = numbers.iter().fold(0, |union: u64, &number| union | number.into());
    let length = (u64::BITS - union.leading_zeros()).div_ceil(8) as usize;
    let (head, body) = pages::extend(message, 1 + length * numbers.len())?.split_at_mut(1);
    head[0] = length as u8;
    with_length!(length, N => {
        for (bytes, &number) in body.as_chunks_mut::<N>().0.iter_mut().zip(numbers) {
            bytes.copy_from_slice(&u64::to_le_bytes(number.into())[..N]);
        }
    });
    Ok(())
}

fn unpack<T: Limb>(data: &mut &[u8], numbers: &mut [T]) -> Option<()> {
    let length =
        Some(usize::from(*data.split_off_first()?)).filter(|&length| length <= size_of::<T>())?;
    let body = data.split_off(..length * numbers.len())?;
    if length == 0 {
        numbers.fill(T::zeroed());
    }
    with_length!(length, N => {
        for (bytes, number) in body.as_chunks::<N>().0.iter().zip(numbers) {
            let mut whole = [0; 8];
            whole[..N].copy_from_slice(bytes);
            *number = T::truncated(u64::from_le_bytes(whole));
        }
    });
    Some(())
}

struct Segment<'a> {
    from: Pattern,
    to: Pattern,
    limbs: usize,
    top_bits: u64,
    data: &'a [u8],
}

/// The messages of one receiver.
pub struct Delivery<'a>(Vec<Segment<'a>>);

impl<'a> Delivery<'a> {
    pub fn new(messages: impl Iterator<Item = &'a [u8]>) -> Result<Self> {
        let mut delivery = Self(Vec::new());
        for message in messages {
            delivery.open(message).ok_or_else(damaged)?;
        }
        Ok(delivery)
    }

    fn open(&mut self, message: &'a [u8]) -> Option<()> {
        let (mut rest, sum) = message.split_last_chunk()?;
        (XxHash3_128::oneshot(rest) == u128::from_le_bytes(*sum)).then_some(())?;
        while !rest.is_empty() {
            let head = rest.split_off(..HEAD_BYTES)?.as_chunks().0;
            let [a, b, c, d, limbs, top_bits, len] =
                <[_; HEAD_NUMBERS]>::try_from(head).ok()?.map(u64::from_le_bytes);
            let [from, to] = [[a, b], [c, d]].map(|pattern| pattern.map(|bits| bits as u32).into());
            let data = rest.split_off(..len as usize)?;
            self.0.push(Segment { from, to, limbs: limbs as usize, top_bits, data });
        }
        Some(())
    }

    /// Makes a front hold the blocks of one pattern, each of which must have come.
    pub fn unpack(
        &self,
        front: &mut Front,
        (boundary, degrees): &(Boundary, usize),
        pattern: Pattern,
        admit: &dyn Fn(usize) -> Result<()>,
    ) -> Result<()> {
        let own = boundary.narrowed(pattern);
        let segments = || self.0.iter().filter(|segment| segment.to == pattern);
        let limbs = segments().map(|segment| segment.limbs).max().unwrap_or(1);
        let tops = segments().filter(|segment| segment.limbs == limbs);
        front.top_bits = tops.fold(0, |union, segment| union | segment.top_bits);
        front.degrees = *degrees;
        let blocks_of = |segment: &Segment| own.narrowed(segment.from).addressed_blocks();
        let blocks: Vec<_> = segments().map(blocks_of).collect();
        let all = blocks.concat();
        if all.iter().map(|block| block.len as u64).sum::<u64>() != own.all_words() {
            return Err(damaged());
        }
        let store = &mut front.store;
        store.restart(limbs, &all, admit)?;
        for (segment, blocks) in segments().zip(&blocks) {
            let mut data = segment.data;
            for limb in 0..limbs {
                for &block in blocks {
                    let place = store.place_at(block, 0..*degrees);
                    // A limb that the sender did not have is a block of length 0.
                    let from = if limb < segment.limbs { &mut data } else { &mut &[0][..] };
                    with_stored!(store.room.width, T => unpack::<T>(from, &mut store.plane_mut(limb)[place]))
                        .ok_or_else(damaged)?;
                }
            }
            if !data.is_empty() {
                return Err(damaged());
            }
        }
        Ok(())
    }
}

fn damaged() -> Error {
    error!(
        Rejected,
        "a part of the state came to a worker damaged, so no count is given. Faulty memory, disks \
         or links can cause this: run it again, and if it fails again at once, remove its \
         checkpoint"
    )
}
