//! Where the live blocks rest between passes.
//!
//! Each limb is a plane of its own, so a longer count adds a plane and moves nothing. A block has
//! one slot, at the same place in every plane, holding its coefficients one after another.
//!
//! Invariant: the slots of live blocks never overlap. A slot changes hands within a tile during a
//! pass, and between tiles only once the pass is over.

use std::sync::atomic::{AtomicU64, Ordering};

use hashbrown::HashMap;

use super::tile::{self, Port, Ports, Tile};
use super::words::Class;
use crate::engine::pages;
use crate::error::Result;

pub struct Store {
    /// Atomics only so that threads may share the planes: each works on slots of its own.
    planes: Vec<Box<[AtomicU64]>>,
    /// The words that a plane has room for, and that were handed out.
    capacity: usize,
    used: usize,
    degrees: usize,
    /// By class and address: where the block's slot starts, in words.
    slots: [Box<[usize]>; Class::COUNT],
    /// By length.
    free: HashMap<u64, Vec<usize>>,
}

impl Store {
    /// A store whose only block, of one word, is the polynomial 1.
    pub fn new(
        capacity: usize,
        degrees: usize,
        addresses: [usize; Class::COUNT],
        (class, mask): (Class, u32),
    ) -> Result<Self> {
        let mut slots: [Box<[usize]>; Class::COUNT] = Default::default();
        for (slots, addresses) in slots.iter_mut().zip(addresses) {
            *slots = pages::zeroed(addresses)?;
        }
        slots[class.index()][tile::address(mask)] = 0;
        let mut store =
            Self { planes: Vec::new(), capacity, used: 1, degrees, slots, free: HashMap::new() };
        store.add_limb()?;
        store.planes[0][0].store(1, Ordering::Relaxed);
        Ok(store)
    }

    pub fn limbs(&self) -> usize {
        self.planes.len()
    }

    pub fn plane_bytes(&self) -> usize {
        self.capacity * self.degrees * size_of::<u64>()
    }

    pub fn add_limb(&mut self) -> Result<()> {
        self.planes.push(pages::zeroed(self.capacity * self.degrees)?);
        Ok(())
    }

    /// Gives the tiles' new blocks their slots. The inputs' slots can still be looked up.
    pub fn before_pass(&mut self, ports: &Ports, tiles: &[Tile]) {
        for (old, new) in &ports.inherited {
            for &tile in tiles {
                self.slots[new.key.class.index()][new.address(tile)] = self.slot(old, tile);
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

    #[inline(always)]
    fn slot(&self, port: &Port, tile: Tile) -> usize {
        self.slots[port.key.class.index()][port.address(tile)]
    }

    /// Where a live block starts in every plane.
    #[inline(always)]
    pub fn start(&self, port: &Port, tile: Tile) -> usize {
        self.slot(port, tile) * self.degrees
    }

    pub fn plane(&self, limb: usize) -> &[AtomicU64] {
        &self.planes[limb]
    }

    /// The limbs, lowest first, of one coefficient of a live block of one word.
    pub fn limbs_of(
        &self,
        (class, mask): (Class, u32),
        degree: usize,
    ) -> impl DoubleEndedIterator<Item = u64> {
        let at = self.slots[class.index()][tile::address(mask)] * self.degrees + degree;
        self.planes.iter().map(move |plane| plane[at].load(Ordering::Relaxed))
    }
}
