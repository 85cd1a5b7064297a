//! Where the live blocks rest between passes.
//!
//! Each limb is a plane of its own, so a longer count adds a plane and moves nothing. A block has
//! one slot, at the same place in every plane, holding its coefficients one after another.
//!
//! Invariant: the slots of live blocks never overlap. A slot changes hands within a tile during a
//! pass, and between tiles only once the pass is over.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;

use super::arithmetic::{Limb, Width};
use super::pages;
use super::pages::{OutOfMemory, Result};
use super::pass::{Addressed, Block};
use super::tile::{Port, Ports, Tile};
use super::words::Class;

/// By class and address: where a block's slot starts, in words.
type SlotTable = [Box<[usize]>; Class::COUNT];

/// How large a store is.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// The words of all slots, and the coefficients of each word.
    pub words: u64,
    pub degrees: usize,
    pub width: Width,
    /// By class, the length of its table of slots.
    pub addresses: [usize; Class::COUNT],
}

impl Room {
    fn plane_bytes(&self) -> f64 {
        self.words as f64 * self.degrees as f64 * self.width.bytes() as f64
    }

    fn plane_len(&self) -> usize {
        (self.plane_bytes() as usize).div_ceil(size_of::<u64>())
    }

    /// For a plan, which may be far past what this machine can address.
    pub fn needed_bytes(&self, limbs: usize) -> f64 {
        let slots: f64 = self.addresses.iter().map(|&len| len as f64).sum();
        self.plane_bytes() * limbs as f64 + slots * size_of::<usize>() as f64
    }

    pub fn bytes(&self, limbs: usize) -> usize {
        self.needed_bytes(limbs) as usize
    }
}

pub struct Store {
    pub room: Room,
    planes: Vec<Box<[u64]>>,
    /// Planes that an earlier use has left.
    spare: Vec<Box<[u64]>>,
    /// The words that were handed out.
    used: usize,
    slots: SlotTable,
    /// By length.
    free: HashMap<u64, Vec<usize>>,
}

impl Store {
    /// A store in which these blocks are live, and zero.
    pub fn new(room: Room, limbs: usize, blocks: impl Iterator<Item = Block>) -> Result<Self> {
        Self::at_addresses(room, limbs, &mut blocks.map(|block| block.addressed(None)))
    }

    pub fn at_addresses(
        room: Room,
        limbs: usize,
        blocks: &mut dyn Iterator<Item = Addressed>,
    ) -> Result<Self> {
        let (mut slots, mut used) = (SlotTable::default(), 0);
        for (slots, addresses) in slots.iter_mut().zip(room.addresses) {
            *slots = pages::zeroed(addresses)?;
        }
        for block in blocks {
            slots[block.class.index()][block.address] = used;
            used += block.len;
        }
        let (planes, spare, free) = Default::default();
        let mut store = Self { room, planes, spare, used, slots, free };
        (0..limbs).try_for_each(|_| store.add_limb())?;
        Ok(store)
    }

    pub fn limbs(&self) -> usize {
        self.planes.len()
    }

    pub fn bytes(&self) -> usize {
        self.room.bytes(self.limbs() + self.spare.len())
    }

    pub fn add_limb(&mut self) -> Result<()> {
        let plane = match self.spare.pop() {
            Some(mut plane) => {
                plane[..Room { words: self.used as u64, ..self.room }.plane_len()].fill(0);
                plane
            }
            None => pages::zeroed(self.room.plane_len())?,
        };
        self.planes.push(plane);
        Ok(())
    }

    /// Forgets every block. Those at these addresses are live instead, and hold any numbers.
    pub fn restart<E: From<OutOfMemory>>(
        &mut self,
        limbs: usize,
        blocks: &[Addressed],
        admit: &dyn Fn(usize) -> Result<(), E>,
    ) -> Result<(), E> {
        self.spare.append(&mut self.planes);
        self.free.clear();
        self.used = 0;
        let words: usize = blocks.iter().map(|block| block.len).sum();
        if words as u64 > self.room.words {
            self.spare.clear();
            self.room.words = with_slack(words) as u64;
        }
        admit(self.room.bytes(limbs.max(self.spare.len())))?;
        (0..limbs).try_for_each(|_| self.add_limb())?;
        for block in blocks {
            self.slots[block.class.index()][block.address] = self.used;
            self.used += block.len;
        }
        Ok(())
    }

    /// Widens the planes if the slots have outgrown them. The room of a whole sweep is known
    /// beforehand, so only a pattern's does.
    pub fn make_room<E: From<OutOfMemory>>(
        &mut self,
        admit: &dyn Fn(usize) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.used as u64 <= self.room.words {
            return Ok(());
        }
        self.spare.clear();
        self.room.words = with_slack(self.used) as u64;
        admit(self.room.bytes(self.limbs() + 1))?;
        for plane in &mut self.planes {
            let mut wider = pages::zeroed(self.room.plane_len())?;
            wider[..plane.len()].copy_from_slice(plane);
            *plane = wider;
        }
        Ok(())
    }

    /// Gives the tiles' new blocks their slots. The inputs' slots can still be looked up.
    pub fn before_pass(&mut self, ports: &Ports, tiles: &[Tile]) {
        for (old, new) in &ports.inherited {
            for &tile in tiles {
                self.slots[new.key.class.index()][new.address(tile)] =
                    self.slots[old.key.class.index()][old.address(tile)];
            }
        }
        for port in &ports.born {
            let free = self.free.entry(port.len).or_default();
            for &tile in tiles {
                let slot = free.pop().unwrap_or_else(|| {
                    self.used += port.len as usize;
                    self.used - port.len as usize
                });
                self.slots[port.key.class.index()][port.address(tile)] = slot;
            }
        }
    }

    pub fn after_pass(&mut self, ports: &Ports, tiles: &[Tile]) {
        for port in &ports.freed {
            let slots = &self.slots[port.key.class.index()];
            let freed = tiles.iter().map(|&tile| slots[port.address(tile)]);
            self.free.entry(port.len).or_default().extend(freed);
        }
    }

    /// Where some coefficients of a live block lie in every plane.
    #[inline(always)]
    pub fn place(&self, block: Block, degrees: Range<usize>) -> Range<usize> {
        self.place_at(block.addressed(None), degrees)
    }

    #[inline(always)]
    pub fn place_at(&self, block: Addressed, degrees: Range<usize>) -> Range<usize> {
        let slot = self.slots[block.class.index()][block.address];
        let (start, len) = (slot * self.room.degrees, block.len);
        start + degrees.start * len..start + degrees.end * len
    }

    #[inline(always)]
    pub fn plane<T: Limb>(&self, limb: usize) -> &[T] {
        bytemuck::cast_slice(&self.planes[limb])
    }

    pub fn plane_mut<T: Limb>(&mut self, limb: usize) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.planes[limb])
    }

    pub fn shared(&mut self) -> SharedStore<'_> {
        let planes = self.planes.iter_mut().map(|plane| plane.as_mut_ptr().into()).collect();
        SharedStore { planes, room: self.room, slots: &self.slots, borrow: PhantomData }
    }
}

fn with_slack(words: usize) -> usize {
    words + words / 4
}

/// A store during a pass, when each thread writes to slots of its own.
pub struct SharedStore<'a> {
    /// Atomics only so that threads may share the pointers, which never change.
    planes: Vec<AtomicPtr<u64>>,
    room: Room,
    slots: &'a SlotTable,
    borrow: PhantomData<&'a mut [u64]>,
}

impl SharedStore<'_> {
    pub fn limbs(&self) -> usize {
        self.planes.len()
    }

    /// Where a live block starts in every plane.
    #[inline(always)]
    pub fn start(&self, port: &Port, tile: Tile) -> usize {
        self.slots[port.key.class.index()][port.address(tile)] * self.room.degrees
    }

    /// Where some numbers of a plane lie. It is not for reading them.
    #[inline(always)]
    pub fn bytes(&self, limb: usize, start: usize, len: usize) -> *const [u8] {
        let (plane, width) = (self.planes[limb].load(Relaxed), self.room.width.bytes());
        std::ptr::slice_from_raw_parts(plane.cast::<u8>().wrapping_add(start * width), len * width)
    }

    /// Some numbers of a plane, which are checked to lie within it.
    #[inline(always)]
    pub fn numbers<T: Limb>(&self, limb: usize, start: usize, len: usize) -> *mut [T] {
        assert!(size_of::<T>() == self.room.width.bytes());
        assert!(start + len <= self.room.words as usize * self.room.degrees);
        let plane = self.planes[limb].load(Relaxed);
        std::ptr::slice_from_raw_parts_mut(plane.cast::<T>().wrapping_add(start), len)
    }
}
